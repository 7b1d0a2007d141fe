"""The formulas, one field operation at a time. On a vector target each lane runs a job of its own.

Neighbouring operations are independent where they can be, so that the CPU overlaps them.
"""

from collections.abc import Sequence

from .elements import Element

Variables = Sequence[Element]


def square(x: Element) -> None:
    x.set(x.square())


def multiply(x: Element, y: Element) -> None:
    x.set(x * y)


def ladder_step(state: Variables, wide_a24: Element | None = None) -> None:
    """(P2, P3) becomes (2 P2, P2 + P3), or (2 P3, P2 + P3) if the next bit of `swaps` is set.

    The sum is symmetric in the two points, so only the doubling has to choose. The names are those
    of RFC 7748, section 5, but a24 is (A + 2) / 4, which goes with BB where the RFC's goes with AA.
    If a24 is too large for the state's small constant, it comes as `wide_a24`.
    """
    x2, z2, x3, z3, x1, a24, swaps = state
    swap = swaps.take_top_bit()
    a, b = x2 + z2, x2 - z2
    c, d = x3 + z3, x3 - z3
    left = a.unless(swap, c)
    cb = c * b
    right = b.unless(swap, d)
    da = d * a
    aa = left.square()
    minus = da - cb
    bb = right.square()
    plus = da + cb
    squared = minus.square()
    e = aa - bb
    x3.set(plus.square())
    scaled = e * wide_a24 + bb if wide_a24 else e.times_small(a24, plus=bb)
    x2.set(aa * bb)
    z2.set(e * scaled)
    z3.set(x1 * squared)


def weierstrass_step(state: Variables, coefficients: Variables) -> None:
    """The ladder's step on y^2 = x^3 + a x + b, where `coefficients` begins with a and 4 b.

    Brier and Joye, "Weierstrass elliptic curves and side-channel attacks", in projective form:

        sum    = ((X X' - a Z Z')^2 - 4 b Z Z' (X Z' + Z X') : x1 (X Z' - Z X')^2)
        double = ((X^2 - a Z^2)^2 - 8 b X Z^3 : 4 X Z (X^2 + a Z^2) + 4 b Z^4)

    With x1 nonzero and no point of order 2, neither can give (0 : 0), even at infinity. So no
    scalar is exceptional.
    """
    x2, z2, x3, z3, x1, swaps = state
    a, four_b, *_ = coefficients
    swap = swaps.take_top_bit()
    x, z = x2.unless(swap, x3), z2.unless(swap, z3)
    xx, zz, xz, zx = x2 * x3, z2 * z3, x2 * z3, z2 * x3
    x_squared, z_squared, x_z = x.square(), z.square(), x * z

    x3.set((xx - a * zz).square() - four_b * zz * (xz + zx))
    z3.set(x1 * (xz - zx).square())

    with_a, with_b, twice = a * z_squared, four_b * z_squared, x_z + x_z
    x2.set((x_squared - with_a).square() - twice * with_b)
    z2.set((twice + twice) * (x_squared + with_a) + with_b * z_squared)


# Extended Edwards coordinates: the unified formulas of Hisil, Wong, Carter and Dawson, "Twisted
# Edwards curves revisited". They hold for every pair of points when a is a square and d is not.
# Both end in x = E / G and y = H / F. An addend is a point that is ready to be added:
#
#             in general                    affine
#     a = 1   (x, y, z, dt)                 (y, y - x, y + x, dt), where z = 1
#     a = -1  (y - x, y + x, 2 z, 2 dt)     the same, where 2 z = 1


def to_addend(out: Variables, point: Variables, scale: Variables, a: int) -> None:
    """`scale` is (1, 1, 1, d) or (1, 1, 2, 2 d)."""
    x, y, z, t = point
    first_three = (x, y, z) if a == 1 else (y - x, y + x, z + z)
    for variable, value in zip(out, first_three, strict=False):
        variable.set(value)
    out[3].set(t * scale[3])


def to_addend_of_products(out: Variables, point: Variables, scale: Variables, a: int) -> None:
    """For a field in which only a product gives a term."""
    if a == 1:
        to_addend(out, point, scale, a)
        return
    x, y, z, t = point
    for variable, value, factor in zip(out, (y - x, y + x, z, t), scale, strict=True):
        variable.set(value * factor)


def double(point: Variables, a: int, with_t: bool) -> None:
    """E = 2 X Y, G = Y^2 + a X^2, H = Y^2 - a X^2, F = 2 Z^2 - G. Only an addition reads T."""
    x, y, z, _ = point
    xx, yy, zz, both = x.square(), y.square(), z.square(), (x + y).square()
    plus, minus = yy + xx, yy - xx
    g, h = (plus, minus) if a == 1 else (minus, plus)
    _finish(point, both - plus, zz + zz - g, g, h, with_t)


def add(point: Variables, addend: Variables, subtract: Element, a: int, affine: bool) -> None:
    """E = X y + Y x, H = Y y - a X x, and G, F = Z z +- T dt.

    To negate the addend is to exchange y + x with y - x, and G with F.
    """
    big_x, big_y, big_z, big_t = point
    if a == -1:
        minus, plus, z, dt = addend
    elif affine:
        y, minus, plus, dt = addend
    else:
        x, y, z, dt = addend
        minus, plus = y - x, y + x
    negate = subtract.top_bit()
    plus, minus = plus.unless(negate, minus), minus.unless(negate, plus)
    if a == 1:  # three products, as for complex numbers
        k1, k2, k3 = (big_x + big_y) * y, big_y * minus, big_x * plus
        e, h = k1 - k2, k1 - k3
    else:  # two products give 2 E and 2 H, which is why the addend doubles z and dt
        k1, k2 = (big_y + big_x) * plus, (big_y - big_x) * minus
        e, h = k1 - k2, k1 + k2
    tt, zz = big_t * dt, big_z if affine else big_z * z
    g, f = zz + tt, zz - tt
    _finish(point, e, f.unless(negate, g), g.unless(negate, f), h, with_t=True)


def _finish(point: Variables, e: Element, f: Element, g: Element, h: Element, with_t: bool) -> None:
    x, y, z, t = point
    x.set(e * f)
    y.set(g * h)
    z.set(f * g)
    if with_t:
        t.set(e * h)
