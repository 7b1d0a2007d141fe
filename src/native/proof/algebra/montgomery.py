"""What makes Montgomery's reduction right, where the limbs of p are variables like any others."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction

from .polynomial import Polynomial
from .words import Ledger, Word

_MOST_STEPS = 8  # from a word that is cleared back to the digit that was cleared


def settle_cleared_digits(
    ledger: Ledger, results: Iterable[Word], inverses: Mapping[int, int], radix: int
) -> None:
    """Makes each quotient exact whose remainder is dropped, if that remainder is provably zero.

    `inverses` pairs the variables whose product is -1 modulo 2^radix.
    """
    read = ledger.variables_read(results)
    wide = (x for x in ledger.splits if x.quotient is None or x.bits >= radix)
    sources = {x.remainder: x.source.value for x in wide}
    for source, bits, remainder, quotient in ledger.splits:
        if quotient is None or bits > radix or remainder in read:
            continue
        if _vanishes(source.value, sources, inverses, 1 << bits):
            ledger.variables[quotient].equals = source.value * Fraction(1, 1 << bits)


def assume(ledger: Ledger, values: Mapping[int, Polynomial]) -> None:
    """Replaces each of these variables by its value modulo p, within products too."""
    for variable in ledger.variables:
        variable.equals = variable.equals and variable.equals.substituted(values)
    for index, value in values.items():
        ledger.variables[index].equals = value


def _vanishes(
    x: Polynomial, sources: Mapping[int, Polynomial], inverses: Mapping[int, int], modulus: int
) -> bool:
    """Whether x is 0 modulo `modulus`. Each step replaces the newest variable by its source, which
    is congruent to that variable."""
    for _ in range(_MOST_STEPS):
        for pair in inverses.items():
            for monomial in [monomial for monomial in x if set(pair) <= set(monomial)]:
                rest = tuple((Counter(monomial) - Counter(pair)).elements())
                x -= Polynomial({monomial: 1, rest: 1}) * x.get(monomial, 0)
        if not (x := x % modulus):
            return True
        newest = max((i for monomial in x for i in monomial), default=-1)
        if newest not in sources:
            return False
        x = x.substituted({newest: sources[newest]})
    return False
