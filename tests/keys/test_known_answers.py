"""RFC 7748 and the outputs of Nath and Sarkar's assembly, on every back end and the reference."""

import os
from functools import partial
from hashlib import sha512, shake_256

import pytest

from answers import RFC_NAMES, known_cases, on_curves_with_answers
from builds import EMULATED
from mont256 import EdwardsPoint, PrivateKey, PublicKey, batch, reference
from twins import CATALOG
from values import encode

on_rfc_curves = pytest.mark.parametrize("curve", RFC_NAMES, ids=lambda curve: curve.name)


@pytest.fixture
def cases(vectors, curve):
    return known_cases(vectors, curve)


@pytest.fixture
def check_iterated(vectors, curve):
    if curve in RFC_NAMES:
        iterated = vectors("rfc7748")[RFC_NAMES[curve]]["iterated"]
        start = bytes.fromhex(iterated["start"])
    else:
        iterated = vectors(curve.name)["iterated"]
        start = encode(curve, iterated["start_u"])

    def check(scalarmult, rounds):
        k = u = start
        for _ in range(rounds):
            k, u = scalarmult(k, u), k
        assert k.hex() == iterated["after"][str(rounds)]

    return check


@pytest.mark.every_prime
@on_curves_with_answers
def test_single(scalarmult, cases):
    for scalar, u, expected in cases:
        assert scalarmult(scalar, u) == expected


@pytest.mark.every_prime
@on_curves_with_answers
def test_in_a_batch(family, cases):
    scalars, us, expected = map(b"".join, zip(*4 * cases, strict=True))
    assert batch.scalarmult(family, scalars, us) == expected


@on_curves_with_answers
def test_the_reference(curve, cases, check_iterated):
    for scalar, u, expected in cases:
        assert reference.scalarmult(curve, scalar, u) == expected
    check_iterated(partial(reference.scalarmult, curve), 1)


@on_curves_with_answers
@pytest.mark.uninstrumented
@pytest.mark.long_on_emulators
def test_a_thousand_iterations(scalarmult, check_iterated):
    check_iterated(scalarmult, 1000)


@pytest.mark.slow
@on_rfc_curves
def test_a_million_iterations(backend, scalarmult, check_iterated):
    if backend == "ifma" and EMULATED:
        pytest.skip("takes hours as plain C")
    check_iterated(scalarmult, 1_000_000)


@on_rfc_curves
def test_the_rfc_key_agreement(vectors, curve):
    dh = {k: bytes.fromhex(v) for k, v in vectors("rfc7748")[RFC_NAMES[curve]]["dh"].items()}
    for own, other in ("alice", "bob"), ("bob", "alice"):
        key = PrivateKey.from_bytes(curve, dh[f"{own}_private"])
        assert key.public_key().to_bytes() == dh[f"{own}_public"]
        assert key.exchange(PublicKey.from_bytes(curve, dh[f"{other}_public"])) == dh["shared"]


@on_rfc_curves
def test_the_public_keys_of_rfc_8032(vectors, family):
    """They fix the generators and the encoding of edwards25519 and edwards448."""
    if family.name == "curve25519":
        name, edwards, expand = "Ed25519", family.edwards, lambda seed: sha512(seed).digest()[:32]
    else:
        name, edwards, expand = (
            "Ed448",
            family.isogenous_edwards,
            lambda seed: shake_256(seed).digest(56),
        )
    rows = [row for row in vectors("rfc8032")["vectors"] if row["algorithm"].startswith(name)]
    assert rows
    for row in rows:
        k = PrivateKey.from_bytes(family, expand(bytes.fromhex(row["secret"]))).to_scalar()
        assert (k * edwards.generator).to_bytes().hex() == row["public"]
        assert (
            EdwardsPoint.from_bytes(edwards, bytes.fromhex(row["public"])) == k * edwards.generator
        )


def test_the_catalog_against_the_parameters_beside_the_vectors(vectors, curve):
    """Nothing else fixes the signs of the maps, or the generators that do not follow from one."""
    try:
        known = vectors("../curves")["families"][curve.name]
    except FileNotFoundError:
        give_up = pytest.fail if "CI" in os.environ else pytest.skip
        give_up("there is no curves.json beside the folder of vectors")
    entry = CATALOG[curve.name]
    for name in "p", "order", "cofactor", "twist_order", "twist_cofactor":
        assert getattr(curve, name) == int(known[name])
    assert curve.generator.coordinates() == (
        known["montgomery"]["u"],
        int(known["montgomery"]["v"]),
    )
    assert entry.delta == int(known["edwards"]["delta"])
    assert entry.c == int(known["isogenous_edwards"]["c"])
    for kind in "edwards", "isogenous_edwards":
        edwards = getattr(curve, kind)
        assert edwards.name == known[kind]["name"]
        expected = [int(known[kind][key]) % curve.p for key in "adxy"]
        assert [edwards.a, edwards.d, *edwards.generator.coordinates()] == expected
