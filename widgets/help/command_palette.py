"""Find any action by typing part of its name, or of its menu's."""

from collections.abc import Mapping

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QColor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from ..common.parts import column, label, line_edit
from ..common.theme import current, icon

_MOST_ROWS = 12


class CommandPalette(QFrame):
    def __init__(self, window: QWidget, actions: Mapping[QAction, tuple[str, ...]]) -> None:
        """Each action comes with the titles of the menus that lead to it."""
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        usable = sorted((action for action in actions if action.isEnabled()), key=_name)
        self._full_names = {action: " ".join([*actions[action], _name(action)]) for action in usable}
        self._matches: list[QAction] = []
        self.none_found = label("No command that can be used now has those words.", "faint")
        self.query = line_edit("Command", "Type a command…")
        self._list = QTreeWidget(columnCount=2)
        self._list.setAccessibleName("Matching commands")
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.setRootIsDecorated(False)
        self._list.setHeaderHidden(True)
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.query.textChanged.connect(self._filter)
        self._list.itemClicked.connect(self._run)
        self.setLayout(column(self.query, self._list, self.none_found, margins=(8, 8)))
        self.setFixedWidth(460)
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 70)))
        self._filter("")
        self.query.setFocus()

    def _filter(self, query: str) -> None:
        words = query.lower().split()

        def holds(text: str) -> bool:
            return all(word in text.lower() for word in words)

        def remoteness(action: QAction) -> tuple[bool, bool]:
            return not _name(action).lower().startswith(query.lower()), not holds(_name(action))

        found = (action for action, name in self._full_names.items() if holds(name))
        self._matches = sorted(found, key=remoteness)
        self._list.setVisible(bool(self._matches))
        self.none_found.setVisible(not self._matches)
        self._list.clear()
        for action in self._matches:
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            item = QTreeWidgetItem(self._list, [_name(action), keys])
            item.setIcon(0, icon("circle-small") if action.icon().isNull() else action.icon())
            item.setForeground(1, QColor(current().faint))
        self._go_to(0)
        self._list.ensurePolished()
        self._list.setFixedHeight(max(24, self._list.sizeHintForRow(0) * min(len(self._matches), _MOST_ROWS)) + 4)
        self.adjustSize()

    def _go_to(self, row: int) -> None:
        self._list.setCurrentIndex(self._list.model().index(row % max(1, len(self._matches)), 0))

    def _run(self) -> None:
        if self._matches:
            action = self._matches[self._list.currentIndex().row()]
            self.close()
            action.trigger()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._go_to(self._list.currentIndex().row() + (1 if event.key() == Qt.Key.Key_Down else -1))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._run()
        else:
            super().keyPressEvent(event)


def _name(action: QAction) -> str:
    return action.text().replace("&", "")
