"""Ristretto and Decaf from their definitions: as quotients, through the Jacobi quartic.

See Hamburg, "Decaf: eliminating cofactors through point compression". An element is any affine
point of its class. These are not the optimised formulas of RFC 9496, which the core uses.
"""

from abc import ABC, abstractmethod

from .parameters import Edwards, Family
from .points import EdwardsGroup, Pair, Point


class Quotient(EdwardsGroup, ABC):
    def __init__(self, family: Family, curve: Edwards) -> None:
        super().__init__(family, curve)
        self.bits = family.p.bit_length()
        self.element_size = (self.bits + 7) // 8

    def is_odd(self, n: int) -> bool:
        return bool(n % self.p % 2)

    def even(self, n: int) -> int:
        return int((-n if self.is_odd(n) else n) % self.p)

    def root(self, n: int) -> int:
        root = self.square_root(n % self.p)
        if root is None:
            raise ValueError("expected a square")
        return root

    def encode(self, P: Point) -> bytes:
        x, y = P or self.identity
        return (self.s_of(x, y) if x * y else 0).to_bytes(self.element_size, "little")

    def decode(self, data: bytes) -> Point:
        s = int.from_bytes(data, "little")
        return None if s >= self.p or s % 2 else self.point_of(s)

    def from_uniform_bytes(self, data: bytes) -> Point:
        halves = data[: self.element_size], data[self.element_size :]
        first, second = (int.from_bytes(half, "little") % (1 << self.bits) for half in halves)
        return self.add(self.map(first), self.map(second))

    @abstractmethod
    def s_of(self, x: int, y: int) -> int: ...

    @abstractmethod
    def point_of(self, s: int) -> Point: ...

    @abstractmethod
    def map(self, r0: int) -> Pair: ...


class Ristretto(Quotient):
    def s_of(self, x: int, y: int) -> int:
        if self.is_odd(x * y):
            x, y = self.root(-1) * y, self.root(-1) * x
        if self.is_odd(x):
            y = -y
        return self.root(self.divide(1 - y, 1 + y))

    def point_of(self, s: int) -> Point:
        t = self.square_root((-self.d * (1 - s * s) ** 2 - (1 + s * s) ** 2) % self.p)
        if not t or (1 + s * s) % self.p == 0:
            return None
        x, y = self.even(self.divide(2 * s, t)), self.divide(1 - s * s, 1 + s * s)
        return None if y == 0 or self.is_odd(x * y) else (x, y)

    def map(self, r0: int) -> Pair:
        d, r = self.d, self.root(-1) * r0 * r0
        denominator = (-1 - r * d) * (r + d)
        if denominator % self.p == 0:
            return self.identity
        ratio = self.divide((r + 1) * (1 - d * d), denominator)
        s, c = self.square_root(ratio), -1
        if s is None:
            s, c = -self.root(r * ratio), r
        t = self.divide(c * (r - 1) * (d - 1) ** 2, denominator) - 1
        return self.divide(2 * s, -t * self.root(-1 - d)), self.divide(1 - s * s, 1 + s * s)


class Decaf(Quotient):
    def s_of(self, x: int, y: int) -> int:
        # x = 2 s / (1 + s^2) has two solutions up to sign, and one of them decodes to this class.
        root = self.root(1 - x * x)
        candidates = (self.even(self.divide(1 + sign * root, x)) for sign in (1, -1))
        same_class = (x, y), (-x % self.p, -y % self.p)
        return next(s for s in candidates if self.point_of(s) in same_class)

    def point_of(self, s: int) -> Point:
        t = self.square_root(((1 + s * s) ** 2 - 4 * self.d * s * s) % self.p)
        if not t:
            return None
        if self.is_odd(self.divide(2 * s * self.root(-self.d), t)):
            t = -t
        return self.divide(2 * s, 1 + s * s), self.divide(1 - s * s, t)

    def map(self, r0: int) -> Pair:
        d, r = self.d, -r0 * r0
        denominator = (d * r - d + 1) * (d * r - d - r)
        if denominator * (r + 1) % self.p == 0:
            return self.identity
        ratio = self.divide((r + 1) * (1 - 2 * d), denominator)
        t = self.divide((r - 1) * (1 - 2 * d) ** 2, denominator)
        if (s := self.square_root(ratio)) is not None:
            t = t + 1
        else:
            s, t = self.root(r * ratio), r * t - 1
        return self.divide(2 * s, 1 + s * s), self.divide(s * s - 1, t)
