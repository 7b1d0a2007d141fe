"""Signatures by an X25519 key: XEdDSA, from Signal's specification of 2016."""

from . import _native
from ._base.arguments import sized, wrong_type
from ._base.errors import CurveMismatch, InvalidSignature
from ._base.exports import publish
from ._base.hints import Buffer
from ._base.messages import text_of
from ._curves.registry import CURVE25519
from ._keys.agreement import PrivateKey, PublicKey

__all__ = ["sign", "verify"]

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
    if random is not None:
        sized(random, _RANDOM_BYTES, "random", "curve25519", ValueError)
    return _native.xeddsa_sign(private, text_of(message), type(message) is not bytes, random)


def verify(public: PublicKey, signature: Buffer, message: Buffer) -> None:
    """Raises `InvalidSignature` unless this key signed the message.

    Unlike `VerifyKey.verify`, it ignores the cofactor and takes an S up to 2^253, as specified.
    Like Signal's libraries, it reads the top bit of S as the sign of the key.
    """
    _require_x25519(public, PublicKey)
    text = text_of(message)
    sized(signature, _SIGNATURE_BYTES, "a signature", "curve25519", InvalidSignature)
    _native.xeddsa_verify(CURVE25519, public.to_bytes(), signature, text)


publish(__name__)
