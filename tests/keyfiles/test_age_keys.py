"""Identities and recipients of age, as key files."""

import bech32
import pytest

from mont256 import (
    CURVE25519,
    EDWARDS25519,
    M506,
    HybridPrivateKey,
    InvalidKey,
    PrivateKey,
    SigningKey,
    dump_key,
    ephemeral,
    load_key,
)

KEY = PrivateKey.from_bytes(M506, bytes(range(64)))
IDENTITY, RECIPIENT = (dump_key(key, "age").decode().strip() for key in (KEY, KEY.public_key()))


def encoded(prefix, data):
    return bech32.bech32_encode(prefix, bech32.convertbits(data, 8, 5))


@pytest.mark.parametrize(
    ("key", "identity", "recipient", "name"),
    [
        (PrivateKey.generate(CURVE25519), "age-secret-key-", "age", b""),
        (HybridPrivateKey.generate(CURVE25519), "age-secret-key-pq-", "age1pq", b""),
        (KEY, "age-plugin-mont256-", "age1mont256", b"m506\0"),
        (
            HybridPrivateKey.generate(M506),
            "age-plugin-mont256-",
            "age1mont256",
            b"mlkem1024-m506\0",
        ),
    ],
    ids=["X25519", "X-Wing", "plain", "hybrid"],
)
def test_the_lines(key, identity, recipient, name):
    private, public = (dump_key(x, "age").decode() for x in (key, key.public_key()))
    assert private == encoded(identity, name + bytes(key)).upper() + "\n"
    assert public == encoded(recipient, name + bytes(key.public_key())) + "\n"
    assert load_key(public) == key.public_key()
    for text in private, public + private, f"# created\n# public key: {public}\n{private}# end":
        assert load_key(text) == key


def test_a_comment_may_say_anything():
    jwk = dump_key(PrivateKey.generate(M506), "jwk").decode()
    for comment in f"# replaces {jwk}", f"# C:\\recipients {RECIPIENT}\n":
        assert load_key(comment + IDENTITY) == KEY


BAD = {
    "mistyped": (IDENTITY[:-1] + "QP"[IDENTITY[-1] == "Q"], "checksum"),
    "cut": (RECIPIENT[:-3], "checksum"),
    "a stump": (IDENTITY[:22], "checksum"),
    "armored": (
        "-----BEGIN AGE ENCRYPTED FILE-----\nYWdl\n-----END AGE ENCRYPTED FILE-----",
        "age -d",
    ),
    "wrapped": (f"{RECIPIENT[:72]}\n{RECIPIENT[72:]}", "one line"),
    "commented out": (f"# {IDENTITY}", "in a comment"),
    "two": (f"{RECIPIENT}\n{RECIPIENT}", "2 keys"),
    "another plugin": (encoded("age1yubikey", bytes(33)), "'age1yubikey'.*another plugin"),
    "no name": (encoded("age-plugin-mont256-", b"\1" * 64).upper(), "no known algorithm"),
    "short": (encoded("age1mont256", b"m506\0" + bytes(63)), "64 bytes, not 63"),
    "small order": (encoded("age", bytes(32)), "small order"),
    "encrypted": (b"age-encryption.org/v1\n-> X25519 AAAA\n\xff\xfe", "age -d"),
    "long": ("age1" + "q" * 1_000_000, "checksum"),
    "many": (f"{RECIPIENT}\n" * 8000, "8000 keys"),
}


@pytest.mark.parametrize("name", BAD)
def test_the_cause_is_named(name):
    data, cause = BAD[name]
    with pytest.raises(InvalidKey, match=cause) as error:
        load_key(data)
    assert IDENTITY[40:50].lower() not in str(error.value).lower()


def test_what_age_has_no_line_for():
    for key, options, cause in [
        (SigningKey.generate(EDWARDS25519), {}, "does not sign"),
        (KEY, {"password": "pw"}, "PEM or DER"),
        (PrivateKey.generate(ephemeral.generate(80, seed=bytes(32))), {}, "no file form"),
    ]:
        with pytest.raises(ValueError, match=cause):
            dump_key(key, "age", **options)


def test_bech32_decodes_more_than_the_90_characters_of_its_standard():
    """age has no such limit. A release of bech32 that had it would refuse our longer keys."""
    words = [7] * 3000
    assert bech32.bech32_decode(bech32.bech32_encode("age", words)) == ("age", words)
