"""The group laws and the maps, in affine coordinates. The point at infinity is None."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from gmpy2 import invert, legendre, mpz, powmod

from .parameters import Edwards, Family

Pair = tuple[int, int]
Point = Pair | None


class Group(ABC):
    identity: Point
    generator: Pair

    def __init__(self, family: Family) -> None:
        self.p = mpz(family.p)

    def divide(self, a: int, b: int) -> int:
        """Raises ZeroDivisionError if b = 0 mod p."""
        return int(a * invert(b, self.p) % self.p)

    def square_root(self, n: int) -> int | None:
        """The even root, for p = 3 mod 4 or 5 mod 8."""
        p = self.p
        if legendre(n, p) == -1:
            return None
        root = powmod(n, (p + 1) // 4 if p % 4 == 3 else (p + 3) // 8, p)
        if (root * root - n) % p:
            root = root * powmod(2, (p - 1) // 4, p) % p
        return int(p - root if root % 2 else root)

    @abstractmethod
    def add(self, P: Point, Q: Point) -> Point: ...

    @abstractmethod
    def negate(self, P: Point) -> Point: ...

    def multiply(self, k: int, P: Point) -> Point:
        if k < 0:
            return self.multiply(-k, self.negate(P))
        total = self.identity
        for bit in f"{k:b}":
            total = self.add(total, total)
            if bit == "1":
                total = self.add(total, P)
        return total


class EdwardsGroup(Group):
    """a x^2 + y^2 = 1 + d x^2 y^2"""

    identity = (0, 1)

    def __init__(self, family: Family, curve: Edwards) -> None:
        super().__init__(family)
        self.a, self.d, self.generator = curve.a, self.divide(*curve.d_fraction), curve.generator
        self.size = family.p.bit_length() // 8 + 1

    def add(self, P: Point, Q: Point) -> Point:
        if P is None or Q is None:
            raise TypeError("a complete Edwards curve has no point at infinity")
        x1, y1, x2, y2 = map(mpz, [*P, *Q])
        t = self.d * x1 * x2 * y1 * y2
        return self.divide(x1 * y2 + y1 * x2, 1 + t), self.divide(y1 * y2 - self.a * x1 * x2, 1 - t)

    def negate(self, P: Point) -> Point:
        return P and (int(-P[0] % self.p), P[1])

    def encode(self, P: Point) -> bytes:
        x, y = P or self.identity
        return (y | (x & 1) << (8 * self.size - 1)).to_bytes(self.size, "little")

    def decode(self, data: bytes) -> Point:
        """None unless it is a canonical encoding."""
        sign, y = divmod(int.from_bytes(data, "little"), 1 << (8 * self.size - 1))
        x = self.square_root(self.divide(y * y - 1, self.d * y * y - self.a))
        if x is None or y >= self.p or (sign and x == 0):
            return None
        return self.negate((x, y)) if sign else (x, y)


class MontgomeryGroup(Group):
    """v^2 = u^3 + A u^2 + u"""

    identity = None

    def __init__(self, family: Family) -> None:
        super().__init__(family)
        self.A, self.generator = family.A, family.generator

    def add(self, P: Point, Q: Point) -> Point:
        if P is None or Q is None:
            return P or Q
        if self.negate(Q) == P:
            return None
        u1, v1, u2, v2 = map(mpz, [*P, *Q])
        if P == Q:
            slope = self.divide(3 * u1 * u1 + 2 * self.A * u1 + 1, 2 * v1)
        else:
            slope = self.divide(v2 - v1, u2 - u1)
        u3 = slope * slope - self.A - u1 - u2
        return int(u3 % self.p), int((slope * (u1 - u3) - v1) % self.p)

    def negate(self, P: Point) -> Point:
        return P and (P[0], int(-P[1] % self.p))


def _extend(
    formula: Callable[[int, int], Pair], source: Group, target: Group
) -> Callable[[Point], Point]:
    """The homomorphism that agrees with a formula, which fails on some points of small order."""

    def homomorphism(P: Point) -> Point:
        if P is None:
            return target.identity
        try:
            return formula(*P)
        except ZeroDivisionError:
            shifted = homomorphism(source.add(P, source.generator))
            return target.add(shifted, target.negate(formula(*source.generator)))

    return homomorphism


class Map:
    def __init__(
        self,
        family: Family,
        curve: Edwards,
        to_edwards: Callable[[int, int], Pair],
        to_montgomery: Callable[[int, int], Pair],
    ) -> None:
        montgomery, edwards = MontgomeryGroup(family), EdwardsGroup(family, curve)
        self.to_edwards = _extend(to_edwards, montgomery, edwards)
        self.to_montgomery = _extend(to_montgomery, edwards, montgomery)


def birational(family: Family) -> Map:
    divide, sign, delta = MontgomeryGroup(family).divide, family.sign, family.delta

    def to_edwards(u: int, v: int) -> Pair:
        return divide(delta * u, v), divide(u + sign, u - sign)

    def to_montgomery(x: int, y: int) -> Pair:
        u = divide(sign * (y + 1), y - 1)
        return u, divide(delta * u, x)

    return Map(family, family.edwards, to_edwards, to_montgomery)


def isogeny(family: Family) -> Map:
    group, a, c, sign = MontgomeryGroup(family), family.isogenous.a, family.c, family.sign
    divide = group.divide
    if family.isogeny_doubles:
        doubling = birational(family)
        there, back = doubling.to_edwards, doubling.to_montgomery
        doubling.to_edwards = lambda P: there(group.add(P, P))
        doubling.to_montgomery = lambda P: group.multiply(2, back(P))
        return doubling

    def to_edwards(u: int, v: int) -> Pair:
        s, w = sign * u, divide(v, c)
        t = s * s - 1
        x = divide(4 * w * t, t * t + 4 * a * w * w)
        return x, divide(s * (4 * a * w * w - t * t), s * t * t - 2 * w * w * (s * s + 1))

    def to_montgomery(x: int, y: int) -> Pair:
        return divide(sign * y * y, x * x), divide(c * (2 - a * x * x - y * y) * y, x * x * x)

    return Map(family, family.isogenous, to_edwards, to_montgomery)
