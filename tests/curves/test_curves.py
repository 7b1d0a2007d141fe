"""The curve objects, and the catalog derived again."""

import copy
import pickle

import gmpy2
import pytest

import mont256
from mont256 import UnknownCurve, edwards_curves, get_curve, montgomery_curves
from mont256.reference._montgomery import multiply
from textbook import points as _points
from twins import CATALOG, family_of, twin_of
from values import is_on_twist

ALL_CURVES = montgomery_curves() + edwards_curves()

# (bits, key_size, A, base_u, cofactor, security_bits)
PUBLISHED = {
    "m506": (506, 64, 996558, 4, 4, 252.0),
    "m510": (510, 64, 952902, 4, 8, 253.5),
    "m521": (521, 66, 1504058, 8, 4, 259.5),
    "m251": (251, 32, 4698, 3, 4, 124.5),
    "curve25519": (255, 32, 486662, 9, 8, 126.0),
    "m444": (444, 56, 4058, 3, 4, 221.0),
    "curve448": (448, 56, 156326, 5, 4, 223.0),
    "m379": (379, 48, 573222, 36, 8, 188.0),
    "m384": (384, 48, 46226, 7, 4, 191.0),
    "m488": (488, 61, 58778, 2, 4, 243.0),
    "m512": (512, 64, 313186, 6, 4, 255.0),
}


def test_the_curves_and_their_constants():
    assert montgomery_curves() == tuple(getattr(mont256, name.upper()) for name in PUBLISHED)
    for c in montgomery_curves():
        facts = c.bits, c.key_size, c.A, c.base_u, c.cofactor, c.security_bits
        assert facts == PUBLISHED[c.name]


def test_the_edwards_curves_and_their_constants():
    named = {"m521": "e521", "m251": "curve1174", "curve448": "edwards448", "m379": "ted37919"}
    named |= {"m384": "numsp384t1", "m488": "ed48817", "m512": "numsp512t1"}
    expected = []
    for name in PUBLISHED:
        expected.append("edwards25519" if name == "curve25519" else f"{name}-edwards")
        expected.append(named.get(name, f"{name}-isogenous"))
    assert [curve.name for curve in edwards_curves()] == expected
    for name in "edwards25519", *named.values():
        assert getattr(mont256, name.upper()).name == name


def test_a_family_shares_its_field_and_its_orders(curve):
    shared = "p", "bits", "order", "cofactor", "twist_order", "twist_cofactor", "security_bits"
    for edwards in curve.edwards, curve.isogenous_edwards:
        assert edwards.montgomery is curve
        assert [getattr(edwards, name) for name in shared] == [getattr(curve, n) for n in shared]
        assert edwards.point_size == -(-(curve.bits + 1) // 8)


def test_the_edwards_curves_follow_from_a(curve):
    p, A, entry = curve.p, curve.A, CATALOG[curve.name]
    a = 1 if p % 4 == 3 else -1
    birational, isogenous = curve.edwards, curve.isogenous_edwards
    assert birational.a == isogenous.a == a % p
    assert birational.d == a * (A + 2 * a) * gmpy2.invert(A - 2 * a, p) % p
    assert isogenous.d == -a * (A - 2) // 4 % p
    assert (entry.delta**2 - (a * A - 2)) % p == (entry.c**2 - a) % p == 0
    # Complete: a is a square and d is not.
    assert [gmpy2.legendre(n, p) for n in (a, birational.d, isogenous.d)] == [1, -1, -1]


def test_the_generators_follow_from_the_base_point(curve):
    entry = CATALOG[curve.name]
    assert curve.generator.coordinates() == entry.generator
    assert entry.generator[0] == curve.base_u
    image = _points.birational(entry).to_edwards(entry.generator)
    assert curve.edwards.generator.coordinates() == image
    # These four keep the generators that were published for them.
    own = curve.isogenous_edwards.name in {"curve1174", "e521", "numsp384t1", "numsp512t1"}
    image = _points.isogeny(entry).to_montgomery(curve.isogenous_edwards.generator.coordinates())
    assert (image == entry.generator) != own
    for member in curve, curve.edwards, curve.isogenous_edwards:
        twin = twin_of(member)
        generator = twin.to_reference(member.generator)
        assert twin.from_reference(generator) == member.generator != member.identity
        assert twin.group.multiply(curve.order, generator) == twin.group.identity


def test_the_orders(curve):
    assert all(map(gmpy2.is_prime, [curve.p, curve.order, curve.twist_order]))
    points, twist_points = curve.cofactor * curve.order, curve.twist_cofactor * curve.twist_order
    assert points + twist_points == 2 * (curve.p + 1)
    # Only one multiple of so large a prime lies within Hasse's bound, so a point settles the count.
    assert (curve.p + 1 - points) ** 2 <= 4 * curve.p
    assert not is_on_twist(curve, curve.base_u)
    assert multiply(curve, curve.order + 1, curve.base_u) == curve.base_u
    assert multiply(curve, curve.order, curve.base_u) == 0


def test_the_points_of_small_order_are_all_listed(curve):
    orders = {False: curve.order, True: curve.twist_order}
    torsion = {multiply(curve, orders[is_on_twist(curve, u)], u) for u in range(2, 100)}
    assert torsion == family_of(curve).small_order_u
    # A cyclic group of order h has h / 2 values of u, and the curve and its twist share u = 0.
    assert len(torsion) == curve.cofactor // 2 + curve.twist_cofactor // 2 - 1


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("M506", "m506"),
        (" m_5-06 ", "m506"),
        ("Curve 25519", "curve25519"),
        ("X25519", "curve25519"),
        ("x-448", "curve448"),
        ("M[p506-45,996558]", "m506"),
        ("M[p510-75, 952902]", "m510"),
        ("M[p521-1,1504058]", "m521"),
        ("M[p448-224-1, 156326]", "curve448"),
        ("M[4698]", "m251"),
        ("m[4058]", "m444"),
        ("Ed25519", "edwards25519"),
        ("Ed448", "edwards448"),
        ("Ed448-Goldilocks", "edwards448"),
        ("Ed521", "e521"),
        ("E-521", "e521"),
        ("Ted37919", "ted37919"),
    ],
)
def test_names(alias, name):
    assert get_curve(alias) is getattr(mont256, name.upper())


@pytest.mark.parametrize(
    ("name", "suggestion"),
    [
        ("P-521", "NIST .* not offered"),
        ("m505", "nearest.*m506"),
        ("x2551", "nearest.*curve25519"),
        ("", "known.*m506.*curve448"),
    ],
)
def test_an_unknown_name_gets_suggestions(name, suggestion):
    with pytest.raises(UnknownCurve, match=f"{name!r}.*{suggestion}"):
        get_curve(name)


def test_a_huge_name_is_not_echoed():
    with pytest.raises(UnknownCurve) as error:
        get_curve("m" * 10**6)
    assert len(str(error.value)) < 1000


@pytest.mark.parametrize("name", [b"m506", 506, None, mont256.M506])
def test_a_name_is_a_str(name):
    with pytest.raises(TypeError, match="must be a str"):
        get_curve(name)


@pytest.mark.parametrize("curve", ALL_CURVES, ids=lambda curve: curve.name)
def test_a_curve_is_an_immutable_singleton(curve):
    assert get_curve(curve.name.upper()) is curve
    assert copy.copy(curve) is copy.deepcopy(curve) is curve
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(curve, protocol)) is curve
    assert [other for other in set(ALL_CURVES) if other == curve] == [curve]
    assert curve.name in repr(curve)
    with pytest.raises(AttributeError, match="immutable"):
        curve.A = 6
    with pytest.raises(AttributeError, match="immutable"):
        del curve.p
    with pytest.raises(TypeError, match="get_curve"):
        type(curve)()
