"""The view of a board that lies in the plane z = 0, centred on the origin."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

_FIELD = math.radians(14)  # narrow, so that every row is seen from above


class Box(NamedTuple):
    """In pixels, from the top left."""

    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x <= self.width and 0 <= y - self.y <= self.height


class Orbit(NamedTuple):
    """Degrees to the right of the board's front, and above it."""

    yaw: float = 0.0
    pitch: float = 20.0

    def turned(self, yaw: float, pitch: float) -> "Orbit":
        return Orbit(min(max(self.yaw + yaw, -60), 60), min(max(self.pitch + pitch, 0), 55))


class Camera:
    """Fits the board into an area of the picture: in perspective from an orbit, or flat without one.

    The picture's plane stays upright and the lens shifts, so verticals stay vertical and all rows are equally tall.
    """

    def __init__(self, extent: tuple[float, float], area: Box, size: tuple[int, int], orbit: Orbit | None) -> None:
        self.size = size
        yaw, pitch = map(math.radians, orbit or (0, 0))
        right, up = np.array([math.cos(yaw), 0, -math.sin(yaw)]), np.array([0, 1, 0])
        out = np.cross(right, up)
        self.plane = np.array([right, up, out])  # the picture's axes, in which a billboard is not distorted
        rise = math.sin(pitch)  # a level circle looks this much less high than wide, as it would from that pitch
        back = (out + rise * up) / math.hypot(1, rise)
        self.axes = np.array([right, np.cross(back, right), back])  # along the line of sight, for lighting
        distance = max(*extent, 6) / 2 / math.tan(_FIELD / 2)
        self.eye = (out + rise * up) * (distance if orbit else 1e4)
        self.matrix = np.eye(4)
        self.matrix[:3, :3] = right, up - rise * out, -out / distance
        if orbit:
            self.matrix[3, :3] = -out / distance
        self._fit(extent, area)

    def _fit(self, extent: tuple[float, float], area: Box) -> None:
        corners = np.array([(x * extent[0], y * extent[1], 0, 1) for x, y in product((-0.5, 0.5), repeat=2)])
        seen = corners @ self.matrix.T
        seen = seen[:, :2] / seen[:, 3:]
        low, high = seen.min(axis=0), seen.max(axis=0)
        self.scale = float(np.min(np.array([area.width, area.height]) / (high - low)))  # pixels to a unit
        zoom = 2 * self.scale / np.array(self.size)
        middle = (2 * np.array(area.middle) / self.size - 1) * (1, -1)
        self.matrix[:2] = zoom[:, None] * self.matrix[:2] + np.outer(middle - zoom * (low + high) / 2, self.matrix[3])

    def pixel(self, x: float, y: float, z: float = 0) -> tuple[float, float]:
        across, up, _, depth = self.matrix @ (x, y, z, 1)
        return float(1 + across / depth) * self.size[0] / 2, float(1 - up / depth) * self.size[1] / 2

    def on_board(self, x: float, y: float) -> tuple[float, float]:
        """The point of the board's plane under a pixel."""
        plane = self.matrix[np.ix_((0, 1, 3), (0, 1, 3))]
        across, up, depth = np.linalg.solve(plane, (2 * x / self.size[0] - 1, 1 - 2 * y / self.size[1], 1))
        return float(across / depth), float(up / depth)
