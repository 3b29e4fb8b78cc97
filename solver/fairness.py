"""How often a careful player wins a level that hides something, and whether that is often enough, in any game."""

from typing import Any

from ..core.game.fairness import Fairness
from ..core.game.interface import AnyGame
from ..core.game.verdict import Verdict
from ..core.runtime.errors import RulesFailed
from .registry import strategy_of
from .search.budget import Budget, Meter, OutOfBudget, Trial, Watcher, unwatched


def estimate(
    game: AnyGame, puzzle: Any, verdict: Verdict, budget: Budget, trial: Trial, watch: Watcher = unwatched
) -> Fairness | None:
    """None unless the level is solvable and hides something. It has a budget of its own, of the same size."""
    if not (verdict.solvable and trial.games):
        return None
    try:
        return strategy_of(game).fairness(puzzle, verdict, trial, Meter(budget, watch))
    except (OutOfBudget, RulesFailed) as failure:
        return Fairness(reason=str(failure))


def fairness_faults(fairness: Fairness | None, least: float) -> list[str]:
    if fairness is None or fairness.meets(least):
        return []
    return [f"fairness under {least:g}%: {fairness.words}" if fairness.games else f"fairness {fairness.words}"]
