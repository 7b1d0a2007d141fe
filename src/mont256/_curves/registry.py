"""The one instance of each curve and group, and finding a curve by name."""

import copyreg
from collections.abc import Callable
from typing import Any

from .. import _native
from .._base.arguments import wrong_type
from .._base.backend import prime_tables
from .._base.errors import UnknownCurve
from .._base.first_use import IMPORTING
from .curves import Curve, EdwardsCurve, MontgomeryCurve
from .family import build_family, build_group
from .groups import Group

_LONGEST_NAME_SHOWN = 40


def _normalise(name: str) -> str:
    return "".join(name.lower().split()).replace("-", "").replace("_", "")


_MONTGOMERY: dict[str, MontgomeryCurve] = {}
_EDWARDS: dict[str, EdwardsCurve] = {}
_GROUPS: dict[str, Group] = {}
_BY_NAME: dict[str, MontgomeryCurve | EdwardsCurve] = {}


def _read_catalog() -> None:
    for index, row in enumerate(_native.catalog()):
        family = _native.named_family(index, prime_tables(row["p"]))
        curve = _MONTGOMERY[row["names"][0]] = build_family(row, family)
        edwards = curve.edwards, curve.isogenous_edwards
        _EDWARDS.update({member.name: member for member in edwards})
        if name := row["names"][-1]:
            _GROUPS[name] = build_group(name, family, curve)
        members: list[MontgomeryCurve | EdwardsCurve] = [curve, *edwards]
        for member, aliases in zip(members, row["aliases"], strict=False):
            _BY_NAME.update({_normalise(x): member for x in (member.name, *aliases.split())})


_read_catalog()


def montgomery_curves() -> tuple[MontgomeryCurve, ...]:
    """Every Montgomery curve."""
    return tuple(_MONTGOMERY.values())


def edwards_curves() -> tuple[EdwardsCurve, ...]:
    """Every Edwards curve: for each family the birational one, then the isogenous one."""
    return tuple(_EDWARDS.values())


def is_in_catalog(curve: object) -> bool:
    return isinstance(curve, Curve) and curve._montgomery._rebuild is None


def get_curve(name: str) -> MontgomeryCurve | EdwardsCurve:
    """The curve of this name or alias. Case, spaces, `-` and `_` are ignored."""
    if not isinstance(name, str):
        raise wrong_type(name, "a curve's name", "a str")
    if curve := _BY_NAME.get(_normalise(name)):
        return curve

    if name.startswith("custom-"):
        raise UnknownCurve("a custom curve is not found by its name; use define_curve")

    with IMPORTING:
        import difflib

    shown = name if len(name) <= _LONGEST_NAME_SHOWN else f"{name[:_LONGEST_NAME_SHOWN]}..."
    near = [_BY_NAME[match] for match in difflib.get_close_matches(_normalise(shown), _BY_NAME)]
    names = ", ".join(curve.name for curve in dict.fromkeys(near or _BY_NAME.values()))
    message = (
        f"no curve is named {shown!r}; the {'nearest' if near else 'known'} names are: {names}"
    )
    if _normalise(shown).startswith(("p", "secp", "nist")):  # P-521 is near m521 in name only
        message += ". The NIST and SEC curves are not offered, and no curve here can talk to them"
    raise UnknownCurve(message)


def _pickle(curve: MontgomeryCurve | EdwardsCurve) -> tuple[Callable[..., Any], tuple[Any, ...]]:
    """A curve of the catalog goes by its name, and any other by its parameters."""
    montgomery = curve._montgomery
    if montgomery._rebuild is None:
        return get_curve, (curve.name,)
    if curve is montgomery:
        return montgomery._rebuild, ()
    return getattr, (montgomery, "edwards" if curve is montgomery.edwards else "isogenous_edwards")


copyreg.pickle(MontgomeryCurve, _pickle)
copyreg.pickle(EdwardsCurve, _pickle)

M506 = _MONTGOMERY["m506"]
M510 = _MONTGOMERY["m510"]
M521 = _MONTGOMERY["m521"]
M251 = _MONTGOMERY["m251"]
CURVE25519 = _MONTGOMERY["curve25519"]
M444 = _MONTGOMERY["m444"]
CURVE448 = _MONTGOMERY["curve448"]
M379 = _MONTGOMERY["m379"]
M384 = _MONTGOMERY["m384"]
M488 = _MONTGOMERY["m488"]
M512 = _MONTGOMERY["m512"]

E521 = _EDWARDS["e521"]
CURVE1174 = _EDWARDS["curve1174"]
EDWARDS25519 = _EDWARDS["edwards25519"]
EDWARDS448 = _EDWARDS["edwards448"]
TED37919 = _EDWARDS["ted37919"]
NUMSP384T1 = _EDWARDS["numsp384t1"]
ED48817 = _EDWARDS["ed48817"]
NUMSP512T1 = _EDWARDS["numsp512t1"]

RISTRETTO255 = _GROUPS["ristretto255"]
DECAF448 = _GROUPS["decaf448"]
DECAF506 = _GROUPS["decaf506"]
DECAF521 = _GROUPS["decaf521"]
