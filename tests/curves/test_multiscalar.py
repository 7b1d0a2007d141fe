"""Sums of multiples: in constant time, and by Straus's or Pippenger's method in variable time."""

import operator
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mont256 import (
    CURVE448,
    CURVE25519,
    EDWARDS25519,
    M506,
    CurveMismatch,
    Scalar,
    multiscalar,
    multiscalar_vartime,
)
from twins import few_examples, twin_of, with_table_of
from values import awkward

BOTH = multiscalar, multiscalar_vartime
on_both = pytest.mark.parametrize("function", BOTH)


@few_examples
@given(data=st.data())
def test_a_few_terms(twin, data):
    curve, group = twin.curve, twin.group
    integers = st.integers(-20, 20) | awkward(curve.order, 2**600)
    scalars = awkward(curve.order).map(lambda k: Scalar(curve, k))
    terms = data.draw(st.lists(st.tuples(integers | scalars, twin.points), min_size=1, max_size=3))
    expected = group.identity
    for k, pair in terms:
        expected = group.add(expected, group.multiply(int(k), pair))
    ks, pairs = zip(*terms, strict=True)
    for function in BOTH:
        assert twin.to_reference(function(ks, map(twin.from_reference, pairs))) == expected


def test_terms_with_tables(twin):
    """The points have parts of small order, on which a reduced multiplier would show."""
    curve, group, order = twin.curve, twin.group, twin.curve.order
    pair = group.add(group.generator, twin.torsion[1])
    P, rng = twin.from_reference(pair), random.Random(curve.name)
    table, small = P.precomputed(), twin.from_reference(twin.torsion[1]).precomputed()
    for function in BOTH:
        assert twin.to_reference(function([-3], [table])) == group.negate(group.multiply(3, pair))
    integers = [0, 5, -1, order - 1, order, *(rng.randrange(8 * order) for _ in range(3))]
    for ks in integers, [Scalar(curve, k) for k in integers]:
        for points in [table, curve.generator], [-P, table, 2 * P, small, curve.generator]:
            for some in ks[: len(points)], ks[-len(points) :], ks[2 : 2 + len(points)]:
                plain = [point + curve.identity for point in points]
                expected = sum(map(operator.mul, some, plain), curve.identity)
                assert multiscalar(some, points) == multiscalar_vartime(some, points) == expected


@on_both
@pytest.mark.parametrize("count", [5, 20, 48, 49, 300])
@pytest.mark.parametrize("curve", [EDWARDS25519, M506], ids=lambda curve: curve.name)
def test_more_tables_than_the_caches_hold(function, curve, count):
    G, rng = curve.generator, random.Random(count)
    ks, points = [rng.getrandbits(512) for _ in range(count)], [G, (-G).precomputed()] * count
    assert function(ks, points[:count]) == (sum(ks[::2]) - sum(ks[1::2])) * G


@on_both
def test_the_table_is_what_a_sum_reads(function):
    k, G = Scalar(M506, -2), M506.generator
    assert function([k, k], [with_table_of(3 * G, G + G), with_table_of(5 * G, -G)]) == k * G


def test_a_long_sum_in_constant_time_reads_the_tables_of_a_large_curve():
    k, G = Scalar(M506, -2), M506.generator
    assert multiscalar([k] * 60, [with_table_of(3 * G, -G)] * 60) == 120 * G


def check_many(twin, count, bits, function=multiscalar_vartime):
    """Point n is n B for a B of the whole group's order, so the sum is one multiple of B."""
    curve, group = twin.curve, twin.group
    base = group.add(group.generator, twin.torsion[1])
    step, points = twin.from_reference(base), [curve.identity]
    while len(points) < count:
        points.append(points[-1] + step)
    generator = random.Random(count)
    edges = [0, 1, 2**bits - 1, 2 ** (bits - 1)]
    ks = [
        generator.choice(edges) if n % 5 == 0 else generator.getrandbits(bits) for n in range(count)
    ]
    total = sum(n * k for n, k in enumerate(ks))
    assert twin.to_reference(function(ks, points)) == group.multiply(total, base)


def test_many_terms(family):
    check_many(twin_of(family.isogenous_edwards), 400, family.bits + 2)


@pytest.mark.parametrize("count", [63, 64, 65, 130])
@pytest.mark.parametrize("curve", [CURVE25519, CURVE448], ids=lambda curve: curve.name)
def test_many_terms_in_constant_time(curve, count):
    check_many(twin_of(curve.isogenous_edwards), count, curve.bits + 2, multiscalar)


def test_runs_of_zeros_and_ones_of_every_length():
    P = 3 * CURVE25519.generator
    for length in range(1, 140):
        for k in 2**length - 1, 2**length + 1, (2**length - 1 << 70) + 17, (1 << length + 5) - 15:
            assert multiscalar_vartime([k], [P]) == k * P


@pytest.mark.parametrize("bits", [1, 4, 32, 256])
@pytest.mark.parametrize("count", [2, 10, 60, 150, 400, 1000, 3000, 10_000])
def test_each_width_of_window(count, bits):
    check_many(twin_of(CURVE25519), count, bits)


@pytest.mark.slow
def test_the_widest_window():
    check_many(twin_of(CURVE25519), 700_000, 256)


@on_both
@pytest.mark.parametrize(("scalars", "points"), [(0, 0), (1, 0), (0, 1), (2, 3)])
def test_empty_or_unequal_lists(function, scalars, points):
    with pytest.raises(ValueError, match=f"got {scalars} and {points}"):
        function([1] * scalars, [M506.generator] * points)


@on_both
@pytest.mark.parametrize(
    ("k", "point", "error", "cause"),
    [
        (1, M506.edwards.generator, CurveMismatch, "on m506-edwards; expected m506"),
        (Scalar(CURVE448, 1), M506.generator, CurveMismatch, "curve448"),
        (1.0, M506.generator, TypeError, "not float"),
        (1, (0, 0), TypeError, "not tuple"),
    ],
)
def test_a_bad_term_is_named(function, k, point, error, cause):
    with pytest.raises(error, match=f"term 1: .*{cause}"):
        function([1, k], [M506.generator, point])


@pytest.mark.parametrize("function", [multiscalar, multiscalar_vartime])
def test_a_sum_that_takes_several_native_calls(function):
    count, G = 8192 + 3, EDWARDS25519.generator
    points = [G, 2 * G, -G] * count
    ks = range(1, count + 1)
    assert function(ks, points[:count]) == sum(k * (1, 2, -1)[(k - 1) % 3] for k in ks) * G
    with pytest.raises(TypeError, match="term 8194"):
        function(ks, [*points[: count - 1], None])
