"""The file objects around Cobblestone, which authenticates each chunk and the end."""

import io
import sys
from collections.abc import Callable
from threading import RLock
from typing import Any, NoReturn, TypeVar

from cryptography.cobblestone import Cobblestone256Decryptor, Cobblestone256Encryptor
from cryptography.exceptions import InvalidTag

from .._base.arguments import integer, size_of
from .._base.errors import DecryptionError, Error
from .._base.forks import this_process
from .._base.hints import Self
from .._base.messages import PIECE_BYTES, BinaryFile, feed
from ._beneath import Sink, WholeWrites, read_header_bytes, read_some

# Of Cobblestone: the salt and the commitment, and then chunks that each have a tag.
_START_BYTES, _CHUNK_BYTES, _TAG_BYTES = 56, 16 * 1024, 16

Result = TypeVar("Result")


class _Stream(io.BufferedIOBase):
    """A step that fails may lose bytes, so every later step fails too."""

    def __init__(self) -> None:
        self._lock, self._position = RLock(), 0
        self._failure: tuple[type[Exception], str] | None = None

    def _step(self, work: Callable[..., Result], *arguments: Any) -> Result:
        with self._lock:
            if self._failure:
                raise self._failure[0](self._failure[1])
            self._failure = Error, "an earlier call failed, so the file cannot be continued"
            try:
                result = work(*arguments)
            except DecryptionError as error:
                self._failure = DecryptionError, str(error)
                raise
            self._failure = None
            return result

    def _require_open(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file")

    def tell(self) -> int:
        self._require_open()
        return self._position

    def seek(self, *arguments: object) -> NoReturn:
        raise io.UnsupportedOperation(
            'an encrypted file cannot seek; tarfile reads it in mode "r|*"'
        )

    def __del__(self) -> None:
        """Does nothing. The inherited method calls `close`, which would finish a dropped writer."""

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise TypeError("an encrypted file cannot be copied or pickled")


class Writer(_Stream):
    mode = "wb"

    def __init__(self, file: Sink, header: bytes, cipher: Cobblestone256Encryptor) -> None:
        super().__init__()
        self._file, self._cipher, self._process = WholeWrites(file), cipher, this_process()
        self._is_closed = self._has_ended = self._is_in_block = False
        self._file.write(header)

    @property
    def closed(self) -> bool:
        return self._is_closed

    def writable(self) -> bool:
        return True

    def write(self, data: Any, /) -> int:
        size = size_of(data, "the data")
        with self._lock:
            self._require_open()
            self._step(self._encrypt, data, size)
        return size

    def flush(self) -> None:
        """Flushes the file beneath. The last 16 KiB or less wait until their chunk is whole."""
        self._require_open()
        self._step(self._file.flush)

    def close(self) -> None:
        """Writes the file's end. Inside the writer's own `with` block, the block's exit does so.

        A wrapper such as TextIOWrapper calls this when it is done, even if the block then fails.
        """
        with self._lock:
            self._is_closed = True
            if not self._is_in_block:
                self._end(is_whole=True)

    def __enter__(self) -> Self:
        self._require_open()
        self._is_in_block = True
        return self

    def __exit__(self, kind: object, *rest: object) -> None:
        with self._lock:
            self._is_closed = True
            self._end(is_whole=kind is None)

    def _end(self, is_whole: bool) -> None:
        has_ended, self._has_ended = self._has_ended, True
        if is_whole and not has_ended:
            self._step(self._finish)

    def _encrypt(self, data: Any, size: int) -> None:
        self._refuse_a_fork()
        if type(data) is bytes and size <= PIECE_BYTES:
            self._encrypt_piece(data)
        else:
            feed(self._encrypt_piece, data)
        self._position += size

    def _encrypt_piece(self, piece: Any) -> None:
        self._file.write(self._cipher.update(piece))

    def _finish(self) -> None:
        self._refuse_a_fork()
        self._file.flush()  # so that a failure of what came before shows before the end is written
        self._file.write(self._cipher.finalize())
        self._file.flush()

    def _refuse_a_fork(self) -> None:
        if self._process != this_process():
            raise Error("this writer was made before a fork, so the parent has the same nonces")


class Reader(_Stream):
    mode = "rb"

    def __init__(self, file: BinaryFile, cipher: Cobblestone256Decryptor) -> None:
        super().__init__()
        self._file, self._cipher, self._is_at_end = file, cipher, False
        self._plain = io.BytesIO()  # what is authenticated, and not yet read
        try:
            cipher.update(read_header_bytes(file, _START_BYTES))
        except InvalidTag:
            raise DecryptionError(
                "the file was written with another info, or its header is damaged"
            ) from None

    def readable(self) -> bool:
        return True

    def read(self, size: int | None = -1, /) -> bytes:
        return self._step(self._gather, self._limit(size), False)

    def readline(self, size: int | None = -1, /) -> bytes:
        return self._step(self._gather, self._limit(size), True)

    def read1(self, size: int = -1, /) -> bytes:
        return self._step(self._take, self._limit(size), False)

    def __exit__(self, kind: object, *rest: object) -> None:
        try:
            while kind is None and self._step(self._take, PIECE_BYTES, False):
                pass
        finally:
            self.close()

    def _limit(self, size: int | None) -> int:
        self._require_open()
        return sys.maxsize if size is None or integer(size, "size") < 0 else min(size, sys.maxsize)

    def _gather(self, most: int, is_line: bool) -> bytes:
        parts = []
        while part := self._take(most, is_line):
            parts.append(part)
            most -= len(part)
            if is_line and part.endswith(b"\n"):
                break
        return b"".join(parts)

    def _take(self, most: int, is_line: bool) -> bytes:
        """From 1 to `most` bytes, or none at the true end."""
        while not (data := (self._plain.readline if is_line else self._plain.read)(most)):
            if most == 0 or self._is_at_end:
                break
            self._plain = io.BytesIO(self._decrypt(1 if is_line else min(most, PIECE_BYTES)))
        self._position += len(data)
        return data

    def _decrypt(self, wanted: int) -> bytes:
        """Reads whole chunks, so that a caller's read of whole chunks needs no copy."""
        chunks = -(-wanted // _CHUNK_BYTES)
        try:
            if data := read_some(self._file, chunks * (_CHUNK_BYTES + _TAG_BYTES)):
                return self._cipher.update(data)
            self._is_at_end = True
            return self._cipher.finalize()
        except InvalidTag:
            cause = (
                "is cut short, extended or damaged at its end" if self._is_at_end else "is damaged"
            )
            raise DecryptionError(f"the file {cause}") from None
