"""AVX2 and AVX-512 on lanes of 64 bits. A function uses vectors of one width only.

No instruction here moves anything from a vector to a general register or a flag.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..algebra.words import ZERO, UnprovedError, Word
from .listing import Address, Instruction, Operand
from .state import Lanes, as_type
from .x86 import X86

Half = tuple[Word, int]  # a lane, and 0 for its low 32 bits or 1 for its high ones


class Mask(NamedTuple):
    lanes: tuple[bool, ...]
    is_secret: bool


class VectorX86(X86):
    @property
    def lanes(self) -> int:
        return self.state.width // 8

    def execute(self, instruction: Instruction) -> None:
        state, place = self.state, self.ledger.place
        match instruction.mnemonic, instruction.operands:
            case _ if instruction.mask:
                self.execute_masked(instruction)
            case "vmovdqa" | "vmovdqa64", [str(source), Address() as address]:
                state.store(self.pointer(address), state.width, self.fetch(source), place)
            case "vmovdqa" | "vmovdqa64", [operand, str(target)]:
                state.put(self.vector_register(target), self.fetch(operand))
            case "vpxor" | "vpxord", [a, b, str(target)] if a == b == target:
                state.put(f"mm{target[4:]}", (ZERO,) * self.lanes)  # at any width, it clears all
            case "vzeroupper", []:
                state.forget(*(f"mm{i}" for i in range(16)))
            case "kmovw", ["%eax", str(target)]:
                bits = self.word("%rax").known("the mask")
                state.put(target, Mask(tuple(bits >> i & 1 == 1 for i in range(self.lanes)), False))
            case "vptestmq", [a, b, str(target)] if a == b:
                words = (self.ledger.unsigned(x).known("the condition") for x in self.vector(a))
                state.put(target, Mask(tuple(map(bool, words)), True))
            case mnemonic, [*_, str(target)] if mnemonic.startswith("v"):
                state.put(self.vector_register(target), tuple(self.compute(instruction)))
            case _:
                super().execute(instruction)

    def execute_masked(self, instruction: Instruction) -> None:
        chosen: Iterable[Word]
        match instruction.mnemonic, instruction.operands:
            case "vpblendmq", [if_set, other, str(target)]:
                chosen = self.vector(if_set)
            case "vmovdqa64" | "vpsubq" | "vpermq", [*_, str(target)]:
                chosen, other = self.compute(instruction), target
            case _:
                raise UnprovedError("this instruction is not among those that may be masked")
        mask = as_type(self.state.get(instruction.mask), Mask)
        # The CPU need not read a lane of memory that is masked off.
        if mask.is_secret and any(isinstance(x, Address) for x in instruction.operands):
            raise UnprovedError("a secret mask decides which memory is read")
        others = (ZERO,) * self.lanes if instruction.is_zeroing else self.vector(other)
        triples = zip(mask.lanes, chosen, others, strict=True)
        result = tuple(x if is_set else y for is_set, x, y in triples)
        self.state.put(self.vector_register(target), result)

    def compute(self, instruction: Instruction) -> Iterable[Word]:
        ledger, vector, lanes = self.ledger, self.vector, range(self.lanes)
        unsigned, signed = ledger.unsigned, ledger.signed
        match instruction.mnemonic, *instruction.operands:
            case "vpmadd52luq" | "vpmadd52huq" as mnemonic, b, a, target:
                return (
                    total + ledger.split(unsigned(x, 52) * unsigned(y, 52), 52)["h" in mnemonic]
                    for x, y, total in self.side_by_side(a, b, target)
                )
            case "vpaddq", b, a, _:
                return (x + y for x, y in self.side_by_side(a, b))
            case "vpsubq", b, a, _:
                return (x - y for x, y in self.side_by_side(a, b))
            case "vpmuludq", b, a, _:
                return (unsigned(x, 32) * unsigned(y, 32) for x, y in self.side_by_side(a, b))
            case "vpmuldq", b, a, _:
                return (signed(x, 32) * signed(y, 32) for x, y in self.side_by_side(a, b))
            case "vpand" | "vpandq", b, a, _:
                return (ledger.masked(x, y) for x, y in self.side_by_side(a, b))
            case "vpxor" | "vpxord", b, a, _:
                return (ledger.exclusive_or(x, y) for x, y in self.side_by_side(a, b))
            case "vpsllq", int(count), a, _:
                return (x << count for x in vector(a))
            case "vpsrlq", int(count), a, _:
                return (ledger.shift_right(x, count) for x in vector(a))
            case "vpsraq", int(count), a, _:
                return (ledger.split(signed(x), count)[1] for x in vector(a))
            case "vpsrad", int(count), a, _:
                shifted = (
                    [ledger.split(signed(self.half(x, i), 32), count)[1] for i in (0, 1)]
                    for x in vector(a)
                )
                return (unsigned(low, 32) + (high << 32) for low, high in shifted)
            case "vmovdqa64", a, _:
                return vector(a)
            case "vpblendvb", mask, if_set, if_clear, _:
                return (ledger.select(*x) for x in self.side_by_side(mask, if_set, if_clear))
            case "vpternlogq", 0xB8, if_set, mask, if_clear:
                return (ledger.select(*x) for x in self.side_by_side(mask, if_set, if_clear))
            case "vpblendd", int(chosen), b, a, _:
                sources = vector(a), vector(b)
                return self.join((sources[chosen >> i & 1][i // 2], i % 2) for i in self.halves())
            case "vpshufd", int(order), a, _:
                return self.shuffle(a, [i & ~3 | order >> i % 4 * 2 & 3 for i in self.halves()])
            case "vpermq", int(order), a, _:
                taken = [i & ~3 | order >> i % 4 * 2 & 3 for i in lanes]
                return self.shuffle(a, [2 * lane + i for lane in taken for i in (0, 1)])
            case "vshufi64x2", int(order), b, a, _ if self.lanes == 8:
                taken = [2 * (order >> i // 2 * 2 & 3) + i % 2 for i in lanes]
                self.state.note_moves(taken)
                return [*(vector(a)[i] for i in taken[:4]), *(vector(b)[i] for i in taken[4:])]
            case "vpermd", a, order, _:
                indices = (self.half(x, i).known("an index") for x in vector(order) for i in (0, 1))
                return self.shuffle(a, [index % len(self.halves()) for index in indices])
        raise UnprovedError("this instruction is not among those that are allowed")

    def halves(self) -> range:
        return range(2 * self.lanes)

    def half(self, x: Word, index: int) -> Word:
        return self.ledger.split(self.ledger.unsigned(x), 32)[index]

    def shuffle(self, source: Operand, order: list[int]) -> Iterable[Word]:
        """Half i of the result is half order[i] of the source."""
        self.state.note_moves([half // 2 for half in order[::2]])
        self.state.note_moves([half // 2 for half in order[1::2]])
        lanes = self.vector(source)
        return self.join((lanes[i // 2], i % 2) for i in order)

    def join(self, halves: Iterable[Half]) -> Iterable[Word]:
        pairs = iter(halves)
        for (x, i), (y, j) in zip(pairs, pairs, strict=True):
            is_whole = x is y and (i, j) == (0, 1)
            yield x if is_whole else self.half(x, i) + (self.half(y, j) << 32)

    def vector_register(self, operand: Operand) -> str:
        if not re.fullmatch({4: r"%ymm\d+", 8: r"%zmm\d+"}[self.lanes], str(operand)):
            raise UnprovedError("an operand is of a kind that is not allowed")
        return str(operand)[2:]

    def fetch(self, operand: Operand) -> object:
        if isinstance(operand, Address):
            return self.load(operand, self.state.width)
        return self.state.get(self.vector_register(operand))

    def vector(self, operand: Operand) -> Lanes:
        return as_type(self.fetch(operand), tuple)

    def side_by_side(self, *operands: Operand) -> Iterable[Lanes]:
        return zip(*map(self.vector, operands), strict=True)
