"""A board beside its edited form. Each is shown as close-ups of what changes, since a whole board would be tiny."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from ..board.skin import ARRANGE, Hit, Scene, Skin
from ..common.painting import draw_text, local, set_colours
from ..common.theme import current, draw_icon, tint

_VEIL = 0.4
_ARROW, _GAP = 16, 3  # pixels
_WHOLE_ZOOM = 0.6  # a whole board is drawn as on the canvas, and shrunk with its rings and numbers
_TRIAL = QRectF(0, 0, 1200, 1200)
_CELL, _LARGEST_CELL = 20, 28  # pixels across: as drawn for a close-up, and at most as shown
_MOST_SPOTS = 60


class _View(NamedTuple):
    area: QRectF  # that the board is drawn in
    windows: Sequence[QRectF]  # its parts to show, side by side

    def zoom(self, room: QSizeF) -> float:
        across = (room.width() - _GAP * (len(self.windows) - 1)) / sum(each.width() for each in self.windows)
        return min(across, room.height() / max(each.height() for each in self.windows), _LARGEST_CELL / _CELL)


def paint_before_and_after(
    painter: QPainter, box: QRect, skin: Skin, before: Scene, after: Scene, *, titled: bool = False
) -> None:
    theme, title = current(), painter.fontMetrics().height() + 1 if titled else 0
    room = QSizeF((box.width() - _ARROW) / 2, box.height() - title)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    arrow = QRect(box.left() + round(room.width()), box.top() + (box.height() + title - _ARROW) // 2, _ARROW, _ARROW)
    draw_icon(painter, arrow, "arrow-right", theme.ink)
    views, zoom = _views(skin, before, after, room)
    for left, name, scene, view in zip(
        (0, room.width() + _ARROW), ("Now", "After"), (before, after), views, strict=True
    ):
        if titled:
            draw_text(painter, QRectF(box.left() + left, box.top(), room.width(), title), name, theme.faint)
        with local(painter, QPointF(box.left() + left, box.top() + title)):
            _paint_view(painter, room, skin, scene, view, zoom)


def _paint_view(painter: QPainter, room: QSizeF, skin: Skin, scene: Scene, view: _View, zoom: float) -> None:
    stage, gaps = current().stage_top, _GAP * (len(view.windows) - 1)
    spare = (room.width() - gaps - zoom * sum(each.width() for each in view.windows)) / len(view.windows)
    veil, left = _unchanged(view.area, skin, scene), 0.0
    for window in view.windows:
        frame = QRectF(left, 0, zoom * window.width() + spare, room.height())
        left = frame.right() + _GAP
        set_colours(painter, stage)
        painter.drawRoundedRect(frame, 4, 4)
        with local(painter, frame.center() - window.center() * zoom, zoom):
            painter.setClipRect(window, Qt.ClipOperation.IntersectClip)
            skin.paint(painter, view.area, scene)
            if scene.marked:
                painter.fillPath(veil, tint(stage, _VEIL))


def _views(skin: Skin, before: Scene, after: Scene, room: QSizeF) -> tuple[list[_View], float]:
    """With the zoom of both. They are whole boards where close-ups would be no larger."""
    area = QRectF(QPointF(), room / _WHOLE_ZOOM)
    whole, views = ([_View(area, [area])] * 2, _WHOLE_ZOOM), []
    for scene in (before, after):
        if not 0 < len(cells := _cells(area, skin, scene)) <= _MOST_SPOTS:
            return whole
        views.append(_close_up(skin, scene, room))
        zoom = min(view.zoom(room) for view in views)
        if zoom * _cells(views[-1].area, skin, scene)[0][0].width() <= _WHOLE_ZOOM * cells[0][0].width():
            return whole
    return views, min(view.zoom(room) for view in views)


def _close_up(skin: Skin, scene: Scene, room: QSizeF) -> _View:
    """A window for each tube that changes, with its number; on a grid, one around each group of cells."""
    area = _TRIAL
    for _ in range(3):  # margins and limits keep a cell from growing in step with the area
        area = QRectF(QPointF(), area.size() * (_CELL / max(_cells(area, skin, scene)[0][0].width(), 1)))
    cells, windows = _cells(area, skin, scene), list[QRectF]()
    size = cells[0][0].width()
    if pieces := {piece.getRect(): piece for cell, piece in cells if piece != cell}:
        return _View(area, [piece + QMarginsF(0.2, 0.25, 0.2, 0.75) * size for piece in pieces.values()])
    for cell, _ in cells:
        window = cell + QMarginsF(size, size, size, size)
        while touching := [each for each in windows if each.intersects(window)]:
            windows.remove(touching[0])
            window = window.united(touching[0])
        windows.append(window)
    zoom = _View(area, windows).zoom(room)  # a grid fills what room is left with its surroundings
    across = (room.width() - _GAP * (len(windows) - 1)) / zoom - sum(each.width() for each in windows)
    grown = [(each, across / len(windows) / 2, (room.height() / zoom - each.height()) / 2) for each in windows]
    return _View(area, sorted((each + QMarginsF(x, y, x, y) for each, x, y in grown), key=QRectF.left))


def _cells(area: QRectF, skin: Skin, scene: Scene) -> list[tuple[QRectF, QRectF]]:
    """Each marked cell and the piece that it is part of, unless it is on the other board alone."""
    spots = sorted(spot for spot in scene.marked if skin.step(scene.position, spot, 0, 0) == spot)
    return [(skin.place(area, scene, Hit(spot)), skin.place(area, scene, Hit(spot, tool=ARRANGE))) for spot in spots]


def _unchanged(area: QRectF, skin: Skin, scene: Scene) -> QPainterPath:
    """A ring alone is easily missed, so all else is veiled, but for the tubes' numbers."""
    whole, changed = QPainterPath(), QPainterPath()
    whole.addRect(area)
    changed.setFillRule(Qt.FillRule.WindingFill)
    for cell, piece in _cells(area, skin, scene):
        ring = 1.5 if piece == cell else cell.width() / 5
        changed.addRect(cell.adjusted(-ring, -1.5, ring, 1.5))
        if piece != cell:
            changed.addRect(QRectF(piece.bottomLeft(), QSizeF(cell.width(), cell.width())))
    return whole.subtracted(changed)
