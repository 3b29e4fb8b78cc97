"""A level's goal, and the target: a tall pour-in-only tube for one colour, which is the goal."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...colour.palette import Palette
from ...game.editing import Problem
from ..level import MAX_CAPACITY, SortLevel, Tube
from . import base
from .base import Blocker, level_entry
from .feasibility import why_never_complete
from .gate_edits import without_gate
from .gates import POUR_IN_ONLY


class Goals(Blocker):
    """It belongs to the level, and so is on no tube."""

    def __init__(self) -> None:
        target = "A tall tube that takes one colour and gives nothing back. Filling it wins."
        goal = "The level is won once the goal tubes are complete, whatever the others hold."
        self.menu = [
            level_entry("target", "Target", "bullseye-arrow", target, _toggle_target, is_target),
            level_entry("goal", "Goal", "flag-checkered", goal, _toggle_goal, lambda level, i: i in level.goal),
        ]

    def is_on(self, tube: Tube) -> bool:
        return False

    def labels(self, level: SortLevel) -> Iterable[str]:
        return {"Target" if is_target(level, index) else "Goal" for index in level.goal}

    def errors(self, level: SortLevel) -> Iterable[Problem]:
        return base.bad_tube_numbers(level, "the goal", level.goal)

    def warnings(self, level: SortLevel, palette: Palette) -> Iterator[Problem]:
        counts = level.counts()
        for index in level.goal:
            if why := why_never_complete(level, index, counts):
                yield base.warning(palette.naming(why), base.all_slots(level, index), serious=True)


def is_target(level: SortLevel, index: int) -> bool:
    tube = level.tubes[index] if index in level.goal and 0 <= index < len(level.tubes) else Tube()
    return tube.accepts is not None and tube.gate is not None and tube.gate.kind is POUR_IN_ONLY


def target_for(tube: Tube, colour: int, units: int) -> Tube:
    """`units` is how many of the colour the level has."""
    return replace(tube, capacity=units, accepts=colour, gate=POUR_IN_ONLY.gate())


def _toggle_goal(level: SortLevel, index: int) -> SortLevel:
    others = tuple(each for each in level.goal if each != index)
    return replace(level, goal=others if index in level.goal else (*others, index))


def _toggle_target(level: SortLevel, index: int) -> SortLevel:
    """A new target is for the colour at its bottom, or else the most plentiful that no other target has."""
    if is_target(level, index):
        tube = level.tubes[index]
        capacity = tube.capacity if len(tube.units) > level.capacity else None
        return _toggle_goal(level.with_tube(index, replace(tube, capacity=capacity, accepts=None, gate=None)), index)
    level, counts = without_gate(level, index), level.counts()
    tube, taken = level.tubes[index], {level.tubes[i].accepts for i in level.goal if is_target(level, i)}
    free = (colour for colour, _ in counts.most_common() if colour not in taken)
    colour = tube.lowest_colour or next(free, 1)
    units = min(max(counts[colour] or 2 * level.capacity, len(tube.units), 1), MAX_CAPACITY)
    level = level.with_tube(index, target_for(tube, colour, units))
    return level if index in level.goal else _toggle_goal(level, index)
