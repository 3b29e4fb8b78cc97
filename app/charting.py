"""The dots on the curve: the pack's levels, and those of a batch as they arrive."""

import time

from PySide6.QtCore import QObject, QPoint, QSize, QTimer

from ..core.curve import Curve
from ..core.curve_edits import placed_like
from ..core.pack import Level
from ..widgets import theme
from ..widgets.pack_rows import thumbnail
from .document import Document
from .generating import Generating, curve_of
from .verdicts import Verdicts
from .window import Window

_LEAST_PAUSE = 80  # ms between redrawings; a large pack waits longer, so that painting stays fluid


class Charting(QObject):
    def __init__(self, window: Window, document: Document, verdicts: Verdicts, generating: Generating) -> None:
        super().__init__(window)
        self._panel, self._document, self._verdicts, self._generating = (
            window.curve_panel,
            document,
            verdicts,
            generating,
        )
        self._settled: dict[str, tuple[Level, float]] = {}  # scores that only an edit can change, by id
        self._weights: object = None
        self._band: object = None
        self._dots: object = None
        self._timer = QTimer(self, singleShot=True, interval=_LEAST_PAUSE)
        self._timer.timeout.connect(self._show_dots)
        self._panel.plot.picked.connect(self._pick)
        self._panel.plot.pointed.connect(self._peek)
        window.docks["Curve"].visibilityChanged.connect(self._refresh)
        for signal in (verdicts.changed, generating.changed, window.restyled):
            signal.connect(self._refresh)

    def _curve(self) -> Curve:
        batch, curve = self._generating.batch, curve_of(self._document)
        return placed_like(curve, batch.curve) if batch and batch.curve else curve

    def _refresh(self) -> None:
        band = self._curve(), len(self._document.pack.levels), theme.current()
        if band != self._band:
            self._band = band
            self._panel.plot.show_curve(*band[:2])
        if not self._timer.isActive():
            self._timer.start()

    def _score(self, level: Level) -> float | None:
        known, score = self._settled.get(level.id, (None, None))
        if known is level:
            return score
        score = self._verdicts.score_of(level)
        if (
            score is not None
            and (verdict := self._verdicts.of(level))
            and verdict.final
            and self._verdicts.facts_of(level)
        ):
            self._settled[level.id] = level, score
        return score

    def _show_dots(self) -> None:
        if not self._panel.isVisible():
            return
        began, pack, curve = time.monotonic(), self._document.pack, self._curve()
        if pack.weights is not self._weights:
            self._weights, self._settled = pack.weights, {}
        batch, arrivals = self._generating.batch, self._generating.arrivals()
        leaving = {level.id for level in batch.leaving} if batch else ()
        scores: list[float | None] = [None] * max(curve.place_of(len(pack.levels)), max(arrivals, default=0) + 1)
        for row, level in enumerate(pack.levels):
            scores[curve.place_of(row)] = None if level.id in leaving else self._score(level)
        for place, level in arrivals.items():
            scores[place] = level.score
        # Until the pack has a curve, the band is only a suggestion, and no level can miss it.
        aims = curve.aims if pack.curve or batch else ()
        missed: list[bool | None] = [None] * len(scores)
        for place, aim in zip(range(curve.start, len(scores)), aims, strict=False):
            missed[place] = None if (score := scores[place]) is None else aim.gap(score) != 0
        chosen = [curve.place_of(pack.rows[level_id]) for level_id in self._document.selection]
        empty = {} if batch else {curve.start + index: curve.aims[index].centre for index in curve.empty}
        dots = scores, missed, chosen, empty, theme.current()
        if dots != self._dots:
            self._dots = dots
            self._panel.plot.show_dots(*dots[:4])
        self._panel.summary.setText(_summary(missed, len(empty)))
        self._timer.setInterval(max(_LEAST_PAUSE, round(10_000 * (time.monotonic() - began))))

    def _pick(self, place: int, adding: bool) -> None:
        document, row = self._document, self._curve().row_at(place)
        if row < len(document.pack.levels) and place not in self._generating.arrivals():
            picked = document.pack.levels[row].id
            others = [level_id for level_id in document.selection if adding and level_id != picked]
            document.select(others if adding and picked in document.selection else [picked, *others])

    def _peek(self, place: int, point: QPoint) -> None:
        pack, panel, curve = self._document.pack, self._panel, self._curve()
        row, arrival = curve.row_at(place), self._generating.arrivals().get(place)
        level = arrival or (pack.levels[row] if 0 <= row < len(pack.levels) else None)
        score = self._verdicts.score_of(level) if level else None
        if level is None or score is None:
            panel.peek.hide()
            return
        title = f"Slot {place + 1}" if arrival else f"Level {row + 1} {' '.join(level.name[:30].split())}"
        lines = [title, self._document.game.summary(level.puzzle)]
        slot = curve.slot_over(place) if pack.curve or self._generating.batch else None
        lines.append(f"Score {score:.1f}" + (f", aim {slot.aim}" if slot else ""))
        lines += ["Pinned"] if level.pinned else []
        picture = thumbnail(pack, level, QSize(130, 56), panel.devicePixelRatioF())
        panel.peek.show_beside(panel.plot.mapTo(panel, point), picture, "\n".join(lines))


def _summary(missed: list[bool | None], empty: int) -> str:
    tallies = {"on target": missed.count(False), "missed": missed.count(True), "empty": empty}
    told = ", ".join(f"{number:,} {words}" for words, number in tallies.items() if number)
    return told or "Shape the band, then generate."
