"""Shapes that sceneries share. Lengths are points, from the top left; a phone is 540 wide."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPainterPath, QPen, QRadialGradient

Colour = str | QColor
Fill = Colour | QLinearGradient | QRadialGradient
Point = tuple[float, float]


def tint(colour: Colour, opacity: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


def blend(one: Colour, other: Colour, share: float) -> QColor:
    a, b = QColor(one), QColor(other)
    pairs = (a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue())
    return QColor(*(round(start + (end - start) * share) for start, end in pairs))


def ramp(start: Point, end: Point, *colours: Colour) -> QLinearGradient:
    gradient = QLinearGradient(*start, *end)
    gradient.setStops([(stop / (len(colours) - 1), QColor(colour)) for stop, colour in enumerate(colours)])
    return gradient


def downwards(top: float, bottom: float, *colours: Colour) -> QLinearGradient:
    return ramp((0, top), (0, bottom), *colours)


def curve(start: Point, *steps: Sequence[float]) -> QPainterPath:
    """A step of two numbers is a line, of four a quadratic curve, and of six a cubic one."""
    path = QPainterPath(QPointF(*start))
    for step in steps:
        {2: path.lineTo, 4: path.quadTo, 6: path.cubicTo}[len(step)](*step)
    return path


def _brush(fill: Fill) -> QBrush:
    return QBrush(QColor(fill) if isinstance(fill, str) else fill)


class Canvas:
    def __init__(self, painter: QPainter, size: Point, top: str = "black", bottom: str = "black") -> None:
        self.painter, (self.width, self.height) = painter, size
        self.top, self.bottom = top, bottom  # the colours that the scenery is laid over
        self.roll = random.Random(7).uniform

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> Iterator[None]:
        """Draw about this point, turned clockwise by degrees."""
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(turn)
        self.painter.scale(scale, scale)
        yield
        self.painter.restore()

    def both_sides(self) -> Iterator[int]:
        """Whatever is drawn in the loop appears at the left, and then mirrored at the right."""
        yield 0
        self.painter.save()
        self.painter.translate(self.width, 0)
        self.painter.scale(-1, 1)
        yield 1
        self.painter.restore()

    def across(self, pitch: float) -> list[float]:
        """Places from beyond one edge to beyond the other, with one in the middle."""
        reach = math.ceil(self.width / 2 / pitch) + 1
        return [self.width / 2 + step * pitch for step in range(-reach, reach + 1)]

    def scattered(self, on_a_phone: int, top: float, bottom: float) -> Iterator[Point]:
        for _ in range(round(on_a_phone * self.width / 540)):
            yield self.roll(0, self.width), self.roll(top, bottom)

    def fill(self, path: QPainterPath, fill: Fill) -> None:
        self.painter.fillPath(path, _brush(fill))

    def stroke(self, path: QPainterPath, fill: Fill, width: float) -> None:
        pen = QPen(_brush(fill), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        self.painter.strokePath(path, pen)

    def box(self, x: float, y: float, width: float, height: float, fill: Fill, corner: float = 0) -> None:
        self.painter.setBrush(_brush(fill))
        self.painter.drawRoundedRect(QRectF(x, y, width, height), corner, corner)

    def band(self, top: float, bottom: float, *colours: Colour) -> None:
        self.painter.fillRect(QRectF(0, top, self.width, bottom - top), downwards(top, bottom, *colours))

    def disc(self, x: float, y: float, radius: float, fill: Fill, squash: float = 1) -> None:
        self.painter.setBrush(_brush(fill))
        self.painter.drawEllipse(QPointF(x, y), radius, radius * squash)

    def glow(self, x: float, y: float, radius: float, colour: Colour, opacity: float) -> None:
        light = QRadialGradient(x, y, radius)
        light.setStops([(stop / 8, tint(colour, opacity * (1 - (stop / 8) ** 1.4) ** 2.4)) for stop in range(9)])
        self.disc(x, y, radius, light)

    def twinkle(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self.glow(x, y, 1.6 * radius, colour, 0.4)
        with self.at(x, y, radius):
            arms = (0.1, -0.1, 1, 0), (0.1, 0.1, 0, 1), (-0.1, 0.1, -1, 0), (-0.1, -0.1, 0, -1)
            self.fill(curve((0, -1), *arms), colour)

    def crest(self, x: float, y: float, swell: float, length: float, phase: float) -> float:
        """The height of a rolling line."""
        turn = math.tau * (x - self.width / 2) / length + phase
        return y + swell * (math.sin(turn) + 0.35 * math.sin(2.3 * turn + 1))

    def hill(self, y: float, swell: float, length: float, phase: float, *colours: Colour) -> None:
        """All below a rolling line."""
        line = [(x, self.crest(x, y, swell, length, phase)) for x in self.across(5)]
        land = curve((line[0][0], self.height), *line, (line[-1][0], self.height))
        self.fill(land, downwards(y - swell, self.height, *colours))

    def cloud(self, x: float, y: float, scale: float, light: Colour, shade: Colour) -> None:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for across, up, radius in ((-58, 13, 13), (-34, 20, 20), (-2, 32, 30), (32, 22, 22), (58, 13, 13)):
            path.addEllipse(QPointF(across, -up), radius, radius)
        path.addRect(-58, -16, 116, 16)
        with self.at(x, y, scale):
            self.fill(path, downwards(-50, 0, light, shade))

    def leaf(self, x: float, y: float, length: float, turn: float, colour: Colour, breadth: float = 0.36) -> None:
        """It points to the right before it is turned. One half is in shade."""
        with self.at(x, y, length, turn):
            self.fill(curve((0, 0), (0.35, -breadth, 1, 0), (0.35, breadth, 0, 0)), colour)
            self.fill(curve((0, 0), (1, 0), (0.35, breadth, 0, 0)), QColor(colour).darker(116))

    def rays(self, x: float, y: float, reach: float, opacity: float) -> None:
        light = QRadialGradient(0, 0, reach)
        light.setStops([(0, tint("white", opacity)), (1, tint("white", 0))])
        for ray in range(14):
            with self.at(x, y, 1, 8 + ray * 360 / 14):
                self.fill(curve((0, 0), (reach, -0.11 * reach), (reach, 0.11 * reach)), light)
