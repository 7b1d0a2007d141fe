"""Counting points with PARI's `gp`, in whichever process or machine runs the task."""

import shutil

from .._base.errors import Error
from ._leash import LET_GO, run_on_leash

# Below this an order may itself be a small prime, at which `ellsea` would give up.
SMALL_P = 1 << 64


def find_gp() -> str:
    if path := shutil.which("gp"):
        return path
    raise Error(
        "the search needs PARI's gp; install it with `apt-get install pari-gp pari-seadata`, "
        "or `brew install pari pari-seadata`, or from pari.math.u-bordeaux.fr"
    )


def count_points(p: int, As: list[int], leash: str) -> list[int] | None:
    """For each A the number of points, or 0 if that number or the twist's has a small odd factor.

    This gives None as soon as the leash is not held.
    """
    count = "ellcard(E)" if p < SMALL_P else "ellsea(E, -2)"
    values = ", ".join(f"{A % p:d}" for A in As)
    script = f"foreach([{values}], A, E = ellinit([0, A, 0, 1, 0], {p:d}); print({count}))"
    command = [find_gp(), "-q", "-f", "-D", "parisizemax=2G", "-D", "nbthreads=1"]
    if (gp := run_on_leash(leash, command, f"{script}\n")).returncode == LET_GO:
        return None
    if len(counts := gp.stdout.split()) != len(As) or not all(map(str.isdigit, counts)):
        raise Error(f"gp failed with status {gp.returncode}: {' '.join(gp.stderr.split())[-200:]}")
    return list(map(int, counts))
