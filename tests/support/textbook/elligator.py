"""Elligator 2 and hashing to curves: RFC 9380, sections 3, 5 and 6.7.1."""

import hashlib

from .parameters import SHAKE256, Family
from .points import MontgomeryGroup, Pair, Point


def elligator(family: Family, r: int) -> Pair:
    curve, A, p = MontgomeryGroup(family), family.A, family.p
    denominator = (1 + (-1 if p % 4 == 3 else 2) * r * r) % p
    u = curve.divide(-A, denominator or 1)
    if (v := curve.square_root(u**3 + A * u * u + u)) is not None:
        return u, -v % p
    u = (-u - A) % p
    return u, curve.square_root(u**3 + A * u * u + u) or 0


def expand(family: Family, message: bytes, dst: bytes, length: int) -> bytes:
    """For a dst of at most 255 bytes."""
    dst += bytes([len(dst)])
    if family.message_hash == SHAKE256:
        return hashlib.shake_256(message + length.to_bytes(2, "big") + dst).digest(length)
    b0 = hashlib.sha512(bytes(128) + message + length.to_bytes(2, "big") + bytes(1) + dst).digest()
    b1 = hashlib.sha512(b0 + b"\1" + dst).digest()
    b2 = hashlib.sha512(bytes(map(int.__xor__, b0, b1)) + b"\2" + dst).digest()
    return (b1 + b2)[:length]


def sum_of_maps(family: Family, message: bytes, dst: bytes, count: int) -> Point:
    """The point of the Montgomery curve whose cofactor is yet to be cleared."""
    bits = family.p.bit_length()
    size = -(-(bits + min(256, -(-bits // 2))) // 8)
    uniform = expand(family, message, dst, count * size)
    total = None
    for i in range(count):
        r = int.from_bytes(uniform[i * size : (i + 1) * size], "big") % family.p
        total = MontgomeryGroup(family).add(total, elligator(family, r))
    return total
