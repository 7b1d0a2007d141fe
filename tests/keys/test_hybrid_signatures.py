"""Composite ML-DSA: the draft's answers, and that a signature needs both of its parts."""

import base64
import copy
import io
import json
import pickle

import pytest
from cryptography import exceptions

import mont256
from mont256 import (
    EDWARDS448,
    EDWARDS25519,
    M506,
    HybridSigningKey,
    HybridVerifyKey,
    InvalidKey,
    InvalidSignature,
    SigningKey,
    VerifyKey,
    dump_key,
    load_key,
)
from own_curves import TOYS, defined
from saved_keys import FIXTURES
from textbook.composite import Composite
from twins import entries_of

CURVE = M506.edwards
on_three = pytest.mark.parametrize(
    "edwards", [EDWARDS25519, EDWARDS448, CURVE], ids=lambda x: x.name
)


@pytest.mark.parametrize(("row", "edwards"), list(enumerate([EDWARDS25519, EDWARDS448])))
def test_the_answers_of_the_draft(vectors, row, edwards):
    given = vectors("composite")
    known = {name: base64.b64decode(x) for name, x in given["tests"][row].items() if name != "tcId"}
    message, signer = (
        base64.b64decode(given["m"]),
        HybridSigningKey.from_bytes(edwards, known["sk"]),
    )
    assert (bytes(signer), bytes(signer.public_key())) == (known["sk"], known["pk"])
    assert dump_key(signer, "der") == known["sk_pkcs8"]
    assert load_key(known["sk_pkcs8"]) == signer
    HybridVerifyKey.from_bytes(edwards, known["pk"]).verify(known["s"], message)
    assert signer.sign(message).endswith(known["s"][-2 * edwards.point_size :])


def test_stored_keys_and_signatures_still_hold():
    """Add to, and never regenerate, this file."""
    for stored in json.loads((FIXTURES / "hybrid-signatures.json").read_text()):
        signer, verifier = load_key(stored["private"]), load_key(stored["public"])
        assert signer.public_key() == verifier == pickle.loads(base64.b64decode(stored["pickle"]))
        verifier.verify(base64.b64decode(stored["signature"]), b"stored", context=b"context")


@on_three
def test_neither_half_verifies_alone(edwards):
    signer, other = (HybridSigningKey.generate(edwards) for _ in range(2))
    cut, private, scheme = -2 * edwards.point_size, bytes(signer), Composite(*entries_of(edwards))
    signature, verifier = signer.sign(b"m"), signer.public_key()
    first, second = signature[:cut], signature[cut:]
    plain, mldsa_key = SigningKey.from_bytes(edwards, private[32:]), scheme.mldsa_key(private[:32])
    verifier.verify(first + second, b"m")
    for forged in (
        first,
        second,
        first + bytes(len(second)),
        bytes(len(first)) + second,
        first + other.sign(b"m")[cut:],
        other.sign(b"m")[:cut] + second,
        first + signer.sign(b"other")[cut:],
        signer.sign(b"other")[:cut] + second,
        mldsa_key.sign(b"m") + plain.sign(b"m"),
    ):
        with pytest.raises(InvalidSignature):
            verifier.verify(forged, b"m")
    for prehash in False, True:
        with pytest.raises(InvalidSignature):
            plain.public_key().verify(second, b"m", prehash=prehash)
    for context in None, scheme.label:
        with pytest.raises(exceptions.InvalidSignature):
            mldsa_key.public_key().verify(first, b"m", context)


@on_three
def test_the_message_and_the_context_are_bound(edwards):
    signer, text = HybridSigningKey.generate(edwards), bytes(3 << 20)
    signature = signer.sign(io.BytesIO(text), context=255 * b"c")
    for verifier in signer.public_key(), signer.public_key().precomputed():
        for message in text, bytearray(text), io.BytesIO(text):
            verifier.verify(bytearray(signature), message, context=255 * b"c")
        for message, context in (text, b""), (text + b"!", 255 * b"c"):
            with pytest.raises(InvalidSignature, match="not that of this key"):
                verifier.verify(signature, message, context=context)
    with pytest.raises(ValueError, match="at most 255"):
        signer.sign(b"", context=bytes(256))


def test_every_curve_has_key_files_with_an_oid_of_its_own():
    for edwards in mont256.edwards_curves():
        signer = HybridSigningKey.generate(edwards)
        for key in signer, signer.public_key():
            assert load_key(dump_key(key), curve=edwards, type=type(key)) == key
    assert load_key(dump_key(signer, "der", password="p"), password="p") == signer
    for format in "jwk", "age":
        with pytest.raises(ValueError, match="use pem or der"):
            dump_key(signer, format)


def test_keys_follow_the_rules_of_other_keys():
    private = bytearray(range(96))
    signer = HybridSigningKey.from_bytes(CURVE, private)
    private.clear()  # so no view of it is left
    kept, verifier, seeds = copy.copy(signer), signer.public_key(), bytes(signer)
    for changed in b"\1" + seeds[1:], seeds[:-1] + b"\1":
        assert HybridSigningKey.from_bytes(CURVE, changed) != signer
    assert signer != SigningKey.from_bytes(CURVE, seeds[32:])
    assert {verifier, pickle.loads(pickle.dumps(verifier)), verifier.precomputed()} == {verifier}
    assert repr(signer) == "<HybridSigningKey m506-edwards>"
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(signer)
    with signer:
        assert signer == kept
    for use in signer.to_bytes, signer.public_key, lambda: signer.sign(b""), lambda: signer == kept:
        with pytest.raises(InvalidKey, match="wiped"):
            use()
    verifier.verify(kept.sign(b""), b"")


def test_bad_keys_are_named():
    public = bytes(HybridSigningKey.generate(CURVE).public_key())
    identity = bytes(0 * CURVE.generator)
    for call, error, cause in [
        (lambda: HybridSigningKey.generate(M506), TypeError, "Edwards"),
        (lambda: HybridSigningKey.from_bytes(CURVE, bytes(64)), InvalidKey, "96 bytes, not 64"),
        (lambda: HybridVerifyKey.from_bytes(CURVE, public[-64:]), InvalidKey, "2656 bytes"),
        (lambda: HybridVerifyKey.from_bytes(CURVE, public[:-64] + identity), InvalidKey, "order"),
        (lambda: VerifyKey.from_bytes(CURVE, public), InvalidKey, "64 bytes"),
        (
            lambda: HybridSigningKey.generate(defined(TOYS["cofactor 4"]).edwards),
            ValueError,
            "no hybrid",
        ),
    ]:
        with pytest.raises(error, match=cause):
            call()
