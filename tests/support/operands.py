"""For tests/native/stepper.c: the registers from which each instruction makes an address."""

import re
import subprocess

from builds import OBJDUMP

# In the order of Linux's saved registers.
REGISTERS = [
    *(f"r{i}" for i in range(8, 16)),
    "rdi",
    "rsi",
    "rbp",
    "rbx",
    "rdx",
    "rax",
    "rcx",
    "rsp",
]
ARGUMENTS = "rdi", "rsi", "rdx", "rcx", "r8", "r9"
PLAIN, IS_PROVED_FUNCTION, CANNOT_BE_TRACED = range(3)
# These take a mask from a vector, or a part of the address from outside the brackets.
UNTRACEABLE = r"maskmov|gather[^{]*$|xlat|^(lock )?bt\w* +%"


def write_operands(program, path):
    """A mask decides which lanes of memory are touched, so it counts as part of an address.

    The proof shows that the addresses in the generated assembly depend on its arguments alone. So
    the stepper takes those arguments, and lets such a function run at full speed.
    """
    headers = "".join(x.read_text() for x in program.parent.glob("core/generated/*/*.h"))
    proved = dict(re.findall(r"#define \w+ (mont256_\w+)\nFE_ASSEMBLY (.*)", headers))
    listing = subprocess.check_output([OBJDUMP, "-d", "--no-show-raw-insn", program], text=True)
    rows = {}
    for address, text in re.findall(r"^ +(\w+):\t((?!lea|(?:\w+ )*nop).*\(.*)", listing, re.M):
        used = re.findall(r"%(\w+)", "".join(re.findall(r"\(.*?\)", text)))
        used = [re.sub("^e|(?<=[0-9])d$", lambda x: "r" * (x[0] == "e"), name) for name in used]
        kind = CANNOT_BE_TRACED if re.search(UNTRACEABLE, text) else PLAIN
        mask, vector = re.search(r"{%k(\d)}", text), re.search(r",%([xyz])mm(\d+),\d\)", text)
        indexes = (int(vector[2]), 2 << "xyz".index(vector[1])) if vector else (0, 0)
        rows[int(address, 16)] = used, kind, int(mask[1]) if mask else 0, *indexes
    for address, symbol in re.findall(r"^(\w+) <(mont256_\w+_fe_\w+)>:", listing, re.M):
        used = ARGUMENTS[: proved[symbol].count(",") + 1]
        rows[int(address, 16)] = used, IS_PROVED_FUNCTION, 0, 0, 0
    with path.open("w") as file:
        for address, (used, *rest) in sorted(rows.items()):
            print(
                address, sum(1 << i for i, x in enumerate(REGISTERS) if x in used), *rest, file=file
            )
    return path
