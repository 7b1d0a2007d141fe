"""What the assembly of every machine shares: the passes, the frame's layout and the constants.

The text uses the macros of field/assembly.h.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from ..ir.program import Program
from ..ir.values import Instruction, Place, Value
from .allocate import Allocator, Location, Shape
from .frame import lay_out
from .schedule import place_stores

PAGE = 4096


def line(mnemonic: str, *operands: object) -> str:
    return f"{mnemonic:<11} {', '.join(map(str, operands))}".rstrip()


def frame_strides(size: int) -> list[int]:
    """The steps in which a frame grows. A touch of the stack after each but the last ensures that
    the frame cannot step over a guard page."""
    stride = PAGE - 64  # aligning the frame may already have taken the rest
    whole = max(size - 1, 0) // stride
    return [*[stride] * whole, size - whole * stride]


def grow_frame(size: int, macro: str = "GROW_FRAME") -> list[str]:
    return [text for x in frame_strides(size) for text in ("PROBE_STACK", f"{macro}({x})")][1:]


class AssemblyFunction(ABC):
    """Writes one function. `prefix` begins its symbol, and the symbols of its callees."""

    architecture: ClassVar[str]
    stack_pointer: ClassVar[str]
    word_bytes: ClassVar[int]
    loads_for_reuse: ClassVar[bool] = False  # see Allocator

    def __init__(self, program: Program, prefix: str) -> None:
        self.program, self.prefix, self.symbol = program, prefix, prefix + program.name
        self.pointers = dict(zip(program.parameters, self.pointer_registers(), strict=False))
        self.code = place_stores(program, self.order(program.needed()))
        self.registers = self.value_registers()
        self.resident = {value: i for i, value in enumerate(self.resident_values())}
        self.steps = Allocator(
            self.code, self.shape, len(self.registers), self.resident, self.loads_for_reuse
        ).run()
        self.slots, self.frame_words = lay_out(self.steps, program.parameters)
        self.constants: dict[Value, int] = {}
        self.constants_label = f"{self.symbol}_constants"

    @abstractmethod
    def pointer_registers(self) -> Sequence[str]: ...

    @abstractmethod
    def value_registers(self) -> Sequence[str]: ...

    @abstractmethod
    def shape(self, instruction: Instruction) -> Shape: ...

    @abstractmethod
    def move(self, source: Location, target: Location) -> str:
        """An instruction that copies a word, and leaves the flags alone."""

    @abstractmethod
    def constant_words(self, value: Value) -> Sequence[int]: ...

    @abstractmethod
    def lines(self) -> Sequence[str]:
        """From the entry to the return."""

    def order(self, code: list[Instruction]) -> list[Instruction]:
        return code

    def resident_values(self) -> Sequence[Value]:
        """What a loop finds in registers at the start of each pass."""
        return []

    def base_and_offset(self, location: Place | Value) -> tuple[str, int]:
        """A register or the label of the constants, and the bytes from there."""
        if isinstance(location, Place) and location.block in self.pointers:
            base, word = self.pointers[location.block], location.offset
        elif isinstance(location, Place):
            base, word = self.stack_pointer, self.slots[location.block] + location.offset
        elif location in self.slots:
            base, word = self.stack_pointer, self.slots[location]
        else:
            base = self.constants_label
            word = self.constants.setdefault(location, len(self.constants))
        return base, self.word_bytes * word

    def text(self) -> str:
        lines = "".join(f"    {text}\n" for text in self.lines())
        rows = (", ".join(map(hex, self.constant_words(value))) for value in self.constants)
        data = "".join(f"    .quad {row}\n" for row in rows)
        data = data and f"CONSTANTS({self.constants_label})\n{data}"
        return f"{data}FUNCTION({self.symbol})\n{lines}END({self.symbol})\n"
