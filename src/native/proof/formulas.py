"""What the functions must compute, modulo p. The tests hold these to the group law."""

from collections.abc import Sequence

from .algebra.polynomial import Polynomial as Element

Four = tuple[Element, Element, Element, Element]


def ladder_step(
    state: Sequence[Element], z1: Element, x1: Element, a24: Element, swap: bool
) -> Four:
    """On the Montgomery curve with a24 = (A + 2) / 4, where (x1 : z1) is the x of P3 - P2: (P2, P3)
    becomes (2 P2, P2 + P3), or (2 P3, P2 + P3) if `swap` is set."""
    x2, z2, x3, z3 = state
    x, z = (x3, z3) if swap else (x2, z2)
    return (
        _square(x * x - z * z),
        4 * x * z * (_square(x - z) + 4 * a24 * x * z),
        4 * z1 * _square(x2 * x3 - z2 * z3),
        4 * x1 * _square(x2 * z3 - z2 * x3),
    )


def checked_quotient(x: Element, z: Element, inverse: Element) -> tuple[Element, Element]:
    """If the second result is 0 modulo a prime, then the first is x z^(p - 2), whatever `inverse`
    is. That is because either z and the first result are both 0, or z inverse = 1."""
    return x * inverse * z * inverse, z * (z * inverse - 1)


def weierstrass_step(
    state: Sequence[Element], x1: Element, swap: bool, a: Element, four_b: Element
) -> Four:
    """The ladder's step on y^2 = x^3 + a x + b, where x1 is the x of P3 - P2."""
    x2, z2, x3, z3 = state
    x, z = (x3, z3) if swap else (x2, z2)
    return (
        _square(x * x - a * z * z) - 2 * four_b * x * z * z * z,
        4 * x * z * (x * x + a * z * z) + four_b * _square(z * z),
        _square(x2 * x3 - a * z2 * z3) - four_b * z2 * z3 * (x2 * z3 + z2 * x3),
        x1 * _square(x2 * z3 - z2 * x3),
    )


# (X, Y, Z, T) is the point (X / Z, Y / Z) of a x^2 + y^2 = 1 + d x^2 y^2, with T = X Y / Z.


def to_addend(a: int, x: Element, y: Element, z: Element, t: Element, scale: Element) -> Four:
    """`scale` is d if a = 1, and 2 d if a = -1."""
    return (x, y, z, scale * t) if a == 1 else (y - x, y + x, 2 * z, scale * t)


def double(a: int, x: Element, y: Element, z: Element) -> Four:
    g = y * y + a * x * x
    return _point(2 * x * y, g, y * y - a * x * x, 2 * z * z - g)


def add(a: int, point: Sequence[Element], addend: Sequence[Element], subtract: bool) -> Four:
    (x1, y1, z1, t1), (x2, y2, z2, dt2) = point, addend
    if a == -1:  # then all four are doubled, which gives the same point
        x2, y2 = y2 - x2, y2 + x2
    if subtract:
        x2, dt2 = -1 * x2, -1 * dt2
    return _point(x1 * y2 + y1 * x2, z1 * z2 + t1 * dt2, y1 * y2 - a * x1 * x2, z1 * z2 - t1 * dt2)


def add_affine_plus(point: Sequence[Element], addend: Sequence[Element], subtract: bool) -> Four:
    """Where a = 1, and the addend is (y, y - x, y + x, d x y)."""
    (x1, y1, z1, t1), (y2, minus, plus, dt2) = point, addend
    if subtract:
        minus, plus, dt2 = plus, minus, -1 * dt2
    both = (x1 + y1) * y2
    return _point(both - y1 * minus, z1 + t1 * dt2, both - x1 * plus, z1 - t1 * dt2)


def _point(e: Element, g: Element, h: Element, f: Element) -> Four:
    """(e / g, h / f)"""
    return e * f, g * h, f * g, e * h


def _square(x: Element) -> Element:
    return x * x
