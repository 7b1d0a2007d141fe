"""Generated functions with one fault each, to prove and to run."""

import ctypes
import functools
import itertools
import random
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from builds import ROOT, RUNNABLE
from codegen.files import unit_files
from codegen.targets import TARGETS
from fields import Field, transposed, unit_of
from listings import tools_for
from probes import call_on_words
from proof.algebra.words import Ledger, Word, constant
from proof.contracts import MINUS_BIAS, MINUS_INVERSE, PRIME, RADIX_INVERSE, contracts
from proof.machines.state import Cell, Region, State
from proof.readers.header import BITS, NUMBER, SMALL, WHOLE_LADDER, WORDS
from proof.unit import processor_for, prove_unit

# Each can stand in for the others of its group, with the same operands.
OPCODES = [
    ["addq", "adcq", "subq", "sbbq", "adcxq", "adoxq", "andq", "xorq"],
    ["shrq", "sarq", "shlq"],
    ["cmovneq", "cmoveq"],
    ["vpaddq", "vpsubq", "vpmuludq", "vpmuldq", "vpaddd", "vpand", "vpor"],
    ["vpmadd52luq", "vpmadd52huq"],
    ["vpsllq", "vpsrlq", "vpsrad", "vpshufd"],
    ["add", "sub", "uzp1", "uzp2", "zip1", "zip2"],
    ["umlal", "umlsl", "smlal", "smlsl", "umull", "smull"],
    ["umlal2", "umlsl2", "smlal2", "smlsl2", "umull2", "smull2"],
    ["usra", "ushr", "ssra", "shl"],
    ["and", "bit", "bif", "orr"],
    [" + ", " - ", " * "],
    [" << ", " >> "],
    ["const wide", "const word"],
]
REGISTERS = [r"%r(?!ip)\w+", r"%[yz]mm\d+", r"%k\d", r"(?<=[ (])t\d+(?! =)", r"\be\d+"]
REGISTERS += [r"\bv\d+", r"\bq\d+"]
OFFSET = r"-?\d+(?=\(%r)|(?<=\[)\d+|(?<=, )\d+(?=\])"
SHIFT = r"(?:(?<=<< )|(?<=>> ))\d+|(?<=\$)\d+\b|(?<=\.2d, )\d+"
CONSTANT = r"0x[0-9a-f]+|(?<=UINT64_C\()\d+"
WITHOUT_CARRY = {"adcq": "addq", "adcxq": "addq", "adoxq": "addq", "sbbq": "subq"}


class Function(NamedTuple):
    target: str
    prime: str
    name: str
    text: str

    def __repr__(self):
        return f"{self.name} of {self.prime} on {self.target}"

    def replaced(self, pattern, replacement, occurrence=0):
        found = list(re.finditer(pattern, self.text))[occurrence]
        text = self.text[: found.start()] + found.expand(replacement) + self.text[found.end() :]
        assert text != self.text
        return self._replace(text=text)

    def write(self, folder):
        """Gives the header's path. Of the assembly, only this function and its callees are kept."""
        header, functions = _unit(self.target, self.prime)
        path = Path(folder, f"{self.prime}.h")
        if self.target == "portable":
            path.write_text(header.replace(functions[self.name].text, self.text))
            return path
        path.write_text(header)
        callees = set(re.findall(r"call .*?(fe_\w+)", self.text)) & functions.keys()
        texts = '#include "field/assembly.h"', *(functions[x].text for x in callees), self.text
        path.with_suffix(".S").write_text("\n".join(texts))
        return path

    def objection(self):
        """Why the proof refuses it, or None."""
        with tempfile.TemporaryDirectory() as folder:
            proved, failures = prove_unit(
                self.write(folder), tools_for(self.target), only=[self.name]
            )
        assert len(proved + failures) == 1
        return failures[0] if failures else None

    def results(self, trials, draw=Field.edge_element):
        """Runs it on seeded inputs, and gives the first argument's members modulo p each time."""
        for field, _, outputs in self.runs([Field(self.target, self.prime)], trials, draw, count=2):
            for kind, element in outputs:
                is_exact = kind in (SMALL, BITS, WORDS)
                yield (
                    element
                    if is_exact
                    else (field.value(element) % field.p, field.allows(kind, element))
                )

    def contract(self, field):
        return contracts(field.bits, field.is_across, field.lanes > 1, field.is_at_run_time)[
            self.name
        ]

    def runs(self, fields, trials, draw=Field.edge_element, count=1):
        """Takes the fields in turn. Gives the field, the inputs by their type, content and job,
        and the elements of the first argument with their types."""
        contract, rng = self.contract(fields[0]), random.Random(0)
        is_runnable = fields[0].target.backend in RUNNABLE
        run = self._on_the_cpu(count) if is_runnable else self._on_the_models(contract.is_looped)
        for field in itertools.islice(
            itertools.cycle(fields), trials // (1 if is_runnable else 50)
        ):
            inputs, arguments = _arguments(field, contract, draw, rng)
            words, outputs = iter(field.run(run, arguments)), []
            for kind, _ in contract.arguments[0]:
                size = {SMALL: 1, BITS: 1, WORDS: field.bits // 64 + 1}.get(kind, field.limbs)
                outputs += ((kind, x) for x in transposed(itertools.islice(words, size)))
            yield field, inputs, outputs

    def _on_the_cpu(self, count):
        with tempfile.TemporaryDirectory() as folder:
            header = self.write(folder)
            text = f'#include "{header}"\nvoid *const entry = {self.name};'
            options = "-shared", "-fPIC", "-O1", f"-I{ROOT}/src/native", "-o", "mutant.so"
            command = "cc", *options, *Path(folder).glob("*.S"), "-xc", "-"
            subprocess.run(command, input=text, text=True, cwd=folder, check=True)
            entry = ctypes.CFUNCTYPE(None).in_dll(ctypes.CDLL(f"{folder}/mutant.so"), "entry")
        return functools.partial(call_on_words, entry, count=count)

    def _on_the_models(self, is_looped):
        """On numbers, the proof's machine is a slow emulator, and uses none of its algebra."""
        with tempfile.TemporaryDirectory() as folder:
            listing = tools_for(self.target).assemble(self.write(folder).with_suffix(".S"))
        [symbol] = re.findall(r"FUNCTION\((\w+)", self.text)

        def run(arguments):
            lanes = len(arguments[0][0])
            machine, size = processor_for(listing, lanes)
            regions = [Region("an argument", 0, 8 * lanes * len(x), 8 * lanes) for x in arguments]
            inputs = {
                Cell(region, 8 * size * i, 8 * size): cell
                for region, words in zip(regions, arguments, strict=True)
                for i, cell in enumerate(_grouped(map(constant, itertools.chain(*words)), size))
            }
            state = State(regions, inputs, 8 * size)
            machine(Ledger(), state).run(symbol, is_looped)
            first = (x for cell in inputs if cell.region is regions[0] for x in state.get(cell))
            numbers = (Word(x.value, *Ledger().interval(x.value)).known("a result") for x in first)
            return _grouped((x % 2**64 for x in numbers), lanes)

        return run


def _grouped(items, size):
    return list(zip(*[iter(items)] * size, strict=True))


@functools.cache
def _unit(target, prime):
    files = unit_files(prime, unit_of(target, prime))
    header = files[f"{target}/{prime}.h"]
    if target == "portable":
        found = re.finditer(r"(?ms)^FE_FUNCTION void (\w+).*?^}\n", header)
    else:
        found = re.finditer(r"(?ms)^// void (\w+).*?^END.*?\n", files[f"{target}/{prime}.S"])
    return header, {
        x[1]: Function(target, prime, x[1], x[0]) for x in found if x[1] != WHOLE_LADDER
    }


def functions_of(target, prime):
    return _unit(target, prime)[1]


def _arguments(field, contract, draw, rng):
    inputs = {}

    def element(kind, content, job):
        if kind == WORDS:
            edges = [0, 1, 2**63, 2**64 - 1, 2**64 - 1]
            return [rng.choice([*edges, rng.getrandbits(64)]) for _ in range(field.bits // 64 + 1)]
        if kind == NUMBER:
            bias = int(field.value(field.largest("fe_term")))
            numbers = {PRIME: field.p, RADIX_INVERSE: pow(2, -field.radix, field.p)}
            numbers |= {
                MINUS_BIAS: -bias % field.p,
                MINUS_INVERSE: -pow(field.p, -1, 2**64) % 2**64,
            }
            return field.cut(numbers[content])
        if isinstance(content, int):
            held = content * pow(field.scale, -1, field.p) % field.p
            return [content] if kind == SMALL else field.cut(held)
        if kind in (SMALL, BITS):
            return [rng.getrandbits(64) if kind == BITS else field.largest_small - rng.randrange(9)]
        return draw(field, kind, rng)

    def words(member):
        jobs = [0] * field.lanes if contract.has_one_job else range(field.lanes)
        contents = zip(itertools.cycle(member.contents), jobs)
        keys = [(member.type, *content) for content in contents]
        inputs.update((key, element(*key)) for key in keys if key not in inputs)
        return transposed(map(inputs.get, keys))

    return inputs, [
        [word for member in members for word in words(member)] for members in contract.arguments
    ]


def _in_place(line, pattern, change, rng):
    if found := list(re.finditer(pattern, line)):
        x = rng.choice(found)
        return line[: x.start()] + change(x[0]) + line[x.end() :]
    return line


def change_an_opcode(line, function, rng):
    for group in OPCODES:
        pattern = "|".join(rf"\b{re.escape(x)}\b" for x in group)
        if re.search(pattern, line):
            return _in_place(line, pattern, lambda _, group=group: rng.choice(group), rng)
    return line


def change_a_register(line, function, rng):
    """To one that the lines nearby use, so that it mostly holds a value of the same kind."""
    pattern, at = rng.choice(REGISTERS), function.text.index(line)
    nearby = re.findall(pattern, function.text[max(at - 1000, 0) : at + len(line)])
    return _in_place(line, pattern, lambda _: rng.choice(nearby), rng)


def change_an_offset(line, function, rng):
    step = 1 if function.target == "portable" else 8 * TARGETS[function.target].lanes
    return _in_place(line, OFFSET, lambda n: str(int(n) + rng.choice([-step, step])), rng)


def change_a_shift(line, function, rng):
    return _in_place(line, SHIFT, lambda n: str(int(n) + rng.choice([-1, 1])), rng)


def change_a_constant(line, function, rng):
    def flip_a_bit(text):
        return hex(int(text, 0) ^ 1 << rng.randrange(int(text, 0).bit_length() or 1))

    return _in_place(line, CONSTANT, flip_a_bit, rng)


def drop_a_carry(line, function, rng):
    """In unsaturated limbs, a carry is a shift to the right."""
    line = _in_place(line, "|".join(WITHOUT_CARRY), WITHOUT_CARRY.get, rng)
    line = re.sub(r"vps(?:rlq|raq) .*, (%.mm\d+)", r"vpsubq \1, \1, \1", line)
    line = re.sub(r"usra +(v\d+).*", r"mov \1.16b, \1.16b", line)
    return re.sub(r"= .* >> .*;", "= UINT64_C(1) - UINT64_C(1);", line)


def drop_a_line(line, function, rng):
    return ""


FAULTS = [
    change_an_opcode,
    change_a_register,
    change_an_offset,
    change_a_shift,
    change_a_constant,
    drop_a_carry,
    drop_a_line,
]


def mutants(target, prime, fault):
    """Without end, each with the line before and after. Every function is as likely as another."""
    rng = random.Random(f"{target} {prime} {fault.__name__}")
    while True:
        function = rng.choice(list(functions_of(target, prime).values()))
        lines = function.text.splitlines(keepends=True)
        at = rng.choice([i for i, line in enumerate(lines) if line.startswith("  ")])
        line = lines[at].partition("//")[0].rstrip()
        if (changed := fault(line, function, rng)) != line:
            lines[at] = f"{changed}\n"
            yield function._replace(text="".join(lines)), f"{line.strip()} -> {changed.strip()}"
