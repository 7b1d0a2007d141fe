"""The audit passes the package's curves, and each check fails on a curve that deserves it."""

import itertools
import math
import pickle

import gmpy2
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mont256 import CURVE25519, DECAF506, M506, analysis, ephemeral
from mont256.analysis import _checks as checks
from mont256.analysis._primes import factor_partly

pytestmark = pytest.mark.uninstrumented

CLAIM = {"p": M506.p, "A": M506.A, "order": M506.order, "cofactor": 4, "base_u": 4}


def failures(report):
    assert report.ok == bool(report) == ("FAIL" not in str(report))
    return {check.name: check.detail for check in report.checks if not check.ok}


def test_the_curves_of_the_package_pass(curve):
    for each in curve, curve.edwards, curve.isogenous_edwards:
        report = analysis.audit(each)
        assert failures(report) == {}
        assert len(report.checks) == len(str(report).splitlines()) == 14


def test_the_base_point_of_the_paper_fails():
    report = analysis.audit_montgomery(**CLAIM | {"base_u": 3})
    assert failures(report) == {"base point": "not on the curve, but on its twist"}


def test_what_is_known_exactly_and_what_is_bounded():
    details = {check.name: check.detail for check in analysis.audit(CURVE25519).checks}
    assert details["rho"].startswith("2^125.8 ")
    assert details["embedding degree"].startswith("at most (order - 1) / 6 ")
    assert "2^254.7" in details["CM discriminant"]
    report = analysis.audit(M506)
    unproven = [check.name for check in report.checks if not check.proven]
    assert unproven == ["embedding degree", "twist embedding degree", "CM discriminant"]
    for check, line in zip(report.checks, str(report).splitlines(), strict=True):
        assert line.startswith(check.name)
        assert (" unproven " in line) != check.proven
    assert report.ok


LARGE = [int(gmpy2.next_prime(2**bits)) for bits in (200, 210)]
MIDDLING = [int(gmpy2.next_prime(2**bits)) for bits in (22, 24, 25, 26)]


@pytest.mark.parametrize(
    ("norm", "ok", "proven"),
    [
        (LARGE[0] * 49, True, True),
        (LARGE[0] * MIDDLING[1], True, True),
        (LARGE[0] * LARGE[1], True, False),
        (LARGE[0] ** 2 * int(gmpy2.next_prime(2**60)), True, False),  # which in truth falls short
        (LARGE[0] * LARGE[1] * math.prod(MIDDLING), True, True),
        (LARGE[0] ** 2 * MIDDLING[0], False, True),
        (LARGE[0] ** 2 * 7, False, True),
    ],
    ids=itertools.count(),
)
def test_a_discriminant_is_proven_only_if_a_bound_settles_it(norm, ok, proven):
    check = checks._discriminant(norm)
    assert (check.ok, check.proven) == (ok, proven)


@given(n=st.integers(1, 2**70))
@example(n=MIDDLING[0] ** 3 * MIDDLING[1] ** 2 * LARGE[0] * LARGE[1])
def test_factors_are_primes_and_the_rest_is_not(n):
    factors, rest = factor_partly(n)
    assert math.prod(factors.elements()) * rest == n
    assert all(gmpy2.is_prime(prime) and rest % prime for prime in factors)
    assert not gmpy2.is_prime(rest)


def test_a_check_that_the_first_release_pickled_is_not_taken_for_proven():
    for detail, proven in ("at most 2^505.1 in size", False), ("2^254.7 in size", True):
        check = analysis.Check("CM discriminant", True, detail)
        del vars(check)["proven"]
        assert pickle.loads(pickle.dumps(check)).proven is proven


@pytest.mark.parametrize(
    ("changes", "failed"),
    [
        ({"p": M506.p + 2}, {"p prime"}),
        ({"A": -2}, {"elliptic"}),
        ({"A": M506.A + 4}, {"order true", "base point"}),
        ({"cofactor": 8}, {"order true"}),
        ({"order": M506.twist_order}, {"order true", "base point"}),
        ({"order": 2 * M506.order, "cofactor": 2}, {"order prime", "order true", "base point"}),
        ({"base_u": 0}, {"base point"}),
        ({"base_u": (M506.p + 1) // 4}, {"base point"}),  # the base point plus (0, 0)
    ],
)
def test_a_false_claim_fails(changes, failed):
    assert set(failures(analysis.audit_montgomery(**CLAIM | changes))) == failed


def test_weak_curves_fail():
    supersingular = analysis.audit_montgomery(p=2**127 - 1, A=0, order=2, cofactor=2**126, base_u=0)
    weaknesses = {
        "trace",
        "cofactors",
        "rho",
        "Elligator 2",
        "twist order prime",
    }
    assert weaknesses <= set(failures(supersingular))
    three_of_order_2 = analysis.audit_montgomery(p=43, A=5, order=14, cofactor=4, base_u=0)
    assert "completeness" in failures(three_of_order_2)
    for p, degree in (2 * M506.order - 1, "2"), (M506.order + 1, "1"):
        check = checks._embedding_degree("", p, M506.order)
        assert (check.ok, check.detail) == (False, degree)
    assert not checks._trace(1).ok


@pytest.mark.parametrize("cofactor", [1, 4])
def test_an_ephemeral_curve_fails_on_its_discriminant(cofactor):
    curve = ephemeral.generate(seed=bytes(32), cofactor=cofactor)
    assert failures(analysis.audit(curve)) == {"CM discriminant": str(curve.discriminant)}


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="must be a curve"):
        analysis.audit(DECAF506)
    for changes in {"p": 2**100_000}, {"p": -7}, {"order": 0}, {"cofactor": 0}:
        with pytest.raises(ValueError, match=f"{next(iter(changes))} must be at least"):
            analysis.audit_montgomery(**CLAIM | changes)
    with pytest.raises(ValueError, match="from 2 to 2048"):
        analysis.find_primes(10**6)


def test_longas_primes():
    assert next(analysis.find_primes(384)) == (379, 19)
    assert list(itertools.islice(analysis.find_primes(512), 2)) == [(489, 21), (488, 17)]
    assert list(analysis.find_primes(5, max_c=15))[:5] == [(5, 1), (5, 3), (5, 9), (5, 13), (4, 3)]


def test_a_check_is_true_only_if_it_passed():
    assert [bool(analysis.Check("name", ok, "detail")) for ok in (True, False)] == [True, False]
