"""What an instruction list is made of: values, instructions, and places in memory."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from math import log2
from typing import Any, NamedTuple

WORD_BITS = 64
FULL_WORD = (1 << WORD_BITS) - 1


class BoundError(Exception):
    """The arithmetic is not safe with this number of limbs and this radix."""


def words_of(value: int) -> list[int]:
    """Least significant first."""
    return [value >> shift & FULL_WORD for shift in range(0, value.bit_length(), WORD_BITS)]


def as_power(bound: int) -> str:
    return f"2^{log2(bound):.2f}" if bound > 0 else "0"


def require_fit(bound: int, bits: int, what: str) -> None:
    if bound >> bits:
        raise BoundError(f"{what} can reach {as_power(bound)}, which does not fit {bits} bits")


class Kind(IntEnum):
    WORD = auto()  # 64 bits in each lane
    WIDE = auto()  # 128 bits
    MASK = auto()  # all ones or all zeros in each lane; may be secret
    ORDER = auto()  # for each lane, the lane that it takes in a permutation; may be secret
    # A machine holds only one value of each kind below at a time.
    CARRY = auto()
    SECOND_CARRY = auto()
    CONDITION = auto()
    MULTIPLIER = auto()


class Range(NamedTuple):
    """The result of an opcode: an integer from `low` to `bound` in every lane.

    The machine holds the integer modulo 2^64, or 2^128 if it is wide. So a sum or a difference may
    pass those limits for a while. An opcode that needs the integer itself checks that it is within
    them.
    """

    kind: Kind
    low: int
    bound: int


# Given the operands and then the detail, an opcode checks them and gives the range of each result.
Opcode = Callable[..., Range | list[Range]]


class Instruction:
    """`detail` is what is known when the code is written: a shift, a constant, lanes or a place."""

    __slots__ = "detail", "opcode", "operands", "results"

    def __init__(self, opcode: Opcode, operands: Sequence["Value"], detail: Any = None) -> None:
        self.opcode, self.operands, self.detail = opcode, operands, detail
        derived = opcode(*operands) if detail is None else opcode(*operands, detail)
        ranges = derived if isinstance(derived, list) else [derived]
        self.results = [Value(self, *result) for result in ranges]


class Value:
    """A result of an instruction. Only that instruction's opcode says what its range is."""

    __slots__ = "bound", "expansion", "kind", "low", "source"

    def __init__(self, source: Instruction, kind: Kind, low: int, bound: int) -> None:
        self.source, self.kind, self.low, self.bound = source, kind, low, bound
        self.expansion: Any = None  # cached by opcodes.py, on first use


@dataclass(frozen=True, eq=False)
class Block:
    """Consecutive words of memory, each with the largest value that it may hold.

    A block is an argument of the function, or else lies in its stack frame. An argument that is
    written may be the same as any other argument, but overlaps none in part.
    """

    name: str
    c_type: str
    members: Sequence[str]  # each word's name in that type
    bounds: Sequence[int]
    may_alias: bool = True  # or else it is apart from every other argument


class Place(NamedTuple):
    block: Block
    offset: int

    @property
    def bound(self) -> int:
        return self.block.bounds[self.offset]

    def plus(self, words: int) -> "Place":
        return Place(self.block, self.offset + words)


class Call(NamedTuple):
    """A call with a pointer to each place. The function writes the first and reads the others."""

    name: str
    parameters: Sequence[Block]
    arguments: Sequence[Place]

    def words(self, index: int) -> list[Place]:
        return [self.arguments[index].plus(i) for i in range(len(self.parameters[index].bounds))]
