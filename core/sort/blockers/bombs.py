"""Bombs. One is tied to a slot, and must be uncovered in time."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ...colour.palette import Palette
from ...game.editing import Field, Knob, Problem, Spot, Tool
from ...runtime.words import count
from ..level import Bomb, SortLevel, Tube
from .base import MAX_NUMBER, Blocker, Range, menu_entry, tube_at, warning
from .unit_blockers import last_slot, units_on

_SPARE = 3  # moves that a new bomb allows for each one that uncovering it takes


class Bombs(Blocker):
    label = "Bomb"

    def __init__(self) -> None:
        hint = "Click a unit to give it a bomb, or to take it away. Drag a bomb to move it."
        self.tools = [Tool("bomb", "Bomb", "bomb", "O", hint, _place, pair=True, stamp=True)]
        about = "Uncover its unit within a number of moves, or lose."
        self.menu = [menu_entry("bomb", self.label, "bomb", about, _toggle, self.is_on)]
        knob = Knob("bombMoves", "Bomb in tube {} allows", 1, 1, MAX_NUMBER, unit=" moves")
        self.fields = [Field(knob, lambda *at: (bomb := _bomb_near(*at)) and bomb.moves, _with_moves, optional=True)]

    def is_on(self, tube: Tube) -> bool:
        return bool(tube.bombs)

    def ranges(self, level: SortLevel, tube: Tube) -> Iterator[Range]:
        for bomb in tube.bombs:
            yield "a bomb in slot", bomb.slot, 0, last_slot(level, tube)
            yield "a bomb whose number of moves is", bomb.moves, 1, MAX_NUMBER

    def warnings(self, level: SortLevel, palette: Palette) -> Iterator[Problem]:
        for column, tube in enumerate(level.tubes):
            for bomb in tube.bombs[:8]:
                what, spots = f"the bomb in tube {column + 1}", [Spot(column, bomb.slot)]
                if bomb.slot >= len(tube.units) - 1:
                    yield warning(f"{what} has no unit above it, so it is defused from the start", spots)
                elif (least := moves_to_uncover(level, tube, bomb.slot)) > bomb.moves:
                    text = f"{what} goes off after {count(bomb.moves, 'move')}, but uncovering it takes {least}"
                    yield warning(text, spots, serious=True)

    def identity(self, level: SortLevel, tube: Tube) -> tuple[Hashable, Sequence[int]]:
        return frozenset((bomb.slot, bomb.moves) for bomb in tube.bombs), ()


def moves_to_uncover(level: SortLevel, tube: Tube, slot: int) -> int:
    """At least."""
    above = tube.units[slot + 1 :]
    return len(list(groupby(above))) if level.whole_runs else len(above)


def _fresh(level: SortLevel, tube: Tube, slot: int) -> Bomb:
    return Bomb(slot, _SPARE * (1 + moves_to_uncover(level, tube, slot)))


def _toggle(level: SortLevel, tube: Tube) -> Tube:
    return replace(tube, bombs=() if tube.bombs else tuple(_fresh(level, tube, slot) for slot in tube.filled[:1]))


def _place(level: SortLevel, path: Sequence[Spot], _brush: int) -> SortLevel:
    """A drag from a bomb moves it, or swaps two."""
    spots = units_on(level, (path[0], path[-1]))
    if len(spots) < 2:
        return level
    start, end = spots
    taken, there = ([bomb for bomb in level.tubes[column].bombs if bomb.slot == slot] for column, slot in spots)
    if taken and end != start:
        return _with_bombs(_with_bombs(level, start, there), end, taken)
    if taken or not there:
        return _with_bombs(level, end, [] if taken else [_fresh(level, level.tubes[end.column], end.row)])
    return level


def _with_bombs(level: SortLevel, spot: Spot, bombs: Sequence[Bomb]) -> SortLevel:
    """In place of any that the unit has."""
    tube = level.tubes[spot.column]
    staying, placed = [b for b in tube.bombs if b.slot != spot.row], [replace(b, slot=spot.row) for b in bombs]
    return level.with_tube(spot.column, replace(tube, bombs=(*staying, *placed)))


def _bomb_near(level: SortLevel, cursor: Spot) -> Bomb | None:
    tube = tube_at(level, cursor)
    return tube and min(tube.bombs, key=lambda bomb: abs(bomb.slot - cursor.row), default=None)


def _with_moves(level: SortLevel, cursor: Spot, moves: int) -> SortLevel:
    tube, nearest = level.tubes[cursor.column], _bomb_near(level, cursor)
    bombs = tuple(replace(bomb, moves=moves) if bomb is nearest else bomb for bomb in tube.bombs)
    return level.with_tube(cursor.column, replace(tube, bombs=bombs))
