"""Boosters in any game. A game without the Boosters part has none left, and needs none."""

from collections.abc import Sequence
from typing import Any

from .interface import AnyGame


def boosters_left(game: AnyGame, position: Any) -> int:
    return game.boosters.left(position) if game.boosters else 0


def boosted(game: AnyGame, position: Any, boosters: int = 1) -> Any:
    return game.boosters.use(position, boosters) if game.boosters else position


def with_boosters(game: AnyGame, position: Any, boosters: int) -> Any:
    """The position with exactly this many boosters left, whatever the level allows."""
    return game.boosters.with_left(position, boosters) if game.boosters else position


def boosters_for(game: AnyGame, position: Any, moves: Sequence[Any]) -> int:
    """How many more boosters the moves use, as far as the position allows."""
    return game.boosters.needed(position, moves) if game.boosters else 0


def boosters_due(game: AnyGame, position: Any, route: Sequence[Any]) -> int:
    """How many to use now, to go on along this route."""
    return game.boosters.due(position, route) if game.boosters else 0


def encode_boosters(game: AnyGame, boosters: int) -> dict[str, Any]:
    """The booster count, as keys for a solvable verdict's JSON."""
    return {game.boosters.json_key: boosters} if game.boosters else {}
