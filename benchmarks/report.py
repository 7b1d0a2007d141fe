"""Turns the results of compare.py into the tables of docs/performance.md and docs/speed.svg.

figures.json keeps the latest run of each CPU in full, and the page has the rows of HEADLINES.
"""

import argparse
import json
import re
from pathlib import Path

import pyperf

from plot import draw
from workloads import PEERS, SUITES, YARDSTICK

BACKENDS = "ifma", "avx2", "adx", "neon", "portable"
TABLES = re.compile(r"(?<=<!-- tables -->\n).*(?=<!-- end of tables -->)", re.DOTALL)

HEADLINES = {
    "exchange": (
        "m506",
        "m521",
        "curve448",
        "curve25519",
        "cryptography P-521",
        "cryptography X25519",
    ),
    "batches": ("m506, `scalarmult`", "m506, `public_keys`"),
    "keygen": ("m506",),
    "encryption": ("m506 hybrid, `seal`", "m506 hybrid, `unseal`"),
    "sign": ("m506-edwards", "m506-edwards hybrid", "edwards25519", "cryptography Ed448"),
    "verify": ("m506-edwards", "m506-edwards hybrid", "edwards25519", "cryptography Ed448"),
    "precomputed": ("m506, exchange", "m506-edwards, verifying"),
    "large_files": (),  # all of its rows
    "ephemeral_curves": (
        "exchange, 128 bits",
        "exchange, 256 bits",
        "`generate`, 128 bits, mean of 100 seeds",
    ),
}


def read_results(folder: Path) -> dict:
    """Y in microseconds, and the cost in Y by suite, label and back end."""
    suites: dict = {}
    yardsticks = []
    for path in sorted(folder.glob("*.json")):
        results = pyperf.BenchmarkSuite.load(str(path))
        best = {tuple(b.get_name().split(": ", 1)): min(b.get_values()) for b in results}
        # Its best in the whole run: a moment of noise in the yardstick would flatter us.
        yardsticks.append(min(t for (_, label), t in best.items() if label == YARDSTICK))
        for (suite, label), seconds in best.items():
            if label != YARDSTICK:
                cost = float(f"{seconds / yardsticks[-1]:.3g}")
                suites.setdefault(suite, {}).setdefault(label, {})[path.stem] = cost
    return {"Y": round(1e6 * min(yardsticks)), "suites": suites}


def table(cpu: str, figures: dict) -> str:
    suites = figures["suites"]
    used = {name for suite in suites.values() for row in suite.values() for name in row}
    columns = [name for name in BACKENDS if name in used]
    rows = [["", *columns], ["---"] * (1 + len(columns))]
    for name in filter(suites.__contains__, HEADLINES):
        rows.append([f"**{SUITES[name].__doc__}**", *[""] * len(columns)])
        for label in HEADLINES[name] or suites[name]:
            costs = suites[name][label]
            if label.startswith(PEERS):  # the same in every run
                label, costs = f"*{label}*", {columns[0]: min(costs.values())}
            rows.append([label, *(f"{costs[c]:,g}" if c in costs else "" for c in columns)])
    lines = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return f"\n### {cpu}, where Y is {figures['Y']} µs\n\n{lines}"


def tables(by_cpu: dict) -> str:
    return "".join(table(cpu, figures) for cpu, figures in by_cpu.items()) + "\n"


def plotted(by_cpu: dict) -> dict:
    """The exchanges on the first CPU without IFMA, and on the first with it."""
    chosen: dict = {}
    for cpu, figures in by_cpu.items():
        costs = figures["suites"]["exchange"]
        chosen.setdefault("ifma" in costs["m506"], (cpu, costs))
    return dict(chosen[has_ifma] for has_ifma in sorted(chosen))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the folder that compare.py wrote")
    parser.add_argument("cpu", help='its name in the tables, such as "AMD Zen 4"')
    parser.add_argument("--root", type=Path, default=Path(__file__).parent.parent)
    options = parser.parse_args()
    if not any(options.results.glob("*.json")):
        parser.error(f"{options.results} holds no results; run `make bench` first")

    store, page = options.root / "benchmarks/figures.json", options.root / "docs/performance.md"
    by_cpu = json.loads(store.read_text("utf-8")) | {options.cpu: read_results(options.results)}
    store.write_text(json.dumps(by_cpu, indent=1) + "\n", "utf-8")
    page.write_text(TABLES.sub(lambda _: tables(by_cpu), page.read_text("utf-8")), "utf-8")
    draw(plotted(by_cpu), options.root / "docs/speed.svg")


if __name__ == "__main__":
    main()
