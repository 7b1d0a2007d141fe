"""Our keys as those of the `cryptography` package, for code that was written for it."""

from typing import Any, overload

from cryptography.hazmat.primitives.asymmetric.ed448 import Ed448PrivateKey, Ed448PublicKey
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x448 import X448PrivateKey, X448PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from .._base.exports import publish
from .._keys.agreement import PrivateKey, PublicKey
from .._keys.signing import SigningKey, VerifyKey
from ._adapters import Key, adapt, convert

__all__ = ["from_cryptography", "to_cryptography"]


@overload
def to_cryptography(key: PrivateKey) -> X25519PrivateKey | X448PrivateKey: ...
@overload
def to_cryptography(key: PublicKey) -> X25519PublicKey | X448PublicKey: ...
@overload
def to_cryptography(key: SigningKey) -> Ed25519PrivateKey | Ed448PrivateKey: ...
@overload
def to_cryptography(key: VerifyKey) -> Ed25519PublicKey | Ed448PublicKey: ...
def to_cryptography(key: Key) -> Any:
    """An X25519, X448, Ed25519 or Ed448 key of `cryptography` that computes with mont256.

    A private key that is returned holds `key` itself, so wiping `key` wipes both.
    """
    return adapt(key)


@overload
def from_cryptography(key: X25519PrivateKey | X448PrivateKey) -> PrivateKey: ...
@overload
def from_cryptography(key: X25519PublicKey | X448PublicKey) -> PublicKey: ...
@overload
def from_cryptography(key: Ed25519PrivateKey | Ed448PrivateKey) -> SigningKey: ...
@overload
def from_cryptography(key: Ed25519PublicKey | Ed448PublicKey) -> VerifyKey: ...
@overload
def from_cryptography(key: object) -> Key: ...
def from_cryptography(key: object) -> Any:
    """A copy of a key of `cryptography`, or of a result of `to_cryptography`, as a key of ours."""
    return convert(key)


publish(__name__)
