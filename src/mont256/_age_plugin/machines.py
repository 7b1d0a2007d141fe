"""The plugin's two jobs. Each takes all of age's commands, and gives the answers.

A command that is not named here is ignored, as the protocol demands.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from .. import hpke
from .._base.errors import DecryptionError, InvalidKey
from .._keyfiles import age
from .._keys import kems
from .._keys.kinds import Identity
from .stanzas import Stanza, decode, encode, error

_TAG, _INFO = "mont256", b"mont256 age v1"
_FILE_KEY_BYTES, _BODY_BYTES = 16, 32
_PREFIXES = {"recipient": age.PLUGIN_RECIPIENT, "identity": age.PLUGIN_IDENTITY}

Wrapped = tuple[str, bytes]  # the name of a KEM, and a sealed file key


def _only(kind: str, commands: list[Stanza]) -> list[Stanza]:
    return [command for command in commands if command.kind == kind]


def _keys(role: str, commands: list[Stanza], errors: list[Stanza]) -> Iterator[Any]:
    for index, command in enumerate(_only(f"add-{role}", commands)):
        word = " ".join(command.arguments)
        try:
            if word.lower().rpartition("1")[0] != _PREFIXES[role]:
                raise InvalidKey(f"this is no {role} of `mont256 keygen --format age`")
            yield age.read(word)
        except InvalidKey as cause:
            errors.append(error(cause, role, index))


def wrap(commands: list[Stanza]) -> list[Stanza]:
    """recipient-v1: seals each file key to each recipient, and to each identity's public key."""
    answers: list[Stanza] = []
    keys = [*_keys("recipient", commands, answers), *_keys("identity", commands, answers)]
    if answers:
        return answers
    recipients = [key.public_key() if isinstance(key, Identity) else key for key in keys]
    if _only("extension-labels", commands):
        answers.append(Stanza("labels", ("postquantum",) * kems.are_hybrid(recipients)))
    for index, command in enumerate(_only("wrap-file-key", commands)):
        if len(command.body) != _FILE_KEY_BYTES:
            raise ValueError(f"a file key must be {_FILE_KEY_BYTES} bytes, not {len(command.body)}")
        for recipient in recipients:
            sealed = hpke.seal(recipient, command.body, info=_INFO)
            arguments = str(index), _TAG, kems.name_of(recipient), encode(sealed[:-_BODY_BYTES])
            answers.append(Stanza("recipient-stanza", arguments, sealed[-_BODY_BYTES:]))
    return answers


def unwrap(commands: list[Stanza]) -> list[Stanza]:
    """identity-v1: gives the key of each file that has a stanza for one of the identities."""
    answers: list[Stanza] = []
    keys = [key for key in _keys("identity", commands, answers) if isinstance(key, Identity)]
    if answers:
        return answers
    for file, header in _headers(commands).items():
        ours, errors = [], []
        for index, stanza in enumerate(header):
            try:
                ours += _wrapped_in(stanza)
            except ValueError as cause:
                errors.append(error(cause, "stanza", file, index))
        answers += errors or _first_file_key(file, ours, keys)
    return answers


def _headers(commands: list[Stanza]) -> dict[str, list[Stanza]]:
    """The stanzas of each file, by its index."""
    headers: dict[str, list[Stanza]] = {}
    for _, words, body in _only("recipient-stanza", commands):
        if len(words) < 2 or not (words[0].isascii() and words[0].isdigit()):
            raise ValueError("recipient-stanza is malformed; expected a file's index and a type")
        headers.setdefault(words[0], []).append(Stanza(words[1], words[2:], body))
    return headers


def _wrapped_in(stanza: Stanza) -> list[Wrapped]:
    """The sealed key that a stanza holds, as a list. The list is empty for a stanza of another
    plugin, or of a KEM that a later release may add."""
    if stanza.kind != _TAG:
        return []
    if len(stanza.arguments) != 2:
        raise ValueError("the stanza is malformed; expected a KEM's name and an encapsulated key")
    name, encapsulated = stanza.arguments[0], decode(stanza.arguments[1])
    if name not in age.KEMS:
        return []
    size = kems.encapsulated_size(age.KEMS[name].curve, age.KEMS[name].kind.is_hybrid)
    if (len(encapsulated), len(stanza.body)) != (size, _BODY_BYTES):
        raise ValueError(
            f"the stanza is malformed; on {name}, expected an encapsulated key of {size} bytes "
            f"and a body of {_BODY_BYTES}"
        )
    return [(name, encapsulated + stanza.body)]


def _first_file_key(file: str, ours: list[Wrapped], keys: list[Identity]) -> list[Stanza]:
    for name, sealed in ours:
        for key in keys:
            if kems.name_of(key) == name:
                with suppress(DecryptionError):  # The stanza is for another key.
                    return [Stanza("file-key", (file,), hpke.unseal(key, sealed, info=_INFO))]
    return []
