"""A curve of the package beside its group in the reference, and points to try on both."""

import ctypes
import functools
import itertools

from hypothesis import settings
from hypothesis import strategies as st

from mont256 import (
    DECAF448,
    DECAF506,
    DECAF521,
    E521,
    EDWARDS448,
    EDWARDS25519,
    M506,
    RISTRETTO255,
    EdwardsPoint,
    MontgomeryCurve,
    MontgomeryPoint,
    _native,
)
from mont256._curves.family import build_family, build_group
from probes import NUMBER_BYTES
from textbook.families import FAMILIES, derive_family
from textbook.groups import Decaf, Ristretto
from textbook.points import EdwardsGroup, MontgomeryGroup
from values import awkward, encode

CATALOG = {family.name: family for family in FAMILIES}


ROWS = {row["names"][0]: row for row in _native.catalog()}


def family_of(owner):
    """The parameters of its family, as the twins derive them."""
    c = owner._montgomery
    return CATALOG.get(c.name) or _custom(c.p, c.A, c.order, c.cofactor, c.base_u)


_custom = functools.cache(derive_family)


def rebuilt(name, field):
    """The Montgomery curve of that name and its group, on these tables."""
    row, family = ROWS[name], _native.named_family(list(ROWS).index(name), field)
    curve = build_family(row, family)
    return curve, build_group(row["names"][-1], family, curve)


def overwrite(target, point):
    """Copies the native coordinates of a point, as no public call does, and leaves any table."""
    start = object.__basicsize__ + 8
    ctypes.memmove(id(target) + start, id(point) + start, 4 * NUMBER_BYTES)
    return target


def with_table_of(point, other):
    """The point with the table of another, so that a result shows which of the two was read."""
    return overwrite(other.precomputed(), point)


def few_examples(test):
    """For tests that run on every pair of curve and back end, each with slow multiplications."""
    return settings(max_examples=settings().max_examples // 6)(test)


GROUP_CURVES = {
    RISTRETTO255: EDWARDS25519,
    DECAF448: EDWARDS448,
    DECAF506: M506.isogenous_edwards,
    DECAF521: E521,
}


def twin_of_group(name):
    curve = next(curve for group, curve in GROUP_CURVES.items() if group.name == name)
    return (Decaf if curve.a == 1 else Ristretto)(*entries_of(curve))


def entries_of(edwards_curve):
    family = family_of(edwards_curve)
    return family, family.edwards if edwards_curve.name == family.edwards.name else family.isogenous


class Twin:
    def __init__(self, curve):
        self.curve = curve
        self.is_montgomery = isinstance(curve, MontgomeryCurve)
        if self.is_montgomery:
            self.group = MontgomeryGroup(family_of(curve))
        else:
            self.group = EdwardsGroup(*entries_of(curve))

    def to_reference(self, point):
        assert point.curve is self.curve
        return None if self.is_montgomery and point.is_identity() else point.coordinates()

    def from_reference(self, pair):
        if pair is None:
            return self.curve.identity
        return (MontgomeryPoint if self.is_montgomery else EdwardsPoint)(self.curve, *pair)

    def for_the_calculator(self):
        """An Edwards curve, as tests/native/calculator.c reads one."""
        curve, family = self.curve.montgomery, CATALOG[self.curve.montgomery.name]
        d, *constants = (
            encode(curve, x % curve.p)
            for x in (self.group.d, family.delta, family.delta * family.c)
        )
        is_isogenous = int(self.curve is curve.isogenous_edwards)
        return curve.name, self.group.a, d, curve.A, is_isogenous, *constants

    def solve(self, n):
        """A reference point with u = n or y = n, or None."""
        c = self.curve
        if self.is_montgomery:
            v = self.group.square_root(n**3 + c.A * n * n + n)
            return None if v is None else (n, v)
        x = self.group.square_root(self.group.divide(n * n - 1, c.d * n * n - c.a))
        return None if x is None else (x, n)

    def first_point_from(self, start):
        return next(filter(None, (self.solve(n % self.curve.p) for n in itertools.count(start))))

    @functools.cached_property
    def torsion(self):
        """Every reference point of small order."""
        for start in itertools.count(2):
            point = self.group.multiply(self.curve.order, self.first_point_from(start))
            multiples = [self.group.multiply(k, point) for k in range(self.curve.cofactor)]
            if len(set(multiples)) == self.curve.cofactor:
                return multiples
        raise AssertionError

    @property
    def points(self):
        """Reference points of any order, many with an awkward coordinate."""
        positive = awkward(self.curve.p).map(self.first_point_from)
        return positive | positive.map(self.group.negate) | st.sampled_from(self.torsion)


twin_of = functools.cache(Twin)
