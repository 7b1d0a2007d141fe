"""The maps between a Montgomery curve and its two Edwards curves."""

from collections.abc import Callable
from typing import TypeVar

from . import _native
from ._base.arguments import wrong_type
from ._base.exports import publish
from ._base.immutable import Frozen, allocate
from ._curves.curves import (
    Curve,
    EdwardsCurve,
    EdwardsPoint,
    MontgomeryCurve,
    MontgomeryPoint,
    Point,
    require_montgomery,
)

__all__ = ["Map", "birational", "isogeny"]


_AnyPoint = TypeVar("_AnyPoint", bound=Point)


def _image(kind: type[_AnyPoint], to: Curve, source: Curve, point: Point) -> _AnyPoint:
    if not isinstance(point, _native.Point):
        raise wrong_type(point, "the operand", f"a point of {source.name}")
    return _native.map_point(kind, to, source, point)


class Map(Frozen):
    """A homomorphism in each direction. One after the other, they multiply by `degree`."""

    __slots__ = {
        "montgomery": "The curve at one end.",
        "edwards": "The curve at the other end.",
        "degree": "1 for the birational map, and 4 for the isogeny.",
    }
    _made_by = "maps.birational or maps.isogeny"

    montgomery: MontgomeryCurve
    edwards: EdwardsCurve
    degree: int

    def to_edwards(self, point: MontgomeryPoint) -> EdwardsPoint:
        """The image on `edwards` of any point of `montgomery`."""
        return _image(EdwardsPoint, self.edwards, self.montgomery, point)

    def to_montgomery(self, point: EdwardsPoint) -> MontgomeryPoint:
        """The image on `montgomery` of any point of `edwards`."""
        return _image(MontgomeryPoint, self.montgomery, self.edwards, point)

    def __repr__(self) -> str:
        return (
            f"<Map of degree {self.degree} between {self.montgomery.name} and {self.edwards.name}>"
        )

    def __reduce__(self) -> tuple[Callable[..., object], tuple[MontgomeryCurve]]:
        return isogeny if self.degree > 1 else birational, (self.montgomery,)


def _map_to(edwards: EdwardsCurve, degree: int) -> Map:
    """One object for each map, so that maps compare equal."""
    if "map" not in edwards._derived:
        new = allocate(Map)
        new._fill(montgomery=edwards.montgomery, edwards=edwards, degree=degree)
        edwards._derived.setdefault("map", new)
    kept: Map = edwards._derived["map"]
    return kept


def birational(montgomery_curve: MontgomeryCurve) -> Map:
    """The isomorphism with `montgomery_curve.edwards`."""
    require_montgomery(montgomery_curve)
    return _map_to(montgomery_curve.edwards, 1)


def isogeny(montgomery_curve: MontgomeryCurve) -> Map:
    """The 4-isogeny to `montgomery_curve.isogenous_edwards`, and its dual."""
    require_montgomery(montgomery_curve)
    return _map_to(montgomery_curve.isogenous_edwards, 4)


publish(__name__)
