"""What the checks of the wiped stack share, on each system."""

import functools
import itertools
import re
from collections import Counter

from builds import ROOT
from codegen.targets import TARGETS
from listings import assembled_objects, functions_in

OPERATIONS = re.findall(r"^    X\((\w+),", (ROOT / "tests/native/operations.c").read_text(), re.M)
TRACED = {"ladder": [4], "batch": [3, "batch"], "the rest": [0]}  # the arguments of `trace`


def kibibytes(header, name):
    text = (ROOT / "src/native" / header).read_text()
    return 1024 * int(re.search(rf"{name} \((\d+) \* 1024\)", text)[1])


def check_residue(lines):
    """The output of tests/native/residue.c. Without the wipe, secrets must be found."""
    rows = [line.split() for line in lines]
    assert any(int(row[1]) > 1000 for row in rows)
    assert [(row[0], row[2]) for row in rows] == 2 * [(name, "0") for name in OPERATIONS]
    assert max(int(row[4]) for row in rows) < kibibytes("include/mont256.h", "MONT256_MAX_STACK")


def check_depth_of_ifma(folder, primes):
    """From the sizes of the frames, for a CPU that cannot run that code."""

    def frames(target, file="*", function=""):
        reports = (x for x in folder.rglob(f"{file}.*su") if f"{target}.dir" in x.parts)
        rows = [line.split("\t") for path in reports for line in path.read_text().splitlines()]
        return sorted(int(size) for name, size, _ in rows if re.search(function, name))

    @functools.cache
    def assembled_frame(target, prime):
        """The largest, with its alignment. These functions call no other."""
        [path] = (x for x in assembled_objects(folder, target) if x.stem == f"{prime}.S")
        steps = (re.findall(r"sub \$(\w+),%rsp", str(code)) for code in functions_in(path).values())
        return 128 + max(sum(int(size, 16) for size in sizes) for sizes in steps)

    # The deepest chains of calls, by the files of their shared code. A file that is named twice
    # gives its two largest frames, and a colon narrows it to functions of that name.
    chains = {
        ("POINT", "ifma"): ["edwards:edwards_add edwards:edwards_accumulate"],
        ("SINGLE", "ifma"): ["montgomery montgomery", "ladder"],
        ("DEEP", "ifma"): [
            "sum:sum_of_multiples window window",
            "sum sum comb",
            "signing eddsa comb comb",
            "points elligator multiply multiply",
            "hpke hpke agreement montgomery montgomery comb",
        ],
        ("DEEP", "ifma_batch"): [
            "signing eddsa comb:multiply",
            "sum sum comb:multiply",
            "hashing group ristretto sqrt",
            "hashing group decaf sqrt",
            "hashing elligator sqrt",
            "hpke hpke agreement montgomery montgomery comb:multiply",
        ],
        ("BATCH", "ifma"): ["comb edwards formula divide", "batch:scalarmult formula divide"],
        ("BATCH", "ifma_batch"): [
            "batch:scalarmult formula divide",
            "batch:by_ladders formula divide",
            "batch:public_keys comb:rows comb:multiply",
            "group multiply multiply",
            "group group decaf sqrt",
        ],
    }
    chains |= {(kind, "ifma_paired"): rows for (kind, x), rows in chains.items() if x == "ifma"}
    for prime, ((kind, target), rows) in itertools.product(primes, chains.items()):
        if not TARGETS[target].serves(prime):
            continue
        for chain in rows:
            files = Counter(chain.split()).items()
            shared = sum(sum(frames("mont256_core", *x.split(":"))[-count:]) for x, count in files)
            table = f"{target}_{prime}"
            below = sum(frames(table, "*", "(?<!exchange_many)$")[-1:])
            below += sum(frames(table, "*", "exchange_many")) * ("batch:scalarmult" in chain)
            below += assembled_frame(target, prime)
            room = kibibytes("api/call.h", f"{kind}_STACK") - below - 1024
            assert 0 < shared < room, (prime, chain)
