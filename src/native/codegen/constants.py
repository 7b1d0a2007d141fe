"""The headers that hold data: the catalog, and the constants of the hashes."""

import itertools
import json
from collections.abc import Iterable

from .catalog import FAMILIES, Curve, Family
from .ir.values import words_of


def braces(items: Iterable[object]) -> str:
    return "{" + ", ".join(map(str, items)) + "}"


def words(value: int) -> str:
    return braces(map(hex, words_of(value) or [0]))


def catalog() -> str:
    """The initialisers of the `family_parameters` of scheme/family.h."""
    rows = ",\n".join(map(_row, FAMILIES))
    return f"#define CATALOG_ROWS\n{rows}".replace("\n", " \\\n") + "\n"


def _row(family: Family) -> str:
    def names(curve: Curve) -> str:
        texts = curve.name, curve.aliases, curve.eddsa_prefix
        return braces([*map(json.dumps, texts), curve.eddsa_hash])

    order, cofactor = family.order_and_cofactor()
    twist_order, twist_cofactor = family.order_and_cofactor(of_twist=True)
    x, y = family.isogenous_generator
    numbers = {"p": family.p, "A": family.A, "base_u": family.base_u, "order": order}
    numbers |= {"twist_order": twist_order, "isogenous_x": x, "isogenous_y": y}
    members = {
        "names": braces(map(names, [*family[:3], Curve(family.group, "")])),
        **{name: braces([words(value)]) for name, value in numbers.items()},
        "cofactor": cofactor,
        "twist_cofactor": twist_cofactor,
        "security_bits": family.security_bits(),
        "is_delta_odd": int(family.is_delta_odd),
        "is_c_odd": int(family.is_c_odd),
        "message_hash": family.message_hash,
        "uniform_scalar_bytes": family.uniform_scalar_bytes,
    }
    return "{\n" + "".join(f"    .{name} = {value},\n" for name, value in members.items()) + "}"


def hash_constants() -> str:
    primes = [n for n in range(2, 410) if all(n % d for d in range(2, n))]
    rounds, rotations = _keccak()
    tables = {
        # FIPS 180-4, 4.2.3 and 5.3. SHA-256's constants are the high halves of SHA-512's.
        "SHA_2_ROUND_CONSTANTS": [_fraction_of_root(prime, 3) for prime in primes],
        "SHA_512_START": [_fraction_of_root(prime, 2) for prime in primes[:8]],
        "SHA_384_START": [_fraction_of_root(prime, 2) for prime in primes[8:16]],
        "KECCAK_ROUND_CONSTANTS": rounds,
        "KECCAK_ROTATIONS": rotations,
    }
    return "".join(f"#define {name} {braces(map(hex, row))}\n" for name, row in tables.items())


def _fraction_of_root(n: int, degree: int) -> int:
    """The first 64 bits after the point of that root of n."""
    root = 0
    for bit in reversed(range(68)):
        root |= ((root | 1 << bit) ** degree <= n << 64 * degree) << bit
    return root % 2**64


def _keccak() -> tuple[list[int], list[int]]:
    """FIPS 202: the constant of each round (3.2.5), and the rotation of lane x + 5 y (3.2.2)."""
    rounds, register = [0] * 24, 1
    for i, j in itertools.product(range(24), range(7)):
        rounds[i] |= (register & 1) << 2**j - 1
        register = register << 1 ^ 0x171 * (register >> 7)
    rotations, x, y = [0] * 25, 1, 0
    for t in range(24):
        rotations[x + 5 * y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return rounds, rotations
