"""From the parameters of a Montgomery curve to its whole family."""

import math
from functools import partial
from hashlib import shake_256
from typing import SupportsIndex
from weakref import WeakValueDictionary

from gmpy2 import jacobi

from .. import _native
from .._base.arguments import integer
from .._base.backend import prime_tables
from .._base.first_use import IMPORTING
from .._curves.curves import MontgomeryCurve
from .._curves.family import Row, build_family
from .._curves.registry import montgomery_curves
from ..reference._cubic import Cubic
from ._checks import STRENGTH, Claim, run_checks
from ._primes import is_prime

_LEAST_P, _MOST_BITS = 29, 575

Parameters = tuple[int, int, int, int, int]  # p, A, order, cofactor and base_u

_CATALOG = {(c.p, c.A, c.order, c.cofactor, c.base_u): c for c in montgomery_curves()}
# One object for each curve while it is in use, so that curves can be compared by identity.
_STRONG = WeakValueDictionary[Parameters, MontgomeryCurve]()
_WEAK = WeakValueDictionary[Parameters, MontgomeryCurve]()


def define_curve(
    *,
    p: SupportsIndex,
    A: SupportsIndex,
    order: SupportsIndex,
    cofactor: SupportsIndex,
    base_u: SupportsIndex,
    allow_weak: bool = False,
) -> MontgomeryCurve:
    """The family of v^2 = u^3 + A u^2 + u mod p. It is for research: see docs/custom-curves.md.

    The curve must pass its audit, or else this raises a ValueError that names the fault.
    `allow_weak` waives only the checks of strength.
    """
    if not _LEAST_P <= (p := integer(p, "p")) < 1 << _MOST_BITS:
        raise ValueError(f"p must be at least {_LEAST_P}, and have at most {_MOST_BITS} bits")
    A, base_u = integer(A, "A") % p, integer(base_u, "base_u") % p
    parameters = p, A, integer(order, "order"), integer(cofactor, "cofactor"), base_u
    if curve := _CATALOG.get(parameters):
        return curve
    # A curve in use has passed its checks, which then need no repeating.
    if curve := _STRONG.get(parameters) or (_WEAK.get(parameters) if allow_weak else None):
        return curve
    if (weaknesses := _check(*parameters)) and not allow_weak:
        raise ValueError(f"the curve is weak: {weaknesses}. To use it anyway, pass allow_weak=True")

    named = dict(zip(("p", "A", "order", "cofactor", "base_u"), parameters, strict=True))
    rebuild = partial(define_curve, **named, allow_weak=bool(weaknesses))
    row = _row(*parameters)
    curve = build_family(row, _native.custom_family(row, prime_tables(p)), rebuild)
    with IMPORTING:  # any lock would do, but no fork finds this one held
        return (_WEAK if weaknesses else _STRONG).setdefault(parameters, curve)


define_curve.__module__ = "mont256"  # its public address, for pickles


def _check(p: int, A: int, order: int, cofactor: int, base_u: int) -> str:
    """Raises for a fault that cannot be waived, and describes the weaknesses that can."""
    if not is_prime(p):
        raise ValueError("p must be prime, but it is composite")
    if p % 8 == 1:
        raise ValueError("p must not be 1 mod 8, where the core has no square root")
    if jacobi(A * A - 4, p) != -1:
        raise ValueError("A^2 - 4 must not be a square mod p, or no Edwards form is complete")
    if cofactor not in (4, 8):
        raise ValueError("cofactor must be 4 or 8")
    if not 2 < order < p:
        raise ValueError("order must be an odd prime below p: the number of points over cofactor")

    failed = [x for x in run_checks(Claim(Cubic(p, A, 1, 0), order, cofactor, base_u)) if not x.ok]
    if faults := [check for check in failed if check.name not in STRENGTH]:
        causes = (f"The check '{check.name}' fails: {check.detail}" for check in faults)
        raise ValueError(". ".join(["the parameters are wrong", *causes]))
    # The twist's cofactor is now no larger than the curve's. A cofactor of 4 needs p = 3 mod 4, and
    # then the two have a multiple of 8 points between them.
    return ", and ".join(
        f"{STRENGTH[check.name]} ({check.name}: {check.detail})" for check in failed
    )


def _row(p: int, A: int, order: int, cofactor: int, base_u: int) -> Row:
    """As in the catalog. The rule for the name is published, and no release may change it."""
    text = b"".join(n.to_bytes((p.bit_length() + 7) // 8, "little") for n in (p, A, base_u))
    name, twist_points = f"custom-{shake_256(text).hexdigest(32)}", 2 * p + 2 - cofactor * order
    twist_order = twist_points // (twist_cofactor := twist_points & -twist_points)
    return {
        "names": [name, f"{name}-edwards", f"{name}-isogenous"],
        "p": p,
        "A": A,
        "base_u": base_u,
        "order": order,
        "cofactor": cofactor,
        "twist_order": twist_order,
        "twist_cofactor": twist_cofactor,
        "security_bits": round(math.log2(min(order, twist_order)) / 2, 1),
    }
