"""Fast, constant-time elliptic curves up to the 256-bit security level.

To agree a key, each party makes a private key and sends its public key to the other:

    >>> from mont256 import M506, PrivateKey
    >>> alice, bob = PrivateKey.generate(M506), PrivateKey.generate(M506)
    >>> key = alice.derive_key(bob.public_key(), info=b"alice to bob")
    >>> key == bob.derive_key(alice.public_key(), info=b"alice to bob")
    True

Curves come in families of three. The Montgomery curve (M506, CURVE448, CURVE25519, ...) is for key
agreement. Its `edwards` and `isogenous_edwards` are for signatures. `get_curve` finds any by name.

    Key agreement       PrivateKey, PublicKey, scalarmult
    Encryption          HybridPrivateKey, HybridPublicKey, and the modules hpke and files
    Signatures          HybridSigningKey, HybridVerifyKey, SigningKey, VerifyKey, verify_many
    Key files           load_key, dump_key
    Prime-order groups  RISTRETTO255, DECAF448, DECAF506, DECAF521, Element, Scalar
    Points              EdwardsPoint, MontgomeryPoint, multiscalar, and the module maps
    Hashing             hash_to_group, hash_to_scalar, hash_to_curve, encode_to_curve
    Your own curves     define_curve
    Errors              Error, and its subclasses

The hybrid keys add ML-KEM or ML-DSA to a curve, against quantum computers.

The other modules are `batch` (many operations in one call), `elligator` (public keys that look
random), `xeddsa` (Signal's signatures), `compat` (our keys as those of `cryptography`), `ephemeral`
(a fresh curve for each exchange), `analysis` (checking and finding curves) and `reference` (slow,
plain arithmetic to test against). `mont256 --help` describes the command.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._base.backend import available_backends, backend
from ._base.errors import (
    CurveMismatch,
    DecryptionError,
    Error,
    InvalidKey,
    InvalidPoint,
    InvalidScalar,
    InvalidSignature,
    UnknownCurve,
)
from ._base.exports import publish
from ._base.first_use import IMPORTING
from ._curves.curves import EdwardsCurve, EdwardsPoint, MontgomeryCurve, MontgomeryPoint
from ._curves.ephemeral import EphemeralCurve
from ._curves.groups import Element, Group
from ._curves.hashing import encode_to_curve, hash_to_curve, hash_to_group, hash_to_scalar
from ._curves.multiscalar import multiscalar, multiscalar_vartime
from ._curves.registry import (
    CURVE448,
    CURVE1174,
    CURVE25519,
    DECAF448,
    DECAF506,
    DECAF521,
    E521,
    ED48817,
    EDWARDS448,
    EDWARDS25519,
    M251,
    M379,
    M384,
    M444,
    M488,
    M506,
    M510,
    M512,
    M521,
    NUMSP384T1,
    NUMSP512T1,
    RISTRETTO255,
    TED37919,
    edwards_curves,
    get_curve,
    montgomery_curves,
)
from ._curves.scalar import Scalar
from ._keyfiles.files import dump_key, load_key
from ._keys.agreement import PrivateKey, PublicKey, scalarmult
from ._keys.hybrid import HybridPrivateKey, HybridPublicKey
from ._keys.hybrid_signing import HybridSigningKey, HybridVerifyKey
from ._keys.many import verify_many
from ._keys.signing import SigningKey, VerifyKey

# The public modules are imported on first use. Two of them load gmpy2.
if TYPE_CHECKING:
    from . import (
        analysis,
        batch,
        compat,
        elligator,
        ephemeral,
        files,
        hpke,
        maps,
        reference,
        xeddsa,
    )
    from .analysis import Found, Report
    from .analysis._define import define_curve
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = {"Found": "analysis", "Report": "analysis", "define_curve": "analysis._define"}
        with IMPORTING:
            module = import_module(f".{home.get(name, name)}", __name__)
        return getattr(module, name) if name in home else module


__all__ = [
    "CURVE448",
    "CURVE1174",
    "CURVE25519",
    "DECAF448",
    "DECAF506",
    "DECAF521",
    "E521",
    "ED48817",
    "EDWARDS448",
    "EDWARDS25519",
    "M251",
    "M379",
    "M384",
    "M444",
    "M488",
    "M506",
    "M510",
    "M512",
    "M521",
    "NUMSP384T1",
    "NUMSP512T1",
    "RISTRETTO255",
    "TED37919",
    "CurveMismatch",
    "DecryptionError",
    "EdwardsCurve",
    "EdwardsPoint",
    "Element",
    "EphemeralCurve",
    "Error",
    "Found",
    "Group",
    "HybridPrivateKey",
    "HybridPublicKey",
    "HybridSigningKey",
    "HybridVerifyKey",
    "InvalidKey",
    "InvalidPoint",
    "InvalidScalar",
    "InvalidSignature",
    "MontgomeryCurve",
    "MontgomeryPoint",
    "PrivateKey",
    "PublicKey",
    "Report",
    "Scalar",
    "SigningKey",
    "UnknownCurve",
    "VerifyKey",
    "analysis",
    "available_backends",
    "backend",
    "batch",
    "compat",
    "define_curve",
    "dump_key",
    "edwards_curves",
    "elligator",
    "encode_to_curve",
    "ephemeral",
    "files",
    "get_curve",
    "hash_to_curve",
    "hash_to_group",
    "hash_to_scalar",
    "hpke",
    "load_key",
    "maps",
    "montgomery_curves",
    "multiscalar",
    "multiscalar_vartime",
    "reference",
    "scalarmult",
    "verify_many",
    "xeddsa",
]

publish(__name__)
