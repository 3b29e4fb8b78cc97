"""Verdicts and scores for the many boards that tuning tries, and a count of what they have cost."""

from dataclasses import replace
from typing import Any

from ...core.curve.difficulty import Weights, scored
from ...core.game.interface import AnyGame
from ...core.game.verdict import Verdict
from ...core.runtime.errors import RulesFailed
from .. import analysis
from ..registry import strategy_of
from ..search.budget import Budget, Meter, OutOfBudget, Sampling, Watcher
from .edits import Change, Edit

_ROUGH_PLAYOUTS = 12  # about a sixth of the time of the usual rating, and about 2 points off
_LEAST_NODES, _LEEWAY = 60_000, 8  # a board that is tried may take this many times the positions of the level's own


class Judge:
    def __init__(self, game: AnyGame, weights: Weights, budget: Budget, sampling: Sampling, watch: Watcher) -> None:
        self.spent = 0.0  # effort, in the units of `Costs`
        self._costs = strategy_of(game).edits.costs
        self._game, self._weights, self._sampling, self._watch = game, weights, sampling, watch
        self._budget = self._brief = budget
        self._verdicts: dict[Any, Verdict] = {}
        self._rated: dict[Any, Verdict] = {}

    def pace(self, nodes: int) -> None:
        """Set the brief budget, for boards that are only tried, from the positions that the level itself took."""
        self._brief = replace(self._budget, nodes=min(self._budget.nodes, max(_LEAST_NODES, _LEEWAY * nodes)))

    def make(self, edit: Edit) -> Change | None:
        """None if it is out of budget."""
        meter = Meter(self._brief, self._watch)
        meter.report()
        try:
            return edit.make(meter)
        except OutOfBudget:
            return None
        finally:
            self.spent += self._costs.board / 4 + self._costs.node * meter.nodes

    def solved(self, puzzle: Any) -> Verdict:
        """The verdict within the brief budget, unless `rated` has found a better one."""
        if puzzle not in self._verdicts:
            self._verdicts[puzzle] = self._solve(puzzle, self._brief)
        return self._verdicts[puzzle]

    def rough_score(self, puzzle: Any) -> float | None:
        rough = self._sampling._replace(playouts=min(_ROUGH_PLAYOUTS, self._sampling.playouts))
        return self.score(self._rated.get(puzzle) or self._rate(puzzle, self.solved(puzzle), rough))

    def rated(self, puzzle: Any) -> Verdict:
        """Just as `analysis.solve_and_rate` gives it."""
        if puzzle not in self._rated:
            if (verdict := self._verdicts.get(puzzle)) is None or not verdict.final:
                verdict = self._verdicts[puzzle] = self._solve(puzzle, self._budget)
            self._rated[puzzle] = self._rate(puzzle, verdict, self._sampling)
        return self._rated[puzzle]

    def score(self, verdict: Verdict) -> float | None:
        """None also for a level that is won from the start, which nobody wants suggested."""
        return scored(self._game, verdict.facts, self._weights)["score"] if verdict.facts and verdict.plan else None

    def _solve(self, puzzle: Any, budget: Budget) -> Verdict:
        verdict = _unless_rules_failed(analysis.solve(self._game, puzzle, budget, self._watch))
        self.spent += self._costs.board + self._costs.node * verdict.nodes
        return verdict

    def _rate(self, puzzle: Any, verdict: Verdict, sampling: Sampling) -> Verdict:
        if verdict.plan:
            self.spent += self._costs.board + self._costs.played_move * sampling.playouts * len(verdict.plan)
        return _unless_rules_failed(analysis.rate(self._game, puzzle, verdict, self._budget, sampling, self._watch))


def _unless_rules_failed(verdict: Verdict) -> Verdict:
    if failure := analysis.rules_failure(verdict):
        raise RulesFailed(failure)
    return verdict
