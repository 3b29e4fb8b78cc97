"""The pictures that the HUD is made of. Each is hashable, so that its texture can be cached."""

from dataclasses import dataclass

from PIL import Image
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFontMetricsF,
    QLinearGradient,
    QPainter,
)

from ...core.game.parts import Gauge
from ...core.pack.stars import StarMoves
from ..board.gauges import draw_gauge
from ..common.pictures import painted
from .hud_painting import font_of, glyph, ink, is_light, raised, wrapped, write, write_label, write_outlined

_WHITE = QColor("white")
_FADED = QColor("#77759c")
_CHIP = QColor(14, 12, 44, 205)


@dataclass(frozen=True)
class Art:
    """The base class, which paints a white rectangle."""

    size: tuple[float, float]  # in points of the HUD

    def picture(self, scale: float) -> Image.Image:
        box = QRectF(0, 0, *self.size)
        width, height = (max(round(side * scale), 1) for side in self.size)
        return painted((width, height), box, lambda painter: self.paint(painter, box))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.fillRect(box, _WHITE)


@dataclass(frozen=True)
class Title(Art):
    text: str
    colour: str
    outline: str = ""

    def paint(self, painter: QPainter, box: QRectF) -> None:
        if not self.outline:
            write(painter, box, self.text, 48, QColor(self.colour))
            return
        sheen = QLinearGradient(0, box.center().y() - 22, 0, box.center().y() + 16)
        sheen.setStops(
            [(0, QColor(self.colour).lighter(135)), (0.45, QColor(self.colour)), (1, QColor(self.colour).darker(112))]
        )
        write_outlined(painter, box.adjusted(6, 0, -6, -4), self.text, 50, QBrush(sheen), QColor(self.outline))


@dataclass(frozen=True)
class Caption(Art):
    """Under a level in a contact sheet."""

    text: str

    def paint(self, painter: QPainter, box: QRectF) -> None:
        write_label(painter, box.adjusted(6, 0, -6, 0), self.text, 15, "#14122c")


@dataclass(frozen=True)
class StatusChip(Art):
    """The status under the title. It hangs from the top of its box, and grows downwards for more lines."""

    text: str

    def paint(self, painter: QPainter, box: QRectF) -> None:
        lines = wrapped(self.text, 18, box.width() - 24)
        size, pitch = (18, 22) if len(lines) <= 2 else (15, 18)
        lines = wrapped(self.text, size, box.width() - 24)
        lines[2:] = [" ".join(lines[2:])] if lines[2:] else []
        spare = max(box.width() - max(map(QFontMetricsF(font_of(size)).horizontalAdvance, lines)) - 36, 0) / 2
        painter.setBrush(_CHIP)
        painter.drawRoundedRect(QRectF(spare, 1, box.width() - 2 * spare, 34 + pitch * (len(lines) - 1)), 18, 18)
        for row, line in enumerate(lines):
            write(painter, QRectF(12, pitch * row, box.width() - 24, 36), line, size, QColor(225, 228, 255))


@dataclass(frozen=True)
class GaugeArt(Art):
    """A gauge, between its label and its count."""

    gauge: Gauge

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.setBrush(_CHIP)
        painter.drawRoundedRect(box.adjusted(0, 1, 0, -1), box.height() / 2, box.height() / 2)
        room = max(62, QFontMetricsF(font_of(18)).horizontalAdvance(self.gauge.label))
        write(painter, QRectF(10, 0, room, box.height()), self.gauge.label, 18, QColor(225, 228, 255))
        bar = box.adjusted(room + 14, 11, -46, -11)
        draw_gauge(painter, bar, self.gauge, QColor("#4cc3ff"), QColor(255, 255, 255, 45))
        write(painter, QRectF(box.right() - 44, 0, 36, box.height()), f"{self.gauge.left}"[:9], 20, _WHITE)


@dataclass(frozen=True)
class GoalsArt(Art):
    """The most moves for three stars and for two. Each fades once it is missed."""

    within: StarMoves
    reachable: int

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.setBrush(_CHIP)
        painter.drawRoundedRect(box.adjusted(0, 1, 0, -1), box.height() / 2, box.height() / 2)
        for stars, left, moves in zip((3, 2), (16, 146), self.within, strict=True):
            colour, ink = (QColor("#ffc533"), _WHITE) if stars <= self.reachable else (_FADED, _FADED)
            for star in range(stars):
                glyph(painter, QPointF(left + 10 + 22 * star, box.center().y()), "star", 22, colour, 1.5)
            write(painter, QRectF(left + 22 * stars, 0, 44, box.height()), f"{moves}"[:9], 20, ink)


@dataclass(frozen=True)
class ButtonFace(Art):
    icon: str
    label: str
    badge: str
    accent: str
    outline: str

    def paint(self, painter: QPainter, box: QRectF) -> None:
        face = QRectF(box.center().x() - 38, 10, 76, 68)
        raised(painter, face, QColor(self.accent), 22)
        glyph(painter, face.center() + QPointF(0, 2), self.icon, 42, QColor(self.accent).darker(140), 2)
        glyph(painter, face.center(), self.icon, 42, ink(is_light(self.accent)), 2)
        write_label(painter, QRectF(3, 87, box.width() - 6, 24), self.label, 18, self.outline)
        if self.badge:
            spot = QRectF(face.right() - 20, 1, 30, 30)
            painter.setBrush(QColor("#ffc533"))
            painter.drawEllipse(spot)
            write(painter, spot, self.badge, 17, QColor("#4a2c00"))


@dataclass(frozen=True)
class HintArrow(Art):
    """A hint's arrow."""

    up: bool

    def paint(self, painter: QPainter, box: QRectF) -> None:
        for colour, bolder in (("#8a5200", 20), ("#ffc533", 9)):
            glyph(painter, box.center(), f"arrow-{'up' if self.up else 'down'}-bold", 136, QColor(colour), bolder)
