"""Naming the formats that are not read, each with a way out."""

import re
from typing import NoReturn

from .._base.errors import InvalidKey
from .._curves.registry import montgomery_curves
from . import asn1, bare, jwk

# How a key starts in those formats. Such a key counts among a file's keys, though it is not read.
KEY = (
    r"-----BEGIN PGP \w+ KEY|---- BEGIN SSH2|^PuTTY-User-Key-File|^RW[A-Za-z0-9+/]{54}$"
    r"|^Private-key-format:"
)
IN_A_COMMENT = (
    "every key here is in a comment or is revoked; put one on lines of its own, with no #"
)

_RAW_SIZES = {size for c in montgomery_curves() for size in (c.key_size, c.edwards.point_size)}
_FROM_BYTES = "pass them to from_bytes of the key's type, as in PrivateKey.from_bytes(curve, data)"
_NAME_THE_KIND = (
    "give load_key its curve, and the type that it really has. For an X25519 key that is "
    "curve=CURVE25519, with type=PrivateKey or type=PublicKey"
)

# The advice for each format, by a pattern that its text holds.
_TEXT_FORMATS = {
    r"-----BEGIN PGP": "this is OpenPGP; `gpg --export-ssh-key` gives an Ed25519 public key",
    r"\APuTTY-": (
        "this is a key of PuTTY; `puttygen FILE -O private-openssh-new -o NEW` converts it"
    ),
    r"---- BEGIN SSH2": "this is a key in the format of SSH2; `ssh-keygen -i -f FILE` converts it",
    r"\Auntrusted comment:|\ARW[A-Za-z0-9+/]{54}\Z": (
        "this is a file of minisign or signify. In a public key's base64, the last 32 bytes are an "
        "Ed25519 key: pass them to VerifyKey.from_bytes"
    ),
    r"\Aage-encryption\.org/|-----BEGIN AGE": (
        "this is a file that age has encrypted; `age -d` opens it"
    ),
    r"\A== ed25519v1-": (
        "this is a key of Tor. The last 32 bytes of a public one are for VerifyKey.from_bytes. "
        "For a secret one, use SigningKey.from_expanded(EDWARDS25519, "
        "Scalar.reduce(EDWARDS25519, data[-64:-32]), data[-32:])"
    ),
    r"\[Interface\]|\[Peer\]": (
        f"this is a WireGuard configuration. Take the base64 of one key, and {_NAME_THE_KIND}"
    ),
    r"\APrivate-key-format:": (
        "this is a DNSSEC key. If it is for Ed25519, take the base64 of its PrivateKey line, and "
        "use load_key(text, curve=EDWARDS25519, type=SigningKey)"
    ),
}
# Likewise, by a pattern with which the file's bytes begin.
_BINARY_FORMATS = {
    rb"\xfe\xed\xfe\xed|\xce\xce\xce\xce": (
        "this is a Java key store; `keytool -importkeystore -deststoretype pkcs12`, and then "
        "`openssl pkcs12 -nocerts`, extract its key"
    ),
    rb"([\x94\x98\xc5\xc6].|[\x95\x99]..)[\x04-\x06]": _TEXT_FORMATS["-----BEGIN PGP"],
}


def refuse(start: str) -> NoReturn:
    """For a key that starts as KEY says."""
    raise InvalidKey(describe(start, start))


def describe(data: bytes | str, text: str) -> str:
    """What is wrong with a file in which no key was found."""
    if cause := _known_format(data, text) or _bare_key(text):
        return cause
    if isinstance(data, bytes) and not "".join(text.split()).isprintable():
        if len(data) in _RAW_SIZES:
            return f"these {len(data)} bytes are no key file. If they are a raw key, {_FROM_BYTES}"
        if data.startswith(asn1.SEQUENCE):
            asn1.fields_of(data)  # which names the damage
    if re.match(r"""{\s*(["'}]|\Z)""", text):
        jwk.object_at(text, 0)  # likewise
        return jwk.NO_KEY
    if not text:
        return "the data is empty, or all comments; expected the contents of a key file"
    if "-----" in text:
        return "the PEM block has no whole BEGIN line; copy the whole file again"
    return (
        "the data is in no known format; expected the contents, not the name, of a key file in "
        f"PEM, DER, JWK, or the format of OpenSSH or age. If the bytes are a raw key, {_FROM_BYTES}"
    )


def _known_format(data: bytes | str, text: str) -> str | None:
    for pattern, description in _TEXT_FORMATS.items():
        if re.search(pattern, text):
            return description
    if isinstance(data, bytes) and len(data) not in _RAW_SIZES:
        for start, description in _BINARY_FORMATS.items():
            if re.match(start, data, re.DOTALL):
                return description
    return None


def _bare_key(text: str) -> str | None:
    if (spelled := bare.decode(text)) is None:
        return None
    size, name = len(spelled.data), spelled.alphabet
    if of_a_file := bare.describe_spelled_file(spelled):
        return of_a_file
    if size >= min(_RAW_SIZES) and (size in _RAW_SIZES or name == "hex" or "=" in text):
        example = ", as WireGuard writes its keys" if (size, name) == (32, "base64") else ""
        return (
            f"this is bare {name} of {size} bytes{example}, which does not say what kind of key "
            f"they are; {_NAME_THE_KIND}"
        )
    return None
