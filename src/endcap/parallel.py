"""Work on several trees, or blocks of customers, at once."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

THREADS_VARIABLE = "ENDCAP_THREADS"  # the command sets it where other methods keep the other cores busy
MOST_THREADS = 2  # each holds its own matrices, and more would mostly wait for Python's lock

Result = TypeVar("Result")


def in_parallel(work: Callable[..., Result], arguments: Iterable[tuple[Any, ...]]) -> Iterator[Result]:
    """The work's result for each tuple of arguments, in order. Only a few are read ahead."""
    threads = min(int(os.environ.get(THREADS_VARIABLE, MOST_THREADS)), MOST_THREADS)
    pending: deque[Future[Result]] = deque()
    # On small matrices, BLAS's own threads spend longer waiting for one another than working.
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(threads) as pool:
        for each in arguments:
            pending.append(pool.submit(work, *each))
            if len(pending) > 2 * (threads - 1):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
