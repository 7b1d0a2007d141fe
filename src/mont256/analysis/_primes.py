"""Primes: testing them, dividing out the small ones, and Longa's search."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterator
from typing import SupportsIndex

from gmpy2 import gcd, is_strong_bpsw_prp, mpz, remove

from .._base.arguments import integer

MAX_BITS = 2048
SMALL_BITS = 20
_RHO_STEPS = 1 << 15  # which find most factors below 2^28, in some tens of milliseconds


def is_prime(n: int) -> bool:
    return n > 1 and bool(is_strong_bpsw_prp(n))


def bounded(value: SupportsIndex, what: str, least: int) -> int:
    if not least <= (value := integer(value, what)) < 1 << MAX_BITS:
        raise ValueError(f"{what} must be at least {least}, and below 2^{MAX_BITS}")
    return value


@functools.cache
def _small_primes() -> list[int]:
    """By a sieve, since GMP's primorial overflows a thread's small stack."""
    is_left = bytearray([0, 0]) + bytearray([1]) * ((1 << SMALL_BITS) - 2)
    for n in range(1 << SMALL_BITS // 2):
        if is_left[n]:
            is_left[n * n :: n] = bytes(len(is_left[n * n :: n]))
    return list(itertools.compress(itertools.count(), is_left))


def _divisor_by_rho(n: int) -> int | None:
    """Pollard's method, with Brent's cycle finding. A gcd costs many steps if n is large."""
    n, steps_to_a_gcd = mpz(n), 1 + n.bit_length() // 128 * 64
    x = y = product = mpz(2)
    for step in range(1, _RHO_STEPS):
        y = (y * y + 1) % n
        product = product * (x - y) % n
        if step & step - 1 == 0:
            x = y
        if step % steps_to_a_gcd == 0 and (divisor := gcd(product, n)) > 1:
            return int(divisor) if divisor < n else None
    return None


def factor_partly(n: int) -> tuple[Counter[int], int]:
    """The prime factors of n > 0 that are cheap to find, and the rest. The rest is 1, or else it is
    composite and has no factor below 2^SMALL_BITS."""
    factors: Counter[int] = Counter()
    for prime in _small_primes():
        if prime > n:
            break
        if n % prime == 0:
            n, factors[prime] = remove(n, prime)
    parts, rest = [int(n)] * (n > 1), 1
    while parts:
        if is_prime(part := parts.pop()):
            factors[part] += 1
        elif divisor := _divisor_by_rho(part):
            parts += divisor, part // divisor
        else:
            rest *= part
    for prime in factors:
        rest, more = remove(rest, prime)
        factors[prime] += more
    return (factors + Counter([int(rest)]), 1) if is_prime(rest) else (factors, int(rest))


def find_primes(bits: SupportsIndex, *, max_c: SupportsIndex = 31) -> Iterator[tuple[int, int]]:
    """Each (m, c) with 2^m - c a prime of m bits that is not 1 mod 8, as m falls and c rises."""
    if not 2 <= (top := integer(bits, "bits")) <= MAX_BITS:
        raise ValueError(f"bits must be from 2 to {MAX_BITS}")
    last = bounded(max_c, "max_c", 1)
    return (
        (m, c)
        for m in range(top, 1, -1)
        for c in range(1, min(last, 1 << m - 1) + 1, 2)
        if (2**m - c) % 8 != 1 and is_prime(2**m - c)
    )
