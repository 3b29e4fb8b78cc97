"""Remembers something of each level that is slow to work out, such as whatever takes a hash."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from ..core.pack.model import Level

T = TypeVar("T")


class LevelMemo(Generic[T]):
    """It keeps one value for an id, which holds for that very `Level` object. Any thread may ask."""

    def __init__(self, work_out: Callable[[Level], T]) -> None:
        self._work_out = work_out
        self._known: dict[str, tuple[Level, T]] = {}

    def of(self, level: Level) -> T:
        known = self._known.get(level.id)
        if known is None or known[0] is not level:
            known = self._known[level.id] = level, self._work_out(level)
        return known[1]

    def last_of(self, level: Level) -> T | None:
        """With no work."""
        known = self._known.get(level.id)
        return known[1] if known and known[0] is level else None

    def drop(self, ids: Iterable[str] | None = None) -> None:
        """None for all."""
        if ids is None:
            self._known.clear()
        for level_id in ids or ():
            self._known.pop(level_id, None)
