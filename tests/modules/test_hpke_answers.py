"""HPKE against the published answers, two other libraries, the twin and what users have stored."""

import hashlib
import json
import pickle

import pyhpke
import pytest
from cryptography.hazmat.primitives import hpke as theirs
from cryptography.hazmat.primitives.asymmetric import mlkem, x25519

from mont256 import (
    CURVE448,
    CURVE25519,
    HybridPrivateKey,
    HybridPublicKey,
    PrivateKey,
    PublicKey,
    dump_key,
    ephemeral,
    hpke,
    load_key,
)
from mont256.reference._cubic import Cubic
from planned import plan_randomness
from saved_keys import FIXTURES, encryption_keys
from textbook import hpke as twin

CURVES = {0x20: CURVE25519, 0x21: CURVE448}
KDFS = {1: "sha256", 2: "sha384", 3: "sha512"}
AEADS = {1: "aes128gcm", 2: "aes256gcm", 3: "chacha20poly1305", 0xFFFF: None}
PSK = {"psk": bytes(range(32)), "psk_id": b"ours"}


def unhex(value):
    if isinstance(value, dict):
        return {name: unhex(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(unhex, value))
    return bytes.fromhex(value) if isinstance(value, str) else value


def options_of(v):
    named = {"kdf": KDFS[v["kdf_id"]], "aead": AEADS[v["aead_id"]]}
    return named | {name: v.get(name, b"") for name in ("info", "psk", "psk_id")}


def check_receiver(receiver, v):
    for m in v["encryptions"]:
        assert receiver.unseal(m["ct"], aad=m["aad"]) == m["pt"]
    for e in v["exports"]:
        assert receiver.export(e["exporter_context"], e["L"]) == e["exported_value"]


@pytest.mark.uninstrumented
def test_rfc_9180_as_sender(vectors, in_child):
    in_child(
        check_senders, [v for v in unhex(vectors("rfc9180")["vectors"]) if v["kem_id"] in CURVES]
    )


def check_senders(cases):
    assert cases
    for v in cases:
        curve = CURVES[v["kem_id"]]
        recipient = PublicKey.from_bytes(curve, v["pkRm"])
        origin = PrivateKey.from_bytes(curve, v["skSm"]) if "skSm" in v else None
        plan_randomness(v["skEm"] * 2)
        sender = hpke.Sender(recipient, sender=origin, **options_of(v))
        assert sender.encapsulated == v["enc"]
        for m in v["encryptions"]:
            assert sender.seal(m["pt"], aad=m["aad"]) == m["ct"]
        for e in v["exports"]:
            assert sender.export(e["exporter_context"], e["L"]) == e["exported_value"]
        assert origin is not None or recipient.encapsulate() == (v["shared_secret"], v["enc"])


def test_rfc_9180(vectors):
    cases = [v for v in unhex(vectors("rfc9180")["vectors"]) if v["kem_id"] in CURVES]
    assert {(v["kem_id"], v["mode"]) for v in cases} == {(k, m) for k in CURVES for m in range(4)}
    for v in cases:
        curve, roles = CURVES[v["kem_id"]], "RES" if "ikmS" in v else "RE"
        keys = {role: hpke.derive_private_key(curve, v[f"ikm{role}"]) for role in roles}
        for role, key in keys.items():
            assert (bytes(key), bytes(key.public_key())) == (v[f"sk{role}m"], v[f"pk{role}m"])

        origin = keys["S"].public_key() if "S" in keys else None
        check_receiver(hpke.Receiver(keys["R"], v["enc"], sender=origin, **options_of(v)), v)
        if origin is None:
            assert keys["R"].decapsulate(v["enc"]) == v["shared_secret"]


def test_x_wing(vectors):
    [v] = unhex(vectors("protocols")["xwing"])
    key = HybridPrivateKey.from_bytes(CURVE25519, v["sk"])
    assert bytes(key.public_key()) == v["pk"]
    assert key.decapsulate(v["ct"]) == v["ss"]
    assert twin.HybridKem(dh_of(CURVE25519)).decapsulate(v["sk"], v["ct"]) == v["ss"]

    [v] = [v for v in unhex(vectors("rfc9180")["vectors"]) if v["kem_id"] == 0x647A]
    key = HybridPrivateKey.from_bytes(CURVE25519, v["skRm"])
    assert key.public_key() == HybridPublicKey.from_bytes(CURVE25519, v["pkRm"])
    check_receiver(hpke.Receiver(key, v["enc"], **options_of(v)), v)


def their_x_wing_key(seed):
    expanded = hashlib.shake_256(seed).digest(96)
    return theirs.MLKEM768X25519PrivateKey(
        mlkem.MLKEM768PrivateKey.from_seed_bytes(expanded[:64]),
        x25519.X25519PrivateKey.from_private_bytes(expanded[64:]),
    )


@pytest.mark.parametrize(
    ("aead", "their_aead"),
    [
        ("aes128gcm", "AES_128_GCM"),
        ("aes256gcm", "AES_256_GCM"),
        ("chacha20poly1305", "CHACHA20_POLY1305"),
    ],
)
@pytest.mark.parametrize("kdf", KDFS.values())
@pytest.mark.parametrize(
    ("kind", "kem", "their_key"),
    [
        (PrivateKey, "X25519", x25519.X25519PrivateKey.from_private_bytes),
        (HybridPrivateKey, "MLKEM768_X25519", their_x_wing_key),
    ],
)
def test_both_ways_with_cryptography(kind, kem, their_key, kdf, aead, their_aead):
    key, options = kind.generate(CURVE25519), {"info": b"i", "kdf": kdf, "aead": aead}
    other, their_kdf = their_key(bytes(key)), getattr(theirs.KDF, f"HKDF_{kdf.upper()}")
    suite = theirs.Suite(getattr(theirs.KEM, kem), their_kdf, getattr(theirs.AEAD, their_aead))
    assert suite.decrypt(hpke.seal(key.public_key(), b"to", **options), other, b"i") == b"to"
    assert hpke.unseal(key, suite.encrypt(b"fro", other.public_key(), b"i"), **options) == b"fro"


@pytest.mark.parametrize("psk", [{}, PSK], ids=["", "psk"])
@pytest.mark.parametrize("auth", [False, True], ids=["", "auth"])
@pytest.mark.parametrize(
    ("kem", "kdf", "aead"), [(0x20, 1, 3), (0x20, 2, 1), (0x21, 3, 3), (0x21, 2, 2)]
)
def test_both_ways_with_pyhpke(kem, kdf, aead, auth, psk):
    suite = pyhpke.CipherSuite.new(pyhpke.KEMId(kem), pyhpke.KDFId(kdf), pyhpke.AEADId(aead))
    bob, alice = (hpke.derive_private_key(CURVES[kem], ikm * 64) for ikm in (b"b", b"a"))
    their_bob, their_alice = (suite.kem.derive_key_pair(ikm * 64) for ikm in (b"b", b"a"))
    options = {"info": b"i", "kdf": KDFS[kdf], "aead": AEADS[aead], **psk}

    sender = hpke.Sender(bob.public_key(), sender=alice if auth else None, **options)
    their_receiver = suite.create_recipient_context(
        sender.encapsulated,
        their_bob.private_key,
        b"i",
        their_alice.public_key if auth else None,
        **psk,
    )
    encapsulated, their_sender = suite.create_sender_context(
        their_bob.public_key, b"i", their_alice.private_key if auth else None, **psk
    )
    origin = alice.public_key() if auth else None
    receiver = hpke.Receiver(bob, encapsulated, sender=origin, **options)
    for message in b"", b"one", bytes(1000):
        assert their_receiver.open(sender.seal(message, aad=b"a"), b"a") == message
        assert receiver.unseal(their_sender.seal(message, b"a"), aad=b"a") == message
    assert sender.export(b"c", 100) == their_receiver.export(b"c", 100)
    assert receiver.export(b"c", 100) == their_sender.export(b"c", 100)


def dh_of(curve):
    return twin.Dh(curve.name, Cubic(curve.p, curve.A, 1, 0), curve.cofactor, curve.base_u)


def check_sender(kem, secret_of, sender, **options):
    context = twin.Context(kem, secret_of(sender.encapsulated), **options)
    assert [sender.seal(b"m", aad=b"a") for _ in "12"] == [
        context.seal(n, b"m", b"a") for n in (0, 1)
    ]
    assert sender.export(b"c", 150) == context.export(b"c", 150)


def check_plain(curve, dh):
    kem, alice = twin.DhKem(dh), PrivateKey.generate(curve)
    bob = hpke.derive_private_key(curve, b"ikm" * 30)
    assert bytes(bob) == kem.derive_private_key(b"ikm" * 30)
    check_sender(kem, lambda sent: kem.decapsulate(bytes(bob), sent), hpke.Sender(bob.public_key()))

    options = {"info": b"i", "kdf": "sha384", "aead": "aes256gcm", **PSK}
    check_sender(
        kem,
        lambda sent: kem.decapsulate(bytes(bob), sent, bytes(alice.public_key())),
        hpke.Sender(bob.public_key(), sender=alice, **options),
        has_sender=True,
        **options,
    )
    sealed = hpke.seal(bob.public_key(), b"m", sender=alice, **options)
    assert hpke.unseal(bob, sealed, sender=alice.public_key(), **options) == b"m"


def test_plain_keys_against_the_twin(curve, family):
    check_plain(family, dh_of(curve))


@pytest.mark.parametrize("cofactor", [1, 4])
def test_ephemeral_curves_against_the_twin(cofactor):
    curve = ephemeral.generate(81, seed=bytes(32), cofactor=cofactor)
    terms = (0, *curve.coefficients) if cofactor == 1 else (*curve.coefficients, 1, 0)
    check_plain(curve, twin.Dh(curve.name, Cubic(curve.p, *terms), cofactor, curve.base_x))


def test_hybrid_keys_against_the_twin(curve, family):
    kem, key = twin.HybridKem(dh_of(curve)), HybridPrivateKey.generate(family)
    assert bytes(key.public_key()) == kem.public_key(bytes(key))
    secret, sent = key.public_key().encapsulate()
    assert secret == key.decapsulate(sent) == kem.decapsulate(bytes(key), sent)
    sender = hpke.Sender(key.public_key(), **PSK)
    check_sender(kem, lambda sent: kem.decapsulate(bytes(key), sent), sender, **PSK)


STORED = json.loads((FIXTURES / "encryption.json").read_text())


@pytest.mark.parametrize("name", STORED)
def test_what_users_have_stored_still_opens(name):
    """Never regenerate these. Three curves also have their public files."""
    key, stored = encryption_keys()[name], STORED[name]
    assert hpke.unseal(key, bytes.fromhex(stored["sealed"]), info=b"stored") == name.encode()
    for kind, value in ("private", key), ("public", key.public_key()):
        for format, text in stored.get(kind, {}).items():
            assert load_key(text) == value
            assert dump_key(value, format) == text.encode()
    if "pickle" in stored:
        assert pickle.loads(bytes.fromhex(stored["pickle"])) == key.public_key()
