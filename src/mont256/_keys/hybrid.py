"""Keys that join a curve to ML-KEM. A secret sent to one is safe while either part holds."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any

from .._base.errors import InvalidKey
from .._base.first_use import IMPORTING, library
from .._base.hints import Buffer
from .._base.immutable import Immutable, allocate
from .._curves.curves import MontgomeryCurve, require_montgomery
from .._curves.registry import is_in_catalog
from .._native import Secret
from .agreement import PrivateKey, PublicKey
from .kems import HybridKem, MlKem
from .raw import key_view
from .secret import SecretKey

_SEED_BYTES, _MLKEM_SEED_BYTES = 32, 64


@cache
def _mlkem_classes(mlkem: MlKem) -> tuple[Any, Any]:
    """The private and the public class of `cryptography`."""
    with IMPORTING:
        import cryptography.hazmat.backends.openssl.backend  # noqa: F401 - which the keys import late
        from cryptography.hazmat.primitives.asymmetric import mlkem as module
    name = f"MLKEM{mlkem.level}"
    return getattr(module, f"{name}PrivateKey"), getattr(module, f"{name}PublicKey")


def _require_named(curve: MontgomeryCurve) -> None:
    require_montgomery(curve)
    if not is_in_catalog(curve):
        raise ValueError("a curve from define_curve has no hybrid keys; use PrivateKey")


class HybridPublicKey(Immutable):
    """A public key of ML-KEM and one on a curve, to which `hpke` encrypts."""

    __slots__ = ("_curve", "_encoded", "_kem", "_mlkem_key", "_on_curve")
    _made_by = "HybridPublicKey.from_bytes or HybridPrivateKey.public_key"

    _curve: MontgomeryCurve
    _encoded: bytes
    _kem: HybridKem
    _mlkem_key: Any
    _on_curve: PublicKey

    @classmethod
    def _wrap(
        cls, curve: MontgomeryCurve, mlkem_key: Any, on_curve: PublicKey
    ) -> "HybridPublicKey":
        self = allocate(cls)
        self._curve, self._kem = curve, HybridKem(curve)
        self._mlkem_key, self._on_curve = mlkem_key, on_curve
        self._encoded = mlkem_key.public_bytes_raw() + on_curve.to_bytes()
        return self

    @classmethod
    def from_bytes(cls, curve: MontgomeryCurve, data: Buffer) -> "HybridPublicKey":
        """Reads ML-KEM's public key, and then `curve.key_size` bytes of the curve's."""
        _require_named(curve)
        mlkem = HybridKem(curve).mlkem
        size, (_, public_class) = mlkem.public_size + curve.key_size, _mlkem_classes(mlkem)
        with key_view(data, size, "a hybrid public key", curve.name) as view:
            encoded = view.tobytes()
        try:
            mlkem_key = public_class.from_public_bytes(encoded[: mlkem.public_size])
        except ValueError:
            raise InvalidKey(
                "the hybrid public key is damaged: each coefficient of its ML-KEM part must be "
                "below 3329"
            ) from None
        on_curve = PublicKey.from_bytes(curve, encoded[mlkem.public_size :])
        return cls._wrap(curve, mlkem_key, on_curve)

    @property
    def curve(self) -> MontgomeryCurve:
        """The curve that its classical part is on."""
        return self._curve

    def to_bytes(self) -> bytes:
        """The key exactly as it was given."""
        return self._encoded

    __bytes__ = to_bytes

    def encapsulate(self) -> tuple[bytes, bytes]:
        """A new secret of 32 bytes, and the bytes from which `decapsulate` recovers it."""
        of_mlkem, ciphertext = self._mlkem_key.encapsulate()
        exchanged, ephemeral = self._on_curve._exchange_with_new_key()
        secret = self._kem.secret(of_mlkem, exchanged, ephemeral + self._on_curve._reduced)
        return secret, ciphertext + ephemeral

    def _value(self) -> tuple[bytes, PublicKey]:
        return self._encoded[: self._kem.mlkem.public_size], self._on_curve

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, HybridPublicKey):
            return NotImplemented
        return self._value() == other._value()

    def __hash__(self) -> int:
        return hash(self._value())

    def __repr__(self) -> str:
        return f"<HybridPublicKey {self._kem.name} ...{self._on_curve.to_bytes().hex()}>"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[MontgomeryCurve, bytes]]:
        return type(self).from_bytes, (self._curve, self._encoded)


class HybridPrivateKey(SecretKey):
    """A seed of 32 bytes, and the private keys of ML-KEM and of a curve that it expands to."""

    __slots__ = ("_mlkem_key", "_on_curve", "_public")
    _made_by = "HybridPrivateKey.generate or HybridPrivateKey.from_bytes"

    _mlkem_key: Any
    _on_curve: PrivateKey
    _public: HybridPublicKey

    @classmethod
    def generate(cls, curve: MontgomeryCurve) -> "HybridPrivateKey":
        """A new key, from the operating system's random source."""
        return cls.from_bytes(curve, os.urandom(_SEED_BYTES))

    @classmethod
    def from_bytes(cls, curve: MontgomeryCurve, seed: Buffer) -> "HybridPrivateKey":
        """Reads a seed of 32 bytes. Use a seed on one curve only."""
        _require_named(curve)
        self, (private_class, _) = allocate(cls), _mlkem_classes(HybridKem(curve).mlkem)
        with key_view(seed, _SEED_BYTES, "a hybrid seed", curve.name) as view:
            self._secret = Secret(view, InvalidKey)
        stream = library("hashlib").shake_256(self._secret.to_bytes())
        expanded = stream.digest(_MLKEM_SEED_BYTES + curve.key_size)
        self._mlkem_key = private_class.from_seed_bytes(expanded[:_MLKEM_SEED_BYTES])
        self._on_curve = PrivateKey.from_bytes(curve, expanded[_MLKEM_SEED_BYTES:])
        self._public = HybridPublicKey._wrap(
            curve, self._mlkem_key.public_key(), self._on_curve.public_key()
        )
        return self

    @property
    def curve(self) -> MontgomeryCurve:
        """The curve that its classical part is on."""
        return self._public.curve

    @property
    def _kem(self) -> HybridKem:
        return self._public._kem

    def public_key(self) -> HybridPublicKey:
        """The key to which others encrypt."""
        self._secret.require_unwiped()
        return self._public

    def decapsulate(self, encapsulated: Buffer) -> bytes:
        """The secret of `encapsulate`. Altered bytes give another secret, or `DecryptionError`."""
        # In this order, since `wipe` drops that key last.
        mlkem_key, public = self._mlkem_key, self.public_key()
        data, cut = self._kem.read(encapsulated), self._kem.mlkem.ciphertext_size
        ciphertext, ephemeral = data[:cut], data[cut:]
        exchanged = self._on_curve._exchange_with_sent_key(ephemeral)
        public_keys = ephemeral + public._on_curve.to_bytes()
        return self._kem.secret(mlkem_key.decapsulate(ciphertext), exchanged, public_keys)

    def wipe(self) -> None:
        """Zeroes the seed and the curve's key. Any later use raises `InvalidKey`.

        ML-KEM's key lies inside `cryptography`, which offers no way to zero it. This only drops
        our reference to it.
        """
        self._secret.wipe()
        self._on_curve.wipe()
        self._mlkem_key = None

    def __eq__(self, other: object) -> bool:
        self._secret.require_unwiped()
        if not isinstance(other, HybridPrivateKey):
            return NotImplemented
        return self._on_curve == other._on_curve  # which is a hash of the seed

    def __copy__(self) -> "HybridPrivateKey":
        copy = allocate(type(self))
        copy._mlkem_key, copy._public = self._mlkem_key, self._public
        copy._secret, copy._on_curve = self._secret.copy(), self._on_curve.__copy__()
        return copy

    def __repr__(self) -> str:
        return f"<HybridPrivateKey {self._kem.name}>"
