"""No branch or address depends on a secret. Each check must also catch a leak that is planted in
the core. docs/security.md says which check covers which code.

The quick matrix takes three primes and a size in the release build, and one of each with Clang. The
slow one adds more levels of optimisation on those, and everything at the level of a release.
"""

import functools
import os
import re
import shlex
import subprocess

import pytest

from builds import (
    BACKENDS,
    CLANG,
    EMULATED,
    FEW_LISTED,
    GCC,
    INSPECTABLE,
    IS_X86_LINUX,
    LAUNCHER,
    LISTED,
    RUNNABLE,
    Build,
    on_x86_linux,
)
from codegen.primes import SIZES
from codegen.targets import TARGETS
from listings import instructions_in
from operands import CANNOT_BE_TRACED, write_operands
from wiping import OPERATIONS, TRACED, check_depth_of_ifma, check_residue

pytestmark = pytest.mark.constant_time

RELEASE = "-O3"
UNDER_VALGRIND = [name for name in RUNNABLE if name != "ifma"]
UNDER_MSAN = ["ifma", "portable"]  # it does not see into assembly, so ifma is printed as C
VALGRIND = (*shlex.split(os.environ.get("VALGRIND", "valgrind")), "--quiet", "--error-exitcode=1")
# The operations that a planted leak is in.
LEAKING = ["scalarmult", "public_key", "batch_scalarmult", "batch_public_keys", "comb"]
LEAKING += ["multiple", "short_multiple", "multiscalar", "batch_multiply", "batch_hash"]
LEAKING += ["precomputed_exchange"]
LADDERS_OF_A_SIZE = {  # by an operation that runs each
    "scalarmult": "fe_wide_ladder_steps",
    "multiple": "fe_wide_ladder_steps",
    "ephemeral": "fe_weierstrass_steps",
}

# The functions of api/ that are handed no secret. Every other must be among the operations.
WITH_NO_SECRET = {
    *("api_backend", "api_catalog", "api_prime_tables", "api_sieve_init", "api_sieve_scan"),
    "api_tables_serve",
    *("api_family_new", "api_family_of_ephemeral", "api_family_free", "api_status_name"),
    *("api_read_public_key", "api_kem_secret_size", "api_hpke_longest_export"),
    *("api_read_verify_key", "api_verify", "api_verify_many", "api_xeddsa_verify"),
    *("api_multiscalar_vartime", "mont256_get_curve", "mont256_key_size", "mont256_status_text"),
    *("api_precompute_peer", "mont256_verify", "mont256_wipe"),
}


def matrix(compilers, other_levels=("-O1", "-O2", "-Os")):
    rows = []
    for compiler in compilers:
        for level in RELEASE, *other_levels:
            marks = [] if (compiler, level) == (GCC, RELEASE) else [pytest.mark.slow]
            rows.append(
                pytest.param((compiler, level, FEW_LISTED), id=compiler + level, marks=marks)
            )
        if compiler != GCC:
            one = compiler, RELEASE, ("curve25519", "any256")
            rows.append(pytest.param(one, id=f"{compiler}{RELEASE}-one"))
        whole = compiler, RELEASE, LISTED
        rows.append(pytest.param(whole, id=f"{compiler}-all", marks=pytest.mark.slow))
    return rows


def tables(primes, backends, with_batches=False):
    names = []
    for target in (x for x in TARGETS.values() if x.backend in backends):
        if with_batches or not target.name.endswith("_batch"):
            names += [f"{target.name}_{x}" for x in primes if target.serves(x)]
    return names


def sees_secrets(path):
    return not path.name.startswith(("multiscalar.", "verify", "fermat", "scan.", "sieve."))


class Programs:
    def __init__(self, row, *programs, emulated, flags):
        compiler, level, self.primes = row
        build = Build(
            emulated=emulated, primes=self.primes, compiler=compiler, level=level, flags=flags
        )
        self.path = build.make(*programs)

    def run(self, program, *arguments, under=LAUNCHER):
        command = [*under, self.path / program, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True)

    def output(self, program, *arguments, under=LAUNCHER):
        result = self.run(program, *arguments, under=under)
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()

    def instructions(self, target):
        """Those in the objects of one CMake target."""
        objects = [path for path in self.path.rglob("*.o") if f"{target}.dir" in path.parts]
        objects = list(filter(sees_secrets, objects))
        assert objects
        return [line for path in objects for line in instructions_in(path)]


@functools.cache
def plain_build(row):
    return Programs(
        row, "taint", "residue", *["trace"] * IS_X86_LINUX, emulated=False, flags=INSPECTABLE
    )


@pytest.fixture(params=matrix([GCC, CLANG]))
def plain(request):
    return plain_build(request.param)


# Not -Os, at which GCC divides public sizes by constants. The disassembly cannot tell that from a
# leak.
@pytest.fixture(params=matrix([GCC, CLANG], ["-O1", "-O2"]))
def optimised(request):
    return plain_build(request.param)


@pytest.fixture(scope="module", params=matrix([CLANG]))
def sanitized(request):
    # To pass a secret to a function is no leak.
    flags = "-g -fsanitize=memory -fno-sanitize-memory-param-retval"
    return Programs(request.param, "taint", emulated=True, flags=flags)


def test_the_checks_leave_out_no_function_that_is_handed_a_secret():
    folder = plain_build((GCC, RELEASE, FEW_LISTED)).path

    def symbols(pattern, which):
        listing = subprocess.check_output(["nm", which, *folder.rglob(pattern)], text=True)
        return set(re.findall(r" [TU] ((?:api|mont256)_\w+)", listing))

    offered, called = symbols("api/*.o", "--defined-only"), symbols("operations.c.o", "-u")
    assert {"api_sign", "mont256_exchange"} <= offered
    assert offered - called == WITH_NO_SECRET


class TestValgrind:
    @pytest.mark.parametrize("backend", UNDER_VALGRIND)
    def test_the_code_is_clean(self, plain, backend):
        for table in tables(plain.primes, [backend]):
            assert plain.output("taint", table, under=VALGRIND) == 2 * OPERATIONS

    @pytest.mark.parametrize(
        ("leak", "report"),
        [("branch", "Conditional jump or move depends"), ("address", "Use of uninitialised value")],
    )
    @pytest.mark.parametrize("backend", UNDER_VALGRIND)
    def test_a_planted_leak_is_caught(self, plain, backend, leak, report):
        is_thorough = plain.primes == LISTED and not LAUNCHER  # where a start takes seconds
        for operation in LEAKING if is_thorough else LEAKING[:2]:
            result = plain.run("taint", f"{backend}_leaking_{leak}", operation, under=VALGRIND)
            assert result.returncode == 1
            assert report in result.stderr

    def test_the_check_fails_when_nothing_watches(self, plain):
        result = plain.run("taint", "portable_curve25519")
        assert result.returncode == 2
        assert "no checker" in result.stderr


@on_x86_linux
@pytest.mark.parametrize("backend", UNDER_MSAN)
class TestMemorySanitizer:
    def test_the_code_is_clean(self, sanitized, backend):
        for table in tables(sanitized.primes, [backend]):
            assert sanitized.output("taint", table) == 2 * OPERATIONS

    @pytest.mark.parametrize("leak", ["branch", "address"])
    def test_a_planted_leak_is_caught(self, sanitized, backend, leak):
        for operation in LEAKING:
            result = sanitized.run("taint", f"{backend}_leaking_{leak}", operation)
            assert result.returncode != 0
            assert "use-of-uninitialized-value" in result.stderr
            assert f"leak_by_{leak}" in result.stderr


@on_x86_linux
class TestSingleStepping:
    def traces(self, programs, table, arguments):
        traces = programs.output("trace", table, *arguments)
        assert len(traces) == 3
        assert all(int(trace.split()[0]) > 1000 for trace in traces)
        return set(traces)

    @pytest.mark.parametrize("part", TRACED)
    def test_every_secret_takes_the_same_path(self, plain, part):
        for table in tables(plain.primes, RUNNABLE):
            if plain.primes != LISTED and not re.match(r"ifma|.*_curve25519", table):
                continue  # Valgrind sees those, and far sooner
            assert len(self.traces(plain, table, TRACED[part])) == 1, table

    @pytest.mark.parametrize("part", TRACED)
    def test_a_planted_leak_is_caught(self, plain, part):
        for backend in RUNNABLE:
            assert len(self.traces(plain, f"{backend}_leaking_branch", TRACED[part])) > 1

    @pytest.mark.slow
    @pytest.mark.skipif(EMULATED, reason="needs a CPU with IFMA")
    @pytest.mark.parametrize("compiler", [GCC, CLANG])
    def test_a_whole_ladder(self, compiler):
        assert (
            len(self.traces(plain_build((compiler, RELEASE, LISTED)), "ifma_paired_m506", [506]))
            == 1
        )


@pytest.fixture(scope="module")
def operands(tmp_path_factory):
    return functools.cache(
        lambda program: write_operands(program, tmp_path_factory.mktemp("trace") / "operands")
    )


@on_x86_linux
@pytest.mark.skipif("ifma" not in RUNNABLE, reason="needs a CPU with IFMA")
class TestTheAddressesOfIfma:
    """Valgrind cannot run this back end, so whole operations are single-stepped. A step takes some
    15 microseconds, so only the slow tests take every table."""

    @pytest.fixture
    def leaking(self, operands):
        def find(programs, table, operations):
            lines = programs.output("trace", table, operands(programs.path / "trace"), *operations)
            traces = zip(2 * operations, zip(*[iter(lines)] * 3, strict=True), strict=True)
            return {name for name, of_three_secrets in traces if len(set(of_three_secrets)) > 1}

        return find

    @pytest.fixture(params=[row for row in matrix([GCC, CLANG]) if not row.id.endswith("-one")])
    def plain(self, request):
        return plain_build(request.param)

    def test_no_address_depends_on_a_secret(self, plain, leaking):
        assert leaking(plain, "ifma_curve25519", LEAKING[:4]) == set()

    @pytest.mark.slow
    @pytest.mark.parametrize("table", tables(LISTED, ["ifma"]))
    @pytest.mark.parametrize("compiler", [GCC, CLANG])
    def test_no_address_of_any_table_depends_on_a_secret(self, leaking, compiler, table):
        operations = LEAKING[:2]
        if table in {"ifma_curve25519", "ifma_paired_m506"}:
            operations = OPERATIONS
        elif table.endswith(tuple(SIZES)):  # Only its ladders are ifma. Valgrind sees the rest.
            operations = [*LADDERS_OF_A_SIZE]
        assert leaking(plain_build((compiler, RELEASE, LISTED)), table, operations) == set()

    @pytest.mark.parametrize(("operation", "ladder"), LADDERS_OF_A_SIZE.items())
    def test_the_operations_on_a_size_reach_its_ladders(self, tmp_path, operation, ladder):
        """The stepper aborts at an instruction that is marked as one that it cannot trace."""
        programs, marked = plain_build((GCC, RELEASE, FEW_LISTED)), tmp_path / "operands"
        symbols = subprocess.check_output(["nm", programs.path / "trace"], text=True)
        [address] = re.findall(rf"^(\w+) . mont256_ifma_any256_{ladder}$", symbols, re.M)
        marked.write_text(f"{int(address, 16)} 0 {CANNOT_BE_TRACED} 0 0 0")
        assert "wait status" in programs.run("trace", "ifma_any256", marked, operation).stderr
        assert programs.output("trace", "ifma_any256", marked, "same_key")

    def test_a_planted_leak_is_caught(self, plain, leaking):
        assert leaking(plain, "ifma_leaking_address", LEAKING[:2]) == {*LEAKING[:2]}


def test_no_secret_is_left_on_the_stack(plain):
    for table in tables(plain.primes, RUNNABLE):
        check_residue(plain.output("residue", table))


@on_x86_linux
def test_the_wipe_is_deeper_than_the_ifma_code_goes(plain):
    check_depth_of_ifma(plain.path, plain.primes)


def test_the_core_never_divides(optimised):
    """The time of a division depends on its operands."""

    def divisions(target):
        return [text for text in optimised.instructions(target) if re.match("[isu]?div", text)]

    assert divisions("portable_leaking_division")
    for target in "mont256_core", *tables(optimised.primes, BACKENDS, with_batches=True):
        assert divisions(target) == [], target
