"""Whatever is no key gets an InvalidKey that names the cause."""

import base64
import json
import pickle
import random
import traceback

import numpy as np
import pytest

from fuzz_load_key import mutate, samples
from mont256 import (
    EDWARDS448,
    EDWARDS25519,
    M506,
    InvalidKey,
    PrivateKey,
    SigningKey,
    dump_key,
    load_key,
)
from mont256._keyfiles import asn1, cbc, pbes2, pem
from saved_keys import FIXTURES, PASSWORD

pytestmark = pytest.mark.uninstrumented

KEY = PrivateKey.from_bytes(M506, b"do not show me, " * 4)
OTHER = SigningKey.from_bytes(EDWARDS25519, bytes(32))
PEM, DER, JWK = dump_key(KEY), dump_key(KEY, "der"), json.loads(dump_key(KEY, "jwk"))
MEBIBYTE = 1 << 20
JAVA = {"oid": "1.3.101.110", "parameters": asn1.NULL}
ED448_AFTER = b"\0\0\0\tssh-ed448" + bytes(4) + bytes(EDWARDS448.generator)


def pkcs8(**changes):
    key = asn1.encode(bytes(OTHER), asn1.OCTETS)
    fields = {"version": 1, "algorithm": {"oid": "1.3.101.112"}, "key": key}
    return asn1.encode(fields | changes, asn1.PRIVATE_KEY)


BAD = {
    "empty": (b" \n", "empty"),
    "a path": ("keys/alice.pem", "not the name"),
    "two blocks": (PEM + dump_key(OTHER.public_key()), "2 keys"),
    "two in a set": (json.dumps({"keys": [JWK, JWK]}), "2 keys"),
    "two in DER": (DER + DER, "what follows it"),
    "no end": (PEM[:-30], "no END line"),
    "no beginning": (PEM[8:], "no whole BEGIN line"),
    "a line lost": (b"\n".join(PEM.split(b"\n")[:2] + PEM.split(b"\n")[3:]), "truncated"),
    "not base64": (PEM.replace(b"\n", b"\n> "), "'>', which is no base64"),
    "bare base64": (base64.b64encode(DER), "BEGIN and END"),
    "two JWKs": (dump_key(KEY, "jwk") * 2, "2 keys"),
    "an empty set": ('{"keys": []}', "no key"),
    "another label": (pem.write("EC PARAMETERS", b"\6\3+ep"), "'EC PARAMETERS'"),
    "a label of words": (
        pem.write("NEBULA X25519 PRIVATE KEY", bytes(32)).replace(b"A X", b"A \n X"),
        "'NEBULA X25519 PRIVATE KEY'",
    ),
    "PuTTY": ("PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none", "PuTTY"),
    "short DER": (DER[:-1], "truncated"),
    "short JSON": (json.dumps(JWK)[:-5], "truncated"),
    "other JSON": ('{"a": 1}', "kty"),
    "an RSA JWK": ('{"kty": "RSA"}', "RSA"),
    "a NIST JWK": ('{"kty": "EC", "crv": "P-256"}', "NIST"),
    "an unknown crv": (json.dumps(JWK | {"crv": "\x1b[0m"}), r"crv. is '\\x1b"),
    "a list for crv": (json.dumps(JWK | {"crv": []}), "crv"),
    "null for d": (json.dumps(JWK | {"d": None}), '"d"'),
    "a short d": (json.dumps(JWK | {"d": "AAAA"}), "64 bytes, not 3"),
    "a wrong x": (json.dumps(JWK | {"x": JWK["d"]}), "does not match"),
    "a wrong half": (
        pkcs8(public=asn1.bit_string(bytes(EDWARDS25519.generator))),
        "does not match",
    ),
    "version 3": (pkcs8(version=2), "version"),
    "parameters": (pkcs8(algorithm={"oid": "1.3.101.112", "parameters": b"\4\0"}), "parameters"),
    "an unknown OID": (pkcs8(algorithm={"oid": "1.2.3"}), "1.2.3"),
    "locked": ((FIXTURES / "m506.locked.pem").read_bytes(), "give its password"),
    **{f"raw {start}": (start + bytes(KEY)[1:], "from_bytes") for start in (b"0", b"{", b"\xff")},
    "bare hex": (bytes(KEY).hex() + "\n", "bare hex of 64 bytes"),
    "bare base64 of a raw key": (base64.b64encode(bytes(KEY)), "bare base64 of 64 bytes"),
    "base64 of PEM": (base64.b64encode(PEM), "whole key file, written in base64"),
    "hex of DER": (DER.hex(":"), "DER, written in hex"),
    "Python's JSON": (json.dumps(JWK)[:-1] + ",}", "JSON is malformed"),
    "an EC JWK of ours": (json.dumps(JWK | {"kty": "EC"}), 'must be "OKP"'),
    "a Brainpool JWK": ('{"kty": "EC", "crv": "BP-256"}', "BP-256"),
    "OpenPGP": (
        "-----BEGIN PGP PUBLIC KEY BLOCK-----\nComment: a-b\n\nmDME\n=AAAA\n"
        "-----END PGP PUBLIC KEY BLOCK-----",
        "OpenPGP",
    ),
    "binary OpenPGP": (b"\x98\x33\x04" + bytes(200), "OpenPGP"),
    "age": ("# created: today\nAGE-SECRET-KEY-1" + "Q" * 58, "key of age"),
    "Tor": (b"== ed25519v1-secret: type0 ==\0\0\0" + bytes(KEY), "Tor"),
    "WireGuard": ("[Interface]\nPrivateKey = AAAA", "WireGuard"),
    "a key store": (b"\xfe\xed\xfe\xed" + bytes(200), "keytool"),
    "a long key": (pkcs8(key=bytes(40)), "malformed"),
    "a key whose header makes up its length": (pkcs8(key=b"\4\x1e" + bytes(30)), "not 30"),
    "the same with Java's parameters": (pkcs8(key=b"\4\x1e" + bytes(30), algorithm=JAVA), "not 30"),
    "a bare seed": (pkcs8(key=b"\1" * 32), "malformed"),
    "DER cut to a raw key's size": (pkcs8()[:32], "truncated"),
    "DER padded to a raw key's size": (pkcs8() + b"\0", "what follows it"),
    "a brace in a string": ('{"kty": "OKP", "kid": "{",}', "JSON is malformed"),
    "base64 of an SSH line": (base64.b64encode(b"ssh-ed25519 AAAA"), "whole key file"),
    "Ed448 after its string": (b"ssh-ed448 " + base64.b64encode(ED448_AFTER), "nothing after"),
    "long DER": (pkcs8(key=b"\1" * 70_000), "above 64 KiB"),
    "too long": (PEM + bytes(MEBIBYTE), "1 MiB"),
    "far too long": (np.broadcast_to(np.uint8(0), 2**50), "1 MiB"),
    # Each of these would take hours if a pattern or a parser were quadratic.
    "dashes": (b"-" * MEBIBYTE, "BEGIN"),
    "backslashes": (b"\\" * MEBIBYTE, "no known format"),
    "beginnings": (b"-----BEGIN A-----" * (MEBIBYTE // 17), "no END line"),
    "ssh": (b"ssh-" * (MEBIBYTE // 8) + b" " * (MEBIBYTE // 2), "no known format"),
    "comments": (b"#\n" * (MEBIBYTE // 2), "all comments"),
    "escaped comments": (b"x" + b"\\n #" * (MEBIBYTE // 5), "no known format"),
    "braces in a comment": (b"# " + b'{"' * (MEBIBYTE // 3), "all comments"),
    "quotes": (b'"' + b" " * (MEBIBYTE // 2) + b'" ' * (MEBIBYTE // 5), "no known format"),
    "braces": (b"{" * MEBIBYTE, "no known format"),
    "a long remark": (b"ssh-ed25519 AAAA " + b"' " * (MEBIBYTE // 3), "OpenSSH"),
    "nested JSON": (b'{"kty":' * (MEBIBYTE // 7), "32 levels"),
    "many JWKs": (b'{"kty":1}' * (MEBIBYTE // 9), "116508 keys"),
    "nested DER": (b"\x30\x80" * (MEBIBYTE // 2), "DER"),
}


@pytest.mark.parametrize("name", BAD)
def test_the_cause_is_named_and_the_secret_is_not(name):
    data, cause = BAD[name]
    with pytest.raises(InvalidKey, match=cause) as error:
        load_key(data)
    is_cut = name in (
        "no end",
        "a line lost",
        "short DER",
        "short JSON",
        "DER cut to a raw key's size",
        "beginnings",
        "a long remark",
    )
    assert ("truncated" in str(error.value)) == is_cut
    shown = "".join(traceback.format_exception(error.value))
    for form in "do not show", bytes(KEY)[:8].hex(), base64.b64encode(bytes(KEY)).decode()[:8]:
        assert form not in shown


def test_a_wrong_password_is_named_even_if_the_padding_passes(monkeypatch):
    monkeypatch.setattr(pbes2, "_ROUNDS", 1)
    monkeypatch.setattr(pbes2.os, "urandom", bytes)
    data = dump_key(KEY, "der", password=PASSWORD)
    for guess in range(700):  # the padding passes once in 256
        with pytest.raises(InvalidKey, match="password is wrong"):
            load_key(data, password=str(guess))


def test_the_error_for_a_locked_key_is_pickled_under_its_public_name():
    with pytest.raises(InvalidKey) as error:
        load_key(BAD["locked"][0])
    assert b"_base" not in pickle.dumps(error.value)


def test_too_many_rounds_are_refused_before_any_is_run(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pbes2, "_ROUNDS", 10_000_001)
        patch.setattr(pbes2.hashlib, "pbkdf2_hmac", lambda *_: bytes(32))
        data = dump_key(KEY, password=PASSWORD)
    with pytest.raises(InvalidKey, match="10,000,000"):
        load_key(data, password=PASSWORD)


@pytest.mark.parametrize("name", samples())
def test_truncated_and_mutated_files_load_or_are_invalid_keys(name):
    (data, wrap), rng, refused = samples()[name], random.Random(name), 0
    variants = [data[:size] for size in range(len(data))] + [mutate(data, rng) for _ in range(300)]
    for variant in variants:
        try:
            load_key(wrap(variant), password=PASSWORD)
        except InvalidKey:
            refused += 1
    assert refused > len(variants) / 2


@pytest.mark.parametrize(
    ("n", "r", "p", "cause"),
    [
        (2**19, 8, 1, "256 MiB"),
        (2**14, 8, 999, "time"),
        (2, 2**20, 1, "256 MiB"),
        (3, 8, 1, "7914"),
    ],
)
def test_the_cost_of_scrypt_is_bounded(n, r, p, cause):
    cost = asn1.encode({"salt": b"salt", "n": n, "r": r, "p": p}, asn1.SCRYPT)
    cipher = {"oid": cbc.AES_256.oid, "parameters": asn1.encode(bytes(16), asn1.OCTETS)}
    scheme = {
        "kdf": {"oid": pbes2._SCRYPT, "parameters": cost},
        "cipher": asn1.encode(cipher, asn1.ALGORITHM),
    }
    algorithm = {"oid": pbes2._PBES2, "parameters": asn1.encode(scheme, asn1.PBES2)}
    data = asn1.encode({"algorithm": algorithm, "ciphertext": bytes(64)}, asn1.LOCKED_KEY)
    with pytest.raises(InvalidKey, match=cause):
        load_key(data, password=PASSWORD)
