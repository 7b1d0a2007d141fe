"""Prints the tables of curves.md from the catalog. A test checks that the page holds them."""

import sys
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("src/native", "tests/support")]

import mont256
from codegen import catalog
from textbook.families import FAMILIES


def formula(p: int) -> str:
    """p as 2^m less some large powers of two and a small constant."""
    terms, rest = [f"2^{p.bit_length()}"], (1 << p.bit_length()) - p
    while rest >> 32:
        terms.append(f"2^{rest.bit_length() - 1}")
        rest -= 1 << rest.bit_length() - 1
    return " - ".join([*terms, str(rest)])


def print_table(heading: str, columns: str, rows: list[list[object]]) -> None:
    names = columns.split(", ")
    print(f"### {heading}\n\n| {' | '.join(names)} |\n{'|---' * len(names)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |")
    print()


def constant(name: str) -> str:
    return f"`{name.upper()}`" if name.upper() in mont256.__all__ else ""


montgomery_rows, edwards_rows = [], []
for row, family, c in zip(catalog.FAMILIES, FAMILIES, mont256.montgomery_curves(), strict=True):
    sources = {curve.name: curve.source for curve in row[:3]}
    facts = formula(c.p), c.A, c.base_u, c.cofactor, c.key_size, c.security_bits
    montgomery_rows.append([constant(c.name), *facts, sources[c.name]])
    for attribute, entry in ("edwards", family.edwards), ("isogenous_edwards", family.isogenous):
        d = "{}/{}".format(*entry.d_fraction).removesuffix("/1")
        reached_by = constant(entry.name) or f"`{c.name.upper()}.{attribute}`"
        facts = c.name, "birational" if attribute == "edwards" else "4-isogeny", entry.a, d
        edwards_rows.append(
            [entry.name, reached_by, *facts, c.edwards.point_size, sources[entry.name]]
        )

print_table(
    "Montgomery curves",
    "Constant, `p`, `A`, `base_u`, `cofactor`, `key_size`, `security_bits`, Source",
    montgomery_rows,
)
print_table(
    "Edwards curves", "`name`, In code, Family, Map, `a`, `d`, `point_size`, Source", edwards_rows
)
