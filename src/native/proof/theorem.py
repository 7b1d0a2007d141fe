"""Proves one function: gives it every input that its contract allows, and checks what it leaves."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, cycle, islice
from typing import NamedTuple, Protocol

from .algebra.bounds import settle_dropped_carries, upper_bound
from .algebra.montgomery import assume, settle_cleared_digits
from .algebra.polynomial import Polynomial
from .algebra.residues import Residues
from .algebra.words import ZERO, Ledger, UnprovedError, Word, constant
from .contracts import (
    MINUS_BIAS,
    MINUS_INVERSE,
    PRIME,
    RADIX_INVERSE,
    SMALL_BITS,
    UNSET,
    Content,
    Contract,
    Member,
)
from .machines.state import Cell, Region, State, as_type
from .readers.header import BITS, MODULUS, NUMBER, SMALL, WORDS, Header


class Machine(Protocol):
    def run(self, name: str, is_looped: bool) -> None: ...


class Processor(NamedTuple):
    machine: Callable[[Ledger, State], Machine]
    lanes: int  # that one access to memory moves


class Element(NamedTuple):
    """One value of one member of an argument."""

    type: str
    content: Content
    job: int
    places: Sequence[tuple[Cell, int]]  # of each limb, with its lane in that cell


def prove(header: Header, name: str, contract: Contract, processor: Processor) -> None:
    """A function has at most one secret bit for each job, so both of its values are tried. In a
    function that gives a least residue, that bit is the carry which says whether to subtract p."""
    has_secret = _reduces(contract) or any(x.type == BITS for x in chain(*contract.arguments))
    for bit in (False, True) if has_secret else (False,):
        run = Run(header, name, contract, bit, processor.lanes)
        try:
            machine = processor.machine(run.ledger, run.state)
            machine.run(header.symbols.get(name, name), contract.is_looped)
        except UnprovedError as error:
            raise UnprovedError(f"at {run.ledger.place}, {error}") from None
        if contract.is_looped:
            run.state.check_induction()
        # All jobs had the same bit. That covers each mixture only if no lane sees another.
        if has_secret and not contract.has_one_job and run.state.has_crossed_lanes:
            raise UnprovedError("one job's lane is moved to another's")
        run.check_the_choices()
        run.check_results()


def _reduces(contract: Contract) -> bool:
    return contract.arguments[0][0].type == WORDS


class Run:
    def __init__(
        self, header: Header, name: str, contract: Contract, bit: bool, cell_lanes: int
    ) -> None:
        self.header, self.contract, self.bit, self.cell_lanes = header, contract, bit, cell_lanes
        self.ledger = Ledger(bit if _reduces(contract) else None)
        parameters, width = header.parameters[name], 8 * header.lanes
        declared = [
            [type_name for _, type_name in header.words(c_type)]
            for c_type, _ in parameters[: len(parameters) - contract.is_looped]
        ]
        expected = [
            [member.type for member in members for _ in range(self.size(member))]
            for members in contract.arguments
        ]
        if declared != expected or contract.is_looped != (parameters[-1][0] == "unsigned"):
            raise UnprovedError("its parameters are not those of its contract")

        regions = [
            Region(
                parameter,
                0,
                width * len(words),
                width,
                i == 0,
                i > 0 and contract.may_alias and c_type != MODULUS,
            )
            for i, ((c_type, parameter), words) in enumerate(
                zip(parameters, declared, strict=False)
            )
        ]
        # What an element's limbs are multiplied by to give its value.
        self.scale = Fraction(1, 2 ** (header.radix * header.limbs)) if header.is_at_run_time else 1
        self.arguments = [
            list(self.lay_out(*x)) for x in zip(regions, contract.arguments, strict=True)
        ]

        self.values: dict[
            tuple[Content, int], Polynomial | bool | list[Polynomial]
        ] = {}  # by name and job
        self.limbs: dict[tuple[Content, int], list[Word]] = {}
        self.input_variables: set[int] = set()
        lanes: dict[Cell, list[Word]] = defaultdict(lambda: [ZERO] * cell_lanes)
        for element in (x for x in chain(*self.arguments) if x.content != UNSET):
            for (cell, lane), word in zip(element.places, self.input(element), strict=True):
                lanes[cell][lane] = word
        inputs = {cell: tuple(x) if header.lanes > 1 else x[0] for cell, x in lanes.items()}
        self.state = State(regions, inputs, 8 * cell_lanes)
        self.state.jobs = header.lanes // header.parts

    def size(self, member: Member) -> int:
        if member.type == WORDS:
            return self.header.p.bit_length() // 64 + 1
        return 1 if member.type in (SMALL, BITS) else self.header.limbs // self.header.parts

    def lay_out(self, region: Region, members: Sequence[Member]) -> Iterator[Element]:
        offsets = iter(range(0, region.end, region.alignment))
        lanes, count = self.header.lanes, self.header.lanes // self.header.parts
        for member in members:
            words = list(islice(offsets, self.size(member)))
            for index, content in zip(range(count), cycle(member.contents)):
                parts = (divmod(lane, self.cell_lanes) for lane in range(index, lanes, count))
                size = 8 * self.cell_lanes
                places = [(Cell(region, at + size * i, size), j) for i, j in parts for at in words]
                yield Element(
                    member.type, content, 0 if self.contract.has_one_job else index, places
                )

    def input(self, element: Element) -> list[Word]:
        """Limbs that stand for any contents of the element's type. Whole words fill every part."""
        size = self.size(Member(element.type, ()))
        if element.type in (SMALL, BITS, WORDS) and len(element.places) > size:
            return self.input(element._replace(places=element.places[:size])) * self.header.parts
        ledger, header, key = self.ledger, self.header, (element.content, element.job)
        if isinstance(element.content, int) and self.scale == 1:
            return [constant(element.content), *[ZERO] * (len(element.places) - 1)]
        if key in self.limbs:
            return self.limbs[key]
        ledger.place = f"the input {element.content}"
        if element.type == BITS:
            self.values[key] = self.bit
            self.limbs[key] = [constant(self.bit << 63) + ledger.variable(0, 2**63 - 1)]
            return self.limbs[key]

        if element.type == WORDS:
            self.input_variables.update(
                range(len(ledger.variables), len(ledger.variables) + 64 * size)
            )
            bits = [ledger.variable(0, 1) for _ in range(64 * size)]
            self.values[key] = [bit.value for bit in bits]
            self.limbs[key] = [_joined(bits[at : at + 64], 1) for at in range(0, len(bits), 64)]
            return self.limbs[key]
        if element.type == NUMBER:
            self.limbs[key] = [ledger.variable(0, x) if x else ZERO for x in header.largest_limbs()]
            return self.limbs[key]

        bounds = [2**SMALL_BITS - 1] if element.type == SMALL else header.bounds[element.type]
        index = len(ledger.variables)
        whole = ledger.variable(0, sum(x << header.radix * i for i, x in enumerate(bounds)))
        if len(bounds) == 1:
            limbs = [whole]
            while len(limbs) < len(element.places):
                limbs[-1:] = ledger.split(limbs[-1], header.radix)
        else:
            limbs = [ledger.variable(0, bound) if bound else ZERO for bound in bounds]
            ledger.variables[index + 1].equals = whole.value - self.joined([ZERO, *limbs[1:]]).value
        if isinstance(element.content, int):
            ledger.variables[index].equals = Polynomial.of(element.content / self.scale)
        else:
            self.input_variables.add(index)
            self.values[key] = whole.value * self.scale
        self.limbs[key] = limbs
        return limbs

    def assume_the_modulus(self, results: Sequence[Word]) -> None:
        """What field/table_runtime.h computes: three numbers modulo p, and one modulo the radix."""
        radix = self.header.radix
        residues = {PRIME: 0, RADIX_INVERSE: Fraction(1, 2**radix)}
        residues[MINUS_BIAS] = -self.header.number("BIAS")
        values, inverses = {}, {}
        for (content, job), limbs in self.limbs.items():
            if content in residues:
                rest = self.joined([ZERO, *limbs[1:]]).value
                values[_index(limbs[0])] = Polynomial.of(residues[content]) - rest
            elif content == MINUS_INVERSE:
                inverses[_index(limbs[0])] = _index(self.limbs[PRIME, job][0])
        settle_cleared_digits(self.ledger, results, inverses, radix)
        assume(self.ledger, values)

    def joined(self, limbs: Sequence[Word]) -> Word:
        return _joined(limbs, self.header.radix)

    def output(self, element: Element) -> list[Word]:
        cells = [self.state.get(cell) for cell, _ in element.places]
        if self.header.lanes > 1:
            lanes = (lane for _, lane in element.places)
            cells = [as_type(cell, tuple)[lane] for cell, lane in zip(cells, lanes, strict=True)]
        return [self.ledger.unsigned(as_type(cell, Word)) for cell in cells]

    def check_the_choices(self) -> None:
        """The run gave one value to every carry that became a mask. That would miss the inputs
        on which two carries of one job differ."""
        variables: dict[int, set[int]] = defaultdict(set)
        for (_, job), limbs in self.limbs.items():
            variables[job].update(*chain.from_iterable(limb.value for limb in limbs))
        sources = [self.ledger.sources(carry) for carry in set(self.ledger.chosen)]
        if any(sum(not own.isdisjoint(x) for x in sources) > 1 for own in variables.values()):
            raise UnprovedError("one job makes masks of two secret bits")

    def check_results(self) -> None:
        self.ledger.place = "a stored word that can overflow"
        outputs = [(element, self.output(element)) for element in self.arguments[0]]
        words = [limb for _, limbs in outputs for limb in limbs]
        settle_dropped_carries(self.ledger, words)
        if self.header.is_at_run_time:
            self.assume_the_modulus(words)
        p = None if self.header.is_at_run_time else self.header.p
        residues = Residues(self.ledger, p, self.input_variables, self.scale.denominator)
        results = {}
        for job in {element.job for element in self.arguments[0]}:
            named = (x for (name, j), x in self.values.items() if j == job and str(name)[0] != "_")
            results[job] = iter(self.contract.formula(*named))

        for element, limbs in outputs:
            try:
                if (result := next(results[element.job], None)) is None:
                    self.check_the_rest(element, limbs)
                else:
                    self.check_result(element, limbs, result, residues)
            except UnprovedError as error:
                store = self.state.stored_at.get(element.places[-1][0], "nothing")
                where = "from {}, lane {}".format(*element.places[0])
                raise UnprovedError(f"in the result {where}, stored by {store}, {error}") from None

    def check_result(
        self, element: Element, limbs: list[Word], expected: Polynomial, residues: Residues
    ) -> None:
        if element.type in (SMALL, BITS):
            is_right = all(word.value == expected for word in limbs)
        else:
            if element.type == WORDS:
                whole = self.least_residue(limbs)
            else:
                self.check_bounds(element, limbs)
                whole = self.joined(limbs).value
            is_right = not residues.reduced(residues.of(whole) * self.scale - expected)
        if not is_right:
            raise UnprovedError("the value is not that of the formula")

    def least_residue(self, words: list[Word]) -> Polynomial:
        """The number in the words of each part, which must be below p.

        A carry that was assumed is its choice, so any multiple of their difference is zero. The
        multiple +-2^bits brings the sum that made the carry into the bound.
        """
        size, p = len(words) // self.header.parts, self.header.p
        whole = _joined(words[:size], 64).value
        weight = (1 if self.bit else -1) << p.bit_length()
        zeros = ((Polynomial({(carry,): 1}) - self.bit) * weight for carry in self.ledger.chosen)
        if whole != _joined(words[-size:], 64).value:
            raise UnprovedError("its parts differ")
        if not any(upper_bound(self.ledger, whole + zero) < p for zero in zeros):
            raise UnprovedError("the value can reach p")
        return whole

    def check_bounds(self, element: Element, limbs: list[Word]) -> None:
        words = [self.joined(limbs)] if self.header.is_saturated else limbs
        for word, bound in zip(words, self.header.bounds[element.type], strict=True):
            is_plain = word.high <= bound or self.ledger.interval(word.value)[1] <= bound
            if not is_plain and upper_bound(self.ledger, word.value) > bound:
                raise UnprovedError(f"the bounds of {element.type} can be passed")

    def check_the_rest(self, element: Element, limbs: list[Word]) -> None:
        expected = self.input(element)
        if element.type == BITS:
            expected = [self.ledger.unsigned(word << 1) for word in expected]
        if [limb.value for limb in limbs] != [limb.value for limb in expected]:
            raise UnprovedError("the words are not what the next call needs")


def _joined(limbs: Sequence[Word], radix: int) -> Word:
    return sum((limb << radix * i for i, limb in enumerate(limbs)), ZERO)


def _index(variable: Word) -> int:
    [[index]] = variable.value
    return index
