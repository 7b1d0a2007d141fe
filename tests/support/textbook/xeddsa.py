"""XEdDSA, as its specification's pseudocode has it, and with the sign bit of Signal's libraries."""

from .eddsa import EdDSA


def _integer(data: bytes) -> int:
    return int.from_bytes(data, "little")


class XEdDSA:
    def __init__(self, ed25519: EdDSA) -> None:
        self.scheme, self.group, self.q = ed25519, ed25519.group, ed25519.family.order

    def hash(self, data: bytes) -> int:
        return _integer(self.scheme.hash(data, 64)) % self.q

    def sign(self, k: int, message: bytes, random: bytes) -> bytes:
        a = (-k if self.scheme.encode_multiple(k)[-1] >> 7 else k) % self.q
        r = self.hash(b"\xfe" + b"\xff" * 31 + a.to_bytes(32, "little") + message + random)
        R, A = self.scheme.encode_multiple(r), self.scheme.encode_multiple(a)
        return R + ((r + self.hash(R + A + message) * a) % self.q).to_bytes(32, "little")

    def verify(self, public: bytes, signature: bytes, message: bytes) -> bool:
        group, u, R, s = self.group, _integer(public), signature[:32], _integer(signature[32:])
        sign, s = divmod(s, 2**255)
        encoded = int(group.divide(u - 1, u + 1) + sign * 2**255).to_bytes(32, "little")
        if u >= self.scheme.family.p or s >= 2**253 or (A := group.decode(encoded)) is None:
            return False
        hA = group.multiply(-self.hash(R + encoded + message), A)
        return group.encode(group.add(group.multiply(s, group.generator), hA)) == R
