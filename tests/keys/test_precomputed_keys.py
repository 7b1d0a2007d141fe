"""A precomputed key for agreement does all that the plain one does. test_signatures.py has the
verify keys."""

import copy
import itertools
import pickle
import random

import pytest

from mont256 import (
    CURVE448,
    CURVE25519,
    M506,
    CurveMismatch,
    DecryptionError,
    HybridPrivateKey,
    InvalidKey,
    PrivateKey,
    PublicKey,
    SigningKey,
    dump_key,
    ephemeral,
    hpke,
    reference,
    xeddsa,
)
from twins import twin_of
from values import encode, encodings_of, is_on_twist


def test_peers_of_every_order_against_the_reference(family):
    twin, rng = twin_of(family), random.Random(family.name)
    start = twin.first_point_from(rng.randrange(family.p))
    scalars = [bytes(family.key_size), b"\xff" * family.key_size, rng.randbytes(family.key_size)]
    us = [encode(family, twin.group.add(start, small)[0]) for small in twin.torsion]
    us += encodings_of(family, family.base_u)[-1:]
    for u, scalar in zip(us, itertools.cycle(scalars)):
        key, plain = PrivateKey.from_bytes(family, scalar), PublicKey.from_bytes(family, u)
        peer = plain.precomputed()
        assert peer is not plain
        assert bytes(peer) == u
        assert key.exchange(peer) == reference.scalarmult(family, scalar, u)
        assert key.derive_key(peer) == key.derive_key(plain)
        assert key.exchange_many([peer, plain]) == [key.exchange(plain)] * 2


def test_a_key_on_the_twist_or_on_an_ephemeral_curve_stays_as_it_is():
    u = next(u for u in itertools.count(2) if is_on_twist(M506, u))
    keys = [PublicKey.from_bytes(M506, encode(M506, u))]
    for cofactor in 1, 4:
        curve = ephemeral.generate(80, seed=bytes(32), cofactor=cofactor)
        keys.append(PrivateKey.generate(curve).public_key())
    assert all(key.precomputed() is key for key in keys)


def test_the_errors_are_those_of_the_plain_key():
    plain, zero = PrivateKey.generate(CURVE448).public_key(), encode(CURVE448, 4 * CURVE448.order)
    (wiped := PrivateKey.generate(CURVE448)).wipe()
    for key, error, cause in [
        (PrivateKey.from_bytes(CURVE448, zero), InvalidKey, "would be zero"),
        (PrivateKey.generate(CURVE25519), CurveMismatch, "is on curve448"),
        (wiped, InvalidKey, "wiped"),
    ]:
        for use in key.exchange, key.derive_key, lambda x, key=key: hpke.seal(x, b"", sender=key):
            with pytest.raises(error, match=cause) as expected:
                use(plain)
            with pytest.raises(error) as found:
                use(plain.precomputed())
            assert str(found.value) == str(expected.value)


@pytest.mark.parametrize("curve", [CURVE25519, M506], ids=lambda curve: curve.name)
@pytest.mark.parametrize("kind", [PrivateKey, HybridPrivateKey])
def test_encryption(kind, curve):
    key = kind.generate(curve)
    public = key.public_key().precomputed()
    secret, encapsulated = public.encapsulate()
    assert key.decapsulate(encapsulated) == secret
    assert hpke.unseal(key, hpke.seal(public, b"text")) == b"text"


def test_a_sender_that_authenticates_itself():
    alice, bob = PrivateKey.generate(M506), PrivateKey.generate(M506)
    from_alice, to_bob = alice.public_key(), bob.public_key()
    for sender, recipient in (from_alice.precomputed(), to_bob), (from_alice, to_bob.precomputed()):
        assert (
            hpke.unseal(bob, hpke.seal(recipient, b"text", sender=alice), sender=sender) == b"text"
        )


def test_the_table_is_what_each_operation_reads():
    """These keys have the table of another key."""
    alice, bob, other = (PrivateKey.generate(M506) for _ in range(3))
    hybrid, wrong = HybridPrivateKey.generate(M506), other.public_key().precomputed()
    to_bob, to_hybrid = bob.public_key().precomputed(), hybrid.public_key().precomputed()
    to_bob._point = to_hybrid._point = wrong._point
    assert alice.exchange(to_bob) == alice.exchange(other.public_key())
    assert alice.derive_key(to_bob) != alice.derive_key(bob.public_key())
    for key, sealed, sender in [
        (bob, hpke.seal(to_bob, b""), None),
        (hybrid, hpke.seal(to_hybrid, b""), None),
        (alice, hpke.seal(alice.public_key(), b"", sender=bob), to_bob),
    ]:
        with pytest.raises(DecryptionError):
            hpke.unseal(key, sealed, sender=sender)


def test_xeddsa():
    key = PrivateKey.generate(CURVE25519)
    xeddsa.verify(key.public_key().precomputed(), xeddsa.sign(key, b"text"), b"text")


@pytest.mark.parametrize(
    ("kind", "curve"), [(PrivateKey, M506), (HybridPrivateKey, M506), (SigningKey, M506.edwards)]
)
def test_it_is_the_same_value(kind, curve):
    plain = kind.generate(curve).public_key()
    key = plain.precomputed()
    assert key is not plain
    assert key.precomputed() is key is copy.deepcopy(key)
    assert key == plain == pickle.loads(pickle.dumps(key))
    for view in type, hash, repr, bytes, pickle.dumps, dump_key:
        assert view(key) == view(plain)
