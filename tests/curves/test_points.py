"""The group law on every curve and back end, against the affine reference."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mont256 import EdwardsPoint, InvalidPoint, MontgomeryPoint, Scalar
from twins import family_of, few_examples, twin_of
from values import awkward, is_on_twist


def multipliers(curve):
    """Near multiples of the order, short, with windows at their extremes, negative and huge."""
    near = st.builds(lambda n, r: n * curve.order + r, st.integers(-9, 9), st.integers(-2, 2))
    windows = st.sampled_from(["10000", "01111", "10001", "11111", "00001"]).map(
        lambda window: int(window * (curve.order.bit_length() // 5), 2)
    )
    return near | windows | awkward(2**33) | awkward(curve.order, 2**600).map(lambda k: k - 2**599)


@pytest.fixture(params=["edwards", "isogenous_edwards"])
def edwards(request, family):
    return twin_of(getattr(family, request.param))


@few_examples
@given(data=st.data())
def test_the_group_laws(twin, data):
    pairs = [data.draw(twin.points) for _ in range(3)]
    P, Q, R = map(twin.from_reference, pairs)
    assert twin.to_reference(P) == pairs[0]
    assert twin.to_reference(P + Q) == twin.group.add(*pairs[:2])
    assert twin.to_reference(P + P) == twin.group.add(pairs[0], pairs[0])
    assert twin.to_reference(-P) == twin.group.negate(pairs[0])
    assert (P + Q) + R == P + (Q + R)
    assert P + Q == Q + P
    assert (P + Q) - Q == P + twin.curve.identity == P
    assert hash((P + Q) - Q) == hash(P)
    assert (P - P).is_identity()
    assert (P == Q) is (pairs[0] == pairs[1])


@few_examples
@given(data=st.data())
def test_multiples_of_any_point(twin, data):
    pair, k = data.draw(twin.points), data.draw(multipliers(twin.curve))
    P, scalar = twin.from_reference(pair), Scalar(twin.curve, k)
    assert twin.to_reference(k * P) == twin.group.multiply(k, pair)
    assert twin.to_reference(P * scalar) == twin.group.multiply(k % twin.curve.order, pair)


@few_examples
@given(data=st.data())
def test_multiples_of_the_generator(twin, data):
    curve = twin.curve
    k = data.draw(multipliers(curve) | awkward(curve.order))
    assert twin.to_reference(k * curve.generator) == twin.group.multiply(k, twin.group.generator)
    assert Scalar(curve, k) * curve.generator == curve.generator * k


def test_a_precomputed_point_of_any_order_has_the_same_multiples(twin):
    curve, group, order = twin.curve, twin.group, twin.curve.order
    for pair in group.add(twin.first_point_from(9), twin.torsion[1]), twin.torsion[1]:
        plain = twin.from_reference(pair)
        P = plain.precomputed()
        assert (P, hash(P), type(P)) == (plain, hash(plain), type(plain))
        assert P.precomputed() is P
        assert twin.to_reference(Scalar(curve, -2) * P) == group.multiply(order - 2, pair)
        for k in 0, 1, 2, -1, order - 1, order, 3 * order + 2, 7**300:
            assert k * P == k * plain
            assert P * Scalar(curve, k) == Scalar(curve, k) * plain


def test_a_generator_from_outside_has_the_table(twin):
    curve, G = twin.curve, twin.curve.generator
    read = twin.from_reference(twin.group.generator)
    assert read.precomputed() is read == G
    if not twin.is_montgomery:
        read = EdwardsPoint.from_bytes(curve, bytes(G))
        assert read.precomputed() is read == G
    other = twin.from_reference(twin.group.negate(twin.group.generator))
    assert other.precomputed() is not other
    assert 5 * other == Scalar(curve, -5) * read


def test_the_smallest_and_largest_multiples_of_the_generator(twin):
    curve = twin.curve
    total = curve.identity
    for k in range(20):
        assert k * curve.generator == total
        assert (curve.order - k) * curve.generator == -total
        total += curve.generator


def test_multiples_at_and_beside_the_identity(twin):
    """The ladder holds k P and (k + 1) P, and either can be the identity or have order 2."""
    curve, group = twin.curve, twin.group
    P = twin.from_reference(group.add(group.generator, twin.torsion[1]))
    for start in 0, curve.order, curve.cofactor // 2 * curve.order:
        total = (start - 9) * P
        assert twin.to_reference(total) == group.multiply(start - 9, twin.to_reference(P))
        for k in range(start - 8, start + 9):
            total += P
            assert k * P == total
            assert (k * P + P) - total == P  # t is right too


def test_every_torsion_point_through_every_operation(twin):
    curve, group = twin.curve, twin.group
    for first, second in itertools.product(twin.torsion, [*twin.torsion, group.generator]):
        S, T = twin.from_reference(first), twin.from_reference(second)
        assert twin.to_reference(S + T) == twin.to_reference(T + S) == group.add(first, second)
        assert twin.to_reference(S - T) == group.add(first, group.negate(second))
        assert (S == T) is (first == second)

    for pair in twin.torsion:
        T, is_identity = twin.from_reference(pair), pair == group.identity
        assert twin.to_reference(-T) == group.negate(pair)
        for k in *range(curve.cofactor + 1), -1, -2, -5, 2**8, 2**40 + 8:
            assert twin.to_reference(k * T) == group.multiply(k, pair)
        # A Scalar acts as the integer from 0 to order - 1, which the torsion can tell from -1.
        expected = group.multiply((curve.order - 1) % curve.cofactor, pair)
        assert twin.to_reference(Scalar(curve, -1) * T) == expected
        assert T.has_small_order()
        assert T.is_identity() is T.in_prime_subgroup() is is_identity
        mixed = T + curve.generator
        assert not mixed.has_small_order()
        assert mixed.in_prime_subgroup() is is_identity


@few_examples
@given(data=st.data())
def test_encodings_round_trip(edwards, data):
    for pair in data.draw(edwards.points), *edwards.torsion:
        point, encoded = edwards.from_reference(pair), edwards.group.encode(pair)
        assert point.to_bytes() == bytes(point + point - point) == encoded
        decoded = EdwardsPoint.from_bytes(edwards.curve, encoded)
        assert decoded.coordinates() == pair
        assert decoded + point == point + point  # t is right too


def test_only_canonical_encodings_are_read(edwards):
    curve = edwards.curve
    sign = 1 << 8 * curve.point_size - 1
    too_large = [curve.p + n for n in range(min(sign - curve.p, 20))] + [sign - 1]
    stray_bits = [1 | 1 << bit for bit in range(curve.bits, 8 * curve.point_size - 1)]
    for value in (
        *too_large,
        *(y | sign for y in too_large),
        *stray_bits,
        1 | sign,
        curve.p - 1 | sign,
    ):
        with pytest.raises(InvalidPoint, match="not canonical"):
            EdwardsPoint.from_bytes(curve, value.to_bytes(curve.point_size, "little"))


def test_a_y_without_a_point_is_refused(edwards):
    curve = edwards.curve
    off_curve = [y for y in range(30) if edwards.solve(y) is None]
    assert off_curve
    for y, sign in itertools.product(off_curve, [0, 1 << 8 * curve.point_size - 1]):
        with pytest.raises(InvalidPoint, match=f"not on {curve.name}"):
            EdwardsPoint.from_bytes(curve, (y | sign).to_bytes(curve.point_size, "little"))


def test_lift_takes_the_even_v_and_refuses_the_twist(family):
    p = family.p
    for u in *range(12), *family_of(family).small_order_u, p + family.base_u, -2:
        if is_on_twist(family, u):
            with pytest.raises(InvalidPoint, match="twist"):
                MontgomeryPoint.lift(family, u)
        else:
            v = twin_of(family).group.square_root(u**3 + family.A * u * u + u)
            assert MontgomeryPoint.lift(family, u).coordinates() == (u % p, v)


@few_examples
@given(data=st.data())
def test_square_roots_of_ratios(core, backend, curve, data):
    p, root = curve.p, twin_of(curve).group.square_root

    def expected(u, v):
        is_square = u == 0 or (v != 0 and root(u * v) is not None)
        factor = 1 if is_square else root(-1) or -1
        return is_square, root(factor * u * pow(v, -1, p)) if v else 0

    ratios = [(data.draw(awkward(p)), data.draw(awkward(p))) for _ in range(8)]
    roots = [expected(*ratio) for ratio in ratios]
    for count in 1, 2, 5, 8:
        assert core.square_roots(backend, curve, ratios[-count:]) == roots[-count:]


@given(data=st.data())
def test_sums_and_differences_of_numbers(core, backend, curve, data):
    p = curve.p
    a, b = data.draw(awkward(p)), data.draw(awkward(p))
    assert core.sum_and_difference(backend, curve, a, b) == ((a + b) % p, (a - b) % p)
