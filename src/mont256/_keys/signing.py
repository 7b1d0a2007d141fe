"""The keys of EdDSA."""

from typing import NoReturn

from .. import _native
from .._base.arguments import read_bytes, size_of, sized, wrong_type
from .._base.errors import CurveMismatch, InvalidKey, InvalidSignature
from .._base.first_use import IMPORTING
from .._base.hints import Buffer, Self
from .._base.messages import Message, feed, text_or_file
from .._curves.curves import EdwardsCurve, EdwardsPoint, MontgomeryPoint, require_edwards
from .._curves.scalar import Scalar
from .agreement import PrivateKey, PublicKey
from .bases import SecretKey, SharedKey
from .raw import key_bytes, public_bytes

_LONGEST_CONTEXT = 255
_PREHASH_BYTES = 64
_TO_STORE = "to store it, keep to_scalar().to_bytes() and its nonce key, for from_expanded"


def read_context(context: Buffer) -> bytes:
    if len(context := read_bytes(context, "context")) > _LONGEST_CONTEXT:
        raise ValueError(f"context must be at most {_LONGEST_CONTEXT} bytes, not {len(context)}")
    return context


def sized_signature(curve: EdwardsCurve, signature: Buffer) -> Buffer:
    return sized(signature, 2 * curve.point_size, "a signature", curve.name, InvalidSignature)


def prehash_of(message: Message, by_sha_512: bool) -> bytes:
    """The message is public, and `hashlib` may have faster code for this CPU than the core."""
    with IMPORTING:
        import hashlib
    if by_sha_512:
        feed((state := hashlib.sha512()).update, message)
        return state.digest()
    feed((stream := hashlib.shake_256()).update, message)
    return stream.digest(_PREHASH_BYTES)


def _prehash(curve: EdwardsCurve, message: Message) -> bytes:
    return prehash_of(message, _native.signs_with_sha_512(curve))


def _to_montgomery(point: EdwardsPoint) -> MontgomeryPoint:
    return _native.map_point(MontgomeryPoint, point.curve.montgomery, point.curve, point)


def _require_convertible(curve: EdwardsCurve) -> None:
    montgomery = curve.montgomery
    if _to_montgomery(curve.generator) != montgomery.generator:
        raise CurveMismatch(
            f"keys on {curve.name} cannot be converted, since its generator does not correspond "
            f"to that of {montgomery.name}; those on {montgomery.edwards.name} can"
        )


class VerifyKey(SharedKey):
    """The public key of EdDSA: a point that is not of small order."""

    __slots__ = ()
    _made_by = "VerifyKey.from_bytes or SigningKey.public_key"

    _curve: EdwardsCurve
    _point: EdwardsPoint

    @classmethod
    def _of_point(cls, point: EdwardsPoint, encoded: bytes) -> "VerifyKey":
        return cls._wrap(point._owner, encoded, encoded, point)

    @classmethod
    def from_bytes(cls, curve: EdwardsCurve, data: Buffer) -> "VerifyKey":
        """Reads a point's canonical encoding. A point of small order is `InvalidKey`."""
        require_edwards(curve)
        data = public_bytes(data, curve.point_size, "a verify key", curve.name)
        return cls._of_point(_native.read_verify_key(EdwardsPoint, curve, data), data)

    @property
    def curve(self) -> EdwardsCurve:
        """The curve that the key is on."""
        return self._curve

    @property
    def _signature_size(self) -> int:
        return 2 * self._curve.point_size

    def verify(
        self, signature: Buffer, message: Message, *, context: Buffer = b"", prehash: bool = False
    ) -> None:
        """Raises `InvalidSignature` unless this key signed the message with the same options.

        The message may be a binary file.
        """
        context, curve = read_context(context), self._curve
        text = _prehash(curve, message) if prehash else text_or_file(message)
        sized_signature(curve, signature)
        _native.verify(self._point, self._encoded, signature, text, context, bool(prehash), False)

    def precomputed(self) -> Self:
        """An equal key with a table of its multiples, which verifies about twice as fast."""
        return self._with_point(self._point.precomputed())

    def to_point(self) -> EdwardsPoint:
        """The key as a point. A key that came from outside may have a part of small order."""
        return self._point

    def to_public_key(self) -> PublicKey:
        """The key for key agreement on `curve.montgomery` that goes with `to_private_key()`."""
        _require_convertible(self._curve)
        curve, (u, _) = self._curve.montgomery, _to_montgomery(self._point).coordinates()
        return PublicKey.from_bytes(curve, u.to_bytes(curve.key_size, "little"))


class SigningKey(SecretKey):
    """A scalar and a nonce key, in native memory that is zeroed by `wipe()` and on release."""

    __slots__ = ("_has_seed", "_public")
    _made_by = "SigningKey.generate or SigningKey.from_bytes"

    _owner: EdwardsCurve
    _has_seed: bool  # a key without a seed has a scalar that is not clamped
    _public: VerifyKey

    def _finish(self, point: EdwardsPoint, encoded: bytes, has_seed: bool = True) -> "SigningKey":
        self._has_seed, self._public = has_seed, VerifyKey._of_point(point, encoded)
        return self

    @classmethod
    def generate(cls, curve: EdwardsCurve) -> "SigningKey":
        """A new key, from the operating system's random source."""
        require_edwards(curve)
        return cls._finish(*_native.signing_key(cls, EdwardsPoint, curve, None))

    @classmethod
    def from_bytes(cls, curve: EdwardsCurve, seed: Buffer) -> "SigningKey":
        """Reads a seed of `curve.point_size` bytes. Use a seed on one curve only."""
        require_edwards(curve)
        if size_of(seed, "a seed") == 2 * curve.point_size:
            _refuse_double_seed(curve, read_bytes(seed, "a seed"))
        key_bytes(seed, curve.point_size, "a seed", curve.name)
        return cls._finish(*_native.signing_key(cls, EdwardsPoint, curve, seed))

    @classmethod
    def from_expanded(cls, curve: EdwardsCurve, scalar: Scalar, nonce_key: Buffer) -> "SigningKey":
        """The key that signs with this scalar, which is not clamped. It has no seed.

        `nonce_key` has `curve.point_size` bytes. It must be as secret and as random as the scalar.
        """
        require_edwards(curve)
        if not isinstance(scalar, Scalar):
            raise wrong_type(scalar, "the scalar", "a Scalar, as from Scalar.reduce")
        sized(nonce_key, curve.point_size, "a nonce key", curve.name, InvalidKey)
        parts = _native.expanded_key(cls, EdwardsPoint, curve, scalar, nonce_key)
        return cls._finish(*parts, has_seed=False)

    def to_bytes(self) -> bytes:
        """The seed. `wipe()` cannot reach this copy."""
        if seed := super().to_bytes():
            return seed
        raise InvalidKey(f"an expanded key has no seed; {_TO_STORE}")

    def to_scalar(self) -> Scalar:
        """The secret scalar modulo `order`: a copy, which `wipe()` does not reach."""
        return _native.key_to_scalar(Scalar, self._owner.montgomery, self)

    @property
    def curve(self) -> EdwardsCurve:
        """The curve that the key is on."""
        return self._owner

    def public_key(self) -> VerifyKey:
        """The key with which others verify."""
        _native.require_unwiped(self)
        return self._public

    def sign(self, message: Message, *, context: Buffer = b"", prehash: bool = False) -> bytes:
        """A signature of 2 * `curve.point_size` bytes, the same each time.

        The message may be a binary file, which is read twice. With `prehash=True` it is read once,
        and its hash is signed.
        """
        context = read_context(context)
        if prehash:
            _native.require_unwiped(self)
            message = _prehash(self._owner, message)
        text = text_or_file(message, is_read_twice=True)
        return _native.sign(self, text, type(message) is not bytes, context, bool(prehash))

    def to_private_key(self) -> PrivateKey:
        """The secret scalar as a key on `curve.montgomery`: a copy, which outlives `wipe()`."""
        _native.require_unwiped(self)
        if not self._has_seed:
            raise InvalidKey("an expanded key has no seed, and so no clamped scalar to convert")
        _require_convertible(self._owner)
        return _native.key_to_private(PrivateKey, self._owner.montgomery, self)

    def __reduce__(self) -> NoReturn:
        if self._has_seed:
            super().__reduce__()
        raise TypeError(f"an expanded SigningKey cannot be pickled; {_TO_STORE}")


def _refuse_double_seed(curve: EdwardsCurve, data: bytes) -> NoReturn:
    """Refuses twice a seed's length, with advice. Either half would be a valid seed, but seldom the
    seed of the user's key."""
    size = curve.point_size
    if SigningKey.from_bytes(curve, data[:size]).public_key().to_bytes() == data[size:]:
        advice = (
            "this is a seed and then its public key, as libsodium and NaCl store them, "
            f"so pass its first {size} bytes"
        )
    elif set(data) <= set(b"0123456789abcdefABCDEF"):
        advice = "these are hex digits, so decode them with bytes.fromhex"
    else:
        advice = (
            "they do not end in the public key of a seed, so cutting them would give another key. "
            "If they are an expanded key, as Tor stores, use "
            f"SigningKey.from_expanded(curve, Scalar.reduce(curve, data[:{size}]), data[{size}:])"
        )
    raise InvalidKey(f"a seed on {curve.name} must be {size} bytes, not {2 * size}; {advice}")
