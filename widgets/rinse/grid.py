"""Where a board's cells stand in an area."""

import math

from PySide6.QtCore import QPointF, QRectF

from ...core.game.editing import Spot
from ...core.rinse.level import Board

_RULER = 18  # pixels
_LARGEST = 68


class Grid:
    """Above the board is a row for the nozzle; rulers run down its left and along its bottom."""

    def __init__(self, area: QRectF, board: Board) -> None:
        self.width, self.height = board.width, board.height
        across, down = (area.width() - 2 * _RULER) / self.width, (area.height() - _RULER) / (self.height + 1)
        self.size = max(1, min(math.floor(min(across, down)), _LARGEST))  # whole pixels, so that edges are crisp
        middle = area.center()
        self.left = round(middle.x() - self.size * self.width / 2)
        self.top = round(middle.y() - (self.size * (self.height - 1) + _RULER) / 2)
        self.box = QRectF(self.left, self.top, self.size * self.width, self.size * self.height)

    def cell(self, x: int, y: int) -> QRectF:
        return QRectF(self.left + x * self.size, self.top + y * self.size, self.size, self.size)

    def column_label(self, x: int, /) -> QRectF:
        return QRectF(self.left + x * self.size, self.box.bottom() + 1, self.size, _RULER)

    def row_label(self, y: int, /) -> QRectF:
        return QRectF(self.left - _RULER - 1, self.top + y * self.size, _RULER, self.size)

    def spot_at(self, point: QPointF) -> Spot:
        """It may lie off the board."""
        return Spot(math.floor((point.x() - self.left) / self.size), math.floor((point.y() - self.top) / self.size))

    def holds(self, spot: Spot) -> bool:
        return 0 <= spot.column < self.width and 0 <= spot.row < self.height
