"""How every gp of a search is stopped, since no executor can stop a task.

The search holds a leash: a path that exists until the search lets go of it. Each gp runs under this
file as a script, which kills gp once the leash or the script's parent process is gone.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress

LET_GO = 99  # the script's exit status once the leash is gone
POLL_SECONDS = 0.05


@contextmanager
def hold_leash() -> Iterator[str]:
    """Gives the leash as "inode path". The inode is there because a path may be used again."""
    if sys.platform == "linux":  # a pipe has a path there, and leaves no file if we are killed
        ends = os.pipe()
        try:
            yield f"{os.fstat(ends[0]).st_ino} /proc/{os.getpid()}/fd/{ends[0]}"
        finally:
            for end in ends:
                os.close(end)
    else:
        with tempfile.TemporaryDirectory(prefix="mont256-search-") as path:
            yield f"{os.stat(path).st_ino} {path}"


def run_on_leash(leash: str, command: list[str], text: str) -> subprocess.CompletedProcess[str]:
    """With an empty leash, only the end of this process stops the command."""
    script = [sys.executable, "-I", "-S", __file__, leash, str(os.getpid()), *command]
    pipe = subprocess.PIPE
    # The script gets a session of its own, so that the terminal's signals do not reach it. Unlike
    # subprocess.run, Popen never kills the script, which would leave the command running.
    with subprocess.Popen(
        script, stdin=pipe, stdout=pipe, stderr=pipe, errors="replace", start_new_session=True
    ) as process:
        output, errors = process.communicate(text)
    return subprocess.CompletedProcess(script, process.returncode, output, errors)


def is_held(leash: str) -> bool:
    inode, _, path = leash.partition(" ")
    with suppress(OSError):
        return not leash or os.stat(path).st_ino == int(inode)
    return False


def _watch(leash: str, parent: int, command: list[str]) -> int:
    def is_wanted() -> bool:
        return is_held(leash) and (os.name != "posix" or os.getppid() == parent)

    if is_wanted():
        with subprocess.Popen(command) as process:
            while is_wanted():
                with suppress(subprocess.TimeoutExpired):
                    return process.wait(POLL_SECONDS)
            process.kill()
    return LET_GO


if __name__ == "__main__":
    sys.exit(_watch(sys.argv[1], int(sys.argv[2]), sys.argv[3:]))
