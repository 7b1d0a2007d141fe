"""What an error tells the user to do works. Code and commands run as it spells them.

The tests pick the code out of a message by its form, so the words around it are free to change.
"""

import base64
import io
import os
import pickle
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

import mont256
from builds import on_posix
from mont256 import (
    CURVE448,
    CURVE25519,
    DECAF506,
    E521,
    EDWARDS25519,
    M506,
    RISTRETTO255,
    Element,
    HybridPrivateKey,
    PrivateKey,
    PublicKey,
    Scalar,
    SigningKey,
    VerifyKey,
    batch,
    dump_key,
    ephemeral,
    get_curve,
    hash_to_curve,
    hash_to_group,
    hpke,
    load_key,
    xeddsa,
)
from mont256._keyfiles import pem
from saved_keys import FIXTURES

KEY, HYBRID = PrivateKey.generate(M506), HybridPrivateKey.generate(M506)
SIGNER, BYTES = SigningKey.generate(EDWARDS25519), bytes(range(192, 256))
EXPANDED = SigningKey.from_expanded(
    EDWARDS25519, Scalar.reduce(EDWARDS25519, BYTES[:32]), BYTES[32:]
)


def advice(function, *arguments, **options):
    with pytest.raises((mont256.Error, TypeError, ValueError)) as error:
        function(*arguments, **options)
    return str(error.value)


CODE = r"\b[A-Za-z]+[._]\w+(?:\(.*\))?"  # a name with a dot or an underscore, and any arguments


def suggested(message, form=CODE, **variables):
    """The value of the last piece of code in the message."""
    return eval(re.findall(form, message)[-1], {**vars(mont256), **variables})


def edwards_curves_in(message):
    by_name = {curve.name: curve for curve in mont256.edwards_curves()}
    return [by_name[word] for word in re.findall(r"[\w-]+", message) if word in by_name]


@pytest.mark.parametrize("size", [32, 39])
def test_scalars_that_are_too_large_or_too_short(size):
    for read in [Scalar.from_bytes] * (size == 32) + [Scalar.from_uniform_bytes]:
        other = suggested(advice(read, RISTRETTO255, BYTES[:size]))
        assert other(RISTRETTO255, BYTES[:size]) == int.from_bytes(BYTES[:size], "little")


def test_bytes_that_are_no_element():
    function = suggested(advice(Element.from_bytes, DECAF506, BYTES))
    assert function(DECAF506, BYTES, dst=b"test").group is DECAF506


@pytest.mark.parametrize(
    "call",
    [
        PrivateKey.generate,
        HybridPrivateKey.generate,
        SigningKey.generate,
        Scalar.random,
        mont256.maps.isogeny,
        mont256.analysis.audit,
        lambda owner: hash_to_group(owner, b"", dst=b"test"),
        lambda owner: hash_to_curve(owner, b"", dst=b"test"),
        lambda owner: load_key(dump_key(KEY), curve=owner),
    ],
)
def test_the_owner_that_is_suggested(call):
    assert call(suggested(advice(call, "m506"), form=r"\b[A-Z]+\d+\b"))


def test_the_curve_that_is_suggested():
    for call, wrong in (PrivateKey.generate, E521), (SigningKey.generate, M506):
        assert call(getattr(wrong, re.search(r" \.(\w+)", advice(call, wrong))[1]))
    message = advice(SigningKey.generate(E521).to_private_key)
    assert SigningKey.generate(edwards_curves_in(message)[-1]).to_private_key()
    assert all(map(get_curve, advice(get_curve, "m505").rpartition(": ")[2].split(", ")))
    message = advice(load_key, BYTES.hex(), curve=M506, type=SigningKey)
    named_curves = edwards_curves_in(message)
    keys = [load_key(BYTES.hex(), curve=curve, type=SigningKey) for curve in named_curves]
    assert [key.curve for key in keys] == [M506.edwards, M506.isogenous_edwards]
    assert "Edwards" in advice(Scalar.from_bytes, CURVE448, bytes(57))
    assert Scalar.from_bytes(CURVE448.edwards, bytes(57)) == 0
    assert "to_private_key" in advice(xeddsa.sign, PrivateKey.generate(CURVE448), b"")
    assert SigningKey.generate(CURVE448.edwards).to_private_key().curve is CURVE448


def test_every_class_names_makers_that_exist():
    kinds = [getattr(module, x) for module in (mont256, mont256.maps) for x in module.__all__]
    kinds = [x for x in kinds if isinstance(x, type) and hasattr(x, "_made_by")]
    assert len(kinds) > 10
    for kind in kinds:
        names = re.findall(r"\w+[._][\w.]+|DECAF506", advice(kind))
        assert [eval(name, {x: getattr(mont256, x) for x in mont256.__all__}) for name in names]


def test_storing_what_has_no_pickle_or_file():
    fresh = PrivateKey.generate(ephemeral.generate(80))
    for refuse, secret in (
        (dump_key, fresh),
        *((pickle.dumps, x) for x in (KEY, HYBRID, SIGNER, KEY.to_scalar())),
    ):
        data = suggested(advice(refuse, secret), to_bytes=secret.to_bytes)
        assert type(secret).from_bytes(secret.curve, data) == secret
    for refuse in pickle.dumps, dump_key, bytes:
        data = suggested(advice(refuse, EXPANDED), form=r"\S+\(\)", to_scalar=EXPANDED.to_scalar)
        scalar = Scalar.from_bytes(EDWARDS25519, data)
        assert SigningKey.from_expanded(EDWARDS25519, scalar, BYTES[32:]) == EXPANDED
    formats = re.findall(r"\b(?:pem|der|age|jwk)\b", advice(dump_key, HYBRID, "jwk"))
    assert formats
    for format in formats:
        assert load_key(dump_key(HYBRID, format)) == HYBRID


def test_seeds_of_twice_the_size():
    def read(data):
        return SigningKey.from_bytes(EDWARDS25519, data)

    whole = bytes(SIGNER) + bytes(SIGNER.public_key())
    assert read(whole[: suggested(advice(read, whole), form=r"first (\d+)")]) == SIGNER
    text = bytes(SIGNER).hex()
    assert read(suggested(advice(read, text.encode()))(text)) == SIGNER
    assert suggested(advice(read, BYTES), curve=EDWARDS25519, data=BYTES) == EXPANDED


def test_keys_that_do_not_say_what_they_are():
    data = b"== ed25519v1-secret: type0 ==\0\0\0" + BYTES
    assert suggested(advice(load_key, data), data=data) == EXPANDED
    assert suggested(advice(load_key, BYTES), curve=M506, data=BYTES).to_bytes() == BYTES
    text = base64.b64encode(BYTES[:32]).decode()
    for file in text, BYTES[:32].hex(), f"[Peer]\nPublicKey = {text}":
        curve, *kinds = (
            getattr(mont256, x) for x in re.findall(r"\w=(\w+)", advice(load_key, file))
        )
        assert kinds == [PrivateKey, PublicKey]
        assert {bytes(load_key(text, curve=curve, type=kind)) for kind in kinds} == {BYTES[:32]}
    file = f"Private-key-format: v1.2\nAlgorithm: 15 (ED25519)\nPrivateKey: {text}"
    assert bytes(suggested(advice(load_key, file), text=text)) == BYTES[:32]
    file = (FIXTURES / "other_tools/minisign.pub").read_text()
    read = suggested(advice(load_key, file))
    assert read(EDWARDS25519, base64.b64decode(file.split()[-1])[-32:])


def test_a_key_file_in_place_of_raw_bytes():
    for private in KEY, HYBRID, SIGNER:
        for key in private, private.public_key():
            for data in dump_key(key), dump_key(key, "der"):
                message = advice(type(key).from_bytes, key.curve, data)
                assert suggested(message)(data) == key
    assert "load_key" not in advice(VerifyKey.from_bytes, EDWARDS25519, BYTES[:44])


def test_the_byte_that_signal_adds():
    key = PrivateKey.generate(CURVE25519).public_key()
    data = b"\5" + bytes(key)
    for kind, curve in (PublicKey, CURVE25519), (VerifyKey, EDWARDS25519):
        message = advice(kind.from_bytes, curve, data)
        assert "Signal" in message
        assert suggested(message, data=data) == key
    assert "Signal" not in advice(PublicKey.from_bytes, CURVE25519, b"\4" + bytes(key))
    assert "Signal" not in advice(PublicKey.from_bytes, M506, data)


def test_key_files_that_need_a_small_change():
    der, line = dump_key(SIGNER, "der"), dump_key(KEY, "age")
    ssh = (FIXTURES / "openssh.pub").read_text()
    for keyword, wrong, right in [
        ("decode", der.hex(), der),
        ("BEGIN", base64.b64encode(der), pem.write("KEY", der)),
        ("ssh-ed25519", ssh.split()[1], "ssh-ed25519 " + ssh.split()[1]),
        ("#", b"# " + line, line),
        ("one line", line[:70] + b"\n" + line[70:], line),
        ("split", dump_key(KEY) + dump_key(SIGNER), dump_key(KEY)),
        ("'>'", dump_key(KEY).replace(b"\n", b"\n>", 1), dump_key(KEY)),
    ]:
        assert keyword in advice(load_key, wrong)
        assert load_key(right)
    message = advice(load_key, der, type=VerifyKey)
    assert (
        load_key(der, type=suggested(message, form=r"type=(\w+)")).public_key()
        == SIGNER.public_key()
    )


def test_arguments_that_need_another_form():
    stream = SimpleNamespace(read=io.BytesIO(b"m").read)
    assert "prehash=True" in advice(SIGNER.sign, stream)
    assert SIGNER.sign(stream, prehash=True) == SIGNER.sign(b"m", prehash=True)
    read = suggested(advice(KEY.exchange, bytes(KEY.public_key())))
    assert KEY.exchange(read(M506, bytes(KEY.public_key())))
    read = suggested(advice(SigningKey.from_expanded, M506.edwards, BYTES, BYTES))
    assert SigningKey.from_expanded(M506.edwards, read(M506, BYTES), BYTES)
    assert "list" in advice(batch.hash_to_group, DECAF506, b"m", dst=b"test")
    assert batch.hash_to_group(DECAF506, [b"m"], dst=b"test")
    assert "psk" in advice(hpke.seal, HYBRID.public_key(), b"", sender=KEY)
    assert hpke.seal(HYBRID.public_key(), b"", psk=BYTES, psk_id=b"ours")
    for option in "kdf", "aead":
        values = re.findall(r'"(\w+)"', advice(hpke.Sender, KEY.public_key(), **{option: "?"}))
        assert values
        for value in values:
            assert hpke.seal(KEY.public_key(), b"", **{option: value})


@pytest.mark.uninstrumented
@pytest.mark.parametrize(
    ("wrong", "pattern", "right"),
    [
        (
            "keygen --format age --password-file pw",
            r"(--format \w+)",
            "keygen {} --password-file pw",
        ),
        ("keygen --encrypt", r".*(--[\w-]+)", "keygen --encrypt {} pw"),
        ("keygen -o pw", r".*(--[\w-]+)", "keygen -o pw {}"),
        ("derive key key", "`mont256 (.*)`", "{} key"),
        ("keygen --oops", "`mont256 (.*)`", "{}"),
    ],
)
def test_the_commands_own_advice(tool, wrong, pattern, right):
    Path("pw").write_text("pw")
    Path("key").write_bytes(dump_key(KEY))
    tool("mont256 " + right.format(re.search(pattern, tool(f"mont256 {wrong}", status=2))[1]))


CERTIFICATE = "openssl req -x509 -key key -subj /CN=test -out certificate"
PKCS_12 = "openssl pkcs12 -export -inkey key -in certificate -passout pass:secret -out "
SSH = "ssh-keygen -q -t ed25519 -N '' -f ssh"


def commands_in(message):
    return re.findall(r"`(.*?)`", message)


@on_posix
@pytest.mark.uninstrumented
@pytest.mark.parametrize(
    ("steps", "arguments"),
    [
        ([CERTIFICATE, "cp certificate FILE"], ["-in FILE -out NEW"]),
        (
            [CERTIFICATE, PKCS_12 + "FILE"],
            ["-in FILE -out NEW -passin pass:secret -passout pass:secret"],
        ),
        (
            ["openssl pkcs8 -topk8 -v1 PBE-SHA1-3DES -in key -passout pass:secret -out FILE"],
            ["-in FILE -out NEW -passin pass:secret -passout pass:secret"],
        ),
        ([SSH, "puttygen ssh -o FILE"], [""]),
        ([SSH, "puttygen ssh -O public -o FILE"], [""]),
        (
            ["ssh-keygen -q -t ed25519 -Z chacha20-poly1305@openssh.com -N secret -f FILE"],
            ["-P secret -N secret -f FILE"],
        ),
    ],
    ids=["certificate", "PKCS#12", "an old lock", "PuTTY", "SSH2", "a cipher of SSH"],
)
def test_the_conversions_by_other_programs(tool, steps, arguments):
    Path("key").write_bytes(dump_key(SIGNER))
    for step in steps:
        tool(step)
    message = advice(load_key, before := Path("FILE").read_bytes(), password="secret")
    for command, rest in zip(commands_in(message), arguments, strict=True):
        output = tool(f"{command} {rest}")
    converted = next(x.read_bytes() for x in map(Path, ["NEW", "FILE"]) if x.exists())
    assert load_key(output if converted == before else converted, password="secret")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("keytool"), reason="needs Java's keytool")
def test_the_way_out_of_a_java_key_store(tool):
    tool(
        "keytool -genkeypair -keyalg ed25519 -dname CN=test -storetype jks "
        "-keystore FILE -storepass secret -keypass secret"
    )
    first, second = commands_in(advice(load_key, Path("FILE").read_bytes()))
    tool(f"{first} -srckeystore FILE -srcstorepass secret -destkeystore P12 -deststorepass secret")
    assert load_key(tool(f"{second} -in P12 -passin pass:secret -nodes"), type=SigningKey)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("gpg"), reason="needs GnuPG")
def test_the_way_out_of_openpgp(tool, monkeypatch):
    monkeypatch.setenv("GNUPGHOME", os.getcwd())
    try:
        tool("gpg --batch --passphrase '' --quick-generate-key test ed25519 auth")
        [command] = commands_in(advice(load_key, tool("gpg --armor --export test")))
        assert load_key(tool(f"{command} test"), type=VerifyKey)
    finally:
        tool("gpgconf --kill all")
