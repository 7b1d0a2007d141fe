"""The benchmarks run, and the performance page holds their figures. Nothing here judges a time."""

import json
import os
import re
import shutil

import pytest

import mont256
from builds import CLANG, CURVES, PRIMES, ROOT, require_tool
from listings import ARM_TOOLS

pytestmark = pytest.mark.uninstrumented
SCRIPTS = ROOT / "benchmarks"
MCA = CLANG.replace("clang", "llvm-mca")
PATH = os.pathsep.join([str(ROOT / "src/native"), os.environ.get("PYTHONPATH", "")])


def names_in(results):
    return {row["metadata"]["name"] for row in json.loads(results.read_text())["benchmarks"]}


def test_results_become_tables_and_a_plot(python, tmp_path):
    suites = "exchange", "keygen", "sign", "verify", "multiply", "verify_many", "bulk", "batches"
    suites += "encryption", "short_calls", "age_plugin", "own_curves", "precomputed", "large_files"
    output = python(
        SCRIPTS / "compare.py",
        "--seconds=0",
        "--processes=2",
        "--output",
        tmp_path / "out",
        *(f"--only={s}" for s in suites),
    )
    assert len(re.findall(r"^cryptography X448 exchange .* 1\.000$", output.stdout, re.M)) == len(
        suites
    )
    results = tmp_path / "out" / f"{mont256.backend()}.json"
    assert names_in(results) >= {f"exchange: {curve.name}" for curve in CURVES}
    assert "sign: e521" in python("-m", "pyperf", "compare_to", "-v", results, results).stdout

    shutil.copytree(SCRIPTS, tmp_path / "benchmarks")
    shutil.copytree(ROOT / "docs", tmp_path / "docs", ignore=shutil.ignore_patterns("*.svg"))
    python(SCRIPTS / "report.py", tmp_path / "out", "An abacus", "--root", tmp_path)
    before, after = ((root / "docs/performance.md").read_text("utf-8") for root in (ROOT, tmp_path))
    added = re.search(r"\n### An abacus.*\n\n(\|.*\n)+", after)[0]
    assert "| m506-edwards |" in added
    assert after.replace(added, "") == before  # so the page was current
    plot = (tmp_path / "docs/speed.svg").read_text("utf-8")
    assert "mont256, ifma" in plot


def test_pyperfs_runner_times_the_suite_that_is_named(python, tmp_path):
    """Each workload takes a process, so this is the suite with the fewest."""
    results, options = tmp_path / "results.json", ("--debug-single-value", "--copy-env")
    python(SCRIPTS / "bench_operations.py", "age_plugin", *options, "-o", results)
    assert {name.partition(":")[0] for name in names_in(results)} == {"age_plugin"}


@pytest.mark.assembly
def test_the_ladders_are_counted(python):
    require_tool(MCA)
    table = python(SCRIPTS / "count.py", "m379", "--mca", MCA, PYTHONPATH=PATH).stdout
    products = dict(re.findall(r"^\| (\w+) \| m379 \| (\d+) ", table, re.M))
    assert int(products["ifma_paired"]) < int(products["ifma"])


@pytest.mark.assembly
@pytest.mark.parametrize(
    "prime", [x if x == "curve25519" else pytest.param(x, marks=pytest.mark.slow) for x in PRIMES]
)
def test_the_estimates_favour_neon_as_the_back_end_and_the_page_assume(python, prime):
    require_tool(MCA)
    require_tool(ARM_TOOLS.cc)
    table = python(SCRIPTS / "estimate_arm.py", prime, "--mca", MCA, PYTHONPATH=PATH).stdout
    rows = table.splitlines()[2:]
    assert [row.split()[-2] for row in rows] == 4 * ["neon"]


def test_the_demo_times_an_exchange(python):
    assert re.search(r"M506 takes \d+\.\d+ of", python(SCRIPTS / "demo.py").stdout)
