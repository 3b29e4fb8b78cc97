"""Where the tubes stand: balanced, centred rows, as large as the area allows."""

import math
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF

from ...core.sort.level import SortLevel

# Lengths in tube widths
_NECK = 0.38  # glass above the top slot
_TALLEST = 12.0  # past this, slots get flatter instead of tubes taller
_SLOT = 0.86
_ENDS = _NECK + (1 - _SLOT) / 2


@dataclass(frozen=True)
class Spacing:
    pitch: float
    above: float
    below: float
    side: float


ROOMY = Spacing(pitch=1.5, above=0.85, below=0.7, side=0.7)  # leaves room for numbers and controls
TIGHT = Spacing(pitch=1.25, above=0.0, below=0.3, side=0.0)


@lru_cache(maxsize=64)
def _fit(width: float, height: float, count: int, line: float, spacing: Spacing) -> tuple[int, float]:
    """The number of rows, and the width of a tube."""
    across = {rows: math.ceil(count / rows) * spacing.pitch + 2 * spacing.side for rows in range(1, min(count, 64) + 1)}
    widths = {rows: min(width / length, height / (rows * line)) for rows, length in across.items()}
    # Another row has to make the tubes clearly larger, so that small boards keep to one.
    return max(widths.items(), key=lambda fit: fit[1] * 0.93 ** min(fit[0], 3))


class TubeLayout:
    def __init__(self, area: QRectF, level: SortLevel, spacing: Spacing = ROOMY) -> None:
        self.count = len(level.tubes)
        self.capacities = [max(1, min(level.capacity_of(tube), 1_000_000)) for tube in level.tubes]  # a draft's is any
        self._heights = [max(room, len(tube.units)) for room, tube in zip(self.capacities, level.tubes, strict=True)]
        self.slots = max(self._heights, default=4)
        slot = min(_SLOT, _TALLEST / self.slots)
        line = spacing.above + slot * self.slots + _ENDS + spacing.below

        self._rows, widest = _fit(area.width(), area.height(), max(1, self.count), line, spacing)
        largest = max(64.0, area.height() / 8) if spacing is ROOMY else area.height()
        self.width = max(0.01, min(widest, largest))
        self.slot_height = slot * self.width
        self.inset = (1 - _SLOT) / 2 * self.width
        self._line = line * self.width
        self._pitch, self._below = spacing.pitch * self.width, spacing.below * self.width
        self._middle, self._top = area.center().x(), area.center().y() - self._rows * self._line / 2

    def _row(self, row: int) -> range:
        return range(-(-row * self.count // self._rows), -(-(row + 1) * self.count // self._rows))

    def tube(self, index: int) -> QRectF:
        row = index * self._rows // self.count
        members = self._row(row)
        centre = self._middle + (index - members.start - (len(members) - 1) / 2) * self._pitch
        bottom = self._top + (row + 1) * self._line - self._below
        height = self.capacities[index] * self.slot_height + _ENDS * self.width
        return QRectF(centre - self.width / 2, bottom - height, self.width, height)

    def top_slot(self, index: int) -> int:
        return self._heights[index] - 1

    def span(self, glass: QRectF, slot: int, length: int = 1) -> QRectF:
        """The inside of a tube, from one slot up."""
        top = glass.bottom() - self.inset - (slot + length) * self.slot_height
        return QRectF(glass.left() + self.inset, top, self.width - 2 * self.inset, length * self.slot_height)

    def handle(self, index: int) -> QRectF:
        """The strip under a tube, for its number and for dragging it."""
        glass = self.tube(index)
        return QRectF(glass.center().x() - self._pitch / 2, glass.bottom(), self._pitch, self._below * 0.85)

    def above(self, index: int) -> QRectF:
        glass = self.tube(index)
        return QRectF(
            glass.center().x() - self._pitch / 2, glass.top() - 0.72 * self.width, self._pitch, self.width / 1.7
        )

    def buttons(self, index: int) -> tuple[QRectF, QRectF]:
        """The two buttons above a tube: for its menu, and for removing it."""
        glass, size = self.tube(index), min(24.0, 0.56 * self.width)
        top = glass.top() - (self._heights[index] - self.capacities[index]) * self.slot_height
        left = QRectF(glass.center().x() - 1.08 * size, top - size - 0.2 * self.width, size, size)
        return left, left.translated(1.16 * size, 0)

    def adder(self) -> QRectF:
        """The button that adds a tube."""
        if not self.count:
            return QRectF(self._middle - 20, self._top + self._line / 2 - 20, 40, 40)
        last, size = self.tube(self.count - 1), min(40.0, 0.66 * self.width)
        return QRectF(last.right() + 0.28 * self.width, last.center().y() - size / 2, size, size)

    def tube_at(self, point: QPointF) -> int | None:
        """The tube whose share of its row holds the point."""
        row = math.floor((point.y() - self._top) / self._line)
        if not 0 <= row < self._rows:
            return None
        members = self._row(row)
        index = members.start + math.floor((point.x() - self._middle) / self._pitch + len(members) / 2)
        return index if index in members else None

    def slot_at(self, index: int, point: QPointF) -> int:
        return math.floor((self.tube(index).bottom() - self.inset - point.y()) / self.slot_height)
