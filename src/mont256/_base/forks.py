"""Telling a process from its children, for objects that must not use a nonce in both."""

import os
import sys

_forks: list[None] = []  # an entry for each fork that led to this process
if sys.platform != "win32":
    os.register_at_fork(after_in_child=lambda: _forks.append(None))


def this_process() -> tuple[int, int]:
    """The process id and the count of forks. Neither is enough alone: an id may be used again, and
    a fork from C runs no hook."""
    return os.getpid(), len(_forks)
