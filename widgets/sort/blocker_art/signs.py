"""The signs that say what opens a gate. They are flat in every look."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ....core.colour.palette import Palette, Swatch
from ....core.sort.blockers import gates
from ....core.sort.blockers.gates import Gate
from ...common.painting import local, set_colours
from ...common.symbols import draw_symbol
from ...common.theme import tint
from .marks import draw_question
from .parts import BRASS, DARK, arrow, one_way, opacity_at, plate, polygon, round_pen, short

PADLOCKS = gates.LOCKED, gates.COUNTER_LOCK, gates.KEY_LOCK
OWN_COVER = gates.CURTAIN, gates.PLASTER, gates.BAG, gates.CARPET, gates.CRATE


class GateArt(NamedTuple):
    """All that the picture of a gate depends on, besides its tube's height and the palette."""

    gate: Gate
    opening: float = 0.0  # from 0, shut, to 1, gone
    sides: tuple[int, ...] = ()  # on which it watches other tubes: -1 is the left
    see_through: bool = False  # a cover has a window, for the designer
    target: bool = False  # the target's own picture stands for the gate
    outside: bool = False  # the tube has left its carpet or crate, and needs a cover of its own
    bold: float = 1.0  # the size of its signs
    neck: float = 1.0  # the glass's width at the mouth

    @property
    def sleeved(self) -> bool:
        return self.gate.covers and (self.outside or self.gate.kind not in OWN_COVER)

    @property
    def windowed(self) -> bool:
        return self.see_through or not self.gate.covers

    @property
    def sign_opacity(self) -> float:
        """Signs go before their gate does, except for a tag's label, which falls."""
        return opacity_at(self.opening if self.gate.kind is gates.COLOUR_TAG else min(0.5 + self.opening, 1))

    @property
    def unusual(self) -> bool:
        """Whether it stops other moves than its kind does."""
        kind = self.gate.kind
        return bool(self.gate.trigger) and self.gate.blocks is not kind.blocks and kind not in gates.GROUP_KINDS


def draw_signs(painter: QPainter, art: GateArt, height: float, palette: Palette) -> None:
    """All but a padlock's."""
    with local(painter):
        painter.setOpacity(painter.opacity() * art.sign_opacity)
        if art.sleeved and not art.windowed:
            draw_question(painter, QPointF(0, max(0.42 * height, 0.7)), 0.5 * art.bold)
        if art.unusual:
            one_way(painter, QPointF(0, height - 0.3), art.gate.blocks, art.bold)
        _own_sign(painter, art, height, palette)


def area_of_signs(art: GateArt, height: float) -> QRectF:
    """Little more than is drawn on, since clear pixels cost software OpenGL as much as any."""
    kind, arrows = art.gate.kind, 0.42 * art.bold + (0.55 * art.bold if art.sides else 0)
    if art.sleeved or art.unusual or (art.sides and (art.windowed or kind is not gates.PLASTER)):
        top, foot = -0.7, height + 0.4
    elif kind in (gates.FROZEN, gates.CLAY):
        top, foot = height - 0.7, height + 0.4
    elif kind in OWN_COVER and not art.windowed:
        top, foot = 0.36 * height - 0.6, 0.36 * height + arrows
    else:
        top, foot = -0.7, 1.3 + 1.6 * art.opening if kind is gates.COLOUR_TAG else 0.7
    reach = 1.3 if kind is gates.COLOUR_TAG else 0.85
    return QRectF(-reach, top, 2 * reach, foot - top)


def _own_sign(painter: QPainter, art: GateArt, height: float, palette: Palette) -> None:
    gate, bold = art.gate, art.bold
    on_cover = QPointF(0, 0.1 if art.windowed else 0.36 * height)  # where it hides no unit that is to be seen
    at_foot = QPointF(0, height - 0.16)
    match gate.kind:
        case gates.CURTAIN:
            with local(painter, QPointF(0, -0.02) if art.windowed else on_cover, bold):
                _medallion(painter, palette[gate.number])
        case gates.CORK:
            plate(painter, QPointF(0, -0.14), "timer-sand", short(gate.number), ("#ffffff", "#7c1020"), bold)
        case gates.FROZEN:
            plate(painter, at_foot, "snowflake", short(gate.number), ("#effaff", "#0d5d8c"), bold)
        case gates.POUR_IN_ONLY | gates.TAKE_ONLY if not art.target:
            with local(painter, QPointF(0, -0.17)):
                arrow(painter, gate.blocks, 0.36 * bold)
        case gates.COLOUR_TAG:
            _label(painter, palette[gate.number], art)
        case gates.CLAY:
            plate(painter, at_foot, "check-bold", "", ("#fdeacd", "#7a3315"), bold)
            _arrows(painter, height / 2, art)
        case gates.PLASTER:
            need = short(gate.number) if gate.number > 1 else ""
            plate(painter, on_cover, "check-bold", need, ("#ffffff", "#14727d"), bold)
            _arrows(painter, 0.36 * height + (0 if art.windowed else 0.52 * bold), art)
        case gates.BAG:
            colour_count(painter, on_cover, gate.number, bold)


def colour_count(painter: QPainter, centre: QPointF, colours: int, size: float) -> None:
    plate(painter, centre, "palette", short(colours), ("#fff6df", "#4a2c0c"), size)


def _medallion(painter: QPainter, swatch: Swatch) -> None:
    for radius, ground in ((0.36, DARK), (0.34, BRASS), (0.29, "#ffffff"), (0.26, swatch.colour)):
        set_colours(painter, ground)
        painter.drawEllipse(QPointF(), radius, radius)
    draw_symbol(painter, QPointF(), 0.32, swatch)


def _label(painter: QPainter, swatch: Swatch, art: GateArt) -> None:
    """It hangs at the side, clear of the top unit's symbol."""
    painter.translate(0.36 * art.neck + 0.15 * art.opening, 0.12 + 1.6 * art.opening**2)
    painter.rotate(-16 + 70 * art.opening)
    painter.scale(art.bold**0.7, art.bold**0.7)
    label = polygon((-0.1, -0.06), (0.1, -0.06), (0.28, 0.16), (0.28, 0.76), (-0.28, 0.76), (-0.28, 0.16))
    painter.setBrush(QColor(swatch.colour))
    for ink, thickness in ((tint(DARK, 0.8), 0.1), ("#ffffff", 0.055)):
        painter.setPen(round_pen(ink, thickness))
        painter.drawPolygon(label)
    set_colours(painter, DARK, "#ffffff", 0.03)
    painter.drawEllipse(QPointF(0, 0.08), 0.05, 0.05)
    draw_symbol(painter, QPointF(0, 0.46), 0.36, swatch)


def _arrows(painter: QPainter, y: float, art: GateArt) -> None:
    """One to each side that the gate watches."""
    for side in art.sides:
        with local(painter, QPointF(0.78 * side, y), side * art.bold, art.bold):
            painter.setBrush(QColor("#1294a3"))
            painter.setPen(round_pen("#ffffff", 0.04))
            upper = (-0.48, -0.11), (-0.28, -0.11), (-0.28, -0.27)
            painter.drawPolygon(polygon(*upper, (0, 0), *((x, -up) for x, up in reversed(upper))))
