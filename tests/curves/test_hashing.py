"""Hashing to curves, groups and scalars."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mont256 import (
    CURVE448,
    CURVE25519,
    DECAF506,
    M506,
    _native,
    encode_to_curve,
    get_curve,
    hash_to_curve,
    hash_to_group,
    hash_to_scalar,
)
from textbook.elligator import sum_of_maps
from textbook.points import birational, isogeny
from twins import CATALOG, family_of, few_examples

DSTS = b"bar", b"d" * 256


def test_the_suites_of_rfc_9380(vectors, on_backend):
    suites = vectors("rfc9380")["suites"]
    assert len(suites) == 8
    for name, suite in suites.items():
        curve = on_backend(get_curve(name.partition("_")[0]))
        function = hash_to_curve if suite["randomOracle"] else encode_to_curve
        for row in suite["vectors"]:
            point = function(curve, row["msg"].encode(), dst=suite["dst"].encode())
            assert point.coordinates() == (int(row["P"]["x"], 16), int(row["P"]["y"], 16))


def test_the_expanders_of_rfc_9380(vectors):
    for suite in vectors("rfc9380")["expanders"].values():
        curve, dst = CURVE25519 if suite["hash"] == "SHA512" else CURVE448, suite["DST"]
        for row in suite["tests"]:
            length = int(row["len_in_bytes"], 16)
            uniform = _native.expand_messages(curve, [row["msg"].encode()], dst.encode(), length)
            assert bytes(uniform).hex() == row["uniform_bytes"]


def test_the_known_answers_of_each_curve(vectors, twin):
    known = vectors("hashing")["curves"][twin.curve.name]
    for function, dst in zip([hash_to_curve, encode_to_curve], DSTS, strict=True):
        point = function(twin.curve, b"abc", dst=dst)
        assert point.coordinates() == tuple(map(int, known[function.__name__]))


def test_the_known_answers_of_each_group(vectors, group):
    known = vectors("hashing")["groups"][group.name.upper()]
    assert bytes(group.generator).hex() == known["generator"]
    for function in hash_to_group, hash_to_scalar:
        answers = [bytes(function(group, b"abc", dst=dst)).hex() for dst in DSTS]
        assert answers == known[function.__name__]


@few_examples
@given(message=st.binary(max_size=200), dst=st.binary(min_size=1, max_size=255))
def test_hashing_agrees_with_the_twin(twin, message, dst):
    curve = twin.curve
    family = CATALOG[family_of(curve).name]
    for function, count in (encode_to_curve, 1), (hash_to_curve, 2):
        total = sum_of_maps(family, message, dst, count)
        if not twin.is_montgomery:
            to_curve = birational if curve.name == family.edwards.name else isogeny
            total = to_curve(family).to_edwards(total)
        expected = twin.group.multiply(curve.cofactor, total)
        assert twin.to_reference(function(curve, message, dst=dst)) == expected


@pytest.mark.parametrize(
    ("function", "owner", "other"),
    [
        (hash_to_curve, M506, DECAF506),
        (encode_to_curve, M506, DECAF506),
        (hash_to_group, DECAF506, M506),
        (hash_to_scalar, DECAF506, M506),
    ],
)
def test_a_bad_argument_is_named(function, owner, other):
    with pytest.raises(ValueError, match="dst must not be empty"):
        function(owner, b"", dst=b"")
    with pytest.raises(TypeError, match=r"must be a (curve|Group), such as"):
        function(other, b"", dst=b"test")
