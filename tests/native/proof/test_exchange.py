"""The theorem on a whole exchange: it states RFC 7748, and a fault in any part is caught."""

import inspect
import random
import re
import subprocess
import textwrap

import pytest

import mont256
from builds import LAUNCHER, on_x86_linux
from codegen.compiler import compile_unit
from codegen.files import unit_files
from codegen.formulas import exchange
from codegen.primes import PRIMES
from codegen.targets import TARGETS
from listings import tools_for
from mont256 import reference
from mont256._base.refusals import refusal
from proof import formulas, rfc7748
from proof.algebra.polynomial import Polynomial
from proof.exchange import PARTS
from proof.unit import prove_unit

pytestmark = [pytest.mark.assembly, on_x86_linux]


def test_the_statement_gives_the_function_of_the_reference(curve):
    rng, p = random.Random(0), curve.p

    def bits(data):
        return [Polynomial.of(byte >> i & 1) for byte in data for i in range(8)]

    for u in rng.randbytes(curve.key_size), b"\xff" * curve.key_size, bytes(curve.key_size):
        k, x1 = rng.randbytes(curve.key_size), rfc7748.decode_u(bits(u), curve.bits)
        state, a24 = rfc7748.first_state(x1), Polynomial.of((curve.A - 2) // 4)
        *swaps, last = rfc7748.swaps(bits(k), curve.bits, curve.cofactor == 8)
        for swap in swaps:
            state = [x % p for x in rfc7748.one_pass(state, x1, a24, bool(swap))]
        inverse = pow(z, -1, p) if (z := state[1].get((), 0)) else 12345
        result, check = formulas.checked_quotient(*state[:2], Polynomial.of(inverse))
        assert (last, check % p) == ({}, {})
        assert result.get((), 0) % p == int.from_bytes(reference.scalarmult(curve, k, u), "little")


def failures(folder, target, prime, change=lambda text: text, only=(*PARTS, "fe_ladder")):
    unit = compile_unit(TARGETS[target], TARGETS[target].field.layout_of(PRIMES[prime]))
    for name, text in unit_files(prime, unit).items():
        (folder / name.partition("/")[2]).write_text(change(text))
    return prove_unit(folder / f"{prime}.h", tools_for(target), only).failures


def changed(function, old, new):
    """A copy of a function of the generator, with a fault in its source."""
    source = textwrap.dedent(inspect.getsource(function))
    assert source.count(old) == 1
    exec(source.replace(old, new), names := dict(function.__globals__))
    return names[function.__name__]


IN_LIMBS, IN_WORDS = ("avx2", "neon", "ifma_paired", "ifma_batch"), ("adx",)
EVERYWHERE = IN_LIMBS + IN_WORDS
# Where it is, the text and what takes its place, the targets, and the function that is then wrong.
FAULTS = {
    "u is not masked": (
        "load",
        "WORD_BITS, self.layout.radix, bits)",
        "WORD_BITS, self.layout.radix, bits + 1)",
        ("avx2", "neon"),
        "fe_from_words",
    ),
    "u loses a bit": ("load", ".bit_length()", ".bit_length() - 1", IN_LIMBS, "fe_from_words"),
    "u is not masked in words": (
        "load",
        "self._cut_at_the_top(self.integers.of_any(words[: self.limbs]))[0]",
        "self.integers.of_any(words[: self.limbs])",
        IN_WORDS,
        "fe_from_words",
    ),
    "a low bit is not cleared": ("find_swaps", "(3, 2)", "(2, 2)", EVERYWHERE, "fe_find_swaps"),
    "the top bit is not set": (
        "find_swaps",
        "constant(1 << top_bits - 1)",
        "constant(0)",
        EVERYWHERE,
        "fe_find_swaps",
    ),
    "a pass misses the bit above": (
        "find_swaps",
        "code.add(rest, above)",
        "rest",
        EVERYWHERE,
        "fe_find_swaps",
    ),
    "the first state": (
        "start_ladder",
        "_constant(scope, 1)",
        "_constant(scope, 2)",
        EVERYWHERE,
        "fe_start_ladder",
    ),
    "z = 0 gives x i": (
        "checked_quotient",
        "x.set(quotient * e)",
        "x.set(quotient)",
        ("adx", "ifma_batch"),
        "fe_checked_quotient",
    ),
    "the check is always 0": (
        "checked_quotient",
        "products.permute(1, 1, 1, 1)",
        "products.permute(1, None, 1, 1)",
        ("avx2", "neon", "ifma_paired"),
        "fe_checked_quotient",
    ),
    "p is not subtracted": (
        "least_residue",
        "select(mask, less_p, x)",
        "select(mask, x, x)",
        IN_LIMBS,
        "fe_to_words",
    ),
    "p is not subtracted in words": (
        "least_residue",
        "select(mask, less_p, a)",
        "select(mask, a, a)",
        IN_WORDS,
        "fe_to_words",
    ),
    "p itself stays": (
        "least_residue",
        "map(code.constant, c)",
        "map(code.constant, [c[0] - 1, *c[1:]])",
        IN_LIMBS,
        "fe_to_words",
    ),
    "the bytes lose a bit": (
        "least_residue",
        "bits + 1)",
        "bits - 1) + [code.zero] * (bits % 64 == 0)",
        IN_LIMBS,
        "fe_to_words",
    ),
}


@pytest.mark.parametrize(
    ("fault", "target"), [(name, target) for name, row in FAULTS.items() for target in row[3]]
)
def test_a_fault_in_a_part_is_refused(monkeypatch, tmp_path, fault, target):
    place, old, new, _, wrong = FAULTS[fault]
    owner = exchange if hasattr(exchange, place) else TARGETS[target].field
    monkeypatch.setattr(owner, place, changed(getattr(owner, place), old, new))
    prime = "m379" if target == "ifma_paired" else "curve25519"
    [failure] = failures(tmp_path, target, prime, only=[wrong])
    assert f"{wrong} is not proved: in the result" in failure


@pytest.mark.parametrize("missing", PARTS)
def test_the_exchange_needs_every_part(tmp_path, missing):
    only = [*(PARTS.keys() - {missing}), "fe_ladder"]
    [failure] = failures(tmp_path, "adx", "curve25519", only=only)
    assert failure.endswith(f"fe_ladder is not proved: it needs {missing}")


def test_a_second_secret_bit_is_refused(tmp_path):
    """With it, each word of the residue is right whenever the two bits agree."""

    def choose_a_word_by_an_input_bit(text):
        before, name, after = text.partition("void fe_to_words")
        mask = """const word t90 = (word)a->limb[0] & UINT64_C(0x1);
    const word t91 = t90 << 63;
    const word t92 = top_bit_mask(t91);"""
        return (
            before
            + name
            + re.sub(r"(const word \w+ = select_word)\(\w+", rf"{mask}\n    \1(t92", after, count=1)
        )

    change = choose_a_word_by_an_input_bit
    [failure] = failures(tmp_path, "portable", "curve25519", change, only=["fe_to_words"])
    assert "masks of two secret bits" in failure


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("(&state, 63)", "(&state, 62)", "do not take the swaps"),
        ("(&state, 63)", "(&state, 64)", "more steps than"),
        ("swaps.coordinate[1]", "swaps.coordinate[2]", "do not take the swaps"),
        (
            "    state.swaps = swaps.coordinate[3];\n    fe_ladder_steps(&state, 64);\n",
            "",
            "do not take",
        ),
        ("= state.coordinate[0];", "= state.coordinate[2];", "a copy of x2 and z2"),  # a last swap
        ("fe_from_words(&x1, u)", "fe_from_words(&x1, k)", "not the start"),
        (
            "    fe_bits swaps;\n} fe_ladder_state",
            "    fe_bits other;\n} fe_ladder_state",
            "its types",
        ),
    ],
)
def test_a_fault_in_the_calls_is_refused(tmp_path, old, new, reason):
    [failure] = failures(tmp_path, "adx", "curve25519", lambda text: text.replace(old, new))
    assert re.search(f"fe_ladder is not proved: .*{reason}", failure)


def test_a_fault_in_the_inversion_is_caught_as_the_code_runs(build, probed):
    output = subprocess.check_output(
        [*LAUNCHER, build.make("wrong_inverse") / "wrong_inverse"], text=True
    )
    rows = [line.split() for line in output.splitlines()]
    assert {row[1] for row in rows} == PRIMES.keys() & probed
    assert {tuple(row[2:8]) for row in rows} == {2 * ("MONT256_OK",) + 4 * ("MONT256_FAULT",)}
    # The ninth row has a division of its own if the first eight fill the lanes.
    assert {tuple(row[8:]) for row in rows} <= {("1", "0"), ("2", "8")}
    assert type(refusal("MONT256_FAULT", "MontgomeryCurve", "m506", None)) is mont256.Error
