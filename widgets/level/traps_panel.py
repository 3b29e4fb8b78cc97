"""The trap map's panel: the fatal share along the solution, and every legal move of the position on show."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from ...core.game.traps import MoveGrade
from ..board.trap_marks import SIGNS
from ..common.parts import ElidedLabel, column, row
from ..common.theme import icon
from .risk_plot import RiskPlot


class _Lines(QListWidget):
    left = Signal()

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()
        super().leaveEvent(event)


class TrapsPanel(QWidget):
    pointed = Signal(int)  # a line of the list, or -1

    def __init__(self) -> None:
        super().__init__()
        self.along, self.plot = ElidedLabel(), RiskPlot()
        self.here, self.list = ElidedLabel(), _Lines()
        self.list.setAccessibleName("Legal moves")
        self.list.setIconSize(QSize(16, 16))
        self.list.setMouseTracking(True)
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.entered.connect(lambda index: self.pointed.emit(index.row()))
        self.list.currentRowChanged.connect(self.pointed)
        self.list.left.connect(lambda: self.pointed.emit(self.list.currentRow()))
        layout = row(spacing=10, margins=(8, 4))
        for heading, part in ((self.along, self.plot), (self.here, self.list)):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            layout.addLayout(column(heading, part, spacing=4, grow=part), 1)
        self.setLayout(layout)

    def show_moves(self, heading: str, lines: Sequence[tuple[MoveGrade, str]]) -> None:
        self.here.tell(heading)
        self.list.clear()
        for grade, text in lines:
            name, tone = SIGNS[grade]
            self.list.addItem(QListWidgetItem(icon(name, tone.colour), text))
