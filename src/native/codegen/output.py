"""Writing the generated files."""

import gc
import sys
from collections.abc import Mapping
from pathlib import Path

from .compiler import compile_unit
from .files import unit_files
from .ir.values import BoundError
from .primes import MODULI
from .targets import Target


def write(directory: Path, files: dict[str, str]) -> None:
    """A file that is already right is not touched, and so is not compiled again."""
    for name, text in files.items():
        path = directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or path.read_text() != text:
            path.write_text(text)


def write_prime(
    directory: Path, targets: Mapping[str, Target], all_kernels: bool, prime: str
) -> None:
    """Writes the files of a prime or a size, for each target that serves it."""
    # Most objects live long, so the collector's usual rate would only cost time.
    gc.set_threshold(100_000)
    for target in (t.adapted_to(prime) for t in targets.values() if t.serves(prime)):
        try:
            unit = compile_unit(target, target.field.layout_of(MODULI[prime]), all_kernels)
        except BoundError as error:
            sys.exit(f"{prime} is not safe on {target.name}: {error}")
        write(directory, unit_files(prime, unit))
