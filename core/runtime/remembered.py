"""A cache for a function that is called millions of times."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Remembered(dict[K, V]):
    """A function's results by its argument. It forgets them all when it is full.

    With many entries it is quicker than `lru_cache`, which relinks several scattered ones on each hit.
    """

    def __init__(self, function: Callable[[K], V], most: int) -> None:
        self._function, self._most = function, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._function(key)
        return value
