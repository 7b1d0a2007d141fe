"""The generated assembly keeps the rules of the platforms that it runs on."""

import re
import subprocess

import pytest

from builds import (
    CLANG,
    FEW_LISTED,
    GCC,
    INSPECTABLE,
    ROOT,
    RUNNABLE,
    Build,
    on_x86_linux,
    require_tool,
    run_tool,
)
from listings import assembled_objects, functions_in
from mont256 import _native

pytestmark = [
    pytest.mark.assembly,
    on_x86_linux,
]
PAGE = 4096


@pytest.fixture(scope="module")
def built():
    """One of the builds that the constant-time checks use."""
    build = Build(emulated=False, primes=FEW_LISTED, compiler=GCC, flags=INSPECTABLE)
    return build.make("unwind")


@pytest.fixture(scope="module")
def functions(built):
    listings = map(functions_in, assembled_objects(built))
    return {name: code for listing in listings for name, code in listing.items()}


@pytest.fixture(scope="module", params=["x86_64", "aarch64"])
def sources(request, python, tmp_path_factory):
    """An architecture, and its assembly for one prime."""
    folder = tmp_path_factory.mktemp(request.param)
    generate = "-m", "codegen", folder, "m506", "--architecture", request.param
    python(*generate, PYTHONPATH=ROOT / "src/native")
    paths = sorted(folder.glob("*/*.S"))
    assert paths
    return request.param, paths


def inspected(source, triple):
    """What LLVM finds in the object that it makes for this system."""
    objdump, output = CLANG.replace("clang", "llvm-objdump"), source.with_suffix(".o")
    require_tool(CLANG)
    require_tool(objdump)
    options = f"--target={triple}", "-Werror", f"-I{ROOT}/src/native", "-femit-dwarf-unwind=always"
    result = run_tool(CLANG, *options, "-c", source, "-o", output)
    assert result.returncode == 0, result.stdout
    parts = "--section-headers", "--syms", "--dwarf=frames", "--disassemble", "--no-show-raw-insn"
    return run_tool(objdump, *parts, output).stdout


def mnemonics(listing):
    return [x for x in re.findall(r"^ +[0-9a-f]+: +\t(\w+)", listing, re.M) if "nop" not in x]


def test_the_assembly_suits_elf_and_mach_o(sources):
    architecture, paths = sources
    for source in paths:
        elf, mach_o = (inspected(source, f"{architecture}-{x}") for x in ("linux", "apple-macos11"))
        symbol = f"mont256_{source.parent.name}_{source.stem}_fe_ladder_steps\n"
        assert f" {symbol}" in elf
        assert f" _{symbol}" in mach_o
        assert ".note.GNU-stack" in elf
        assert elf.count(" FDE ") == mach_o.count(" FDE ") == source.read_text().count("FUNCTION(")
        # One assembler's separator is another's comment.
        assert len(mnemonics(elf)) > 1000
        assert mnemonics(elf) == mnemonics(mach_o)


@pytest.mark.parametrize("sources", ["aarch64"], indirect=True)
def test_on_arm_it_has_the_marks_of_bti_and_probes_the_stack(sources):
    for source in sources[1]:
        listing = inspected(source, "aarch64-linux")
        assert "BTI, PAC" in run_tool("readelf", "--notes", source.with_suffix(".o")).stdout
        assert set(re.findall(r"_fe_\w+>:\n.*?\t(.*)", listing)) == {"bti\tc"}
        for function in listing.split("\tret"):
            for stretch in function.split("\tldr\txzr, [sp]"):
                sizes = re.findall(r"\tsub\tsp, sp, #(\w+)", stretch)
                assert all(int(size, 0) < PAGE for size in sizes)
                assert len(sizes) <= 2  # the first is for the saved registers, which touch it


def test_the_module_asks_for_no_executable_stack():
    headers = run_tool("readelf", "--program-headers", "--wide", _native.__file__).stdout
    assert re.search(r"GNU_STACK.* RW +0x", headers)


@pytest.mark.parametrize("backend", RUNNABLE)
@pytest.mark.parametrize("prime", ["m506", "any256"])
def test_the_stack_unwinds_from_every_instruction(built, backend, prime):
    stops, lost = subprocess.check_output([built / "unwind", f"{backend}_{prime}"]).split()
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
