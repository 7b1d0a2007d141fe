"""What is known of each word that a function computes.

Sums and products are exact, over the integers. The only other operation is to split a word x into
x = q 2^k + r, with new variables q and r. Every shift, mask, carry and overflow is such a split.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from .polynomial import Monomial, Polynomial


class UnprovedError(Exception):
    """The message says what could not be shown."""


class Word:
    """An integer from `low` to `high`. A register of n bits holds it modulo 2^n."""

    __slots__ = "high", "low", "value"

    def __init__(self, value: Polynomial, low: int, high: int) -> None:
        self.value, self.low, self.high = value, low, high

    def __add__(self, other: "Word") -> "Word":
        return Word(self.value + other.value, self.low + other.low, self.high + other.high)

    def __sub__(self, other: "Word") -> "Word":
        return Word(self.value - other.value, self.low - other.high, self.high - other.low)

    def __mul__(self, other: "Word") -> "Word":
        corners = [x * y for x in (self.low, self.high) for y in (other.low, other.high)]
        return Word(self.value * other.value, min(corners), max(corners))

    def __lshift__(self, bits: int) -> "Word":
        return Word(self.value * (1 << bits), self.low << bits, self.high << bits)

    def known(self, what: str) -> int:
        """The value of a word that is the same for all inputs, once the secret bit is fixed."""
        if self.low != self.high:
            raise UnprovedError(f"{what} depends on the data")
        return self.low


@cache
def constant(value: int) -> Word:
    return Word(Polynomial.of(value), value, value)


ZERO = constant(0)


@dataclass(slots=True)
class Variable:
    low: int
    high: int
    place: str  # where it was made
    equals: Polynomial | None = None  # for residues.py
    scaled: tuple[Polynomial, int] | None = None  # (x, k) if it is x / 2^k, for bounds.py


class Split(NamedTuple):
    source: Word
    bits: int
    remainder: int
    quotient: int | None  # None if the remainder only names the source


def exclusive_or(a: Polynomial, b: Polynomial) -> Polynomial:
    """Of two bits."""
    return a + b - 2 * a * b


class Ledger:
    """The variables of one run of one function."""

    def __init__(self, choice: bool | None = None) -> None:
        """With a `choice`, the run assumes that value for each carry that becomes a mask."""
        self.choice, self.chosen = choice, list[int]()
        self.place = "the input"
        self.variables: list[Variable] = []
        self.splits: list[Split] = []
        self._parts: dict[tuple[frozenset[tuple[Monomial, int]], int], tuple[Word, Word]] = {}
        self._names: dict[Word, Word] = {}

    def variable(self, low: int, high: int) -> Word:
        self.variables.append(Variable(low, high, self.place))
        return Word(Polynomial({(len(self.variables) - 1,): 1}), low, high)

    def variables_read(self, results: Iterable[Word]) -> set[int]:
        words = [*results, *(split.source for split in self.splits)]
        return {index for word in words for monomial in word.value for index in monomial}

    def sources(self, index: int) -> set[int]:
        """A variable, and all those that it was computed from."""
        found = {index}
        for split in reversed(self.splits):
            if split.remainder in found or split.quotient in found:
                found.update(*split.source.value)
        return found

    def interval(self, polynomial: dict[Monomial, int]) -> tuple[int, int]:
        """Bounds a polynomial term by term. Terms that have cancelled, as Karatsuba's do, add
        nothing."""
        total_low = total_high = 0
        for monomial, coefficient in polynomial.items():
            low = high = coefficient
            for index in monomial:
                x = self.variables[index]
                if low >= 0 and x.low >= 0:
                    low, high = low * x.low, high * x.high
                else:
                    corners = low * x.low, low * x.high, high * x.low, high * x.high
                    low, high = min(corners), max(corners)
            total_low, total_high = total_low + low, total_high + high
        return total_low, total_high

    def split(self, x: Word, bits: int) -> tuple[Word, Word]:
        """(x mod 2^bits, x div 2^bits). Equal polynomials get the same parts."""
        key = frozenset(x.value.items()), bits
        if key not in self._parts:
            low, high = self.interval(x.value)
            self._parts[key] = self._split(Word(x.value, max(low, x.low), min(high, x.high)), bits)
        return self._parts[key]

    def _split(self, x: Word, bits: int) -> tuple[Word, Word]:
        if x.low >> bits == x.high >> bits:
            return x - constant(x.low >> bits << bits), constant(x.low >> bits)
        whole = Polynomial({m: c >> bits for m, c in x.value.items() if c >> bits << bits == c})
        if whole:  # If the other terms fit below 2^bits, as single bits do, the parts are exact.
            rest = x.value - whole * (1 << bits)
            if (low := self.interval(rest))[0] >= 0 and not low[1] >> bits:
                return Word(rest, *low), Word(whole, x.low >> bits, x.high >> bits)
        index = len(self.variables)
        remainder = self.variable(0, (1 << bits) - 1)
        quotient = self.variable(x.low >> bits, x.high >> bits)
        self.variables[index].equals = Polynomial(x.value | {(index + 1,): -1 << bits})
        self.variables[index + 1].scaled = Polynomial(x.value | {(index,): -1}), bits
        self.splits.append(Split(x, bits, index, index + 1))
        return remainder, quotient

    def named(self, x: Word) -> Word:
        """x as one variable, whose bound can then be better than those of its terms."""
        if len(x.value) <= 1:
            return x
        if x not in self._names:
            index, self._names[x] = len(self.variables), self.variable(x.low, x.high)
            self.variables[index].equals, self.variables[index].scaled = x.value, (x.value, 0)
            self.splits.append(Split(x, 0, index, None))
        return self._names[x]

    def unsigned(self, x: Word, bits: int = 64) -> Word:
        """What the low bits of a register mean, if it holds x."""
        return x if x.low >= 0 and not x.high >> bits else self.split(x, bits)[0]

    def signed(self, x: Word, bits: int = 64) -> Word:
        half = constant(1 << bits - 1)
        match list(x.value.items()):
            case [((index,), half.low)] if self.choice is not None:
                x = self._assume_the_choice(index) * half
        if -half.low <= x.low and x.high < half.low:
            return x
        return self.unsigned(x + half, bits) - half

    def _assume_the_choice(self, index: int) -> Word:
        carry, value = self.variables[index], int(bool(self.choice))
        if index not in self.chosen and (carry.low, carry.high) != (0, 1):
            raise UnprovedError("a mask is made of more than one bit")
        carry.low = carry.high = value
        self.chosen.append(index)
        return constant(value)

    def bits_of(self, x: Word, count: int) -> list[Word]:
        """The low `count` bits of x, where `count` is a power of two."""
        if count == 1:
            return [self.unsigned(x, 1)]
        return [bit for part in self.split(x, count // 2) for bit in self.bits_of(part, count // 2)]

    def exclusive_or(self, x: Word, y: Word, bits: int = 64) -> Word:
        pairs = zip(self.bits_of(x, bits), self.bits_of(y, bits), strict=True)
        differences = (Word(exclusive_or(a.value, b.value), 0, 1) for a, b in pairs)
        return sum((bit << i for i, bit in enumerate(differences)), ZERO)

    def shift_right(self, x: Word, count: int, bits: int = 64) -> Word:
        return self.split(self.unsigned(x, bits), count)[1]

    def masked(self, x: Word, y: Word) -> Word:
        """x & y, where one of them is a constant 2^k - 1."""
        for word, mask in (x, y), (y, x):
            if 0 <= mask.low == mask.high < 1 << 64 and not mask.low & mask.low + 1:
                low = self.split(word, mask.low.bit_length())[0]
                is_plain = all(len(monomial) < 2 and c > 0 for monomial, c in low.value.items())
                return low if is_plain else self.named(low)
        raise UnprovedError("neither operand is a mask of low bits")

    def select(self, mask: Word, if_set: Word, if_clear: Word) -> Word:
        bits = self.unsigned(mask).known("the mask")
        if bits not in (0, 2**64 - 1):
            raise UnprovedError("the mask is neither all ones nor all zeros")
        return if_set if bits else if_clear
