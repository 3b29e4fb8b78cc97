"""Lookup tables of a vessel's shape, for the kernels."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...runtime.kernels import helper
from ..vessel import Floats, Vessel
from .state import Record, clamp

_CELL = 0.03
_BORDER = 0.3
_FUNNEL = 1.2  # widths across for each width up
_TURNS = 180
_SHARES = 64


class VesselTable(NamedTuple):
    gaps: Floats  # (rows, columns): the distance to the walls, positive inside
    levels: Floats  # (turns + 1, shares + 1): the surface's height, by the way up and the share of the vessel filled
    profile: Floats  # (3, n): heights, left walls, right walls
    left: float  # of the widest part
    right: float
    height: float
    lip_left: float
    lip_right: float
    area: float


class VesselTables(NamedTuple):
    """The tables of every vessel on a board, padded to one shape and stacked, and their scalars."""

    gaps: Floats
    levels: Floats
    profiles: Floats
    numbers: Floats


def stack_tables(glasses: Sequence[VesselTable]) -> VesselTables:
    def stacked(tables: Sequence[Floats]) -> Floats:
        shape = np.max([table.shape for table in tables], axis=0)
        return np.array([np.pad(table, [(0, more) for more in shape - table.shape], "edge") for table in tables])

    gaps, levels, profiles = map(stacked, zip(*(glass[:3] for glass in glasses), strict=True))
    return VesselTables(gaps, levels, profiles, np.array([glass[3:] for glass in glasses], float))


@helper
def table_for(tables: VesselTables, tube: Record) -> VesselTable:
    kind, n = tube.kind, tables.numbers[tube.kind]
    return VesselTable(
        tables.gaps[kind], tables.levels[kind], tables.profiles[kind], n[0], n[1], n[2], n[3], n[4], n[5]
    )


@lru_cache(maxsize=128)
def table_of(vessel: Vessel) -> VesselTable:
    left, right = float(vessel.left.min()), float(vessel.right.max())
    xs = np.arange(left - _BORDER, right + _BORDER, _CELL)
    ys = np.arange(-_BORDER, vessel.height + _BORDER, _CELL)
    area = area_of(vessel)
    points = spread(vessel, math.sqrt(area / 1500))
    turns = np.linspace(-math.pi, math.pi, _TURNS + 1)
    heights = np.sort(np.outer(np.sin(turns), points[:, 0]) + np.outer(np.cos(turns), points[:, 1]))
    levels = np.ascontiguousarray(heights[:, np.linspace(0, len(points) - 1, _SHARES + 1).round().astype(int)])
    gaps = -vessel.distances(xs[None, :], ys[:, None])
    profile = np.array([vessel.ys, vessel.left, vessel.right], float)
    return VesselTable(gaps, levels, profile, left, right, vessel.height, vessel.lip(-1)[0], vessel.lip(1)[0], area)


def area_of(vessel: Vessel) -> float:
    widths = vessel.right - vessel.left
    return float((widths[1:] + widths[:-1]) @ np.diff(vessel.ys) / 2)


def spread(vessel: Vessel, apart: float) -> Floats:
    """(n, 2) points that stand for equal areas of the inside, rising, and no two at one height."""
    ys = np.linspace(vessel.ys[0], vessel.height, 1025)
    widths = np.interp(ys, vessel.ys, vessel.right - vessel.left)
    below = np.append(0, np.cumsum(widths[1:] + widths[:-1]))
    count = max(1, round(area_of(vessel) / apart**2))
    order = np.arange(count) + 0.5
    ys = np.interp(order / count, below / below[-1], ys)
    left, right = np.interp(ys, vessel.ys, vessel.left), np.interp(ys, vessel.ys, vessel.right)
    return np.column_stack([left + (right - left) * (order * (math.sqrt(5) - 1) / 2 % 1), ys])


@helper
def nearest_wall(glass: VesselTable, x: float, y: float) -> tuple[float, float, float]:
    """How far inside a point is, and the way further in."""
    gaps = glass.gaps
    across = clamp((x - glass.left + _BORDER) * (1 / _CELL), 0.0, gaps.shape[1] - 1.001)
    up = clamp((y + _BORDER) * (1 / _CELL), 0.0, gaps.shape[0] - 1.001)
    column, row, one = np.uint32(across), np.uint32(up), np.uint32(1)
    across, up = across - float(column), up - float(row)
    low, high = gaps[row, column], gaps[row + one, column]
    low_rise, high_rise = gaps[row, column + one] - low, gaps[row + one, column + one] - high
    low, high = low + low_rise * across, high + high_rise * across
    return low + (high - low) * up, (low_rise + (high_rise - low_rise) * up) * (1 / _CELL), (high - low) * (1 / _CELL)


@helper
def level_of(glass: VesselTable, lean: float, area: float) -> float:
    turn = clamp((lean / math.tau + 0.5) % 1 * _TURNS, 0.0, _TURNS - 1e-6)
    share = clamp(area / glass.area * _SHARES, 0.0, _SHARES - 1e-6)
    row, column, levels = int(turn), int(share), glass.levels
    one = levels[row, column] + (levels[row, column + 1] - levels[row, column]) * (share - column)
    other = levels[row + 1, column] + (levels[row + 1, column + 1] - levels[row + 1, column]) * (share - column)
    return one + (other - one) * (turn - row)


@helper
def funnelled(glass: VesselTable, x: float, y: float, margin: float) -> float:
    """Above the mouth, a stream is kept inside an unseen funnel. Steering alone might let a wild one miss."""
    wider = _FUNNEL * max(y - glass.height, 0.0) - margin
    return clamp(x, glass.lip_left - wider, glass.lip_right + wider)


@helper
def within(glass: VesselTable, x: float, y: float) -> tuple[float, float]:
    """The point, or one near it that is inside by the vessel's exact outline, which `gaps` only approximates."""
    y = clamp(y, 0.002, glass.height - 0.002)
    if nearest_wall(glass, x, y)[0] > _CELL:
        return x, y
    profile, at = glass.profile, 1
    while profile[0, at] < y:
        at += 1
    back = (profile[0, at] - y) / (profile[0, at] - profile[0, at - 1])
    left = profile[1, at] + (profile[1, at - 1] - profile[1, at]) * back
    right = profile[2, at] + (profile[2, at - 1] - profile[2, at]) * back
    margin = min(0.002, (right - left) / 2)
    return clamp(x, left + margin, right - margin), y
