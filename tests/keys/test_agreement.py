"""exchange, derive_key and exchange_many."""

import itertools

import pytest
from cryptography.hazmat.primitives.hashes import SHA512
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from hypothesis import example, given
from hypothesis import strategies as st

import mont256
from builds import CURVES
from mont256 import CURVE448, M506, CurveMismatch, InvalidKey, PrivateKey, PublicKey, reference
from values import encode, encodings_of, is_on_twist

ZERO_KEY_EXISTS = {"m521", "m251", "m444", "curve448", "m379", "m384", "m488", "m512"}


def fixed_key(curve, fill):
    return PrivateKey.from_bytes(curve, bytes([fill]) * curve.key_size)


def twist_key(curve):
    u = next(u for u in itertools.count(2) if is_on_twist(curve, u))
    return PublicKey.from_bytes(curve, encode(curve, u))


def clamped_multiples(curve, order):
    """The clamped scalars that are multiples of a prime order."""
    multiples = range(0, 1 << curve.bits, order * curve.cofactor)
    return [encode(curve, k) for k in multiples if k.bit_length() == curve.bits]


def test_both_parties_get_the_reference_secret(curve):
    alice, bob = fixed_key(curve, 1), fixed_key(curve, 2)
    arguments = curve, alice.to_bytes(), bob.public_key().to_bytes()
    assert alice.exchange(bob.public_key()) == bob.exchange(alice.public_key())
    assert alice.exchange(bob.public_key()) == reference.scalarmult(*arguments)
    assert mont256.scalarmult(*arguments) == reference.scalarmult(*arguments)


def test_a_peer_on_the_twist_is_accepted(curve):
    key, peer = fixed_key(curve, 1), twist_key(curve)
    assert key.exchange(peer) == reference.scalarmult(curve, key.to_bytes(), peer.to_bytes())


def test_a_scalar_that_is_a_multiple_of_the_order_never_gives_zeros(curve):
    scalars = clamped_multiples(curve, curve.order)
    assert len(scalars) == (curve.name in ZERO_KEY_EXISTS)
    peer = fixed_key(curve, 2).public_key()
    for scalar in scalars:
        key = PrivateKey.from_bytes(curve, scalar)
        assert mont256.scalarmult(curve, scalar, peer.to_bytes()) == bytes(curve.key_size)
        with pytest.raises(InvalidKey, match="public key would be zero"):
            key.public_key()
        for use in key.exchange, key.derive_key:
            with pytest.raises(InvalidKey, match="secret would be zero"):
                use(peer)


def test_a_multiple_of_the_twist_order_fails_on_the_twist_alone():
    [scalar] = clamped_multiples(M506, M506.twist_order)
    key = PrivateKey.from_bytes(M506, scalar)
    with pytest.raises(InvalidKey, match=r"peer 1: .* would be zero"):
        key.exchange_many([key.public_key(), twist_key(M506)])


def test_keys_of_two_curves(curve):
    key = fixed_key(curve, 1)
    for other in set(CURVES) - {curve}:
        for use in key.exchange, key.derive_key:
            with pytest.raises(CurveMismatch, match=f"{other.name}.*{curve.name}"):
                use(fixed_key(other, 2).public_key())


@given(info=st.binary(), salt=st.binary(max_size=200), length=st.integers(1, 200))
@example(info=b"", salt=b"", length=16320)
def test_derive_key_is_hkdf_bound_to_the_curve_and_both_keys(curve, info, salt, length):
    alice, bob = fixed_key(curve, 1), fixed_key(curve, 2)
    first, second = sorted(key.public_key().to_bytes() for key in (alice, bob))
    context = b"mont256 key\0" + curve.name.encode() + b"\0" + first + second + info
    expected = HKDF(SHA512(), length, salt, context).derive(alice.exchange(bob.public_key()))
    for own, other in (alice, bob), (bob, alice):
        assert own.derive_key(other.public_key(), info=info, salt=salt, length=length) == expected


def test_derive_key_uses_the_reduced_u(curve):
    key = fixed_key(curve, 1)
    expected = key.derive_key(PublicKey.from_bytes(curve, encode(curve, 2)), info=b"", length=32)
    for encoded in encodings_of(curve, 2):
        assert key.derive_key(PublicKey.from_bytes(curve, encoded)) == expected


@pytest.mark.parametrize("length", [0, -1, 16321, 10**5000], ids=["0", "-1", "16321", "huge"])
def test_derive_key_refuses_a_length_out_of_range(length):
    key = fixed_key(M506, 1)
    with pytest.raises(ValueError, match="from 1 to 16320"):
        key.derive_key(key.public_key(), length=length)


@pytest.mark.parametrize("threads", [1, 2, None, 10**9])
@pytest.mark.parametrize("count", [0, 1, 50])
def test_exchange_many_equals_the_single_calls(count, threads):
    key, peers = fixed_key(M506, 1), [fixed_key(M506, i).public_key() for i in range(count)]
    assert key.exchange_many(iter(peers), threads=threads) == list(map(key.exchange, peers))


@pytest.mark.parametrize("threads", [1, 2])
def test_exchange_many_names_the_first_bad_peer(threads):
    key = fixed_key(M506, 1)
    good, foreign = [key.public_key()] * 40, fixed_key(CURVE448, 2).public_key()
    with pytest.raises(CurveMismatch, match=r"peer 40: .*curve448"):
        key.exchange_many([*good, foreign, *good, None], threads=threads)
    with pytest.raises(TypeError, match=r"peer 40: .*PublicKey.* not bytes"):
        key.exchange_many([*good, good[0].to_bytes(), foreign], threads=threads)


@pytest.mark.parametrize(
    ("threads", "error"), [(0, ValueError), (-1, ValueError), (1.0, TypeError)]
)
def test_exchange_many_refuses_a_bad_thread_count(threads, error):
    with pytest.raises(error, match="threads must be"):
        fixed_key(M506, 1).exchange_many([], threads=threads)


def test_exchange_many_refuses_a_lone_peer():
    key = fixed_key(M506, 1)
    with pytest.raises(TypeError, match=r"peers must be an iterable.* not PublicKey"):
        key.exchange_many(key.public_key())
