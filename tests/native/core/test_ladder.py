"""The ladder on every back end, against the reference and against `cryptography`."""

import itertools

import pytest
from cryptography.hazmat.primitives.asymmetric import x448, x25519
from hypothesis import given
from hypothesis import strategies as st

from mont256 import CURVE448, CURVE25519, reference
from mont256.reference._montgomery import multiply
from twins import family_of
from values import awkward, encode, encodings_of, is_on_twist

OPENSSL = {
    CURVE25519: (x25519.X25519PrivateKey, x25519.X25519PublicKey),
    CURVE448: (x448.X448PrivateKey, x448.X448PublicKey),
}


def byte_strings(curve):
    return awkward(curve.p, 1 << 8 * curve.key_size).map(lambda value: encode(curve, value))


@pytest.mark.every_prime
@given(data=st.data())
def test_against_the_reference(scalarmult, curve, data):
    scalar, u = data.draw(byte_strings(curve)), data.draw(byte_strings(curve))
    assert scalarmult(scalar, u) == reference.scalarmult(curve, scalar, u)


@given(data=st.data())
def test_unclamped_scalars_around_the_order(core, backend, curve, data):
    k = 2 * data.draw(awkward(curve.order, 1 << curve.bits - 1))
    u = data.draw(st.just(curve.base_u) | awkward(curve.p, 1 << curve.bits))
    x, z = core.ladder(backend, curve, k, u)
    assert max(x, z) < curve.p
    assert x * pow(z, curve.p - 2, curve.p) % curve.p == multiply(curve, k, u)


@pytest.mark.parametrize("curve", OPENSSL, ids=lambda curve: curve.name)
@given(data=st.data())
def test_against_cryptography(scalarmult, curve, data):
    scalar, u = data.draw(byte_strings(curve)), data.draw(byte_strings(curve))
    private, public = OPENSSL[curve]
    ours, peer = scalarmult(scalar, u), public.from_public_bytes(u)
    if any(ours):
        assert private.from_private_bytes(scalar).exchange(peer) == ours
    else:
        with pytest.raises(ValueError, match="shared key"):
            private.from_private_bytes(scalar).exchange(peer)


def test_every_point_of_small_order_gives_zeros(scalarmult, curve):
    for u in family_of(curve).small_order_u:
        for encoded, fill in itertools.product(encodings_of(curve, u), [0, 0x5A, 0xFF]):
            assert scalarmult(bytes([fill]) * curve.key_size, encoded) == bytes(curve.key_size)


def test_non_canonical_u(scalarmult, curve):
    """All of them, except on curve448, which has 2^224."""
    scalar, excess = bytes(range(curve.key_size)), (1 << curve.bits) - curve.p
    for u in {*range(min(excess, 100)), excess - 1, curve.base_u}:
        expected = reference.scalarmult(curve, scalar, encode(curve, u))
        for encoded in encodings_of(curve, u):
            assert scalarmult(scalar, encoded) == expected


def test_both_parties_agree_on_the_twist(scalarmult, curve):
    u = encode(curve, next(u for u in itertools.count(2) if is_on_twist(curve, u)))
    a, b = b"\x11" * curve.key_size, b"\x77" * curve.key_size
    shared = scalarmult(a, scalarmult(b, u))
    assert shared == scalarmult(b, scalarmult(a, u))
    assert shared == reference.scalarmult(curve, a, reference.scalarmult(curve, b, u))
    assert is_on_twist(curve, int.from_bytes(shared, "little"))
