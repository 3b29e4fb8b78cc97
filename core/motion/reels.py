"""A queue of whole moves to be shown, for a game whose moves can't overlap. It hurries when it is behind."""

from collections import deque
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from . import eases

R = TypeVar("R")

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


S = TypeVar("S", bound=Showing[Any])


class Showings(deque[S]):
    def hurry(self, place: int = 0) -> float:
        """Of the one at this place, once it is the first."""
        return min(len(self) - place, _MOST_HURRY)

    @property
    def left(self) -> float | None:
        return sum((each.takes - each.gone) / self.hurry(place) for place, each in enumerate(self)) if self else None
