"""The command. Every failure is one line on standard error."""

import signal
import sys

from .._base.errors import DecryptionError, Error, InvalidSignature
from .._base.exits import REFUSED, exit_as_failed, report
from .parser import build_parser


def _interrupt_once() -> None:
    """Turns each signal that asks the command to end into Ctrl-C, only once, so that a second
    signal cannot cut the clean-up short. An ignored signal, as SIGHUP is under nohup, stays
    ignored."""
    numbers = [getattr(signal, name, signal.SIGTERM) for name in ("SIGINT", "SIGTERM", "SIGHUP")]
    numbers = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]

    def interrupt(*details: object) -> None:
        for number in numbers:
            signal.signal(number, lambda *details: None)
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, interrupt)


def main() -> int:
    sys.excepthook = exit_as_failed  # for Ctrl-C, and any error that is not foreseen here
    _interrupt_once()
    try:
        options = build_parser().parse_args()
        return REFUSED if options.run(options) is False else 0
    except (InvalidSignature, DecryptionError) as error:
        return report(error, REFUSED)
    except OSError as error:
        place = f"{error.filename!r}: " if error.filename else ""
        return report(f"{place}{error.strerror or error}")
    except (Error, ValueError, ImportError) as error:
        return report(error)
    except MemoryError:
        return report("out of memory")
