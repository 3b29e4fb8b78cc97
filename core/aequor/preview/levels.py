"""How high the water is drawn. The rules let a course stay partly filled, and the picture spreads it out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...preview.eases import ramp
from ...preview.vessel import Floats
from ..level import Chamber, run_of


def levels_of(chamber: Chamber) -> Floats:
    """Each column's surface, in rows. Where it is dry, this is the stone's top."""
    stone, tops = np.array(chamber.stone), np.array(chamber.tops)
    levels = stone.astype(float)
    for row in range(stone.min(), tops[tops > stone].max(initial=0)):
        free = stone <= row
        runs = np.cumsum(~free)[free]
        levels[free] += np.bincount(runs, tops[free] > row)[runs] / np.bincount(runs)[runs]
    return levels


def beads_of(stone: Floats, tops: Floats, levels: Floats) -> Floats:
    """For each column of a partly filled course: x, height, how plain its bead is, and 1 if it holds a measure."""
    filled = levels % 1
    plain = ramp(np.minimum(filled, 1 - filled), 1 / (len(stone) + 1)) * ramp(levels - stone, 1 / (len(stone) + 1))
    held = np.clip(tops - np.floor(levels), 0, 1)
    return np.column_stack([np.arange(len(stone)) + 0.5, levels, plain, held]).astype(float)[plain > 1e-3]


class Step(NamedTuple):
    """A measure leaves a cell, or arrives in one."""

    start: float
    takes: float
    column: int
    row: int

    def ended_by(self, time: float) -> "Step":
        return self if self.start + self.takes <= time else self._replace(takes=time - self.start)


class LevelChange:
    """The levels through one move. A measure lowers the whole course that it leaves, and raises the one it joins."""

    def __init__(
        self,
        before: Chamber,
        after: Chamber,
        leaving: Sequence[Step],
        arriving: Sequence[Step],
        rest: tuple[float, float],
    ) -> None:
        """`rest` is a start and a duration, for whatever change the steps leave over."""
        self._before, cut = levels_of(before), np.subtract(before.stone, after.stone)
        self._steps = np.reshape([step[:2] for step in (*leaving, *arriving)], (-1, 2))
        self._spreads = np.zeros((len(self._steps), before.width))
        steps = [(step, before, -1) for step in leaving] + [(step, after, 1) for step in arriving]
        for spread, (step, chamber, sign) in zip(self._spreads, steps, strict=True):
            run = run_of(chamber.stone, step.column, step.row)
            spread[run.start : run.stop] = sign / len(run)
        self._bared = cut * (self._before == before.stone)  # a dry slab's surface is its stone
        self._left = levels_of(after) - self._before + self._bared - self._spreads.sum(axis=0)
        self._rest = rest

    def at(self, time: float, crumbled: float) -> Floats:
        stepped = ramp(time - self._steps[:, 0], self._steps[:, 1]) @ self._spreads
        # All columns move at one speed, so that a pool stays level as it sinks past a step.
        reach = np.abs(self._left).max() * ramp(time - self._rest[0], self._rest[1])
        return self._before - self._bared * crumbled + stepped + np.clip(self._left, -reach, reach)
