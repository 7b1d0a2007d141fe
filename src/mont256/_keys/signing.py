"""The keys of EdDSA."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from .. import _native
from .._base.arguments import PIECE_BYTES, byte_view, sized_view, wrong_type
from .._base.errors import CurveMismatch, Error, InvalidKey, InvalidPoint, InvalidSignature
from .._base.first_use import library
from .._base.hints import Buffer
from .._base.immutable import Immutable, allocate
from .._curves.curves import EdwardsCurve, EdwardsPoint, require_edwards
from .._curves.maps import to_montgomery
from .._curves.member import below_order
from .._curves.multiscalar import multiscalar_vartime
from .._curves.numbers import ZERO
from .._curves.scalar import Scalar
from .agreement import PrivateKey, PublicKey
from .raw import key_view
from .scheme import BinaryFile, can_seek, is_file, scheme_of
from .secret import SecretKey

_TO_STORE = "to store it, keep to_scalar().to_bytes() and its nonce key, for from_expanded"


def _require_convertible(curve: EdwardsCurve) -> None:
    montgomery = curve.montgomery
    if to_montgomery(curve, curve.generator) != montgomery.generator:
        raise CurveMismatch(
            f"keys on {curve.name} cannot be converted, since its generator does not correspond "
            f"to that of {montgomery.name}; those on {montgomery.edwards.name} can"
        )


def _fault(curve: EdwardsCurve, signature: bytes) -> str:
    if int.from_bytes(signature[curve.point_size :], "little") >= curve.order:
        return "the signature is malformed: its S is not below the order"
    if isinstance(curve._native_edwards.decode(signature[: curve.point_size]), _native.Undecodable):
        return "the signature is malformed: its R is not the canonical encoding of a point"
    return "the signature is not that of this key on this message, context and prehash"


def sign_text(
    curve: EdwardsCurve,
    scalar: _native.Secret,
    public: bytes,
    domain: bytes,
    text: Any,
    nonce_key: bytes,
    random: bytes = b"",
) -> bytes:
    """If the text changed between its two readings, one nonce would answer two challenges, and that
    gives away the key. So a short buffer is copied, and for any other text that could change the
    second reading hashes the nonce again."""
    scheme, for_nonce = scheme_of(curve), (domain + nonce_key, random)
    is_stream = bool(is_file(text))
    if is_stream:
        if not can_seek(text):
            raise TypeError(
                "a file that cannot seek is signed only with prehash=True; or pass its read()"
            )
        start = text.tell()
    elif type(text) is not bytes:
        with byte_view(text, "the message") as view:
            text = view.tobytes() if view.nbytes <= PIECE_BYTES else text
    [nonce] = scheme.digests(text, for_nonce)
    R = _native.commit(curve._native_edwards, nonce)
    if is_stream:
        text.seek(start)
    again = [for_nonce] * (type(text) is not bytes)
    challenge, *nonces = scheme.digests(text, (domain + R + public, b""), *again)
    if not all(library("hmac").compare_digest(nonce, other) for other in nonces):
        raise Error("the message changed while it was being signed; sign it when it is complete")
    return R + _native.respond(curve._native_edwards, nonce, challenge, scalar)


def holds_exactly(key: EdwardsPoint, signature: bytes, challenge: bytes) -> bool:
    """Whether R is the encoding of S B - k A, with no cofactor. S and k are reduced first."""
    curve, size = key.curve, key.curve.point_size
    scalars = [Scalar.reduce(curve, data) for data in (signature[size:], challenge)]
    return multiscalar_vartime(scalars, [curve.generator, -key]).to_bytes() == signature[:size]


class VerifyKey(Immutable):
    """The public key of EdDSA: a point that is not of small order."""

    __slots__ = ("_encoded", "_point")
    _made_by = "VerifyKey.from_bytes or SigningKey.public_key"

    _encoded: bytes
    _point: EdwardsPoint

    @classmethod
    def _wrap(cls, point: EdwardsPoint, encoded: bytes) -> "VerifyKey":
        self = allocate(cls)
        self._point = point
        self._encoded = encoded
        return self

    @classmethod
    def from_bytes(cls, curve: EdwardsCurve, data: Buffer) -> "VerifyKey":
        """Reads a point's canonical encoding. One of small order is `InvalidKey`."""
        require_edwards(curve)
        with key_view(data, curve.point_size, "a verify key", curve.name) as view:
            encoded = view.tobytes()
        try:
            point = EdwardsPoint.from_bytes(curve, encoded)
        except InvalidPoint as error:
            raise InvalidKey(f"the verify key is no point: {error}") from None
        if point.has_small_order():
            raise InvalidKey(
                f"the verify key is a point of small order on {curve.name}, for which anyone "
                "can sign; a key from public_key() never is"
            )
        return cls._wrap(point, encoded)

    @property
    def curve(self) -> EdwardsCurve:
        """The curve that the key is on."""
        return self._point._owner

    def to_bytes(self) -> bytes:
        """The point's encoding, in `curve.point_size` bytes."""
        return self._encoded

    __bytes__ = to_bytes

    def verify(
        self,
        signature: Buffer,
        message: Buffer | BinaryFile,
        *,
        context: Buffer = b"",
        prehash: bool = False,
    ) -> None:
        """Raises `InvalidSignature` unless this key signed the message with the same options."""
        curve = self._point._owner
        signature, challenge = self._challenge(signature, message, context, prehash)
        if not _native.verify_vartime(
            curve._native_edwards, self._point._point, signature, challenge
        ):
            raise InvalidSignature(_fault(curve, signature))

    def _challenge(
        self, signature: Buffer, message: Buffer | BinaryFile, context: Buffer, prehash: bool
    ) -> tuple[bytes, bytes]:
        """A copy of the signature, and the digest that it must answer."""
        curve = self._point._owner
        scheme, size = scheme_of(curve), curve.point_size
        domain, text = scheme.prepare(message, context, prehash)
        if type(signature) is not bytes or len(signature) != 2 * size:
            with sized_view(
                signature, 2 * size, "a signature", curve.name, InvalidSignature
            ) as view:
                signature = view.tobytes()
        return signature, scheme.digest(domain + signature[:size] + self._encoded, text)

    def to_point(self) -> EdwardsPoint:
        """The key as a point. One that came from outside may have a part of small order."""
        return self._point

    def to_public_key(self) -> PublicKey:
        """The key for key agreement on `curve.montgomery` that goes with `to_private_key()`."""
        _require_convertible(self.curve)
        return PublicKey._of_point(to_montgomery(self.curve, self._point))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, VerifyKey):
            return NotImplemented
        return self.curve is other.curve and self._encoded == other._encoded

    def __hash__(self) -> int:
        return hash((self.curve.name, self._encoded))

    def __repr__(self) -> str:
        return f"<VerifyKey {self.curve.name} {self._encoded.hex()}>"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[EdwardsCurve, bytes]]:
        return type(self).from_bytes, (self.curve, self._encoded)


class SigningKey(SecretKey):
    """A scalar and a nonce key, in native memory that is zeroed by `wipe()` and on release."""

    __slots__ = ("_has_seed", "_nonce_key", "_public", "_scalar")
    _made_by = "SigningKey.generate or SigningKey.from_bytes"

    _has_seed: bool  # or else `_secret` is empty, and `_scalar` is not clamped
    _scalar: _native.Secret
    _nonce_key: _native.Secret
    _public: VerifyKey

    @classmethod
    def generate(cls, curve: EdwardsCurve) -> "SigningKey":
        """A new key, from the operating system's random source."""
        require_edwards(curve)
        while True:
            with suppress(InvalidKey):  # On a toy curve, the scalar may well be zero.
                return cls.from_bytes(curve, os.urandom(curve.point_size))

    @classmethod
    def from_bytes(cls, curve: EdwardsCurve, seed: Buffer) -> "SigningKey":
        """Reads a seed of `curve.point_size` bytes. Use a seed on one curve only."""
        require_edwards(curve)
        with byte_view(seed, "a seed") as view:
            if view.nbytes == 2 * curve.point_size:
                _refuse_double_seed(curve, view.tobytes())
        self, montgomery = allocate(cls), curve.montgomery
        with key_view(seed, curve.point_size, "a seed", curve.name) as view:
            self._secret = _native.Secret(view, InvalidKey)
        digest = scheme_of(curve).digest(b"", self._secret.to_bytes())
        self._scalar = _native.clamp(montgomery._ladder, digest[: montgomery.key_size], InvalidKey)
        self._nonce_key = _native.Secret(digest[curve.point_size :], InvalidKey)
        return self._finish(curve, has_seed=True)

    @classmethod
    def from_expanded(cls, curve: EdwardsCurve, scalar: Scalar, nonce_key: Buffer) -> "SigningKey":
        """The key that signs with this scalar, which is not clamped. It has no seed.

        `nonce_key` has `curve.point_size` bytes. It must be as secret and as random as the scalar.
        """
        require_edwards(curve)
        if not isinstance(scalar, Scalar):
            raise wrong_type(scalar, "the scalar", "a Scalar, as from Scalar.reduce")
        self, k = allocate(cls), below_order(curve, scalar)
        self._secret = _native.Secret(b"", InvalidKey)
        self._scalar = _native.hold_scalar(curve._native_edwards, k, InvalidKey)
        with sized_view(nonce_key, curve.point_size, "a nonce key", curve.name, InvalidKey) as view:
            self._nonce_key = _native.Secret(view, InvalidKey)
        return self._finish(curve, has_seed=False)

    def _finish(self, curve: EdwardsCurve, has_seed: bool) -> "SigningKey":
        k = _native.held_scalar(curve._native_edwards, self._scalar)
        if k.equals(ZERO):
            raise InvalidKey("the key's scalar is zero, for which anyone can sign")
        point = EdwardsPoint._wrap(curve, curve._native_edwards.multiply_generator(k))
        self._has_seed, self._public = has_seed, VerifyKey._wrap(point, point.to_bytes())
        return self

    def to_bytes(self) -> bytes:
        """The seed. `wipe()` cannot reach this copy."""
        seed = self._secret.to_bytes()
        if not self._has_seed:
            raise InvalidKey(f"an expanded key has no seed; {_TO_STORE}")
        return seed

    __bytes__ = to_bytes

    def to_scalar(self) -> Scalar:
        """The secret scalar modulo `order`: a copy, which `wipe()` does not reach."""
        curve = self.curve
        return Scalar._wrap(
            curve.montgomery, _native.held_scalar(curve._native_edwards, self._scalar)
        )

    @property
    def curve(self) -> EdwardsCurve:
        """The curve that the key is on."""
        return self._public.curve

    def public_key(self) -> VerifyKey:
        """The key with which others verify."""
        self._secret.require_unwiped()
        return self._public

    def sign(
        self, message: Buffer | BinaryFile, *, context: Buffer = b"", prehash: bool = False
    ) -> bytes:
        """A signature of 2 * `curve.point_size` bytes, the same each time.

        The message may be a binary file, which is read twice. With `prehash=True` it is read once,
        and its hash is signed.
        """
        nonce_key, public = self._nonce_key.to_bytes(), self._public
        domain, text = scheme_of(public.curve).prepare(message, context, prehash)
        return sign_text(public.curve, self._scalar, public._encoded, domain, text, nonce_key)

    def to_private_key(self) -> PrivateKey:
        """The secret scalar as a key on `curve.montgomery`: a copy, which outlives `wipe()`."""
        scalar = self._scalar.copy()
        if not self._has_seed:
            raise InvalidKey("an expanded key has no seed, and so no clamped scalar to convert")
        _require_convertible(self.curve)
        return PrivateKey._wrap(self.curve.montgomery, scalar)

    def wipe(self) -> None:
        """Zeroes the native copies of the key. Any later use raises `InvalidKey`."""
        for secret in self._secret, self._scalar, self._nonce_key:
            secret.wipe()

    def __eq__(self, other: object) -> bool:
        self._secret.require_unwiped()
        if not isinstance(other, SigningKey):
            return NotImplemented
        other._secret.require_unwiped()
        if self.curve is not other.curve:
            return False
        same_nonces = _native.same_nonce_key(self._nonce_key, other._nonce_key)
        return same_nonces & (self.to_scalar() == other.to_scalar())

    def __copy__(self) -> "SigningKey":
        copy = allocate(type(self))
        copy._secret, copy._public = self._secret.copy(), self._public
        copy._scalar, copy._nonce_key = self._scalar.copy(), self._nonce_key.copy()
        copy._has_seed = self._has_seed
        return copy

    def __reduce__(self) -> NoReturn:
        if self._has_seed:
            super().__reduce__()
        raise TypeError(f"an expanded SigningKey cannot be pickled; {_TO_STORE}")

    def __repr__(self) -> str:
        return f"<SigningKey {self.curve.name}>"


def _refuse_double_seed(curve: EdwardsCurve, data: bytes) -> NoReturn:
    """Half of any such string is a valid seed, but seldom that of the key that the user has."""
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
