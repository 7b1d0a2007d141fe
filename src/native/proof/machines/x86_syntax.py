"""Reads an instruction of x86-64, in AT&T syntax as either objdump prints it."""

import re

from .listing import Address, Instruction, Operand, Unreadable

_PADDING = re.compile(r"(data16 |cs )*nop[wl]?( .*)?|xchg %ax,%ax")
# LLVM gives each of these the suffix q, and GNU only where no register shows the size.
_SUFFIXED = re.compile(
    r"(mov|movabs|lea|push|pop|call|ret|add|adc|adcx|adox|sub|sbb|mulx|imul|and|or|xor|shl|shr|sar|shld"
    r"|cmp|cmovne)q"
)


def read(offset: str, end: int, text: str, *relocations: str) -> Instruction:
    text = text.partition("#")[0].strip()
    place, text = f"{offset} `{text}`", text.removeprefix("{evex} ")
    if _PADDING.fullmatch(text) and not relocations:
        return Instruction(place, "nop", [])
    mnemonic, _, rest = text.partition(" ")
    if sized := _SUFFIXED.fullmatch(mnemonic):
        mnemonic = sized[1]
    rest, *options = re.split(r"{(%k[1-7])}({z})?$", rest.replace(" ", ""))
    operands = [_operand(part) for part in re.split(r",(?![^(]*\))", rest) if part]
    if mnemonic in ("shl", "shr", "sar") and len(operands) == 1:  # a shift by 1 has no count
        return Instruction(place, mnemonic, [Unreadable(rest) if relocations else 1, *operands])

    # A displacement ends its instruction, unless a byte follows with a number or a fourth register.
    tail = 4 + (len(operands) == 4 or any(isinstance(operand, int) for operand in operands))
    targets = [_target(relocation, end - tail) for relocation in relocations]
    match mnemonic, targets:
        case "call", [(symbol, -4)]:
            operands = [symbol]
        case "jne", []:
            operands = [int(rest.partition("<")[0], 16)]
        case _, [(".rodata", addend)] if Address("%rip", 0) in operands:
            operands[operands.index(Address("%rip", 0))] = Address("%rip", addend + tail)
        case _ if relocations or "%rip" in rest:
            operands = [Unreadable(rest)]
    return Instruction(place, mnemonic, operands, options[0] if options else None, "{z}" in options)


def _target(relocation: str, at: int) -> tuple[str, int] | None:
    found = re.fullmatch(r"(\w+) R_X86_64_(?:PC|PLT)32 ([\w.]+)([+-]0x\w+)?", relocation)
    return (found[2], int(found[3] or "0", 16)) if found and int(found[1], 16) == at else None


def _operand(text: str) -> Operand:
    if re.fullmatch(r"%\w+", text):
        return text
    if re.fullmatch(r"\$-?\w+", text):
        return int(text[1:], 0) % 2**64
    if address := re.fullmatch(r"(-?\w+)?\((%\w+)\)", text):
        return Address(address[2], int(address[1] or "0", 0))
    return Unreadable(text)
