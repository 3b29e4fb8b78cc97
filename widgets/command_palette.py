"""Find any action by typing part of its name."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QWidget

from .parts import column, line_edit


class CommandPalette(QFrame):
    def __init__(self, window: QWidget, actions: Iterable[QAction]) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._actions = sorted((action for action in actions if action.isEnabled()), key=_name)
        self._matches: list[QAction] = []
        self.query = line_edit("Command", "Type a command…")
        self._list = QListWidget()
        self._list.setAccessibleName("Matching commands")
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.query.textChanged.connect(self._filter)
        self.query.returnPressed.connect(self._run)
        self._list.itemClicked.connect(self._run)
        self.setLayout(column(self.query, self._list, margins=(8, 8)))
        self.resize(460, 340)
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 70)))
        self._filter("")
        self.query.setFocus()

    def _filter(self, query: str) -> None:
        words = query.lower().split()
        found = (action for action in self._actions if all(word in _name(action).lower() for word in words))
        self._matches = sorted(found, key=lambda action: not _name(action).lower().startswith(query.lower()))
        self._list.clear()
        for action in self._matches:
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            self._list.addItem(
                QListWidgetItem(action.icon(), _name(action) + (f"   ({keys})" if keys else ""))
            )
        self._list.setCurrentRow(0)

    def _run(self) -> None:
        if self._matches:
            action = self._matches[self._list.currentRow()]
            self.close()
            action.trigger()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self._list.setCurrentRow((self._list.currentRow() + step) % max(1, len(self._matches)))
        else:
            super().keyPressEvent(event)


def _name(action: QAction) -> str:
    return action.text().replace("&", "")
