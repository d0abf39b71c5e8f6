"""Several trees at once."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

WORKERS = min(os.cpu_count() or 1, 4)  # a tree of 2,000 items needs half a gigabyte

Result = TypeVar("Result")


def in_parallel(work: Callable[..., Result], trees: Iterable[tuple[Any, ...]]) -> Iterator[Result]:
    """The work's result for each tree, in order. Only a few trees are read ahead."""
    pending: deque[Future[Result]] = deque()
    # Most trees' matrices are so small that BLAS threads would spend longer waiting for one another than working.
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(WORKERS) as pool:
        for tree in trees:
            pending.append(pool.submit(work, *tree))
            if len(pending) > 2 * WORKERS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
