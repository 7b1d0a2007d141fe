"""Hybrid keys follow the rules of the other keys, and have files."""

import base64
import copy
import pickle

import pytest

from mont256 import (
    CURVE25519,
    M506,
    M510,
    CurveMismatch,
    HybridPrivateKey,
    HybridPublicKey,
    InvalidKey,
    PrivateKey,
    dump_key,
    ephemeral,
    load_key,
)
from mont256._keyfiles import asn1
from saved_keys import SAVED_AS, SURROUNDED

SEED = bytes(range(32))
KEY = HybridPrivateKey.from_bytes(M506, SEED)
PUBLIC = KEY.public_key()


def test_a_private_key_is_a_secret():
    assert (bytes(KEY), KEY.curve, repr(KEY)) == (SEED, M506, "<HybridPrivateKey mlkem1024-m506>")
    assert HybridPrivateKey.from_bytes(M506, bytearray(SEED)) == KEY
    assert KEY not in (
        HybridPrivateKey.from_bytes(M510, SEED),
        HybridPrivateKey.generate(M506),
        SEED,
    )
    with pytest.raises(TypeError, match="to_bytes"):
        pickle.dumps(KEY)
    with pytest.raises(TypeError, match="unhashable"):
        hash(KEY)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_wiping_ends_every_use_of_that_copy_alone(duplicate):
    secret, sent = PUBLIC.encapsulate()
    with duplicate(KEY) as key:
        assert key.decapsulate(sent) == secret
    for use in (
        key.to_bytes,
        key.public_key,
        key.__enter__,
        lambda: key.decapsulate(sent),
        lambda: key == KEY,
        lambda: KEY.__eq__(key),
        lambda: duplicate(key),
        lambda: dump_key(key, "age"),
    ):
        with pytest.raises(InvalidKey, match="wiped"):
            use()
    key.wipe()
    assert (key.curve, repr(key), KEY.decapsulate(sent)) == (M506, repr(KEY), secret)


def test_a_public_key_is_a_value_that_keeps_its_bytes():
    data = bytes(PUBLIC)
    respelled = HybridPublicKey.from_bytes(M506, given := data[:-1] + bytes([data[-1] | 0x80]))
    assert (len(data), bytes(respelled), respelled.curve) == (1568 + 64, given, M506)
    assert len({PUBLIC, respelled, pickle.loads(pickle.dumps(PUBLIC)), copy.deepcopy(PUBLIC)}) == 1
    other = bytes(HybridPrivateKey.generate(M506).public_key())
    for mixed in data[:1568] + other[1568:], other[:1568] + data[1568:]:
        assert HybridPublicKey.from_bytes(M506, mixed) != PUBLIC
    assert b"._" not in pickle.dumps(PUBLIC)


def test_bad_bytes_and_curves_are_named():
    data = bytes(PUBLIC)
    for kind, wrong, cause in [
        (HybridPrivateKey, SEED * 2, "32 bytes, not 64"),
        (HybridPublicKey, data[:-1], "1632 bytes, not 1631"),
        (HybridPublicKey, b"\xff" * 2 + data[2:], "below 3329"),
        (HybridPublicKey, data[:1568] + bytes(64), "small order"),
    ]:
        with pytest.raises(InvalidKey, match=cause):
            kind.from_bytes(M506, wrong)
        for curve in M506.edwards, ephemeral.generate(80, seed=SEED):
            with pytest.raises(TypeError, match="MontgomeryCurve"):
                kind.from_bytes(curve, wrong)
        with pytest.raises(TypeError, match="cannot be called"):
            kind()
    with pytest.raises(TypeError, match="must be a PublicKey"):
        PrivateKey.generate(M506).exchange(PUBLIC)


def test_the_files_of_x_wing_are_those_of_its_draft():
    """The private key of its example, and the start and the end of its public key."""
    key = HybridPrivateKey.from_bytes(CURVE25519, SEED)
    private, public = (base64.b64encode(dump_key(x, "der")) for x in (key, key.public_key()))
    assert private == b"MDQCAQAwDQYLKwYBBAGD5i2ByHoEIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f"
    assert public.startswith(b"MIIE1DANBgsrBgEEAYPmLYHIegOCBMEAb1QJigoOZBFGYUtpYLpg2GA9YvRH")
    assert public.endswith(b"+vfx+9B12rNE6dfRRmRygfu6ezxWyv1YM7epMOxCBufDptd2T+gdeg==")


@pytest.mark.parametrize("format", ["pem", "der", "age"])
def test_files_read_back(curve, format):
    private = HybridPrivateKey.generate(curve)
    for key in private, private.public_key():
        assert load_key(dump_key(key, format), curve=curve) == key


def test_the_layout_of_the_other_files():
    info = asn1.decode(dump_key(KEY, "der"), asn1.PRIVATE_KEY)
    assert asn1.oid_of(info["algorithm"]) == "2.25.320264367111198927117149347022978961773.4.506"
    assert bytes(info["key"]) == SEED


@pytest.mark.parametrize("format", ["pem", "age"])
@pytest.mark.parametrize("save", SAVED_AS | SURROUNDED)
def test_a_file_loads_however_it_was_saved(format, save):
    for key in KEY, PUBLIC:
        assert load_key((SAVED_AS | SURROUNDED)[save](dump_key(key, format).decode())) == key


@pytest.mark.uninstrumented
def test_passwords_pairs_and_refusals():
    assert load_key(dump_key(KEY, password="pw"), password="pw") == KEY
    assert load_key(dump_key(PUBLIC) + dump_key(KEY)) == KEY
    with pytest.raises(CurveMismatch):
        load_key(dump_key(KEY), curve=M510)
    with pytest.raises(InvalidKey, match="truncated"):
        load_key(dump_key(KEY, "der")[:-3])
    with pytest.raises(ValueError, match="no JWK"):
        dump_key(PUBLIC, "jwk")
