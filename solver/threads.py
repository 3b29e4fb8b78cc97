"""Running a function over many items on plain threads, which kernels let run side by side."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from .budget import Cancelled, Watcher, unwatched

T = TypeVar("T")
R = TypeVar("R")


def core_count() -> int:
    usable = getattr(os, "sched_getaffinity", None)  # a container may allow fewer than the machine has
    return len(usable(0)) if usable else os.cpu_count() or 1


def in_order(work: Callable[[T, Watcher], R], items: Iterable[T], jobs: int) -> Iterator[R]:
    """Results in the order of the items. Leaving early, as on Ctrl+C, cancels the work under way."""
    if jobs == 1:
        yield from (work(item, unwatched) for item in items)
        return
    stopped = threading.Event()

    def watch(_share: float) -> None:
        if stopped.is_set():
            raise Cancelled

    pending: deque[Future[R]] = deque()
    pool = ThreadPoolExecutor(jobs)
    try:
        for item in items:
            pending.append(pool.submit(work, item, watch))
            if len(pending) > 64 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)
