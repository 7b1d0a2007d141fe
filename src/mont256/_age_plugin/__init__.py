"""age-plugin-mont256, which age starts and talks to as C2SP's age-plugin.md lays down."""

import sys

from .._base.exits import exit_as_failed, report
from .machines import unwrap, wrap
from .stanzas import Stanza, error, receive, send

_MACHINES = {"--age-plugin=recipient-v1": wrap, "--age-plugin=identity-v1": unwrap}
_USAGE = (
    "age starts this plugin itself, with --age-plugin=recipient-v1 or --age-plugin=identity-v1. "
    "To make a key for it, run `mont256 keygen --hybrid --format age -o key.txt`"
)


def main() -> int:
    sys.excepthook = exit_as_failed
    if sys.argv[1:] in (["-h"], ["--help"]):
        print(_USAGE)
        return 0
    if (machine := _MACHINES.get("=".join(sys.argv[1:]))) is None:
        return report(_USAGE)
    source, sink = sys.stdin.buffer, sys.stdout.buffer
    try:
        try:
            commands = []
            while (command := receive(source)).kind != "done":
                commands.append(command)
            answers = machine(commands)
        except ValueError as cause:
            answers = [error(cause, "internal")]
        for answer in answers:
            send(sink, answer)
            receive(source)  # None of our commands has a response that would change the next.
        send(sink, Stanza("done"))
    except (EOFError, OSError, ValueError) as cause:
        return report(f"the exchange with age broke off: {cause}")
    return 0
