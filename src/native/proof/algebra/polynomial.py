"""Polynomials, in variables that are numbered as they are made."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from math import prod
from typing import Any

Monomial = tuple[int, ...]  # its variables, in order
Coefficient = Any  # an int, or in residues.py also a Fraction


class Polynomial(dict[Monomial, Coefficient]):
    """The coefficient of each monomial, none of which is zero. Operators make a new one."""

    @staticmethod
    def of(value: "Polynomial | Coefficient") -> "Polynomial":
        return value if isinstance(value, Polynomial) else Polynomial({(): value} if value else {})

    def __add__(self, other: "Polynomial | Coefficient") -> "Polynomial":
        return self._plus(Polynomial.of(other), 1)

    def __sub__(self, other: "Polynomial | Coefficient") -> "Polynomial":
        return self._plus(Polynomial.of(other), -1)

    def __mul__(self, other: "Polynomial | Coefficient") -> "Polynomial":
        terms = other.items() if isinstance(other, Polynomial) else [((), other)] * bool(other)
        if len(terms) == 1:  # then no two products are alike, which is most of the time
            [(right, y)] = terms
            if not right:
                return Polynomial({left: x * y for left, x in self.items()})
            return Polynomial({tuple(sorted(left + right)): x * y for left, x in self.items()})
        product: dict[Monomial, Coefficient] = {}
        for right, y in terms:
            for left, x in self.items():
                monomial = tuple(sorted(left + right))
                product[monomial] = product.get(monomial, 0) + x * y
        return Polynomial({monomial: c for monomial, c in product.items() if c})

    __radd__, __rmul__ = __add__, __mul__

    def __mod__(self, modulus: int) -> "Polynomial":
        return Polynomial({monomial: r for monomial, c in self.items() if (r := c % modulus)})

    def substituted(self, values: Mapping[int, "Polynomial"]) -> "Polynomial":
        total = Polynomial({m: c for m, c in self.items() if values.keys().isdisjoint(m)})
        for monomial in self.keys() - total.keys():
            term = Polynomial({tuple(i for i in monomial if i not in values): self[monomial]})
            total += prod((values[i] for i in monomial if i in values), start=term)
        return total

    def _plus(self, other: "Polynomial", sign: int) -> "Polynomial":
        total = Polynomial(self)
        for monomial, coefficient in other.items():
            if coefficient := total.pop(monomial, 0) + sign * coefficient:
                total[monomial] = coefficient
        return total


class Substitution:
    """A polynomial whose linear terms are taken out one at a time, the newest variable first.

    The caller adds back what each term equals. If that is in older variables only, then every
    variable comes up once, with all that will ever be added to its coefficient.
    """

    def __init__(self, polynomial: Polynomial, multiple: Coefficient = 1) -> None:
        self.rest: dict[Monomial, Coefficient] = {}
        self._waiting: list[int] = []
        self.add(polynomial, multiple)

    def add(self, polynomial: Polynomial, multiple: Coefficient) -> None:
        rest = self.rest
        for monomial, coefficient in polynomial.items():
            if monomial in rest:
                rest[monomial] += multiple * coefficient
            else:
                rest[monomial] = multiple * coefficient
                if len(monomial) == 1:
                    heappush(self._waiting, -monomial[0])

    def __iter__(self) -> Iterator[tuple[int, Coefficient]]:
        """Each variable with its coefficient. Afterwards `rest` has no linear term."""
        while self._waiting:
            variable = -heappop(self._waiting)
            yield variable, self.rest.pop((variable,))
