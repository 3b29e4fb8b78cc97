"""Progress, time left and Cancel, for work that takes a while."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QProgressBar, QWidget

from ...core.runtime.words import duration
from .parts import ElidedLabel, button, column, row

_PATIENCE = 3000  # ms with no advance, after which the time left is no longer claimed


class ProgressRow(QWidget):
    def __init__(self, cancel: QAction, stalled: str = "still working") -> None:
        super().__init__()
        self._bar = QProgressBar(maximum=1000, textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._words = ElidedLabel("faint")
        self._began, self._doing, self._share = 0.0, "", 0.0
        self._advanced = self._longest_wait = 0.0
        self._stall = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._stall.timeout.connect(lambda: self._words.setText(f"{self._doing}, {stalled}"))
        bar = column(self._words, self._bar, spacing=2)
        self.setLayout(row(bar, button(cancel, text=True), spacing=10, grow=bar))
        self.hide()

    def start(self, doing: str) -> None:
        self._began = time.monotonic()
        self.show_share(doing, 0)
        self.show()

    def show_share(self, doing: str, share: float, left: str = "about {} left") -> None:
        if (doing, share) == (self._doing, self._share) and share > 0:
            return
        self._doing, self._share = doing, share
        self._stall.start() if share > 0 else self._stall.stop()
        now = time.monotonic()
        if share == 0:  # whatever came before the first result says nothing about the pace
            self._began, self._advanced, self._longest_wait = now, now, 0.0
        self._advanced, self._longest_wait = now, max(self._longest_wait, now - self._advanced)
        spent = now - self._began - max(0, self._longest_wait - _PATIENCE / 1000)  # nor does one wait for the compiler
        known = share > 0 and spent > 0.4
        self._words.setText(f"{doing}, {left.format(duration(spent * (1 - share) / share))}" if known else doing)
        self._bar.setValue(round(1000 * share))
