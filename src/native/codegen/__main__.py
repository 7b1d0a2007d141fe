"""Writes the field and curve functions of each prime, for each target."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from .files import common_files, plan_files
from .output import write, write_prime
from .primes import MODULI
from .targets import BACKENDS, TARGETS, targets_for


def main() -> None:
    parser = argparse.ArgumentParser(prog="codegen", description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("primes", nargs="*", help="or sizes; by default all")
    parser.add_argument("--architecture", default="x86_64", help="or aarch64; others get only C")
    parser.add_argument(
        "--emulate",
        action="append",
        default=[],
        choices=sorted({b.name for b in BACKENDS if TARGETS[b.ladder].lanes > 1}),
        help="print this back end's instructions as C",
    )
    parser.add_argument("--without", action="append", default=[], help="leave out this back end")
    parser.add_argument("--all-kernels", action="store_true", help="a prime's unused ones too")
    parser.add_argument("--plan", action="store_true", help="only list the primes and targets")
    parser.add_argument(
        "--rest-portable", action="store_true", help="plan the other primes too, in portable C"
    )
    options = parser.parse_args()
    if unknown := [name for name in options.primes if name not in MODULI]:
        parser.error(f"no prime is named {unknown[0]}; there are {', '.join(MODULI)}")

    primes = [name for name in MODULI if name in (options.primes or MODULI)]
    targets = targets_for(options.architecture, options.emulate, options.without)
    if options.plan or not options.primes:
        write(options.directory, common_files())
    if options.plan:
        wanted = MODULI if options.rest_portable else list(MODULI)[-1:]  # that size fits any prime
        rest = [name for name in wanted if name not in primes]
        write(options.directory, plan_files(primes, targets, rest))
        return
    job = partial(write_prime, options.directory, targets, options.all_kernels)
    if len(primes) == 1:  # as in a build, which runs its own jobs side by side
        job(*primes)
    else:
        with ProcessPoolExecutor() as pool:
            list(pool.map(job, primes))


if __name__ == "__main__":
    main()
