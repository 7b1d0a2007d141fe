"""Montgomery and Edwards curves and their points, whose types refer to one another."""

from collections.abc import Callable
from typing import Any, SupportsIndex

from .. import _native
from .._base.arguments import integer, sized, wrong_type
from .._base.errors import InvalidPoint
from .._base.hints import Buffer
from .member import Member
from .owner import Owner


class Curve(Owner):
    """What the three curves of a family have in common."""

    __slots__ = {
        "p": "The prime of the field.",
        "bits": "The length of `p` in bits.",
        "cofactor": "The number of points, divided by `order`.",
        "twist_order": "The large prime factor of the number of points on the quadratic twist.",
        "twist_cofactor": "The number of points on the twist, divided by `twist_order`.",
        "security_bits": "Half the logarithm of the smaller of the two prime orders.",
        "_montgomery": None,
    }
    _made_by = "a constant of the package, get_curve or define_curve"

    p: int
    bits: int
    cofactor: int
    twist_order: int
    twist_cofactor: int
    security_bits: float
    _montgomery: "MontgomeryCurve"


class EdwardsCurve(Curve):
    """The complete curve a x^2 + y^2 = 1 + d x^2 y^2 over the integers mod p."""

    __slots__ = {
        "a": "The coefficient a, which is 1 or p - 1.",
        "point_size": "The bytes in an encoded point, a seed or half a signature.",
        "montgomery": "The Montgomery curve of its family.",
        "_derived": None,
    }

    a: int
    point_size: int
    montgomery: "MontgomeryCurve"
    _derived: dict[str, Any]  # what higher layers build once for this curve, and free with it

    @property
    def d(self) -> int:
        """The coefficient d, reduced mod p."""
        return _native.edwards_d(self)

    @property
    def generator(self) -> "EdwardsPoint":
        """The standard generator, whose multiples come quickly from a table."""
        return _native.standard_point(EdwardsPoint, self, True)

    @property
    def identity(self) -> "EdwardsPoint":
        """The neutral point, (0, 1)."""
        return _native.standard_point(EdwardsPoint, self, False)


class MontgomeryCurve(Curve):
    """The curve v^2 = u^3 + A u^2 + u over the integers mod p."""

    __slots__ = {
        "A": "The coefficient A.",
        "base_u": "The u-coordinate of the generator.",
        "key_size": "The bytes in a private key, a public key, a shared secret or a scalar.",
        "edwards": "The Edwards curve that is birationally equivalent to it.",
        "isogenous_edwards": "The Edwards curve that is 4-isogenous to it.",
        "_rebuild": None,
    }

    A: int
    base_u: int
    key_size: int
    edwards: EdwardsCurve
    isogenous_edwards: EdwardsCurve
    _rebuild: Callable[[], "MontgomeryCurve"] | None  # for a pickle; None in the catalog

    @property
    def generator(self) -> "MontgomeryPoint":
        """The standard generator, whose multiples come quickly from a table."""
        return _native.standard_point(MontgomeryPoint, self, True)

    @property
    def identity(self) -> "MontgomeryPoint":
        """The neutral point, at infinity."""
        return _native.standard_point(MontgomeryPoint, self, False)


def require_montgomery(curve: object) -> None:
    if not isinstance(curve, MontgomeryCurve):
        example = "its .montgomery" if isinstance(curve, EdwardsCurve) else "M506"
        raise wrong_type(curve, "the curve", f"a MontgomeryCurve, such as {example}")


def require_edwards(curve: object) -> None:
    if not isinstance(curve, EdwardsCurve):
        example = "its .edwards" if isinstance(curve, MontgomeryCurve) else "E521"
        raise wrong_type(curve, "the curve", f"an EdwardsCurve, such as {example}")


class Point(Member):
    """A point of any curve."""

    __slots__ = ()

    _owner: EdwardsCurve | MontgomeryCurve

    def __hash__(self) -> int:
        return hash((self._owner.name, self.is_identity() or _native.coordinates(self)))

    def has_small_order(self) -> bool:
        """Whether the cofactor times the point is the identity. True of the identity too."""
        return (self * self._owner.cofactor).is_identity()

    def in_prime_subgroup(self) -> bool:
        """Whether `order` times the point is the identity. True of the identity too."""
        return (self * self._owner.order).is_identity()


class EdwardsPoint(Point):
    """A point (x, y) of an Edwards curve, of any order."""

    __slots__ = ()

    _owner: EdwardsCurve

    def __new__(cls, curve: EdwardsCurve, x: SupportsIndex, y: SupportsIndex) -> "EdwardsPoint":
        require_edwards(curve)
        return _native.point_at(cls, curve, integer(x, "x") % curve.p, integer(y, "y") % curve.p)

    @classmethod
    def from_bytes(cls, curve: EdwardsCurve, data: Buffer) -> "EdwardsPoint":
        """Reads the canonical encoding of RFC 8032, in `curve.point_size` bytes."""
        require_edwards(curve)
        sized(data, curve.point_size, "a point", curve.name, InvalidPoint)
        return _native.decode_point(cls, curve, data)

    @property
    def curve(self) -> EdwardsCurve:
        """The curve that the point is on."""
        return self._owner

    def to_bytes(self) -> bytes:
        """y, with the low bit of x in the top bit of the last byte."""
        return _native.encode_point(self)

    __bytes__ = to_bytes

    def coordinates(self) -> tuple[int, int]:
        """(x, y), reduced mod p."""
        return _native.coordinates(self)

    def __repr__(self) -> str:
        return f"<EdwardsPoint {self._owner.name} {self.to_bytes().hex()}>"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return type(self).from_bytes, (self._owner, self.to_bytes())


class MontgomeryPoint(Point):
    """A point (u, v) of a Montgomery curve, of any order, or its point at infinity."""

    __slots__ = ()

    _owner: MontgomeryCurve

    def __new__(
        cls, curve: MontgomeryCurve, u: SupportsIndex, v: SupportsIndex
    ) -> "MontgomeryPoint":
        require_montgomery(curve)
        return _native.point_at(cls, curve, integer(u, "u") % curve.p, integer(v, "v") % curve.p)

    @classmethod
    def lift(cls, curve: MontgomeryCurve, u: SupportsIndex) -> "MontgomeryPoint":
        """The point with this u and an even v."""
        require_montgomery(curve)
        return _native.point_at(cls, curve, integer(u, "u") % curve.p, None)

    @property
    def curve(self) -> MontgomeryCurve:
        """The curve that the point is on."""
        return self._owner

    def coordinates(self) -> tuple[int, int]:
        """(u, v), reduced mod p. The point at infinity raises `InvalidPoint`."""
        return _native.coordinates(self)

    def __repr__(self) -> str:
        where = "infinity" if self.is_identity() else "u={:#x} v={:#x}".format(*self.coordinates())
        return f"<MontgomeryPoint {self._owner.name} {where}>"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        if self.is_identity():
            return getattr, (self._owner, "identity")
        return type(self), (self._owner, *self.coordinates())
