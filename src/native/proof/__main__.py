"""Assembles what `python -m codegen DIRECTORY` wrote, and proves every function in it."""

import argparse
import gc
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import groupby
from pathlib import Path

from .machines.disassembly import Tools
from .readers.header import WHOLE_LADDER
from .unit import prove_unit


def main() -> None:
    parser = argparse.ArgumentParser(prog="proof", description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--cc", default="cc", help="a command that assembles it to ELF")
    parser.add_argument("--objdump", default="objdump", help="GNU's or LLVM's, for the same")
    parser.add_argument("--linked", type=Path, help="an ELF file that must hold all the assembly")
    options = parser.parse_args()
    paths = {path.with_suffix(".h") for path in options.directory.glob("*/*.[hS]")}
    headers = sorted(paths, key=lambda path: (path.stem, path))
    if not headers:
        parser.error(f"there is no generated code in the subfolders of {options.directory}")

    check = partial(prove_unit, tools=Tools(options.cc, options.objdump, options.linked))
    proved = failed = 0
    # A run keeps nearly all that it makes, so the collector's usual rate would only cost time.
    with ProcessPoolExecutor(initializer=gc.set_threshold, initargs=(1_000_000,)) as pool:
        verdicts = zip(headers, pool.map(check, headers), strict=True)
        for prime, group in groupby(verdicts, key=lambda pair: pair[0].stem):
            units = {path.parent.name: verdict for path, verdict in group}
            names = [name for verdict in units.values() for name in verdict.proved]
            failures = [failure for verdict in units.values() for failure in verdict.failures]
            whole = [target for target, verdict in units.items() if WHOLE_LADDER in verdict.proved]
            exchange = f", and the whole exchange on {', '.join(whole)}" * bool(whole)
            print(f"{prime}: proved {len(names)} functions{exchange}", flush=True)
            sys.stderr.writelines(f"{failure}\n" for failure in failures)
            proved, failed = proved + len(names), failed + len(failures)
    if failed:
        sys.exit(f"The proof failed. Failures: {failed}. Functions proved: {proved}.")
    if options.linked:
        print(f"All the assembly is in {options.linked}.")
    print(f"Every function is proved: {proved} in all.")


if __name__ == "__main__":
    main()
