"""The warning that two of a level's colours look alike."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ..common.parts import Mark, Tone, button, label, row, tooltip


class ClashLine(QWidget):
    chosen = Signal()

    def __init__(self, separate: QAction) -> None:
        super().__init__()
        self.setAccessibleName("Colour check")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        mark, self.words = Mark(18, "eye-outline", Tone.WARNING), label(role="faint", wrap=True)
        self.words.setCursor(Qt.CursorShape.PointingHandCursor)
        made = button(separate, text=True)
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.setLayout(row(mark, self.words, made, grow=self.words))
        self.hide()

    @property
    def text(self) -> str:
        """What is on show, if anything."""
        return "" if self.isHidden() else self.words.text()

    def say(self, text: str, more: str = "") -> None:
        self.words.setText(text)
        self.words.setToolTip(tooltip(more) if more else "")
        self.setAccessibleDescription(text)
        if not text and (focus := self.focusWidget()):
            focus.clearFocus()  # or hiding would hand the keyboard to a field
        self.setVisible(bool(text))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit()
        super().keyPressEvent(event)
