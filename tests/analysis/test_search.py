"""The search for curves, on every kind of executor, and from the command."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path
from types import SimpleNamespace

import pytest
from gmpy2 import is_prime, legendre

from builds import require_tool
from mont256 import CURVE25519, M251, M506, Error, analysis
from mont256._cli.analysis import parse_number
from mont256.analysis._tasks import MOST_IN_FLIGHT
from mont256.reference._cubic import Cubic

pytestmark = pytest.mark.uninstrumented
SLOW_P = 2**1279 - 1  # each count takes minutes
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="lists processes through /proc")


@pytest.fixture(autouse=True)
def gp():
    require_tool("gp")


@pytest.mark.parametrize("p", [43, 47, 61, 257, 401, 419, 421, 431, 1009])
def test_the_search_equals_a_count_of_every_point(p):
    cofactor, expected = 4 if p % 4 == 3 else 8, []
    for A in range(6, p, 4):
        points = p + 1 + sum(legendre(u**3 + A * u * u + u, p) for u in range(p))
        order, twist_order = points // cofactor, (2 * p + 2 - points) // 4
        if (
            legendre(A * A - 4, p) == -1
            and points % cofactor == 0
            and is_prime(order)
            and is_prime(twist_order)
        ):
            base_u = next(u for u in range(p) if Cubic(p, A, 1, 0).has_order(u, order))
            expected.append((A, order, cofactor, twist_order, 4, base_u))
    assert list(map(astuple, analysis.search(p))) == expected


@pytest.mark.parametrize(("curve", "base_u"), [(M251, 2), (CURVE25519, 9)], ids=["m251", "25519"])
def test_the_published_curves_are_found(curve, base_u):
    [found] = analysis.search(curve.p, start=curve.A - 21, stop=curve.A + 1)
    assert astuple(found) == (curve.A, curve.order, curve.cofactor, curve.twist_order, 4, base_u)


@contextmanager
def dask_executor():
    from distributed import Client, LocalCluster

    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client.get_executor(pure=False)


EXECUTORS = {
    "threads": lambda: ThreadPoolExecutor(2),
    "processes": lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn")),
    "dask": dask_executor,
}


def running_gps(group):
    """`group` marks the environment of a test's own."""
    count = 0
    for process in Path("/proc").glob("[0-9]*"):
        try:
            is_gp = (process / "comm").read_text() == "gp\n"
            count += (
                is_gp
                and f"MONT256_TEST_GROUP={group}".encode() in (process / "environ").read_bytes()
            )
        except OSError:
            continue
    return count


def wait_until(condition, seconds=30):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.02)


@needs_proc
@pytest.mark.parametrize("kind", EXECUTORS)
def test_an_executor_gives_the_same_results_and_no_gp_outlives_an_interrupt(
    kind, monkeypatch, tmp_path
):
    monkeypatch.setenv("MONT256_TEST_GROUP", str(tmp_path))
    p, span, marks = 2**31 - 1, {"start": 1001, "stop": 20_000}, []

    with EXECUTORS[kind]() as executor:
        found = list(analysis.search(p, **span, executor=executor, progress=marks.append))
        assert len(found) >= 3
        assert found == list(analysis.search(p, **span))
        assert marks == [*range(1001 + 2048, 20_000, 2048), 20_000]

        with pytest.raises(KeyboardInterrupt), interrupted_when(lambda: running_gps(tmp_path) == 2):
            next(analysis.search(SLOW_P, executor=executor))
        wait_until(lambda: running_gps(tmp_path) == 0, seconds=10 if kind == "dask" else 0)


@contextmanager
def interrupted_when(condition):
    def interrupt():
        wait_until(condition)
        signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def test_only_a_thread_that_ctrl_c_cannot_strike_touches_the_executor():
    threads = set()

    class Watched(ThreadPoolExecutor):
        def submit(self, *arguments):
            threads.add(threading.current_thread())
            return super().submit(*arguments)

    with Watched(2) as executor:
        assert next(analysis.search(2**31 - 1, executor=executor)).A == 6222
    assert threads
    assert threading.main_thread() not in threads


def test_an_unfinished_search_leaves_no_task_and_resumes_in_order():
    futures = []

    def submit(*task):
        futures.append(pool.submit(*task))
        return futures[-1]

    with ThreadPoolExecutor(2) as pool:
        curves = analysis.search(2**31 - 1, executor=SimpleNamespace(submit=submit))
        for A in 6222, 13702, 16494:
            assert next(curves).A == A
            assert all(future.done() for future in futures)
    assert sum(future.cancelled() for future in futures) > MOST_IN_FLIGHT / 2


def test_a_task_that_starts_after_its_search_has_ended_runs_nothing():
    tasks = []

    def submit(*task):
        tasks.append(task)
        future = Future()
        future.set_exception(RuntimeError("a worker is lost"))
        return future

    with pytest.raises(RuntimeError, match="lost"):
        next(analysis.search(2**31 - 1, executor=SimpleNamespace(submit=submit)))
    function, *arguments = tasks[-1]
    assert function(*arguments) is None


def test_workers_on_another_machine_find_the_same_curves():
    def submit(task, span, leash):
        return pool.submit(task, span, leash and f"{leash}-is-not-here")

    with ThreadPoolExecutor(2) as pool:
        curves = analysis.search(2**31 - 1, stop=15_000, executor=SimpleNamespace(submit=submit))
        assert [found.A for found in curves] == [6222, 13702]


@needs_proc
@pytest.mark.parametrize("executor", ["None", "pool"])
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGKILL"])
def test_a_program_that_is_stopped_leaves_no_gp_and_no_file(name, executor, tmp_path):
    script = f"""
import concurrent.futures, mont256
with concurrent.futures.ThreadPoolExecutor(2) as pool:
    curves = mont256.analysis.search({SLOW_P}, executor={executor})
    next(curves)
"""
    variables = {"MONT256_TEST_GROUP": str(tmp_path), "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], env=os.environ | variables) as program:
        wait_until(lambda: running_gps(tmp_path))
        program.send_signal(getattr(signal, name))
        assert program.wait(30) == -getattr(signal, name)
    wait_until(lambda: running_gps(tmp_path) == 0, seconds=10)
    assert list(tmp_path.iterdir()) == []


def test_the_tasks_in_flight_are_bounded():
    futures = []

    def submit(*task):
        futures.append(Future())  # which never ends
        return futures[-1]

    with pytest.raises(KeyboardInterrupt), interrupted_when(lambda: len(futures) >= MOST_IN_FLIGHT):
        next(analysis.search(2**31 - 1, executor=SimpleNamespace(submit=submit)))
    assert [future.cancelled() for future in futures] == [True] * MOST_IN_FLIGHT


def test_bad_arguments_are_named(monkeypatch, tmp_path):
    for p, cause in (2**251 - 7, "composite"), (7, "at least 29"):
        with pytest.raises(ValueError, match=cause):
            analysis.search(p)
    with pytest.raises(TypeError, match="p must be an integer"):
        analysis.search("2^251-9; quit")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Error, match="apt-get install pari-gp"):
        analysis.search(M251.p)
    (tmp_path / "gp").write_text("#!/bin/sh\necho out of memory >&2; exit 3\n")
    (tmp_path / "gp").chmod(0o755)
    with pytest.raises(Error, match="status 3: out of memory"):
        next(analysis.search(M251.p))


def test_a_prime_is_parsed_and_never_evaluated(tool):
    for text in (
        "2^448-2^224-1",
        " 2**448 - 2**224 - 1 ",
        str(2**448 - 2**224 - 1),
        hex(2**448 - 2**224 - 1),
    ):
        assert parse_number(text, "PRIME") == 2**448 - 2**224 - 1
    for text in "", "2^", "2^251--9", "9^9^9", "2^99999", "exit()", "2^251-9;quit", "9" * 5000:
        with pytest.raises(ValueError, match="PRIME must be"):
            parse_number(text, "PRIME")
    assert "composite" in tool("mont256 search 2^251-7", status=2)


def test_the_commands(tool):
    found = tool("mont256 search 2^31-1 --stop 9000 --jobs 2").decode().splitlines()
    assert [line.split()[0] for line in found] == [
        f"A={f.A}" for f in analysis.search(2**31 - 1, stop=9000)
    ]
    assert tool("mont256 audit m506").decode() == f"{analysis.audit(M506)}\n"


@needs_proc
@pytest.mark.parametrize("send", ["kill", "killpg"], ids=["process", "group"])
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_an_interrupted_command_says_where_to_resume(send, name, tmp_path):
    with subprocess.Popen(
        [sys.executable, "-m", "mont256", "search", "2^1279-1", "--start=99", "--jobs=2"],
        env=os.environ | {"MONT256_TEST_GROUP": str(tmp_path)},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as command:
        wait_until(lambda: running_gps(tmp_path) == 2)
        getattr(os, send)(command.pid, getattr(signal, name))
        assert command.communicate(timeout=30)[1].startswith(
            "mont256: interrupted; resume with --start "
        )
    assert (command.returncode, running_gps(tmp_path)) == (2, 0)
