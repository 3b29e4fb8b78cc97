"""What the picture says of a move that has not been made."""

from functools import lru_cache
from typing import NamedTuple

from .. import rules
from ..level import Chamber, Move, ToolKind, slab_of
from .layout import Layout
from .scene import Pose, Scene, at_rest
from .water_paths import MOUTH

_MOST_FORESEEN = 1500  # measures: settling more could hold up the pointer


class Guide(NamedTuple):
    move: Move
    pose: Pose
    slab: range  # empty for a jar
    outcome: Scene | None


def perch(chamber: Chamber, move: Move, layout: Layout) -> float:
    """The height at which a tool waits."""
    return layout.rows + MOUTH if move.tool is ToolKind.JAR else chamber.stone[move.column]


def guide(chamber: Chamber, move: Move, pose: Pose, *, foresee: bool) -> Guide:
    slab = range(0) if move.tool is ToolKind.JAR else slab_of(chamber.stone, move.column)
    foresee = foresee and (not slab or sum(chamber.water) <= _MOST_FORESEEN)
    return Guide(move, pose, slab, _outcome(chamber, move) if foresee else None)


@lru_cache(maxsize=8)
def _outcome(chamber: Chamber, move: Move) -> Scene:
    return at_rest(rules.play(chamber, [move]))
