"""Keys that join EdDSA to ML-DSA, as Composite ML-DSA does. A forger must break both parts."""

from functools import cache
from typing import Any, NamedTuple

from .. import _native
from .._base.arguments import byte_view, read_bytes, sized
from .._base.errors import InvalidSignature
from .._base.first_use import IMPORTING
from .._base.hints import Buffer, Self
from .._base.messages import Message
from .._curves.curves import EdwardsCurve, EdwardsPoint, require_edwards
from .._curves.registry import is_in_catalog
from .bases import SecretKey, SharedKey
from .raw import key_bytes, public_bytes
from .signing import VerifyKey, prehash_of, read_context

_PREFIX = b"CompositeAlgorithmSignatures2025"
_SEED_BYTES = 32  # of ML-DSA


class _Suite(NamedTuple):
    """The sizes are those of ML-DSA's part, from FIPS 204."""

    label: bytes
    public_size: int
    signature_size: int
    public: Any
    private: Any
    refusal: type[Exception]


@cache
def _suite_named(name: str) -> _Suite:
    with IMPORTING:
        from cryptography.exceptions import InvalidSignature as Refusal
        from cryptography.hazmat.backends import default_backend
        from cryptography.hazmat.primitives.asymmetric import mldsa

        default_backend()  # which imports what the keys would import later
    if name == "edwards25519":
        label = b"COMPSIG-MLDSA65-Ed25519-SHA512"
        return _Suite(label, 1952, 3309, mldsa.MLDSA65PublicKey, mldsa.MLDSA65PrivateKey, Refusal)
    label = f"COMPSIG-MLDSA87-{'Ed448' if name == 'edwards448' else name}-SHAKE256".encode()
    return _Suite(label, 2592, 4627, mldsa.MLDSA87PublicKey, mldsa.MLDSA87PrivateKey, Refusal)


def _suite_on(curve: EdwardsCurve) -> _Suite:
    require_edwards(curve)
    if not is_in_catalog(curve):
        raise ValueError("a curve from define_curve has no hybrid keys; use SigningKey")
    return _suite_named(curve.name)


def _to_be_signed(curve: EdwardsCurve, message: Message, context: bytes) -> bytes:
    head = _PREFIX + _suite_on(curve).label + bytes([len(context)]) + context
    return head + prehash_of(message, by_sha_512=curve.name == "edwards25519")


class HybridVerifyKey(SharedKey):
    """A public key of ML-DSA and one of EdDSA."""

    __slots__ = ("_mldsa_key",)
    _made_by = "HybridVerifyKey.from_bytes or HybridSigningKey.public_key"

    _curve: EdwardsCurve
    _point: EdwardsPoint
    _mldsa_key: Any

    @classmethod
    def _of_parts(cls, mldsa_key: Any, point: EdwardsPoint, encoded_point: bytes) -> Self:
        encoded = mldsa_key.public_bytes_raw() + encoded_point
        self = cls._wrap(point._owner, encoded, encoded, point)
        self._mldsa_key = mldsa_key
        return self

    @classmethod
    def from_bytes(cls, curve: EdwardsCurve, data: Buffer) -> "HybridVerifyKey":
        """Reads ML-DSA's public key, and then `curve.point_size` bytes of EdDSA's."""
        suite = _suite_on(curve)
        cut = suite.public_size
        data = public_bytes(data, cut + curve.point_size, "a hybrid verify key", curve.name)
        point = VerifyKey.from_bytes(curve, data[cut:]).to_point()
        return cls._of_parts(suite.public.from_public_bytes(data[:cut]), point, data[cut:])

    @property
    def curve(self) -> EdwardsCurve:
        """The curve that its classical part is on."""
        return self._curve

    @property
    def _signature_size(self) -> int:
        return _suite_on(self._curve).signature_size + 2 * self._curve.point_size

    def verify(self, signature: Buffer, message: Message, *, context: Buffer = b"") -> None:
        """Raises `InvalidSignature` unless both parts of this key signed the message and context.

        The message may be a binary file.
        """
        curve, suite, what = self._curve, _suite_on(self._curve), "a hybrid signature"
        signed, cut = _to_be_signed(curve, message, read_context(context)), suite.signature_size
        both = read_bytes(
            sized(signature, self._signature_size, what, curve.name, InvalidSignature), what
        )
        classical = VerifyKey._of_point(self._point, self._encoded[suite.public_size :])
        try:
            classical.verify(both[cut:], signed)
            self._mldsa_key.verify(both[:cut], signed, suite.label)
        except (InvalidSignature, suite.refusal):
            raise InvalidSignature(
                "the hybrid signature is not that of this key, message and context"
            ) from None

    def precomputed(self) -> Self:
        """An equal key whose classical part has a table, as from `VerifyKey.precomputed`."""
        key = self._with_point(self._point.precomputed())
        key._mldsa_key = self._mldsa_key
        return key

    def __repr__(self) -> str:
        on_curve = self._encoded[-self._curve.point_size :]
        return f"<HybridVerifyKey {self._curve.name} ...{on_curve.hex()}>"


class HybridSigningKey(SecretKey):
    """The seeds of ML-DSA and of EdDSA. Use neither seed in any other key."""

    __slots__ = ("_mldsa_key", "_public")
    _made_by = "HybridSigningKey.generate or HybridSigningKey.from_bytes"

    _owner: EdwardsCurve
    _mldsa_key: Any
    _public: HybridVerifyKey

    @classmethod
    def _of_parts(cls, curve: EdwardsCurve, mldsa_key: Any, seed: Buffer | None) -> Self:
        self, point, encoded = _native.signing_key(cls, EdwardsPoint, curve, seed)
        self._mldsa_key = mldsa_key
        self._public = HybridVerifyKey._of_parts(mldsa_key.public_key(), point, encoded)
        return self

    @classmethod
    def generate(cls, curve: EdwardsCurve) -> "HybridSigningKey":
        """A new key, from the operating system's random source."""
        return cls._of_parts(curve, _suite_on(curve).private.generate(), None)

    @classmethod
    def from_bytes(cls, curve: EdwardsCurve, data: Buffer) -> "HybridSigningKey":
        """Reads ML-DSA's seed of 32 bytes, and then EdDSA's of `curve.point_size`."""
        private, what = _suite_on(curve).private, "a hybrid signing key"
        key_bytes(data, _SEED_BYTES + curve.point_size, what, curve.name)
        with (  # views, since a copy would outlive the caller's own wiping
            byte_view(data, what) as view,
            view.cast("B") if view.c_contiguous else memoryview(view.tobytes()) as both,
        ):
            mldsa_key = private.from_seed_bytes(both[:_SEED_BYTES])
            return cls._of_parts(curve, mldsa_key, both[_SEED_BYTES:])

    @property
    def curve(self) -> EdwardsCurve:
        """The curve that its classical part is on."""
        return self._owner

    def _unwiped_mldsa_key(self) -> Any:
        mldsa_key = self._mldsa_key  # before `wipe` can drop it
        _native.require_unwiped(self)
        return mldsa_key

    def to_bytes(self) -> bytes:
        """The two seeds. `wipe()` cannot reach this copy."""
        seed: bytes = self._unwiped_mldsa_key().private_bytes_raw()
        return seed + super().to_bytes()

    def public_key(self) -> HybridVerifyKey:
        """The key with which others verify."""
        _native.require_unwiped(self)
        return self._public

    def sign(self, message: Message, *, context: Buffer = b"") -> bytes:
        """ML-DSA's signature, which is new each time, and then EdDSA's.

        The message may be a binary file, which is read once.
        """
        curve, mldsa_key = self._owner, self._unwiped_mldsa_key()
        signed = _to_be_signed(curve, message, read_context(context))
        first: bytes = mldsa_key.sign(signed, _suite_on(curve).label)
        return first + _native.sign(self, signed, False, b"", False)

    def wipe(self) -> None:
        """Zeroes EdDSA's key. Any later use raises `InvalidKey`.

        ML-DSA's key lies inside `cryptography`, which offers no way to zero it. `wipe()` only drops
        our reference to that key.
        """
        super().wipe()
        self._mldsa_key = None

    def __eq__(self, other: Any) -> bool:
        is_equal = super().__eq__(other)
        return self._public == other._public if is_equal is True else is_equal
