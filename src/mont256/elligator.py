"""Elligator 2: public keys that look like random bytes, and the bare map."""

import os

from . import _native
from ._base.exports import publish
from ._base.hints import Buffer
from ._curves.curves import MontgomeryCurve, require_montgomery
from ._keys.agreement import PrivateKey, PublicKey
from ._keys.raw import key_bytes

__all__ = ["generate", "map_to_curve", "reveal"]

_LEAST_BIAS_BITS = 128  # A bias of 2^-128 cannot be seen.


def _spread(curve: MontgomeryCurve, representative: bytes) -> bytes | None:
    """Makes a representative r look uniform. Values up to (p - 1) / 2 fill their bits only if p is
    just below a power of two, as in the catalog. On any other prime, this gives r or p - r at
    random, or None if it chose p - r and that does not fit."""
    room = 1 << curve.bits - 1
    if (2 * room - curve.p) << _LEAST_BIAS_BITS < room or os.urandom(1)[0] % 2:
        return representative
    above, r = divmod(int.from_bytes(representative, "little"), room)
    negated = curve.p - r
    return (above * room + negated).to_bytes(curve.key_size, "little") if negated < room else None


def generate(montgomery_curve: MontgomeryCurve) -> tuple[PrivateKey, bytes]:
    """A new key, and `key_size` bytes that stand for its public key and look random."""
    require_montgomery(curve := montgomery_curve)
    while True:
        key, hidden = _native.hidden_key(PrivateKey, curve)
        if representative := _spread(curve, hidden):
            return key, representative


def reveal(montgomery_curve: MontgomeryCurve, representative: Buffer) -> PublicKey:
    """The public key that a representative stands for. Many strings stand for one key."""
    require_montgomery(curve := montgomery_curve)
    key_bytes(representative, curve.key_size, "a representative", curve.name)
    return PublicKey.from_bytes(curve, _native.elligator_reveal(curve, representative))


def map_to_curve(montgomery_curve: MontgomeryCurve, data: Buffer) -> bytes:
    """The u that `key_size` bytes map to, in constant time. The point may have any order.

    The result may be secret, so multiply it with `scalarmult` and do not make it a `PublicKey`.
    """
    require_montgomery(curve := montgomery_curve)
    key_bytes(data, curve.key_size, "the input of the map", curve.name)
    return _native.elligator_map(curve, data)


publish(__name__)
