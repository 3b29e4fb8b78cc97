"""Work off the interface thread. Whether a result is still wanted is decided here and nowhere else."""

import math
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QThread, QThreadPool, Signal, Slot

from ..core.runtime.kernels import STACK_SIZE
from ..solver.search.budget import Cancelled, Watcher, run_watched
from ..solver.search.threads import core_count

T = TypeVar("T")
Work = Callable[[Watcher], Any]  # runs on a worker
Done = Callable[[Any], None]  # gets its result on the interface thread
Progress = Callable[[float], None]  # gets the share done

_REPORT_EVERY = 0.1  # seconds


class _Ticket:
    wanted = True


class _PoolExecutor(Executor):
    def __init__(self, pool: QThreadPool) -> None:
        self._pool = pool

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(fn(*args, **kwargs))
                except Exception as error:  # noqa: BLE001  # raised again for whoever asks for the result
                    traceback.clear_frames(error.__traceback__)  # or they would hold on to a search's memory
                    future.set_exception(error)

        future: Future[T] = Future()
        self._pool.start(run)
        return future


class Jobs(QObject):
    """Two pools, so that the selected level and hints never queue behind a batch."""

    failed = Signal(object)  # an exception that escaped from a job
    _posted = Signal(object, object)  # a ticket, and what to call if it is still wanted

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._urgent = QThreadPool(self, maxThreadCount=8, stackSize=STACK_SIZE)
        self._batch = QThreadPool(self, maxThreadCount=core_count(), stackSize=STACK_SIZE)
        self._batch.setThreadPriority(QThread.Priority.LowPriority)
        self._closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def batch_pool(self) -> Executor:
        """For a job that spreads its work over every core."""
        return _PoolExecutor(self._batch)

    def urgent_pool(self) -> Executor:
        """For short work that the window is waiting for."""
        return _PoolExecutor(self._urgent)

    def close(self, patience: float = math.inf) -> bool:
        """Cancel everything, and wait for the workers."""
        self._closed = True
        return self.wait(patience)

    def wait(self, patience: float = math.inf) -> bool:
        """Whether the workers all finished within this many seconds."""
        deadline = time.monotonic() + patience
        while self._urgent.activeThreadCount() or self._batch.activeThreadCount():
            if time.monotonic() > deadline:
                return False
            time.sleep(0.002)
        return self._urgent.waitForDone() and self._batch.waitForDone()

    def start(self, ticket: _Ticket, work: Work, done: Done, progress: Progress | None, *, batch: bool) -> None:
        """`done` gets None after a failure, which is reported through `failed`."""
        reported = time.monotonic()

        def watch(share: float) -> None:
            nonlocal reported
            if self._closed or not ticket.wanted:
                raise Cancelled
            if progress and time.monotonic() - reported > _REPORT_EVERY:
                reported = time.monotonic()
                self._posted.emit(ticket, partial(progress, share))

        def run() -> None:
            result = None
            try:
                watch(0.0)
                result = run_watched(work, watch)
            except Cancelled:
                return
            except Exception as error:  # noqa: BLE001  # a job's boundary: reported, not swallowed
                self._posted.emit(_Ticket(), partial(self.failed.emit, error))
            self._posted.emit(ticket, partial(done, result))

        (self._batch if batch else self._urgent).start(run)

    @Slot(object, object)
    def _deliver(self, ticket: _Ticket, call: Callable[[], None]) -> None:
        # Cancelling cannot recall a result that is already queued.
        if ticket.wanted and not self._closed:
            call()


class JobSlot:
    """At most one job at a time: starting another cancels the one before."""

    def __init__(self, jobs: Jobs, *, batch: bool = False) -> None:
        self._jobs, self._batch = jobs, batch
        self._ticket: _Ticket | None = None

    @property
    def busy(self) -> bool:
        return self._ticket is not None

    def start(self, work: Work, done: Done, progress: Progress | None = None) -> None:
        def finish(result: Any) -> None:
            self._ticket = None
            done(result)

        self.cancel()
        self._ticket = _Ticket()
        self._jobs.start(self._ticket, work, finish, progress, batch=self._batch)

    def cancel(self) -> None:
        if self._ticket:
            self._ticket.wanted = False
            self._ticket = None
