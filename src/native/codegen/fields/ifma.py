"""AVX-512 IFMA, four or eight elements at a time. Factors are carried; terms are not.

The multiplier reads the low 52 bits of two lanes, and adds the low or the high 52 bits of their
product to a third. So a column of the result is low + (high << (52 - radix)), where `low` sums the
low halves of that column's products, and `high` the high halves from the column below.
"""

from collections import deque
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from ..ir import opcodes as op
from ..ir.opcodes import IFMA_BITS
from ..ir.program import Program
from ..ir.values import BoundError, Opcode, Value
from .layout import Layout
from .unsaturated import Column, Limbs, Vector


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
    # Two multipliers with a latency of four cycles need eight independent sums to stay busy.
    sums_in_flight: ClassVar[int] = 8
    merges_short_columns: ClassVar[bool] = False

    def __init__(self, layout: Layout, code: Program) -> None:
        super().__init__(layout, code)
        self._conditions: dict[Value, Value] = {}
        self.spare_bits = IFMA_BITS - layout.radix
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
        return self._sum_halves(*self.rows(columns))

    def reduce_columns(self, columns: Sequence[Column]) -> Limbs:
        """The upper columns go first. Their products with the wrap then join the lower ones."""
        if self.wraps_by_shifts:
            return self.fold(self.sum_columns(columns))
        low, high = self.rows(columns)
        limbs, wrap = self.layout.limbs, self.code.constant(self.layout.wrap[0])

        def bring_down(k: int, upper: Value) -> None:
            """At the front of each row, so that the row needs `upper` as late as it can."""
            low[k].insert(0, Half(0, op.add_low, upper, wrap))
            high[k + 1].insert(0, Half(self.spare_bits, op.add_high, upper, wrap))

        # The top column needs no carry. It goes first, since it spills into the lowest upper one.
        bring_down(len(columns) - limbs, *self._sum_halves([low.pop()], [high.pop()]))
        *uppers, carry = self._carry(self._sum_halves(low[limbs:], high[limbs:]))
        for k, upper in enumerate(uppers):
            bring_down(k, upper)
        term = self._sum_halves(low[:limbs], high[:limbs])
        term[len(uppers)] = self.add_scaled(term[len(uppers)], carry, wrap.bound)
        return term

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

    def _sum_halves(self, low: Sequence[Row], high: Sequence[Row]) -> list[Value]:
        """The value of each column. The two halves of a product are neighbours, so that they share
        its operands' registers."""
        rows: list[Row] = []
        for lows, highs in zip(low, high, strict=True):
            merges = self.merges_short_columns and len(lows + highs) <= self.layout.limbs
            rows += ([], lows + highs) if merges else (highs, lows)
        sums = self.sum_rows(rows)
        return self.add_limbs(sums[1::2], sums[::2])

    def rows(self, columns: Sequence[Column]) -> tuple[list[Row], list[Row]]:
        """The low halves that fall in each column and in one column more, and the high halves."""
        spare = self.spare_bits
        low = [[Half(shift, op.add_low, x, y) for x, y, shift in column] for column in columns]
        high = [[Half(shift + spare, op.add_high, x, y) for x, y, shift in c] for c in columns]
        return [*low, []], [[], *high]

    def sum_rows(self, rows: Sequence[Row]) -> list[Value]:
        """Among halves of equal shift, the first of a row is added last."""
        sums = [self.code.zero] * len(rows)
        by_shift = (sorted(row, key=lambda half: half.shift) for row in rows)
        waiting = deque(reversed([(k, row) for k, row in enumerate(by_shift) if row]))
        while waiting:
            # Advance the first sum by one product, and send it behind the others in flight.
            k, row = waiting.popleft()
            shift, half, x, y = row.pop()
            total = self.code.emit(half, sums[k], x, y)
            if total.bound == sums[k].bound:  # this half is always zero
                total = sums[k]
            # Horner's rule: products come by falling shift, and share the shift of their sum.
            sums[k] = self.code.shift_left(total, shift - (row[-1].shift if row else 0))
            if row:
                waiting.insert(self.sums_in_flight - 1, (k, row))
        return sums


class IfmaBatch(Ifma):
    """A column is short if it has no more halves than there are limbs, and one word then sums them
    all. That saves an addition and a register. It also lengthens a chain, which the independent
    products of a serial formula hide."""

    merges_short_columns = True
