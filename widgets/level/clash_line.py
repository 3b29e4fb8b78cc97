"""The warning that two of a level's colours look alike."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent

from ..common.parts import button
from .warning_line import WarningLine


class ClashLine(WarningLine):
    chosen = Signal()

    def __init__(self, separate: QAction) -> None:
        super().__init__("Colour check", "eye-outline")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.words.setCursor(Qt.CursorShape.PointingHandCursor)
        made = button(separate, text=True)
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self._row.addWidget(made)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit()
        super().keyPressEvent(event)
