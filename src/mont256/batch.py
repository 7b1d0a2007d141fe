"""Many operations in one call, on packed buffers of encodings."""

from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex, TypeVar

from . import _native
from ._base.arguments import iterate, size_of, thread_count, wrong_type
from ._base.errors import CurveMismatch
from ._base.exports import publish
from ._base.hints import Buffer
from ._base.messages import Text, text_of
from ._curves.curves import MontgomeryCurve, require_montgomery
from ._curves.groups import Element, Group, require_group
from ._curves.hashing import checked_dst
from ._curves.scalar import Scalar

__all__ = ["decode", "encode", "hash_to_group", "invert", "multiply", "public_keys", "scalarmult"]

_Row = TypeVar("_Row", Element, Scalar)


def scalarmult(
    curve: MontgomeryCurve, scalars: Buffer, us: Buffer, *, threads: SupportsIndex | None = 1
) -> bytes:
    """`mont256.scalarmult` on each row, zeros included.

    The arguments and the result are packed rows of `curve.key_size` bytes. An argument of one row
    is used for every row. `threads=None` uses every core that the process may run on.
    """
    require_montgomery(curve)
    rows = _count_rows(curve.name, curve.key_size, scalars=scalars, us=us)
    return _native.scalarmult_rows(curve, scalars, us, rows, thread_count(threads))


def public_keys(
    curve: MontgomeryCurve, scalars: Buffer, *, threads: SupportsIndex | None = 1
) -> bytes:
    """`scalarmult` on `curve.base_u`, but faster: the public key of each row."""
    require_montgomery(curve)
    rows = _count_rows(curve.name, curve.key_size, scalars=scalars)
    return _native.scalarmult_rows(curve, scalars, None, rows, thread_count(threads))


def multiply(
    group: Group, scalars: Buffer | Scalar, elements: Buffer, *, threads: SupportsIndex | None = 1
) -> bytes:
    """Each scalar times its element, all encoded in rows of `group.element_size` bytes.

    A `Scalar`, or an argument of one row, is used for every row. The error for a bad encoding names
    its row.
    """
    require_group(group)
    counted = {} if isinstance(scalars, Scalar) else {"scalars": scalars}
    rows = _count_rows(group.name, group.element_size, **counted, elements=elements)
    return _native.multiply_rows(group, scalars, elements, rows, thread_count(threads))


def hash_to_group(
    group: Group,
    messages: Iterable[Buffer],
    *,
    dst: Buffer,
    scalar: Scalar | SupportsIndex | None = None,
    threads: SupportsIndex | None = 1,
) -> bytes:
    """`mont256.hash_to_group` of each message, times `scalar` if it is given, in packed rows."""
    require_group(group)
    size, workers = 2 * group.element_size, thread_count(threads)
    if isinstance(scalar, SupportsIndex):
        scalar = Scalar(group, scalar)
    elif scalar is not None and not isinstance(scalar, Scalar):
        raise wrong_type(scalar, "scalar", "a Scalar, as from Scalar.random or Scalar.from_bytes")
    if _is_one_message(messages):
        raise wrong_type(messages, "messages", "an iterable of messages, such as a list")
    uniform = _native.expand_messages(group, _texts(messages), checked_dst(dst), size)
    return _native.hash_rows(group, scalar, uniform, size_of(uniform, "") // size, workers)


def decode(group: Group, packed: Buffer) -> list[Element]:
    """`Element.from_bytes` of each row. The error for a bad encoding names its row."""
    require_group(group)
    _count_rows(group.name, group.element_size, packed=packed)
    return _native.decode_rows(Element, group, packed)


def encode(elements: Iterable[Element]) -> bytes:
    """The encodings of elements of one group, in packed rows."""
    rows = _of_one_owner(elements, "elements", Element, "an Element")
    return _native.encode_rows(rows[0]._owner, rows) if rows else b""


def invert(scalars: Iterable[Scalar]) -> list[Scalar]:
    """The inverses of scalars of one family. The error for a zero names its row."""
    rows = _of_one_owner(scalars, "scalars", Scalar, "a Scalar")
    return _native.invert_rows(rows[0]._owner, rows) if rows else []


def _of_one_owner(values: Iterable[_Row], what: str, kind: type[_Row], expected: str) -> list[_Row]:
    rows: list[_Row] = []
    for value in iterate(values, what):
        if not isinstance(value, kind):
            raise wrong_type(value, f"row {len(rows)}: each of the {what}", expected)
        if rows and value._owner is not rows[0]._owner:
            raise CurveMismatch(
                f"row {len(rows)}: the {kind.__name__.lower()} is on {value._owner.name}; "
                f"expected {rows[0]._owner.name}, as in row 0"
            )
        rows.append(value)
    return rows


def _texts(messages: Iterable[Buffer]) -> Iterator[Text]:
    for index, message in enumerate(iterate(messages, "messages")):
        try:
            yield text_of(message)
        except TypeError as error:
            raise TypeError(f"message {index}: {error}") from None


def _is_one_message(value: Any) -> bool:
    """Whether its items would be its bytes or its characters."""
    try:
        with memoryview(value) as view:
            return view.ndim == view.itemsize == 1
    except (TypeError, ValueError):
        return isinstance(value, str)


def _count_rows(owner: str, size: int, **arguments: Buffer) -> int:
    counts = {}
    for name, data in arguments.items():
        counts[name], excess = divmod(total := size_of(data, name), size)
        if excess:
            raise ValueError(
                f"{name} on {owner} must be rows of {size} bytes, "
                f"but its {total} bytes leave {excess} over"
            )
    lengths = set(counts.values()) - {1}
    if len(lengths) > 1:
        found = " and ".join(f"{count} {name}" for name, count in counts.items())
        raise ValueError(f"got {found}; expected as many of each, or a single one of either")
    return max(lengths, default=1)


publish(__name__)
