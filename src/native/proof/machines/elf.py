"""Reads the sections of ELF, and finds the code that was proved in a linked file."""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from ..algebra.words import UnprovedError

_X86_RELATIVE = 2, 4  # PC32 and PLT32
_ARM_PAGE, _ARM_OFFSET = 275, 277  # ADR_PREL_PG_HI21 and ADD_ABS_LO12_NC


class Section(NamedTuple):
    name: bytes
    flags: int
    address: int
    data: bytes
    alignment: int


def sections(elf: bytes) -> list[Section]:
    """From the section headers of ELF64."""
    table, count, names = struct.unpack_from("<40xQ12xHH", elf)
    rows = [struct.unpack_from("<I4xQQQQ8xQ", elf, table + 64 * i) for i in range(count)]
    strings = elf[rows[names][3] :][: rows[names][4]]
    return [
        Section(
            strings[name:].partition(b"\0")[0], flags, address, elf[start : start + size], alignment
        )
        for name, flags, address, start, size, alignment in rows
    ]


def require_in(linked: bytes, proved: bytes) -> None:
    """The linker may put the code and the constants anywhere, but must change nothing else."""
    ours, theirs = ({x.name: x for x in sections(elf)} for elf in (proved, linked))
    code, constants = ours[b".text"].data, ours[b".rodata"].data if b".rodata" in ours else b""
    relocations = list(_relocations(sections(proved)))
    start = code[: min((offset for offset, *_ in relocations), default=len(code))]
    for at in _addresses(theirs[b".text"], start):
        for constants_at in _addresses(theirs[b".rodata"], constants) if constants else [0]:
            expected, bases = bytearray(code), {b".text": at, b".rodata": constants_at}
            for offset, kind, section, value in relocations:
                _relocate(expected, offset, kind, at + offset, bases[section] + value)
            if theirs[b".text"].data.startswith(expected, at - theirs[b".text"].address):
                return
    raise UnprovedError("the linked file does not hold this code with its constants")


def _addresses(section: Section, data: bytes) -> list[int]:
    found = (x.start() for x in re.finditer(b"(?=%s)" % re.escape(data[:32]), section.data))
    return [section.address + at for at in found if section.data.startswith(data, at)]


def _relocations(parts: list[Section]) -> Iterator[tuple[int, int, bytes, int]]:
    """The offset, the kind, and the target's section and place in it."""
    tables = {x.name: x.data for x in parts}
    symbols = list(struct.iter_unpack("<6xHQ8x", tables[b".symtab"]))
    for offset, kind, symbol, addend in struct.iter_unpack("<QIIq", tables.get(b".rela.text", b"")):
        section, value = symbols[symbol]
        yield offset, kind, parts[section].name, value + addend


def _relocate(code: bytearray, offset: int, kind: int, place: int, target: int) -> None:
    [word] = struct.unpack_from("<I", code, offset)
    if kind in _X86_RELATIVE:
        word = (target - place) % 2**32
    elif kind == _ARM_PAGE:
        pages = (target >> 12) - (place >> 12)
        word |= pages % 4 << 29 | pages % 2**21 >> 2 << 5
    elif kind == _ARM_OFFSET:
        word |= target % 4096 << 10
    else:
        raise UnprovedError(f"a relocation of kind {kind} is not allowed")
    struct.pack_into("<I", code, offset, word)
