"""Tests whether the back end in use takes another time on a fixed secret than on random ones.

The method is that of dudect (Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?").
The exit status is 1 if an operation leaks, or if the leak that is planted goes unnoticed.
"""

import argparse
import gc
import sys
from collections.abc import Callable
from functools import partial
from time import perf_counter_ns
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import mont256
from mont256 import MontgomeryCurve, PrivateKey, Scalar, SigningKey, _native, batch
from timing import one_core

THRESHOLD = 4.5  # chance alone takes one t beyond this about once in 150,000 times
PERCENTILES = 10, 25, 50, 75, 90, 95, 99, 100
FEWEST_CALLS = 100  # in each class; with fewer, t is too far from normal for that threshold
ROUND = 32  # calls
BATCH_ROWS = 8  # enough to fill the lanes of any back end
PLANTED = "planted leak"
PLANTED_SHARE = 0.02  # of the scalar's bits, which it may skip

Call = Callable[[], object]


class Subject(NamedTuple):
    secret_size: int
    prepare: Callable[[bytes], Call]  # loads a secret, and gives the call to time
    rows: int = 1  # a batch gets that many times fewer calls


class Samples(NamedTuple):
    """Two arrays with a row for each round."""

    nanoseconds: NDArray[np.float64]
    is_fixed: NDArray[np.bool_]


def subjects_on(curve: MontgomeryCurve) -> dict[str, Subject]:
    edwards, size = curve.edwards, curve.key_size
    peer = PrivateKey.generate(curve).public_key()
    point = Scalar.random(curve) * edwards.generator

    def exchange(secret: bytes) -> Call:
        return partial(PrivateKey.from_bytes(curve, secret).exchange, peer)

    def public_key(secret: bytes) -> Call:
        return PrivateKey.from_bytes(curve, secret).public_key

    def sign(secret: bytes) -> Call:
        return partial(SigningKey.from_bytes(edwards, secret).sign, bytes(64))

    def multiply(secret: bytes) -> Call:
        return partial(point.__mul__, Scalar.from_uniform_bytes(curve, secret))

    def rows(secret: bytes) -> Call:
        return partial(batch.scalarmult, curve, secret, peer.to_bytes())

    def multiply_leaking(secret: bytes) -> Call:
        """Skips the top few bits if they are zero, and so gives away a short scalar."""
        k, bits = Scalar.from_uniform_bytes(curve, secret), curve.order.bit_length()
        short = bits - round(bits * PLANTED_SHARE)
        if int(k).bit_length() <= short:
            bits = short
        return partial(_native.multiple, point, int(k), bits)

    return {
        "exchange": Subject(size, exchange),
        "public key": Subject(size, public_key),
        "signing": Subject(edwards.point_size, sign),
        "Scalar * point": Subject(2 * size, multiply),
        f"batch of {BATCH_ROWS}": Subject(BATCH_ROWS * size, rows, BATCH_ROWS),
        PLANTED: Subject(2 * size, multiply_leaking),
    }


def time_round(
    subject: Subject, is_fixed: NDArray[np.bool_], rng: np.random.Generator
) -> list[int]:
    """The fixed secret is all zeros. It too is loaded into a new object for each call: one that
    was reused would stay in the cache, and be faster for that alone."""
    secrets = rng.integers(256, size=(ROUND, subject.secret_size), dtype=np.uint8)
    secrets *= ~is_fixed[:, np.newaxis]
    calls = [subject.prepare(secret.tobytes()) for secret in secrets]
    times = []
    for call in calls:
        start = perf_counter_ns()
        call()
        times.append(perf_counter_ns() - start)
    return times


def measure(subject: Subject, calls: int) -> Samples:
    rng = np.random.default_rng()
    is_fixed = rng.random((max(calls // subject.rows // ROUND, 1), ROUND)) < 0.5
    time_round(subject, is_fixed[0], rng)  # builds tables and warms the caches
    times = [time_round(subject, classes, rng) for classes in is_fixed]
    return Samples(np.array(times, dtype=np.float64), is_fixed)


def welch_t(a: NDArray[np.float64], b: NDArray[np.float64]) -> float:
    difference = a.mean() - b.mean()
    error = np.sqrt(a.var(ddof=1) / a.size + b.var(ddof=1) / b.size)
    if error == 0:  # a coarse clock
        return float(np.copysign(np.inf, difference)) if difference else 0.0
    return float(difference / error)


def largest_t(samples: Samples) -> float:
    """The largest |t| between the classes, among the calls up to each percentile of time.

    Interruptions make a few calls far slower, and the percentiles cut those off. The machine also
    drifts, so each time counts from its round's median. Neither step looks at the classes.
    """
    times = samples.nanoseconds - np.median(samples.nanoseconds, axis=1, keepdims=True)
    largest = 0.0
    for limit in np.percentile(times, PERCENTILES):
        kept = times <= limit
        fixed, random = times[kept & samples.is_fixed], times[kept & ~samples.is_fixed]
        if min(fixed.size, random.size) >= FEWEST_CALLS:
            largest = max(largest, abs(welch_t(fixed, random)))
    return largest


def resolution(samples: Samples) -> float:
    """The least delay, as a power of two of nanoseconds, that shows in this much noise.

    It is added to a new random half of the calls, so that a real leak does not count towards it.
    """
    half = np.random.default_rng(0).random(samples.is_fixed.shape) < 0.5
    for delay in 2.0 ** np.arange(24):
        if largest_t(Samples(samples.nanoseconds + delay * half, half)) > THRESHOLD:
            return float(delay)
    return np.inf


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("curves", nargs="*", default=["curve25519", "m506"], help="Montgomery ones")
    parser.add_argument("--calls", type=int, default=40_000, help="of each operation")
    options = parser.parse_args()
    curves = {curve.name: curve for curve in mont256.montgomery_curves()}
    if not curves.keys() >= set(options.curves):
        parser.error(f"each curve must be one of {', '.join(curves)}")

    print(f"Back end: {mont256.backend()}. A leak is |t| above {THRESHOLD}.")
    print(f"{'':<28}{'calls':>9}{'median us':>11}{'resolves ns':>13}{'|t|':>8}")
    failed = False
    for curve in map(curves.__getitem__, options.curves):
        for name, subject in subjects_on(curve).items():
            samples = measure(subject, options.calls)
            t, is_planted = largest_t(samples), name == PLANTED
            is_wrong = (t > THRESHOLD) != is_planted
            failed |= is_wrong
            verdict = ("  MISSED" if is_planted else "  LEAKS") if is_wrong else ""
            if min(samples.is_fixed.sum(), (~samples.is_fixed).sum()) < FEWEST_CALLS:
                failed, verdict = True, "  TOO FEW CALLS"
            print(
                f"{f'{curve.name}, {name}':<28}{samples.nanoseconds.size:9,}"
                f"{np.median(samples.nanoseconds) / 1000:11.1f}{resolution(samples):13,.0f}"
                f"{t:8.1f}{verdict}",
                flush=True,
            )
    return int(failed)


if __name__ == "__main__":
    gc.disable()  # its pauses would fall inside the calls
    with one_core():
        sys.exit(main())
