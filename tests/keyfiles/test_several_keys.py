"""Which parts of a file count as keys: those of every format, and nothing in a comment."""

import base64
import itertools
import json
import textwrap

import pytest

from mont256 import CURVE25519, EDWARDS25519, InvalidKey, PrivateKey, SigningKey, dump_key, load_key
from saved_keys import SAVED_AS

pytestmark = pytest.mark.uninstrumented


def ssh_line(key):
    blob = b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + bytes(key)
    return f"ssh-ed25519 {base64.b64encode(blob).decode()}"


def files(seed):
    """For each format, a key and its file."""
    private, signer = (
        PrivateKey.from_bytes(CURVE25519, seed),
        SigningKey.from_bytes(EDWARDS25519, seed),
    )
    return {
        "pem": (private, dump_key(private).decode()),
        "jwk": (signer, dump_key(signer, "jwk").decode()),
        "identity": (private, dump_key(private, "age").decode()),
        "recipient": (private.public_key(), dump_key(private.public_key(), "age").decode()),
        "ssh": (signer.public_key(), f"{ssh_line(signer.public_key())} me@home\n"),
    }


OLD, NEW = files(bytes(range(32))), files(bytes(range(1, 33)))
FOREIGN = [
    "ssh-rsa AAAAB3NzaC1yc2E= me\n",
    "-----BEGIN PGP PUBLIC KEY BLOCK-----\n\nmDME\n-----END PGP PUBLIC KEY BLOCK-----\n",
    "---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n---- END SSH2 PUBLIC KEY ----\n",
    "PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n",
    f"untrusted comment: minisign\nRW{'Q' * 54}\n",
]
each_pair = pytest.mark.parametrize(("old", "new"), list(itertools.product(OLD, NEW)))


@each_pair
def test_keys_of_any_two_formats_are_two_keys(old, new):
    for saved in "str", "CRLF", "PowerShell", "indented", "escaped":
        with pytest.raises(InvalidKey, match="holds 2 keys"):
            load_key(SAVED_AS[saved](OLD[old][1] + NEW[new][1]))


@pytest.mark.parametrize("name", NEW)
def test_a_key_that_is_not_read_counts_too(name):
    for other in FOREIGN:
        for text in other + NEW[name][1], NEW[name][1] + other:
            with pytest.raises(InvalidKey, match="holds 2 keys"):
                load_key(text)


@pytest.mark.parametrize(
    "layout",
    [
        '["%s", "%s"]',
        '[{"key": "%s"}, {"key": "%s"}]',
        '[ "%s" "%s" ]',
        "[%s, %s]",
        "<k>%s</k><k>%s",
    ],
)
def test_keys_in_a_list_on_one_line_all_count(layout):
    with pytest.raises(InvalidKey, match="holds 2 keys"):
        load_key(layout % (OLD["ssh"][1].strip(), NEW["ssh"][1].strip()))


def test_an_end_line_that_is_cut_does_not_hide_the_next_block():
    with pytest.raises(InvalidKey, match="holds 2 keys"):
        load_key(OLD["pem"][1].rstrip("-\n") + "\n" + NEW["pem"][1])


def test_hosts_and_options_are_no_keys():
    key, line = NEW["ssh"][0], f"{NEW['ssh'][1].strip()}, CORP\\rob's, not {OLD['ssh'][1]}"
    for start in "age1.internal.example-company.com", "[host]:2222", 'from="a,b",no-pty':
        assert load_key(f"{start} {line}") == key


def test_a_private_key_beside_its_public_key_in_another_format():
    for private, public in ("pem", "recipient"), ("jwk", "ssh"):
        assert load_key(NEW[public][1] + NEW[private][1]) == NEW[private][0]
    key = NEW["pem"][0]
    assert (
        load_key(NEW["pem"][1] + dump_key(key.public_key()).decode() + NEW["recipient"][1]) == key
    )
    key, line = NEW["jwk"][0], NEW["ssh"][1].strip()
    assert load_key(line + dump_key(key).decode()) == key  # a .pub with no line end, then the key


@each_pair
def test_a_retired_key_is_a_comment(old, new):
    retired, (key, live) = textwrap.indent(OLD[old][1], "# "), NEW[new]
    for saved in set(SAVED_AS) - {"one line", "spaces"}:
        for text in retired + live, live + retired:
            assert load_key(SAVED_AS[saved](text)) == key, saved


@pytest.mark.parametrize("name", OLD)
def test_a_comment_never_gives_a_key(name):
    text = OLD[name][1]
    retired, in_a_variable = textwrap.indent(text, "#"), text.replace("\n", r"\n")
    for data in *(save(retired) for save in SAVED_AS.values()), f'# KEY="\\n{in_a_variable}"\n':
        with pytest.raises(InvalidKey, match=r"in a comment|no known format"):
            load_key(data)
    with pytest.raises(InvalidKey, match="in a comment"):
        load_key(retired)


def test_what_looks_like_an_escape_or_a_string_does_not_end_a_comment():
    line = OLD["ssh"][1].strip()
    for text in [
        f"# retired by CORP\\nick: {line}",
        f"\u3000\f# {line}",
        json.dumps({"k": f"# {line}\n"}),
        f'# KEY="# old\\n{line}"',
    ]:
        with pytest.raises(InvalidKey, match="in a comment"):
            load_key(text)


def test_an_escaped_file_may_start_with_a_comment_and_end_in_a_newline():
    key, text = NEW["identity"]
    assert load_key(f"# created: today\n{text}".replace("\n", r"\n") + "\n") == key


def test_a_bare_key_may_have_comments():
    (old, _), (new, _) = OLD["pem"], NEW["pem"]
    text = f"# {bytes(old).hex()}\n{bytes(new).hex()}\n"
    assert load_key(text, curve=CURVE25519, type=PrivateKey) == new


@pytest.mark.parametrize("name", ["recipient", "ssh", "jwk"])
def test_a_keys_own_comment_is_no_second_key(name):
    other = OLD[name][1].strip()
    for kind, text in [
        ("ssh", NEW["ssh"][1].replace("\n", f" replaces {other}\n")),
        ("recipient", NEW["recipient"][1].replace("\n", f"  # replaces {other}\n")),
        ("pem", NEW["pem"][1].replace("-\n", f"-\nComment: {other}\n\n", 1)),
        ("jwk", json.dumps(json.loads(NEW["jwk"][1]) | {"kid": f"a\n# b\n{other}"})),
    ]:
        assert load_key(text) == NEW[kind][0], kind
