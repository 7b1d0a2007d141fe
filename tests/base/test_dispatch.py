"""Which back end runs."""

import itertools
import os
from pathlib import Path

import pytest

import mont256
from builds import ARCHITECTURE, BACKENDS, EMULATED, IS_X86_LINUX, require_tool

# (leaf 1 ECX, leaf 7 EBX, XCR0), with the bit numbers of Intel's manual.
AVX = {27: "OSXSAVE", 28: "AVX"}
NEEDED = {
    "adx": ({}, {8: "BMI2", 19: "ADX"}, {}),
    "avx2": (AVX, {5: "AVX2"}, {1, 2}),
    "ifma": (AVX, {5: "AVX2", 16: "F", 21: "IFMA", 31: "VL"}, {1, 2, 5, 6, 7}),
}
KERNEL_FLAGS = {"adx": {"bmi2", "adx"}, "avx2": {"avx2"}, "ifma": {"avx512vl", "avx512ifma"}}
ALL = 2**32 - 1

AGREE = """
import mont256
a, b = (mont256.PrivateKey.generate(mont256.M506) for _ in range(2))
shared = mont256.reference.scalarmult(mont256.M506, a.to_bytes(), b.public_key().to_bytes())
assert a.exchange(b.public_key()) == b.exchange(a.public_key()) == shared
assert a.exchange_many([b.public_key()] * 9) == [shared] * 9
print(mont256.backend(), *mont256.available_backends())
"""

on_x86_linux = pytest.mark.skipif(
    not IS_X86_LINUX or "MONT256_TEST_EMULATION" in os.environ,
    reason="needs the real dispatch of x86-64 Linux",
)


@pytest.mark.parametrize("feature", NEEDED)
def test_a_feature_needs_each_of_its_bits_and_no_other(core, feature):
    assert feature in core.features(*(sum(1 << bit for bit in bits) for bits in NEEDED[feature]))
    for index, bits in enumerate(NEEDED[feature]):
        for bit in range(32):
            words = [ALL ^ (1 << bit if i == index else 0) for i in range(3)]
            assert (feature in core.features(*words)) == (bit not in bits)


@pytest.mark.parametrize(
    ("signature", "amd_widths", "is_whole"),
    [(0x606A6, 0, True), (0xA10F11, 0, False), (0xB00F21, 0b1010, True), (0xB20F40, 0b110, False)],
    ids=["Ice Lake", "Zen 4 with its widths hidden", "Zen 5", "Zen 5 of 256 bits"],
)
def test_which_cpus_run_512_bits_at_once(core, signature, amd_widths, is_whole):
    assert ("whole 512" in core.features(ALL, ALL, ALL, signature, amd_widths)) == is_whole


@on_x86_linux
def test_each_feature_offers_its_backend_once(core):
    for count in range(4):
        for features in itertools.combinations(NEEDED, count):
            offered = {*features, "portable", *["ifma"] * EMULATED}
            assert core.backends_for(features) == [name for name in BACKENDS if name in offered]


@on_x86_linux
def test_detection_agrees_with_the_kernel():
    flags = set(Path("/proc/cpuinfo").read_text().split())
    expected = {name for name, needed in KERNEL_FLAGS.items() if needed <= flags}
    assert set(mont256.available_backends()) == expected | {"portable"}


@pytest.mark.skipif(ARCHITECTURE != "aarch64", reason="needs aarch64")
def test_every_arm_cpu_has_neon():
    assert mont256.available_backends() == ("neon", "portable")


def test_backends_come_best_first():
    available = mont256.available_backends()
    best_first = "ifma", "avx2", "adx", "neon", "portable"
    assert available == tuple(name for name in best_first if name in available)
    assert available[-1] == "portable"


@pytest.mark.parametrize("name", ["", *mont256.available_backends()])
def test_the_environment_chooses(python, name):
    chosen = python("-c", AGREE, MONT256_BACKEND=name).stdout.split()[0]
    assert chosen == (name or mont256.available_backends()[0])


@pytest.mark.parametrize("name", sorted({"ifma", "neon"} - set(mont256.available_backends())))
def test_a_missing_backend_is_an_import_error(python, name):
    error = python("-c", "import mont256", check=False, MONT256_BACKEND=name).stderr.splitlines()[
        -1
    ]
    assert error.startswith("ImportError")
    assert repr(name) in error
    assert "portable" in error


@on_x86_linux
@pytest.mark.uninstrumented
@pytest.mark.parametrize(
    ("cpu", "available"),
    {
        "qemu64": ["portable"],
        "Nehalem": ["portable"],
        "Haswell": ["avx2", "portable"],
        "Broadwell": ["avx2", "adx", "portable"],
        "Broadwell,-xsave": ["adx", "portable"],
    }.items(),
)
def test_the_same_build_runs_on_older_cpus(python, cpu, available):
    require_tool("qemu-x86_64")
    result = python("-c", AGREE, launcher=["qemu-x86_64", "-cpu", cpu], MONT256_BACKEND="")
    assert result.stdout.split() == [available[0], *available]
