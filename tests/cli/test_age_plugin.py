"""age-plugin-mont256, under the real age and under a client that sends what age never would."""

import base64
import io
import os
import re
import sys
from pathlib import Path

import pytest

from builds import on_posix
from mont256 import CURVE448, M506, HybridPrivateKey, PrivateKey, dump_key, hpke, load_key
from mont256._age_plugin import main
from mont256._age_plugin.stanzas import Stanza, encode, receive, send
from saved_keys import FIXTURES, encryption_keys

pytestmark = pytest.mark.uninstrumented

KEYS = {
    "hybrid": HybridPrivateKey.generate(M506),
    "plain": PrivateKey.generate(M506),
    "x448": PrivateKey.generate(CURVE448),
    "stranger": HybridPrivateKey.generate(M506),
}
MESSAGE, FILE_KEY = os.urandom(200_000), bytes(range(16))


@pytest.fixture
def age(tool):
    for name, key in KEYS.items():
        Path(name).write_bytes(dump_key(key, "age"))
        Path(f"{name}.pub").write_bytes(dump_key(key.public_key(), "age"))
    return lambda arguments, data, **options: tool(f"age {arguments}", input=data, **options)


def refusal(age, arguments, data):
    with open("errors", "wb") as errors:
        assert age(arguments, data, status=1, stderr=errors) == b""
    return Path("errors").read_text()


@on_posix
def test_each_of_several_recipients_decrypts_and_nobody_else(age, tool):
    tool("age-keygen -o native")
    Path("native.pub").write_bytes(tool("age-keygen -y native"))
    sealed = age("-R native.pub -R x448.pub -R plain.pub", MESSAGE)
    assert re.findall(rb"\n-> mont256 (\S+) ", sealed) == [b"curve448", b"m506"]
    for identities in "native", "x448", "plain", "stranger -i plain":
        assert age(f"-d -i {identities}", sealed) == MESSAGE

    sealed = age("-a -R hybrid.pub", MESSAGE)
    assert age("-d -i hybrid", sealed) == MESSAGE
    for identity in "stranger", "plain":
        assert "no identity matched" in refusal(age, f"-d -i {identity}", sealed)
    assert age("-d -i hybrid", age("-e -i hybrid", b"to an identity")) == b"to an identity"


@on_posix
def test_keys_pass_to_and_from_age_keygen(age, tool):
    tool("age-keygen -o theirs")
    tool("mont256 keygen --curve x25519 --format age -o ours")
    for name in "theirs", "ours":
        assert tool(f"mont256 pubkey {name} --format age") == tool(f"age-keygen -y {name}")
    Path("again").write_bytes(dump_key(load_key(Path("theirs").read_bytes()), "age"))
    assert age("-d -i again", age("-e -i theirs", b"hello")) == b"hello"


@on_posix
@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        (rb"(m506 )....", rb"\1", "expected an encapsulated key of 64 bytes"),
        (rb"(m506 )....", rb"\1AAAA", "no identity matched"),
        (rb"(m506 ).", rb"\1!", "canonical base64"),
        (rb"m506 ", b"", "expected a KEM's name"),
        (rb"m506 ", b"m510 ", "no identity matched"),
        (rb"(m506 \S+\n)....", rb"\1AAAA", "no identity matched"),
        (rb"(m506 \S+\n)....", rb"\1", "a body of 32"),
        (rb"\n->", b"\n-> x-grease !\n\n->", "bad header MAC"),  # so the plugin had the key
    ],
)
def test_a_damaged_header(age, pattern, replacement, cause):
    sealed = re.sub(pattern, replacement, age("-R plain.pub", b"hello"), count=1)
    assert cause in refusal(age, "-d -i plain", sealed)


@on_posix
def test_age_shows_what_is_wrong_with_a_key(age):
    assert "no known algorithm" in refusal(age, "-e -j mont256", b"hello")


@on_posix
def test_a_stored_file_still_opens(age):
    """Never regenerate it."""
    for name in "m506", "mlkem1024-m506":
        Path("key").write_bytes(dump_key(encryption_keys()[name], "age"))
        assert age("-d -i key", (FIXTURES / "stored.age").read_bytes()) == b"stored\n"


@pytest.fixture
def plugin(monkeypatch):
    """Sends stanzas or raw bytes, says ok to every answer, and gives the answers."""

    def run(machine, *commands, end=b"-> done\n\n" + b"-> ok\n\n" * 9, status=0):
        source, sink = io.BytesIO(), io.BytesIO()
        for command in commands:
            source.write(command) if isinstance(command, bytes) else send(source, command)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", ["plugin", f"--age-plugin={machine}"])
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(source.getvalue() + end)))
            patch.setattr(sys, "stdout", stdout := io.TextIOWrapper(sink))
            assert main() == status
        output = io.BytesIO(stdout.detach().getvalue())
        return [] if status else list(iter(lambda: receive(output), Stanza("done")))

    return run


def add(role, name):
    key = KEYS[name] if role == "identity" else KEYS[name].public_key()
    return Stanza(f"add-{role}", (dump_key(key, "age").decode().strip(),))


WRAP, LABELS = Stanza("wrap-file-key", (), FILE_KEY), Stanza("extension-labels")
GREASE = Stanza("x}-grease", ("~", "0"), bytes(96))


def test_the_stanza_is_the_documented_one(plugin):
    other = Stanza("wrap-file-key", (), bytes(16))
    commands = GREASE, WRAP, add("recipient", "hybrid"), other, add("identity", "plain")
    answers = plugin("recipient-v1", *commands)
    expected = [(f, k) for f in (WRAP, other) for k in ("hybrid", "plain")]
    for (kind, (file, tag, kem, sent), body), (wrap, name) in zip(answers, expected, strict=True):
        assert (kind, file, tag) == ("recipient-stanza", "01"[wrap is other], "mont256")
        assert kem == "mlkem1024-" * (name == "hybrid") + "m506"
        sealed = base64.b64decode(sent + "==") + body
        assert hpke.unseal(KEYS[name], sealed, info=b"mont256 age v1") == wrap.body


def test_labels(plugin):
    def first(*names):
        return plugin("recipient-v1", *(add("recipient", x) for x in names), WRAP, LABELS)[0]

    assert first("hybrid", "stranger") == Stanza("labels", ("postquantum",))
    assert first("plain", "x448") == Stanza("labels")
    assert first("hybrid", "plain")[:2] == ("error", ("internal",))


def test_unwrapping_skips_what_is_foreign_and_stops_at_what_is_malformed(plugin):
    def stanza(file, *words, body=bytes(32)):
        return Stanza("recipient-stanza", (str(file), *words), body)

    [ours] = plugin("recipient-v1", add("recipient", "plain"), WRAP)
    ours = [stanza(file, *ours.arguments[1:], body=ours.body) for file in range(3)]
    foreign = stanza(0, "X25519", "!"), stanza(0, "mont256", "a-later-kem", "AAAA"), GREASE
    small_order = stanza(0, "mont256", "m506", encode(bytes(64)))
    answers = plugin(
        "identity-v1",
        add("identity", "hybrid"),
        *(*foreign, small_order, ours[0], ours[0]),
        *(stanza(1, "ssh-rsa"), ours[1], stanza(1, "mont256")),
        add("identity", "plain"),
        ours[2],
    )
    assert [answer[:2] for answer in answers] == [
        ("file-key", ("0",)),
        ("error", ("stanza", "1", "2")),
        ("file-key", ("2",)),
    ]
    assert answers[0].body == answers[2].body == FILE_KEY


def renamed(stanza, kind):
    return stanza._replace(kind=kind)


@pytest.mark.parametrize(
    ("machine", "command", "place"),
    [
        ("recipient", Stanza("add-recipient"), "recipient 0"),
        ("recipient", Stanza("add-recipient", ("age1mont2561qqqqqqqq",)), "recipient 0"),
        ("recipient", renamed(add("identity", "plain"), "add-recipient"), "recipient 0"),
        ("recipient", b"-> add-identity \xff\n\n", "identity 1"),
        ("recipient", Stanza("wrap-file-key", (), bytes(17)), "internal"),
        ("identity", renamed(add("recipient", "plain"), "add-identity"), "identity 1"),
        ("identity", Stanza("recipient-stanza", ("0",)), "internal"),
        ("identity", b"-> recipient-stanza \xb2 mont256\n\n", "internal"),
        ("identity", b"-> grease\nAB\n", "internal"),
        ("identity", b"-> grease\nAA==\n", "internal"),
        ("identity", b"-> grease\n" + b"A" * 68 + b"\n", "internal"),
        ("identity", b"hello\n", "internal"),
    ],
)
def test_what_is_malformed_gets_the_protocols_error_and_nothing_else(
    plugin, machine, command, place
):
    [(kind, words, message)] = plugin(f"{machine}-v1", add("identity", "plain"), WRAP, command)
    assert (kind, " ".join(words)) == ("error", place)
    assert len(message) > 20
    assert add("identity", "plain").arguments[0][40:50].encode() not in message.upper()


def test_a_conversation_that_cannot_go_on_ends_with_one_line(plugin, capfd):
    plugin("recipient-v2", status=2)
    plugin("identity-v1", b"-> add-identity", end=b"", status=2)
    plugin("recipient-v1", add("recipient", "plain"), WRAP, end=b"-> done\n\n", status=2)
    usage, *others = capfd.readouterr().err.splitlines()
    assert "mont256 keygen" in usage
    assert len(others) == 2
    assert all(re.match("mont256: .*input.* ended", line) for line in others)


def test_the_plugin_loads_nothing_heavy(python):
    loaded = python("-c", "import sys, mont256._age_plugin; print(*sys.modules)").stdout.split()
    assert "mont256._age_plugin" in loaded
    assert not {"argparse", "gmpy2", "pyasn1"} & set(loaded)


def test_the_command_makes_hybrid_keys_and_names_their_misuse(tool):
    tool("mont256 keygen --hybrid -o key")
    public = load_key(tool("mont256 pubkey key --format age"))
    assert load_key(Path("key").read_bytes(), curve=M506).public_key() == public
    for line, cause in [
        ("keygen --hybrid --format jwk", "no JWK"),
        ("keygen --format age --encrypt", "cannot be locked"),
        ("keygen --format age --curve e521", "does not sign"),
        ("derive key key", "encryption alone"),
    ]:
        assert cause in tool(f"mont256 {line}", status=2)
