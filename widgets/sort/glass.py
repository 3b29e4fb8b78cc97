"""Drawing one tube: its glass, and the liquid or balls inside."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QRadialGradient

from ...core.palette import Palette, Swatch
from ..symbols import draw_symbol
from ..theme import current, tint
from .rack import Rack

Run = tuple[int, int, int]  # lowest slot, length, colour id

_LEGIBLE = 11  # pixels: flatter slots get neither symbols nor dividing lines


def runs_of(units: Sequence[int]) -> Iterator[Run]:
    slot = 0
    for colour, run in groupby(units):
        length = len(list(run))
        yield slot, length, colour
        slot += length


def _outline(box: QRectF) -> QPainterPath:
    """Open at the top, round at the bottom."""
    path = QPainterPath(box.topLeft())
    path.arcTo(QRectF(box.left(), box.bottom() - box.width(), box.width(), box.width()), 180, 180)
    path.lineTo(box.topRight())
    return path


class Glassware:
    def __init__(self, painter: QPainter, rack: Rack, palette: Palette, *, balls: bool, symbols: bool) -> None:
        self._painter, self._rack, self._palette = painter, rack, palette
        self._theme = current()
        self._balls = balls and rack.slot_height > 0.4 * rack.width
        self._detailed = rack.slot_height >= _LEGIBLE
        self._symbols = symbols and self._detailed

    def back(self, glass: QRectF) -> None:
        dark = self._theme.name == "dark"
        self._painter.fillPath(_outline(glass), tint("#ffffff", 0.06 if dark else 0.6))

    def slot_lines(self, glass: QRectF, filled: int) -> None:
        if not self._detailed:
            return
        self._painter.setPen(QPen(tint(self._theme.glass, 0.28), 1, Qt.PenStyle.DashLine))
        for slot in range(filled, self._rack.capacity):
            box = self._rack.span(glass, slot)
            self._painter.drawLine(QLineF(box.left() + 2, box.top(), box.right() - 2, box.top()))

    def contents(self, glass: QRectF, runs: Iterable[Run]) -> None:
        for slot, length, colour in runs:
            swatch = self._palette[colour]
            if not self._balls:
                self._liquid(glass, slot, length, swatch)
            for each in range(slot, slot + length) if self._balls or self._symbols else ():
                box = self._rack.span(glass, each)
                if self._balls:
                    self._ball(box, swatch)
                if self._symbols:
                    draw_symbol(self._painter, box.center(), min(box.width(), box.height()) * 0.42, swatch)

    def surface(self, glass: QRectF, units: Sequence[int]) -> None:
        if units and not self._balls and self._detailed:
            top = self._rack.span(glass, len(units) - 1)
            self._painter.setPen(Qt.PenStyle.NoPen)
            self._painter.setBrush(QColor(self._palette[units[-1]].colour).lighter(128))
            self._painter.drawEllipse(QPointF(top.center().x(), top.top()), top.width() / 2, top.width() * 0.075)

    def front(self, glass: QRectF, accent: str = "") -> None:
        """The wall, in `accent` to single the tube out."""
        painter, width = self._painter, glass.width()
        wall = QColor(accent) if accent else tint(self._theme.glass, 0.7)
        thickness = max(0.6, width * (0.045 if accent else 0.028))
        painter.strokePath(_outline(glass), QPen(wall, thickness, c=Qt.PenCapStyle.FlatCap))
        if not self._detailed:
            return
        painter.setPen(QPen(wall, thickness))
        painter.setBrush(QColor(self._theme.raised))
        lip = QRectF(glass.left() - width * 0.07, glass.top() - width * 0.08, width * 1.14, width * 0.13)
        painter.drawRoundedRect(lip, width * 0.065, width * 0.065)
        gleam = glass.adjusted(width * 0.15, width * 0.2, -width * 0.78, -width * 0.45)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tint("#ffffff", 0.1 if self._balls else 0.22))
        painter.drawRoundedRect(gleam, width * 0.035, width * 0.035)

    def _liquid(self, glass: QRectF, slot: int, length: int, swatch: Swatch) -> None:
        painter, rack = self._painter, self._rack
        box, colour = rack.span(glass, slot, length), QColor(swatch.colour)
        shading = QLinearGradient(box.topLeft(), box.topRight())
        shading.setStops([(0, colour.darker(108)), (0.25, colour), (0.65, colour), (1, colour.darker(122))])
        # Clips have hard edges, so clip only the level cuts and let the path give the smooth ones.
        painter.save()
        painter.setClipRect(QRectF(QPointF(glass.left() - 1, box.top()), QPointF(glass.right() + 1, box.bottom())))
        inside = rack.span(glass, 0, rack.slots).adjusted(0, -rack.width, 0, 0)
        painter.fillPath(_outline(inside), shading)
        painter.restore()
        if self._detailed:
            painter.setPen(QPen(QColor(0, 0, 0, 34), 1))
            for each in range(slot + 1, slot + length):
                if each * rack.slot_height >= box.width() / 2:  # clear of the curve
                    line = rack.span(glass, each)
                    painter.drawLine(QLineF(line.bottomLeft(), line.bottomRight()))

    def _ball(self, box: QRectF, swatch: Swatch) -> None:
        colour, radius = QColor(swatch.colour), min(box.width(), box.height()) * 0.485
        shading = QRadialGradient(box.center() - QPointF(radius * 0.35, radius * 0.4), radius * 1.5)
        shading.setStops([(0, colour.lighter(135)), (0.4, colour), (1, colour.darker(150))])
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(shading)
        self._painter.drawEllipse(box.center(), radius, radius)
