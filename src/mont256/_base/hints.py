"""Types that `typing` lacks in older Pythons.

A type checker takes them from `typing_extensions`. Importing that would double the time of our own
import, so at run time they are the nearest that the standard library has.
"""

import collections.abc
import typing

if typing.TYPE_CHECKING:
    from typing_extensions import Buffer, Self, Unpack
else:
    Buffer = getattr(collections.abc, "Buffer", bytes | bytearray | memoryview)
    Self = getattr(typing, "Self", typing.Any)
    Unpack = getattr(typing, "Unpack", typing.Optional)

__all__ = ["Buffer", "Self", "Unpack"]
