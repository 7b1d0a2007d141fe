"""NEON. A register is four halves of 32 bits, which an instruction may read as two lanes of 64.

Limbs move between those two shapes, so a lane's position does not say which job it belongs to. Each
half therefore has a bit for every job from whose input it was computed.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from operator import add, or_, sub
from typing import NamedTuple

from ..algebra.words import ZERO, Ledger, UnprovedError, Word
from .listing import Instruction, Operand
from .state import State, as_type

ONES = 2**32 - 1


class Half(NamedTuple):
    word: Word
    position: int  # 0 for the word's low 32 bits, or 1 for the next 32
    jobs: int


class Lane(NamedTuple):
    """A lane of n bits holds the word modulo 2^n."""

    word: Word
    jobs: int


class Vector(tuple[Half, ...]):
    @staticmethod
    def of(lanes: Iterable[Lane], bits: int) -> "Vector":
        return Vector(Half(word, i, jobs) for word, jobs in lanes for i in range(bits // 32))


def _each(function: Callable[..., Word], *operands: Sequence[Lane], bits: int = 64) -> Vector:
    results = (
        Lane(function(*(x.word for x in lanes)), reduce(or_, (x.jobs for x in lanes)))
        for lanes in zip(*operands, strict=True)
    )
    return Vector.of(results, bits)


class Neon:
    def __init__(self, ledger: Ledger, state: State) -> None:
        self.ledger, self.state = ledger, state

    def compute(self, instruction: Instruction) -> Vector:
        """The new value of the first operand."""
        ledger, vector, wide, narrow = self.ledger, self.vector, self.wide, self.narrow
        mnemonic = instruction.mnemonic
        match mnemonic, *instruction.operands:
            case (
                "umull.2d.2s.2s" | "umull2.2d.4s.4s" | "smull.2d.2s.2s" | "smull2.2d.4s.4s",
                _,
                a,
                b,
            ):
                return Vector.of(self.products(mnemonic, a, b), bits=64)
            case (
                "umlal.2d.2s.2s" | "umlal2.2d.4s.4s" | "smlal.2d.2s.2s" | "smlal2.2d.4s.4s",
                c,
                a,
                b,
            ):
                return _each(add, wide(c), self.products(mnemonic, a, b))
            case (
                "umlsl.2d.2s.2s" | "umlsl2.2d.4s.4s" | "smlsl.2d.2s.2s" | "smlsl2.2d.4s.4s",
                c,
                a,
                b,
            ):
                return _each(sub, wide(c), self.products(mnemonic, a, b))
            case "add.2d.2d.2d" | "sub.2d.2d.2d", _, a, b:
                return _each(add if "add" in mnemonic else sub, wide(a), wide(b))
            case "add.4s.4s.4s" | "sub.4s.4s.4s", _, a, b:
                return _each(add if "add" in mnemonic else sub, narrow(a), narrow(b), bits=32)
            case "shl.2d.2d", _, a, int(count):
                return _each(lambda x: x << count, wide(a))
            case "ushr.2d.2d", _, a, int(count):
                return _each(lambda x: ledger.shift_right(x, count), wide(a))
            case "usra.2d.2d", c, a, int(count):
                return _each(lambda x, y: x + ledger.shift_right(y, count), wide(c), wide(a))
            case "cmlt.2d.2d", _, a, 0:
                return _each(lambda x: ledger.split(ledger.signed(x), 63)[1], wide(a))
            case "and.16b.16b.16b", _, a, mask:
                return Vector(map(self.masked, vector(a), vector(mask)))
            case "eor.16b.16b.16b", _, a, b:
                return _each(partial(ledger.exclusive_or, bits=32), narrow(a), narrow(b), bits=32)
            case "bit.16b.16b.16b", if_clear, if_set, mask:
                return Vector(map(self.chosen, vector(mask), vector(if_set), vector(if_clear)))
            case "tbl.16b.16b.16b", _, table, indices:
                return Vector(self.looked_up(vector(table), index) for index in vector(indices))
            case "mov.16b.16b", _, a:
                return vector(a)
            case "mov.d[0].d[0]", target, a:
                return self.shuffled(a, target, 0, 1, 6, 7)
            case "ext.16b.16b.16b", _, a, b, 8:
                return self.shuffled(a, b, 2, 3, 4, 5)
            case "zip1.2d.2d.2d", _, a, b:
                return self.shuffled(a, b, 0, 1, 4, 5)
            case "zip2.2d.2d.2d", _, a, b:
                return self.shuffled(a, b, 2, 3, 6, 7)
            case "uzp1.4s.4s.4s", _, a, b:
                return self.shuffled(a, b, 0, 2, 4, 6)
            case "uzp2.4s.4s.4s", _, a, b:
                return self.shuffled(a, b, 1, 3, 5, 7)
        raise UnprovedError("this instruction is not among those that are allowed")

    def products(self, mnemonic: str, a: Operand, b: Operand) -> list[Lane]:
        read = self.ledger.signed if mnemonic.startswith("s") else self.ledger.unsigned
        first = 2 if mnemonic.endswith(".4s") else 0
        pairs = list(zip(self.vector(a), self.vector(b), strict=True))[first : first + 2]
        return [
            Lane(read(self.word(x), 32) * read(self.word(y), 32), x.jobs | y.jobs) for x, y in pairs
        ]

    def masked(self, x: Half, mask: Half) -> Half:
        ones = self.ledger.unsigned(self.word(mask), 32)
        word = self.ledger.masked(self.word(x), ones) if ones.known("the mask") else ZERO
        return Half(word, 0, x.jobs | mask.jobs)

    def chosen(self, mask: Half, if_set: Half, if_clear: Half) -> Half:
        bits = self.known(mask, "the mask")
        if bits not in (0, ONES):
            raise UnprovedError("the mask is neither all ones nor all zeros")
        return (if_set if bits else if_clear)._replace(jobs=mask.jobs | if_set.jobs | if_clear.jobs)

    def looked_up(self, table: Vector, index: Half) -> Half:
        """The four bytes of the index must be those of one half, or else out of range."""
        halves = {0x03020100 + 0x04040404 * i: half for i, half in enumerate(table)}
        half = {**halves, ONES: Half(ZERO, 0, 0)}.get(self.known(index, "an index"))
        if half is None:
            raise UnprovedError("an index takes a limb apart")
        return half._replace(jobs=reduce(or_, (x.jobs for x in (index, *table))))

    def shuffled(self, a: Operand, b: Operand, *order: int) -> Vector:
        halves = *self.vector(a), *self.vector(b)
        return Vector(halves[i] for i in order)

    def word(self, half: Half) -> Word:
        """What the half holds, modulo 2^32."""
        return self.ledger.shift_right(half.word, 32) if half.position else half.word

    def known(self, half: Half, what: str) -> int:
        return self.ledger.unsigned(self.word(half), 32).known(what)

    def whole_lanes(self, vector: Vector) -> list[Lane]:
        def joined(low: Half, high: Half) -> Word:
            if low.word is high.word and (low.position, high.position) == (0, 1):
                return low.word
            return self.ledger.unsigned(self.word(low), 32) + (self.word(high) << 32)

        return [Lane(joined(x, y), x.jobs | y.jobs) for x, y in (vector[:2], vector[2:])]

    def vector(self, operand: Operand) -> Vector:
        return as_type(self.state.get(operand), Vector)

    def wide(self, operand: Operand) -> list[Lane]:
        return self.whole_lanes(self.vector(operand))

    def narrow(self, operand: Operand) -> list[Lane]:
        return [Lane(self.word(half), half.jobs) for half in self.vector(operand)]
