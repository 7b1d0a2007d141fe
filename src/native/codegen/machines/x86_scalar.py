"""Full words in the general registers, with BMI2 and ADX."""

from collections.abc import Iterator, Sequence

from ..ir import opcodes as op
from ..ir.values import WORD_BITS, Instruction, Kind, Opcode, Value
from .allocate import Location, Shape, Step
from .assembly import line
from .x86 import CALLEE_SAVED, CALLER_SAVED, X86Function

MULTIPLIER = "%rdx"  # which mulx reads

_SUM = Shape(in_memory=1, overwritten=0, commuting=(0, 1))
_IN_PLACE = Shape(overwritten=0)
_SHAPES: dict[Opcode, Shape] = {
    op.to_multiplier: Shape(in_memory=0),
    op.multiply_full: Shape(in_memory=1),
    op.multiply_low: Shape(in_memory=0),
    op.clear_carries: Shape(),
    op.add: _SUM,
    op.exclusive_or: _SUM,
    op.add_with_carry: _SUM,
    op.add_in_chain: _SUM,
    op.subtract_with_borrow: Shape(in_memory=1, overwritten=0),
    op.low_bits: Shape(in_memory=1, overwritten=0),
    op.shift_left: _IN_PLACE,
    op.shift_right: _IN_PLACE,
    op.shift_pair_right: _IN_PLACE,
    op.top_bit_mask: _IN_PLACE,
    op.drop_top_bit: _IN_PLACE,
    op.condition: Shape(in_memory=0),
    op.move_if: Shape(in_memory=1, overwritten=2),  # cmov reads its source whether or not it moves
}
_KEEP_THE_FLAGS = {op.to_multiplier, op.multiply_full, op.add_in_chain, op.move_if, op.store}


class ScalarFunction(X86Function):
    word_bytes = 8

    def pointer_registers(self) -> Sequence[str]:
        return CALLEE_SAVED if self.program.callees() else ["%rdi", "%rsi", "%rcx", "%r8"]

    def value_registers(self) -> Sequence[str]:
        taken = {MULTIPLIER, *self.pointers.values()}
        return [register for register in CALLER_SAVED + CALLEE_SAVED if register not in taken]

    def shape(self, instruction: Instruction) -> Shape:
        return _SHAPES[instruction.opcode]

    def destroys(self, instruction: Instruction) -> set[Kind]:
        if instruction.opcode in _KEEP_THE_FLAGS:
            return {Kind.CONDITION} if instruction.opcode is op.add_in_chain else set()
        return {Kind.CARRY, Kind.SECOND_CARRY, Kind.CONDITION}

    def constant_words(self, value: Value) -> Sequence[int]:
        return [value.source.detail]

    def move(self, source: Location, target: Location) -> str:
        return line("movq", self._source(source, WORD_BITS), self.operand(target))

    def compute(self, step: Step) -> Iterator[str]:
        opcode, detail = step.instruction.opcode, step.instruction.detail
        operands = step.operands
        out = [self.registers[result] for result in step.results if result is not None]
        takes_carry = len(operands) == 3
        match opcode:
            case op.to_multiplier:
                yield line("movq", self._source(operands[0], WORD_BITS), MULTIPLIER)
            case op.multiply_full:
                yield line("mulxq", self._source(operands[1]), *out)
            case op.multiply_low:
                yield line("imulq", f"${detail}", self._source(operands[0]), *out)
            case op.clear_carries:
                yield line("xorq", *out, *out)
            case op.exclusive_or:
                yield line("xorq", self._source(operands[1], 32), *out)
            case op.add | op.add_with_carry:
                yield line("adcq" if takes_carry else "addq", self._source(operands[1], 32), *out)
            case op.add_in_chain:
                is_first = step.instruction.operands[2].kind is Kind.CARRY
                yield line("adcxq" if is_first else "adoxq", self._source(operands[1]), *out)
            case op.subtract_with_borrow:
                yield line("sbbq" if takes_carry else "subq", self._source(operands[1], 32), *out)
            case op.low_bits:
                yield line("andq", self._source(operands[1], 32), *out)
            case op.shift_left:
                yield line("shlq", f"${detail}", *out)
            case op.shift_right:
                yield line("shrq", f"${detail}", *out)
            case op.shift_pair_right:
                yield line("shldq", f"${WORD_BITS - detail}", self._source(operands[1]), *out)
            case op.top_bit_mask:
                yield line("sarq", f"${WORD_BITS - 1}", *out)
            case op.drop_top_bit:
                yield line("addq", *out, *out)
            case op.condition:
                yield line("cmpq", "$0", self._source(operands[0]))
            case op.move_if:
                yield line("cmovneq", self._source(operands[1]), *out)

    def _source(self, location: Location | None, immediate_bits: int = 0) -> str:
        """A constant is an immediate if it fits, once extended by its sign."""
        if location is None:
            return MULTIPLIER
        if immediate_bits and isinstance(location, Value) and location.source.opcode is op.constant:
            signed = location.bound - (location.bound >> WORD_BITS - 1 << WORD_BITS)
            if max(signed, ~signed).bit_length() < immediate_bits:
                return f"${signed:#x}"
        return self.operand(location)
