"""The strip under the board that steps through a solution."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSlider, QWidget

from ..core.words import count
from .parts import button, label, row


class Scrubber(QWidget):
    moved = Signal(int)

    def __init__(self, steps: Sequence[QAction]) -> None:
        super().__init__()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Move of the solution")
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.setPageStep(1)
        self.slider.valueChanged.connect(self.moved)
        self.words = label(role="faint")
        self.words.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.words.setMinimumWidth(self.fontMetrics().horizontalAdvance("Solution: 888 moves"))
        self.setLayout(
            row(row(*map(button, steps), spacing=0), self.slider, self.words, spacing=10, margins=(10, 5))
        )

    def show_step(self, step: int, length: int) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, length)
            self.slider.setValue(step)
        self.slider.setEnabled(length > 0)
        at_start = f"Solution: {count(length, 'move')}" if length else "No solution to show"
        self.words.setText(f"Move {step:,} of {length:,}" if step else at_start)
