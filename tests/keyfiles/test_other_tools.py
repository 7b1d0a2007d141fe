"""Keys, secrets and signatures pass between mont256 and OpenSSL, `cryptography` and OpenSSH."""

import json
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, PublicFormat

from mont256 import InvalidKey, dump_key, get_curve, load_key
from mont256._keyfiles import asn1, pbes2, pem
from saved_keys import FIXTURES, SAVED_AS, SURROUNDED, private_keys

pytestmark = pytest.mark.uninstrumented

STANDARD = ["X25519", "X448", "Ed25519", "Ed448"]


def load(name, **options):
    return load_key(Path(name).read_bytes(), **options)


@pytest.fixture(autouse=True)
def few_rounds(monkeypatch):
    monkeypatch.setattr(pbes2, "_ROUNDS", 1000)


@pytest.mark.parametrize("name", STANDARD)
@pytest.mark.parametrize("format", ["pem", "der"])
def test_openssl_writes_the_same_files(tool, name, format):
    private = tool(f"openssl genpkey -algorithm {name} -outform {format}")
    key, convert = load_key(private, curve=get_curve(name)), f"-inform {format} -outform {format}"
    assert dump_key(key, format) == private
    assert dump_key(key.public_key(), format) == tool(
        f"openssl pkey {convert} -pubout", input=private
    )
    locked = tool(f"openssl pkcs8 -topk8 {convert} -passout pass:secret", input=private)
    assert load_key(locked, password="secret") == key
    locked = dump_key(key, format, password="secret")
    assert tool(f"openssl pkcs8 {convert} -passin pass:secret", input=locked) == private


@pytest.mark.parametrize("name", STANDARD)
@pytest.mark.parametrize("format", ["pem", "der"])
def test_cryptography_writes_the_same_files(name, format):
    key = next(key for key in private_keys() if key.curve is get_curve(name))
    encoding, read = (
        getattr(Encoding, format.upper()),
        getattr(serialization, f"load_{format}_private_key"),
    )
    theirs = read(dump_key(key, format, password=b"secret"), b"secret")
    plain = theirs.private_bytes(encoding, PrivateFormat.PKCS8, serialization.NoEncryption())
    assert plain == dump_key(key, format)
    public = theirs.public_key().public_bytes(encoding, PublicFormat.SubjectPublicKeyInfo)
    assert public == dump_key(key.public_key(), format)
    lock = serialization.BestAvailableEncryption(b"secret")
    assert (
        load_key(theirs.private_bytes(encoding, PrivateFormat.PKCS8, lock), password="secret")
        == key
    )


@pytest.mark.parametrize("name", STANDARD[:2])
def test_openssl_derives_the_same_secret(tool, name):
    tool(f"mont256 keygen --curve {name} -o ours")
    tool("mont256 pubkey ours -o ours.pub")
    tool(f"openssl genpkey -algorithm {name} -out theirs")
    tool("openssl pkey -in theirs -pubout -out theirs.pub")
    secret = tool("openssl pkeyutl -derive -inkey theirs -peerkey ours.pub")
    assert tool("mont256 derive ours theirs.pub --raw").decode() == secret.hex() + "\n"


@pytest.mark.parametrize("name", STANDARD[2:])
def test_openssl_makes_the_same_signature(tool, name):
    Path("file").write_bytes(b"a message\r\n\0")
    tool(f"mont256 keygen --curve {name} -o key")
    tool("openssl pkey -in key -pubout -out key.pub")
    tool("openssl pkeyutl -sign -rawin -inkey key -in file -out sig")
    assert tool("mont256 sign key file") == Path("sig").read_bytes()
    assert b"valid" in tool("mont256 verify key.pub file sig")


def test_other_ways_in_which_openssl_locks_and_prints_a_key(tool):
    private = tool("openssl genpkey -algorithm ed25519")
    key, lock = load_key(private), "openssl pkcs8 -topk8 -passout pass:secret"
    for method in "-v2 des3", "-v2 aes128 -v2prf hmacWithSHA1", "-scrypt":
        assert load_key(tool(f"{lock} {method}", input=private), password="secret") == key
    for digest in "224", "256", "384", "512", "512-224", "512-256":
        method = f"-v2 aes192 -v2prf hmacWithSHA{digest}"
        assert load_key(tool(f"{lock} {method}", input=private), password="secret") == key
    with pytest.raises(InvalidKey, match="expected PBKDF2"):
        load_key(tool(f"{lock} -v1 PBE-SHA1-3DES", input=private), password="secret")
    assert load_key(tool("openssl pkey -text", input=private)) == key

    Path("key").write_bytes(private)
    certify = "openssl req -x509 -key key -subj /CN=test"
    assert load_key(tool(certify) + private) == key
    for form in "-outform pem", "-outform der", "-trustout -addtrust serverAuth":
        with pytest.raises(InvalidKey, match="certificate"):
            load_key(tool(f"openssl x509 {form}", input=tool(certify)))


@pytest.mark.parametrize(
    ("cipher", "name"),
    [
        ("id-aes256-wrap-pad", "AES-256-wrap-pad"),
        ("id-aes128-wrap", "AES-128-wrap"),
        ("aes-192-ofb", "AES-192-OFB"),
        ("camellia256", "Camellia"),
        ("aria128", "ARIA"),
    ],
)
def test_another_cipher_is_named_and_can_be_converted(tool, cipher, name):
    private, lock = (
        tool("openssl genpkey -algorithm ed25519"),
        "openssl pkcs8 -topk8 -passout pass:pw",
    )
    locked = tool(f"{lock} -v2 {cipher}", input=private)
    for password in None, "pw":
        with pytest.raises(InvalidKey, match=f"the cipher {name};.*`openssl pkcs8 -topk8`"):
            load_key(locked, password=password)
    assert load_key(tool(f"{lock} -passin pass:pw", input=locked), password="pw") == load_key(
        private
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("RSA -pkeyopt rsa_keygen_bits:1024", "is RSA,"),
        ("EC -pkeyopt ec_paramgen_curve:P-256", "NIST"),
        ("EC -pkeyopt ec_paramgen_curve:brainpoolP256r1", "EC, on the curve of OID"),
    ],
)
def test_another_algorithm_is_named(tool, options, cause):
    private = tool(f"openssl genpkey -algorithm {options}")
    for form in "", "-pubout", "-outform der", "-traditional", "-aes256 -passout pass:secret":
        with pytest.raises(InvalidKey, match=cause):
            load_key(tool(f"openssl pkey {form}", input=private), password="secret")


@pytest.mark.parametrize("password", ["", "secret"])
def test_the_keys_of_ssh_keygen(tool, password):
    tool(f"ssh-keygen -t ed25519 -a 1 -N '{password}' -C 'a comment' -f key")
    key = load("key", password=password or "ignored")
    for save in (SAVED_AS | SURROUNDED).values():
        assert load_key(save(Path("key").read_text()), password=password) == key
        assert load_key(save(Path("key.pub").read_text())) == key.public_key()
    assert load_key(pem.block_at(Path("key").read_text(), 0)[0].decode(), password=password) == key
    line = Path("key.pub").read_text()
    assert load_key(f"# {line}@revoked * {line}{line}") == key.public_key()
    with pytest.raises(InvalidKey, match="2 keys"):
        load_key(Path("key.pub").read_text() * 2)


def test_what_is_wrong_with_a_key_of_ssh_keygen_is_named(tool):
    tool("ssh-keygen -t ed25519 -a 1 -N secret -f locked")
    tool("ssh-keygen -t ed25519 -a 1 -N secret -Z chacha20-poly1305@openssh.com -f chacha")
    tool("ssh-keygen -t rsa -b 1024 -N '' -f rsa")
    tool("ssh-keygen -t ecdsa -N '' -f ecdsa")
    tool("ssh-keygen -s rsa -I me locked.pub")
    data = pem.block_at(Path("locked").read_text(), 0)[0].decode()
    slow = data.replace(b"\0\0\0\1" * 2, (1001).to_bytes(4, "big") + b"\0\0\0\1")
    Path("slow").write_bytes(pem.write("OPENSSH PRIVATE KEY", slow))
    for name, password, cause in [
        ("locked", None, "give its password"),
        ("locked", "guess", "password is wrong"),
        ("slow", "secret", "1,000 rounds"),
        ("chacha", "secret", "chacha20"),
        ("locked-cert.pub", None, "certificate"),
        *[(f"rsa{suffix}", None, "RSA") for suffix in ("", ".pub")],
        *[(f"ecdsa{suffix}", None, "NIST") for suffix in ("", ".pub")],
    ]:
        with pytest.raises(InvalidKey, match=cause):
            load(name, password=password)


SAMPLES = FIXTURES / "other_tools"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_of_another_tool_loads_or_is_named(name):
    expected = EXPECTED[name]
    if cause := expected.get("an_error_that_names"):
        with pytest.raises(InvalidKey, match=f"(?i){cause}") as error:
            load(SAMPLES / name, password="pw")
        assert "truncated" not in str(error.value)
    else:
        assert bytes(load(SAMPLES / name, password="pw")).hex() == expected["key"]


def test_the_old_lock_of_pem():
    text = (SAMPLES / "dek-info.pem").read_text()
    assert load_key(text.replace("\n", " "), password="pw") == load_key(text, password="pw")
    with pytest.raises(InvalidKey, match="give its password"):
        load_key(text)
    for number in range(600):  # one in 256 has valid padding
        with pytest.raises(InvalidKey, match="password is wrong"):
            load_key(text, password=str(number))
    for old, new, cause in ("AES-128", "RC2", "RC2-CBC"), (",37", ",", "IV"), (",3", ",", "hex"):
        with pytest.raises(InvalidKey, match=cause):
            load_key(text.replace(old, new), password="pw")


@pytest.mark.parametrize("cipher", ["aes128", "aes192", "aes256", "des3"])
def test_the_old_lock_opens_as_openssl_writes_it(tool, cipher):
    """OpenSSL locks only other algorithms in that way, so to name one shows that it opened."""
    key = tool("openssl ecparam -name prime256v1 -genkey -noout")
    locked = tool(f"openssl ec -{cipher} -passout pass:pw", input=key)
    assert b"DEK-Info" in locked
    with pytest.raises(InvalidKey, match="NIST"):
        load_key(locked, password="pw")


def test_the_content_counts_and_not_the_label():
    key = load(SAMPLES / "erlang-sec1.pem")
    for label in "RSA PRIVATE KEY", "PUBLIC KEY", "OPENSSH PRIVATE KEY", "CERTIFICATE", "X-25519":
        assert load_key(pem.write(label, dump_key(key, "der"))) == key
    commented = dump_key(key).replace(b"-\n", b"-\nComment: my-key\n\n", 1)
    for line_end in b"\n", b"\r", b"\r\n", rb"\n":
        assert load_key(commented.replace(b"\n", line_end)) == key
    line = (SAMPLES / "ssh-ed448.pub").read_text()
    assert load_key(line.replace("ssh-ed448", "ssh-rsa")) == load_key(line)


def test_an_edwards_key_under_the_algorithm_of_ec_keys():
    key, inner = load(SAMPLES / "erlang-sec1.pem"), (SAMPLES / "erlang-sec1.pem").read_text()
    algorithm = {"oid": "1.2.840.10045.2.1", "parameters": asn1.encode("1.3.101.112", asn1.OID)}
    private = {"version": 0, "algorithm": algorithm, "key": pem.block_at(inner, 0)[0].decode()}
    assert load_key(asn1.encode(private, asn1.PRIVATE_KEY)) == key
    stranger = {"version": 1, "public": asn1.bit_string(bytes(key.curve.generator))}
    with pytest.raises(InvalidKey, match="does not match"):
        load_key(asn1.encode(private | stranger, asn1.PRIVATE_KEY))
    public = {"algorithm": algorithm, "key": asn1.bit_string(bytes(key.public_key()))}
    assert load_key(asn1.encode(public, asn1.PUBLIC_KEY)) == key.public_key()


def test_a_private_key_beside_its_own_public_key():
    key = next(private_keys())
    public = dump_key(key.public_key())
    assert load_key(public + dump_key(key, password="pw"), password="pw") == key
    jwks = [json.loads(dump_key(x, "jwk")) for x in (key, key.public_key())]
    assert load_key(json.dumps({"keys": jwks})) == key
    for second in dump_key(key.public_key(), "jwk"), public:
        assert load_key(dump_key(key, "jwk") + second) == key


def test_the_old_forms_of_dsa_and_dh_are_not_taken_for_rsa(tool):
    tool("openssl dsaparam -out dsa 1024")
    private = tool("openssl pkey -traditional", input=tool("openssl gendsa dsa"))
    group = tool("openssl genpkey -genparam -algorithm DH -pkeyopt group:ffdhe2048")
    for data, cause in (private, "is DSA,"), (group, "DH"), (Path("dsa").read_bytes(), "is DSA,"):
        with pytest.raises(InvalidKey, match=cause):
            load_key(data)
