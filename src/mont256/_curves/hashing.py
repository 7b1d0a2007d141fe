"""Hashing to curves, groups and scalars, as in RFC 9380."""

from typing import Any, Protocol, TypeVar

from .. import _native
from .._base.arguments import size_of, wrong_type
from .._base.hints import Buffer
from .._base.messages import text_of
from .curves import Curve, EdwardsCurve, EdwardsPoint, MontgomeryPoint, Point
from .groups import Element, Group, require_group
from .scalar import Scalar

AnyPoint = TypeVar("AnyPoint", bound=Point, covariant=True)


class CurveOf(Protocol[AnyPoint]):
    """Tells a type checker which kind of point a curve has."""

    @property
    def generator(self) -> AnyPoint: ...


def checked_dst(dst: Buffer) -> Buffer:
    if not size_of(dst, "dst"):
        raise ValueError("dst must not be empty; it should name your protocol and its version")
    return dst


def hash_to_group(group: Group, message: Buffer, *, dst: Buffer) -> Element:
    """An element that is uniform, and whose logarithm nobody knows. `dst` names the protocol."""
    require_group(group)
    return _native.hash_to_point(Element, group, text_of(message), checked_dst(dst), True)


def hash_to_scalar(group: Group, message: Buffer, *, dst: Buffer) -> Scalar:
    """A uniform scalar, as in RFC 9497. `dst` names the protocol."""
    require_group(group)
    return _native.hash_to_scalar(Scalar, group._montgomery, text_of(message), checked_dst(dst))


def _to_curve(curve: object, message: Buffer, dst: Buffer, is_uniform: bool) -> Any:
    if not isinstance(curve, Curve):
        raise wrong_type(curve, "the curve", "a curve, such as M506 (hash_to_group takes a Group)")
    kind = EdwardsPoint if isinstance(curve, EdwardsCurve) else MontgomeryPoint
    return _native.hash_to_point(kind, curve, text_of(message), checked_dst(dst), is_uniform)


def hash_to_curve(curve: CurveOf[AnyPoint], message: Buffer, *, dst: Buffer) -> AnyPoint:
    """A uniform point of the prime-order subgroup. `dst` names the protocol."""
    point: AnyPoint = _to_curve(curve, message, dst, is_uniform=True)
    return point


def encode_to_curve(curve: CurveOf[AnyPoint], message: Buffer, *, dst: Buffer) -> AnyPoint:
    """Like `hash_to_curve` at half the cost, but not uniform: it is no random oracle."""
    point: AnyPoint = _to_curve(curve, message, dst, is_uniform=False)
    return point
