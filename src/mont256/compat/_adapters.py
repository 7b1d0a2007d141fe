"""Subclasses of `cryptography`'s abstract keys. To write a file, each uses that package's own
key."""

from copy import copy
from typing import Any, ClassVar, Generic, TypeVar

from cryptography import exceptions
from cryptography.hazmat.backends import default_backend
from cryptography.hazmat.primitives import serialization  # noqa: F401 - which the keys import late
from cryptography.hazmat.primitives.asymmetric import ed448, ed25519, x448, x25519

from .. import _native
from .._base.arguments import size_of, wrong_type
from .._base.errors import CurveMismatch, InvalidKey, InvalidSignature
from .._base.hints import Buffer, Self
from .._base.messages import text_of
from .._keys.agreement import PrivateKey, PublicKey
from .._keys.kinds import AGREEMENT, SIGNATURES
from .._keys.signing import SigningKey, VerifyKey, sized_signature

default_backend()  # which imports the rest of what the keys would import later

Key = PrivateKey | PublicKey | SigningKey | VerifyKey
Ours = TypeVar("Ours", bound=Key)
OurSecret = TypeVar("OurSecret", bound=PrivateKey | SigningKey)


class _Adapter(Generic[Ours]):
    def __init__(self, key: Ours) -> None:
        self._key = key

    def __copy__(self) -> Self:
        return type(self)(copy(self._key))

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()

    def __reduce__(self) -> Any:
        raise TypeError("a key of cryptography cannot be pickled; store its bytes instead")


class _Private(_Adapter[OurSecret]):
    from_private_bytes: ClassVar[Any]  # inherited, and so gives a key of `cryptography` itself

    def public_key(self) -> Any:
        return adapt(self._key.public_key())

    def private_bytes_raw(self) -> bytes:
        return self._key.to_bytes()

    def private_bytes(self, encoding: Any, format: Any, encryption_algorithm: Any) -> bytes:
        theirs = self.from_private_bytes(self.private_bytes_raw())
        return bytes(theirs.private_bytes(encoding, format, encryption_algorithm))


class _Exchanger(_Private[PrivateKey]):
    def exchange(self, peer_public_key: Any) -> bytes:
        curve = self._key.curve
        if not isinstance(peer_public_key, expected := _CLASSES[PublicKey, curve]):
            raise wrong_type(peer_public_key, "the peer's key", f"an {expected.__name__}")
        try:
            peer = PublicKey.from_bytes(curve, peer_public_key.public_bytes_raw())
            return self._key.exchange(peer)
        except InvalidKey as error:
            raise ValueError(f"Error computing shared key: {error}") from None


class _Signer(_Private[SigningKey]):
    def sign(self, data: Buffer) -> bytes:
        size_of(data, "the message")  # which refuses a file
        return self._key.sign(data)


class _Verifier(_Adapter[VerifyKey]):
    from_public_bytes: ClassVar[Any]

    def public_bytes_raw(self) -> bytes:
        return self._key.to_bytes()

    def public_bytes(self, encoding: Any, format: Any) -> bytes:
        theirs = self.from_public_bytes(self.public_bytes_raw())
        return bytes(theirs.public_bytes(encoding, format))

    def verify(self, signature: Buffer, data: Buffer) -> None:
        key, text = self._key, text_of(data)
        try:
            sized_signature(key.curve, signature)
            _native.verify(key._point, key.to_bytes(), signature, text, b"", False, True)
        except InvalidSignature as error:
            raise exceptions.InvalidSignature(str(error)) from None

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, _CLASSES[VerifyKey, self._key.curve]):
            return NotImplemented
        return bool(self.public_bytes_raw() == other.public_bytes_raw())

    def __hash__(self) -> int:
        return hash(self._key)


# The abstract class for each of our classes and curves. Its name begins with the standard's.
_MODULES = {"X25519": x25519, "X448": x448, "Ed25519": ed25519, "Ed448": ed448}
_CLASSES: dict[tuple[Any, Any], Any] = {
    (ours, curve): getattr(_MODULES[name], f"{name}{role}Key")
    for kind in (AGREEMENT, SIGNATURES)
    for curve in kind.curves
    if (name := kind.name(curve)) in _MODULES
    for ours, role in ((kind.private, "Private"), (kind.public, "Public"))
}
_METHODS = {PrivateKey: _Exchanger, SigningKey: _Signer, VerifyKey: _Verifier}
_ADAPTERS = {
    (kind, curve): type(abstract.__name__, (_METHODS[kind], abstract), {"__module__": __package__})
    for (kind, curve), abstract in _CLASSES.items()
    if kind is not PublicKey
}


def adapt(key: Key) -> Any:
    if (kind := next((kind for kind, _ in _CLASSES if isinstance(key, kind)), None)) is None:
        raise wrong_type(key, "the key", "a PrivateKey, PublicKey, SigningKey or VerifyKey")
    if (kind, key.curve) not in _CLASSES:
        raise CurveMismatch(
            f"cryptography has no keys on {key.curve.name}; expected one on "
            + " or ".join(curve.name for other, curve in _CLASSES if other is kind)
        )
    if isinstance(key, PrivateKey | SigningKey):
        _native.require_unwiped(key)
    # A public key for agreement computes nothing, and `cryptography`'s private keys accept only its
    # own public keys.
    if kind is PublicKey:
        return _CLASSES[kind, key.curve].from_public_bytes(key.to_bytes())
    return _ADAPTERS[kind, key.curve](key)


def convert(key: Any) -> Any:
    if isinstance(key, _Adapter):
        return copy(key._key)
    for (kind, curve), abstract in _CLASSES.items():
        if isinstance(key, abstract):
            is_private = kind in (PrivateKey, SigningKey)
            data = key.private_bytes_raw() if is_private else key.public_bytes_raw()
            return kind.from_bytes(curve, data)
    raise wrong_type(key, "the key", "an X25519, X448, Ed25519 or Ed448 key of cryptography")
