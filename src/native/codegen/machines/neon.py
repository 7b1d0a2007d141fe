"""Translates instructions on four lanes of 64 bits to NEON, whose registers hold 128 bits.

A value has two forms. The wide form is two registers of two lanes each, as in memory. The narrow
form is one register with the low 32 bits of all four lanes, which is what the multiplier reads.
Both forms of every value are emitted, and `Program.needed` then drops those that nothing reads. So
a product of which only two lanes are kept costs half.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..ir import opcodes as op
from ..ir.opcodes import HALF_BITS
from ..ir.program import Program
from ..ir.values import FULL_WORD, WORD_BITS, Instruction, Kind, Opcode, Place, Range, Value
from .schedule import shorten_lives

_HALF_ONES = (1 << HALF_BITS) - 1
_LANEWISE: dict[Opcode, str] = {op.add: "add", op.subtract: "sub"}
_ACCUMULATING: dict[Opcode, str] = {op.add: "mlal", op.subtract: "mlsl"}
_PRODUCTS = op.multiply, op.multiply_cut


# The two opcodes of the result. The detail is the instruction's text, in which {0} is the result
# and {1} the first operand. The bounds have been checked on the four lanes.


def fresh(*_: Any) -> Range:
    return Range(Kind.WORD, 0, FULL_WORD)


def in_place(*_: Any) -> Range:
    """The result takes the register of the first operand."""
    return Range(Kind.WORD, 0, FULL_WORD)


def translated(program: Program) -> Program:
    """The same function, in which a word is a register of 128 bits."""
    translation = _Translation(program)
    for instruction in shorten_lives(program.needed()):
        translation.add(instruction)
    return translation.code


def is_anchor(instruction: Instruction) -> bool:
    """For shorten_lives, after the translation: the stores, products and carries."""
    return instruction.opcode is op.store or instruction.detail[1:4] in {"mul", "mla", "mls", "sra"}


def _on_three(mnemonic: str, lanes: str) -> str:
    return f"{mnemonic} {{0}}.{lanes}, {{1}}.{lanes}, {{2}}.{lanes}"


def _is_small(value: Value) -> bool:
    return value.low >= -1 << HALF_BITS - 1 and value.bound <= _HALF_ONES


def _origin(value: Value, lane: int) -> tuple[Value, int] | None:
    """The lane that public blends and permutations have brought here, or None for zero."""
    source = value.source
    if source.opcode is op.blend:
        return _origin(source.operands[source.detail[lane]], lane)
    if source.opcode is op.permute:
        taken = source.detail[lane]
        return None if taken is None else _origin(source.operands[0], taken)
    return value, lane


class _Translation:
    def __init__(self, program: Program) -> None:
        self._blocks = {
            block: replace(block, members=(), bounds=[FULL_WORD] * 2 * len(block.bounds))
            for block in program.parameters
        }
        self.code = Program(program.name, list(self._blocks.values()), program.looped)
        self._wide: dict[tuple[Value, int], Value] = {}
        self._narrow: dict[Value, Value] = {}

    def add(self, instruction: Instruction) -> None:
        if instruction.opcode is op.store:
            for half in 0, 1:
                word = self.wide(instruction.operands[0], half)
                if word.source.opcode is op.constant:  # which is too wide for the store's check
                    word = self._emit("mov {0}.16b, {1}.16b", word)
                self.code.emit_all(op.store, word, detail=self._place(instruction.detail, half))
        else:
            [value] = instruction.results
            self.wide(value, 0), self.wide(value, 1), self.narrow(value)

    def wide(self, value: Value, half: int) -> Value:
        if (value, half) not in self._wide:
            self._wide[value, half] = self._make_wide(value, half)
        return self._wide[value, half]

    def narrow(self, value: Value) -> Value:
        if value not in self._narrow:
            self._narrow[value] = self._make_narrow(value)
        return self._narrow[value]

    def _make_wide(self, value: Value, half: int) -> Value:
        opcode, operands, detail = value.source.opcode, value.source.operands, value.source.detail
        halves = [self.wide(operand, half) for operand in operands]
        match opcode:
            case op.load:
                return self.code.in_memory(op.load, self._place(detail, half))
            case op.constant:
                return self._constant([detail] * 2, WORD_BITS)
            case op.constant_mask:
                return self._constant([-bit for bit in detail[2 * half :][:2]], WORD_BITS)
            case op.add | op.subtract:
                return self._wide_sum(value.source, half)
            case op.multiply | op.multiply_cut:
                return self._emit(self._product("mull", value, half), *map(self.narrow, operands))
            case op.shift_left if detail > 1:
                return self._emit(f"shl {{0}}.2d, {{1}}.2d, {detail}", *halves)
            case op.shift_left | op.drop_top_bit:
                return self._emit(_on_three("add", "2d"), *halves, *halves)
            case op.shift_right:
                return self._emit(f"ushr {{0}}.2d, {{1}}.2d, {detail}", *halves)
            case op.low_bits:
                return self._emit(_on_three("and", "16b"), *halves)
            case op.exclusive_or:
                return self._emit(_on_three("eor", "16b"), *halves)
            case op.top_bit_mask:
                return self._emit("cmlt {0}.2d, {1}.2d, 0", *halves)
            case op.select:
                return self._select(*halves)
            case op.blend | op.permute:
                return self._pair(_origin(value, 2 * half), _origin(value, 2 * half + 1))
            case op.constant_order | op.permute_by:
                widen = _on_three(f"zip{half + 1}", "4s")
                return self._emit(widen, self.narrow(value), self.code.zero)
        raise NotImplementedError(opcode.__name__)

    def _make_narrow(self, value: Value) -> Value:
        opcode, operands, detail = value.source.opcode, value.source.operands, value.source.detail
        words = [self.narrow(operand) for operand in operands]
        # A carry arrives in the wide form, where one instruction shifts and adds it.
        is_cheap = all(_is_small(x) and x.source.opcode is not op.shift_right for x in operands)
        match opcode:
            case op.constant:
                return self._constant([detail] * 4, HALF_BITS)
            case op.constant_mask:
                return self._constant([-bit for bit in detail], HALF_BITS)
            case op.constant_order:
                return self._byte_order(detail)
            case op.add | op.subtract if is_cheap:
                return self._emit(_on_three(_LANEWISE[opcode], "4s"), *words)
            case op.shift_left if is_cheap and detail == 1:
                return self._emit(_on_three("add", "4s"), *words, *words)
            case op.shift_right if detail == HALF_BITS:
                return self._unzip(operands[0], "uzp2")
            case op.low_bits:
                return self._emit(_on_three("and", "16b"), *words)
            case op.select:
                return self._select(*words)
            case op.blend if is_cheap:
                return self._select(self._constant([-x for x in detail], HALF_BITS), *words[::-1])
            case op.permute if is_cheap:
                return self._look_up(self._byte_order(detail), *words)
            case op.permute_by if _is_small(value) and value.low >= 0:
                return self._look_up(*words)
            case op.permute_by:
                raise NotImplementedError("a secret permutation of lanes of more than 32 bits")
        return self._unzip(value, "uzp1")

    def _wide_sum(self, instruction: Instruction, half: int) -> Value:
        """One instruction also does the product or the shift that makes the second operand."""
        opcode, (a, b) = instruction.opcode, instruction.operands
        if b.source.opcode in _PRODUCTS:
            text = self._product(_ACCUMULATING[opcode], b, half)
            return self._update(text, self.wide(a, half), *map(self.narrow, b.source.operands))
        if b.source.opcode is op.shift_right and opcode is op.add:
            text = f"usra {{0}}.2d, {{1}}.2d, {b.source.detail}"
            return self._update(text, self.wide(a, half), self.wide(b.source.operands[0], half))
        text = _on_three(_LANEWISE[opcode], "2d")
        return self._emit(text, self.wide(a, half), self.wide(b, half))

    def _product(self, stem: str, product: Value, half: int) -> str:
        sign = "s" if any(operand.low < 0 for operand in product.source.operands) else "u"
        suffix, lanes = ("2", "4s") if half else ("", "2s")
        return f"{sign}{stem}{suffix} {{0}}.2d, {{1}}.{lanes}, {{2}}.{lanes}"

    def _pair(self, *lanes: tuple[Value, int] | None) -> Value:
        """A register of these two lanes."""
        (a, i), (b, j) = (
            (self.wide(lane[0], lane[1] // 2), lane[1] % 2) if lane else (self.code.zero, position)
            for position, lane in enumerate(lanes)
        )
        if i == j:
            return self._emit(_on_three(f"zip{i + 1}", "2d"), a, b)
        if i == 1:
            return self._emit(_on_three("ext", "16b") + ", 8", a, b)
        return a if a is b else self._update("mov {0}.d[0], {1}.d[0]", b, a)

    def _unzip(self, value: Value, mnemonic: str) -> Value:
        return self._emit(_on_three(mnemonic, "4s"), self.wide(value, 0), self.wide(value, 1))

    def _select(self, mask: Value, if_set: Value, if_clear: Value) -> Value:
        return self._update(_on_three("bit", "16b"), if_clear, if_set, mask)

    def _look_up(self, order: Value, a: Value) -> Value:
        return self._emit("tbl {0}.16b, {{{1}.16b}}, {2}.16b", a, order)

    def _byte_order(self, order: op.Order) -> Value:
        """For tbl, which gives zero where an index is out of range."""
        indices = [-1 if lane is None else 4 * lane + i for lane in order for i in range(4)]
        return self._constant(indices, 8)

    def _constant(self, lanes: Sequence[int], bits: int) -> Value:
        return self.code.constant(sum(x % (1 << bits) << bits * i for i, x in enumerate(lanes)))

    def _place(self, place: Place, half: int) -> Place:
        return Place(self._blocks[place.block], 2 * place.offset + half)

    def _emit(self, text: str, *operands: Value) -> Value:
        return self.code.emit(fresh, *operands, detail=text)

    def _update(self, text: str, target: Value, *operands: Value) -> Value:
        return self.code.emit(in_place, target, *operands, detail=text)
