"""Sums of multiples."""

from collections.abc import Iterable
from typing import SupportsIndex, TypeVar

from .. import _native
from .._base.arguments import integer, iterate, wrong_type
from .._base.errors import CurveMismatch
from .member import Member
from .scalar import Scalar

AnyPoint = TypeVar("AnyPoint", bound=Member)

# The terms in one native call, after which Ctrl-C is answered. Public terms get cheaper in bulk.
_SECRET_TERMS, _PUBLIC_TERMS = 2048, 8192


def multiscalar(scalars: Iterable[Scalar | SupportsIndex], points: Iterable[AnyPoint]) -> AnyPoint:
    """The sum of each scalar times its point, in constant time if no scalar is a Python int."""
    return _sum(scalars, points, is_secret=True)


def multiscalar_vartime(
    scalars: Iterable[Scalar | SupportsIndex], points: Iterable[AnyPoint]
) -> AnyPoint:
    """The sum of each scalar times its point, in variable time: use only public scalars."""
    return _sum(scalars, points, is_secret=False)


def _sum(
    scalars: Iterable[Scalar | SupportsIndex], points: Iterable[AnyPoint], is_secret: bool
) -> AnyPoint:
    scalars, points = list(iterate(scalars, "scalars")), list(iterate(points, "points"))
    if not points or len(scalars) != len(points):
        raise ValueError(
            "expected as many scalars as points, and at least one; "
            f"got {len(scalars)} and {len(points)}"
        )
    step, sums = _SECRET_TERMS if is_secret else _PUBLIC_TERMS, []
    for start in range(0, len(points), step):
        some, multipliers = points[start : start + step], []
        for index, point in enumerate(some, start):
            try:
                multipliers.append(_multiplier(scalars[index], point, points[0]))
            except (TypeError, CurveMismatch) as error:
                raise type(error)(f"term {index}: {error}") from None
        sums.append(_native.multiscalar(multipliers, some, is_secret))
    return sum(sums[1:], sums[0])


def _multiplier(k: Scalar | SupportsIndex, point: Member, first: Member) -> _native.Scalar | int:
    if not isinstance(point, Member):
        raise wrong_type(point, "a point", "an EdwardsPoint, a MontgomeryPoint or an Element")
    if point._owner is not (owner := first._owner):
        owner._refuse_point(point)
    family = owner._montgomery
    if not isinstance(k, Scalar):
        return integer(k, "a multiplier that is no Scalar") % int(family.cofactor * family.order)
    if k._owner.name != family.name:
        owner._refuse_scalar(k)
    return k
