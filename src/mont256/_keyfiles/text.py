"""From the bytes of a file to text, and from text to the bytes that it spells."""

import base64
import json
import re

# Imported now, since Python would otherwise import each at its first use: see _base/first_use.py.
from encodings import utf_8_sig, utf_16, utf_16_be, utf_16_le, utf_32, utf_32_be, utf_32_le  # noqa: F401

_ESCAPED_NEWLINE = re.compile(r"(?<!\\)\\+[rn]")
# \v stands for an escaped line end. The comment after one also ends with the string that holds it.
_COMMENT = re.compile(
    r'^[ \t\xa0\ufeff]*((?:#|@revoked).*)|\v[ \t]*((?:#|@revoked)(?:\\"|[^"\v\n])*)', re.MULTILINE
)


def decode_text(data: bytes) -> str:
    """Bytes that are no UTF-8 survive, as in a password, and may stand around a PEM block."""
    encoding = json.detect_encoding(data)
    return data.decode(encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace")


def split_comments(whole: str) -> tuple[str, str]:
    """The text without its comment lines, and those lines. OpenSSH's revoked keys count as such.

    Line ends become LF, and so do those that are written as two characters. These do not end a
    comment that begins a true line, unless the whole file is written in that way.
    """
    text = re.sub(r"\r\n?", "\n", whole.removeprefix("\ufeff"))
    is_escaped = text.lstrip().startswith("#") and "\n" not in text and r"\n" in text
    text = _ESCAPED_NEWLINE.sub("\n" if is_escaped else "\v", text)
    comments = "\n".join(map("".join, _COMMENT.findall(text)))
    return _COMMENT.sub("", text).replace("\v", "\n"), comments


def decode_base64(text: str) -> bytes:
    """In either alphabet, with or without padding. Any other character is a ValueError."""
    return base64.b64decode(text + "=" * (-len(text) % 4), b"-_", validate=True)
