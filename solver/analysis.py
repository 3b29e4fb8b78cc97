"""Verdicts for any game. No plan leaves here without having been played through the rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..core.colour.palette import DEFAULT_PALETTE, Palette
from ..core.curve.difficulty import Weights
from ..core.curve.model import DEFAULT_PLAYOUTS
from ..core.game.boosters import boosters_for
from ..core.game.editing import Problem, Severity
from ..core.game.fairness import FAIRNESS_FACTS, Fairness, fairness_in, without_fairness
from ..core.game.interface import AnyGame, obstacle, plan_fault
from ..core.game.verdict import Status, Verdict
from ..core.pack.model import Level
from ..core.pack.stored_results import RATED_FOR, stored_difficulty, trusted_facts
from ..core.runtime.errors import RulesFailed
from .registry import strategy_of
from .search.budget import Budget, Meter, OutOfBudget, Sampling, Trial, Watcher, unwatched
from .strategy import OCCASIONAL_FACTS, UNWEIGHTED_FACTS, Strategy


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
    strategy, meter = strategy_of(game), Meter(budget, watch)
    try:
        watch(0.0)
        verdict = strategy.checked_verdict(puzzle, meter)
    except OutOfBudget as spent:
        verdict = Verdict(Status.UNKNOWN, str(spent))
    if verdict:
        return _measured(verdict, meter)
    refused = verdict_without_search(game, puzzle, palette)
    checking_ms = meter.ms_taken
    verdict = refused or solve_position(game, game.rules.start(puzzle), budget, watch)
    reason = palette.naming(verdict.reason) if verdict.status is Status.UNSOLVABLE else verdict.reason
    return replace(verdict, reason=reason, ms=verdict.ms + checking_ms)


def solve_position(game: AnyGame, position: Any, budget: Budget, watch: Watcher = unwatched) -> Verdict:
    strategy = strategy_of(game)
    try:
        strategy.prepare(position)
        meter = Meter(budget, watch)
        watch(0.0)
        verdict = _search(game, strategy, position, meter)
    except RulesFailed as failure:
        return _failed(str(failure))
    return _measured(verdict, meter)


def _measured(verdict: Verdict, meter: Meter) -> Verdict:
    found = verdict.status, verdict.reason, verdict.plan, verdict.boosters, verdict.lower_bound  # `replace` is slower
    return Verdict(*found, meter.nodes, meter.ms_taken, verdict.facts, verdict.problems, meter.work)


def _search(game: AnyGame, strategy: Strategy[Any, Any], position: Any, meter: Meter) -> Verdict:
    try:
        verdict = strategy.search(position, meter)
    except OutOfBudget as spent:
        return Verdict(Status.UNKNOWN, str(spent))
    if verdict.solvable and (fault := plan_fault(game, position, verdict.plan)):
        if game.profile_name:
            raise RulesFailed(
                f'the profile "{game.profile_name}" answers differently in play and in the solver ({fault}); '
                "its rules must depend on the board alone, and on no order or colour that it promises not to read"
            )
        raise AssertionError(f"the solver's plan does not win: {fault}")
    return verdict


def _failed(why: str) -> Verdict:
    return Verdict(Status.UNKNOWN, why, problems=(Problem(Severity.UNSUPPORTED, why),))


def rules_failure(verdict: Verdict) -> str:
    """Why the level has no verdict, if its custom rules are at fault."""
    return next((problem.text for problem in verdict.problems if problem.severity is Severity.UNSUPPORTED), "")


def unless_rules_failed(verdict: Verdict) -> Verdict:
    """Raises RulesFailed if the level's custom rules are at fault."""
    if failure := rules_failure(verdict):
        raise RulesFailed(failure)
    return verdict


def check_rules(game: AnyGame) -> None:
    """Raises RulesFailed if the game's profile is missing or does not compile."""
    if game.rules_fault:
        raise RulesFailed(game.rules_fault)
    if game.profile_name:
        strategy_of(game).prepare(game.rules.start(game.editing.blank()))


def rate(
    game: AnyGame, puzzle: Any, verdict: Verdict, budget: Budget, sampling: Sampling, watch: Watcher = unwatched
) -> Verdict:
    """The verdict with its `facts`, if it is solvable. Rating has a budget of its own, of the same size."""
    if not verdict.solvable:
        return verdict
    strategy = strategy_of(game)
    strategy.prepare(game.rules.as_painted(puzzle))
    meter = Meter(budget, watch)
    try:
        facts = strategy.rate(puzzle, verdict, sampling, meter)
    except OutOfBudget:
        facts = {}
    except RulesFailed as failure:
        return _failed(str(failure))
    return replace(verdict, facts=facts, ms=verdict.ms + meter.ms_taken)


def solve_and_rate(
    game: AnyGame,
    puzzle: Any,
    budget: Budget,
    sampling: Sampling,
    watch: Watcher = unwatched,
    palette: Palette = DEFAULT_PALETTE,
) -> Verdict:
    return rate(game, puzzle, solve(game, puzzle, budget, watch, palette), budget, sampling, watch)


def estimate_fairness(
    game: AnyGame, puzzle: Any, verdict: Verdict, budget: Budget, trial: Trial, watch: Watcher = unwatched
) -> Fairness | None:
    """How often a careful player wins; None unless the level is solvable and hides something. It has its own budget."""
    if not (verdict.solvable and trial.games):
        return None
    try:
        return strategy_of(game).fairness(puzzle, verdict, trial, Meter(budget, watch))
    except (OutOfBudget, RulesFailed) as failure:
        return Fairness(reason=str(failure))


def screened_fairness(
    game: AnyGame, level: Level, verdict: Verdict, budget: Budget, least: float, watch: Watcher
) -> Fairness | None:
    """Enough to tell whether a level is unfair: the stored estimate, or else as few games as settle that."""
    stored, trial = fairness_in(trusted_facts(game, level), verdict), Trial(guesses=False, least=least, quick=True)
    return stored or estimate_fairness(game, level.puzzle, verdict, budget, trial, watch)


def to_store(fairness: Fairness | None, trial: Trial, budget: Budget) -> Fairness | None:
    """Only the editor's own sample may be stored."""
    usual = fairness and trial == Trial() and (fairness.games == trial.games or budget == Budget())
    return fairness if usual else None


def stored_fault(game: AnyGame, level: Level) -> str:
    """Why a playable level's stored solution does not win. An empty one counts as none stored."""
    return plan_fault(game, game.rules.start(level.puzzle), level.solution) if level.solution else ""


def stored_cost(game: AnyGame, level: Level) -> tuple[int, int] | None:
    """The boosters and moves of the stored solution, if it wins."""
    if not level.solution or obstacle(game, level.puzzle) or stored_fault(game, level):
        return None
    return boosters_for(game, game.rules.start(level.puzzle), level.solution), len(level.solution)


def winning_plan(game: AnyGame, level: Level, verdict: Verdict | None) -> tuple[Any, ...]:
    """The solution to show: the stored one if it wins and the verdict has no better, or else the verdict's, if any."""
    cost = stored_cost(game, level)
    beaten = cost and verdict and verdict.solvable and (verdict.boosters, len(verdict.plan)) < cost
    if level.solution and cost and not beaten:
        return level.solution
    return verdict.plan if verdict else ()


def worth(verdict: Verdict) -> tuple[object, ...]:
    """Orders verdicts on one level, so that a search with a smaller budget does not undo what a larger one found."""
    rated = bool(verdict.facts), verdict.facts is not None
    return verdict.final, verdict.solvable, -verdict.boosters, -len(verdict.plan), rated


def with_stored_proof(game: AnyGame, level: Level, verdict: Verdict) -> Verdict:
    """Where a search fell short, a stored solution that wins is a proof too."""
    cost = None if verdict.final or rules_failure(verdict) else stored_cost(game, level)
    if cost is None or (verdict.solvable and (verdict.boosters, len(verdict.plan)) <= cost):
        return verdict
    return replace(verdict, status=Status.SOLVABLE, plan=level.solution, boosters=cost[0], facts=None, problems=())


def with_result(
    game: AnyGame,
    level: Level,
    verdict: Verdict,
    weights: Weights,
    playouts: int = DEFAULT_PLAYOUTS,
    fairness: Fairness | None = None,
) -> Level:
    """The level with its verdict stored. A solution that is just as good stays; a score that it disproves goes.

    With no `fairness`, a stored one stays if it holds.
    """
    cost = stored_cost(game, level)
    if verdict.solvable and (cost is None or cost > (verdict.boosters, len(verdict.plan))):
        level = level.with_solution(verdict.plan)
    if verdict.facts:
        others = {key: value for key, value in (level.difficulty or {}).items() if key not in OCCASIONAL_FACTS}
        facts = without_fairness(others | dict(verdict.facts))
        if not (fairness and fairness.games) and FAIRNESS_FACTS[0] in others:
            fairness = fairness_in(trusted_facts(game, level), verdict)
        if fairness and fairness.games and not game.profile_name:
            facts.update(zip(FAIRNESS_FACTS, (fairness.wins, fairness.games), strict=True))
        level = replace(level, difficulty=stored_difficulty(game, level.puzzle, facts, weights, playouts))
    elif level.difficulty and _disproves(verdict, level.difficulty):
        weighted = (knob.key for knob in game.scoring.all_weight_knobs)
        ours = {"score", RATED_FOR, *UNWEIGHTED_FACTS, *FAIRNESS_FACTS, *weighted}
        level = replace(level, difficulty={k: v for k, v in level.difficulty.items() if k not in ours} or None)
    return level


def _disproves(verdict: Verdict, difficulty: Mapping[str, Any]) -> bool:
    return verdict.final and not (verdict.solvable and difficulty.get("optimalLength") == len(verdict.plan))
