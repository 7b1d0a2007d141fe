"""AVX-512 IFMA, four or eight elements at a time. Factors are carried; terms are not.

The multiplier reads the low 52 bits of two lanes, and adds the low or the high 52 bits of their
product to a third. So a column of the result is low + (high << (52 - radix)), where `low` sums the
low halves of that column's products, and `high` the high halves from the column below.
"""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from ..ir import opcodes as op
from ..ir.opcodes import IFMA_BITS
from ..ir.program import Program
from ..ir.values import BoundError, Opcode, Value
from .layout import Layout
from .unsaturated import Column, Limbs, Vector

# Two multipliers with a latency of four cycles need eight independent sums to stay busy. With
# twelve, a product of ten or twelve sums leaves none to finish alone.
SUMS_IN_FLIGHT = 12


class Half(NamedTuple):
    """The low or the high half of x * y, times 2^shift."""

    shift: int
    opcode: Opcode
    x: Value
    y: Value


Row = list[Half]  # which one word sums


class Ifma(Vector):
    widest_radix = IFMA_BITS - 1
    multiplier_bits = IFMA_BITS

    def __init__(self, layout: Layout, code: Program) -> None:
        super().__init__(layout, code)
        self._conditions: dict[Value, Value] = {}
        self.wraps_by_shifts = all(x.bit_count() == 1 for x in layout.wrap.values())
        if layout.is_goldilocks and not self.wraps_by_shifts:
            raise BoundError("a Goldilocks prime must wrap by powers of two")

    def scale(self, a: Value, multiplier: int) -> Value:
        return self.add_scaled(self.code.zero, a, multiplier)

    def add_scaled(self, total: Value, a: Value, multiplier: int) -> Value:
        if multiplier.bit_count() == 1 or a is self.code.zero:
            return self.code.add(total, self.code.shift_left(a, multiplier.bit_length() - 1))
        return self.code.emit(op.add_short, total, a, self.code.constant(multiplier))

    def sum_columns(self, columns: Sequence[Column]) -> list[Value]:
        return [self._join(*halves) for halves in zip(*self._sum_halves(columns), strict=True)]

    def reduce_columns(self, columns: Sequence[Column]) -> Limbs:
        if self.wraps_by_shifts:
            return self.fold(self.sum_columns(columns))
        low, high = self._sum_halves(columns)
        limbs, wrap = self.layout.limbs, self.code.constant(self.layout.wrap[0])

        def bring_down(k: int, upper: Value) -> None:
            low[k] = self._add_half(op.add_low, low[k], upper, wrap)
            high[k + 1] = self._add_half(op.add_high, high[k + 1], upper, wrap)

        # The top column is short, and goes first because it spills into the lowest upper one.
        bring_down(len(columns) - limbs, self._join(low.pop(), high.pop()))
        *uppers, carry = self._carry(list(map(self._join, low[limbs:], high[limbs:])))
        for k, upper in enumerate(uppers):
            bring_down(k, upper)
        low[len(uppers)] = self.add_scaled(low[len(uppers)], carry, wrap.bound)
        return list(map(self._join, low[:limbs], high[:limbs]))

    def subtract_columns(self, a: Limbs, b: Limbs) -> Limbs:
        """Halves of products do not cancel as whole ones do, so this needs a bias."""
        return self.add_limbs(a, self.negate(b))

    def to_factor(self, a: Limbs) -> Limbs:
        return self.fold(self._carry(a))

    def negate_lanes(self, a: Limbs, lanes: op.Lanes) -> Limbs:
        pairs, lanes = zip(self.bias(a), a, strict=True), self.lanes(lanes)
        return [self.code.emit(op.subtract_in_lanes, *pair, detail=lanes) for pair in pairs]

    def negate_if(self, mask: Value, a: Limbs) -> Limbs:
        pairs = zip(self.bias(a), a, strict=True)
        return [self.code.emit(op.subtract_if, self._condition(mask), *pair) for pair in pairs]

    def select(self, mask: Value, if_set: Limbs, if_clear: Limbs) -> Limbs:
        pairs = zip(if_set, if_clear, strict=True)
        return [self.code.emit(op.move_if, self._condition(mask), *pair) for pair in pairs]

    def _condition(self, mask: Value) -> Value:
        if mask not in self._conditions:
            self._conditions[mask] = self.code.emit(op.condition, mask)
        return self._conditions[mask]

    def _carry(self, words: Limbs) -> Limbs:
        """One round of carries, all at once, into one word more."""
        zero, parts = self.code.zero, [self.code.split(word, self.layout.radix) for word in words]
        return self.add_limbs([*(x for x, _ in parts), zero], [zero, *(x for _, x in parts)])

    def _add_half(self, half: Opcode, total: Value, x: Value, y: Value) -> Value:
        result = self.code.emit(half, total, x, y)
        return total if result.bound == total.bound else result

    def _join(self, low: Value, high: Value) -> Value:
        return self.code.add(low, self.code.shift_left(high, IFMA_BITS - self.layout.radix))

    def _sum_halves(self, columns: Sequence[Column]) -> tuple[list[Value], list[Value]]:
        """The `low` and the `high` sum of each column, and of one column more."""
        low, high = self.rows(columns, high_shift=0)
        # The two halves of a product are neighbours, so that they share its operands' registers.
        sums = self.sum_rows([row for pair in zip(high[1:], low, strict=False) for row in pair])
        return [*sums[1::2], self.code.zero], [self.code.zero, *sums[::2]]

    def rows(self, columns: Sequence[Column], high_shift: int) -> tuple[list[Row], list[Row]]:
        """The low halves that fall in each column and in one column more, and the high halves."""
        low = [[Half(shift, op.add_low, x, y) for x, y, shift in column] for column in columns]
        high = [[Half(shift + high_shift, op.add_high, x, y) for x, y, shift in c] for c in columns]
        return [*low, []], [[], *high]

    def sum_rows(self, rows: Sequence[Row]) -> list[Value]:
        sums = [self.code.zero] * len(rows)
        by_shift = (sorted(row, key=lambda half: half.shift) for row in rows)
        waiting = deque(reversed([(k, row) for k, row in enumerate(by_shift) if row]))
        while waiting:
            # Advance the first sum by one product, and send it behind the others in flight.
            k, row = waiting.popleft()
            shift, half, x, y = row.pop()
            total = self._add_half(half, sums[k], x, y)
            # Horner's rule: products come by falling shift, and share the shift of their sum.
            sums[k] = self.code.shift_left(total, shift - (row[-1].shift if row else 0))
            if row:
                waiting.insert(SUMS_IN_FLIGHT - 1, (k, row))
        return sums
