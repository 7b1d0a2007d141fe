"""What keys, scalars, points and elements belong to."""

from typing import NoReturn

from .. import _native
from .._base.errors import CurveMismatch
from .._base.immutable import Frozen
from .._base.refusals import refusal


class Owner(_native.Owner, Frozen):
    """A curve or a prime-order group. The bindings call its private methods to word an error."""

    __slots__ = {"name": "Its name, in lower case.", "order": "The prime order of the generator."}

    name: str
    order: int

    def _refusal(self, cause: str, row: int | None) -> Exception:
        return refusal(cause, type(self).__name__, self.name, row)

    def _refuse_point(self, point: _native.Point) -> NoReturn:
        raise CurveMismatch(f"the operand is on {point._owner.name}; expected {self.name}")

    def _refuse_scalar(self, scalar: _native.Scalar) -> NoReturn:
        ours = getattr(self, "_montgomery", self).name
        raise CurveMismatch(
            f"the scalar is of the family of {scalar._owner.name}; expected that of {ours}"
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"
