"""Lettering, icons and raised faces for the HUD's art."""

import math
from functools import cache

import font_fredoka_one
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
)

from ..common.painting import draw_text
from ..common.theme import add_glyph

_WHITE = QColor("white")
_SHADE = QColor(8, 8, 30, 70)


def ink(dark: bool) -> QColor:
    return QColor("#25234f") if dark else _WHITE


def is_light(colour: str) -> bool:
    shade = QColor(colour)
    return 0.299 * shade.redF() + 0.587 * shade.greenF() + 0.114 * shade.blueF() > 0.62


def glyph(painter: QPainter, middle: QPointF, name: str, size: int, colour: QColor, bolder: float) -> None:
    """An icon, made thicker and rounder."""
    path = QPainterPath()
    add_glyph(path, name, size)
    path.translate(middle - path.boundingRect().center())
    painter.fillPath(path, colour)
    painter.strokePath(path, QPen(colour, bolder, j=Qt.PenJoinStyle.RoundJoin))


@cache
def _families() -> list[str]:
    """The system's font stands in for letters that Fredoka One lacks."""
    loaded = QFontDatabase.addApplicationFont(font_fredoka_one.font_files["FredokaOne"])
    return [*QFontDatabase.applicationFontFamilies(loaded), QFont().family()]


def font_of(size: int) -> QFont:
    font = QFont()
    font.setFamilies(_families())
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def wrapped(text: str, size: int, width: float) -> list[str]:
    """Wrap text into as few lines as possible, of about equal length."""
    wide = QFontMetricsF(font_of(size)).horizontalAdvance
    if wide(text) <= width:
        return [text]
    aim, lines = wide(text) / math.ceil(wide(text) / width), [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".strip()
        if lines[-1] and (wide(longer) > width or wide(lines[-1]) >= aim):
            lines.append(word)
        else:
            lines[-1] = longer
    return lines


def _fitted(text: str, size: int, width: float) -> tuple[QFont, str]:
    """Smaller, and then cut short, until it fits."""
    wide = QFontMetricsF(font_of(size)).horizontalAdvance(text)
    font = font_of(max(min(size, int(size * width / max(wide, 1))), size * 2 // 3))
    return font, QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, width + 1)


def write(painter: QPainter, box: QRectF, text: str, size: int, colour: QColor) -> None:
    font, shown = _fitted(text, size, box.width())
    painter.setFont(font)
    draw_text(painter, box, shown, colour, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine)
    painter.setPen(Qt.PenStyle.NoPen)


def write_outlined(painter: QPainter, box: QRectF, text: str, size: int, fill: QBrush, outline: QColor) -> None:
    """It can be read over any scenery."""
    font, shown = _fitted(" ".join(text.split()), size, box.width())
    metrics, path = QFontMetricsF(font), QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    start = QPointF(-metrics.horizontalAdvance(shown), metrics.ascent() - metrics.descent()) / 2
    path.addText(box.center() + start, font, shown)
    pen = QPen(outline, 2 + size / 7, j=Qt.PenJoinStyle.RoundJoin)
    for drop in (size / 16, 0):
        painter.strokePath(path.translated(0, drop), pen)
    painter.setFont(font)
    painter.setPen(QPen(fill, 0))
    painter.drawText(box.center() + start, shown)  # since an emoji has no path
    painter.setPen(Qt.PenStyle.NoPen)


def write_label(painter: QPainter, box: QRectF, text: str, size: int, outline: str) -> None:
    write_outlined(painter, box, text, size, QBrush(ink(is_light(outline))), QColor(outline))


def raised(painter: QPainter, face: QRectF, colour: QColor, corner: float) -> None:
    painter.setBrush(_SHADE)
    painter.drawRoundedRect(face.adjusted(0, 4, 0, 11), corner, corner)
    painter.setBrush(colour.darker(210))
    painter.drawRoundedRect(face.adjusted(-2, -2, 2, 8), corner + 2, corner + 2)
    painter.setBrush(colour.darker(145))
    painter.drawRoundedRect(face.translated(0, 6), corner, corner)
    sheen = QLinearGradient(face.topLeft(), face.bottomLeft())
    sheen.setStops([(0, colour.lighter(150)), (0.07, colour.lighter(122)), (0.7, colour), (1, colour.lighter(108))])
    painter.setBrush(sheen)
    painter.drawRoundedRect(face, corner, corner)
    gloss = QLinearGradient(face.topLeft(), QPointF(face.left(), face.center().y()))
    gloss.setStops([(0, QColor(255, 255, 255, 95)), (1, QColor(255, 255, 255, 12))])
    painter.setBrush(gloss)
    painter.drawRoundedRect(face.adjusted(5, 4, -5, -face.height() / 2), corner - 5, corner - 5)
