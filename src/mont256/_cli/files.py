"""Reading arguments and writing results, so that nothing is lost or left half-written."""

import errno
import io
import os
import re
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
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
    """The file itself if it is on a disk, or else a copy. A long copy goes to a temporary file."""
    mode = os.fstat(file.fileno()).st_mode  # On Windows, a pipe claims that it can seek.
    if stat.S_ISREG(mode) or stat.S_ISBLK(mode):
        yield file
        return
    with SpooledTemporaryFile(_MOST_IN_MEMORY) as copy:
        try:
            copyfileobj(file, copy, PIECE_BYTES)
        except OSError as error:
            error.filename = f"the copy of the input in {gettempdir()}"
            raise
        copy.seek(0)
        yield copy


def read_at_most(path: str, limit: int) -> bytes:
    """The file's bytes. Reading stops once past `limit`, so a longer result means a longer file."""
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
    """Refuses bad paths early, before a password is typed or a large file is read."""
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


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        error.filename = "standard output" if path == STANDARD else path
        raise


class Output:
    """Writes without sys.stdout, which after a failure would try again and complain at exit."""

    def __init__(self, file: io.FileIO, path: str) -> None:
        self.file, self._path = file, path

    def write(self, data: bytes, /) -> int:
        rest = memoryview(data)
        with _naming(self._path):
            while rest:
                if (count := self.file.write(rest)) is None:  # the file is non-blocking, and full
                    select([], [self.file], [])
                rest = rest[count or 0 :]
        return len(data)


def open_output(path: str, *, force: bool, private: bool) -> AbstractContextManager[Output]:
    """A file gets its name only once it is whole, and on a failure nothing is left."""
    with _naming(path):
        stream = _stream(path)
    return (
        _open_file(path, force, private) if stream is None else _open_stream(stream, path, private)
    )


def write(path: str, data: bytes, *, force: bool = False, private: bool = False) -> None:
    with open_output(path, force=force, private=private) as output:
        output.write(data)


@contextmanager
def _open_stream(stream: int | str, path: str, private: bool) -> Iterator[Output]:
    is_path = isinstance(stream, str)
    with _naming(path):
        file = io.FileIO(stream, "a" if is_path else "w", closefd=is_path)
    with file:
        if private and stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            try:
                make_private(file.fileno())
            except OSError as error:
                cause = f"it cannot be kept from other users ({error.strerror})"
                with _naming(path):
                    raise OSError(error.errno, f"{cause}; name a new file with -o") from None
        yield Output(file, path)


@contextmanager
def _open_file(path: str, force: bool, private: bool) -> Iterator[Output]:
    target = os.path.realpath(path) if force else path
    # Beside the target, so that on Windows the draft takes the permissions of the same folder.
    draft = os.path.join(os.path.dirname(target), f".mont256-{os.urandom(8).hex()}")
    leftovers = [draft]
    try:
        with _naming(path):
            file = io.FileIO(_create(draft, private), "w")
        with file:
            yield Output(file, path)
            with _naming(path):
                os.fsync(file.fileno())
        with _naming(path):
            if not force:  # This fails if another program has taken the name meanwhile.
                os.close(_create(target, private))
                leftovers.append(target)
            os.replace(draft, target)
    except BaseException:
        for leftover in leftovers:
            with suppress(OSError):
                os.unlink(leftover)
        raise


def _create(path: str, private: bool) -> int:
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
    return create_private(path) if private else os.open(path, flags, 0o666)
