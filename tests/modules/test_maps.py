"""The birational maps and the 4-isogenies, on every family and back end."""

import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mont256 import CURVE448, M506, CurveMismatch, maps
from textbook import points as _points
from twins import CATALOG, few_examples, twin_of


@pytest.fixture(params=["birational", "isogeny"])
def kind(request):
    return request.param


@pytest.fixture(params=["to_edwards", "to_montgomery"])
def way(request, family, kind):
    """One direction of one map."""

    class Way:
        phi = getattr(maps, kind)(family)
        source, target = twin_of(phi.montgomery), twin_of(phi.edwards)
        there, back = phi.to_edwards, phi.to_montgomery
        if request.param == "to_montgomery":
            source, target, there, back = target, source, back, there
        expected = getattr(getattr(_points, kind)(CATALOG[family.name]), request.param)

    return Way


def check(way, pair):
    P = way.source.from_reference(pair)
    assert way.target.to_reference(way.there(P)) == way.expected(pair)
    assert way.back(way.there(P)) == way.phi.degree * P


@few_examples
@given(data=st.data())
def test_each_map_is_the_reference_homomorphism(way, data):
    first, second = data.draw(way.source.points), data.draw(way.source.points)
    check(way, first)
    P, Q = way.source.from_reference(first), way.source.from_reference(second)
    assert way.there(P + Q) == way.there(P) + way.there(Q)


def test_every_torsion_point_through_every_map(way):
    group = way.source.group
    for pair in way.source.torsion:
        check(way, pair)
        check(way, group.add(pair, group.generator))


def test_the_attributes(curve):
    phi, psi = maps.birational(curve), maps.isogeny(curve)
    assert (phi.montgomery, phi.edwards, phi.degree) == (curve, curve.edwards, 1)
    assert (psi.montgomery, psi.edwards, psi.degree) == (curve, curve.isogenous_edwards, 4)
    assert curve.isogenous_edwards.name in repr(psi)
    for map_ in phi, psi:
        assert pickle.loads(pickle.dumps(map_)) is copy.deepcopy(map_) is map_


def test_a_map_takes_points_of_its_own_curves(kind):
    phi = getattr(maps, kind)(M506)
    other = M506.isogenous_edwards if kind == "birational" else M506.edwards
    for call, point in [
        (phi.to_edwards, CURVE448.generator),
        (phi.to_edwards, phi.edwards.generator),
        (phi.to_montgomery, M506.generator),
        (phi.to_montgomery, other.generator),
    ]:
        with pytest.raises(CurveMismatch, match=f"on {point.curve.name}; expected m506"):
            call(point)
    with pytest.raises(TypeError, match="a point of m506, not tuple"):
        phi.to_edwards(M506.generator.coordinates())
    with pytest.raises(TypeError, match="MontgomeryCurve"):
        getattr(maps, kind)(M506.edwards)
