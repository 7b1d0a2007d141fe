"""The types that generated functions take, and the bounds of those types in one field."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..fields.field import SMALL_BITS, Field
from ..fields.layout import Layout
from ..fields.montgomery import Modulus, Montgomery
from ..ir.values import FULL_WORD, WORD_BITS, Block

FACTOR, TERM = "fe_factor", "fe_term"
SMALL = "fe_small"  # one word, which holds a curve constant
BITS = "fe_bits"  # one word, which holds secret decisions from its top bit down
WORDS = "fe_words"  # a little-endian string of bytes in whole words, with room for more bits than p
NUMBER = "fe_number"  # limbs of a number with no more bits than p, which are never written

_WORD_BOUNDS = {SMALL: (1 << SMALL_BITS) - 1, BITS: FULL_WORD}


class Record(NamedTuple):
    """A C structure. It begins with an array named `coordinate`, unless that would be empty."""

    name: str
    coordinates: int
    others: Sequence[tuple[str, str]] = ()  # the name and the type of each
    coordinate_type: str = TERM

    def members(self) -> list[tuple[str, str]]:
        names = (f"coordinate[{i}]" for i in range(self.coordinates))
        return [*((name, self.coordinate_type) for name in names), *self.others]


# The second parameter of every function for a prime that is known at run time.
MODULUS = Record("fe_modulus", len(Modulus._fields), (), NUMBER)


class Function(NamedTuple):
    """A generated function. It takes a pointer for each parameter, and writes only through the
    first.

    The formula gets a variable for each parameter, or a list of them for a record.
    """

    name: str
    parameters: Mapping[str, str | Record]
    formula: Callable[..., None]
    looped: bool = False
    may_alias: bool = True  # whether the first argument may be the same memory as another


class BoundsWidenedError(Exception):
    """What has been emitted under the old bounds must be emitted again."""


class Types:
    """The bounds of a factor and of a term. They start as those of a freshly loaded number."""

    def __init__(self, field: type[Field[Any]], layout: Layout) -> None:
        self.field, self.layout = field, layout
        self.is_at_run_time = issubclass(field, Montgomery)
        self.bounds = dict.fromkeys((FACTOR, TERM), field.loaded_bounds(layout))

    def admit(self, type_name: str, bounds: Sequence[int]) -> None:
        widened = list(map(max, self.bounds[type_name], bounds))
        if widened != self.bounds[type_name]:
            self.bounds[type_name] = widened
            raise BoundsWidenedError

    def words(self, type_name: str) -> Sequence[int]:
        """The bound of each word."""
        if type_name in _WORD_BOUNDS:
            return [_WORD_BOUNDS[type_name]]
        if type_name == WORDS:
            return [FULL_WORD] * (self.layout.p.bit_length() // WORD_BITS + 1)
        if type_name == NUMBER:
            return self.layout.cut(self.layout.p)
        return self.field.word_bounds(self.layout, self.bounds[type_name])

    def block(self, name: str, kind: str | Record, may_alias: bool = True) -> Block:
        members = [("", kind)] if isinstance(kind, str) else kind.members()
        names, bounds = [], []
        for member, type_name in members:
            for i, bound in enumerate(self.words(type_name)):
                names.append(f"{member}.limb[{i}]".lstrip("."))
                bounds.append(bound)
        c_type = kind if isinstance(kind, str) else kind.name
        return Block(name, c_type, names, bounds, may_alias)
