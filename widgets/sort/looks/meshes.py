"""Round meshes: the glass, its inside, and the shelf under it."""

import math

import numpy as np

from ....core.preview.artwork import Mesh
from ....core.preview.vessel import BASE, Floats, Vessel

_SIDE = 0.09  # how thick the wall is drawn, as in vessel.glsl


def _arc(middle: tuple[float, float], radius: float, start: float, end: float, points: int) -> Floats:
    turn = np.radians(np.linspace(start, end, points))
    return np.array(middle) + radius * np.column_stack([np.cos(turn), np.sin(turn)])


def _outwards(profile: Floats) -> Floats:
    """Each point's normal. The sides' directions count alike, so a long straight side stays straight."""
    sides = np.diff(profile, axis=0)
    sides /= np.maximum(np.linalg.norm(sides, axis=1, keepdims=True), 1e-9)
    along = np.vstack([sides[:1], sides[:-1] + sides[1:], sides[-1:]])
    along /= np.maximum(np.linalg.norm(along, axis=1, keepdims=True), 1e-9)
    return along[:, ::-1] * (1, -1)


def _turned(turn: Floats, *profiles: Floats) -> Mesh:
    """Each profile is points (radius, y), going anticlockwise round the right half."""

    def triangles(flat: Floats) -> Floats:
        radius, y = flat[:, :1], flat[:, 1:]
        grid = np.stack([radius * np.sin(turn), y + 0 * turn, radius * np.cos(turn)], axis=-1)
        low, low_on, high, high_on = grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:]
        return np.stack([low, low_on, high, high, low_on, high_on], axis=2).reshape(-1, 3, 3)

    corners = np.concatenate([triangles(profile) for profile in profiles])
    return Mesh(corners, np.concatenate([triangles(_outwards(profile)) for profile in profiles]))


def _wall(vessel: Vessel, draft: bool) -> Floats:
    points = np.column_stack([vessel.right, vessel.ys])
    return np.vstack([points[:-1:3], points[-1:]]) if draft else points


def _sides(draft: bool) -> int:
    return 12 if draft else 28


def _circle(draft: bool) -> Floats:
    return np.linspace(0, math.tau, _sides(draft) + 1)


def glass(vessel: Vessel, draft: bool) -> Mesh:
    """The outside, which thickens into the base."""
    wall = _wall(vessel, draft)
    way = _outwards(np.vstack([wall[:1] - (1, 0), wall]))[1:]
    heavy = np.clip(1 - 4 * way[:, 1:], 0, 1) * np.clip(1.5 - wall[:, 1:], 0, 1)
    outside = wall + _SIDE * way - heavy * (0, BASE - _SIDE)
    return _turned(_circle(draft), np.vstack([(0, -BASE), outside]))


def rim(vessel: Vessel, draft: bool, *, near: bool) -> Mesh:
    """The half on one side of z = 0, its far triangles first."""
    turn = np.linspace(-math.pi / 2, math.pi / 2, _sides(draft) // 2 + 3) + (0 if near else math.pi)
    bead = _turned(turn, _arc((vessel.right[-1] + 0.08, vessel.height), 0.085, -90, 270, 6 if draft else 11))
    order = np.argsort(bead.corners.mean(axis=1) @ (0, 0.35, 1), kind="stable")
    return Mesh(bead.corners[order], bead.normals[order])


def inside(vessel: Vessel, draft: bool) -> Mesh:
    """Closed at both ends, so that every ray into the tube crosses it."""
    wall = _wall(vessel, draft)
    base, lid = np.array([(0, 0), wall[0]]), np.array([wall[-1], (0, vessel.height)])
    return _turned(_circle(draft), base, wall, lid)


def shelf(draft: bool) -> Mesh:
    """Two half discs, joined by straight sides that its shader stretches. Its top is at 0."""
    points = 2 if draft else 4
    edge = np.vstack([_arc((0.68, -0.27), 0.03, -90, 0, points), _arc((0.68, -0.03), 0.03, 0, 90, points)])
    half = np.linspace(1e-3, math.pi - 1e-3, _sides(draft) // 2 + 4)
    turn = np.concatenate([half, half + math.pi, half[:1]])
    return _turned(turn, np.vstack([edge, (0.66, 0), (1e-4, 0)]))
