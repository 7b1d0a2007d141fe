"""Lanes of 64 bits in the vector registers: AVX2, and AVX-512 with IFMA."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import ClassVar

from ..ir import opcodes as op
from ..ir.values import FULL_WORD, WORD_BITS, Instruction, Kind, Opcode, Value, as_power
from .allocate import Location, Register, Shape, Step
from .assembly import line
from .frame import memory_operands
from .schedule import hide_latency, shorten_lives
from .x86 import ARGUMENTS, CALLEE_SAVED, CALLER_SAVED, Address, X86Function

_COMMUTING = Shape(in_memory=1, commuting=(0, 1))
_ACCUMULATING = Shape(in_memory=2, overwritten=0, commuting=(1, 2))
_FIRST_IN_MEMORY, _SECOND_IN_MEMORY = Shape(in_memory=0), Shape(in_memory=1)
# Orders that are alike in both halves of a register have a faster instruction.
_WITHIN_HALVES = {(1, 0, 3, 2): 0x4E, (0, 0, 2, 2): 0x44}


def _packed(fields: Sequence[int | None], bits: int) -> int:
    return sum((field or 0) << bits * i for i, field in enumerate(fields))


class VectorFunction(X86Function):
    """What both instruction sets encode alike."""

    loads_for_reuse = True
    register_count: ClassVar[int]
    copy: ClassVar[str]
    shapes: ClassVar[dict[Opcode, Shape]] = {
        op.add: _COMMUTING,
        op.subtract: _SECOND_IN_MEMORY,
        op.low_bits: _COMMUTING,
        op.exclusive_or: _COMMUTING,
        op.drop_top_bit: Shape(),
        op.permute: _FIRST_IN_MEMORY,
        op.permute_by: _SECOND_IN_MEMORY,
    }

    def pointer_registers(self) -> Sequence[str]:
        return CALLEE_SAVED if self.program.callees() else ARGUMENTS

    def value_registers(self) -> Sequence[str]:
        width = "z" if self.word_bytes == 64 else "y"
        return [f"%{width}mm{i}" for i in range(self.register_count)]

    def order(self, code: list[Instruction]) -> list[Instruction]:
        return shorten_lives(code)

    def shape(self, instruction: Instruction) -> Shape:
        if instruction.opcode is op.shift_left and instruction.detail == 1:
            return Shape()  # it becomes an addition, which more ports take
        return self.shapes[instruction.opcode]

    def destroys(self, instruction: Instruction) -> set[Kind]:
        return set()

    def constant_words(self, value: Value) -> Sequence[int]:
        detail = value.source.detail
        if value.kind is Kind.MASK:
            return [FULL_WORD * chosen for chosen in detail]
        if value.kind is Kind.ORDER:  # of 32-bit halves, for vpermd
            return [_packed([2 * lane, 2 * lane + 1], 32) for lane in detail]
        return detail if isinstance(detail, tuple) else [detail] * (self.word_bytes // 8)

    def move(self, source: Location, target: Location) -> str:
        if source is self.program.zero:
            return self.clear(self.operand(target))
        return line(self.copy, self.operand(source), self.operand(target))

    def clear(self, register: str) -> str:
        return line("vpxor", register, register, register)

    def clean_up(self) -> Iterator[str]:
        yield "vzeroupper"  # or else a caller's SSE instructions would be slowed

    def compute(self, step: Step) -> Iterator[str]:
        operands = [self.operand(x) for x in step.operands if x is not None]
        out = "".join(self.registers[result] for result in step.results if result is not None)
        *first, last = self.encode(step.instruction, operands, out)
        [result] = step.instruction.results
        yield from first
        yield f"{last:<56} // {as_power(result.bound)}" if result.kind is Kind.WORD else last

    def encode(self, instruction: Instruction, operands: list[str], out: str) -> list[str]:
        detail = instruction.detail
        match instruction.opcode:
            case op.add:
                return [self.commuting("vpaddq", operands, out)]
            case op.subtract:
                return [line("vpsubq", *reversed(operands), out)]
            case op.shift_left if detail > 1:
                return [line("vpsllq", f"${detail}", *operands, out)]
            case op.shift_left | op.drop_top_bit:
                return [line("vpaddq", *operands, *operands, out)]
            case op.shift_right:
                return [line("vpsrlq", f"${detail}", *operands, out)]
            case op.permute if detail[:4] in _WITHIN_HALVES:
                return [line("vpshufd", f"${_WITHIN_HALVES[detail[:4]]:#x}", *operands, out)]
            case op.permute:
                return [line("vpermq", f"${_packed(detail[:4], 2):#x}", *operands, out)]
            case op.permute_by:
                return [line("vpermd", *reversed(operands), out)]
        raise NotImplementedError(instruction.opcode.__name__)

    def commuting(self, mnemonic: str, operands: list[str], out: str) -> str:
        return line(mnemonic, *reversed(operands), out)


class Avx2Function(VectorFunction):
    """A loop this long outgrows the cache of decoded instructions of many CPUs, which then decode
    16 bytes in a cycle. So each instruction takes its shortest encoding."""

    word_bytes = 32
    register_count = 16
    copy = "vmovdqa"
    shapes: ClassVar[dict[Opcode, Shape]] = VectorFunction.shapes | {
        op.multiply: _COMMUTING,
        op.multiply_cut: _COMMUTING,
        op.shift_left: Shape(),
        op.shift_right: Shape(),
        op.blend: _SECOND_IN_MEMORY,
        op.select: _SECOND_IN_MEMORY,
        op.top_bit_mask: Shape(),
    }

    _WINDOW = 256  # the bytes that a displacement of one byte reaches
    _WORTH_A_POINTER = 8  # accesses

    def set_up(self) -> Iterator[str]:
        """Spare general registers point into the busiest windows of memory."""
        self._shortcuts: dict[Address, str] = {}
        addresses = (self.address(x) for step in self.steps for x in memory_operands(step))
        far = (x for x in addresses if x.base not in self.pointers.values() or x.offset >= 128)
        busiest = Counter(map(self._middle_of_window, far)).most_common()
        spare = CALLEE_SAVED[:4]
        if not self.program.callees():
            spare = sorted(CALLER_SAVED + spare, key=lambda register: register[2].isdigit())
        spare = [register for register in spare if register not in self.pointers.values()]
        for (middle, accesses), register in zip(busiest, spare, strict=False):
            if accesses >= self._WORTH_A_POINTER:
                self._shortcuts[middle] = register
                yield line("leaq", middle, register)

    def operand(self, location: Location) -> str:
        if not isinstance(location, Register):
            address = self.address(location)
            if (middle := self._middle_of_window(address)) in self._shortcuts:
                return str(Address(self._shortcuts[middle], address.offset - middle.offset))
        return super().operand(location)

    def encode(self, instruction: Instruction, operands: list[str], out: str) -> list[str]:
        match instruction.opcode:
            case op.permute if None in instruction.detail:
                raise NotImplementedError("an AVX2 permutation cannot clear a lane")
            case op.multiply | op.multiply_cut:
                is_signed = any(operand.low < 0 for operand in instruction.operands)
                return [self.commuting("vpmuldq" if is_signed else "vpmuludq", operands, out)]
            case op.low_bits:
                return [self.commuting("vpand", operands, out)]
            case op.exclusive_or:
                return [self.commuting("vpxor", operands, out)]
            case op.blend:
                halves = _packed([3 * chosen for chosen in instruction.detail], 2)
                return [line("vpblendd", f"${halves:#x}", *reversed(operands), out)]
            case op.select:
                return [line("vpblendvb", *operands, out)]
            case op.top_bit_mask:
                return [line("vpsrad", "$31", *operands, out), line("vpshufd", "$0xf5", out, out)]
        return super().encode(instruction, operands, out)

    def commuting(self, mnemonic: str, operands: list[str], out: str) -> str:
        """The prefix is a byte shorter if the first operand is not one of the upper registers."""
        if operands[1] in self.registers[8:]:
            operands = operands[::-1]
        return super().commuting(mnemonic, operands, out)

    def _middle_of_window(self, address: Address) -> Address:
        start = address.offset - address.offset % self._WINDOW
        return Address(address.base, start + self._WINDOW // 2)


class IfmaFunction(VectorFunction):
    """k1 holds the secret condition, and the mask registers above it hold public lanes."""

    word_bytes = 32
    register_count = 32
    copy = "vmovdqa64"
    _RESIDENTS = 9  # registers: constants fill those that a loop's state leaves
    shapes: ClassVar[dict[Opcode, Shape]] = VectorFunction.shapes | {
        op.add_low: _ACCUMULATING,
        op.add_high: _ACCUMULATING,
        op.add_short: _ACCUMULATING,
        op.shift_left: _FIRST_IN_MEMORY,
        op.shift_right: _FIRST_IN_MEMORY,
        op.blend: _SECOND_IN_MEMORY,
        op.subtract_in_lanes: Shape(overwritten=1),
        op.select: Shape(in_memory=1, overwritten=2),
        op.halves: _SECOND_IN_MEMORY,
        op.top_bit_mask: _FIRST_IN_MEMORY,
        op.condition: Shape(),
        op.move_if: Shape(),  # a lane of memory that the secret masks off might not be read
        op.subtract_if: Shape(overwritten=2),
    }

    def order(self, code: list[Instruction]) -> list[Instruction]:
        return hide_latency(super().order(code), live_at_most=self.register_count - self._RESIDENTS)

    def resident_values(self) -> Sequence[Value]:
        """A loop keeps its state in registers, and its busiest constants if the state is small."""
        if not self.program.looped or self.program.callees():
            return []
        stores = (x for x in self.code if x.opcode is op.store)
        state = [self.program.in_memory(op.load, store.detail) for store in stores]
        uses = Counter(x for instruction in self.code for x in instruction.operands)
        del uses[self.program.zero]  # which needs no load
        numbers = op.constant, op.constant_lanes
        constants = [x for x, _ in uses.most_common() if x.source.opcode in numbers]
        return state + constants[: max(self._RESIDENTS - len(state), 0)]

    def set_up(self) -> Iterator[str]:
        patterns = dict.fromkeys(filter(None, map(self._public_lanes, self.code)))
        self._masks = {lanes: f"%k{i}" for i, lanes in enumerate(patterns, 2)}
        for lanes, register in self._masks.items():
            yield line("movl", f"${_packed(lanes, 1)}", "%eax")
            yield line("kmovw", "%eax", register)

    def clear(self, register: str) -> str:
        low = f"%x{register[2:]}"  # which clears the rest, and needs no port
        return line("vpxord", low, low, low)

    def encode(self, instruction: Instruction, operands: list[str], out: str) -> list[str]:
        lanes = self._public_lanes(instruction)
        masked = f"{out}{{{self._masks[lanes] if lanes else '%k1'}}}"
        match instruction.opcode:
            case op.add_low | op.add_short:
                return [line("vpmadd52luq", *reversed(operands[1:]), out)]
            case op.add_high:
                return [line("vpmadd52huq", *reversed(operands[1:]), out)]
            case op.low_bits:
                return [self.commuting("vpandq", operands, out)]
            case op.exclusive_or:
                return [self.commuting("vpxord", operands, out)]
            case op.permute if lanes:
                if all(lane in (i, None) for i, lane in enumerate(instruction.detail)):
                    return [line(self.copy, *operands, f"{masked}{{z}}")]  # it only clears lanes
                return super().encode(instruction, operands, f"{masked}{{z}}")
            case op.blend:
                return [line("vpblendmq", *reversed(operands), masked)]
            case op.halves:
                quarters = [2 * half + i for half in instruction.detail for i in (0, 1)]
                return [line("vshufi64x2", f"${_packed(quarters, 2):#x}", *reversed(operands), out)]
            case op.move_if:
                return [line("vpblendmq", *operands, masked)]
            case op.subtract_in_lanes | op.subtract_if:
                return [line("vpsubq", *reversed(operands), masked)]
            case op.select:  # the table of "second ? third : first"
                return [line("vpternlogq", "$0xb8", operands[1], operands[0], out)]
            case op.top_bit_mask:
                return [line("vpsraq", f"${WORD_BITS - 1}", *operands, out)]
            case op.condition:
                return [line("vptestmq", *operands, *operands, "%k1")]
        return super().encode(instruction, operands, out)

    def _public_lanes(self, instruction: Instruction) -> op.Lanes | None:
        if instruction.opcode is op.permute and None in instruction.detail:
            return tuple(int(lane is not None) for lane in instruction.detail)
        is_masked = instruction.opcode in (op.blend, op.subtract_in_lanes)
        return instruction.detail if is_masked else None


class WideIfmaFunction(IfmaFunction):
    word_bytes = 64

    def resident_values(self) -> Sequence[Value]:
        return []  # the state of eight ladders is too large


class PairedIfmaFunction(IfmaFunction):
    """Each of its permutations is alike in both halves of a word."""

    word_bytes = 64
