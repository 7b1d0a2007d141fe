"""The kinds of key. Key files, the command and `compat` know them only from this table."""

from typing import Any, NamedTuple

from .._curves.curves import EdwardsCurve, MontgomeryCurve
from .._curves.registry import edwards_curves, montgomery_curves
from .agreement import PrivateKey, PublicKey
from .hybrid import HybridPrivateKey, HybridPublicKey
from .hybrid_signing import HybridSigningKey, HybridVerifyKey
from .signing import SigningKey, VerifyKey

# For type checkers, which cannot read the table.
Private = PrivateKey | SigningKey | HybridPrivateKey | HybridSigningKey
Key = Private | PublicKey | VerifyKey | HybridPublicKey | HybridVerifyKey
Recipient = PublicKey | HybridPublicKey  # to which one encrypts
Identity = PrivateKey | HybridPrivateKey  # which decrypts
AnyCurve = MontgomeryCurve | EdwardsCurve

_OUR_ARC = "2.25.320264367111198927117149347022978961773"  # a UUID, which needs no registration


class Kind(NamedTuple):
    private: Any
    public: Any
    description: str  # in which {} is "private" or "public"
    curves: tuple[AnyCurve, ...]
    formats: tuple[str, ...]
    lacks: str  # the error for a format that is not in `formats`
    arc: int  # of our OIDs. An isogenous curve takes arc + 1.
    standards: dict[str, tuple[str, str]]  # by curve: what a standard calls it, and its OID
    is_hybrid: bool = False  # PKCS#8 holds a hybrid key as its bare seed

    def name(self, curve: AnyCurve) -> str:
        """The "crv" of a JWK."""
        return self.standards[curve.name][0] if curve.name in self.standards else curve.name

    def oid(self, curve: AnyCurve) -> str:
        if curve.name in self.standards:
            return self.standards[curve.name][1]
        is_isogenous = curve is curve._montgomery.isogenous_edwards
        return f"{_OUR_ARC}.{self.arc + is_isogenous}.{curve.bits}"


KINDS = AGREEMENT, SIGNATURES, HYBRID, HYBRID_SIGNATURES = (
    Kind(
        PrivateKey,
        PublicKey,
        "a {} key for key agreement",
        montgomery_curves(),
        formats=("pem", "der", "jwk", "age"),
        lacks="",
        arc=1,
        standards={"curve25519": ("X25519", "1.3.101.110"), "curve448": ("X448", "1.3.101.111")},
    ),
    Kind(
        SigningKey,
        VerifyKey,
        "a {} key for signatures",
        edwards_curves(),
        formats=("pem", "der", "jwk"),
        lacks="age does not sign, so it takes only keys on a Montgomery curve",
        arc=2,
        standards={
            "edwards25519": ("Ed25519", "1.3.101.112"),
            "edwards448": ("Ed448", "1.3.101.113"),
            "e521": ("Ed521", "1.3.6.1.4.1.44588.2.1"),
        },
    ),
    Kind(
        HybridPrivateKey,
        HybridPublicKey,
        "a hybrid {} key for encryption",
        montgomery_curves(),
        formats=("pem", "der", "age"),
        lacks="a hybrid key has no JWK; use the format pem, der or age",
        arc=4,
        standards={"curve25519": ("X-Wing", "1.3.6.1.4.1.62253.25722")},
        is_hybrid=True,
    ),
    Kind(
        HybridSigningKey,
        HybridVerifyKey,
        "a hybrid {} key for signatures",
        edwards_curves(),
        formats=("pem", "der"),
        lacks="a hybrid key for signatures has no JWK, and age does not sign; use pem or der",
        arc=5,
        standards={
            "edwards25519": ("MLDSA65-Ed25519-SHA512", "1.3.6.1.5.5.7.6.48"),
            "edwards448": ("MLDSA87-Ed448-SHAKE256", "1.3.6.1.5.5.7.6.51"),
        },
        is_hybrid=True,
    ),
)
KIND_OF = {role: kind for kind in KINDS for role in (kind.private, kind.public)}  # by class


def kind_of(key: object) -> Kind | None:
    return next((kind for role, kind in KIND_OF.items() if isinstance(key, role)), None)


def describe(role: type) -> str:
    kind = KIND_OF[role]
    return kind.description.format("private" if role is kind.private else "public")
