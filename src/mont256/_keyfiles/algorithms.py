"""The identifiers of each curve, and from the raw parts of a file to a key."""

from collections.abc import Callable, Sequence

from .._base.errors import InvalidKey
from .._curves.curves import EdwardsCurve, MontgomeryCurve
from .._curves.registry import edwards_curves, montgomery_curves
from .._keys.agreement import PrivateKey, PublicKey
from .._keys.hybrid import HybridPrivateKey, HybridPublicKey
from .._keys.kinds import Key, Private
from .._keys.signing import SigningKey, VerifyKey
from .errors import several

AnyCurve = MontgomeryCurve | EdwardsCurve
Reader = Callable[[], Key]  # of one key, so that keys can be counted before any is opened

_MOST_READ = 4  # a private key, and its public key in three formats

_CURVES: list[AnyCurve] = [*montgomery_curves(), *edwards_curves()]
CRV = {curve.name: curve._family.identifiers()[curve.name][0] for curve in _CURVES}
OID = {curve.name: curve._family.identifiers()[curve.name][1] for curve in _CURVES}
BY_CRV = {CRV[curve.name]: curve for curve in _CURVES}
BY_OID = {OID[curve.name]: curve for curve in _CURVES}
HYBRID_BY_OID = {curve._family.hybrid_oid(): curve for curve in montgomery_curves()}


def public_key(curve: AnyCurve, data: bytes) -> PublicKey | VerifyKey:
    if isinstance(curve, MontgomeryCurve):
        return PublicKey.from_bytes(curve, data)
    return VerifyKey.from_bytes(curve, data)


def private_key(curve: AnyCurve, data: bytes, public: bytes | None) -> Key:
    key: PrivateKey | SigningKey
    if isinstance(curve, MontgomeryCurve):
        key = PrivateKey.from_bytes(curve, data)
    else:
        key = SigningKey.from_bytes(curve, data)
    return _matching(key, None if public is None else public_key(curve, public))


def hybrid_private_key(curve: MontgomeryCurve, seed: bytes, public: bytes | None) -> Key:
    key = HybridPrivateKey.from_bytes(curve, seed)
    return _matching(key, None if public is None else HybridPublicKey.from_bytes(curve, public))


def _matching(key: Private, public: Key | None) -> Key:
    if public is not None and public != key.public_key():
        raise InvalidKey(
            "the public key in the file does not match its private key, so one of them is "
            "damaged; restore the file from a backup"
        )
    return key


def the_one_key(readers: Sequence[Reader]) -> Key:
    """A file holds one key, or a private key and its own public key."""
    if len(readers) == 1:
        return readers[0]()
    if len(readers) <= _MOST_READ:
        try:
            keys = [read() for read in readers]
        except InvalidKey as error:
            cause = f"the data holds {len(readers)} keys, and one is not read: {error}"
            raise type(error)(cause) from None
        for key in keys:
            if isinstance(key, Private) and keys.count(key.public_key()) == len(keys) - 1:
                return key
    raise several(len(readers))
