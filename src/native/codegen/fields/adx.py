"""Saturated limbs with mulx, adcx and adox, and the lazy reduction of Nath and Sarkar.

docs/reductions.md derives each method. An element is any number within its type's bound.
"""

from collections.abc import Sequence

from ..ir import opcodes as op
from ..ir.program import Program
from ..ir.values import FULL_WORD, WORD_BITS, BoundError, Value, require_fit
from .field import Field
from .layout import Layout, divide_up
from .saturated import NOTHING, Integers, Number, all_ones, words_for


class Adx(Field[Number]):
    def __init__(self, layout: Layout, code: Program) -> None:
        super().__init__(layout, code)
        self.integers = Integers(code)
        self.limbs, self.bits = layout.limbs, layout.p.bit_length()
        self.spare_bits = WORD_BITS * self.limbs - self.bits
        if layout.is_goldilocks and (self.spare_bits or self.limbs % 2 == 0):
            raise BoundError("a Goldilocks prime must fill an odd number of words")

    @classmethod
    def layout_of(cls, p: int) -> Layout:
        return Layout(p, words_for(p), WORD_BITS)

    @classmethod
    def loaded_bounds(cls, layout: Layout) -> list[int]:
        return [(1 << layout.p.bit_length()) - 1]

    @classmethod
    def word_bounds(cls, layout: Layout, bounds: Sequence[int]) -> Sequence[int]:
        return [FULL_WORD] * layout.limbs

    def from_words(self, words: Sequence[Value], bounds: Sequence[int]) -> Number:
        return self.integers.loaded(words, *bounds)

    def to_words(self, a: Number) -> tuple[Sequence[Value], Sequence[int]]:
        require_fit(a.bound, WORD_BITS * self.limbs, "an element")
        return a.words, [a.bound]

    def product(self, a: Number, b: Number) -> Number:
        total = NOTHING
        for i in range(self.limbs):
            total = self.integers.add_product(total, a, b.part(i, i + 1), at=i)
        return self.reduce_product(total)

    def square(self, a: Number) -> Number:
        """Each product off the diagonal is made once, and doubled."""
        total = NOTHING
        for i in range(self.limbs - 1):
            total = self.integers.add_product(total, a.part(i + 1), a.part(i, i + 1), at=2 * i + 1)
        return self.reduce_product(self.integers.double_and_add_squares(total, a))

    def small_product_plus(self, a: Number, small: Value, b: Number) -> Number:
        return self.to_term(self.integers.add_product(b, a, self.integers.word(small)))

    def sum(self, a: Number, b: Number) -> Number:
        """Where the top limb has room, the sum has no word to wrap, and stays unreduced."""
        return self.integers.wrap(self.integers.add(a, b), self.limbs, self._times_wrap)

    def difference(self, a: Number, b: Number) -> Number:
        bias = divide_up(b.bound, self.layout.p) * self.layout.p
        if a.bound + bias <= all_ones(self.limbs):
            return self.integers.add(self.integers.subtract_from(bias, b), a)
        return self.integers.wrapped_difference(a, b, self._times_wrap)

    def to_factor(self, a: Number) -> Number:
        return a

    def to_term(self, a: Number) -> Number:
        """Reduces a number that has at most one word more than the limbs: to just above 2^bits, or
        else until it fits the limbs."""
        if self.spare_bits == 0:
            return self.integers.wrap(a, self.limbs, self._times_wrap)
        low, quotient = self.integers.split(a, self.bits)
        c = (1 << self.bits) - self.layout.p
        return self.integers.add(low, self.integers.scale(quotient, c))

    def load(self, words: Sequence[Value]) -> Number:
        return self._cut_at_the_top(self.integers.of_any(words[: self.limbs]))[0]

    def least_residue(self, a: Number) -> Sequence[Value]:
        """A term is below 2 p, for p = 2^bits - c. So a + c reaches 2^bits just if a is at least p,
        and without that bit a + c is a - p."""
        code, c = self.code, self.integers.literal((1 << self.bits) - self.layout.p)
        less_p, reaches = self._cut_at_the_top(self.integers.add(a, c))
        bit = code.emit(op.low_bits, *reaches.words, code.constant(1))
        mask = code.emit(op.top_bit_mask, code.shift_left(bit, WORD_BITS - 1))
        return [*self.select(mask, less_p, a).words, *[code.zero] * (self.spare_bits == 0)]

    def _cut_at_the_top(self, a: Number) -> tuple[Number, Number]:
        if self.spare_bits:
            return self.integers.split(a, self.bits)
        return a.part(0, self.limbs), a.part(self.limbs)

    def select_word(self, mask: Value, if_set: Value, if_clear: Value) -> Value:
        return self.select(mask, *map(self.integers.word, (if_set, if_clear))).words[0]

    def select(self, mask: Value, if_set: Number, if_clear: Number) -> Number:
        return self.integers.select(mask, if_set, if_clear)

    def reduce_product(self, total: Number) -> Number:
        integers, low, high = self.integers, total.part(0, self.limbs), total.part(self.limbs)
        if not self.layout.is_goldilocks:
            wrap = integers.literal(self.layout.wrap[0])
            return self.to_term(integers.add_product(low, high, wrap))
        # With high = h0 + h1 2^256 on 448 bits, and 2^480 = 2^256 + 2^32,
        # high (2^224 + 1) = 2^32 (h1 + h0 2^192) + high + h1 2^256.
        cut = self.limbs // 2 + 1
        h0, h1 = high.part(0, cut), high.part(cut)
        total = integers.add_product(low, h0.above(h1), integers.literal(1 << WORD_BITS // 2))
        return self.to_term(integers.add(integers.add(total, high), integers.shifted(h1, cut)))

    def _times_wrap(self, word: Number) -> Number:
        """One word times the residue of 2^(64 limbs)."""
        low = self.integers.scale(word, self.layout.wrap[0])
        if not self.layout.is_goldilocks:
            return low
        middle = self.limbs // 2
        upper = self.integers.scale(word, self.layout.wrap[middle])
        return self.integers.shifted(upper, middle - 1).above(low)
