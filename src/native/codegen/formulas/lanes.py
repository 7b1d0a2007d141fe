"""The formulas of serial.py, with a state's four coordinates in the four lanes of one element.

docs/reductions.md derives them. The comments give each result's lanes. In a permutation, None
is a lane of zero.
"""

from .elements import Element
from .serial import Variables


def ladder_step(state: Variables) -> None:
    """The lanes are (x2, z2, x3, z3), x1 is (-, -, 1, x1), and a24 is (0, a24, 0, 0)."""
    points, x1, a24, swaps = state
    swap = swaps.take_top_bit()
    sums = points.permute(1, 0, 3, 2).add_or_subtract(points, (0, 1, 0, 1))  # A, B, C, D
    left = sums.permute_secretly(swap, (0, 1, 2, 3), (2, 3, 0, 1))  # A, B, C, D
    right = sums.permute_secretly(swap, (0, 1, 1, 0), (2, 3, 3, 2))  # A, B, B, A
    products = left * right  # AA, BB, CB, DA

    crossed, kept = products.permute(1, 0, 3, 2), products.permute(None, 1, 2, 3)
    sums = crossed.add_or_subtract(kept, (0, 1, 0, 1))  # BB, E, DA + CB, CB - DA
    terms = products.blend(sums.square(), (0, 0, 1, 1))  # AA, BB, x3, z3 / x1
    left = sums.times_small(a24, plus=terms)  # AA, BB + a24 E, x3, z3 / x1
    right = sums.blend(x1, (0, 0, 1, 1))  # BB, E, 1, x1
    points.set(left * right)


def to_addend(out: Variables, point: Variables, d: Variables) -> None:
    """d is (1, 1, 1, d)."""
    out[0].set(point[0] * d[0])


def double(point: Variables, a: int) -> None:
    [p] = point  # X, Y, Z, T
    sums = p.permute(1, 1, 2, 0) + p.permute(0, None, None, None)  # X + Y, Y, Z, X
    squares = sums.square()  # (X + Y)^2, YY, ZZ, XX
    first = squares.permute(1, 1, 2, 1)  # YY, YY, ZZ, YY
    second = squares.permute(3, 3, 2, 3)  # XX, XX, ZZ, XX
    signs = (0, 1, 0, 0) if a == 1 else (0, 0, 0, 1)
    sums = first.add_or_subtract(second, signs)  # YY + XX, H, 2 ZZ, G
    first = squares.blend(sums, (0, 1, 1, 1))  # (X + Y)^2, H, 2 ZZ, G
    _finish(p, first - sums.permute(0, None, 3, None))


def add_where_a_is_1(point: Variables, addend: Variables, subtract: Element, affine: bool) -> None:
    [p], [q] = point, addend  # X, Y, Z, T and x, y, z, dt
    zz = p if affine else p * q  # -, -, Z z, -
    right = q.permute(1, 1, 1, None).add_or_subtract_secretly(
        q.permute(None, 0, 0, 3), subtract.top_bit(), (0, 1, 0, 0), (0, 0, 1, 1)
    )  # y, y - x, y + x, dt
    left = p.permute(1, 1, 0, 3) + p.permute(0, None, None, None)  # X + Y, Y, X, T
    products = left * right  # k1, k2, k3, T dt
    first = products.blend(zz, (0, 0, 1, 0)).permute(0, 0, 2, 2)  # k1, k1, Z z, Z z
    second = products.permute(1, 2, 3, 3)  # k2, k3, T dt, T dt
    _finish(p, first.add_or_subtract(second, (1, 1, 1, 0)))


def add_where_a_is_minus_1(point: Variables, addend: Variables, subtract: Element) -> None:
    [p], [q] = point, addend
    right = q.permute(1, 1, 2, None).add_or_subtract_secretly(
        q.permute(0, 0, None, 3), subtract.top_bit(), (0, 1, 0, 0), (1, 0, 0, 1)
    )  # y + x, y - x, z, dt
    first, second = p.permute(1, 1, 2, 3), p.permute(0, 0, 2, 3)
    left = first.add_or_subtract(second, (0, 1, 0, 0))  # Y + X, Y - X, 2 Z, 2 T
    products = left * right  # k1, k2, 2 Z z, 2 T dt
    first, second = products.permute(0, 0, 2, 2), products.permute(1, 1, 3, 3)
    _finish(p, first.add_or_subtract(second, (1, 0, 1, 0)))  # 2 E, 2 H, 2 F, 2 G


def _finish(p: Element, ehfg: Element) -> None:
    p.set(ehfg.permute(0, 1, 2, 0) * ehfg.permute(2, 3, 3, 1))  # E F, H G, F G, E H
