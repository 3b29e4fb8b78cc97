"""A level's present solution and difficulty: the stored ones where they provably belong to it, and else fresh ones."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..core.curve.difficulty import scored
from ..core.game.interface import AnyGame
from ..core.game.registry import game_of
from ..core.game.verdict import Status, Verdict
from ..core.pack.model import Level, Pack
from ..core.pack.stored_results import trusted_facts
from . import analysis
from .registry import strategy_of
from .search.budget import Budget, Sampling, Watcher, unwatched


def present_verdict(pack: Pack, level: Level, watch: Watcher = unwatched, known: Verdict | None = None) -> Verdict:
    """The level's verdict, with its stored facts if they hold. `known` is an earlier search's verdict."""
    game = game_of(pack)
    facts = trusted_facts(game, level)
    verdict = known if known and known.final else stored_verdict(game, level, facts)
    if verdict is None:
        found = analysis.solve(game, level.puzzle, Budget(), watch, pack.palette)
        verdict = analysis.with_stored_proof(game, level, max(found, known or found, key=analysis.worth))
    return replace(verdict, facts=facts) if facts and fits(facts, verdict) else verdict


def rated_verdict(pack: Pack, level: Level, watch: Watcher = unwatched, known: Verdict | None = None) -> Verdict:
    """The same, with facts for every solvable level, unless rating runs out of budget."""
    verdict = present_verdict(pack, level, watch, known)
    if verdict.facts:
        return verdict
    return analysis.rate(game_of(pack), level.puzzle, verdict, Budget(), Sampling(), watch)


def fits(facts: Mapping[str, Any], verdict: Verdict) -> bool:
    """Whether trusted facts are about a plan as good as this verdict's. A smaller budget may have found them."""
    proved = facts.get("shortest", True) or not verdict.shortest
    return verdict.solvable and proved and facts.get("optimalLength") == len(verdict.plan)


def stored_verdict(game: AnyGame, level: Level, facts: Mapping[str, Any] | None) -> Verdict | None:
    """A verdict with no search, if the stored solution wins with no booster at a par proved for this board."""
    if not facts or not facts.get("shortest", True):
        return None
    plan = level.solution or ()
    if not plan or len(plan) != facts.get("optimalLength"):
        return None
    if not strategy_of(game).wins_unaided(level.puzzle, plan) and analysis.stored_cost(game, level) != (0, len(plan)):
        return None
    return Verdict(Status.SOLVABLE, plan=plan, lower_bound=len(plan))


def present_score(pack: Pack, level: Level, watch: Watcher = unwatched) -> float | None:
    """None for a level that has no stored score, or that can't be given one now."""
    if level.score is None:
        return None
    game = game_of(pack)
    facts = trusted_facts(game, level) or rated_verdict(pack, level, watch).facts
    return scored(game, facts, pack.weights)["score"] if facts else None


def with_only_result(pack: Pack, level: Level, verdict: Verdict) -> Level:
    """The level with its present verdict stored, and with no result that the verdict does not bear out."""
    if not verdict.solvable:
        return level.without_results()
    stored = level if verdict.facts else replace(level, difficulty=None)
    return analysis.with_result(game_of(pack), stored, verdict, pack.weights)
