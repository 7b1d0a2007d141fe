"""The search for an ephemeral curve, step by step as the manual has it, and without a sieve."""

import hashlib
import itertools
from collections.abc import Iterator

from gmpy2 import is_bpsw_prp, mpz, powmod

from mont256._curves.cm_table import ROWS, Row
from mont256.reference._cubic import Cubic

Polynomial = list[int]  # the constant term first


def _square_roots_mod_power_of_2(d: int, square: int, bits: int) -> list[int]:
    """Every w below 2^bits with d w^2 = square."""
    roots = [0]
    for bit in range(bits):
        lifts = (w + (digit << bit) for w in roots for digit in (0, 1))
        roots = [w for w in lifts if (d * w * w - square) % (2 << bit) == 0]
    return roots


def _candidates(
    s: int, seed: bytes, twist_secure: bool, friendly: bool, cofactor: int
) -> Iterator[tuple[bytes, Row, int, int]]:
    M = 2**64 if friendly else 4
    for block in itertools.count():
        text = (
            b"mont256 curve\0" + s.to_bytes(2, "little") + bytes([twist_secure, friendly, cofactor])
        )
        digest = hashlib.shake_256(text + block.to_bytes(4, "little") + seed).digest(80)
        x, y = (int.from_bytes(half, "little") for half in (digest[:40], digest[40:]))
        u = 3 * 2 ** (s - 1) + x % 2 ** (s - 2)
        u = u // 2 * 2 + 1 if cofactor == 1 else u // 8 * 8 + 4
        ws = [
            min(_square_roots_mod_power_of_2(row.d, -4 - u * u, M.bit_length() + 1)) for row in ROWS
        ]
        for i in range(2 ** min(16, s - 72)):
            for row, w in zip(ROWS, ws, strict=True):
                v = w + 2 * M * (y % (2 ** (s - 7) // M) + i)
                hint = b"\1" + (block + (i << 32) + (row.d << 48)).to_bytes(8, "little")
                if row.d != 3 or v % 3 == 0:
                    yield hint, row, u, (u * u + row.d * v * v) // 4


def _remainder(f: Polynomial, g: Polynomial, p: int) -> Polynomial:
    f, inverse = list(f), powmod(g[-1], -1, p)
    while f and (len(f) >= len(g) or f[-1] % p == 0):
        factor = f.pop() * inverse % p
        for k in range(1, len(g) if factor else 0):
            f[-k] -= factor * g[-1 - k]
    return [c % p for c in f]


def _product(f: Polynomial, g: Polynomial) -> Polynomial:
    product = [mpz(0)] * (len(f) + len(g))
    for (i, a), (j, b) in itertools.product(enumerate(f), enumerate(g)):
        product[i + j] += a * b
    return product


def _least_root(f: Polynomial, p: int) -> int:
    """Of a product of distinct linear factors. Each is in time its gcd with a power less 1."""
    roots: set[int] = set()
    for shift in itertools.count():
        power = [1]
        for bit in f"{p // 2:b}":
            power = _remainder(
                _product(_product(power, power), [shift, 1] if bit == "1" else [1]), f, p
            )
        g, h = f, _remainder([power[0] - 1, *power[1:]], f, p)
        while h:
            g, h = h, _remainder(g, h, p)
        if len(g) == 2:
            roots.add(int(-g[0] * powmod(g[1], -1, p) % p))
        if len(roots) == len(f) - 1:
            break
    return min(roots)


def generate(
    s: int, seed: bytes, twist_secure: bool, montgomery_friendly: bool, cofactor: int
) -> dict[str, object]:
    """The attributes that define the curve."""

    def is_good(n: int, p: int) -> bool:
        q = n // cofactor
        return bool(is_bpsw_prp(q)) and q != p and all(powmod(p, k, q) != 1 for k in range(1, 101))

    for hint, row, u, p in _candidates(s, seed, twist_secure, montgomery_friendly, cofactor):  # noqa: B007
        good = [n for n in (p + 1 - u, p + 1 + u) if is_good(n, p)] if is_bpsw_prp(p) else []
        if len(good) > twist_secure:
            break
    n = good[0]

    r = _least_root([-row.radicand, *[0] * (len(row.a) - 1), 1], p) if row.radicand else 0
    a, b = (sum(c * r**k for k, c in enumerate(terms)) % p for terms in (row.a, row.b))
    curve = Cubic(p, 0, a, b)
    on_curve = (
        x for x in itertools.count() if curve.has_x(x) and curve.multiply(12, x) is not None
    )
    if curve.multiply(n, next(on_curve)) is not None:
        curve = Cubic(p, 0, a, -b % p)
    coefficients: tuple[int, ...] = (a, curve.a6)
    if cofactor == 4:
        z = _least_root([curve.a6, a, 0, 1], p)
        t = powmod(-3 * z * z - 4 * a, (p + 1) // 4, p)
        coefficients = (int(-6 * z * powmod(t, -1, p) % p),)
        curve = Cubic(p, coefficients[0], 1, 0)
    base_x = next(x for x in itertools.count(1) if curve.has_order(x, n // cofactor))
    return {
        "hint": hint,
        "p": p,
        "order": n // cofactor,
        "coefficients": coefficients,
        "base_x": base_x,
    }
