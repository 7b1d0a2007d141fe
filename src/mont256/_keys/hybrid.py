"""Keys that join a curve to ML-KEM. A secret sent to one is safe while either part holds."""

from functools import cache
from typing import Any

from .. import _native
from .._base.errors import InvalidKey
from .._base.first_use import IMPORTING
from .._base.hints import Buffer, Self
from .._curves.curves import MontgomeryCurve, require_montgomery
from .._curves.registry import is_in_catalog
from . import kems
from .bases import SecretKey, SharedKey
from .raw import key_bytes, public_bytes

_SEED_BYTES = 32


@cache
def _mlkem_class(level: int, role: str) -> Any:
    with IMPORTING:
        from cryptography.hazmat.backends import default_backend
        from cryptography.hazmat.primitives.asymmetric import mlkem

        default_backend()  # which imports what the keys would import later
    return getattr(mlkem, f"MLKEM{level}{role}Key")


def _mlkem_on(curve: MontgomeryCurve) -> kems.MlKem:
    require_montgomery(curve)
    if not is_in_catalog(curve):
        raise ValueError("a curve from define_curve has no hybrid keys; use PrivateKey")
    return kems.mlkem_on(curve)


class HybridPublicKey(SharedKey):
    """A public key of ML-KEM and one on a curve, to which `hpke` encrypts."""

    __slots__ = ("_mlkem_key",)
    _made_by = "HybridPublicKey.from_bytes or HybridPrivateKey.public_key"
    _is_hybrid = True

    _curve: MontgomeryCurve
    _mlkem_key: Any

    @classmethod
    def from_bytes(cls, curve: MontgomeryCurve, data: Buffer) -> "HybridPublicKey":
        """Reads ML-KEM's public key, and then `curve.key_size` bytes of the curve's."""
        level, cut, _ = _mlkem_on(curve)
        data = public_bytes(data, cut + curve.key_size, "a hybrid public key", curve.name)
        try:
            mlkem_key = _mlkem_class(level, "Public").from_public_bytes(data[:cut])
        except ValueError:
            raise InvalidKey(
                "the hybrid public key is damaged: each coefficient of its ML-KEM part must be "
                "below 3329"
            ) from None
        self = cls._wrap(curve, data, data[:cut] + _native.read_public_key(curve, data[cut:]))
        self._mlkem_key = mlkem_key
        return self

    @property
    def curve(self) -> MontgomeryCurve:
        """The curve that its classical part is on."""
        return self._curve

    def precomputed(self) -> Self:
        """An equal key whose classical part has a table, as from `PublicKey.precomputed`."""
        key = self._with_point(kems.point_with_table(self))
        key._mlkem_key = self._mlkem_key
        return key

    def encapsulate(self) -> tuple[bytes, bytes]:
        """A new secret of 32 bytes, and the bytes from which `decapsulate` recovers it."""
        secret, encapsulated = kems.encapsulate(self)
        return bytes(secret), encapsulated

    def __repr__(self) -> str:
        on_curve = self._encoded[-self._curve.key_size :]
        return f"<HybridPublicKey {kems.name(self._curve, hybrid=True)} ...{on_curve.hex()}>"


class HybridPrivateKey(SecretKey):
    """A seed of 32 bytes, and the private keys of ML-KEM and of a curve that it expands to."""

    __slots__ = ("_mlkem_key", "_public")
    _made_by = "HybridPrivateKey.generate or HybridPrivateKey.from_bytes"
    _is_hybrid = True

    _owner: MontgomeryCurve
    _mlkem_key: Any
    _public: HybridPublicKey

    @classmethod
    def _expand(cls, curve: MontgomeryCurve, level: int, seed: Buffer | None) -> "HybridPrivateKey":
        self, mlkem_seed = _native.hybrid_key(cls, curve, seed)
        self._mlkem_key = _mlkem_class(level, "Private").from_seed_bytes(mlkem_seed)
        mlkem_public = self._mlkem_key.public_key()
        encoded = mlkem_public.public_bytes_raw() + _native.public_key(self)
        self._public = HybridPublicKey._wrap(curve, encoded, encoded)
        self._public._mlkem_key = mlkem_public
        return self

    @classmethod
    def generate(cls, curve: MontgomeryCurve) -> "HybridPrivateKey":
        """A new key, from the operating system's random source."""
        return cls._expand(curve, _mlkem_on(curve).level, None)

    @classmethod
    def from_bytes(cls, curve: MontgomeryCurve, seed: Buffer) -> "HybridPrivateKey":
        """Reads a seed of 32 bytes. Use a seed on one curve only."""
        level = _mlkem_on(curve).level
        return cls._expand(curve, level, key_bytes(seed, _SEED_BYTES, "a hybrid seed", curve.name))

    @property
    def curve(self) -> MontgomeryCurve:
        """The curve that its classical part is on."""
        return self._owner

    def public_key(self) -> HybridPublicKey:
        """The key to which others encrypt."""
        _native.require_unwiped(self)
        return self._public

    def decapsulate(self, encapsulated: Buffer) -> bytes:
        """The secret of `encapsulate`. Altered bytes give another secret, or `DecryptionError`."""
        return bytes(kems.decapsulate(self, encapsulated))

    def wipe(self) -> None:
        """Zeroes the seed and the curve's key. Any later use raises `InvalidKey`.

        ML-KEM's key lies inside `cryptography`, which offers no way to zero it. `wipe()` only drops
        our reference to that key.
        """
        super().wipe()
        self._mlkem_key = None

    def __repr__(self) -> str:
        return f"<HybridPrivateKey {kems.name(self._owner, hybrid=True)}>"
