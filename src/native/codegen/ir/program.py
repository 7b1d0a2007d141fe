"""One function as a list of instructions, which runs once or is the body of a loop."""

from collections.abc import Hashable, Sequence
from typing import Any

from . import opcodes as op
from .values import Block, Instruction, Kind, Opcode, Value

# The results of these opcodes are in memory from the start, so a machine reads each where needed.
IN_MEMORY = {op.load, op.constant, op.constant_lanes, op.constant_mask, op.constant_order}


class Program:
    """A looped function takes a public count of at least 1 after its pointers."""

    def __init__(self, name: str, parameters: Sequence[Block] = (), looped: bool = False) -> None:
        self.name, self.parameters, self.looped = name, parameters, looped
        self.instructions: list[Instruction] = []
        self._in_memory: dict[Hashable, Value] = {}
        self.zero = self.constant(0)

    def emit_all(self, opcode: Opcode, *operands: Value, detail: Any = None) -> list[Value]:
        self.instructions.append(Instruction(opcode, operands, detail))
        return self.instructions[-1].results

    def emit(self, opcode: Opcode, *operands: Value, detail: Any = None) -> Value:
        [result] = self.emit_all(opcode, *operands, detail=detail)
        return result

    def in_memory(self, opcode: Opcode, detail: Hashable) -> Value:
        """A constant, or what a place holds before this function writes it."""
        if (opcode, detail) not in self._in_memory:
            [self._in_memory[opcode, detail]] = Instruction(opcode, (), detail).results
        return self._in_memory[opcode, detail]

    def constant(self, value: int) -> Value:
        return self.in_memory(op.constant, value)

    def needed(self) -> list[Instruction]:
        """The stores and calls, and the instructions on which they depend."""
        wanted: set[Value] = set()
        kept = []
        for instruction in reversed(self.instructions):
            if not instruction.results or not wanted.isdisjoint(instruction.results):
                wanted.update(instruction.operands)
                kept.append(instruction)
        return kept[::-1]

    def callees(self) -> set[str]:
        return {i.detail.name for i in self.instructions if i.opcode is op.call}

    # These emit nothing where an operand, such as zero, makes the result trivial.

    def add(self, a: Value, b: Value) -> Value:
        if self.zero in (a, b):
            return b if a is self.zero else a
        return self.emit(op.add, a, b)

    def subtract(self, a: Value, b: Value) -> Value:
        return a if b is self.zero else self.emit(op.subtract, a, b)

    def shift_left(self, a: Value, bits: int) -> Value:
        return a if bits == 0 or a is self.zero else self.emit(op.shift_left, a, detail=bits)

    def shift_right(self, a: Value, bits: int) -> Value:
        shifted = self.emit(op.shift_right, a, detail=bits) if bits else a
        return shifted if shifted.bound else self.zero

    def regroup(self, parts: Sequence[Value], old: int, new: int, bits: int) -> list[Value]:
        """The low `bits` bits of a number in digits of `old` bits, in digits of `new` bits."""
        digits = [self.zero] * -(-bits // new)
        for i, part in enumerate(parts):
            at, end = old * i, min(old * (i + 1), bits)
            while at < end:
                k, shift = divmod(at, new)
                size = min(new - shift, end - at)
                piece, part = self.split(part, size)
                digits[k] = self.add(digits[k], self.shift_left(piece, shift))
                at += size
        return digits

    def split(self, a: Value, bits: int) -> tuple[Value, Value]:
        """(a mod 2^bits, a div 2^bits)"""
        high = self.shift_right(a, bits)
        if high is self.zero and a.kind is Kind.WORD:
            return a, high
        return self.emit(op.low_bits, a, self.constant((1 << bits) - 1)), high
