"""The functions of mont256.h: the bytes of the package, and a status for each cause."""

import ctypes
import random
import re
import subprocess
from ctypes import byref, c_char_p, c_size_t, c_void_p
from types import SimpleNamespace

import pytest

from builds import LAUNCHER, ROOT
from mont256 import EDWARDS25519, M506, PrivateKey, SigningKey, batch
from values import encode

HEADER = (ROOT / "src/native/include/mont256.h").read_text()
STATUSES = {int(number): name for name, number in re.findall(r"MONT256_(\w+) = (\d+),", HEADER)}


@pytest.fixture
def c(core):
    """c.exchange(curve, 64, secret, peer) gives the output, or else the name of the status.

    An integer stands for an output of that size, and bytes for an input.
    """
    core.library.mont256_get_curve.restype = c_void_p

    def function(name):
        def call(curve, *buffers):
            outputs, arguments = [], []
            for x in buffers:
                if isinstance(x, int):
                    outputs.append(x := ctypes.create_string_buffer(b"\xff" * x, x))
                arguments += [x, c_size_t(len(x))] if hasattr(x, "__len__") else [x]
            if hasattr(curve, "name"):
                curve = c_void_p(core.library.mont256_get_curve(curve.name.encode()))
            status = STATUSES[getattr(core.library, f"mont256_{name}")(curve, *arguments)]
            written = b"".join(output.raw for output in outputs)
            assert status == "OK" or not any(written)
            return written if status == "OK" else status

        return call

    return SimpleNamespace(**{x: function(x) for x in re.findall(r"mont256_(\w+)\(", HEADER)})


def test_key_agreement_gives_the_bytes_of_python(c, curve):
    size, rng = curve.key_size, random.Random(0)
    key, other = (PrivateKey.from_bytes(curve, rng.randbytes(size)) for _ in range(2))
    secret, peer = bytes(key), other.public_key()
    assert c.public_key(curve, size, secret) == bytes(key.public_key())
    assert c.exchange(curve, size, secret, bytes(peer)) == key.exchange(peer)
    derived = key.derive_key(peer, info=b"info", salt=b"salt", length=99)
    assert c.derive_key(curve, 99, secret, bytes(peer), b"info", b"salt") == derived

    shared, sent = key.public_key().encapsulate()
    assert c.decapsulate(curve, len(shared), secret, sent) == shared
    both = c.encapsulate(curve, len(shared), size, bytes(peer))
    assert other.decapsulate(both[-size:]) == both[:-size]
    assert len({c.generate_key(curve, size) for _ in range(3)}) == 3


@pytest.mark.parametrize("rows", [0, 1, 9, 70])
def test_batches_give_the_bytes_of_python(c, rows):
    secrets, peers = (random.Random(n).randbytes(64 * rows) for n in range(2))
    assert c.public_keys(M506, 64 * rows, secrets, None) == batch.public_keys(M506, secrets)
    for own in secrets, bytes(range(64)):
        expected = batch.scalarmult(M506, own, peers)
        assert c.exchange_many(M506, 64 * rows, own, peers, None) == expected


def test_a_batch_names_its_first_bad_row(c):
    peers, row = random.Random(0).randbytes(64 * 67) + bytes(64 * 2), c_size_t()
    status = c.exchange_many(M506, len(peers), bytes(64), peers, byref(row))
    assert (status, row.value) == ("PEER_OF_SMALL_ORDER", 67)
    assert c.exchange_many(M506, 64, bytes(64), peers, byref(row)) == "WRONG_OUTPUT_SIZE"
    assert row.value == c_size_t(-1).value


@pytest.mark.parametrize("form", ["edwards", "isogenous_edwards"])
def test_signatures_give_the_bytes_of_python(core, c, curve, form):
    curve = getattr(curve, form)
    size = curve.point_size
    key = SigningKey.from_bytes(curve, seed := random.Random(0).randbytes(size))
    public, signer = bytes(key.public_key()), c_void_p()
    assert c.public_key(curve, size, seed) == public
    assert c.signer_new(curve, byref(signer), seed) == b""
    for message, context in (b"", b""), (b"message" * 99, b"c" * 255):
        signature = key.sign(message, context=context)
        assert c.sign(curve, 2 * size, seed, message, context) == signature
        assert c.signer_sign(signer, 2 * size, message, context) == signature
        assert c.verify(curve, signature, public, message, context) == b""
        assert c.verify(curve, signature, public, message + b"!", context) == "BAD_SIGNATURE"
    core.library.mont256_signer_free(signer)


def test_each_cause_has_its_status(c):
    key, E = SigningKey.from_bytes(EDWARDS25519, bytes(32)), EDWARDS25519
    public, signature, ones = bytes(key.public_key()), key.sign(b""), b"\xff" * 32
    [zero] = (k for k in range(0, 2**506, 4 * M506.twist_order) if k >> 505)
    for status, expected in [
        (c.public_key(None, 64, bytes(64)), "NULL_ARGUMENT"),
        (c.exchange(E, 32, ones, ones), "WRONG_FORM"),
        (c.sign(M506, 128, bytes(64), b"", b""), "WRONG_FORM"),
        (c.public_key(M506, 65, bytes(64)), "WRONG_OUTPUT_SIZE"),
        (c.derive_key(M506, 16321, ones * 2, ones * 2, b"", b""), "WRONG_OUTPUT_SIZE"),
        (c.public_key(M506, 64, ones), "WRONG_SECRET_SIZE"),
        (c.exchange(M506, 64, bytes(64), ones), "WRONG_KEY_SIZE"),
        (c.verify(E, ones, public, b"", b""), "WRONG_SIGNATURE_SIZE"),
        (c.sign(E, 64, ones, b"", bytes(256)), "CONTEXT_TOO_LONG"),
        (c.exchange(M506, 64, ones * 2, encode(M506, 1)), "PEER_OF_SMALL_ORDER"),
        (c.decapsulate(M506, 64, ones * 2, bytes(64)), "PEER_OF_SMALL_ORDER"),
        (c.exchange(M506, 64, encode(M506, zero), encode(M506, 2)), "ZERO_SHARED_SECRET"),
        (c.verify(E, signature, ones, b"", b""), "KEY_NOT_CANONICAL"),
        (c.verify(E, signature, b"\2" + bytes(31), b"", b""), "KEY_OFF_CURVE"),
        (c.verify(E, signature, bytes(E.identity), b"", b""), "KEY_OF_SMALL_ORDER"),
        (c.verify(E, ones + signature[32:], public, b"", b""), "MALFORMED_R"),
        (c.verify(E, signature[:32] + ones, public, b"", b""), "MALFORMED_S"),
    ]:
        assert status == expected


def test_each_status_has_a_text_of_its_own(core):
    (text := core.library.mont256_status_text).restype = c_char_p
    assert len({text(status) for status in [*STATUSES, -1]}) == len(STATUSES) + 1
    assert text(-1) == text(1 << 30)


def misuse(build, seed, rounds):
    command = *LAUNCHER, build.make("misuse") / "misuse", str(seed), str(rounds)
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    return map(int, result.stdout.split())


@pytest.mark.parametrize("seed", range(2))
def test_seeded_bad_sizes_and_inputs(build, seed):
    """`make sanitize` builds this with the sanitizers."""
    met, _, _ = misuse(build, seed, 1500)
    unmet = {name for number, name in STATUSES.items() if not met >> number & 1}
    assert all(re.match("ZERO_|NO_RANDOMNESS|OUT_OF_MEMORY|FAULT", name) for name in unmet), unmet


@pytest.mark.uninstrumented
def test_the_stack_is_used_as_the_header_states(build):
    _, deepest, stated = misuse(build, 2, 200)
    assert 0.8 * stated < deepest < stated
