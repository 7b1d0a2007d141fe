"""Keys of every kind, and the ways in which people save their files."""

import codecs
import textwrap
from functools import cache
from pathlib import Path

from mont256 import HybridPrivateKey, PrivateKey, SigningKey, montgomery_curves
from mont256._keys import kems

FIXTURES = Path(__file__).parents[1] / "fixtures"
PASSWORD = "pässword"


def private_keys():
    """One on each curve, whose bytes count up from 1."""
    for curve in montgomery_curves():
        yield PrivateKey.from_bytes(curve, bytes(range(1, curve.key_size + 1)))
        for edwards in curve.edwards, curve.isogenous_edwards:
            yield SigningKey.from_bytes(edwards, bytes(range(1, edwards.point_size + 1)))


@cache
def encryption_keys():
    """The same for each KEM, by its name."""
    keys = [key for key in private_keys() if isinstance(key, PrivateKey)]
    keys += [HybridPrivateKey.from_bytes(key.curve, bytes(range(1, 33))) for key in keys]
    return {kems.name(key.curve, key._is_hybrid): key for key in keys}


SAVED_AS = {
    "str": lambda text: text,
    "str with a mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "PowerShell": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "indented": lambda text: textwrap.indent(text, "    ").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "one line": lambda text: text.replace("\n", "").encode(),
    "spaces": lambda text: text.replace("\n", " ").encode(),
    "escaped": lambda text: text.replace("\n", "\\n").encode(),
    "escaped CRLF": lambda text: text.replace("\n", "\\r\\n").encode(),
}
SURROUNDED = {
    "prose": lambda text: f"0 - Café's key -----\n{text}\n-- \nRegards".encode("cp1252"),
    "YAML": lambda text: f"tls:\n  key: |\n{textwrap.indent(text, '    ')}  port: 1".encode(),
    "environment": lambda text: 'KEY="{}"'.format(text.replace("\n", "\\n")).encode(),
    "JSON": lambda text: '{{"key": "{}"}}'.format(text.replace("\n", "\\n")).encode(),
}
