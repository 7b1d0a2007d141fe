"""Reading arguments and writing results, so that nothing is lost or left half-written."""

import errno
import io
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from select import select
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile, gettempdir
from typing import IO

from .._base.messages import PIECE_BYTES
from .privacy import create_private, make_private

STANDARD = "-"
_STDIN, _STDOUT = 0, 1
_FOLDER_OF_DESCRIPTORS = re.compile(r"/dev/fd|/proc/(\d+)(/task/\d+)?/fd")
_MOST_LINKS = 40  # as many as Linux follows
_MOST_IN_MEMORY = 16 << 20


class Input(io.FileIO):
    """A file that is read to its true end, even if another program has made it non-blocking."""

    def read(self, size: int | None = -1, /) -> bytes:
        """Up to `size` bytes, and none only at the end."""
        while (data := super().read(size)) is None:
            select([self], [], [])
        return data


def open_input(path: str) -> Input:
    return Input(_STDIN, closefd=False) if path == STANDARD else Input(path)


@contextmanager
def rereadable(file: Input) -> Iterator[IO[bytes]]:
    """The file, if it is on a disk. A pipe is copied: to a temporary file, once it is long."""
    mode = os.fstat(file.fileno()).st_mode  # On Windows, a pipe claims that it can seek.
    if stat.S_ISREG(mode) or stat.S_ISBLK(mode):
        yield file
        return
    with SpooledTemporaryFile(_MOST_IN_MEMORY) as copy:
        try:
            copyfileobj(file, copy, PIECE_BYTES)
        except OSError as error:
            error.filename = f"the copy of the pipe in {gettempdir()}"
            raise
        copy.seek(0)
        yield copy


def read_at_most(path: str, limit: int) -> bytes:
    """More bytes than the limit, if the file is longer."""
    data = io.BytesIO()
    with open_input(path) as file:
        while data.tell() <= limit and data.write(file.read(PIECE_BYTES)):
            pass
    return data.getvalue()


def show(text: str) -> None:
    write(STANDARD, f"{text}\n".encode())


def _status(path: str) -> os.stat_result | None:
    try:
        return os.stat(_STDIN if path == STANDARD else path)
    except FileNotFoundError:
        return None
    except OSError as error:
        error.filename = "standard input" if path == STANDARD else path
        raise


def _stream(path: str) -> int | str | None:
    """What to write to, if the path is no ordinary file: a descriptor of this process, or else the
    path of a pipe, a terminal or another process's descriptor. None of these is ever replaced."""
    if path in (STANDARD, "/dev/stdout"):
        return _STDOUT
    link = path
    for _ in range(_MOST_LINKS):
        folder, name = os.path.realpath(os.path.dirname(link)), os.path.basename(link)
        if (found := _FOLDER_OF_DESCRIPTORS.fullmatch(folder)) and re.fullmatch("[0-9]{1,9}", name):
            return int(name) if found[1] in (None, str(os.getpid())) else path
        if not os.path.islink(link):
            break
        link = os.path.join(folder, os.readlink(link))
    mode = os.stat(path).st_mode if os.path.exists(path) else 0
    return path if stat.S_ISCHR(mode) or stat.S_ISFIFO(mode) else None


def check_paths(inputs: list[str], output: str, force: bool) -> None:
    """What can be refused before a password is typed or a large file is read."""
    sources = list(filter(None, map(_status, inputs)))
    pipes = [(source.st_dev, source.st_ino) for source in sources if stat.S_ISFIFO(source.st_mode)]
    if inputs.count(STANDARD) > 1 or len(set(pipes)) < len(pipes):
        raise ValueError("only one file can be standard input, or any one pipe")
    if _stream(output) is not None:
        return
    os.stat(os.path.dirname(output) or ".")  # else resolving "missing/.." would lead elsewhere
    if os.path.isdir(output):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), output)
    if (target := _status(output)) and any(os.path.samestat(target, other) for other in sources):
        raise ValueError(f"{output!r} is also an input; write to another file")
    if target and not stat.S_ISREG(target.st_mode):
        raise ValueError(f"{output!r} is a disk or a socket; write to a file")
    if os.path.lexists(output) and not force:
        raise ValueError(f"{output!r} exists; choose another name, or overwrite it with --force")


def write(path: str, data: bytes, *, force: bool = False, private: bool = False) -> None:
    try:
        if (stream := _stream(path)) is not None:
            _send(stream, data, private)
        elif force:
            target = os.path.realpath(path)
            # Beside the target, so that on Windows it takes the permissions of the same folder.
            draft = os.path.join(os.path.dirname(target), f".mont256-{os.urandom(8).hex()}")
            _create(draft, data, private)
            try:
                os.replace(draft, target)
            except BaseException:
                Path(draft).unlink(missing_ok=True)
                raise
        else:
            _create(path, data, private)
    except OSError as error:
        error.filename = "standard output" if path == STANDARD else path
        raise


def _send(stream: int | str, data: bytes, private: bool) -> None:
    """Not through sys.stdout, which after a failure would try and complain again at exit."""
    is_path = isinstance(stream, str)
    with io.FileIO(stream, "a" if is_path else "w", closefd=is_path) as file:
        if private and stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            try:
                make_private(file.fileno())
            except OSError as error:
                cause = f"it cannot be kept from other users ({error.strerror})"
                raise OSError(error.errno, f"{cause}; name a new file with -o") from None
        while data:
            if (count := file.write(data)) is None:  # it is non-blocking, and full
                select([], [file], [])
            data = data[count or 0 :]


def _create(path: str, data: bytes, private: bool) -> None:
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
    descriptor = create_private(path) if private else os.open(path, flags, 0o666)
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
    except BaseException:
        os.unlink(path)
        raise
