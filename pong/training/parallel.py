"""Running shards on several workers without reading far ahead of them."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# A counting worker needs up to 350 MB, so this many stay under 2 GB.
_MOST_DEFAULT_WORKERS = 4


def default_workers() -> int:
    return min(os.cpu_count() or 1, _MOST_DEFAULT_WORKERS)


def run_shards(
    work: Callable[[Job], Result],
    jobs: Iterable[Job],
    workers: int,
    pool: Callable[[int], Executor] = ThreadPoolExecutor,
) -> Generator[Result, None, None]:
    """Yield each job's result, in order. One worker means this thread alone."""
    if workers == 1:
        yield from map(work, jobs)
        return
    executor = pool(workers)
    running: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            running.append(executor.submit(work, job))
            if len(running) > workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        executor.shutdown(cancel_futures=True)
