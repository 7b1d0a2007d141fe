"""OpenSSH's keys. `cryptography` reads Ed25519 keys, once we have refused other types by name."""

import base64
import io
import re

from .._base.errors import InvalidKey
from .._base.first_use import IMPORTING
from .._curves.registry import EDWARDS448, EDWARDS25519
from .._keys.kinds import SIGNATURES, Key
from . import pem
from .algorithms import Algorithm
from .errors import (
    NIST,
    WRONG_PASSWORD,
    damaged,
    foreign,
    malformed,
    password_needed,
    quoted,
    several,
)
from .text import decode_base64

PUBLIC_KEY = r"\b(?:sk|ssh|ecdsa)-[\w.@-]{1,60}\s+(?P<ssh>AAAA[\w+/=]*)"
_OPTION_OR_HOST = re.compile(r'="[^"]*"|\[[\w.:%-]*\]')
_COMMENT = re.compile(r"(?:(?!-----BEGIN).)*")
_ENCLOSED_COMMENT = re.compile(r"""(?:(?!-----BEGIN)[^\n"',<\]}])*""")

MAGIC = b"openssh-key-v1\0"
_ED448 = "ssh-ed448"
_MOST_ROUNDS = 1000
_FOREIGN = {"ssh-rsa": "RSA", "ssh-dss": "DSA", "ecdsa-s": NIST}


def comment_pattern(before: str) -> re.Pattern[str]:
    """The pattern of the comment of a public key that follows `before`. A comment is the rest of
    the line, unless the key stands within quotes or brackets, as in a list."""
    start_of_line = _OPTION_OR_HOST.sub("", before.rpartition("\n")[2])
    return _ENCLOSED_COMMENT if re.search(r"""["'<[{]""", start_of_line) else _COMMENT


def _require_ed25519(kind: str) -> None:
    if "-cert-" in kind:
        raise InvalidKey("this is an OpenSSH certificate, not a key; use the plain .pub file")
    if kind.startswith("sk-"):
        raise InvalidKey(
            f"this is {quoted(kind)}, the key of a FIDO token, which signs in a format of its own; "
            "`ssh-keygen -t ed25519` makes an ordinary key"
        )
    if kind == _ED448:
        raise InvalidKey(
            "an Ed448 private key is not read in OpenSSH's format; export it as PKCS#8"
        )
    if kind != "ssh-ed25519":
        raise foreign(_FOREIGN.get(kind[:7]) or quoted(kind))


def read_public(blob: str) -> Key:
    """The key's type is taken from inside the blob, and not from the word before the blob."""
    try:
        stream = io.BytesIO(data := decode_base64(blob))
    except ValueError:
        raise damaged("OpenSSH key") from None
    if (kind := _string(stream).decode("latin-1")) == _ED448:  # of RFC 8709
        raw = _string(stream)
        if stream.read():
            raise malformed("OpenSSH key", "nothing after its type and its point")
        return Algorithm(SIGNATURES, EDWARDS448).public_key(raw)
    _require_ed25519(kind or "ssh-ed25519")
    with IMPORTING:
        from cryptography.hazmat.primitives import serialization

        try:
            key = serialization.load_ssh_public_key(b"ssh-ed25519 " + base64.b64encode(data))
        except ValueError:
            raise damaged("OpenSSH key") from None
        raw = key.public_bytes(serialization.Encoding.Raw, serialization.PublicFormat.Raw)
    return Algorithm(SIGNATURES, EDWARDS25519).public_key(raw)


def _integer(stream: io.BytesIO) -> int:
    return int.from_bytes(stream.read(4), "big")


def _string(stream: io.BytesIO) -> bytes:
    if len(data := stream.read(size := _integer(stream))) != size:
        raise damaged("OpenSSH key")
    return data


def read_private(data: bytes, password: bytes | None) -> Key:
    # The header of OpenSSH's PROTOCOL.key, which is not encrypted.
    stream = io.BytesIO(data.removeprefix(MAGIC))
    cipher, _kdf = _string(stream), _string(stream)
    options, count, public = (
        io.BytesIO(_string(stream)),
        _integer(stream),
        io.BytesIO(_string(stream)),
    )
    if count > 1:
        raise several(count)
    if not (kind := _string(public)):
        raise damaged("OpenSSH private key")
    _require_ed25519(kind.decode("latin-1"))
    _salt, rounds, is_locked = _string(options), _integer(options), cipher != b"none"
    if rounds > _MOST_ROUNDS:
        raise InvalidKey(
            f"the key asks for more than {_MOST_ROUNDS:,} rounds of bcrypt; "
            "`ssh-keygen -p -a 100` locks it anew"
        )
    if is_locked and not password:
        raise password_needed() if password is None else InvalidKey(WRONG_PASSWORD)

    with IMPORTING:
        from cryptography.exceptions import InvalidTag, UnsupportedAlgorithm
        from cryptography.hazmat.backends import default_backend
        from cryptography.hazmat.primitives import serialization

        default_backend()  # which imports what the keys would import later

    # bcrypt takes seconds, so this is not under the lock of imports.
    text = pem.write("OPENSSH PRIVATE KEY", data)
    try:
        key = serialization.load_ssh_private_key(text, password if is_locked else None)
    except UnsupportedAlgorithm:
        raise InvalidKey(
            f"the key is locked with {quoted(cipher.decode('latin-1'))}, which cannot be read; "
            "`ssh-keygen -p -Z aes256-ctr` locks it anew"
        ) from None
    except (ValueError, InvalidTag):
        raise (
            InvalidKey(WRONG_PASSWORD) if is_locked else damaged("OpenSSH private key")
        ) from None
    seed = key.private_bytes(
        serialization.Encoding.Raw,
        serialization.PrivateFormat.Raw,
        serialization.NoEncryption(),
    )
    return Algorithm(SIGNATURES, EDWARDS25519).private_key(seed, _string(public))
