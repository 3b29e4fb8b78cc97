"""Keeps a pass rate for the selected level at once, and for the rest while something shows them."""

from dataclasses import replace
from functools import partial

from ..core.game.verdict import Status
from ..core.pack.model import Level
from ..core.pack.stored_players import trusted_simulation
from ..core.players.estimate import Estimate
from ..core.players.simulation import UNWINNABLE, Simulation
from ..solver.players.simulating import simulate
from .document import Document
from .jobs import Jobs, Work
from .level_memo import LevelMemo
from .sweeper import Sweeper
from .verdicts import Verdicts


class Estimates(Sweeper[Simulation]):
    """The key is the puzzle as it is played. A level waits for its verdict and its rating first."""

    def __init__(self, document: Document, jobs: Jobs, verdicts: Verdicts) -> None:
        super().__init__(document, jobs, verdicts)
        self._stored = LevelMemo(lambda level: trusted_simulation(self._game, level, self._audience))
        self._audience = document.pack.audience

    def of(self, level: Level | None) -> Estimate | None:
        """With no work. None until it is simulated, and for a level that is invalid, unproven or too large.

        After a fit it also depends on the level's row, and `touched` does not tell of a move.
        """
        pack, simulation = self._document.pack, level and self.simulation_of(level)
        return Estimate(pack.audience, simulation, pack.rows.get(level.id, 0)) if level and simulation else None

    def simulation_of(self, level: Level) -> Simulation | None:
        self._follow_settings()
        verdict = self._verdicts.of(level)
        if verdict and verdict.status is Status.UNSOLVABLE:
            return UNWINNABLE
        return (level.simulated and self._stored.of(level)) or self._cell(level).result

    def is_pending(self, level: Level) -> bool:
        """Whether an estimate may be yet to come."""
        if self.simulation_of(level) or self._cell(level).done:
            return False
        verdict = self._verdicts.of(level)
        return verdict is None or (verdict.solvable and self._verdicts.facts_of(level) != {})

    def _follow_settings(self) -> None:
        super()._follow_settings()
        before, self._audience = self._audience, self._document.pack.audience
        if self._audience is not before:
            if self._audience.groups != before.groups:
                self._forget()
            self._queue(None)

    def _forget(self) -> None:
        super()._forget()
        self._stored.drop()

    def _step(self, level: Level) -> Work | None:
        if not self.is_pending(level):
            return None
        verdict, facts = self._verdicts.of(level), self._verdicts.facts_of(level)
        if not (verdict and facts):
            return None
        return partial(simulate, self._game, level.puzzle, replace(verdict, facts=facts), self._audience)
