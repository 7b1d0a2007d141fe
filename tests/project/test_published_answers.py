"""docs/known-answers.json is what the reference gives, and what the package gives."""

import hashlib
import io
import json

import pytest

import mont256
from builds import ROOT
from mont256 import (
    HybridPrivateKey,
    HybridSigningKey,
    PrivateKey,
    PublicKey,
    SigningKey,
    elligator,
    ephemeral,
    files,
    hpke,
)
from textbook.composite import Composite
from twins import entries_of

TEXT = (ROOT / "docs/known-answers.json").read_text()
KNOWN = json.loads(TEXT)
MESSAGE, CONTEXT, DST, SALT, INFO = (
    bytes.fromhex(KNOWN[name]) for name in ("message", "context", "dst", "salt", "info")
)


@pytest.mark.uninstrumented
def test_the_file_is_current(python):
    assert python(ROOT / "docs/known_answers.py").stdout == TEXT


def check_encryption(key, encapsulated, known):
    receiver = hpke.Receiver(key, encapsulated, info=INFO)
    assert key.decapsulate(encapsulated).hex() == known["decapsulate"]
    assert receiver.unseal(bytes.fromhex(known["ciphertext"])) == MESSAGE
    assert receiver.export(CONTEXT, 32).hex() == known["export"]


def test_a_hybrid(curve):
    known = KNOWN["hybrid"][curve.name]
    key = HybridPrivateKey.from_bytes(curve, bytes.fromhex(known["seed"]))
    assert hashlib.sha256(bytes(key.public_key())).hexdigest() == known["sha256_of_public"]
    zeros = bytes(1088 if curve.name == "curve25519" else 1568)
    check_encryption(key, zeros + bytes.fromhex(known["peer"]), known)


@pytest.mark.parametrize("curve", mont256.edwards_curves(), ids=lambda curve: curve.name)
def test_a_hybrid_signature(curve):
    known = {name: bytes.fromhex(x) for name, x in KNOWN["hybrid_signatures"][curve.name].items()}
    signer = HybridSigningKey.from_bytes(curve, known["private"])
    assert hashlib.sha256(bytes(signer.public_key())).digest() == known["sha256_of_public"]
    signature, scheme = signer.sign(MESSAGE, context=CONTEXT), Composite(*entries_of(curve))
    first, second = signature[: -2 * curve.point_size], signature[-2 * curve.point_size :]
    assert second == known["eddsa_part"]
    scheme.mldsa_key(known["private"][:32]).public_key().verify(
        first, known["signed"], scheme.label
    )


@pytest.mark.parametrize(
    ("kem", "kind"), [("m506", PrivateKey), ("mlkem1024-m506", HybridPrivateKey)]
)
def test_a_file(kem, kind):
    private, _, whole = map(bytes.fromhex, KNOWN["files"][kem].values())
    with files.reader(
        io.BytesIO(whole), kind.from_bytes(mont256.M506, private), info=INFO
    ) as source:
        assert source.read() == MESSAGE


def check_agreement(curve, known):
    key = PrivateKey.from_bytes(curve, bytes.fromhex(known["private"]))
    peer = PublicKey.from_bytes(curve, bytes.fromhex(known["peer"]))
    assert bytes(key.public_key()).hex() == known["public"]
    assert key.exchange(peer).hex() == known["exchange"]
    assert key.derive_key(peer, salt=SALT, info=INFO).hex() == known["derive_key"]
    if curve.key_size >= 16:
        derived = hpke.derive_private_key(curve, bytes(key))
        assert bytes(derived).hex() == known["derive_private_key"]
    check_encryption(key, bytes(peer), known)


def check_hashes(curve, known):
    for function in mont256.hash_to_curve, mont256.encode_to_curve:
        assert (
            list(map(hex, function(curve, MESSAGE, dst=DST).coordinates()))
            == known[function.__name__]
        )


def test_a_family(curve):
    check_family(curve, KNOWN["montgomery"][curve.name], KNOWN["edwards"])


@pytest.mark.parametrize("known", KNOWN["custom"])
def test_a_custom_family(known):
    parameters = {name: int(value, 16) for name, value in known["parameters"].items()}
    curve = mont256.define_curve(**parameters, allow_weak=True)
    assert (curve.name, list(map(hex, curve.generator.coordinates()))) == (
        known["name"],
        known["generator"],
    )
    of_edwards = {getattr(curve, x): known[x] for x in ("edwards", "isogenous_edwards")}
    for edwards, answers in of_edwards.items():
        assert hex(edwards.d) == answers["d"]
        assert list(map(hex, edwards.generator.coordinates())) == answers["generator"]
    check_family(curve, known, {edwards.name: x for edwards, x in of_edwards.items()})


def check_family(curve, known, of_edwards):
    check_agreement(curve, known)
    check_hashes(curve, known)
    assert (
        bytes(elligator.reveal(curve, bytes.fromhex(known["representative"]))).hex()
        == known["reveal"]
    )
    for edwards in curve.edwards, curve.isogenous_edwards:
        known = of_edwards[edwards.name]
        check_hashes(edwards, known)
        signer = SigningKey.from_bytes(edwards, bytes.fromhex(known["seed"]))
        assert bytes(signer.public_key()).hex() == known["public"]
        assert signer.sign(MESSAGE).hex() == known["sign"]
        signature = signer.sign(MESSAGE, context=CONTEXT, prehash=True)
        assert signature.hex() == known["sign_with_context_and_prehash"]


@pytest.mark.uninstrumented
@pytest.mark.parametrize("name", KNOWN["groups"])
def test_a_group(name):
    group, known = getattr(mont256, name.upper()), KNOWN["groups"][name]
    assert [bytes(k * group.generator).hex() for k in range(4)] == known["multiples"]
    for function in mont256.hash_to_group, mont256.hash_to_scalar:
        assert bytes(function(group, MESSAGE, dst=DST)).hex() == known[function.__name__]


@pytest.mark.parametrize("known", KNOWN["ephemeral"])
def test_an_ephemeral_curve(known):
    options = {name: known[name] for name in ("twist_secure", "montgomery_friendly", "cofactor")}
    curve = ephemeral.generate(known["security_bits"], seed=bytes.fromhex(known["seed"]), **options)
    assert (curve.hint.hex(), hex(curve.p)) == (known["hint"], known["p"])
    check_agreement(curve, known)


def test_the_joint_seed():
    first, second, commitment, seed = map(bytes.fromhex, KNOWN["joint_seed"].values())
    assert ephemeral.joint_seed(first, second, commitment=commitment) == seed
