"""Making a level easier or harder, and repairing it."""

import math
from dataclasses import dataclass, field
from typing import Literal

from ...solver.tuning import tuning
from ...solver.tuning.evaluator import TOLERANCE, TuningRequest
from .packs import Level
from .solving import USUAL_NODES, Verdict, _verdict, budget_of, ruled_game

__all__ = ["Suggestion", "Tuning", "suggest"]


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    score: float
    edits: tuple[str, ...]  # in words
    cells: tuple[tuple[int, int], ...]  # that change, as (column, row) from 0
    smallest: bool  # proved
    warnings: tuple[str, ...]
    verdict: Verdict = field(repr=False)
    level: Level = field(repr=False)  # edited, with its solution and difficulty stored


@dataclass(frozen=True, kw_only=True)
class Tuning:
    outcome: Literal["reached", "repaired", "nearest", "unneeded", "none"]
    summary: str
    suggestions: tuple[Suggestion, ...]  # up to three, the best first


def suggest(
    level: Level,
    target: float | None = None,
    *,
    tolerance: float = TOLERANCE,
    max_nodes: int = USUAL_NODES,
    max_ms: float = 0,
) -> Tuning:
    """The fewest edits found that reach the target, or that repair an unsolvable level. Raises RulesFailed.

    The budget is for each board that is tried.
    """
    if not ((target is None or 0 <= target <= 100) and 0 <= tolerance < math.inf):
        raise ValueError("target must be from 0 to 100, and tolerance at least 0")
    game, pack = ruled_game(level), level._pack
    request = TuningRequest(target, tolerance, pack.weights, pack.palette, budget_of(max_nodes, max_ms))
    found = tuning.suggest(game, level._level.puzzle, request)

    def public(each: tuning.Suggestion) -> Suggestion:
        verdict = _verdict(game, Level._of(pack, level._level.with_puzzle(each.puzzle)), each.verdict)
        return Suggestion(
            score=each.score,
            edits=each.edits,
            cells=tuple((column, row) for column, row in each.spots),
            smallest=each.smallest,
            warnings=each.warnings,
            verdict=verdict,
            level=verdict.level,
        )

    suggestions = tuple(map(public, found.suggestions))
    return Tuning(outcome=found.outcome.value, summary=found.summary(request), suggestions=suggestions)
