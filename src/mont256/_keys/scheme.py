"""How EdDSA hashes on each curve."""

from collections.abc import Callable
from typing import Any, Protocol

from .._base.arguments import PIECE_BYTES, byte_view, feed, read_bytes
from .._base.first_use import library
from .._base.hints import Buffer, TypeIs
from .._curves.curves import EdwardsCurve

_LONGEST_CONTEXT = 255
_PREHASH_BYTES = 64


class BinaryFile(Protocol):
    def read(self, size: int, /) -> bytes | None: ...


Text = Buffer | BinaryFile


class Scheme:
    """The hash and the prefix of one curve."""

    __slots__ = ("_is_xof", "_new_hash", "_plain_domain", "_prefix", "_size")

    def __init__(self, curve: EdwardsCurve) -> None:
        entry = curve._entry
        self._new_hash: Callable[..., Any] = getattr(library("hashlib"), entry.eddsa_hash)
        self._is_xof = self._new_hash().digest_size == 0
        self._prefix = entry.eddsa_prefix
        self._plain_domain = self._prefix + bytes(2) if entry.always_prefixed else b""
        self._size = 2 * curve.point_size

    def digest(self, head: bytes, text: Text, tail: bytes = b"") -> bytes:
        return self.digests(text, (head, tail))[0]

    def digests(self, text: Text, *around: tuple[bytes, bytes]) -> list[bytes]:
        """The hash of the text between each head and tail, all from one reading of it."""
        states = [self._new_hash(head) for head, _ in around]

        def update(piece: bytes | memoryview) -> None:
            piece = bytes(piece) if len(states) > 1 else piece  # so that all hash the same bytes
            for state in states:
                state.update(piece)

        _feed(update, text)
        for state, (_, tail) in zip(states, around, strict=True):
            state.update(tail)
        return [x.digest(self._size) if self._is_xof else x.digest() for x in states]

    def prepare(self, message: Text, context: Buffer, prehash: bool) -> tuple[bytes, Text]:
        """The domain with which each hash of a signature begins, and the text that ends it."""
        if type(message) is type(context) is bytes and not context and not prehash:
            return self._plain_domain, message
        context = read_context(context)
        domain = self._prefix + bytes([bool(prehash), len(context)]) + context
        if prehash:
            _feed((state := self._new_hash()).update, message)
            return domain, state.digest(_PREHASH_BYTES) if self._is_xof else state.digest()
        if not is_file(message):
            byte_view(message, "the message").release()  # a wrong type is refused before all else
        return domain if context else self._plain_domain, message


def scheme_of(curve: EdwardsCurve) -> Scheme:
    kept = curve._derived
    scheme: Scheme = kept.get("scheme") or kept.setdefault("scheme", Scheme(curve))
    return scheme


def read_context(context: Buffer) -> bytes:
    if len(context := read_bytes(context, "context")) > _LONGEST_CONTEXT:
        raise ValueError(f"context must be at most {_LONGEST_CONTEXT} bytes, not {len(context)}")
    return context


def is_file(message: Text) -> TypeIs[BinaryFile]:
    """An mmap can be read too, but it is a buffer: all of it counts, wherever its position is."""
    if not hasattr(message, "read"):
        return False
    try:
        memoryview(message).release()  # type: ignore[arg-type]
    except TypeError:
        return True
    return False


def can_seek(file: Any) -> bool:
    return bool(file.seekable()) if hasattr(file, "seekable") else hasattr(file, "seek")


def _feed(update: Callable[[bytes | memoryview], object], file: Text) -> None:
    if not is_file(file):
        feed(update, file, "the message")
        return
    if isinstance(file.read(0), str):
        raise TypeError('a file must be opened in binary mode, as with open(path, "rb")')
    if (piece := file.read(PIECE_BYTES)) == b"" and can_seek(file) and file.tell():  # type: ignore[attr-defined]
        raise ValueError("the file is at its end, so the message would be empty; call its seek(0)")
    while piece:
        update(piece)
        piece = file.read(PIECE_BYTES)
    if piece is None:
        raise BlockingIOError("the file is non-blocking and has not ended; expected a blocking one")
