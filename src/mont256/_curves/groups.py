"""The prime-order groups of RFC 9496, and its decaf448 construction on two larger curves."""

from collections.abc import Callable

from .. import _native
from .._base.arguments import sized, wrong_type
from .._base.errors import InvalidPoint
from .._base.hints import Buffer
from .curves import EdwardsCurve, MontgomeryCurve
from .member import Member
from .owner import Owner


class Group(Owner):
    """A group of prime order: every element that can be decoded is safe to multiply."""

    __slots__ = {
        "element_size": "The bytes in an encoded element or scalar.",
        "curve": "The Edwards curve that it is built on.",
        "_montgomery": None,
    }
    _made_by = "a constant of the package, such as DECAF506"

    element_size: int
    curve: EdwardsCurve
    _montgomery: MontgomeryCurve

    @property
    def generator(self) -> "Element":
        """The standard generator, whose multiples come quickly from a table."""
        return _native.standard_point(Element, self, True)

    @property
    def identity(self) -> "Element":
        """The neutral element."""
        return _native.standard_point(Element, self, False)

    def __reduce__(self) -> str:
        return self.name.upper()


class Element(Member):
    """An element of a prime-order group."""

    __slots__ = ()
    _made_by = "Element.from_bytes, Element.from_uniform_bytes or hash_to_group"
    _has_prime_order = True

    _owner: Group

    @classmethod
    def from_bytes(cls, group: Group, data: Buffer) -> "Element":
        """Reads the canonical encoding, in `group.element_size` bytes. Zeros are the identity."""
        require_group(group)
        sized(data, group.element_size, "an element", group.name, InvalidPoint)
        return _native.decode_point(cls, group, data)

    @classmethod
    def from_uniform_bytes(cls, group: Group, data: Buffer) -> "Element":
        """Maps 2 * `group.element_size` uniform bytes to an element of unknown logarithm."""
        require_group(group)
        sized(data, 2 * group.element_size, "uniform bytes", group.name, InvalidPoint)
        return _native.element_from_uniform(cls, group, data)

    @property
    def group(self) -> Group:
        """The group that the element is in."""
        return self._owner

    def to_bytes(self) -> bytes:
        """The one encoding of the element."""
        return _native.encode_point(self)

    __bytes__ = to_bytes

    def __hash__(self) -> int:
        return hash((self._owner.name, self.to_bytes()))

    def __repr__(self) -> str:
        return f"<Element {self._owner.name} {self.to_bytes().hex()}>"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[Group, bytes]]:
        return type(self).from_bytes, (self._owner, self.to_bytes())


def require_group(group: object) -> None:
    if not isinstance(group, Group):
        raise wrong_type(group, "the group", "a Group, such as DECAF506")
