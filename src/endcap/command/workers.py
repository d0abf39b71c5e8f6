"""Runs jobs side by side, each in a process of its own, as dbt and most of the fitting can use only one core."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, Self, TypeVar

from endcap.errors import InputError

Result = TypeVar("Result")
Report = Callable[[str], None]

# A forked worker starts with dbt loaded and warm, which saves it seconds. Only on Linux is that safe.
CAN_FORK = sys.platform == "linux"
_CONTEXT: Any = multiprocessing.get_context("fork" if CAN_FORK else "spawn")


class SideBySide(Generic[Result]):
    """A context that starts the jobs in order, `width` at a time. Leaving it stops any that still run.

    Until it asks for the results, the caller's own work takes one of the places. Whenever a job may start, the caller
    must have no DuckDB database open, since a fork would copy it without its threads.
    """

    def __init__(self, jobs: Mapping[str, Callable[[Report], Result]], width: int, on_report: Report) -> None:
        self._waiting, self._width, self._on_report = deque(jobs.items()), width, on_report
        self._running: dict[Any, tuple[str, multiprocessing.Process]] = {}  # by our end of its pipe

    def __enter__(self) -> Self:
        self._fill(self._width - 1)
        return self

    def __exit__(self, *error: object) -> None:
        for _, process in self._running.values():
            process.kill()
            process.join()

    def results(self) -> Iterator[tuple[str, Result]]:
        """Each job's, as it ends."""
        self._fill(self._width)
        while self._running:
            for pipe in wait(list(self._running)):
                name, process = self._running[pipe]
                kind, content = _receive(pipe, name)
                if kind == "report":
                    self._on_report(content)
                    continue
                process.join()
                if kind == "error":
                    raise content
                del self._running[pipe]
                self._fill(self._width)
                yield name, content

    def _fill(self, width: int) -> None:
        while self._waiting and len(self._running) < width:
            (name, job), (ours, theirs) = self._waiting.popleft(), _CONTEXT.Pipe(duplex=False)
            with theirs:
                process = _CONTEXT.Process(target=_work, args=(job, theirs, bool(self._running)))
                process.start()
            self._running[ours] = name, process


def _receive(pipe: Any, name: str) -> tuple[str, Any]:
    try:
        return pipe.recv()
    except EOFError:
        raise InputError(
            f"the process that built {name} died. If memory ran out, lower ENDCAP_MEMORY_LIMIT and run again."
        ) from None


def _work(job: Callable[[Report], Any], pipe: Connection, gives_way: bool) -> None:
    if gives_way and CAN_FORK:
        os.nice(2)  # so that the first job, which should be the longest, does not end alone
    gc.freeze()  # or each collection would visit, and so copy, all that the imports made
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it too, and stops its workers
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        pipe.send(("result", job(lambda text: pipe.send(("report", text)))))
    except (InputError, OSError) as error:
        pipe.send(("error", error))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
