"""Runs the particle simulation away from the thread that asks for it."""

import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, Future
from functools import partial
from typing import TYPE_CHECKING, Any

from .fluid.orders import SHAPE_KEYS, Orders, Particles
from .vessel import Pose, Vessel

if TYPE_CHECKING:
    from .fluid.simulation import Fluid


class Pump:
    """Does its jobs in order: on `background`, which alone then loads numba, or without one at once."""

    def __init__(self, background: Executor | None) -> None:
        self.latest: Particles | None = None  # from when it last caught up
        self._background = background
        self._jobs: deque[Callable[[], None]] = deque()
        self._lock = threading.Lock()
        self._working = False
        self._worker: Future[None] | None = None
        self._fluid: Fluid | None = None
        self._made_for: tuple[Any, ...] = ()

    @property
    def busy(self) -> bool:
        """Raises, once, what the simulation raised."""
        worker = self._worker
        if worker and worker.done():
            self._worker = None
            worker.result()
        return self._working

    def restart(
        self,
        vessel: Vessel,
        unit: float,
        capacity: int,
        settings: Mapping[str, Any],
        poses: Sequence[Pose],
        holds: Sequence[int],
    ) -> None:
        def job() -> None:
            from .fluid.simulation import Fluid, warm_up

            shape = (vessel, unit, capacity, *(settings[key] for key in SHAPE_KEYS))
            if self._fluid is None or shape != self._made_for:
                warm_up()
                self._fluid, self._made_for = Fluid(vessel, unit, capacity, settings), shape
            self._fluid.settings = settings
            self._fluid.reset(poses, holds)

        with self._lock:
            self._jobs.clear()
        self._add(job)

    def advance(self, orders: Orders) -> None:
        self._add(partial(self._advance, orders))

    def _advance(self, orders: Orders) -> None:
        if self._fluid:
            self._fluid.advance(orders)

    def _add(self, job: Callable[[], None]) -> None:
        with self._lock:
            self._jobs.append(job)
            idle, self._working = not self._working, True
        if idle and self._background:
            self._worker = self._background.submit(self._work)
        elif idle:
            self._work()

    def _work(self) -> None:
        try:
            while job := self._next():
                job()
                if self._fluid and len(self._jobs) < 2:
                    self.latest = self._fluid.particles()
        except BaseException:
            self._fluid = self.latest = None
            self._working = False
            raise

    def _next(self) -> Callable[[], None] | None:
        with self._lock:
            self._working = bool(self._jobs)
            return self._jobs.popleft() if self._jobs else None
