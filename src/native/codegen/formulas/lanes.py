"""The formulas of serial.py, with a state's four coordinates in the four lanes of one element.

docs/reductions.md derives them. The comments give each result's lanes. In a permutation, None
is a lane of zero.
"""

from ..ir.opcodes import Order
from ..ir.values import Value
from .elements import Element
from .serial import Variables
from .signatures import FACTOR


def ladder_step(state: Variables, wide_a24: Element | None = None) -> None:
    """The lanes are (x2, z2, x3, z3), x1 is (-, -, z1, x1), and a24 is (0, a24, 0, 0).

    A wide a24 is in the same lane. The squaring then becomes a product, in whose spare lane a24 is
    applied.
    """
    points, x1, a24, swaps = state
    swap = swaps.take_top_bit()
    sums = points.permute(1, 0, 3, 2).add_or_subtract(points, (0, 1, 0, 1))  # A, B, C, D
    left = sums.permute_secretly(swap, (0, 1, 2, 3), (2, 3, 0, 1))  # A, B, C, D
    right = sums.permute_secretly(swap, (0, 1, 1, 0), (2, 3, 3, 2))  # A, B, B, A
    products = left * right  # AA, BB, CB, DA

    crossed, kept = products.permute(1, 0, 3, 2), products.permute(None, 1, 2, 3)
    sums = crossed.add_or_subtract(kept, (0, 1, 0, 1))  # BB, E, DA + CB, CB - DA
    # Either way, `left` is AA, BB + a24 E, x3 / z1, z3 / x1.
    if wide_a24:
        terms = sums * sums.blend(wide_a24, (0, 1, 0, 0))  # -, a24 E, x3 / z1, z3 / x1
        left = products.permute(0, 1, None, None) + terms.permute(None, 1, 2, 3)
    else:
        terms = products.blend(sums.square(), (0, 0, 1, 1))  # AA, BB, x3 / z1, z3 / x1
        left = sums.times_small(a24, plus=terms)
    right = sums.blend(x1, (0, 0, 1, 1))  # BB, E, z1, x1
    points.set(left * right)


def weierstrass_step(state: Variables, coefficients: Variables) -> None:
    """The lanes are (x2, z2, x3, z3), x1 is in the last lane, and `coefficients` is (a, B, a, B),
    with B = 4 b. Capitals are of the point that is doubled."""
    points, x1, swaps = state
    swap = swaps.take_top_bit()
    cross = points.permute(0, 1, 0, 1) * points.permute(2, 3, 3, 2)  # xx, zz, xz, zx
    sums = cross.permute(None, None, 3, 2).add_or_subtract(cross, (0, 0, 0, 1))  # xx, zz, P, M
    left = points.permute_secretly(swap, (0, 1, 0, 0), (2, 3, 2, 2))  # X, Z, X, -
    right = points.permute_secretly(swap, (0, 1, 1, 1), (2, 3, 3, 3))  # X, Z, Z, -
    squares = left.blend(sums, (0, 0, 0, 1)) * right.blend(sums, (0, 0, 0, 1))
    squares = squares + squares.permute(None, None, 2, None)  # XX, ZZ, 2 XZ, MM

    zs = squares.permute(1, 1, 1, 1).blend(sums.permute(1, 1, 1, 1), (0, 0, 1, 1))
    scaled = zs * coefficients[0]  # a ZZ, B ZZ, a zz, B zz
    xs = squares.permute(0, 0, 0, 3).blend(sums.permute(0, 0, 0, 0), (0, 0, 1, 0))  # XX, XX, xx, MM
    left = xs.add_or_subtract(scaled.permute(0, 0, 2, None), (1, 0, 1, 0))
    others = (squares + squares).permute(2, 2, 2, 2).blend(x1, (0, 0, 0, 1))  # -, 4 XZ, -, x1
    first = left * left.blend(others, (0, 1, 0, 1))
    right = squares.permute(2, 1, 1, 1).blend(sums, (0, 0, 1, 0))  # 2 XZ, ZZ, P, -
    second = scaled.permute(1, 1, 3, None) * right
    points.set(first.add_or_subtract(second, (1, 0, 1, 0)))


def to_addend(out: Variables, point: Variables, scale: Variables, a: int) -> None:
    [p] = point
    out[0].set((p if a == 1 else _butterfly(p)) * scale[0])


def double(point: Variables, a: int) -> None:
    [p] = point  # X, Y, Z, T
    sums = p.permute(1, 1, 2, 0) + p.permute(0, None, None, None)  # X + Y, Y, Z, X
    squares = sums.square()  # (X + Y)^2, YY, ZZ, XX
    first = squares.permute(1, 1, 2, 1)  # YY, YY, ZZ, YY
    second = squares.permute(3, 3, 2, 3)  # XX, XX, ZZ, XX
    signs = (0, 1, 0, 0) if a == 1 else (0, 0, 0, 1)
    sums = first.add_or_subtract(second, signs)  # YY + XX, H, 2 ZZ, G
    first = squares.blend(sums, (0, 1, 1, 1))  # (X + Y)^2, H, 2 ZZ, G
    ehfg = first - sums.permute(0, None, 3, None)
    p.set(ehfg.permute(0, 1, 2, 0) * ehfg.permute(2, 3, 3, 1))  # E F, H G, F G, E H


def add(point: Variables, addend: Variables, subtract: Element, a: int, affine: bool) -> None:
    formula = _add_minus if a == -1 else _add_affine_plus if affine else _add_plus
    formula(point[0], addend[0], subtract.top_bit())


def _add_plus(p: Element, q: Element, negate: Value) -> None:
    """p is X, Y, Z, T, and q is x, y, z, dt."""
    first = p * q.permute(1, 1, 2, 3)  # X y, Y y, Z z, T dt
    second = p.to(FACTOR).permute(1, 0, 3, 2) * q.permute(0, 0, 3, 2)  # Y x, X x, T dt, Z z
    sums = first.add_or_subtract_secretly(second, negate, (0, 1, 1, 0), (1, 0, 1, 0))
    _finish(p, sums, negate, f=2, g=3)


def _add_affine_plus(p: Element, q: Element, negate: Value) -> None:
    left = p.permute(1, 1, 0, 3) + p.permute(0, None, None, None)  # X + Y, Y, X, T
    products = left * q.permute_secretly(negate, (0, 1, 2, 3), (0, 2, 1, 3))  # k1, k2, k3, T dt
    first = products.blend(p, (0, 0, 1, 0)).permute(0, 0, 2, 2)  # k1, k1, Z, Z
    second = products.permute(1, 2, 3, 3)  # k2, k3, T dt, T dt
    _finish(p, first.add_or_subtract(second, (1, 1, 1, 0)), negate, f=2, g=3)


def _add_minus(p: Element, q: Element, negate: Value) -> None:
    right = q.permute_secretly(negate, (0, 1, 2, 3), (1, 0, 2, 3))
    products = _butterfly(p) * right  # k2, k1, 2 Z z, 2 T dt
    sums = products.permute(1, 0, 3, 2).add_or_subtract(products, (1, 0, 0, 1))
    _finish(p, sums, negate, f=3, g=2)


def _butterfly(p: Element) -> Element:
    """Y - X, Y + X, Z, T"""
    return p.permute(1, 0, None, None).add_or_subtract(p, (1, 0, 0, 0))


def _finish(p: Element, sums: Element, negate: Value, f: int, g: int) -> None:
    """`sums` has E and H in its low lanes, and F and G in lanes f and g. A negated addend exchanges
    F with G."""

    def orders(f: int, g: int) -> tuple[Order, Order]:
        return (0, 1, f, 0), (f, g, g, 1)  # E F, H G, F G, E H

    pairs = zip(orders(f, g), orders(g, f), strict=True)
    left, right = (sums.permute_secretly(negate, *pair) for pair in pairs)
    p.set(left * right)
