"""Every compiled kernel against gmpy2, up to the bounds that the generator claims for it."""

import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builds import CURVES
from codegen.fields.field import SMALL_BITS
from codegen.formulas.elements import KERNELS
from fields import transposed
from twins import twin_of
from values import awkward, limbs

MEANING = {
    "product": lambda a, b: a * b,
    "square": lambda a: a * a,
    "small_product_plus": lambda a, small, b: a * small + b,
    "sum": lambda a, b: a + b,
    "difference": lambda a, b: a - b,
    "to_factor": lambda a: a,
    "to_term": lambda a: a,
}
OF_TWO_ELEMENTS = {method: KERNELS[method] for method in ("product", "sum", "difference")}

on_adx = pytest.mark.parametrize("field", ["adx"], indirect=True)


def check(field, kind, a, b, n, kernels=KERNELS):
    """Runs every kernel whose first operand is of this kind. `a` and `b` have one for each lane."""
    zeros = [field.cut(0)] * field.lanes
    for method, parameters in kernels.items():
        if parameters["a"] != kind:
            continue
        trials = [[a, b][: len(parameters) - 1]]
        if "small" in parameters:
            terms = zeros, [field.largest("fe_term")] * field.lanes
            trials = [[a, [[n]] * field.lanes, term] for term in terms]
        for operands in trials:
            words = field.call(f"fe_{method}", list(map(transposed, [zeros, *operands])))
            for result, *inputs in zip(transposed(words), *operands, strict=True):
                expected = MEANING[method](*map(field.value, inputs))
                assert (field.value(result) - expected) % field.p == 0, method
                assert field.allows(parameters["out"], result), method


@pytest.fixture(params=["fe_factor", "fe_term"])
def kind(request):
    return request.param


def test_limbs_at_their_bounds(field, kind):
    top, ones = field.largest(kind), field.cut((1 << field.p.bit_length()) - 1)
    patterns = [[0] * field.limbs, top, field.cut(field.p), field.cut(field.p - 1), ones]
    for i in range(field.limbs):
        for full in [top, ones] if field.is_saturated else [top]:
            patterns.append([bound * (j == i) for j, bound in enumerate(full)])
            patterns.append([bound * (j != i) for j, bound in enumerate(full)])
        if field.is_saturated:  # on curve448, only such a product reaches the third fold
            patterns.append(field.cut(1 << 64 * i))
    lanes = field.lanes
    for a, b in itertools.product(patterns, repeat=2):
        left, right = 2 * [a, b, a, top], [b, a, top, a, a, b, b, top]
        kernels = KERNELS if a is b else OF_TWO_ELEMENTS  # the others need each pattern only once
        check(field, kind, left[:lanes], right[:lanes], (1 << SMALL_BITS) - 7, kernels)
    check(field, kind, [top] * lanes, [top] * lanes, (1 << SMALL_BITS) - 1)


@given(data=st.data(), n=awkward(1 << SMALL_BITS))
def test_awkward_elements(field, kind, data, n):
    pool = [data.draw(field.elements[kind]) for _ in range(min(2 * field.lanes, 4))]
    a, b = ([pool[(i + first) % len(pool)] for i in range(field.lanes)] for first in (0, 1))
    check(field, kind, a, b, n)


def residues_that_carry(p):
    """A fold leaves r + p in place of a small r. So it passes the top of the limbs, and the carry
    that comes back runs through every word of r that is zero."""
    c = (1 << p.bit_length()) - p
    centres = [0, c, 2 * c, 3 * c, *(1 << bits for bits in range(0, p.bit_length(), 32))]
    return sorted({(r + near) % p for r in centres for near in [*range(-2, 12), c, c + 1]})


@on_adx
def test_products_aimed_at_the_last_carries(field):
    p, width, rng = field.p, 64 * field.limbs, random.Random(0)
    [bound] = field.bounds["fe_factor"]

    def largest_like(x):
        return x + (bound - x) // p * p

    def folds(x):
        return x >> width and 1 + folds(x % (1 << width) + (x >> width) * pow(2, width, p))

    square_root = twin_of(next(c for c in CURVES if c.p == p)).group.square_root
    most_folds = 0
    for r in residues_that_carry(p):
        a, n = rng.randrange(bound // 2, bound), rng.randrange(1, 1 << SMALL_BITS)
        b, root = largest_like(r * pow(a, -1, p) % p), square_root(r) or 0
        for x, y in (a, b), (root, p - root), (p - root, root), (r * pow(n, -1, p) % p, a):
            check(field, "fe_factor", [field.cut(largest_like(x))], [field.cut(y)], n)
        check(field, "fe_factor", [field.cut(largest_like(r))], [field.cut(a)], n)
        most_folds = max(most_folds, folds(a * b))
    assert most_folds >= 3 or p.bit_length() < width


@on_adx
def test_sums_aimed_at_the_last_carries(field):
    [bound] = field.bounds["fe_term"]
    small = [r for r in residues_that_carry(field.p) if r <= bound]
    for x, y in itertools.product(small, [0, 1, field.p, bound - 1, bound]):
        for a, b in (x, y), (y, x), (bound - x, y), (y, bound - x):
            check(field, "fe_term", [field.cut(a)], [field.cut(b)], 0)


def test_words_at_their_edges(field, kind):
    rng = random.Random(0)
    for _ in range(2000 if field.is_saturated else 20):
        a, b = ([field.edge_element(kind, rng) for _ in range(field.lanes)] for _ in range(2))
        check(field, kind, a, b, (1 << SMALL_BITS) - 1)


@given(data=st.data())
def test_any_limbs_reduce_to_the_canonical_number(field, data):
    any_limbs = limbs([2**64 - 1] * field.limbs, field.radix)
    near_p = awkward(field.p, 1 << field.limbs * field.radix).map(field.cut)
    element = data.draw(any_limbs | near_p)
    assert field.compiled.store(element) == field.value(element) % field.p


def test_multiples_of_p_and_their_neighbours_reduce(field):
    top_shift = field.radix * (field.limbs - 1)
    most = ((1 << top_shift + 64) - 2) // field.p
    for multiple, offset in itertools.product([1, 2, 3, most], [-1, 0, 1]):
        value = min(multiple, most) * field.p + offset
        element = [*field.cut(value)[:-1], value >> top_shift]
        assert field.compiled.store(element) == offset % field.p
    full = [2**64 - 1] * field.limbs
    assert field.compiled.store(full) == field.value(full) % field.p
