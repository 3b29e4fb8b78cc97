"""A game's own file as text, with one level marked."""

from PySide6.QtGui import QColor, QFontDatabase, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from ...core.formats.importers.questions import Excerpt
from ..common.parts import ElidedLabel, column
from ..common.theme import current

_BEFORE, _MOST = 1500, 12_000  # characters on show, since a file may have millions on one line


class SourceView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.text = ElidedLabel(), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("The game's own file")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setTabStopDistance(8 * self.text.fontMetrics().horizontalAdvance("0"))
        self.setLayout(column(self.name, self.text, spacing=8))

    def show_excerpt(self, excerpt: Excerpt | None) -> None:
        name, text, start, end = excerpt or Excerpt("", "", 0, 0)
        first = max(0, start - _BEFORE)
        first = max(first, text.find("\n", first, start) + 1) if first else 0
        last = first + _MOST
        parts = ("…" if first else "") + text[first:start], text[start : min(end, last)], text[end:last]
        before, level, after = (part.replace("\r\n", "\n").replace("\f", "") for part in parts)
        self.name.tell(name)
        self.text.setPlainText(before + level + after + ("…" if last < len(text) else ""))
        marked, cursor = QTextEdit.ExtraSelection(), self.text.textCursor()
        tint = QColor(current().accent)
        tint.setAlpha(60)
        begins = _length(before)
        for position in (begins + _length(level), begins):  # so that as much of it shows as can, from its start
            cursor.setPosition(position)
            self.text.setTextCursor(cursor)
        cursor.setPosition(begins + _length(level), QTextCursor.MoveMode.KeepAnchor)
        marked.cursor = cursor
        marked.format.setBackground(tint)
        self.text.setExtraSelections([marked])


def _length(text: str) -> int:
    """As Qt counts."""
    return len(text.encode("utf-16-le", "replace")) // 2
