"""The corrections that a click on the screenshot offers."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QWidget

from ....core.colour.palette import Palette
from ....core.game.editing import Spot
from ....core.sort.screenshot.board import HIDDEN, SeenBoard
from ...common.painting import pixmap
from ...common.theme import icon
from .overlay import draw_unit

Correct = Callable[[SeenBoard], None]
_MOST_OFFERED = 64  # of the colours that the board lacks


def unit_icon(colour: int, palette: Palette) -> QIcon:
    return QIcon(pixmap(QSize(64, 64), lambda painter: draw_unit(painter, QRectF(1, 1, 62, 62), colour, palette)))


def slot_menu(parent: QWidget, board: SeenBoard, spot: Spot, palette: Palette, correct: Correct) -> QMenu:
    def name(colour: int) -> str:
        return "Hidden" if colour == HIDDEN else palette[colour].label.replace("&", "&&").replace("\t", " ")

    def offer(to: QMenu, colours: Iterable[int], change: Callable[[int], SeenBoard]) -> None:
        for colour in colours:
            to.addAction(unit_icon(colour, palette), name(colour), partial(correct, change(colour)))

    menu, (index, slot) = QMenu(parent), spot
    tube, counts = board.tubes[index], board.counts()
    unit = tube.units[slot] if slot < len(tube.units) else None
    used = sorted(counts.keys() - {HIDDEN}, key=lambda colour: (counts[colour] % board.capacity == 0, colour))
    others = [swatch.id for swatch in palette.swatches if swatch.id not in counts][:_MOST_OFFERED]
    if unit.doubtful if unit else tube.doubtful:
        confirmed = board.with_unit(index, slot, unit.colour if unit else None)
        menu.addAction(icon("check"), "It is right", partial(correct, confirmed))
        menu.addSeparator()
    offer(menu, (*used, HIDDEN), partial(board.with_unit, index, slot))  # those whose counts are off come first
    offer(menu.addMenu("Another colour"), others or [palette.first_unlisted()], partial(board.with_unit, index, slot))
    if unit:
        every = menu.addMenu(f"Make every {name(unit.colour)} unit")
        colours = [colour for colour in (*used, HIDDEN, *others) if colour != unit.colour]
        offer(every, colours, partial(board.with_colour_as, unit.colour))
        menu.addAction(icon("eraser"), "Remove the unit", partial(correct, board.with_unit(index, slot, None)))
    menu.addSeparator()
    menu.addAction("Give the tube a slot more", partial(correct, board.with_taller(index, 1)))
    if board.capacity + tube.taller > 1:
        menu.addAction("Give the tube a slot less", partial(correct, board.with_taller(index, -1)))
    if len(board.tubes) > 1:
        menu.addAction(icon("close"), "Remove the tube", partial(correct, board.without_tube(index)))
    return menu


def ground_menu(parent: QWidget, board: SeenBoard, point: QPointF, correct: Correct) -> QMenu:
    menu = QMenu(parent)
    menu.addAction(icon("plus"), "Add a tube here", partial(correct, board.with_tube_at(point.x(), point.y())))
    return menu
