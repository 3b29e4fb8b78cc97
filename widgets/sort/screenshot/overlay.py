"""The screenshot, with the reading drawn over it."""

from PIL import Image
from PySide6.QtCore import QPoint, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QTransform
from PySide6.QtWidgets import QApplication, QWidget

from ....core.colour.palette import Palette
from ....core.game.editing import Spot
from ....core.sort.screenshot.board import HIDDEN, Box, SeenBoard
from ...common.painting import draw_text, set_colours, set_font
from ...common.symbols import draw_chip
from ...common.theme import tint

# These stand on any game's picture, so they do not follow the theme.
_TUBE, _DOUBT, _DARK = "#4cd184", "#ffb020", "#14161c"
_SMALLEST_AREA = 24  # pixels on the screen
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


def draw_unit(painter: QPainter, box: QRectF, colour: int, palette: Palette) -> None:
    if colour != HIDDEN:
        draw_chip(painter, box, palette[colour])
        return
    set_colours(painter, _DARK, "#8090a0")
    painter.drawRoundedRect(box, box.height() / 4, box.height() / 4)
    set_font(painter, max(6, round(0.8 * box.height())), bold=True)
    draw_text(painter, box, "?", "white")


class Overlay(QWidget):
    slot_clicked = Signal(Spot, QPoint)  # with the place for a menu
    ground_clicked = Signal(QPointF, QPoint)  # in the picture's pixels, and likewise
    area_dragged = Signal(object)

    def __init__(self, picture: Image.Image, palette: Palette) -> None:
        super().__init__()
        self.setAccessibleName("The screenshot. Arrow keys choose a slot, and Space corrects it")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMouseTracking(True)
        self.setMinimumSize(300, 360)
        data = picture.tobytes()
        self._picture = QImage(data, *picture.size, 3 * picture.width, QImage.Format.Format_RGB888).copy()
        self._scaled, self._palette = QPixmap(), palette
        self._board: SeenBoard | None = None
        self._pointed: Spot | None = None
        self._pressed: QPointF | None = None
        self._band: QRectF | None = None

    def show_board(self, board: SeenBoard | None) -> None:
        if not (board and self._board and len(board.tubes) == len(self._board.tubes)):
            self._pointed = None
        self._board = board
        self.update()

    @property
    def view(self) -> QTransform:
        """From the picture's pixels to the widget's."""
        width, height = self._picture.width(), self._picture.height()
        scale = min(self.width() / width, self.height() / height)
        left, top = (self.width() - scale * width) // 2, (self.height() - scale * height) // 2
        return QTransform.fromTranslate(left, top).scale(scale, scale)

    def place_of(self, spot: Spot) -> QRectF:
        assert self._board
        return self._rect(self._board.slot_box(self._board.tubes[spot.column], spot.row))

    def _rect(self, box: Box) -> QRectF:
        return self.view.mapRect(QRectF(box.left, box.top, box.width, box.height))

    def _spot_at(self, point: QPointF) -> Spot | None:
        for index, tube in enumerate(self._board.tubes if self._board else ()):
            assert self._board
            slots = {slot: self.place_of(Spot(index, slot)) for slot in range(self._board.room(tube))}
            if self._rect(tube.box).united(slots[len(slots) - 1]).contains(point):
                return Spot(index, min(slots, key=lambda slot: abs(slots[slot].center().y() - point.y())))
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            self._pointed = self._spot_at(event.position())
        elif self._band or (event.position() - self._pressed).manhattanLength() > QApplication.startDragDistance():
            self._band = QRectF(self._pressed, event.position()).normalized()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        band, pressed, back, whole = self._band, self._pressed, self.view.inverted()[0], QRectF(self._picture.rect())
        self._band = self._pressed = None
        self.update()
        if pressed is None:
            return
        if band is not None and max(band.width(), band.height()) > _SMALLEST_AREA:
            area = back.mapRect(band).intersected(whole)
            if min(band.width(), band.height()) > _SMALLEST_AREA and not area.isEmpty():
                self.area_dragged.emit((area.left(), area.top(), area.right(), area.bottom()))
        elif spot := self._spot_at(pressed):
            self._pointed = spot
            self.slot_clicked.emit(spot, event.globalPosition().toPoint())
        elif self._board and whole.contains(back.map(pressed)):
            self.ground_clicked.emit(back.map(pressed), event.globalPosition().toPoint())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        board, spot = self._board, self._pointed or Spot(0, 0)
        if board and event.key() in _ARROWS:
            right, up = _ARROWS[Qt.Key(event.key())] if self._pointed else (0, 0)
            index = (spot.column + right) % len(board.tubes)
            self._pointed = Spot(index, max(0, min(spot.row + up, board.room(board.tubes[index]) - 1)))
            self.update()
        elif self._pointed and event.key() == Qt.Key.Key_Space:
            self.slot_clicked.emit(spot, self.mapToGlobal(self.place_of(spot).center().toPoint()))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, density = self.view.mapRect(QRectF(self._picture.rect())), self.devicePixelRatioF()
        if self._scaled.size() != (size := QSizeF(whole.size() * density).toSize()):
            self._scaled = QPixmap.fromImage(
                self._picture.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
            )
            self._scaled.setDevicePixelRatio(density)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.drawPixmap(whole.topLeft(), self._scaled)
            for index in range(len(self._board.tubes) if self._board else 0):
                self._draw_tube(painter, index)
            if self._band is not None:
                _frame(painter, self._band, "white")
            elif self._pointed:
                _frame(painter, self.place_of(self._pointed), "white")

    def _draw_tube(self, painter: QPainter, index: int) -> None:
        """A chip stands at a unit's side, so that the two can be compared."""
        assert self._board
        tube = self._board.tubes[index]
        _frame(painter, self._rect(tube.box), _TUBE)
        doubts = [slot for slot, unit in enumerate(tube.units) if unit.doubtful] + [len(tube.units)] * tube.doubtful
        for slot in doubts:
            box = self.place_of(Spot(index, slot))
            _frame(painter, box, _DOUBT, 3)
            flag = QRectF(box.left() - 7, box.center().y() - 7, 14, 14)
            set_colours(painter, _DOUBT, _DARK)
            painter.drawEllipse(flag)
            set_font(painter, 11, bold=True)
            draw_text(painter, flag, "!", _DARK)
        for slot, unit in enumerate(tube.units):
            box = self.place_of(Spot(index, slot))
            side = min(0.46 * box.width(), 0.75 * box.height(), 26)
            chip = QRectF(box.right() - 0.75 * side, box.center().y() - side / 2, side, side)
            set_colours(painter, "white", _DARK)
            painter.drawRoundedRect(chip.adjusted(-1.5, -1.5, 1.5, 1.5), side / 3, side / 3)
            draw_unit(painter, chip, unit.colour, self._palette)


def _frame(painter: QPainter, box: QRectF, colour: str, thickness: float = 1.5) -> None:
    for pen, width in ((tint(_DARK, 0.6), thickness + 2), (colour, thickness)):
        set_colours(painter, None, pen, width)
        painter.drawRoundedRect(box, 3, 3)
