"""How each kind of cell, and a drop, is drawn on the canvas. The colours suit both themes."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen

from ...core.rinse.flow import FALLING_CAPACITY, SLIDING_CAPACITY
from ...core.rinse.level import AIR, DRAIN, MUD, TILES, TRAY, WATER
from ...core.runtime.rng import Rng
from ..common.painting import cached_pixmap, draw_text, pixmap, set_colours, set_font

OPEN_TRAY = "T"

_GLAZE, _GRIME, _MUD = QColor("#bccde3"), QColor("#6f5426"), QColor("#5d3a1f")
_WATER, _MURK, _TRAY, _DRAIN = QColor("#38a8f2"), QColor("#8a5a24"), QColor("#f0913a"), QColor("#30394a")
_UNIT = QRectF(0, 0, 100, 100)  # everything is drawn in this square, and scaled
_LEGIBLE = 13  # pixels to a cell, from which numbers are shown


def colour_of(cell: str) -> QColor:
    if cell in TILES:
        return _mixed(_GLAZE, _GRIME, 0 if cell == TILES[0] else 0.22 + 0.078 * TILES.index(cell))
    return {MUD: _MUD, DRAIN: _DRAIN, WATER: _WATER, "?": QColor("#d63a3a")}.get(cell, _TRAY)


def draw_cell(painter: QPainter, box: QRectF, cell: str) -> None:
    if cell == WATER:
        draw_drop(painter, box, 0, 0, 0)
    elif cell != AIR:
        _draw_cached(painter, box, cell, lambda own: _cell(own, cell, box.width() >= _LEGIBLE))


def draw_drop(painter: QPainter, box: QRectF, load: int, lean: int, capacity: int) -> None:
    """Draw a drop. Its shape shows how it moves, its number its load, and its arrow its lean, if any."""
    lean = lean if box.width() >= _LEGIBLE else 0
    _draw_cached(painter, box, f"{load} {lean} {capacity}", lambda own: _drop(own, load, lean, capacity))


def draw_air(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(QColor("#8591a5"), box.width() / 18, Qt.PenStyle.DashLine))
    margin = box.width() / 12
    painter.drawRoundedRect(box.adjusted(margin, margin, -margin, -margin), 2 * margin, 2 * margin)


def _draw_cached(painter: QPainter, box: QRectF, name: str, draw: Callable[[QPainter], None]) -> None:
    """Draw through the pixmap cache, since a large board has thousands of cells but few kinds."""

    def paint(own: QPainter) -> None:
        own.scale(side / 100, side / 100)
        own.setPen(Qt.PenStyle.NoPen)
        draw(own)

    side = max(1, round(box.width() * painter.device().devicePixelRatioF()))
    picture = cached_pixmap(f"rinse {name} {side} {box.width()}", lambda: pixmap(QSize(side, side), paint))
    painter.drawPixmap(box, picture, QRectF(picture.rect()))


def _mixed(one: QColor, other: QColor, share: float) -> QColor:
    parts = ((one.redF(), other.redF()), (one.greenF(), other.greenF()), (one.blueF(), other.blueF()))
    red, green, blue = (low + (high - low) * share for low, high in parts)
    return QColor.fromRgbF(red, green, blue)


def _shaded(colour: QColor) -> QLinearGradient:
    gradient = QLinearGradient(0, 0, 0, 100)
    gradient.setStops([(0, colour.lighter(113)), (1, colour.darker(108))])
    return gradient


def _number(painter: QPainter, box: QRectF, number: int | str, size: int, colour: str) -> None:
    set_font(painter, size, bold=True)
    draw_text(painter, box, str(number), colour)


def _cell(painter: QPainter, cell: str, legible: bool) -> None:
    colour = colour_of(cell)
    painter.setBrush(_shaded(colour))
    if cell in TILES:
        _tile(painter, colour, TILES.index(cell), legible)
    elif cell == MUD:
        _mud(painter, colour)
    elif cell == DRAIN:
        painter.setPen(QPen(QColor("#8b97ab"), 8))
        painter.drawEllipse(QPointF(50, 50), 42, 42)
        painter.setPen(QPen(QColor("#8b97ab"), 7, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines([QLineF(x, 50 - reach, x, 50 + reach) for x, reach in ((32, 17), (50, 25), (68, 17))])
    elif cell == "?":
        painter.drawRoundedRect(_UNIT.adjusted(3, 3, -3, -3), 12, 12)
        _number(painter, _UNIT, cell, 66, "white")
    else:
        _tray(painter, colour, shut=cell == TRAY)


def _tile(painter: QPainter, colour: QColor, grime: int, legible: bool) -> None:
    painter.setPen(QPen(colour.darker(150), 3))
    painter.drawRoundedRect(_UNIT.adjusted(2.5, 2.5, -2.5, -2.5), 12, 12)
    set_colours(painter, QColor(60, 40, 10, 46))
    rng = Rng(4)
    for _ in range(2 * grime + 2 if grime else 0):
        radius = rng.between(5, 12)
        painter.drawEllipse(QPointF(rng.between(17, 83), rng.between(17, 83)), radius, radius)
    if grime and legible:
        _number(painter, _UNIT, grime, 58, "#2c1f08" if grime < 5 else "#fff7e6")


def _mud(painter: QPainter, colour: QColor) -> None:
    lump = QPainterPath(QPointF(14, 98))
    lump.cubicTo(-4, 96, 0, 56, 12, 44)
    lump.cubicTo(8, 10, 44, -4, 60, 12)
    lump.cubicTo(88, 2, 98, 34, 92, 50)
    lump.cubicTo(104, 70, 100, 98, 86, 98)
    painter.setPen(QPen(colour.lighter(150), 3))
    painter.drawPath(lump)
    set_colours(painter, colour.lighter(155))
    for x, y, radius in ((36, 34, 8), (68, 56, 6), (32, 70, 5), (58, 80, 4)):
        painter.drawEllipse(QPointF(x, y), radius, radius * 0.75)


def _tray(painter: QPainter, colour: QColor, *, shut: bool) -> None:
    """Two flaps on hinges."""
    if shut:
        painter.fillRect(_UNIT.adjusted(0, 10, 0, -4), QColor(colour.red(), colour.green(), colour.blue(), 45))
    for hinge, inward in ((9, 1), (91, -1)):
        painter.setPen(QPen(colour, 20 if shut else 14, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(QLineF(hinge, 12, hinge + 30 * inward, 12) if shut else QLineF(hinge, 12, hinge, 62))
        painter.setPen(QPen(colour.darker(190), 8, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoint(hinge, 12)
    if shut:
        painter.setPen(QPen(colour, 7, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines([QLineF(36, 50, 50, 65), QLineF(64, 50, 50, 65)])


def _drop(painter: QPainter, load: int, lean: int, capacity: int) -> None:
    painter.setBrush(_shaded(_mixed(_WATER, _MURK, min(0.7 + 0.1 * load, 1) if load else 0)))
    if load:  # or it could be taken for a grimy tile
        painter.setPen(QPen(_WATER, 9, j=Qt.PenJoinStyle.RoundJoin))
        painter.translate(4, 4)
        painter.scale(0.92, 0.92)
    if capacity == FALLING_CAPACITY:
        tear = QPainterPath(QPointF(50, 0))
        tear.cubicTo(62, 20, 91, 38, 91, 61)
        tear.arcTo(9, 23, 82, 76, 0, -180)
        tear.cubicTo(9, 38, 38, 20, 50, 0)
        painter.drawPath(tear)
    elif capacity == SLIDING_CAPACITY:
        painter.drawEllipse(QRectF(1, 22, 98, 78))
    else:
        painter.drawRoundedRect(_UNIT.adjusted(0, 4, 0, 0), 16, 16)
    if lean:
        middle = 60 if capacity else 53
        arrow = QPainterPath(QPointF(50 + 38 * lean, middle))
        arrow.lineTo(50 + 16 * lean, middle - 17)
        arrow.lineTo(50 + 16 * lean, middle + 17)
        painter.fillPath(arrow, QColor("white"))
        _number(painter, _UNIT.translated(-8 * lean, middle - 50), load, 52, "white")
