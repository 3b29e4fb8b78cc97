"""The gate of one tube. Those of groups are in `groups.py`."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen

from ....core.colour.palette import Palette, Swatch
from ....core.sort.blockers import gates
from ....core.sort.blockers.gates import Blocks, Gate
from ...common.painting import local, set_colours
from ...common.theme import tint
from . import covers
from .parts import (
    BRASS,
    DARK,
    STEEL,
    WAX,
    across,
    fade_out,
    lock,
    mouth_of,
    polygon,
    round_pen,
    way_colour,
    with_windows,
)
from .signs import OWN_COVER, PADLOCKS, GateArt, draw_signs

CORK, STRING = "#d9a668", "#f1e2c0"
LOCK_DOWN = 0.08  # from the mouth to the middle of a padlock's body


def is_all_in_its_piece(gate: Gate) -> bool:
    """Whether its group's picture leaves nothing to draw for the one tube."""
    return gate.kind in gates.GROUP_KINDS and (gate.kind in OWN_COVER or not gate.covers)


def draw_gate(painter: QPainter, glass: QRectF, art: GateArt, palette: Palette) -> None:
    height = glass.height() / glass.width()
    cover = covers.Cover(height, art.opening, [QRectF(-0.5, 0, 1, height)] if art.windowed else [], art.gate.covers)
    with local(painter, mouth_of(glass), glass.width()):
        with local(painter):
            fade_out(painter, art.opening)
            if art.sleeved:
                covers.sleeve(painter, cover)
            _body(painter, art, cover, palette)
        draw_signs(painter, art, height, palette)


def _body(painter: QPainter, art: GateArt, cover: covers.Cover, palette: Palette) -> None:
    gate, opening, height = art.gate, art.opening, cover.height
    match gate.kind:
        case gates.CURTAIN:
            _curtain(painter, cover, palette[gate.number])
        case gates.CORK:
            painter.translate(0.2 * opening, -0.9 * opening)
            painter.rotate(50 * opening)
            _sealed_cork(painter, art)
        case gates.FROZEN:
            _ice(painter, height, opening)
        case gates.POUR_IN_ONLY | gates.TAKE_ONLY if not art.target:
            _funnel(painter, art)
        case kind if kind in PADLOCKS:
            _padlock(painter, height, art)
        case gates.COLOUR_TAG:
            _string(painter, art.neck / 2 + 0.03)
        case gates.CLAY:
            covers.clay(painter, cover)
        case gates.PLASTER:
            covers.plaster(painter, cover)
        case gates.BAG:
            covers.bag(painter, cover)


def _funnel(painter: QPainter, art: GateArt) -> None:
    """Or a spout, for a tube that only gives."""
    top, foot = (0.68, 0.2 + 0.16 * art.neck) if art.gate.blocks is Blocks.OUT else (0.26, 0.64)
    high, low = -0.17 - 0.25 * art.bold, -0.17 + 0.25 * art.bold
    painter.setBrush(across(QColor(way_colour(art.gate.blocks)), -0.7, 0.7))
    for ink, thickness in ((DARK, 0.09), ("#ffffff", 0.045)):
        painter.setPen(round_pen(ink, thickness))
        painter.drawPolygon(polygon((-top, high), (top, high), (foot, low), (-foot, low)))


def _curtain(painter: QPainter, cover: covers.Cover, swatch: Swatch) -> None:
    cloth = QColor(swatch.colour)
    folds = QLinearGradient(0, 0, 0.17, 0)
    folds.setSpread(QLinearGradient.Spread.RepeatSpread)
    folds.setStops([(0, cloth.darker(165)), (0.45, cloth.lighter(112)), (1, cloth.darker(165))])
    with with_windows(painter, cover.window if cover.covers else (), covers=True):
        for side in (-1, 1):
            # x runs from the edge inwards
            with local(painter, QPointF(0.66 * side, 0), -side * (1 - 0.8 * cover.opening), 1):
                set_colours(painter, folds, tint(DARK, 0.8), 0.025)
                (_drawn_drape if cover.covers else _tied_drape)(painter, cover.height)
    set_colours(painter, BRASS, tint(DARK, 0.8), 0.025)
    painter.drawRoundedRect(QRectF(-0.72, -0.18, 1.44, 0.12), 0.06, 0.06)


def _tied_drape(painter: QPainter, height: float) -> None:
    """Drawn back enough to show what waits behind it."""
    waist, foot = 0.58 * height, height + 0.04
    drape = QPainterPath(QPointF(0, -0.1))
    drape.lineTo(0.67, -0.1)
    drape.cubicTo(0.44, 0.35, 0.44, 0.6 * waist, 0.22, waist)
    drape.cubicTo(0.36, waist + 0.1, 0.44, foot - 0.2, 0.46, foot)
    drape.lineTo(0, foot)
    drape.closeSubpath()
    painter.drawPath(drape)
    painter.setBrush(QColor(BRASS))
    painter.drawRoundedRect(QRectF(-0.02, waist - 0.05, 0.29, 0.1), 0.05, 0.05)


def _drawn_drape(painter: QPainter, height: float) -> None:
    hem = QPainterPath(QPointF(0, height + 0.03))
    for fold in range(4):
        hem.quadTo(0.17 * fold + 0.085, height + 0.13, 0.17 * (fold + 1), height + 0.03)
    drape = QPainterPath(hem)
    drape.lineTo(0.68, -0.1)
    drape.lineTo(0, -0.1)
    drape.closeSubpath()
    painter.drawPath(drape)
    painter.strokePath(hem.translated(0, -0.03), QPen(QColor(BRASS), 0.07, c=Qt.PenCapStyle.FlatCap))


def _string(painter: QPainter, reach: float) -> None:
    string = QPainterPath(QPointF(-reach, 0.08))
    string.quadTo(0, 0.22, reach, 0.08)
    for ink, thickness in ((tint(DARK, 0.8), 0.085), (STRING, 0.05)):
        painter.strokePath(string, round_pen(ink, thickness))


def _sealed_cork(painter: QPainter, art: GateArt) -> None:
    """Under dripping wax, unlike the plain cork of a complete tube."""
    reach, top = max(art.neck / 2 + 0.12, 0.46 * art.bold), -0.2 - 0.3 * art.bold
    set_colours(painter, across(QColor(CORK), -0.4, 0.4), "#5e3c1a", 0.03)
    painter.drawRoundedRect(QRectF(-0.3, top - 0.14, 0.6, 0.3), 0.07, 0.07)
    wax = QPainterPath()
    wax.setFillRule(Qt.FillRule.WindingFill)
    wax.addRoundedRect(QRectF(-reach, top, 2 * reach, 0.18 * art.bold - top), 0.18, 0.18)
    for x, length in ((-0.36, 0.36), (-0.04, 0.28), (0.33, 0.42)):
        wax.addRoundedRect(QRectF(x * art.neck - 0.08, 0, 0.16, length * art.bold), 0.08, 0.08)
    painter.strokePath(wax, round_pen("#570a16", 0.06))
    painter.fillPath(wax, across(QColor(WAX), -reach, reach))


def _ice(painter: QPainter, height: float, opening: float) -> None:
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


def _padlock(painter: QPainter, height: float, art: GateArt) -> None:
    reach = art.neck / 2 + 0.1
    with local(painter, QPointF(0, 0.8 * art.opening**2)):
        for side in (-1, 1):
            _chain(painter, QLineF((0.04 - reach) * side, 0.14, 0.56 * side, height - 0.42))
    painter.translate(0, -0.3 * art.opening)
    set_colours(painter, across(QColor(STEEL), -reach, reach), DARK, 0.025)
    painter.drawRoundedRect(QRectF(-reach, -0.1, 2 * reach, 0.24), 0.06, 0.06)
    with local(painter, QPointF(0, LOCK_DOWN), art.bold):
        lock(painter, art.gate, art.opening)


def _chain(painter: QPainter, line: QLineF) -> None:
    links = max(2, round(line.length() / 0.17))
    with local(painter, line.p1()):
        painter.rotate(-line.angle())
        for ink, thickness in ((tint(DARK, 0.85), 0.065), (STEEL, 0.032)):
            set_colours(painter, None, ink, thickness)
            for link in range(links + 1):
                painter.drawEllipse(QPointF(link * line.length() / links, 0), 0.105, 0.052 if link % 2 == 0 else 0.008)
