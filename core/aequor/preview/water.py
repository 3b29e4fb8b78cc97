"""The water: the line of its surface, and the path of each measure that moves."""

import math
from dataclasses import dataclass

import numpy as np

from ...game.editing import Spot
from ...preview.eases import ramp
from ...preview.vessel import Floats
from ..rules import Fall
from .layout import ChamberLayout

ACROSS = np.linspace(0, 1, 25)  # where each column is sampled; both edges are, because a wall breaks the line
_ARC = 1 - np.sqrt(1 - 0.93 * np.maximum(1 - 2 * ACROSS, 0) ** 2)
_SHOULDER = _ARC / _ARC[0] / 2  # the share of a step at the left edge: a quarter of an ellipse, nearly
RIPPLE = 0.55  # seconds
MOUTH = 0.55  # rows above the picture's highest, where a jar pours from
_GRAVITY = 130.0  # rows a second, each second
_ROLL, _LONGEST_ROLL = 0.075, 0.55  # seconds: for a column, and for all of them
_BRINK = 0.12  # how far past a lip a measure's middle is when it starts to fall
_SHAFT_END = -3.0  # in sizes of the tool


def surface(stone: Floats, tops: Floats) -> Floats:
    """(columns, samples), in rows. It curves from one column's height to the next, where water is on the move."""
    line = np.repeat(tops[:, None], len(ACROSS), axis=1)
    floors, levels = np.pad(stone, 1, "edge"), np.pad(tops, 1, "edge")
    for beside, shoulder in ((slice(None, -2), _SHOULDER), (slice(2, None), _SHOULDER[::-1])):
        sill = np.maximum(stone, floors[beside])
        step = (np.maximum(levels[beside], sill) - np.maximum(tops, sill)) * ramp(tops - sill + 0.3, 0.3)
        line += step[:, None] * shoulder
    return line


def rippled(line: Floats, stone: Floats, splashes: Floats) -> Floats:
    """`splashes` holds an x and an age for each. Their waves stop at the first dry column."""
    columns, depth = np.arange(len(line)), line - stone[:, None]
    basins, waves = np.cumsum(depth.max(axis=1) < 0.01), np.zeros_like(line)
    for x, age in splashes:
        behind = np.abs(columns[:, None] + ACROSS - x) - 6 * age
        swell = np.sin(np.pi * (age / RIPPLE) ** 0.5) * (1 - age / RIPPLE)
        waves -= (basins == basins[int(x)])[:, None] * swell * np.cos(4 * behind) * np.exp(-(behind**2))
    return line + 0.13 * np.tanh(waves) * ramp(depth, 0.6)


def height_at(line: Floats, x: Floats) -> Floats:
    """The surface's height at each x; minus infinity over a shaft."""
    columns = np.clip(np.floor(x), 0, len(line) - 1).astype(int)
    place = np.clip(x - columns, 0, 1) * (len(ACROSS) - 1)
    first = np.minimum(place.astype(int), len(ACROSS) - 2)
    height = line[columns, first] + (line[columns, first + 1] - line[columns, first]) * (place - first)
    return np.where((x >= 0) & (x < len(line)), height, -np.inf)


@dataclass(frozen=True)
class WaterPath:
    """Times are seconds from the measure's setting out; x is in columns and heights are in rows."""

    source: Spot | None  # the cell that it leaves; None for a jar
    rest: Spot | None  # None for a shaft
    times: Floats
    xs: Floats
    lips: Floats  # for each free fall: when the ground ends, when the fall starts, and from what height
    landings: tuple[tuple[float, float], ...]  # a time and an x
    ceiling: float  # it passes through water that has yet to leave, instead of climbing it
    gravity: float

    @property
    def takes(self) -> float:
        return float(self.times[-1])

    def places(self, times: Floats, line: Floats, stone: Floats) -> Floats:
        """The measure's places at these times. It rides the current surface, which others may be changing."""
        x = np.interp(times, self.times, self.xs)
        under = stone[np.clip(x.astype(int), 0, len(stone) - 1)]
        y = np.minimum(height_at(line, x), np.maximum(self.ceiling, under))
        for brink, start, height in self.lips:
            falling = height - self.gravity / 2 * np.maximum(times - start, 0) ** 2
            y = np.where(times >= brink, np.maximum(y, falling), y)
        return np.stack([x, y], axis=1)


def path_of(fall: Fall, poured: bool, layout: ChamberLayout) -> WaterPath:
    first, last, after = fall.source.column, fall.rest.column, fall.after
    kept, tops = 0 <= last < after.width, dict[int, float](enumerate(after.tops))
    tops[last] = tops[last] - 1 if kept else _SHAFT_END * layout.tool
    side, gravity = 1 if last > first else -1, _GRAVITY * layout.tool
    roll = min(_ROLL, _LONGEST_ROLL / max(abs(last - first), 1))
    ceiling = height = layout.rows + MOUTH if poured else tops[first]
    keys, lips, landings = [(0.0, first + 0.5)], [], []

    def drop(brink: float, column: int, x: float) -> None:
        start = keys[-1][0]
        lips.append((brink, start, height))
        keys.append((start + math.sqrt(2 * max(height - tops[column], 0.1) / gravity), x))
        if 0 <= column < after.width:
            landings.append(keys[-1])

    def roll_to(x: float) -> None:
        keys.append((keys[-1][0] + roll * abs(x - keys[-1][1]) + 1e-6, x))

    if poured:
        drop(-math.inf, first, first + 0.5)
        height = tops[first]
    for column in range(first + side, last + side, side):
        dry = after.stone[column - side] >= height
        if height - tops[column] > (0 if dry else 1):
            edge = column + 0.5 - side / 2
            roll_to(edge - side * 1e-3)
            brink = keys[-1][0]
            roll_to(edge + side * _BRINK)
            drop(brink, column, column + 0.5)
        height = min(tops[column], ceiling)
    roll_to(last + 0.5)
    times, xs = np.array(keys).T
    ends = None if poured else fall.source, fall.rest if kept else None
    return WaterPath(*ends, times, xs, np.reshape(lips, (-1, 3)), tuple(landings), ceiling, gravity)
