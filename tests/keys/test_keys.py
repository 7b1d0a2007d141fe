"""Keys as values: encoding, equality, copying and wiping."""

import copy
import ctypes
import pickle
import sys

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from mont256 import (
    CURVE448,
    CURVE25519,
    EDWARDS25519,
    M506,
    HybridPrivateKey,
    InvalidKey,
    PrivateKey,
    PublicKey,
    SigningKey,
    _native,
    reference,
)
from twins import family_of
from values import awkward, encode, encodings_of


def test_a_private_key_is_exported_as_it_was_given(curve):
    for data in b"\xff" * curve.key_size, bytes(curve.key_size):
        key = PrivateKey.from_bytes(curve, data)
        assert key.to_bytes() == bytes(key) == data
        assert key.curve is curve


def test_generated_keys_differ(curve):
    keys = {PrivateKey.generate(curve).to_bytes() for _ in range(20)}
    assert len(keys) == 20
    assert {len(key) for key in keys} == {curve.key_size}


def test_private_keys_are_equal_just_when_they_differ_in_clamped_bits(curve):
    zero = PrivateKey.from_bytes(curve, bytes(curve.key_size))
    for bit in range(8 * curve.key_size):
        clamped = 1 << bit < curve.cofactor or bit >= curve.bits - 1
        assert (PrivateKey.from_bytes(curve, encode(curve, 1 << bit)) == zero) is clamped


def test_keys_of_different_curves_or_types_are_unequal():
    small, large = (PrivateKey.from_bytes(c, bytes(c.key_size)) for c in (CURVE25519, CURVE448))
    assert small != large
    assert small.public_key() != large.public_key()
    assert small != small.to_bytes()
    assert small != small.public_key()
    assert small.public_key() != small.public_key().to_bytes()


@pytest.mark.every_prime
@given(data=st.data())
def test_the_public_key_equals_the_ladder_on_the_base_point(family, data):
    near_multiples = st.builds(
        lambda n, offset: (n * family.order + offset) % (1 << family.bits),
        st.integers(0, family.cofactor),
        st.integers(-16, 16),
    )
    scalar = encode(family, data.draw(awkward(family.p, 1 << 8 * family.key_size) | near_multiples))
    expected = reference.scalarmult(family, scalar, encode(family, family.base_u))
    assume(any(expected))
    public = PrivateKey.from_bytes(family, scalar).public_key()
    assert public.to_bytes() == expected
    assert public == PublicKey.from_bytes(family, expected)


def test_a_public_key_keeps_its_bytes_and_compares_by_the_reduced_u(curve):
    canonical = PublicKey.from_bytes(curve, encode(curve, 2))
    for encoded in encodings_of(curve, 2):
        key = PublicKey.from_bytes(curve, encoded)
        pickles = [pickle.dumps(key, n) for n in range(pickle.HIGHEST_PROTOCOL + 1)]
        for twin in key, copy.copy(key), copy.deepcopy(key), *map(pickle.loads, pickles):
            assert twin.to_bytes() == bytes(twin) == encoded
            assert twin == canonical
            assert hash(twin) == hash(canonical)
            assert twin.curve is curve
    assert canonical != PublicKey.from_bytes(curve, encode(curve, 3))


def test_a_public_key_of_small_order_is_refused(curve):
    for u in family_of(curve).small_order_u:
        for encoded in encodings_of(curve, u):
            with pytest.raises(InvalidKey, match=f"small order on {curve.name}"):
                PublicKey.from_bytes(curve, encoded)


def test_keys_are_immutable_and_have_named_constructors():
    private = PrivateKey.generate(M506)
    for key in private, private.public_key():
        with pytest.raises(AttributeError):
            key.curve = CURVE448
        with pytest.raises(TypeError, match="from_bytes"):
            type(key)(M506, key.to_bytes())


def test_a_private_key_cannot_be_hashed_or_pickled():
    key = PrivateKey.generate(M506)
    with pytest.raises(TypeError, match="unhashable"):
        hash(key)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        with pytest.raises(TypeError, match="to_bytes"):
            pickle.dumps(key, protocol)


def test_repr_does_not_depend_on_the_secret():
    assert repr(PrivateKey.generate(M506)) == str(PrivateKey.generate(M506)) == "<PrivateKey m506>"


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_is_equal_and_independent(duplicate):
    key = PrivateKey.generate(M506)
    data, twin = key.to_bytes(), duplicate(key)
    assert twin == key
    key.wipe()
    assert twin.to_bytes() == data


def test_a_key_does_not_share_the_buffer_that_it_came_from():
    data = bytearray(range(64))
    private, public = PrivateKey.from_bytes(M506, data), PublicKey.from_bytes(M506, data)
    data.clear()
    assert private.to_bytes() == public.to_bytes() == bytes(range(64))


USES = {
    "to_bytes": lambda key, other: key.to_bytes(),
    "bytes": lambda key, other: bytes(key),
    "public_key": lambda key, other: key.public_key(),
    "to_scalar": lambda key, other: key.to_scalar(),
    "exchange": lambda key, other: key.exchange(other.public_key()),
    "derive_key": lambda key, other: key.derive_key(other.public_key()),
    "exchange_many": lambda key, other: key.exchange_many([other.public_key()]),
    "exchange_none": lambda key, other: key.exchange_many([]),
    "left_of_==": lambda key, other: key == other,
    "right_of_==": lambda key, other: other == key,
    "copy": lambda key, other: copy.copy(key),
    "deepcopy": lambda key, other: copy.deepcopy(key),
    "with": lambda key, other: key.__enter__(),
}


@pytest.mark.parametrize("other_curve", [M506, CURVE448], ids=lambda curve: curve.name)
@pytest.mark.parametrize("use", USES)
def test_a_wiped_key_cannot_be_used(use, other_curve):
    key = PrivateKey.generate(M506)
    key.public_key()
    key.wipe()
    with pytest.raises(InvalidKey, match="wiped"):
        USES[use](key, PrivateKey.generate(other_curve))
    key.wipe()
    assert key.curve is M506
    assert "m506" in repr(key)


def test_leaving_a_with_block_wipes():
    with PrivateKey.generate(M506) as finished:
        finished.public_key()
    with pytest.raises(KeyError), PrivateKey.generate(M506) as interrupted:
        raise KeyError
    for key in finished, interrupted:
        with pytest.raises(InvalidKey, match="wiped"):
            key.to_bytes()


@pytest.mark.uninstrumented
@pytest.mark.skipif(sys.platform != "linux", reason="reads memory that glibc has freed")
def test_the_table_of_a_precomputed_point_is_zeroed():
    # Those on either side keep glibc from giving its memory back to the system.
    points = [(k * M506.generator).precomputed() for k in range(2, 9)]
    # A native point ends with a shared_ptr, whose first word points at the table.
    end = _native.Point.__basicsize__
    addresses = [ctypes.c_void_p.from_address(id(point) + end - 16).value for point in points]
    middle = sorted(addresses)[3]
    inside = (ctypes.c_char * 60_000).from_address(middle + 8000)
    assert inside.raw.count(0) < 40_000
    del points[addresses.index(middle)]
    assert inside.raw.count(0) > 59_000


@pytest.mark.parametrize("kind", [PrivateKey, SigningKey, HybridPrivateKey])
def test_a_key_of_a_subclass_compares_and_copies(kind):
    key = kind.generate(EDWARDS25519 if kind is SigningKey else CURVE25519)
    derived = type("Derived", (kind,), {"__slots__": ()}).from_bytes(key.curve, bytes(key))
    assert key == derived == key
    assert copy.copy(derived).public_key() == key.public_key()
