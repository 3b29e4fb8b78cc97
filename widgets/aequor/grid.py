"""Where a chamber's cells stand in an area."""

import math

from PySide6.QtCore import QPointF, QRectF

from ...core.aequor.level import Chamber
from ...core.game.editing import Spot

_RULER = 18  # pixels
_LARGEST = 60
_SHAFT, _BEDROCK = 0.8, 0.6  # cells


class Grid:
    """Above the chamber is a row for the tool in hand. Row -1 is the bedrock, and columns -1 and `width` the shafts."""

    def __init__(self, area: QRectF, chamber: Chamber) -> None:
        self.width, self.height = chamber.width, chamber.height
        across = (area.width() - _RULER) / (self.width + 2 * _SHAFT)
        down = (area.height() - _RULER) / (self.height + 1 + _BEDROCK)
        self.size = max(1, min(math.floor(min(across, down)), _LARGEST))  # whole pixels, so that edges are crisp
        self.left = round(area.center().x() + (_RULER - self.size * self.width) / 2)
        self.bottom = round(area.center().y() + (self.size * (self.height + 1 - _BEDROCK) - _RULER) / 2)

    def block(self, columns: range, low: float, high: float) -> QRectF:
        left, top = self.left + columns.start * self.size, self.bottom - high * self.size
        return QRectF(left, top, len(columns) * self.size, (high - low) * self.size)

    def cell(self, column: int, row: int) -> QRectF:
        return self.block(range(column, column + 1), max(row, -_BEDROCK), row + 1)

    @property
    def bedrock(self) -> QRectF:
        return self.block(range(self.width), -_BEDROCK, 0)

    @property
    def shafts(self) -> list[QRectF]:
        whole, width = self.block(range(self.width), -_BEDROCK, self.height), _SHAFT * self.size
        return [QRectF(x, whole.top(), width, whole.height()) for x in (whole.left() - width, whole.right())]

    def column_label(self, column: int, /) -> QRectF:
        return QRectF(self.left + column * self.size, self.bedrock.bottom() + 1, self.size, _RULER)

    def row_label(self, row: int, /) -> QRectF:
        return QRectF(self.shafts[0].left() - _RULER, self.bottom - (row + 1) * self.size, _RULER, self.size)

    def spot_at(self, point: QPointF) -> Spot:
        """It may lie outside the chamber."""
        return Spot(math.floor((point.x() - self.left) / self.size), math.floor((self.bottom - point.y()) / self.size))
