"""The show of a game whose moves can't overlap: a queue of whole moves, which hurries when it is behind."""

from abc import abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from ..pack.style import Style
from . import eases
from .ramps import AnimatedValue
from .show import Show

INSTANT = 1e-9  # seconds
_MOST_SPEED_UP = 8


class MoveAnimation(Protocol):
    """One move, as a picture for any moment from 0 to its length."""

    length: float

    def at(self, time: float) -> Any: ...


A = TypeVar("R", bound=MoveAnimation)
S = TypeVar("S")  # a game's scene


@dataclass
class QueuedMove(Generic[A]):
    """A reel played from one of its moments to another, perhaps backwards."""

    animation: A
    start: float  # these two are the reel's moments
    end: float
    takes: float  # these two are seconds, unhurried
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
    """Shows its cues in turn, and a scene at rest when there are none. Its glides run beside them."""

    shows_aim = True

    def __init__(self, style: Style, at_rest: Callable[[Any], S]) -> None:
        self.style, self._at_rest = style, at_rest
        self._queue: deque[QueuedMove[A]] = deque()
        self._rest: tuple[Any, S] | None = None  # a position, and its scene at rest

    @property
    def left(self) -> float | None:
        lefts = [(queued.takes - queued.gone) / self._speed_up(place) for place, queued in enumerate(self._queue)]
        return sum(lefts) if lefts else None

    @property
    def animating(self) -> bool:
        return bool(self._queue) or any(glide.moving for glide in self._values)

    def check(self, position: Any) -> None:
        """Every board that a file may hold can be drawn."""

    @property
    @abstractmethod
    def _values(self) -> tuple[AnimatedValue, ...]: ...

    def _speed_up(self, place: int = 0) -> float:
        """How many times faster the cue at this place plays, once it is the first."""
        return min(len(self._queue) - place, _MOST_SPEED_UP)

    def _scene(self, position: Any) -> S:
        """The first cue's, or else the position at rest."""
        if self._queue:
            return self._queue[0].animation.at(self._queue[0].time)
        if self._rest is None or self._rest[0] is not position:
            self._rest = position, self._at_rest(position)
        return self._rest[1]

    def _take_back(self, make_animation: Callable[[], A]) -> None:
        """A move runs back from as far as it has come. One that has not begun is never shown."""
        if self._queue and not self._queue[-1].rewinds:
            queued = self._queue.pop()
            animation, reached = queued.animation, queued.time
        else:
            animation = make_animation()
            reached = animation.length
        if reached:
            self._queue.append(QueuedMove(animation, reached, 0, min(self.style["rewindDuration"], reached)))

    def _advance_values(self, seconds: float) -> None:
        for glide in self._values:
            glide.advance(seconds)
