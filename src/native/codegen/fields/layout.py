"""A prime field cut into limbs: an element is the sum of limb[i] * 2^(radix * i)."""

from collections.abc import Sequence

from ..ir.values import WORD_BITS, BoundError


def divide_up(a: int, b: int) -> int:
    return -(-a // b)


def is_goldilocks(p: int) -> bool:
    """Whether p = t^2 - t - 1 for a power of two t."""
    return p == (1 << p.bit_length()) - (1 << p.bit_length() // 2) - 1


class Layout:
    def __init__(self, p: int, limbs: int, radix: int) -> None:
        self.p, self.limbs, self.radix = p, limbs, radix
        bits = p.bit_length()
        # Both conditions are what modular/limbs.h needs to reduce any limbs with one quotient word.
        if not (limbs - 1) * radix < bits <= limbs * radix or radix > WORD_BITS:
            raise BoundError(f"{limbs} limbs of {radix} bits do not match a prime of {bits} bits")
        if ((1 << bits) - p) << WORD_BITS + 1 >> bits:
            raise BoundError("the prime is too short, or too far below a power of two")

        # What overflows the top limb comes back, times wrap[i], at each limb i.
        digits = self.cut(pow(2, limbs * radix, p))
        self.wrap = {i: digit for i, digit in enumerate(digits) if digit}
        # Karatsuba cuts the limbs in half. Full words are folded instead, and may be odd in number.
        self.is_goldilocks = is_goldilocks(p) and (limbs % 2 == 0 or radix == WORD_BITS)
        if set(self.wrap) != {0, limbs // 2 * self.is_goldilocks}:
            raise BoundError(
                "in these limbs the prime is neither 2^m - c nor Goldilocks, "
                "or c shifted to the end of the top limb does not fit a limb"
            )

    def cut(self, number: int) -> list[int]:
        return [(number >> self.radix * i) % (1 << self.radix) for i in range(self.limbs)]

    def bias(self, bounds: Sequence[int]) -> list[int]:
        """Limbs of a multiple of p, each at least its bound, to subtract from without a borrow.

        The bias is a multiple of 2^(radix len(bounds)), less its residue. So most of its limbs are
        equal, and one register serves them.
        """
        first = len(bounds) - self.limbs
        unit = [
            (1 << self.radix) - (i > 0) - self.wrap.get(i - first, 0) for i in range(len(bounds))
        ]
        multiple = max(map(divide_up, bounds, unit))
        return [multiple * limb for limb in unit]


class RuntimeLayout(Layout):
    """For any odd modulus up to p. Nothing wraps."""

    def __init__(self, p: int, limbs: int, radix: int) -> None:
        self.p, self.limbs, self.radix = p, limbs, radix
        self.wrap, self.is_goldilocks = {}, False
