"""Running a function over many items on threads, which kernels let run side by side."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from ...core.runtime.kernels import large_stacks
from .budget import Cancelled, Watcher, run_watched, unwatched

T = TypeVar("T")
R = TypeVar("R")


class LargeStackExecutor(ThreadPoolExecutor):
    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        with large_stacks():  # threads start here
            return super().submit(fn, *args, **kwargs)


def core_count() -> int:
    usable = getattr(os, "sched_getaffinity", None)  # a container may allow fewer than the machine has
    return len(usable(0)) if usable else os.cpu_count() or 1


def in_order(
    work: Callable[[T, Watcher], R],
    items: Iterable[T],
    jobs: int,
    pool: Executor | None = None,
    watch: Watcher = unwatched,
) -> Generator[R, None, None]:
    """Results in the order of the items. Leaving early, as on Ctrl+C, cancels the work under way.

    Whatever `work` tells its watcher is passed on to `watch`, which may cancel it too.
    """
    if jobs == 1 and pool is None:
        yield from (work(item, watch) for item in items)
        return
    stopped = threading.Event()

    def watch_until_stopped(share: float) -> None:
        if stopped.is_set():
            raise Cancelled
        watch(share)

    pending: deque[Future[R]] = deque()
    pool = pool or LargeStackExecutor(jobs)
    try:
        for item in items:
            pending.append(pool.submit(run_watched, partial(work, item), watch_until_stopped))
            if len(pending) > 64 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        stopped.set()
        for future in pending:
            future.cancel()
        pool.shutdown()
