"""Section 5 of RFC 7748, for a prime of any length and a cofactor of 4 or 8.

A string of bytes is its bits, the least first. Each bit and each number is a polynomial.
"""

from collections.abc import Sequence

from .algebra.polynomial import Polynomial
from .algebra.words import exclusive_or

Bits = Sequence[Polynomial]
ZERO, ONE = Polynomial.of(0), Polynomial.of(1)


def number(bits: Bits) -> Polynomial:
    return sum((bit * (1 << i) for i, bit in enumerate(bits)), ZERO)


def decode_u(u: Bits, bits: int) -> Polynomial:
    return number(u[:bits])


def swaps(scalar: Bits, bits: int, is_cofactor_8: bool) -> list[Polynomial]:
    """The condition of the swap in each pass, and then that of the swap after the loop."""
    cleared = 3 if is_cofactor_8 else 2
    k = [*[ZERO] * cleared, *scalar[cleared : bits - 1], ONE]
    conditions, swap = [], ZERO
    for t in reversed(range(bits)):
        conditions.append(exclusive_or(swap, k[t]))
        swap = k[t]
    return [*conditions, swap]


def first_state(u: Polynomial) -> list[Polynomial]:
    """x2, z2, x3 and z3"""
    return [ONE, ZERO, u, ONE]


def one_pass(
    state: Sequence[Polynomial], x1: Polynomial, a24: Polynomial, swap: bool
) -> list[Polynomial]:
    """Here a24 is (A - 2) / 4, which is one less than ours."""
    x2, z2, x3, z3 = [*state[2:], *state[:2]] if swap else state
    a, b, c, d = x2 + z2, x2 - z2, x3 + z3, x3 - z3
    aa, bb, da, cb = a * a, b * b, d * a, c * b
    e = aa - bb
    return [aa * bb, e * (aa + a24 * e), (da + cb) * (da + cb), x1 * (da - cb) * (da - cb)]
