"""Registers for a straight line of instructions, by Belady's rule.

When no register is free, the value whose next use is furthest gives up its own. That value is
stored right after the instruction that made it, and read from memory in place wherever an
instruction allows that.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..ir import opcodes as op
from ..ir.program import IN_MEMORY
from ..ir.values import Instruction, Kind, Place, Value

Register = int
# A register, or memory. In memory a value is a constant, or has a slot of its own in the frame.
Location = Register | Place | Value

# The machine keeps these where its instructions expect them.
IMPLICIT = {Kind.CARRY, Kind.SECOND_CARRY, Kind.CONDITION, Kind.MULTIPLIER}


class Shape(NamedTuple):
    """What a machine's instruction allows of its operands, which are named by their index."""

    in_memory: int | None = None
    overwritten: int | None = None  # by the first result
    commuting: tuple[int, int] | None = None


class Move(NamedTuple):
    source: Location
    target: Location


class Step(NamedTuple):
    """An instruction with its locations. An implicit operand or result has None."""

    instruction: Instruction
    operands: Sequence[Location | None]
    results: Sequence[Register | None]


def home_of(value: Value) -> Place | Value:
    """Where a constant, or a value that is loaded, lies from the start."""
    return value.source.detail if value.source.opcode is op.load else value


class Allocator:
    def __init__(
        self,
        code: Sequence[Instruction],
        shape_of: Callable[[Instruction], Shape],
        registers: int,
        resident: Mapping[Value, Register],
        loads_for_reuse: bool,
    ) -> None:
        """A resident value is in its register at the start of a pass through a loop. By the end,
        that register holds the same constant, or what the pass stores in the value's place.

        With `loads_for_reuse`, a value that will be read several times takes a spare register.
        """
        self._shape_of, self._loads_for_reuse = shape_of, loads_for_reuse
        self._reserved = set(resident.values())
        self._free = list(range(registers))
        self._register: dict[Value, Register] = {}
        self._home: dict[Value, Place | Value] = {}
        self._made: dict[Value, tuple[int, Register]] = {}  # in which group, and where
        self._groups: list[list[Move | Step]] = [[]]  # the top, and then one for each instruction

        kept = {home_of(value): register for value, register in resident.items()}
        self._wanted = {x: register for x, register in kept.items() if isinstance(x, Value)}
        self._code = []
        for instruction in code:
            if instruction.opcode is op.store and instruction.detail in kept:
                self._wanted[instruction.operands[0]] = kept[instruction.detail]
            else:
                self._code.append(instruction)
        if len(self._wanted) != len(resident):
            raise AssertionError("each resident register needs a value of its own")

        self._uses: dict[Value, list[int]] = defaultdict(list)  # the next one last
        self._uses.update((value, [len(self._code)]) for value in self._wanted)
        for i, instruction in reversed(list(enumerate(self._code))):
            for operand in set(instruction.operands):
                self._uses[operand].append(i)
        for value in self._uses:
            if value in resident:
                self._hold(value, resident[value])
                self._made[value] = 0, resident[value]
            is_stale = value in resident and value.source.opcode is op.load
            if value.source.opcode in IN_MEMORY and not is_stale:
                self._home[value] = home_of(value)

    def run(self) -> list[Move | Step]:
        for instruction in self._code:
            self._groups.append([])
            if instruction.opcode is op.call:
                for value in list(self._register):
                    self._evict(value)
                self._groups[-1].append(Step(instruction, (), ()))
            elif instruction.opcode is op.store:
                self._store(instruction.operands[0], instruction.detail)
            else:
                self._compute(instruction)
        self._close_the_loop()
        return [step for group in self._groups for step in group]

    def _store(self, value: Value, place: Place) -> None:
        self._groups[-1].append(Move(self._load(value, ()), place))
        self._home.setdefault(value, place)
        self._finish_with([value])

    def _compute(self, instruction: Instruction) -> None:
        shape, operands = self._shape_of(instruction), list(instruction.operands)
        if shape.commuting:
            i, j = shape.commuting
            swapped = operands.copy()
            swapped[i], swapped[j] = operands[j], operands[i]
            operands = min(operands, swapped, key=lambda order: self._cost(shape, order))

        for i, operand in enumerate(operands):
            needs_register = i != shape.in_memory or self._worth_loading(operand)
            if needs_register and operand.kind not in IMPLICIT and i != shape.overwritten:
                self._load(operand, operands)
        if shape.overwritten is not None:
            target = self._take_over(operands[shape.overwritten], operands)
        locations = [None if x.kind in IMPLICIT else self._location(x) for x in operands]
        if shape.overwritten is not None:
            locations[shape.overwritten] = target
        self._finish_with(operands)

        results: list[Register | None] = []
        for i, result in enumerate(instruction.results):
            if result.kind in IMPLICIT:
                results.append(None)
                continue
            if i > 0 or shape.overwritten is None:
                target = self._vacant(instruction.results, self._wanted.get(result))
            self._hold(result, target)
            self._made[result] = len(self._groups) - 1, target
            results.append(target)
        self._groups[-1].append(Step(instruction, locations, results))
        for result in instruction.results:
            if result in self._register and not self._uses[result]:
                self._release(result)

    def _cost(self, shape: Shape, operands: Sequence[Value]) -> tuple[int, int]:
        """The moves that this order needs, and then how soon what that order loads is used
        again."""
        moves = soon = 0
        for i, operand in enumerate(operands):
            uses = self._uses[operand]
            if i == shape.overwritten:
                moves += operand not in self._register or len(uses) > 1
            elif i != shape.in_memory and operand not in self._register:
                moves += 1
                soon = uses[-2] if len(uses) > 1 else len(self._code)
        return moves, soon

    def _worth_loading(self, value: Value) -> bool:
        return self._loads_for_reuse and len(self._free) > 1 and len(self._uses[value]) > 2

    def _location(self, value: Value) -> Location:
        return self._register[value] if value in self._register else self._home[value]

    def _load(self, value: Value, spared: Iterable[Value]) -> Register:
        if value not in self._register:
            self._hold(value, self._vacant(spared, self._wanted.get(value)))
            self._groups[-1].append(Move(self._home[value], self._register[value]))
        return self._register[value]

    def _take_over(self, value: Value, spared: Sequence[Value]) -> Register:
        """A register that holds the value, and that is free once this instruction has read it."""
        if value in self._register and len(self._uses[value]) == 1:
            return self._register[value]
        target = self._vacant(spared)
        self._groups[-1].append(Move(self._location(value), target))
        return target

    def _vacant(self, spared: Iterable[Value], preferred: Register | None = None) -> Register:
        if not self._free:
            self._evict(max(self._register.keys() - spared, key=self._distance))
        if preferred in self._free:
            return preferred
        return min(self._free, key=lambda r: (r in self._reserved, r))

    def _distance(self, value: Value) -> tuple[int, int]:
        """The distance to its next use, doubled if giving up the register needs no store."""
        distance = self._uses[value][-1] - (len(self._groups) - 2)
        return distance * (2 if value in self._home else 1), self._register[value]

    def _evict(self, value: Value) -> None:
        if value not in self._home:
            self._home[value] = value
            group, register = self._made[value]
            self._groups[group].append(Move(register, value))
        self._release(value)

    def _hold(self, value: Value, register: Register) -> None:
        self._free.remove(register)
        self._register[value] = register

    def _release(self, value: Value) -> None:
        self._free.append(self._register.pop(value))

    def _finish_with(self, operands: Iterable[Value]) -> None:
        for operand in dict.fromkeys(operands):
            self._uses[operand].pop()
            if operand in self._register and not self._uses[operand]:
                self._release(operand)

    def _close_the_loop(self) -> None:
        """Moves the resident values to where the next pass expects them."""
        pending = {target: self._location(value) for value, target in self._wanted.items()}
        while pending := {target: source for target, source in pending.items() if source != target}:
            target = next((r for r in pending if r not in pending.values()), None)
            if target is None:  # only cycles are left, and a spare register opens one
                blocked, spare = next(iter(pending)), self._vacant(())
                self._groups[-1].append(Move(pending[blocked], spare))
                pending[blocked] = spare
            else:
                self._groups[-1].append(Move(pending.pop(target), target))
