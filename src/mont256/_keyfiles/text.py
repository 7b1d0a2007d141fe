"""From the bytes of a file to text, and from text to the bytes that it spells."""

import base64
import json
import re

# Imported now, since Python would otherwise import each at its first use: see _base/first_use.py.
from encodings import utf_8_sig, utf_16, utf_16_be, utf_16_le, utf_32, utf_32_be, utf_32_le  # noqa: F401

_ESCAPED_NEWLINE = re.compile(r'(?<!\\)(?:(?:\\+r)?\\+n|\\+r(?=[\n"]|\Z))')
# \v stands for an escaped line end. A comment inside a quoted string also ends with the string.
_COMMENT = re.compile(
    r"^(?:[^\S\n\v]|\ufeff)*((?:#|@revoked).*)"
    r'|(?<=[\v"])[ \t]*((?:#|@revoked)(?:\\.|[^"\\\v\n])*)',
    re.MULTILINE,
)
# The start of a file whose line ends are all escaped: a comment that is no assignment, an escaped
# line end, and then another comment or a key.
_START_OF_ESCAPED = re.compile(r"""\s*#(?:(?!=["'])[^\v])*\v(?:[\s#{-]|AGE-|age1|ssh-)""")


def decode_text(data: bytes) -> str:
    """Bytes that are no UTF-8 survive, as in a password, and may stand around a PEM block."""
    encoding = json.detect_encoding(data)
    return data.decode(encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace")


def split_comments(whole: str) -> tuple[str, str]:
    """The text without its comment lines, and those lines. OpenSSH's revoked keys count as
    comments.

    Line ends become LF, and so do escaped ones, which are written as two characters. An escaped
    line end does not end a comment that begins a true line, unless all the file's line ends are
    escaped.
    """
    text = re.sub(r"\r\n?|[\x85\u2028\u2029]", "\n", whole.removeprefix("\ufeff"))
    text = _ESCAPED_NEWLINE.sub("\v", text)
    if "\n" not in text.strip() and _START_OF_ESCAPED.match(text):
        text = text.replace("\v", "\n")
    comments = "\n".join(map("".join, _COMMENT.findall(text)))
    return _COMMENT.sub("", text).replace("\v", "\n"), comments


def decode_base64(text: str) -> bytes:
    """In either alphabet, with or without padding. Any other character is a ValueError."""
    return base64.b64decode(text + "=" * (-len(text) % 4), b"-_", validate=True)
