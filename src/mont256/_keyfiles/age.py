"""The identities and recipients of age: a line of Bech32 each."""

import bech32

from .._base.errors import InvalidKey
from .._curves.registry import CURVE25519
from .._keys import kems
from .._keys.kinds import Key, Kind, Private
from .algorithms import algorithms_in
from .errors import quoted

KEMS = {kems.name(x.curve, x.kind.is_hybrid): x for x in algorithms_in("age")}
# Bech32 computes in lower case. Its separator, a 1, follows each prefix.
PLUGIN_RECIPIENT, PLUGIN_IDENTITY = "age1mont256", "age-plugin-mont256-"
_AGES_OWN = {  # by prefix: the KEM, and whether the key is an identity
    "age": ("curve25519", False),
    "age1pq": ("mlkem768-curve25519", False),
    "age-secret-key-": ("curve25519", True),
    "age-secret-key-pq-": ("mlkem768-curve25519", True),
}

WORD = (
    r"(?ai:(?<![a-z0-9])"
    r"(?:age1[a-z0-9.+_-]{0,40}?[a-z0-9]{20}|age-secret-key-(?:pq-)?1|(?-i:AGE-PLUGIN-)[a-z0-9.+_-]{1,60}-1)"
    r"[a-z0-9.+_-]*)"
)
_LONGEST = 8192  # as age limits a line


def write(key: Key, kind: Kind) -> bytes:
    name, is_private, data = (
        kems.name(key.curve, kind.is_hybrid),
        isinstance(key, Private),
        bytes(key),
    )
    if key.curve is CURVE25519:
        prefix = next(prefix for prefix, use in _AGES_OWN.items() if use == (name, is_private))
    else:
        prefix = PLUGIN_IDENTITY if is_private else PLUGIN_RECIPIENT
        data = b"%s\0%s" % (name.encode(), data)
    line = bech32.bech32_encode(prefix, bech32.convertbits(data, 8, 5) or [])
    return f"{line.upper() if is_private else line}\n".encode()


def read(word: str) -> Key:
    prefix, data = _decode(word)
    if prefix in _AGES_OWN:
        name, is_private = _AGES_OWN[prefix]
    elif prefix in (PLUGIN_RECIPIENT, PLUGIN_IDENTITY):
        head, _, data = data.partition(b"\0")
        name, is_private = head.decode("latin-1"), prefix == PLUGIN_IDENTITY
    else:
        raise InvalidKey(
            f"this key of age begins with {quoted(prefix)}, so it is for another plugin; "
            "expected one of age-keygen or of `mont256 keygen --format age`"
        )
    if name not in KEMS:  # The name may be part of a secret.
        raise InvalidKey(
            "the key of age names no known algorithm; expected one such as m506 or mlkem1024-m506"
        )
    return KEMS[name].private_key(data) if is_private else KEMS[name].public_key(data)


def _decode(word: str) -> tuple[str, bytes]:
    """age lifts Bech32's limit of 90 characters. The `bech32` package must too: see
    pyproject.toml."""
    prefix, digits = bech32.bech32_decode(word) if len(word) <= _LONGEST else (None, None)
    if prefix is None or (data := bech32.convertbits(digits or [], 5, 8, pad=False)) is None:
        raise InvalidKey(
            "the key of age fails its checksum, so it is cut short, mistyped or broken across "
            "lines; copy it again, as one line"
        )
    return prefix, bytes(data)
