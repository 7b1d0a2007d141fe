"""Running the tasks of a search ahead on an executor, and giving their results in order.

Two rules keep a search from hanging. First, only a thread of our own touches the executor and its
futures, since Ctrl-C strikes the main thread alone and could leave one of their locks held there.
Second, that thread and every gp work only while the search holds its leash, and the search lets go
whenever the caller has control. So a search that is abandoned leaves nothing to wait for.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from ._leash import POLL_SECONDS, hold_leash, is_held

MOST_IN_FLIGHT = 128
_GRACE_SECONDS = 0.5  # for running tasks to finish, so that a pause wastes less of their work
_LAST_WAIT_SECONDS = 5  # for tasks to end. One on another machine may run on without us

Task = Callable[[range, str], list[Any] | None]  # gives None if its leash is not held
Report = tuple[range, list[Any]] | BaseException | None  # None when no span is left


def in_order(
    executor: Executor, task: Task, spans: Iterator[range], progress: Callable[[int], object]
) -> Iterator[Any]:
    """The items of task(span, leash) for each span."""
    feeder = _Feeder(executor, task, spans)
    while True:
        try:
            with hold_leash() as leash:
                (thread := Thread(target=feeder.run, args=[leash], daemon=True)).start()
                while (report := feeder.next_report()) and not report[1]:
                    progress(report[0].stop)
        finally:
            with suppress(NameError, RuntimeError):  # if the thread never started
                thread.join()
        if report is None:
            return
        yield from report[1]
        progress(report[0].stop)


class _Feeder:
    def __init__(self, executor: Executor, task: Task, spans: Iterator[range]) -> None:
        self._executor, self._task, self._spans = executor, task, spans
        self._window: dict[range, Future[Any] | None] = {}  # the spans not yet reported
        self._reports: SimpleQueue[Report] = SimpleQueue()
        self._workers_see_leash = True

    def next_report(self) -> tuple[range, list[Any]] | None:
        while True:
            with suppress(Empty):  # On Windows, Ctrl-C does not end a wait.
                report = self._reports.get(timeout=POLL_SECONDS)
                break
        if isinstance(report, BaseException):
            raise report
        return report

    def run(self, leash: str) -> None:
        """Reports each span up to the first with items, and leaves no task behind."""
        try:
            last: Report = self._feed(leash)
        except BaseException as error:
            last = error
        futures = filter(None, reversed(self._window.values()))
        running = [x for x in futures if not x.cancel() and not x.done()]
        wait(running, _GRACE_SECONDS if isinstance(last, tuple) else 0)
        self._reports.put(last)
        wait(running, _LAST_WAIT_SECONDS)
        self._window = {span: x if _has_result(x) else None for span, x in self._window.items()}

    def _feed(self, leash: str) -> Report:
        window = self._window
        while is_held(leash):
            window |= dict.fromkeys(islice(self._spans, MOST_IN_FLIGHT - len(window)))
            if not window:
                break
            for span in [span for span, future in window.items() if future is None]:
                theirs = leash if self._workers_see_leash else ""
                window[span] = self._executor.submit(self._task, span, theirs)
            span, first = next(iter(window.items()))
            if first is None or not wait([first], POLL_SECONDS).done:
                continue
            if (items := first.result()) is None:  # So the task ran on another machine.
                window[span], self._workers_see_leash = None, False
                continue
            del window[span]
            if items:
                return span, items
            self._reports.put((span, items))
        return None


def _has_result(future: Future[Any] | None) -> bool:
    if future is None or not future.done() or future.cancelled():
        return False
    return future.exception() is not None or future.result() is not None
