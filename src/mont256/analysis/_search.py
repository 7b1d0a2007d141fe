"""Nath and Sarkar's search for a Montgomery curve."""

import itertools
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import SupportsIndex

from gmpy2 import jacobi

from .._base.arguments import integer, wrong_type
from .._curves.curves import MontgomeryCurve
from ..reference._cubic import Cubic
from ._define import define_curve
from ._pari import SMALL_P, count_points, find_gp
from ._primes import bounded, is_prime
from ._tasks import in_order

_LEAST_P = 29  # below it, the prime order could be 2
_TWIST_COFACTOR = 4


@dataclass(frozen=True)
class Found:
    """A curve v^2 = u^3 + A u^2 + u that a search has found.

    Attributes:
        A: Its coefficient.
        order: The large prime factor of its number of points.
        cofactor: The number of points, divided by `order`.
        twist_order: The large prime factor of the number of points on its twist.
        twist_cofactor: That number, divided by `twist_order`.
        base_u: The least u of a point of prime order.
    """

    A: int
    order: int
    cofactor: int
    twist_order: int
    twist_cofactor: int
    base_u: int

    @property
    def p(self) -> int:
        """The prime of the field. A curve and its twist have 2 p + 2 points between them."""
        return (self.cofactor * self.order + self.twist_cofactor * self.twist_order) // 2 - 1

    def curve(self, *, allow_weak: bool = False) -> MontgomeryCurve:
        """The curve to compute with, from `define_curve`."""
        return define_curve(
            p=self.p,
            A=self.A,
            order=self.order,
            cofactor=self.cofactor,
            base_u=self.base_u,
            allow_weak=allow_weak,
        )


def search(
    p: SupportsIndex,
    *,
    start: SupportsIndex = 6,
    stop: SupportsIndex | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Generator[Found, None, None]:
    """The good curves modulo p, for A = 2 mod 4 in range(start, stop), in ascending order.

    A good curve has a complete Edwards form. Its number of points, and that of its twist, is a
    prime times the least possible cofactor. `stop` is p by default.

    `progress` is called with an A whenever all below that A are done. The executor has tasks only
    while you wait for the next curve, so you may leave the iterator unfinished.
    """
    if not is_prime(p := bounded(p, "p", _LEAST_P)):
        raise ValueError("p must be prime, but it is composite")
    start, stop = bounded(start, "start", 0), p if stop is None else integer(stop, "stop")
    if executor is None:
        find_gp()
    elif not hasattr(executor, "submit"):
        raise wrong_type(executor, "executor", "a concurrent.futures.Executor or None")
    if progress is not None and not callable(progress):
        raise wrong_type(progress, "progress", "a function or None")

    span = 2048 if p < SMALL_P else 64  # a task should take longer than gp takes to start
    spans = (range(first, min(first + span, stop)) for first in range(start, stop, span))
    return _run(p, spans, executor, (lambda A: None) if progress is None else progress)


def _run(
    p: int, spans: Iterator[range], executor: Executor | None, progress: Callable[[int], object]
) -> Generator[Found, None, None]:
    with ThreadPoolExecutor(1) if executor is None else nullcontext(executor) as workers:
        yield from in_order(workers, partial(_search_span, p), spans, progress)


def _search_span(p: int, span: range, leash: str) -> list[Found] | None:
    cofactor = 4 if p % 4 == 3 else 8
    As = [A for A in span if A % 4 == 2 and jacobi(A * A - 4, p) == -1]
    if cofactor == 4:  # where A + 2 is a square, u = 1 has order 4 and is twice a point
        As = [A for A in As if jacobi(A + 2, p) == -1]
    if (counts := count_points(p, As, leash) if As else []) is None:
        return None
    found = []
    for A, points in zip(As, counts, strict=True):
        order, excess = divmod(points, cofactor)
        twist_order = (2 * p + 2 - points) // _TWIST_COFACTOR
        if not excess and is_prime(order) and is_prime(twist_order):
            base_u = next(u for u in itertools.count(1) if Cubic(p, A, 1, 0).has_order(u, order))
            found.append(Found(A, order, cofactor, twist_order, _TWIST_COFACTOR, base_u))
    return found
