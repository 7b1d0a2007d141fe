"""The native code on every input that a toy curve has, against plain affine arithmetic.

Exceptional cases, which no random test of a large curve meets, are common here.
"""

import hashlib
from functools import cache
from itertools import product

import pytest

from mont256 import (
    EdwardsPoint,
    InvalidKey,
    InvalidPoint,
    InvalidScalar,
    InvalidSignature,
    MontgomeryPoint,
    PrivateKey,
    PublicKey,
    Scalar,
    SigningKey,
    VerifyKey,
    _native,
    batch,
    elligator,
    hpke,
    maps,
    multiscalar,
    multiscalar_vartime,
    scalarmult,
    verify_many,
)
from mont256.reference._cubic import Cubic
from own_curves import LARGER_TOYS, TOYS, defined
from textbook.eddsa import EdDSA
from textbook.elligator import elligator as twin_map
from twins import entries_of, family_of
from values import encode, is_on_twist

# A sanitizer takes the two smallest, and the larger ones in `make check-all`.
CASES = [
    *(
        pytest.param(x, id=n, marks=[pytest.mark.uninstrumented] * (x[0] > 31))
        for n, x in TOYS.items()
    ),
    *(pytest.param(x, id=name, marks=pytest.mark.slow) for name, x in LARGER_TOYS.items()),
]


@pytest.fixture(params=CASES)
def toy(request):
    return defined(request.param)


@pytest.fixture(params=["montgomery", "edwards", "isogenous_edwards"])
def listing(request, toy):
    return listing_of(getattr(toy, request.param, toy))


class Listing:
    """All points of a curve, found from its equation alone. Infinity is None."""

    def __init__(self, curve):
        self.curve, p = curve, curve.p
        self.inverse = [pow(n, p - 2, p) for n in range(p)]
        pairs = product(range(p), repeat=2)
        if hasattr(curve, "A"):
            self.zero, self.add = None, self.add_chords
            pairs = [(u, v) for u, v in pairs if (u**3 + curve.A * u * u + u - v * v) % p == 0]
            self.ours = {None: curve.identity} | {x: MontgomeryPoint(curve, *x) for x in pairs}
        else:
            self.zero, self.add, a, d = (0, 1), self.add_edwards, curve.a, curve.d
            pairs = [
                (x, y) for x, y in pairs if (a * x * x + y * y - 1 - d * (x * y) ** 2) % p == 0
            ]
            self.ours = {pair: EdwardsPoint(curve, *pair) for pair in pairs}
        self.multiples = {P: self.list_multiples(P) for P in self.ours}

    def add_edwards(self, P, Q):
        (x1, y1), (x2, y2), c, p = P, Q, self.curve, self.curve.p
        t = c.d * x1 * x2 * y1 * y2
        x = (x1 * y2 + y1 * x2) * self.inverse[(1 + t) % p]
        return x % p, (y1 * y2 - c.a * x1 * x2) * self.inverse[(1 - t) % p] % p

    def add_chords(self, P, Q):
        if P is None or Q is None:
            return P or Q
        (u1, v1), (u2, v2), A, p = P, Q, self.curve.A, self.curve.p
        if u1 == u2 and (v1 + v2) % p == 0:
            return None
        top, bottom = (3 * u1 * u1 + 2 * A * u1 + 1, 2 * v1) if P == Q else (v2 - v1, u2 - u1)
        slope = top * self.inverse[bottom % p]
        u = (slope * slope - A - u1 - u2) % p
        return u, (slope * (u1 - u) - v1) % p

    def list_multiples(self, P):
        multiples = [self.zero]
        for _ in self.ours:
            multiples.append(self.add(multiples[-1], P))
        assert multiples.pop() == self.zero
        return multiples

    def times(self, k, P):
        return self.multiples[P][k % len(self.ours)]

    def pair(self, point):
        assert point.curve is self.curve
        return None if self.zero is None and point.is_identity() else point.coordinates()


listing_of = cache(Listing)


def test_every_point(listing):
    curve, zero = listing.curve, listing.zero
    assert len(listing.ours) == len(set(listing.ours.values())) == curve.cofactor * curve.order
    assert listing.multiples[listing.pair(curve.generator)][1:].index(zero) + 1 == curve.order
    for P, point in listing.ours.items():
        assert (listing.pair(point), listing.pair(-point)) == (P, listing.times(-1, P))
        assert point.is_identity() == (zero == P)
        assert point.has_small_order() == (listing.times(curve.cofactor, P) == zero)
        assert point.in_prime_subgroup() == (listing.times(curve.order, P) == zero)


def test_every_pair_of_points(listing):
    ours = listing.ours
    for (P, left), (Q, right) in product(ours.items(), repeat=2):
        total = ours[listing.add(P, Q)]
        assert left + right == total and total - right == left  # noqa: PT018
        assert (left == right) == (P == Q)


def test_every_multiple_of_every_point_on_the_ladder(listing):
    """So short a multiplier would take additions alone, unless it is said to be longer."""
    ours = listing.ours
    for (P, point), k in product(ours.items(), range(len(ours) + 9)):
        assert _native.multiple(point, k, 11) == ours[listing.times(k, P)], (k, P)


def test_every_multiple_by_the_other_methods(listing):
    """Of a point of each order, and every point's multiples by a few numbers."""
    curve, ours = listing.curve, listing.ours
    of_each_order = {len(set(multiples)): P for P, multiples in listing.multiples.items()}
    few = 0, 1, 2, curve.cofactor, curve.order - 1, curve.order, len(ours) - 1
    for P in of_each_order.values():
        table = ours[P].precomputed()
        for k in range(curve.order):
            expected = ours[listing.times(k, P)]
            assert Scalar(curve, k) * table == Scalar(curve, k) * ours[P] == expected
        for k in range(len(ours)):
            expected = ours[listing.times(k, P)]
            assert multiscalar([k], [table]) == multiscalar_vartime([k], [table]) == expected
    for k, P in *product(range(len(ours)), of_each_order.values()), *product(few, ours):
        point, expected = ours[P], ours[listing.times(k, P)]
        assert k * point == multiscalar([k], [point]) == expected
        assert multiscalar_vartime([k], [point]) == expected

    total = listing.zero
    for k, P in enumerate(ours):
        total = listing.add(total, listing.times(k * k, P))
    squares = [k * k for k in range(len(ours))]
    assert multiscalar(squares, ours.values()) == ours[total]
    assert multiscalar_vartime(squares, ours.values()) == ours[total]


def strings(size):
    return (n.to_bytes(size, "little") for n in range(256**size))


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except (InvalidKey, InvalidPoint, InvalidScalar, InvalidSignature):
        return "refused"


@pytest.mark.parametrize("which", ["edwards", "isogenous_edwards"])
def test_every_encoding_of_a_point(toy, which):
    listing = listing_of(curve := getattr(toy, which))
    size = curve.point_size
    valid = {
        (y | x % 2 << 8 * size - 1).to_bytes(size, "little"): point
        for (x, y), point in listing.ours.items()
    }
    assert all(bytes(point) == data for data, point in valid.items())
    for data in strings(size):
        assert outcome(EdwardsPoint.from_bytes, curve, data) == valid.get(data, "refused")


def test_every_scalar(toy):
    n, scalars = toy.order, [Scalar(toy, k) for k in range(toy.order)]
    for (x, a), (y, b) in product(enumerate(scalars), repeat=2):
        assert [int(a + b), int(a - b), int(a * b)] == [(x + y) % n, (x - y) % n, x * y % n]
        assert outcome(a.__truediv__, b) == (scalars[x * pow(y, -1, n) % n] if y else "refused")
    for k in range(min(256**toy.key_size, 4 * toy.p)):
        assert Scalar.reduce(toy, encode(toy, k)) == scalars[k % n]
        assert outcome(Scalar.from_bytes, toy, encode(toy, k)) == (k if k < n else "refused")
    assert batch.invert(scalars[1:]) == [pow(k, -1, n) for k in range(1, n)]


def clamped(toy):
    return range(1 << toy.bits - 1, 1 << toy.bits, toy.cofactor)


def test_every_input_of_the_ladder(toy):
    cubic, us = Cubic(toy.p, toy.A, 1, 0), range(1 << toy.bits)
    encoded = [encode(toy, u) for u in us]
    for k in clamped(toy):
        scalar, expected = encode(toy, k), [encode(toy, cubic.multiply(k, u) or 0) for u in us]
        assert [scalarmult(toy, scalar, u) for u in encoded] == expected
        assert batch.scalarmult(toy, scalar, b"".join(encoded)) == b"".join(expected)
    for u in us:
        is_small = cubic.multiply(8, u) is None
        assert (outcome(PublicKey.from_bytes, toy, encoded[u]) == "refused") == is_small
        lifts = [
            x for P, x in listing_of(toy).ours.items() if P and (P[0], P[1] % 2) == (u % toy.p, 0)
        ]
        assert [outcome(MontgomeryPoint.lift, toy, u)] == (lifts or ["refused"])


def test_every_private_key(toy):
    listing = listing_of(toy)
    for n in range(min(256**toy.key_size, 4 << toy.bits)):
        k = clamped(toy)[n % (1 << toy.bits - 1) // toy.cofactor]
        point = listing.times(k, toy.generator.coordinates())
        key, expected = (
            PrivateKey.from_bytes(toy, encode(toy, n)),
            encode(toy, point[0] if point else 0),
        )
        assert int(key.to_scalar()) == k % toy.order
        assert batch.public_keys(toy, encode(toy, n)) == expected
        assert outcome(lambda key=key: bytes(key.public_key())) == (
            expected if point else "refused"
        )


def test_every_precomputed_peer(toy):
    keys = [PrivateKey.from_bytes(toy, encode(toy, k)) for k in clamped(toy)]
    for u in range(toy.p):
        if (peer := outcome(PublicKey.from_bytes, toy, encode(toy, u))) != "refused":
            fast = peer.precomputed()
            assert (fast is peer) == is_on_twist(toy, u)
            for key in keys:
                assert outcome(key.exchange, fast) == outcome(key.exchange, peer)


@pytest.mark.parametrize("kind", [maps.birational, maps.isogeny])
def test_every_input_of_the_maps(toy, kind):
    """The groups are cyclic, so a map that keeps the multiples of a generator is a homomorphism."""
    phi = kind(toy)
    montgomery, edwards = listing_of(toy), listing_of(phi.edwards)
    for source, target, there, back in [
        (montgomery, edwards, phi.to_edwards, phi.to_montgomery),
        (edwards, montgomery, phi.to_montgomery, phi.to_edwards),
    ]:
        everything = next(x for x in source.multiples.values() if len(set(x)) == len(x))
        image = target.pair(there(source.ours[everything[1]]))
        for k, P in enumerate(everything):
            assert target.pair(there(source.ours[P])) == target.times(k, image)
            assert source.pair(back(there(source.ours[P]))) == source.times(phi.degree, P)
    assert phi.to_montgomery(phi.edwards.generator) == toy.generator


def test_every_input_of_elligator(toy):
    listing, keep = listing_of(toy), toy.cofactor * pow(toy.cofactor, -1, toy.order)
    for r in range(min(256**toy.key_size, 2 << toy.bits)):
        assert twin_map(family_of(toy), r % 2**toy.bits) in listing.ours
        u, _ = twin_map(family_of(toy), r % 2**toy.bits)
        assert elligator.map_to_curve(toy, encode(toy, r)) == encode(toy, u)
        point = listing.times(keep, twin_map(family_of(toy), r % 2 ** (toy.bits - 1)))
        expected = PublicKey.from_bytes(toy, encode(toy, point[0])) if point else "refused"
        assert outcome(elligator.reveal, toy, encode(toy, r)) == expected
    pairs = [elligator.generate(toy) for _ in range(300)]
    assert all(elligator.reveal(toy, string) == key.public_key() for key, string in pairs)
    # These primes are far below a power of two, and the strings must still fill their bits.
    top = (int.from_bytes(string, "little") % 2 ** (toy.bits - 1) for _, string in pairs)
    assert not 256 < toy.p < 400 or 70 < sum(r > toy.p // 2 for r in top) < 220


@pytest.mark.parametrize("which", ["edwards", "isogenous_edwards"])
def test_every_signature(toy, which):
    """Each R with each S, under a key that has a part of small order."""
    listing = listing_of(curve := getattr(toy, which))
    twin, G = EdDSA(*entries_of(curve)), curve.generator.coordinates()
    A = next(P for P, x in listing.multiples.items() if len(set(x)) == len(x))
    key = VerifyKey.from_bytes(curve, bytes(listing.ours[A]))
    items, expected = [], []
    for R, point in listing.ours.items():
        k = twin.hash_to_integer(bytes(point) + bytes(key), b"m", b"", False)
        right = listing.times(curve.cofactor, listing.add(R, listing.times(k, A)))
        for S in range(curve.order + 1):
            items.append((key, bytes(point) + S.to_bytes(curve.point_size, "little"), b"m"))
            expected.append(curve.order > S and listing.times(curve.cofactor * S, G) == right)
    assert [outcome(key.verify, *item[1:]) is None for item in items] == expected
    assert verify_many(items[:2000]) == expected[:2000]
    fast = key.precomputed()
    assert [outcome(fast.verify, *item[1:]) is None for item in items[:2000]] == expected[:2000]

    for n in range(200):
        seed = hashlib.shake_256(bytes([n])).digest(curve.point_size)
        signature = outcome(lambda seed=seed: SigningKey.from_bytes(curve, seed).sign(b"m"))
        is_zero = twin.expand(seed)[0] % curve.order == 0
        assert signature == ("refused" if is_zero else twin.sign(seed, b"m"))


def test_a_generated_key_always_works(toy):
    for _ in range(100):
        key, signer = PrivateKey.generate(toy), SigningKey.generate(toy.edwards)
        assert hpke.unseal(key, hpke.seal(key.public_key(), b"m")) == b"m"
        assert signer.to_private_key().public_key() == signer.public_key().to_public_key()
