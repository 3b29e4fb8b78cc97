"""The colour check."""

from typing import Any

from ...core.colour.clashes import ADVISED_DISTANCE, clashes, colours_of, encode_clashes
from ...core.game.registry import game_of
from .packs import Level

__all__ = ["color_clashes"]


def color_clashes(level: Level, *, min_distance: float = ADVISED_DISTANCE) -> list[dict[str, Any]] | None:
    """The pairs of its colours that are closer than this in some vision, the closest first. None if it has too many."""
    if not min_distance >= 0:
        raise ValueError("min_distance must be at least 0")
    colours = colours_of(game_of(level._pack), level._level.puzzle)
    return encode_clashes(clashes(colours, level._pack.palette, min_distance))
