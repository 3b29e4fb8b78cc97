"""Meters for what play uses up."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...core.game.parts import Gauge
from ..common.painting import Colour, set_colours
from ..common.theme import current

_MOST_PIPS = 16
_BAR, _GAP = 110, 10  # pixels


def draw_gauge(painter: QPainter, box: QRectF, gauge: Gauge, full: Colour, empty: Colour) -> None:
    """A pip for each, or one bar where those would be too many."""
    corner = box.height() / 3
    if not 0 < gauge.full <= min(_MOST_PIPS, box.width() / 5):
        for colour, share in ((empty, 1), (full, gauge.left / max(gauge.full, 1))):
            set_colours(painter, colour)
            painter.drawRoundedRect(QRectF(box.x(), box.y(), share * box.width(), box.height()), corner, corner)
        return
    pitch = (box.width() + 2.5) / gauge.full
    for pip in range(gauge.full):
        set_colours(painter, full if pip < gauge.left else empty)
        painter.drawRoundedRect(QRectF(box.x() + pip * pitch, box.y(), pitch - 2.5, box.height()), corner, corner)


class Gauges(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Meters")
        self.gauges: tuple[Gauge, ...] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_gauges(self, gauges: Sequence[Gauge]) -> None:
        if tuple(gauges) != self.gauges:
            self.gauges = tuple(gauges)
            self.setAccessibleDescription(", ".join(map(_words, gauges)))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """From the right. The bars give way in a narrow window, so that entering play moves no dock."""
        theme, advance = current(), self.fontMetrics().horizontalAdvance
        rooms = [advance(_words(gauge._replace(left=gauge.full))) + _GAP for gauge in self.gauges]
        width = max(0, min(_BAR, (self.width() - sum(rooms)) // max(len(rooms), 1) - _GAP))
        left = max(0, self.width() - sum(rooms) - (width + _GAP) * len(rooms))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for gauge, room in zip(self.gauges, rooms, strict=True):
                painter.setPen(QColor(theme.ink if gauge.left else theme.warning))
                painter.drawText(QRectF(left, 0, room, self.height()), Qt.AlignmentFlag.AlignVCenter, _words(gauge))
                if width >= 3 * _GAP:
                    bar = QRectF(left + room, self.height() / 2 - 7, width, 14)
                    draw_gauge(painter, bar, gauge, theme.accent, theme.line)
                left += room + width + _GAP


def _words(gauge: Gauge) -> str:
    return f"{gauge.label} " + (f"{gauge.left:,}/{gauge.full:,}" if gauge.full < 10**6 else "without end")
