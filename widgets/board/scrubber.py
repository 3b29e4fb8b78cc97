"""The strip under the board that steps through a solution, or through the ticks of one move."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from ..common.parts import button, label, row

_HANDLE = 14  # pixels, as in the style sheet


class Slider(QSlider):
    def __init__(self, name: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setPageStep(0)  # between two values, a click still misses the handle

    def mousePressEvent(self, ev: QMouseEvent) -> None:
        """Jump to the click, which then lies on the handle and drags it."""
        along = round(ev.position().x()) - _HANDLE // 2
        self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), along, self.width() - _HANDLE))
        super().mousePressEvent(ev)


class Scrubber(QWidget):
    moved = Signal(int)

    def __init__(self, name: str, steps: Sequence[QAction]) -> None:
        super().__init__()
        self.slider = Slider(name)
        self.slider.valueChanged.connect(self.moved)
        self.words = label(role="faint")
        self.words.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.words.setMinimumWidth(self.fontMetrics().horizontalAdvance("Solution: 888 moves"))
        self.setLayout(row(row(*map(button, steps), spacing=0), self.slider, self.words, spacing=10, margins=(10, 5)))

    def show_step(self, step: int, length: int, words: str) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, length)
            self.slider.setValue(step)
        self.slider.setEnabled(length > 0)
        self.words.setText(words)
