"""Work off the interface thread. Whether a result is still wanted is decided here and nowhere else."""

import math
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QThread, QThreadPool, QTimer, Signal, Slot

from ..core.runtime.kernels import STACK_SIZE, this_thread
from ..solver.search.budget import Cancelled, Watcher, run_watched
from ..solver.search.threads import core_count

T = TypeVar("T")
Work = Callable[[Watcher], Any]  # runs on a worker
Done = Callable[[Any], None]  # gets its result on the interface thread
Progress = Callable[[float], None]  # gets the share done

_REPORT_EVERY = 0.1  # seconds
_LONGEST_HOLD = 0.1  # seconds


class _Ticket:
    wanted = True


class Lane(Enum):
    """Each has its own threads, so a job never queues behind those of another."""

    FIRST = auto()  # the selected level's verdict, which a hold does not stop
    URGENT = auto()
    BATCH = auto()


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
    """The threads, and a hold that keeps them from Python's lock while the window answers a stroke."""

    failed = Signal(object)  # an exception that escaped from a job
    _posted = Signal(object, object)  # a ticket, and what to call if it is still wanted

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        threads = {Lane.FIRST: 8, Lane.URGENT: 8, Lane.BATCH: core_count()}
        self._pools = {lane: QThreadPool(self, maxThreadCount=n, stackSize=STACK_SIZE) for lane, n in threads.items()}
        self._pools[Lane.BATCH].setThreadPriority(QThread.Priority.LowPriority)
        self._closed = False
        self._going, self._held_until = threading.Event(), 0.0
        self._going.set()
        self._put_off: dict[Callable[[], object], None] = {}
        self._hold = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._hold.timeout.connect(self._end_hold)
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def batch_pool(self) -> Executor:
        """For a job that spreads its work over every core."""
        return _PoolExecutor(self._pools[Lane.BATCH])

    def urgent_pool(self) -> Executor:
        """For short work that the window is waiting for."""
        return _PoolExecutor(self._pools[Lane.URGENT])

    def hold(self) -> None:
        """Jobs stand still at their next look at the watcher, until `release` or for a tenth of a second."""
        if not self._hold.isActive():
            self._held_until = time.monotonic() + _LONGEST_HOLD
            self._going.clear()
            self._hold.start(round(1000 * _LONGEST_HOLD))

    def release(self, ms: int) -> None:
        """End a hold within this long."""
        if self._hold.remainingTime() > ms:
            self._hold.start(ms)

    def after_hold(self, call: Callable[[], object]) -> None:
        """At once if there is none, and otherwise once, however often it is asked for."""
        if self._hold.isActive():
            self._put_off[call] = None
        else:
            call()

    def _end_hold(self) -> None:
        calls, self._put_off = self._put_off, {}
        self._going.set()
        for call in () if self._closed else calls:
            call()

    def _stand_still(self) -> None:
        """On a worker. The time does not count against a search's limit."""
        began = time.monotonic()
        self._going.wait(self._held_until - began)
        this_thread.waiting_seconds += time.monotonic() - began

    def close(self, patience: float = math.inf) -> bool:
        """Cancel everything, and wait for the workers."""
        self._closed = True
        return self.wait(patience)

    def wait(self, patience: float = math.inf) -> bool:
        """Whether the workers all finished within this many seconds."""
        self._going.set()
        deadline = time.monotonic() + patience
        while any(pool.activeThreadCount() for pool in self._pools.values()):
            if time.monotonic() > deadline:
                return False
            time.sleep(0.002)
        return all(pool.waitForDone() for pool in self._pools.values())

    def start(self, ticket: _Ticket, work: Work, done: Done, progress: Progress | None, lane: Lane) -> Future[Any]:
        """`done` gets None after a failure, which is reported through `failed`. The future gets what `done` will."""
        reported, future = time.monotonic(), Future[Any]()

        def watch(share: float) -> None:
            nonlocal reported
            if lane is not Lane.FIRST and not self._going.is_set():
                self._stand_still()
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
            future.set_result(result)

        self._pools[lane].start(run)
        return future

    @Slot(object, object)
    def _deliver(self, ticket: _Ticket, call: Callable[[], None]) -> None:
        # Cancelling cannot recall a result that is already queued.
        if ticket.wanted and not self._closed:
            call()


class JobSlot:
    """At most one job at a time: starting another cancels the one before."""

    def __init__(self, jobs: Jobs, *, batch: bool = False) -> None:
        self._jobs, self._lane = jobs, Lane.BATCH if batch else Lane.URGENT
        self._ticket: _Ticket | None = None

    @property
    def busy(self) -> bool:
        return self._ticket is not None

    def start(self, work: Work, done: Done, progress: Progress | None = None) -> None:
        self._start(work, done, progress, self._lane)

    def start_first(self, work: Work, done: Done, progress: Progress | None, patience: float) -> None:
        """Ahead of all other jobs. If it takes under `patience` seconds, `done` is called before this returns."""
        future = self._start(work, done, progress, Lane.FIRST)
        if wait([future], patience).done:
            self.cancel()  # the result that is queued
            done(future.result())

    def _start(self, work: Work, done: Done, progress: Progress | None, lane: Lane) -> Future[Any]:
        def finish(result: Any) -> None:
            self._ticket = None
            done(result)

        self.cancel()
        self._ticket = _Ticket()
        return self._jobs.start(self._ticket, work, finish, progress, lane)

    def cancel(self) -> None:
        if self._ticket:
            self._ticket.wanted = False
            self._ticket = None
