"""The proof reads the object file of one system. This module refuses assembly from which another
system could make different code."""

import re
from pathlib import Path

from ..algebra.words import UnprovedError

# The macros of field/assembly.h that give the same instructions on every system.
_MACROS = (
    "CONSTANTS|FUNCTION|END|END_PROLOGUE|SAVE|RESTORE|GROW_FRAME|SHRINK_FRAME|PROBE_STACK"
    "|ALIGN_FRAME|GROW_ALIGNED_FRAME|LEAVE_ALIGNED_FRAME|ADDRESS_OF"
)
# No name that a compiler defines, and nothing that some assembler takes as a separator or comment.
_OPERANDS = r"(?:SYMBOL\(|(?!%%|\b_|linux|unix)[a-z0-9_ ,.:%$+*!()\[\]{}-])*"
_LINE = re.compile(
    rf' *(?:|#include "field/assembly\.h"|\d:|(?:{_MACROS})(?:\({_OPERANDS}\))?'
    rf"|(?:\.quad|\.p2align|[a-z][a-z0-9.]*)(?: {_OPERANDS})?) *(?://[ ->@-\[\]-~]*)?"
)


def check_portable(path: Path) -> None:
    for number, line in enumerate(path.read_bytes().decode("latin-1").split("\n"), 1):
        if not _LINE.fullmatch(line):
            raise UnprovedError(f"line {number} could give another platform other code")
