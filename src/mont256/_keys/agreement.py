"""Diffie-Hellman key agreement."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from .. import _native
from .._base.arguments import iterate, length_up_to, size_of, thread_count, wrong_type
from .._base.errors import CurveMismatch, InvalidKey
from .._base.hints import Buffer, Self
from .._curves.curves import MontgomeryCurve, require_montgomery
from .._curves.ephemeral import EphemeralCurve
from .._curves.scalar import Scalar
from . import kems
from .bases import SecretKey, SharedKey
from .raw import key_bytes, public_bytes

KeyCurve = MontgomeryCurve | EphemeralCurve
# The type of a key's curve, for type checkers. It is usually a Montgomery curve, and Any lets code
# use it as one and still test for an ephemeral curve. Typeshed does so for what is seldom None.
UsualCurve = MontgomeryCurve | Any


def require_key_curve(curve: object) -> None:
    if type(curve) is not MontgomeryCurve and type(curve) is not EphemeralCurve:
        require_montgomery(curve)


def scalarmult(curve: MontgomeryCurve, scalar: Buffer, u: Buffer) -> bytes:
    """The function of RFC 7748: the u-coordinate of the clamped scalar times the point u.

    It returns zeros for a point of small order. `PrivateKey` is the safer interface.
    """
    require_montgomery(curve)
    key_bytes(scalar, curve.key_size, "a scalar", curve.name)
    return _native.scalarmult(curve, scalar, key_bytes(u, curve.key_size, "u", curve.name))


class PublicKey(SharedKey):
    """A u-coordinate on a curve or its twist, not of small order."""

    __slots__ = ()
    _made_by = "PublicKey.from_bytes or PrivateKey.public_key"
    _is_hybrid = False

    @classmethod
    def from_bytes(cls, curve: KeyCurve, data: Buffer) -> "PublicKey":
        """Reads `curve.key_size` bytes. A point of small order is `InvalidKey`."""
        if not (
            type(curve) is MontgomeryCurve and type(data) is bytes and len(data) == curve.key_size
        ):
            require_key_curve(curve)
            data = public_bytes(data, curve.key_size, "a public key", curve.name)
        return cls._wrap(curve, data, _native.read_public_key(curve, data))

    @property
    def curve(self) -> UsualCurve:
        """The curve that the key is on."""
        return self._curve

    def precomputed(self) -> Self:
        """An equal key with a table of its multiples, for about three times as fast an exchange.

        A key on the twist or on an ephemeral curve has no table, and is returned as it is.
        """
        return self._with_point(kems.point_with_table(self))

    def encapsulate(self) -> tuple[bytes, bytes]:
        """A new secret, and the bytes from which `decapsulate` recovers it: the KEM of HPKE."""
        secret, encapsulated = kems.encapsulate(self)
        return bytes(secret), encapsulated


class PrivateKey(SecretKey):
    """A secret scalar, held in native memory that is zeroed by `wipe()` and on release."""

    __slots__ = ("_public",)  # which is set on first use
    _made_by = "PrivateKey.generate or PrivateKey.from_bytes"
    _is_hybrid = False

    _owner: KeyCurve
    _public: PublicKey

    @classmethod
    def generate(cls, curve: KeyCurve) -> "PrivateKey":
        """A new key, from the operating system's random source."""
        require_key_curve(curve)
        return _native.private_key(cls, curve, None)

    @classmethod
    def from_bytes(cls, curve: KeyCurve, data: Buffer) -> "PrivateKey":
        """Reads `curve.key_size` bytes, which are clamped whenever the key is used."""
        require_key_curve(curve)
        key_bytes(data, curve.key_size, "a private key", curve.name)
        return _native.private_key(cls, curve, data)

    @property
    def curve(self) -> UsualCurve:
        """The curve that the key is on."""
        return self._owner

    def public_key(self) -> PublicKey:
        """The key to send to the other party."""
        if hasattr(self, "_public"):
            _native.require_unwiped(self)
        else:
            u = _native.public_key(self)
            self._public = PublicKey._wrap(self._owner, u, u)
        return self._public

    def to_scalar(self) -> Scalar:
        """The clamped scalar modulo `order`: a copy, which `wipe()` does not reach."""
        if isinstance(self._owner, EphemeralCurve):
            _native.require_unwiped(self)
            raise TypeError("a key on an ephemeral curve has no Scalar, as the curve has no points")
        return _native.key_to_scalar(Scalar, self._owner, self)

    def exchange(self, peer: PublicKey) -> bytes:
        """The raw shared secret, never zeros. It is not uniform, so use `derive_key` for a key."""
        return _native.exchange(self, self._checked(peer)._encoded, peer._point)

    def derive_key(
        self,
        peer: PublicKey,
        *,
        info: Buffer = b"",
        salt: Buffer = b"",
        length: SupportsIndex = 32,
    ) -> bytes:
        """A symmetric key: HKDF-SHA-512 of the secret, bound to the curve and both public keys.

        Both parties get the same key, so give each direction an `info` of its own. Encodings of the
        peer's key that differ only in ignored bits also give the same key.
        """
        size_of(info, "info"), size_of(salt, "salt")
        size, u = length_up_to(_native.LONGEST_DERIVED_KEY, length), self._checked(peer)._canonical
        try:
            own = self.public_key()._canonical
        except InvalidKey:
            _native.exchange(self, u, None)  # whose error says more, if it fails too
            raise
        return _native.derive_key(self, own, u, peer._point, info, salt, size)

    def decapsulate(self, encapsulated: Buffer) -> bytes:
        """The secret of `encapsulate`. Altered bytes give another secret, or `DecryptionError`."""
        return bytes(kems.decapsulate(self, encapsulated))

    def exchange_many(
        self, peers: Iterable[PublicKey], *, threads: SupportsIndex | None = 1
    ) -> list[bytes]:
        """`exchange` with each peer, as one batch. An error names the peer's index.

        `threads=None` uses every core that the process may run on.
        """
        workers, us = thread_count(threads), list[bytes]()
        _native.require_unwiped(self)
        for peer in iterate(peers, "peers"):
            try:
                us.append(self._checked(peer)._encoded)
            except (TypeError, CurveMismatch) as error:
                raise type(error)(f"peer {len(us)}: {error}") from None
        return _native.exchange_many(self, b"".join(us), len(us), workers)

    def _checked(self, peer: PublicKey) -> PublicKey:
        if not isinstance(peer, PublicKey):
            raise wrong_type(peer, "the peer", "a PublicKey, as from PublicKey.from_bytes")
        if peer._curve != (curve := self._owner):
            _native.require_unwiped(self)
            raise CurveMismatch(f"the peer's key is on {peer._curve.name}; expected {curve.name}")
        return peer
