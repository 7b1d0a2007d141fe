"""Our keys as those of the `cryptography` package, for code that was written for it."""

from typing import TYPE_CHECKING, Any, overload

from .._base.exports import publish
from .._base.first_use import IMPORTING
from .._keys.agreement import PrivateKey, PublicKey
from .._keys.signing import SigningKey, VerifyKey

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed448 import Ed448PrivateKey, Ed448PublicKey
    from cryptography.hazmat.primitives.asymmetric.ed25519 import (
        Ed25519PrivateKey,
        Ed25519PublicKey,
    )
    from cryptography.hazmat.primitives.asymmetric.x448 import X448PrivateKey, X448PublicKey
    from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

__all__ = ["from_cryptography", "to_cryptography"]

_Key = PrivateKey | PublicKey | SigningKey | VerifyKey


@overload
def to_cryptography(key: PrivateKey) -> "X25519PrivateKey | X448PrivateKey": ...
@overload
def to_cryptography(key: PublicKey) -> "X25519PublicKey | X448PublicKey": ...
@overload
def to_cryptography(key: SigningKey) -> "Ed25519PrivateKey | Ed448PrivateKey": ...
@overload
def to_cryptography(key: VerifyKey) -> "Ed25519PublicKey | Ed448PublicKey": ...
def to_cryptography(key: _Key) -> Any:
    """An X25519, X448, Ed25519 or Ed448 key of `cryptography` that computes with mont256.

    It holds `key` itself, so wiping that wipes both.
    """
    with IMPORTING:
        from ._adapters import adapt
    return adapt(key)


@overload
def from_cryptography(key: "X25519PrivateKey | X448PrivateKey") -> PrivateKey: ...
@overload
def from_cryptography(key: "X25519PublicKey | X448PublicKey") -> PublicKey: ...
@overload
def from_cryptography(key: "Ed25519PrivateKey | Ed448PrivateKey") -> SigningKey: ...
@overload
def from_cryptography(key: "Ed25519PublicKey | Ed448PublicKey") -> VerifyKey: ...
@overload
def from_cryptography(key: object) -> _Key: ...
def from_cryptography(key: object) -> Any:
    """A copy of a key of `cryptography`, or of a result of `to_cryptography`, as a key of ours."""
    with IMPORTING:
        from ._adapters import convert
    return convert(key)


publish(__name__)
