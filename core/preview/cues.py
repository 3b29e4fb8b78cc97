"""The queue that lets a board run ahead of its picture."""

import math
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from typing import NamedTuple

from .timeline import Timeline

_Claims = frozenset[Hashable] | None  # None claims everything


@dataclass(eq=False)
class Cue:
    claims: _Claims
    make: Callable[[], Timeline]


class _Running(NamedTuple):
    claims: _Claims
    timeline: Timeline


class Cues:
    """A cue starts once no earlier one claims any of the same things, and only then makes its timeline."""

    def __init__(self) -> None:
        self.waiting: list[Cue] = []
        self._running: list[_Running] = []

    def __bool__(self) -> bool:
        return bool(self._running)

    @property
    def left(self) -> float:
        """Seconds until all that is running now has ended."""
        return max((cue.timeline.left for cue in self._running), default=0.0)

    def add(self, claims: Collection[Hashable] | None, make: Callable[[], Timeline]) -> Cue:
        self.waiting.append(cue := Cue(None if claims is None else frozenset(claims), make))
        self._start()
        return cue

    def withdraw(self, cue: Cue) -> bool:
        """False if it has already started."""
        if cue not in self.waiting:
            return False
        self.waiting.remove(cue)
        self._start()
        return True

    def advance(self, seconds: float) -> None:
        while self._running:
            step = min(seconds, *(cue.timeline.left for cue in self._running))
            try:
                for cue in self._running:
                    cue.timeline.advance(step)
            finally:  # a timeline that raised is done, and must not hold up the rest
                self._running = [cue for cue in self._running if not cue.timeline.done]
                self._start()
            seconds -= step
            if seconds <= 0:
                return

    def finish(self) -> None:
        self.advance(math.inf)

    def kill(self) -> None:
        running, self._running, self.waiting = self._running, [], []
        for cue in running:
            cue.timeline.kill()

    def _start(self) -> None:
        earlier = [cue.claims for cue in self._running]
        for cue in list(self.waiting):
            if not any(cue.claims is None or other is None or cue.claims & other for other in earlier):
                self.waiting.remove(cue)
                self._running.append(_Running(cue.claims, timeline := cue.make()))
                timeline.advance(0)
            earlier.append(cue.claims)
