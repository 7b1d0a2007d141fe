"""How the command and the plugin fail: with one line, and never with Python's own status 1, which
for `mont256 verify` means "bad signature"."""

import os
from contextlib import suppress

REFUSED, FAILED = 1, 2


def report(message: object, status: int = FAILED) -> int:
    """Writes one line to standard error, and returns the status."""
    line = " ".join(["mont256:", *str(message).splitlines()])
    with suppress(OSError):  # The status must be right even if standard error is full or closed.
        os.write(2, f"{line}\n".encode(errors="backslashreplace"))
    return status


def exit_as_failed(kind: type[BaseException], error: BaseException, traceback: object) -> None:
    """For sys.excepthook."""
    if isinstance(error, KeyboardInterrupt):
        raise SystemExit(report(str(error) or "interrupted"))
    raise SystemExit(report(f"unexpected {kind.__name__}: {error}"))
