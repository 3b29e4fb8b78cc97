"""Noticing that a puzzle has been seen before."""

from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from ..game.interface import AnyGame

T = TypeVar("T")


class Seen(Generic[T]):
    """Puzzles, each with a note of where it was met. Fingerprints only narrow the exact comparison."""

    def __init__(self) -> None:
        self._alike: dict[tuple[str, Hashable], list[tuple[Any, T]]] = {}

    def add(self, game: AnyGame, puzzle: Any, where: T) -> T | None:
        """Where the same puzzle was first met; None, and remembered, if it is new."""
        first = self.find(game, puzzle, key := (game.key, game.rules.fingerprint(puzzle)))
        if first is None:
            self._alike.setdefault(key, []).append((puzzle, where))
        return first

    def find(self, game: AnyGame, puzzle: Any, key: tuple[str, Hashable] | None = None) -> T | None:
        alike = self._alike.get(key or (game.key, game.rules.fingerprint(puzzle)), ())
        return next((first for other, first in alike if game.rules.same_puzzle(puzzle, other)), None)
