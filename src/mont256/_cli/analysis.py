"""The subcommands that check and find curves. They import gmpy2 only when they run."""

import os
import re
from argparse import Namespace
from contextlib import closing

from .. import get_curve
from .._base.first_use import IMPORTING
from .files import show
from .progress import progress_bars

_TERM = r"([+-]?)(?:2\^([0-9]{1,4})|(0x[0-9a-f]{1,512})|([0-9]{1,617}))"
PARAMETERS = {
    name: f"--{name.replace('_', '-')}" for name in ("p", "A", "order", "cofactor", "base_u")
}
_MOST_JOBS = 128


def parse_number(text: str, what: str) -> int:
    """A sum of integers and powers of 2."""
    text = "".join(text.lower().split()).replace("**", "^").replace("\N{MINUS SIGN}", "-")
    terms = [re.fullmatch(_TERM, term) for term in re.split(r"(?<=.)(?=[+-])", text)]
    total = 0
    for term in terms:
        if term is None:
            raise ValueError(
                f"{what} must be an integer, or a sum with powers of 2 such as 2^251-9"
            )
        sign, exponent, hexadecimal, decimal = term.groups()
        value = (
            1 << int(exponent) if exponent else int(decimal) if decimal else int(hexadecimal, 16)
        )
        total += -value if sign == "-" else value
    return total


def audit(options: Namespace) -> bool:
    with IMPORTING:
        from .. import analysis

    given = {name: text for name in PARAMETERS if (text := getattr(options, name)) is not None}
    if len(given) != (len(PARAMETERS) if options.curve is None else 0):
        raise ValueError(f"give either CURVE, or all of {', '.join(PARAMETERS.values())}")
    if given:
        numbers = {name: parse_number(text, PARAMETERS[name]) for name, text in given.items()}
        report = analysis.audit_montgomery(**numbers)
    else:
        report = analysis.audit(get_curve(options.curve))
    show(str(report))
    return report.ok


def search(options: Namespace) -> None:
    with IMPORTING:
        from concurrent.futures import ThreadPoolExecutor

        from .. import analysis

    p, done = parse_number(options.prime, "PRIME"), options.start
    if not 1 <= options.jobs <= _MOST_JOBS:
        raise ValueError(f"--jobs must be from 1 to {_MOST_JOBS}")

    def advance(A: int) -> None:
        nonlocal done
        bar.update(A - done)
        done = A

    pool = ThreadPoolExecutor(options.jobs)  # each thread waits for a gp
    curves = analysis.search(p, start=done, stop=options.stop, executor=pool, progress=advance)
    total = options.stop if 0 <= (options.stop or -1) < 1 << 64 else None
    is_quiet = not os.isatty(2)
    try:
        bar = progress_bars()(initial=done, total=total, unit=" A", disable=is_quiet)
        with pool, bar, closing(curves):
            for found in curves:
                bar.clear()
                show(" ".join(f"{name}={value}" for name, value in vars(found).items()))
                advance(found.A + 1)
    except KeyboardInterrupt:
        raise KeyboardInterrupt(f"interrupted; resume with --start {done}") from None
