"""The review of a tuned selection: a row for each level, to tick or to leave."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from ..board.skin import Scene, Skin
from ..common.item_views import ROOT, Index, selected_rows, set_up_table
from ..common.painting import local
from ..common.parts import Tone, column, label, row, tooltip
from ..common.theme import icon
from .before_and_after import paint_before_and_after

_HEADINGS = "Level", "Before and after", "Pass rate", "Score", "Edits"
_LEVEL, _BOARDS, _RATE, _SCORE, _WORDS = range(len(_HEADINGS))
_WIDTHS = 9, 27, 7, 6  # in lines of text
_PICTURE_LINES = 9
_ICONS = {Tone.GOOD: "check-circle", Tone.WARNING: "alert", Tone.QUIET: "minus-circle"}
_Role = Qt.ItemDataRole


class ReviewRow(NamedTuple):
    title: str
    tone: Tone  # good for a hit, a warning for a miss, and quiet for a level that is left alone
    lines: Sequence[str]
    pass_rate: str = ""
    score: str = ""
    boards: tuple[Scene, Scene] | None = None  # only a row that has these can be ticked


class _Rows(QAbstractTableModel):
    def __init__(self, rows: Sequence[ReviewRow], parent: QObject, *, tickable: bool) -> None:
        super().__init__(parent)
        self.rows, self._tickable = rows, tickable
        self.ticks = {number for number, each in enumerate(rows) if each.boards and each.tone is Tone.GOOD}

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        return _HEADINGS[section] if orientation is Qt.Orientation.Horizontal and role == _Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        tickable = self._tickable and index.column() == _LEVEL and self.rows[index.row()].boards
        return super().flags(index) | (Qt.ItemFlag.ItemIsUserCheckable if tickable else Qt.ItemFlag.NoItemFlags)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        each, place = self.rows[index.row()], index.column()
        text = (each.title, "", each.pass_rate, each.score, "\n".join(each.lines))[place]
        if role == _Role.CheckStateRole and place == _LEVEL and each.boards and self._tickable:
            return Qt.CheckState.Checked if index.row() in self.ticks else Qt.CheckState.Unchecked
        if role == _Role.DecorationRole and place == _WORDS:
            return icon(_ICONS[each.tone], each.tone.colour)
        if role == _Role.ToolTipRole and place in (_LEVEL, _WORDS):
            return tooltip(text)
        return text if role == _Role.DisplayRole else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        self.tick([index.row()], on=Qt.CheckState(value) is Qt.CheckState.Checked)
        return True

    def tick(self, numbers: Sequence[int], *, on: bool) -> None:
        self.ticks = self.ticks.union(numbers) if on else self.ticks.difference(numbers)
        self.announce()

    def announce(self) -> None:
        self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, _WORDS))


class _Boards(QStyledItemDelegate):
    def __init__(self, skin: Skin, rows: _Rows) -> None:
        super().__init__(rows)
        self._skin, self._rows = skin, rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if boards := self._rows.rows[index.row()].boards:
            with local(painter):
                paint_before_and_after(painter, option.rect.adjusted(4, 4, -4, -4), self._skin, *boards)


class TuneReview(QDialog):
    """It is not modal, and opens without taking the keyboard, since the designer may be in the middle of an edit."""

    ticks_changed = Signal()
    visited = Signal(int)  # a row's index

    def __init__(
        self, parent: QWidget, title: str, skin: Skin, rows: Sequence[ReviewRow], *, whole: bool = False
    ) -> None:
        """With `whole` the rows stand or fall together, and have no ticks."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._rows, self.table, line = _Rows(rows, self, tickable=not whole), QTableView(), self.fontMetrics().height()
        self.summary, self.consequence = label(wrap=True), label(role="faint", wrap=True)
        set_up_table(self.table, "Tuned levels", 3 * line)
        self.table.setWordWrap(True)
        self.table.setModel(self._rows)
        self.table.setItemDelegateForColumn(_BOARDS, _Boards(skin, self._rows))
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setSectionResizeMode(_WORDS, QHeaderView.ResizeMode.Stretch)
        for place, width in enumerate(_WIDTHS):
            self.table.setColumnWidth(place, width * line)
        self.table.setColumnHidden(_BOARDS, whole and not any(each.boards for each in rows))
        self.table.setColumnHidden(_RATE, whole and not any(each.pass_rate for each in rows))
        self.table.installEventFilter(self)
        self.table.doubleClicked.connect(lambda index: self.visited.emit(index.row()))
        self._rows.dataChanged.connect(self.ticks_changed)
        buttons = QDialogButtonBox()
        self.apply = buttons.addButton("Apply", QDialogButtonBox.ButtonRole.AcceptRole)
        self.apply.setDefault(True)
        buttons.addButton("Discard", QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        foot = row(self.consequence, buttons, grow=self.consequence)
        self.setLayout(column(self.summary, self.table, foot, spacing=8, margins=(12, 10), grow=self.table))
        self.resize(min(80 * line, parent.width()), min(44 * line, parent.height()))
        self._fit_rows()

    @property
    def rows(self) -> Sequence[ReviewRow]:
        return self._rows.rows

    @property
    def ticked(self) -> list[int]:
        return sorted(number for number in self._rows.ticks if self.rows[number].boards)

    def show_rows(self, rows: Sequence[ReviewRow]) -> None:
        """Of the same levels. A row that can be ticked again is as it was left."""
        self._rows.rows = rows
        self._fit_rows()
        self._rows.announce()

    def _fit_rows(self) -> None:
        line = self.fontMetrics().height()
        for number, each in enumerate(self.rows):
            lines = sum(1 + len(text) // 55 for text in each.lines) + 1
            self.table.setRowHeight(number, line * max(lines, _PICTURE_LINES if each.boards else 3))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Space ticks all the selected rows, or unticks them."""
        if isinstance(event, QKeyEvent) and (event.type(), event.key()) == (QEvent.Type.KeyPress, Qt.Key.Key_Space):
            numbers = [number for number in selected_rows(self.table) if self.rows[number].boards]
            self._rows.tick(numbers, on=not self._rows.ticks.issuperset(numbers))
            return True
        return False
