"""What all x86-64 functions share: the System V calling convention, the frame, loops and calls.

The text is in AT&T syntax, with the macros of field/assembly.h.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from ..ir import opcodes as op
from ..ir.program import Program
from ..ir.values import Instruction, Kind, Place, Value
from .allocate import IMPLICIT, Allocator, Location, Move, Register, Shape, Step, home_of
from .frame import lay_out
from .schedule import place_stores

ARGUMENTS = ["%rdi", "%rsi", "%rdx", "%rcx"]
CALLER_SAVED = ["%rax", "%rcx", "%rdx", "%rsi", "%rdi", "%r8", "%r9", "%r10", "%r11"]
CALLEE_SAVED = ["%rbx", "%r13", "%r14", "%r15", "%r12", "%rbp"]
PAGE = 4096
STACK_ALIGNMENT = 16  # at a call


class Address(NamedTuple):
    base: str  # a register, or the label of the constants
    offset: int

    def __str__(self) -> str:
        if self.base.startswith("%"):
            return f"{self.offset}({self.base})"
        return f"{self.base}+{self.offset}(%rip)"


def line(mnemonic: str, *operands: object) -> str:
    return f"{mnemonic:<11} {', '.join(map(str, operands))}".rstrip()


class X86Function(ABC):
    """Writes one function. `prefix` begins the symbols of it and of those that it calls."""

    architecture = "x86_64"
    word_bytes: ClassVar[int]
    loads_for_reuse: ClassVar[bool] = False  # see Allocator

    def __init__(self, program: Program, prefix: str) -> None:
        self.program, self.prefix, self.symbol = program, prefix, prefix + program.name
        self.pointers = dict(zip(program.parameters, self.pointer_registers(), strict=False))
        self.code = place_stores(program, self.order(program.needed()))
        self._check_implicit_values()
        self.registers = self.value_registers()
        self.resident = {value: i for i, value in enumerate(self.resident_values())}
        self.steps = Allocator(
            self.code, self.shape, len(self.registers), self.resident, self.loads_for_reuse
        ).run()
        self.slots, self.frame_words = lay_out(self.steps, program.parameters)
        self.constants: dict[Value, int] = {}

    @abstractmethod
    def pointer_registers(self) -> Sequence[str]: ...

    @abstractmethod
    def value_registers(self) -> Sequence[str]: ...

    @abstractmethod
    def shape(self, instruction: Instruction) -> Shape: ...

    @abstractmethod
    def destroys(self, instruction: Instruction) -> set[Kind]:
        """The implicit values that do not outlive the instruction."""

    @abstractmethod
    def move(self, source: Location, target: Location) -> str:
        """It leaves the flags alone."""

    @abstractmethod
    def compute(self, step: Step) -> Iterator[str]: ...

    @abstractmethod
    def constant_words(self, value: Value) -> Sequence[int]: ...

    def order(self, code: list[Instruction]) -> list[Instruction]:
        return code

    def resident_values(self) -> Sequence[Value]:
        """What a loop finds in registers at the start of each pass."""
        return []

    def set_up(self) -> Iterator[str]:
        """What the body needs, once the frame is there."""
        yield from ()

    def clean_up(self) -> Iterator[str]:
        yield from ()

    def address(self, location: Place | Value) -> Address:
        if isinstance(location, Place):
            if location.block in self.pointers:
                return Address(self.pointers[location.block], self.word_bytes * location.offset)
            return Address("%rsp", self.word_bytes * (self.slots[location.block] + location.offset))
        if location in self.slots:
            return Address("%rsp", self.word_bytes * self.slots[location])
        index = self.constants.setdefault(location, len(self.constants))
        return Address(f"{self.symbol}_constants", self.word_bytes * index)

    def operand(self, location: Location) -> str:
        if isinstance(location, Register):
            return self.registers[location]
        return str(self.address(location))

    def text(self) -> str:
        counter = Address("%rsp", self.word_bytes * self.frame_words)
        arguments = dict(zip(ARGUMENTS, self.pointers.values(), strict=False))
        body = [line("movq", ARGUMENTS[len(arguments)], counter)] if self.program.looped else []
        body += [line("movq", *pair) for pair in reversed(arguments.items()) if len(set(pair)) > 1]
        body += self.set_up()
        homes = {register: home_of(value) for value, register in self.resident.items()}
        body += [self.move(home, register) for register, home in homes.items()]
        steps = [text for step in self.steps for text in self._step(step)]
        if self.program.looped:
            steps = [".p2align 5", "1:", *steps, line("decl", counter), line("jnz", "1b")]
        body += steps
        body += [self.move(r, home) for r, home in homes.items() if isinstance(home, Place)]
        body += self.clean_up()

        lines = "".join(f"    {text}\n" for text in self._with_frame(body))
        return f"{self._constants()}FUNCTION({self.symbol})\n{lines}END({self.symbol})\n"

    def _step(self, step: Move | Step) -> Iterator[str]:
        if isinstance(step, Move):
            yield self.move(*step)
        elif step.instruction.opcode is op.call:
            call = step.instruction.detail
            for place, register in zip(call.arguments, ARGUMENTS, strict=False):
                yield line("leaq", self.address(place), register)
            yield line("call", f"SYMBOL({self.prefix}{call.name})")
        else:
            yield from self.compute(step)

    def _with_frame(self, body: Sequence[str]) -> list[str]:
        used = "\n".join(body)
        saved = [register for register in CALLEE_SAVED if register in used]
        entry = [f"SAVE({register})" for register in saved]
        leave = [f"RESTORE({register})" for register in reversed(saved)]
        size = self.word_bytes * (self.frame_words + self.program.looped)
        if self.word_bytes > STACK_ALIGNMENT and (size or self.program.callees()):
            entry += [f"ALIGN_FRAME({self.word_bytes})", *self._grow(size, "GROW_ALIGNED_FRAME")]
            leave.insert(0, "LEAVE_ALIGNED_FRAME")
        elif size or self.program.callees():
            size += -(size + 8 * (1 + len(saved))) % STACK_ALIGNMENT
            entry += self._grow(size, "GROW_FRAME")
            leave.insert(0, f"SHRINK_FRAME({size})")
        return [*entry, *body, *leave, "ret"]

    def _grow(self, size: int, macro: str) -> Iterator[str]:
        """Touches each page on the way down, so that the frame cannot step over a guard page."""
        stride = PAGE - 64  # aligning the frame may already have taken the rest
        while size > stride:
            yield from (f"{macro}({stride})", "PROBE_STACK")
            size -= stride
        yield f"{macro}({size})"

    def _constants(self) -> str:
        rows = (", ".join(map(hex, self.constant_words(value))) for value in self.constants)
        data = "".join(f"    .quad {row}\n" for row in rows)
        return data and f"CONSTANTS({self.symbol}_constants)\n{data}"

    def _check_implicit_values(self) -> None:
        held: dict[Kind, Value] = {}
        for instruction in self.code:
            for operand in instruction.operands:
                if operand.kind in IMPLICIT and held.get(operand.kind) is not operand:
                    raise AssertionError(f"{self.symbol} overwrites a {operand.kind.name} too soon")
            for kind in IMPLICIT if instruction.opcode is op.call else self.destroys(instruction):
                held.pop(kind, None)
            held.update((x.kind, x) for x in instruction.results if x.kind in IMPLICIT)
