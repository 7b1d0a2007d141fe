"""The general registers of x86-64, the stack, calls and the loop, under the System V ABI.

Only the instructions that are modelled here and in x86_vector.py may occur.
"""

from ..algebra.words import ZERO, Ledger, UnprovedError, Word, constant
from .listing import Address, Instruction, Listing, Operand, loop_in
from .state import ANYTHING, COUNT, COUNT_LESS_ONE, Opaque, Pointer, Region, State, as_type

ARGUMENTS = "%rdi", "%rsi", "%rdx", "%rcx"
SAVED = "%rbx", "%rbp", "%r12", "%r13", "%r14", "%r15"
REGISTERS = {*ARGUMENTS, *SAVED, "%rax", "%r8", "%r9", "%r10", "%r11", "%rsp"}
FLAGS = "CF", "OF", "ZF"


class X86:
    def __init__(self, listing: Listing, ledger: Ledger, state: State) -> None:
        self.listing, self.ledger, self.state = listing, ledger, state
        self.constants = Region(
            "the constants", 0, len(listing.constants), listing.alignment, False
        )
        self.frames = [Region("the stack", 0, 8, 8)]  # aligning the stack pointer begins another
        self.calls: list[str] = []

    def run(self, name: str, is_looped: bool) -> None:
        state, entry = self.state, Pointer(self.frames[0], 0)
        arguments = [*(Pointer(region, 0) for region in state.arguments), *[COUNT] * is_looped]
        saved = {register: Opaque(register) for register in SAVED}
        state.values |= {**dict(zip(ARGUMENTS, arguments, strict=False)), **saved}.items()
        state.put("%rsp", entry.plus(8))
        if not is_looped:
            state.start()
        self.call(name, is_looped)
        for register, value in (saved | {"%rsp": entry.plus(8)}).items():
            if state.get(register) != value:
                raise UnprovedError(f"{register} is not restored")

    def call(self, name: str, is_looped: bool = False) -> None:
        """Runs the callee as part of its caller, so with the aliasing that the caller uses."""
        if name not in self.listing.functions or name in self.calls:
            raise UnprovedError(f"{name} cannot be called")
        code, return_address = self.listing.functions[name], Opaque(object())
        loop = loop_in(code, "jne") if is_looped else None
        self.calls.append(name)
        self.push(return_address)
        for address, instruction in code.items():
            self.ledger.place = instruction.place
            if loop and address == loop.head:
                self.state.forget(*FLAGS)  # so that each pass must count itself
                self.state.start()
            if loop and address == loop.jump:
                if self.state.values.get("ZF") != COUNT_LESS_ONE:
                    raise UnprovedError("the branch does not test the count")
                self.state.end_pass()
            elif instruction[1:3] == ("ret", []):
                if self.pop() != return_address:
                    raise UnprovedError("it does not return to its caller")
                self.calls.pop()
                return
            else:
                self.execute(instruction)
        raise UnprovedError("it does not return")

    def execute(self, instruction: Instruction) -> None:
        ledger, state, word, write = self.ledger, self.state, self.word, self.write
        match instruction.mnemonic, *instruction.operands:
            case "mov" | "movl", int(value), "%eax":
                state.put("%rax", constant(value % 2**32))
            case "mov" | "movabs", source, target:
                write(target, self.read(source))
            case "adcx" | "adox" as mnemonic, source, target:
                flag = "CF" if mnemonic == "adcx" else "OF"
                total, carry = ledger.split(word(target) + word(source) + self.flag(flag), 64)
                write(target, total)
                state.put(flag, carry)
            case "mulx", source, low, high:
                product = ledger.split(self.named("%rdx") * self.named(source), 64)
                write(low, product[0])
                write(high, product[1])
            case "cmovne", source, target:  # it reads memory whether or not it moves
                choices = word(source), word(target)
                write(target, choices[self.flag("ZF").known("the condition")])
            case "lea", Address() as address, target:
                write(target, self.pointer(address))
            case "push", str(register):
                self.push(self.read(register))
                if self.read(register) == Opaque(register):  # saved, so a loop may change it
                    write(register, ANYTHING)
            case "pop", str(register):
                write(register, self.pop())
            case "call", str(name):
                self.call(name)
            case ("endbr64" | "nop",):
                pass
            case _:
                flags = self.execute_with_flags(instruction)
                state.forget(*FLAGS)
                for flag, value_of_flag in flags.items():
                    state.put(flag, value_of_flag)

    def execute_with_flags(self, instruction: Instruction) -> dict[str, object]:
        """Gives the flags that are known afterwards."""
        ledger, word, write = self.ledger, self.word, self.write
        match instruction.mnemonic, *instruction.operands:
            case "add" | "sub" as mnemonic, int(size), "%rsp":
                write("%rsp", self.pointer(Address("%rsp", size if mnemonic == "add" else -size)))
            case "and", int(mask), "%rsp" if 2**64 - mask in (32, 64):
                self.frames.append(Region("the aligned frame", 0, 0, 2**64 - mask))
                self.state.put("%rsp", Pointer(self.frames[-1], 0))
            case "or", 0, Address("%rsp", 0) as probe:
                self.state.cell(self.pointer(probe), 8)
            case "decl", Address() as counter if self.read(counter) == COUNT:
                write(counter, COUNT_LESS_ONE)
                return {"ZF": COUNT_LESS_ONE}
            case "add" | "adc" as mnemonic, source, target:
                carry = self.flag("CF") if mnemonic == "adc" else ZERO
                total, carry = ledger.split(word(target) + word(source) + carry, 64)
                write(target, total)
                return {"CF": carry}
            case "sub" | "sbb" as mnemonic, source, target:
                borrow = self.flag("CF") if mnemonic == "sbb" else ZERO
                total, carry = ledger.split(word(target) - word(source) - borrow, 64)
                write(target, total)
                return {"CF": ZERO - carry}
            case "xor", str(source), target if source == target:
                write(target, ZERO)
                return {"CF": ZERO, "OF": ZERO}
            case "xor", source, target:
                write(target, ledger.exclusive_or(word(target), word(source)))
            case "shl", int(count), target if count < 64:
                write(target, word(target) << count)
            case "cmp", 0, source:
                return {"ZF": constant(int(word(source).known("the condition") == 0))}
            case "imul", int(multiplier), source, target:
                write(target, word(source) * constant(multiplier))
            case "and", source, target:
                write(target, ledger.masked(word(target), word(source)))
            case "shr", int(count), target if count < 64:
                write(target, ledger.shift_right(word(target), count))
            case "sar", int(count), target if count < 64:
                write(target, ledger.split(ledger.signed(word(target)), count)[1])
            case "shld", int(count), source, target if count < 64:
                write(
                    target, (word(target) << count) + ledger.shift_right(word(source), 64 - count)
                )
            case _:
                raise UnprovedError("this instruction is not among those that are allowed")
        return {}

    def pointer(self, address: Address) -> Pointer:
        if address.base == "%rip":
            return Pointer(self.constants, address.offset)
        return as_type(self.read(address.base), Pointer).plus(address.offset)

    def load(self, address: Address, size: int) -> object:
        pointer = self.pointer(address)
        if pointer.region is not self.constants:
            return self.state.load(pointer, size)
        start = self.state.cell(pointer, size).offset
        data = (self.listing.constants[at : at + 8] for at in range(start, start + size, 8))
        words = tuple(constant(int.from_bytes(word, "little")) for word in data)
        return words if size > 8 else words[0]

    def read(self, operand: Operand) -> object:
        if isinstance(operand, int):
            return constant(operand)
        if isinstance(operand, Address):
            return self.load(operand, 8)
        return self.state.get(self.register(operand))

    def write(self, operand: Operand, value: object) -> None:
        if isinstance(operand, Address):
            self.state.store(self.pointer(operand), 8, value, self.ledger.place)
        elif operand == "%rsp":
            self.move_stack(as_type(value, Pointer))
        else:
            self.state.put(self.register(operand), value)

    def register(self, operand: Operand) -> Operand:
        if operand not in REGISTERS:
            raise UnprovedError("an operand is of a kind that is not allowed")
        return operand

    def word(self, operand: Operand) -> Word:
        return self.ledger.unsigned(as_type(self.read(operand), Word))

    def named(self, operand: Operand) -> Word:
        return self.ledger.named(self.word(operand))

    def flag(self, name: str) -> Word:
        return as_type(self.state.get(name), Word)

    def push(self, value: object) -> None:
        self.move_stack(self.pointer(Address("%rsp", -8)))
        self.write(Address("%rsp", 0), value)

    def pop(self) -> object:
        value = self.read(Address("%rsp", 0))
        self.move_stack(self.pointer(Address("%rsp", 8)))
        return value

    def move_stack(self, top: Pointer) -> None:
        if top.region not in self.frames:
            raise UnprovedError("the stack pointer leaves the frame")
        while self.frames[-1] is not top.region:
            abandoned = self.frames.pop()
            abandoned.start = abandoned.end
        self.state.move_stack("%rsp", top)
