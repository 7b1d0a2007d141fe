"""Diffie-Hellman key agreement, and its use to encapsulate a secret."""

import os
from collections.abc import Callable, Iterable
from typing import NoReturn, SupportsIndex

from .._base.arguments import integer, iterate, read_bytes, wrong_type
from .._base.errors import CurveMismatch, DecryptionError, InvalidKey
from .._base.hints import Buffer
from .._base.immutable import Immutable, allocate
from .._base.threads import for_ranges, thread_count
from .._curves.curves import MontgomeryCurve, MontgomeryPoint, require_montgomery
from .._curves.scalar import Scalar
from .._native import Secret, reduce_scalar
from . import hkdf, ladders
from .kems import DhKem, dh_kem
from .ladders import KeyCurve, UsualCurve, key_view, require_key_curve
from .secret import SecretKey

_TOY_BITS = 64  # Only a smaller order may well divide a random key.


def scalarmult(curve: MontgomeryCurve, scalar: Buffer, u: Buffer) -> bytes:
    """The function of RFC 7748: the u-coordinate of the clamped scalar times the point u.

    It returns zeros for a point of small order. `PrivateKey` is the safer interface.
    """
    require_montgomery(curve)
    with key_view(curve, scalar, "a scalar") as k, key_view(curve, u, "u") as point:
        return ladders.multiply(curve, Secret(k, InvalidKey), point.tobytes()) or bytes(
            curve.key_size
        )


class PublicKey(Immutable):
    """A u-coordinate on a curve or its twist, not of small order."""

    __slots__ = ("_curve", "_encoded", "_reduced")
    _made_by = "PublicKey.from_bytes or PrivateKey.public_key"

    _curve: KeyCurve
    _encoded: bytes
    _reduced: bytes

    @classmethod
    def _wrap(cls, curve: KeyCurve, encoded: bytes, reduced: bytes) -> "PublicKey":
        self = allocate(cls)
        self._curve = curve
        self._encoded = encoded
        self._reduced = reduced
        return self

    @classmethod
    def _of_point(cls, point: MontgomeryPoint) -> "PublicKey":
        u, _ = point.coordinates()
        return cls.from_bytes(point.curve, u.to_bytes(point.curve.key_size, "little"))

    @classmethod
    def from_bytes(cls, curve: KeyCurve, data: Buffer) -> "PublicKey":
        """Reads `curve.key_size` bytes. A point of small order is `InvalidKey`."""
        require_key_curve(curve)
        with key_view(curve, data, "a public key") as view:
            encoded = view.tobytes()
        return cls._wrap(curve, encoded, ladders.reduce_public(curve, encoded))

    @property
    def curve(self) -> UsualCurve:
        """The curve that the key is on."""
        return self._curve

    def to_bytes(self) -> bytes:
        """The key exactly as it was given, even if that was not reduced."""
        return self._encoded

    __bytes__ = to_bytes

    @property
    def _kem(self) -> DhKem:
        return dh_kem(self._curve)

    def encapsulate(self) -> tuple[bytes, bytes]:
        """A new secret, and the bytes from which `decapsulate` recovers it: the KEM of HPKE."""
        return self._encapsulate(b"", b"")

    def _encapsulate(self, static: bytes, sender_key: bytes) -> tuple[bytes, bytes]:
        """A sender that authenticates itself adds its own exchange with this key, and its key."""
        exchanged, ephemeral = self._exchange_with_new_key()
        public_keys = ephemeral + self._reduced + sender_key
        return self._kem.secret(exchanged + static, public_keys), ephemeral

    def _exchange_with_new_key(self) -> tuple[bytes, bytes]:
        """The raw secret, and the new key's public key."""
        with PrivateKey.generate(self._curve) as key:
            return key.exchange(self), key.public_key()._encoded

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        return self._curve == other._curve and self._reduced == other._reduced

    def __hash__(self) -> int:
        return hash((self._curve.name, self._reduced))

    def __repr__(self) -> str:
        return f"<PublicKey {self._curve.name} {self._encoded.hex()}>"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[KeyCurve, bytes]]:
        return type(self).from_bytes, (self._curve, self._encoded)


class PrivateKey(SecretKey):
    """A secret scalar, held in native memory that is zeroed by `wipe()` and on release."""

    __slots__ = ("_curve", "_public")
    _made_by = "PrivateKey.generate or PrivateKey.from_bytes"

    _curve: KeyCurve
    _public: PublicKey | None

    @classmethod
    def _wrap(cls, curve: KeyCurve, secret: Secret) -> "PrivateKey":
        self = allocate(cls)
        self._curve = curve
        self._secret = secret
        self._public = None
        return self

    @classmethod
    def generate(cls, curve: KeyCurve) -> "PrivateKey":
        """A new key, from the operating system's random source."""
        require_key_curve(curve)
        while True:
            key = cls._wrap(curve, Secret(os.urandom(curve.key_size), InvalidKey))
            if curve.order >> _TOY_BITS or key.to_scalar():
                return key

    @classmethod
    def from_bytes(cls, curve: KeyCurve, data: Buffer) -> "PrivateKey":
        """Reads `curve.key_size` bytes, which are clamped whenever the key is used."""
        require_key_curve(curve)
        with key_view(curve, data, "a private key") as view:
            return cls._wrap(curve, Secret(view, InvalidKey))

    @property
    def curve(self) -> UsualCurve:
        """The curve that the key is on."""
        return self._curve

    def public_key(self) -> PublicKey:
        """The key to send to the other party."""
        if (public := self._public) is not None:
            self._secret.require_unwiped()
            return public
        u = ladders.multiply_base(self._curve, self._secret) or self._refuse_zero("its public key")
        self._public = public = PublicKey._wrap(self._curve, u, u)
        return public

    def to_scalar(self) -> Scalar:
        """The clamped scalar modulo `order`: a copy, which `wipe()` does not reach."""
        if not isinstance(curve := self._curve, MontgomeryCurve):
            self._secret.require_unwiped()
            raise TypeError("a key on an ephemeral curve has no Scalar, as the curve has no points")
        return Scalar._wrap(curve, reduce_scalar(curve._ladder, self._secret, curve._mod_order))

    def exchange(self, peer: PublicKey) -> bytes:
        """The raw shared secret, never zeros. It is not uniform, so use `derive_key` for a key."""
        secret = ladders.multiply(self._curve, self._secret, self._u_of(peer))
        return secret or self._refuse_zero("the secret")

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
        info, salt = read_bytes(info, "info"), read_bytes(salt, "salt")
        hkdf.check_length("sha512", length := integer(length, "length"))
        secret = self.exchange(peer)
        keys = sorted([self.public_key()._reduced, peer._reduced])
        context = b"".join([b"mont256 key\0", self._curve.name.encode(), b"\0", *keys, info])
        return hkdf.expand("sha512", hkdf.extract("sha512", salt, secret), context, length)

    @property
    def _kem(self) -> DhKem:
        return dh_kem(self._curve)

    def decapsulate(self, encapsulated: Buffer) -> bytes:
        """The secret of `encapsulate`. Altered bytes give another secret, or `DecryptionError`."""
        return self._decapsulate_from(None, encapsulated)

    def _encapsulate_to(self, recipient: PublicKey) -> tuple[bytes, bytes]:
        """AuthEncap of RFC 9180, with this key as the sender's."""
        return recipient._encapsulate(self.exchange(recipient), self.public_key()._encoded)

    def _decapsulate_from(self, sender: PublicKey | None, encapsulated: Buffer) -> bytes:
        """Decap of RFC 9180, or with a sender AuthDecap."""
        kem, own_key = self._kem, self.public_key()._encoded
        static, sender_key = (self.exchange(sender), sender._reduced) if sender else (b"", b"")
        ephemeral = kem.read(encapsulated)
        exchanged = self._exchange_with_sent_key(ephemeral)
        return kem.secret(exchanged + static, ephemeral + own_key + sender_key)

    def _exchange_with_sent_key(self, ephemeral: bytes) -> bytes:
        try:
            return self.exchange(PublicKey.from_bytes(self._curve, ephemeral))
        except InvalidKey as error:
            self._secret.require_unwiped()
            raise DecryptionError(f"the encapsulated key is refused: {error}") from None

    def exchange_many(
        self, peers: Iterable[PublicKey], *, threads: SupportsIndex | None = 1
    ) -> list[bytes]:
        """`exchange` with each peer, as one batch. An error names the peer's index.

        `threads=None` uses every core that the process may run on.
        """
        workers, size = thread_count(threads), self._curve.key_size
        self._secret.require_unwiped()
        rows: list[bytes] = []  # each peer's u, and then its secret
        for peer in iterate(peers, "peers"):
            try:
                rows.append(self._u_of(peer))
            except (TypeError, CurveMismatch) as error:
                raise type(error)(f"peer {len(rows)}: {error}") from None

        def exchange(start: int, stop: int) -> None:
            packed, first_zero = ladders.multiply_rows(self._curve, self._secret, rows[start:stop])
            if start + first_zero < stop:
                self._refuse_zero("the secret", prefix=f"peer {start + first_zero}: ")
            rows[start:stop] = [packed[i : i + size] for i in range(0, len(packed), size)]

        for_ranges(exchange, len(rows), workers)
        return rows

    def __eq__(self, other: object) -> bool:
        self._secret.require_unwiped()
        if not isinstance(other, PrivateKey):
            return NotImplemented
        other._secret.require_unwiped()
        return self._curve == other._curve and ladders.same_scalar(
            self._curve, self._secret, other._secret
        )

    def __copy__(self) -> "PrivateKey":
        return self._wrap(self._curve, self._secret.copy())

    def __repr__(self) -> str:
        return f"<PrivateKey {self._curve.name}>"

    def _u_of(self, peer: PublicKey) -> bytes:
        if not isinstance(peer, PublicKey):
            raise wrong_type(peer, "the peer", "a PublicKey, as from PublicKey.from_bytes")
        curve = self._curve
        if peer._curve != curve:
            self._secret.require_unwiped()
            raise CurveMismatch(f"the peer's key is on {peer._curve.name}; expected {curve.name}")
        return peer._reduced

    def _refuse_zero(self, what: str, prefix: str = "") -> NoReturn:
        raise InvalidKey(
            f"{prefix}the private key is a multiple of a prime order of {self._curve.name}, "
            f"so {what} would be zero; generate another key"
        )
