"""Drawing one tube: its glass, and the liquid or balls inside."""

import hashlib
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPainterPath, QPen, QRadialGradient

from ...core.colour.palette import Palette, Swatch
from ...core.sort.level import GAP, Tube
from ..common.painting import cached_pixmap, local, pixmap, set_colours
from ..common.symbols import draw_symbol
from ..common.theme import current, tint
from .blocker_art.marks import draw_question
from .blocker_art.parts import UNKNOWN
from .hidden_art import smoke
from .tube_layout import TubeLayout

T = TypeVar("T")

Run = tuple[int, int, int]  # lowest slot, length, colour id
Draw = Callable[[QPainter, QRectF], None]  # is given the place of the glass

MARGIN = 0.15  # of a tube's width: how far its picture reaches beyond the glass
_LEGIBLE = 11  # pixels: flatter slots get neither symbols nor dividing lines


def draw_cached(painter: QPainter, name: object, glass: QRectF, around: QMarginsF, draw: Draw) -> None:
    """Through the pixmap cache. The name's `repr` must tell all that the picture depends on, besides its sizes."""
    density = painter.device().devicePixelRatioF()
    sides = around.left(), around.top(), around.right(), around.bottom()
    left, top, right, bottom = (math.ceil(side * density + 1) / density for side in sides)
    inner = QRectF(QPointF(left, top), glass.size())
    sizes = [round(length, 3) for length in (glass.width(), glass.height(), density, *sides)]
    key = "tube " + hashlib.blake2b(repr((name, sizes)).encode()).hexdigest()
    size = inner.size().grownBy(QMarginsF(left, top, right, bottom))
    picture = cached_pixmap(key, lambda: pixmap(size, lambda afresh: draw(afresh, inner), density))
    corner = ((glass.topLeft() - inner.topLeft()) * density).toPoint()  # on a whole device pixel
    painter.drawPixmap(QPointF(corner) / density, picture)


def _runs_of(units: Sequence[T], slot: int = 0) -> Iterator[tuple[int, int, T]]:
    for colour, run in groupby(units):
        length = len(list(run))
        yield slot, length, colour
        slot += length


def _outline(box: QRectF) -> QPainterPath:
    """Open at the top, round at the bottom."""
    path = QPainterPath(box.topLeft())
    path.arcTo(QRectF(box.left(), box.bottom() - box.width(), box.width(), box.width()), 180, 180)
    path.lineTo(box.topRight())
    return path


class DrawOptions(NamedTuple):
    """How all the tubes are drawn."""

    balls: bool
    symbols: bool = False
    slot_lines: bool = False
    see_through: bool = False  # hidden units show their colours, under a veil


class TubeContents(NamedTuple):
    """What one tube shows."""

    tube: Tube
    capacity: int
    ghost: tuple[int, ...] = ()  # by slot: what a click would put where there is nothing, drawn faintly
    accent: str = ""  # a colour for the wall, to single the tube out


class TubeDrawer:
    """Draws the tubes of one layout."""

    def __init__(self, layout: TubeLayout, palette: Palette, options: DrawOptions) -> None:
        self._layout, self._palette, self._options = layout, palette, options
        self._theme = current()
        self._balls = options.balls and layout.slot_height > 0.4 * layout.width
        self._detailed = layout.slot_height >= _LEGIBLE
        self._symbols = options.symbols and self._detailed

    def draw(self, painter: QPainter, glass: QRectF, contents: TubeContents) -> None:
        """Draw a tube through the pixmap cache, since an edit changes only a tube or two."""
        layout, tube = self._layout, contents.tube
        margin, overfull = MARGIN * layout.width, max(0, len(tube.units) - contents.capacity) * layout.slot_height
        swatches = [self._palette[colour] for colour in dict.fromkeys((*tube.units, *contents.ghost))]
        look = layout.slot_height, layout.slots, self._theme.name, self._options, tube.units, tube.hidden, contents[1:]
        around = QMarginsF(margin, margin + overfull, margin, margin)
        draw_cached(painter, (look, swatches), glass, around, partial(self._draw_afresh, contents=contents))

    def _draw_afresh(self, painter: QPainter, glass: QRectF, contents: TubeContents) -> None:
        tube, units = contents.tube, contents.tube.units
        painter.fillPath(_outline(glass), tint("#ffffff", 0.06 if self._theme.name == "dark" else 0.6))
        if self._options.slot_lines and self._detailed:
            self._slot_lines(painter, glass, range(len(units), contents.capacity))
        hidden = set(tube.hidden).intersection(tube.filled)
        for slot, length, colour in _runs_of([None if slot in hidden else unit for slot, unit in enumerate(units)]):
            if colour == GAP:
                self._gap(painter, glass, slot, length)
            elif colour is not None:
                self._contents(painter, glass, [(slot, length, colour)])
            elif self._options.see_through:
                self._contents(painter, glass, _runs_of(units[slot : slot + length], slot), aside=0.23)
        self.veil(painter, glass, hidden)
        for slot in tube.filled:
            if units[slot + 1 : slot + 2] in ((), (GAP,)) and slot not in hidden:
                self._surface(painter, glass, slot, units[slot])
        painter.setOpacity(0.45)
        self._contents(painter, glass, (run for run in _runs_of(contents.ghost) if run[2] != GAP))
        painter.setOpacity(1)
        self._front(painter, glass, contents.accent)

    def veil(self, painter: QPainter, glass: QRectF, slots: Iterable[int]) -> None:
        """Cover hidden units: wholly for the player, and only their left half for the designer."""
        bands = smoke(glass.bottomLeft(), glass.width())
        for slot in slots:
            box = self._layout.span(glass, slot)
            size, centre = min(box.width(), box.height()), box.center()
            with local(painter):
                if self._options.see_through:
                    centre -= QPointF(0.25 * box.width(), 0)
                    left = QRectF(QPointF(glass.left(), box.top()), QPointF(box.center().x(), box.bottom()))
                    painter.setClipRect(left)
                if self._balls:
                    set_colours(painter, bands, UNKNOWN, 1)
                    painter.drawEllipse(box.center(), 0.485 * size, 0.485 * size)
                else:
                    self._band(painter, glass, box, bands)
                    painter.setPen(QPen(QColor(255, 255, 255, 40), 1))
                    painter.drawLine(QLineF(box.topLeft(), box.topRight()))
            if self._detailed:
                draw_question(painter, centre, size * (0.34 if self._options.see_through else 0.42))

    def _slot_lines(self, painter: QPainter, glass: QRectF, free: range) -> None:
        painter.setPen(QPen(tint(self._theme.glass, 0.28), 1, Qt.PenStyle.DashLine))
        for slot in free:
            box = self._layout.span(glass, slot)
            painter.drawLine(QLineF(box.left() + 2, box.top(), box.right() - 2, box.top()))

    def _gap(self, painter: QPainter, glass: QRectF, slot: int, length: int) -> None:
        """Hatched, so that it can't be taken for a pale colour."""
        layout = self._layout
        inside, band = _outline(layout.span(glass, 0, layout.slots).adjusted(0, -layout.width, 0, 0)), QPainterPath()
        band.addRect(layout.span(glass, slot, length))
        shape = inside.intersected(band)
        painter.fillPath(shape, tint(self._theme.warning, 0.08))
        painter.fillPath(shape, QBrush(tint(self._theme.warning, 0.5), Qt.BrushStyle.BDiagPattern))
        if self._detailed:
            self._slot_lines(painter, glass, range(slot, slot + length - 1))

    def _contents(self, painter: QPainter, glass: QRectF, runs: Iterable[Run], aside: float = 0) -> None:
        """With `aside`, symbols shrink and stand that share of the width to the right."""
        for slot, length, colour in runs:
            swatch = self._palette[colour]
            if not self._balls:
                self._liquid(painter, glass, slot, length, swatch)
            for each in range(slot, slot + length) if self._balls or self._symbols else ():
                box = self._layout.span(glass, each)
                if self._balls:
                    self._ball(painter, box, swatch)
                if self._symbols:
                    centre = box.center() + QPointF(aside * box.width(), 0)
                    draw_symbol(painter, centre, min(box.width(), box.height()) * (0.3 if aside else 0.42), swatch)

    def _surface(self, painter: QPainter, glass: QRectF, slot: int, colour: int) -> None:
        if not self._balls and self._detailed:
            top = self._layout.span(glass, slot)
            set_colours(painter, QColor(self._palette[colour].colour).lighter(128))
            painter.drawEllipse(QPointF(top.center().x(), top.top()), top.width() / 2, top.width() * 0.075)

    def _front(self, painter: QPainter, glass: QRectF, accent: str) -> None:
        width = glass.width()
        wall = QColor(accent) if accent else tint(self._theme.glass, 0.7)
        thickness = max(0.6, width * (0.045 if accent else 0.028))
        painter.strokePath(_outline(glass), QPen(wall, thickness, c=Qt.PenCapStyle.FlatCap))
        if not self._detailed:
            return
        set_colours(painter, self._theme.raised, wall, thickness)
        lip = QRectF(glass.left() - width * 0.07, glass.top() - width * 0.08, width * 1.14, width * 0.13)
        painter.drawRoundedRect(lip, width * 0.065, width * 0.065)
        gleam = glass.adjusted(width * 0.15, width * 0.2, -width * 0.78, -width * 0.45)
        set_colours(painter, tint("#ffffff", 0.1 if self._balls else 0.22))
        painter.drawRoundedRect(gleam, width * 0.035, width * 0.035)

    def _liquid(self, painter: QPainter, glass: QRectF, slot: int, length: int, swatch: Swatch) -> None:
        layout = self._layout
        box, colour = layout.span(glass, slot, length), QColor(swatch.colour)
        shading = QLinearGradient(box.topLeft(), box.topRight())
        shading.setStops([(0, colour.darker(108)), (0.25, colour), (0.65, colour), (1, colour.darker(122))])
        self._band(painter, glass, box, shading)
        if self._detailed:
            painter.setPen(QPen(QColor(0, 0, 0, 34), 1))
            for each in range(slot + 1, slot + length):
                if each * layout.slot_height >= box.width() / 2:  # clear of the curve
                    line = layout.span(glass, each)
                    painter.drawLine(QLineF(line.bottomLeft(), line.bottomRight()))

    def _band(self, painter: QPainter, glass: QRectF, box: QRectF, shading: QLinearGradient) -> None:
        layout = self._layout
        # Clips have hard edges, so clip only the level cuts and let the path give the smooth ones.
        with local(painter):
            band = QRectF(QPointF(glass.left() - 1, box.top()), QPointF(glass.right() + 1, box.bottom()))
            painter.setClipRect(band, Qt.ClipOperation.IntersectClip)
            inside = layout.span(glass, 0, layout.slots).adjusted(0, -layout.width, 0, 0)
            painter.fillPath(_outline(inside), shading)

    def _ball(self, painter: QPainter, box: QRectF, swatch: Swatch) -> None:
        colour, radius = QColor(swatch.colour), min(box.width(), box.height()) * 0.485
        shading = QRadialGradient(box.center() - QPointF(radius * 0.35, radius * 0.4), radius * 1.5)
        shading.setStops([(0, colour.lighter(135)), (0.4, colour), (1, colour.darker(150))])
        set_colours(painter, shading)
        painter.drawEllipse(box.center(), radius, radius)
