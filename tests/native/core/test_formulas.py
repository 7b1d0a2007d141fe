"""Every generated formula against plain algebra, on any limbs that its types allow.

The inputs are not points of a curve: each formula is checked as a polynomial.
"""

import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builds import BUILT_TARGETS
from codegen.targets import TARGETS
from fields import transposed
from values import awkward

SERIAL = [name for name in BUILT_TARGETS if not TARGETS[name].form.is_across]
OF_ONE_JOB = [name for name in BUILT_TARGETS if not name.endswith("_batch")]
with_powers = pytest.mark.parametrize("field", SERIAL, indirect=True)
with_points = pytest.mark.parametrize("field", OF_ONE_JOB, indirect=True)
SIGNS = {1: "plus", -1: "minus"}
ALL_ONES = 2**64 - 1


def pack(field, jobs):
    """The words of each job's four coordinates."""
    if field.is_across:
        return transposed(*jobs)
    return [word for coordinate in zip(*jobs, strict=True) for word in transposed(coordinate)]


def residues(field, words, kind="fe_term"):
    """Each job's four coordinates, which must be of this kind."""
    count = field.target.form.coordinates
    elements = [transposed(words[i * field.limbs :][: field.limbs]) for i in range(count)]
    jobs = elements if field.is_across else transposed(elements)
    assert all(field.allows(kind, element) for job in jobs for element in job)
    return [[field.value(element) % field.p for element in job] for job in jobs]


def edge_point(field, rng):
    if rng.random() < 0.1:
        return [rng.choice([field.cut(0), field.largest("fe_term")]) for _ in range(4)]
    point = [field.edge_element("fe_term", rng) for _ in range(4)]
    for i in 1, 3:  # then the sum and the difference of two are such limbs themselves
        point[i] = rng.choice([point[i], point[i], field.cut(0), field.cut(1)])
    return point


def check_ladder(field, jobs, x1s, a24, swaps, steps):
    """a24 is a small number, or else an element for the wide step."""
    z1 = field.largest("fe_factor") if field.is_across else field.cut(1)
    name, wide, small = "fe_ladder_steps", [], a24
    if isinstance(a24, list):
        wide = [transposed([z1, a24, z1, z1] if field.is_across else [a24] * field.lanes)]
        name, small, a24 = "fe_wide_ladder_steps", 1, field.value(a24)
    if field.is_across:
        constants = transposed([z1, z1, z1, *x1s])
        constants += [(0, small, 0, 0), tuple(4 * swaps)]
    else:
        constants = [*transposed(x1s), (small,) * field.lanes, tuple(swaps)]
    words = field.call(name, [pack(field, jobs) + constants, *wide], steps)

    for result, job, x1, bits in zip(residues(field, words), jobs, x1s, swaps, strict=True):
        state = map(field.value, job)
        for step in range(steps):
            x2, z2, x3, z3 = state
            x, z = (x3, z3) if bits >> 63 - step & 1 else (x2, z2)
            state = [
                (x * x - z * z) ** 2 % field.p,
                4 * x * z * ((x - z) ** 2 + 4 * a24 * x * z) % field.p,
                4 * field.value(z1) * (x2 * x3 - z2 * z3) ** 2 % field.p,
                4 * field.value(x1) * (x2 * z3 - z2 * x3) ** 2 % field.p,
            ]
        assert result == state


def job_count(field):
    return 1 if field.is_across else field.lanes


@pytest.mark.parametrize("is_wide", [False, True], ids=["small", "wide"])
def test_the_ladder_on_limbs_at_their_edges(field, is_wide):
    rng, jobs = random.Random(0), range(job_count(field))
    for trial in range((5000 if field.is_saturated else 200 // len(jobs)) // (1 + 2 * is_wide)):
        small = rng.choice([1, field.largest_small // 2 + 1, field.largest_small])
        check_ladder(
            field,
            [edge_point(field, rng) for _ in jobs],
            [field.edge_element("fe_factor", rng) for _ in jobs],
            field.edge_element("fe_factor", rng) if is_wide else small,
            [rng.getrandbits(64) for _ in jobs],
            {0: 64, 1: 2}.get(trial, 1),
        )


@pytest.mark.parametrize("field", ["adx"], indirect=True)
@given(data=st.data(), swap=st.booleans())
def test_the_ladder_on_awkward_numbers(field, data, swap):
    x1, *point = (data.draw(field.elements[kind]) for kind in ["fe_factor", *4 * ["fe_term"]])
    check_ladder(field, [point], [x1], data.draw(awkward(field.largest_small + 1)), [swap << 63], 1)


def trials(field):
    """Pairs of points."""
    rng = random.Random(0)
    for _ in range(300 if field.is_saturated else 40):
        yield edge_point(field, rng), edge_point(field, rng)


def points_of_jobs(field):
    return zip(*[itertools.chain(*trials(field))] * job_count(field), strict=True)


def finished(field, e, f, g, h):
    return [x % field.p for x in (e * f, g * h, f * g, e * h)]


@with_powers
@pytest.mark.parametrize("times", [1, 3])
def test_powers(field, times):
    for point, other in trials(field):
        xs, ys = (point + other)[: field.lanes], (other + point)[: field.lanes]
        squares = field.call("fe_square_times", [transposed(xs)], times)
        results = transposed(field.call("fe_multiply", [squares, transposed(ys)]))
        for x, y, result in zip(xs, ys, results, strict=True):
            expected = field.value(x) ** 2**times * field.value(y)
            assert field.value(result) % field.p == expected % field.p
            assert field.allows("fe_term", result)


def addend_kind(field):
    return field.target.form.addend.coordinate_type


@with_points
def test_making_an_addend(field):
    a = field.a
    for point, _ in trials(field):
        d = field.largest(addend_kind(field))
        scale = pack(field, [[field.cut(1), field.cut(1), field.cut(1 if a == 1 else 2), d]])
        x, y, z, t = map(field.value, point)
        expected = *((x, y, z) if a == 1 else (y - x, y + x, 2 * z)), t * field.value(d)
        arguments = [scale.copy(), pack(field, [point]), scale]
        words = field.call(f"fe_to_addend_{SIGNS[a]}", arguments)
        assert residues(field, words, addend_kind(field)) == [[x % field.p for x in expected]]


@pytest.mark.parametrize("times", [1, 2])
def test_doubling(field, times):
    def doubled(point):
        result = list(map(field.value, point))
        for _ in range(times):
            x, y, z, _ = result
            g = y * y + field.a * x * x
            result = finished(field, 2 * x * y, 2 * z * z - g, g, y * y - field.a * x * x)
        return result

    for points in points_of_jobs(field):
        words = field.call(f"fe_double_{SIGNS[field.a]}", [pack(field, points)], times)
        assert residues(field, words) == list(map(doubled, points))
        if field.lanes == 1:
            name = f"fe_double_without_t_{SIGNS[field.a]}"
            [result] = residues(field, field.call(name, [pack(field, points)], times))
            assert result[:3] == doubled(*points)[:3]


@pytest.mark.parametrize("is_affine", [False, True], ids=["projective", "affine"])
def test_addition(field, is_affine):
    def added(point, addend, subtract):
        (X, Y, Z, T), (q0, q1, q2, dt) = map(field.value, point), map(field.value, addend)
        sign, zz = -1 if subtract else 1, Z if is_affine else Z * q2
        if is_affine and field.a == 1:
            e, h = (
                (X + Y) * q0 - Y * (q2, q1)[not subtract],
                (X + Y) * q0 - X * (q1, q2)[not subtract],
            )
        else:
            x, y = (sign * q0, q1) if field.a == 1 else (sign * (q1 - q0), q1 + q0)
            e, h = X * y + Y * x, Y * y - field.a * X * x
        return finished(field, e, zz - sign * T * dt, zz + sign * T * dt, h)

    # A batch adds only affine points. Across lanes, they need a formula of their own only if a = 1.
    is_affine = job_count(field) > 1 or (is_affine and (field.a == 1 or not field.is_across))
    name, rng = f"fe_add{'_affine' * is_affine}_{SIGNS[field.a]}", random.Random(0)
    for points in points_of_jobs(field):
        addends = [[field.edge_element(addend_kind(field), rng) for _ in range(4)] for _ in points]
        masks = [rng.choice([0, ALL_ONES]) for _ in points]
        subtract = [tuple(masks * (field.lanes // len(masks)))]
        words = field.call(name, [pack(field, points), pack(field, addends), subtract])
        assert residues(field, words) == list(map(added, points, addends, masks))
