"""Progress on a terminal."""

from threading import RLock
from typing import Any

from .._base.first_use import IMPORTING


def progress_bars() -> Any:
    """The class `tqdm`, with no process or thread of its own."""
    with IMPORTING:
        from tqdm import tqdm

    tqdm.set_lock(RLock())
    tqdm.monitor_interval = 0  # its monitor thread could wait for a lock which Ctrl-C has left held
    return tqdm
