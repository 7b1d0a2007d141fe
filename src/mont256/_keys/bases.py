"""What the kinds of key have in common."""

from collections.abc import Callable
from typing import Any

from .. import _native
from .._base.hints import Self
from .._base.immutable import Confidential, Immutable, allocate


class SharedKey(Immutable):
    """A public key. It compares by its canonical bytes, and is exported as it was given."""

    __slots__ = ("_canonical", "_curve", "_encoded", "_point")

    _curve: Any
    _encoded: bytes
    _canonical: bytes
    _point: Any  # The point that holds the table, if any. For key agreement, None until precomputed
    from_bytes: Callable[..., Any]

    @classmethod
    def _wrap(cls, curve: Any, encoded: bytes, canonical: bytes, point: Any = None) -> Self:
        self = allocate(cls)
        self._curve = curve
        self._encoded = encoded
        self._canonical = canonical
        self._point = point
        return self

    def _with_point(self, point: Any) -> Self:
        if point is self._point:
            return self
        return self._wrap(self._curve, self._encoded, self._canonical, point)

    def to_bytes(self) -> bytes:
        """The key exactly as it was given."""
        return self._encoded

    __bytes__ = to_bytes

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SharedKey):
            return NotImplemented
        return bool(self._curve == other._curve and self._canonical == other._canonical)

    def __hash__(self) -> int:
        return hash((self._curve.name, self._canonical))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._curve.name} {self._encoded.hex()}>"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, bytes]]:
        return type(self).from_bytes, (self._curve, self._encoded)


class SecretKey(_native.Key, Confidential):
    """A secret key. Its slots hold only public values and keys of `cryptography`."""

    __slots__: tuple[str, ...] = ()

    def to_bytes(self) -> bytes:
        """The key exactly as it was given. `wipe()` cannot reach this copy."""
        return _native.seed_of(self)

    def __bytes__(self) -> bytes:
        return self.to_bytes()

    def wipe(self) -> None:
        """Zeroes the native copy of the key. Any later use raises `InvalidKey`."""
        _native.wipe(self)

    def __enter__(self) -> Self:
        _native.require_unwiped(self)
        return self

    def __exit__(self, *exception: object) -> None:
        self.wipe()

    @classmethod
    def _kind(cls) -> type["SecretKey"]:
        """The package's own key class: `cls`, or its base if `cls` is a user's subclass."""
        return next(kind for kind in cls.__mro__ if SecretKey in kind.__bases__)

    def __eq__(self, other: Any) -> bool:
        _native.require_unwiped(self)
        return (
            _native.equal_keys(self, other) if isinstance(other, self._kind()) else NotImplemented
        )

    def __copy__(self) -> Self:
        # Read the slots before copying the native key, since `wipe` clears a slot after that key.
        slots = {x: getattr(self, x) for x in self._kind().__slots__ if hasattr(self, x)}
        copy = _native.copy_key(self)
        for name, value in slots.items():
            setattr(copy, name, value)
        return copy

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._owner.name}>"
