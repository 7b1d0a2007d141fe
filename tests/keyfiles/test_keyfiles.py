"""Key files: what is written, the published vectors, and files as people save them."""

import json

import pytest

from mont256 import (
    CURVE448,
    EDWARDS25519,
    M506,
    CurveMismatch,
    InvalidKey,
    PrivateKey,
    SigningKey,
    dump_key,
    load_key,
)
from mont256._keyfiles import algorithms, asn1, der, jwk, pbes2
from saved_keys import FIXTURES, PASSWORD, SAVED_AS, SURROUNDED, private_keys

KEYS = {key.curve.name: key for key in private_keys()}
STORED = json.loads((FIXTURES / "keys.json").read_text())
ARC = "2.25.320264367111198927117149347022978961773"


@pytest.mark.parametrize("name", STORED)
def test_the_files_of_the_first_release_load_and_are_still_written(name):
    """Never regenerate these."""
    files = STORED[name]
    for kind, key in ("private", KEYS[name]), ("public", KEYS[name].public_key()):
        for format, stored in files[kind].items():
            data = bytes.fromhex(stored) if format == "der" else stored.encode()
            assert bytes(load_key(data, curve=key.curve, password="ignored")) == bytes(key)
            assert load_key(data) == key
            assert dump_key(key, format) == data


@pytest.mark.parametrize("file", ["m506.locked.pem", "m506-edwards.locked.der"])
@pytest.mark.uninstrumented
def test_the_locked_files_of_the_first_release_load(file):
    key = load_key((FIXTURES / file).read_bytes(), password=PASSWORD.encode())
    assert key == KEYS[file.partition(".")[0]]


@pytest.mark.parametrize(
    ("name", "crv", "oid"),
    [
        ("m506", "m506", f"{ARC}.1.506"),
        ("m506-edwards", "m506-edwards", f"{ARC}.2.506"),
        ("curve25519-isogenous", "curve25519-isogenous", f"{ARC}.3.255"),
        ("e521", "Ed521", "1.3.6.1.4.1.44588.2.1"),
    ],
)
def test_the_identifiers(name, crv, oid):
    key = KEYS[name].public_key()
    assert json.loads(dump_key(key, "jwk"))["crv"] == crv
    assert asn1.oid_of(asn1.decode(dump_key(key, "der"), asn1.PUBLIC_KEY)["algorithm"]) == oid


def test_no_two_curves_share_an_identifier():
    assert len(der.BY_OID) == len(algorithms.algorithms_in("der")) == 66
    assert len(jwk.BY_CRV) == len(algorithms.algorithms_in("jwk")) == 33


@pytest.mark.uninstrumented
def test_a_password_gives_the_documented_scheme():
    data = dump_key(KEYS["m506"], "der", password=PASSWORD)
    scheme = asn1.parameters(asn1.decode(data, asn1.LOCKED_KEY)["algorithm"], asn1.PBES2)
    kdf = asn1.parameters(scheme["kdf"], asn1.PBKDF2)
    assert (int(kdf["rounds"]), len(kdf["salt"])) == (600_000, 16)
    assert asn1.oid_of(kdf["prf"]) == "1.2.840.113549.2.9"
    assert asn1.leading_oid(bytes(scheme["cipher"])) == "2.16.840.1.101.3.4.1.42"
    assert load_key(data, password=PASSWORD) == KEYS["m506"]


def test_rfc_8410(vectors):
    known = vectors("rfc8410")
    items = {item["name"]: item for item in known["items"]}
    assert len(items) == 8
    for name, item in items.items():
        for data in item["pem"], bytes.fromhex(item["der"]):
            if item["valid"] is False or "certificate" in name:
                with pytest.raises(InvalidKey, match=r"certificate|must be 32 bytes"):
                    load_key(data)
            elif name.startswith("ed25519"):
                assert bytes(load_key(data)).hex() == known["_".join(name.split("_")[:2])]
            else:  # with ring's tag
                assert bytes(load_key(data).public_key()).hex() in item["der"]
    for name in "ed25519_public", "ed25519_private_v1":
        assert dump_key(load_key(items[name]["pem"])).decode().strip() == items[name]["pem"].strip()


def test_rfc_8037(vectors):
    known = vectors("rfc8037")
    for kind in "private", "public":
        key = load_key(json.dumps(known["ed25519"][f"{kind}_jwk"]), curve=EDWARDS25519)
        assert bytes(key).hex() == known["ed25519"][kind]
        assert json.loads(dump_key(key, "jwk")) == known["ed25519"][f"{kind}_jwk"]
    for row in known["x25519"], known["x448"]:
        peer = load_key(json.dumps(row["recipient_jwk"]))
        key = PrivateKey.from_bytes(peer.curve, bytes.fromhex(row["ephemeral_private"]))
        assert key.exchange(peer).hex() == row["z"]
        assert json.loads(dump_key(key.public_key(), "jwk")) == row["ephemeral_jwk"]


@pytest.mark.parametrize("saved", SAVED_AS | SURROUNDED)
def test_a_pem_file_loads_however_it_was_saved(saved, monkeypatch):
    monkeypatch.setattr(pbes2, "_ROUNDS", 2)
    key, save = KEYS["m506"], (SAVED_AS | SURROUNDED)[saved]
    for value, password in (key, None), (key.public_key(), None), (key, PASSWORD):
        text = dump_key(value, password=password).decode()
        assert load_key(save(text), password=password) == value


@pytest.mark.parametrize("saved", SAVED_AS)
def test_a_jwk_loads_however_it_was_saved(saved):
    key = KEYS["edwards448"]
    extra = {"kid": "C:\\new\nkey", "use": "sig", "x5c": [dump_key(key).decode()], "keys": []}
    members = json.loads(dump_key(key, "jwk")) | extra
    for value in members, {"keys": [members]}:
        assert load_key(SAVED_AS[saved](json.dumps(value, indent=2) + "\n")) == key


def test_text_around_a_jwk_and_escaped_slashes_are_ignored():
    key = PrivateKey.from_bytes(M506, b"\xff" * 64)
    assert load_key(b"My key:\n```json\n" + dump_key(key, "jwk") + b"```\n") == key
    assert load_key(dump_key(key).replace(b"/", b"\\/")) == key


def test_the_curve_can_be_required():
    with pytest.raises(CurveMismatch, match="on m506; expected curve448"):
        load_key(dump_key(KEYS["m506"]), curve=CURVE448)
    with pytest.raises(TypeError, match="must be a curve"):
        load_key(dump_key(KEYS["m506"]), curve="m506")


def test_what_cannot_be_written_is_refused():
    key = SigningKey.generate(M506.edwards)
    for arguments, password, cause in [
        ((key, "PEM"), None, "format must be"),
        ((key,), "", "must not be empty"),
        ((key,), "\udc80", "not valid Unicode"),
        ((key, "jwk"), "secret", "only a private key in PEM or DER"),
        ((key.public_key(),), "", "only a private key in PEM or DER"),
    ]:
        with pytest.raises(ValueError, match=cause):
            dump_key(*arguments, password=password)
    with pytest.raises(TypeError, match="the key must be"):
        dump_key(bytes(key))
    key.wipe()
    with pytest.raises(InvalidKey, match="wiped"):
        dump_key(key)
