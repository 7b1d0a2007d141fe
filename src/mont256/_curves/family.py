"""From a row of parameters to the curves of a family, which refer to one another."""

from collections.abc import Callable
from typing import Any

from .. import _native
from .curves import EdwardsCurve, MontgomeryCurve
from .groups import Group

Row = dict[str, Any]  # one row of _native.catalog()

_MONTGOMERY, _BIRATIONAL, _ISOGENOUS, _GROUP = range(4)  # the core's order, and that of the names
_SHARED = "p", "order", "cofactor", "twist_order", "twist_cofactor", "security_bits"


def build_family(
    row: Row, family: _native.Family, rebuild: Callable[[], MontgomeryCurve] | None = None
) -> MontgomeryCurve:
    curve, p, names = (
        _native.new_curve(MontgomeryCurve, family, _MONTGOMERY),
        row["p"],
        row["names"],
    )
    shared = {name: row[name] for name in _SHARED} | {"bits": p.bit_length(), "_montgomery": curve}

    def edwards_curve(member: int) -> EdwardsCurve:
        new = _native.new_curve(EdwardsCurve, family, member)
        a, size = 1 if p % 4 == 3 else p - 1, p.bit_length() // 8 + 1
        new._fill(**shared, name=names[member], a=a, point_size=size, montgomery=curve, _derived={})
        return new

    curve._fill(
        **shared,
        name=names[_MONTGOMERY],
        A=row["A"],
        base_u=row["base_u"],
        key_size=(p.bit_length() + 7) // 8,
        edwards=edwards_curve(_BIRATIONAL),
        isogenous_edwards=edwards_curve(_ISOGENOUS),
        _rebuild=rebuild,
    )
    return curve


def build_group(name: str, family: _native.Family, curve: MontgomeryCurve) -> Group:
    group = _native.new_curve(Group, family, _GROUP)
    base = curve.isogenous_edwards if curve.edwards.a == 1 else curve.edwards
    group._fill(name=name, order=curve.order, element_size=curve.key_size)
    group._fill(curve=base, _montgomery=curve)
    return group
