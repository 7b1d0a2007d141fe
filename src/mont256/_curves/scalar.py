"""Secret integers modulo a family's prime order."""

import sys
from typing import SupportsIndex

from .. import _native
from .._base.arguments import integer, size_of, wrong_type
from .._base.errors import InvalidScalar
from .._base.hints import Buffer
from .._base.immutable import Confidential
from .curves import Curve, EdwardsCurve, MontgomeryCurve
from .groups import Group

_SPARE_BYTES = 8  # beyond `key_size`, which leave a reduced value within 2^-64 of uniform


def _montgomery_of(owner: Curve | Group) -> MontgomeryCurve:
    if not isinstance(owner, (Curve, Group)):
        raise wrong_type(owner, "a scalar's owner", "a curve or a group, such as M506")
    return owner._montgomery


class Scalar(_native.Scalar, Confidential):
    """An integer modulo `order`, in native memory that is zeroed on release.

    It belongs to a family, and multiplies the points of all its curves and groups. Arithmetic is
    constant-time unless it takes or gives a Python int. An int is compared modulo `order`.
    """

    __slots__ = ()

    _owner: MontgomeryCurve

    def __new__(cls, owner: Curve | Group, n: SupportsIndex) -> "Scalar":
        return _native.scalar_of_integer(cls, _montgomery_of(owner), integer(n, "n"))

    @classmethod
    def random(cls, owner: Curve | Group) -> "Scalar":
        """A uniform scalar other than zero, from the operating system's random source."""
        return _native.random_scalar(cls, _montgomery_of(owner))

    @classmethod
    def from_bytes(cls, owner: Curve | Group, data: Buffer) -> "Scalar":
        """Reads a value below `order`, in `key_size` bytes or an Edwards owner's `point_size`."""
        curve = _montgomery_of(owner)
        padded = owner.point_size if isinstance(owner, EdwardsCurve) else curve.key_size
        if (size := size_of(data, "a scalar")) not in (curve.key_size, padded):
            sizes = " or ".join(map(str, sorted({curve.key_size, padded})))
            is_padded = size == curve.edwards.point_size
            raise InvalidScalar(
                f"a scalar on {owner.name} must be {sizes} bytes, not {size}"
                + "; with an Edwards curve as its owner it may be that long" * is_padded
            )
        return _native.read_scalar(cls, curve, data)

    @classmethod
    def from_uniform_bytes(cls, owner: Curve | Group, data: Buffer) -> "Scalar":
        """Reduces uniform bytes, such as a hash: at least `key_size` + 8, and at most 1,024."""
        curve = _montgomery_of(owner)
        return cls._reduce(curve, data, "a uniform scalar", curve.key_size + _SPARE_BYTES)

    @classmethod
    def reduce(cls, owner: Curve | Group, data: Buffer) -> "Scalar":
        """Any integer of up to 1,024 bytes, modulo `order`. The result need not be uniform."""
        return cls._reduce(_montgomery_of(owner), data, "a reduced scalar", 0)

    @classmethod
    def _reduce(cls, curve: MontgomeryCurve, data: Buffer, what: str, least: int) -> "Scalar":
        size, most = size_of(data, f"the input of {what}"), _native.MAX_UNIFORM_BYTES
        if not least <= size <= most:
            advice = "; Scalar.reduce takes fewer, but is biased" * (size < least)
            raise InvalidScalar(
                f"{what} on {curve.name} needs from {least} to {most} bytes, not {size}{advice}"
            )
        return _native.reduce_scalar(cls, curve, data)

    @property
    def curve(self) -> MontgomeryCurve:
        """The Montgomery curve of its family."""
        return self._owner

    def to_bytes(self, size: SupportsIndex | None = None) -> bytes:
        """The family's `key_size` little-endian bytes, padded with zeros if a `size` is given.

        These bytes are not zeroed on release.
        """
        least = self._owner.key_size
        if (size := least if size is None else integer(size, "size")) < least:
            raise ValueError(f"size must be at least {least} on {self._owner.name}, not {size}")
        return _native.write_scalar(self, min(size, sys.maxsize))

    __bytes__ = to_bytes

    # Not __index__, through which a secret would slip into variable-time code unnoticed.
    def __int__(self) -> int:
        return _native.scalar_to_integer(self)

    def inverse(self) -> "Scalar":
        """The inverse modulo `order`. Zero raises `InvalidScalar`."""
        return 1 / self

    def __copy__(self) -> "Scalar":
        return self + 0

    def __repr__(self) -> str:
        return f"<Scalar {self._owner.name}>"
