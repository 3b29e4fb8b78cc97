"""What the pictures of several blockers share."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import product

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from ....core.sort.blockers.gates import Blocks, Gate, Trigger
from ...common.painting import Colour, local, set_colours
from ...common.symbols import glyph_path, text_path
from ...common.theme import tint

UNKNOWN = "#59627a"  # a hidden unit
DARK, STEEL, BRASS = "#1d2333", "#b9c2d3", "#f2b632"

WAX, INWARDS, OUTWARDS = "#c8283c", "#1fae6a", "#f07a1a"

_KEY_COLOURS = ("#ffcf3f", "#5fe0e8", "#ff8fb8", "#a5ee6a", "#c3a2ff", "#ffa45c")


def mouth_of(glass: QRectF) -> QPointF:
    return QPointF(glass.center().x(), glass.top())


def key_colour(number: int) -> QColor:
    return QColor(_KEY_COLOURS[(number - 1) % len(_KEY_COLOURS)])


def short(number: int) -> str:
    return str(number) if abs(number) < 1000 else "999+"


def across(colour: QColor, left: float, right: float) -> QLinearGradient:
    shading = QLinearGradient(left, 0, right, 0)
    shading.setStops([(0, colour.darker(112)), (0.3, colour.lighter(118)), (1, colour.darker(135))])
    return shading


def arrow(painter: QPainter, blocks: Blocks, size: float) -> None:
    """For the way that stays open."""
    path = glyph_path(f"arrow-{'down' if blocks is Blocks.OUT else 'up'}-bold", QPointF(), size)
    painter.strokePath(path, round_pen(tint(DARK, 0.55), 0.14 * size))
    painter.fillPath(path, QColor("#ffffff"))


def way_colour(blocks: Blocks) -> str:
    return INWARDS if blocks is Blocks.OUT else OUTWARDS


def one_way(painter: QPainter, centre: QPointF, blocks: Blocks, size: float) -> None:
    """The sign of a gate that stops other moves than its kind usually does."""
    with local(painter, centre, size):
        set_colours(painter, way_colour(blocks), "#ffffff", 0.04)
        painter.drawEllipse(QPointF(), 0.25, 0.25)
        arrow(painter, blocks, 0.32)


def opacity_at(opening: float) -> float:
    return min(1.0, 2.5 * (1 - opening))


def fade_out(painter: QPainter, opening: float) -> None:
    painter.setOpacity(painter.opacity() * opacity_at(opening))


def polygon(*corners: tuple[float, float]) -> QPolygonF:
    return QPolygonF([QPointF(*corner) for corner in corners])


def round_pen(colour: Colour, thickness: float) -> QPen:
    return QPen(QColor(colour), thickness, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)


def scatter(seed: float) -> float:
    """From -1 to 1, and the same every time."""
    return math.sin(seed * 127.1) * 43758.5453 % 2 - 1


def plate(
    painter: QPainter,
    centre: QPointF,
    glyph: str,
    text: str,
    colours: tuple[str, str],
    size: float,
    widest: float = 1.3,
) -> None:
    """A sign with an icon and any words. `colours` are its ground and its ink."""
    words = text_path(text, QPointF(), 1) if text else QPainterPath()
    scale = 0.35 / max(words.boundingRect().height(), 0.01)
    length = scale * words.boundingRect().width()
    width = 0.47 + length + 0.03 if text else 0.52
    with local(painter, centre, min(size, widest / width)):
        set_colours(painter, *colours, 0.04)
        painter.drawRoundedRect(QRectF(-width / 2, -0.26, width, 0.52), 0.2 if text else 0.26, 0.2 if text else 0.26)
        painter.fillPath(glyph_path(glyph, QPointF(0.22 - width / 2 if text else 0, 0), 0.28), QColor(colours[1]))
        painter.fillPath(QTransform(scale, 0, 0, scale, (width - length) / 2 - 0.1, 0).map(words), QColor(colours[1]))


def figure(painter: QPainter, centre: QPointF, number: int, room: tuple[float, float], ink: str) -> None:
    """A number, as large as fits a width and a height."""
    path = text_path(short(number), QPointF(), 1)
    with local(painter, centre, min(room[0] / path.boundingRect().width(), room[1] / path.boundingRect().height())):
        painter.fillPath(path, QColor(ink))


def lock_colour(gate: Gate) -> QColor:
    return {None: QColor("#8d98ad"), Trigger.COMPLETED: QColor("#e9edff")}.get(gate.trigger) or key_colour(gate.number)


def lock(painter: QPainter, gate: Gate, opening: float) -> None:
    """A padlock, with its body's middle at the origin."""
    shackle = QPainterPath(QPointF(-0.2, -0.2))
    shackle.arcTo(QRectF(-0.2, -0.56, 0.4, 0.4), 180, -180)
    shackle.lineTo(0.2, -0.2)
    for ink, thickness in ((DARK, 0.15), (STEEL, 0.095)):
        painter.strokePath(shackle.translated(0, -0.12 * min(1, 4 * opening)), QPen(QColor(ink), thickness))
    set_colours(painter, across(lock_colour(gate), -0.4, 0.7), DARK, 0.03)
    painter.drawRoundedRect(QRectF(-0.4, -0.28, 0.8, 0.56), 0.12, 0.12)
    lock_face(painter, gate)


def lock_face(painter: QPainter, gate: Gate) -> None:
    """What opens a padlock."""
    if gate.trigger is None:
        painter.fillPath(glyph_path("close-thick", QPointF(), 0.32), QColor(DARK))
        return
    if gate.trigger is Trigger.KEY:
        set_colours(painter, DARK)
        painter.drawEllipse(QPointF(-0.2, -0.07), 0.09, 0.09)
        painter.drawPolygon(polygon((-0.2, -0.12), (-0.12, 0.17), (-0.28, 0.17)))
    else:
        painter.fillPath(glyph_path("check-bold", QPointF(-0.19, 0), 0.28), QColor(DARK))
    figure(painter, QPointF(0.15, 0), gate.number, (0.42, 0.39), DARK)


@contextmanager
def with_windows(painter: QPainter, glasses: Iterable[QRectF], *, covers: bool) -> Iterator[None]:
    """What is drawn within leaves the units of these tubes in sight. A window for the designer alone is dashed."""
    windows = QPainterPath()
    for glass in glasses:
        windows.addRoundedRect(glass.adjusted(0.13, 0.4, -0.13, -0.12), 0.24, 0.24)
    with local(painter):
        if not windows.isEmpty():
            around = QPainterPath(windows)
            around.addRect(windows.boundingRect().adjusted(-100, -100, 100, 100))
            painter.setClipPath(around, Qt.ClipOperation.IntersectClip)
        yield
    painter.strokePath(windows, QPen(tint(DARK, 0.85), 0.05))
    if covers:
        painter.strokePath(windows, QPen(QColor("#ffffff"), 0.035, Qt.PenStyle.DashLine))


def crumble(painter: QPainter, box: QRectF, opening: float, draw: Callable[[], None]) -> None:
    """Draw something whole or, as it opens, in falling shards. The highest go first."""
    if not opening:
        draw()
        return
    rows = min(max(2, round(box.height() / 0.75)), 8)

    def corner(column: int, row: int) -> tuple[float, float]:
        x = box.left() + (column + (0.4 * scatter(row + 1) if column == 1 else 0)) * box.width() / 2
        return x, box.top() + (row + (0.3 * scatter(3 * row + column) if 0 < row < rows else 0)) * box.height() / rows

    for row, column in product(reversed(range(rows)), range(2)):
        shard = QPainterPath()
        shard.addPolygon(polygon(*(corner(column + x, row + y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1)))))
        middle, side = shard.boundingRect().center(), 2 * column - 1
        gone = max(0.0, opening - 0.3 * row / rows - 0.08)
        fall = min(4 * gone * gone, box.bottom() - middle.y())
        with local(painter, middle + QPointF(side * 0.3 * gone, fall), 1 - min(opening, 0.08) - 0.45 * gone):
            painter.rotate(side * gone * (50 + 30 * scatter(row + column)))
            painter.translate(-middle)
            painter.setClipPath(shard, Qt.ClipOperation.IntersectClip)
            draw()
