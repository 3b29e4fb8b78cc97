"""The queue that lets a board run ahead of its picture."""

import math
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from typing import NamedTuple

from .timeline import Timeline

_Claims = frozenset[Hashable] | None  # None claims everything


@dataclass(eq=False)
class QueuedTimeline:
    claims: _Claims
    make: Callable[[], Timeline]


class _Running(NamedTuple):
    claims: _Claims
    timeline: Timeline


class TimelineQueue:
    """A cue starts once no earlier one claims any of the same things, and only then makes its timeline."""

    def __init__(self) -> None:
        self.waiting: list[QueuedTimeline] = []
        self._running: list[_Running] = []

    def __bool__(self) -> bool:
        return bool(self._running)

    @property
    def left(self) -> float:
        """Seconds until all that is running now has ended."""
        return max((entry.timeline.left for entry in self._running), default=0.0)

    def add(self, claims: Collection[Hashable] | None, make: Callable[[], Timeline]) -> QueuedTimeline:
        self.waiting.append(entry := QueuedTimeline(None if claims is None else frozenset(claims), make))
        self._start()
        return entry

    def withdraw(self, entry: QueuedTimeline) -> bool:
        """False if it has already started."""
        if entry not in self.waiting:
            return False
        self.waiting.remove(entry)
        self._start()
        return True

    def advance(self, seconds: float) -> None:
        while self._running:
            step = min(seconds, *(entry.timeline.left for entry in self._running))
            try:
                for entry in self._running:
                    entry.timeline.advance(step)
            finally:  # a timeline that raised is done, and must not hold up the rest
                self._running = [entry for entry in self._running if not entry.timeline.done]
                self._start()
            seconds -= step
            if seconds <= 0:
                return

    def finish(self) -> None:
        self.advance(math.inf)

    def kill(self) -> None:
        running, self._running, self.waiting = self._running, [], []
        for entry in running:
            entry.timeline.kill()

    def _start(self) -> None:
        earlier = [entry.claims for entry in self._running]
        for entry in list(self.waiting):
            if not any(entry.claims is None or other is None or entry.claims & other for other in earlier):
                self.waiting.remove(entry)
                self._running.append(_Running(entry.claims, timeline := entry.make()))
                timeline.advance(0)
            earlier.append(entry.claims)
