"""What the formulas ask of a field.

Elements are of two types. Factors can be multiplied, which gives a term. Terms can be added or
subtracted, which gives a factor. Each field propagates its carries on one of those two edges.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from ..ir.program import Program
from ..ir.values import Value
from .layout import Layout, is_goldilocks

SMALL_BITS = 24  # of a curve constant, such as (A + 2) / 4

Limbs = TypeVar("Limbs")


class Field(ABC, Generic[Limbs]):
    """Emits into one program. A type has a bound for each limb, or one for the whole number."""

    widest_radix: ClassVar[int]
    limbs_in_a_word: ClassVar[int] = 1

    def __init__(self, layout: Layout, code: Program) -> None:
        self.layout, self.code = layout, code

    @classmethod
    def halves_limbs(cls, p: int, limbs: int) -> bool:
        """Whether a product cuts its operands in two, so that the count of limbs must be even."""
        return is_goldilocks(p)

    @classmethod
    @abstractmethod
    def layout_of(cls, p: int) -> Layout: ...

    @classmethod
    @abstractmethod
    def loaded_bounds(cls, layout: Layout) -> list[int]:
        """Bounds that hold for any number with no more bits than p."""

    @classmethod
    @abstractmethod
    def word_bounds(cls, layout: Layout, bounds: Sequence[int]) -> Sequence[int]:
        """The largest value of each word of an element within these bounds."""

    @abstractmethod
    def from_words(self, words: Sequence[Value], bounds: Sequence[int]) -> Limbs:
        """The element that was loaded from a variable with these bounds."""

    @abstractmethod
    def to_words(self, a: Limbs) -> tuple[Sequence[Value], Sequence[int]]:
        """The words to store, and the bounds that the variable needs."""

    @abstractmethod
    def product(self, a: Limbs, b: Limbs) -> Limbs: ...

    @abstractmethod
    def square(self, a: Limbs) -> Limbs: ...

    @abstractmethod
    def small_product_plus(self, a: Limbs, small: Value, b: Limbs) -> Limbs:
        """The factor a small + b, for a factor a and a term b."""

    @abstractmethod
    def sum(self, a: Limbs, b: Limbs) -> Limbs: ...

    @abstractmethod
    def difference(self, a: Limbs, b: Limbs) -> Limbs: ...

    @abstractmethod
    def to_factor(self, a: Limbs) -> Limbs: ...

    @abstractmethod
    def to_term(self, a: Limbs) -> Limbs: ...

    @abstractmethod
    def load(self, words: Sequence[Value]) -> Limbs:
        """The factor in as many of the low bits of these words as p has."""

    @abstractmethod
    def least_residue(self, a: Limbs) -> Sequence[Value]:
        """The least residue of a term, in whole words that have room for a bit more than p."""

    @abstractmethod
    def select_word(self, mask: Value, if_set: Value, if_clear: Value) -> Value: ...

    @abstractmethod
    def select(self, mask: Value, if_set: Limbs, if_clear: Limbs) -> Limbs:
        """A choice by a secret mask."""
