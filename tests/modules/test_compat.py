"""Our keys in code that was written for `cryptography`."""

import copy
import datetime
import pickle
from contextlib import suppress
from itertools import product

import joserfc.jwe
import joserfc.jwk
import joserfc.jws
import jwcrypto.jwe
import jwcrypto.jwk
import jwcrypto.jws
import jwt
import pytest
from cryptography import exceptions, x509
from cryptography.hazmat.primitives import hpke, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, x448, x25519

from mont256 import (
    CURVE448,
    CURVE25519,
    EDWARDS448,
    EDWARDS25519,
    M506,
    CurveMismatch,
    HybridPrivateKey,
    PrivateKey,
    SigningKey,
    VerifyKey,
    _native,
    dump_key,
    load_key,
)
from mont256.compat import from_cryptography, to_cryptography
from textbook.eddsa import EdDSA
from twins import entries_of, twin_of

CLASSES = {
    CURVE25519: (PrivateKey, x25519.X25519PrivateKey, x25519.X25519PublicKey),
    CURVE448: (PrivateKey, x448.X448PrivateKey, x448.X448PublicKey),
    EDWARDS25519: (SigningKey, ed25519.Ed25519PrivateKey, ed25519.Ed25519PublicKey),
    EDWARDS448: (SigningKey, ed448.Ed448PrivateKey, ed448.Ed448PublicKey),
}
PEM, PKCS8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8


def on(*curves):
    return pytest.mark.parametrize("owner", curves, ids=lambda curve: curve.name)


signing, agreeing = on(EDWARDS25519, EDWARDS448), on(CURVE25519, CURVE448)


@pytest.fixture
def ours(owner):
    return CLASSES[owner][0].generate(owner)


@pytest.fixture
def key(ours):
    return to_cryptography(ours)


@pytest.fixture
def theirs(owner, ours):
    return CLASSES[owner][1].from_private_bytes(bytes(ours))


@pytest.fixture
def calls(monkeypatch):
    """The names of our operations, as they run."""
    names = []
    for kind, name in (SigningKey, "sign"), (_native, "verify"), (PrivateKey, "exchange"):

        def spy(*arguments, name=name, method=getattr(kind, name)):  # noqa: B008
            names.append(name)
            return method(*arguments)

        monkeypatch.setattr(kind, name, spy)
    return names


@on(*CLASSES)
def test_both_ways_and_their_files(owner, ours, key, theirs):
    public = to_cryptography(ours.public_key())
    assert isinstance(key, CLASSES[owner][1])
    assert isinstance(public, CLASSES[owner][2])
    assert public == key.public_key() == theirs.public_key() == copy.deepcopy(public)
    assert public not in (CLASSES[owner][1].generate().public_key(), bytes(ours.public_key()))
    for private in key, theirs, copy.copy(key):
        assert from_cryptography(private) == ours
        assert from_cryptography(private.public_key()) == ours.public_key()

    assert key.private_bytes(PEM, PKCS8, serialization.NoEncryption()) == dump_key(ours)
    locked = key.private_bytes(PEM, PKCS8, serialization.BestAvailableEncryption(b"pw"))
    assert load_key(locked, password="pw") == ours
    info = serialization.PublicFormat.SubjectPublicKeyInfo
    assert public.public_bytes(PEM, info) == dump_key(ours.public_key())
    for value in key, public:
        with pytest.raises(TypeError):
            pickle.dumps(value)


@on(*CLASSES)
def test_a_wipe_reaches_the_adapter_and_no_copy(ours, key):
    data, copied, converted = bytes(ours), copy.copy(key), from_cryptography(key)
    ours.wipe()
    for use in key.private_bytes_raw, key.public_key, lambda: to_cryptography(ours):
        with pytest.raises(ValueError, match="wiped"):
            use()
    assert copied.private_bytes_raw() == bytes(converted) == data


@signing
def test_signatures_and_their_errors(key, theirs):
    signature = key.sign(bytearray(b"m"))
    assert signature == theirs.sign(b"m")
    for public in key.public_key(), theirs.public_key():
        public.verify(signature, b"m")
        for wrong in signature[:-1], key.sign(b""):
            with pytest.raises(exceptions.InvalidSignature):
                public.verify(wrong, b"m")
        with pytest.raises(TypeError):
            public.verify(signature, "m")


@signing
def test_crafted_signatures_get_the_verdict_of_openssl(owner):
    """With each point of small order added to the key and to R, and with R of small order."""
    twin, scheme, verdicts = twin_of(owner), EdDSA(*entries_of(owner)), set()
    group, prefix = twin.group, b"SigEd448\0\0" * (owner is EDWARDS448)

    def encoded(k, torsion):
        return group.encode(group.add(group.multiply(k, group.generator), torsion))

    def accepts(key, signature, message):
        with suppress(exceptions.InvalidSignature):
            return key.verify(signature, message) is None
        return False

    for in_key, in_R, r, message in product(twin.torsion, twin.torsion, (0, 7), (b"a", b"b")):
        A, R = encoded(5, in_key), encoded(r, in_R)
        k = int.from_bytes(scheme.hash(prefix + R + A + message, 2 * len(A)), "little")
        signature = R + ((r + 5 * k) % owner.order).to_bytes(len(A), "little")
        (ours := VerifyKey.from_bytes(owner, A)).verify(signature, message)
        verdict = accepts(CLASSES[owner][2].from_public_bytes(A), signature, message)
        assert accepts(to_cryptography(ours), signature, message) == verdict
        assert accepts(to_cryptography(ours.precomputed()), signature, message) == verdict
        verdicts.add(verdict)
    assert verdicts == {False, True}


@agreeing
def test_exchanges_and_their_errors(owner, key, theirs, calls):
    peer = CLASSES[owner][1].generate()
    assert key.exchange(peer.public_key()) == peer.exchange(key.public_key())
    assert calls == ["exchange"]
    for private in key, theirs:
        with pytest.raises(ValueError, match=r"(?i)error computing shared key"):
            private.exchange(CLASSES[owner][2].from_public_bytes(bytes(owner.key_size)))
        with pytest.raises(TypeError):
            private.exchange(ed25519.Ed25519PrivateKey.generate().public_key())


def test_other_keys_are_refused():
    for key in PrivateKey.generate(M506), SigningKey.generate(CURVE448.edwards).public_key():
        with pytest.raises(CurveMismatch, match=f"{key.curve.name}; expected one on .*25519 or"):
            to_cryptography(key)
    for wrong in HybridPrivateKey.generate(CURVE25519), ec.generate_private_key(ec.SECP256R1()):
        for function in to_cryptography, from_cryptography:
            with pytest.raises(TypeError, match="the key must be"):
                function(wrong)


@signing
def test_pyjwt(key, theirs, calls):
    token = jwt.encode({"sub": "a"}, key, "EdDSA")
    assert token == jwt.encode({"sub": "a"}, theirs, "EdDSA")
    assert jwt.decode(token, key.public_key(), ["EdDSA"]) == {"sub": "a"}
    assert calls == ["sign", "verify"]
    with pytest.raises(jwt.InvalidSignatureError):
        jwt.decode(token.replace(".eyJz", ".eyJ0"), key.public_key(), ["EdDSA"])


def okp(key):
    return joserfc.jwk.OKPKey.import_key(key)


@signing
def test_joserfc_signs(owner, key, theirs, calls):
    name = owner.name.replace("edwards", "Ed")
    token = joserfc.jws.serialize_compact({"alg": name}, b"m", okp(key), [name])
    for public in key.public_key(), theirs.public_key():
        assert joserfc.jws.deserialize_compact(token, okp(public), [name]).payload == b"m"
    assert calls == ["sign", "verify"]
    assert okp(key).as_dict(private=True) == okp(theirs).as_dict(private=True)


@agreeing
def test_joserfc_encrypts(key, calls):
    header = {"alg": "ECDH-ES", "enc": "A256GCM"}
    token = joserfc.jwe.encrypt_compact(header, b"m", okp(key.public_key()))
    assert joserfc.jwe.decrypt_compact(token, okp(key)).plaintext == b"m"
    assert calls == ["exchange"]


@signing
def test_jwcrypto_signs(key, theirs):
    (token := jwcrypto.jws.JWS(b"m")).add_signature(
        jwcrypto.jwk.JWK.from_pyca(key), protected={"alg": "EdDSA"}
    )
    for public in key.public_key(), theirs.public_key():
        (read := jwcrypto.jws.JWS()).deserialize(
            token.serialize(), jwcrypto.jwk.JWK.from_pyca(public)
        )
        assert read.payload == b"m"


@on(CURVE25519)  # `from_pyca` takes no X448 key, not even one of `cryptography`
def test_jwcrypto_encrypts(key):
    token = jwcrypto.jwe.JWE(b"m", {"alg": "ECDH-ES", "enc": "A256GCM"})
    token.add_recipient(jwcrypto.jwk.JWK.from_pyca(key.public_key()))
    (read := jwcrypto.jwe.JWE()).deserialize(token.serialize(), jwcrypto.jwk.JWK.from_pyca(key))
    assert read.payload == b"m"


@on(CURVE25519)
def test_the_hpke_of_cryptography(key, calls):
    suite = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_128_GCM)
    assert suite.decrypt(suite.encrypt(b"m", key.public_key()), key) == b"m"
    assert calls == ["exchange"]


@signing
def test_x509(key, theirs, calls):
    name, day = x509.Name.from_rfc4514_string("CN=test"), datetime.datetime(2030, 1, 1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, day, day)
    identifier = x509.SubjectKeyIdentifier.from_public_key(key.public_key())
    certificate = builder.add_extension(identifier, critical=False).sign(key, None)
    certificate.verify_directly_issued_by(certificate)
    assert certificate.public_key() == theirs.public_key()
    assert x509.CertificateSigningRequestBuilder(name).sign(key, None).is_signature_valid
    revoked = x509.CertificateRevocationListBuilder(name, day, day).sign(key, None)
    assert revoked.is_signature_valid(theirs.public_key())
    assert calls == ["sign"] * 3
