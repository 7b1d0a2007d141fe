"""Getting a password from a file or from the terminal."""

import getpass
import sys
import warnings

from .._keyfiles.text import decode_text
from .files import read_at_most

_LONGEST_FILE = 4096


def get_password(path: str | None, prompt: str, *, confirm: bool = False) -> bytes:
    if path is not None:
        if len(data := read_at_most(path, _LONGEST_FILE)) > _LONGEST_FILE:
            raise ValueError(f"{path!r} is above {_LONGEST_FILE} bytes; expected a password")
        password = decode_text(data).partition("\n")[0].removesuffix("\r")
    else:
        password = _ask(prompt)
        if confirm and _ask("Repeat it: ") != password:
            raise ValueError("the two passwords differ")
    return password.encode(errors="surrogateescape")


def _ask(prompt: str) -> str:
    with warnings.catch_warnings():
        # getpass would otherwise fall back to standard input, and echo or eat a pipe.
        warnings.simplefilter("error", getpass.GetPassWarning)
        try:
            if sys.platform == "win32":
                open("CONIN$", "rb").close()  # with no console, getpass would wait for ever
            return getpass.getpass(prompt)
        except UnicodeError:  # whose message would show a byte of the password
            raise ValueError(
                "the password is not in the encoding that the locale names; "
                "set the terminal to that encoding, or use --password-file"
            ) from None
        except (getpass.GetPassWarning, EOFError, OSError):
            raise ValueError(
                "a password is needed, and no terminal gave one; use --password-file"
            ) from None
