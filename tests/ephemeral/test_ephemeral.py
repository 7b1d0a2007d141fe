"""Finding ephemeral curves: the vectors, the twin, `gp`, and bad hints."""

import copy
import itertools
import pickle
import random

import gmpy2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from builds import IS_X86_LINUX, on_a_real_cpu, on_posix
from mont256 import EphemeralCurve, available_backends, ephemeral
from mont256._curves.cm_table import ROWS
from mont256.ephemeral import _builders as builders
from mont256.ephemeral import _candidates as candidates
from mont256.ephemeral import _search as search
from textbook.ephemeral import generate as twin_generate
from values import awkward

SEED = bytes(range(32))
FLAGS = "twist_secure", "montgomery_friendly", "cofactor"
EVERY_OPTION = [
    dict(zip(FLAGS, values, strict=True))
    for values in itertools.product([True, False], [False, True], [1, 4])
]
each_option = pytest.mark.parametrize("options", EVERY_OPTION, ids=lambda o: str(list(o.values())))


@pytest.mark.parametrize("name", available_backends())
def test_the_known_curves(vectors, monkeypatch, name):
    monkeypatch.setattr(builders, "backend", lambda: name)
    items = vectors("ephemeral")["items"]
    assert len(items) == 68
    for item in items:
        options = {flag: item[flag] for flag in FLAGS} | {"seed": bytes.fromhex(item["seed"])}
        curve, known = ephemeral.generate(item["security_bits"], **options), item["curve"]
        assert (curve.name, curve.hint.hex()) == (known["name"], known["hint"])
        for attribute in "p", "order", "base_x", "discriminant":
            assert getattr(curve, attribute) == int(known[attribute])
        assert curve.coefficients == tuple(map(int, known["coefficients"]))
        assert ephemeral.reconstruct(item["security_bits"], hint=curve.hint, **options) == curve


@each_option
@pytest.mark.uninstrumented
@on_a_real_cpu
def test_the_twin_finds_the_same_curves(options):
    rng = random.Random(str(options))
    for bits in (
        [80, 85] if options["twist_secure"] else [96, 129, 160, *rng.sample(range(80, 130), 6)]
    ):
        seed = rng.randbytes(rng.randint(32, 64))
        curve, expected = (
            ephemeral.generate(bits, seed=seed, **options),
            twin_generate(bits, seed, **options),
        )
        assert {name: getattr(curve, name) for name in expected} == expected
        assert curve.p.bit_length() == 2 * bits
        assert (
            curve.order * curve.cofactor + curve.twist_order * curve.twist_cofactor
            == 2 * curve.p + 2
        )
        assert curve.twist_cofactor == (curve.cofactor if options["twist_secure"] else 1)
        assert (curve.p % 2**64 == 2**64 - 1) == options["montgomery_friendly"]


@pytest.mark.parametrize("cofactor", [1, 4])
@pytest.mark.parametrize("friendly", [False, True])
def test_the_sieve_skips_exactly_the_composite_candidates(cofactor, friendly):
    options = candidates.Options(80, SEED, False, friendly, cofactor)
    blocks = (candidates.Block(options, number) for number in range(6))
    everything = (block.candidate(i, row) for block in blocks for i in range(256) for row in ROWS)

    def is_promising(c):
        orders = ((c.p + 1 + trace) // cofactor for trace in (-c.u, c.u))
        return gmpy2.is_prime(c.p) and any(map(gmpy2.is_prime, orders))

    expected = list(filter(is_promising, everything))
    found = search.promising_candidates(options, available_backends()[0])
    assert len(expected) > 10
    assert list(itertools.takewhile(lambda c: c.block < 6, found)) == expected


@pytest.mark.parametrize("function", ["fermat_serial", *["fermat_in_lanes"] * IS_X86_LINUX])
@given(data=st.data(), bits=st.integers(129, 520) | st.sampled_from([153, 192, 257, 258, 512, 520]))
def test_fermats_test(core, function, data, bits):
    top = 1 << bits - 1
    starts = data.draw(st.lists(awkward(top - 1, top), min_size=1, max_size=5))
    numbers = [top | n | 1 for n in starts] + [gmpy2.prev_prime(2 * top), gmpy2.next_prime(top)]
    numbers += [n for n in map(gmpy2.next_prime, numbers[:3]) if n < 2 * top]
    assert core.fermat(function, numbers) == [pow(2, n - 1, n) == 1 for n in numbers]


@each_option
def test_gp_confirms_the_order(tool, options):
    curve = ephemeral.generate(80, seed=SEED, **options)
    a = (
        [0, curve.coefficients[0], 0, 1, 0]
        if curve.form == "montgomery"
        else list(curve.coefficients)
    )
    count = tool("gp -q -f -s 100M", input=f"print(ellcard(ellinit({a}, {curve.p})))".encode())
    assert int(count) == curve.order * curve.cofactor


def test_a_small_embedding_degree_is_not_good():
    q = int(gmpy2.next_prime(2**160))
    assert candidates._is_good(q, q + 2)
    assert not any(candidates._is_good(q, p) for p in (q, 2 * q + 1, 2 * q - 1))


def test_a_curve_is_a_value():
    curve = ephemeral.generate(80, seed=SEED, cofactor=4)
    assert {curve, pickle.loads(pickle.dumps(curve)), copy.deepcopy(curve)} == {curve}
    assert curve != ephemeral.generate(80) != ephemeral.generate(80)
    assert (curve.seed, curve.form, curve.key_size) == (SEED, "montgomery", 20)
    assert {name for name in dir(curve) if not name.startswith("_")} == {
        *("name", "p", "order", "cofactor", "twist_order", "twist_cofactor", "discriminant"),
        *("key_size", "base_x", "seed", "hint", "form", "coefficients"),
    }
    with pytest.raises(AttributeError):
        curve.p = 7
    with pytest.raises(TypeError, match="generate"):
        EphemeralCurve()


def test_a_bad_hint_is_named():
    hint, rng = ephemeral.generate(80, seed=SEED).hint, random.Random(0)
    for changes, cause in [
        ({"hint": hint[:-1]}, "9 bytes, not 8"),
        ({"hint": b"\2" + hint[1:]}, "byte 2"),
        ({"hint": hint[:6] + b"\1" + hint[7:]}, "out of range"),
        ({"hint": hint[:7] + b"\7\0"}, "out of range"),
        *[({"hint": b"\1" + rng.randbytes(4) + hint[5:]}, "fails its tests") for _ in range(50)],
        *[({"hint": rng.randbytes(9)}, "hint") for _ in range(50)],
        ({"seed": SEED[::-1]}, "another seed"),
        ({"twist_secure": False}, "another seed or options"),
        ({"seed": SEED[1:]}, "from 32 to 64 bytes, not 31"),
        ({"security_bits": 79}, "from 80 to 260"),
        ({"security_bits": 261}, "from 80 to 260"),
        ({"cofactor": 2}, "1 or 4"),
    ]:
        with pytest.raises(ValueError, match=cause):
            ephemeral.reconstruct(**{"security_bits": 80, "seed": SEED, "hint": hint} | changes)


def test_the_joint_seed():
    from hashlib import shake_256

    first, second = SEED, SEED[::-1]
    commitment = ephemeral.commit(first)
    assert commitment == shake_256(b"mont256 commit\0" + first).digest(64)
    seed = ephemeral.joint_seed(first, second, commitment=commitment)
    assert seed == shake_256(b"mont256 seed\0" + first + second).digest(64)
    with pytest.raises(ValueError, match="not to the first nonce"):
        ephemeral.joint_seed(second, first, commitment=commitment)
    with pytest.raises(ValueError, match="32 bytes, not 33"):
        ephemeral.joint_seed(first, second + b"!", commitment=commitment)


@pytest.mark.uninstrumented
@on_posix
@on_a_real_cpu
def test_a_signal_ends_a_search_within_a_second(python):
    script = """
import signal, time
from mont256 import ephemeral
from mont256.ephemeral import _builders as builders
builders.good_order = lambda *_: None  # so that the search never ends
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.3)
try:
    ephemeral.generate(260)
except KeyboardInterrupt:
    print(time.process_time())
"""
    assert float(python("-c", script).stdout) < 1.6
