"""The file beneath a reader or a writer, which may move fewer bytes than it is asked to."""

import errno
import io
from typing import Any, Protocol

from .._base.arguments import wrong_type
from .._base.errors import DecryptionError
from .._base.messages import BinaryFile


class Sink(Protocol):
    def write(self, data: bytes, /) -> int | None: ...


def require_binary_file(file: object, method: str) -> None:
    if isinstance(file, io.TextIOBase) or not hasattr(file, method):
        raise wrong_type(file, "the file", f'a binary file, as from open(path, "{method[0]}b")')


def _would_block() -> BlockingIOError:
    return BlockingIOError(errno.EAGAIN, "the file is non-blocking; expected a blocking one")


def read_some(file: BinaryFile, most: int) -> bytes:
    """Up to `most` bytes, and none only at the end of the file."""
    if (data := file.read(most)) is None:
        raise _would_block()
    return data


def read_up_to(file: BinaryFile, size: int) -> bytes:
    """`size` bytes, or fewer only at the end of the file."""
    data = bytearray()
    while len(data) < size and (piece := read_some(file, size - len(data))):
        data += piece
    return bytes(data)


def read_header_bytes(file: BinaryFile, size: int) -> bytes:
    if len(data := read_up_to(file, size)) < size:
        raise DecryptionError("the file ends inside its header, so it is cut short")
    return data


class WholeWrites:
    """Repeats a write until the file has taken all. A result of None means that the write would
    block, if the file is raw or has given a count before. From any other file it means success."""

    def __init__(self, file: Sink) -> None:
        self._file, self._counts = file, isinstance(file, io.RawIOBase)

    def write(self, data: bytes) -> None:
        rest: Any = data
        while rest:
            if (count := self._file.write(rest)) is None:
                if self._counts:
                    raise _would_block()
                return
            if count <= 0:
                raise OSError(errno.EIO, "the file takes no more bytes")
            rest, self._counts = memoryview(rest)[count:], True

    def flush(self) -> None:
        if hasattr(self._file, "flush"):
            self._file.flush()
