"""What boards made of square cells draw alike: rulers, and rings round cells."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from ...core.game.editing import Spot
from ..common.painting import draw_text, set_colours, set_font
from ..common.theme import current, tint
from .skin import Scene


def draw_ruler(painter: QPainter, size: int, boxes: Iterable[QRectF], chosen: int) -> None:
    """Numbers from 1, thinned out where cells are small."""
    theme = current()
    set_font(painter, max(9, min(13, size // 3)), bold=False)
    every = 1 if size >= 14 else 5 if size >= 4 else 10
    for number, box in enumerate(boxes, 1):
        if number % every == 0:
            draw_text(painter, box, str(number), theme.accent if number == chosen + 1 else theme.faint)


def draw_grid_lines(painter: QPainter, box: QRectF, size: int, colour: QColor, shift_down: float) -> None:
    """Between the cells that fill the box, unless they are tiny. Half a pixel's shift keeps a line crisp."""
    if size >= 6:
        across = [box.left() + x + 0.5 for x in range(0, round(box.width()) + 1, size)]
        down = [box.top() + y + shift_down for y in range(0, round(box.height()) + 1, size)]
        painter.setPen(QPen(colour, 1))
        painter.drawLines([QLineF(x, box.top(), x, box.bottom()) for x in across])
        painter.drawLines([QLineF(box.left(), y, box.right(), y) for y in down])


def draw_outlines(painter: QPainter, scene: Scene, size: int, box_of: Callable[[Spot], QRectF | None]) -> None:
    """Of a problem's cells, the one under the pointer, a tool's two ends and the cursor."""
    theme = current()
    rings = [(spot, QColor(theme.warning), 3.0) for spot in scene.marked]
    if scene.editing:
        rings += [(scene.hover.spot, tint(theme.ink, 0.55), 1.5)] if scene.hover else []
        shown = (*(scene.pair[1:] if scene.pair else ()), scene.cursor if scene.cursor_shown else None)
        rings += [(spot, QColor(theme.accent), 3.0) for spot in shown if spot]
    for spot, colour, thickness in rings:
        if box := box_of(spot):
            set_colours(painter, None, colour, min(thickness, max(1, size / 6)))
            painter.drawRoundedRect(box, size / 8, size / 8)
