"""The selected rows of a list or a table, a run at a time, since there may be thousands."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel
from PySide6.QtWidgets import QAbstractItemView

_Flag = QItemSelectionModel.SelectionFlag


def select_rows(view: QAbstractItemView, rows: Sequence[int]) -> None:
    """The first becomes the current one, and is scrolled to."""
    model, wanted = view.model(), QItemSelection()
    for _, run in groupby(enumerate(sorted(rows)), lambda pair: pair[1] - pair[0]):
        members = [row for _, row in run]
        wanted.select(model.index(members[0], 0), model.index(members[-1], 0))
    first = model.index(rows[0] if rows else -1, max(0, view.currentIndex().column()))
    view.selectionModel().setCurrentIndex(first, _Flag.Current)
    view.selectionModel().select(wanted, _Flag.ClearAndSelect | _Flag.Rows)
    view.scrollTo(first)


def selected_rows(view: QAbstractItemView) -> list[int]:
    """The current one first."""
    focus, spans = view.currentIndex().row(), view.selectionModel().selection()
    rows = {row for i in range(spans.count()) for row in range(spans.at(i).top(), spans.at(i).bottom() + 1)}
    return sorted(rows, key=lambda row: (row != focus, row))
