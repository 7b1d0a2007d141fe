"""Runs a few instructions on a CPU, and checks what the proof's model claims of the result.

The model gets symbols. Their true values, and the CPU's results, are put in only afterwards.
"""

import itertools
import math
import random
import re

from hypothesis import settings

from bochs import Job, call
from builds import ROOT
from codegen.compiler import compile_unit
from codegen.files import unit_files
from codegen.primes import MODULI
from codegen.targets import TARGETS
from listings import tools_for
from proof.algebra.words import Ledger, constant
from proof.machines.arm import Arm
from proof.machines.arm_vector import Lane, Vector
from proof.machines.c import C
from proof.machines.disassembly import Tools
from proof.machines.state import COUNT, COUNT_LESS_ONE, Cell, Opaque, Pointer, Region, State
from proof.machines.x86 import X86
from proof.machines.x86_vector import Mask, VectorX86
from proof.readers.header import Header

FULL = 2**64
EDGES = [s * (1 << k) + d for k in (0, 31, 32, 52, 63) for s in (1, -1) for d in (-1, 0, 1)]
FLAG_BITS = {"CF": 0, "ZF": 6, "OF": 11}


def edgy(rng):
    a, b = rng.choices(EDGES, k=2)
    noise = rng.getrandbits(64)
    return rng.choice([a, a, a, a << 32 | b % 2**32, noise, noise >> rng.randrange(64)]) % FULL


def unknown(rng, x):
    """An integer that is x modulo 2^64, and an interval around it."""
    if rng.random() < 0.4:
        return x, 0, rng.choice([FULL, 1 << x.bit_length()]) - 1
    x += FULL * rng.choice([0, 0, 0, -1, -1, 1, -(2**40), 2**70])
    below, above = (rng.choice([0, 1, rng.getrandbits(rng.randrange(70))]) for _ in range(2))
    return x, x - below, x + above


# Some models need an operand that is no symbol. A snippet asks for one with "# place=kind".
KINDS = {
    "known": lambda rng: rng.choice([0, edgy(rng)]) + FULL * rng.randint(-1, 1),
    "ones": lambda rng: (1 << rng.choice([0, 1, 31, 32, 52, 63, 64, rng.randrange(64)])) - 1,
    "choice": lambda rng: rng.choice([0, -1]) + FULL * rng.randint(-1, 1),
    "count": lambda rng: rng.choice([1, 2, 2**32 + 1, edgy(rng)]),
    "two_ones": lambda rng: halves(rng, [(1 << bits) - 1 for bits in (0, 1, 29, 31, 32)]),
    "two_choices": lambda rng: halves(rng, [0, 2**32 - 1]),
    "two_indices": lambda rng: halves(rng, [*range(0x03020100, 2**28, 0x04040404), 2**32 - 1]),
}


def halves(rng, choices):
    return rng.choice(choices) << 32 | rng.choice(choices)


def expand(table):
    """A snippet for each line and each choice among its <a|b>."""
    for line in table.strip().splitlines():
        parts = re.split(r"<([^<>]*\|[^<>]*)>", line.strip())
        yield from map("".join, itertools.product(*(part.split("|") for part in parts)))


def generated(prime, name):
    target = TARGETS[name].adapted_to(prime)
    return unit_files(prime, compile_unit(target, target.field.layout_of(MODULI[prime])))


class Suite:
    """Snippets that share a program. `places` has the count of words of each input and output.

    Each snippet gets as many inputs as the profile of Hypothesis allows, divided by `divisor`.
    """

    cc, launcher = "cc", ()

    def __init__(self, folder, table, places, lanes, divisor):
        self.folder, self.snippets, self.lanes = folder, list(expand(table)), lanes
        self.places = [place for place, size in places.items() for _ in range(size)]
        rng, rounds = random.Random(0), settings().max_examples // divisor
        self.trials = [(i, self.draw(x, rng)) for i, x in rounds * [*enumerate(self.snippets)]]
        rows = ([i, len(row), *(x % FULL for x, _, _ in row)] for i, row in self.trials)
        self.job = Job(folder.name, "\n".join(" ".join(f"{x:x}" for x in row) for row in rows))

    def draw(self, snippet, rng):
        kinds = dict(re.findall(r"(\S+)=(\w+)", snippet.partition("#")[2]))
        # A carry passes through a sum only of complements, and a difference only of equals.
        x, are_related = edgy(rng), rng.random() < 0.3
        words = (rng.choice([x, ~x % FULL]) if are_related else edgy(rng) for _ in self.places)
        return [
            unknown(rng, word) if place not in kinds else (KINDS[kinds[place]](rng),) * 3
            for place, word in zip(self.places, words, strict=True)
        ]

    def compile(self, *flags):
        program, driver = self.folder / self.job.command, ROOT / "tests/native/run_snippets.c"
        call(self.cc, "-O2", *flags, f"-I{ROOT}/src/native", driver, self.source, "-o", program)
        return program

    def run(self):
        return call(*self.launcher, self.compile("-static"), input=self.job.input).splitlines()

    def check(self, lines):
        """`lines` is the program's output."""
        for (index, inputs), line in zip(self.trials, lines, strict=True):
            Trial(self, index, inputs).compare([int(word, 16) for word in line.split()])


class Assembly(Suite):
    """The memory is at 0(%rdi) and NEXT(%rdi), and there are constants at LOW_BITS and NOISE.

    With eight lanes, each ymm register of the table becomes a zmm register.
    """

    def __init__(self, folder, table, lanes=1, is_avx512=False):
        vectors = [f"mm{i}" for i in (0, 1, 2, 17)[: 3 + is_avx512] if lanes > 1]
        words = ["%rax", "%rcx", "%rdx", "%r8", *["%k1"] * is_avx512, "flags"]
        places = dict.fromkeys(["0", "NEXT", *vectors], lanes) | dict.fromkeys(words, 1)
        table = table.replace("%ymm", "%zmm") if lanes == 8 else table
        super().__init__(folder, table, places, lanes, divisor=lanes)

        copy, prefix = "vmovdqa" + "64" * is_avx512, "%z" if lanes == 8 else "%y"
        moves = [(copy, prefix + name, name) for name in vectors]
        moves += [("kmovw" if name == "%k1" else "mov", name, name) for name in words[:-1]]
        homes = {place: f"{8 * self.places.index(place)}(%rdi)" for place in places}
        load = "; ".join(f"{move} {homes[name]}, {register}" for move, register, name in moves)
        store = "; ".join(f"{move} {register}, {homes[name]}" for move, register, name in moves)
        # popf could also set the trap flag.
        arithmetic = sum(1 << bit for bit in FLAG_BITS.values())
        load += f"; andq ${arithmetic}, {homes['flags']}; push {homes['flags']}; popf"
        store += f"; pushf; pop {homes['flags']}"

        rng = random.Random(0)
        text = f'#include "field/assembly.h"\n.set NEXT, {8 * lanes}\n'
        for label, draw in ("LOW_BITS", KINDS["ones"]), ("NOISE", edgy):
            text += f"CONSTANTS({label}) .quad {', '.join(str(draw(rng)) for _ in range(8))}\n"
        text += "FUNCTION(callee); adc %rcx, %rax; ret; END(callee)\n"
        for i, snippet in enumerate(self.snippets):
            text += f"FUNCTION(snippet{i}); {snippet.partition('#')[0]}; ret; END(snippet{i})\n"
            text += f"FUNCTION(run{i}); {load}; call snippet{i}; {store}; ret; END(run{i})\n"
        runs = ", ".join(f"run{i}" for i in range(len(self.snippets)))
        self.source = folder / "snippets.S"
        self.source.write_text(text)
        self.listing = Tools().assemble(self.source)
        self.source.write_text(f"{text}.data; .globl snippets; snippets: .quad {runs}\n")

    def model(self, index, ledger, state):
        machine = (VectorX86 if self.lanes > 1 else X86)(self.listing, ledger, state)
        state.put("%rdi", Pointer(state.arguments[0], 0))
        state.put("%rbx", Opaque("%rbx"))
        state.put("%rsp", Pointer(machine.frames[0], 8))
        machine.call(f"snippet{index}")


class ArmAssembly(Suite):
    """Under QEMU. The memory is at [x0] and [x0, 16], and there are constants at NOISE."""

    VECTORS = "v0", "v1", "v2", "v17"
    launcher = ("qemu-aarch64",)

    def __init__(self, folder, table):
        places = dict.fromkeys(["0", "NEXT", *self.VECTORS], 2) | {"x1": 1, "ZF": 1}
        super().__init__(folder, table, places, lanes=2, divisor=2)
        homes = {place: f"[x0, {8 * self.places.index(place)}]" for place in places}
        moves = [f"{name.replace('v', 'q')}, {homes[name]}" for name in (*self.VECTORS, "x1")]
        load, store = ("; ".join(f"{verb} {move}" for move in moves) for verb in ("ldr", "str"))
        store += f"; cset x2, eq; str x2, {homes['ZF']}"

        rng = random.Random(0)
        noise = ", ".join(str(edgy(rng)) for _ in range(8))
        text = f'#include "field/assembly.h"\nCONSTANTS(ZEROS) .zero 16\nNOISE: .quad {noise}\n'
        for i, snippet in enumerate(self.snippets):
            text += f"FUNCTION(snippet{i}); {snippet.partition('#')[0]}; ret; END(snippet{i})\n"
            text += f"FUNCTION(run{i}); {load}; mov x3, x30; bl snippet{i}; {store}; ret x3\n"
            text += f"END(run{i})\n"
        runs = ", ".join(f"run{i}" for i in range(len(self.snippets)))
        self.source, tools = folder / "snippets.S", tools_for("neon")
        self.source.write_text(text)
        self.cc, self.listing = tools.cc, tools.assemble(self.source)
        self.source.write_text(f"{text}.data; .globl snippets; snippets: .quad {runs}\n")

    def model(self, index, ledger, state):
        machine = Arm(self.listing, ledger, state)
        state.put("x0", Pointer(state.arguments[0], 0))
        state.put("sp", machine.entry)
        state.forget("ZF")
        for name in self.VECTORS:
            state.put(name, Vector.of((Lane(word, 0) for word in state.get(name)), bits=64))
        machine.call(f"snippet{index}")
        for name in self.VECTORS:
            state.put(name, tuple(lane.word for lane in machine.neon.wide(name)))


class Statements(Suite):
    """Each snippet computes t2 from the words a to c and the wide t0 and t1. The last can wrap."""

    BODY = """const wide t0 = (wide)a * b; const wide t1 = (wide)c - a; {};
        const wide t3 = t2 + UINT64_C(0x0); const word t4 = (word)(t3 >> 64); a = t3; b = t4;"""

    def __init__(self, folder, table):
        super().__init__(folder, table, dict.fromkeys("abc", 1), lanes=1, divisor=5)
        bodies = {"fe_copy(fe_term *p, const fe_term *q)": "a = q->limb[2];"}
        for i, snippet in enumerate(self.snippets):
            bodies[f"fe_snippet{i}(fe_term *p)"] = self.BODY.format(snippet.partition(" #")[0])
        [text] = generated("curve25519", "portable").values()
        text = text.replace("#pragma once", "")
        for head, body in bodies.items():
            body = re.sub(r"\b[abc]\b", lambda name: f"p->limb[{'abc'.index(name[0])}]", body)
            lines = re.sub(r"\s*(.*?;)", r"    \1\n", body)
            text += f"FE_FUNCTION void {head} {{\n{lines}}}\n"
        runs = ", ".join(f"(void (*)(void *))fe_snippet{i}" for i in range(len(self.snippets)))
        self.source = folder / "snippets.c"
        self.source.write_text(text)
        self.header = Header(self.source)
        self.source.write_text(f"{text}void (*const snippets[])(void *) = {{{runs}}};\n")

    def model(self, index, ledger, state):
        C(self.header, ledger, state).run(f"fe_snippet{index}", is_looped=False)


class Trial:
    """One run of the model, on symbols for these inputs."""

    def __init__(self, suite, index, inputs):
        self.suite, self.snippet, self.inputs = suite, suite.snippets[index], inputs
        self.ledger, self.values, width = Ledger(), {}, 8 * suite.lanes
        region = Region("the memory", 0, 3 * width, 64)
        self.cells = {
            place: Cell(region, 8 * suite.places.index(place), width)
            for place in {"0", "NEXT", "a", "b", "c"}.intersection(suite.places)
        }
        self.state = state = State([region], {}, width)
        for place, words in self.by_place(inputs):
            x, low, _ = words[0]
            if place == "flags":  # ZF is known, as cmovne needs
                for flag, bit in FLAG_BITS.items():
                    value, is_known = x >> bit & 1, flag == "ZF" or low == x
                    state.put(flag, constant(value) if is_known else self.symbol(value, 0, 1))
            elif place == "%k1":
                state.put(place, Mask(self.bits(x), False))
            elif f"{place}=count" in self.snippet:
                self.count = x
                state.put(place, COUNT)
            else:
                lanes = tuple(self.symbol(*word) for word in words)
                state.put(self.cells.get(place, place), lanes if len(lanes) > 1 else lanes[0])
        suite.model(index, self.ledger, state)

    def by_place(self, words):
        pairs = zip(self.suite.places, words, strict=True)
        for place, group in itertools.groupby(pairs, lambda pair: pair[0]):
            yield place, [word for _, word in group]

    def bits(self, x):
        return tuple(x >> lane & 1 == 1 for lane in range(self.suite.lanes))

    def symbol(self, x, low, high):
        """Half of them are sums, which a ledger may give a name."""
        offset = low if high % 2 else 0
        self.values[len(self.ledger.variables)] = x - offset
        return self.ledger.variable(low - offset, high - offset) + constant(offset)

    def require(self, is_true, what):
        assert is_true, f"{what} is wrong in `{self.snippet}` on {dict(self.by_place(self.inputs))}"

    def evaluate(self, polynomial):
        return sum(c * math.prod(map(self.values.__getitem__, m)) for m, c in polynomial.items())

    def value(self, word):
        x = self.evaluate(word.value)
        self.require(word.low <= x <= word.high, "an interval")
        return x

    def compare(self, outputs):
        for source, bits, remainder, quotient in self.ledger.splits:
            x = self.values[remainder] = self.value(source)
            if quotient is not None:
                self.values[quotient], self.values[remainder] = divmod(x, 1 << bits)
        for index, variable in enumerate(self.ledger.variables):
            x, equals, scaled = self.values[index], variable.equals, variable.scaled
            self.require(variable.low <= x <= variable.high, "an interval")
            self.require(equals is None or self.evaluate(equals) == x, "an identity")
            self.require(not scaled or self.evaluate(scaled[0]) == x << scaled[1], "an identity")

        results = dict(self.by_place(outputs))
        for flags in results.pop("flags", []):
            results |= {flag: [flags >> bit & 1] for flag, bit in FLAG_BITS.items()}
        for place, words in results.items():
            claim = self.state.values.get(self.cells.get(place, place))
            if claim in (COUNT, COUNT_LESS_ONE):  # an unsigned int, or whether that is zero
                count = (self.count - (claim == COUNT_LESS_ONE)) % 2**32
                self.require(words[0] % 2**32 == (count == 0 if place == "ZF" else count), place)
            elif isinstance(claim, Mask):
                self.require(claim.lanes == self.bits(words[0]), place)
            elif claim is not None:
                values = map(self.value, claim if len(words) > 1 else [claim])
                # A flag is added as it stands, so it must be exact.
                held = [x if place in FLAG_BITS else x % FULL for x in values]
                self.require(held == words, place)
