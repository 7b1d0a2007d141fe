"""Montgomery's arithmetic, for a prime that is an argument. docs/reductions.md derives it.

With n limbs in radix B, an element x is held as x B^n modulo p, and a product is divided by B^n.
Each of the first n - 1 divisions by B takes off the lowest digit, and adds it back times 1 / B. The
last adds the multiple of p that clears the digit, which takes longer but leaves a limb less.
"""

from collections.abc import Sequence
from operator import add
from typing import ClassVar, NamedTuple, TypeVar

from ..ir import opcodes as op
from ..ir.opcodes import IFMA_BITS
from ..ir.values import WORD_BITS, Value
from .adx import Adx
from .avx2 import Avx2
from .field import Field
from .ifma import Ifma
from .layout import Layout, RuntimeLayout, divide_up
from .neon import Neon
from .portable import Portable
from .saturated import NOTHING, Number
from .unsaturated import Column, Limbs, Product, Unsaturated, WholeProducts

SPARE_BITS = 8  # at least, so that a product of sums comes out below 3 p
_BOUND_BITS = 5  # that are significant. Bounds are rounded up, so that they settle soon.

Element = TypeVar("Element")


class Modulus(NamedTuple):
    """The limbs of four numbers, without the upper ones that are always zero."""

    p: Limbs
    radix_inverse: Limbs  # 1 / B mod p
    minus_bias: Limbs  # what makes the largest term a multiple of p
    minus_inverse: Limbs  # -1 / p mod B


class Montgomery(Field[Element]):
    """Only a product makes a number smaller. So a sum can be added to, but not stored as a term."""

    modulus: Modulus
    largest_term: Sequence[int]

    @classmethod
    def layout_of(cls, p: int) -> Layout:
        limbs = divide_up(p.bit_length() + SPARE_BITS, cls.widest_radix)
        limbs += limbs % 2 * cls.halves_limbs(p, limbs)
        return RuntimeLayout(p, limbs, cls.widest_radix)

    def to_term(self, a: Element) -> Element:
        return a

    def multiple_of_bias(self, bounds: Sequence[int]) -> int:
        pairs = zip(bounds, self.largest_term, strict=True)
        return max(divide_up(bound, largest) for bound, largest in pairs if bound)


class InLimbs(Montgomery[Limbs], Unsaturated):
    @classmethod
    def loaded_bounds(cls, layout: Layout) -> list[int]:
        return layout.cut(layout.p)

    def from_words(self, words: Sequence[Value], bounds: Sequence[int]) -> Limbs:
        return [word if word.bound else self.code.zero for word in words]

    def to_words(self, a: Limbs) -> tuple[Sequence[Value], Sequence[int]]:
        words, bounds = super().to_words(a)
        return words, [x | (1 << x.bit_length()) - 1 >> _BOUND_BITS for x in bounds]

    def bias(self, a: Limbs) -> Limbs:
        code, shift = self.code, (self.multiple_of_bias([x.bound for x in a]) - 1).bit_length()
        limbs = [code.constant(largest << shift) for largest in self.largest_term]
        for i, limb in enumerate(self.modulus.minus_bias):
            limbs[i] = code.add(code.shift_left(limb, shift), limbs[i])
        return limbs


class ByColumns(InLimbs, WholeProducts):
    largest_column: ClassVar[int]  # that a term keeps uncarried
    rows_at_once: ClassVar[int]  # whose digits stay in registers while all columns take them

    def reduce_sums(self, sums: list[Value]) -> Limbs:
        code, size, radix, modulus = self.code, self.layout.limbs, self.layout.radix, self.modulus
        waiting: list[Column] = [[] for _ in sums]

        def add_row(first: int, digit: Value, number: Limbs) -> None:
            for k, limb in enumerate(number, first):
                waiting[k].append(Product(digit, limb))

        def catch_up(k: int, but: int = 0) -> None:
            while len(waiting[k]) > but:
                sums[k] = self.add_product(sums[k], *waiting[k].pop(0))

        limbs, carry = [], code.zero
        for k in range(len(sums)):
            catch_up(k, but=1)  # since the newest digit's product is the last to be ready
            sums[k] = code.add(sums[k], carry)
            catch_up(k)
            digit, carry = code.split(sums[k], radix)
            if k < size - 1:
                add_row(k + 1, digit, modulus.radix_inverse)
            elif k == size - 1:
                product = self.add_product(code.zero, digit, modulus.minus_inverse[0])
                digit, _ = code.split(product, radix)
                carry = code.shift_right(self.add_product(sums[k], digit, modulus.p[0]), radix)
                add_row(k + 1, digit, modulus.p[1:])
            elif sums[k].bound > self.largest_column or k == len(sums) - 1:
                limbs.append(digit)
            else:
                limbs.append(sums[k])
                carry = code.zero
            if k < size and (k + 1) % self.rows_at_once == 0:
                for later in range(k + 1, len(sums)):
                    catch_up(later)
        return [*limbs, carry]


class MontgomeryPortable(ByColumns, Portable):
    largest_column = 0
    rows_at_once = 16  # which is all of them

    def product(self, a: Limbs, b: Limbs) -> Limbs:
        return self.reduce_sums(self.sum_columns(self.schoolbook(a, b)))


class MontgomeryAvx2(ByColumns, Avx2):
    largest_column = 3 << 61  # which leaves room to add two, once their bounds are rounded up
    rows_at_once = 4

    def carry_top(self, limbs: list[Value]) -> None:
        """The top limb keeps all that it gets."""

    def to_factor(self, a: Limbs) -> Limbs:
        """The top limbs are too short to need a mask. They get one anyway, so that the proof bounds
        each limb as a whole. Karatsuba's products would lose a bound that came from the terms of
        the limb's sum."""
        code, ones = self.code, self.code.constant((1 << self.layout.radix) - 1)
        limbs = super().to_factor(a)
        return [code.emit(op.low_bits, x, ones) if 0 < x.bound < ones.bound else x for x in limbs]


class MontgomeryNeon(MontgomeryAvx2, Neon):
    pass


class MontgomeryIfma(InLimbs, Ifma):
    """Limbs fill the multiplier. So one word sums low and high halves, and a digit needs no mask.
    In return, carries must run in a chain."""

    widest_radix = IFMA_BITS
    sums_in_flight = 12  # so that of a product's ten or twelve sums, none finishes alone

    def product(self, a: Limbs, b: Limbs) -> Limbs:
        return self.reduce_columns(self.schoolbook(a, b))

    def reduce_columns(self, columns: Sequence[Column]) -> Limbs:
        code, size, modulus = self.code, self.layout.limbs, self.modulus
        # The lowest columns go first, since carries give the lowest limbs first.
        sums = self.sum_rows(list(map(add, *self.rows(columns)))[::-1])[::-1]

        def add_row(first: int, digit: Value, number: Limbs) -> None:
            for k, limb in enumerate(number, first):
                sums[k] = code.emit(op.add_low, sums[k], digit, limb, detail=True)
                sums[k + 1] = code.emit(op.add_high, sums[k + 1], digit, limb, detail=True)

        for k in range(size):
            if k < size - 1:
                add_row(k + 1, sums[k], modulus.radix_inverse)
            else:
                inverse = modulus.minus_inverse[0]
                digit = code.emit(op.add_low, code.zero, sums[k], inverse, detail=True)
                add_row(k, digit, modulus.p)
            sums[k + 1] = code.add(sums[k + 1], code.shift_right(sums[k], IFMA_BITS))
        return sums[size:]

    def to_factor(self, a: Limbs) -> Limbs:
        return self.carry_through(a)


class MontgomeryAdx(Montgomery[Number], Adx):
    """The top word holds only what sums add to the size of p."""

    widest_radix = WORD_BITS

    def to_words(self, a: Number) -> tuple[Sequence[Value], Sequence[int]]:
        words, [bound] = super().to_words(a)
        return words, [bound | self.layout.p]

    def difference(self, a: Number, b: Number) -> Number:
        integers, multiple = self.integers, self.multiple_of_bias([b.bound])
        total = integers.add(integers.subtract_from(multiple * self.largest_term[0], b), a)
        for _ in range(multiple):
            total = integers.add(total, self._number(self.modulus.minus_bias))
        return total

    def reduce_product(self, total: Number) -> Number:
        """The upper half waits in memory, and joins last."""
        integers, modulus, low = self.integers, self.modulus, total.part(0, self.limbs)
        radix_inverse = self._number(modulus.radix_inverse)
        for _ in range(self.limbs - 1):
            low = integers.add_product(low.part(1), radix_inverse, low.part(0, 1))
        inverse = integers.word(modulus.minus_inverse[0])
        digit = integers.add_product(NOTHING, inverse, low.part(0, 1)).part(0, 1)
        low = integers.add_product(low, self._number(modulus.p), digit).part(1)
        return integers.add(low, total.part(self.limbs))

    def _number(self, words: Limbs) -> Number:
        return self.integers.loaded(words, self.layout.p)
