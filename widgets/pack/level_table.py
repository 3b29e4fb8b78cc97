"""The table of a pack's levels, under its filters."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QTableView, QWidget

from ...core.pack.catalogue import Entry
from ...core.pack.model import Pack
from ...core.pack.standing import Standing
from ..common.item_views import add_context_menu, paint_placeholder, select_rows, selected_rows, set_up_table
from ..common.keys import is_delete_key
from ..common.parts import ElidedLabel, button, column, row
from .filter_bar import FilterBar
from .table_rows import BOARD, COLUMNS, KEYS, BoardPainter, TableModel

_NAME = KEYS.index("name")
_WIDEST_NAME = 32  # characters that the column widens for by itself


class LevelTable(QTableView):
    chosen = Signal(object)  # the selected ids, the current one first
    opened = Signal()  # the current level is wanted on the board
    notes_wanted = Signal()
    order_changed = Signal()
    delete_pressed = Signal()

    def __init__(self, entry_at: Callable[[int], Entry]) -> None:
        super().__init__()
        self.rows = TableModel(self, entry_at)
        self.setModel(self.rows)
        self.setItemDelegateForColumn(KEYS.index("board"), BoardPainter(self.rows))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QTableView.EditTrigger.DoubleClicked | QTableView.EditTrigger.EditKeyPressed)
        self.setShowGrid(False)
        set_up_table(self, "Table of levels", max(BOARD.height(), self.fontMetrics().height()) + 4)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setMinimumSectionSize(30)
        header.setDefaultSectionSize(40)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self.order_changed)
        header.sortIndicatorChanged.connect(self.scrollToTop)
        for place, each in enumerate(COLUMNS):
            header.resizeSection(place, self.fontMetrics().horizontalAdvance(each.sample) + 12)
        header.setStretchLastSection(True)  # only now, or it would keep its default width as its least
        self._name_width = self._least_name_width = header.sectionSize(_NAME)
        self._showing = False
        self._drawn: Pack | None = None
        self._in_sight: list[tuple[Entry, Standing]] = []  # as of the last refresh
        self._places: dict[int, int] = {}  # in the table, by the pack's row
        self.selectionModel().selectionChanged.connect(self._announce)
        self.doubleClicked.connect(self._open)

    @property
    def order(self) -> tuple[str, bool]:
        """The key of the column that it is sorted by, and whether from the largest down."""
        header = self.horizontalHeader()
        key = KEYS[header.sortIndicatorSection()].replace("board", "size")
        return key, header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder

    @property
    def typing(self) -> bool:
        return self.state() is QTableView.State.EditingState

    def shows(self, row: int) -> bool:
        return row in self._places

    def refresh(self) -> list[str]:
        """Redraw the rows in sight if their results have changed, and give their ids."""
        top, rows = max(0, self.rowAt(0)), self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2
        entries = [*map(self.rows.entry_at, self.rows.order[top : top + rows])]
        before, self._in_sight = self._in_sight, [(entry, entry.standing) for entry in entries]
        if self._in_sight != before:
            self.viewport().update()
        return [entry.level.id for entry in entries]

    def place_of(self, row: int) -> int:
        """Rows that are not shown come last."""
        return self._places.get(row, len(self._places))

    def fit_columns(self, longest_name: str, used: Mapping[str, bool]) -> None:
        """Names get the room that they need, unless their column has been dragged. `used` goes by column."""
        for key, shown in used.items():
            self.setColumnHidden(KEYS.index(key), not shown)
        if self.columnWidth(_NAME) == self._name_width:
            needed = self.fontMetrics().horizontalAdvance(longest_name[:_WIDEST_NAME]) + 16
            self._name_width = max(self._least_name_width, needed)
            self.setColumnWidth(_NAME, self._name_width)

    def show_pack(self, pack: Pack, selection: Sequence[str], order: Sequence[int] | None = None) -> None:
        """Without a new `order`, the pack must have the same rows as the last."""
        self._showing, rows = True, self.rows
        if pack is not self._drawn:
            self._drawn = pack
            self.viewport().update()
        if order is not None and order != rows.order:
            scrolled, at = self.verticalScrollBar().value(), self.currentIndex().column()
            rows.beginResetModel()
            rows.pack, rows.order, self._places = pack, order, {row: place for place, row in enumerate(order)}
            rows.endResetModel()
            self.executeDelayedItemsLayout()
            self.setCurrentIndex(rows.index(0, max(0, at)))
            self.verticalScrollBar().setValue(scrolled)
        rows.pack = pack
        wanted = [self._places[row] for row in map(pack.rows.__getitem__, selection) if row in self._places]
        shown = selected_rows(self)
        if wanted[:1] != shown[:1] or sorted(wanted) != sorted(shown):
            select_rows(self, wanted)
        self._showing = False

    def _announce(self) -> None:
        if not self._showing:
            self.chosen.emit(tuple(self.rows.pack.levels[self.rows.order[place]].id for place in selected_rows(self)))

    def _open(self, index: QModelIndex) -> None:
        key = KEYS[index.column()]
        if key == "notes":
            self.notes_wanted.emit()
        elif key not in ("name", "labels", "pinned"):
            self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.typing:
            self.opened.emit()
        elif is_delete_key(event) and not self.typing:
            self.delete_pressed.emit()
        elif event.key() == Qt.Key.Key_F2 and not self.currentIndex().flags() & Qt.ItemFlag.ItemIsEditable:
            self.setCurrentIndex(name := self.currentIndex().siblingAtColumn(_NAME))
            self.edit(name)
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def paintEvent(self, e: QPaintEvent) -> None:
        super().paintEvent(e)
        if not self.rows.order:
            text = "No level matches these filters." if self.rows.pack.levels else "This pack has no levels."
            paint_placeholder(self, text)


class TablePanel(QWidget):
    def __init__(self, clear: QAction, buttons: Sequence[QAction], entry_at: Callable[[int], Entry]) -> None:
        super().__init__()
        self.filters, self.table, self.total = FilterBar(clear), LevelTable(entry_at), ElidedLabel("faint")
        self.menu = add_context_menu(self.table)
        self.backlog = ElidedLabel()
        counts = column(self.total, self.backlog, spacing=0)
        bottom = row(counts, *(button(action, text=True) for action in buttons), spacing=4, grow=counts)
        self.setLayout(column(self.filters, self.table, bottom, margins=(8, 6)))
        self.setFocusProxy(self.table)

    def show_total(self, total: str, backlog: str) -> None:
        self.total.setText(total)
        self.backlog.setText(backlog)
        self.backlog.setVisible(bool(backlog))
