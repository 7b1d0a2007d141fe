"""Rewrites a polynomial in limbs, modulo p, as one in the field elements that were the input.

Putting x - q 2^k for each remainder r undoes the carries, and in correct code every q cancels.
That leaves products of limbs. To expand those too would take millions of terms, so they are
factored into products of whole elements, and each factor is rewritten in the same way.

Where p is not known, coefficients are exact fractions. A substitution for a variable divides only
by powers of two, so an identity that holds then also holds modulo any odd p.
"""

from collections import defaultdict
from collections.abc import Container, Iterator
from fractions import Fraction

from .polynomial import Coefficient, Monomial, Polynomial, Substitution
from .words import Ledger, UnprovedError


class Residues:
    def __init__(self, ledger: Ledger, p: int | None, inputs: Container[int], unit: int) -> None:
        """Each polynomial is worked on times `unit`, which can spare most fractions."""
        self.ledger, self.p, self.inputs, self.unit = ledger, p, inputs, unit
        self._factors: dict[frozenset[tuple[Monomial, Coefficient]], Polynomial] = {}

    def of(self, polynomial: Polynomial) -> Polynomial:
        terms, result = Substitution(polynomial, self.unit), Polynomial()
        left: dict[int, Coefficient] = defaultdict(int)
        for index, coefficient in terms:
            if equals := self.ledger.variables[index].equals:
                if coefficient := self._least(coefficient):
                    terms.add(equals, coefficient)
            else:
                left[index] += coefficient

        for index, coefficient in sorted(left.items(), reverse=True):
            variable = self.ledger.variables[index]
            if index in self.inputs:
                result += Polynomial({(index,): 1}) * coefficient
            elif variable.low == variable.high:
                result += coefficient * variable.low
            elif self._least(coefficient):
                raise UnprovedError(f"a value that comes from {variable.place} does not cancel")

        result += terms.rest.pop((), 0)
        for a, b in self._factored(terms.rest):
            result += self._of_factor(a) * self._of_factor(b)
        return self.reduced(result * self._inverse(self.unit))

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        return Polynomial({m: r for m, c in polynomial.items() if (r := self._least(c))})

    def _of_factor(self, factor: Polynomial) -> Polynomial:
        """Multiples of one factor recur, so each is rewritten once."""
        scale = factor[min(factor)]
        factor = self.reduced(factor * self._inverse(scale))
        if (key := frozenset(factor.items())) not in self._factors:
            self._factors[key] = self.of(factor)
        return self._factors[key] * Polynomial.of(scale)

    def _factored(self, form: dict[Monomial, int]) -> Iterator[tuple[Polynomial, Polynomial]]:
        """Pairs of linear forms whose products add up to a quadratic one, by Gaussian elimination.

        With M symmetric, the form is half the sum of M[i][j] x_i x_j. Each step takes a column
        times a row out of M. Both are combinations of the elements that the code multiplied.
        """
        rows: dict[int, Polynomial] = defaultdict(Polynomial)
        for monomial, coefficient in form.items():
            if len(monomial) != 2:
                raise UnprovedError("a product is multiplied again before it is carried")
            if coefficient := self._least(coefficient):
                i, j = monomial
                rows[i][(j,)] = rows[j][(i,)] = coefficient * 2 if i == j else coefficient

        while rows:
            pivot_row = next(iter(rows.values()))
            column, pivot = next(iter(pivot_row.items()))
            inverse = self._inverse(pivot)
            ratios = {i: self._least(x[column] * inverse) for i, x in rows.items() if column in x}
            yield Polynomial({(i,): x for i, x in ratios.items()}) * self._inverse(2), pivot_row
            for i, ratio in ratios.items():
                rows[i] = self.reduced(rows[i] - pivot_row * ratio)
            rows = {i: row for i, row in rows.items() if row}

    def _least(self, x: Coefficient) -> Coefficient:
        if self.p:
            return x % self.p
        return x.numerator if x.denominator == 1 else x  # an int is faster

    def _inverse(self, x: Coefficient) -> Coefficient:
        return pow(x, -1, self.p) if self.p else Fraction(1, x)
