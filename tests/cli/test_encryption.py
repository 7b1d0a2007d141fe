"""The subcommands encrypt and decrypt, and those that take a hybrid key for signatures."""

import base64
import io
import os
import signal
import stat
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from builds import on_a_real_cpu, on_posix
from mont256 import M506, HybridPrivateKey, PrivateKey, dump_key, files, load_key

pytestmark = pytest.mark.uninstrumented

COMMAND = sys.executable, "-m", "mont256"
KEYS = {"alice": HybridPrivateKey.generate(M506), "bob": HybridPrivateKey.generate(M506)}
KEYS["plain"] = PrivateKey.generate(M506)
TEXT = b"\r\n\x1a" * 500_000


@pytest.fixture(autouse=True)
def names(tool):
    """Of the files that each test starts with."""
    for name, key in KEYS.items():
        Path(f"{name}.pem").write_bytes(dump_key(key))
        Path(f"{name}.pub").write_bytes(dump_key(key.public_key()))
    Path("text").write_bytes(TEXT)
    with open("text.enc", "wb") as raw, files.writer(raw, KEYS["alice"].public_key()) as out:
        out.write(TEXT)
    return set(os.listdir())


BOTH_WAYS = {"encrypt -r alice.pub": "text", "decrypt alice.pem": "text.enc"}
both_ways = pytest.mark.parametrize(
    ("line", "source"), BOTH_WAYS.items(), ids=["encrypt", "decrypt"]
)


def test_through_files_and_pipes(tool):
    data = tool("mont256 encrypt -r alice.pub -r bob.pub --info é", input=TEXT)
    assert files.reader(io.BytesIO(data), KEYS["bob"], info=os.fsencode("é")).read() == TEXT
    assert tool("mont256 decrypt alice.pem --info é", input=data) == TEXT
    tool("mont256 encrypt text -r plain.pub -o out.enc")
    tool("mont256 decrypt plain.pem out.enc -o out")
    assert Path("out").read_bytes() == TEXT
    assert os.name != "posix" or stat.S_IMODE(os.stat("out").st_mode) == 0o600


def test_an_option_may_stand_before_the_file(tool):
    assert tool("mont256 decrypt alice.pem --info '' text.enc") == TEXT


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("decrypt bob.pem text.enc", 1, "for other keys"),
        ("decrypt alice.pem text.enc --info x", 1, "another info"),
        ("decrypt alice.pem text", 1, "does not begin"),
        ("decrypt alice.pub text.enc", 2, "`mont256 keygen`"),
        ("encrypt -r alice.pem text", 2, "`mont256 pubkey`"),
        ("encrypt -r age1mont2561qqq text", 2, "name of its file"),
        ("decrypt text.enc alice.pem", 2, "is an encrypted file"),
        ("encrypt -r alice.pub -r plain.pub text", 2, "quantum"),
        ("encrypt text", 2, "required"),
        ("encrypt -r - ", 2, "only one file"),
        ("encrypt -r alice.pub missing", 2, "missing"),
    ],
)
def test_a_refusal_leaves_no_file(tool, names, line, status, cause):
    assert cause in tool(f"mont256 {line} -o out", status=status)
    assert set(os.listdir()) == names


def test_a_cut_file_leaves_the_old_output(tool, names):
    cut = Path("text.enc").read_bytes()[:-1]
    Path("text").write_bytes(b"old")
    assert "cut short" in tool("mont256 decrypt alice.pem -o text --force", input=cut, status=1)
    assert (Path("text").read_bytes(), set(os.listdir())) == (b"old", names)


@both_ways
def test_the_input_is_never_the_output(tool, line, source):
    assert "also an input" in tool(f"mont256 {line} {source} -o {source} --force", status=2)
    with open(source, "ab") as same:
        assert "also the input" in tool(f"mont256 {line} {source}", stdout=same, status=2)


@on_posix
@both_ways
class TestAFailureIsOneLineAndLeavesNothing:
    def test_a_full_disk(self, tool, names, line, source):
        import resource

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

        assert "'out': File too large" in tool(
            f"mont256 {line} {source} -o out", status=2, preexec_fn=limit
        )
        assert set(os.listdir()) == names

    def test_a_closed_pipe(self, tool, line, source):
        reading, writing = os.pipe()
        os.close(reading)
        with open(writing, "wb") as pipe:
            assert "Broken pipe" in tool(f"mont256 {line} {source}", stdout=pipe, status=2)

    def started(self, line, source):
        """It has written a part, and waits for the rest."""
        pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen([*COMMAND, *line.split(), "-o", "out"], **pipes)
        process.stdin.write(Path(source).read_bytes()[:-1])
        process.stdin.flush()
        assert not Path("out").exists()
        return process

    @pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
    def test_a_signal(self, names, line, source, name):
        with self.started(line, source) as process:
            process.send_signal(getattr(signal, name))
            assert (process.wait(), process.stderr.read()) == (2, b"mont256: interrupted\n")
        assert set(os.listdir()) == names

    def test_a_name_that_is_taken_meanwhile(self, names, line, source):
        with self.started(line, source) as process:
            Path("out").write_bytes(b"theirs")
            _, error = process.communicate(Path(source).read_bytes()[-1:])
        assert (process.returncode, error) == (2, b"mont256: 'out': File exists\n")
        assert (Path("out").read_bytes(), set(os.listdir())) == (b"theirs", {*names, "out"})


@on_posix
def test_a_terminal_gets_progress_and_no_ciphertext(tool):
    import fcntl
    import termios

    controller, terminal = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    assert "terminal" in tool("mont256 encrypt -r alice.pub text", stdout=terminal, status=2)
    tool("mont256 encrypt -r alice.pub text -o out", stderr=terminal)
    shown = os.read(controller, 1 << 16)
    assert b"%|" in shown
    assert b"mont256 file" not in shown


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@on_a_real_cpu
@pytest.mark.parametrize("mebibytes", [300, pytest.param(10_000, marks=pytest.mark.slow)])
def test_a_long_stream_takes_under_100_mb(mebibytes):
    piece, peaks = bytes(1 << 20), []
    first = subprocess.Popen(
        [*COMMAND, "encrypt", "-r", "alice.pub"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    second = subprocess.Popen(
        [*COMMAND, "decrypt", "alice.pem"], stdin=first.stdout, stdout=subprocess.PIPE
    )
    counter = subprocess.Popen(["wc", "-c"], stdin=second.stdout, stdout=subprocess.PIPE)
    with first, second, counter:
        for _ in range(mebibytes):
            first.stdin.write(piece)
        for process in first, second:
            status = Path(f"/proc/{process.pid}/status").read_text()
            peaks.append(1024 * int(status.partition("VmHWM:")[2].split()[0]))
        first.stdin.close()
        assert int(counter.stdout.read()) == mebibytes << 20
    assert (first.returncode, second.returncode) == (0, 0)
    assert sum(peaks) < 100e6


def test_hybrid_signatures(tool):
    tool("mont256 keygen --hybrid --curve m506-edwards -o signer.pem")
    tool("mont256 pubkey signer.pem -o signer.pub")
    signature = tool("mont256 sign signer.pem - --context c", input=TEXT)
    load_key(Path("signer.pub").read_bytes()).verify(signature, TEXT, context=b"c")
    verify = "mont256 verify signer.pub text -"
    for spelled in signature, signature.hex(" ").encode("utf-16"), base64.encodebytes(signature):
        assert b"valid" in tool(f"{verify} --context c", input=spelled)
    assert "not that of" in tool(verify, input=signature, status=1)
    assert "4755 bytes" in tool(verify, input=signature[-128:], status=1)
    assert "no --prehash" in tool("mont256 sign signer.pem text --prehash", status=2)
    assert "Montgomery curve" in tool("mont256 encrypt -r signer.pub text", status=2)
