"""Forks, subinterpreters and Ctrl-C."""

import mmap
import sys
import tracemalloc

import numpy as np
import pytest

from builds import on_a_real_cpu, on_posix
from mont256 import EDWARDS25519, RISTRETTO255, SigningKey, hash_to_group
from mont256._base.messages import PIECE_BYTES, feed
from saved_keys import FIXTURES

pytestmark = [pytest.mark.uninstrumented, on_a_real_cpu]

FIRST_USES = """
def first_uses():
    m, files = mont256, pathlib.Path(sys.argv[1])
    key = m.PrivateKey.generate(m.M506)
    text = m.dump_key(key).decode()
    for encoding in "utf-8-sig", "utf-16", "utf-32":
        m.load_key(MARKS[encoding] + TEXT_AS[encoding](text)[0])
    m.load_key(m.dump_key(key, "jwk"))
    for name in "scrypt.pem", "sha512-256.pem", "../openssh.locked", "../openssh.pub":
        m.load_key((files / "other_tools" / name).read_bytes(), password="pw")
    key.derive_key(key.public_key())
    key.exchange_many([key.public_key()] * 20, threads=2)
    m.hpke.unseal(key, m.hpke.seal(key.public_key(), b""))
    hybrid = m.load_key(m.dump_key(m.HybridPrivateKey.generate(m.M506), "age"))
    hybrid.decapsulate(hybrid.public_key().encapsulate()[1])
    with m.files.writer(stored := io.BytesIO(), hybrid.public_key()) as out:
        out.write(b"text")
    m.files.reader(io.BytesIO(stored.getvalue()), hybrid).read()
    signer = m.HybridSigningKey.generate(m.E521)
    signer.public_key().verify(signer.sign(b""), b"")
    m.compat.to_cryptography(m.PrivateKey.generate(m.CURVE448)).public_key()
    m.SigningKey.generate(m.E521).sign(b"")
    m.hash_to_group(m.DECAF506, b"", dst=b"test")
    m.reference.scalarmult(m.M506, bytes(64), bytes(64))
    m.analysis.audit(m.ephemeral.generate(80))
    m.define_curve(p=263, A=8, order=61, cofactor=4, base_u=3, allow_weak=True)
    with contextlib.suppress(m.UnknownCurve):
        m.get_curve("m505")

import codecs, contextlib, io, os, pathlib, sys, threading, time, mont256
MARKS = {"utf-8-sig": codecs.BOM_UTF8, "utf-16": b"", "utf-32": b""}
TEXT_AS = dict(zip(MARKS, [codecs.utf_8_encode, codecs.utf_16_encode, codecs.utf_32_encode]))
"""


def test_every_late_import_holds_the_lock_that_a_fork_waits_for(python):
    script = """
from mont256._base.first_use import IMPORTING
class Spy:
    def find_spec(name, *rest):
        print("locked" if IMPORTING._is_owned() else name)
sys.meta_path.insert(0, Spy)
first_uses()
"""
    assert set(python("-c", FIRST_USES + script, FIXTURES).stdout.split()) == {"locked"}


@on_posix
@pytest.mark.parametrize("module", ["pyasn1.debug", "cryptography.hazmat"])
def test_a_child_that_is_forked_during_a_first_use_works(python, module):
    """The first of them creates a logger, and `logging` has a hook of its own."""
    script = f"""
import signal
signal.alarm(60)
importing = threading.Event()
class Slow:
    def find_spec(name, *rest):
        if name == {module!r}:
            importing.set()
            time.sleep(0.2)
sys.meta_path.insert(0, Slow)
(first := threading.Thread(target=first_uses)).start()
importing.wait()
if (child := os.fork()) == 0:
    signal.alarm(60)
    (thread := threading.Thread(target=first_uses)).start()
    thread.join()
    os._exit(0)
first.join()
print(os.waitpid(child, 0)[1])
"""
    script = FIRST_USES + script
    result = python("-W", "ignore::DeprecationWarning", "-c", script, FIXTURES)
    assert (result.stdout, result.stderr) == ("0\n", "")


@on_posix
def test_a_fork_waits_for_a_module_that_a_pickle_or_a_statement_imports(python):
    script = """
import os, signal, sys, threading, time, mont256
importing = threading.Event()
class Slow:
    def find_spec(name, *rest):
        if name == "gmpy2":
            importing.set()
            time.sleep(0.2)
sys.meta_path.insert(0, Slow)
threading.Thread(target=__import__, args=["mont256.ephemeral"]).start()
importing.wait()
if (child := os.fork()) == 0:
    signal.alarm(60)
    import mont256.ephemeral
    os._exit(0)
print(os.waitpid(child, 0)[1])
"""
    assert python("-c", script).stdout == "0\n"


def test_a_subinterpreter_works_or_is_told_what_to_set(python):
    pytest.importorskip("_testcapi")
    inner = """
try:
    import mont256
    print(len(bytes(mont256.PrivateKey.generate(mont256.M506).public_key())), flush=True)
except ImportError as error:
    print(error, flush=True)
"""
    expected = "WSGIApplicationGroup %{GLOBAL}" if sys.version_info < (3, 12) else "64"
    output = python(
        "-c", f"import _testcapi; _testcapi.run_in_subinterp({inner!r}); import mont256"
    ).stdout
    assert expected in output


LONG_CALLS = {
    "multiscalar": "multiscalar([k] * 100_000, [G] * 100_000)",
    "multiscalar_vartime": "multiscalar_vartime([k] * 100_000, [G] * 100_000)",
    "prehash": "signer.sign(huge, prehash=True)",
    "sign": "signer.sign(huge)",
    "verify": "signer.public_key().verify(signature, huge)",
    "verify_many": "verify_many([(signer.public_key(), signature, huge)])",
    "hash_to_curve": "hash_to_curve(M506, huge, dst=b'test')",
    "hash_to_scalar": "hash_to_scalar(RISTRETTO255, huge, dst=b'test')",
    "decode": "batch.decode(DECAF506, huge)",
    "batch": "batch.hash_to_group(DECAF521, [huge], dst=b'test')",
}


@on_posix
@pytest.mark.parametrize("call", LONG_CALLS)
def test_a_long_call_answers_a_signal_within_a_second(python, call):
    """In time of the CPU, which a busy machine does not stretch. The mmap must then still close."""
    script = f"""
import mmap, signal, time
from mont256 import *
k, G, signer = Scalar.random(E521), -E521.generator, SigningKey.generate(E521)
signature, start = signer.sign(b""), time.process_time()
signal.signal(signal.SIGPROF, signal.default_int_handler)
try:
    with mmap.mmap(-1, 1 << 31, mmap.MAP_PRIVATE, mmap.PROT_READ) as huge:
        signal.setitimer(signal.ITIMER_PROF, 0.3)
        {LONG_CALLS[call]}
except KeyboardInterrupt:
    print(time.process_time() - start)
"""
    assert float(python("-c", script).stdout) < 1.3


def test_hashing_and_verifying_do_not_copy_the_message():
    signer = SigningKey.generate(EDWARDS25519)
    with mmap.mmap(-1, 8 * PIECE_BYTES) as message:
        signature = signer.sign(message)
        tracemalloc.start()
        hash_to_group(RISTRETTO255, message, dst=b"test")
        signer.public_key().verify(signature, message)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < PIECE_BYTES


NUMBERS = np.arange(3 * PIECE_BYTES // 4 + 6, dtype=np.uint32)


@pytest.mark.parametrize(
    "data",
    [NUMBERS.tobytes(), NUMBERS, NUMBERS[::-2], NUMBERS.reshape(-1, 3).T, NUMBERS[:0], NUMBERS[7]],
    ids=["bytes", "words", "strided", "transposed", "empty", "one"],
)
def test_the_pieces_of_a_buffer_are_its_bytes_in_order(data):
    pieces = []
    feed(lambda piece: pieces.append(bytes(piece)), data)
    assert b"".join(pieces) == memoryview(data).tobytes()
    assert all(len(piece) < 2 * PIECE_BYTES for piece in pieces)
