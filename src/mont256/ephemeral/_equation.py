"""From a candidate that passed to its curve's equation and base point. Here p = 3 mod 4."""

import itertools

from gmpy2 import jacobi, mpz, powmod

from ._candidates import Candidate


def _square_root(n: int, p: int) -> int:
    """The root that is itself a square."""
    return int(powmod(n, (p + 1) // 4, p))


def _least_root_of_cubic(a: int, b: int, p: int) -> int:
    """The least of the three roots of x^3 + a x + b. Cantor and Zassenhaus: modulo the cubic, a
    power (x + shift)^((p - 1) / 2) is 1 or -1 at each root. If the power is equal at just two
    roots, their sum is -c1 / c2, and the sum of all three is 0."""
    a, b, modulus = mpz(a), mpz(b), mpz(p)
    for shift in itertools.count():
        c0, c1, c2 = mpz(1), mpz(0), mpz(0)
        for bit in f"{p // 2:b}":
            c3, c4 = 2 * c1 * c2 % modulus, c2 * c2 % modulus
            c0, c1, c2 = (
                c0 * c0 - b * c3,
                2 * c0 * c1 - a * c3 - b * c4,
                c1 * c1 + 2 * c0 * c2 - a * c4,
            )
            if bit == "1":
                c0, c1, c2 = shift * c0 - b * c2, shift * c1 + c0 - a * c2, shift * c2 + c1
            c0, c1, c2 = c0 % modulus, c1 % modulus, c2 % modulus
        z = c1 * powmod(c2, -1, p) % p if c2 else 0
        if (z**3 + a * z + b) % p == 0:
            break
    gap, half = _square_root(-3 * z * z - 4 * a, p), (p + 1) // 2
    return int(min(z, (gap - z) * half % p, (-gap - z) * half % p))


def coefficients(candidate: Candidate, points: int, cofactor: int) -> tuple[int, ...]:
    """(a, b) of the Weierstrass curve with that many points, or (A,) of a 2-isogenous one."""
    p, row, u = candidate.p, candidate.row, candidate.u
    if len(row.a) == 3:
        r = _least_root_of_cubic(0, -row.radicand, p)
        sign = jacobi(2 * r * r - 4, p) * jacobi(2 * u, 3)
    else:
        r = min(root := _square_root(row.radicand, p), p - root)
        sign = jacobi(2 * u, row.d)
    a, b = (sum(c * r**k for k, c in enumerate(terms)) % p for terms in (row.a, row.b))
    if points != p + 1 - sign * u:
        b = -b % p
    if cofactor == 1:
        return a, b
    z = _least_root_of_cubic(a, b, p)
    return (-6 * z * pow(_square_root(-3 * z * z - 4 * a, p), -1, p) % p,)


def is_on_curve(x: int, equation: tuple[int, ...], p: int) -> bool:
    """Whether x is that of a point with y other than 0."""
    y_squared = (
        x**3 + equation[0] * x + equation[1]
        if len(equation) == 2
        else x**3 + equation[0] * x * x + x
    )
    return bool(jacobi(y_squared, p) == 1)


def _is_fourfold(x: int, A: int, p: int) -> bool:
    """Whether a point is 4 times another, and so of odd order. A point is a double if its x is a
    square. The x of its half, h, has h + 1 / h = w for one of the two w below, and h is a square if
    w + 2 is."""
    if jacobi(x, p) != 1:
        return False
    root = _square_root(x * x + A * x + 1, p)
    sums = 2 * (x + root), 2 * (x - root)
    return any(jacobi(w - 2, p) == jacobi(w + 2, p) == 1 for w in sums)


def base_x(equation: tuple[int, ...], p: int) -> int:
    on_curve = (x for x in itertools.count(1) if is_on_curve(x, equation, p))
    return next(x for x in on_curve if len(equation) == 2 or _is_fourfold(x, equation[0], p))
