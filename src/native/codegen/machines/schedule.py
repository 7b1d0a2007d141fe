"""The order of a function's instructions. Each pass keeps what the function computes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, islice

from ..ir import opcodes as op
from ..ir.program import Program
from ..ir.values import Instruction, Place, Value

_PRODUCTS = {op.multiply, op.multiply_cut, op.add_low, op.add_high, op.add_short}
_PORTS, _MULTIPLIERS = 4, 2
_WINDOW = 50  # instructions


def _is_anchor(instruction: Instruction) -> bool:
    """The fields put products, their sums and carries in an order that hides their latency."""
    if instruction.opcode in (op.add, op.subtract):
        return any(operand.source.opcode in _PRODUCTS for operand in instruction.operands)
    return instruction.opcode in (*_PRODUCTS, op.shift_right, op.store, op.call)


def shorten_lives(
    code: Sequence[Instruction], is_anchor: Callable[[Instruction], bool] = _is_anchor
) -> list[Instruction]:
    """Orders the code so that few values are alive at once.

    Anchors keep their order. Any other instruction sinks to its first use, so that its result goes
    from one register to the next. But one that is the last use of two values frees a register, so
    it runs as soon as it can.
    """
    users = _users(code)  # that have yet to be placed
    waiting: dict[Instruction, None] = {}
    ordered: dict[Instruction, None] = {}

    def frees_a_register(instruction: Instruction) -> bool:
        if instruction not in waiting or is_anchor(instruction):
            return False
        dying = {x.source for x in instruction.operands if len(users[x]) == 1}
        is_ready = not any(x.source in waiting for x in instruction.operands)
        return is_ready and sum(source in ordered for source in dying) >= 2

    def place(instruction: Instruction) -> None:
        for operand in instruction.operands:
            if operand.source in waiting:
                place(operand.source)
        if instruction in waiting:
            ordered[instruction] = waiting.pop(instruction)
            for operand in dict.fromkeys(instruction.operands):
                users[operand].remove(instruction)
            for value in *instruction.results, *instruction.operands:
                if len(users[value]) == 1 and frees_a_register(users[value][0]):
                    place(users[value][0])

    # Nothing crosses a call, which writes memory and leaves no register alone.
    for _, group in groupby(code, key=lambda instruction: instruction.opcode is op.call):
        stretch = list(group)
        waiting.update(dict.fromkeys(stretch))
        for instruction in *filter(is_anchor, stretch), *stretch:
            place(instruction)
    return list(ordered)


def hide_latency(code: Sequence[Instruction], live_at_most: int) -> list[Instruction]:
    """List scheduling, for code without calls: the longest chain of dependent instructions first.

    Instructions go out as a CPU with four ports would start them, so that few wait in its queues.
    None moves up by more than the window, or if that would leave too many values alive.
    """
    users = _users(code)
    chain: dict[Instruction, int] = {}  # the cycles from its start to the end of the code
    for instruction in reversed(code):
        later = (chain[user] for result in instruction.results for user in users[result])
        chain[instruction] = _latency(instruction) + max(later, default=0)
    unplaced = {x: {y.source for y in x.operands if y.source in chain} for x in code}
    starts_from = dict.fromkeys(code, 0)

    def growth(instruction: Instruction) -> int:
        dying = {x for x in instruction.operands if len(users[x]) == 1 and x.source in chain}
        return len(instruction.results) - len(dying)

    ordered, live, cycle = [], 0, 0
    while unplaced:
        window = list(islice(unplaced, _WINDOW))
        ready = (x for x in window if not unplaced[x] and starts_from[x] <= cycle)
        started: list[Instruction] = []
        for instruction in sorted(ready, key=lambda x: -chain[x]):
            products = sum(x.opcode in _PRODUCTS for x in (*started, instruction))
            fits = growth(instruction) <= max(live_at_most - live, 0) or instruction is window[0]
            if fits and products <= _MULTIPLIERS and len(started) < _PORTS:
                started.append(instruction)
                live += growth(instruction)
                del unplaced[instruction]
                for operand in set(instruction.operands):
                    users[operand].remove(instruction)
                for user in (user for result in instruction.results for user in users[result]):
                    unplaced[user].discard(instruction)
                    starts_from[user] = max(starts_from[user], cycle + _latency(instruction))
        ordered += started
        cycle += 1
    return ordered


def _latency(instruction: Instruction) -> int:
    return 4 if instruction.opcode in (*_PRODUCTS, op.permute, op.permute_by, op.halves) else 2


def _users(code: Sequence[Instruction]) -> dict[Value, list[Instruction]]:
    users = defaultdict(list)
    for instruction in code:
        for operand in dict.fromkeys(instruction.operands):
            users[operand].append(instruction)
    return users


def place_stores(program: Program, code: Sequence[Instruction]) -> list[Instruction]:
    """Puts each store as early as it can go: after its value, and the last read of the old one.

    So what was loaded can be read from its place for as long as it is needed.
    """

    def aliases(places: Iterable[Place]) -> list[int]:
        """Arguments may be the same, so words at equal offsets may be too."""
        return [x.offset for x in places if x.block.may_alias and x.block in program.parameters]

    others = [instruction for instruction in code if instruction.opcode is not op.store]
    made: dict[Value, int] = {}
    last_read: dict[int, int] = {}
    for i, instruction in enumerate(others):
        loads = (program.in_memory(op.load, place) for place in _writes(instruction))
        made.update(dict.fromkeys([*instruction.results, *loads], i))
        last_read.update(dict.fromkeys(aliases(_reads(instruction)), i))

    after = defaultdict(list)
    for store in (instruction for instruction in code if instruction.opcode is op.store):
        readers = (last_read.get(alias, -1) for alias in aliases([store.detail]))
        after[max([made.get(store.operands[0], -1), *readers])].append(store)
    ordered = [*after[-1], *(x for i, other in enumerate(others) for x in (other, *after[i]))]

    written: set[Place] = set()
    overwritten: set[int] = set()
    for instruction in ordered:
        reads, writes = _reads(instruction), _writes(instruction)
        if not overwritten.isdisjoint(aliases(reads)):
            raise AssertionError(f"{program.name} reads an argument that it has overwritten")
        if any(x not in written and x.block not in program.parameters for x in reads):
            raise AssertionError(f"{program.name} reads a temporary that it has not written")
        if not written.isdisjoint(writes):
            raise AssertionError(f"{program.name} writes a word twice")
        written.update(writes)
        overwritten.update(aliases(writes))
    return ordered


def _writes(instruction: Instruction) -> list[Place]:
    if instruction.opcode is op.call:
        return list(instruction.detail.words(0))
    return [instruction.detail] if instruction.opcode is op.store else []


def _reads(instruction: Instruction) -> list[Place]:
    if instruction.opcode is op.call:
        call = instruction.detail
        return [place for i in range(1, len(call.arguments)) for place in call.words(i)]
    return [x.source.detail for x in instruction.operands if x.source.opcode is op.load]
