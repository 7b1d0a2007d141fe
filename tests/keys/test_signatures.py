"""EdDSA against its vectors, its twin and `cryptography`, and on signatures made to disagree."""

import copy
import itertools
import pickle
import random

import pytest
from cryptography.hazmat.primitives.asymmetric import ed448, ed25519
from hypothesis import given
from hypothesis import strategies as st

from builds import CURVES
from mont256 import (
    E521,
    EDWARDS448,
    EDWARDS25519,
    M506,
    InvalidKey,
    InvalidSignature,
    SigningKey,
    VerifyKey,
    verify_many,
)
from textbook.eddsa import EdDSA
from twins import entries_of, few_examples, twin_of, with_table_of


@pytest.fixture(params=["edwards", "isogenous_edwards"])
def edwards(request, family):
    return getattr(family, request.param)


def accepts(key, signature, message, **options):
    try:
        return key.verify(signature, message, **options) is None
    except InvalidSignature:
        return False


def test_rfc_8032(vectors, on_backend):
    rows = vectors("rfc8032")["vectors"]
    assert len(rows) == 21
    for row in rows:
        curve = on_backend(EDWARDS448 if "448" in row["algorithm"] else EDWARDS25519)
        names = "secret", "public", "message", "context", "signature"
        seed, public, message, context, signature = (bytes.fromhex(row[name]) for name in names)
        options = {"context": context, "prehash": row["algorithm"].endswith("ph")}
        signer = SigningKey.from_bytes(curve, seed)
        assert signer.public_key().to_bytes() == public
        assert signer.sign(message, **options) == signature
        assert EdDSA(*entries_of(curve)).sign(seed, message, **options) == signature
        assert accepts(VerifyKey.from_bytes(curve, public), signature, message, **options)


def test_ed521(vectors, on_backend):
    rows = vectors("ed521")["vectors"]
    assert len(rows) == 2
    for row in rows:
        key = VerifyKey.from_bytes(on_backend(E521), bytes.fromhex(row["public"]))
        signature, message = bytes.fromhex(row["signature"]), bytes.fromhex(row["message"])
        assert accepts(key, signature, message)
        assert not accepts(key, signature, message + b"!")


@pytest.mark.parametrize(
    ("standard", "theirs"),
    [(EDWARDS25519, ed25519.Ed25519PrivateKey), (EDWARDS448, ed448.Ed448PrivateKey)],
)
@few_examples
@given(seed=st.binary(min_size=57, max_size=57), message=st.binary(max_size=300))
def test_signatures_equal_those_of_cryptography(on_backend, standard, theirs, seed, message):
    seed = seed[: standard.point_size]
    signer, other = (
        SigningKey.from_bytes(on_backend(standard), seed),
        theirs.from_private_bytes(seed),
    )
    assert signer.public_key().to_bytes() == other.public_key().public_bytes_raw()
    assert signer.sign(message) == other.sign(message)


def test_signatures_equal_the_twins_and_bind_their_options(edwards):
    rng, twin = random.Random(edwards.name), EdDSA(*entries_of(edwards))
    choices = list(itertools.product([b"", rng.randbytes(255)], [False, True]))
    for context, prehash in choices:
        seed, message = rng.randbytes(edwards.point_size), rng.randbytes(rng.randrange(200))
        signer = SigningKey.from_bytes(edwards, seed)
        signature = signer.sign(message, context=context, prehash=prehash)
        assert signature == twin.sign(seed, message, context, prehash)
        key = VerifyKey.from_bytes(edwards, twin.public_key(seed))
        assert key == signer.public_key()
        accepted = [
            (c, p) for c, p in choices if accepts(key, signature, message, context=c, prehash=p)
        ]
        assert accepted == [(context, prehash)]


def edge_cases(curve):
    """(key, signature, message, whether it is valid), from a signer who breaks the rules."""
    twin, torsion = EdDSA(*entries_of(curve)), twin_of(curve).torsion
    group, size, order, s = twin.group, curve.point_size, curve.order, 2**200 + 1
    honest = group.multiply(s, group.generator)

    def sign(R, r, A=honest, extra=0):
        key = group.encode(A)
        k = twin.hash_to_integer(R + key, b"message", b"", False)
        return key, R + ((r + k * s) % order + extra).to_bytes(size, "little"), b"message"

    seven = group.multiply(7, group.generator)
    key, good, message = sign(group.encode(seven), 7)
    for T in torsion:
        yield *sign(group.encode(T), 0), True
        yield *sign(group.encode(group.add(seven, T)), 7), True
        yield *sign(group.encode(seven), 7, A=group.add(honest, T)), True
    yield *sign(group.encode(seven), 8), False
    yield *sign(group.encode(seven), 7, extra=order), False
    yield *sign(group.encode(seven), 7, extra=1 << 8 * size - 1), False
    sign_bit = 1 << 8 * size - 1
    for y in curve.p + 1, 1 + sign_bit, curve.p - 1 + sign_bit:  # points of small order
        yield *sign(y.to_bytes(size, "little"), 0), False
    off_curve = next(y for y in itertools.count(2) if twin_of(curve).solve(y) is None)
    yield *sign(off_curve.to_bytes(size, "little"), 0), False
    for signature in b"", good[:-1], good + b"\0", good[:size]:
        yield key, signature, message, False
    yield key, good, message + b"!", False


def test_verify_and_verify_many_agree_on_edge_cases(edwards):
    cases = list(edge_cases(edwards))
    items = [(VerifyKey.from_bytes(edwards, key), *rest) for key, *rest, _ in cases]
    expected = [valid for *_, valid in cases]
    assert [accepts(*item) for item in items] == expected
    assert verify_many(items) == expected
    good = list(itertools.compress(items, expected))
    for item, valid in zip(items, expected, strict=True):
        assert verify_many([item, good[1]]) == [valid, True]
        assert verify_many([good[1], item]) == [True, valid]


def refusal(key, signature, message):
    try:
        return key.verify(signature, message)
    except InvalidSignature as error:
        return str(error)


def test_a_precomputed_key_gives_the_same_verdicts_and_errors(edwards):
    cases = list(edge_cases(edwards))
    tables = {key: VerifyKey.from_bytes(edwards, key).precomputed() for key, *_ in cases}
    items = [(tables[key], *rest) for key, *rest, _ in cases]
    plain = [(VerifyKey.from_bytes(edwards, key), *rest) for key, *rest, _ in cases]
    expected = [valid for *_, valid in cases]
    assert [refusal(*item) for item in items] == [refusal(*item) for item in plain]
    assert verify_many(items) == expected
    assert verify_many(items[-16:] + plain[:3]) == expected[-16:] + expected[:3]


def test_the_table_is_what_verifying_reads():
    """The key's point is another, and only its table is right."""
    key, signature, message = signed_items(EDWARDS25519, 1)[0]
    key._point = with_table_of(EDWARDS25519.generator, key.to_point())
    assert accepts(key, signature, message)
    assert verify_many([(key, signature, message)] * 60)


@pytest.mark.parametrize("standard", [EDWARDS25519, EDWARDS448])
def test_the_twin_agrees_on_the_edge_cases(standard):
    for *item, valid in edge_cases(standard):
        assert EdDSA(*entries_of(standard)).verify(*item) == valid


def signed_items(curve, count, **options):
    signers = [SigningKey.from_bytes(curve, bytes([n]) * curve.point_size) for n in range(5)]
    messages = (b"%d" % n for n in range(count))
    return [
        (signer.public_key(), signer.sign(message, **options), message)
        for signer, message in zip(itertools.cycle(signers), messages)
    ]


def test_many_good_signatures_pass(edwards):
    items = [
        (VerifyKey.from_bytes(edwards, k), *rest) for k, *rest, ok in edge_cases(edwards) if ok
    ]
    assert verify_many((items * 9)[:73]) == [True] * 73


def test_challenges_that_no_hash_would_give(edwards):
    """The shortening of k has its special cases at 0 and 1."""
    from mont256 import _native

    size, order, G = edwards.point_size, edwards.order, edwards.generator
    half = pow(2, -1, order)
    for k in 0, 1, 2, order - 1, order, half, half**200 % order, 1 << order.bit_length() - 1:
        for error in 0, 1:
            signature = bytes(5 * G) + ((5 + 3 * k + error) % order).to_bytes(size, "little")
            digest = k.to_bytes(2 * size, "little")
            assert _native.verify_many(edwards, (3 * G,), signature, digest)[0] == (error == 0)


def spoiled(item, how):
    key, signature, message = item
    return [
        (key, signature, message + b"!"),
        (key, b"\xff" * 32 + signature[32:], message),
        (key, signature[:32] + b"\xff" * 32, message),
    ][how]


@pytest.mark.parametrize("count", [2, 9, 64, 65, 130])
def test_a_failed_sum_is_split_down_to_the_bad_items(count):
    good, rng = signed_items(EDWARDS25519, count), random.Random(count)
    alone = [{i} for i in range(count)][:: 1 + count // 65 * 7]
    shares = [set(rng.sample(range(count), count // n)) for n in (1, 2, 5, 20) for _ in range(2)]
    for turn, bad in enumerate([*alone, *shares, set(range(count // 2))]):
        how = (lambda: rng.randrange(3)) if turn % 2 else int
        items = [spoiled(item, how()) if i in bad else item for i, item in enumerate(good)]
        assert verify_many(items) == [i not in bad for i in range(count)]
    assert verify_many([spoiled(item, 1) for item in good]) == [False] * count


def test_bad_items_are_found_among_those_of_precomputed_keys():
    items = signed_items(EDWARDS25519, 70)
    tables = {key: key.precomputed() for key, *_ in items[:3]}
    good = [(tables.get(key, key), *rest) for key, *rest in items]
    for bad in [], [0], [1, 6], [3, 63, 64], range(0, 70, 3):
        items = [spoiled(item, i % 3) if i in bad else item for i, item in enumerate(good)]
        assert verify_many(items) == [i not in bad for i in range(70)]


def test_errors_that_cancel_in_a_plain_sum_are_found():
    size, order = EDWARDS25519.point_size, EDWARDS25519.order

    def shift(item, amount):
        key, signature, message = item
        S = (int.from_bytes(signature[size:], "little") + amount) % order
        return key, signature[:size] + S.to_bytes(size, "little"), message

    a, b, c = signed_items(EDWARDS25519, 3)
    assert verify_many([shift(a, 1), shift(b, -1), c]) == [False, False, True]
    assert verify_many([a, shift(b, 1), shift(c, -1)]) == [True, False, False]


def test_bad_items_are_found_among_many_curves_and_chunks():
    items = signed_items(EDWARDS25519, 1100, context=b"c") + signed_items(
        M506.edwards, 9, context=b"c"
    )
    random.Random(1).shuffle(items)
    bad = {0, 255, 1023, 1024, 1040, len(items) - 1}
    items = [(key, sig, text + b"!" * (i in bad)) for i, (key, sig, text) in enumerate(items)]
    assert verify_many(iter(items), context=b"c") == [i not in bad for i in range(len(items))]
    assert verify_many(items[1:5]) == [False] * 4
    assert verify_many([]) == []


def test_a_malformed_item_is_named():
    key, signature, message = item = signed_items(EDWARDS25519, 1)[0]
    for other, cause in [
        ((key, signature), "three values"),
        (None, "three values"),
        ((bytes(key), signature, message), "must be a VerifyKey"),
        ((key, signature.hex(), message), "a signature must be"),
        ((key, signature, "text"), "the message must be"),
    ]:
        with pytest.raises(TypeError, match=f"item 1: .*{cause}"):
            verify_many([item, other])


@pytest.mark.parametrize("family", CURVES, ids=lambda curve: curve.name)
def test_a_key_of_small_order_or_no_point_is_refused(family):
    for curve in family.edwards, family.isogenous_edwards:
        for point in twin_of(curve).torsion:
            with pytest.raises(InvalidKey, match="small order"):
                VerifyKey.from_bytes(curve, twin_of(curve).group.encode(point))
        with pytest.raises(InvalidKey, match="not canonical"):
            VerifyKey.from_bytes(curve, b"\xff" * curve.point_size)
        with pytest.raises(InvalidKey, match=f"must be {curve.point_size} bytes, not 3"):
            VerifyKey.from_bytes(curve, b"abc")


def test_the_list_of_verdicts_is_true_only_if_all_hold():
    signer = SigningKey.generate(EDWARDS25519)
    good, bad = ((signer.public_key(), signer.sign(b"m"), text) for text in (b"m", b"forged"))
    for items in [good], [good, good], [], [bad], [good, bad], [bad, bad]:
        verdicts = verify_many(items)
        stored = pickle.dumps(verdicts)
        copies = (
            copy.copy(verdicts),
            verdicts.copy(),
            verdicts[:],
            1 * verdicts,
            pickle.loads(stored),
        )
        for same in verdicts, *copies, verdicts + verdicts[:0], [] + verdicts:  # noqa: RUF005
            assert isinstance(same, list)
            assert same == [item is good for item in items]
            assert bool(same) == (items in ([good], [good, good]))
        assert b"._" not in stored
