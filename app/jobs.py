"""Work off the interface thread. Whether a result is still wanted is decided here and nowhere else."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QThread, QThreadPool, Signal, Slot

from ..solver.budget import Cancelled, Watcher
from ..solver.threads import core_count

_REPORT_EVERY = 0.1  # seconds


class _Ticket:
    wanted = True


class Jobs(QObject):
    """Two pools, so that the selected level and hints never queue behind a batch."""

    failed = Signal(object)  # an exception that escaped from a job
    _posted = Signal(object, object)  # a ticket, and what to call if it is still wanted

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._urgent = QThreadPool(self, maxThreadCount=8)
        self._batch = QThreadPool(self, maxThreadCount=core_count())
        self._batch.setThreadPriority(QThread.Priority.LowPriority)
        self._closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def close(self) -> None:
        """Cancel everything and wait for the workers."""
        self._closed = True
        self.wait()

    def wait(self) -> None:
        for pool in (self._urgent, self._batch):
            while not pool.waitForDone(20):
                pass

    def start(
        self,
        ticket: _Ticket,
        work: Callable[[Watcher], Any],
        done: Callable[[Any], None],
        progress: Callable[[float], None] | None,
        *,
        batch: bool,
    ) -> None:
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
                result = work(watch)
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


class Lane:
    """At most one job at a time: starting another retires the one before."""

    def __init__(self, jobs: Jobs, *, batch: bool = False) -> None:
        self._jobs, self._batch = jobs, batch
        self._ticket: _Ticket | None = None

    @property
    def busy(self) -> bool:
        return self._ticket is not None

    def start(
        self,
        work: Callable[[Watcher], Any],
        done: Callable[[Any], None],
        progress: Callable[[float], None] | None = None,
    ) -> None:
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
