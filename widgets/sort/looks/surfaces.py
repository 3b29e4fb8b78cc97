"""Meshes made from grids of points, for the blockers' solid shapes. Lengths are tube widths, with y up."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ....core.preview.artwork import Mesh
from ....core.preview.vessel import Floats


def _unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def _triangles(grid: Floats) -> Floats:
    low, low_on, high, high_on = grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:]
    return np.stack([low, low_on, high, high, low_on, high_on], axis=2).reshape(-1, 3, 3)


def _along(grid: Floats) -> Floats:
    """The direction from each row to the next. Short and long steps count alike, so a bevel leaves a face flat."""
    steps = _unit(np.diff(grid, axis=0))
    return np.concatenate([steps[:1], steps[:-1] + steps[1:], steps[-1:]])


def surface(grid: Floats, *, faceted: bool = False) -> Mesh:
    """Seen from its outside, the grid's rows go up and its columns to the right."""
    corners = _triangles(grid)
    if faceted:
        faces = _unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
        return Mesh(corners, np.repeat(faces[:, None], 3, axis=1))
    return Mesh(corners, _triangles(_unit(np.cross(_along(grid.swapaxes(0, 1)).swapaxes(0, 1), _along(grid)))))


def around(radii: ArrayLike, heights: ArrayLike, turns: Floats) -> Floats:
    """A grid round the y axis. Turn 0 is the front."""
    return np.stack(np.broadcast_arrays(radii * np.sin(turns), heights, radii * np.cos(turns)), axis=-1)


def circle(sides: int) -> Floats:
    """Turns from the back, where a seam is not seen, round to it again."""
    return np.linspace(-math.pi, math.pi, sides + 1)


def turned(profile: Sequence[tuple[float, float]], sides: int) -> Mesh:
    """The profile is points (radius, y), going up the outside."""
    radii, heights = np.transpose(profile)[..., None]
    return surface(around(np.maximum(radii, 1e-3), heights, circle(sides)))


def wire(path: Floats, axis: ArrayLike, radius: float, sides: int) -> Mesh:
    """A round wire along a path that lies in a plane, to which `axis` is square."""
    turns, first = circle(sides)[:, None], np.asarray(axis, float)
    second = _unit(np.cross(_along(path), first))[:, None]
    return surface(path[:, None] + radius * (np.cos(turns) * first + np.sin(turns) * second))


def ring(radius: float, y: float, thickness: float, sides: int) -> Mesh:
    turns = circle(max(sides // 5, 3))
    return turned([(radius + thickness * math.cos(turn), y + thickness * math.sin(turn)) for turn in turns], sides)


def block(reach: tuple[float, float, float], radius: float, steps: int) -> Mesh:
    """A box with rounded edges, centred on the origin."""
    quarter = np.linspace(1e-3, math.pi / 2 - 1e-3, steps)
    turns = np.concatenate([*(quarter + math.pi * side / 2 for side in range(-2, 2)), quarter[:1] - math.pi])
    rises = np.concatenate([quarter - math.pi / 2, quarter])[:, None]
    normals = around(np.cos(rises), np.sin(rises), turns)
    grid = np.sign(normals) * np.subtract(reach, radius) + radius * normals
    grid = np.concatenate([grid[:1] * (0, 1, 0), grid, grid[-1:] * (0, 1, 0)])
    return Mesh(_triangles(grid), _triangles(np.concatenate([normals[:1], normals, normals[-1:]])))


def moved(mesh: Mesh, by: ArrayLike) -> Mesh:
    return Mesh(mesh.corners + np.asarray(by, float), mesh.normals)


def joined(*meshes: Mesh) -> Mesh:
    return Mesh(*(np.concatenate(part) for part in zip(*meshes, strict=True)))


def shards(mesh: Mesh, rows: int) -> list[tuple[Floats, Mesh]]:
    """Break a mesh into four uneven pieces to a row, each with its middle."""
    x, y, z = mesh.corners.mean(axis=1).T
    turn = np.arctan2(x, z)
    row = np.floor((y - y.min()) / (np.ptp(y) + 1e-6) * rows + 0.25 * np.sin(3 * turn)).clip(0, rows - 1)
    cells = 4 * row + np.floor(turn * 2 / math.pi + 0.4 * row) % 4
    pieces = (Mesh(mesh.corners[cells == cell], mesh.normals[cells == cell]) for cell in np.unique(cells))
    return [(piece.corners.mean(axis=(0, 1)), piece) for piece in pieces]
