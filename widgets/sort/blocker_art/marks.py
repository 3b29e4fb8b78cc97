"""What goes over a tube and its gate: collars, keys, bombs, and the signs of a goal."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QRadialGradient

from ....core.colour.palette import Swatch
from ....core.sort.preview.bombs import ShownBomb
from ...common.painting import local, set_colours
from ...common.symbols import draw_symbol, glyph_path, text_path
from ...common.theme import tint
from .parts import BRASS, DARK, STEEL, across, fade_out, figure, key_colour, mouth_of, polygon, round_pen, scatter

UNDER_GATE = 0.42  # how far a collar slides down, clear of a gate's sign
BOMB_REACH = 2.2  # in a bomb's sizes: how far from its middle a blast is drawn

KEY_AREA = QRectF(-1.5, -0.62, 2.12, 1.62)  # in a key's sizes, from the middle of its bow

_URGENT = 3  # moves left


def draw_collar(painter: QPainter, glass: QRectF, swatch: Swatch, bold: float = 1, neck: float = 1) -> None:
    """Of a tube that takes one colour: a band at its mouth, with a tab."""
    with local(painter, mouth_of(glass), glass.width()):
        band = QRectF(-neck / 2 - 0.1, 0.06, neck + 0.2, 0.2 * bold)
        for ink, thickness in ((DARK, 0.08), ("#ffffff", 0.035)):
            set_colours(painter, across(QColor(swatch.colour), band.left(), band.right()), ink, thickness)
            painter.drawRoundedRect(band, 0.07, 0.07)
        draw_tab(painter, swatch, bold, neck)


def draw_tab(painter: QPainter, swatch: Swatch, bold: float, neck: float) -> None:
    with local(painter, QPointF(0.42, 0.06 + 0.1 * bold + 0.8 * max(1 - neck, 0)), bold):
        for radius, ground in ((0.29, DARK), (0.27, "#ffffff"), (0.23, swatch.colour)):
            set_colours(painter, ground)
            painter.drawEllipse(QPointF(), radius, radius)
        draw_symbol(painter, QPointF(), 0.28, swatch)


def draw_key(painter: QPainter, centre: QPointF, size: float, number: int) -> None:
    """In the colour of its lock. Its bow is `size` across and bears its number, and its blade points to the left."""
    with local(painter, centre, size):
        colour, blade = key_colour(number), QPainterPath()
        blade.setFillRule(Qt.FillRule.WindingFill)
        blade.addEllipse(QPointF(), 0.48, 0.48)
        for part in ((-1.36, -0.12, 1.1, 0.24), (-1.32, 0, 0.2, 0.42), (-1.0, 0, 0.18, 0.34)):
            blade.addRoundedRect(QRectF(*part), 0.06, 0.06)
        with local(painter):
            painter.rotate(-20)
            shading = QLinearGradient(0, -0.5, 0, 0.5)
            shading.setStops([(0, colour.lighter(130)), (0.5, colour), (1, colour.darker(118))])
            for ink, thickness in (("#ffffff", 0.24), (DARK, 0.15)):
                painter.strokePath(blade, round_pen(ink, thickness))
            painter.fillPath(blade, shading)
        figure(painter, QPointF(), number, (0.74, 0.6), DARK)


def draw_question(painter: QPainter, centre: QPointF, size: float) -> None:
    painter.fillPath(text_path("?", centre, size * 1.2), tint("#ffffff", 0.92))


def draw_exception(painter: QPainter, glass: QRectF, swatch: Swatch, bold: float = 1) -> None:
    """Of a gate that lets one colour through: that colour, under two arrows."""
    with local(painter, mouth_of(glass) + QPointF(0.74 * (bold - 1) * glass.width(), 0), bold * glass.width()):
        set_colours(painter, "#ffffff", DARK, 0.025)
        painter.drawRoundedRect(QRectF(-0.74, 0.26, 0.42, 0.72), 0.21, 0.21)
        painter.fillPath(glyph_path("swap-vertical-bold", QPointF(-0.53, 0.45), 0.24), QColor(DARK))
        set_colours(painter, swatch.colour)
        painter.drawEllipse(chip := QPointF(-0.53, 0.77), 0.175, 0.175)
        draw_symbol(painter, chip, 0.21, swatch)


def draw_flag(painter: QPainter, glass: QRectF, bold: float = 1, neck: float = 1) -> None:
    """Of a goal tube. It flies outwards, clear of any gate's sign and of the buttons above the tube."""
    with local(painter, mouth_of(glass), glass.width()):
        painter.translate(-neck / 2 - 0.085, 0.25 + 0.8 * (bold - 1))
        painter.scale(bold, bold)
        set_colours(painter, BRASS, DARK, 0.02)
        painter.drawRoundedRect(QRectF(-0.035, -1.05, 0.07, 1.05), 0.03, 0.03)
        painter.drawEllipse(QPointF(0, -1.05), 0.06, 0.06)
        painter.translate(-0.035, -1.01)
        painter.scale(-0.85, 0.9)
        painter.shear(0, 0.08)
        set_colours(painter, "#ffffff", DARK, 0.03)
        painter.drawRect(QRectF(0, 0, 0.56, 0.39))
        for square in range(12):
            column, row = divmod(square, 3)
            if (column + row) % 2 == 0:
                painter.fillRect(QRectF(0.14 * column, 0.13 * row, 0.14, 0.13), QColor(DARK))


def draw_target(painter: QPainter, glass: QRectF, swatch: Swatch) -> None:
    """A golden stand and funnel, with a bullseye in the tube's colour."""
    height, gold, edge = glass.height() / glass.width(), across(QColor(BRASS), -0.7, 0.7), "#6b4708"
    with local(painter, mouth_of(glass), glass.width()):
        set_colours(painter, gold, edge, 0.025)
        for left in (-0.6, 0.49):
            painter.drawRect(QRectF(left, 0, 0.11, height))
        foot = QPainterPath(QPointF(-0.6, height - 0.5))
        foot.arcTo(QRectF(-0.47, height - 0.99, 0.94, 0.94), 180, 180)
        for corner in ((0.6, height - 0.5), (0.6, height), (-0.6, height)):
            foot.lineTo(*corner)
        foot.closeSubpath()
        painter.drawPath(foot)
        painter.drawRoundedRect(QRectF(-0.72, height - 0.05, 1.44, 0.17), 0.06, 0.06)
        painter.drawPolygon(polygon((-0.72, -0.3), (0.72, -0.3), (0.58, 0.2), (-0.58, 0.2)))
        draw_bullseye(painter, swatch)


def draw_bullseye(painter: QPainter, swatch: Swatch) -> None:
    for radius, colour in ((0.49, DARK), (0.46, swatch.colour), (0.37, "#ffffff"), (0.29, swatch.colour)):
        set_colours(painter, colour)
        painter.drawEllipse(QPointF(0, -0.05), radius, radius)
    draw_symbol(painter, QPointF(0, -0.05), 0.36, swatch)


def draw_bomb(painter: QPainter, centre: QPointF, size: float, bomb: ShownBomb) -> None:
    """Its ball is `size` across."""
    with local(painter, centre - QPointF(0, 1.2 * size * bomb.defused), size * (1 + bomb.swell)):
        fade_out(painter, bomb.defused)
        if bomb.moves <= 0 and not bomb.defused:
            _blast(painter, bomb.blast)
            return
        ball = QColor("#1f9d62" if bomb.defused else "#d92b2b" if bomb.moves <= _URGENT else "#2b3145")
        fuse = QPainterPath(QPointF(-0.3, -0.4))
        fuse.quadTo(-0.42, -0.8, -0.12, -0.8)
        for ink, thickness in ((DARK, 0.13), ("#e8d3a2", 0.07)):
            painter.strokePath(fuse, round_pen(ink, thickness))
        set_colours(painter, STEEL, DARK, 0.04)
        painter.drawPolygon(polygon((-0.06, -0.46), (-0.16, -0.63), (-0.46, -0.46), (-0.36, -0.29)))
        shading = QRadialGradient(-0.18, -0.22, 0.8)
        shading.setStops([(0, ball.lighter(165)), (0.45, ball), (1, ball.darker(170))])
        set_colours(painter, shading, "#ffffff", 0.06)
        painter.drawEllipse(QPointF(), 0.5, 0.5)
        if bomb.defused:
            painter.fillPath(glyph_path("check-bold", QPointF(), 0.58), QColor("#ffffff"))
            return
        figure(painter, QPointF(), bomb.moves, (0.76, 0.6), "#ffffff")
        _burst(painter, QPointF(-0.06, -0.78), 0.21, 6)


def _blast(painter: QPainter, left: float) -> None:
    """`left` runs from 1 as the bomb goes off, to 0, when only its mark stays."""
    if left:
        with local(painter):
            painter.setOpacity(painter.opacity() * min(1.0, 2 * left))
            radius = 0.6 + (BOMB_REACH - 0.8) * (1 - left**3)
            set_colours(painter, None, "#ffb02e", 0.3 * left)
            painter.drawEllipse(QPointF(), radius, radius)
            _burst(painter, QPointF(), 0.9 * radius, 12)
    _burst(painter, QPointF(), 0.9, 10)
    painter.fillPath(glyph_path("skull", QPointF(), 0.62), QColor(DARK))


def _burst(painter: QPainter, centre: QPointF, radius: float, points: int) -> None:
    corners = []
    for corner in range(2 * points):
        out, turn = 0.55 if corner % 2 else 0.9 + 0.1 * scatter(corner), math.pi * corner / points
        corners.append((out * math.cos(turn), out * math.sin(turn)))
    fire = QRadialGradient(0, 0, 1)
    fire.setStops([(0.2, QColor("#fff6b0")), (0.55, QColor("#ffc02e")), (1, QColor("#f0531c"))])
    with local(painter, centre, radius):
        set_colours(painter, fire, "#8f2208", 0.04)
        painter.drawPolygon(polygon(*corners))
