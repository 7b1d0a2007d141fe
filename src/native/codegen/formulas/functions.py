"""The functions that field/table.c calls, in the serial form and in the form across lanes."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from . import lanes, serial
from .signatures import BITS, FACTOR, SMALL, TERM, Function, Record

Formula = Callable[..., None]


class Form(NamedTuple):
    coordinates: int  # the elements that hold four coordinates
    ladder_step: Formula
    to_addend: Formula
    doublings: Mapping[str, Formula]
    additions: Mapping[str, Formula]

    @property
    def state(self) -> Record:
        others = [("x1", FACTOR), ("a24", SMALL), ("swaps", BITS)]
        return Record("fe_ladder_state", self.coordinates, others)

    @property
    def point(self) -> Record:
        return Record("fe_point", self.coordinates)

    def ladder(self) -> Function:
        return Function("fe_ladder_steps", {"state": self.state}, self.ladder_step, looped=True)

    def field_table(self) -> list[Function]:
        point = self.point
        operands: dict[str, str | Record] = {"p": point, "addend": point, "subtract": BITS}
        return [
            Function("fe_square_times", {"x": TERM}, serial.square, looped=True),
            Function("fe_to_addend", {"out": point, "p": point, "d": point}, self.to_addend),
            *(Function(f"fe_{n}", {"p": point}, f, looped=True) for n, f in self.doublings.items()),
            *(Function(f"fe_{n}", operands, f) for n, f in self.additions.items()),
        ]


# A name ends in "plus" for a = 1, and in "minus" for a = -1.
SERIAL = Form(
    4,
    serial.ladder_step,
    serial.to_addend,
    {
        "double_plus": partial(serial.double, a=1, with_t=True),
        "double_minus": partial(serial.double, a=-1, with_t=True),
        "double_without_t_plus": partial(serial.double, a=1, with_t=False),
        "double_without_t_minus": partial(serial.double, a=-1, with_t=False),
    },
    {
        "add_plus": partial(serial.add, a=1, affine=False),
        "add_minus": partial(serial.add, a=-1, affine=False),
        "add_affine_plus": partial(serial.add, a=1, affine=True),
        "add_affine_minus": partial(serial.add, a=-1, affine=True),
    },
)

# Here T is free, and so is Z z where a = -1.
ACROSS_LANES = Form(
    1,
    lanes.ladder_step,
    lanes.to_addend,
    {"double_plus": partial(lanes.double, a=1), "double_minus": partial(lanes.double, a=-1)},
    {
        "add_plus": partial(lanes.add_where_a_is_1, affine=False),
        "add_minus": lanes.add_where_a_is_minus_1,
        "add_affine_plus": partial(lanes.add_where_a_is_1, affine=True),
    },
)
