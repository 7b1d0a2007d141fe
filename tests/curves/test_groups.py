"""The prime-order groups against RFC 9496 and their twins, and their batches."""

import copy
import itertools
import pickle
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mont256 import (
    CURVE25519,
    DECAF448,
    DECAF506,
    EDWARDS448,
    M506,
    RISTRETTO255,
    CurveMismatch,
    Element,
    InvalidPoint,
    InvalidScalar,
    Scalar,
    batch,
    hash_to_group,
    multiscalar,
    multiscalar_vartime,
)
from twins import GROUP_CURVES, family_of, few_examples, overwrite, twin_of, twin_of_group
from values import awkward


def little(group, value):
    return int(value).to_bytes(group.element_size, "little")


def field_values(group):
    return awkward(family_of(group).p, 1 << 8 * group.element_size).map(lambda n: little(group, n))


@pytest.mark.parametrize("standard", [RISTRETTO255, DECAF448], ids=lambda group: group.name)
def test_rfc_9496(vectors, on_backend, standard):
    group = on_backend(standard)
    known, twin = vectors("rfc9496")[group.name], twin_of_group(group.name)
    assert [bytes(k * group.generator).hex() for k in range(16)] == known["multiples"]
    for k, encoding in enumerate(map(bytes.fromhex, known["multiples"])):
        assert Element.from_bytes(group, encoding) == k * group.generator
        assert twin.encode(twin.decode(encoding)) == encoding
    for encoding in (bytes.fromhex(row["encoding"]) for row in known["invalid"]):
        assert twin.decode(encoding) is None
        with pytest.raises(InvalidPoint, match="no element"):
            Element.from_bytes(group, encoding)
    for row in known["derivation"]:
        uniform = bytes.fromhex(row["input"])
        assert bytes(Element.from_uniform_bytes(group, uniform)).hex() == row["output"]
        assert twin.encode(twin.from_uniform_bytes(uniform)).hex() == row["output"]


def test_the_square_roots_of_rfc_9496(vectors, core, backend):
    for row in vectors("rfc9496")["ristretto255"]["sqrt_ratio_m1"]:
        u, v, r = (int.from_bytes(bytes.fromhex(row[name]), "little") for name in "uvr")
        assert core.square_roots(backend, CURVE25519, [(u, v)]) == [(row["was_square"], r)]


@given(data=st.data())
def test_decoding_agrees_with_the_twin(group, data):
    encoding = data.draw(field_values(group))
    if twin_of_group(group.name).decode(encoding) is None:
        with pytest.raises(InvalidPoint):
            Element.from_bytes(group, encoding)
    else:
        assert Element.from_bytes(group, encoding).to_bytes() == encoding


@given(data=st.data())
def test_the_map_agrees_with_the_twin(group, data):
    twin, uniform = (
        twin_of_group(group.name),
        b"".join(data.draw(field_values(group)) for _ in "ab"),
    )
    element = Element.from_uniform_bytes(group, uniform)
    assert element.to_bytes() == twin.encode(twin.from_uniform_bytes(uniform))
    assert Element.from_bytes(group, element.to_bytes()) == element


@few_examples
@given(data=st.data())
def test_the_group_law_agrees_with_the_twin(group, data):
    twin, k = twin_of_group(group.name), data.draw(awkward(group.order))
    P = Element.from_uniform_bytes(group, data.draw(field_values(group)) * 2)
    G, p, g = group.generator, twin.decode(bytes(P)), twin.decode(bytes(group.generator))
    assert bytes(Scalar(group, k) * P) == bytes(P * k) == twin.encode(twin.multiply(k, p))
    assert bytes(k * G) == twin.encode(twin.multiply(k, g))
    assert bytes(P + G) == twin.encode(twin.add(p, g))
    assert bytes(P - G) == bytes(-G + P) == twin.encode(twin.add(p, twin.negate(g)))
    assert multiscalar([k, -1], [P, G]) == multiscalar_vartime([k, -1], [P, G]) == k * P - G
    assert -k * P.precomputed() == -(k * P)
    assert (group.order * P).is_identity()


def test_every_point_of_a_class_is_one_element(group):
    curve = next(curve for known, curve in GROUP_CURVES.items() if known.name == group.name)
    twin = twin_of(curve)
    for element in group.identity, 5 * group.generator:
        for T in twin.torsion:
            point = twin.from_reference(twin.group.add(T, T))
            shift = overwrite(group.identity, point)
            assert element + shift == element != element + group.generator
            assert bytes(element + shift) == bytes(element)
    assert bytes(group.identity) == bytes(group.element_size)


def test_groups_and_elements_are_values():
    for group in GROUP_CURVES:
        assert pickle.loads(pickle.dumps(group)) is copy.deepcopy(group) is group
        assert repr(group) == f"<Group {group.name}>"
    element = 3 * DECAF506.generator
    assert {element, pickle.loads(pickle.dumps(element)), copy.copy(element)} == {element}
    assert element.group is DECAF506
    for read in Element.from_bytes(DECAF506, bytes(DECAF506.generator)), DECAF506.generator:
        assert read.precomputed() is read
    assert pickle.dumps(element.precomputed()) == pickle.dumps(element)
    assert Scalar.random(DECAF506).curve is M506
    with pytest.raises(AttributeError):
        DECAF506.order = 1


def test_elements_mix_with_nothing_else():
    element = DECAF448.generator
    for other in DECAF506.generator, EDWARDS448.generator:
        assert element != other
        assert other != element
        for mix in (
            lambda a, b: a + b,
            lambda a, b: b - a,
            lambda *both: multiscalar_vartime([1, 1], both),
        ):
            with pytest.raises(CurveMismatch):
                mix(element, other)
    with pytest.raises(CurveMismatch):
        Scalar(M506, 2) * element
    with pytest.raises(TypeError, match="must be a Group"):
        Element.from_bytes(EDWARDS448, bytes(56))
    with pytest.raises(InvalidPoint, match="must be 56 bytes, not 57"):
        Element.from_bytes(DECAF448, bytes(57))
    with pytest.raises(InvalidPoint, match="must be 112 bytes, not 56"):
        Element.from_uniform_bytes(DECAF448, bytes(56))


def test_each_row_of_a_batch_is_the_single_product(group):
    rng = random.Random(group.name)
    ks = [0, group.order - 1, *(rng.randrange(group.order) for _ in range(11))]
    elements = [k * group.generator for k in reversed(ks)]
    scalars, encoded = [little(group, k) for k in ks], list(map(bytes, elements))

    def products(ks, elements):
        return b"".join(bytes(k * element) for k, element in zip(ks, elements, strict=True))

    assert batch.multiply(group, b"".join(scalars), b"".join(encoded)) == products(ks, elements)
    assert batch.multiply(group, scalars[2], b"".join(encoded)) == products([ks[2]] * 13, elements)
    assert batch.multiply(group, b"".join(scalars), encoded[0]) == products(ks, [elements[0]] * 13)
    assert batch.multiply(group, b"", b"") == batch.multiply(group, Scalar(group, 1), b"") == b""
    expected = products([ks[2]] * 13, elements)
    for count in 1, 2, 3, 4, 5, 6, 9:
        rows = batch.multiply(group, Scalar(group, ks[2]), b"".join(encoded[-count:]))
        assert rows == expected[-count * group.element_size :]


def test_each_row_of_a_batch_is_the_single_hash(group):
    messages, k = [b"", *(bytes([n]) * 50 * n for n in range(1, 13))], Scalar(group, -3)
    elements = [hash_to_group(group, message, dst=b"dst") for message in messages]
    for count in 0, 1, 2, 5, 13:
        rows = batch.hash_to_group(group, iter(messages[:count]), dst=b"dst")
        assert rows == b"".join(map(bytes, elements[:count]))
        rows = batch.hash_to_group(group, map(bytearray, messages[:count]), dst=b"dst", scalar=k)
        assert rows == b"".join(bytes(k * element) for element in elements[:count])


@pytest.mark.parametrize("threads", [1, 2, None])
def test_hashing_across_chunks_and_threads(threads):
    group, messages = RISTRETTO255, [b"%d" % n for n in range(1100)]
    expected = b"".join(bytes(7 * hash_to_group(group, x, dst=b"dst")) for x in messages)
    rows = np.frombuffer(b"".join(messages[1000:]), "u1").reshape(-1, 4)
    assert batch.hash_to_group(group, rows, dst=b"dst", scalar=7) == expected[1000 * 32 :]
    assert batch.hash_to_group(group, messages, dst=b"dst", scalar=7, threads=threads) == expected
    assert batch.hash_to_group(group, messages[:2], dst=b"dst", scalar=Scalar(group, 0)) == bytes(
        64
    )


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"messages": [b"", "text"]}, TypeError, "message 1: .* not str"),
        ({"messages": b"one message"}, TypeError, "messages must be .* not bytes"),
        ({"messages": "one message"}, TypeError, "messages must be .* not str"),
        ({"messages": np.zeros(5, "u1")}, TypeError, "messages must be .* not ndarray"),
        ({"messages": memoryview(b"one").cast("c")}, TypeError, "must be .* not memoryview"),
        ({"messages": None}, TypeError, "messages must be an iterable"),
        ({"dst": b""}, ValueError, "dst must not be empty"),
        ({"scalar": bytes(32)}, TypeError, "scalar must be a Scalar"),
        ({"scalar": Scalar(M506, 1)}, CurveMismatch, "family of m506"),
        ({"threads": 0}, ValueError, "at least 1"),
        ({"group": EDWARDS448}, TypeError, "must be a Group"),
    ],
)
def test_bad_arguments_for_a_batch_of_hashes(options, error, cause):
    with pytest.raises(error, match=cause):
        batch.hash_to_group(**{"group": RISTRETTO255, "messages": [], "dst": b"dst"} | options)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("row", [0, 7, 8, 599])
def test_a_batch_names_its_first_bad_row(row, threads):
    group = RISTRETTO255
    scalars, elements = [little(group, 2)] * 601, [bytes(group.generator)] * 601

    def spoil(rows, value):
        return b"".join([*rows[:row], value, *rows[row + 1 : -1], value])

    with pytest.raises(InvalidScalar, match=f"^row {row}: "):
        batch.multiply(
            group, spoil(scalars, little(group, group.order)), elements[0], threads=threads
        )
    with pytest.raises(InvalidPoint, match=f"^row {row}: "):
        batch.multiply(group, b"".join(scalars), spoil(elements, little(group, 1)), threads=threads)
    with pytest.raises(InvalidPoint, match=f"^row {row}: "):
        batch.multiply(group, Scalar(group, 2), spoil(elements, b"\xff" * 32), threads=threads)
    with pytest.raises(CurveMismatch):
        batch.multiply(group, Scalar(M506, 2), elements[0])
    with pytest.raises(ValueError, match="leave 1 over"):
        batch.multiply(group, bytes(33), elements[0])


def test_a_batch_decodes_and_encodes_as_the_twin_does(group):
    twin, p, rng = twin_of_group(group.name), family_of(group).p, random.Random(group.name)
    values = [0, 1, 2, p - 1, p, p + 1, p + 3, *(2 * rng.randrange(p // 2) for _ in range(60))]
    rows = [little(group, n) for n in (*values, 256**group.element_size - 2)]
    good = [row for row in rows if twin.decode(row) is not None][:11]
    singles = [Element.from_bytes(group, row) for row in good]
    doubles = [twin.encode(twin.add(x, x)) for x in map(twin.decode, good)]
    assert len(good) == 11
    for count in range(12):
        elements = batch.decode(group, packed := b"".join(good[:count]))
        assert elements == singles[:count]
        assert batch.encode(iter(elements)) == packed
        assert batch.encode(x + x for x in elements) == b"".join(doubles[:count])
    for n, bad in enumerate(row for row in rows if twin.decode(row) is None):
        with pytest.raises(InvalidPoint, match=f"^row {n % 11}: .* no element of {group.name}"):
            batch.decode(group, b"".join([*good[: n % 11], bad, *good[:3], bad]))


def test_decoding_and_encoding_across_rounds():
    group = RISTRETTO255
    elements = list(itertools.accumulate([group.generator] * 1030))
    packed = b"".join(map(bytes, elements))
    by_column = np.asfortranarray(np.frombuffer(packed, "u1").reshape(-1, 32))
    assert batch.encode(elements) == packed
    assert batch.decode(group, packed) == batch.decode(group, by_column) == elements
    for row in 511, 512, 1029:
        (spoiled := bytearray(packed))[32 * row] |= 1
        with pytest.raises(InvalidPoint, match=f"^row {row}: ") as kept:
            batch.decode(group, spoiled)
        spoiled.append(0)  # fails if the traceback still holds a view
        assert kept.traceback


def test_bad_arguments_for_decoding_and_encoding():
    G = DECAF448.generator
    for call, error, cause in [
        (lambda: batch.decode(DECAF448, bytes(57)), ValueError, "rows of 56 bytes.* 1 over"),
        (lambda: batch.decode(DECAF448, [bytes(56)]), TypeError, "bytes-like object, not list"),
        (lambda: batch.decode(EDWARDS448, b""), TypeError, "must be a Group"),
        (lambda: batch.encode(G), TypeError, "elements must be an iterable"),
        (lambda: batch.encode([G, EDWARDS448.generator]), TypeError, "^row 1: .* not EdwardsPoint"),
        (lambda: batch.encode([G, G, DECAF506.identity]), CurveMismatch, "^row 2: .* on decaf506"),
    ]:
        with pytest.raises(error, match=cause):
            call()


def test_a_group_names_its_curve():
    assert {group: group.curve for group in GROUP_CURVES} == GROUP_CURVES
