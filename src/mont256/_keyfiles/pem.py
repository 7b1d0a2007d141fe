"""The text blocks of RFC 7468, however their lines were broken."""

import base64
import re
import textwrap
from typing import NamedTuple

from .._base.errors import InvalidKey
from .errors import damaged, quoted
from .text import decode_base64

BEGIN = r"-----BEGIN(?!\s*(?:PGP|AGE\s*ENCRYPTED))((?:[A-Z0-9\s./#]|-(?!-)){1,60})-----"
_BLOCK = re.compile(
    rf"{BEGIN}(.*?)(?:(-----END(?:[^-]{{0,60}}-----(?!BEGIN))?)|(?=-----)|\Z)", re.DOTALL
)
_HEADER_LINE = re.compile(r"^[ \t]*[A-Za-z-]{1,60}: .*\n", re.MULTILINE)  # as in RFC 1421
_LOCK_HEADERS = re.compile(r"Proc-Type: ?4,ENCRYPTED|DEK-Info: ?(\S*)")  # which may share a line


class Block(NamedTuple):
    label: str
    body: str
    is_closed: bool

    @property
    def lock(self) -> str | None:
        """The value of its DEK-Info header."""
        return next(filter(None, _LOCK_HEADERS.findall(self.body)), None)

    def decode(self) -> bytes:
        if not self.is_closed:
            raise damaged("PEM block, which has no END line,")
        body = _HEADER_LINE.sub("", _LOCK_HEADERS.sub("", self.body))
        body = "".join(body.split()).replace("\\/", "/")  # as some writers of JSON escape it
        if stray := re.search(r"[^A-Za-z0-9+/=]", body):
            raise InvalidKey(
                f"the PEM block holds {quoted(stray[0])}, which is no base64; remove it"
            )
        try:
            return decode_base64(body)
        except ValueError:
            raise damaged("base64 of the PEM block") from None


def block_at(text: str, start: int) -> tuple[Block, int]:
    """The block whose BEGIN line starts there, and where it ends."""
    found = _BLOCK.match(text, start)
    assert found is not None
    label, body, end_line = found.groups()
    block = Block(" ".join(label.split()), body, bool(end_line))
    return block, found.end() if end_line else found.start(2)


def write(label: str, data: bytes) -> bytes:
    lines = textwrap.fill(base64.b64encode(data).decode(), 64)
    return f"-----BEGIN {label}-----\n{lines}\n-----END {label}-----\n".encode()
