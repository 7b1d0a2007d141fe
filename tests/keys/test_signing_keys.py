"""The keys of EdDSA as objects, their conversion, and what they take as a message."""

import copy
import io
import mmap
import os
import pickle
import sys
import threading
from contextlib import suppress
from functools import partial

import nacl.signing
import pytest

from builds import on_a_real_cpu, on_posix
from mont256 import (
    EDWARDS448,
    EDWARDS25519,
    M506,
    CurveMismatch,
    Error,
    InvalidKey,
    InvalidSignature,
    SigningKey,
    VerifyKey,
    verify_many,
)
from textbook.eddsa import EdDSA
from twins import entries_of

SEED = b"do not show me, " * 4
UNCONVERTIBLE = {"curve1174", "e521", "numsp384t1", "numsp512t1"}


@pytest.fixture
def signer():
    return SigningKey.from_bytes(M506.edwards, SEED)


def test_a_signing_key_keeps_its_secret(signer):
    assert bytes(signer) == SEED
    assert repr(signer) == "<SigningKey m506-edwards>"
    assert signer == SigningKey.from_bytes(M506.edwards, SEED) != SigningKey.generate(M506.edwards)
    assert signer != SigningKey.from_bytes(M506.isogenous_edwards, SEED)
    with pytest.raises(TypeError, match="to_bytes"):
        pickle.dumps(signer)
    with pytest.raises(TypeError, match="unhashable"):
        hash(signer)
    with pytest.raises(TypeError, match=r"its \.edwards"):
        SigningKey.generate(M506)


def test_a_verify_key_is_a_value(signer):
    key = signer.public_key()
    equal = [pickle.loads(pickle.dumps(key)), copy.deepcopy(key)]
    assert {key, *equal, VerifyKey.from_bytes(key.curve, bytes(key))} == {key}
    assert bytes(key).hex() in repr(key)


def test_a_wiped_key_refuses_every_use_and_its_copies_live(signer):
    copies, signature = [copy.copy(signer), copy.deepcopy(signer)], signer.sign(b"")
    with signer:
        pass
    uses = [bytes, copy.copy, SigningKey.public_key, SigningKey.to_private_key]
    uses += [SigningKey.__enter__, lambda k: k.sign(b""), lambda k: k == 1, copies[0].__eq__]
    for use in uses:
        with pytest.raises(InvalidKey, match="wiped"):
            use(signer)
    signer.wipe()
    assert signer.curve.name in repr(signer)
    assert [other.sign(b"") for other in copies] == [signature] * 2


class Meddling(io.BytesIO):
    """A message that calls a function between the two passes."""

    def __init__(self, data, meddle):
        super().__init__(data)
        self.meddle = meddle

    def seek(self, position):
        self.meddle()
        return super().seek(position)


def test_a_wipe_in_the_middle_of_signing_spoils_no_signature(signer):
    expected = signer.sign(b"m")
    assert signer.sign(Meddling(b"m", signer.wipe)) == expected
    with pytest.raises(InvalidKey, match="wiped"):
        signer.sign(b"m")


def test_a_context_that_changes_between_the_passes_is_signed_as_it_was(signer):
    context, expected = bytearray(b"a"), signer.sign(b"m", context=b"a")
    assert signer.sign(Meddling(b"m", lambda: context.insert(0, 1)), context=context) == expected
    assert context == b"\1a"


@pytest.mark.parametrize(("size", "tries"), [(1 << 16, 200), (1 << 20 | 1, 12)])
def test_no_nonce_answers_two_challenges_while_a_thread_writes(signer, size, tries):
    message, stop, signatures = bytearray(size), threading.Event(), set()

    def scribble():
        while not stop.wait(1e-5):
            message[-1] ^= 1

    thread = threading.Thread(target=scribble)
    thread.start()
    for _ in range(tries):
        with suppress(Error):  # A long message is not copied, and its change is noticed.
            signatures.add(signer.sign(message))
    stop.set()
    thread.join()
    assert signatures <= {signer.sign(message[:-1] + last) for last in (b"\0", b"\1")}


def test_keys_convert_where_the_generators_correspond(curve):
    for edwards in curve.edwards, curve.isogenous_edwards:
        seed = (SEED * 2)[: edwards.point_size]
        signer = SigningKey.from_bytes(edwards, seed)
        if edwards.name in UNCONVERTIBLE:
            for convert in signer.to_private_key, signer.public_key().to_public_key:
                with pytest.raises(CurveMismatch, match=f"{curve.edwards.name} can"):
                    convert()
            continue
        private, scalar = signer.to_private_key(), EdDSA(*entries_of(edwards)).expand(seed)[0]
        assert private.to_bytes() == scalar.to_bytes(curve.key_size, "little")
        assert private.public_key() == signer.public_key().to_public_key()


def test_conversion_is_that_of_libsodium():
    ours, theirs = (
        SigningKey.from_bytes(EDWARDS25519, SEED[:32]),
        nacl.signing.SigningKey(SEED[:32]),
    )
    assert bytes(ours.to_private_key()) == bytes(theirs.to_curve25519_private_key())
    public = theirs.verify_key.to_curve25519_public_key()
    assert bytes(ours.public_key().to_public_key()) == bytes(public)
    with pytest.raises(InvalidKey, match="first 32"):
        SigningKey.from_bytes(EDWARDS25519, bytes(theirs) + bytes(theirs.verify_key))
    for data, cause in (bytes(range(64)), "expanded key"), (SEED[:32].hex().encode(), "fromhex"):
        with pytest.raises(InvalidKey, match=cause) as error:
            SigningKey.from_bytes(EDWARDS25519, data)
        assert "first" not in str(error.value)
    with pytest.raises(InvalidKey, match=r"must be 57 bytes, not 64$"):
        SigningKey.from_bytes(EDWARDS448, SEED)


def test_a_long_context_is_refused(signer):
    key, context = signer.public_key(), bytes(256)
    for call in (
        lambda: signer.sign(b"", context=context),
        lambda: key.verify(b"", b"", context=context),
        lambda: verify_many([], context=context),
    ):
        with pytest.raises(ValueError, match="at most 255 bytes, not 256"):
            call()
    with pytest.raises(InvalidSignature, match="must be 128 bytes, not 0"):
        key.verify(b"", b"")


@pytest.mark.parametrize("prehash", [False, True])
def test_a_file_is_signed_from_its_position_to_its_end(signer, tmp_path, prehash):
    data, path = os.urandom(3_000_000), tmp_path / "message"
    path.write_bytes(data)
    sign = partial(signer.sign, prehash=prehash)
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
        assert sign(mapped) == sign(file) == sign(data)
        with pytest.raises(ValueError, match="at its end"):
            sign(file)
        assert sign(io.BytesIO()) == sign(b"")
        file.seek(5)
        assert sign(file) == sign(data[5:])
        file.seek(5)
        signer.public_key().verify(sign(data[5:]), file, prehash=prehash)


@pytest.mark.parametrize("second", [b"other", b"firs", b"first and more", b""])
def test_a_file_that_changes_between_the_passes_gives_no_signature(signer, second):
    class Changing(io.BytesIO):
        def seek(self, position):
            self.__init__(second)

    with pytest.raises(Error, match="changed"):
        signer.sign(Changing(b"first"))


def test_a_file_may_have_a_length(signer):
    upload = type("Upload", (io.BytesIO,), {"__len__": lambda self: 4})(b"data")
    assert signer.sign(upload, prehash=True) == signer.sign(b"data", prehash=True)


def test_a_malformed_signature_is_named(signer):
    good, bad = signer.sign(b""), b"\xff" * 64
    for signature, cause in (bad + good[64:], "its R is"), (good[:64] + bad, "its S is"):
        with pytest.raises(InvalidSignature, match=cause):
            signer.public_key().verify(signature, b"")


@on_posix
def test_a_file_that_cannot_be_streamed_is_named(signer):
    for prehash in False, True:
        with pytest.raises(TypeError, match="binary mode"):
            signer.sign(io.StringIO(""), prehash=prehash)
    read_end, write_end = os.pipe()
    os.set_blocking(read_end, False)
    with open(read_end, "rb") as pipe, open(write_end, "wb"):
        with pytest.raises(TypeError, match="cannot seek"):
            signer.sign(pipe)
        with pytest.raises(BlockingIOError):
            signer.sign(pipe, prehash=True)


@pytest.mark.uninstrumented
@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@on_a_real_cpu
def test_a_file_of_200_mebibytes_is_signed_in_50(python, tmp_path):
    with (tmp_path / "large").open("wb") as file:
        file.truncate(200 << 20)
    script = """
import re, sys, mont256
with open(sys.argv[1], "rb") as file:
    mont256.SigningKey.generate(mont256.EDWARDS25519).sign(file, prehash=True)
    print(file.tell(), re.search(r"VmHWM:\\s*(\\d+) kB", open("/proc/self/status").read())[1])
"""
    position, peak = map(int, python("-c", script, file.name).stdout.split())
    assert position == 200 << 20
    assert peak < 50 * 1024
