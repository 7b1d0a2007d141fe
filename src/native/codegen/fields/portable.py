"""Unsaturated 64-bit limbs and 128-bit products. Terms are carried; factors are not."""

from collections.abc import Sequence

from ..ir import opcodes as op
from ..ir.values import WORD_BITS, Value
from .unsaturated import Column, Limbs, WholeProducts


class Portable(WholeProducts):
    widest_radix = 58
    multiplier_bits = WORD_BITS

    def scale(self, a: Value, multiplier: int) -> Value:
        return a if multiplier == 1 else self.code.emit(op.scale, a, detail=multiplier)

    def add_product(self, total: Value, x: Value, y: Value, shift: int = 0) -> Value:
        product = self.code.emit(op.multiply_wide, x, y)
        return self.code.add(total, self.code.shift_left(product, shift))

    def reduce_columns(self, columns: Sequence[Column]) -> Limbs:
        limbs, radix, wrap = self.layout.limbs, self.layout.radix, self.layout.wrap[0]
        sums = self.sum_columns(columns)
        # An upper column times the wrap can pass 128 bits, so its two words come down apart.
        for k, upper in enumerate(sums[limbs:]):
            low, high = self.code.split(upper, WORD_BITS)
            sums[k] = self._add_multiple(sums[k], low, wrap)
            sums[k + 1] = self._add_multiple(sums[k + 1], high, wrap << (WORD_BITS - radix))
        return self.to_term(sums[:limbs])

    def to_term(self, a: Limbs) -> Limbs:
        code, radix = self.code, self.layout.radix
        limbs, carry = [], code.zero
        for word in a:
            limb, carry = code.split(code.add(word, carry), radix)
            limbs.append(limb)
        for i, multiplier in self.layout.wrap.items():
            limbs[i], spill = code.split(self._add_multiple(limbs[i], carry, multiplier), radix)
            limbs[i + 1] = code.add(limbs[i + 1], spill)
        return limbs

    def to_factor(self, a: Limbs) -> Limbs:
        return a

    def _add_multiple(self, total: Value, x: Value, multiplier: int) -> Value:
        return self.add_product(total, x, self.code.constant(multiplier))
