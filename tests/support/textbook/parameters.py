"""The parameters of a family, and all that follows from the few that are given.

A family is named after its Montgomery curve v^2 = u^3 + A u^2 + u. That has p + 1 - trace points,
and its twist p + 1 + trace. Both Edwards curves a x^2 + y^2 = 1 + d x^2 y^2 are complete, and each
generator has prime order. docs/custom-curves.md gives the rules.
"""

from math import gcd

SHA_512, SHAKE256 = "sha512", "shake_256"  # as hashlib names them


def even_root(n: int, p: int) -> int | None:
    """The even square root, if there is one. p is not 1 mod 8."""
    root = pow(n, (p + 1) // 4 if p % 4 == 3 else (p + 3) // 8, p)
    if p % 4 == 1 and (root * root - n) % p:
        root = root * pow(2, (p - 1) // 4, p) % p
    return None if (root * root - n) % p else p - root if root % 2 else root


def edwards_a(p: int) -> int:
    """A complete curve needs a square, and -1 is the faster."""
    return 1 if p % 4 == 3 else -1


def birational_d(p: int, A: int, sign: int) -> tuple[int, int]:
    return _fraction(edwards_a(p) * (A + 2 * sign), A - 2 * sign)


def birational_y(p: int, u: int, sign: int) -> int:
    return (u + sign) * pow(u - sign, -1, p) % p


def _fraction(top: int, bottom: int) -> tuple[int, int]:
    return top // gcd(top, bottom), bottom // gcd(top, bottom)


class Edwards:
    """(x, y) is the generator. Its family fills in the equation, and the birational curve's y."""

    a: int
    d_fraction: tuple[int, int]

    def __init__(
        self,
        name: str,
        *,
        x: int,
        y: int = 0,
        eddsa_hash: str = SHAKE256,
        eddsa_prefix: bytes = b"",
        always_prefixed: bool = True,  # or else only with a context or a prehash
    ) -> None:
        self.name = name
        self.generator = x, y
        self.eddsa_hash, self.always_prefixed = eddsa_hash, always_prefixed
        self.eddsa_prefix = eddsa_prefix or b"SigEd:%s\0" % name.encode()


class Family:
    """Just one of A - 2 and A + 2 is a square. `sign` is 1 if it is the first, and else -1.

    With delta^2 = a (A - 2 sign) and c^2 = sign, the maps to and from the Edwards curves are
        x = delta u / v,       y = (u + sign) / (u - sign),        which is birational, and
        u = sign y^2 / x^2,    v = c (2 - a x^2 - y^2) y / x^3,    which has degree 4.

    `message_hash` expands a message for hashing to its curves and groups (RFC 9380, 5.3).
    """

    def __init__(
        self,
        name: str,
        *,
        p: int,
        A: int,
        u: int,
        trace: int,
        edwards: Edwards,
        delta: int,
        isogenous: Edwards,
        c: int = 1,
        message_hash: str = SHAKE256,
    ) -> None:
        self.name = name
        self.p, self.A, self.base_u, self.message_hash = p, A, u, message_hash
        self.edwards, self.delta, self.isogenous, self.c = edwards, delta, isogenous, c

        points, twist_points = p + 1 - trace, p + 1 + trace
        self.cofactor, self.twist_cofactor = points & -points, twist_points & -twist_points
        self.order, self.twist_order = points // self.cofactor, twist_points // self.twist_cofactor

        edwards.a = isogenous.a = a = edwards_a(p)
        self.sign = sign = 1 if (delta * delta - a * (A - 2)) % p == 0 else -1
        edwards.d_fraction = birational_d(p, A, sign)
        edwards.generator = edwards.generator[0], birational_y(p, u, sign)
        # With cofactor 8 and p = 3 mod 4, sign is no square. Then the only complete curve that is
        # 4-isogenous to this one is itself, by doubling.
        self.isogeny_doubles = (a, sign) == (1, -1)
        isogenous.d_fraction = (
            edwards.d_fraction if self.isogeny_doubles else _fraction(2 * a - sign * A, 4)
        )
        self._small_order_u: frozenset[int] | None = None

    @property
    def generator(self) -> tuple[int, int]:
        u, (x, _) = self.base_u, self.edwards.generator
        return u, self.delta * u * pow(x, -1, self.p) % self.p

    @property
    def small_order_u(self) -> frozenset[int]:
        """On the curve or its twist. u = 0 has order 2, and u = 1 and u = -1 have order 4."""
        if self._small_order_u is None:
            self._small_order_u = frozenset([0, 1, self.p - 1, *self.order_8_u()])
        return self._small_order_u

    def order_8_u(self) -> list[int]:
        """They double to u = +-1. With w = u + 1 / u, a double has (w^2 - 4) / (4 (w + A))."""
        p, found = self.p, []
        for double in (1, -1) if self.cofactor == 8 else ():
            root = even_root(2 + double * self.A, p)
            for half_w in (double + root, double - root) if root else ():
                if offset := even_root(half_w * half_w - 1, p):
                    found += [(half_w + offset) % p, (half_w - offset) % p]
        return found
