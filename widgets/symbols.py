"""The shape that tells a colour from the others without its hue."""

from functools import cache

import qtawesome
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPainterPath, QPixmap, QTransform

from ..core.palette import NUMBER, Swatch

_GLYPHS = {
    "heart": "heart",
    "drop": "water",
    "star": "star",
    "triangle": "triangle",
    "diamond": "cards-diamond",
    "square": "square",
    "circle": "circle",
    "flower": "flower",
    "bolt": "lightning-bolt",
    "hexagon": "hexagon-outline",
    "moon": "moon-waning-crescent",
    "plus": "plus-thick",
    "crown": "crown",
    "club": "cards-club",
    "spade": "cards-spade",
    "ring": "record-circle-outline",
    "cross": "close-thick",
    "leaf": "leaf",
    "note": "music-note",
    "bell": "bell",
    "anchor": "anchor",
    "paw": "paw",
    "flag": "flag",
    "snow": "snowflake",
}
SYMBOLS = (*_GLYPHS, NUMBER)


@cache
def _shape(symbol: str, colour: int) -> QPainterPath:
    """Centred on the origin and about one unit across."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    if glyph := _GLYPHS.get(symbol):
        path.addText(0, 0, qtawesome.font("mdi6", 96), qtawesome.charmap(f"mdi6.{glyph}"))
    else:
        font = QFont()
        font.setPixelSize(96)
        font.setBold(True)
        path.addText(0, 0, font, str(colour))
    box = path.boundingRect()
    size = max(box.width(), box.height()) if glyph else max(box.width() / 1.6, box.height() / 0.85)
    scale = (0.82 if symbol == "square" else 1) / max(size, 1)
    return QTransform().scale(scale, scale).translate(-box.center().x(), -box.center().y()).map(path)


@cache
def _ink_on(colour: str) -> QColor:
    fill = QColor(colour)
    bright = 0.299 * fill.redF() + 0.587 * fill.greenF() + 0.114 * fill.blueF() > 0.6
    return QColor(20, 24, 34, 175) if bright else QColor(255, 255, 255, 225)


def draw_symbol(painter: QPainter, centre: QPointF, size: float, swatch: Swatch) -> None:
    shape = _shape(swatch.symbol, 0 if swatch.symbol in _GLYPHS else swatch.id)
    placed = QTransform(size, 0, 0, size, centre.x(), centre.y()).map(shape)
    painter.fillPath(placed, _ink_on(swatch.colour))


def draw_chip(painter: QPainter, box: QRectF, swatch: Swatch) -> None:
    painter.setPen(QColor(128, 128, 128, 70))
    painter.setBrush(QColor(swatch.colour))
    painter.drawRoundedRect(box, box.height() / 4, box.height() / 4)
    draw_symbol(painter, box.center(), box.height() * 0.52, swatch)


def chip_icon(swatch: Swatch) -> QIcon:
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_chip(painter, QRectF(1, 1, 62, 62), swatch)
    return QIcon(picture)
