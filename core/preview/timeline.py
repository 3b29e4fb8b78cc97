"""Timelines: animation steps, each with a start, a duration and an ease."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, Self

from .eases import Ease, linear

Apply = Callable[[float], object]

_ROUNDING = 1e-9  # seconds


class _Step(NamedTuple):
    start: float
    end: float
    ease: Ease
    apply: Apply


class Timeline:
    """Steps end in the same order however time is sliced.

    An ease may round to its last value early, so what must happen only once belongs in a `call`.
    """

    def __init__(self) -> None:
        self.duration = 0.0
        self.time = 0.0
        self.done = False
        self._steps: list[_Step] = []
        self._last_start = 0.0
        self._on_complete: list[Callable[[], object]] = []
        self._on_abort: list[Callable[[], object]] = []

    def append(self, duration: float, ease: Ease, apply: Apply) -> Self:
        """Add a step after all the others."""
        return self.insert(self.duration, duration, ease, apply)

    def join(self, duration: float, ease: Ease, apply: Apply) -> Self:
        """Add a step that starts with the one added last."""
        return self.insert(self._last_start, duration, ease, apply)

    def insert(self, at: float, duration: float, ease: Ease, apply: Apply) -> Self:
        """Add a step that starts this many seconds in."""
        if not math.isfinite(at + duration):
            raise ValueError(f"a step can't start at {at} seconds and take {duration}")
        self._steps.append(_Step(at, at + duration, ease, apply))
        self._steps.sort(key=lambda step: step.start)
        self._last_start, self.duration = at, max(self.duration, at + duration)
        return self

    def call(self, callback: Callable[[], object], at: float | None = None) -> Self:
        """Add one call, at a given time or else after all the steps."""
        return self.insert(self.duration if at is None else at, 0, linear, lambda _: callback())

    def then(self, other: "Timeline") -> Self:
        """Append the steps of another timeline, which has not been played."""
        at = self.duration
        self._steps += [step._replace(start=at + step.start, end=at + step.end) for step in other._steps]
        self._steps.sort(key=lambda step: step.start)
        self._last_start, self.duration = at, at + other.duration
        self._on_complete += other._on_complete
        self._on_abort += other._on_abort
        return self

    def on_complete(self, callback: Callable[[], object]) -> Self:
        self._on_complete.append(callback)
        return self

    def on_abort(self, callback: Callable[[], object]) -> Self:
        """Add a callback for when it is killed before its end, or a step raises."""
        self._on_abort.append(callback)
        return self

    @property
    def left(self) -> float:
        return self.duration - self.time

    def advance(self, seconds: float) -> None:
        if self.done:
            return
        self.time = self.duration if seconds >= self.left - _ROUNDING else self.time + seconds
        try:
            for moment in sorted({step.end for step in self._steps if step.end < self.time} | {self.time}):
                self._show(moment)
        except Exception:
            self.kill()
            raise
        if not self._steps:
            self._end(self._on_complete)

    def kill(self, *, complete: bool = False) -> None:
        if complete:
            self.advance(self.left)
        else:
            self._end(self._on_abort)

    def _show(self, moment: float) -> None:
        reached = moment + _ROUNDING
        for start, end, ease, apply in self._steps:
            if start <= reached and not self.done:
                apply(ease(1.0 if reached >= end else max(moment - start, 0) / (end - start)))
        self._steps = [step for step in self._steps if step.end > reached]

    def _end(self, callbacks: list[Callable[[], object]]) -> None:
        if not self.done:
            self.done = True
            for callback in callbacks:
                callback()


def tween(target: Any, name: str, end: float, start: float | None = None) -> Apply:
    """A step that takes an attribute to `end`, from `start` or else from what it is now."""
    first = getattr(target, name) if start is None else start
    return lambda share: setattr(target, name, end if share == 1 else first + (end - first) * share)
