"""The portable target: the few kinds of C statement that the generator writes.

`word` and `wide` are unsigned, of 64 and 128 bits. The two helpers are those of field/word.h.
"""

import re
from typing import NamedTuple

from ..algebra.words import Ledger, UnprovedError, Word, constant
from ..readers.header import Header
from .state import Pointer, Region, State, as_type

WIDTHS = {"word": 64, "wide": 128}
_VALUE = r"t\d+|UINT64_C\(\w+\)|\w+(?:->|\.)[\w.\[\]]+"


class Typed(NamedTuple):
    word: Word
    bits: int


class C:
    """One call of one function."""

    def __init__(self, header: Header, ledger: Ledger, state: State) -> None:
        self.header, self.ledger, self.state = header, ledger, state
        self.members: dict[str, Pointer] = {}  # by their text, such as p->coordinate[0].limb[1]
        self.names: set[str] = set()
        self.calls: list[str] = []

    def run(self, name: str, is_looped: bool) -> None:
        if not is_looped:
            self.state.start()
        self.call(name, [Pointer(region, 0) for region in self.state.arguments], is_looped)

    def call(self, name: str, arguments: list[Pointer], is_looped: bool = False) -> None:
        parameters = self.header.parameters.get(name, [])
        if name in self.calls or len(parameters) != len(arguments) + is_looped:
            raise UnprovedError(f"{name} cannot be called so")
        self.calls = [*self.calls, name]
        for (type_name, parameter), pointer in zip(parameters, arguments, strict=False):
            self.declare(f"{parameter}->", type_name, pointer)

        loop = ["do {", "} while (--count > 0);"] if is_looped else []
        for number, line in self.header.bodies[name]:
            statement = line.strip()
            self.ledger.place = f"line {number} `{statement}`"
            if statement in loop[:1]:
                loop.pop(0)
                (self.state.start if loop else self.state.end_pass)()
            else:
                self.execute(statement)

    def declare(self, prefix: str, type_name: str, pointer: Pointer) -> None:
        for i, (path, _) in enumerate(self.header.words(type_name)):
            self.members[prefix + path] = pointer.plus(8 * i)

    def new_name(self, name: str) -> str:
        """A second declaration, in the loop, would hide the first only until the loop ends."""
        if name in self.names:
            raise UnprovedError(f"{name} is declared twice")
        self.names.add(name)
        return name

    def execute(self, statement: str) -> None:
        if found := re.fullmatch(r"const (word|wide) (t\d+) = (.*);", statement):
            value = self.converted(self.evaluate(found[3]), WIDTHS[found[1]])
            self.state.put((self, self.new_name(found[2])), value)
        elif found := re.fullmatch(rf"({_VALUE}) = ({_VALUE});", statement):
            word = self.value(found[2]).word
            self.state.store(self.member(found[1]), 8, word, self.ledger.place)
        elif found := re.fullmatch(r"(fe_factor|fe_term) (e\d+);", statement):
            region = Region(self.new_name(found[2]), 0, 8 * self.header.limbs, 8)
            self.declare(f"{found[2]}.", found[1], Pointer(region, 0))
        elif found := re.fullmatch(r"(fe_\w+)\((.*)\);", statement):
            arguments = (re.sub(r"^\(\w+ \*\)&", "", text) for text in found[2].split(", "))
            callee = C(self.header, self.ledger, self.state)
            callee.calls = self.calls
            callee.call(found[1], [*map(self.member, arguments)])
        else:
            raise UnprovedError("this statement is not among those that are allowed")

    def evaluate(self, expression: str) -> Typed:
        ledger, value = self.ledger, self.value
        if found := re.fullmatch(rf"(\(wide\))?({_VALUE}) ([-+*]) ({_VALUE})", expression):
            a, b = value(found[2]), value(found[4])
            bits = 128 if found[1] else max(a.bits, b.bits)
            operator = {"+": Word.__add__, "-": Word.__sub__, "*": Word.__mul__}[found[3]]
            return Typed(operator(*(self.converted(x, bits).word for x in (a, b))), bits)
        if found := re.fullmatch(rf"({_VALUE}) << (\d+)", expression):
            word, bits = value(found[1])
            return Typed(word << _count(found[2], bits), bits)
        if found := re.fullmatch(rf"\((word|wide)\)\(({_VALUE}) >> (\d+)\)", expression):
            word, bits = value(found[2])
            shifted = Typed(ledger.shift_right(word, _count(found[3], bits), bits), bits)
            return self.converted(shifted, WIDTHS[found[1]])
        if found := re.fullmatch(rf"\(word\)({_VALUE}) & ({_VALUE})", expression):
            return Typed(ledger.masked(value(found[1]).word, value(found[2]).word), 64)
        if found := re.fullmatch(rf"({_VALUE}) \^ ({_VALUE})", expression):
            a, b = value(found[1]), value(found[2])
            bits = max(a.bits, b.bits)
            a, b = self.converted(a, bits), self.converted(b, bits)
            return Typed(ledger.exclusive_or(a.word, b.word, bits), bits)
        if found := re.fullmatch(rf"select_word\(({_VALUE}), ({_VALUE}), ({_VALUE})\)", expression):
            return Typed(ledger.select(*(value(text).word for text in found.groups())), 64)
        if found := re.fullmatch(rf"top_bit_mask\(({_VALUE})\)", expression):
            return Typed(ledger.split(ledger.signed(value(found[1]).word), 63)[1], 64)
        raise UnprovedError("this expression is not among those that are allowed")

    def converted(self, x: Typed, bits: int) -> Typed:
        return Typed(self.ledger.unsigned(x.word, x.bits) if bits > x.bits else x.word, bits)

    def value(self, text: str) -> Typed:
        if found := re.fullmatch(r"UINT64_C\((0x[0-9a-f]{1,16}|[1-9]\d{0,18})\)", text):
            return Typed(constant(int(found[1], 0)), 64)
        if re.fullmatch(r"t\d+", text):
            return as_type(self.state.values.get((self, text)), Typed)
        pointer = self.member(text)
        word = as_type(self.state.load(pointer, 8), Word)
        # A limb such as bias - b + a would lose its bound in the expansion of a product.
        return Typed(
            word if pointer.region in self.state.arguments else self.ledger.named(word), 64
        )

    def member(self, text: str) -> Pointer:
        if text not in self.members:
            raise UnprovedError(f"{text} lies outside the arguments and the variables")
        return self.members[text]


def _count(text: str, bits: int) -> int:
    if text.startswith("0") or int(text) >= bits:
        raise UnprovedError("the count of a shift is out of range")
    return int(text)
