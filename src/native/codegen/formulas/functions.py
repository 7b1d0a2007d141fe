"""The functions that field/table.c calls, in each form that a target can take."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from . import lanes, serial
from .signatures import BITS, FACTOR, SMALL, TERM, Function, Record

Formula = Callable[..., None]
Parameters = Mapping[str, str | Record]
SIGNS = {1: "plus", -1: "minus"}  # the end of a function's name, for each a


class Form(NamedTuple):
    """Each formula for points also takes the `a` of the Edwards curve, which is 1 or -1."""

    is_across: bool  # one job has all four lanes, or else each lane has a job
    ladder_step: Formula
    weierstrass_step: Formula
    to_addend: Formula | None
    doublings: Mapping[str, Formula]
    additions: Mapping[str, Formula]
    addend_type: str = FACTOR  # where an addend is only multiplied

    @property
    def coordinates(self) -> int:
        """The elements that hold four coordinates."""
        return 1 if self.is_across else 4

    @property
    def state(self) -> Record:
        others = [("x1", FACTOR), ("a24", SMALL), ("swaps", BITS)]
        return Record("fe_ladder_state", self.coordinates, others)

    @property
    def point(self) -> Record:
        return Record("fe_point", self.coordinates)

    @property
    def addend(self) -> Record:
        return Record("fe_addend", self.coordinates, (), self.addend_type)

    def ladder(self) -> Function:
        return Function("fe_ladder_steps", {"state": self.state}, self.ladder_step, looped=True)

    def wide_ladder(self) -> Function:
        parameters: Parameters = {"state": self.state, "a24": FACTOR}
        return Function("fe_wide_ladder_steps", parameters, self.ladder_step, looped=True)

    def weierstrass_ladder(self) -> Function:
        others = [("x1", FACTOR), ("swaps", BITS)]
        parameters = {
            "state": Record("fe_weierstrass_state", self.coordinates, others, FACTOR),
            "coefficients": Record("fe_coefficients", self.coordinates, (), FACTOR),
        }
        return Function("fe_weierstrass_steps", parameters, self.weierstrass_step, looped=True)

    def points(self, a: int) -> list[Function]:
        def function(name: str, parameters: Parameters, f: Formula, looped: bool) -> Function:
            return Function(f"fe_{name}_{SIGNS[a]}", parameters, partial(f, a=a), looped)

        point, addend = self.point, self.addend
        sources = {"out": addend, "p": point, "scale": addend}
        operands: Parameters = {"p": point, "addend": addend, "subtract": BITS}
        # Across lanes, an affine addend saves nothing where a = -1.
        is_spare = {"add_affine": self.is_across and a == -1}
        additions = {name: f for name, f in self.additions.items() if not is_spare.get(name)}
        return [
            *([function("to_addend", sources, self.to_addend, False)] if self.to_addend else []),
            *(function(name, {"p": point}, f, True) for name, f in self.doublings.items()),
            *(function(name, operands, f, False) for name, f in additions.items()),
        ]


POWERS = (
    Function("fe_multiply", {"x": TERM, "y": TERM}, serial.multiply),
    Function("fe_square_times", {"x": TERM}, serial.square, looped=True),
)

_DOUBLE, _ADD_AFFINE = partial(serial.double, with_t=True), partial(serial.add, affine=True)

SERIAL = Form(
    False,
    serial.ladder_step,
    serial.weierstrass_step,
    serial.to_addend,
    {"double": _DOUBLE, "double_without_t": partial(serial.double, with_t=False)},
    {"add": partial(serial.add, affine=False), "add_affine": _ADD_AFFINE},
    addend_type=TERM,
)

# Of the formulas for points, this form has only those that a comb needs.
IN_EACH_LANE = SERIAL._replace(
    to_addend=None,
    doublings={"double": _DOUBLE},
    additions={"add_affine": _ADD_AFFINE},
    addend_type=FACTOR,
)

# Across lanes T costs nothing, so every doubling computes it.
ACROSS_LANES = Form(
    True,
    lanes.ladder_step,
    lanes.weierstrass_step,
    lanes.to_addend,
    {"double": lanes.double},
    {"add": partial(lanes.add, affine=False), "add_affine": partial(lanes.add, affine=True)},
)


def at_run_time(form: Form) -> Form:
    """The form for a prime that is known only at run time. Across lanes, it has only ladders."""
    if form.is_across:
        return form._replace(to_addend=None, doublings={}, additions={})
    return form._replace(to_addend=serial.to_addend_of_products)
