"""Composite ML-DSA, as docs/signatures.md gives it, over the textbook's EdDSA."""

import hashlib

from cryptography.hazmat.primitives.asymmetric import mldsa

from .eddsa import EdDSA

STANDARD_LABELS = {"edwards25519": "65-Ed25519-SHA512", "edwards448": "87-Ed448-SHAKE256"}


class Composite:
    def __init__(self, family, curve):
        self.eddsa = EdDSA(family, curve)
        suite = STANDARD_LABELS.get(curve.name, f"87-{curve.name}-SHAKE256")
        self.label = f"COMPSIG-MLDSA{suite}".encode()
        self.mldsa_key = getattr(mldsa, f"MLDSA{suite[:2]}PrivateKey").from_seed_bytes

    def public_key(self, private):
        first = self.mldsa_key(private[:32]).public_key().public_bytes_raw()
        return first + self.eddsa.public_key(private[32:])

    def to_be_signed(self, message, context):
        is_sha_2 = self.label.endswith(b"SHA512")
        digest = (
            hashlib.sha512(message).digest() if is_sha_2 else hashlib.shake_256(message).digest(64)
        )
        return b"CompositeAlgorithmSignatures2025%s%c%s%s" % (
            self.label,
            len(context),
            context,
            digest,
        )
