"""RFC 7748, section 5, for any curve. It shares no arithmetic with the rest of the package."""

from gmpy2 import mpz, powmod

from .._base.arguments import read_bytes, sized
from .._base.errors import InvalidKey
from .._base.hints import Buffer
from .._curves.curves import MontgomeryCurve, require_montgomery


def scalarmult(curve: MontgomeryCurve, scalar: Buffer, u: Buffer) -> bytes:
    """What `mont256.scalarmult` returns, computed in variable time."""
    require_montgomery(curve)
    k = clamp(curve, decode(curve, scalar, "a scalar"))
    return multiply(curve, k, decode(curve, u, "u")).to_bytes(curve.key_size, "little")


def decode(curve: MontgomeryCurve, data: Buffer, what: str) -> int:
    data = read_bytes(sized(data, curve.key_size, what, curve.name, InvalidKey), what)
    return int.from_bytes(data, "little") % (1 << curve.bits)


def clamp(curve: MontgomeryCurve, k: int) -> int:
    return (k - k % curve.cofactor) | 1 << (curve.bits - 1)


def multiply(curve: MontgomeryCurve, k: int, u: int) -> int:
    """The u-coordinate of k times the point u, for k >= 0. Infinity is 0."""
    p, A, u = mpz(curve.p), mpz(curve.A), mpz(u)

    def double(x: int, z: int) -> tuple[int, int]:
        return (x * x - z * z) ** 2 % p, 4 * x * z * (x * x + A * x * z + z * z) % p

    def add(x: int, z: int, next_x: int, next_z: int) -> tuple[int, int]:
        return (x * next_x - z * next_z) ** 2 % p, u * (x * next_z - z * next_x) ** 2 % p

    # Montgomery's formulas on n P and (n + 1) P, whose difference is P, as n takes on k's bits.
    low, high = (1, 0), (u, 1)
    for bit in f"{k:b}":
        if bit == "1":
            low, high = add(*low, *high), double(*high)
        else:
            low, high = double(*low), add(*low, *high)
    x, z = low
    return int(x * powmod(z, p - 2, p) % p)
