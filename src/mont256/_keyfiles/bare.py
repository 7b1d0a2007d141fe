"""Bytes that are written out in hex or base64, with nothing around them."""

import base64
import re
from contextlib import suppress
from typing import Any, NamedTuple

from .._base.errors import CurveMismatch, InvalidKey
from .._keys.kinds import KIND_OF, AnyCurve, Key
from . import asn1
from .text import decode_base64

# Keys of other formats, whose text can be valid base64url too.
_OF_ANOTHER_FORMAT = re.compile(r"\A\s*(age1[a-z0-9]+(\s|\Z)|AGE-(SECRET-KEY|PLUGIN)-)|-----BEGIN")
_FEWEST_BYTES = 16  # Fewer are more likely a name than a damaged key.


class Spelled(NamedTuple):
    data: bytes
    alphabet: str
    is_exact: bool  # spelled just as a program would, which a path or a sentence seldom is


def decode(text: str) -> Spelled | None:
    """Hex digits are never taken for base64, in which a key of the wrong size might fit."""
    lines, text = "".join(map(str.strip, text.splitlines())), "".join(text.split())
    with suppress(ValueError):
        if re.fullmatch(r"(0x)?[0-9a-fA-F:]+", text):
            return Spelled(bytes.fromhex(text.removeprefix("0x").replace(":", "")), "hex", True)
        url_safe = base64.urlsafe_b64encode(data := decode_base64(text)).decode()
        spellings = base64.b64encode(data).decode(), url_safe, url_safe.rstrip("=")
        return Spelled(data, "base64", lines in spellings)
    return None


def read(text: str, curve: AnyCurve, kind: type[Any]) -> Key | None:
    """The bare key in the text. None if the text may be another format, or a file's name."""
    spelled = decode(text)
    if spelled is None or not spelled.is_exact or _OF_ANOTHER_FORMAT.search(text):
        return None
    if type(curve) is not type(KIND_OF[kind].curves[0]):
        family = curve._montgomery
        names = f"{family.edwards.name} or {family.isogenous_edwards.name}"
        expected = family.name if curve is not family else f"{names}, whichever it was made on"
        raise CurveMismatch(f"no {kind.__name__} is on {curve.name}; expected {expected}")
    try:
        key: Key = kind.from_bytes(curve, spelled.data)
    except InvalidKey as error:
        if len(spelled.data) < _FEWEST_BYTES:
            return None
        cause = describe_spelled_file(spelled) or f"read as {spelled.alphabet}, {error}"
        raise InvalidKey(cause) from None
    return key


def describe_spelled_file(spelled: Spelled) -> str | None:
    """Advice for the user, if the bytes are a key file instead of a raw key."""
    data, name, _ = spelled
    if asn1.is_whole_sequence(data):
        way_out = (
            "decode it" if name == "hex" else "decode it, or add the BEGIN and END lines of PEM"
        )
        return f"this is DER, written in {name}; {way_out}"
    if data.startswith((b"-----BEGIN", b"openssh-key-v1", b"ssh-", b'{"')):
        return f"this is a whole key file, written in {name}; decode it"
    if data[4:8] == b"ssh-":
        return "this is part of an OpenSSH public key; put its type, such as ssh-ed25519, first"
    return None
