"""Verdicts for any game. No plan leaves here without having been played through the rules."""

import time
from dataclasses import replace
from typing import Any

from ..core.editing import Severity
from ..core.game import AnyGame, obstacle, plan_fault
from ..core.pack import Level
from ..core.palette import DEFAULT_PALETTE, Palette
from ..core.verdict import Status, Verdict
from .budget import Budget, Meter, OutOfBudget, Watcher, unwatched
from .strategies import STRATEGIES


def verdict_without_search(game: AnyGame, puzzle: Any, palette: Palette = DEFAULT_PALETTE) -> Verdict | None:
    """The verdict on a level that can't be searched at all; None for any other."""
    problem = obstacle(game, puzzle, palette)
    if problem is None:
        return None
    return Verdict(Status.INVALID if problem.severity is Severity.INVALID else Status.UNKNOWN, problem.text)


def solve(
    game: AnyGame, puzzle: Any, budget: Budget, watch: Watcher = unwatched, palette: Palette = DEFAULT_PALETTE
) -> Verdict:
    """The palette only names colours in reasons."""
    began = time.perf_counter()
    refused = verdict_without_search(game, puzzle, palette)
    checking_ms = (time.perf_counter() - began) * 1e3
    verdict = refused or solve_position(game, game.start(puzzle), budget, watch)
    return replace(verdict, ms=verdict.ms + checking_ms)


def solve_position(game: AnyGame, position: Any, budget: Budget, watch: Watcher = unwatched) -> Verdict:
    strategy = STRATEGIES[game.key]
    strategy.warm_up()
    meter = Meter(budget, watch)
    watch(0.0)
    try:
        verdict = strategy.search(position, meter)
    except OutOfBudget as spent:
        verdict = Verdict(Status.UNKNOWN, str(spent))
    if verdict.solvable and (fault := plan_fault(game, position, verdict.plan)):
        raise AssertionError(f"the solver's plan does not win: {fault}")
    return replace(verdict, nodes=meter.nodes, ms=meter.ms)


def stored_fault(game: AnyGame, level: Level) -> str:
    """Why a playable level's stored solution does not win. An empty one counts as none stored."""
    return plan_fault(game, game.start(level.puzzle), level.solution) if level.solution else ""


def judge(
    game: AnyGame,
    level: Level,
    budget: Budget,
    watch: Watcher = unwatched,
    palette: Palette = DEFAULT_PALETTE,
) -> Verdict:
    """Like `solve`, but where the search falls short, a stored solution that wins is a proof too."""
    verdict = solve(game, level.puzzle, budget, watch, palette)
    if verdict.final or not level.solution or obstacle(game, level.puzzle) or stored_fault(game, level):
        return verdict
    boosters = game.boosters_for(game.start(level.puzzle), level.solution)
    if verdict.solvable and (verdict.boosters, len(verdict.plan)) <= (boosters, len(level.solution)):
        return verdict
    return replace(verdict, status=Status.SOLVABLE, plan=level.solution, boosters=boosters)
