"""Where temporaries and spilled values lie in a stack frame. A dead value's room is reused."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush

from ..ir import opcodes as op
from ..ir.program import IN_MEMORY
from ..ir.values import Block, Place, Value
from .allocate import Move, Step


def memory_operands(step: Move | Step) -> Iterator[Place | Value]:
    locations: Iterable[object] = step if isinstance(step, Move) else step.operands
    if isinstance(step, Step) and step.instruction.opcode is op.call:
        locations = step.instruction.detail.arguments
    return (location for location in locations if isinstance(location, Place | Value))


def lay_out(
    steps: Sequence[Move | Step], arguments: Sequence[Block]
) -> tuple[dict[Block | Value, int], int]:
    """The first word of each occupant, and the size of the frame in words."""
    visits: list[list[Block | Value]] = []
    for step in steps:
        occupants = (x.block if isinstance(x, Place) else x for x in memory_operands(step))
        visits.append([x for x in occupants if x not in arguments and not _is_constant(x)])
    last_visit = {occupant: i for i, visit in enumerate(visits) for occupant in visit}

    start: dict[Block | Value, int] = {}
    vacant: dict[int, list[int]] = defaultdict(list)  # by size
    top = 0
    for i, visit in enumerate(visits):
        for occupant in visit:
            if occupant not in start:
                if not vacant[size := _size(occupant)]:
                    vacant[size], top = [top], top + size
                start[occupant] = heappop(vacant[size])
        for occupant in dict.fromkeys(visit):
            if last_visit[occupant] == i:
                heappush(vacant[_size(occupant)], start[occupant])
    return start, top


def _is_constant(occupant: Block | Value) -> bool:
    return isinstance(occupant, Value) and occupant.source.opcode in IN_MEMORY - {op.load}


def _size(occupant: Block | Value) -> int:
    return len(occupant.bounds) if isinstance(occupant, Block) else 1
