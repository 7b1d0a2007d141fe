"""Proves every function of one prime on one target."""

from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .algebra.words import UnprovedError
from .contracts import contracts
from .exchange import PARTS, prove_exchange
from .machines.arm import JOBS, Arm
from .machines.c import C
from .machines.disassembly import Tools
from .machines.listing import Listing
from .machines.x86 import X86
from .machines.x86_vector import VectorX86
from .readers.assembly import check_portable
from .readers.header import WHOLE_LADDER, Header
from .theorem import Processor, prove


class Verdict(NamedTuple):
    proved: list[str]
    failures: list[str]


def processor_for(listing: Listing, lanes: int) -> Processor:
    if listing.architecture == "x86_64":
        return Processor(partial(VectorX86 if lanes > 1 else X86, listing), lanes)
    if lanes != JOBS:
        raise UnprovedError(f"NEON is proved only with {JOBS} lanes")
    return Processor(partial(Arm, listing), lanes=2)


def prove_unit(path: Path, tools: Tools, only: Collection[str] = ()) -> Verdict:
    """`path` is that of the header. The functions are in it as C, or else beside it as assembly."""
    try:
        header = Header(path)
        if "fe_wide_ladder_steps" not in header.parameters:
            raise UnprovedError("the header declares no ladder")
        if not header.bodies:
            path = path.with_suffix(".S")
            check_portable(path)
            listing = tools.assemble(path)
            if strays := listing.functions.keys() - header.symbols.values():
                raise UnprovedError(f"the header does not declare {min(strays)}")
            processor = processor_for(listing, header.lanes)
        elif header.lanes > 1 or header.symbols:
            raise UnprovedError("C is proved only if it has one lane, and calls no assembly")
        else:
            processor = Processor(partial(C, header), lanes=1)
    except (UnprovedError, OSError, ValueError) as error:
        return Verdict([], [f"{path}: {error}"])

    bits, verdict = header.p.bit_length(), Verdict([], [])
    known = contracts(bits, bool(header.is_across), header.lanes > 1, header.is_at_run_time)
    names = [name for name in header.parameters if name != WHOLE_LADDER]
    for name in only or [*names, *[WHOLE_LADDER] * (not header.is_at_run_time)]:
        try:
            if name == WHOLE_LADDER:
                if missing := PARTS.keys() - verdict.proved:
                    raise UnprovedError(f"it needs {min(missing)}")
                prove_exchange(header, known)
            elif name in known:
                prove(header, name, known[name], processor)
            else:
                raise UnprovedError("it has no contract")
            verdict.proved.append(name)
        except UnprovedError as error:
            verdict.failures.append(f"{path}: {name} is not proved: {error}")
    return verdict
