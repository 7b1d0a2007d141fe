"""AVX-512 IFMA for one job: four elements in a word of eight lanes, and two limbs of each.

Cut an element in two, as a0 + a1 t, where t^2 = c + alpha t modulo p. Only a Goldilocks prime has
an alpha. Word i holds limb i of a0 in its low half and limb i of a1 in its high half, which the
comments write (a0 | a1). Carries run up both halves at once, and only a product with t moves
anything between the halves.
"""

from collections.abc import Sequence
from operator import add

from ..ir import opcodes as op
from ..ir.opcodes import IFMA_BITS
from ..ir.values import BoundError, Value
from .ifma import Ifma
from .layout import Layout
from .unsaturated import Column, Limbs, Product

LOW, HIGH = 0, 1


class Paired(Ifma):
    limbs_in_a_word = 2
    sums_in_flight = 12  # so that of a product's ten or twelve sums, none finishes alone

    @classmethod
    def halves_limbs(cls, p: int, limbs: int) -> bool:
        return True

    @classmethod
    def word_bounds(cls, layout: Layout, bounds: Sequence[int]) -> Sequence[int]:
        return list(map(max, bounds, bounds[layout.limbs // 2 :]))

    def to_words(self, a: Limbs) -> tuple[Sequence[Value], Sequence[int]]:
        words, bounds = super().to_words(a)
        return words, [*bounds, *bounds]

    def packed(self, limbs: Limbs) -> Limbs:
        pairs = zip(limbs, limbs[len(limbs) // 2 :], strict=False)
        return [self.code.emit(op.halves, *pair, detail=(LOW, HIGH)) for pair in pairs]

    def unpacked(self, a: Limbs) -> list[Value]:
        return [self.code.emit(op.halves, x, x, detail=(i, i)) for i in (LOW, HIGH) for x in a]

    def lanes(self, lanes: op.Lanes) -> op.Lanes:
        return lanes + lanes

    def order(self, order: op.Order) -> op.Order:
        return order + tuple(None if lane is None else lane + 4 for lane in order)

    def bias(self, a: Limbs) -> Limbs:
        limbs = self.layout.bias([word.bound for word in (*a, *a)])
        return list(map(self._constant, limbs[: len(a)], limbs[len(a) :]))

    def product(self, a: Limbs, b: Limbs) -> Limbs:
        """a (b0 | b0) + a t (b1 | b1). Where a t^2 fits the multiplier, no column is folded."""
        size, wrap = len(a), self.layout.wrap
        wrapped = []
        if self.wraps_by_shifts and self._fits_multiplier(max(x.bound for x in a) * wrap[0]):
            scaled = [self.scale(x, wrap[0]) for x in a]
            times_t = list(map(self._times_t, a, scaled))
            wrapped = [times_t, list(map(self._plus_alpha_times, scaled, times_t))]
        columns: list[Column] = [[] for _ in range(size if wrapped else 3 * size - 1)]
        for start in 0, size:
            repeated = self.unpacked(b)[start : start + size]
            for i in range(size):
                # A square meets each pair of different words twice.
                for j in range(i if a == b else 0, size):
                    power, k = divmod(start + i + j, len(columns))
                    x = [a, *wrapped][power][i]
                    columns[k].append(Product(x, repeated[j], int(a == b and i < j)))
        return self.reduce_columns(columns)

    def reduce_columns(self, columns: Sequence[Column]) -> Limbs:
        """The columns are u + m t + v t^2, and m t = (0 | m0) + (m1 | 0) t^2."""
        size, code = self.layout.limbs // 2, self.code
        if len(columns) == size:
            return self.fold(self.sum_columns(columns))
        if self.layout.is_goldilocks:
            raise BoundError("a Goldilocks prime must leave room to wrap an operand")
        # There are enough sums to keep the multipliers busy, even though each takes both halves of
        # its products.
        sums = self.sum_rows(list(map(add, *self.rows(columns))))
        u, m, v = sums[:size], sums[size:-size], sums[-size:]
        u = self.add_limbs(u, [self._across(code.zero, x) for x in m])
        v = self.add_limbs(v, [self._across(x, code.zero) for x in m])

        # v needs no carry first: the multiplier reads its low 52 bits, and the rest is short.
        wrap, gap = code.constant(self.layout.wrap[0]), 1 << self.spare_bits
        spills = []
        for k, upper in enumerate(v):
            u[k] = code.emit(op.add_low, u[k], upper, wrap, detail=True)
            high = code.emit(op.add_high, code.zero, upper, wrap, detail=True)
            spills.append(code.emit(op.add_short, high, code.shift_right(upper, IFMA_BITS), wrap))
        for k, spill in enumerate(spills[:-1], 1):
            u[k] = code.emit(op.add_short, u[k], spill, code.constant(gap))
        return [self._add_times_t(u[0], spills[-1], gap), *u[1:]]

    def fold(self, words: Limbs) -> Limbs:
        first, *others, top = words
        if not self.wraps_by_shifts:
            return [self._add_times_t(first, top, 1), *others]
        scaled = self.scale(top, self.layout.wrap[0])
        return [self.code.add(first, self._times_t(top, scaled)), *others]

    def _times_t(self, x: Value, scaled: Value) -> Value:
        """x t = (c x1 | x0 + alpha x1), from x and c x."""
        upper = self.code.emit(op.halves, self.code.zero, x, detail=(LOW, HIGH))
        return self._plus_alpha_times(self._across(scaled, x), upper)

    def _plus_alpha_times(self, total: Value, x: Value) -> Value:
        alpha = self.layout.wrap.get(self.layout.limbs // 2)
        return self.add_scaled(total, x, alpha) if alpha else total

    def _add_times_t(self, total: Value, x: Value, multiplier: int) -> Value:
        """For any c, but only for a short x, and where alpha = 0."""
        both = self._constant(multiplier * self.layout.wrap[0], multiplier)
        return self.code.emit(op.add_short, total, self._across(x, x), both)

    def _across(self, x: Value, y: Value) -> Value:
        """(x1 | y0)"""
        return self.code.emit(op.halves, x, y, detail=(HIGH, LOW))

    def _constant(self, low: int, high: int) -> Value:
        if low == high:
            return self.code.constant(low)
        return self.code.in_memory(op.constant_lanes, (low,) * 4 + (high,) * 4)
