"""The dots on the curve: the pack's levels, and those of a batch as they arrive, by score or by pass rate."""

import time
from functools import partial
from operator import is_not
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, QSize, QTimer, Signal

from ...core.curve.model import Curve, Measure
from ...core.curve.seating import NONE, Seating, placed_like
from ...core.curve.targets import rate_points
from ...core.pack.model import Level
from ...core.pack.observed import observed
from ...core.pack.play_totals import has_plays
from ...core.players.estimate import Estimate
from ...core.players.play_data import PlayData
from ...widgets.board.thumbnails import thumbnail
from ...widgets.common import theme
from ...widgets.common.item_views import add_context_menu
from ...widgets.curve.marks import Marks
from ..shell.controller import Controller, Services
from ..shell.menus import LEVEL_MENU
from . import chart_words
from .batch_generator import BatchGenerator, curve_of
from .curve_editor import CurveEditor

_LEAST_PAUSE = 80  # ms between redrawings; a large pack waits longer, so that painting stays fluid
_LONGEST_GATHERING = 0.02  # seconds at a time; a large pack's figures are gathered in many turns
_GATHERING_PAUSE = 50  # ms between those
# The rows of a level's figures, which but for its par are in points.
_SCORE, _UNFAIR, _PREDICTED, _OBSERVED, _SET_ASIDE, _PAR, _FIGURES = 0, 1, slice(2, 5), slice(5, 8), 8, 9, 10


class CurveChart(Controller):
    aimed = Signal(int, object)  # points for the selected level, and their Measure

    def __init__(self, services: Services, editor: CurveEditor, generator: BatchGenerator) -> None:
        super().__init__(services)
        self._editor, self._panel, self._generator = editor, editor.panel, generator
        self._laid_out: tuple[Any, ...] = ()  # what the arrays below were made for
        self._stale: set[str] | None = None  # the ids of levels whose figures must be asked for again; None for all
        self._figures = np.empty((_FIGURES, 0))  # by place; NaN for none
        self._lows = self._highs = self._pars = np.empty(0)  # of the aims
        self._places: dict[str, int] = {}  # by id
        self._band: object = None
        self._seated: tuple[tuple[Any, ...], Seating] | None = None  # what it was made for, and it
        self._levels: object = None  # those that `_played` is about
        self._played = False  # some level has play data
        self._curve_measure = Measure.SCORE
        self._pause, self._next_drawing = _LEAST_PAUSE, 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(partial(self._jobs.after_hold, self._show_dots))
        self._act.add("draw-curve", "&Draw targets freehand", None, "draw", checkable=True)
        self._act.add("show-rates", "&Show pass rates on the chart", None, "percent", checkable=True)
        self._events.started.connect(self._add_plot)

    @property
    def _view(self) -> Measure:
        return Measure.PASS_RATE if self._act["show-rates"].isChecked() else Measure.SCORE

    def _add_plot(self) -> None:
        plot, drawing = self._panel.add_plot(), self._act["draw-curve"]
        plot.drawing, plot.converted = drawing.isChecked(), lambda: self._editor.converted(self._view)
        drawing.toggled.connect(lambda on: setattr(plot, "drawing", on))
        plot.reshaped.connect(partial(self._editor.change, "Shape curve"))
        plot.picked.connect(self._pick)
        plot.ranged.connect(self._pick_range)
        plot.opened.connect(self._act["edit"].trigger)
        plot.stepped.connect(lambda step: self._act["next-level" if step > 0 else "previous-level"].trigger())
        self._act.fill(add_context_menu(plot), LEVEL_MENU)
        plot.aimed.connect(self._aim)
        plot.pointed.connect(self._peek)
        self._editor.dock.visibilityChanged.connect(self._refresh)
        self._panel.appeared.connect(self._refresh)
        self._act["show-rates"].triggered.connect(self._refresh)
        self._document.replaced.connect(plot.show_all)
        self._document.replaced.connect(self._start_afresh)
        for source in (self._verdicts, self._estimates, self._fairness):
            source.touched.connect(self._note)
            source.changed.connect(self._refresh)
        for signal in (self._generator.changed, self._events.theme_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _curve(self) -> Curve:
        batch, curve = self._generator.batch, curve_of(self._document)
        return placed_like(curve, batch.curve) if batch and batch.curve else curve

    def _seating(self) -> Seating:
        """The pack's, unless the band is a batch's or only a suggestion."""
        pack, batch = self._document.pack, self._generator.batch
        if pack.curve and not (batch and batch.curve):
            return pack.seating
        made_for = pack.rows, pack.curve, batch
        if self._seated is None or any(map(is_not, made_for, self._seated[0])):
            self._seated = made_for, Seating(self._curve(), pack.rows)
        return self._seated[1]

    def _arrivals(self) -> dict[int, Level]:
        return self._generator.arrivals(self._seating())

    def _start_afresh(self) -> None:
        self._levels, self._played, self._curve_measure, self._places = None, False, Measure.SCORE, {}
        self._act["show-rates"].setChecked(False)
        self._refresh()

    def _choose_view(self) -> None:
        """It follows the curve's measure and the coming and going of play data. Between those, the designer chooses."""
        levels, measure = self._document.pack.levels, curve_of(self._document).measure
        played = self._played if levels is self._levels else has_plays(self._document.pack)
        if (played, measure) != (self._played, self._curve_measure):
            self._act["show-rates"].setChecked(measure is Measure.PASS_RATE or (played and not self._played))
        self._levels, self._played, self._curve_measure = levels, played, measure

    def _refresh(self) -> None:
        self._choose_view()
        band = self._curve(), self._seating(), self._view, theme.current()
        if band != self._band:
            self._band = band
            self._panel.plot.show_curve(*band[:3])
        if not self._timer.isActive():
            self._timer.start(self._pause)

    def _note(self, ids: list[str] | None) -> None:
        if ids is None:
            self._stale = None
        elif self._stale is not None:
            self._stale.update(ids)

    def _show_dots(self) -> None:
        # A dock behind another tab still counts as visible.
        in_sight = self._panel.isVisible() and not self._panel.visibleRegion().isEmpty()
        self._estimates.want_all(self, in_sight and self._view is Measure.PASS_RATE)
        if not self._panel.isVisible():
            return
        began, curve = time.monotonic(), self._curve()
        self._gather(curve)
        if self._stale and began < self._next_drawing:
            self._timer.start(_GATHERING_PAUSE)
            return
        figures = self._figures.copy()
        for place, level in self._arrivals().items():
            figures[:, place] = np.nan
            figures[_SCORE, place], figures[_PAR, place] = level.score, len(level.solution or ()) or None
            if estimate := self._estimate_of_arrival(level, place):
                figures[_PREDICTED, place] = _spread(estimate)
        self._draw(figures, curve)
        self._pause = max(_LEAST_PAUSE, round(10_000 * (time.monotonic() - began)))
        self._next_drawing = time.monotonic() + self._pause / 1000
        if self._stale:
            self._timer.start(_GATHERING_PAUSE)

    def _gather(self, curve: Curve) -> None:
        """Bring the stale levels' figures up to date, for a moment."""
        pack, batch = self._document.pack, self._generator.batch
        layout = pack.rows, pack.curve, batch, self._view
        if not self._laid_out or any(map(is_not, layout, self._laid_out)) or (batch and curve != self._laid_out[-1]):
            self._laid_out, self._stale = (*layout, curve), None
            self._lay_out(curve)
        leaving = {level.id for level in batch.leaving} if batch else ()
        self._stale = stale = set(pack.rows) if self._stale is None else self._stale
        deadline = time.monotonic() + _LONGEST_GATHERING
        while stale and time.monotonic() < deadline:
            if level := pack.find(stale.pop()):
                self._figures[:, self._places[level.id]] = np.nan if level.id in leaving else self._figures_of(level)

    def _draw(self, figures: np.ndarray, curve: Curve) -> None:
        """Hits and misses show only against their band."""
        pack, view, heights = self._document.pack, self._view, {Measure.SCORE: figures[_SCORE]}
        heights[Measure.PASS_RATE] = figures[_PREDICTED][0]
        by_par = self._pars > 0
        judged = np.where(by_par, figures[_PAR], heights[curve.measure])
        judged[(figures[_SCORE] == 0) & np.isnan(figures[_PAR])] = np.nan  # as in `target_of`
        lows, highs = (np.where(by_par, self._pars, ends) for ends in (self._lows, self._highs))
        missed = np.where(np.isnan(judged + lows), np.nan, (judged < lows) | (judged > highs))
        rates = (figures[_PREDICTED], figures[_OBSERVED], figures[_SET_ASIDE]) if view is Measure.PASS_RATE else ()
        marks = Marks(heights[view], missed if view is curve.measure else missed + np.nan, figures[_UNFAIR], *rates)
        chosen = [self._places[level_id] for level_id in self._document.selection]
        seating = self._seating()
        empty = {} if self._generator.batch else {seating.slot_places[i]: curve.aims[i].centre for i in seating.empty}
        self._panel.plot.show_dots(marks, chosen, empty if view is curve.measure else {})
        roles = chart_words.role_legend(curve) if self._panel.whole else []
        self._panel.overview.show_misses(np.flatnonzero(missed == 1))
        self._panel.show_legend([*chart_words.legend(marks, curve, pack), *roles], played=self._played)
        other = None if view is curve.measure else curve.measure
        aimless = bool(curve.start) and not (any(curve.seats) or self._generator.batch)
        self._panel.summary.tell(chart_words.summary(missed, figures[_UNFAIR], len(empty), other, aimless=aimless))

    def _figures_of(self, level: Level) -> np.ndarray:
        figures = np.full(_FIGURES, np.nan)
        figures[_SCORE], figures[_UNFAIR] = self._verdicts.score_of(level), self._fairness.is_unfair(level)
        verdict = self._verdicts.of(level)
        figures[_PAR] = len(verdict.plan if verdict else level.solution or ()) or None
        if Measure.PASS_RATE in (self._view, self._curve_measure) and (estimate := self._estimates.of(level)):
            figures[_PREDICTED] = _spread(estimate)
        played = self._view is Measure.PASS_RATE and observed(self._document.game, level)
        if played and played.data.starts:
            spread = _spread(played.data)
            figures[_SET_ASIDE], figures[_OBSERVED] = (spread[0], np.nan) if played.set_aside else (np.nan, spread)
        return figures

    def _estimate_of_arrival(self, level: Level, place: int) -> Estimate | None:
        return level.simulated and Estimate(self._document.pack.audience, level.simulated[1], place)

    def _lay_out(self, curve: Curve) -> None:
        """Levels keep their last figures until they are asked for again, so that the dots do not blink."""
        pack, batch, old = self._document.pack, self._generator.batch, self._figures
        seating = self._seating()
        places = len(seating.places) if batch else max(seating.row_places, default=-1) + 1
        self._figures, aimed = np.full((_FIGURES, places), np.nan), np.full((3, places), np.nan)
        before, self._places = self._places, dict(zip(pack.rows, seating.row_places, strict=True))
        staying = [level_id for level_id in self._places if level_id in before]
        self._figures[:, [self._places[each] for each in staying]] = old[:, [before[each] for each in staying]]
        for level in pack.levels:
            self._figures[_SCORE, self._places[level.id]] = self._verdicts.last_score_of(level)
        # Until the pack has a curve, the band is only a suggestion, and no level can miss it.
        covered = [at for at in seating.slot_places if at < places] if pack.curve or batch else []
        aims = [curve.aims[seating.slot_in(place)] for place in covered]
        bounds = {aim: (aim.low, aim.high, aim.par) for aim in set(aims)}
        aimed[:, covered] = np.reshape([bounds[aim] for aim in aims], (-1, 3)).T
        self._lows, self._highs, self._pars = aimed

    def _pick(self, place: int, adding: bool) -> None:
        document, row = self._document, self._seating().row_in(place)
        if row != NONE and place not in self._arrivals():
            picked = document.pack.levels[row].id
            others = [level_id for level_id in document.selection if adding and level_id != picked]
            document.select(others if adding and picked in document.selection else [picked, *others])

    def _pick_range(self, start: int, end: int, adding: bool) -> None:
        document, rows = self._document, map(self._seating().row_in, range(min(start, end), max(start, end) + 1))
        picked = [document.pack.levels[row].id for row in rows if row != NONE]
        document.select(list(dict.fromkeys([*picked, *(document.selection if adding else ())])))

    def _aim(self, place: int, points: int) -> None:
        self._pick(place, adding=False)
        if self._document.row == self._seating().row_in(place) and place not in self._arrivals():
            self.aimed.emit(points, self._view)

    def _peek(self, place: int, point: QPoint) -> None:
        pack, panel, curve = self._document.pack, self._panel, self._curve()
        row, arrival = self._seating().row_in(place), self._arrivals().get(place)
        level = arrival or (pack.levels[row] if 0 <= row < len(pack.levels) else None)
        if level is None or place >= len(panel.plot.marks.heights):
            panel.peek.hide()
            return
        title = f"Slot {place + 1}" if arrival else f"Level {row + 1} {' '.join(level.name[:30].split())}"
        lines, score = [title, self._document.game.wording.summary(level.puzzle)], self._verdicts.score_of(level)
        index = self._seating().slot_in(place)
        slot = curve.slot(index) if index != NONE and (pack.curve or self._generator.batch) else None
        if score is not None:
            lines.append(f"Score {score:.1f}" + (f", aim {slot.aim}" if slot and slot.measure is Measure.SCORE else ""))
        lines += [f"Intended: {slot.aim}"] if slot and slot.measure is Measure.PASS_RATE else []
        if Measure.PASS_RATE in (self._view, curve.measure):
            estimate = self._estimate_of_arrival(level, place) if arrival else self._estimates.of(level)
            lines += chart_words.rate_lines(estimate, observed(self._document.game, level))
        lines += [each.capitalize() for each in slot.labels] if slot else []
        lines += ["Unfair"] if not arrival and self._fairness.is_unfair(level) else []
        lines += ["Pinned"] if level.pinned else []
        if not (arrival or panel.plot.drawing or np.isnan(panel.plot.marks.heights[place])):
            lines.append(f"{'Shift-drag' if panel.plot.handle_covers(place) else 'Drag'} up or down to tune it")
        picture = thumbnail(pack, level, QSize(130, 96), panel.devicePixelRatioF())
        panel.peek.show_beside(panel.plot.mapTo(panel, point), picture, "\n".join(lines))


def _spread(rate: Estimate | PlayData) -> list[float]:
    return [*map(rate_points, (rate.pass_rate, *rate.interval))]
