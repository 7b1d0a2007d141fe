"""The instruction list as C, in its own order, over field/word.h and field/word_emulated.h."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..ir import opcodes as op
from ..ir.program import Program
from ..ir.values import WORD_BITS, Instruction, Kind, Opcode, Place, Value, as_power
from .schedule import place_stores

_EXPRESSIONS: dict[Opcode, str] = {
    op.add: "{0} + {1}",
    op.subtract: "{0} - {1}",
    op.shift_left: "{0} << {detail}",
    op.shift_right: "({type})({0} >> {detail})",
    op.low_bits: "(word){0} & {1}",
    op.exclusive_or: "{0} ^ {1}",
    op.scale: "{0} * UINT64_C({detail})",
    op.multiply_wide: "(wide){0} * {1}",
    op.multiply: "multiply_halves({0}, {1})",
    op.multiply_cut: "multiply_halves({0}, {1})",
    op.add_low: "add_low({0}, {1}, {2})",
    op.add_short: "add_low({0}, {1}, {2})",
    op.add_high: "add_high({0}, {1}, {2})",
    op.blend: "select_word({lanes}, {1}, {0})",
    op.subtract_in_lanes: "select_word({lanes}, {0} - {1}, {1})",
    op.top_bit_mask: "top_bit_mask({0})",
    op.drop_top_bit: "{0} << 1",
    op.select: "select_word({0}, {1}, {2})",
    op.condition: "{0}",
    op.move_if: "select_word({0}, {1}, {2})",
    op.subtract_if: "select_word({0}, {1} - {2}, {2})",
    op.permute_by: "permute_by({0}, {1})",
}


def declaration(program: Program) -> str:
    parameters = [
        f"{'const ' * (i > 0)}{block.c_type} *{block.name}"
        for i, block in enumerate(program.parameters)
    ]
    parameters += ["unsigned count"] * program.looped
    return f"void {program.name}({', '.join(parameters)})"


class CFunction:
    """One statement for each instruction, which the C compiler orders and gives registers."""

    def __init__(self, program: Program) -> None:
        self.program, self.code = program, place_stores(program, program.needed())
        self.names: dict[Value, str] = {}
        self.variables: dict[str, None] = {}  # their declarations

    def text(self) -> str:
        lines = [self._statement(instruction) for instruction in self.code]
        if self.program.looped:
            lines = ["do {", *(f"    {line}" for line in lines), "} while (--count > 0);"]
        body = "".join(f"    {line}\n" for line in [*self.variables, *lines])
        return f"FE_FUNCTION {declaration(self.program)} {{\n{body}}}\n"

    def assignment(self, instruction: Instruction, operands: Sequence[str]) -> str:
        [result] = instruction.results
        name = self.names[result] = f"t{len(self.names)}"
        return f"const {_type(result)} {name} = {_expression(instruction, operands)};"

    def constant(self, value: Value) -> str:
        if value.kind is Kind.WIDE:
            high, low = divmod(value.bound, 1 << WORD_BITS)
            return f"((wide){high:#x} << {WORD_BITS} | {low:#x})"
        return f"UINT64_C({value.bound:#x})"

    def _statement(self, instruction: Instruction) -> str:
        operands = list(map(self._operand, instruction.operands))
        if instruction.opcode is op.store:
            return f"{self._word(instruction.detail)} = {operands[0]};"
        if instruction.opcode is op.call:
            name, parameters, arguments = instruction.detail
            pairs = zip(parameters, arguments, strict=True)
            return f"{name}({', '.join(f'({a.c_type} *)&{self._word(b)}' for a, b in pairs)});"
        statement = self.assignment(instruction, operands)
        return f"{statement:<71} // {as_power(instruction.results[0].bound)}"

    def _operand(self, value: Value) -> str:
        if value.source.opcode is op.load:
            return self._word(value.source.detail)
        return self.names.get(value) or self.constant(value)

    def _word(self, place: Place) -> str:
        block, member = place.block, place.block.members[place.offset]
        if block in self.program.parameters:
            return f"{block.name}->{member}"
        self.variables[f"{block.c_type} {block.name};"] = None
        return f"{block.name}.{member}"


class EmulatedFunction(CFunction):
    """For a vector target. Compilers take minutes over thousands of statements on vectors that the
    CPU lacks, so each instruction is a call, and a dead value's variable is used again."""

    def __init__(self, program: Program, lanes: int) -> None:
        super().__init__(program)
        self._lanes = lanes
        self._helpers: dict[str, str] = {}  # the name of each, by the rest of its text
        self._uses = Counter(x for instruction in self.code for x in instruction.operands)
        self._vacant: list[str] = []

    def text(self) -> str:
        function = super().text()
        helpers = (f"FE_FUNCTION void {name}{rest}\n" for rest, name in self._helpers.items())
        return "".join([*helpers, "UNOPTIMISED ", function])

    def assignment(self, instruction: Instruction, operands: Sequence[str]) -> str:
        pointers = "abc"[: len(operands)]
        parameters = "".join(f", const word *{pointer}" for pointer in pointers)
        expression = _expression(instruction, [f"(*{pointer})" for pointer in pointers])
        helper = self._helpers.setdefault(
            f"(word *out{parameters}) {{ *out = {expression}; }}",
            f"{self.program.name}_{instruction.opcode.__name__}{len(self._helpers)}",
        )

        for operand in instruction.operands:
            self._uses[operand] -= 1
            if not self._uses[operand] and operand in self.names:
                self._vacant.append(self.names[operand])
        name = self._vacant.pop() if self._vacant else f"t{len(self.variables)}"
        self.names[instruction.results[0]] = name
        self.variables[f"word {name};"] = None
        return f"{helper}({', '.join(f'&{x}' for x in (name, *operands))});"

    def constant(self, value: Value) -> str:
        detail = value.source.detail
        if value.kind is Kind.MASK:
            lanes = _mask(detail)
        else:
            lanes = _lanes(
                map(hex, detail if isinstance(detail, tuple) else [detail] * self._lanes)
            )
        name = self.names[value] = f"k{len(self.variables)}"
        self._uses[value] = -1  # so that it never falls vacant
        self.variables[f"static const word {name} = {lanes};"] = None
        return name


def _type(value: Value) -> str:
    return "wide" if value.kind is Kind.WIDE else "word"


def _expression(instruction: Instruction, operands: Sequence[str]) -> str:
    opcode, detail = instruction.opcode, instruction.detail
    if opcode is op.permute:
        return f"(word){_lanes(0 if i is None else f'{operands[0]}[{i}]' for i in detail)}"
    if opcode is op.halves:
        taken = zip(operands, detail, strict=True)
        return f"(word){_lanes(f'{x}[{4 * half + i}]' for x, half in taken for i in range(4))}"
    if opcode is op.multiply and any(operand.low < 0 for operand in instruction.operands):
        return "multiply_signed_halves({}, {})".format(*operands)
    lanes = f"(word){_mask(detail)}" if isinstance(detail, tuple) else None
    c_type = _type(instruction.results[0])
    return _EXPRESSIONS[opcode].format(*operands, detail=detail, type=c_type, lanes=lanes)


def _lanes(values: Iterable[object]) -> str:
    return f"{{{', '.join(map(str, values))}}}"


def _mask(lanes: op.Lanes) -> str:
    return _lanes("UINT64_MAX" if chosen else 0 for chosen in lanes)
