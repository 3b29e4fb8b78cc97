"""The tools that a player chooses between, beside the clock."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from .parts import button, clear, label, row


class HandBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.clock = label(role="faint")
        self._buttons = row()
        self.setLayout(row(self._buttons, None, self.clock, margins=(10, 4)))

    def set_actions(self, actions: Sequence[QAction]) -> None:
        clear(self._buttons)
        for action in actions:
            self._buttons.addWidget(button(action, text=True))
