"""The list of a pack's levels."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QListView, QWidget

from ...core.game.registry import DEFAULT_GAME
from ...core.pack.model import Level, Pack
from ...core.pack.standing import Standing
from ...core.runtime.words import count
from ..common.item_views import add_context_menu, paint_placeholder, select_rows, selected_rows
from ..common.keys import is_delete_key
from ..common.parts import button, column, label, row
from ..common.theme import current
from .pack_rows import PackModel, Results, RowPainter
from .search_box import SearchBox

_EDGE = 24  # pixels: dragging this near an end scrolls


class PackList(QListView):
    """Rows never move themselves: a drag only asks for the move, which comes back as a new pack."""

    chosen = Signal(object)  # the selected ids, the current one first
    dropped = Signal(int)  # the selection was dragged to just before this row
    delete_pressed = Signal()
    in_sight = Signal(object)  # the ids of the rows that show

    def __init__(self, results: Results, standing_of: Callable[[Level], Standing]) -> None:
        super().__init__()
        self.setAccessibleName("Levels")
        self.rows = PackModel(self, Pack(DEFAULT_GAME), results, standing_of)
        self.setModel(self.rows)
        self.setItemDelegate(RowPainter(self, self.rows))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setDragEnabled(True)  # only so that pressing a selected row keeps the rest selected
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._showing = False
        self._drawn: dict[int, object] = {}
        self._pressed_at: QPoint | None = None
        self._dragged_to: QPoint | None = None
        self._scroller = QTimer(self, interval=16)
        self._scroller.timeout.connect(self._scroll_with_drag)
        self.verticalScrollBar().valueChanged.connect(lambda: self._drawn.clear())
        self.selectionModel().selectionChanged.connect(self._announce)

    def sizeHint(self) -> QSize:
        return QSize(260, 300)

    def show_pack(self, pack: Pack, selection: Sequence[str]) -> None:
        self._showing = True
        scrolled = self.verticalScrollBar().value()
        self.rows.set_pack(pack)
        if self._selected_ids() != tuple(selection):
            self.executeDelayedItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
            select_rows(self, [pack.rows[level_id] for level_id in selection])
        self._showing = False

    def refresh(self) -> None:
        """Redraw the rows in sight whose level, verdict, score or flag has changed."""
        rows, height, top = self.rows, max(1, self.sizeHintForRow(0)), self.verticalOffset()
        before, self._drawn = self._drawn, {}
        numbers = range(top // height, min(rows.rowCount(), (top + self.viewport().height()) // height + 1))
        self.in_sight.emit([rows.pack.levels[number].id for number in numbers])
        for number in numbers:
            level = rows.pack.levels[number]
            results = rows.verdict_of(level), rows.score_of(level), rows.standing_of(level)
            self._drawn[number] = level, results, rows.pack.palette
            if self._drawn[number] != before.get(number):
                self.update(rows.index(number))

    def _selected_ids(self) -> tuple[str, ...]:
        return tuple(self.rows.pack.levels[row].id for row in selected_rows(self))

    def _announce(self) -> None:
        if not self._showing:
            self.chosen.emit(self._selected_ids())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_delete_key(event):
            self.delete_pressed.emit()
            return
        if event.key() == Qt.Key.Key_Escape:
            self._end_drag()
        super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self.indexAt(point).isValid():
            self._pressed_at = point if event.button() == Qt.MouseButton.LeftButton else None
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not event.buttons():
            super().mouseMoveEvent(event)
        elif self._pressed_at is not None:
            far = (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
            if far or self._dragged_to is not None:
                self._dragged_to = point
                self._scroller.start()
                self._scroll_with_drag()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gap = self._gap()
        self._end_drag()
        if gap is None:
            super().mouseReleaseEvent(event)
        else:
            self.dropped.emit(gap)

    def _end_drag(self) -> None:
        self._pressed_at = self._dragged_to = None
        self._scroller.stop()
        self.viewport().update()

    def _gap(self) -> int | None:
        if self._dragged_to is None:
            return None
        depth = self._dragged_to.y() + self.verticalOffset()
        return max(0, min(round(depth / self.sizeHintForRow(0)), self.rows.rowCount()))

    def _scroll_with_drag(self) -> None:
        if self._dragged_to is not None:
            y, bar = self._dragged_to.y(), self.verticalScrollBar()
            bar.setValue(bar.value() + (min(0, y - _EDGE) + max(0, y - self.viewport().height() + _EDGE)) // 2)
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (gap := self._gap()) is not None:
            y = gap * self.sizeHintForRow(0) - self.verticalOffset()
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, max(0, y - 2), self.viewport().width(), 3, QColor(current().accent))
        elif not self.rows.rowCount():
            paint_placeholder(self, "No levels yet.\nAdd one with +")


class PackPanel(QWidget):
    def __init__(self, buttons: Sequence[QAction], results: Results, standing_of: Callable[[Level], Standing]) -> None:
        super().__init__()
        self.list = PackList(results, standing_of)
        self.menu = add_context_menu(self.list)
        self._total = label(role="faint")
        self.finder = SearchBox("Select levels", "Go to 3, 17, 40-45")
        foot = row(*map(button, buttons), None, self._total, spacing=0)
        layout = column(self.finder, self.finder.remark, self.list, foot, spacing=4, margins=(8, 2, 8, 6))
        self.setFocusProxy(self.list)
        self.setLayout(layout)

    def show_pack(self, pack: Pack, selection: Sequence[str]) -> None:
        self.list.show_pack(pack, selection)
        self._total.setText(count(len(pack.levels), "level"))
