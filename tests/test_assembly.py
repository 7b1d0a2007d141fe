"""The generated assembly keeps the rules of the platforms that it runs on."""

import platform
import re
import subprocess
import sys

import pytest

from builds import (
    CLANG,
    FEW_PRIMES,
    GCC,
    INSPECTABLE,
    ROOT,
    RUNNABLE,
    Build,
    require_tool,
    run_tool,
)
from listings import assembled_objects, functions_in
from mont256 import _native

pytestmark = [
    pytest.mark.uninstrumented,
    pytest.mark.skipif(
        (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="needs x86-64 ELF"
    ),
]
PAGE = 4096


@pytest.fixture(scope="module")
def built():
    """One of the builds that the constant-time checks use."""
    build = Build(emulated=False, primes=FEW_PRIMES, compiler=GCC, flags=INSPECTABLE)
    return build.make("unwind")


@pytest.fixture(scope="module")
def functions(built):
    listings = map(functions_in, assembled_objects(built))
    return {name: code for listing in listings for name, code in listing.items()}


@pytest.mark.parametrize(
    ("system", "prefix", "sections"),
    [("linux-gnu", "", [".eh_frame", ".note.GNU-stack"]), ("apple-macos11", "_", ["__eh_frame"])],
)
def test_the_assembly_suits_elf_and_mach_o(built, tmp_path, system, prefix, sections):
    objdump = CLANG.replace("clang", "llvm-objdump")
    require_tool(CLANG)
    require_tool(objdump)
    sources, output = list(built.glob("core/generated/*/*.S")), tmp_path / "functions.o"
    assert sources
    for source in sources:
        options = f"--target=x86_64-{system}", "-Werror", f"-I{ROOT}/src/native"
        result = run_tool(CLANG, *options, "-c", source, "-o", output)
        assert result.returncode == 0, result.stdout
        listing = run_tool(objdump, "--section-headers", "--syms", "--dwarf=frames", output).stdout
        assert all(section in listing for section in sections)
        assert f" {prefix}mont256_{source.parent.name}_{source.stem}_fe_ladder_steps\n" in listing
        assert listing.count(" FDE ") == source.read_text().count("FUNCTION(")


def test_the_module_asks_for_no_executable_stack():
    headers = run_tool("readelf", "--program-headers", "--wide", _native.__file__).stdout
    assert re.search(r"GNU_STACK.* RW +0x", headers)


@pytest.mark.parametrize("backend", RUNNABLE)
def test_the_stack_unwinds_from_every_instruction(built, backend):
    stops, lost = subprocess.check_output([built / "unwind", f"{backend}_m506"]).split()
    assert int(stops) > 5000
    assert int(lost) == 0


def test_missing_unwind_information_is_caught(built):
    output = subprocess.check_output([built / "unwind", "portable_curve25519", "planted"])
    assert int(output.split()[1]) > 0


def test_the_assembly_has_the_marks_of_cet(built, functions, tmp_path):
    linked = tmp_path / "assembly.o"
    assert run_tool("ld", "-r", *assembled_objects(built), "-o", linked).returncode == 0
    assert "x86 feature: IBT, SHSTK" in run_tool("readelf", "--notes", linked).stdout
    assert {code[0] for code in functions.values()} == {"endbr64"}


def test_vector_code_leaves_the_upper_halves_clear(functions):
    vector_functions = [code for code in functions.values() if re.search("[yz]mm", str(code))]
    assert vector_functions
    for code in vector_functions:
        assert [line for line in code if line.startswith("v")][-1] == "vzeroupper"


def test_no_frame_steps_over_a_page(functions):
    probes = 0
    for name, code in functions.items():
        untouched = 0
        for line in code:
            if match := re.fullmatch(r"(sub|and) \$(\w+),%rsp", line):
                size = int(match[2], 16)
                untouched += size if match[1] == "sub" else 2**64 - size - 8
            elif line == "orq $0x0,(%rsp)":
                untouched, probes = 0, probes + 1
            assert untouched <= PAGE - 8, name  # a call then pushes its address
    assert probes
