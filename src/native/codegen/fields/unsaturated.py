"""The arithmetic on limbs with spare bits, as far as it is the same on every instruction set."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from ..ir import opcodes as op
from ..ir.values import WORD_BITS, Value, require_fit
from .field import Field
from .layout import Layout, divide_up

Limbs = Sequence[Value]


class Product(NamedTuple):
    """x * y * 2^shift"""

    x: Value
    y: Value
    shift: int = 0


Column = list[Product]


class Unsaturated(Field[Limbs]):
    multiplier_bits: ClassVar[int]

    @abstractmethod
    def scale(self, a: Value, multiplier: int) -> Value:
        """a times a constant, in a's own width."""

    @abstractmethod
    def sum_columns(self, columns: Sequence[Column]) -> list[Value]:
        """Words whose value, in the radix, is that of the columns. There may be one word more."""

    @abstractmethod
    def reduce_columns(self, columns: Sequence[Column]) -> Limbs:
        """The term that equals these columns, of which there may be more than limbs."""

    @classmethod
    def layout_of(cls, p: int) -> Layout:
        limbs = divide_up(p.bit_length(), cls.widest_radix)
        limbs += limbs % 2 * cls.halves_limbs(p, limbs)
        return Layout(p, limbs, divide_up(p.bit_length(), limbs))

    @classmethod
    def loaded_bounds(cls, layout: Layout) -> list[int]:
        return [(1 << layout.radix) - 1] * layout.limbs

    @classmethod
    def word_bounds(cls, layout: Layout, bounds: Sequence[int]) -> Sequence[int]:
        return bounds

    def from_words(self, words: Sequence[Value], bounds: Sequence[int]) -> Limbs:
        return words

    def to_words(self, a: Limbs) -> tuple[Sequence[Value], Sequence[int]]:
        bounds = [limb.bound for limb in a]
        require_fit(max(bounds), WORD_BITS, "a limb")
        return a, bounds

    def sum(self, a: Limbs, b: Limbs) -> Limbs:
        return self.to_factor(self.add_limbs(a, b))

    def difference(self, a: Limbs, b: Limbs) -> Limbs:
        return self.sum(a, self.negate(b))

    def square(self, a: Limbs) -> Limbs:
        return self.product(a, a)

    def small_product_plus(self, a: Limbs, small: Value, b: Limbs) -> Limbs:
        return self.sum(self.reduce_columns([[Product(limb, small)] for limb in a]), b)

    def product(self, a: Limbs, b: Limbs) -> Limbs:
        if self.layout.is_goldilocks:
            return self.goldilocks(a, b)
        wrap = self.layout.wrap[0]
        if all(self._fits_multiplier(limb.bound * wrap) for limb in b):
            wrapped = [self.scale(limb, wrap) for limb in b]
            return self.reduce_columns(self.schoolbook(a, b, wrapped))
        return self.reduce_columns(self.schoolbook(a, b))

    def load(self, words: Sequence[Value]) -> Limbs:
        bits = self.layout.p.bit_length()
        return self.packed(self.code.regroup(words, WORD_BITS, self.layout.radix, bits))

    def least_residue(self, a: Limbs) -> Sequence[Value]:
        """With p = 2^bits - c, one fold gives an x below 2 p. Then x + c reaches 2^bits just if x
        is at least p, and without that bit x + c is x - p."""
        code, layout, bits = self.code, self.layout, self.layout.p.bit_length()
        c, top_bits = layout.cut((1 << bits) - layout.p), (bits - 1) % layout.radix + 1
        x = self.unpacked(self.to_factor(a))
        x[-1], excess = code.split(x[-1], top_bits)
        x = self.carry_through(
            [self.add_scaled(y, excess, k) if k else y for y, k in zip(x, c, strict=True)]
        )
        less_p = self.carry_through(self.add_limbs(x, list(map(code.constant, c))))
        less_p[-1], reaches = code.split(less_p[-1], top_bits)
        mask = code.emit(op.top_bit_mask, code.shift_left(reaches, WORD_BITS - 1))
        *limbs, top = self.select(mask, less_p, x)
        limbs += code.split(top, layout.radix)  # by its range, `top` may have one bit more
        return code.regroup(limbs, layout.radix, WORD_BITS, bits + 1)

    def packed(self, limbs: Limbs) -> Limbs:
        """From a limb in each word to this field's own form."""
        return limbs

    def unpacked(self, a: Limbs) -> list[Value]:
        return list(a)

    def carry_through(self, a: Limbs) -> list[Value]:
        """From each limb to the next in turn. The top limb keeps all that it gets."""
        limbs = list(a)
        for i in range(len(a) - 1):
            limbs[i], carry = self.code.split(limbs[i], self.layout.radix)
            limbs[i + 1] = self.code.add(limbs[i + 1], carry)
        return limbs

    def select_word(self, mask: Value, if_set: Value, if_clear: Value) -> Value:
        return self.select(mask, [if_set], [if_clear])[0]

    def select(self, mask: Value, if_set: Limbs, if_clear: Limbs) -> Limbs:
        return [self.code.emit(op.select, mask, *xy) for xy in zip(if_set, if_clear, strict=True)]

    def bias(self, a: Limbs) -> Limbs:
        return [self.code.constant(limb) for limb in self.layout.bias([x.bound for x in a])]

    def negate(self, a: Limbs) -> Limbs:
        return self.subtract_limbs(self.bias(a), a)

    def fold(self, words: Limbs) -> Limbs:
        """Brings the words above the top limb down, for a wrap that `scale` can apply."""
        folded = list(words)
        while len(folded) > self.layout.limbs:
            top = folded.pop()
            for offset, multiplier in self.layout.wrap.items():
                i = len(folded) - self.layout.limbs + offset
                folded[i] = self.add_scaled(folded[i], top, multiplier)
        return folded

    def add_scaled(self, total: Value, a: Value, multiplier: int) -> Value:
        return self.code.add(total, self.scale(a, multiplier))

    def add_limbs(self, a: Limbs, b: Limbs) -> list[Value]:
        return [self.code.add(x, y) for x, y in zip(a, b, strict=True)]

    def subtract_limbs(self, a: Limbs, b: Limbs) -> list[Value]:
        return [self.code.subtract(x, y) for x, y in zip(a, b, strict=True)]

    def subtract_columns(self, a: Limbs, b: Limbs) -> Limbs:
        """a - b, where each column of a holds all the products that b's column does."""
        return self.subtract_limbs(a, b)

    def schoolbook(self, a: Limbs, b: Limbs, wrapped: Limbs | None = None) -> list[Column]:
        """The columns of a * b. Given b times 2^(radix * len(b)), the upper ones wrap around."""
        size = len(a)
        columns: list[Column] = [[] for _ in range(size if wrapped else 2 * size - 1)]
        for i, x in enumerate(a):
            # A square meets each product off the diagonal twice.
            fits = self._fits_multiplier(2 * x.bound)
            doubled, shift = (self.code.shift_left(x, 1), 0) if a == b and fits else (x, 1)
            for j in range(i if a == b else 0, size):
                k, y = (i + j - size, wrapped[j]) if wrapped and i + j >= size else (i + j, b[j])
                columns[k].append(Product(doubled, y, shift) if a == b and i < j else Product(x, y))
        return columns

    def goldilocks(self, a: Limbs, b: Limbs) -> Limbs:
        """Hamburg's three half-size products, for t = 2^(radix * half) with t^2 = alpha t + beta.

        With L = a0 b0, H = a1 b1 and M = (a0 + a1)(b0 + b1),
        (a0 + a1 t)(b0 + b1 t) = (L + beta H) + (M + (alpha - 1) H - L) t.
        The columns that would pass t take b t = beta b1 + (b0 + alpha b1) t in place of b.
        """
        half, zero = self.layout.limbs // 2, self.code.zero
        beta, alpha = self.layout.wrap[0], self.layout.wrap[half]

        def times(limbs: Limbs, multiplier: int) -> Limbs:
            return [self.scale(limb, multiplier) if multiplier else zero for limb in limbs]

        def with_sum(low: Limbs, high: Limbs) -> tuple[Limbs, Limbs, Limbs]:
            return low, high, self.add_limbs(low, high)

        b1 = b[half:]
        b_parts = with_sum(b[:half], b1)
        a_parts = b_parts if a == b else with_sum(a[:half], a[half:])
        wrapped = with_sum(times(b1, beta), self.add_limbs(b_parts[2], times(b1, alpha - 1)))
        low, high, middle = (
            self.sum_columns(self.schoolbook(*operands))
            for operands in zip(a_parts, b_parts, wrapped, strict=True)
        )

        gap = [zero] * half
        ones = self.add_limbs(low, times(high, beta))
        tees = self.add_limbs(middle, times(high, alpha - 1))
        total = self.add_limbs([*ones, *gap], [*gap, *tees])
        return self.to_term(self.fold(self.subtract_columns(total, [*gap, *low])))

    def _fits_multiplier(self, bound: int) -> bool:
        return bound.bit_length() <= self.multiplier_bits


class WholeProducts(Unsaturated):
    """The multiplier gives all of a product at once."""

    @abstractmethod
    def add_product(self, total: Value, x: Value, y: Value, shift: int = 0) -> Value:
        """total + x y 2^shift"""

    def sum_columns(self, columns: Sequence[Column]) -> list[Value]:
        sums = [self.code.zero] * len(columns)
        for k, column in enumerate(columns):
            for product in column:
                sums[k] = self.add_product(sums[k], *product)
        return sums


class Vector(Unsaturated):
    """A word has several lanes, and a multiplier that reads only their low bits. A product leaves
    its columns uncarried, so that one carry serves both the product and the sum that follows."""

    def to_term(self, a: Limbs) -> Limbs:
        return a

    def lanes(self, lanes: op.Lanes) -> op.Lanes:
        """The lanes of a word that hold these of the four elements."""
        return lanes

    def order(self, order: op.Order) -> op.Order:
        """The permutation of a word that puts the four elements in this order."""
        return order

    def blend(self, a: Limbs, b: Limbs, from_b: op.Lanes) -> Limbs:
        pairs = zip(a, b, strict=True)
        return [self.code.emit(op.blend, *pair, detail=self.lanes(from_b)) for pair in pairs]

    def permute(self, a: Limbs, order: op.Order) -> Limbs:
        return [self.code.emit(op.permute, limb, detail=self.order(order)) for limb in a]

    def permute_by(self, order: Value, a: Limbs) -> Limbs:
        return [self.code.emit(op.permute_by, order, limb) for limb in a]

    def negate_lanes(self, a: Limbs, lanes: op.Lanes) -> Limbs:
        return self.blend(a, self.negate(a), lanes)

    def negate_if(self, mask: Value, a: Limbs) -> Limbs:
        return self.select(mask, self.negate(a), a)
