"""Work on secrets runs with MXCSR or DIT as the CPU's maker asks, and the caller's value returns.

These programs need only three files of the core, so they are compiled without CMake.
"""

import ctypes
import re
import subprocess
from pathlib import Path

import pytest

from builds import GCC, ROOT, on_x86_linux, require_tool
from codegen.files import plan_files
from listings import functions_in
from mont256 import CURVE25519, PrivateKey, Scalar, SigningKey, batch
from mont256._base.backend import prime_tables
from probes import FIELD_CAPSULE
from twins import rebuilt

pytestmark = [
    pytest.mark.uninstrumented,
    on_x86_linux,
]

NONE, MXCSR, DIT, DIT_WITH_SB = range(4)
FIXED_MXCSR, DIT_BIT = 0x1FBF, 1 << 24
# The default; rounding to zero, with denormals flushed and two flags; a trap on division by zero.
CALLERS_MXCSR = [0x1F80, 0xFFE1, 0x1D80, FIXED_MXCSR]
MCDT_NO = 1 << 5
STATIC = "-static", "-Wl,--wrap=cpu_timing_mode"


def compile_with_core(folder, compiler, source, *options):
    require_tool(compiler)
    native, output = ROOT / "src/native", folder / Path(source).stem
    core = (native / name for name in ("api/call.c", "secret/wipe.c", "dispatch/cpu.c"))
    sources = ROOT / "tests/native" / source, *core
    (folder / "plan.h").write_text(plan_files([], {})["plan.h"])
    includes = (f"-I{x}" for x in (folder, native, native / "include"))
    flags = "-O3", "-fPIC", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", *options
    subprocess.run([compiler, *flags, *includes, *sources, "-o", output], check=True)
    return output


@pytest.fixture(scope="module")
def x86(tmp_path_factory):
    return compile_with_core(tmp_path_factory.mktemp("x86"), GCC, "timing_mode.c", *STATIC)


@pytest.fixture(scope="module")
def arm(tmp_path_factory):
    folder, options = tmp_path_factory.mktemp("arm"), (*STATIC, "-Wl,--wrap=getauxval")
    return compile_with_core(folder, "aarch64-linux-gnu-gcc", "timing_mode.c", *options)


@pytest.fixture(scope="module")
def spy(tmp_path_factory):
    path = compile_with_core(tmp_path_factory.mktemp("spy"), GCC, "timing_spy.c", "-shared")
    return ctypes.CDLL(str(path))


def observe(*command):
    """The mode, the register during the work, and the register after it."""
    require_tool(command[0])
    return tuple(map(int, subprocess.check_output(list(map(str, command))).split()))


def test_only_intel_cpus_without_mcdt_no_need_mxcsr(spy):
    spy.cpu_needs_mxcsr.restype = ctypes.c_bool

    def needs(vendor, last_subleaf, edx):
        words = (ctypes.c_uint32 * 5)(*memoryview(vendor).cast("I"), last_subleaf, edx)
        return spy.cpu_needs_mxcsr(words)

    for last_subleaf in range(4):
        for edx in 0, *(1 << bit for bit in range(32)):
            is_exempt = last_subleaf >= 2 and edx == MCDT_NO
            assert needs(b"GenuineIntel", last_subleaf, edx) == (not is_exempt)
            assert not needs(b"AuthenticAMD", last_subleaf, edx)


@pytest.mark.parametrize("before", CALLERS_MXCSR, ids=hex)
def test_mxcsr_is_set_and_restored(x86, before):
    assert observe(x86, before, MXCSR) == (MXCSR, FIXED_MXCSR, before)


@pytest.mark.parametrize(
    ("cpu", "mode"), {"Nehalem": MXCSR, "Icelake-Server": MXCSR, "EPYC-Rome": NONE}.items()
)
def test_mxcsr_is_set_only_on_intel(x86, cpu, mode):
    during = FIXED_MXCSR if mode == MXCSR else 0xFFE1
    assert observe("qemu-x86_64", "-cpu", cpu, x86, 0xFFE1) == (mode, during, 0xFFE1)


@pytest.mark.parametrize("before", [0, DIT_BIT])
@pytest.mark.parametrize(("hwcap", "mode"), {"dit+sb": DIT_WITH_SB, "dit": DIT, "sb": NONE}.items())
def test_dit_is_set_and_restored_if_linux_reports_it(arm, before, hwcap, mode):
    seen = observe("qemu-aarch64", "-cpu", "max", "-E", f"HWCAP={hwcap}", arm, before)
    assert seen == (mode, before if mode == NONE else DIT_BIT, before)


def test_a_cpu_without_dit_is_left_alone(arm):
    """On it, any access to the register would kill the program."""
    assert observe("qemu-aarch64", "-cpu", "cortex-a53", arm, "-") == (NONE, 0, 0)


def test_fences_stand_between_mxcsr_and_the_work(x86):
    """No register shows a fence, so this reads the code. The compiler may order its branches."""
    for function, expected in ("call_enter", "ldmxcsr lfence"), ("call_leave", "lfence ldmxcsr"):
        code = " ".join(line.split()[0] for line in functions_in(x86)[function])
        assert set(re.findall(r"(?:lfence )?ldmxcsr(?: lfence)?", code)) == {expected}


@pytest.mark.parametrize(
    ("mode", "barrier"), [(DIT_WITH_SB, ["d50330ff"]), (DIT, ["d503379f", "d5033fdf"])]
)
def test_a_barrier_follows_the_write_of_dit(arm, mode, barrier, tmp_path):
    """QEMU logs each instruction when it first runs. These are SB; and DSB NSH and ISB SY."""
    log = tmp_path / "log"
    observe("qemu-aarch64", "-cpu", "max", "-d", "in_asm", "-D", log, arm, 0, mode)
    blocks = re.findall(r"^IN: call_(?:enter|leave)\n((?:.+\n)+)", log.read_text(), re.MULTILINE)
    system = re.findall(r"^\w+: +(d5\w{6}) ", "".join(blocks), re.MULTILINE)
    read, write = "d53b42[ab].", "d51b42[ab]."  # with any general register
    assert re.fullmatch(" ".join([read, write, *barrier, write]), " ".join(system))


def test_the_package_does_its_arithmetic_in_the_detected_mode(spy):
    def capsule_function(name, *types):
        return ctypes.PYFUNCTYPE(*types)((f"PyCapsule_{name}", ctypes.pythonapi))

    pointer, capsule, text = ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p
    unwrap = capsule_function("GetPointer", pointer, capsule, text)
    wrap = capsule_function("New", capsule, pointer, text, pointer)
    spy.spy_on.restype, spy.spy_on.argtypes = pointer, [pointer]
    table = spy.spy_on(unwrap(prime_tables(CURVE25519.p), FIELD_CAPSULE))
    curve, _ = rebuilt(CURVE25519.name, wrap(table, FIELD_CAPSULE, None))

    key, signer = PrivateKey.generate(curve), SigningKey.generate(curve.edwards)
    peer, k, rows = PrivateKey.generate(curve).public_key(), Scalar.random(curve), bytes(32 * 64)
    point = k * curve.edwards.generator
    operations = {
        "exchange": lambda: key.exchange(peer),
        "public key": key.public_key,
        "signing": lambda: signer.sign(b""),
        "multiple": lambda: k * point,
        "sum": lambda: point + point,
        "encoding": point.to_bytes,
        "batch": lambda: batch.scalarmult(curve, rows, bytes(peer), threads=2),
        "batch of keys": lambda: batch.public_keys(curve, rows, threads=2),
    }
    inside, outside = (ctypes.c_uint.in_dll(spy, f"calls_{x}") for x in ("inside", "outside"))
    is_needed = spy.cpu_timing_mode() == MXCSR
    for name, operation in operations.items():
        inside.value = outside.value = 0
        operation()
        assert (inside.value > 0, outside.value > 0) == (is_needed, not is_needed), name
