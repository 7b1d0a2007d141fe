"""AVX2, four elements at a time. Factors are carried; terms are not.

The multiplier reads the low 32 bits of two lanes, and gives all 64 of their product.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, chain, combinations, starmap, zip_longest

from ..ir import opcodes as op
from ..ir.opcodes import HALF_BITS
from ..ir.values import BoundError, Value
from .unsaturated import Column, Limbs, Vector, WholeProducts

HALVED_FROM = 12  # limbs
LARGEST_TERM = 2**63 - 2**58  # which leaves room to add two

Operation = Callable[[Value, Value], Value]


def karatsuba_parts(limbs: int, is_square: bool) -> int:
    """Into how many parts to cut the operands. Below these sizes, cutting saves no operation."""
    if limbs % 2 == 0 and limbs >= (HALVED_FROM if is_square else 8):
        return 2
    return 3 if limbs == 9 and not is_square else 1


class Avx2(Vector, WholeProducts):
    widest_radix = 29
    multiplier_bits = HALF_BITS

    @classmethod
    def halves_limbs(cls, p: int, limbs: int) -> bool:
        return limbs >= HALVED_FROM or super().halves_limbs(p, limbs)

    def scale(self, a: Value, multiplier: int) -> Value:
        if multiplier.bit_count() == 1:
            return self.code.shift_left(a, multiplier.bit_length() - 1)
        return self.add_product(self.code.zero, a, self.code.constant(multiplier))

    def product(self, a: Limbs, b: Limbs) -> Limbs:
        if self.layout.is_goldilocks:
            return self.goldilocks(a, b)
        return self.reduce_sums(self._karatsuba(a, b))

    def goldilocks(self, a: Limbs, b: Limbs) -> Limbs:
        """Hamburg's three products for t^2 = t + 1, unwrapped so that each can be cut again.

        With L = L0 + L1 t, and H and M likewise,
        L + H + (M - L) t = (L0 + H0 + M1 - L1) + (M1 + H1 + M0 - L0) t.
        """
        if set(self.layout.wrap.values()) != {1}:
            raise BoundError("a Goldilocks prime must fill its limbs")
        half = len(a) // 2
        a_sum = self.add_limbs(a[:half], a[half:])
        b_sum = a_sum if a == b else self.add_limbs(b[:half], b[half:])
        operands = (a[:half], b[:half]), (a[half:], b[half:]), (a_sum, b_sum)
        (l0, l1), (h0, h1), (m0, m1) = (
            (sums[:half], [*sums[half:], self.code.zero])
            for sums in starmap(self._karatsuba, operands)
        )
        ones = self.add_limbs(self.add_limbs(l0, h0), self.subtract_limbs(m1, l1))
        tees = self.add_limbs(self.add_limbs(m1, h1), self.subtract_limbs(m0, l0))
        return [*ones, *tees]

    def reduce_columns(self, columns: Sequence[Column]) -> Limbs:
        return self.reduce_sums(self.sum_columns(columns))

    def to_factor(self, a: Limbs) -> Limbs:
        """Two chains of carries run side by side, each into the other's start and a little on."""
        limbs, count, radix = list(a), self.layout.limbs, self.layout.radix

        def carry(i: int) -> None:
            if i + 1 < count:
                limbs[i], excess = self.code.split(limbs[i], radix)
                limbs[i + 1] = self.code.add(limbs[i + 1], excess)
            else:
                self.carry_top(limbs)

        # One chain starts just below the top, so that the slow wrap overlaps the other's carries.
        start = count - 3
        first, second = range(start, start + count // 2), range(start - count + count // 2, start)
        for i in chain.from_iterable(zip_longest(first, second)):
            if i is not None:
                carry(i % count)
        for i in range(count):
            if limbs[i].bound > (9 << radix) // 8:
                carry(i)
        return limbs

    def carry_top(self, limbs: list[Value]) -> None:
        limbs[-1], excess = self.code.split(limbs[-1], self.layout.radix)
        if self.layout.is_goldilocks:
            limbs[:] = self.fold([*limbs, excess])
        else:
            self._bring_down(limbs, 0, excess)

    def permute(self, a: Limbs, order: op.Order) -> Limbs:
        """A permutation cannot clear lanes here, so a blend does."""
        filled = tuple(i if lane is None else lane for i, lane in enumerate(order))
        if order == (1, 0, None, None):
            filled = 1, 0, 3, 2  # which stays within halves of a register, and so is faster
        if filled != (0, 1, 2, 3):
            a = super().permute(a, filled)
        if filled != order:
            a = self.blend(a, [self.code.zero] * len(a), tuple(lane is None for lane in order))
        return a

    def accumulate(self, sums: list[Value], at: int, a: Limbs, b: Limbs, onto: Operation) -> None:
        """Adds or subtracts the columns of a * b, the first of them at this index."""
        for k, column in enumerate(self._karatsuba(a, b), at):
            sums[k] = onto(sums[k], column)

    def add_product(self, total: Value, x: Value, y: Value, shift: int = 0) -> Value:
        if self.code.zero in (x, y):
            return total
        return self.code.add(total, self.code.emit(op.multiply, self.code.shift_left(x, shift), y))

    def _bring_down(self, sums: list[Value], k: int, upper: Value) -> None:
        """Adds `upper` times the wrap at column k: by a shift if that leaves room to add two terms,
        and else in two halves that the multiplier can read."""
        code, wrap = self.code, self.layout.wrap[0]
        if wrap.bit_count() == 1 and sums[k].bound + upper.bound * wrap < LARGEST_TERM:
            sums[k] = code.add(sums[k], self.scale(upper, wrap))
            return
        sums[k] = code.add(sums[k], code.emit(op.multiply_cut, upper, code.constant(wrap)))
        spilled = code.constant(wrap << HALF_BITS - self.layout.radix)
        sums[k + 1] = self.add_product(sums[k + 1], code.shift_right(upper, HALF_BITS), spilled)

    def reduce_sums(self, sums: list[Value]) -> Limbs:
        for k, upper in enumerate(sums[self.layout.limbs :]):
            self._bring_down(sums, k, upper)
        return sums[: self.layout.limbs]

    def _karatsuba(self, a: Limbs, b: Limbs) -> list[Value]:
        """The column sums of a * b. With both cut into parts at the powers of t, the product is

        (sum of a_i b_i t^i)(sum of t^j) - sum over i < j of (a_i - a_j)(b_i - b_j) t^(i + j).
        """
        count = karatsuba_parts(len(a), is_square=a == b)
        if count == 1:
            return self.sum_columns(self.schoolbook(a, b))
        code, size = self.code, len(a) // count
        parts = [(a[i : i + size], b[i : i + size]) for i in range(0, len(a), size)]

        diagonal = [code.zero] * (len(a) + size - 1)
        # From the top, because the parts that the differences take first are then in registers.
        for i, (x, y) in reversed(list(enumerate(parts))):
            self.accumulate(diagonal, i * size, x, y, code.add)

        # Times the sum of t^j, each column of `diagonal` recurs `count` times, `size` apart. So the
        # columns that are `size` apart become their running sums from below, and then those from
        # above.
        sums = [code.zero] * (2 * len(a) - 1)
        for k in range(size):
            row = diagonal[k::size]
            rising = list(accumulate(row[:count], code.add))
            falling = list(accumulate(row[:0:-1], code.add))
            sums[k::size] = [*rising, *reversed(falling)]

        for (i, (a_i, b_i)), (j, (a_j, b_j)) in combinations(enumerate(parts), 2):
            x = self.subtract_limbs(a_i, a_j)
            y = x if a == b else self.subtract_limbs(b_i, b_j)
            self.accumulate(sums, (i + j) * size, x, y, code.subtract)
        return sums
