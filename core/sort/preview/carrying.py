"""Where a vessel can be held, and carried, without touching those that stand on the board."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...preview import eases
from ...preview.vessel import Floats, Pose, Vessel
from .tubes import ShownTube

GLASS = 0.09  # the most that a wall or a rim stands out from the inside
_BEAD, _BASE = 0.075, 0.08  # more at the rim, and at the base
_STOPPER = 0.2  # kept free above a finished or gated vessel, on top of the usual gap
_APART = 0.15  # between the points of a hull
_SHARES = np.linspace(0, 1, 33)
_PIVOT = 0.4  # up from the base: a vessel turns about this as it leaves its place
_STRAY = 0.9  # how far a carried vessel's mouth may swing past the ends of its way


class Room(NamedTuple):
    """Half of the width and of the height that are on the screen and clear of the title."""

    edge: float
    ceiling: float


class Way(NamedTuple):
    """From a vessel's place to where it pours."""

    poses: Floats  # (n, 3)
    shares: Floats  # of the whole distance, at each
    crosses: bool  # whether it has to pass in front of another vessel

    def at(self, share: float) -> Pose:
        return Pose(*(float(np.interp(share, self.shares, column)) for column in self.poses.T))


def boxes_of(tubes: Iterable[ShownTube], wider: float = 0) -> Floats:
    """Rows of left, right, bottom and top, which no point of another vessel's hull may enter."""
    rows = []
    for tube in tubes:
        (x, y), (left, right) = tube.foot, _span(tube.vessel)
        beside, top = 2 * GLASS + wider, tube.top + 2 * GLASS + _STOPPER * bool(tube.finished or tube.gate)
        rows.append((x + left * tube.size - beside, x + right * tube.size + beside, y - 0.5, top))
    return np.array(rows).reshape(-1, 4)


@lru_cache(maxsize=256)
def _span(vessel: Vessel) -> tuple[float, float]:
    return float(vessel.left.min()), float(vessel.right.max())


@lru_cache(maxsize=256)
def hull(vessel: Vessel) -> Floats:
    """Points all round a vessel. Its glass is within `GLASS` of them."""
    outline = vessel.outline - np.outer(np.maximum(1 - vessel.outline[:, 1] / _PIVOT, 0), (0, _BASE))
    gone = np.append(0, np.cumsum(np.hypot(*np.diff(outline, axis=0).T)))
    even = np.arange(0, gone[-1], _APART)
    walls = np.column_stack([np.interp(even, gone, column) for column in outline.T])
    return np.vstack([walls, outline[0] - (_BEAD, 0), outline[-1] + (_BEAD, 0)])


def placed(points: Floats, poses: Floats) -> tuple[Floats, Floats]:
    """The x and the y on the board of each point, in a row for each pose."""
    x, y, angle = poses.T[:, :, None]
    cos, sin = np.cos(angle), np.sin(angle)
    return x + cos * points[:, 0] - sin * points[:, 1], y + sin * points[:, 0] + cos * points[:, 1]


def rise_needed(xs: Floats, ys: Floats, boxes: Floats) -> Floats:
    """How far each row of points must rise to be above the boxes. It is negative where there is room to sink."""
    left, right, _, top = boxes.T[:, :, None, None]
    return np.where((xs > left) & (xs < right), top - ys, -np.inf).max(axis=(0, 2), initial=-np.inf)


def overlap(xs: Floats, ys: Floats, boxes: Floats) -> float:
    """The share of the points that lie in a box."""
    left, right, bottom, top = boxes.T[:, :, None, None]
    return float(((xs > left) & (xs < right) & (ys > bottom) & (ys < top)).any(axis=0).mean())


def way(points: Floats, home: Pose, end: Pose, early: float, over: Floats, others: Floats, room: Room) -> Way:
    """An arc over the boxes in `over`, as far as the screen allows. Halfway, it has the share `early` of its tilt."""
    angles = home.angle + (end.angle - home.angle) * np.interp(eases.ramp(_SHARES), (0, 0.5, 1), (0, early, 1))
    start, stop = np.array(home.place(0, _PIVOT)), np.array(end.place(0, _PIVOT))
    hemmed = ((abs(over[:, :2].mean(axis=1) - home.x) < 2.5) & (over[:, 2] < start[1]) & (over[:, 3] > start[1])).any()
    waits = 0.4 * hemmed  # until its base is out from between its neighbours
    across = start[0] + (stop[0] - start[0]) * eases.ramp(_SHARES - waits, 1 - waits)
    up = start[1] + (stop[1] - start[1]) * _SHARES + 1.2 * _SHARES * (1 - _SHARES)
    poses = np.column_stack([across + _PIVOT * np.sin(angles), up - _PIVOT * np.cos(angles), angles])

    xs, ys = placed(points, poses)
    left, right = xs[[0, -1]].min(), xs[[0, -1]].max()
    left, right = max(left - _STRAY, min(left, GLASS - room.edge)), min(right + _STRAY, max(right, room.edge - GLASS))
    back = _softened(_arch(np.maximum(left - xs.min(axis=1), 0)) - _arch(np.maximum(xs.max(axis=1) - right, 0)))
    xs += back[:, None]
    lift = np.maximum(rise_needed(xs, ys, over) + 0.1, 0)
    lift[[0, -1]] = 0
    highest = max(room.ceiling - GLASS, ys[[0, -1]].max()) - ys.max(axis=1)
    lift = np.minimum(_softened(np.minimum(_arch(poses[:, 1] + lift) - poses[:, 1], highest)), highest)
    ys += lift[:, None]
    poses[:, :2] += np.column_stack([back, lift])

    gone = np.append(0, np.cumsum(np.hypot(np.diff(xs, axis=0), np.diff(ys, axis=0)).mean(axis=1) + 1e-9))
    return Way(poses, gone / gone[-1], overlap(xs, ys, others) > 0.02)


def _arch(values: Floats) -> Floats:
    """The lowest curve on or above evenly spaced values that nowhere sags."""
    corners = [0]
    while (last := corners[-1]) < len(values) - 1:
        corners.append(
            last + 1 + int(np.argmax((values[last + 1 :] - values[last]) / np.arange(1, len(values) - last)))
        )
    return np.interp(np.arange(len(values)), corners, values[corners])


def _softened(values: Floats) -> Floats:
    return np.concatenate([values[:1], np.convolve(values, (0.25, 0.5, 0.25), "valid"), values[-1:]])
