"""Writes the field and curve functions of each prime, for each target."""

import argparse
import gc
import sys
from pathlib import Path

from .compiler import compile_unit
from .files import common_files, plan_files, unit_files
from .ir.values import BoundError
from .primes import MODULI
from .targets import BACKENDS, TARGETS, targets_for


def write(directory: Path, files: dict[str, str]) -> None:
    """A file that is already right is not touched, and so is not compiled again."""
    for name, text in files.items():
        path = directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or path.read_text() != text:
            path.write_text(text)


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
    # Most objects live long, so the collector's usual rate would only cost time.
    gc.set_threshold(100_000)
    for prime in primes:
        for target in (t.adapted_to(prime) for t in targets.values() if t.serves(prime)):
            try:
                layout = target.field.layout_of(MODULI[prime])
                unit = compile_unit(target, layout, options.all_kernels)
            except BoundError as error:
                sys.exit(f"{prime} is not safe on {target.name}: {error}")
            write(options.directory, unit_files(prime, unit))


if __name__ == "__main__":
    main()
