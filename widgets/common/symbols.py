"""The shape that tells a colour from the others without its hue."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPainterPath, QTransform

from ...core.colour.palette import NUMBER, Swatch
from .painting import pixmap, set_colours
from .theme import add_glyph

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
def _shape(glyph: str, text: str, scale: float = 1) -> QPainterPath:
    """A Material Design icon or else the text, centred on the origin and about one unit across."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    if glyph:
        add_glyph(path, glyph, 96)
    else:
        font = QFont()
        font.setPixelSize(96)
        font.setBold(True)
        path.addText(0, 0, font, text)
    box = path.boundingRect()
    size = max(box.width(), box.height()) if glyph else max(box.width() / 1.6, box.height() / 0.85)
    scale /= max(size, 1)
    return QTransform().scale(scale, scale).translate(-box.center().x(), -box.center().y()).map(path)


@cache
def _ink_on(colour: str) -> QColor:
    fill = QColor(colour)
    bright = 0.299 * fill.redF() + 0.587 * fill.greenF() + 0.114 * fill.blueF() > 0.6
    return QColor(20, 24, 34, 175) if bright else QColor(255, 255, 255, 225)


def draw_symbol(painter: QPainter, centre: QPointF, size: float, swatch: Swatch) -> None:
    glyph = _GLYPHS.get(swatch.symbol, "")
    shape = _shape(glyph, "" if glyph else str(swatch.id), 0.82 if glyph == "square" else 1)
    painter.fillPath(_placed(shape, centre, size), _ink_on(swatch.colour))


def glyph_path(name: str, centre: QPointF, size: float) -> QPainterPath:
    """A Material Design icon as an outline, which unlike an icon can be drawn on any thread."""
    return _placed(_shape(name, ""), centre, size)


def text_path(text: str, centre: QPointF, size: float) -> QPainterPath:
    return _placed(_shape("", text), centre, size)


def _placed(shape: QPainterPath, centre: QPointF, size: float) -> QPainterPath:
    return QTransform(size, 0, 0, size, centre.x(), centre.y()).map(shape)


def draw_chip(painter: QPainter, box: QRectF, swatch: Swatch) -> None:
    set_colours(painter, swatch.colour, QColor(128, 128, 128, 70))
    painter.drawRoundedRect(box, box.height() / 4, box.height() / 4)
    draw_symbol(painter, box.center(), box.height() * 0.52, swatch)


def chip_icon(swatch: Swatch) -> QIcon:
    return QIcon(pixmap(QSize(64, 64), lambda painter: draw_chip(painter, QRectF(1, 1, 62, 62), swatch)))
