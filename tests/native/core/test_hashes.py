"""The core's hashes against `hashlib`, HMAC against `hmac`, and HKDF against `cryptography`."""

import hashlib
import hmac
import random

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.kdf.hkdf import HKDFExpand

from probes import HASHES

DATA = random.Random(0).randbytes(70_000)
SHA_2 = HASHES[2:]


def expected(name, data, size):
    state = hashlib.new(name, data)
    return state.digest(size) if name == "shake_256" else state.digest()[:size]


@pytest.mark.parametrize("name", HASHES)
def test_every_length_up_to_four_blocks_and_some_long_ones(core, name):
    block, size = hashlib.new(name).block_size, hashlib.new(name).digest_size or 114
    for length in *range(4 * block + 2), 8191, 8192, 65536, len(DATA):
        for data in DATA[:length], b"\xff" * length:
            assert core.digest("hash", name, size, data) == expected(name, data, size), length


@pytest.mark.parametrize("name", HASHES)
def test_pieces_that_end_anywhere(core, name):
    block = hashlib.new(name).block_size
    data = DATA[: 4 * block]
    for first in range(block + 2):
        for second in 0, 1, block - first % block, block, 2 * block + 1:
            pieces = data[:first], data[first : first + second], data[first + second :]
            assert core.digest("hash", name, 32, *pieces) == expected(name, data, 32)


@pytest.mark.parametrize("name", HASHES)
def test_every_size_of_digest(core, name):
    for size in range(1, (hashlib.new(name).digest_size or 3 * 136 + 1) + 1):
        assert core.digest("hash", name, size, b"abc") == expected(name, b"abc", size)


@pytest.mark.parametrize("name", SHA_2)
def test_hmac_with_keys_and_texts_around_a_block(core, name):
    for length in range(2 * hashlib.new(name).block_size + 2):
        for key, text in (DATA[:length], b"text"), (b"key", DATA[:length]):
            assert core.digest("hkdf", name, 0, key, text) == hmac.digest(key, text, name)


@pytest.mark.parametrize("name", SHA_2)
def test_hkdf_up_to_its_longest(core, name):
    kind = getattr(hashes, name.upper())()
    key, most = DATA[: kind.digest_size], 255 * kind.digest_size
    for size in *range(1, 2 * kind.digest_size + 2), most - 1, most:
        info = DATA[: size % 200]
        assert core.digest("hkdf", name, size, key, info) == HKDFExpand(kind, size, info).derive(
            key
        )
