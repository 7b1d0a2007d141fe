"""Running the native sieve, a segment at a time, so that Ctrl-C is answered in between."""

import functools
import itertools
from collections.abc import Iterator

from .. import _native
from .._base.backend import BACKENDS
from .._curves.cm_table import ROWS, Row
from ._candidates import Block, Candidate, Options


@functools.cache
def _sieve(backend: str, rows: tuple[Row, ...], bound: int) -> _native.Sieve:
    return _native.Sieve(BACKENDS[backend], [row.d for row in rows], bound)


def _bound_and_length(options: Options) -> tuple[int, int]:
    """The bound on the sieve's primes, and the length of a segment. Both are about where more
    sieving costs what it saves."""
    if not options.twist_secure:
        return (1 << 10, 64) if options.security_bits < 160 else (1 << 13, 256)
    if options.security_bits < 84:
        return 1 << 10, options.block_length
    return (1 << 14, 4096) if options.security_bits < 160 else ((1 << 16) - 1, 16384)


def promising_candidates(options: Options, backend: str) -> Iterator[Candidate]:
    """The candidates in order, less those in which p or an order is found to be composite."""
    # Unless d = 1 mod 3, one of p and its two orders is always a multiple of 3.
    rows = tuple(row for row in ROWS if row.d % 3 == 1 or not options.twist_secure)
    bound, length = _bound_and_length(options)
    scan = _sieve(backend, rows, bound).scan
    goal = 2 * options.security_bits, options.cofactor, options.twist_secure
    for block in map(functools.partial(Block, options), itertools.count()):
        u, firsts = block.u, [block.candidate(0, row).v for row in rows]
        for start in range(0, options.block_length, length):
            vs = [v + (start << options.log_m + 1) for v in firsts]
            index = -1
            while (
                index := scan(u, vs, options.log_m + 1, length, index + 1, *goal)
            ) < length * len(rows):
                yield block.candidate(start + index // len(rows), rows[index % len(rows)])
