"""What encases one tube: clay, plaster, a bag, and the sleeve of any other gate that covers."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from ...common.painting import local, set_colours
from ...common.theme import tint
from .parts import DARK, UNKNOWN, across, crumble, polygon, round_pen, scatter, with_windows

PLASTER, SACKCLOTH, CLAY, CORD = "#e9e4d8", "#c79a5b", "#c2643a", "#b3342b"


class Cover(NamedTuple):
    height: float  # of the tube
    opening: float
    window: Sequence[QRectF]  # the glass, if its units are to be seen
    covers: bool


def sleeve(painter: QPainter, cover: Cover) -> None:
    foot, squash = QPointF(0, cover.height * cover.opening), max(1 - cover.opening, 0.01)
    with local(painter, foot, 1, squash), with_windows(painter, cover.window, covers=True):
        set_colours(painter, across(QColor(UNKNOWN), -0.56, 0.56), DARK, 0.025)
        painter.drawRoundedRect(QRectF(-0.56, 0.04, 1.12, cover.height), 0.14, 0.14)
        painter.setPen(QPen(tint("#ffffff", 0.35), 0.025, Qt.PenStyle.DashLine))
        for y in (0.2, cover.height - 0.1):
            painter.drawLine(QLineF(-0.5, y, 0.5, y))


def clay(painter: QPainter, cover: Cover) -> None:
    """A broken pot. Its top and its front are open, since the tube is seen and poured into."""
    foot, top = cover.height + 0.1, 0.3 * cover.height
    tall = foot - top
    pot = QPainterPath(QPointF(-0.5, foot))
    pot.cubicTo(-0.82, foot - 0.2 * tall, -0.72, top + 0.4 * tall, -0.6, top + 0.1)
    front = [(-0.68, 0.0), (-0.42, 0.03), (-0.34, 0.2), (-0.42, 0.33), (-0.27, 0.5), (-0.36, 0.64), (-0.26, 0.84)]
    front += [(0, 0.9), (0.28, 0.82), (0.37, 0.68), (0.28, 0.52), (0.4, 0.4), (0.33, 0.25), (0.44, 0.12), (0.69, 0.09)]
    for x, share in front:
        pot.lineTo(x, top + share * tall)
    pot.lineTo(0.62, top + 0.09 * tall + 0.1)
    pot.cubicTo(0.72, top + 0.4 * tall, 0.82, foot - 0.2 * tall, 0.5, foot)
    pot.closeSubpath()

    def draw() -> None:
        painter.setBrush(across(QColor(CLAY), -0.7, 0.7))
        painter.setPen(round_pen("#5d2812", 0.035))
        painter.drawPath(pot)
        with local(painter):
            painter.setClipPath(pot, Qt.ClipOperation.IntersectClip)
            for y in (top + 0.3 * tall, top + 0.66 * tall):
                painter.setPen(round_pen("#f4cf9c", 0.04))
                painter.drawPolyline(polygon(*((0.1 * step - 0.8, y + 0.1 * (step % 2)) for step in range(17))))
                painter.setPen(round_pen(tint("#5d2812", 0.7), 0.03))
                painter.drawLines([QLineF(-0.8, y + down, 0.8, y + down) for down in (-0.08, 0.18)])

    crumble(painter, QRectF(-0.9, top - 0.1, 1.8, tall + 0.3), cover.opening, draw)


def plaster(painter: QPainter, cover: Cover) -> None:
    """A cast of bandages."""
    cast = QPainterPath()
    cast.addRoundedRect(box := QRectF(-0.62, -0.16, 1.24, cover.height + 0.24), 0.2, 0.2)

    def draw() -> None:
        with with_windows(painter, cover.window, covers=cover.covers):
            painter.fillPath(cast, across(QColor(PLASTER), -0.62, 0.62))
            with local(painter):
                painter.setClipPath(cast, Qt.ClipOperation.IntersectClip)
                for turn in range(round(cover.height / 0.42) + 1):
                    y, lean = 0.42 * turn, 0.13 if turn % 3 else -0.1
                    for ink, down in ((tint("#8d8471", 0.55), 0), (tint("#ffffff", 0.7), 0.03)):
                        painter.setPen(QPen(ink, 0.03))
                        painter.drawLine(QLineF(-0.62, y + lean + down, 0.62, y - lean + down))
            painter.setPen(round_pen("#6f6757", 0.025))
            for x, y in ((0.25, -0.15), (-0.4, cover.height - 0.62)):
                painter.drawPolyline(polygon(*((x + 0.1 * scatter(step + x), y + 0.17 * step) for step in range(5))))
            painter.strokePath(cast, QPen(QColor("#6f6757"), 0.035))

    crumble(painter, box.adjusted(-0.28, -0.05, 0.28, 0.05), cover.opening, draw)


def bag(painter: QPainter, cover: Cover) -> None:
    """Tied above the mouth. It opens by sinking to the foot."""
    foot, edge, loose = cover.height + 0.1, "#5b3c16", min(1.0, 4 * cover.opening)
    neck, cloth = 0.24 + 0.36 * loose, across(QColor(SACKCLOTH), -0.7, 0.7)
    sack = QPainterPath(QPointF(-neck, -0.26))
    sack.cubicTo(-0.72, -0.2, -0.62, 0.2, -0.63, 0.45 * foot)
    sack.cubicTo(-0.64, 0.75 * foot, -0.86, foot, -0.45, foot)
    sack.lineTo(0.45, foot)
    sack.cubicTo(0.86, foot, 0.64, 0.75 * foot, 0.63, 0.45 * foot)
    sack.cubicTo(0.62, 0.2, 0.72, -0.2, neck, -0.26)
    sack.closeSubpath()
    squash = max(1 - cover.opening**2, 0.01)
    painter.translate(0, foot * (1 - squash))
    painter.scale(1, squash)
    with with_windows(painter, cover.window, covers=cover.covers):
        painter.setBrush(cloth)
        painter.setPen(round_pen(edge, 0.035))
        frill = ((-1.8, -0.52), (-0.9, -0.47), (-0.5, -0.58), (0.2, -0.48), (0.9, -0.58), (1.8, -0.49))
        painter.drawPolygon(
            polygon((-neck, -0.24), *((x * 0.24 * (1 + 0.6 * loose), y) for x, y in frill), (neck, -0.24))
        )
        painter.drawPath(sack)
        painter.setPen(round_pen(tint(edge, 0.45), 0.03))
        painter.drawLines([QLineF(0.12 * x, -0.2, 0.36 * x, 0.3 - 0.1 * abs(x)) for x in (-1.1, -0.3, 0.5, 1.2)])
        painter.setPen(QPen(tint(edge, 0.7), 0.025, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(-0.56, foot - 0.14, 0.56, foot - 0.14))
        painter.setBrush(QColor("#a87738"))
        painter.drawRect(QRectF(0.1, foot - 0.85, 0.42, 0.42))
    set_colours(painter, CORD, edge, 0.025)
    painter.drawRoundedRect(QRectF(-neck - 0.06, -0.32, 2 * neck + 0.12, 0.13), 0.06, 0.06)
