"""Keeps a verdict and a rating for every level: the selected one at once, the rest in the background.

Verdicts are filed under the puzzle that they are about, so one can never show beside another board, and
undo finds its verdict waiting. Whatever changes no verdict, such as a layout, is left out of that puzzle.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from ..core.curve.difficulty import scored
from ..core.game.verdict import Status, Verdict
from ..core.pack.model import Level, Pack, as_played
from ..core.runtime.kernels import is_fetching
from ..solver import analysis
from ..solver.results import fits
from ..solver.search.budget import Budget, Sampling, Watcher
from .document import Document
from .jobs import Jobs, JobSlot
from .level_memo import LevelMemo
from .stored_verdicts import StoredVerdicts

LIVE_BUDGET = Budget(ms=3000, patience=800)
_SWEEP_SECONDS = 0.1  # a background job hands in what it has after about this long
_PATIENCE = 0.005  # seconds that the panels wait for a verdict, which saves showing "Checking…" first
_IN_SIGHT_SECONDS = 0.02  # the most for replaying stored solutions on the interface thread
_PAINTING = 10  # ms, by the end of which the window has begun to paint a change
_FAILED = Verdict(Status.UNKNOWN, "the solver failed; see the log")

_Step = Callable[[Watcher], Verdict]


class _View(NamedTuple):
    verdict: Verdict | None
    score: float | None
    unscored: bool  # a score may be yet to come


class Backlog(NamedTuple):
    """How many levels the background has not finished with."""

    unchecked: int = 0
    unscored: int = 0  # including the unchecked ones that have no stored score to trust


def _key(level: Level) -> Any:
    return as_played(level.puzzle)


class Verdicts(QObject):
    changed = Signal()
    touched = Signal(object)  # before `changed`: the ids of levels whose verdict or score may have; None for all

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__(document)
        self._started = False  # until then, the selected level's verdict is all that may compete with drawing
        self.validating: Level | None = None
        self._document, self._jobs = document, jobs
        self._known: dict[Any, Verdict] = {}
        self._views = LevelMemo(self._view)  # a table or a chart asks about every level, again and again
        self._waiting: deque[Level] = deque()
        self._pack = document.pack
        self._game = document.game
        self._stored = StoredVerdicts(self._game)
        self._shown: Level | None = None
        self._live, self._deep = JobSlot(jobs), JobSlot(jobs)
        self._sweep = JobSlot(jobs, batch=True)
        self._updating = False
        document.updating.connect(self._update)
        document.settled.connect(self._announce)

    def of(self, level: Level | None) -> Verdict | None:
        return self._views.of(level).verdict if level else None

    def score_of(self, level: Level) -> float | None:
        return self._views.of(level).score

    def backlog(self) -> Backlog:
        views = [*map(self._views.of, self._document.pack.levels)]
        return Backlog(sum(view.verdict is None for view in views), sum(view.unscored for view in views))

    @property
    def sweeping(self) -> bool:
        return self._sweep.busy

    def last_score_of(self, level: Level) -> float | None:
        """With no work: the last that was asked for, if any."""
        view = self._views.last_of(level)
        return view.score if view else None

    def snapshot(self) -> Mapping[Any, Verdict]:
        """By the puzzle as it is played, for a job to read."""
        return self._known.copy()

    def _view(self, level: Level) -> _View:
        game, verdict = self._document.game, self._known.get(_key(level))
        facts = self._facts(level, verdict)
        score = scored(game, facts, self._pack.weights)["score"] if facts else None
        unscored = facts is None and verdict.solvable if verdict else score is None
        return _View(verdict and analysis.with_stored_proof(game, level, verdict), score, unscored)

    def _touch(self, levels: Iterable[Level] | None) -> None:
        ids = None if levels is None else [level.id for level in levels]
        self._views.drop(ids)
        self.touched.emit(ids)

    def facts_of(self, level: Level) -> Mapping[str, Any] | None:
        """What the score is made from: the level's stored facts if they hold, or else fresh ones."""
        return self._facts(level, self._known.get(_key(level)))

    def trusted_facts_of(self, level: Level) -> Mapping[str, Any] | None:
        return self._stored.facts.of(level)

    def _facts(self, level: Level, verdict: Verdict | None) -> Mapping[str, Any] | None:
        return level.difficulty if self._trusts_stored(level, verdict) else verdict.facts if verdict else None

    def _trusts_stored(self, level: Level, verdict: Verdict | None) -> bool:
        facts = self.trusted_facts_of(level)
        return facts is not None and (verdict is None or not verdict.final or fits(facts, verdict))

    def start_background_work(self) -> None:
        self._started = True
        self._carry_on()

    def prefer(self, ids: Sequence[str]) -> None:
        """The levels in sight, whose stored results are read now. `changed` follows with the rest."""
        unread = (self._stored.unread.get(level_id) for level_id in ids)
        levels = [level for level in unread if level and level is not self._shown and not self.of(level)]
        if found := [each for each in self._stored.read(levels, _IN_SIGHT_SECONDS) if each[1]]:
            self._known.update({_key(level): verdict for level, verdict in found if verdict})
            self._touch(level for level, _ in found)

    def validate(self, budget: Budget, progress: Callable[[float], None], done: Callable[[Verdict], None]) -> None:
        """Search the selected level again. Editing or deleting that level cancels this."""
        game, level, palette = self._document.game, self._shown, self._pack.palette
        if level is None:
            return

        def work(watch: Watcher) -> Verdict:
            return analysis.solve_and_rate(game, level.puzzle, budget, Sampling(), watch, palette)

        def finish(verdict: Verdict | None) -> None:
            self.validating = None
            self._touch(None)
            self.record([(level, verdict or _FAILED)])
            done(self.of(level) or _FAILED)

        self.validating = level
        self._deep.start(work, finish, progress)
        self._announce()

    def cancel_validation(self) -> None:
        self._deep.cancel()
        self.validating = None
        self._announce()

    def _announce(self) -> None:
        """During a change to the document, `changed` waits until the panels have heard of it."""
        if not self._updating:
            self.changed.emit()
            if self._shown is None or self.of(self._shown):
                self._jobs.release(_PAINTING)

    def _update(self, replaced: bool) -> None:
        self._updating = True
        try:
            if replaced:
                self._forget()
            self._follow()
        finally:
            self._updating = False

    def _forget(self) -> None:
        self._live.cancel()
        self._sweep.cancel()
        self._known.clear()
        self._waiting.clear()
        self._game = self._document.game
        self._stored = StoredVerdicts(self._game)
        self._touch(None)
        self._pack, self._shown = Pack(self._document.pack.game), None

    def _follow(self) -> None:
        if self._document.game is not self._game:  # other rules
            self._forget()
            self.cancel_validation()
        before, pack, left = self._pack, self._document.pack, self._shown
        self._pack, self._shown = pack, self._document.level
        if pack.palette is not before.palette:  # reasons name colours
            self._known = {puzzle: v for puzzle, v in self._known.items() if v.status is not Status.INVALID}
            self._sweep.cancel()
        edited = pack.changed_since(before) if pack.levels is not before.levels else []
        self._waiting.extend(self._stored.queue(edited))
        if pack.palette is not before.palette or pack.weights is not before.weights:
            self._waiting = deque(level for level in pack.levels if level.id not in self._stored.unread)
            self._touch(None)
        elif pack.levels is not before.levels:
            self._touch(edited)
        if left and self._shown and left.id != self._shown.id:
            self._waiting.extendleft(filter(None, [pack.find(left.id)]))
        if not (left and self._shown and _key(left) == _key(self._shown)):
            self._live.cancel()
            self._jobs.hold()
        if (deep := self.validating) and not ((now := pack.find(deep.id)) and _key(now) == _key(deep)):
            self.cancel_validation()
        self._carry_on()

    def _next_step(self, level: Level) -> _Step | None:
        """What a level still lacks: its verdict, and after that its rating."""
        game, palette, known = self._document.game, self._pack.palette, self._known.get(_key(level))
        if known is None:
            return lambda watch: analysis.solve(game, level.puzzle, LIVE_BUDGET, watch, palette)
        if known.solvable and known.facts is None and not self._trusts_stored(level, known):
            return lambda watch: analysis.rate(game, level.puzzle, known, LIVE_BUDGET, Sampling(), watch)
        return None

    def _carry_on(self) -> None:
        level, game, palette = self._shown, self._document.game, self._pack.palette
        known = level and self._known.get(_key(level))
        if level and not known:
            known = analysis.verdict_without_search(game, level.puzzle, palette) or self._stored.of(level)
            self._known.update({_key(level): known} if known else {})
        self._touch([level] if level else [])
        if self._started and not self._sweep.busy:
            self._read_on() if self._stored.unread else self._sweep_on()
        if level and not self._live.busy and (self._started or not known) and (step := self._next_step(level)):

            def done(verdict: Verdict | None) -> None:
                self.record([(level, verdict or _FAILED)])

            if known:
                self._live.start(step, done)
            else:
                self._live.start_first(step, done, self._note_loading, _PATIENCE)
        self._announce()

    def _note_loading(self, _share: float) -> None:
        """So that the level panel can say why a verdict is late."""
        if is_fetching() and not self.of(self._shown):
            self._announce()

    def _read_on(self) -> None:
        """Stored results come before any search. A level that they do not settle joins the sweep."""
        stored, batch = self._stored, self._stored.next_batch()

        def done(found: list[tuple[Level, Verdict | None]] | None) -> None:
            found = found or [(level, None) for level in batch]
            for level, verdict in found:
                stored.tick_off(level)
                if verdict is None or self._known.setdefault(_key(level), verdict) is not verdict:
                    self._waiting.append(level)
            self._touch(level for level, _ in found)
            self._carry_on()

        self._sweep.start(lambda watch: [*stored.read(batch, _SWEEP_SECONDS, watch)], done)

    def _sweep_on(self) -> None:
        batch, passed = list[tuple[Level, _Step]](), list[Level]()
        while self._waiting and len(batch) < 60 and len(passed) < 200:
            level = self._waiting.popleft()
            current = level is not self._shown and self._pack.find(level.id) is level
            if current and (step := self._next_step(level)):
                batch.append((level, step))
            else:
                passed.append(level)
        if passed:
            self._touch(passed)  # a level with the same puzzle may have brought them their verdicts

        def work(watch: Watcher) -> list[Verdict]:
            deadline = time.monotonic() + _SWEEP_SECONDS
            return [step(watch) for i, (_, step) in enumerate(batch) if i == 0 or time.monotonic() < deadline]

        def done(found: list[Verdict] | None) -> None:
            levels, found = [level for level, _ in batch], [_FAILED] * len(batch) if found is None else found
            self._waiting.extendleft(reversed(levels[len(found) :]))
            self._waiting.extend(levels[: len(found)])  # for their ratings, once all have verdicts
            self.record(list(zip(levels, found, strict=False)))

        if batch or self._waiting:
            self._sweep.start(work, done)

    def record(self, found: Sequence[tuple[Level, Verdict]]) -> None:
        for level, verdict in found:
            known = self._known.get(_key(level))
            if known is None or analysis.worth(verdict) >= analysis.worth(known) or analysis.rules_failure(verdict):
                self._known[_key(level)] = verdict
            elif verdict is _FAILED and known.facts is None:  # or a rating that fails would be tried for ever
                self._known[_key(level)] = replace(known, facts={})
        self._touch(level for level, _ in found)
        self._carry_on()
