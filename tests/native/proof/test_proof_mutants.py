"""The proof can fail: it refuses every faulty function, and what it accepts still runs right."""

import itertools

import pytest

from builds import RUNNABLE, on_x86_linux
from codegen.primes import MODULI
from codegen.targets import TARGETS
from mutants import FAULTS, functions_of, mutants

pytestmark = [
    pytest.mark.assembly,
    on_x86_linux,
    pytest.mark.skipif("adx" not in RUNNABLE, reason="this CPU cannot run adx"),
]
QUICK = {(name, "curve25519") for name in TARGETS} | {("ifma_paired", "m379"), ("adx", "any256")}


def judged(target, prime, fault):
    for mutant, change in mutants(target, prime, fault):
        objection = mutant.objection()
        if "cc failed" not in (objection or ""):  # the assembler's refusal is not the proof's
            yield mutant, change, objection


@pytest.mark.parametrize(
    ("target", "prime", "each"),  # mutants of each kind of fault
    [(*pair, 4) for pair in sorted(QUICK)]
    + [
        pytest.param(name, x, 10, marks=pytest.mark.slow)
        for name, target in TARGETS.items()
        for x in filter(target.serves, MODULI)
    ],
)
def test_a_mutant_is_refused_or_harmless(target, prime, each):
    verdicts = [x for fault in FAULTS for x in itertools.islice(judged(target, prime, fault), each)]
    accepted = [(mutant, change) for mutant, change, objection in verdicts if not objection]
    assert len(accepted) < len(verdicts) / 5
    for mutant, change in accepted:
        original = functions_of(target, prime)[mutant.name]
        assert list(mutant.results(200)) == list(original.results(200)), change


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
