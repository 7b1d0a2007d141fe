"""Batches equal the single calls, whatever their length and however their rows are stored."""

import itertools
import mmap
import os
import random
import sys

import gmpy2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from builds import on_a_real_cpu, on_posix
from mont256 import (
    CURVE25519,
    M506,
    CurveMismatch,
    InvalidKey,
    InvalidScalar,
    PrivateKey,
    PublicKey,
    Scalar,
    batch,
    reference,
    scalarmult,
)
from twins import family_of, few_examples
from values import awkward, encode

LENGTHS = range(34)
on_curve25519 = pytest.mark.parametrize("curve", [CURVE25519], ids=["curve25519"])


def random_rows(curve, count, seed):
    rng = random.Random(seed)
    return [rng.randbytes(curve.key_size) for _ in range(count)]


def check_with_small_order(family, cases):
    """Each case is a length, and the positions at which u has small order."""
    scalars, us = random_rows(family, max(LENGTHS), 1), random_rows(family, max(LENGTHS), 2)
    singles = [scalarmult(family, k, u) for k, u in zip(scalars, us, strict=True)]
    small = itertools.cycle(sorted(family_of(family).small_order_u))
    for length, positions in cases:
        points, expected = us[:length], singles[:length]
        for i in positions:
            points[i], expected[i] = encode(family, next(small)), bytes(family.key_size)
        result = batch.scalarmult(family, b"".join(scalars[:length]), b"".join(points))
        assert result == b"".join(expected), (length, positions)


def test_every_length(family):
    check_with_small_order(family, [(n, range(n // 3, n, 7)) for n in LENGTHS])


@on_curve25519
@pytest.mark.uninstrumented
def test_small_order_in_each_position_of_every_length(family):
    alone = [(n, [i]) for n in LENGTHS for i in range(n)]
    check_with_small_order(
        family, [*alone, *((n, rows) for n in LENGTHS for rows in ([], range(n)))]
    )


@pytest.mark.every_prime
@few_examples
@given(data=st.data())
def test_awkward_rows_against_the_reference(family, data):
    row = awkward(family.p, 1 << 8 * family.key_size).map(lambda value: encode(family, value))
    pairs = data.draw(st.lists(st.tuples(row, row), min_size=8, max_size=8))
    expected = b"".join(reference.scalarmult(family, *pair) for pair in pairs)
    assert batch.scalarmult(family, *map(b"".join, zip(*pairs, strict=True))) == expected


def test_public_keys_are_scalarmult_on_the_base_point_zeros_included(family):
    scalars = random_rows(family, 9, 3)
    scalars[4] = encode(family, family.order * family.cofactor % (1 << family.bits))
    expected = [reference.scalarmult(family, k, encode(family, family.base_u)) for k in scalars]
    for length in 0, 1, 5, 9:
        assert batch.public_keys(family, b"".join(scalars[:length])) == b"".join(expected[:length])


def test_exchange_many_equals_exchange(family):
    key = PrivateKey.from_bytes(family, *random_rows(family, 1, 4))
    peers = [PublicKey.from_bytes(family, u) for u in random_rows(family, 13, 5)]
    assert key.exchange_many(peers) == list(map(key.exchange, peers))


@pytest.mark.parametrize("threads", [1, 2, None])
@pytest.mark.parametrize("count", [63, 64, 65, 513, 1100])
def test_across_chunks_and_threads(count, threads):
    curve = CURVE25519
    scalars, us, base = random_rows(curve, count, 6), random_rows(curve, count, 7), encode(curve, 9)
    us[62] = bytes(32)
    for k, u in (scalars, us), (scalars[:1], us), (scalars, us[:1]), (scalars, [base]):
        pairs = itertools.islice(zip(itertools.cycle(k), itertools.cycle(u)), count)
        expected = b"".join(scalarmult(curve, *pair) for pair in pairs)
        assert batch.scalarmult(curve, b"".join(k), b"".join(u), threads=threads) == expected
    assert batch.public_keys(curve, b"".join(scalars), threads=threads) == expected


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("index", [0, 63, 64, 600])
def test_exchange_many_names_the_first_zero(index, threads):
    key = PrivateKey.from_bytes(M506, encode(M506, 4 * M506.twist_order))
    good, on_twist = key.public_key(), PublicKey.from_bytes(M506, encode(M506, 3))
    with pytest.raises(InvalidKey, match=f"^peer {index}: .* would be zero"):
        key.exchange_many([good] * index + [on_twist, good] * 40, threads=threads)


def test_one_row_against_none_is_empty():
    assert batch.scalarmult(M506, bytes(64), b"") == batch.scalarmult(M506, b"", bytes(64)) == b""


@pytest.mark.parametrize(
    "arrange",
    [
        lambda rows: rows,
        lambda rows: rows.view(np.uint64),
        np.asfortranarray,
        lambda rows: np.asfortranarray(rows.view(np.uint32)),
        lambda rows: np.hstack([rows, rows])[:, :32],
        lambda rows: rows[::-1].copy()[::-1],
        lambda rows: np.hstack([rows.reshape(-1, 3)] * 2).view("S3")[:, 0],
    ],
    ids=["packed", "words", "by column", "words by column", "padded", "backwards", "odd items"],
)
def test_any_array_is_read_in_c_order(arrange):
    packed = b"".join(random_rows(CURVE25519, 600, 8))
    rows = arrange(np.frombuffer(packed, np.uint8).reshape(-1, 32))
    assert batch.scalarmult(CURVE25519, rows, rows) == batch.scalarmult(CURVE25519, packed, packed)


def test_a_mapped_file_is_let_go_even_after_an_error(tmp_path):
    path, packed = tmp_path / "scalars", b"".join(random_rows(M506, 3, 9))
    path.write_bytes(packed)
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
        assert batch.public_keys(M506, mapped) == batch.public_keys(M506, packed)
        with pytest.raises(ValueError, match="3 scalars and 2 us") as kept:
            batch.scalarmult(M506, mapped, bytes(128))
    assert kept.traceback


@pytest.mark.parametrize(
    ("scalars", "us", "error", "message"),
    [
        (bytes(65), bytes(64), ValueError, "scalars on m506 must be rows of 64 bytes.* 1 over"),
        (bytes(64), bytes(63), ValueError, "us on m506 must be rows of 64 bytes.* 63 over"),
        (bytes(128), b"", ValueError, "2 scalars and 0 us"),
        ([bytes(64)], bytes(64), TypeError, "scalars must be a bytes-like object, not list"),
        (bytes(64), "u" * 64, TypeError, "us must be a bytes-like object, not str"),
        (np.array([bytes(64)] * 8, object), bytes(64), TypeError, "not of Python objects"),
    ],
    ids=["ragged scalars", "ragged us", "mismatched", "list", "str", "objects"],
)
def test_bad_buffers(scalars, us, error, message):
    with pytest.raises(error, match=message):
        batch.scalarmult(M506, scalars, us)


def test_other_bad_arguments():
    with pytest.raises(ValueError, match="rows of 64 bytes"):
        batch.public_keys(M506, bytes(32))
    with pytest.raises(TypeError, match="MontgomeryCurve"):
        batch.public_keys(M506.edwards, b"")
    with pytest.raises(ValueError, match="threads must be at least 1"):
        batch.scalarmult(M506, b"", b"", threads=0)


def test_inverses_against_gmpy2(curve):
    n, rng = curve.order, random.Random(curve.name)
    values = [1, n - 1, 2, n // 2, 1 << n.bit_length() - 1, 1, 2**64 - 1]
    values += [rng.randrange(1, n) for _ in range(513 - len(values))]
    scalars, expected = [Scalar(curve, k) for k in values], [gmpy2.invert(k, n) for k in values]
    for count in 0, 1, 2, 513:
        assert list(map(int, batch.invert(iter(scalars[:count])))) == expected[:count]
    assert list(map(int, scalars)) == values


@pytest.mark.parametrize("row", [0, 1, 511, 512, 600])
def test_inverting_names_the_first_zero(row):
    one, zero = Scalar(M506, 1), Scalar(M506, M506.order)
    with pytest.raises(InvalidScalar, match=f"^row {row}: the scalar is zero"):
        batch.invert([one] * row + [zero, one, zero])


def test_bad_scalars_to_invert():
    one = Scalar(M506, 1)
    assert batch.invert([one, Scalar(M506.edwards, -1)]) == [1, -1]
    with pytest.raises(TypeError, match="scalars must be an iterable"):
        batch.invert(one)
    with pytest.raises(TypeError, match=r"^row 1: .* must be a Scalar, not int"):
        batch.invert([one, 2])
    with pytest.raises(CurveMismatch, match=r"^row 1: .* on curve25519; expected m506"):
        batch.invert([one, Scalar(CURVE25519, 1)])


CALLS = {
    "scalarmult": "batch.scalarmult(curve, rows, rows, threads=threads)",
    "public_keys": "batch.public_keys(curve, rows, threads=threads)",
    "exchange_many": "key.exchange_many(peers, threads=threads)",
    "multiply": "batch.multiply(group, key.to_scalar(), rows, threads=threads)",
    "hash_to_group": "batch.hash_to_group(group, [b''] * 200_000, dst=b'x', threads=threads)",
}


@pytest.mark.uninstrumented
@pytest.mark.skipif("MONT256_TEST_EMULATION" in os.environ, reason="the plain-C ifma is too slow")
class TestLongBatches:
    @on_posix
    @on_a_real_cpu
    @pytest.mark.parametrize("threads", [1, 2])
    @pytest.mark.parametrize("call", CALLS)
    def test_ctrl_c_ends_one_within_a_second(self, python, call, threads):
        """In seconds of the CPU, which other programs on the machine do not lengthen."""
        script = f"""
import signal, threading, time
from mont256 import DECAF506 as group, M506 as curve, PrivateKey, batch
key, rows, threads = PrivateKey.generate(curve), bytes(64 * 300_000), {threads}
peers = [key.public_key()] * 300_000
signal.signal(signal.SIGPROF, signal.default_int_handler)
start = time.process_time()
signal.setitimer(signal.ITIMER_PROF, 0.5)
try:
    {CALLS[call]}
except KeyboardInterrupt:
    while threading.active_count() > 1:  # so work that a helper goes on with counts too
        time.sleep(0.01)
    print((time.process_time() - start - 0.5) / threads)
"""
        assert float(python("-c", script).stdout) < 1

    @pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
    @on_a_real_cpu
    @pytest.mark.parametrize(
        ("count", "layout"),
        [(200_000, "C"), *(pytest.param(10**6, order, marks=pytest.mark.slow) for order in "CF")],
    )
    def test_many_rows_need_only_the_result(self, python, count, layout):
        script = f"""
import re, numpy
from mont256 import CURVE25519 as curve, batch
def kib(name):
    return int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1])
rows, threads = numpy.ones(({count}, 32), numpy.uint8, order="{layout}"), None
before = kib("VmRSS")
result = {CALLS["scalarmult"]}
assert type(result) is bytes and result[-32:] == result[:32] != bytes(32)
print(1024 * (kib("VmHWM") - before), len(result))
"""
        growth, size = map(int, python("-c", script).stdout.split())
        assert size == 32 * count
        assert size / 2 < growth < 1.5 * size
