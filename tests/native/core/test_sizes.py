"""The functions of each size against their formulas in gmpy2, on limbs at their edges.

test_proof.py holds those formulas to the group law. Code that this CPU cannot run is emulated.
"""

import random

import pytest

from builds import on_x86_linux
from codegen.primes import SIZES
from codegen.targets import TARGETS
from fields import Field
from mutants import functions_of
from proof.readers.header import BITS

pytestmark = [pytest.mark.assembly, on_x86_linux]


@pytest.mark.parametrize("target", [name for name, x in TARGETS.items() if x.runtime_field])
@pytest.mark.parametrize(
    "size", [pytest.param(x, marks=[pytest.mark.slow] * (x != "any512")) for x in SIZES]
)
def test_every_function(target, size):
    arbitrary = random.Random(0).randrange(SIZES[size]) | 1
    fields = [Field(target, size, p=p) for p in (SIZES[size], arbitrary, 29)]
    for function in functions_of(target, size).values():
        for field, inputs, outputs in function.runs(fields, trials=150):
            jobs = {job for _, _, job in inputs}
            for job in jobs:
                values = (
                    bool(x[0] >> 63) if kind == BITS else field.value(x) * field.scale
                    for (kind, name, of), x in inputs.items()
                    if of == job and isinstance(name, str) and name[0] != "_"
                )
                expected = function.contract(field).formula(*values)
                for (kind, x), value in zip(outputs[job :: len(jobs)], expected, strict=False):
                    assert (field.value(x) * field.scale - plain(value)) % field.p == 0, function
                    assert field.allows(kind, x), function


def plain(value):
    """A formula that has a constant gives a polynomial."""
    return value.get((), 0) if isinstance(value, dict) else value
