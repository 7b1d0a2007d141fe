"""The proof can fail: it refuses every faulty function, and what it accepts still runs right."""

import itertools
import re

import pytest

from builds import RUNNABLE, on_x86_linux
from codegen.files import common_files
from codegen.primes import PRIMES
from codegen.targets import TARGETS
from mutants import FAULTS, functions_of, mutants
from proof.machines.disassembly import Tools
from proof.unit import prove_unit

pytestmark = [
    pytest.mark.assembly,
    on_x86_linux,
    pytest.mark.skipif("adx" not in RUNNABLE, reason="this CPU cannot run adx"),
]
EACH = 10  # mutants of each fault, target and prime


def judged(target, prime, fault):
    for mutant, change in mutants(target, prime, fault):
        objection = mutant.objection()
        if "cc failed" not in (objection or ""):  # the assembler's refusal is not the proof's
            yield mutant, change, objection


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(
    "prime", [pytest.param(x, marks=[pytest.mark.slow] * (x != "curve25519")) for x in PRIMES]
)
def test_a_mutant_is_refused_or_harmless(target, prime):
    verdicts = [x for fault in FAULTS for x in itertools.islice(judged(target, prime, fault), EACH)]
    accepted = [(mutant, change) for mutant, change, objection in verdicts if not objection]
    assert len(accepted) < len(verdicts) / 5
    for mutant, change in accepted:
        original = functions_of(target, prime)[mutant.name]
        assert list(mutant.results(200)) == list(original.results(200)), change


def test_every_mutant_of_the_formulas_for_any_prime_is_refused(tmp_path):
    text = common_files()[name := "runtime/any.h"]
    (path := tmp_path / name).parent.mkdir()

    def failures(text):
        path.write_text(text)
        return prove_unit(path, Tools()).failures

    assert failures(text) == []
    never_squared = r"(?![^}]*fe_square\(m, \S+, \1\))"  # a square would hide the wrong sign
    faults = {
        r" +fe_\w+\(m, .*\n": "",
        r"fe_sum\b": "fe_difference",
        r"fe_(product|difference)\b": "fe_sum",
        r"(?<=fe_difference\(m, )(.*?), (.*), (.*)\)" + never_squared: r"\1, \3, \2)",
        r"(?<=fe_select\(m, )(.*), (.*), (.*)\)": r"\1, \3, \2)",
        r"(?<=, )&t\d+\)": "&t99)",
        r"--count": "count--",
        r"^}\n\Z": "}\n#define fe_sum fe_product\n",
    }
    for pattern, replacement in faults.items():
        places = list(re.finditer(pattern, text, re.MULTILINE))
        assert places, pattern
        for found in places:
            mutant = text[: found.start()] + found.expand(replacement) + text[found.end() :]
            assert failures(mutant), found[0]


def random_element(field, kind, rng):
    return field.cut(rng.randrange(field.p))


@pytest.mark.parametrize(
    ("prime", "name"),
    [("curve25519", "fe_product"), ("m506", "fe_square"), ("m512", "fe_product"),
     ("curve448", "fe_product"), ("m384", "fe_ladder_steps")],
)  # fmt: skip
def test_a_dropped_last_carry_passes_random_inputs_but_not_the_proof(prime, name):
    original = functions_of("adx", prime)[name]
    mutant = original.replaced(r"adcq +\$0x0,", "addq $0x0,", occurrence=-1)
    assert list(mutant.results(500, random_element)) == list(original.results(500, random_element))
    assert original.objection() is None
    assert "in the result" in mutant.objection()


@pytest.mark.parametrize(
    ("target", "pattern", "replacement"),
    [
        ("adx", r"adcq +\$0x0,", "addq $0x0,"),
        ("ifma", "vpaddq", "vpsubq"),
        ("neon", "usra", "ushr"),
    ],
)
def test_running_on_edges_can_tell_a_mutant_from_its_original(target, pattern, replacement):
    original = functions_of(target, "curve25519")["fe_sum"]
    mutant = original.replaced(pattern, replacement, occurrence=-1)
    assert list(mutant.results(200)) != list(original.results(200))
