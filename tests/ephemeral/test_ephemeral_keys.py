"""Key agreement on ephemeral curves."""

import functools
import itertools
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mont256
from mont256 import M506, CurveMismatch, InvalidKey, PrivateKey, PublicKey, batch, ephemeral
from mont256.reference._cubic import Cubic
from twins import few_examples
from values import awkward, encode


@functools.cache
def generated(bits, cofactor, twist_secure=False):
    return ephemeral.generate(bits, seed=bytes(32), cofactor=cofactor, twist_secure=twist_secure)


@pytest.fixture
def generated_on_backend(tables_on_backend, monkeypatch):
    def rebuild(bits, cofactor, twist_secure):
        curve = generated(bits, cofactor, twist_secure)
        with monkeypatch.context() as patch:
            patch.setattr("mont256.ephemeral._curve.prime_tables", tables_on_backend)
            options = {"seed": curve.seed, "cofactor": cofactor, "twist_secure": twist_secure}
            return ephemeral.reconstruct(bits, hint=curve.hint, **options)

    return functools.cache(rebuild)


def cubic_of(curve):
    if curve.form == "montgomery":
        return Cubic(curve.p, *curve.coefficients, 1, 0)
    return Cubic(curve.p, 0, *curve.coefficients)


def check_exchange(curve, k, x):
    top = 1 << curve.p.bit_length() - 1
    expected = cubic_of(curve).multiply((k % top | top) & -curve.cofactor, x)
    key, peer = (
        PrivateKey.from_bytes(curve, encode(curve, k)),
        PublicKey.from_bytes(curve, encode(curve, x)),
    )
    if expected:
        assert key.exchange(peer) == encode(curve, expected)
    else:
        with pytest.raises(InvalidKey, match="zero"):
            key.exchange(peer)
    return expected


@pytest.mark.parametrize("cofactor", [1, 4])
@pytest.mark.parametrize("bits", [80, 128, 129, 192, 256, 260])
@few_examples
@given(data=st.data())
def test_the_ladder_agrees_with_chords_and_tangents(generated_on_backend, bits, cofactor, data):
    curve = generated_on_backend(bits, cofactor, twist_secure=bits < 130)
    xs = (x % curve.p for x in itertools.count(data.draw(awkward(curve.p))))
    x = next(x for x in xs if 1 < x < curve.p - 1 and (bits < 130 or cubic_of(curve).has_x(x)))
    check_exchange(curve, data.draw(awkward(curve.order * cofactor, 1 << 8 * curve.key_size)), x)


@pytest.mark.parametrize("cofactor", [1, 4])
def test_scalars_around_the_orders(generated_on_backend, cofactor):
    """On the way, the ladder's points are at infinity, equal or opposite."""
    curve = generated_on_backend(81, cofactor, twist_secure=True)
    twist_x = next(x for x in itertools.count(2) if not cubic_of(curve).has_x(x))
    for x, order in (curve.base_x, curve.order), (twist_x, curve.twist_order):
        results = [check_exchange(curve, cofactor * (order + n), x) for n in range(-4, 5)]
        assert [result is None for result in results] == [n == 0 for n in range(-4, 5)]
    with pytest.raises(InvalidKey, match="public key would be zero"):
        PrivateKey.from_bytes(curve, encode(curve, cofactor * curve.order)).public_key()


@pytest.mark.parametrize("cofactor", [1, 4])
def test_keys_work_as_on_any_curve(cofactor):
    curve = generated(81, cofactor)
    equal_curve = pickle.loads(pickle.dumps(curve))
    alice, bob = PrivateKey.generate(curve), PrivateKey.generate(equal_curve)
    peer = pickle.loads(pickle.dumps(bob.public_key()))
    assert alice.derive_key(peer) == bob.derive_key(alice.public_key())
    assert alice.exchange_many([peer] * 20, threads=2) == [alice.exchange(peer)] * 20
    zero = PrivateKey.from_bytes(curve, encode(curve, cofactor * curve.order))
    with pytest.raises(InvalidKey, match="peer 0"):
        zero.exchange_many([peer])

    def key(k):
        return PrivateKey.from_bytes(curve, encode(curve, k))

    assert key(4) == key(4 + 2**161 + 2**167) != key(8)
    assert (key(4) == key(5)) == (cofactor == 4)
    with pytest.raises(CurveMismatch):
        PrivateKey.generate(M506).exchange(peer)


@pytest.mark.parametrize("cofactor", [1, 4])
def test_a_bad_public_key_is_named(cofactor):
    curve = generated(81, cofactor)
    twist_x = next(x for x in itertools.count(2) if not cubic_of(curve).has_x(x))
    cases = [(x, "from 1 to p - 1") for x in (0, curve.p, curve.base_x + 2**167)]
    cases += [(twist_x, "twist")] + [(x, "small order") for x in (1, curve.p - 1) if cofactor == 4]
    for x, cause in cases:
        with pytest.raises(InvalidKey, match=cause):
            PublicKey.from_bytes(curve, encode(curve, x))
    with pytest.raises(InvalidKey, match="21 bytes, not 20"):
        PublicKey.from_bytes(curve, bytes(20))


def test_what_needs_a_fixed_curve_says_so():
    curve = generated(81, 4)
    key = PrivateKey.generate(curve)
    for call in (
        lambda: mont256.scalarmult(curve, bytes(key), bytes(key)),
        lambda: batch.scalarmult(curve, b"", b""),
        lambda: batch.public_keys(curve, b""),
        key.to_scalar,
    ):
        with pytest.raises(TypeError, match=r"(?i)ephemeral"):
            call()
    with pytest.raises(ValueError, match="no file form"):
        mont256.dump_key(key)
