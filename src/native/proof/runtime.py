"""Proves the formulas for a prime that is known only at run time.

Their C only calls the operations of field/element_runtime.h, which are taken as given. So each
element is a polynomial, and a result must equal its contract's over the integers.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import add, mul, sub
from pathlib import Path
from typing import Any

from .algebra.polynomial import Polynomial
from .algebra.words import UnprovedError
from .contracts import UNSET, Contract, contracts
from .readers.header import BITS

_START = re.compile(r'//[ \w/.]*\n#pragma once\n\n#include "field/element_runtime\.h"\n', re.ASCII)
_ITEM = re.compile(
    r"\n(?:typedef struct {\n(?P<members>(?:    fe_\w+ \w+(?:\[4\])?;\n)+)} (?P<type>fe_\w+);"
    r"|FE_FUNCTION void (?P<name>fe_\w+)\(const ring \*m, "
    r"(?P<takes>fe_\w+ \*\w+(?:, const fe_\w+ \*\w+)*)(?P<count>, unsigned count)?\) {\n"
    r"(?P<locals>(?:    fe_(?:term|bits) t\d+;\n)*)"
    r"(?(count)    do {\n)(?P<calls>(?: +fe_\w+\(m(?:, [-&>\w\[\]]+)+\);\n)+)"
    r"(?(count)    } while \(--count > 0\);\n)})\n",
    re.ASCII,
)
_TAKEN = "the next bit"
_ONE, _TWO = [Polynomial], [Polynomial, Polynomial]
# The types of the operands, and the result. A word of bits is its top bit.
_OPERATIONS: dict[str, tuple[Sequence[type], Any]] = {
    "fe_sum": (_TWO, add),
    "fe_difference": (_TWO, sub),
    "fe_product": (_TWO, mul),
    "fe_square": (_ONE, lambda a: a * a),
    "fe_copy": (_ONE, lambda a: a),
    "fe_select": ([bool, *_TWO], lambda bit, if_set, if_clear: if_set if bit else if_clear),
    "fe_take_top_bit": ([bool], lambda bit: bit),
}


def prove_all(path: Path) -> Iterator[tuple[str, str | None]]:
    """Each function's name, and what is wrong with it."""
    text, members = path.read_bytes().decode("latin-1"), dict[str, list[str]]()
    at = start.end() if (start := _START.match(text)) else 0
    while item := _ITEM.match(text, at):
        at = item.end()
        if item["type"]:
            members[item["type"]] = [
                f"{name}[{i}]" if is_array else name
                for name, is_array in re.findall(r"(\w+)(\[4\])?;", item["members"])
                for i in range(4 if is_array else 1)
            ]
            continue
        arguments = [
            [f"&{name}->{member}" for member in members[kind]] if kind in members else [name]
            for kind, name in re.findall(r"(\w+) \*(\w+)", item["takes"])
        ]
        try:
            if (contract := contracts(False, False).get(item["name"])) is None:
                raise UnprovedError("it has no contract")
            for bit in False, True:
                _prove(item, arguments, contract, bit)
            yield item["name"], None
        except UnprovedError as error:
            yield item["name"], str(error)
    if not start or at < len(text):
        yield "the rest", "it is not of a kind that is allowed"


def _prove(
    item: re.Match[str], arguments: Sequence[list[str]], contract: Contract, bit: bool
) -> None:
    shape = list(map(len, arguments)), bool(item["count"])
    if shape != (list(map(len, contract.arguments)), contract.is_looped):
        raise UnprovedError("its parameters are not those of its contract")
    memory: dict[str, Any] = {}
    inputs = []
    for address, member in zip(chain(*arguments), chain(*contract.arguments), strict=True):
        [content] = member.contents
        if isinstance(content, int):
            memory[address] = Polynomial.of(content)
        elif content != UNSET:
            memory[address] = bit if member.type == BITS else Polynomial({(len(memory),): 1})
            inputs += [memory[address]] * (content[0] != "_")

    # As the contracts have it, what is no result stays, but a word of bits moves up.
    expected = {x: _TAKEN if memory.get(x) is bit else memory.get(x) for x in arguments[0]}
    expected.update(zip(arguments[0], contract.formula(*inputs), strict=False))
    writable = {*arguments[0], *(f"&{name}" for name in re.findall(r"t\d+", item["locals"]))}
    for function, addresses in re.findall(r"(\w+)\(m, (.*)\);", item["calls"]):
        out, *operands = addresses.split(", ")
        values = [memory.get(operand) for operand in operands]
        if function not in _OPERATIONS:
            raise UnprovedError(f"{function} is no operation")
        types, operation = _OPERATIONS[function]
        if out not in writable or list(map(type, values)) != types:
            raise UnprovedError(f"{function}({addresses}) has an argument that it cannot take")
        memory[out] = operation(*values)
        if function == "fe_take_top_bit":
            memory[operands[0]] = _TAKEN
    for address, value in expected.items():
        if memory.get(address) != value:
            raise UnprovedError(f"{address} is not the value of the formula")
