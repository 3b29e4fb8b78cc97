"""The pictures of gates, collars, keys and hidden units, for the grid and the preview alike. Safe on any thread.

Inside, lengths are tube widths, with the origin at the middle of the mouth and y down.
"""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPolygonF

from ...core.colour.palette import Palette, Swatch
from ...core.sort.blockers.gates import Blocks, Gate, Trigger
from ...core.sort.level import Tube
from ..common.painting import local, set_colours
from ..common.symbols import draw_symbol, glyph_path, text_path
from ..common.theme import tint

REACH = 0.55  # tube widths: how far beyond the glass anything here is drawn, until it opens
UNDER_GATE = 0.42  # how far a collar slides down, clear of a gate's sign
UNKNOWN = "#59627a"  # a hidden unit

_DARK, _STEEL, _BRASS = "#1d2333", "#b9c2d3", "#f2b632"
_KEY_COLOURS = ("#ffcf3f", "#5fe0e8", "#ff8fb8", "#a5ee6a", "#c3a2ff", "#ffa45c")
_MOST_KEYS = 64  # drawn on one tube

_SlotBox = Callable[[int], QRectF | None]  # None for a slot that the tube lacks


def draw_blockers(painter: QPainter, glass: QRectF, tube: Tube, palette: Palette, box_of: _SlotBox) -> None:
    """All that goes over a tube in the grid."""
    if tube.gate:
        draw_gate(painter, glass, tube.gate, palette)
    if tube.accepts is not None:
        lower = UNDER_GATE * glass.width() if tube.gate else 0
        draw_collar(painter, glass.translated(0, lower), palette[tube.accepts])
    for key in tube.keys[:_MOST_KEYS]:
        if box := box_of(key.slot):
            draw_key_on(painter, box, 0.42 * glass.width(), key.number)


def draw_key_on(painter: QPainter, unit: QRectF, size: float, number: int) -> None:
    draw_key(painter, QPointF(unit.right() - 0.35 * size, unit.center().y() + 0.24 * unit.height()), size, number)


def draw_gate(painter: QPainter, glass: QRectF, gate: Gate, palette: Palette, opening: float = 0.0) -> None:
    """`opening` runs from 0, shut, to 1, gone."""
    height = glass.height() / glass.width()
    with local(painter, _mouth(glass), glass.width()):
        painter.setOpacity(painter.opacity() * min(1.0, 2.5 * (1 - opening)))
        match gate.trigger:
            case Trigger.COLOUR:
                _curtain(painter, height, palette[gate.number], opening)
            case Trigger.MOVES:
                painter.translate(0.2 * opening, -0.9 * opening)
                painter.rotate(50 * opening)
                _cork(painter, gate.number)
            case Trigger.COMPLETED if gate.blocks is Blocks.OUT:
                _ice(painter, height, gate.number, opening)
            case None if gate.blocks is not Blocks.BOTH:
                _one_way(painter, 0, gate.blocks)
            case _:
                _padlock(painter, height, gate, opening)
        if gate.trigger and gate.blocks is not gate.kind.blocks:
            _one_way(painter, height - 0.3, gate.blocks)


def draw_collar(painter: QPainter, glass: QRectF, swatch: Swatch) -> None:
    """Of a tube that takes one colour: a band at its mouth, with a tab."""
    with local(painter, _mouth(glass), glass.width()):
        set_colours(painter, swatch.colour, _DARK, 0.025)
        painter.drawRoundedRect(QRectF(-0.6, 0.06, 1.2, 0.17), 0.07, 0.07)
        painter.setPen(QPen(QColor("#ffffff"), 0.04))
        painter.drawEllipse(tab := QPointF(0.44, 0.16), 0.25, 0.25)
        draw_symbol(painter, tab, 0.28, swatch)


def draw_key(painter: QPainter, centre: QPointF, size: float, number: int) -> None:
    """A plate `size` high and nearly twice as wide, in the colour of its lock."""
    with local(painter, centre, size):
        colour = _key_colour(number)
        set_colours(painter, tint(_DARK, 0.92), colour, 0.08)
        painter.drawRoundedRect(QRectF(-0.9, -0.46, 1.8, 0.92), 0.46, 0.46)
        painter.fillPath(glyph_path("key-variant", QPointF(-0.36, 0), 0.62), colour)
        painter.fillPath(text_path(_short(number), QPointF(0.38, 0), 0.62 if number < 10 else 0.46), colour)


def draw_question(painter: QPainter, centre: QPointF, size: float) -> None:
    painter.fillPath(text_path("?", centre, size * 1.2), tint("#ffffff", 0.92))


def _mouth(glass: QRectF) -> QPointF:
    return QPointF(glass.center().x(), glass.top())


def _key_colour(number: int) -> QColor:
    return QColor(_KEY_COLOURS[(number - 1) % len(_KEY_COLOURS)])


def _short(number: int) -> str:
    return str(number) if abs(number) < 1000 else "999+"


def _across(colour: QColor, left: float, right: float) -> QLinearGradient:
    shading = QLinearGradient(left, 0, right, 0)
    shading.setStops([(0, colour.darker(112)), (0.3, colour.lighter(118)), (1, colour.darker(135))])
    return shading


def _curtain(painter: QPainter, height: float, swatch: Swatch, opening: float) -> None:
    """Drawn back enough to show what waits behind it."""
    cloth, waist, foot = QColor(swatch.colour), 0.58 * height, height + 0.04
    for side in (-1, 1):
        with local(painter, QPointF(0.66 * side, 0), -side * (1 - 0.8 * opening), 1):  # x runs from the edge inwards
            drape = QPainterPath(QPointF(0, -0.1))
            drape.lineTo(0.67, -0.1)
            drape.cubicTo(0.44, 0.35, 0.44, 0.6 * waist, 0.22, waist)
            drape.cubicTo(0.36, waist + 0.1, 0.44, foot - 0.2, 0.46, foot)
            drape.lineTo(0, foot)
            drape.closeSubpath()
            folds = QLinearGradient(0, 0, 0.17, 0)
            folds.setSpread(QLinearGradient.Spread.RepeatSpread)
            folds.setStops([(0, cloth.darker(165)), (0.45, cloth.lighter(112)), (1, cloth.darker(165))])
            set_colours(painter, folds, tint(_DARK, 0.8), 0.025)
            painter.drawPath(drape)
            painter.setBrush(QColor(_BRASS))
            painter.drawRoundedRect(QRectF(-0.02, waist - 0.05, 0.29, 0.1), 0.05, 0.05)
    set_colours(painter, _BRASS, tint(_DARK, 0.8), 0.025)
    painter.drawRoundedRect(QRectF(-0.72, -0.18, 1.44, 0.12), 0.06, 0.06)
    set_colours(painter, cloth, _BRASS, 0.06)
    painter.drawEllipse(QPointF(0, -0.02), 0.3, 0.3)
    draw_symbol(painter, QPointF(0, -0.02), 0.34, swatch)


def _cork(painter: QPainter, moves: int) -> None:
    set_colours(painter, _across(QColor("#d9a668"), -0.55, 0.55), "#5e3c1a", 0.03)
    painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in ((-0.47, -0.1), (0.47, -0.1), (0.41, 0.3), (-0.41, 0.3))]))
    painter.drawRoundedRect(QRectF(-0.56, -0.48, 1.12, 0.5), 0.12, 0.12)
    ink = QColor("#3d250d")
    painter.fillPath(glyph_path("timer-sand", QPointF(-0.27, -0.23), 0.3), ink)
    painter.fillPath(text_path(_short(moves), QPointF(0.16, -0.23), 0.34), ink)


def _ice(painter: QPainter, height: float, tubes: int, opening: float) -> None:
    """Its top is open, since a frozen tube can be poured into. It melts from there."""
    top, foot = 0.3 + (height - 0.3) * opening, height + 0.08
    block = QPainterPath(QPointF(-0.64, foot))
    for x, dip in ((-0.66, 0.1), (-0.4, -0.05), (-0.2, 0.12), (0.1, -0.02), (0.36, 0.14), (0.66, -0.06)):
        block.lineTo(x, min(top + dip, foot))
    block.lineTo(0.64, foot)
    block.closeSubpath()
    frost = QLinearGradient(-0.66, 0, 0.66, 0)
    edge, middle = tint("#c9f1ff", 0.9), tint("#a9e4ff", 0.22)
    frost.setStops([(0, edge), (0.24, middle), (0.76, middle), (1, edge)])
    painter.setPen(QPen(QColor("#63c3f0"), 0.04, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(frost)
    painter.drawPath(block)
    painter.setPen(QPen(tint("#ffffff", 0.75), 0.04, c=Qt.PenCapStyle.RoundCap))
    for share, x in ((0.22, -0.5), (0.27, -0.5), (0.62, 0.14), (0.67, 0.24)):
        if (y := top + share * (foot - top)) - 0.25 > top:
            painter.drawLine(QLineF(x, y, x + 0.28, y - 0.25))
    set_colours(painter, "#effaff", "#63c3f0", 0.04)
    painter.drawRoundedRect(QRectF(-0.47, height - 0.3, 0.94, 0.44), 0.22, 0.22)
    painter.fillPath(glyph_path("snowflake", QPointF(-0.2, height - 0.08), 0.32), QColor("#1673a8"))
    painter.fillPath(text_path(_short(tubes), QPointF(0.2, height - 0.08), 0.31), QColor("#0d4d73"))


def _one_way(painter: QPainter, y: float, blocks: Blocks) -> None:
    """A sign with an arrow for the way that stays open."""
    inwards = blocks is Blocks.OUT
    set_colours(painter, "#1f9d62" if inwards else "#e0701a", "#ffffff", 0.04)
    if y == 0:
        flare = 0.66 if inwards else 0.3  # a funnel, or a spout
        corners = (-flare, -0.36), (flare, -0.36), (0.96 - flare, 0.12), (flare - 0.96, 0.12)
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
        y = -0.12
    else:
        painter.drawEllipse(QPointF(0, y), 0.25, 0.25)
    painter.fillPath(glyph_path(f"arrow-{'down' if inwards else 'up'}-bold", QPointF(0, y), 0.34), QColor("#ffffff"))


def _padlock(painter: QPainter, height: float, gate: Gate, opening: float) -> None:
    colours = {None: QColor("#7f8aa0"), Trigger.COMPLETED: QColor("#8f9dff")}
    colour = colours.get(gate.trigger) or _key_colour(gate.number)
    with local(painter, QPointF(0, 0.8 * opening * opening)):
        for side in (-1, 1):
            _chain(painter, QLineF(-0.56 * side, 0.14, 0.56 * side, height - 0.42))
    painter.translate(0, -0.3 * opening)
    set_colours(painter, _across(QColor(_STEEL), -0.6, 0.6), _DARK, 0.025)
    painter.drawRoundedRect(QRectF(-0.6, -0.1, 1.2, 0.24), 0.06, 0.06)
    shackle = QPainterPath(QPointF(-0.19, -0.1))
    shackle.arcTo(QRectF(-0.19, -0.44, 0.38, 0.38), 180, -180)
    shackle.lineTo(0.19, -0.1)
    for ink, thickness in ((_DARK, 0.13), (_STEEL, 0.085)):
        painter.strokePath(shackle.translated(0, -0.12 * min(1, 4 * opening)), QPen(QColor(ink), thickness))
    painter.setBrush(_across(colour, -0.4, 0.4))
    painter.drawRoundedRect(QRectF(-0.4, -0.18, 0.8, 0.52), 0.1, 0.1)
    if gate.trigger is None:
        painter.fillPath(glyph_path("close-thick", QPointF(0, 0.08), 0.28), QColor(_DARK))
        return
    glyph = "key-variant" if gate.trigger is Trigger.KEY else "check-bold"
    painter.fillPath(glyph_path(glyph, QPointF(-0.17, 0.08), 0.28), QColor(_DARK))
    size = 0.34 if gate.number < 10 else 0.24
    painter.fillPath(text_path(_short(gate.number), QPointF(0.17, 0.08), size), QColor(_DARK))


def _chain(painter: QPainter, line: QLineF) -> None:
    links = max(2, round(line.length() / 0.17))
    with local(painter, line.p1()):
        painter.rotate(-line.angle())
        for ink, thickness in ((tint(_DARK, 0.85), 0.065), (_STEEL, 0.032)):
            set_colours(painter, None, ink, thickness)
            for link in range(links + 1):
                painter.drawEllipse(QPointF(link * line.length() / links, 0), 0.105, 0.052 if link % 2 == 0 else 0.008)
