"""Key agreement on bytes, for both kinds of curve. A product of zeros is given as None."""

from typing import Any

from .. import _native
from .._base.errors import InvalidKey
from .._base.hints import Buffer
from .._curves.curves import MontgomeryCurve, require_montgomery
from .._curves.ephemeral import EphemeralCurve
from . import raw

KeyCurve = MontgomeryCurve | EphemeralCurve
# What a type checker is told of a key's curve. Most are Montgomery curves, and Any lets code
# use them as such and still test for the other kind. Typeshed does so for what is seldom None.
UsualCurve = MontgomeryCurve | Any


def require_key_curve(curve: object) -> None:
    if not isinstance(curve, EphemeralCurve):
        require_montgomery(curve)


def key_view(curve: KeyCurve, data: Buffer, what: str) -> memoryview:
    return raw.key_view(data, curve.key_size, what, curve.name)


def same_scalar(curve: KeyCurve, a: _native.Secret, b: _native.Secret) -> bool:
    return _native.same_scalar(a, b, curve.p.bit_length(), curve.cofactor)


def reduce_public(curve: KeyCurve, encoded: bytes) -> bytes:
    """The canonical encoding of a public key. One that is unsafe to multiply is InvalidKey."""
    u = int.from_bytes(encoded, "little")
    if isinstance(curve, EphemeralCurve):
        _check_ephemeral(curve, u)
    elif (u := u % (1 << curve.bits) % curve.p) in curve._family.small_order_u:
        raise InvalidKey(
            f"the public key is a point of small order on {curve.name} or its twist, which "
            "would make the shared secret zero; a key from public_key() never is"
        )
    return u.to_bytes(curve.key_size, "little")


def _check_ephemeral(curve: EphemeralCurve, x: int) -> None:
    if not 0 < x < curve.p:
        fault = "must be from 1 to p - 1"
    elif curve.form == "montgomery" and x in (1, curve.p - 1):
        fault = "is a point of small order"
    elif not curve._is_safe_x(x):
        fault = "is on the twist, which is not secure"
    else:
        return
    raise InvalidKey(f"the public key {fault}; was it made on another curve than {curve.name}?")


def multiply(curve: KeyCurve, scalar: _native.Secret, u: bytes) -> bytes | None:
    return _native.scalarmult(curve._ladder, scalar, u)


def multiply_base(curve: KeyCurve, scalar: _native.Secret) -> bytes | None:
    if isinstance(curve, MontgomeryCurve):
        return _native.public_key(curve._ladder, scalar, curve._native_edwards)
    return multiply(curve, scalar, curve.base_x.to_bytes(curve.key_size, "little"))


def multiply_rows(curve: KeyCurve, scalar: _native.Secret, us: list[bytes]) -> tuple[bytes, int]:
    """The packed products, and the index of the first that is zero, or else their count."""
    if isinstance(curve._ladder, _native.Montgomery):
        return _native.scalarmult_rows(curve._ladder, scalar, b"".join(us), 0, len(us))
    rows = [multiply(curve, scalar, u) for u in us]
    return b"".join(row or bytes(curve.key_size) for row in rows), [*rows, None].index(None)
