"""`define_curve`: real curves against gmpy2 and PARI, what it refuses, and curves as values."""

import copy
import gc
import hashlib
import pickle
import random
import weakref

import gmpy2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mont256 import (
    M506,
    CurveMismatch,
    Found,
    HybridPrivateKey,
    PrivateKey,
    Scalar,
    SigningKey,
    UnknownCurve,
    _native,
    analysis,
    batch,
    define_curve,
    dump_key,
    elligator,
    get_curve,
    hash_to_curve,
    hpke,
    maps,
    multiscalar,
    multiscalar_vartime,
    reference,
    scalarmult,
    verify_many,
)
from mont256._base.backend import prime_tables
from mont256._curves.family import build_family
from mont256.reference._cubic import Cubic
from own_curves import OTHERS, PUBLISHED, TOYS, defined, named
from textbook import elligator as _elligator
from textbook import hpke as _hpke
from textbook import points as _points
from textbook.eddsa import EdDSA
from textbook.families import derive_family
from twins import ROWS, entries_of, family_of, few_examples, rebuilt, twin_of
from values import awkward, encode

REAL = PUBLISHED | OTHERS


@pytest.fixture(params=REAL)
def own(request):
    return defined(REAL[request.param])


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_curve_is_strong(name):
    curve = define_curve(**named(PUBLISHED[name]))
    assert (curve.p, curve.A, curve.order, curve.cofactor, curve.base_u) == PUBLISHED[name]
    text = b"".join(encode(curve, n) for n in (curve.p, curve.A, curve.base_u))
    assert curve.name == "custom-" + hashlib.shake_256(text).hexdigest(32)
    assert curve.edwards.name == f"{curve.name}-edwards"
    assert curve.isogenous_edwards.name == f"{curve.name}-isogenous"
    assert analysis.audit(curve.edwards).ok
    assert analysis.audit(curve.isogenous_edwards).ok


def check_ladders(curve, data):
    top = 256**curve.key_size
    k, *us = (encode(curve, data.draw(awkward(curve.p, top))) for _ in range(10))
    expected = [reference.scalarmult(curve, k, u) for u in us]
    assert scalarmult(curve, k, us[0]) == expected[0]
    assert batch.scalarmult(curve, k, b"".join(us)) == b"".join(expected)
    assert batch.public_keys(curve, k) == reference.scalarmult(
        curve, k, encode(curve, curve.base_u)
    )


@few_examples
@given(data=st.data())
def test_key_agreement(own, data):
    check_ladders(own, data)


@few_examples
@given(data=st.data())
def test_points_and_maps(own, data):
    for curve in own, own.edwards, own.isogenous_edwards:
        twin, k = twin_of(curve), data.draw(awkward(own.order))
        first, second = data.draw(twin.points), data.draw(twin.points)
        P, Q, group = twin.from_reference(first), twin.from_reference(second), twin.group
        assert twin.to_reference(P + Q) == group.add(first, second)
        assert twin.to_reference(kP := Scalar(own, k) * P) == group.multiply(k, first)
        assert multiscalar([k, 1], [P, Q]) == multiscalar_vartime([k, 1], [P, Q]) == kP + Q
        assert twin.to_reference(k * curve.generator) == group.multiply(k, group.generator)
    for kind in "birational", "isogeny":
        ours, theirs = getattr(maps, kind)(own), getattr(_points, kind)(family_of(own))
        montgomery, edwards = twin_of(own), twin_of(ours.edwards)
        P, Q = data.draw(montgomery.points), data.draw(edwards.points)
        assert ours.to_edwards(montgomery.from_reference(P)).coordinates() == theirs.to_edwards(P)
        image = ours.to_montgomery(edwards.from_reference(Q))
        assert montgomery.to_reference(image) == theirs.to_montgomery(Q)


def test_signatures_hashing_and_encryption(own):
    total = _elligator.sum_of_maps(family_of(own), b"m", b"dst", 2)
    for curve, kind in (own.edwards, _points.birational), (own.isogenous_edwards, _points.isogeny):
        signer, twin = SigningKey.generate(curve), EdDSA(*entries_of(curve))
        signature, public = signer.sign(b"m"), signer.public_key()
        assert signature == twin.sign(bytes(signer), b"m")
        assert verify_many((public, signature, x) for x in (b"m", b"", b"m")) == [True, False, True]
        assert signer.to_private_key().public_key() == public.to_public_key()
        expected = twin.group.multiply(own.cofactor, kind(family_of(own)).to_edwards(total))
        assert hash_to_curve(curve, b"m", dst=b"dst").coordinates() == expected

    key, representative = elligator.generate(own)
    assert elligator.reveal(own, representative) == key.public_key()
    kem = _hpke.DhKem(_hpke.Dh(own.name, Cubic(own.p, own.A, 1, 0), own.cofactor, own.base_u))
    sealed = hpke.seal(key.public_key(), b"m")
    context = _hpke.Context(kem, kem.decapsulate(bytes(key), sealed[: own.key_size]))
    assert (sealed[own.key_size :], hpke.unseal(key, sealed)) == (context.seal(0, b"m"), b"m")


@pytest.mark.uninstrumented
@pytest.mark.parametrize("name", PUBLISHED)
def test_against_pari(tool, name):
    """PARI multiplies on each curve's Weierstrass form. For an Edwards point that is
    (a - d) (1 + y) / (1 - y) on y^2 = x^3 + 2 (a + d) x^2 + (a - d)^2 x."""
    own = defined(PUBLISHED[name])
    p, k, key = own.p, Scalar.random(own), PrivateKey.generate(own)

    def ask(a2, a4, x, k):
        script = f"E = ellinit([0, {a2}, 0, {a4}, 0], {p}); P = [{x}, ellordinate(E, {x})[1]];"
        script += f"print(lift(ellmul(E, P, {k})[1]) + #ellmul(E, P, {own.order}) - 1)"
        return int(tool("gp -q", input=script.encode()))

    peer, secret = (k * own.generator).coordinates()[0], int(key.to_scalar())
    assert peer == ask(own.A, 1, own.base_u, int(k))
    assert scalarmult(own, bytes(key), encode(own, peer)) == encode(
        own, ask(own.A, 1, peer, secret)
    )
    for curve in own.edwards, own.isogenous_edwards:
        a, d, P = curve.a, curve.d, hash_to_curve(curve, b"m", dst=b"dst")
        ys = [point.coordinates()[1] for point in (P, k * P)]
        x, kx = ((a - d) * (1 + y) * pow(1 - y, -1, p) % p for y in ys)
        assert kx == ask(2 * (a + d), (a - d) ** 2, x, int(k))


def for_ladders(p, A, cofactor, field):
    """A curve whose other parameters are made up."""
    row = ROWS["m506"] | {"p": p, "A": A, "cofactor": cofactor, "order": 3, "base_u": 2}
    return build_family(row, _native.custom_family(row, field))


@few_examples
@given(data=st.data())
def test_any_a_on_a_compiled_prime(tables_on_backend, curve, data):
    """The ladders need no count of points. Most of these A are too large for the small constant."""
    A = data.draw(awkward(curve.p) | st.sampled_from([2**26 - 6, 2**26 - 2]))
    if (A * A - 4) % curve.p:
        ladder = for_ladders(curve.p, A, curve.cofactor, tables_on_backend(curve.p))
        k = data.draw(awkward(curve.order, 1 << curve.bits)) | 1 << curve.bits - 1
        us = [data.draw(awkward(curve.p)) for _ in range(9)]
        packed, scalar = b"".join(encode(curve, u) for u in us), memoryview(encode(curve, k))
        expected = (Cubic(curve.p, A, 1, 0).multiply(k & -curve.cofactor, u) or 0 for u in us)
        assert batch.scalarmult(ladder, scalar, packed) == b"".join(
            encode(curve, u) for u in expected
        )


def test_a_compiled_prime_has_tables_of_its_own(curve):
    """The tables of its size would take a smaller prime too."""
    assert for_ladders(curve.p - 8, 6, 4, prime_tables(curve.p - 2))
    with pytest.raises(ValueError, match="another prime"):
        for_ladders(curve.p - 8, 6, 4, prime_tables(curve.p))


def test_a_size_takes_no_larger_prime():
    with pytest.raises(ValueError, match="another prime"):
        for_ladders(2**256 + 3, 6, 4, prime_tables(2**256 - 189))


@pytest.mark.parametrize("bits", [6, 64, 65, 192, 256, 257, 384, 385, 512, 513, 575])
def test_the_tables_for_any_prime_at_each_size(tables_on_backend, bits):
    """The primes that fill their top word are where Montgomery's reduction carries out of it."""
    rng, size = random.Random(bits), (bits + 7) // 8
    for step, p in (gmpy2.prev_prime, 1 << bits), (gmpy2.next_prime, 1 << bits - 1):
        while (p := int(step(p))) % 8 == 1:  # which has no square root that the core knows
            pass
        edges = [1, 2, p - 1, p - 2, p // 2, (1 << bits) - 1, rng.randrange(p)]
        for A in 6, p - 1, rng.randrange(p):
            ladder, k = for_ladders(p, A, 4, tables_on_backend(p)), rng.getrandbits(bits - 3) * 4
            k |= 1 << bits - 1
            us = b"".join(u.to_bytes(size, "little") for u in edges)
            rows = batch.scalarmult(ladder, k.to_bytes(size, "little"), us)
            expected = (Cubic(p, A, 1, 0).multiply(k, u) or 0 for u in edges)
            assert rows == b"".join(u.to_bytes(size, "little") for u in expected)


def test_the_rules_give_the_catalog_but_for_its_signs(curve):
    known = family_of(curve)
    derived = derive_family(curve.p, curve.A, curve.order, curve.cofactor, curve.base_u)
    assert derived.edwards.generator == known.edwards.generator
    assert derived.delta in (known.delta, curve.p - known.delta)
    assert derived.c in (known.c, curve.p - known.c)
    is_same = (derived.delta * derived.c - known.delta * known.c) % curve.p == 0
    x, y = derived.isogenous.generator
    if maps.isogeny(curve).to_montgomery(curve.isogenous_edwards.generator) == curve.generator:
        assert known.isogenous.generator == (x if is_same else curve.p - x, y)


def test_a_curve_of_the_catalog_on_the_tables_for_any_prime(tables_on_backend, curve):
    slow, _ = rebuilt(curve.name, tables_on_backend(curve.p - 2))
    k, seed = Scalar.random(curve), bytes(curve.edwards.point_size)

    def results(family):
        for edwards in family.edwards, family.isogenous_edwards:
            yield SigningKey.from_bytes(edwards, seed).sign(b"m")
            yield bytes(k * hash_to_curve(edwards, b"m", dst=b"dst"))

    assert list(results(slow)) == list(results(curve))


def parameters_of(curve):
    return named((curve.p, curve.A, curve.order, curve.cofactor, curve.base_u))


def test_the_parameters_of_the_catalog_give_its_curve(curve):
    assert define_curve(**parameters_of(curve)) is curve
    assert define_curve(**parameters_of(curve) | {"A": curve.A - curve.p}) is curve


M_511, TOY = named(PUBLISHED["M-511"]), named(TOYS["cofactor 4"])


@pytest.mark.uninstrumented
@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        (
            M_511 | {"order": int(gmpy2.next_prime(M_511["order"]))},
            "'order true'.*not the identity",
        ),
        (M_511 | {"order": M_511["order"] + 2}, "'order prime'"),
        (M_511 | {"order": 2**100_000}, "order must be an odd prime below p"),
        (M_511 | {"order": -M_511["order"]}, "order must be an odd prime below p"),
        (M_511 | {"cofactor": 4}, "Hasse"),
        (M_511 | {"cofactor": 16}, "4 or 8"),
        (M_511 | {"p": M_511["p"] + 2}, "composite"),
        (M_511 | {"p": 2**607 - 1}, "at most 575 bits"),
        (M_511 | {"p": 23}, "at least 29"),
        (M_511 | {"p": 2**224 - 2**96 + 1}, "1 mod 8"),
        (M_511 | {"A": 2}, r"A\^2 - 4 must not be a square"),
        (TOY | {"A": 4}, r"A\^2 - 4 must not be a square"),
        (parameters_of(M506) | {"base_u": 3}, "on its twist"),
        (M_511 | {"base_u": 0}, "not of the prime order"),
        (TOY | {"order": 67}, "the curve has 244 points"),
        (named((43, 0, 11, 4, 4)), "Elligator 2"),
        (named((263, 19, 67, 4, 3)), "twist order prime"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_wrong_is_named_and_never_waived(parameters, cause):
    with pytest.raises(ValueError, match=cause):
        define_curve(**parameters, allow_weak=True)


def test_a_weak_curve_needs_leave_each_time():
    curve = define_curve(**TOY, allow_weak=True)
    with pytest.raises(ValueError, match=r"weak: the order.*CM discriminant.*allow_weak=True"):
        define_curve(**TOY)
    assert define_curve(**TOY, allow_weak=True) is curve
    with pytest.raises(TypeError, match="A must be an integer"):
        define_curve(**TOY | {"A": 8.0})


def test_a_found_curve_can_be_used():
    found = Found(6222, 536855567, 4, 536886257, 4, 2)
    assert (found.p, found.curve(allow_weak=True).twist_order) == (2**31 - 1, found.twist_order)
    with pytest.raises(ValueError, match="weak"):
        found.curve()


def values_on(curve):
    edwards, key = curve.isogenous_edwards, PrivateKey.from_bytes(curve, bytes(curve.key_size))
    signer = SigningKey.from_expanded(edwards, key.to_scalar(), bytes(edwards.point_size))
    keys = key.public_key(), signer.public_key()
    return curve, curve.edwards, edwards, 3 * curve.generator, maps.isogeny(curve), *keys


def test_a_curve_is_a_value_and_is_freed():
    parameters = named(PUBLISHED["M-221"]) | {
        "base_u": (2 * defined(PUBLISHED["M-221"]).generator).coordinates()[0]
    }
    values = values_on(define_curve(**parameters))
    assert values == values_on(define_curve(**parameters)) == copy.deepcopy(values)
    assert hpke.seal(values[-2], b"")
    pickled, alive = pickle.dumps(values), weakref.ref(values[0])
    assert b"._" not in pickled
    del values
    gc.collect()
    assert alive() is None
    assert pickle.loads(pickled) == values_on(define_curve(**parameters))

    with pytest.raises(CurveMismatch):
        Scalar.random(define_curve(**parameters)) * defined(PUBLISHED["M-221"]).generator


def test_a_pickle_is_checked_again():
    pickled = pickle.dumps(defined(TOYS["cofactor 4"]).edwards, 0)
    assert pickle.loads(pickled) is defined(TOYS["cofactor 4"]).edwards
    for old, new, cause in (b"I61\n", b"I67\n", "244 points"), (b"I01\n", b"I00\n", "weak"):
        with pytest.raises(ValueError, match=cause):
            pickle.loads(pickled.replace(old, new))


def test_there_are_no_files_and_no_hybrids():
    curve = defined(PUBLISHED["M-221"])
    for key in PrivateKey.generate(curve), SigningKey.generate(curve.edwards).public_key():
        with pytest.raises(ValueError, match="no file form"):
            dump_key(key)
    with pytest.raises(UnknownCurve, match="use define_curve"):
        get_curve(curve.name)
    with pytest.raises(ValueError, match="no hybrid keys"):
        HybridPrivateKey.generate(curve)


@pytest.mark.uninstrumented
def test_the_command_audits_parameters(tool):
    line = f"mont256 audit --p 2^221-3 --A 117050 --order {PUBLISHED['M-221'][2]} --cofactor 8"
    assert b"base point" in tool(f"{line} --base-u 4")
    assert b"FAIL" in tool(f"{line} --base-u 0", status=1)
    for wrong in line, f"{line} --base-u 4 m506", "mont256 audit":
        assert "either CURVE, or all of --p" in tool(wrong, status=2)
    assert "--base-u must be an integer" in tool(f"{line} --base-u four", status=2)
