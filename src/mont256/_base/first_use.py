"""The lock for late imports: every import inside a function runs `with IMPORTING`.

A child that is forked while another thread imports a module inherits that module's lock, and waits
for ever when it imports the same one. So a fork first takes IMPORTING. The body of a module must
not take IMPORTING, since that body already holds the lock of its own import.
"""

# `logging` also takes a lock before a fork, and an import that creates a logger needs that lock.
# Hooks run in reverse, so ours must be registered after that of `logging`.
import logging  # noqa: F401
import os
import sys
from importlib import import_module
from threading import RLock

IMPORTING = RLock()


def _wait_for_imports() -> None:
    # An import statement or a pickle loads a late module of ours without our lock.
    for name in list(sys.modules):
        if name.startswith("mont256."):
            import_module(name)  # which waits until the module has finished loading
    IMPORTING.acquire()


if sys.platform != "win32":
    os.register_at_fork(
        before=_wait_for_imports,
        after_in_parent=IMPORTING.release,
        after_in_child=IMPORTING.release,
    )
