"""The shape of a container, and where it stands.

Lengths are in container widths. A vessel's own origin is the middle of its base, on the inside, with y up.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

BORE = 0.43  # half the inside width; the rest is glass
WALL = 0.5 - BORE
BASE = 0.18  # the glass under the inside, on which a vessel stands


class Pose(NamedTuple):
    """Where a vessel's origin is on the board, and its turn about it: radians, anticlockwise."""

    x: float
    y: float
    angle: float = 0.0

    def place(self, x: float, y: float) -> tuple[float, float]:
        """Transform a point from the vessel's frame to the board's."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return self.x + cos * x - sin * y, self.y + sin * x + cos * y

    @staticmethod
    def pinning(own: tuple[float, float], at: tuple[float, float], angle: float) -> "Pose":
        """The pose that puts a point of the vessel at a point of the board."""
        x, y = Pose(0, 0, angle).place(*own)
        return Pose(at[0] - x, at[1] - y, angle)


@dataclass(frozen=True, eq=False)
class Vessel:
    """The inside walls at each of some heights, from the base to the open mouth. Only a clip's base is above 0."""

    ys: Floats
    left: Floats
    right: Floats
    shoulder: float = math.inf  # the height from which a built-in shape narrows to its neck

    @property
    def height(self) -> float:
        return float(self.ys[-1])

    def lip(self, side: int) -> tuple[float, float]:
        """The mouth's left edge for -1, its right edge for 1."""
        return float((self.right if side > 0 else self.left)[-1]), self.height

    def walls(self, y: float) -> tuple[float, float]:
        return float(np.interp(y, self.ys, self.left)), float(np.interp(y, self.ys, self.right))

    @cached_property
    def outline(self) -> Floats:
        """Anticlockwise from the left lip, round the base, to the right lip."""
        xs, ys = np.concatenate([self.left[::-1], self.right]), np.concatenate([self.ys[::-1], self.ys])
        return np.column_stack([xs, ys])

    def distances(self, xs: Floats, ys: Floats) -> Floats:
        """The signed distance of each point to the walls, negative inside. The walls extend above the mouth."""
        ys = np.minimum(ys, self.height)
        nearest = np.full(np.broadcast_shapes(xs.shape, ys.shape), np.inf)
        for (ax, ay), (dx, dy) in zip(self.outline, np.diff(self.outline, axis=0), strict=False):
            along = np.clip(((xs - ax) * dx + (ys - ay) * dy) / max(dx * dx + dy * dy, 1e-12), 0, 1)
            nearest = np.minimum(nearest, (xs - ax - along * dx) ** 2 + (ys - ay - along * dy) ** 2)
        between = (xs > np.interp(ys, self.ys, self.left)) & (xs < np.interp(ys, self.ys, self.right))
        return np.where(between & (ys > self.ys[0]), -1, 1) * np.sqrt(nearest)


@lru_cache(maxsize=256)
def stretched(vessel: Vessel, height: float) -> Vessel:
    return Vessel(vessel.ys * (height / vessel.height), vessel.left, vessel.right)


@lru_cache(maxsize=256)
def round_tube(height: float, rounding: float = 1.0) -> Vessel:
    """With less `rounding` than 1, the base is flat between rounded corners."""
    turn, corner = np.linspace(0, math.pi / 2, 13), BORE * max(rounding, 0.05)
    radii = np.append(BORE - corner + corner * np.sin(turn), BORE)
    return Vessel(np.append(corner * (1 - np.cos(turn)), height), -radii, radii)
