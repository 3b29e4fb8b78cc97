"""Where a chamber lies in the picture. A unit is a cell's width."""

import math
from typing import NamedTuple

from ...game.editing import Spot

_BESIDE = 1.3  # a shaft and its outer pier
_BEDROCK, _HEADROOM = 1.5, 2.9  # in sizes of the tool
_FULL_TOOL = 18  # columns or rows, past which the tools grow
_LEAST = 7.0  # units across the picture, so that a tiny chamber is not huge


class ChamberLayout(NamedTuple):
    columns: int
    rows: int  # the sky above them is left out
    tall: float = 1.0  # a cell's height

    @property
    def tool(self) -> float:
        """The size of the jar and the chisel."""
        return max(self.columns, self.rows, _FULL_TOOL) / _FULL_TOOL

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, bottom, right and top, from the bottom left of cell (0, 0)."""
        return -_BESIDE, -_BEDROCK * self.tool, self.columns + _BESIDE, self.rows * self.tall + _HEADROOM * self.tool

    @property
    def extent(self) -> tuple[float, float]:
        left, bottom, right, top = self.box
        return max(right - left, _LEAST), top - bottom

    @property
    def corner(self) -> tuple[float, float]:
        """The bottom left of cell (0, 0), from the picture's middle."""
        left, bottom, right, top = self.box
        return -(left + right) / 2, -(bottom + top) / 2

    def fitted(self, aspect: float, tallest: float) -> "ChamberLayout":
        """Make the cells as tall as they can be without making the picture narrower."""
        room = self.extent[0] / max(aspect, 1e-3) - (_BEDROCK + _HEADROOM) * self.tool
        return self._replace(tall=max(min(room / self.rows, tallest), 1.0))

    def point(self, column: float, row: float) -> tuple[float, float]:
        return self.corner[0] + column, self.corner[1] + row * self.tall

    def spot_at(self, x: float, y: float) -> Spot | None:
        x, y = x - self.corner[0], y - self.corner[1]
        if 0 <= x < self.columns and self.box[1] <= y <= self.box[3]:
            return Spot(math.floor(x), min(max(math.floor(y / self.tall), 0), self.rows - 1))
        return None
