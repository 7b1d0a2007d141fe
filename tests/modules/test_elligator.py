"""The map, and representatives that reveal their key and look random."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mont256 import InvalidKey, MontgomeryPoint, elligator
from planned import plan_randomness
from textbook.elligator import elligator as twin_map
from twins import CATALOG, few_examples, twin_of
from values import awkward, encode


def low_bits(curve, representative):
    return int.from_bytes(representative, "little") % (1 << curve.bits - 1)


def test_a_representative_reveals_its_key(family):
    group = twin_of(family).group
    for _ in range(4):
        key, representative = elligator.generate(family)
        assert elligator.reveal(family, representative).to_bytes() == key.public_key().to_bytes()
        point = twin_map(CATALOG[family.name], low_bits(family, representative))
        sums = [group.add(point, torsion) for torsion in twin_of(family).torsion]
        assert key.public_key().to_bytes() in [encode(family, u) for u, _ in sums]


@pytest.mark.uninstrumented
def test_representatives_look_random(in_child, curve):
    in_child(count_representatives, curve)


def count_representatives(curve):
    count = 1000
    plan_randomness(random.Random(0).randbytes(500 * count))
    representatives = [elligator.generate(curve)[1] for _ in range(count)]

    def is_near(seen, chance):  # five standard deviations
        return abs(seen - count * chance) < 5 * (count * chance * (1 - chance)) ** 0.5

    values = [int.from_bytes(representative, "little") for representative in representatives]
    for bit in range(8 * curve.key_size):
        assert is_near(sum(value >> bit & 1 for value in values), 1 / 2), bit

    rs = [low_bits(curve, representative) for representative in representatives]
    assert max(rs) <= (curve.p - 1) // 2
    points = [MontgomeryPoint(curve, *twin_map(CATALOG[curve.name], r)) for r in rs]
    cosets = Counter(curve.order * point for point in points)
    assert len(cosets) == curve.cofactor
    assert all(is_near(seen, 1 / curve.cofactor) for seen in cosets.values())
    # The sign of v tells which of the two roots was taken.
    assert is_near(sum(point.coordinates()[1] % 2 for point in points), 1 / 2)


@few_examples
@given(data=st.data())
def test_any_string_reveals_a_key_or_nothing(curve, data):
    string = encode(curve, data.draw(awkward(curve.p // 2, 1 << 8 * curve.key_size)))
    group = twin_of(curve).group
    point = twin_map(CATALOG[curve.name], low_bits(curve, string))
    cleared = group.multiply(curve.cofactor, point)
    if cleared is None:
        with pytest.raises(InvalidKey, match="small order"):
            elligator.reveal(curve, string)
    else:
        u, _ = group.multiply(pow(curve.cofactor, -1, curve.order), cleared)
        assert elligator.reveal(curve, string).to_bytes() == encode(curve, u)


def test_a_wrong_length_is_named(curve):
    with pytest.raises(InvalidKey, match=f"representative on {curve.name} must be"):
        elligator.reveal(curve, bytes(curve.key_size + 1))


@few_examples
@given(data=st.data())
def test_the_bare_map_equals_its_twin(family, data):
    p, top = family.p, 256**family.key_size
    for r in 0, 1, p - 1, p, p + 1, top - 1, data.draw(awkward(p, top)):
        u, _ = twin_map(CATALOG[family.name], r % 2**family.bits)
        assert elligator.map_to_curve(family, encode(family, r)) == encode(family, u)
    with pytest.raises(InvalidKey, match=f"{family.key_size} bytes, not 1"):
        elligator.map_to_curve(family, b"\0")
