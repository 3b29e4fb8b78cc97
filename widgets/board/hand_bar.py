"""The tools that a player chooses between."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from ..common.parts import button, clear, row
from .gauges import Gauges


class HandBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.gauges = Gauges()
        self._buttons = row()
        layout = row(self._buttons, self.gauges, margins=(10, 4))
        layout.setStretchFactor(self.gauges, 1)
        self.setLayout(layout)

    def set_actions(self, actions: Sequence[QAction]) -> None:
        clear(self._buttons)
        for action in actions:
            self._buttons.addWidget(button(action, text=True))
