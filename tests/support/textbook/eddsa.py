"""RFC 8032, section 5, for any Edwards curve."""

import hashlib

from .parameters import SHA_512, Edwards, Family
from .points import EdwardsGroup


class EdDSA:
    def __init__(self, family: Family, curve: Edwards) -> None:
        self.family, self.curve, self.group = family, curve, EdwardsGroup(family, curve)
        self.size = self.group.size

    def hash(self, data: bytes, size: int) -> bytes:
        if self.curve.eddsa_hash == SHA_512:
            return hashlib.sha512(data).digest()
        return hashlib.shake_256(data).digest(size)

    def hash_to_integer(self, head: bytes, message: bytes, context: bytes, prehash: bool) -> int:
        domain = self.curve.eddsa_prefix + bytes([prehash, len(context)]) + context
        if not (self.curve.always_prefixed or context or prehash):
            domain = b""
        data = domain + head + (self.hash(message, 64) if prehash else message)
        return int.from_bytes(self.hash(data, 2 * self.size), "little")

    def expand(self, seed: bytes) -> tuple[int, bytes]:
        digest, top = self.hash(seed, 2 * self.size), 1 << (self.family.p.bit_length() - 1)
        s = int.from_bytes(digest[: self.size], "little") % top + top
        return s - s % self.family.cofactor, digest[self.size :]

    def encode_multiple(self, k: int) -> bytes:
        return self.group.encode(self.group.multiply(k % self.family.order, self.group.generator))

    def public_key(self, seed: bytes) -> bytes:
        return self.encode_multiple(self.expand(seed)[0])

    def sign(
        self, seed: bytes, message: bytes, context: bytes = b"", prehash: bool = False
    ) -> bytes:
        return self.sign_expanded(*self.expand(seed), message, context, prehash)

    def sign_expanded(
        self, s: int, nonce_key: bytes, message: bytes, context: bytes = b"", prehash: bool = False
    ) -> bytes:
        r = self.hash_to_integer(nonce_key, message, context, prehash)
        R = self.encode_multiple(r)
        k = self.hash_to_integer(R + self.encode_multiple(s), message, context, prehash)
        return R + ((r + k * s) % self.family.order).to_bytes(self.size, "little")

    def verify(self, key: bytes, signature: bytes, message: bytes) -> bool:
        group, order = self.group, self.family.order
        A, R = group.decode(key), group.decode(signature[: self.size])
        S = int.from_bytes(signature[self.size :], "little")
        if len(signature) != 2 * self.size or A is None or R is None or order <= S:
            return False
        k = self.hash_to_integer(signature[: self.size] + key, message, b"", False) % order
        error = group.add(group.add(R, group.multiply(k, A)), group.multiply(-S, group.generator))
        return group.multiply(self.family.cofactor, error) == group.identity
