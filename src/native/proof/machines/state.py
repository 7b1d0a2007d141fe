"""Registers and memory, and the rules for touching them.

No address can depend on data, because a pointer is not a word: it comes from an argument, the stack
pointer or a symbol, and only a number in the instruction itself can be added to it.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from ..algebra.words import UnprovedError, Word

Lanes = tuple[Word, ...]
T = TypeVar("T")
LARGEST_FRAME = 1 << 14


@dataclass(eq=False)
class Region:
    """The bytes from `start` to `end`, counted from an address with this alignment."""

    name: str
    start: int
    end: int
    alignment: int
    is_writable: bool = True
    may_alias: bool = False  # whether it may be the same memory as the first argument


class Pointer(NamedTuple):
    region: Region
    offset: int

    def plus(self, offset: int) -> "Pointer":
        return Pointer(self.region, self.offset + offset)


class Cell(NamedTuple):
    region: Region
    offset: int
    size: int

    def __str__(self) -> str:
        return f"the {self.size} bytes at {self.offset} in {self.region.name}"


@dataclass(frozen=True)
class Opaque:
    """A value that can be moved, and not computed with."""

    name: object


COUNT, COUNT_LESS_ONE = Opaque("the count"), Opaque("the count less one")
ANYTHING = Opaque("anything")


def as_type(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        wanted = "an address" if kind is Pointer else "data of this size"
        raise UnprovedError(f"an operand is not {wanted}")
    return value


class State:
    """A location is a cell of memory, or the name of a register, a flag or a C variable.

    Inputs are opaque until `start`, which a loop calls at its head. So whatever else the loop finds
    there is the same for all inputs.
    """

    def __init__(self, arguments: list[Region], inputs: Mapping[Cell, object], width: int) -> None:
        self.arguments, self.inputs, self.width = arguments, inputs, width
        self.values: dict[Hashable, object] = {cell: Opaque(cell) for cell in inputs}
        self.stored_at: dict[Cell, str] = {}
        self.jobs, self.has_crossed_lanes = width // 8, False  # lane i is job i mod jobs
        self._at_start: dict[Hashable, object] = {}
        self._after_a_pass: dict[Hashable, object] | None = None
        self._untouched: set[Hashable] = set()
        self._live: set[Hashable] = set()  # read before they are written

    def get(self, location: Hashable) -> object:
        if location not in self.values:
            raise UnprovedError(f"nothing is known of {location}")
        if location in self._untouched:
            self._live.add(location)
        return self.values[location]

    def put(self, location: Hashable, value: object) -> None:
        self._untouched.discard(location)
        self.values[location] = value

    def forget(self, *locations: Hashable) -> None:
        for location in locations:
            self.values.pop(location, None)

    def note_moves(self, sources: list[int]) -> None:
        """Lane i takes lane sources[i]."""
        self.has_crossed_lanes |= any((i - source) % self.jobs for i, source in enumerate(sources))

    def cell(self, pointer: Pointer, size: int) -> Cell:
        cell = Cell(*pointer, size)
        if not cell.region.start <= cell.offset <= cell.region.end - size:
            raise UnprovedError(f"{cell} lie outside it")
        if cell.offset % size or cell.region.alignment % size:
            raise UnprovedError(f"{cell} may not be aligned")
        return cell

    def load(self, pointer: Pointer, size: int) -> object:
        """Refuses a load that a store to the first argument would have overwritten, had the two
        arguments aliased. So a run that passes is the same if they do alias."""
        cell = self.cell(pointer, size)
        if cell.region.may_alias and (self.arguments[0], *cell[1:]) in self.stored_at:
            raise UnprovedError(f"{cell} are overwritten if that is also the first argument")
        return self.get(cell)

    def store(self, pointer: Pointer, size: int, value: object, place: str) -> None:
        """Cells of two sizes never overlap, so no lane of a vector can be read as a word."""
        region, offset, _ = cell = self.cell(pointer, size)
        if not region.is_writable:
            raise UnprovedError(f"{region.name} must not be written")
        if region in self.arguments and size != self.width:
            raise UnprovedError(f"{cell} are only part of a word")
        if size < self.width:
            self.forget(Cell(region, offset - offset % self.width, self.width))
        self.forget(*(Cell(region, at, 8) for at in range(offset, offset + size, 8)))
        self.put(cell, value)
        self.stored_at[cell] = place

    def move_stack(self, register: str, top: Pointer) -> None:
        """What lies below the stack pointer is lost, since a signal's handler may overwrite it."""
        if not -LARGEST_FRAME < top.offset <= top.region.end:
            raise UnprovedError("the stack pointer leaves the frame")
        for offset in range(top.region.start, top.offset):
            self.forget(*(Cell(top.region, offset, size) for size in (8, self.width)))
        top.region.start = top.offset
        self.put(register, top)

    def start(self) -> None:
        self._at_start, self._untouched = dict(self.values), set(self.values)
        for location, value in self._at_start.items():
            if isinstance(value, Opaque) and isinstance(value.name, Cell):
                self.values[location] = self.inputs[value.name]

    def end_pass(self) -> None:
        self._after_a_pass = dict(self.values)

    def check_induction(self) -> None:
        """After the return. A second pass must find what a second call would have set up."""
        if self._after_a_pass is None:
            raise UnprovedError("it has no loop")
        following = {Opaque(cell): self.get(cell) for cell in self.inputs}
        following[COUNT] = COUNT_LESS_ONE
        for location in self._live:
            before = self._at_start[location]
            expected = following.get(before, before) if isinstance(before, Opaque) else before
            if expected != ANYTHING and self._after_a_pass.get(location) != expected:
                raise UnprovedError(f"the loop's next pass finds a wrong value in {location}")
