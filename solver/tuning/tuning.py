"""The fewest edits that take a level to a score, or that make an unsolvable one solvable, in any game.

It reads no clock, so the same request always gets the same answer.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ...core.colour.palette import Palette
from ...core.curve.model import Aim
from ...core.game.editing import Spot
from ...core.game.interface import AnyGame
from ...core.game.verdict import Status, Verdict
from ...core.runtime.words import count, sentence
from ..analysis import verdict_without_search
from ..search.budget import Watcher, unwatched
from .edit_search import EditSearch, RatedBoard
from .evaluator import Evaluator, TuningRequest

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


class TuningOutcome(StrEnum):
    REACHED = "reached"
    REPAIRED = "repaired"
    NEAREST = "nearest"  # nothing that was tried is within the tolerance
    UNNEEDED = "unneeded"  # the level is as it should be
    NONE = "none"  # nothing that was tried is any better, or the level can't be judged


@dataclass(frozen=True)
class Suggestion:
    puzzle: Any
    verdict: Verdict  # with its facts
    score: float
    edits: tuple[str, ...]  # in words, in the order that they are made
    spots: tuple[Spot, ...]
    smallest: bool  # proved: every smaller set of edits was tried, and none would do
    warnings: tuple[str, ...]

    @property
    def warning(self) -> str:
        return " ".join(f"{sentence(each)}." for each in self.warnings)

    def length(self, game: AnyGame) -> str:
        moves = count(len(self.verdict.plan), game.wording.move_noun)
        return moves if self.verdict.shortest else f"at most {moves}"


@dataclass(frozen=True)
class Tuning:
    outcome: TuningOutcome
    verdict: Verdict  # of the level as it is
    score: float | None
    suggestions: tuple[Suggestion, ...] = ()

    def summary(self, request: TuningRequest) -> str:
        verdict, aim = self.verdict, f"within {request.tolerance:g} of {request.target or 0:g}"
        sizes = sorted({len(each.edits) for each in self.suggestions}) or [0]
        edits = count(sizes[0], "edit") if len(sizes) == 1 else f"{sizes[0]} or {sizes[-1]} edits"
        if self.outcome is TuningOutcome.REACHED:
            return f"From {self.score:.1f} to {aim} in {edits}."
        if self.outcome is TuningOutcome.REPAIRED:
            return f"It can be repaired in {edits}."
        if self.outcome is TuningOutcome.UNNEEDED:
            if request.target is None:
                return "The level needs no repair."
            return f"At {self.score:.1f}, it is already {aim}."
        if self.outcome is TuningOutcome.NEAREST:
            return f"Nothing that was tried comes {aim}. The nearest to it, from {self.score:.1f}:"
        if self.score is not None:
            return f"Nothing that was tried comes nearer to {request.target:g} than the level's own {self.score:.1f}."
        if verdict.status is Status.UNSOLVABLE:
            return "The level is unsolvable, and nothing that was tried repairs it."
        unrated = "rating it ran out of budget" if verdict.plan else "it is won from the start"
        return f"The level can't be tuned: {unrated if verdict.solvable else verdict.reason}."

    def minimality(self, suggestion: Suggestion) -> str:
        """In words, whether fewer edits could do."""
        if self.outcome is TuningOutcome.NEAREST:
            return "misses the target"
        if suggestion.smallest:
            return "proved smallest"
        beaten = any(len(other.edits) < len(suggestion.edits) for other in self.suggestions)
        return "smallest found without a warning" if beaten else "smallest found"


def suggest(game: AnyGame, puzzle: Any, request: TuningRequest, watch: Watcher = unwatched) -> Tuning:
    """An unsolvable level gets its smallest repairs, whatever the target. Raises RulesFailed or Cancelled."""
    if refused := verdict_without_search(game, puzzle, request.palette):
        return Tuning(TuningOutcome.NONE, refused, None)
    scale = 1.0
    evaluator = Evaluator(game, request, lambda _: watch(min(1, evaluator.spent / scale / _MOST_EFFORT)))
    verdict = evaluator.rated(puzzle)
    score, repairing = evaluator.score(verdict), verdict.status is Status.UNSOLVABLE
    aim = None if repairing or request.target is None else Aim(request.target, request.tolerance)
    if verdict.solvable and (aim is None or (score is not None and not aim.gap(score))):
        return Tuning(TuningOutcome.UNNEEDED, verdict, score)
    if score is None and not repairing:
        return Tuning(TuningOutcome.NONE, verdict, None)
    board_effort = evaluator.spent
    scale = max(1.0, min(board_effort / _USUAL_BOARD, _MOST_SCALE))
    evaluator.set_trial_budget(verdict.nodes)
    old_problems = {problem.text for problem in game.rules.problems(puzzle, request.palette)}

    def warn(edited: Any, now: Verdict) -> tuple[str, ...]:
        found = evaluator.edits.warnings(puzzle, edited, verdict, now)
        if now.boosters > verdict.boosters:
            found.insert(0, f"it needs {count(now.boosters, game.wording.booster_noun)}")
        problems = [problem.text for problem in game.rules.problems(edited, request.palette)]
        return *found, *(text for text in problems if text not in old_problems)

    search = EditSearch(puzzle, aim, evaluator, warn)
    _run_search(search, evaluator, scale)
    if hits := search.hits():
        exhausted = search.exhaust(_fewest_edits(hits) - 1, int(scale * _PROOF_EFFORT / board_effort))
        chosen = _choose(game, search.hits(), request.target)
        proved = min(exhausted + 1, _fewest_edits(chosen))
        outcome = TuningOutcome.REPAIRED if repairing else TuningOutcome.REACHED
    else:
        chosen, proved = _nearest(game, search, score), 0
        outcome = TuningOutcome.NEAREST if chosen else TuningOutcome.NONE
    return Tuning(outcome, verdict, score, tuple(_suggestion(board, proved, request.palette) for board in chosen))


def _fewest_edits(boards: Sequence[RatedBoard]) -> int:
    return min((len(board.changes) for board in boards), default=MOST_EDITS + 1)


def _most_edits_wanted(hits: Sequence[RatedBoard]) -> int:
    """The size of the smallest hit with no warning. Avoiding a warning is worth a few more edits, but not many."""
    return min(_fewest_edits([hit for hit in hits if not hit.warnings]), max(_fewest_edits(hits), _FEW_EDITS) + 1)


def _run_search(search: EditSearch, evaluator: Evaluator, scale: float) -> None:
    """Probe in rounds, each from one edit up to the most that are still wanted, until more effort looks useless."""
    record, since = math.inf, 0.0
    for turn in itertools.count(1):
        busy = False
        for depth in range(1, (_FEW_EDITS if turn == 1 else MOST_EDITS) + 1):
            if depth <= _most_edits_wanted(search.hits()) and evaluator.spent < scale * _MOST_EFFORT:
                busy |= search.probe(depth, scale * _PROBE_EFFORT * math.sqrt(turn), MOST_SUGGESTIONS)
        best = _most_edits_wanted(search.hits())
        miss = min((search.miss(f.score) for f in search.rated.values() if len(f.changes) < best), default=math.inf)
        if abs(miss - record) > 0.5:  # it rises when a hit leaves fewer edits to work with
            record, since = miss, evaluator.spent
        hopeful = (
            best > _FEW_EDITS
            and evaluator.spent - since < scale * _STALL_EFFORT
            and (miss < _NEAR_MISS or not search.hits())
        )
        if (turn > 1 and not busy) or (evaluator.spent > scale * _LEAST_EFFORT and not hopeful):
            break


def _choose(game: AnyGame, hits: Sequence[RatedBoard], target: float | None) -> list[RatedBoard]:
    """The smallest hits with no warning, plus one with some if it is smaller, or as small and there is room."""
    hits = sorted(hits, key=lambda hit: (len(hit.changes), len(hit.warnings), abs(hit.score - (target or hit.score))))
    clean = [hit for hit in hits if not hit.warnings and len(hit.changes) == _most_edits_wanted(hits)]
    if not clean:
        return _distinct(game, [hit for hit in hits if len(hit.changes) == _fewest_edits(hits)])
    warned = [hit for hit in hits if hit.warnings and len(hit.changes) <= _fewest_edits(clean)][:1]
    places = MOST_SUGGESTIONS - (_fewest_edits(warned) < _fewest_edits(clean))
    return (_distinct(game, clean)[:places] + warned)[:MOST_SUGGESTIONS]


def _nearest(game: AnyGame, search: EditSearch, score: float | None) -> list[RatedBoard]:
    """The boards that are nearer to the target than the level is. Each edit must gain half a point."""
    nearer = [board for board in search.rated.values() if search.miss(board.score) < search.miss(score or 0)]
    return _distinct(game, sorted(nearer, key=lambda board: search.miss(board.score) + len(board.changes) / 2))


def _distinct(game: AnyGame, boards: Sequence[RatedBoard]) -> list[RatedBoard]:
    kept: list[RatedBoard] = []
    for board in boards:
        if len(kept) == MOST_SUGGESTIONS:
            break
        if not any(game.rules.same_puzzle(board.puzzle, other.puzzle) for other in kept):
            kept.append(board)
    return kept


def _suggestion(board: RatedBoard, proved: int, palette: Palette) -> Suggestion:
    words = tuple(palette.naming(change.words) for change in board.changes)
    spots = tuple(dict.fromkeys(spot for change in board.changes for spot in change.spots))
    return Suggestion(board.puzzle, board.verdict, board.score, words, spots, len(words) == proved, board.warnings)
