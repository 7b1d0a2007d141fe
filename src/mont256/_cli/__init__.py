"""The command. Every failure is one line on standard error."""

import sys

from .._base.errors import Error, InvalidSignature
from .._base.exits import REFUSED, exit_as_failed, report
from .parser import build_parser


def main() -> int:
    sys.excepthook = exit_as_failed  # for Ctrl-C, and any error that is not foreseen here
    try:
        options = build_parser().parse_args()
        return REFUSED if options.run(options) is False else 0
    except InvalidSignature as error:
        return report(error, REFUSED)
    except OSError as error:
        place = f"{error.filename!r}: " if error.filename else ""
        return report(f"{place}{error.strerror or error}")
    except (Error, ValueError, ImportError) as error:
        return report(error)
    except MemoryError:
        return report("out of memory")
