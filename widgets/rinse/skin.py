"""Rinse on the canvas."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from ...core.colour.palette import Palette
from ...core.game.editing import Spot
from ...core.rinse.edits import BRUSHES
from ...core.rinse.level import AIR, WATER, Board
from ...core.rinse.rules import landing
from ..board.grids import draw_grid_lines, draw_outlines, draw_ruler
from ..board.skin import Hit, Scene, Skin
from ..common.painting import local, set_colours
from ..common.theme import current, tint
from ..preview.look import PreviewLook
from .cells import OPEN_TRAY, colour_of, draw_air, draw_cell, draw_drop
from .look import LOOK

_RULER = 18  # pixels
_LARGEST = 68


class RinseGrid:
    """Above the board is a row for the nozzle; rulers run down its left and along its bottom."""

    def __init__(self, area: QRectF, board: Board) -> None:
        self.width, self.height = board.width, board.height
        across, down = (area.width() - 2 * _RULER) / self.width, (area.height() - _RULER) / (self.height + 1)
        self.size = max(1, min(math.floor(min(across, down)), _LARGEST))  # whole pixels, so that edges are crisp
        middle = area.center()
        self.left = round(middle.x() - self.size * self.width / 2)
        self.top = round(middle.y() - (self.size * (self.height - 1) + _RULER) / 2)
        self.box = QRectF(self.left, self.top, self.size * self.width, self.size * self.height)

    def cell(self, x: int, y: int) -> QRectF:
        return QRectF(self.left + x * self.size, self.top + y * self.size, self.size, self.size)

    def column_label(self, x: int, /) -> QRectF:
        return QRectF(self.left + x * self.size, self.box.bottom() + 1, self.size, _RULER)

    def row_label(self, y: int, /) -> QRectF:
        return QRectF(self.left - _RULER - 1, self.top + y * self.size, _RULER, self.size)

    def spot_at(self, point: QPointF) -> Spot:
        """The cell under a point. It may lie off the board."""
        return Spot(math.floor((point.x() - self.left) / self.size), math.floor((point.y() - self.top) / self.size))

    def holds(self, spot: Spot) -> bool:
        return 0 <= spot.column < self.width and 0 <= spot.row < self.height


class RinseSkin(Skin):
    looks: Mapping[str, PreviewLook] = {LOOK.key: LOOK}

    def paint(self, painter: QPainter, area: QRectF, scene: Scene) -> None:
        grid = RinseGrid(area, scene.position)
        painter.fillRect(grid.box, tint(current().glass, 0.08))
        draw_grid_lines(painter, grid.box, grid.size, tint(current().glass, 0.22 if scene.editing else 0.09), 0.5)
        _cells(painter, grid, scene)
        if not scene.editing:
            _drops(painter, grid, scene.position)
            _aim(painter, grid, scene)
        column, row = scene.pointed_at or (-1, -1)
        draw_ruler(painter, grid.size, map(grid.column_label, range(grid.width)), column)
        draw_ruler(painter, grid.size, map(grid.row_label, range(grid.height if scene.editing else 0)), row)
        draw_outlines(painter, scene, grid.size, lambda spot: grid.cell(*spot) if grid.holds(spot) else None)

    def thumbnail(self, painter: QPainter, area: QRectF, position: Board, palette: Palette) -> None:
        size = min(area.width() / position.width, area.height() / position.height)
        board = QRectF(0, 0, size * position.width, size * position.height)
        board.moveCenter(area.center())
        painter.fillRect(board, tint(current().glass, 0.12))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, size < 1)
        for y, row in enumerate(_flat(position)):
            for x, cell in enumerate(row):
                if cell != AIR:
                    box = QRectF(board.left() + x * size, board.top() + y * size, size, size)
                    painter.fillRect(box, colour_of(cell).darker(100 if current().name == "dark" else 118))

    def chip(self, painter: QPainter, area: QRectF, brush: int) -> None:
        if BRUSHES[brush] == AIR:
            draw_air(painter, area)
        draw_cell(painter, area, BRUSHES[brush])

    def hit(self, area: QRectF, scene: Scene, point: QPointF) -> Hit | None:
        grid = RinseGrid(area, scene.position)
        x, y = grid.spot_at(point)
        spot = Spot(x, y if scene.editing else max(0, min(y, grid.height - 1)))  # in play, only the column matters
        return Hit(spot) if grid.holds(spot) else None

    def place(self, area: QRectF, scene: Scene, hit: Hit) -> QRectF:
        return RinseGrid(area, scene.position).cell(*hit.spot)

    def mark_box(self, area: QRectF, scene: Scene, move: int) -> QRectF:
        return RinseGrid(area, scene.position).cell(move, -1)

    def step(self, position: Board, cursor: Spot, right: int, up: int) -> Spot:
        column, row = min(cursor.column, position.width - 1) + right, min(cursor.row, position.height - 1) - up
        return Spot(max(0, min(column, position.width - 1)), max(0, min(row, position.height - 1)))


def _flat(board: Board) -> list[list[str]]:
    """The board's rows, with its drops as cells of water."""
    rows = [list(row) for row in board.rows]
    for x, y, _, _ in board.drops:
        rows[y][x] = WATER
    return rows


def _cells(painter: QPainter, grid: RinseGrid, scene: Scene) -> None:
    board: Board = scene.position
    rows = _flat(board) if scene.editing else board.rows
    ghost = rows if scene.ghost is None else _flat(scene.ghost)
    opened = board.tick.open_trays if board.tick else ()
    for y, (row, wanted_row) in enumerate(zip(rows, ghost, strict=True)):
        for x, (cell, wanted) in enumerate(zip(row, wanted_row, strict=True)):
            if cell != wanted:  # two numbers on top of each other could not be read
                painter.setOpacity(0.55 if wanted != AIR else 0.3)
                draw_cell(painter, grid.cell(x, y), cell if wanted == AIR else wanted)
                painter.setOpacity(1)
            elif cell != AIR:
                draw_cell(painter, grid.cell(x, y), OPEN_TRAY if (x, y) in opened else cell)


def _drops(painter: QPainter, grid: RinseGrid, board: Board) -> None:
    if board.tick is None:
        for x, y, load, lean in board.drops:
            draw_drop(painter, grid.cell(x, y), load, lean, 0)
        return
    for opacity, drop_moves in ((0.35, board.tick.gone), (1, board.tick.drop_moves)):
        painter.setOpacity(opacity)
        for (x, y, load, lean), _, capacity in drop_moves:
            draw_drop(painter, grid.cell(x, y), load, lean, capacity)


def _aim(painter: QPainter, grid: RinseGrid, scene: Scene) -> None:
    board, theme, pointed = scene.position, current(), scene.pointed_at
    if scene.move is not None and scene.aiming and not board.tick:
        band = grid.cell(scene.move, -1).united(grid.cell(scene.move, grid.height - 1))
        set_colours(painter, tint(theme.good, 0.14), theme.good, 2)
        painter.drawRoundedRect(band, grid.size / 5, grid.size / 5)
    column = pointed.column if pointed and scene.aiming else scene.move
    column = board.tick.column if board.tick else column
    if column is None or column >= grid.width:
        return
    box = grid.cell(column, -1).translated(scene.shake[1] * grid.size / 8 if scene.shake else 0, 0)
    if scene.aiming and not board.tick:
        end = QPointF(grid.cell(column, 0).center().x(), grid.cell(column, landing(board, column)).top())
        pen = QPen(QColor(theme.accent), max(1.5, grid.size / 11), c=Qt.PenCapStyle.RoundCap)
        pen.setDashPattern([0.01, 2.4])
        painter.setPen(pen)
        painter.drawLine(QPointF(end.x(), box.bottom()), end)
        set_colours(painter, tint(theme.accent, 0.25), theme.accent, max(1, grid.size / 18))
        painter.drawEllipse(end, grid.size * 0.3, grid.size * 0.1)
    _nozzle(painter, box, board.tick.queued if board.tick else 0)


def _nozzle(painter: QPainter, box: QRectF, queued: int) -> None:
    """Draw the nozzle, with a dot for each drop that has yet to come out."""
    theme, shape = current(), QPainterPath()
    shape.addRoundedRect(QRectF(10, 14, 80, 40), 12, 12)
    spout = QPainterPath(QPointF(26, 50))
    for corner in ((74, 50), (62, 90), (38, 90)):
        spout.lineTo(*corner)
    with local(painter, box.topLeft(), box.width() / 100):
        painter.fillPath(spout, QColor(theme.glass))
        painter.fillPath(shape, QColor(theme.accent))
        painter.setPen(QPen(QColor(theme.on_accent), 16, c=Qt.PenCapStyle.RoundCap))
        for drop in range(queued):
            painter.drawPoint(QPointF(50 + 20 * (drop - (queued - 1) / 2), 34))
