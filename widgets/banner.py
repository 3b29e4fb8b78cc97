"""A notice that interrupts nothing."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QSizePolicy

from .parts import Mark, Tone, button, clear, label, row, set_tone
from .theme import icon

_ICONS = {Tone.GOOD: "check-circle", Tone.WARNING: "alert", Tone.BAD: "alert-octagon"}


class Banner(QFrame):
    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Notice")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._mark = Mark(20)
        self._words = label(wrap=True)
        self._words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._words.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._offers = row()
        dismiss = QAction(icon("close"), "Dismiss", self)
        dismiss.triggered.connect(self.hide)
        dismiss.triggered.connect(self.dismissed)
        layout = row(self._mark, self._words, self._offers, button(dismiss), spacing=8, margins=(10, 4))
        layout.setStretchFactor(self._words, 1)
        self.setLayout(layout)
        self.hide()

    @property
    def text(self) -> str:
        """What is on show, if anything."""
        return "" if self.isHidden() else self._words.text()

    def say(self, tone: Tone, text: str, *offers: QAction) -> None:
        set_tone(self, tone)
        self._mark.show_mark(_ICONS.get(tone, "information"), tone)
        self._words.setText(text)
        self.setAccessibleDescription(text)
        clear(self._offers)
        for action in offers:
            self._offers.addWidget(button(action, text=True))
        self.show()
