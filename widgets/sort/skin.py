"""Sort on the canvas."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from ...core.colour.palette import Palette
from ...core.game.arranging import Point
from ...core.game.editing import Command, Spot
from ...core.sort.layout.stepping import stepped
from ...core.sort.level import GAP, Mode, Move, SortLevel
from ..board.skin import ARRANGE, MENU, Hit, Scene, Skin
from ..common.painting import draw_text, set_colours, set_font
from ..common.symbols import draw_chip
from ..common.theme import current, draw_icon, tint
from ..preview.look import PreviewLook
from .arranging_art import draw_extra_tubes, draw_grid, draw_selection
from .board_tubes import draw_small_tubes, draw_tubes
from .looks.catalogue import LOOKS
from .menu_pictures import draw_menu_picture
from .scene_changes import SPILL, changed_boxes
from .screenshot.part import SortScreenshots
from .tube_layout import TubeLayout, tight_margins

_BUTTONS = MENU, "remove-tube"


class SortSkin(Skin):
    looks: Mapping[str, PreviewLook] = LOOKS

    def usual_look(self, puzzle: SortLevel) -> PreviewLook:
        return LOOKS["balls-3d" if puzzle.mode is Mode.SINGLE else "liquid-3d"]

    def screenshots(self) -> SortScreenshots:
        return SortScreenshots(self)

    def paint(self, painter: QPainter, area: QRectF, scene: Scene) -> None:
        layout = _layout(area, scene)
        if scene.arranging:
            draw_grid(painter, layout, area, scene.arranging)
        draw_extra_tubes(painter, layout, scene.arranging.stored_marks if scene.arranging else 0)
        draw_tubes(painter, layout, scene)
        for index in range(layout.count):
            _number(painter, layout, scene, index)
        _outlines(painter, layout, scene)
        if scene.ghost is not None:
            _badges(painter, layout, scene)
        if scene.arranging:
            draw_selection(painter, layout, scene.arranging)
        elif scene.editing and not scene.pair:
            _controls(painter, layout, scene)
        if scene.move is not None and max(scene.move.source, scene.move.target) < layout.count:
            _arrow(painter, layout, scene.move)

    def changes(self, area: QRectF, before: Scene, after: Scene) -> list[QRectF] | None:
        return changed_boxes(_layout(area, after), before, after)

    def thumbnail(self, painter: QPainter, area: QRectF, position: SortLevel, palette: Palette) -> None:
        draw_small_tubes(painter, TubeLayout(area, position, tight_margins(position)), position, palette)

    def menu_picture(self, painter: QPainter, area: QRectF, entry: Command[SortLevel], palette: Palette) -> None:
        draw_menu_picture(painter, area, entry, palette)

    def hit(self, area: QRectF, scene: Scene, point: QPointF) -> Hit | None:
        layout = _layout(area, scene)
        if scene.arranging:
            index = layout.tube_at(point, marks=True)
            return None if index is None else Hit(Spot(index, 0), tool=ARRANGE)
        if scene.editing and layout.adder().contains(point):
            return Hit(Spot(0, 0), command="add-tube")
        index = layout.tube_at(point)
        if index is None:
            return None
        slot, top = layout.slot_at(index, point), layout.top_slot(index)
        spot = Spot(index, max(0, min(slot, top)))
        if not scene.editing:
            return Hit(spot)
        for box, command in zip(layout.buttons(index), _BUTTONS, strict=True):
            if box.contains(point):
                return Hit(spot, command=command)
        # Above and below the glass is the tube as a whole, and paints nothing.
        outside = point.y() > layout.tube(index).bottom() or (slot > top and point.y() < layout.tube(index).top())
        return Hit(spot, tool="move-tube" if outside else "")

    def place(self, area: QRectF, scene: Scene, hit: Hit) -> QRectF:
        layout, (index, slot) = _layout(area, scene), hit.spot
        if hit.command == "add-tube" or not layout.count:
            return layout.adder()
        if hit.tool == ARRANGE:
            return layout.tube(index)
        if hit.command:
            return layout.buttons(index)[_BUTTONS.index(hit.command)]
        return layout.handle(index) if hit.tool else layout.span(layout.tube(index), slot)

    def grid_point(self, area: QRectF, scene: Scene, point: QPointF) -> Point:
        return _layout(area, scene).place_at(point)

    def mark_box(self, area: QRectF, scene: Scene, move: Move) -> QRectF | None:
        """A move's mark goes over its source or, once that is lifted, over its target."""
        index = move.target if scene.held else move.source
        under_buttons = scene.editing and scene.hover and scene.hover.spot.column == index
        if index >= len(scene.position.tubes) or under_buttons or (scene.held and scene.held.column != move.source):
            return None
        return _layout(area, scene).above(index)

    def step(self, position: SortLevel, cursor: Spot, right: int, up: int) -> Spot:
        return stepped(position, cursor, right, up)


def _layout(area: QRectF, scene: Scene) -> TubeLayout:
    return TubeLayout(area, scene.position, marks=scene.editing, view=scene.arranging and scene.arranging.view)


def _badges(painter: QPainter, layout: TubeLayout, scene: Scene) -> None:
    """A unit about to be recoloured gets a badge: a ghost on top of it would blend into a third colour."""
    size = min(layout.width, layout.slot_height) * 0.48
    for index, (tube, wanted) in enumerate(zip(scene.position.tubes, scene.ghost.tubes, strict=True)):
        for slot, (old, new) in enumerate(zip(tube.units, wanted.units, strict=False) if size > 4 else ()):
            if old != new and GAP not in (old, new):
                corner = layout.span(layout.tube(index), slot).topRight()
                draw_chip(painter, QRectF(corner.x() - size * 0.45, corner.y() + 2, size, size), scene.palette[new])


def _number(painter: QPainter, layout: TubeLayout, scene: Scene, index: int) -> None:
    if layout.width < 14 or not scene.needs((box := layout.handle(index)) + SPILL):
        return
    theme, tube = current(), scene.position.tubes[index]
    chosen = scene.cursor is not None and scene.cursor.column == index and (scene.editing or scene.cursor_shown)
    finished = not (scene.editing or tube.covered) and scene.position.is_complete(tube)
    text = f"{index + 1}{f' · tag {tube.tag}' if tube.tag else ''}{' ✓' if finished else ''}"
    set_font(painter, round(max(9, min(15, layout.width * 0.26))), bold=chosen)
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    if chosen:
        pill = QRectF(0, 0, metrics.horizontalAdvance(text) + metrics.height() * 0.8, metrics.height() + 2)
        pill.moveCenter(box.center())
        set_colours(painter, tint(theme.accent, 0.2))
        painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
    draw_text(painter, box, text, theme.good if finished else theme.accent if chosen else theme.faint)


def _outlines(painter: QPainter, layout: TubeLayout, scene: Scene) -> None:
    theme, hover = current(), scene.hover
    rings = [(spot, QColor(theme.warning), 3.0) for spot in scene.marked[:2000]]
    if scene.editing and not scene.arranging:
        if hover and not (hover.command or hover.tool or scene.pair):
            rings.append((hover.spot, tint(theme.ink, 0.55), 1.5))
        swapping = scene.pair[1:] if scene.pair and scene.pair[0] != "move-tube" else ()
        shown = (*swapping, scene.caret or (scene.cursor if scene.cursor_shown else None))
        rings += [(spot, QColor(theme.accent), 3.0) for spot in shown if spot]
    for (index, slot), colour, thickness in rings:
        if index < layout.count:
            grow = layout.width * 0.13
            set_colours(painter, None, colour, min(thickness, layout.width / 8))
            painter.drawRoundedRect(layout.span(layout.tube(index), slot).adjusted(-grow, 0, grow, 0), grow, grow)


def _controls(painter: QPainter, layout: TubeLayout, scene: Scene) -> None:
    """A caret that is past the last tube rings the button that adds one."""
    theme, hover = current(), scene.hover
    command, typing_on = hover.command if hover else "", scene.caret and scene.caret.column >= layout.count
    buttons = [(layout.adder(), "plus", theme.accent if typing_on or command == "add-tube" else theme.faint)]
    if hover and command != "add-tube" and hover.spot.column < layout.count:
        menu, remover = layout.buttons(hover.spot.column)
        buttons.append((menu, "lock-outline", theme.accent if command == MENU else theme.faint))
        buttons.append((remover, "close", theme.bad if command == "remove-tube" else theme.faint))
    for box, name, colour in buttons:
        for fill in (tint(theme.stage_top, 0.85), tint(colour, 0.1)):  # it may stand on a lock
            set_colours(painter, fill, tint(colour, 0.6), 1.2)
            painter.drawEllipse(box)
        margin = box.width() * 0.18
        if box.width() >= 8:
            draw_icon(painter, box.adjusted(margin, margin, -margin, -margin).toRect(), name, colour)
    if typing_on:
        set_colours(painter, None, theme.accent, 3.0)
        painter.drawEllipse(layout.adder())


def _arrow(painter: QPainter, layout: TubeLayout, move: Move) -> None:
    """An arc from mouth to mouth."""
    width = layout.width
    start, end = (QPointF(box.center().x(), box.top() - width * 0.18) for box in map(layout.tube, move[:2]))
    height = min(start.y(), end.y()) - width * 0.85
    lean = math.copysign(width * 0.2, end.x() - start.x())
    approach = QPointF(end.x() - lean, height if end.y() <= start.y() else end.y() - width * 1.2)
    leaving = QPointF(start.x() + lean, height)
    if start.y() > end.y() + width:  # from a lower row, it needs room to turn before its head
        approach = QPointF(end.x() - 3 * lean, height - 0.25 * width)
        leaving.setX(start.x() if abs(end.x() - start.x()) > width else end.x() - 5 * lean)
    path = QPainterPath(start)
    path.cubicTo(leaving, approach, end)
    heading = QLineF(end, path.pointAtPercent(path.percentAtLength(max(0, path.length() - width * 0.25)))).angle()
    for turn in (-32, 32):
        path.moveTo(end)
        path.lineTo(QLineF.fromPolar(width * 0.25, heading + turn).translated(end).p2())
    for colour, thickness in ((tint(current().stage_top, 0.8), 0.12), (QColor(current().accent), 0.055)):
        painter.strokePath(path, QPen(colour, max(1.5, width * thickness), c=Qt.PenCapStyle.RoundCap))
