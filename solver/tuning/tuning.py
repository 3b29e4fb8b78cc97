"""The fewest edits that take a level to a score, or that make an unsolvable one solvable, in any game.

It reads no clock, so the same request always gets the same answer.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType
from typing import Any, NamedTuple

from ...core.colour.palette import DEFAULT_PALETTE, Palette
from ...core.curve.difficulty import Weights
from ...core.curve.model import Aim
from ...core.game.editing import Spot
from ...core.game.interface import AnyGame
from ...core.game.verdict import Status, Verdict
from ...core.runtime.words import count
from ..analysis import verdict_without_search
from ..registry import strategy_of
from ..search.budget import Budget, Sampling, Watcher, unwatched
from .edit_search import Find, Tinker
from .evaluator import Judge

TOLERANCE = 2.0
MOST_SUGGESTIONS = 3
MOST_EDITS = 12

_FEW_EDITS = 3  # the search tries hard to do with these
_NEAR_MISS = 3.0  # points: a miss this small with fewer edits is worth more effort
# Effort is in the units of `Costs`
_PROBE_EFFORT = 110  # on one number of edits, before turning to the next
_LEAST_EFFORT, _MOST_EFFORT = 450, 8000  # in all, unless nothing is left to try
_PROOF_EFFORT = 1200  # on showing that fewer edits won't do
_STALL_EFFORT = 2500  # without getting half a point nearer, after which the target is taken to be out of reach
_USUAL_BOARD = 20  # to solve and rate. For a level that takes more, all of the above are scaled up
_MOST_SCALE = 3


class Outcome(StrEnum):
    REACHED = "reached"
    REPAIRED = "repaired"
    NEAREST = "nearest"  # nothing that was tried is within the tolerance
    UNNEEDED = "unneeded"  # the level is as it should be
    NONE = "none"  # nothing that was tried is any better, or the level can't be judged


class Wish(NamedTuple):
    target: float | None  # None asks only for a repair
    tolerance: float = TOLERANCE
    weights: Weights = MappingProxyType({})
    palette: Palette = DEFAULT_PALETTE  # only names colours
    budget: Budget = Budget()  # for one board
    sampling: Sampling = Sampling()


@dataclass(frozen=True)
class Suggestion:
    puzzle: Any
    verdict: Verdict  # with its facts
    score: float
    edits: tuple[str, ...]  # in words, in the order that they are made
    spots: tuple[Spot, ...]
    smallest: bool  # proved: every smaller set of edits was tried, and none would do
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Tuning:
    outcome: Outcome
    verdict: Verdict  # of the level as it is
    score: float | None
    suggestions: tuple[Suggestion, ...] = ()


def suggest(game: AnyGame, puzzle: Any, wish: Wish, watch: Watcher = unwatched) -> Tuning:
    """An unsolvable level gets its smallest repairs, whatever the target. Raises RulesFailed or Cancelled."""
    if refused := verdict_without_search(game, puzzle, wish.palette):
        return Tuning(Outcome.NONE, refused, None)
    scale = 1.0
    judge = Judge(
        game, wish.weights, wish.budget, wish.sampling, lambda _: watch(min(1, judge.spent / scale / _MOST_EFFORT))
    )
    verdict = judge.rated(puzzle)
    score, repairing = judge.score(verdict), verdict.status is Status.UNSOLVABLE
    aim = None if repairing or wish.target is None else Aim(wish.target, wish.tolerance)
    if verdict.solvable and (aim is None or (score is not None and not aim.gap(score))):
        return Tuning(Outcome.UNNEEDED, verdict, score)
    if score is None and not repairing:
        return Tuning(Outcome.NONE, verdict, None)
    board_effort, edits = judge.spent, strategy_of(game).edits
    scale = max(1.0, min(board_effort / _USUAL_BOARD, _MOST_SCALE))
    judge.pace(verdict.nodes)
    old_problems = {problem.text for problem in game.rules.problems(puzzle, wish.palette)}

    def warn(edited: Any, now: Verdict) -> list[str]:
        boosters = (
            [f"it needs {count(now.boosters, game.wording.booster_noun)}"] if now.boosters > verdict.boosters else []
        )
        problems = [
            problem.text for problem in game.rules.problems(edited, wish.palette) if problem.text not in old_problems
        ]
        return [*boosters, *edits.warnings(puzzle, edited, verdict, now), *problems]

    tinker = Tinker(puzzle, aim, edits, judge, warn)
    _search(tinker, judge, scale)
    if hits := tinker.hits():
        exhausted = tinker.exhaust(_fewest_edits(hits) - 1, int(scale * _PROOF_EFFORT / board_effort))
        chosen = _choose(game, tinker.hits(), wish.target)
        proved = min(exhausted + 1, _fewest_edits(chosen))
        outcome = Outcome.REPAIRED if repairing else Outcome.REACHED
    else:
        chosen, proved = _nearest(game, tinker, score), 0
        outcome = Outcome.NEAREST if chosen else Outcome.NONE
    return Tuning(outcome, verdict, score, tuple(_suggestion(find, proved, wish.palette) for find in chosen))


def _fewest_edits(finds: Sequence[Find]) -> int:
    return min((len(find.changes) for find in finds), default=MOST_EDITS + 1)


def _most_edits_wanted(hits: Sequence[Find]) -> int:
    """As many as the smallest hit with no warning has. To be rid of a warning is worth a few edits, but not many."""
    return min(_fewest_edits([hit for hit in hits if not hit.warnings]), max(_fewest_edits(hits), _FEW_EDITS) + 1)


def _search(tinker: Tinker, judge: Judge, scale: float) -> None:
    """Probe in rounds, each from one edit up to the most that are still wanted, until more effort looks useless."""
    record, since = math.inf, 0.0
    for turn in itertools.count(1):
        busy = False
        for depth in range(1, (_FEW_EDITS if turn == 1 else MOST_EDITS) + 1):
            if depth <= _most_edits_wanted(tinker.hits()) and judge.spent < scale * _MOST_EFFORT:
                busy |= tinker.probe(depth, scale * _PROBE_EFFORT * math.sqrt(turn), MOST_SUGGESTIONS)
        best = _most_edits_wanted(tinker.hits())
        miss = min((tinker.miss(f.score) for f in tinker.finds.values() if len(f.changes) < best), default=math.inf)
        if abs(miss - record) > 0.5:  # it rises when a hit leaves fewer edits to work with
            record, since = miss, judge.spent
        hopeful = (
            best > _FEW_EDITS
            and judge.spent - since < scale * _STALL_EFFORT
            and (miss < _NEAR_MISS or not tinker.hits())
        )
        if (turn > 1 and not busy) or (judge.spent > scale * _LEAST_EFFORT and not hopeful):
            break


def _choose(game: AnyGame, hits: Sequence[Find], target: float | None) -> list[Find]:
    """The smallest with no warning, and one that has some if it is smaller, or as small and there is room."""
    hits = sorted(hits, key=lambda hit: (len(hit.changes), len(hit.warnings), abs(hit.score - (target or hit.score))))
    clean = [hit for hit in hits if not hit.warnings and len(hit.changes) == _most_edits_wanted(hits)]
    if not clean:
        return _distinct(game, [hit for hit in hits if len(hit.changes) == _fewest_edits(hits)])
    warned = [hit for hit in hits if hit.warnings and len(hit.changes) <= _fewest_edits(clean)][:1]
    places = MOST_SUGGESTIONS - (_fewest_edits(warned) < _fewest_edits(clean))
    return (_distinct(game, clean)[:places] + warned)[:MOST_SUGGESTIONS]


def _nearest(game: AnyGame, tinker: Tinker, score: float | None) -> list[Find]:
    """Of those that are nearer than the level is. An edit has to gain half a point to be worth making."""
    nearer = [find for find in tinker.finds.values() if tinker.miss(find.score) < tinker.miss(score or 0)]
    return _distinct(game, sorted(nearer, key=lambda find: tinker.miss(find.score) + len(find.changes) / 2))


def _distinct(game: AnyGame, finds: Sequence[Find]) -> list[Find]:
    kept: list[Find] = []
    for find in finds:
        if len(kept) < MOST_SUGGESTIONS and not any(
            game.rules.same_puzzle(find.puzzle, other.puzzle) for other in kept
        ):
            kept.append(find)
    return kept


def _suggestion(find: Find, proved: int, palette: Palette) -> Suggestion:
    words = tuple(palette.naming(change.words) for change in find.changes)
    spots = tuple(dict.fromkeys(spot for change in find.changes for spot in change.spots))
    return Suggestion(find.puzzle, find.verdict, find.score, words, spots, len(words) == proved, tuple(find.warnings))
