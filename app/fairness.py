"""Keeps the fairness of every solvable level that hides something: the selected one first."""

from functools import partial
from typing import Any

from ..core.game.fairness import FAIRNESS_FACTS, Fairness, fairness_in, minimum_at
from ..core.pack.model import Level, as_played
from ..solver.analysis import estimate_fairness
from ..solver.registry import strategy_of
from ..solver.search.budget import Budget, Trial
from .document import Document
from .jobs import Jobs, Work
from .sweeper import Sweeper
from .verdicts import Verdicts

_PAUSE = 200  # ms without a stroke, before the games begin
_FAILED = Fairness(reason="the solver failed; see the log")


class Fairnesses(Sweeper[Fairness]):
    """The key is the puzzle as it is played and its verdict's plan, along which the forced guesses lie."""

    def __init__(self, document: Document, jobs: Jobs, verdicts: Verdicts) -> None:
        super().__init__(document, jobs, verdicts, _PAUSE)
        self._wanted_by.add(self)  # the pack list flags unfair levels

    def of(self, level: Level | None) -> Fairness | None:
        """With no work. None until it is estimated, and for a level that hides nothing or is not solvable."""
        self._follow_settings()
        if level is None:
            return None
        cell = self._cell(level)
        return (cell.result or _FAILED) if cell.done else self._stored(level)

    def _stored(self, level: Level) -> Fairness | None:
        verdict = self._verdicts.of(level)
        if not (verdict and level.difficulty and FAIRNESS_FACTS[0] in level.difficulty):
            return None
        return fairness_in(self._verdicts.trusted_facts_of(level), verdict)

    def minimum_of(self, level: Level) -> float:
        pack = self._document.pack
        return minimum_at(pack.seating, pack.rows.get(level.id, -1))

    def is_unfair(self, level: Level) -> bool:
        """It also depends on the level's row and the curve, and `touched` does not tell of those."""
        fairness = self.of(level)
        return fairness is not None and fairness.falls_under(self.minimum_of(level))

    def applies_to(self, level: Level) -> bool:
        """Whether it has a fairness, or may yet get one."""
        verdict = self._verdicts.of(level)
        return (verdict is None or verdict.solvable) and strategy_of(self._document.game).hides(level.puzzle)

    def is_pending(self, level: Level) -> bool:
        """Of a level that has its verdict."""
        return self._verdicts.of(level) is not None and self.of(level) is None and self.applies_to(level)

    def _key(self, level: Level) -> Any:
        verdict = self._verdicts.of(level)
        return (as_played(level.puzzle), verdict.plan) if verdict and verdict.solvable else None

    def _step(self, level: Level) -> Work | None:
        """The selected level is played even if it has a stored estimate, since that names no guesses."""
        verdict, selected = self._verdicts.of(level), level is self._document.level
        if verdict is None or self._cell(level).done or not self.applies_to(level) or (self.of(level) and not selected):
            return None
        return partial(estimate_fairness, self._game, level.puzzle, verdict, Budget(), Trial())
