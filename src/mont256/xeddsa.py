"""Signatures by an X25519 key: XEdDSA, from Signal's specification of 2016."""

import os

from . import _native
from ._base.arguments import byte_view, sized_view, wrong_type
from ._base.errors import CurveMismatch, InvalidKey, InvalidPoint, InvalidSignature
from ._base.exports import publish
from ._base.hints import Buffer
from ._curves.curves import EdwardsPoint
from ._curves.registry import CURVE25519, EDWARDS25519
from ._keys.agreement import PrivateKey, PublicKey
from ._keys.scheme import scheme_of
from ._keys.signing import holds_exactly, sign_text

__all__ = ["sign", "verify"]

_NONCE_PREFIX = (2**256 - 2).to_bytes(32, "little")  # of the specification's hash_1
_RANDOM_BYTES, _SIGNATURE_BYTES = 64, 64


def _require_x25519(key: object, kind: type[PrivateKey | PublicKey]) -> None:
    if not isinstance(key, kind):
        raise wrong_type(key, "the key", f"a {kind.__name__}")
    if key.curve is not CURVE25519:
        raise CurveMismatch(
            f"XEdDSA is for keys on curve25519, not {key.curve.name}. On another named curve, "
            "make a SigningKey and use its to_private_key() to agree keys"
        )


def sign(private: PrivateKey, message: Buffer, *, random: Buffer | None = None) -> bytes:
    """A signature of 64 bytes. `random` is 64 fresh, secret bytes, by default from the system."""
    _require_x25519(private, PrivateKey)
    random = os.urandom(_RANDOM_BYTES) if random is None else random
    with sized_view(random, _RANDOM_BYTES, "random", "curve25519", ValueError) as view:
        random = view.tobytes()
    byte_view(message, "the message").release()
    A, a = _native.even_key_pair(
        EDWARDS25519._native_edwards, private.to_scalar()._value, InvalidKey
    )
    return sign_text(EDWARDS25519, a, A, b"", message, _NONCE_PREFIX + a.to_bytes(), random)


def verify(public: PublicKey, signature: Buffer, message: Buffer) -> None:
    """Raises `InvalidSignature` unless this key signed the message.

    Unlike `VerifyKey.verify`, it ignores the cofactor and takes an S up to 2^253, as specified.
    Like Signal's libraries, it reads the top bit of S as the sign of the key.
    """
    _require_x25519(public, PublicKey)
    byte_view(message, "the message").release()  # a wrong type is refused before all else
    with sized_view(
        signature, _SIGNATURE_BYTES, "a signature", "curve25519", InvalidSignature
    ) as view:
        signature = view.tobytes()
    # Signal's libraries put the key's sign in the top bit of S, where the specification has 0.
    is_odd, S = divmod(int.from_bytes(signature[32:], "little"), 1 << 255)
    R, A = signature[:32], -_even_point(public) if is_odd else _even_point(public)
    if S >> EDWARDS25519.order.bit_length():
        raise InvalidSignature("the signature is malformed: its S is not below 2^253")
    challenge = scheme_of(EDWARDS25519).digest(R + A.to_bytes(), message)
    if not holds_exactly(A, R + S.to_bytes(32, "little"), challenge):
        raise InvalidSignature("the signature is not that of this key on this message")


def _even_point(public: PublicKey) -> EdwardsPoint:
    """The specification's convert_mont. No PublicKey has u = -1."""
    u, p = int.from_bytes(public.to_bytes(), "little"), CURVE25519.p
    if u >= p:
        raise InvalidSignature("no signature is valid under this key, as its u is not below p")
    y = (u - 1) * pow(u + 1, -1, p) % p
    try:
        return EdwardsPoint.from_bytes(EDWARDS25519, y.to_bytes(32, "little"))
    except InvalidPoint:
        raise InvalidSignature("no signature is valid under this key on the twist") from None


publish(__name__)
