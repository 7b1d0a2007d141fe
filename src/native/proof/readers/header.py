"""What a generated header declares: the prime, the limbs, the types and the functions.

The C that calls the functions is compiled with the same header, so any text that the compiler could
read in another way is refused. The header's bounds are only a claim, which the proof checks.
"""

import re
from pathlib import Path

from ..algebra.words import UnprovedError

FACTOR, TERM, SMALL, BITS = "fe_factor", "fe_term", "fe_small", "fe_bits"
WORDS = "fe_words"
WHOLE_LADDER = "fe_ladder"  # which is C on every target, and only calls other functions
NUMBER, MODULUS = "fe_number", "fe_modulus"  # only for a prime that is known at run time

_COMMENT = re.compile(r"//[ ->@-\[\]-~]*")  # printable, with no \ or ? to continue the line
_NUMBER = r"(?:0x[0-9a-f]+|[1-9]\d*|0)"
_MEMBER = r"    (word|fe_\w+) (\w+)(?:\[(FE_WORDS|[1-9])\])?;\n"
_PARAMETERS = r"fe_\w+ \*\w+(?:, const fe_\w+ \*\w+)*(?:, unsigned count)?"
_ITEM = re.compile(
    r'(?:|#pragma once|#include "field/word\.h"|#define FE_NAME "\w+"'
    rf"|#define (?P<macro>FE_\w+) (?P<numbers>{_NUMBER}|{{{_NUMBER}(?:, {_NUMBER})*}})"
    rf"|typedef struct {{\n(?P<members>(?:{_MEMBER})+)}} (?P<type>fe_\w+);"
    rf"|#define (?P<name>fe_\w+) (?P<symbol>\w+)\n"
    rf"FE_ASSEMBLY void (?P=name)\((?P<takes>{_PARAMETERS})\);"
    rf"|FE_FUNCTION void (?P<c_name>fe_\w+)\((?P<c_takes>{_PARAMETERS})\) {{\n"
    r"(?P<body>(?:    [ -~]*\n)*)})\n",
    re.ASCII,
)


class Header:
    def __init__(self, path: Path) -> None:
        self._macros: dict[str, list[int]] = {}
        # For each word of a structure, its path in C and the type of the element that it is in.
        self._words: dict[str, list[tuple[str, str]]] = {}
        self.parameters: dict[str, list[tuple[str, str]]] = {}  # the type and the name of each
        self.symbols: dict[str, str] = {}  # of the functions in assembly
        self.bodies: dict[str, list[tuple[int, str]]] = {}  # of those in C, as numbered lines
        self._read(_COMMENT.sub("", path.read_bytes().decode("latin-1")))
        self.whole_ladder = "".join(f"{x.strip()}\n" for _, x in self.bodies.pop(WHOLE_LADDER, []))

        self.limbs, self.radix, self.lanes, self.is_across, bits = (
            self._numbers(name)[0] for name in ("LIMBS", "RADIX", "LANES", "ACROSS_LANES", "BITS")
        )
        # The limbs of an element lie in this many parts of its words, the lowest limbs first.
        self.parts, rest = divmod(self.limbs, self._numbers("WORDS")[0] or 1)
        self.is_at_run_time = "FE_AT_RUN_TIME" in self._macros
        # The prime, or else the largest that there can be.
        self.p = 2**bits - 1 if self.is_at_run_time else self.number("PRIME")
        self.is_saturated = self.radix == 64
        # The bound of each limb, or if the limbs are saturated, of the whole number.
        self.bounds = {FACTOR: self._numbers("FACTOR_BOUNDS"), TERM: self._numbers("TERM_BOUNDS")}
        if rest or (self.lanes, self.parts) not in ((1, 1), (4, 1), (8, 1), (8, 2)):
            raise UnprovedError("FE_LANES or FE_WORDS is wrong")
        if self.is_at_run_time:
            self._check_that_elements_can_be_stored()
        elif bits != self.p.bit_length() or self._numbers("PRIME_MOD_4") != [self.p % 4]:
            raise UnprovedError("FE_BITS or FE_PRIME_MOD_4 is wrong")
        self._check_that_numbers_can_be_loaded(bits)

    def words(self, type_name: str) -> list[tuple[str, str]]:
        if type_name not in self._words:
            raise UnprovedError(f"the header does not define {type_name}")
        return self._words[type_name]

    def number(self, name: str) -> int:
        return sum(word << 64 * i for i, word in enumerate(self._numbers(name)))

    def largest_limbs(self) -> list[int]:
        """Of a number with no more bits than p."""
        ones = 2 ** self.p.bit_length() - 1
        return [(ones >> self.radix * i) % 2**self.radix for i in range(self.limbs)]

    def _read(self, text: str) -> None:
        at, line = 0, 1
        while at < len(text):
            if not (item := _ITEM.match(text, at)):
                raise UnprovedError(f"what begins on line {line} is not of a kind that is allowed")
            name = item["macro"] or item["type"] or item["name"] or item["c_name"]
            if name in self._macros | self._words | self.parameters:
                raise UnprovedError(f"{name} is declared twice")
            if item["macro"]:
                self._macros[name] = [int(x, 0) for x in item["numbers"].strip("{}").split(",")]
            elif item["type"]:
                self._words[name] = self._lay_out(name, item["members"])
            elif name:
                takes = item["takes"] or item["c_takes"]
                self.parameters[name] = re.findall(r"(\w+) \*?(\w+)(?:,|$)", takes)
                if item["symbol"]:
                    self.symbols[name] = item["symbol"]
                else:
                    self.bodies[name] = list(enumerate(item["body"].splitlines(), line + 1))
            at, line = item.end(), line + item[0].count("\n")

    def _lay_out(self, type_name: str, members: str) -> list[tuple[str, str]]:
        words = []
        for kind, name, length in re.findall(_MEMBER, members):
            indices = range(self._numbers("WORDS")[0] if length == "FE_WORDS" else int(length or 0))
            for member in [f"{name}[{i}]" for i in indices] or [name]:
                if kind == "word":
                    words.append((member, type_name))
                else:
                    words += ((f"{member}.{path}", inner) for path, inner in self.words(kind))
        return words

    def _numbers(self, name: str) -> list[int]:
        if f"FE_{name}" not in self._macros:
            raise UnprovedError(f"the header does not define FE_{name}")
        return self._macros[f"FE_{name}"]

    def _check_that_numbers_can_be_loaded(self, bits: int) -> None:
        needed = [2**bits - 1] if self.is_saturated else self.largest_limbs()
        widest = self.limbs * 64 if self.is_saturated else 64
        for name, bounds in self.bounds.items():
            pairs = zip(needed, bounds, strict=False)
            if len(bounds) != len(needed) or not all(x <= bound < 2**widest for x, bound in pairs):
                raise UnprovedError(f"the bounds of {name} do not suit a number of {bits} bits")

    def _check_that_elements_can_be_stored(self) -> None:
        for name, bounds in self.bounds.items():
            if sum(x << self.radix * i for i, x in enumerate(bounds)) >> self.radix * self.limbs:
                raise UnprovedError(f"a value of {name} can pass the bits that the C reads")
