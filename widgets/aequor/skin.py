"""Aequor on the canvas."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPainterPath, QPen

from ...core.aequor.flow import JAR
from ...core.aequor.level import Chamber, Move, SeedState, ToolKind, run_of, slab_of
from ...core.aequor.rules import falls
from ...core.aequor.tools import HANDS
from ...core.colour.palette import Palette
from ...core.game.editing import Spot
from ..board.grids import draw_grid_lines, draw_outlines, draw_ruler
from ..board.skin import Hit, Scene, Skin
from ..common.painting import draw_text, local, set_colours, set_font
from ..common.theme import current, draw_icon, tint
from ..preview.look import PreviewLook
from .look import LOOK

_RULER = 18  # pixels
_LARGEST = 60
_SHAFT, _BEDROCK = 0.8, 0.6  # cells
_STONE, _ROCK, _WATER, _DEPTH = "#c9a36f", "#7d6546", "#3fa9e8", "#141a28"
_WILTED = "#eceee0"
_SEED_COLOURS = {
    SeedState.DRY: QColor("#4f9d4a"),
    SeedState.OPEN: QColor("#f0609f"),
    SeedState.DROWNED: QColor("#5b4a9e"),
}


class AequorGrid:
    """Above the chamber is a row for the tool in hand. Row -1 is the bedrock, and columns -1 and `width` the shafts."""

    def __init__(self, area: QRectF, chamber: Chamber) -> None:
        self.width, self.height = chamber.width, chamber.height
        across = (area.width() - _RULER) / (self.width + 2 * _SHAFT)
        down = (area.height() - _RULER) / (self.height + 1 + _BEDROCK)
        self.size = max(1, min(math.floor(min(across, down)), _LARGEST))  # whole pixels, so that edges are crisp
        self.left = round(area.center().x() + (_RULER - self.size * self.width) / 2)
        self.bottom = round(area.center().y() + (self.size * (self.height + 1 - _BEDROCK) - _RULER) / 2)

    def block(self, columns: range, low: float, high: float) -> QRectF:
        left, top = self.left + columns.start * self.size, self.bottom - high * self.size
        return QRectF(left, top, len(columns) * self.size, (high - low) * self.size)

    def cell(self, column: int, row: int) -> QRectF:
        return self.block(range(column, column + 1), max(row, -_BEDROCK), row + 1)

    @property
    def bedrock(self) -> QRectF:
        return self.block(range(self.width), -_BEDROCK, 0)

    @property
    def shafts(self) -> list[QRectF]:
        whole, width = self.block(range(self.width), -_BEDROCK, self.height), _SHAFT * self.size
        return [QRectF(x, whole.top(), width, whole.height()) for x in (whole.left() - width, whole.right())]

    def column_label(self, column: int, /) -> QRectF:
        return QRectF(self.left + column * self.size, self.bedrock.bottom() + 1, self.size, _RULER)

    def row_label(self, row: int, /) -> QRectF:
        return QRectF(self.shafts[0].left() - _RULER, self.bottom - (row + 1) * self.size, _RULER, self.size)

    def spot_at(self, point: QPointF) -> Spot:
        """The cell under a point. It may lie outside the chamber."""
        return Spot(math.floor((point.x() - self.left) / self.size), math.floor((self.bottom - point.y()) / self.size))


class AequorSkin(Skin):
    looks: Mapping[str, PreviewLook] = {LOOK.key: LOOK}

    def paint(self, painter: QPainter, area: QRectF, scene: Scene) -> None:
        chamber, grid = scene.position, AequorGrid(area, scene.position)
        _surroundings(painter, grid)
        _columns(painter, grid, chamber)
        if scene.ghost is not None:
            _changes(painter, grid, chamber, scene.ghost)
        _seeds(painter, grid, chamber, scene.ghost)
        if not scene.editing:
            _tools(painter, grid, scene)
        column, row = scene.pointed_at or (-1, -1)
        draw_ruler(painter, grid.size, map(grid.column_label, range(grid.width)), column)
        draw_ruler(painter, grid.size, map(grid.row_label, range(grid.height)), row if scene.editing else -1)
        draw_outlines(painter, scene, grid.size, lambda spot: grid.cell(*spot) if spot.column < grid.width else None)

    def thumbnail(self, painter: QPainter, area: QRectF, position: Chamber, palette: Palette) -> None:
        highest = max(1, *position.tops, *(row + 1 for _, row in position.seeds))
        across, up = area.width() / max(position.width, 9), area.height() / max(highest, 6)
        left = area.center().x() - across * position.width / 2
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for column, (stone, top) in enumerate(zip(position.stone, position.tops, strict=True)):
            for height, colour in ((top, _WATER), (stone, _STONE)):
                painter.fillRect(QRectF(left + column * across, area.bottom(), across, -height * up), QColor(colour))
        for seed in position.seeds:
            box = QRectF(left + seed.column * across, area.bottom() - seed.row * up, across, -up)
            painter.fillRect(box, _SEED_COLOURS[position.seed_state(seed)])

    def hit(self, area: QRectF, scene: Scene, point: QPointF) -> Hit | None:
        grid = AequorGrid(area, scene.position)
        column, row = grid.spot_at(point)
        near = -2 <= row <= grid.height or not scene.editing  # in play, only the column matters
        return Hit(Spot(column, max(-1, min(row, grid.height - 1)))) if near and 0 <= column < grid.width else None

    def place(self, area: QRectF, scene: Scene, hit: Hit) -> QRectF:
        return AequorGrid(area, scene.position).cell(*hit.spot)

    def mark_box(self, area: QRectF, scene: Scene, move: Move) -> QRectF:
        """A jar's mark goes above the chamber, and a chisel's on the stone that it cuts."""
        grid = AequorGrid(area, scene.position)
        top = grid.height if move.tool is ToolKind.JAR else scene.position.stone[move.column] - 1
        return grid.cell(move.column, top)

    def step(self, position: Chamber, cursor: Spot, right: int, up: int) -> Spot:
        column, row = min(cursor.column, position.width - 1) + right, min(cursor.row, position.height - 1) + up
        return Spot(max(0, min(column, position.width - 1)), max(-1, min(row, position.height - 1)))


def _surroundings(painter: QPainter, grid: AequorGrid) -> None:
    theme = current()
    painter.fillRect(grid.block(range(grid.width), 0, grid.height), tint(theme.glass, 0.08))
    painter.fillRect(grid.bedrock, QColor(_ROCK))
    painter.fillRect(grid.bedrock, QBrush(tint(_DEPTH, 0.3), Qt.BrushStyle.BDiagPattern))
    for shaft in grid.shafts:
        dark = QLinearGradient(shaft.topLeft(), shaft.bottomLeft())
        bottom = tint(theme.glass, 0.3) if theme.name == "dark" else tint(_DEPTH, 0.75)
        dark.setStops([(0, tint(theme.glass, 0.06)), (1, bottom)])
        painter.fillRect(shaft, dark)
        side = round(shaft.width() * 0.8)
        if side >= 8:
            box = QRectF(shaft.center().x() - side / 2, shaft.bottom() - side * 1.2, side, side)
            draw_icon(painter, box.toRect(), "chevron-double-down", "#dfe6f3")


def _columns(painter: QPainter, grid: AequorGrid, chamber: Chamber) -> None:
    lip = max(1.0, grid.size / 12)
    for column, (stone, top) in enumerate(zip(chamber.stone, chamber.tops, strict=True)):
        own = range(column, column + 1)
        for low, high, colour in ((stone, top, QColor(_WATER)), (0, stone, QColor(_STONE))):
            if high > low:
                painter.fillRect(box := grid.block(own, low, high), colour)
                painter.fillRect(QRectF(box.left(), box.top(), box.width(), lip), colour.lighter(125))
    # The game is arithmetic in cells, so they must be easy to count.
    draw_grid_lines(painter, grid.block(range(grid.width), 0, grid.height), grid.size, QColor(70, 80, 100, 60), -0.5)


def _changes(painter: QPainter, grid: AequorGrid, now: Chamber, then: Chamber) -> None:
    """Preview an edit or a move: hatch what would go, and draw faintly what would come."""
    theme = current()
    heights = zip(now.stone, now.tops, then.stone, then.tops, strict=True)
    for column, (stone, top, new_stone, new_top) in enumerate(heights):
        own = range(column, column + 1)
        for low, high in ((new_stone, stone), (max(new_top, stone), top)):
            if high > low:
                painter.fillRect(box := grid.block(own, low, high), tint(theme.stage_top, 0.6))
                painter.fillRect(box, QBrush(tint(theme.bad, 0.7), Qt.BrushStyle.BDiagPattern))
        coming = (
            (stone, new_stone, _STONE),
            (max(new_stone, top), new_top, _WATER),
            (new_stone, min(stone, new_top), _WATER),
        )
        for low, high, colour in coming:
            if high > low:
                set_colours(painter, tint(colour, 0.6 if colour == _STONE else 0.35), QColor(colour).darker(115), 1.2)
                painter.drawRect(grid.block(own, low, high))


def _seeds(painter: QPainter, grid: AequorGrid, chamber: Chamber, ghost: Chamber | None) -> None:
    later = ghost.seeds if ghost else chamber.seeds
    for seed in chamber.seeds:
        mark = grid.block(run_of(chamber.stone, *seed), seed.row, seed.row + 1)
        line, thickness = QLineF(mark.topLeft(), mark.topRight()), max(1.5, grid.size / 14)
        painter.setPen(QPen(tint(current().stage_top, 0.8), thickness + 2, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(line)
        colour = _SEED_COLOURS[chamber.seed_state(seed)]
        painter.setPen(QPen(colour, thickness, Qt.PenStyle.DashLine, Qt.PenCapStyle.FlatCap))
        painter.drawLine(line)
    for seed in dict.fromkeys((*chamber.seeds, *later)):
        box, planted = grid.cell(*seed), seed in chamber.seeds
        painter.setOpacity(1 if planted and seed in later else 0.45)
        _draw_seed(painter, box, chamber.seed_state(seed))
        painter.setOpacity(1)
        if ghost and planted and seed in later and ghost.seed_state(seed) is not chamber.seed_state(seed):
            badge = QRectF(box.center().x(), box.top() - 0.45 * box.height(), 0.75 * box.width(), 0.75 * box.height())
            set_colours(painter, current().panel, _SEED_COLOURS[ghost.seed_state(seed)], 1.5)
            painter.drawEllipse(badge)
            _draw_seed(painter, badge.marginsRemoved(QMarginsF(*[badge.width() / 10] * 4)), ghost.seed_state(seed))


def _tools(painter: QPainter, grid: AequorGrid, scene: Scene) -> None:
    theme, pointed, chamber = current(), scene.pointed_at, scene.position
    if scene.move is not None:
        move: Move = scene.move
        cutting = move.tool is ToolKind.CHISEL and scene.aiming
        columns = slab_of(chamber.stone, move.column) if cutting else range(move.column, move.column + 1)
        colour = theme.good if scene.aiming else theme.accent
        set_colours(painter, tint(colour, 0.1), colour, 2)
        painter.drawRoundedRect(grid.block(columns, 0, grid.height + 1), grid.size / 5, grid.size / 5)
        draw_icon(painter, grid.cell(move.column, grid.height).toRect(), HANDS[move.tool].icon, colour)
    if scene.aiming and pointed and pointed.column < grid.width:
        shake = scene.shake[1] * grid.size / 8 if scene.shake else 0
        box = grid.cell(pointed.column, grid.height).translated(shake, 0)
        if scene.move is None or scene.move.column != pointed.column:
            colour = theme.disabled if scene.ghost is None else theme.accent
            draw_icon(painter, box.toRect(), HANDS[scene.hand].icon, colour)
        poured = JAR if scene.hand == ToolKind.JAR else 0
        if scene.ghost is not None and sum(scene.ghost.water) < sum(chamber.water) + poured:
            _losses(painter, grid, chamber, Move(ToolKind(scene.hand), pointed.column))


def _losses(painter: QPainter, grid: AequorGrid, chamber: Chamber, move: Move) -> None:
    """Write how many measures each shaft would take."""
    lost = [fall.rest.column for fall in falls(chamber, move) if fall.rest.row < 0]
    set_font(painter, max(10, round(grid.size * 0.42)), bold=True)
    for shaft, column in zip(grid.shafts, (-1, grid.width), strict=True):
        if column in lost:
            flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextDontClip
            draw_text(painter, shaft.adjusted(0, grid.size, 0, 0), f"−{lost.count(column)}", current().bad, flags)


def _draw_seed(painter: QPainter, box: QRectF, state: SeedState) -> None:
    """Draw a bud, a flower, or a wilted bud. Each state has its own shape, so colour is never the only cue."""
    petal = QPainterPath()
    petal.cubicTo(-30, -14, -20, -48, 0, -70)
    petal.cubicTo(20, -48, 30, -14, 0, 0)
    colour, root = _SEED_COLOURS[state], QPointF(box.center().x(), box.top() + 0.84 * box.height())
    with local(painter, root, box.width() / 100, box.height() / 100):
        if state is SeedState.DROWNED:
            _draw_wilted(painter, petal)
            return
        painter.setPen(QPen(QColor(255, 255, 255, 220), 4, j=Qt.PenJoinStyle.RoundJoin))
        for angle in (-68, 68, -34, 34, 0) if state is SeedState.OPEN else (0,):
            with local(painter, across=1 - abs(angle) / 260):
                painter.rotate(angle)
                painter.setBrush(colour.lighter(126 - abs(angle) // 2) if state is SeedState.OPEN else colour)
                painter.drawPath(petal)


def _draw_wilted(painter: QPainter, petal: QPainterPath) -> None:
    """Pale and bent over, with bubbles rising from it."""
    edge, stalk = _SEED_COLOURS[SeedState.DROWNED], QPainterPath(QPointF(-24, 8))
    stalk.cubicTo(-44, -70, -4, -80, 2, -46)
    for ink, thickness in ((edge, 13), (QColor(_WILTED), 6)):
        painter.strokePath(stalk, QPen(ink, thickness, c=Qt.PenCapStyle.RoundCap))
    set_colours(painter, tint("#ffffff", 0.5), edge, 3)
    for x, y, radius in ((34, -38, 5), (28, -62, 9)):
        painter.drawEllipse(QPointF(x, y), radius, radius)
    with local(painter, QPointF(2, -48), 0.8):
        painter.rotate(172)
        set_colours(painter, _WILTED, edge, 5)
        painter.drawPath(petal)
