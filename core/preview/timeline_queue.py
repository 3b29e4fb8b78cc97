"""A queue of timelines, which lets the player move on while earlier moves are still being shown."""

import math
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass

from .timeline import Timeline


@dataclass(eq=False)
class QueuedTimeline:
    claims: frozenset[Hashable] | None  # what it animates; None for everything
    make: Callable[[], Timeline]


class TimelineQueue:
    """An entry starts once no earlier one claims any of the same things. Only then is its timeline made."""

    def __init__(self) -> None:
        self.waiting: list[QueuedTimeline] = []
        self._running: dict[QueuedTimeline, Timeline] = {}

    def __bool__(self) -> bool:
        return bool(self._running)

    @property
    def left(self) -> float:
        """Seconds until all that is running now has ended."""
        return max((timeline.left for timeline in self._running.values()), default=0.0)

    def add(self, claims: Collection[Hashable] | None, make: Callable[[], Timeline]) -> QueuedTimeline:
        self.waiting.append(entry := QueuedTimeline(None if claims is None else frozenset(claims), make))
        self._start()
        return entry

    def withdraw(self, entry: QueuedTimeline) -> bool:
        """Remove a waiting entry. False if it has already started."""
        if entry not in self.waiting:
            return False
        self.waiting.remove(entry)
        self._start()
        return True

    def advance(self, seconds: float) -> None:
        while timelines := list(self._running.values()):
            step = min(seconds, *(timeline.left for timeline in timelines))
            try:
                for timeline in timelines:
                    timeline.advance(step)
            finally:  # a timeline that raised is done, and must not hold up the rest
                self._running = {entry: timeline for entry, timeline in self._running.items() if not timeline.done}
                self._start()
            seconds -= step
            if seconds <= 0:
                return

    def finish(self) -> None:
        self.advance(math.inf)

    def kill(self) -> None:
        running, self._running, self.waiting = self._running, {}, []
        for timeline in running.values():
            timeline.kill()

    def _start(self) -> None:
        earlier = [entry.claims for entry in self._running]
        for entry in list(self.waiting):
            if not any(entry.claims is None or other is None or entry.claims & other for other in earlier):
                self.waiting.remove(entry)
                self._running[entry] = timeline = entry.make()
                timeline.advance(0)
            earlier.append(entry.claims)
