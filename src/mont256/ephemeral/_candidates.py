"""The candidates that a seed gives, in their fixed order, and the tests of one."""

from hashlib import shake_256
from typing import NamedTuple

from gmpy2 import is_strong_bpsw_prp, mpz

from .._curves.cm_table import Row

_LEAST_EMBEDDING_DEGREE = 101


class Options(NamedTuple):
    security_bits: int
    seed: bytes
    twist_secure: bool
    montgomery_friendly: bool
    cofactor: int

    @property
    def block_length(self) -> int:
        return 1 << min(16, self.security_bits - 72)

    @property
    def log_m(self) -> int:
        """log2 of M, where p = -1 mod M and v goes up in steps of 2 M."""
        return 64 if self.montgomery_friendly else 2


class Candidate(NamedTuple):
    block: int
    i: int
    row: Row
    u: int
    v: int

    @property
    def p(self) -> int:
        return (self.u**2 + self.row.d * self.v**2) // 4


class Block:
    def __init__(self, options: Options, number: int) -> None:
        s, self._log_m = options.security_bits, options.log_m
        flags = bytes([options.twist_secure, options.montgomery_friendly, options.cofactor])
        header = b"mont256 curve\0" + s.to_bytes(2, "little") + flags + number.to_bytes(4, "little")
        digest = shake_256(header + options.seed).digest(80)
        x, y = int.from_bytes(digest[:40], "little"), int.from_bytes(digest[40:], "little")
        u = (3 << s - 1) + x % (1 << s - 2)
        self.number, self.u = number, u | 1 if options.cofactor == 1 else u & ~7 | 4
        self._offset = y % (1 << s - 7 - self._log_m)

    def candidate(self, i: int, row: Row) -> Candidate:
        v = self._least_w(row.d) + (self._offset + i << self._log_m + 1)
        return Candidate(self.number, i, row, self.u, v)

    def _least_w(self, d: int) -> int:
        """The least w with u^2 + d w^2 = -4 mod 4 M. If u is even, so is w, and 4 divides out."""
        factor, bits = (1, self._log_m + 2) if self.u % 2 else (2, self._log_m)
        square = (-4 - self.u**2) // factor**2 * pow(d, -1, 1 << bits)  # 1 mod 8
        root = 1
        for bit in range(3, bits):
            root += ((root * root - square) >> bit & 1) << bit - 1
        return factor * min(root, (1 << bits - 1) - root)


def good_order(candidate: Candidate, options: Options) -> int | None:
    """The number of points of the candidate's curve, or None if it fails a test."""
    p, u = candidate.p, candidate.u
    if (candidate.row.d == 3 and candidate.v % 3) or not is_strong_bpsw_prp(p):
        return None
    smaller, larger = p + 1 - u, p + 1 + u
    if _is_good(smaller // options.cofactor, p):
        return (
            smaller if not options.twist_secure or _is_good(larger // options.cofactor, p) else None
        )
    return larger if not options.twist_secure and _is_good(larger // options.cofactor, p) else None


def _is_good(q: int, p: int) -> bool:
    if q == p or not is_strong_bpsw_prp(q):
        return False
    power, base, modulus = mpz(1), mpz(p), mpz(q)
    return all((power := power * base % modulus) != 1 for _ in range(1, _LEAST_EMBEDDING_DEGREE))
