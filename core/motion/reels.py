"""The show of a game whose moves can't overlap: a queue of whole moves, which hurries when it is behind."""

from abc import abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ..show import Show
from ..style import Style
from . import eases
from .ramps import Glide

R = TypeVar("R")

INSTANT = 1e-9
_MOST_HURRY = 8


@dataclass
class Showing(Generic[R]):
    """A reel played from one of its moments to another, perhaps backwards."""

    reel: R
    start: float
    end: float
    takes: float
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


S = TypeVar("S", bound=Showing[Any])
T = TypeVar("T")


class Showings(deque[S]):
    def hurry(self, place: int = 0) -> float:
        """Of the one at this place, once it is the first."""
        return min(len(self) - place, _MOST_HURRY)

    @property
    def left(self) -> float | None:
        return sum((each.takes - each.gone) / self.hurry(place) for place, each in enumerate(self)) if self else None


class ReelShow(Show, Generic[S, T]):
    """Shows its cues in turn, and a scene at rest when there are none. Its glides run beside them."""

    def __init__(self, style: Style, at_rest: Callable[[Any], T]) -> None:
        self.style, self._at_rest = style, at_rest
        self._cues = Showings[S]()
        self._rest: tuple[Any, T] | None = None

    @property
    def left(self) -> float | None:
        return self._cues.left

    @property
    def restless(self) -> bool:
        return bool(self._cues) or any(glide.moving for glide in self._glides)

    @property
    @abstractmethod
    def _glides(self) -> tuple[Glide, ...]: ...

    def _resting(self, position: Any) -> T:
        if self._rest is None or self._rest[0] is not position:
            self._rest = position, self._at_rest(position)
        return self._rest[1]

    def _pass(self, seconds: float) -> None:
        for glide in self._glides:
            glide.advance(seconds)
