"""Signing keys from a scalar and a nonce key."""

import copy
import hashlib
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mont256 import (
    E521,
    EDWARDS25519,
    M506,
    CurveMismatch,
    InvalidKey,
    Scalar,
    SigningKey,
    VerifyKey,
    dump_key,
)
from textbook.eddsa import EdDSA
from twins import entries_of, few_examples
from values import awkward


@few_examples
@given(data=st.data(), which=st.sampled_from(["edwards", "isogenous_edwards"]))
def test_against_the_twin(family, data, which):
    twin = EdDSA(*entries_of(curve := getattr(family, which)))
    s = data.draw(awkward(curve.order).filter(bool))
    nonce_key = data.draw(st.binary(min_size=curve.point_size, max_size=curve.point_size))
    key = SigningKey.from_expanded(curve, Scalar(curve, s), nonce_key)
    assert key.to_scalar() == s
    assert bytes(key.public_key().to_point()) == twin.encode_multiple(s)
    assert key.sign(b"m", context=b"c") == twin.sign_expanded(s, nonce_key, b"m", b"c")


def test_a_key_equals_its_expansion(curve):
    for edwards in curve.edwards, curve.isogenous_edwards:
        key = SigningKey.generate(edwards)
        s, nonce_key = EdDSA(*entries_of(edwards)).expand(bytes(key))
        assert key.to_scalar() == s
        assert key.to_scalar() * edwards.generator == key.public_key().to_point()
        expanded = SigningKey.from_expanded(edwards, key.to_scalar(), nonce_key)
        assert (expanded, expanded.sign(b"m")) == (key, key.sign(b"m"))
        other_nonces = nonce_key[:-1] + bytes([nonce_key[-1] ^ 0x80])
        assert key != SigningKey.from_expanded(edwards, key.to_scalar(), other_nonces)
        assert key != SigningKey.from_expanded(edwards, -key.to_scalar(), nonce_key)


def test_the_expanded_and_blinded_keys_of_tor(vectors):
    known = {name: map(bytes.fromhex, rows) for name, rows in vectors("protocols")["tor"].items()}
    names = "EXPANDED_SECRET_KEYS PUBLIC_KEYS SELF_SIGNATURES BLINDING_PARAMS"
    names += " BLINDED_SECRET_KEYS BLINDED_PUBLIC_KEYS"
    rows = list(zip(*(known[f"ED25519_{name}"] for name in names.split()), strict=True))
    assert rows
    for secret, public, signature, parameter, blinded_secret, blinded_public in rows:
        curve = EDWARDS25519
        key = SigningKey.from_expanded(curve, Scalar.reduce(curve, secret[:32]), secret[32:])
        assert (bytes(key.public_key()), key.sign(public)) == (public, signature)

        clamped = bytes([parameter[0] & 248, *parameter[1:31], parameter[31] & 63 | 64])
        blind = Scalar.reduce(curve, clamped)
        text = b"Derive temporary signing key hash input" + secret[32:]
        nonce_key = hashlib.sha512(text).digest()[:32]
        blinded = SigningKey.from_expanded(curve, blind * key.to_scalar(), nonce_key)
        assert bytes(blinded.to_scalar()) + nonce_key == blinded_secret
        assert bytes(blind * VerifyKey.from_bytes(curve, public).to_point()) == blinded_public
        VerifyKey.from_bytes(curve, blinded_public).verify(blinded.sign(b"m"), b"m")


def test_what_an_expanded_key_refuses():
    curve, one = M506.edwards, Scalar(M506, 1)
    key = copy.deepcopy(SigningKey.from_expanded(curve, one, bytes(64)))
    formats = (lambda key, x=x: dump_key(key, x) for x in ("pem", "der", "jwk"))
    for use in bytes, SigningKey.to_bytes, SigningKey.to_private_key, *formats:
        with pytest.raises(InvalidKey, match="no seed"):
            use(key)
    with pytest.raises(TypeError, match="to_bytes"):
        pickle.dumps(key)
    for kind, cause, arguments in [
        (InvalidKey, "zero", (curve, one - 1, bytes(64))),
        (InvalidKey, "64 bytes, not 32", (curve, one, bytes(32))),
        (CurveMismatch, "m506", (E521, one, bytes(66))),
        (TypeError, "must be a Scalar", (curve, 1, bytes(64))),
        (TypeError, "EdwardsCurve", (M506, one, bytes(64))),
    ]:
        with pytest.raises(kind, match=cause):
            SigningKey.from_expanded(*arguments)

    with key:
        scalar = key.to_scalar()
    assert scalar == one == 1
    for use in bytes, SigningKey.to_scalar, SigningKey.public_key, lambda key: key.sign(b""):
        with pytest.raises(InvalidKey, match="wiped"):
            use(key)
