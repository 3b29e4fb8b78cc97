"""Runs the particle simulation away from the thread that asks for it."""

import threading
from collections.abc import Sequence
from concurrent.futures import Executor
from typing import TYPE_CHECKING

from .messages import FluidSetup, Orders, Particles

if TYPE_CHECKING:
    from .simulation import Fluid

_MOST_AT_ONCE = 300  # orders; enough for a seek to simulate a whole move
_MOST_BEHIND = 8  # orders that wait for a late worker
_WIDEST_GAP = 0.5  # seconds of dropped orders, past which the liquid is put back to rest


class FluidWorker:
    """Simulates on `background`, so that only that thread loads numba; without one, it simulates at once.

    Each order describes the whole scene, so the oldest can be dropped. A worker that falls behind therefore shows
    slower liquid in the present scene, and never an old scene.
    """

    def __init__(self, background: Executor | None) -> None:
        self.latest: Particles | None = None  # None from a restart until the worker has done it
        self._background = background
        self._lock = threading.Lock()
        self._setup: FluidSetup | None = None  # a restart that waits
        self._orders: list[Orders] = []
        self._gap = 0.0  # seconds dropped before those
        self._resting: Orders | None = None  # the scene in which the liquid has fallen asleep
        self._working = False
        self._error: Exception | None = None
        self._fluid: Fluid | None = None  # only the worker's thread uses it

    @property
    def busy(self) -> bool:
        """Raises, once, what the simulation raised. It then stands still until a restart."""
        with self._lock:
            error, self._error = self._error, None
            if error:
                raise error
            return self._working

    def restart(self, setup: FluidSetup) -> None:
        with self._lock:
            self._setup, self._orders, self._gap = setup, [], 0.0
            self.latest = self._resting = None
        self._start()

    def advance(self, orders: Sequence[Orders]) -> None:
        """Takes all the orders of one frame. Those that leave sleeping liquid as it is make no work."""
        with self._lock:
            if all(_same_scene(each, self._resting) for each in orders):
                return
            waiting, room = [*self._orders, *orders], min(max(len(orders), _MOST_BEHIND), _MOST_AT_ONCE)
            self._gap += sum(each.seconds for each in waiting[:-room])
            self._orders, self._resting = waiting[-room:], None
        self._start()

    def _start(self) -> None:
        with self._lock:
            if self._working:
                return
            self._working = True
        if self._background:
            self._background.submit(self._work)
        else:
            self._work()

    def _work(self) -> None:
        while True:
            with self._lock:
                setup, orders, gap = self._setup, self._orders, self._gap
                self._setup, self._orders, self._gap = None, [], 0.0
                if not (setup or orders):
                    self._working = False
                    return
            try:
                self._publish(self._simulate(setup, orders, gap), orders[-1] if orders else None)
            except Exception as error:  # noqa: BLE001  # `busy` raises it on the thread that asks
                with self._lock:
                    self._error, self._fluid, self.latest = error, None, None

    def _simulate(self, setup: FluidSetup | None, orders: Sequence[Orders], gap: float) -> Particles | None:
        if setup:
            from .simulation import Fluid, warm_up

            warm_up()
            self._fluid = Fluid(setup)
        if self._fluid is None:
            return None
        if gap > _WIDEST_GAP:
            self._fluid.reset(orders[0].poses, orders[0].holds)
        for each in orders:
            self._fluid.advance(each)
        return self._fluid.particles()

    def _publish(self, particles: Particles | None, last: Orders | None) -> None:
        with self._lock:
            if self._setup:  # they are of the board before it
                return
            self.latest = particles
            asleep = particles is None or not particles.animating
            if asleep and all(_same_scene(each, last) for each in self._orders):
                self._orders, self._gap, self._resting = [], 0.0, last


def _same_scene(one: Orders, other: Orders | None) -> bool:
    return other is not None and one[1:] == other[1:]
