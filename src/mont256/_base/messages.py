"""A message as the core takes it: a short buffer whole, and anything else in pieces."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from typing import Any, Protocol

from .arguments import byte_view, size_of
from .hints import Buffer

PIECE_BYTES = 1 << 20  # hashed or copied in one call, after which Ctrl-C is answered


class BinaryFile(Protocol):
    def read(self, size: int, /) -> bytes | None: ...


Message = Buffer | BinaryFile
Text = Buffer | Callable[[], Iterator[Buffer]]  # a function is called for each reading


def text_of(message: Buffer) -> Text:
    is_short = size_of(message, "the message") <= PIECE_BYTES
    return message if is_short else partial(_pieces_of_buffer, message)


def text_or_file(message: Any, is_read_twice: bool = False) -> Text:
    if type(message) is bytes or not _is_file(message):
        return text_of(message)
    if isinstance(message.read(0), str):
        raise TypeError('a file must be opened in binary mode, as with open(path, "rb")')
    can_seek = message.seekable() if hasattr(message, "seekable") else hasattr(message, "seek")
    if is_read_twice and not can_seek:
        raise TypeError(
            "a file that cannot seek is signed only with prehash=True; or pass its read()"
        )
    start = message.tell() if can_seek else 0
    return partial(_pieces_of_file, message, start, is_read_twice)


def feed(update: Callable[[Buffer], object], message: Any) -> None:
    """Passes a file or a buffer to `update`, in contiguous pieces."""
    text = text_or_file(message)
    with closing(text() if isinstance(text, partial) else _pieces_of_buffer(message)) as pieces:
        for piece in pieces:
            update(piece)


def _is_file(message: Any) -> bool:
    """An mmap has `read` too, but counts as a buffer: all of it, whatever its position."""
    if not hasattr(message, "read"):
        return False
    try:
        memoryview(message).release()
    except TypeError:
        return True
    return False


def _pieces_of_buffer(data: Buffer) -> Generator[Buffer, None, None]:
    """Only an array that is not contiguous is copied, in pieces of whole rows."""
    # Each view is released by hand. A view that a traceback kept would stop an mmap from closing.
    with byte_view(data, "the message") as view:
        if view.nbytes == 0:
            return
        with view.cast("B") if view.c_contiguous else view[:] as rows:
            step = max(1, PIECE_BYTES * len(rows) // rows.nbytes)
            for start in range(0, len(rows), step):
                with rows[start : start + step] as piece:
                    yield piece if view.c_contiguous else piece.tobytes()


def _pieces_of_file(file: Any, start: int, rewinds: bool) -> Iterator[Buffer]:
    if rewinds and file.tell() != start:
        file.seek(start)
    if (piece := file.read(PIECE_BYTES)) == b"" and start > 0:
        raise ValueError("the file is at its end, so the message would be empty; call its seek(0)")
    while piece:
        yield piece
        piece = file.read(PIECE_BYTES)
    if piece is None:
        raise BlockingIOError("the file is non-blocking and has not ended; expected a blocking one")
