"""The dots on the curve: the pack's levels, and those of a batch as they arrive."""

import time
from functools import partial
from operator import is_not
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPoint, QSize, QTimer, Signal

from ...core.curve.curve_edits import placed_like
from ...core.curve.model import Curve
from ...widgets.board.thumbnails import thumbnail
from ...widgets.common import theme
from ..shell.controller import Controller, Services
from .batch_generator import BatchGenerator, curve_of
from .curve_editor import CurveEditor

_LEAST_PAUSE = 80  # ms between redrawings; a large pack waits longer, so that painting stays fluid
_LONGEST_SCORING = 0.02  # seconds for one redrawing; a large pack's scores are checked over several
_MOST_RINGS = 300  # around selected levels


class CurveChart(Controller):
    aimed = Signal(int)  # a score for the selected level

    def __init__(self, services: Services, editor: CurveEditor, generator: BatchGenerator) -> None:
        super().__init__(services)
        self._editor, self._panel, self._generator = editor, editor.panel, generator
        self._laid_out: tuple[Any, ...] = ()  # what the arrays below were made for
        self._stale: set[str] | None = None  # the ids of levels whose scores must be asked for again; None for all
        self._scores = self._lows = self._highs = np.empty(0)  # by place; NaN for none
        self._band: object = None
        self._timer = QTimer(self, singleShot=True, interval=_LEAST_PAUSE)
        self._timer.timeout.connect(self._show_dots)
        self._act.add("draw-curve", "&Draw targets freehand", None, "draw", checkable=True)
        self._events.started.connect(self._add_plot)

    def _add_plot(self) -> None:
        plot, drawing = self._panel.add_plot(), self._act["draw-curve"]
        plot.drawing = drawing.isChecked()
        drawing.toggled.connect(lambda on: setattr(plot, "drawing", on))
        plot.reshaped.connect(partial(self._editor.change, "Shape curve"))
        plot.picked.connect(self._pick)
        plot.aimed.connect(self._aim)
        plot.pointed.connect(self._peek)
        self._editor.dock.visibilityChanged.connect(self._refresh)
        self._verdicts.touched.connect(self._note)
        for signal in (self._verdicts.changed, self._generator.changed, self._events.theme_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _curve(self) -> Curve:
        batch, curve = self._generator.batch, curve_of(self._document)
        return placed_like(curve, batch.curve) if batch and batch.curve else curve

    def _refresh(self) -> None:
        band = self._curve(), len(self._document.pack.levels), theme.current()
        if band != self._band:
            self._band = band
            self._panel.plot.show_curve(*band[:2])
        if not self._timer.isActive():
            self._timer.start()

    def _note(self, ids: list[str] | None) -> None:
        if ids is None:
            self._stale = None
        elif self._stale is not None:
            self._stale.update(ids)

    def _show_dots(self) -> None:
        if not self._panel.isVisible():
            return
        began, pack, curve, batch = time.monotonic(), self._document.pack, self._curve(), self._generator.batch
        arrivals = self._generator.arrivals()
        layout = pack.rows, pack.curve, batch
        if not self._laid_out or any(map(is_not, layout, self._laid_out)) or (batch and curve != self._laid_out[3]):
            self._laid_out, self._stale = (*layout, curve), None
            self._lay_out(curve)
        leaving = {level.id for level in batch.leaving} if batch else ()
        self._stale = stale = set(pack.rows) if self._stale is None else self._stale
        deadline = time.monotonic() + _LONGEST_SCORING
        while stale and time.monotonic() < deadline:
            if (row := pack.rows.get(stale.pop())) is not None:
                level = pack.levels[row]
                self._scores[curve.place_of(row)] = None if level.id in leaving else self._verdicts.score_of(level)
        scores = self._scores.copy()
        for place, level in arrivals.items():
            scores[place] = level.score
        missed = np.where(np.isnan(scores + self._lows), np.nan, (scores < self._lows) | (scores > self._highs))
        chosen = [curve.place_of(pack.rows[level_id]) for level_id in self._document.selection[:_MOST_RINGS]]
        empty = {} if batch else {curve.start + index: curve.aims[index].centre for index in curve.empty}
        self._panel.plot.show_dots(scores, missed, chosen, empty)
        self._panel.summary.setText(_summary(missed, len(empty)))
        self._timer.setInterval(max(_LEAST_PAUSE, round(10_000 * (time.monotonic() - began))))
        if stale:
            self._timer.start()

    def _lay_out(self, curve: Curve) -> None:
        pack, batch = self._document.pack, self._generator.batch
        ends = [placement.place + 1 for placement in batch.placements] if batch else []
        places = max([curve.place_of(len(pack.levels)), *ends])
        self._scores, self._lows, self._highs = np.full((3, places), np.nan)
        for row, level in enumerate(pack.levels):
            self._scores[curve.place_of(row)] = self._verdicts.last_score_of(level)
        # Until the pack has a curve, the band is only a suggestion, and no level can miss it.
        aims = curve.aims[: max(0, places - curve.start)] if pack.curve or batch else ()
        bounds = {aim: (aim.low, aim.high) for aim in set(aims)}
        covered = slice(curve.start, curve.start + len(aims))
        self._lows[covered], self._highs[covered] = np.reshape([bounds[aim] for aim in aims], (-1, 2)).T

    def _pick(self, place: int, adding: bool) -> None:
        document, row = self._document, self._curve().row_at(place)
        if row < len(document.pack.levels) and place not in self._generator.arrivals():
            picked = document.pack.levels[row].id
            others = [level_id for level_id in document.selection if adding and level_id != picked]
            document.select(others if adding and picked in document.selection else [picked, *others])

    def _aim(self, place: int, score: int) -> None:
        self._pick(place, adding=False)
        if self._document.row == self._curve().row_at(place) and place not in self._generator.arrivals():
            self.aimed.emit(score)

    def _peek(self, place: int, point: QPoint) -> None:
        pack, panel, curve = self._document.pack, self._panel, self._curve()
        row, arrival = curve.row_at(place), self._generator.arrivals().get(place)
        level = arrival or (pack.levels[row] if 0 <= row < len(pack.levels) else None)
        score = self._verdicts.score_of(level) if level else None
        if level is None or score is None:
            panel.peek.hide()
            return
        title = f"Slot {place + 1}" if arrival else f"Level {row + 1} {' '.join(level.name[:30].split())}"
        lines = [title, self._document.game.wording.summary(level.puzzle)]
        slot = curve.slot_over(place) if pack.curve or self._generator.batch else None
        lines.append(f"Score {score:.1f}" + (f", aim {slot.aim}" if slot else ""))
        lines += ["Pinned"] if level.pinned else []
        if not (arrival or panel.plot.drawing):
            lines.append(f"{'Shift-drag' if panel.plot.handle_covers(place) else 'Drag'} up or down to tune it")
        picture = thumbnail(pack, level, QSize(130, 56), panel.devicePixelRatioF())
        panel.peek.show_beside(panel.plot.mapTo(panel, point), picture, "\n".join(lines))


def _summary(missed: NDArray[np.float64], empty: int) -> str:
    tallies = {"on target": np.sum(missed == 0), "missed": np.sum(missed == 1), "empty": empty}
    told = ", ".join(f"{number:,} {words}" for words, number in tallies.items() if number)
    return told or "Shape the band, then generate."
