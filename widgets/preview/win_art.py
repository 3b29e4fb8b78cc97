"""The pictures of a won level."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from .backdrops.canvas import Canvas, curve, downwards, tint
from .hud_art import Art
from .hud_painting import raised, write_label

GO = "#22b455"


@dataclass(frozen=True)
class WinButton(Art):
    text: str

    def paint(self, painter: QPainter, box: QRectF) -> None:
        face = box.adjusted(3, 3, -3, -12)
        raised(painter, face, QColor(GO), 28)
        write_label(painter, face.adjusted(14, 0, -14, 0), self.text, 32, "#0e6430")


@dataclass(frozen=True)
class WinRibbon(Art):
    text: str
    accent: str
    outline: str

    def paint(self, painter: QPainter, box: QRectF) -> None:
        canvas, colour, low = Canvas(painter, self.size), QColor(self.accent), box.height() - 3
        for _ in canvas.both_sides():
            tail = curve((76, 22), (4, 22), (22, (22 + low) / 2), (4, low), (76, low), (76, 22))
            canvas.stroke(tail, colour.darker(210), 4)
            canvas.fill(tail, downwards(22, low, colour.darker(112), colour.darker(140)))
            canvas.fill(curve((44, low - 18), (76, low), (76, low - 18)), colour.darker(230))
        face = QRectF(44, 3, box.width() - 88, low - 24)
        raised(painter, face, colour, 12)
        write_label(painter, face.adjusted(14, 0, -14, 0), self.text, 40, self.outline)


@dataclass(frozen=True)
class WinStar(Art):
    earned: bool

    def paint(self, painter: QPainter, box: QRectF) -> None:
        canvas = Canvas(painter, self.size)
        colours = ("#a85400", "#fff08a", "#ffb012") if self.earned else ("#3c3a66", "#a9a6cc", "#7d7aa6")
        turns = (math.pi * step / 5 for step in range(11))
        points = [
            (out * math.sin(turn), -out * math.cos(turn)) for out, turn in zip((1, 0.53) * 6, turns, strict=False)
        ]
        star, middle = curve(*points), box.center() + QPointF(0, 2)
        with canvas.at(middle.x(), middle.y(), 0.34 * box.width()):
            if self.earned:
                canvas.glow(0, 0, 1.45, "#ffd84a", 0.9)
            for drop in (0.09, 0):
                canvas.stroke(star.translated(0, drop), colours[0], 0.34)
            face = downwards(-1, 0.8, *colours[1:])
            canvas.fill(star, face)
            canvas.stroke(star, face, 0.18)
            for tip, valley in zip(points[0:10:2], points[1::2], strict=True):
                canvas.fill(curve((0, 0), tip, valley), tint(colours[0], 0.14))
            canvas.disc(-0.16, -0.36, 0.08, tint("white", 0.8), 1.7)
