"""Encrypted files: the format, what is refused, and files beneath that misbehave."""

import contextlib
import copy
import errno
import gc
import gzip
import io
import os
import random
import shutil
import tarfile
import tracemalloc

import pytest

import mont256
from builds import on_posix
from mont256 import (
    CURVE25519,
    M506,
    DecryptionError,
    Error,
    HybridPrivateKey,
    PrivateKey,
    files,
    hpke,
)
from own_curves import TOYS, defined
from saved_keys import FIXTURES
from textbook import files as textbook

KEY = PrivateKey.from_bytes(CURVE25519, bytes(range(32)))
PUBLIC = KEY.public_key()
CHUNK = textbook.CHUNK
BODY = 16 + 2 + 1 + len("curve25519") + 2 + 80 + 56  # where the first chunk starts
TEXT = random.Random(0).randbytes(2 * CHUNK + 5)


def encrypted(text, recipients=PUBLIC, **options):
    with files.writer(stored := io.BytesIO(), recipients, **options) as out:
        assert out.write(text) == memoryview(text).nbytes
    return stored.getvalue()


def decrypted(data, key=KEY, **options):
    with files.reader(io.BytesIO(data), key, **options) as source:
        return source.read()


def refused(data, cause="", key=KEY, **options):
    with pytest.raises(DecryptionError, match=cause or "."):
        decrypted(data, key, **options)


@pytest.mark.parametrize("size", [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 3 * 2**20 + 7])
def test_the_bytes_are_those_of_the_format(size):
    text = random.Random(size).randbytes(size)
    data = encrypted(bytearray(text), info=b"purpose")
    header, salt = data[: BODY - 56], data[BODY - 56 :][:24]
    assert header == textbook.header([(b"curve25519", header[-80:])])
    key = hpke.unseal(KEY, header[-80:], info=b"mont256 file v1")
    assert data == header + textbook.body(header, key, salt, b"purpose", text)
    assert decrypted(data, info=b"purpose") == text
    refused(data, "another info")


def test_a_stored_file_still_opens():
    """Never regenerate it."""
    for curve in M506, CURVE25519:
        key = HybridPrivateKey.from_bytes(curve, bytes(range(32)))
        text = decrypted((FIXTURES / "stored.mont256").read_bytes(), key, info=b"stored")
        assert text == bytes(range(256)) * 65


@pytest.mark.parametrize("kind", [PrivateKey, HybridPrivateKey])
def test_each_recipient_and_nobody_else_decrypts(kind):
    keys = [kind.generate(curve) for curve in (*mont256.montgomery_curves(), M506)]
    data = encrypted(b"text", (key.public_key() for key in keys))
    assert {decrypted(data, key) for key in keys} == {b"text"}
    refused(data, "for other keys, or", kind.generate(M506))
    refused(
        encrypted(b"", keys[0].public_key()), "those are of .*m506, and this one is of curve25519"
    )


def test_the_limits_on_recipients():
    assert decrypted(
        encrypted(b"text", [PrivateKey.generate(CURVE25519).public_key()] * 999 + [PUBLIC])
    )
    hybrid, toy = HybridPrivateKey.generate(M506), PrivateKey.generate(defined(TOYS["cofactor 4"]))
    for recipients, error, cause in [
        ([], ValueError, "from 1 to 1,000"),
        (iter(lambda: PUBLIC, None), ValueError, "from 1 to 1,000"),
        ([PUBLIC, hybrid.public_key()], ValueError, "quantum"),
        (toy.public_key(), ValueError, "custom curve"),
        (KEY, TypeError, "not PrivateKey"),
        (bytes(PUBLIC), TypeError, "not bytes"),
    ]:
        with pytest.raises(error, match=cause):
            files.writer(stored := io.BytesIO(), recipients)
        assert stored.getvalue() == b""


def test_wrong_arguments_are_named():
    for call, cause in [
        (lambda: files.writer("backup.enc", PUBLIC), 'open\\(path, "wb"'),
        (lambda: files.reader(io.StringIO(), KEY), 'open\\(path, "rb"'),
        (lambda: files.reader(io.BytesIO(), PUBLIC), "not PublicKey"),
        (lambda: files.writer(io.BytesIO(), PUBLIC, info="text"), "info must be"),
        (lambda: files.writer(io.BytesIO(), PUBLIC).write("text"), "not str"),
        (lambda: copy.copy(files.writer(io.BytesIO(), PUBLIC)), "cannot be copied"),
    ]:
        with pytest.raises(TypeError, match=cause):
            call()


class TestDamage:
    def test_a_changed_byte_anywhere(self):
        data = encrypted(TEXT[: CHUNK + 5], [PUBLIC, PrivateKey.generate(M506).public_key()])
        for i in *range(400), *range(400, len(data), 61), *range(len(data) - 60, len(data)):
            refused(data[:i] + bytes([data[i] ^ 1 << i % 8]) + data[i + 1 :])

    @pytest.mark.parametrize("size", [2 * CHUNK, 2 * CHUNK + 5])
    def test_a_cut_or_a_tail(self, size):
        data = encrypted(TEXT[:size])
        ends = (BODY + i * (CHUNK + 16) + near for i in (1, 2) for near in range(-17, 22))
        for end in *range(BODY + 20), *filter(len(data).__gt__, ends):
            refused(data[:end], "cut short|empty")
        for tail in b"\n", bytes(CHUNK), data, data[-16:]:
            refused(data + tail)

    def test_chunks_that_are_swapped_dropped_or_from_another_file(self):
        data, other = encrypted(TEXT), encrypted(TEXT)
        first, second, last = (data[i:][: CHUNK + 16] for i in range(BODY, len(data), CHUNK + 16))
        for body in (
            second + first + last,
            first + last,
            first + first + second + last,
            other[BODY:],
        ):
            refused(data[:BODY] + body)

    def test_only_authenticated_bytes_are_read_and_the_error_stays(self):
        data = bytearray(encrypted(TEXT))
        data[BODY + CHUNK + 20] ^= 1
        source = files.reader(io.BytesIO(data), KEY)
        assert source.read(CHUNK) == TEXT[:CHUNK]
        for read in source.read, source.read1, source.readline, source.read:
            with pytest.raises(DecryptionError, match="damaged"):
                read(1)

    def test_leaving_the_block_checks_the_rest(self):
        def read_a_little(data):
            with (
                files.reader(io.BytesIO(data), KEY) as source,
                io.TextIOWrapper(source, "ascii") as text,
            ):
                return text.readline()

        data = encrypted(b"line\n" * 10_000)
        assert read_a_little(data) == "line\n"
        with pytest.raises(DecryptionError, match="cut short"):
            read_a_little(data[:-1])

    @pytest.mark.parametrize(
        ("start", "cause"),
        [
            (b"mont256 file v2\n", "later release"),
            (b"mont256 file v1\r\n", "as text"),
            ("\ufeffmont256 file v1".encode("utf-16-le"), "as text"),
            (b"age-encryption.org/v1\n", "age --decrypt"),
            (b"PK", "does not begin"),
            (b"mont256 file v1\n\0\0", "0 recipients"),
            (b"mont256 file v1\n\xff\xff", "65,535 recipients"),
            (textbook.header([(b"m506", b"short")]), "wrong size"),
        ],
    )
    def test_a_bad_header_is_named(self, start, cause):
        refused(start + bytes(100), cause)

    def test_the_largest_header_takes_little_memory(self):
        data = io.BytesIO(textbook.header([(b"%0255d" % i, bytes(65535)) for i in range(1000)]))
        tracemalloc.start()
        with pytest.raises(DecryptionError, match="does not know"):
            files.reader(data, KEY)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert peak < 1 << 20


def test_an_unknown_kem_is_skipped():
    sealed = hpke.seal(PUBLIC, key := bytes(32), info=b"mont256 file v1")
    header = textbook.header([(b"future\xff", b"anything"), (b"curve25519", sealed)])
    assert decrypted(header + textbook.body(header, key, bytes(24), b"", b"text")) == b"text"


def test_tarfile_gzip_and_copyfileobj_take_them():
    stored, member = io.BytesIO(), tarfile.TarInfo("name")
    member.size = len(TEXT)
    with files.writer(stored, PUBLIC) as out, tarfile.open(fileobj=out, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(TEXT))
    stored.seek(0)
    with files.reader(stored, KEY) as source, tarfile.open(fileobj=source, mode="r|*") as archive:
        assert archive.extractfile(archive.next()).read() == TEXT
    stored.seek(0)
    with files.reader(stored, KEY) as source, gzip.open(source) as unzipped:
        shutil.copyfileobj(unzipped, copied := io.BytesIO())
        with pytest.raises(io.UnsupportedOperation, match="r\\|"):
            source.seek(0)
    assert TEXT in copied.getvalue()


def test_every_way_to_read():
    text = b"".join(b"line %d\n" % i for i in range(5000))
    source, room = files.reader(io.BytesIO(encrypted(text)), KEY), bytearray(20_000)
    parts = [source.read(0), source.read(3), source.readline(), source.readline(2), source.read1(9)]
    assert parts == [b"", b"lin", b"e 0\n", b"li", b"ne 1\nline"]
    assert (source.readinto(room), source.tell()) == (20_000, 20_018)
    assert [bytes(room), *source] == [text[18:20_018], *text[20_018:].splitlines(keepends=True)]
    assert source.read(2**80) == b""
    source.close()
    with pytest.raises(ValueError, match="closed"):
        source.read()


class Raw(io.RawIOBase):
    """It moves a few bytes at a time. At one call, it gives a wrong answer or raises it."""

    def __init__(self, data=b"", fault=0, at=None):
        self.data, self.fault, self.at, self.calls = io.BytesIO(data), fault, at, 0

    def move(self, method, buffer):
        self.calls += 1
        if self.calls != self.at:
            return method(memoryview(buffer)[: 1 + self.calls**2 % 4999])
        if isinstance(self.fault, BaseException):
            raise self.fault
        return self.fault

    def write(self, data):
        return self.move(self.data.write, data)

    def readinto(self, room):
        return self.move(self.data.readinto, room)


FAULTS = [None, OSError(errno.ENOSPC, "full"), KeyboardInterrupt()]


class TestTheFileBeneath:
    def test_short_reads_and_writes_lose_nothing(self):
        with files.writer(raw := Raw(), PUBLIC) as out:
            out.write(TEXT)
        with files.reader(beneath := Raw(raw.data.getvalue()), KEY) as source:
            assert source.read(len(TEXT)) == TEXT
        assert not raw.closed
        assert not beneath.closed

    def test_a_write_that_gives_no_count_takes_all(self):
        pieces = []
        with files.writer(type("Sink", (), {"write": pieces.append})(), PUBLIC) as out:
            out.write(TEXT)
        assert decrypted(b"".join(pieces)) == TEXT

    def test_a_write_that_stops_giving_a_count_has_taken_nothing(self):
        out = files.writer(type("Proxy", (), {"write": Raw(fault=None, at=20).write})(), PUBLIC)
        with pytest.raises(BlockingIOError):
            out.write(TEXT)

    @pytest.mark.parametrize("fault", [0, *FAULTS], ids=repr)
    def test_after_a_failed_write_the_file_never_ends(self, fault):
        out = files.writer(raw := Raw(fault=fault, at=20), PUBLIC)
        with pytest.raises((OSError, KeyboardInterrupt)):
            out.write(TEXT)
        for call in lambda: out.write(b"more"), out.close:
            with pytest.raises(Error, match="an earlier call failed"):
                call()
        refused(raw.data.getvalue())

    @pytest.mark.parametrize("fault", FAULTS, ids=repr)
    def test_after_a_failed_read_no_bytes_are_skipped(self, fault):
        source = files.reader(Raw(encrypted(TEXT), fault, at=42), KEY)
        with pytest.raises((OSError, KeyboardInterrupt)):
            source.read()
        with pytest.raises(Error, match="an earlier call failed"):
            source.read()


class TestAnUnfinishedWriter:
    @pytest.mark.parametrize("text", [b"", TEXT[:CHUNK], TEXT], ids=len)
    def test_one_that_is_dropped(self, text):
        files.writer(stored := io.BytesIO(), PUBLIC).write(text)
        gc.collect()
        refused(stored.getvalue(), "cut short")

    @pytest.mark.parametrize(
        "wrapper", [contextlib.nullcontext, contextlib.closing, io.BufferedWriter]
    )
    def test_one_that_an_exception_leaves(self, wrapper):
        with (
            contextlib.suppress(KeyError),
            files.writer(stored := io.BytesIO(), PUBLIC) as out,
            wrapper(out) as inner,
        ):
            inner.write(TEXT)
            raise KeyError
        out.close()
        refused(stored.getvalue(), "cut short")

    def test_an_exception_that_stays_inside_the_block_does_no_harm(self):
        with (
            files.writer(stored := io.BytesIO(), PUBLIC) as out,
            contextlib.suppress(KeyError),
            contextlib.closing(out),
        ):
            out.write(b"text")
            raise KeyError
        assert decrypted(stored.getvalue()) == b"text"

    def test_one_whose_wrapper_has_closed_it_before_an_exception(self):
        with contextlib.suppress(KeyError), files.writer(stored := io.BytesIO(), PUBLIC) as out:
            with io.TextIOWrapper(out, "ascii") as text:
                text.write("half")
            raise KeyError
        refused(stored.getvalue(), "cut short")

    def test_without_a_block_close_finishes_it_once(self):
        out = files.writer(stored := io.BytesIO(), PUBLIC)
        out.close()
        out.close()
        assert decrypted(stored.getvalue()) == b""

    @on_posix
    @pytest.mark.filterwarnings("ignore:.*fork")
    def test_a_child_cannot_use_its_nonces(self):
        out = files.writer(io.BytesIO(), PUBLIC)
        if (child := os.fork()) == 0:
            try:
                out.write(b"text")
            except Error:
                os._exit(0)
            finally:
                os._exit(1)
        assert os.waitpid(child, 0)[1] == 0
