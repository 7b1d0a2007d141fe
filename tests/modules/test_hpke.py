"""What HPKE refuses, and how it behaves beside threads, forks and large messages."""

import copy
import mmap
import pickle
import sys
import time
import traceback
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest

from builds import ROOT, on_a_real_cpu, on_posix
from mont256 import (
    CURVE448,
    CURVE25519,
    M506,
    CurveMismatch,
    DecryptionError,
    Error,
    HybridPrivateKey,
    InvalidKey,
    PrivateKey,
    PublicKey,
    SigningKey,
    ephemeral,
    hpke,
)
from pages import examples
from twins import family_of
from values import encodings_of

SECRET = b"do not show me, " * 4
BOB, ALICE = PrivateKey.from_bytes(M506, SECRET), PrivateKey.generate(M506)
HYBRID = HybridPrivateKey.from_bytes(M506, SECRET[:32])
PSK = {"psk": SECRET, "psk_id": b"ours"}
both_kinds = pytest.mark.parametrize("key", [BOB, HYBRID], ids=["plain", "hybrid"])


def pair(key=BOB, **options):
    sender = hpke.Sender(key.public_key(), **options)
    return sender, hpke.Receiver(key, sender.encapsulated, **options)


def opens(key, sealed):
    with suppress(DecryptionError):
        return hpke.unseal(key, sealed) is not None
    return False


def check_every_change(key):
    sealed = hpke.seal(key.public_key(), b"hi")
    number, size = int.from_bytes(sealed, "big"), len(sealed)
    assert opens(key, sealed)
    flips = (number ^ 1 << bit for bit in range(8 * size))
    assert not any(opens(key, flipped.to_bytes(size, "big")) for flipped in flips)
    assert not any(
        opens(key, sealed[:cut]) or opens(key, sealed[-cut - 1 : -1]) for cut in range(size)
    )
    assert not opens(key, sealed + b"\0")


@pytest.mark.uninstrumented
@on_a_real_cpu
def test_no_bit_changes_and_nothing_is_cut_unnoticed(curve):
    check_every_change(PrivateKey.generate(curve))


@pytest.mark.uninstrumented
@on_a_real_cpu
@pytest.mark.parametrize("owner", [CURVE25519, M506], ids=["X-Wing", "m506"])
def test_nor_with_a_hybrid_key(owner):
    check_every_change(HybridPrivateKey.generate(owner))


@pytest.mark.parametrize("options", [{}, {"cofactor": 4}, {"twist_secure": False}], ids=str)
def test_nor_on_an_ephemeral_curve(options):
    check_every_change(PrivateKey.generate(ephemeral.generate(81, seed=bytes(32), **options)))


@pytest.mark.parametrize("kind", [PrivateKey, HybridPrivateKey])
def test_a_bad_encapsulated_key_is_a_decryption_error(curve, kind):
    key = kind.generate(curve)
    _, sent = key.public_key().encapsulate()
    for u in family_of(curve).small_order_u:
        for encoded in encodings_of(curve, u):
            with pytest.raises(DecryptionError, match="small order"):
                key.decapsulate(sent[: -curve.key_size] + encoded)
    for wrong in b"", sent[:-1], sent + b"\0":
        with pytest.raises(DecryptionError, match=f"must be {len(sent)} bytes, not {len(wrong)}"):
            hpke.Receiver(key, wrong)


def test_the_error_is_ours_and_no_value_error():
    assert issubclass(DecryptionError, Error)
    assert not issubclass(DecryptionError, ValueError)


SEALED_WITH = {"aad": b"a", "info": b"i", "kdf": "sha384", "aead": "aes256gcm", **PSK}


@pytest.mark.parametrize(
    "change",
    [
        {"aad": b""},
        {"info": b""},
        {"kdf": None},
        {"aead": "chacha20poly1305"},
        {"psk": SECRET[:32]},
        {"psk_id": b"theirs"},
        {"psk": b"", "psk_id": b""},
        {"sender": None},
        {"sender": BOB.public_key()},
        {"key": ALICE},
    ],
    ids=lambda change: "+".join(change),
)
def test_every_option_is_bound(change):
    sealed = hpke.seal(BOB.public_key(), SECRET, sender=ALICE, **SEALED_WITH)
    right = {"key": BOB, "sealed": sealed, "sender": ALICE.public_key(), **SEALED_WITH}
    assert hpke.unseal(**right) == SECRET
    with pytest.raises(DecryptionError) as error:
        hpke.unseal(**right | change)
    assert_shows_no_secret(error)


def assert_shows_no_secret(error):
    text = "".join(traceback.format_exception(error.value))
    assert SECRET[:8].decode() not in text
    assert SECRET[:8].hex() not in text


@pytest.mark.parametrize(
    ("options", "kind", "cause"),
    [
        ({"kdf": "md5"}, ValueError, "kdf must be"),
        ({"kdf": ""}, ValueError, "kdf must be"),
        ({"kdf": [SECRET]}, ValueError, "kdf must be"),
        ({"aead": SECRET.decode()}, ValueError, "aead must be"),
        ({"aead": None}, ValueError, "only export"),
        ({"psk": SECRET[:31], "psk_id": b"x"}, ValueError, "at least 32 bytes, not 31"),
        ({"psk": SECRET}, ValueError, "together"),
        ({"psk_id": b"x"}, ValueError, "together"),
        ({"psk": SECRET.decode(), "psk_id": b"x"}, TypeError, "psk must be a bytes-like"),
        ({"info": "text"}, TypeError, "info must be a bytes-like"),
        ({"aad": None}, TypeError, "aad must be a bytes-like"),
        ({"sender": SECRET}, TypeError, "the sender must be a P"),
        ({"sender": HYBRID}, TypeError, "the sender must be a P"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_option_is_named(options, kind, cause):
    sealed = hpke.seal(BOB.public_key(), b"")[:-1]  # An option's error comes before a message's.
    for function, key, data in (hpke.seal, BOB.public_key(), SECRET), (hpke.unseal, BOB, sealed):
        with pytest.raises(kind, match=cause) as error:
            function(key, data, **options)
        assert_shows_no_secret(error)


def test_a_key_in_the_wrong_role_is_named():
    sealed, other = bytes(2000), PrivateKey.generate(CURVE448)
    for kind, cause, call in [
        (TypeError, "recipient must be a PublicKey", lambda: hpke.seal(BOB, b"")),
        (
            TypeError,
            "not VerifyKey",
            lambda: hpke.Sender(SigningKey.generate(M506.edwards).public_key()),
        ),
        (TypeError, "must be a PrivateKey", lambda: hpke.unseal(BOB.public_key(), sealed)),
        (TypeError, "must be a PrivateKey", lambda: hpke.Receiver(SECRET, sealed)),
        (TypeError, "to seal", lambda: hpke.Sender(BOB.public_key(), sender=ALICE.public_key())),
        (TypeError, "to unseal", lambda: hpke.unseal(BOB, sealed, sender=ALICE)),
        (TypeError, "MontgomeryCurve", lambda: hpke.derive_private_key(M506.edwards, SECRET)),
        (ValueError, "takes no sender", lambda: hpke.Sender(HYBRID.public_key(), sender=ALICE)),
        (ValueError, "no sender", lambda: hpke.unseal(HYBRID, sealed, sender=ALICE.public_key())),
        (CurveMismatch, "curve448", lambda: hpke.Sender(BOB.public_key(), sender=other)),
        (CurveMismatch, "curve448", lambda: hpke.unseal(BOB, sealed, sender=other.public_key())),
    ]:
        with pytest.raises(kind, match=cause):
            call()


@both_kinds
def test_a_wiped_key_is_not_taken_for_a_bad_message(key):
    sealed = hpke.seal(key.public_key(), b"")
    (key := copy.copy(key)).wipe()
    for data in sealed, b"":
        with pytest.raises(InvalidKey, match="wiped"):
            hpke.unseal(key, data)


@both_kinds
def test_a_receiver_takes_each_message_once_and_in_order(key):
    sender, receiver = pair(key)
    first, second = sender.seal(b"1"), sender.seal(b"2")
    for wrong in second, first[:-1], first[:15], b"":
        with pytest.raises(DecryptionError):
            receiver.unseal(wrong)
    assert receiver.unseal(first) == b"1"
    with pytest.raises(DecryptionError):
        receiver.unseal(first)
    with pytest.raises(TypeError):
        sender.seal("no number is spent on this")
    assert [receiver.unseal(x) for x in (second, sender.seal(b"3"))] == [b"2", b"3"]


@pytest.mark.parametrize(("kdf", "most"), [("sha256", 8160), ("sha384", 12240), (None, 16320)])
def test_exports(kdf, most):
    sender, receiver = pair(kdf=kdf, aead=None)
    assert sender.export(b"a", most) == receiver.export(b"a", most)
    assert sender.export(b"a", 32) != sender.export(b"b", 32)
    for length in 0, most + 1:
        with pytest.raises(ValueError, match=f"from 1 to {most}"):
            receiver.export(b"", length)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_neither_end_can_be_duplicated(duplicate):
    for end in pair():
        with pytest.raises(TypeError, match="cannot be copied or pickled"):
            duplicate(end)


@pytest.fixture
def restless_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(4) as pool:
        yield pool
    sys.setswitchinterval(interval)


def test_threads_never_share_a_nonce(restless_threads):
    class Yielding(int):  # Under the GIL, no thread would take over within a plain addition.
        def __add__(self, other):
            time.sleep(1e-4)
            return Yielding(int(self) + other)

    sender, _ = pair()
    sender._sequence_number = Yielding(0)
    rounds = restless_threads.map(lambda _: [sender.seal(b"") for _ in range(200)], range(4))
    assert len({tag for tags in rounds for tag in tags}) == 800


def test_threads_never_both_get_a_message(restless_threads):
    sender, receiver = pair()

    def unseal(ciphertext):
        with suppress(DecryptionError):
            return receiver.unseal(ciphertext)

    for _ in range(30):
        results = restless_threads.map(unseal, [sender.seal(bytes(100_000))] * 4)
        assert list(results).count(None) == 3


@on_posix
@pytest.mark.parametrize(
    "fork",
    ["os.fork()", "ctypes.PyDLL(None).fork()", "os.fork(); os.getpid = lambda: parent"],
    ids=["by Python", "by C", "with the parent's process id"],
)
def test_a_forked_child_needs_a_sender_of_its_own(python, fork):
    script = f"""
import ctypes, os
from mont256 import *
key, parent = PrivateKey.generate(M506), os.getpid()
sender = hpke.Sender(key.public_key())
child = {fork}
if child == 0:
    try:
        sender.seal(b"child")
    except Error as error:
        print(error, hpke.unseal(key, hpke.seal(key.public_key(), b"own")), flush=True)
    os._exit(0)
os.wait()
print(hpke.unseal(key, sender.encapsulated + sender.seal(b"parent")))
"""
    of_child, of_parent = python("-c", script).stdout.splitlines()
    assert "fork" in of_child
    assert of_child.endswith("b'own'")
    assert of_parent == "b'parent'"


def test_what_the_cipher_cannot_take_is_refused_unread():
    sender, receiver = pair()
    huge = np.broadcast_to(np.uint8(0), 2**31)
    for call in (
        lambda: hpke.seal(BOB.public_key(), huge),
        lambda: sender.seal(b"", aad=huge),
        lambda: receiver.unseal(bytes(16), aad=huge),
    ):
        with pytest.raises(ValueError, match=r"below 2 GiB.*files"):
            call()
    with pytest.raises(DecryptionError, match="too long"):
        receiver.unseal(np.broadcast_to(np.uint8(0), 2**31 + 16))
    assert receiver.unseal(sender.seal(b"on")) == b"on"


@pytest.mark.parametrize("kind", [bytes, bytearray])
def test_a_large_message_needs_memory_only_for_the_result(kind):
    def peak_of(function, *arguments):
        tracemalloc.start()
        result, peak = function(*arguments), tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert type(result) is bytes
        return result, peak / len(result)

    message = kind(bytes(range(256)) * 2**15)
    sealed, to_seal = peak_of(hpke.seal, BOB.public_key(), message)
    opened, to_unseal = peak_of(hpke.unseal, BOB, kind(sealed))
    assert opened == message
    assert max(to_seal, to_unseal) < 1.1


def test_an_error_does_not_hold_on_to_a_buffer():
    for size in 10, 100:
        with mmap.mmap(-1, size) as sealed:
            sealed[0] = 4
            with pytest.raises(DecryptionError) as error:
                hpke.unseal(BOB, sealed)
        assert error.traceback


@both_kinds
def test_what_is_sealed_to_another_encoding_of_a_key_opens(key):
    data = bytes(public := key.public_key())
    respelled = type(public).from_bytes(M506, data[:-1] + bytes([data[-1] | 0x80]))
    assert hpke.unseal(key, hpke.seal(respelled, b"m")) == b"m"


def test_a_sender_is_known_by_any_encoding_of_its_key():
    sealed, data = hpke.seal(BOB.public_key(), b"m", sender=ALICE), bytes(ALICE.public_key())
    respelled = PublicKey.from_bytes(M506, data[:-1] + bytes([data[-1] | 0x80]))
    assert hpke.unseal(BOB, sealed, sender=respelled) == b"m"


@pytest.mark.parametrize("size", [0, 15])
def test_a_short_ikm_is_refused(size):
    with pytest.raises(InvalidKey, match=f"at least 16 bytes, not {size}"):
        hpke.derive_private_key(M506, bytes(size))


def test_the_upgrade_step_gives_the_key_of_a_short_ikm():
    exec(examples(ROOT / "CHANGELOG.md")[0], names := {})
    for curve in CURVE25519, CURVE448, M506:
        assert names["old_key"](curve, bytes(16)) == hpke.derive_private_key(curve, bytes(16))
    of_version_2 = "733865fda8526f05b8db2f1c722ae466930d2cbb18359c5c92ce79d928f6a96e"
    assert bytes(names["old_key"](CURVE25519, b"short")).hex() == of_version_2
