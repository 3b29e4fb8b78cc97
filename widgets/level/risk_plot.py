"""A bar for each position along the solution: the share of its legal moves that are fatal."""

from collections.abc import Collection, Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from ...core.game.traps import Risk
from ..common.plot import Plot
from ..common.theme import current, tint

_WIDTH = 0.8


class RiskPlot(Plot):
    picked = Signal(int)  # how many moves have been made

    def __init__(self) -> None:
        ticks = {share: f"{share}%" for share in (0, 50, 100)}
        super().__init__("Share of fatal moves along the solution", (-4, 112), ticks, pans=False)
        self.setToolTip("The share of fatal moves after each move of the solution. Grey is unknown. Click to go there.")
        self.setMinimumSize(120, 60)
        self.risks: Sequence[Risk] = ()
        self._here, self._open, self._fatal = (pg.BarGraphItem(x=[], height=[], width=1, pen=None) for _ in range(3))
        self._guesses: Any = pg.ScatterPlotItem(symbol="d", size=9, pen=None)
        for item in (self._here, self._open, self._fatal, self._guesses):
            self.addItem(item)

    def show_risks(self, risks: Sequence[Risk], step: int | None, guesses: Collection[int]) -> None:
        """`step` is the bar to point out. `guesses` are the steps at which a player must guess."""
        theme, numbers, self.risks = current(), list(range(len(risks))), risks
        self._take_theme()
        stride = next(size for size in (1, 2, 5, 10, 50, 500, 10**9) if len(risks) <= 12 * size)
        self._bottom.setTicks([[(number, str(number)) for number in numbers[::stride]]])
        self._view.setXRange(-0.6, max(1, len(risks)) - 0.4, padding=0)
        at_most = [100 * (risk.fatal + risk.unknown) / max(1, risk.moves) for risk in risks]
        none = pg.mkPen(None)
        self._open.setOpts(x=numbers, y0=-2, y1=at_most, height=None, width=_WIDTH, brush=theme.disabled, pen=none)
        fatal = [100 * risk.share for risk in risks]
        self._fatal.setOpts(x=numbers, height=fatal, width=_WIDTH, brush=theme.bad, pen=none)
        here = [] if step is None or step >= len(risks) else [step]
        self._here.setOpts(x=here, y0=-4, height=116, width=1, brush=tint(theme.accent, 0.3), pen=none)
        self._guesses.setData(x=list(guesses), y=[105] * len(guesses), brush=theme.warning)

    def mousePressEvent(self, ev: QMouseEvent) -> None:
        self.mouseMoveEvent(ev)

    def mouseMoveEvent(self, ev: QMouseEvent) -> None:
        if self.risks and ev.buttons() & Qt.MouseButton.LeftButton:
            self.picked.emit(max(0, min(round(self._place(ev.position()).x()), len(self.risks) - 1)))
