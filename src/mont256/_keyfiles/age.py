"""The identities and recipients of age: a line of Bech32 each."""

import bech32

from .._base.errors import InvalidKey
from .._curves.registry import CURVE25519, montgomery_curves
from .._keys.agreement import PrivateKey, PublicKey
from .._keys.hybrid import HybridPrivateKey, HybridPublicKey
from .._keys.kems import HybridKem, dh_kem
from .._keys.kinds import Identity, Recipient
from .errors import quoted

# Bech32 computes in lower case. Its separator, a 1, follows each prefix.
PLUGIN_RECIPIENT, PLUGIN_IDENTITY = "age1mont256", "age-plugin-mont256-"
_AGES_OWN: dict[str, type[Identity | Recipient]] = {
    "age": PublicKey,
    "age1pq": HybridPublicKey,
    "age-secret-key-": PrivateKey,
    "age-secret-key-pq-": HybridPrivateKey,
}
_PLUGINS_OWN: dict[str, list[type[Identity | Recipient]]] = {  # plain, and then hybrid
    PLUGIN_RECIPIENT: [PublicKey, HybridPublicKey],
    PLUGIN_IDENTITY: [PrivateKey, HybridPrivateKey],
}
KEMS = {
    kem.name: (kem, curve)
    for curve in montgomery_curves()
    for kem in (dh_kem(curve), HybridKem(curve))
}

WORD = (
    r"(?ai:(?<![a-z0-9])"
    r"(?:age1[a-z0-9.+_-]{0,40}?[a-z0-9]{20}|age-secret-key-(?:pq-)?1|(?-i:AGE-PLUGIN-)[a-z0-9.+_-]{1,60}-1)"
    r"[a-z0-9.+_-]*)"
)
_LONGEST = 8192  # as age limits a line


def write(key: Identity | Recipient) -> bytes:
    if key.curve is CURVE25519:
        prefix = next(prefix for prefix, kind in _AGES_OWN.items() if isinstance(key, kind))
        data = key.to_bytes()
    else:
        prefix = PLUGIN_IDENTITY if isinstance(key, Identity) else PLUGIN_RECIPIENT
        data = b"%s\0%s" % (key._kem.name.encode(), key.to_bytes())
    line = bech32.bech32_encode(prefix, bech32.convertbits(data, 8, 5) or [])
    return f"{line.upper() if isinstance(key, Identity) else line}\n".encode()


def read(word: str) -> Identity | Recipient:
    prefix, data = _decode(word)
    if prefix in _AGES_OWN:
        return _AGES_OWN[prefix].from_bytes(CURVE25519, data)
    if prefix not in _PLUGINS_OWN:
        raise InvalidKey(
            f"this key of age begins with {quoted(prefix)}, so it is for another plugin; "
            "expected one of age-keygen or of `mont256 keygen --format age`"
        )
    name, _, data = data.partition(b"\0")
    if (entry := KEMS.get(name.decode("latin-1"))) is None:  # The name may be part of a secret.
        raise InvalidKey(
            "the key of age names no known algorithm; expected one such as m506 or mlkem1024-m506"
        )
    kem, curve = entry
    return _PLUGINS_OWN[prefix][isinstance(kem, HybridKem)].from_bytes(curve, data)


def _decode(word: str) -> tuple[str, bytes]:
    prefix, digits = bech32.bech32_decode(word) if len(word) <= _LONGEST else (None, None)
    if prefix is None or (data := bech32.convertbits(digits or [], 5, 8, pad=False)) is None:
        raise InvalidKey(
            "the key of age fails its checksum, so it is cut short, mistyped or broken across "
            "lines; copy it again, as one line"
        )
    return prefix, bytes(data)
