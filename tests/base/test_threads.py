"""Sharing keys between threads."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from builds import on_a_real_cpu
from mont256 import (
    M506,
    HybridPrivateKey,
    InvalidKey,
    PrivateKey,
    available_backends,
    batch,
    multiscalar_vartime,
    reference,
)
from mont256._base.backend import prime_tables
from twins import rebuilt
from values import encode


@pytest.mark.parametrize(
    ("kind", "operation"),
    [(PrivateKey, "exchange"), (PrivateKey, "derive_key"), (HybridPrivateKey, "decapsulate")],
)
def test_a_call_that_races_with_wipe_is_right_or_refused(kind, operation):
    original = kind.generate(M506)
    public = original.public_key()
    argument = public.encapsulate()[1] if operation == "decapsulate" else public
    expected = getattr(original, operation)(argument)

    def use_until_wiped(key, under_way):
        results = set()
        try:
            while True:
                results.add(getattr(key, operation)(argument))
                under_way.set()
        except InvalidKey:
            return results
        finally:
            under_way.set()

    with ThreadPoolExecutor(3) as pool:
        for _ in range(50):
            key, under_way = kind.from_bytes(M506, bytes(original)), threading.Event()
            users = [pool.submit(use_until_wiped, key, under_way) for _ in range(3)]
            under_way.wait()
            key.wipe()
            assert set().union(*(user.result(timeout=60) for user in users)) == {expected}


KEY, POINT = PrivateKey.generate(M506), 5 * M506.edwards.generator
PEER = KEY.public_key()
LONG_CALLS = {
    "exchange": lambda: KEY.exchange(PEER),
    "public_key": lambda: PrivateKey.from_bytes(M506, bytes(64)).public_key(),
    "exchange_many": lambda: KEY.exchange_many([PEER]),
    "batch.scalarmult": lambda: batch.scalarmult(M506, bytes(64), bytes(64)),
    "batch.public_keys": lambda: batch.public_keys(M506, bytes(64)),
    "generator": lambda: -1 * M506.generator,
    "multiply": lambda: -1 * POINT,
    "multiscalar": lambda: multiscalar_vartime([-1], [POINT]),
}


@pytest.mark.parametrize("call", LONG_CALLS)
def test_a_long_call_releases_the_gil(call):
    """With no switching on a timer, the main thread runs only if the call lets it."""
    main_ran, seen = [], []

    def work():
        for _ in range(10_000):
            if not main_ran:
                LONG_CALLS[call]()
        seen.extend(main_ran)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker = threading.Thread(target=work)
        worker.start()
        main_ran.append(True)
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert seen == [True]


@pytest.mark.uninstrumented
@on_a_real_cpu
@pytest.mark.parametrize("name", available_backends())
def test_every_call_works_on_the_smallest_stacks_that_python_allows(python, name):
    script = """
import contextlib, io, threading
from mont256 import *
def every_way():
    key, signer = PrivateKey.from_bytes(M521, bytes(66)), SigningKey.from_bytes(E521, bytes(66))
    k, peer, G = key.to_scalar(), key.public_key(), DECAF521.generator
    rows = batch.hash_to_group(DECAF521, [b""] * 9, dst=b"test", scalar=k)
    curve = ephemeral.generate(96, seed=bytes(32))
    results.append([
        key.exchange(peer), key.exchange_many([peer] * 17, threads=2),
        batch.public_keys(M521, bytes(66 * 9)), batch.multiply(DECAF521, k, rows),
        k * (-G).precomputed(), k * -G, hash_to_curve(M521, b"", dst=b"test"),
        key.exchange(peer.precomputed()), batch.encode(batch.decode(DECAF521, rows)),
        batch.invert([k]), signer.public_key().precomputed().verify(signer.sign(b""), b""),
        multiscalar([k] * 9, [G] * 9), multiscalar_vartime([k] * 300, [G] * 300),
        verify_many([(signer.public_key(), signer.sign(b""), text) for text in [b"", b"x"] * 9]),
        PrivateKey.from_bytes(curve, bytes(24)).public_key(), len(elligator.generate(M521)),
        analysis.audit(M251).ok, load_key(dump_key(key)), signer.sign(io.BytesIO(b"file")),
        hpke.unseal(key, hpke.seal(peer, b"m")), key.derive_key(peer), k / (k + 1) * G + G,
    ])
    for nested in b"\\x30\\x80" * 3000 + bytes(6000), '{"kty":' + "[" * 5000 + "]" * 5000 + "}":
        with contextlib.suppress(InvalidKey):
            results.append(load_key(nested))
results = []
for size in 32, 48, 64, 72, 80, 96, 1024:
    threading.stack_size(1024 * size)
    (thread := threading.Thread(target=every_way)).start()
    thread.join()
print([result == results[-1] for result in results].count(True))
"""
    assert python("-c", script, MONT256_BACKEND=name).stdout.split() == ["7"]


@pytest.mark.uninstrumented
@on_a_real_cpu
def test_a_thread_with_a_small_stack_reads_its_file_itself(python):
    script = """
import io, threading
from mont256 import *
class File(io.BytesIO):
    def read(self, size):
        readers.add(threading.current_thread().name)
        return super().read(size)
class Broken(File):
    def seek(self, position):
        raise KeyError
def work():
    print(key.sign(File(text)) == expected)
    try:
        key.sign(Broken(text))
    except KeyError:
        print(*readers)
key, text, readers = SigningKey.generate(EDWARDS25519), bytes(3_000_000), set()
expected = key.sign(text)
threading.stack_size(64 * 1024)
threading.Thread(target=work, name="small").start()
"""
    assert python("-c", script).stdout.split() == ["True", "small"]


def test_python_exits_cleanly_while_daemon_threads_exchange(python):
    script = """
import threading, mont256
key = mont256.PrivateKey.generate(mont256.M506)
def work(peer=key.public_key(), key=key):
    while True:
        key.exchange(peer)
for _ in range(4):
    threading.Thread(target=work, daemon=True).start()
"""
    for _ in range(5):
        assert python("-c", script).stderr == ""


def test_exchange_many_works_after_the_main_thread_has_returned(python):
    script = """
import threading, mont256
key = mont256.PrivateKey.generate(mont256.M506)
def work():
    threading.main_thread().join()
    print(len(key.exchange_many([key.public_key()] * 40, threads=2)))
threading.Thread(target=work).start()
"""
    assert python("-c", script).stdout.split() == ["40"]


@pytest.mark.uninstrumented
@on_a_real_cpu
@pytest.mark.skipif(sys.platform != "linux", reason="limits memory as Linux does")
def test_a_batch_is_whole_when_no_thread_can_start(python):
    script = """
import resource, threading, mont256
key = mont256.PrivateKey.generate(mont256.M506)
peer = key.public_key()
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (1 << 20),) * 2)
try:
    threading.Thread().start()
except RuntimeError:
    print(key.exchange_many([peer] * 40, threads=2) == [key.exchange(peer)] * 40)
"""
    assert python("-c", script).stdout == "True\n"


def test_a_wipe_during_exchange_many_blames_no_peer():
    key = PrivateKey.generate(M506)

    def peers():
        yield key.public_key()
        key.wipe()

    with pytest.raises(InvalidKey, match=r"^the key has been wiped"):
        key.exchange_many(peers())


def test_threads_that_race_to_build_a_table_all_get_it_whole(curve):
    scalar = b"\x33" * curve.key_size
    expected = reference.scalarmult(curve, scalar, encode(curve, curve.base_u))

    def first_use(fresh, together):
        key = PrivateKey.from_bytes(fresh, scalar)
        together.wait()
        return key.public_key().to_bytes()

    with ThreadPoolExecutor(4) as pool:
        for _ in range(3):
            fresh, _ = rebuilt(curve.name, prime_tables(curve.p))
            together = threading.Barrier(4)
            assert set(pool.map(first_use, [fresh] * 4, [together] * 4)) == {expected}
