"""A function on aarch64 that calls no other: its pointers, its stack, its loop and its vectors.

Only the instructions that are modelled here and in arm_vector.py may occur. None writes a general
register that must be preserved, or puts data in one.
"""

from ..algebra.words import Ledger, UnprovedError, constant
from .arm_vector import Half, Lane, Neon, Vector
from .listing import Address, Instruction, Listing, loop_in
from .state import COUNT, COUNT_LESS_ONE, Opaque, Pointer, Region, State, as_type

ARGUMENTS = "x0", "x1", "x2", "x3"
SAVED = [f"v{number}" for number in range(8, 16)]
JOBS = 4  # the lanes of a word in memory, which is two registers
VECTOR_BYTES = 16


class Arm:
    def __init__(self, listing: Listing, ledger: Ledger, state: State) -> None:
        self.listing, self.ledger, self.state = listing, ledger, state
        self.neon = Neon(ledger, state)
        self.constants = Region(
            "the constants", 0, len(listing.constants), listing.alignment, False
        )
        self.entry = Pointer(Region("the stack", 0, 0, VECTOR_BYTES), 0)

    def run(self, name: str, is_looped: bool) -> None:
        state = self.state
        arguments = [*(Pointer(region, 0) for region in state.arguments), *[COUNT] * is_looped]
        saved = {register: Opaque(register) for register in SAVED} | {"sp": self.entry}
        state.values |= {**dict(zip(ARGUMENTS, arguments, strict=False)), **saved}.items()
        if not is_looped:
            state.start()
        self.call(name, is_looped)
        for register, value in saved.items():
            if state.get(register) != value:
                raise UnprovedError(f"{register} is not restored")

    def call(self, name: str, is_looped: bool = False) -> None:
        if name not in self.listing.functions:
            raise UnprovedError(f"{name} cannot be called")
        code = self.listing.functions[name]
        loop = loop_in(code, "b.ne") if is_looped else None
        for address, instruction in code.items():
            self.ledger.place = instruction.place
            if loop and address == loop.head:
                self.state.forget("ZF")  # so that each pass must count itself
                self.state.start()
            if loop and address == loop.jump:
                if self.state.values.get("ZF") != COUNT_LESS_ONE:
                    raise UnprovedError("the branch does not test the count")
                self.state.end_pass()
            elif instruction[1:3] == ("ret", []):
                return
            else:
                self.execute(instruction)
        raise UnprovedError("it does not return")

    def execute(self, instruction: Instruction) -> None:
        state = self.state
        match instruction.mnemonic, *instruction.operands:
            case "ldr.q", str(target), Address() as address:
                state.put(target, self.load(self.pointer(address)))
            case "str.q", str(source), Address() as address:
                self.store(self.pointer(address), state.get(source))
            case "add" | "sub" as mnemonic, "sp", "sp", int(size) if size % VECTOR_BYTES == 0:
                offset = size if mnemonic == "add" else -size
                state.move_stack("sp", self.pointer(Address("sp", offset)))
            case "ldr", "xzr", Address("sp", 0) as probe:
                state.cell(self.pointer(probe), 8)
            case "adrp", "x9", Address(".rodata") as page:
                state.put("x9", page)
            case "add", "x9", "x9", Address(".rodata") as address if state.get("x9") == address:
                state.put("x9", Pointer(self.constants, address.offset))
            case "subs", "w1" | "w2" | "w3" as count, source, 1 if (
                source == count and state.get(register := f"x{count[1:]}") == COUNT
            ):
                state.put(register, COUNT_LESS_ONE)
                state.put("ZF", COUNT_LESS_ONE)
            case ("nop",):
                pass
            case _:
                result = self.neon.compute(instruction)
                state.put(instruction.operands[0], result)

    def pointer(self, address: Address) -> Pointer:
        return as_type(self.state.get(address.base), Pointer).plus(address.offset)

    def load(self, pointer: Pointer) -> object:
        if pointer.region is self.constants:
            start = self.state.cell(pointer, VECTOR_BYTES).offset
            data = (self.listing.constants[at : at + 4] for at in range(start, start + 16, 4))
            return Vector(Half(constant(int.from_bytes(x, "little")), 0, jobs=0) for x in data)
        value = self.state.load(pointer, VECTOR_BYTES)
        if pointer.region not in self.state.arguments:
            return value
        return Vector.of(map(Lane, as_type(value, tuple), _jobs_at(pointer)), bits=64)

    def store(self, pointer: Pointer, value: object) -> None:
        if pointer.region in self.state.arguments:
            lanes = self.neon.whole_lanes(as_type(value, Vector))
            pairs = zip(lanes, _jobs_at(pointer), strict=True)
            self.state.has_crossed_lanes |= any(lane.jobs & ~own for lane, own in pairs)
            value = tuple(lane.word for lane in lanes)
        self.state.store(pointer, VECTOR_BYTES, value, self.ledger.place)


def _jobs_at(pointer: Pointer) -> list[int]:
    """The job of each of the two lanes at this place in an argument, as a bit."""
    return [1 << (pointer.offset // 8 + i) % JOBS for i in (0, 1)]
