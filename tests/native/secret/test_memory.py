"""What a stopped process holds of a key, after the key is wiped."""

import hashlib
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from builds import on_a_real_cpu
from mont256 import (
    DECAF506,
    EDWARDS25519,
    M506,
    HybridPrivateKey,
    PrivateKey,
    SigningKey,
    available_backends,
    hpke,
)
from textbook.eddsa import EdDSA
from twins import entries_of

pytestmark = [
    pytest.mark.uninstrumented,
    on_a_real_cpu,
    pytest.mark.skipif(sys.platform != "linux", reason="reads memory through /proc"),
]

SEED = random.Random(1).randbytes(64)
PEER = PrivateKey.from_bytes(M506, random.Random(2).randbytes(64))
KEY, HYBRID = PrivateKey.from_bytes(M506, SEED), HybridPrivateKey.from_bytes(M506, SEED[:32])
WORD = 8

# The seed reaches the child through a file, and no `bytes`. It is also the child's randomness.
CHILD = """
import ctypes, os, signal, sys
from mont256 import *
file = open(sys.argv[1], "rb", buffering=0)
peer, sent = PublicKey.from_bytes(M506, bytes.fromhex(sys.argv[2])), bytes.fromhex(sys.argv[3])

def seed(size):
    file.readinto(buffer := bytearray(size))
    seeds.append(buffer)
    return buffer

def generate(kind, curve):
    planned = ctypes.c_int.in_dll(ctypes.CDLL(None), "planned_descriptor")
    planned.value = file.fileno()
    key, planned.value = kind(curve), -1
    return key

def stop():
    for buffer in seeds:
        buffer[:] = bytes(len(buffer))
    os.kill(os.getpid(), signal.SIGSTOP)

seeds = []
"""


def memory_of(pid):
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            span, rights, *_ = line.split()
            start, end = (int(x, 16) for x in span.split("-"))
            if rights.startswith("rw"):
                yield os.pread(memory.fileno(), end - start, start)


@pytest.fixture(params=available_backends())
def found(request, planned_random, tmp_path):
    """Gives the names of the secrets of which any word is left, when the script has run."""

    def search(script, secrets, sent=b""):
        (tmp_path / "seed").write_bytes(SEED)
        arguments = tmp_path / "seed", bytes(PEER.public_key()).hex(), sent.hex()
        command = sys.executable, "-c", f"{CHILD}{script}\nstop()", *arguments
        environment = os.environ | planned_random | {"MONT256_BACKEND": request.param}
        with subprocess.Popen(command, env=environment) as child:
            try:
                assert os.WIFSTOPPED(os.waitpid(child.pid, os.WUNTRACED)[1])
                memory = b"".join(memory_of(child.pid))
            finally:
                child.send_signal(signal.SIGKILL)
        # SHA-2 holds its words in the other order of bytes.
        return {
            name
            for name, secret in secrets.items()
            for at in range(0, len(secret) - WORD + 1, WORD)
            if (word := secret[at : at + WORD]) in memory or word[::-1] in memory
        }

    return search


def secrets_of_signing(curve):
    seed, twin = SEED[: curve.point_size], EdDSA(*entries_of(curve))
    scalar, nonce_key = twin.expand(seed)
    nonce = twin.hash_to_integer(nonce_key, b"x", b"", False) % curve.order
    numbers = {"scalar": scalar, "reduced scalar": scalar % curve.order, "nonce": nonce}
    return {"seed": seed, "nonce key": nonce_key} | {
        name: int(n).to_bytes(curve.point_size, "little") for name, n in numbers.items()
    }


@pytest.mark.parametrize("curve", [EDWARDS25519, M506.edwards], ids=lambda curve: curve.name)
@pytest.mark.parametrize(
    "make",
    [
        "SigningKey.from_bytes(curve, seed(curve.point_size))",
        "generate(SigningKey.generate, curve)",
    ],
    ids=["from_bytes", "generate"],
)
def test_a_signing_key(found, curve, make):
    signature = SigningKey.from_bytes(curve, SEED[: curve.point_size]).sign(b"x")
    script = f"""
curve = get_curve({curve.name!r})
with {make} as key:
    assert key.sign(b"x") == sent
"""
    assert found(script, secrets_of_signing(curve), signature) == set()


def test_the_stack_holds_no_secret_while_a_file_is_read(found):
    """gevent would copy it to the heap at that moment, as this does."""
    script = """
import io
[stack] = (line.split()[0].split("-") for line in open("/proc/self/maps") if "[stack]" in line)
start, end = (int(x, 16) for x in stack)
class Copying(io.BytesIO):
    def read(self, size):
        copies.append(ctypes.string_at(start, end - start))
        return super().read(size)
copies = []
with SigningKey.from_bytes(EDWARDS25519, seed(32)) as key:
    key.sign(Copying(b"x"))
assert len(copies) >= 4
"""
    assert found(script, secrets_of_signing(EDWARDS25519)) == set()


def test_the_search_finds_a_key_that_is_not_wiped(found):
    script = "key = SigningKey.from_bytes(EDWARDS25519, seed(32))"
    assert found(script, secrets_of_signing(EDWARDS25519)) >= {"seed", "nonce key"}


SHARED = {"key": SEED, "raw secret": KEY.exchange(PEER.public_key())}


@pytest.mark.parametrize(
    "make",
    ["PrivateKey.from_bytes(M506, seed(64))", "generate(PrivateKey.generate, M506)"],
    ids=["from_bytes", "generate"],
)
def test_derive_key_and_decapsulate(found, make):
    script = f"""
with {make} as key:
    assert key.derive_key(peer) == key.derive_key(peer.precomputed()) == sent
    key.decapsulate(bytes(peer))
"""
    assert found(script, SHARED, KEY.derive_key(PEER.public_key())) == set()


def test_the_search_finds_a_planted_copy(found):
    script = "with PrivateKey.from_bytes(M506, seed(64)) as key: planted = key.exchange(peer)"
    assert found(script, SHARED) == {"raw secret"}


def test_sealing_and_unsealing(found):
    secrets = SHARED | {"KEM's secret": PEER.decapsulate(bytes(KEY.public_key()))}
    script = 'assert generate(lambda _: hpke.seal(peer, b"x"), M506).startswith(sent)'
    assert found(script, secrets, bytes(KEY.public_key())) == set()

    sealed = hpke.seal(KEY.public_key(), b"x")
    raw = KEY.exchange(type(KEY.public_key()).from_bytes(M506, sealed[:64]))
    secrets = {"key": SEED, "raw secret": raw, "KEM's secret": KEY.decapsulate(sealed[:64])}
    script = "with PrivateKey.from_bytes(M506, seed(64)) as key: hpke.unseal(key, sent)"
    assert found(script, secrets, sealed) == set()


@pytest.mark.parametrize(
    "make",
    ["HybridPrivateKey.from_bytes(M506, seed(32))", "generate(HybridPrivateKey.generate, M506)"],
    ids=["from_bytes", "generate"],
)
def test_a_hybrid_key(found, make):
    half = hashlib.shake_256(SEED[:32]).digest(128)[64:]
    half_key = PrivateKey.from_bytes(M506, half)
    assert bytes(HYBRID.public_key()).endswith(bytes(half_key.public_key()))
    secrets = {"seed": SEED[:32], "half": half, "raw secret": half_key.exchange(PEER.public_key())}
    script = f"""
HybridPrivateKey.generate(M506)  # OpenSSL draws a seed of its own at first
with {make} as key:
    assert bytes(key.public_key()).endswith(sent)
    key.decapsulate(bytes(1568) + bytes(peer))
"""
    assert found(script, secrets, bytes(half_key.public_key())) == set()


def test_a_key_and_its_scalar_that_are_only_released(found):
    script = """
k = PrivateKey.from_bytes(M506, seed(64)).to_scalar()
assert (k * k / k + k - k) * DECAF506.generator
assert multiscalar(batch.invert([k, k]), [DECAF506.generator, -DECAF506.generator]).is_identity()
del k
"""
    k = KEY.to_scalar()
    assert found(script, {"key": SEED, "scalar": bytes(k), "inverse": bytes(k.inverse())}) == set()


def test_elements_that_a_batch_decoded_and_encoded(found):
    """The child zeroes the result of `encode`, which should be the only copy."""
    element = KEY.to_scalar() * DECAF506.generator
    script = """
with PrivateKey.from_bytes(M506, seed(64)) as key:
    packed = batch.encode([key.to_scalar() * DECAF506.generator] * 9)
assert len(batch.decode(DECAF506, packed)) == 9
ctypes.memset(id(packed) + bytes.__basicsize__ - 1, 0, len(packed))
"""
    assert found(script, {"encoding": bytes(element)}) == set()
