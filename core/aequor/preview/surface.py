"""The line of the water's surface: level over each column, with soft steps between those of one basin."""

import numpy as np

from ...preview.ramps import ramp
from ...preview.vessel import Floats

ACROSS = np.linspace(0, 1, 25)  # where each column is sampled; both edges are, because a wall breaks the line
_ARC = 1 - np.sqrt(1 - 0.93 * np.maximum(1 - 2 * ACROSS, 0) ** 2)
_SHOULDER = _ARC / _ARC[0] / 2  # the share of a step at the left edge: a quarter of an ellipse, nearly
RIPPLE = 0.55  # seconds


def surface(stone: Floats, tops: Floats) -> Floats:
    """(columns, samples), in rows. Where it is dry, this is the stone's top."""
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
    """Over a shaft there is nothing to stand on."""
    columns = np.clip(np.floor(x), 0, len(line) - 1).astype(int)
    place = np.clip(x - columns, 0, 1) * (len(ACROSS) - 1)
    first = np.minimum(place.astype(int), len(ACROSS) - 2)
    height = line[columns, first] + (line[columns, first + 1] - line[columns, first]) * (place - first)
    return np.where((x >= 0) & (x < len(line)), height, -np.inf)
