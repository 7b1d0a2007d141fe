"""Bounds of whole numbers, which show that the carry out of a top word is zero.

Each word of a saturated number can be all ones, so intervals alone lose these bounds. Replacing
each carry q by (x - r) / 2^k, the newest first, gathers the words into numbers again.
"""

from collections.abc import Iterable
from typing import NamedTuple

from .polynomial import Polynomial, Substitution
from .words import Ledger, Split, Word

# Coefficients have this many binary places. With too few, a bound is only weaker.
PLACES = 1536


class Case(NamedTuple):
    """Assumes that a variable has this value. Then any multiple of their difference is zero."""

    variable: int
    value: int
    multiple: int


def upper_bound(ledger: Ledger, polynomial: Polynomial, case: Case | None = None) -> int:
    terms, total = Substitution(polynomial, 1 << PLACES), 0
    for index, coefficient in terms:
        if case and index == case.variable:
            total += (coefficient - (case.multiple << PLACES)) * case.value
            coefficient = case.multiple << PLACES
        variable = ledger.variables[index]
        if variable.scaled and coefficient:
            source, bits = variable.scaled
            terms.add(source, coefficient >> bits)
            coefficient %= 1 << bits
        total += coefficient * (variable.high if coefficient > 0 else variable.low)
    return total + ledger.interval(terms.rest)[1] >> PLACES


def settle_dropped_carries(ledger: Ledger, results: Iterable[Word]) -> None:
    """Narrows each quotient that nothing reads to zero, where it can be shown to be.

    Any other quotient stays a variable, and spoils the identity of a result that needs it zero.
    """
    read = ledger.variables_read(results)
    wrapped_carry = None
    for split in ledger.splits:
        for monomial, coefficient in split.source.value.items():
            if len(monomial) == 1 and abs(coefficient) > 1:
                variable = ledger.variables[monomial[0]]
                if variable.high - variable.low == 1:
                    wrapped_carry = monomial[0]
        if split.quotient not in read:
            _settle(ledger, split, wrapped_carry)


def _settle(ledger: Ledger, split: Split, wrapped_carry: int | None) -> None:
    x, remainder = split.source, ledger.variables[split.remainder]
    high = min(x.high, upper_bound(ledger, x.value))
    if split.quotient is None:
        remainder.high = high
        return

    # The quotient is zero if neither of these is positive.
    excess, deficit = x.value - ((1 << split.bits) - 1), x.value * -1
    doubts = [excess] if high >> split.bits else []
    if x.low < 0 and upper_bound(ledger, deficit) > 0:
        doubts.append(deficit)
    if not doubts:
        remainder.high, remainder.scaled = high, (x.value, 0)
    elif wrapped_carry is None or not all(_by_cases(ledger, d, wrapped_carry) for d in doubts):
        return
    quotient = ledger.variables[split.quotient]
    quotient.low, quotient.high, quotient.scaled = 0, 0, None


def _by_cases(ledger: Ledger, doubt: Polynomial, carry: int) -> bool:
    """Whether `doubt` is never positive, for either value of a carry that was added back in.

    If the carry is 0, nothing was added. If not, the sum that overflowed left little behind. The
    multiple that shows this is the carry's weight beside the word in doubt, so each weight is
    tried.
    """
    variable = ledger.variables[carry]
    return all(
        any(
            upper_bound(ledger, doubt, Case(carry, value, value << weight)) <= 0
            for weight in range(64, PLACES // 2, 64)
        )
        for value in (variable.low, variable.high)
    )
