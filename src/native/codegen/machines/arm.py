"""A NEON function on aarch64, under the standard calling convention. It calls no other."""

from collections.abc import Sequence

from ..ir.program import Program
from ..ir.values import FULL_WORD, WORD_BITS, Instruction, Place, Value
from .allocate import Location, Move, Register, Shape, Step
from .assembly import AssemblyFunction, frame_strides, grow_frame, line
from .neon import in_place, is_anchor, translated
from .schedule import shorten_lives

ARGUMENTS = ["x0", "x1", "x2", "x3"]
CONSTANTS = "x9"
CALLEE_SAVED = range(8, 16)
_VECTORS = [*range(8), *range(16, 32), *CALLEE_SAVED]  # saved ones last: short functions skip them


class NeonFunction(AssemblyFunction):
    architecture = "aarch64"
    stack_pointer = "sp"
    word_bytes = 16

    def __init__(self, program: Program, prefix: str) -> None:
        super().__init__(translated(program), prefix)

    def pointer_registers(self) -> Sequence[str]:
        return ARGUMENTS

    def value_registers(self) -> Sequence[str]:
        return [f"v{number}" for number in _VECTORS]

    def order(self, code: list[Instruction]) -> list[Instruction]:
        return shorten_lives(code, is_anchor)

    def shape(self, instruction: Instruction) -> Shape:
        return Shape(overwritten=0) if instruction.opcode is in_place else Shape()

    def constant_words(self, value: Value) -> Sequence[int]:
        return value.source.detail & FULL_WORD, value.source.detail >> WORD_BITS

    def move(self, source: Location, target: Location) -> str:
        if not isinstance(target, Register):
            assert isinstance(source, Register)
            return line("str", f"q{_VECTORS[source]}", self._address(target))
        if isinstance(source, Register):
            return line("mov", *(f"{self.registers[x]}.16b" for x in (target, source)))
        return line("ldr", f"q{_VECTORS[target]}", self._address(source))

    def lines(self) -> Sequence[str]:
        body = [self.move(*x) if isinstance(x, Move) else self._compute(x) for x in self.steps]
        if self.program.looped:
            count = f"w{len(self.pointers)}"
            body = [".p2align 5", "1:", *body, line("subs", count, count, 1), line("b.ne", "1b")]
        if self.constants:
            body.insert(0, f"ADDRESS_OF({CONSTANTS}, {self.constants_label})")

        targets = (x.target if isinstance(x, Move) else x.results[0] for x in self.steps)
        written = {_VECTORS[target] for target in targets if isinstance(target, Register)}
        saved = sorted(written.intersection(CALLEE_SAVED))
        slots = [f"{number}, {self.word_bytes * i}" for i, number in enumerate(saved)]
        if size := self.word_bytes * self.frame_words:
            body = [*grow_frame(size), *body, *(f"SHRINK_FRAME({x})" for x in frame_strides(size))]
        if size := self.word_bytes * len(saved):
            entry = [f"GROW_FRAME({size})", *(f"SAVE({slot})" for slot in slots)]
            body = [*entry, *body, *(f"RESTORE({slot})" for slot in slots), f"SHRINK_FRAME({size})"]
        return [*body, "ret"]

    def _compute(self, step: Step) -> str:
        operands = step.operands[step.instruction.opcode is in_place :]
        names = [self.registers[x] for x in (*step.results, *operands) if isinstance(x, Register)]
        return line(*step.instruction.detail.format(*names).split(" ", 1))

    def _address(self, location: Place | Value) -> str:
        base, offset = self.base_and_offset(location)
        return f"[{CONSTANTS if base == self.constants_label else base}, {offset}]"
