"""Keeps a verdict for every level of the open pack: the selected one at once, the rest in the background.

Verdicts are filed under the puzzle that they are about, so one can never show beside another board, and
undo finds its verdict waiting.
"""

from collections import deque
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from ..core.pack import Level, Pack
from ..core.verdict import Status, Verdict
from ..solver import analysis
from ..solver.budget import Budget, Meter, Watcher
from ..solver.strategies import STRATEGIES
from .document import Document
from .jobs import Jobs, Lane

LIVE_BUDGET = Budget(ms=3000)
_SWEEP_MS = 60  # a background job hands in what it has after about this long
_FAILED = Verdict(Status.UNKNOWN, "the solver failed; see the log")


class Verdicts(QObject):
    changed = Signal()

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__(document)
        self.budget = LIVE_BUDGET
        self.ready = False  # whether the kernels are loaded
        self._document = document
        self._known: dict[Any, Verdict] = {}
        self._waiting: deque[Level] = deque()
        self._pack = document.pack
        self._shown: Level | None = None
        self._warming, self._live, self._deep = Lane(jobs), Lane(jobs), Lane(jobs)
        self._sweep = Lane(jobs, batch=True)
        document.replaced.connect(self._forget)
        document.changed.connect(self._follow)

    @property
    def validating(self) -> bool:
        return self._deep.busy

    def of(self, level: Level | None) -> Verdict | None:
        return self._known.get(level.puzzle) if level else None

    def warm_up(self) -> None:
        strategy = STRATEGIES[self._document.pack.game]

        def done(_: None) -> None:
            self.ready = True
            self._judge_shown()
            self._sweep_on()
            self.changed.emit()

        self._warming.start(lambda _: strategy.warm_up(), done)

    def validate(self, budget: Budget, progress: Callable[[float], None], done: Callable[[], None]) -> None:
        """Search the selected level again. An edit or another selection cancels this."""
        if level := self._shown:

            def finish(verdict: Verdict | None) -> None:
                self._record([(level, verdict or _FAILED)])
                done()

            self._deep.start(self._judging(level, budget), finish, progress)
            self.changed.emit()

    def cancel_validation(self) -> None:
        self._deep.cancel()
        self.changed.emit()

    def _judging(self, level: Level, budget: Budget) -> Callable[[Watcher], Verdict]:
        game, palette = self._document.game, self._document.pack.palette
        return lambda watch: analysis.judge(game, level, budget, watch, palette)

    def _forget(self) -> None:
        for lane in (self._live, self._deep, self._sweep):
            lane.cancel()
        self._known.clear()
        self._waiting.clear()
        self._pack, self._shown = Pack(self._document.pack.game), None

    def _follow(self) -> None:
        before, pack, left = self._pack, self._document.pack, self._shown
        self._pack, self._shown = pack, self._document.level
        if pack.palette is not before.palette:  # reasons name colours
            self._known = {puzzle: v for puzzle, v in self._known.items() if v.status is not Status.INVALID}
            self._sweep.cancel()
            self._waiting = deque(pack.levels)
        elif pack.rows is not before.rows:
            self._waiting = deque(pack.levels)
        if left and self._shown and left.id != self._shown.id:
            self._waiting.extendleft(filter(None, [pack.find(left.id)]))
        if not (left and self._shown and left.puzzle == self._shown.puzzle):
            self._live.cancel()
            self._deep.cancel()
        self._judge_shown()
        self._sweep_on()
        self.changed.emit()

    def _judge_shown(self) -> None:
        level = self._shown
        if level is None or self._live.busy or self.of(level):
            return
        if refused := analysis.verdict_without_search(self._document.game, level.puzzle, self._pack.palette):
            self._known[level.puzzle] = refused
        elif self.ready:
            self._live.start(
                self._judging(level, self.budget), lambda v: self._record([(level, v or _FAILED)])
            )

    def _wanted(self, level: Level) -> bool:
        return level is not self._shown and self._pack.find(level.id) is level and not self.of(level)

    def _sweep_on(self) -> None:
        if self._sweep.busy or not self.ready:
            return
        batch: list[Level] = []
        for _ in range(min(len(self._waiting), 500)):
            if len(batch) < 40 and self._wanted(level := self._waiting.popleft()):
                batch.append(level)
        if not batch and not self._waiting:
            return
        judges = [self._judging(level, self.budget) for level in batch]

        def work(watch: Watcher) -> list[Verdict]:
            clock = Meter(Budget())
            return [judge(watch) for judge in judges if judge is judges[0] or clock.ms < _SWEEP_MS]

        def done(found: list[Verdict] | None) -> None:
            found = [_FAILED] * len(batch) if found is None else found
            self._waiting.extendleft(reversed(batch[len(found) :]))
            self._record(list(zip(batch, found, strict=False)))
            self._sweep_on()

        self._sweep.start(work, done)

    def _record(self, found: list[tuple[Level, Verdict]]) -> None:
        for level, verdict in found:
            known = self.of(level)
            if known is None or _worth(verdict) >= _worth(known):
                self._known[level.puzzle] = verdict
        self.changed.emit()


def _worth(verdict: Verdict) -> tuple[bool, bool, int, int]:
    """A search with a smaller budget must not undo what a larger one found."""
    return verdict.final, verdict.solvable, -verdict.boosters, -len(verdict.plan)
