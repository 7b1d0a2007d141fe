"""What every function does with buffers, wrong lengths and wrong types."""

import array
import ctypes
import mmap
import traceback

import numpy as np
import pytest

import mont256
from mont256 import (
    M506,
    EdwardsPoint,
    InvalidKey,
    PrivateKey,
    PublicKey,
    Scalar,
    SigningKey,
    VerifyKey,
    _native,
    hpke,
    reference,
)
from mont256._base.backend import prime_tables

SECRET = b"do not show me, " * 4
KEY = PrivateKey.from_bytes(M506, SECRET)
X25519_KEY = PrivateKey.from_bytes(mont256.CURVE25519, SECRET[:32])
SIGNER = SigningKey.from_bytes(M506.edwards, SECRET)

TAKES_A_CURVE = {
    "PrivateKey": lambda curve, data: PrivateKey.from_bytes(curve, data).to_bytes(),
    "PublicKey": lambda curve, data: PublicKey.from_bytes(curve, data).to_bytes(),
    "scalar": lambda curve, data: mont256.scalarmult(curve, data, SECRET),
    "u": lambda curve, data: mont256.scalarmult(curve, SECRET, data),
    "reference scalar": lambda curve, data: reference.scalarmult(curve, data, SECRET),
    "reference u": lambda curve, data: reference.scalarmult(curve, SECRET, data),
}
TAKES_BYTES = TAKES_A_CURVE | {
    "EdwardsPoint": lambda curve, data: EdwardsPoint.from_bytes(curve.edwards, data),
    "Scalar": lambda curve, data: Scalar.from_bytes(curve, data),
    "seed": lambda curve, data: SigningKey.from_bytes(curve.edwards, data).public_key(),
    "VerifyKey": lambda curve, data: VerifyKey.from_bytes(curve.edwards, data),
    "message": lambda curve, data: SIGNER.sign(data),
    "prehashed": lambda curve, data: SIGNER.sign(data, prehash=True),
    "context": lambda curve, data: SIGNER.sign(b"", context=data),
    "hashed": lambda curve, data: mont256.hash_to_curve(curve, data, dst=b"test"),
    "dst": lambda curve, data: mont256.hash_to_group(mont256.DECAF506, b"", dst=data),
    "representative": mont256.elligator.reveal,
    "info": lambda curve, data: KEY.derive_key(KEY.public_key(), info=data),
    "plaintext": lambda curve, data: hpke.unseal(KEY, hpke.seal(KEY.public_key(), data)),
    "encapsulated": lambda curve, data: KEY.decapsulate(data),
    "reduced": Scalar.reduce,
    "mapped": mont256.elligator.map_to_curve,
    "nonce key": lambda curve, data: SigningKey.from_expanded(curve.edwards, KEY.to_scalar(), data),
    "XEdDSA": lambda curve, data: mont256.xeddsa.sign(X25519_KEY, data, random=data),
    "ikm": hpke.derive_private_key,
    "salt": lambda curve, data: KEY.derive_key(KEY.public_key(), salt=data),
}


def mapped(data):
    memory = mmap.mmap(-1, len(data))
    memory.write(data)
    return memory


def as_array(data, dtype=np.uint8):
    return np.frombuffer(data, dtype)


BUFFERS = {
    "bytearray": bytearray,
    "words": lambda data: array.array("Q", data),
    "ctypes": lambda data: (ctypes.c_char * 64).from_buffer_copy(data),
    "mmap": mapped,
    "strided": lambda data: memoryview(bytes(b for byte in data for b in (byte, 0)))[::2],
    "reversed": lambda data: memoryview(data[::-1])[::-1],
    "fortran": lambda data: np.asfortranarray(as_array(data).reshape(4, 16)),
    "strided words": lambda data: as_array(data, ">u4").repeat(3)[::3],
    "field named O": lambda data: as_array(data, [("O", "u4"), ("Other", "f4")]),
    "no dimensions": lambda data: as_array(data, "V64").reshape(()),
}

NOT_BYTES = {
    "str": SECRET.decode(),
    "numpy str": np.str_(SECRET[:16].decode()),
    "dates": np.zeros(8, "datetime64[s]"),
    "list": list(SECRET),
    "int": 64,
    "None": None,
    "key": KEY,
    "objects": np.array([SECRET] * 8, object),
    "ctypes objects": (ctypes.py_object * 8)(*[SECRET] * 8),
    "field of objects": np.zeros(4, [("a", "u8"), ("b", "O")]),
}


def assert_shows_no_secret(error):
    text = "".join(traceback.format_exception(error.value)) + repr(error.value.args)
    for form in SECRET[:8].decode(), SECRET[:8].hex(), str(list(SECRET[:4]))[1:-1]:
        assert form not in text


@pytest.mark.parametrize("buffer", BUFFERS)
@pytest.mark.parametrize("call", TAKES_BYTES)
def test_any_buffer_is_read_in_c_order(call, buffer):
    data = bytes([*range(1, 64), 0])  # also a scalar, and a point
    assert TAKES_BYTES[call](M506, BUFFERS[buffer](data)) == TAKES_BYTES[call](M506, data)


@pytest.mark.parametrize("buffer", BUFFERS)
def test_so_are_a_ciphertext_and_the_options_of_hpke(buffer):
    options = dict.fromkeys(["info", "psk", "psk_id"], SECRET)
    sender, as_buffer = hpke.Sender(KEY.public_key(), **options), BUFFERS[buffer]
    receiver = hpke.Receiver(KEY, sender.encapsulated, **dict.fromkeys(options, as_buffer(SECRET)))
    ciphertext = as_buffer(sender.seal(SECRET[:48], aad=SECRET))
    assert receiver.unseal(ciphertext, aad=as_buffer(SECRET)) == SECRET[:48]


@pytest.mark.parametrize("value", NOT_BYTES)
@pytest.mark.parametrize("call", TAKES_BYTES)
def test_anything_else_is_a_type_error(call, value):
    with pytest.raises(TypeError, match=r"must be a (bytes-like|buffer of bytes)") as error:
        TAKES_BYTES[call](M506, NOT_BYTES[value])
    assert_shows_no_secret(error)


@pytest.mark.parametrize("size", [0, 32, 63, 65, 128])
@pytest.mark.parametrize("call", TAKES_A_CURVE)
def test_a_wrong_length_is_named(call, size):
    data = bytearray((SECRET * 2)[:size])
    with pytest.raises(InvalidKey, match=f"on m506 must be 64 bytes, not {size}") as error:
        TAKES_A_CURVE[call](M506, data)
    assert_shows_no_secret(error)
    data.append(0)  # fails if the traceback still holds a view


@pytest.mark.parametrize("call", TAKES_A_CURVE)
def test_a_huge_buffer_is_refused_unread(call):
    with pytest.raises(InvalidKey, match=f"not {2**50}"):
        TAKES_A_CURVE[call](M506, np.broadcast_to(np.uint8(0), 2**50))


@pytest.mark.parametrize("curve", ["m506", None, SECRET], ids=["name", "None", "swapped"])
@pytest.mark.parametrize("call", [*TAKES_A_CURVE.values(), lambda c, _: PrivateKey.generate(c)])
def test_a_curve_is_a_curve_object(call, curve):
    with pytest.raises(TypeError, match="must be a MontgomeryCurve") as error:
        call(curve, SECRET)
    assert_shows_no_secret(error)


@pytest.mark.parametrize("peer", [SECRET, KEY, None], ids=["bytes", "private", "None"])
def test_a_peer_is_a_public_key(peer):
    for use in KEY.exchange, KEY.derive_key, lambda peer: KEY.exchange_many([peer]):
        with pytest.raises(TypeError, match="must be a PublicKey") as error:
            use(peer)
        assert_shows_no_secret(error)


def test_an_integer_is_anything_with_an_index():
    peer = KEY.public_key()
    assert KEY.derive_key(peer, length=np.int8(100)) == KEY.derive_key(peer, length=100)
    assert KEY.exchange_many([peer], threads=np.int8(2)) == [KEY.exchange(peer)]
    for length in 32.0, "32", None:
        with pytest.raises(TypeError, match="length must be an integer"):
            KEY.derive_key(peer, length=length)


def test_the_errors_form_the_documented_family():
    for name in "InvalidKey", "InvalidPoint", "InvalidScalar", "CurveMismatch", "UnknownCurve":
        assert {mont256.Error, ValueError} <= set(getattr(mont256, name).__mro__)
    assert issubclass(mont256.InvalidSignature, mont256.Error)
    assert not issubclass(mont256.InvalidSignature, ValueError)


def test_the_native_module_guards_its_own_memory():
    short, group, G = SECRET[:63], mont256.DECAF506, M506.edwards.generator
    k, u, point = Scalar(M506, 1), bytes(KEY.public_key()), SIGNER.public_key()._point
    secret, _ = _native.encapsulate(M506, u, None, None, None, None)
    schedule = _native.start_schedule(M506, secret, False, False, 0, 1, b"", b"", b"")
    for function, *arguments, cause in [
        (_native.private_key, PrivateKey, M506, short, "wrong size"),
        (_native.private_key, PrivateKey, M506.edwards, SECRET, "wrong form"),
        (_native.private_key, Scalar, M506, SECRET, "wrong type"),
        (_native.private_key, PrivateKey, SECRET, SECRET, "wrong type"),
        (_native.hybrid_key, PrivateKey, M506, SECRET, "wrong size"),
        (_native.read_public_key, M506, short, "wrong size"),
        (_native.precompute_peer, mont256.MontgomeryPoint, M506, short, "wrong size"),
        (_native.exchange, KEY, short, None, "wrong size"),
        (_native.exchange, KEY, u, G, "another curve"),
        (_native.exchange, SIGNER, SECRET, None, "wrong form"),
        (_native.scalarmult, M506, short, SECRET, "wrong size"),
        (_native.derive_key, KEY, u, u, None, b"", b"", 16321, "that long"),
        (_native.encapsulate, M506, None, None, None, None, None, "no recipient"),
        (_native.encapsulate, M506, u, None, SECRET, None, None, "wrong size"),
        (_native.decapsulate, KEY, u, short, None, None, None, "wrong size"),
        (_native.start_schedule, M506, secret, False, False, 4, 1, b"", b"", b"", "no such suite"),
        (_native.export, schedule, b"", 16321, "that long"),
        (_native.sign, SIGNER, b"", False, bytes(256), False, "that long"),
        (_native.sign, KEY, b"", False, b"", False, "wrong form"),
        (_native.verify, point, SECRET, SECRET, b"", b"", False, False, "wrong size"),
        (_native.verify_many, M506.edwards, (point,), SECRET * 2, SECRET, "wrong size"),
        (_native.xeddsa_sign, X25519_KEY, b"", False, short, "wrong size"),
        (_native.read_scalar, Scalar, M506, SECRET * 2, "wrong size"),
        (_native.reduce_scalar, Scalar, M506, SECRET * 17, "wrong size"),
        (_native.decode_point, EdwardsPoint, M506.edwards, short, "wrong size"),
        (_native.multiple, G, 1, 577, "that long"),
        (_native.multiscalar, [k], [G] * 2, True, "do not match"),
        (_native.multiscalar, [], [], True, "do not match"),
        (_native.expand_messages, M506, [b""], b"dst", 16321, "that long"),
        (_native.element_from_uniform, mont256.Element, group, SECRET, "wrong size"),
        (_native.elligator_map, M506, short, "wrong size"),
        (_native.hash_rows, group, None, SECRET * 3, 2, 1, "wrong size"),
        (_native.multiply_rows, group, None, SECRET, 1, 1, "lacks an argument"),
        (_native.encode_rows, group, [k], "wrong type"),
        (_native.invert_rows, M506, [G], "wrong type"),
        (_native.named_family, 0, prime_tables(mont256.M521.p), "another prime"),
        (_native.named_family, 99, None, "no such row"),
        (_native.prime_tables, prime_tables(M506.p), M506.p, "incorrect name"),
    ]:
        with pytest.raises((ValueError, TypeError), match=cause) as error:
            function(*arguments)
        assert_shows_no_secret(error)
