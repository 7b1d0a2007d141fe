"""Assembles a file, and reads the object back with GNU's or LLVM's objdump."""

import re
import shlex
import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ..algebra.words import UnprovedError
from . import arm_syntax, x86_syntax
from .elf import require_in, sections
from .listing import Instruction, Listing

INCLUDES = Path(__file__).parents[2]

_LINE = re.compile(r"^(?:\w+ <(\w+)>:|\s*([0-9a-f]+):\s+(.+))", re.MULTILINE)
_LOADED_SECTIONS = {b".text": 6, b".rodata": 2, b".eh_frame": 2, b".note.gnu.property": 2}  # flags
_ARCHITECTURES = {62: "x86_64", 183: "aarch64"}  # by e_machine
_READERS = {"x86_64": x86_syntax.read, "aarch64": arm_syntax.read}


class Tools(NamedTuple):
    cc: str = "cc"
    objdump: str = "objdump"
    linked: Path | None = None  # a program or a library that must hold whatever is assembled

    def assemble(self, source: Path) -> Listing:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "functions.o")
            _run(self.cc, f"-I{INCLUDES}", "-c", source.absolute(), "-o", path)
            listing = self.disassemble(path)
            if self.linked:
                require_in(self.linked.read_bytes(), path.read_bytes())
            return listing

    def disassemble(self, path: Path) -> Listing:
        text = _run(self.objdump, "-d", "-r", "-z", "--no-show-raw-insn", path)
        elf = path.read_bytes()
        architecture = _ARCHITECTURES.get(int.from_bytes(elf[18:20], "little"))
        if not elf.startswith(b"\x7fELF\2\1") or not architecture:
            raise UnprovedError("the object is not little-endian ELF for x86-64 or aarch64")
        constants = _constants(elf)  # first, as it refuses code in any other section
        return Listing(architecture, _functions(text, architecture), *constants)


def _run(tool: str, *arguments: str | Path) -> str:
    result = subprocess.run([*shlex.split(tool), *arguments], capture_output=True, text=True)
    if result.returncode:
        raise UnprovedError(f"{tool} failed: {result.stderr.strip()}")
    return result.stdout


def _constants(elf: bytes) -> tuple[bytes, int]:
    found: dict[bytes, tuple[bytes, int]] = {}
    for name, flags, _, data, alignment in sections(elf):
        is_unexpected = data and flags & 2 and _LOADED_SECTIONS.get(name) != flags  # SHF_ALLOC
        if is_unexpected or name in found or name == b".rela.rodata":
            raise UnprovedError(f"the section {name.decode('latin-1')} is not allowed")
        found[name] = data, alignment
    return found.get(b".rodata", (b"", 1))


def _functions(text: str, architecture: str) -> dict[str, dict[int, Instruction]]:
    lines: dict[str, dict[int, list[str]]] = {}  # each instruction's text, and its relocations
    for symbol, address, words in _LINE.findall(text):
        if symbol:
            function = lines[symbol] = {}
        elif words.startswith("R_"):
            function[max(function)].append(f"{address} {' '.join(words.split())}")
        else:
            function[int(address, 16)] = [" ".join(words.split())]
    read = _READERS[architecture]
    return {
        name: {
            address: read(f"{name}+{address - start:#x}", end, *function[address])
            for address, end in pairwise([*function, 0])
        }
        for name, function in lines.items()
        for start in [min(function, default=0)]
    }
