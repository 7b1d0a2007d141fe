"""The checks of an audit, with the thresholds of SafeCurves."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from gmpy2 import is_square, jacobi, powmod

from ..reference._cubic import Cubic
from ._primes import SMALL_BITS, factor_partly, is_prime
from ._report import Check

_LEAST_BITS = 100  # of the cost of rho, and of the CM discriminant
_LARGEST_INDEX = 100  # (order - 1) / embedding degree
_LARGEST_COFACTOR = 8
_POINTS, _MOST_X = 3, 200
_COUNTED_BELOW = 1 << 16  # The points modulo a smaller p are counted one by one.

# A curve that fails only these checks works, but is not secure. The values say what a failure
# means.
STRENGTH = {
    "rho": "the order is too small",
    "twist rho": "the twist's order is too small",
    "embedding degree": "the embedding degree is too small",
    "twist embedding degree": "the twist's embedding degree is too small",
    "trace": "the trace is unsafe",
    "CM discriminant": f"the CM discriminant is not above 2^{_LEAST_BITS} in size",
}


class Claim(NamedTuple):
    curve: Cubic
    order: int
    cofactor: int
    base_x: int | None  # None for a base point that is not on the curve


def run_checks(claim: Claim) -> Iterator[Check]:
    curve, points = claim.curve, claim.order * claim.cofactor
    p, a2, a4, a6 = curve
    yield (prime := _prime("p prime", p))
    if not prime.ok:
        return  # all the rest needs a field
    if (a2 * a2 * (a4 * a4 - 4 * a2 * a6) - 4 * a4**3 + a6 * (18 * a2 * a4 - 27 * a6)) % p == 0:
        yield Check("elliptic", False, "the cubic has a double root, so this is no elliptic curve")
        return

    trace = p + 1 - points
    yield _prime("order prime", claim.order)
    refutation = _refute_order(claim, trace)
    yield Check("order true", False, refutation) if refutation else _order_is_shown(claim)
    yield _base_point(claim)
    if refutation:
        return  # all the rest follows from the trace
    twist_cofactor = (twist := p + 1 + trace) & -twist
    twist_order = twist // twist_cofactor
    yield _prime("twist order prime", twist_order)
    small = max(claim.cofactor, twist_cofactor) <= _LARGEST_COFACTOR
    detail = (
        f"{claim.cofactor}, and {twist_cofactor} on the twist; at most {_LARGEST_COFACTOR} pass"
    )
    yield Check("cofactors", small, detail)
    for prefix, order in ("", claim.order), ("twist ", twist_order):
        if is_prime(order):
            yield _rho(f"{prefix}rho", order)
            yield _embedding_degree(f"{prefix}embedding degree", p, order)
    yield _trace(trace)
    yield _discriminant(4 * p - trace * trace)
    yield from _forms(curve, points)


def _prime(name: str, n: int) -> Check:
    ok = is_prime(n)
    return Check(name, ok, f"{n.bit_length()} bits, {'passes Baillie-PSW' if ok else 'not prime'}")


def _points(curve: Cubic) -> Iterator[int]:
    return filter(curve.has_x, range(2, min(curve.p, _MOST_X)))


def _refute_order(claim: Claim, trace: int) -> str | None:
    curve, points = claim.curve, claim.order * claim.cofactor
    if trace * trace >= 4 * curve.p:
        return "cofactor * order is outside the Hasse bound"
    if curve.p < _COUNTED_BELOW:
        counted = curve.p + 1 + sum(jacobi(curve.y_squared(x), curve.p) for x in range(curve.p))
        return None if counted == points else f"the curve has {counted} points"
    if any(
        curve.multiply(points, x) is not None for x in itertools.islice(_points(curve), _POINTS)
    ):
        return "cofactor * order times a point is not the identity"
    return None


def _order_is_shown(claim: Claim) -> Check:
    """The Hasse interval holds only one multiple of a point's prime order above 4 sqrt(p)."""
    curve, order = claim.curve, claim.order
    if curve.p < _COUNTED_BELOW:
        return Check("order true", True, "its points were counted")
    cleared = (curve.multiply(claim.cofactor, x) for x in _points(curve))
    is_large_prime = is_prime(order) and order * order > 16 * curve.p
    if is_large_prime and any(x is not None and curve.has_order(x, order) for x in cleared):
        return Check("order true", True, "within the Hasse bound, and that of a point")
    detail = "not shown: that needs a point of prime order above 4 sqrt(p)"
    return Check("order true", False, detail, proven=False)


def _base_point(claim: Claim) -> Check:
    if claim.base_x is None or not claim.curve.has_x(claim.base_x):
        where = "" if claim.base_x is None else ", but on its twist"
        return Check("base point", False, f"not on the curve{where}")
    ok = is_prime(claim.order) and claim.curve.has_order(claim.base_x, claim.order)
    return Check("base point", ok, f"on the curve, {'and' if ok else 'but not'} of the prime order")


def _rho(name: str, order: int) -> Check:
    bits = (math.log2(order) + math.log2(math.pi / 4)) / 2
    return Check(name, bits > _LEAST_BITS, f"2^{bits:.1f} additions; above 2^{_LEAST_BITS} passes")


def _embedding_degree(name: str, p: int, order: int) -> Check:
    if order == p:
        return Check(name, False, "there is none: the order is p")
    factors, rest = factor_partly(order - 1)
    degree = order - 1
    if powmod(p, degree // rest, order) == 1:
        degree, rest = degree // rest, 1
    for prime in factors.elements():
        if powmod(p, degree // prime, order) == 1:
            degree //= prime
    index = (order - 1) // degree
    detail = str(degree) if degree < index else f"(order - 1) / {index}"
    if rest > 1:
        detail = f"at most {detail} and above 2^{SMALL_BITS}: order - 1 was not fully factored"
    ok = index <= _LARGEST_INDEX
    return Check(name, ok, detail, proven=rest == 1 or not ok)


def _trace(trace: int) -> Check:
    faults = {0: "0: supersingular", 1: "1: anomalous", -1: "-1: the twist is anomalous"}
    return Check("trace", trace not in faults, faults.get(trace, str(trace)))


def _discriminant(norm: int) -> Check:
    factors, rest = factor_partly(norm)
    rest = 1 if is_square(rest) else rest
    squarefree = rest * math.prod(prime for prime, power in factors.items() if power % 2)
    size = squarefree if squarefree % 4 == 3 else 4 * squarefree
    detail = f"-{size}" if size < 1 << 32 else f"2^{math.log2(size):.1f} in size"
    # A rest that is no square adds a prime above 2^SMALL_BITS to the squarefree part. A rest too
    # short for three such primes is itself squarefree.
    is_exact = rest >> 3 * SMALL_BITS == 0
    least = size if is_exact else size // rest << SMALL_BITS
    if not is_exact:
        detail = f"at most {detail}, and above 2^{least.bit_length() - 1}: not fully factored"
    ok = size > 1 << _LEAST_BITS
    return Check("CM discriminant", ok, detail, proven=least > 1 << _LEAST_BITS or not ok)


def _forms(curve: Cubic, points: int) -> Iterator[Check]:
    if curve.a6:  # an ephemeral curve of prime order, where Elligator 2 does not apply
        yield Check("completeness", points % 2 == 1, "at odd order the ladder has no exceptions")
        return
    complete = points % 4 == 0 and jacobi(curve.a2**2 - 4 * curve.a4, curve.p) == -1
    yield Check(
        "completeness", complete, f"it has {'a' if complete else 'no'} complete Edwards form"
    )
    applies = curve.a2 % curve.p != 0
    yield Check(
        "Elligator 2",
        applies,
        "applies" if applies else "does not apply, as A = 0 in its Montgomery form",
    )
