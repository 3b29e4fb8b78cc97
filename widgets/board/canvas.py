"""The board in the middle of the window. It turns pointer and keys into hits, and changes nothing."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QLinearGradient, QMouseEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...core.game.arranging import Point
from ...core.game.editing import Spot
from ..common.keys import is_delete_key
from ..common.painting import draw_text
from ..common.theme import current
from .skin import Hit, Scene, Skin
from .trap_marks import draw_marks

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_BY_KEYBOARD = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason, Qt.FocusReason.ShortcutFocusReason
_STRIDE = 6  # pixels between samples of a drag, so that a fast one skips no cell


class Canvas(QWidget):
    pressed = Signal(object, bool)  # a Hit or None; whether by the secondary button
    dragged = Signal(object)  # the list of Hits passed over, in order
    released = Signal()
    hovered = Signal(object)  # a Hit or None
    escaped = Signal()
    cursor_moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Board")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(320, 110)
        self.scene: Scene | None = None
        self.spot = Spot(0, 0)  # the cell cursor
        self.headroom = 8  # pixels kept free at the top
        self.as_shown: Callable[[Any], Any] = lambda position: position  # arranges it as the pack's style says
        self._skin: Skin | None = None
        self._painted: tuple[Skin, QRectF, Scene] | None = None
        self._empty_text = ""
        self._symbols = True
        self._hover: Hit | None = None
        self._keyboard = False
        self._button = Qt.MouseButton.NoButton
        self._pointer = QPointF()
        self._shaken = self.spot
        self._shake = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=300)
        self._shake.valueChanged.connect(lambda: self.update())
        self._change: tuple[Any, Any] = None, None
        self._fade = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=800)
        self._fade.valueChanged.connect(lambda: self.update())

    def show_scene(self, skin: Skin, scene: Scene) -> None:
        self._skin, self.scene = skin, replace(scene, position=self.as_shown(scene.position))
        self.move_cursor(self.spot)
        self._update_changes()

    def show_nothing(self, text: str) -> None:
        self.scene, self._empty_text = None, text
        self.update()

    def show_symbols(self, shown: bool) -> None:
        self._symbols = shown
        self.update()

    def move_cursor(self, spot: Spot, right: int = 0, up: int = 0) -> None:
        if self._skin and self.scene:
            spot = self._skin.step(self.scene.position, spot, right, up)
        if spot != self.spot:
            self.spot = spot
            self.cursor_moved.emit()
            self._update_changes()

    def shake(self, spot: Spot) -> None:
        self._shaken = spot
        self._shake.stop()
        self._shake.start()

    def fade(self, before: Any, after: Any) -> None:
        """Let what a move did away with go gradually, for as long as the board shows the position after it."""
        self._change = before, self.as_shown(after)
        self._fade.stop()
        self._fade.start()

    def place_of(self, hit: Hit) -> QRectF:
        return self._skin.place(self._area(), self.scene, hit) if self._skin and self.scene else QRectF()

    def hit_at(self, point: QPointF) -> Hit | None:
        return self._skin.hit(self._area(), self.scene, point) if self._skin and self.scene else None

    def grid_point(self, point: QPointF) -> Point:
        return self._skin.grid_point(self._area(), self.scene, point) if self._skin and self.scene else (0, 0)

    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(12, self.headroom, -12, -6)

    def _set_hover(self, hit: Hit | None, *, keyboard: bool = False) -> None:
        if (hit, keyboard) == (self._hover, self._keyboard):
            return
        self._hover, self._keyboard = hit, keyboard
        if hit and hit.tool:
            self.setCursor(Qt.CursorShape.OpenHandCursor)
        else:
            self.setCursor(Qt.CursorShape.PointingHandCursor if hit else Qt.CursorShape.ArrowCursor)
        self.hovered.emit(hit)
        self._update_changes()

    def _update_changes(self) -> None:
        boxes, area = None, self._area()
        if self._skin and self.scene and self._painted and self._painted[:2] == (self._skin, area):
            boxes = self._skin.changes(area, self._painted[2], self._with_pointer(self.scene))
        for box in [self.rect()] if boxes is None else map(QRectF.toAlignedRect, boxes):
            self.update(box)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, self._painted = current(), None
        with QPainter(self) as painter:
            backdrop = QLinearGradient(0, 0, 0, self.height())
            backdrop.setStops([(0, QColor(theme.stage_top)), (1, QColor(theme.stage_bottom))])
            painter.fillRect(self.rect(), backdrop)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._skin and self.scene:
                skin, area, scene = self._skin, self._area(), self._with_pointer(self.scene, event.region())
                self._painted = skin, area, scene
                skin.paint(painter, area, scene)
                draw_marks(painter, scene.marks, partial(skin.mark_box, area, scene))
            else:
                draw_text(painter, self.rect(), self._empty_text, theme.faint)

    def _with_pointer(self, scene: Scene, exposed: QRegion | None = None) -> Scene:
        done = self._shake.currentValue()
        shaking = self._shake.state() == QVariantAnimation.State.Running
        fading = self._fade.state() == QVariantAnimation.State.Running and scene.position == self._change[1]
        return replace(
            scene,
            fading=(self._change[0], self._fade.currentValue()) if fading else None,
            symbols=self._symbols,
            hover=None if self._keyboard else self._hover,
            cursor=self.spot,
            cursor_shown=self._keyboard and self.hasFocus(),
            shake=(self._shaken, math.sin(done * 6 * math.pi) * (1 - done)) if shaking else None,
            exposed=exposed,
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() not in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            return
        self._release()
        self._button, self._pointer = event.button(), event.position()
        hit = self.hit_at(self._pointer)
        self._set_hover(hit)
        if hit and not hit.command:
            self.move_cursor(hit.spot)
        self.pressed.emit(hit, event.button() == Qt.MouseButton.RightButton)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._button != Qt.MouseButton.NoButton:
            stroke = QLineF(self._pointer, event.position())
            samples = min(400, int(stroke.length() / _STRIDE) + 1)
            passed = (self.hit_at(stroke.pointAt(step / samples)) for step in range(1, samples + 1))
            self.dragged.emit([hit for hit in passed if hit])
        self._pointer = event.position()
        self._set_hover(self.hit_at(self._pointer))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._button:
            self._release()
            self._set_hover(self.hit_at(event.position()))

    def _release(self) -> None:
        if self._button != Qt.MouseButton.NoButton:
            self._button = Qt.MouseButton.NoButton
            self.released.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in _BY_KEYBOARD:
            self._set_hover(Hit(self.spot), keyboard=True)
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._keyboard:
            self._set_hover(None)
        super().focusOutEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        if not self._keyboard:
            self._set_hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, erasing = event.key(), is_delete_key(event)
        if key == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif key in ARROWS:
            self.move_cursor(self.spot, *ARROWS[key])
            self._set_hover(Hit(self.spot), keyboard=True)
        elif (erasing or key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)) and self.scene:
            self._release()
            self._set_hover(Hit(self.spot), keyboard=True)
            self.pressed.emit(Hit(self.spot), erasing)
            self.released.emit()
        else:
            super().keyPressEvent(event)
