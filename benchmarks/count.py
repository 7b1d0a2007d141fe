"""Counts the instructions in a step of the ladders for x86-64, and asks llvm-mca for its cycles.

It runs nothing, so any CPU serves. It needs src/native on PYTHONPATH.
"""

import argparse
import re
import subprocess

from codegen.compiler import compile_unit
from codegen.primes import PRIMES
from codegen.targets import TARGETS, targets_for

SHOWN = "curve25519", "curve448", "m506", "m521"
MODEL = "icelake-server"
ROUNDS = 10


def ladder_step(target_name: str, prime: str) -> list[str]:
    """The instructions of one round of the loop, with those of the functions that it calls."""
    target = TARGETS[target_name]
    unit = compile_unit(target, target.field.layout_of(PRIMES[prime]))
    programs = {program.name: program for program in unit.programs}

    def text(name: str) -> str:
        return target.machine(programs[name], "").text()

    loop = text("fe_ladder_steps").partition("1:")[2].partition("jnz")[0]
    loop = re.sub(r"call +SYMBOL\((\w+)\)", lambda call: f"\n{text(call[1])}", loop)
    return re.findall(r"^ +((?!ret|vzeroupper)[a-z][^/\n]*)", loop, re.MULTILINE)


def modelled_cycles(mca: str, architecture: str, model: str, step: list[str]) -> int:
    command = [mca, f"-mtriple={architecture}", f"-mcpu={model}", f"-iterations={ROUNDS}"]
    command += ["-all-views=false", "-summary-view"]
    report = subprocess.check_output(command, input="\n".join(step), text=True)
    return round(int(re.search(r"Total Cycles: +(\d+)", report)[1]) / ROUNDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("primes", nargs="*", default=SHOWN)
    parser.add_argument("--mca", default="llvm-mca-19", help="the program")
    options = parser.parse_args()

    titles = "Target", "Prime", "Multiplications", "Other operations", "Moves", "Modelled cycles"
    print(f"| {' | '.join(titles)} |\n{'|---' * len(titles)}|")
    for target in (name for name, target in targets_for("x86_64").items() if target.machine):
        for prime in (name for name in options.primes if TARGETS[target].serves(name)):
            step = ladder_step(target, prime)
            products = sum(bool(re.match("vpmul|vpmadd|mulx|imul", line)) for line in step)
            moves = sum(bool(re.match("v?mov|lea|v?p?xor", line)) for line in step)
            others = len(step) - products - moves
            cycles = modelled_cycles(options.mca, "x86_64", MODEL, step)
            cells = (f"{count:,}" for count in (products, others, moves, cycles))
            print(f"| {' | '.join([target, prime, *cells])} |")


if __name__ == "__main__":
    main()
