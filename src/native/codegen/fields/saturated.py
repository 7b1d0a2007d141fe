"""Integers in full 64-bit words, where each operation derives the bound of the whole number.

A sum of unsigned addends gets as many words as the sum of their bounds needs. So the carry out of
its top word is zero, and no other carry is ever dropped.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat, zip_longest

from ..ir import opcodes as op
from ..ir.program import Program
from ..ir.values import WORD_BITS, BoundError, Value, require_fit, words_of
from .layout import divide_up

Column = Sequence[Value]  # words of equal weight


def words_for(bound: int) -> int:
    return divide_up(bound.bit_length(), WORD_BITS)


def all_ones(words: int) -> int:
    return (1 << WORD_BITS * words) - 1


@dataclass(frozen=True)
class Number:
    """Words, least significant first, whose value lies in [0, bound].

    Only this file makes one. Other code gets its numbers from the methods here.
    """

    words: Sequence[Value]
    bound: int

    def __post_init__(self) -> None:
        require_fit(self.bound, WORD_BITS * len(self.words), "a number")

    def part(self, start: int, stop: int | None = None) -> "Number":
        words = self.words[start:stop]
        return Number(words, min(self.bound >> WORD_BITS * start, all_ones(len(words))))

    def above(self, low: "Number") -> "Number":
        """The number with the words of `low`, and this number's words above them."""
        bound = low.bound + (self.bound << WORD_BITS * len(low.words))
        return Number([*low.words, *self.words], bound)


NOTHING = Number([], 0)


class Integers:
    def __init__(self, code: Program) -> None:
        self.code = code

    def loaded(self, words: Sequence[Value], bound: int) -> Number:
        """The contents of a variable, with the bound of its type."""
        if any(word.source.opcode is not op.load for word in words):
            raise TypeError("only a number from memory comes with a bound")
        return Number(words, bound)

    def word(self, value: Value) -> Number:
        return Number([value], value.bound)

    def of_any(self, words: Sequence[Value]) -> Number:
        return Number(words, all_ones(len(words)))

    def literal(self, value: int) -> Number:
        return Number([self.code.constant(word) for word in words_of(value)], value)

    def shifted(self, a: Number, words: int) -> Number:
        return a.above(Number([self.code.zero] * words, 0))

    def add(self, a: Number, b: Number) -> Number:
        return self._sum(self._side_by_side(a.words, b.words), a.bound + b.bound)

    def subtract_from(self, minuend: int, a: Number) -> Number:
        """minuend - a. The minuend is a constant, so a's bound shows that nothing is borrowed."""
        if a.bound > minuend:
            raise BoundError("a number can exceed the constant that it is subtracted from")
        return Number(self._subtract(self.literal(minuend).words, a.words)[0], minuend)

    def add_product(self, total: Number, x: Number, y: Number, at: int = 0) -> Number:
        """total + x y 2^(64 at), for a y of one word."""
        zero, multiplier = self.code.zero, self.code.emit(op.to_multiplier, *y.words)

        def columns() -> Iterator[Column]:
            below = zero
            for old, word in self._side_by_side(total.words, [*self.shifted(x, at).words, zero]):
                low, high = (zero, zero) if word is zero else self._multiply(multiplier, word)
                yield old, low, below
                below = high

        bound = total.bound + (x.bound * y.bound << WORD_BITS * at)
        return self._sum(columns(), bound, two_chains=bool(total.words))

    def double_and_add_squares(self, total: Number, a: Number) -> Number:
        """2 total + the sum of a[i]^2 2^(128 i)"""

        def halves() -> Iterator[Value]:
            for word in a.words:
                multiplier = self.code.emit(op.to_multiplier, word)
                yield from self._multiply(multiplier, multiplier)

        columns = ((word, word, half) for word, half in self._side_by_side(total.words, halves()))
        squares = sum(a.part(i, i + 1).bound ** 2 << 2 * WORD_BITS * i for i in range(len(a.words)))
        return self._sum(columns, 2 * total.bound + squares, two_chains=True)

    def scale(self, a: Number, multiplier: int) -> Number:
        """One word times a constant word."""
        if multiplier == 1:
            return a
        if multiplier >> 31 or a.bound * multiplier >> WORD_BITS:
            return self.add_product(NOTHING, a, self.literal(multiplier))
        product = self.code.emit(op.multiply_low, *a.words, detail=multiplier)
        return Number([product], a.bound * multiplier)

    def split(self, a: Number, bits: int) -> tuple[Number, Number]:
        """(a mod 2^bits, a div 2^bits), cut inside a word. The quotient must fit one word."""
        require_fit(a.bound >> bits, WORD_BITS, "a quotient")
        i, kept = divmod(bits, WORD_BITS)
        if len(a.words) > i + 1:
            quotient = self.code.emit(op.shift_pair_right, a.words[i + 1], a.words[i], detail=kept)
        else:
            quotient = self.code.emit(op.shift_right, a.words[i], detail=kept)
        top = self.code.emit(op.low_bits, a.words[i], self.code.constant((1 << kept) - 1))
        return Number([*a.words[:i], top], (1 << bits) - 1), Number([quotient], a.bound >> bits)

    def select(self, mask: Value, if_set: Number, if_clear: Number) -> Number:
        is_set = self.code.emit(op.condition, mask)
        pairs = zip(if_set.words, if_clear.words, strict=True)
        words = [self.code.emit(op.move_if, is_set, *pair) for pair in pairs]
        return Number(words, max(if_set.bound, if_clear.bound))

    def wrap(self, a: Number, size: int, times_wrap: Callable[[Number], Number]) -> Number:
        """Reduces a number with at most one word more than `size` to that size.

        `times_wrap` multiplies a word by the residue of 2^(64 size).
        """
        return self._wrap(a, size, times_wrap, self.add)

    def wrapped_difference(
        self, a: Number, b: Number, times_wrap: Callable[[Number], Number]
    ) -> Number:
        """a - b = ~(~a + b), where that sum is wrapped. Nothing is known of ~a but its size."""
        size = len(a.words)
        inverted = self._add_to_complement(Number(a.words, all_ones(size)), b)
        wrapped = self._wrap(inverted, size, times_wrap, self._add_to_complement)
        return Number(wrapped.words, all_ones(size))

    def _wrap(
        self,
        a: Number,
        size: int,
        times_wrap: Callable[[Number], Number],
        add: Callable[[Number, Number], Number],
    ) -> Number:
        """Adds the top word back in until there can be none.

        There are two cases. If the top word is zero, nothing is added and nothing carries. If not,
        the other words hold at most bound - 2^(64 size), and the chain need only be as long as
        their sum can be.
        """
        full = all_ones(size)
        while a.bound > full:
            rest = min(a.bound - (full + 1), full)
            addend = times_wrap(a.part(size))
            reach = min(words_for(rest + addend.bound), size)
            total = add(Number(a.words[:reach], rest), addend)
            a = Number([*total.words, *a.words[reach:size]], max(total.bound, full))
        return a

    def _add_to_complement(self, a: Number, b: Number) -> Number:
        """a + b, where the words of a, and as many of the result, are held inverted.

        As ~x - y = ~(x + y), that is a subtraction whose borrow is the carry of the sum.
        """
        zero, bound = self.code.zero, a.bound + b.bound
        words, borrow = self._subtract(a.words, b.words)
        if words_for(bound) > len(words):
            words.append(self.code.emit_all(op.add_with_carry, zero, zero, *borrow)[0])
        return Number(words, bound)

    def _side_by_side(self, a: Iterable[Value], b: Iterable[Value]) -> Iterator[Column]:
        return zip_longest(a, b, fillvalue=self.code.zero)

    def _multiply(self, multiplier: Value, word: Value) -> list[Value]:
        return self.code.emit_all(op.multiply_full, multiplier, word)

    def _subtract(self, a: Sequence[Value], b: Sequence[Value]) -> tuple[list[Value], list[Value]]:
        """The words of the difference, and the last borrow."""
        words: list[Value] = []
        borrow: list[Value] = []
        for pair in self._side_by_side(a, b):
            word, *borrow = self.code.emit_all(op.subtract_with_borrow, *pair, *borrow)
            words.append(word)
        return words, borrow

    def _sum(self, columns: Iterable[Column], bound: int, two_chains: bool = False) -> Number:
        """Adds columns of up to two words, or with two chains of carries up to three."""
        opcode = op.add_in_chain if two_chains else op.add_with_carry
        zero, *cleared = self.code.emit_all(op.clear_carries) if two_chains else [self.code.zero]
        carries = [[carry] for carry in cleared] or [[]]
        words = []
        started = 0  # chains that may hold a carry
        for column in islice(chain(columns, repeat(())), words_for(bound)):
            present = [word for word in column if word is not self.code.zero]
            total, *addends = present or [self.code.zero]
            started = max(started, len(addends))
            for i, addend in enumerate(addends + [zero] * (started - len(addends))):
                total, *carries[i] = self.code.emit_all(opcode, total, addend, *carries[i])
            words.append(total)
        return Number(words, bound)
