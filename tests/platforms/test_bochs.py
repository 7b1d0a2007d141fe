"""The ifma back end's own machine code, on the CPU of Bochs.

A boot takes half a minute, so one fixture runs every job and the tests only read the results.
"""

import contextlib
import functools
import itertools
import os
import platform
import random

import gmpy2
import pytest

import bochs
from answers import WITH_ANSWERS, known_cases, on_curves_with_answers
from bochs import Job
from builds import CURVES, FEW_PRIMES, Build
from mont256 import available_backends, reference
from twins import twin_of
from values import encode
from wiping import TRACED, check_residue

IS_NEEDED = "ifma" not in available_backends() and platform.machine() == "x86_64"

pytestmark = [
    pytest.mark.bochs,
    pytest.mark.skipif(
        not (IS_NEEDED or os.environ.get("MONT256_TEST_BOCHS")),
        reason="only an x86-64 CPU without IFMA needs Bochs",
    ),
]

LANES = 8
ROWS = LANES + 5  # five are the fewest that a batch still puts in lanes
# Each count of limbs at its largest size, and the two ends of the range.
FERMAT_BITS = [129, *range(3 * 52 - 3, 520, 52), 520]
RESIDUE_PRIMES = ("curve448", "m521", "paired_m512", "paired_m521")


class Calculation:
    """Questions for tests/native/calculator.c, and the answers that it must give."""

    def __init__(self):
        self.questions, self.answers = [], []

    def ask(self, *words, expect):
        def spell(word):
            return word.hex() if isinstance(word, bytes) else str(word)

        self.questions.append(" ".join(map(spell, words)))
        self.answers += map(spell, expect)

    @property
    def job(self):
        # In Bochs 2.7, adox sets its flag on a signed overflow, where a CPU sets it on a carry.
        return Job("calculator --without-adx", "\n".join(self.questions))

    def check(self, results):
        assert self.answers
        assert results[self.job] == (0, ["ifma", *self.answers])


def ladders(curve, cases):
    scalars, us, expected = zip(*cases, strict=True)
    rows = itertools.chain(*zip(scalars, us, strict=True))
    calculation = Calculation()
    calculation.ask(
        "ladder", curve.name, curve.A, curve.cofactor, len(cases), *rows, expect=2 * expected
    )
    return calculation


def known_ladders(vectors, curve):
    cases = known_cases(vectors, curve)
    return ladders(curve, list(itertools.islice(itertools.cycle(cases), max(ROWS, len(cases)))))


@functools.cache
def reference_ladders(curve):
    """Most awkward u give zero, so they have a round of lanes to themselves."""
    rng, p, size = random.Random(curve.name), curve.p, curve.key_size
    awkward = 0, 1, p - 1, p, p + 1, p - 2, 1 << curve.bits - 1, 256**size - 1
    us = [encode(curve, u) for u in awkward] + [rng.randbytes(size) for _ in range(ROWS)]
    scalars = [rng.randbytes(size) for _ in us[2:]] + [bytes(size), size * b"\xff"]
    rows = zip(scalars, us, strict=True)
    return ladders(curve, [(k, u, reference.scalarmult(curve, k, u)) for k, u in rows])


def on_both_edwards_curves(add_questions):
    @functools.cache
    @functools.wraps(add_questions)
    def calculate(curve):
        calculation, rng = Calculation(), random.Random(curve.name)
        for twin in twin_of(curve.edwards), twin_of(curve.isogenous_edwards):
            add_questions(calculation, curve, twin, twin.for_the_calculator(), rng)
        return calculation

    return calculate


@on_both_edwards_curves
def multiples(calculation, curve, twin, parameters, rng):
    group = twin.group
    terms = [
        (rng.getrandbits(curve.bits), twin.first_point_from(rng.randrange(curve.p))),
        ((1 << curve.bits) - 1, twin.first_point_from(curve.p - 100)),
        (curve.order, group.generator),
        (curve.order - 1, group.generator),
        (rng.getrandbits(curve.bits) | 1, twin.torsion[1]),
    ]
    for some in terms[:1], terms:  # alone, and in lanes
        arguments = (x for k, point in some for x in (encode(curve, k), group.encode(point)))
        products = list(itertools.starmap(group.multiply, some))
        expected = map(group.encode, [*products, functools.reduce(group.add, products)])
        calculation.ask("multiply", *parameters, len(some), *arguments, expect=expected)


@on_both_edwards_curves
def combs(calculation, curve, twin, parameters, rng):
    group = twin.group
    ks = 0, 1, curve.order - 1, *(rng.randrange(curve.order) for _ in range(LANES - 3))
    base = encode(curve, curve.order), group.encode(group.generator)
    scalars = [encode(curve, k) for k in ks]
    products = [group.encode(group.multiply(k, group.generator)) for k in ks]
    calculation.ask("comb", *parameters, *base, len(ks), *scalars, expect=2 * products)


@on_both_edwards_curves
def decodings(calculation, curve, twin, parameters, rng):
    group, p = twin.group, curve.p
    sign = 1 << 8 * group.size - 1
    off_curve = next(y for y in itertools.count(rng.randrange(p)) if not twin.solve(y))
    _, on_curve = twin.first_point_from(rng.randrange(p))
    numbers = 0, 1, 1 | sign, p - 1, p, off_curve, on_curve, on_curve | sign
    encodings, expected = [int(n).to_bytes(group.size, "little") for n in numbers], []
    for point in map(group.decode, encodings):
        expected += [encode(curve, coordinate) for coordinate in point] if point else ["none"]
    calculation.ask("decode", *parameters, len(numbers), *encodings, expect=expected)


@functools.cache
def fermat_tests(bits):
    """Only a pass shows that a lane is right, so each has a prime in one of the first rounds."""
    rng, top = random.Random(bits), 1 << bits - 1
    primes = [gmpy2.next_prime(top), gmpy2.prev_prime(2 * top)]
    primes += [gmpy2.next_prime(top | rng.randrange(top)) for _ in range(LANES - 1)]
    odd = [top + 1, 2 * top - 1] + [top | rng.randrange(top) | 1 for _ in range(LANES)]
    numbers = [*primes, *odd, primes[0]]
    encoded = [int(n).to_bytes((bits + 7) // 8, "little") for n in numbers]
    passes = [int(gmpy2.powmod(2, n - 1, n) == 1) for n in numbers]
    calculation = Calculation()
    calculation.ask("fermat", bits, len(numbers), *encoded, expect=passes)
    return calculation


ON_EACH_CURVE = [reference_ladders, multiples, combs, decodings]


def on_jobs(commands):
    """These are slow, so the guest runs only those whose tests are selected."""
    return pytest.mark.parametrize("job", list(map(Job, commands)), ids=lambda job: job.command)


def on_traces_of(*primes):
    parts = [" ".join(map(str, arguments)) for arguments in TRACED.values()]
    return on_jobs(f"trace ifma_{prime} {part}" for prime in primes for part in parts)


@pytest.fixture(scope="module")
def results(request):
    bochs.require_packages()  # before minutes of compiling
    calculations = [calculate(curve) for calculate in ON_EACH_CURVE for curve in CURVES]
    calculations += map(fermat_tests, FERMAT_BITS)
    with contextlib.suppress(pytest.skip.Exception):  # the other tests do without known answers
        vectors = request.getfixturevalue("vectors")
        calculations += [known_ladders(vectors, curve) for curve in WITH_ANSWERS]
    jobs = [calculation.job for calculation in calculations]
    selected = [item for item in request.session.items if item.path == request.path]
    jobs += [item.callspec.params["job"] for item in selected if "job" in item.fixturenames]

    programs = "calculator", "trace", "residue", "unwind"
    folder = Build(emulated=False, options=["-DCMAKE_EXE_LINKER_FLAGS=-static"]).make(*programs)
    return bochs.run([folder / program for program in programs], jobs)


@on_curves_with_answers
def test_the_known_answers(results, vectors, curve):
    known_ladders(vectors, curve).check(results)


@pytest.mark.parametrize("calculate", ON_EACH_CURVE, ids=lambda calculate: calculate.__name__)
def test_against_the_reference(results, calculate, curve):
    calculate(curve).check(results)


@pytest.mark.parametrize("bits", FERMAT_BITS)
def test_fermats_test(results, bits):
    fermat_tests(bits).check(results)


class TestSingleStepping:
    def paths(self, result):
        assert result.status == 0, result.lines
        assert len(result.lines) == 3
        assert all(int(line.split()[0]) > 1000 for line in result.lines)
        return set(result.lines)

    @on_traces_of(*FEW_PRIMES, "paired_curve448", "paired_m506")
    def test_every_secret_takes_the_same_path(self, results, job):
        assert len(self.paths(results[job])) == 1

    @on_traces_of("leaking_branch")
    def test_a_planted_leak_is_caught(self, results, job):
        assert len(self.paths(results[job])) > 1


@on_jobs(f"residue ifma_{prime}" for prime in RESIDUE_PRIMES)
def test_no_secret_is_left_on_the_stack(results, job):
    status, lines = results[job]
    assert status == 0, lines
    check_residue(lines)


@on_jobs(["unwind ifma_m521", "unwind ifma_paired_m521"])
def test_the_stack_unwinds_from_every_instruction(results, job):
    status, [line] = results[job]
    stops, lost = map(int, line.split())
    assert (status, stops > 5000, lost) == (0, True, 0)
