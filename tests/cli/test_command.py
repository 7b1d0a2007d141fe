"""The command, as a subprocess."""

import base64
import ctypes
import itertools
import os
import re
import select
import shutil
import stat
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest

import mont256
from builds import on_posix, require_tool
from mont256 import M506, PrivateKey, SigningKey, dump_key, load_key
from saved_keys import FIXTURES, PASSWORD

pytestmark = pytest.mark.uninstrumented


ALICE, BOB = (PrivateKey.from_bytes(M506, bytes([n]) * 64) for n in (1, 2))
SIGNER = SigningKey.from_bytes(M506.edwards, bytes(64))
MISSING = "(No such file|File not found|The system cannot find)"  # POSIX, Wine, Windows
LOCKED = FIXTURES / "m506.locked.pem"


@pytest.fixture(autouse=True)
def files(tool):
    for name, key in ("alice", ALICE), ("bob", BOB), ("signer", SIGNER):
        Path(f"{name}.pem").write_bytes(dump_key(key))
        Path(f"{name}.pub").write_bytes(dump_key(key.public_key()))
    Path("report.pdf").write_bytes(b"report")
    Path("report.sig").write_bytes(SIGNER.sign(b"report"))


def mode(name):
    return stat.S_IMODE(os.stat(name).st_mode)


@pytest.mark.parametrize("needs_gp", [False, True], ids=["the others", "search"])
def test_the_examples_in_the_help_run(tool, needs_gp):
    if needs_gp:
        require_tool("gp")
    text = tool("mont256 --help").decode()
    examples = re.findall(r"^  (mont256 (\w+).*)", text, re.MULTILINE)
    assert len(examples) == len(re.findall(r"^    \w", text, re.MULTILINE)) > 0
    for example, name in examples:
        if (name == "search") == needs_gp:
            assert example in tool(f"mont256 {name} --help").decode()
            tool(example + " --force" * (" -o " in example))


def test_the_version_names_the_back_end(tool):
    assert mont256.backend() in tool("mont256 --version").decode()


def test_curves_are_listed_shown_and_timed(tool):
    names = {curve.name for curve in (*mont256.montgomery_curves(), *mont256.edwards_curves())}
    assert names <= set(tool("mont256 curves").decode().split())
    assert re.search(r"^A +996558$", tool("mont256 curves M506").decode(), re.MULTILINE)
    assert str(mont256.EDWARDS448.d) in tool("mont256 curves ed448").decode()
    assert re.search(
        r"edwards25519 +verify +[\d,]+ a second", tool("mont256 speed ed25519").decode()
    )


@pytest.mark.parametrize("format", ["pem", "der", "jwk"])
def test_keys_flow_through_pipes(tool, format):
    private = tool(f"mont256 keygen --format {format}")
    public = tool(f"mont256 pubkey - --format {format}", input=private)
    assert public == dump_key(load_key(private, curve=M506).public_key(), format)
    derived = tool("mont256 derive bob.pem - --info 'é $x' --length 40", input=public)
    expected = load_key(private).derive_key(BOB.public_key(), info="é $x".encode(), length=40)
    assert derived.decode() == expected.hex() + "\n"


def test_a_signature_is_checked_with_its_options(tool):
    signature = tool("mont256 sign signer.pem - --prehash --context c", input=b"report")
    assert signature == SIGNER.sign(b"report", context=b"c", prehash=True)
    verify = "mont256 verify signer.pub report.pdf -"
    assert b"valid" in tool(f"{verify} --prehash --context c", input=signature)
    assert "not that of this key" in tool(f"{verify} --context c", input=signature, status=1)
    assert "128 bytes" in tool(verify, input=signature[1:], status=1)
    assert "too long" in tool(verify, input=signature + b"\n", status=1)


@pytest.mark.parametrize(
    "spell",
    [
        lambda data: data.hex().encode(),
        lambda data: f"{data.hex(' ').upper()}\r\n".encode("utf-16"),
        base64.encodebytes,
        lambda data: base64.urlsafe_b64encode(data).rstrip(b"="),
    ],
    ids=["hex", "PowerShell", "base64", "base64url"],
)
def test_a_signature_may_be_text(tool, spell):
    verify = "mont256 verify signer.pub report.pdf -"
    assert b"valid" in tool(verify, input=spell(SIGNER.sign(b"report")))
    assert "not that of" in tool(verify, input=spell(SIGNER.sign(b"other")), status=1)


def test_streams_and_files_are_binary(tool):
    """As text, Windows would change line ends, and stop reading at the byte 26."""
    messages = (b"\r\n\x1a\n%d" % i for i in itertools.count())
    message = next(x for x in messages if {*b"\n\x1a"} <= {*SIGNER.sign(x)})
    Path("message").write_bytes(message)
    assert tool("mont256 sign signer.pem -", input=message) == SIGNER.sign(message)
    for force in "", "--force":
        tool(f"mont256 sign signer.pem message -o signature {force}")
        assert Path("signature").read_bytes() == SIGNER.sign(message)
    assert b"valid" in tool("mont256 verify signer.pub message -", input=SIGNER.sign(message))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "COMMAND"),
        ("keygen --format xml", "invalid choice"),
        ("keygen --curve m505", "m506"),
        ("keygen --encrypt --format jwk", "JWK cannot"),
        (f"keygen --password-file {os.devnull}", "empty"),
        ("keygen -o missing/key", f"'missing': {MISSING}"),
        ("keygen -o new/ --force", MISSING),
        ("pubkey alice.pem -o alice.pem/ --force", "Not a directory|Invalid name|syntax"),
        ("pubkey alice.pem -o no/../alice.pem --force", f"{MISSING}|also an input"),
        pytest.param("sign - /dev/stdin", "only one", marks=on_posix),
        ("keygen -o . --force", "directory"),
        ("pubkey 'no\nsuch'", f"{MISSING}|Invalid name|syntax"),
        ("pubkey report.pdf", "'report.pdf': the data is in no known format"),
        pytest.param("pubkey /dev/zero", "1 MiB", marks=on_posix),
        ("pubkey alice.pem -o ./alice.pem --force", "also an input"),
        (f"pubkey '{LOCKED}' --password-file report.pdf", "password is wrong"),
        ("derive - -", "only one"),
        (f"derive alice.pem '{LOCKED}'", "mont256 pubkey"),
        ("derive alice.pub bob.pub", "expected a private key"),
        ("derive alice.pem bob.pub --length 0", "from 1 to"),
        ("derive alice.pem bob.pub --raw --info x", "--raw"),
        ("sign alice.pem report.pdf", "Edwards"),
        ("verify signer.pem report.pdf report.sig", "mont256 pubkey"),
        ("verify signer.pub missing report.sig", MISSING),
    ],
    ids=lambda text: text.replace(str(FIXTURES), ""),
)
def test_an_error_is_one_line_and_status_2(tool, arguments, cause):
    assert re.search(cause, tool(f"mont256 {arguments}", status=2))


def test_redirections_lose_nothing(tool):
    with open("alice.pem", "rb") as key, open("report.pdf", "ab") as log:
        line = "mont256 pubkey - -o alice.pem --force"
        assert "also an input" in tool(line, status=2, input=None, stdin=key)
        tool("mont256 pubkey alice.pem -o /dev/stdout --force", stdout=log)
    assert Path("report.pdf").read_bytes() == b"report" + dump_key(ALICE.public_key())


@pytest.fixture
def script():
    """The installed program. Unlike `python -m mont256`, it catches a failure of the import."""
    path = shutil.which("mont256", path=sysconfig.get_path("scripts"))
    assert path, "the program mont256 is not installed"
    return f"'{path}'"


def test_a_missing_back_end_is_no_bad_signature(tool, script, monkeypatch):
    monkeypatch.setenv("MONT256_BACKEND", "abacus")
    assert "abacus" in tool(f"{script} verify signer.pub report.pdf report.sig", status=2)


@on_posix
def test_a_private_file_is_private(tool):
    tool("mont256 keygen -o key", umask=0)
    tool("mont256 pubkey key -o key.pub", umask=0o022)
    assert (mode("key"), mode("key.pub")) == (0o600, 0o644)
    tool("mont256 keygen -o key.pub --force", umask=0)
    assert mode("key.pub") == 0o600


@on_posix
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("keygen", 0o600),
        ("keygen -o /dev/stdout", 0o600),
        ("derive alice.pem bob.pub", 0o600),
        ("pubkey alice.pem", 0o664),
    ],
)
def test_a_file_that_the_shell_opened_is_made_private_for_a_secret(tool, line, expected):
    with open("output", "wb") as output:
        os.chmod("output", 0o664)
        tool(f"mont256 {line}", stdout=output)
    assert (mode("output"), os.path.getsize("output") > 0) == (expected, True)


@on_posix
def test_no_secret_goes_to_a_file_that_cannot_be_made_private(tool, monkeypatch):
    Path("sitecustomize.py").write_text(
        "import os\ndef refuse(*_): raise PermissionError(1, 'not yours')\nos.fchmod = refuse"
    )
    monkeypatch.setenv("PYTHONPATH", os.getcwd(), prepend=os.pathsep)
    with open("output", "wb") as output:
        os.chmod("output", 0o666)
        assert "kept from other users" in tool("mont256 keygen", status=2, stdout=output)
    assert Path("output").read_bytes() == b""


def access_list(name):
    """A file's list of access on Windows, in the notation SDDL."""
    api, descriptor, text = ctypes.windll.advapi32, ctypes.c_void_p(), ctypes.c_wchar_p()
    assert not api.GetNamedSecurityInfoW(name, 1, 4, *[None] * 4, ctypes.byref(descriptor))
    to_text = api.ConvertSecurityDescriptorToStringSecurityDescriptorW
    assert to_text(descriptor, 1, 4, ctypes.byref(text), None)
    return text.value


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
def test_on_windows_a_private_file_is_for_its_owner(tool):
    def users(name):
        return set(re.findall(r";([\w-]+)\)", access_list(name))) - {"SY"}  # Wine adds the system

    tool("mont256 keygen -o new")
    tool("mont256 keygen -o bob.pem --force")
    with open("redirected", "wb") as output:
        tool("mont256 keygen", stdout=output)
    assert len(users("new")) == 1
    assert users("new") == users("bob.pem") == users("redirected") != users("alice.pub")
    assert all(load_key(Path(name).read_bytes()) for name in ("new", "bob.pem", "redirected"))


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_a_file_or_pipe_above_the_limit_of_memory_is_signed_and_verified(tool):
    resource, size = pytest.importorskip("resource"), 160 << 20
    capped = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))}
    Path("key").write_bytes(dump_key(key := SigningKey.generate(mont256.EDWARDS25519)))
    Path("key.pub").write_bytes(dump_key(key.public_key()))
    with open("large", "wb") as file:
        file.truncate(size)
    tool("mont256 sign key large -o large.sig", **capped)
    assert b"valid" in tool("mont256 verify key.pub large large.sig", **capped)
    piped = tool("mont256 sign key -", input=bytes(size), **capped)
    assert piped == Path("large.sig").read_bytes()


def test_nothing_is_overwritten_without_force(tool):
    tool("mont256 pubkey alice.pem -o key.pub")
    public = Path("key.pub").read_bytes()
    assert "--force" in tool("mont256 keygen -o key.pub", status=2)
    assert Path("key.pub").read_bytes() == public
    tool("mont256 keygen -o key.pub --force")
    assert isinstance(load_key(Path("key.pub").read_bytes()), PrivateKey)


@pytest.mark.parametrize("target", ["new.pem", "alice.pem --force"])
def test_a_write_that_fails_halfway_leaves_all_as_it_was(tool, target, monkeypatch):
    resource = pytest.importorskip("resource")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def contents():
        return {path: path.read_bytes() for path in Path().iterdir()}

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

    before = contents()
    assert "too large" in tool(f"mont256 keygen -o {target}", status=2, preexec_fn=limit_files)
    assert contents() == before


@on_posix
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_and_a_closed_pipe_are_errors(tool):
    assert "No space" in tool("mont256 keygen -o /dev/full", status=2)
    read_end, write_end = os.pipe()
    os.close(read_end)
    with open("/dev/full", "wb") as full, open(write_end, "wb") as closed:
        assert "No space" in tool("mont256 keygen", status=2, stdout=full)
        tool("mont256 pubkey missing", status=2, stderr=full)
        assert "Broken pipe" in tool("mont256 curves", status=2, stdout=closed)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_password_file_is_read_however_it_was_saved(tool, encoding):
    Path("password").write_bytes(f"{PASSWORD}\r\nignored".encode(encoding))
    assert b"PUBLIC KEY" in tool(f"mont256 pubkey '{LOCKED}' --password-file password")


@on_posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(("second", "status"), [("secret", 0), ("sceret", 2)])
def test_a_password_is_asked_twice_on_the_terminal(second, status):
    child, terminal = pytest.importorskip("pty").fork()
    if child == 0:
        os.execv(sys.executable, [sys.executable, "-m", "mont256", "keygen", "--encrypt", "-okey"])
    for answer in "secret", second:
        shown = b""
        while not shown.endswith(b": "):
            shown += os.read(terminal, 100)
        assert b"secret" not in shown
        os.write(terminal, f"{answer}\n".encode())
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == status
    os.close(terminal)
    assert Path("key").exists() == (status == 0)
    assert status or load_key(Path("key").read_bytes(), password="secret").curve is M506


@on_posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_password_in_another_encoding_is_not_shown():
    child, terminal = pytest.importorskip("pty").fork()
    if child == 0:
        os.execv(sys.executable, [sys.executable, "-Xutf8", "-m", "mont256", "pubkey", LOCKED])
    shown = b""
    while not shown.endswith(b": "):
        shown += os.read(terminal, 100)
    os.write(terminal, f"{PASSWORD}\n".encode("latin-1"))
    while not shown.endswith(b"--password-file\r\n"):
        shown += os.read(terminal, 100)
    assert b"e4" not in shown.partition(b"mont256:")[2]
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 2
    os.close(terminal)


def in_two_parts(line, first, second):
    """Runs the command on a non-blocking pipe, which is empty for a while after the first part."""
    read_end, write_end = os.pipe()
    os.set_blocking(read_end, False)
    os.write(write_end, first)
    command = [sys.executable, "-m", "mont256", *line.split()]
    with subprocess.Popen(command, stdin=read_end, stdout=subprocess.PIPE) as process:
        while select.select([read_end], [], [], 0)[0] and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.1 if first else 1)
        os.write(write_end, second)
        os.close(write_end)
        output = process.stdout.read()
    os.close(read_end)
    return process.returncode, output


@on_posix
def test_a_non_blocking_pipe_is_read_to_its_end():
    signature = SIGNER.sign(b"report")
    assert in_two_parts("verify signer.pub - report.sig", b"report", b", unsigned")[0] == 1
    assert in_two_parts("verify signer.pub - report.sig", b"", b"report")[0] == 0
    assert in_two_parts("verify signer.pub report.pdf -", signature[:9], signature[9:])[0] == 0
    assert in_two_parts("sign signer.pem -", b"rep", b"ort") == (0, signature)
    prehashed = SIGNER.sign(b"report", prehash=True)
    assert in_two_parts("sign signer.pem - --prehash", b"rep", b"ort") == (0, prehashed)
    locked = in_two_parts("keygen --password-file -", b"half and ", b"half\n")[1]
    assert load_key(locked, password="half and half").curve is M506


@on_posix
def test_a_full_non_blocking_pipe_is_waited_for():
    read_end, write_end = os.pipe()
    os.set_blocking(write_end, False)
    filler = os.write(write_end, bytes(1 << 20))
    command = [sys.executable, "-m", "mont256", "pubkey", "alice.pem"]
    with subprocess.Popen(command, stdout=write_end) as process, open(read_end, "rb") as pipe:
        os.close(write_end)
        time.sleep(1)
        assert pipe.read()[filler:] == dump_key(ALICE.public_key())
    assert process.returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
@pytest.mark.parametrize("path", ["/dev/stderr", "/dev/fd/2", "/proc/self/fd/2", "link", "ours"])
def test_a_descriptor_is_written_to_and_never_replaced(tool, path):
    os.symlink("/dev/stderr", "link")
    Path("log").write_bytes(b"log\n")
    with open("log", "ab") as log:
        os.symlink(f"/proc/{os.getpid()}/fd/{log.fileno()}", "ours")
        for force in "", "--force":
            tool(f"mont256 pubkey alice.pem -o {path} {force}", stderr=log)
    assert Path("log").read_bytes() == b"log\n" + 2 * dump_key(ALICE.public_key())


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@on_posix
@pytest.mark.parametrize("option", ["--help", "sign --help", "--version"])
def test_help_that_cannot_be_written_is_an_error(tool, option):
    with open("/dev/full", "wb") as full:
        assert "No space" in tool(f"mont256 {option}", status=2, stdout=full)


@pytest.mark.parametrize("error", ["KeyboardInterrupt", "RuntimeError"])
@pytest.mark.parametrize("module", ["mont256._native", "argparse", "pyasn1"])
def test_a_crash_or_an_early_interrupt_is_no_bad_signature(
    tool, script, monkeypatch, error, module
):
    Path("sitecustomize.py").write_text(f"""
import sys
class Fault:
    def find_spec(name, *rest):
        if name == {module!r}:
            raise {error}
sys.meta_path.insert(0, Fault)
""")
    monkeypatch.setenv("PYTHONPATH", os.getcwd(), prepend=os.pathsep)
    message = tool(f"{script} verify signer.pub report.pdf report.sig", status=2)
    assert re.match(f"mont256: .*({error}|interrupted)", message)


def test_another_program_gets_an_import_error_whatever_its_name(python):
    Path("bin").mkdir()
    Path("bin/mont256").write_text("try: import mont256\nexcept ImportError: print('caught')")
    assert python("bin/mont256", MONT256_BACKEND="abacus").stdout == "caught\n"
