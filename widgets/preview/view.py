"""The preview's picture in the window: it keeps time for a screen, draws it, and reads the pointer."""

import math
import time

import moderngl
import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ...core.colour.vision import VisionFilter
from ...core.game.editing import Spot
from ...core.pack.style import rgb
from ...core.preview.camera import Box
from ...core.runtime.errors import CannotShow
from ..common.theme import current
from .frames import FRAMES, DeviceFrame
from .gl import RenderTexture, Shader
from .renderer import Renderer, in_pixels
from .screen import Screen
from .window_context import WindowContext

_SCREEN = Shader("flat", "screen")
_UPSIDE_DOWN = np.diag([1, -1, 1, 1])
_LONGEST_STEP = 0.1  # seconds: after a stall, the animation goes on from where it was
_DRAG = 6  # pixels, past which a press is no tap
_DRAFT_PIXELS = 300_000
_HOVERED, _PRESSED = 1.06, 0.88  # a button's scales


class View(QWidget):
    """Not a QOpenGLWidget, with which Qt would compose the whole window through OpenGL for every repaint in it."""

    tapped = Signal(object)  # a spot of the board, or None beside it
    aimed = Signal(object)  # the same, for where the pointer has come to, if the show follows it
    pressed = Signal(str)  # the key of one of the HUD's buttons
    ticked = Signal()
    painted = Signal()
    failed = Signal(str)  # the driver can't draw this
    faulted = Signal()  # the show's fault has changed

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Preview")
        self.setMouseTracking(True)
        self.setMinimumSize(120, 120)
        self.shown: Screen | None = None
        self.frame: DeviceFrame = FRAMES["phone"]
        self.draft = False
        self.lens: VisionFilter | None = None
        self.on_show = False  # a dock behind another's tab counts as visible to Qt
        self._context = WindowContext(self)
        self._sheet: RenderTexture | None = None
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._ticked_at = 0.0
        self._over = ""  # the button under the pointer
        self._down: QPointF | None = None  # where a press on the board began, or a drag last was
        self._dragging = False
        self._aimed: Spot | None = None
        self._fault = ""

    @property
    def ticking(self) -> bool:
        return self._timer.isActive()

    def wake(self) -> None:
        """To be called after any change to the screen or to how it is shown."""
        if self.shown and self.on_show:
            self.shown.resize(self._size())
            if self.shown.animating and not self.ticking:
                self._ticked_at = time.monotonic()
                self._timer.start()
        self._note_fault()
        self.update()

    def _note_fault(self) -> None:
        before, self._fault = self._fault, self.shown.playback.show.fault if self.shown else ""
        if self._fault != before:
            self.faulted.emit()

    def _tick(self) -> None:
        now, before = time.monotonic(), self._ticked_at
        self._ticked_at = now
        if self.shown and self.shown.animating:
            self.shown.advance(min(now - before, _LONGEST_STEP))
        else:
            self._timer.stop()
        self.update()  # at rest too, for what another thread finished last
        self._note_fault()
        self.ticked.emit()

    def set_on_show(self, on_show: bool) -> None:
        self.on_show = on_show
        self._timer.stop()
        self.wake()

    def resizeEvent(self, e: QResizeEvent) -> None:
        self.wake()
        super().resizeEvent(e)

    # Drawing

    def _box(self) -> Box:
        """The screen's place, in the display's own pixels."""
        ratio = self.devicePixelRatioF()
        return self.frame.screen_in(round(self.width() * ratio), round(self.height() * ratio))

    def _size(self) -> tuple[int, int]:
        _, _, width, height = self._box()
        scale = min((_DRAFT_PIXELS / max(width * height, 1)) ** 0.5, 1) if self.draft else 1
        return max(round(width * scale), 8), max(round(height * scale), 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        picture = self._picture()
        with QPainter(self) as painter:
            if picture:
                painter.drawImage(0, 0, picture)
            else:
                painter.fillRect(self.rect(), current().window)
        self.painted.emit()

    def _picture(self) -> QImage | None:
        if self.shown is None:
            return None
        ratio = self.devicePixelRatioF()
        size = math.ceil(self.width() * ratio), math.ceil(self.height() * ratio)
        self.shown.resize(self._size())
        try:
            with self._context.renderer() as renderer:
                pixels = self._draw(renderer, self.shown, size)
        except (moderngl.Error, CannotShow) as error:
            self.failed.emit(" ".join(str(error).split())[:300])
            self.shown = None
            return None
        picture = QImage(pixels, *size, QImage.Format.Format_RGBX8888)
        picture.setDevicePixelRatio(ratio)
        return picture

    def _draw(self, renderer: Renderer, screen: Screen, size: tuple[int, int]) -> bytes:
        """The screen in its device, with the top row first."""
        gl = renderer.gl
        gl.draft = self.draft
        picture = renderer.draw(screen, lens=self.lens).texture
        if self._sheet is None or self._sheet.texture.size != size:
            if self._sheet:
                self._sheet.release()
            self._sheet = gl.sheet(size, 4, "f1")
        self._sheet.framebuffer.use()
        self._sheet.framebuffer.clear(*rgb(current().window), 1)
        x, y, width, height = box = self._box()
        bezel, corner = self.frame.bezel * min(width, height), self.frame.corner * min(width, height)
        device = {"screen": (*box.middle, width / 2, height / 2), "bezel": bezel, "corner": corner, "picture": picture}
        rim = math.ceil(bezel)
        whole = x - rim, y - rim, x + width + rim, y + height + rim
        gl.square(_SCREEN, device | {"matrix": _UPSIDE_DOWN @ in_pixels(size), "box": whole})
        return self._sheet.framebuffer.read(components=4)

    # The pointer

    def point_of(self, x: float, y: float) -> QPointF:
        """Where a pixel of the screen is in this widget."""
        box, (width, height) = self._box(), self._size()
        return QPointF(box.x + x * box.width / width, box.y + y * box.height / height) / self.devicePixelRatioF()

    def _pixel(self, point: QPointF) -> tuple[float, float]:
        box, (width, height), point = self._box(), self._size(), point * self.devicePixelRatioF()
        return (point.x() - box.x) * width / box.width, (point.y() - box.y) * height / box.height

    def _button_at(self, point: QPointF) -> str:
        places = self.shown.hud.places().items() if self.shown else ()
        return next((key for key, box in places if box.holds(*self._pixel(point))), "")

    def spot_at(self, point: QPointF) -> Spot | None:
        screen = self.shown
        return screen and screen.playback.show.spot_at(*screen.camera.on_board(*self._pixel(point)))

    def _aim(self, spot: Spot | None) -> None:
        if spot != self._aimed:
            self._aimed = spot
            if self.shown and self.shown.playback.show.shows_aim:
                self.aimed.emit(spot)

    def _hover(self, key: str) -> None:
        if key != self._over:
            self._scale_hovered(1)
            self._over = key
            self._scale_hovered(_HOVERED)
            self.setCursor(Qt.CursorShape.PointingHandCursor if key else Qt.CursorShape.ArrowCursor)

    def _scale_hovered(self, scale: float) -> None:
        if self.shown and self._over:
            self.shown.hud.scale_button(self._over, scale)
            self.wake()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._hover(self._button_at(event.position()))
            self._scale_hovered(_PRESSED)
            self._down, self._dragging = None if self._over else event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            self._hover(self._button_at(event.position()))
        if not self._dragging or not event.buttons():
            self._aim(None if self._over else self.spot_at(event.position()))
        if event.buttons() and self._down is not None and self.shown and self.shown.look.solid:
            moved = event.position() - self._down
            self._dragging |= moved.manhattanLength() > _DRAG
            if self._dragging:
                self._down, self.shown.orbit = event.position(), self.shown.orbit.turned(-moved.x() / 3, moved.y() / 3)
                self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        screen, on_board, self._down = self.shown, self._down is not None, None
        if screen is None or event.button() != Qt.MouseButton.LeftButton:
            return
        self._scale_hovered(_HOVERED)
        if self._over and self._over == self._button_at(event.position()):
            self.pressed.emit(self._over)
        elif on_board and not self._dragging:
            self.tapped.emit(self.spot_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover("")
        self._aim(None)
