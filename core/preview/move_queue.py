"""The show of a game whose moves can't overlap: a queue of whole moves, which speeds up when it is behind."""

import math
from abc import abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeVar

from ..game.session import Event, EventKind
from ..pack.style import Style
from . import eases
from .show import Show

INSTANT = 1e-9  # seconds
_MOST_SPEED_UP = 8


@dataclass
class AnimatedValue:
    """A number that eases towards a target."""

    target: float = 0.0
    start: float = 0.0
    takes: float = 0.0
    gone: float = 0.0

    @property
    def moving(self) -> bool:
        return self.gone < self.takes

    @property
    def share(self) -> float:
        return self.gone / self.takes if self.moving else 1.0

    @property
    def value(self) -> float:
        return eases.mix(self.start, self.target, eases.out_cubic(self.share)) if self.moving else self.target

    def move_to(self, target: float, takes: float) -> None:
        if target != self.target:
            self.start, self.target, self.takes, self.gone = self.value, target, takes, 0.0

    def run(self, takes: float) -> None:
        """Start it as a timer, whose progress is `share`."""
        self.takes, self.gone = takes, 0.0

    def advance(self, seconds: float) -> None:
        self.gone = min(self.gone + seconds, self.takes)


class MoveAnimation(Protocol):
    """One move, as a picture for any moment from 0 to its length."""

    length: float

    def at(self, time: float) -> Any: ...


A = TypeVar("A", bound=MoveAnimation)
S = TypeVar("S")  # a game's scene


@dataclass
class QueuedMove(Generic[A]):
    """An animation to play from one time in it to another, perhaps backwards."""

    animation: A
    start: float  # these two are times within the animation
    end: float
    takes: float  # these two are seconds, before any speeding up
    gone: float = 0.0

    @property
    def time(self) -> float:
        return eases.mix(self.start, self.end, self.gone / self.takes) if self.takes else self.end

    @property
    def rewinds(self) -> bool:
        return self.end < self.start

    @property
    def over(self) -> bool:
        return self.gone >= self.takes - INSTANT


class MoveQueueShow(Show, Generic[A, S]):
    """Plays queued moves in turn, and shows the position at rest when there are none."""

    shows_aim = True

    def __init__(self, style: Style, position: Any, at_rest: Callable[[Any], S]) -> None:
        self.style, self.position = style, position  # the session's position, which the picture may not have reached
        self.hinted: Any = None
        self.pulse, self._shake = AnimatedValue(), AnimatedValue()  # timers, for a hint and for a refused move
        self._queue: deque[QueuedMove[A]] = deque()
        self._at_rest = lru_cache(maxsize=1)(at_rest)

    @abstractmethod
    def _animate(self, before: Any, move: Any, after: Any) -> A: ...

    @abstractmethod
    def _move_on(self) -> None:
        """Drop the finished moves, and send the nozzle or the tool to where it is wanted now."""

    def _duration(self, animation: A) -> float:
        return animation.length

    @property
    def scene(self) -> S:
        return self._queue[0].animation.at(self._queue[0].time) if self._queue else self._at_rest(self.position)

    @property
    def left(self) -> float | None:
        lefts = [(queued.takes - queued.gone) / self._speed_up(place) for place, queued in enumerate(self._queue)]
        return sum(lefts) if lefts else None

    @property
    def animating(self) -> bool:
        return bool(self._queue) or any(value.moving for value in self._values())

    def hear(self, event: Event, position: Any) -> None:
        match event.kind:
            case EventKind.RESTARTED:
                self.build(position)
            case EventKind.MOVED:
                animation = self._animate(self.position, event.move, position)
                self._queue.append(QueuedMove(animation, 0, animation.length, self._duration(animation)))
                self.hinted = None
            case EventKind.UNDONE:
                self._rewind(position, event.move)
                self.hinted = None
            case EventKind.REFUSED:
                self._shake.run(self.style["invalidDuration"])
        self.position = position
        self._move_on()

    def hint(self, move: Any) -> None:
        self.hinted = move
        self.pulse.run(self.style["hintDuration"])

    def finish(self) -> None:
        while self._queue:
            self._queue[0].gone = self._queue[0].takes
            self._move_on()
        self._move_on()
        self._advance_values(math.inf)

    def _speed_up(self, place: int = 0) -> float:
        """How many times faster the move at this place in the queue will play."""
        return min(len(self._queue) - place, _MOST_SPEED_UP)

    def _rewind(self, before: Any, move: Any) -> None:
        """Play an undone move backwards from as far as it has come. One that has not begun is never shown."""
        if self._queue and not self._queue[-1].rewinds:
            queued = self._queue.pop()
            animation, reached = queued.animation, queued.time
        else:
            animation = self._animate(before, move, self.position)
            reached = animation.length
        if reached:
            self._queue.append(QueuedMove(animation, reached, 0, min(self.style["rewindDuration"], reached)))

    def _values(self) -> list[AnimatedValue]:
        return [each for each in vars(self).values() if isinstance(each, AnimatedValue)]

    def _advance_values(self, seconds: float) -> None:
        for value in self._values():
            value.advance(seconds)
