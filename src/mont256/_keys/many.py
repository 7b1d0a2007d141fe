"""Verifying many signatures at once."""

from collections.abc import Iterable
from typing import Any

from .. import _native
from .._base.arguments import iterate, read_bytes, wrong_type
from .._base.errors import InvalidSignature
from .._base.hints import Buffer
from .._base.messages import text_of
from .._curves.curves import EdwardsCurve
from .signing import VerifyKey, read_context, sized_signature

Item = tuple[VerifyKey, Buffer, Buffer]
Claim = tuple[int, _native.Point, bytes, bytes]  # the index, key, signature and challenge

# Bounds the memory, and the wait for Ctrl-C.
_CLAIMS_AT_ONCE = 1024


class Verdicts(list[bool]):
    """A list that is true only if it is not empty and every entry is. Its copies, slices and sums
    are such lists too."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return len(self) > 0 and all(self)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Verdicts(found) if isinstance(index, slice) else found

    def __add__(self, other: Any) -> Any:
        return Verdicts(super().__add__(other))

    def __radd__(self, other: Any) -> Any:
        return Verdicts([*other, *self]) if isinstance(other, list) else NotImplemented

    def __mul__(self, count: Any) -> Any:
        return Verdicts(super().__mul__(count))

    __rmul__ = __mul__

    def copy(self) -> "Verdicts":
        return Verdicts(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return verify_many, ([],), None, iter(self)  # so that no pickle holds a private name


def verify_many(items: Iterable[Item], *, context: Buffer = b"") -> list[bool]:
    """For each (key, signature, message), whether `key.verify` would accept it.

    The list itself is true only if it is not empty and every signature holds.
    """
    context = read_context(context)
    verdicts = Verdicts()
    pending: dict[EdwardsCurve, list[Claim]] = {}
    for index, item in enumerate(iterate(items, "items")):
        verdicts.append(False)
        try:
            key, signature, message = _unpack(item)
            text = text_of(message)
            signature = read_bytes(sized_signature(key._curve, signature), "a signature")
        except TypeError as error:
            raise TypeError(f"item {index}: {error}") from None
        except InvalidSignature:
            continue
        challenge = _native.challenge(key._curve, key._encoded, signature, text, context)
        claims = pending.setdefault(key._curve, [])
        claims.append((index, key._point, signature, challenge))
        if len(claims) == _CLAIMS_AT_ONCE:
            _settle(key.curve, pending.pop(key.curve), verdicts)
    for curve, claims in pending.items():
        _settle(curve, claims, verdicts)
    return verdicts


def _unpack(item: Item) -> Item:
    try:
        key, signature, message = item
    except (TypeError, ValueError):
        raise TypeError("expected three values: key, signature, message") from None
    if not isinstance(key, VerifyKey):
        raise wrong_type(key, "the key", "a VerifyKey")
    return key, signature, message


def _settle(curve: EdwardsCurve, claims: list[Claim], verdicts: list[bool]) -> None:
    indices, keys, signatures, challenges = zip(*claims, strict=True)
    valid = _native.verify_many(curve, keys, b"".join(signatures), b"".join(challenges))
    for index, is_valid in zip(indices, valid, strict=True):
        verdicts[index] = is_valid == 1
