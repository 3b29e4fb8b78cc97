"""All the tubes of a board with their blockers, on the canvas or in a thumbnail."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...core.colour.palette import Palette
from ...core.sort.gaps import unit_at
from ...core.sort.level import GAP, Mode, SortLevel, Tube
from ..board.skin import Scene
from ..common.painting import set_colours
from ..common.symbols import glyph_path
from ..common.theme import current, tint
from .board_blockers import BlockerDrawer
from .glass import MARGIN, DrawOptions, TubeContents, TubeDrawer
from .tube_layout import TubeLayout

_LIFT = 0.35  # of a tube's width
_MOST_WATCHED = 64  # outlined at once


def draw_tubes(painter: QPainter, layout: TubeLayout, scene: Scene) -> None:
    balls = scene.position.mode is Mode.SINGLE
    options = DrawOptions(balls, scene.symbols, slot_lines=scene.editing, see_through=scene.editing)
    drawer, blockers = TubeDrawer(layout, scene.palette, options), BlockerDrawer(layout, scene, scene.editing)
    carried = scene.pair[2] if scene.pair and scene.pair[0] == "move-tube" else scene.held
    glasses = [layout.tube(index) for index in range(layout.count)]
    reach = MARGIN * layout.width + 2
    for index, glass in enumerate(glasses):
        lifted = carried is not None and carried.column == index
        if lifted:
            glass.translate(0, -_LIFT * layout.width)
        if scene.shake and scene.shake[0].column == index:
            glass.translate(scene.shake[1] * 0.12 * layout.width, 0)
        overfull = len(scene.position.tubes[index].units) > layout.capacities[index]
        if not (overfull or scene.needs(glass.adjusted(-reach, -reach, reach, reach))):
            continue
        contents = _contents(layout, scene, index, lifted)
        if blockers.conceals(index):
            drawer.draw(painter, glass, contents._replace(tube=Tube()))
        else:
            drawer.draw(painter, glass, contents)
            _lift_veil(painter, drawer, glass, scene, index)
    blockers.draw(painter, glasses)
    if scene.editing and not scene.pair:
        _outline_watched(painter, glasses, scene)


def draw_small_tubes(
    painter: QPainter, layout: TubeLayout, position: SortLevel, palette: Palette, *, see_through: bool = True
) -> None:
    drawer = TubeDrawer(layout, palette, DrawOptions(balls=position.mode is Mode.SINGLE, see_through=see_through))
    blockers = BlockerDrawer(layout, Scene(position, palette), see_through)
    glasses = [layout.tube(index) for index in range(layout.count)]
    for index, tube in enumerate(position.tubes):
        shown = Tube() if blockers.conceals(index) else tube
        drawer.draw(painter, glasses[index], TubeContents(shown, layout.capacities[index]))
    blockers.draw(painter, glasses)


def _contents(layout: TubeLayout, scene: Scene, index: int, lifted: bool) -> TubeContents:
    theme, tube, capacity = current(), scene.position.tubes[index], layout.capacities[index]
    pointed = scene.move is not None and index in scene.move[:2]
    accent = theme.bad if len(tube.units) > capacity else theme.accent if lifted or pointed else ""
    wanted = () if scene.ghost is None or scene.ghost.tubes[index] == tube else scene.ghost.tubes[index].units
    ghost = tuple(GAP if unit_at(tube, slot) else unit for slot, unit in enumerate(wanted))
    return TubeContents(tube, capacity, ghost, accent)


def _lift_veil(painter: QPainter, drawer: TubeDrawer, glass: QRectF, scene: Scene, index: int) -> None:
    """From the unit that the last move revealed."""
    if scene.fading and index < len(scene.fading[0].tubes):
        (before, share), top = scene.fading, len(scene.position.tubes[index].units) - 1
        painter.setOpacity(max(0.0, 1 - 1.6 * share))
        drawer.veil(painter, glass, [slot for slot in before.tubes[index].hidden if slot == top])
        painter.setOpacity(1)


def _outline_watched(painter: QPainter, glasses: list[QRectF], scene: Scene) -> None:
    """The tubes that a gate waits for: that of the tube under the pointer, or else of the selected one."""
    spots = (spot for spot in (scene.pointed_at, scene.cursor) if spot and spot.column < len(glasses))
    gates = (scene.position.tubes[spot.column].gate for spot in spots)
    watched = next((gate.watched for gate in gates if gate and gate.watched), ())
    theme = current()
    for glass in (glasses[index] for index in watched[:_MOST_WATCHED] if 0 <= index < len(glasses)):
        width = glass.width()
        painter.setBrush(tint(theme.accent, 0.06))
        painter.setPen(QPen(QColor(theme.accent), max(1.0, 0.03 * width), Qt.PenStyle.DashLine))
        painter.drawRoundedRect(
            glass.adjusted(-0.22 * width, -0.2 * width, 0.22 * width, 0.16 * width), 0.2 * width, 0.2 * width
        )
        eye = glass.topLeft() + QPointF(-0.06 * width, 0.06 * width)
        set_colours(painter, theme.accent)
        painter.drawEllipse(eye, 0.2 * width, 0.2 * width)
        painter.fillPath(glyph_path("eye", eye, 0.28 * width), QColor(theme.on_accent))
