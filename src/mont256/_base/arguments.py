"""Checks of arguments. Their messages name types and sizes, never values, which may be secret."""

import operator
import os
from collections.abc import Iterable, Iterator
from typing import SupportsIndex, TypeVar

from .hints import Buffer

Item = TypeVar("Item")


def wrong_type(value: object, what: str, expected: str) -> TypeError:
    return TypeError(f"{what} must be {expected}, not {type(value).__name__}")


def integer(value: SupportsIndex, what: str) -> int:
    if not hasattr(type(value), "__index__"):
        raise wrong_type(value, what, "an integer")
    return operator.index(value)


def iterate(values: Iterable[Item], what: str) -> Iterator[Item]:
    try:
        return iter(values)
    except TypeError:
        raise wrong_type(values, what, "an iterable, such as a list") from None


def byte_view(data: Buffer, what: str) -> memoryview:
    """A view of any buffer of plain data. Use it in a `with`, which lets go of the buffer."""
    if isinstance(data, str):  # NumPy's str is also a buffer, of UTF-32
        raise wrong_type(data, what, "a bytes-like object")
    try:
        view = memoryview(data)
    except TypeError:
        raise wrong_type(data, what, "a bytes-like object") from None
    except ValueError as error:  # a closed mmap, or an array of what no buffer can describe
        raise TypeError(f"{what} must be a bytes-like object that can be read: {error}") from None
    # In a format string, O is a pointer to an object, and the names of fields stand between colons.
    if "O" in "".join(view.format.split(":")[::2]):
        view.release()
        raise TypeError(f"{what} must be a buffer of bytes or numbers, not of Python objects")
    return view


def size_of(data: Buffer, what: str) -> int:
    """The size in bytes. This also checks that `data` is a buffer which the core can read."""
    if type(data) is bytes:
        return len(data)
    with byte_view(data, what) as view:
        return view.nbytes


def sized(data: Buffer, size: int, what: str, curve: str, error: type[Exception]) -> Buffer:
    if (actual := size_of(data, what)) != size:
        raise error(f"{what} on {curve} must be {size} bytes, not {actual}")
    return data


def read_bytes(data: Buffer, what: str) -> bytes:
    """The data as it is now, in a form that nobody can change."""
    if type(data) is bytes:
        return data
    with byte_view(data, what) as view:
        return view.tobytes()


def length_up_to(most: int, length: SupportsIndex) -> int:
    if not 1 <= (length := integer(length, "length")) <= most:
        raise ValueError(f"length must be from 1 to {most} bytes")
    return length


def thread_count(threads: SupportsIndex | None) -> int:
    """What a `threads` argument asks for, but no more than the cores that the process may use."""
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    if threads is None:
        return cores
    if (count := integer(threads, "threads")) < 1:
        raise ValueError("threads must be at least 1, or None for every core")
    return min(count, cores)
