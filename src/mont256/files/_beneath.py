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
    """Nothing only at the end."""
    if (data := file.read(most)) is None:
        raise _would_block()
    return data


def read_header_bytes(file: BinaryFile, size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        if not (piece := read_some(file, size - len(data))):
            raise DecryptionError("the file ends inside its header, so it is cut short")
        data += piece
    return bytes(data)


def write_all(file: Sink, data: bytes) -> None:
    rest: Any = data
    while rest:
        count = file.write(rest)
        if count is None:
            if isinstance(file, io.RawIOBase):
                raise _would_block()
            return  # Any other file that gives no count takes all.
        if count <= 0:
            raise OSError(errno.EIO, "the file takes no more bytes")
        rest = memoryview(rest)[count:]
