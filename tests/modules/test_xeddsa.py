"""XEdDSA against its twin and the `xeddsa` package."""

import hashlib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mont256 import (
    CURVE448,
    CURVE25519,
    EDWARDS25519,
    CurveMismatch,
    InvalidKey,
    InvalidSignature,
    PrivateKey,
    PublicKey,
    SigningKey,
    _native,
    xeddsa,
)
from mont256.reference._montgomery import clamp
from textbook.eddsa import EdDSA
from textbook.xeddsa import XEdDSA
from twins import entries_of, few_examples, twin_of
from values import awkward, encode, is_on_twist

TWIN = XEdDSA(EdDSA(*entries_of(EDWARDS25519)))
KEY, Q = PrivateKey.from_bytes(CURVE25519, bytes(range(32))), CURVE25519.order


def verdict(public, signature, message):
    """Ours, which must be the twin's."""
    is_valid = False
    with suppress(InvalidSignature):
        is_valid = (
            xeddsa.verify(PublicKey.from_bytes(CURVE25519, public), signature, message) is None
        )
    assert is_valid == TWIN.verify(public, signature, message)
    return is_valid


@given(k=awkward(Q, 2**255), message=st.binary(), random=st.binary(min_size=64, max_size=64))
def test_against_the_twin(k, message, random):
    key = PrivateKey.from_bytes(CURVE25519, encode(CURVE25519, k))
    signature = xeddsa.sign(key, message, random=random)
    assert signature == TWIN.sign(clamp(CURVE25519, k), message, random)
    assert verdict(bytes(key.public_key()), signature, message)
    assert not verdict(bytes(key.public_key()), signature, message + b"!")


@few_examples
@given(k=awkward(Q, 2**255))
def test_on_each_back_end(on_backend, k):
    key = PrivateKey.from_bytes(on_backend(CURVE25519), encode(CURVE25519, k))
    signature = _native.xeddsa_sign(key, b"m", False, bytes(64))
    assert signature == TWIN.sign(clamp(CURVE25519, k), b"m", bytes(64))
    _native.xeddsa_verify(key.curve, bytes(key.public_key()), signature, b"m")


def test_both_ways_with_the_xeddsa_package():
    peer = pytest.importorskip("xeddsa")  # which the emulated platforms lack
    signs = set()
    for n in range(16):
        private = hashlib.sha256(message := bytes(n)).digest()
        public = (key := PrivateKey.from_bytes(CURVE25519, private)).public_key()
        signs.add(peer.priv_to_ed25519_pub(private)[-1] >> 7)
        theirs = peer.ed25519_priv_sign(peer.priv_force_sign(private, False), message)
        xeddsa.verify(public, theirs, message)
        verify_key = peer.curve25519_pub_to_ed25519_pub(bytes(public), False)
        assert peer.ed25519_verify(xeddsa.sign(key, message), verify_key, message)
    assert signs == {0, 1}


def test_a_signature_of_libsignal():
    """From the tests of its curve25519.rs. The top bit of S is set."""
    public = bytes.fromhex("ab7e717d4a163b7d9a1d8071dfe9dcf8cdcd1cea3339b6356be84d887e322c64")
    message = bytes.fromhex("05edce9d9c415ca78cb7252e72c2c4a554d3eb29485a0e1d503118d1a82d99fb4a")
    signature = bytes.fromhex(
        "5de88ca9a89b4a115da79109c67c9c7464a3e4180274f1cb8c63c2984e286dfb"
        "ede82deb9dcd9fae0bfbb821569b3d9001bd8130cd11d486cef047bd60b86e88"
    )
    assert verdict(public, signature, message)
    assert not verdict(public, signature[:-1] + b"\x08", message)


def test_the_sign_of_the_key_may_be_in_the_top_bit_of_s():
    signs = set()
    for n in range(12):
        signer = SigningKey.from_bytes(EDWARDS25519, bytes([n]) * 32)
        signs.add(sign := bytes(signer.public_key())[-1] & 0x80)
        signature, public = bytearray(signer.sign(b"m")), signer.to_private_key().public_key()
        for bit in 0, 0x80:
            signature[-1] = signature[-1] & 0x7F | bit
            assert verdict(bytes(public), bytes(signature), b"m") == (bit == sign)
    assert len(signs) == 2


def test_the_rules_of_the_specification():
    public, signature = bytes(KEY.public_key()), xeddsa.sign(KEY, b"m", random=bytes(64))
    R, s = signature[:32], int.from_bytes(signature[32:], "little")
    assert verdict(public, R + encode(CURVE25519, s + Q), b"m")
    for wrong in s + 2 * Q, s + 2**255:
        assert not verdict(public, R + encode(CURVE25519, wrong), b"m")
    assert not verdict(public[:-1] + bytes([public[-1] | 0x80]), signature, b"m")
    assert is_on_twist(CURVE25519, 2)
    assert not verdict(encode(CURVE25519, 2), signature, b"m")

    group, a = TWIN.group, int(KEY.to_scalar())
    a = -a if TWIN.scheme.encode_multiple(a)[-1] >> 7 else a
    for torsion in twin_of(EDWARDS25519).torsion:  # with R of small order, and so r = 0
        R = group.encode(torsion)
        S = encode(CURVE25519, TWIN.hash(R + TWIN.scheme.encode_multiple(a) + b"m") * a % Q)
        assert verdict(public, R + S, b"m") == (torsion == group.identity)


def test_bad_arguments():
    assert xeddsa.sign(KEY, b"") != xeddsa.sign(KEY, b"")
    other, public = PrivateKey.generate(CURVE448), KEY.public_key()
    with PrivateKey.generate(CURVE25519) as wiped:
        pass
    for kind, cause, call in [
        (CurveMismatch, "not curve448", lambda: xeddsa.sign(other, b"")),
        (CurveMismatch, "not curve448", lambda: xeddsa.verify(other.public_key(), bytes(64), b"")),
        (TypeError, "a PrivateKey", lambda: xeddsa.sign(SigningKey.generate(EDWARDS25519), b"")),
        (TypeError, "a PublicKey", lambda: xeddsa.verify(KEY, bytes(64), b"")),
        (TypeError, "the message", lambda: xeddsa.verify(public, b"", "text")),
        (ValueError, "64 bytes, not 0", lambda: xeddsa.sign(KEY, b"", random=b"")),
        (InvalidSignature, "64 bytes, not 63", lambda: xeddsa.verify(public, bytes(63), b"")),
        (InvalidKey, "wiped", lambda: xeddsa.sign(wiped, b"")),
    ]:
        with pytest.raises(kind, match=cause):
            call()
