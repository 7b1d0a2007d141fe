"""Scalars against Python's integers. Their arithmetic is the same code on every back end."""

import copy
import operator
import pickle

import gmpy2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mont256 import CURVE448, M506, CurveMismatch, InvalidScalar, PrivateKey, Scalar, elligator
from mont256.reference._montgomery import clamp
from planned import plan_randomness
from values import awkward, encode

OPERATORS = operator.add, operator.sub, operator.mul


@given(data=st.data())
def test_arithmetic(curve, data):
    n = curve.order
    x, y = data.draw(awkward(n)), data.draw(awkward(n))
    a, b = Scalar(curve, x), Scalar(curve, y)
    for combine in OPERATORS:
        assert int(combine(a, b)) == combine(x, y) % n
        assert combine(a, y - 3 * n) == combine(x + n * n, b) == combine(a, b)
    assert int(-a) == -x % n
    assert (a == b) is (a == y + n) is (y - n == a) is (x == y)
    assert (a == 0) is (x == 0) is not (a != 0)
    assert bool(a) is bool(x)
    if x:
        assert int(a.inverse()) == gmpy2.invert(x, n)
        assert int(b / a) == int(y / a) == int(b / (x - n)) == gmpy2.divm(y, x, n)
    assert a.to_bytes() == bytes(a) == encode(curve, x)
    assert Scalar.from_bytes(curve, encode(curve, x)) == a


@given(data=st.data(), bits=st.integers(2, 576) | st.sampled_from([64, 128, 256, 512, 576]))
def test_any_odd_modulus(core, data, bits):
    """Those that fill their top word are where Montgomery's reduction carries out of it."""
    m = data.draw(awkward(2**bits - 1, 2**bits)) | 1 << bits - 1 | 1
    for x, y in (data.draw(awkward(m)), data.draw(awkward(m))), (m - 1, m - 1):
        expected = [*(combine(x, y) for combine in OPERATORS), 2**1600 - 1]
        assert core.in_ring(m, x, y, b"\xff" * 200) == [value % m for value in expected]


@given(data=st.data())
def test_uniform_bytes_are_reduced(curve, data):
    size = data.draw(st.integers(curve.key_size + 8, 1024))
    value = data.draw(awkward(curve.order, 256**size))
    assert (
        int(Scalar.from_uniform_bytes(curve, value.to_bytes(size, "little"))) == value % curve.order
    )


@given(data=st.data(), size=st.integers(0, 80) | st.integers(0, 1024))
def test_any_bytes_are_reduced(curve, data, size):
    value = data.draw(awkward(curve.order, 256**size))
    assert int(Scalar.reduce(curve, value.to_bytes(size, "little"))) == value % curve.order
    with pytest.raises(InvalidScalar, match="from 0 to 1024 bytes, not 1025"):
        Scalar.reduce(curve, bytes(1025))


def test_the_size_of_a_signatures_half(curve):
    size, a = curve.edwards.point_size, Scalar(curve, -1)
    assert a.to_bytes(size) == (curve.order - 1).to_bytes(size, "little")
    assert a.to_bytes(200) == bytes(a) + bytes(200 - curve.key_size)
    for owner in curve.edwards, curve.isogenous_edwards:
        assert Scalar.from_bytes(owner, a.to_bytes(size)) == Scalar.from_bytes(owner, bytes(a)) == a
        with pytest.raises(InvalidScalar, match="below its order"):
            Scalar.from_bytes(owner, (1 << 8 * size - 1).to_bytes(size, "little"))
        with pytest.raises(InvalidScalar, match=f"{size} bytes, not {size + 1}"):
            Scalar.from_bytes(owner, a.to_bytes(size + 1))
    with pytest.raises(ValueError, match=f"at least {curve.key_size}"):
        a.to_bytes(curve.key_size - 1)


def test_uniform_bytes_of_every_length(curve):
    for size in range(curve.key_size + 8, 1025):
        strided = memoryview(b"\xff\0" * size)[::2]
        assert int(Scalar.from_uniform_bytes(curve, strided)) == (256**size - 1) % curve.order
    for size in 0, curve.key_size + 7, 1025:
        with pytest.raises(
            InvalidScalar, match=f"from {curve.key_size + 8} to 1024 bytes, not {size}"
        ):
            Scalar.from_uniform_bytes(curve, bytes(size))


@given(data=st.data())
def test_a_private_key_gives_its_clamped_scalar(curve, data):
    value = data.draw(awkward(curve.order, 256**curve.key_size))
    with PrivateKey.from_bytes(curve, encode(curve, value)) as key:
        scalar = key.to_scalar()
    assert int(scalar) == clamp(curve, value % 2**curve.bits) % curve.order


def test_bad_encodings_and_the_inverse_of_zero(curve):
    for value in curve.order, curve.order + 1, 256**curve.key_size - 1:
        with pytest.raises(InvalidScalar, match="below its order") as error:
            Scalar.from_bytes(curve, encode(curve, value))
        assert str(value)[:10] not in str(error.value)
    for size in 0, curve.key_size - 1, curve.key_size + 1:
        with pytest.raises(InvalidScalar, match=f"{curve.key_size} bytes, not {size}"):
            Scalar.from_bytes(curve, bytes(size))
    zero, one = Scalar(curve, curve.order), Scalar(curve, 1)
    for divide in zero.inverse, lambda: one / zero, lambda: 1 / zero, lambda: one / curve.order:
        with pytest.raises(InvalidScalar, match="zero"):
            divide()


def test_random_scalars_spread_over_the_range(curve):
    values = {int(Scalar.random(curve)) for _ in range(200)}
    assert len(values) == 200
    assert {4 * value // curve.order for value in values} == {0, 1, 2, 3}


def draw_after_two_zeros():
    size = 104  # which the core draws for a scalar
    plan_randomness(b"".join(n.to_bytes(size, "little") for n in (0, M506.order, 7)))
    assert int(Scalar.random(M506)) == 7
    for draw in Scalar.random, PrivateKey.generate, elligator.generate:  # The plan has run out.
        with pytest.raises(OSError, match="no random bytes"):
            draw(M506)


@pytest.mark.uninstrumented
def test_a_random_scalar_is_never_zero_and_nothing_is_made_without_randomness(in_child):
    in_child(draw_after_two_zeros)


def test_a_scalar_belongs_to_the_whole_family(curve):
    members = curve, curve.edwards, curve.isogenous_edwards
    for owner in members:
        k = Scalar(owner, np.int64(3))
        assert k.curve is curve
        assert k == Scalar(curve, 3)
        for G in (member.generator for member in members):
            assert k * G == G + G + G


def test_operands_of_other_families_or_types():
    a, foreign = Scalar(M506, 1), Scalar(CURVE448, 1)
    assert a != foreign
    assert a not in (1.0, "1", None, bytes(a))
    assert a.__eq__(np.arange(2)) is NotImplemented
    for combine in *OPERATORS, operator.truediv:
        with pytest.raises(CurveMismatch, match=r"curve448.*m506"):
            combine(a, foreign)
        for other in 1.0, None:
            with pytest.raises(TypeError):
                combine(a, other)
            with pytest.raises(TypeError):
                combine(other, a)
    for point in M506.generator, M506.identity:
        with pytest.raises(CurveMismatch, match=r"curve448.*m506"):
            foreign * point
    with pytest.raises(TypeError, match="owner must be a curve"):
        Scalar("m506", 1)
    with pytest.raises(TypeError, match="n must be an integer, not Scalar"):
        Scalar(M506, a)


def test_a_scalar_is_a_secret_type():
    k = Scalar.random(M506)
    assert repr(k) == "<Scalar m506>"
    for twin in copy.copy(k), copy.deepcopy(k):
        assert twin == k
    with pytest.raises(TypeError, match="unhashable"):
        hash(k)
    with pytest.raises(TypeError, match="to_bytes"):
        pickle.dumps(k)
    with pytest.raises(AttributeError):
        k.curve = CURVE448
