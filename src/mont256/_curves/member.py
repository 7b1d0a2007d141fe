"""What points and elements share. Their operators are native."""

import operator
from typing import SupportsIndex

from .. import _native
from .._base.hints import Self
from .._base.immutable import Immutable

_SHORT_BITS = 32  # an int this short, such as a cofactor, is no secret and takes a short path
_BELOW_ORDER = 0  # in place of a length in bits: a multiplier that a table can take


class Member(_native.Point, Immutable):
    """A point of a curve or an element of a group, in native memory that is zeroed on release."""

    __slots__ = ()
    _has_prime_order = False

    def _times(self, multiplier: SupportsIndex) -> Self:
        """What `*` calls for an integer. It is exact for a point of any order."""
        order: int = self._owner.order
        cofactor: int = self._owner._montgomery.cofactor
        k = operator.index(multiplier) % (cofactor * order)
        if k >> _SHORT_BITS == 0:
            return _native.multiple(self, k, k.bit_length() or 1)
        if not _native.has_comb(self):
            return _native.multiple(self, k, (cofactor * order).bit_length())
        if self._has_prime_order or self == self._owner.generator:
            return _native.multiple(self, k % order, _BELOW_ORDER)
        return _native.multiscalar([k], [self], True)

    def precomputed(self) -> Self:
        """An equal value with a table of its multiples, which multiplies as fast as a generator."""
        return self if _native.has_comb(self) else _native.precomputed(self)

    def is_identity(self) -> bool:
        """Whether it is neutral: (0, 1) on an Edwards curve, and infinity on a Montgomery curve."""
        return bool(self == self._owner.identity)
