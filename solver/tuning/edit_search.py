"""The search for few edits that reach a score.

Boards lie in layers, by their number of edits. Each layer has a queue of edits of the best boards in the layer before,
in the order of the score that they are expected to give. An edit is expected to do what it did to other boards. A board
gets a rough score first, and its true one only if it is to be edited further or may be a *hit*: within the aim.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from ...core.curve.model import Aim
from ...core.game.verdict import Status, Verdict
from ...core.runtime.rng import Rng
from .edits import Change, Edit, Edits
from .evaluator import Judge

_ROUGH_ERROR = 1.5  # points: a board whose rough score is this near the aim is rated in full
_JITTER = 1.0  # points, so that edits with equal prospects are tried all over the board
_TRUST = 0.7  # the share of what an edit did to other boards that it is expected to do again
_PER_PARENT = 12  # edits tried, before those of one more board join the queue
_WARNING_HANDICAP = 6.0  # points: a board with a warning ranks this much further from the aim
_UNSOLVED_HANDICAP = 1000.0  # and one with no score this much
_LISTING_EFFORT = 0.004  # to list and queue one edit


class _Tried(NamedTuple):
    """A board, and the edits that made it from the level."""

    puzzle: Any
    changes: tuple[Change, ...]
    score: float  # true, rough or, for a board that has none, what the edits' leans add up to


class Find(NamedTuple):
    """A board with its true score."""

    puzzle: Any
    changes: tuple[Change, ...]
    verdict: Verdict
    score: float
    warnings: Sequence[str]


@dataclass
class _Layer:
    """Two heaps, whose entries begin with a rank and a serial number that breaks ties."""

    boards: list[tuple[float, int, bool, _Tried]] = field(default_factory=list)  # with whether the score is true
    edits: list[tuple[float, int, _Tried, Edit]] = field(default_factory=list)  # that lead here, with their parents
    tried: int = 0


class Tinker:
    def __init__(
        self, puzzle: Any, aim: Aim | None, edits: Edits[Any], judge: Judge, warn: Callable[[Any, Verdict], list[str]]
    ) -> None:
        """With no aim, any board that can be won is a hit."""
        self.finds: dict[Any, Find] = {}
        self._hits: dict[Any, Find] = {}
        self._puzzle, self._aim, self._edits, self._judge, self._warn = puzzle, aim, edits, judge, warn
        self._layers: defaultdict[int, _Layer] = defaultdict(_Layer)
        self._depths = {puzzle: 0}
        self._surprises: dict[Hashable, list[float]] = {}  # by edit: the points that it added beyond its lean
        self._rng, self._serial = Rng(0), count()
        self._queue(_Tried(puzzle, (), judge.score(judge.rated(puzzle)) or 0.0))

    def miss(self, score: float) -> float:
        """The points by which a score lies outside the aim; 0 for a hit."""
        return abs(self._aim.gap(score)) if self._aim else 0.0

    def hits(self) -> list[Find]:
        return list(self._hits.values())

    def _distance(self, score: float) -> float:
        return abs(score - self._aim.centre) if self._aim else score

    def probe(self, depth: int, effort: float, enough: int) -> bool:
        """Try boards of this many edits, until `enough` are hits with no warning. False if none was left to try."""
        layer, until, before = self._layers[depth], self._judge.spent + effort, self._layers[depth].tried
        while (
            self._judge.spent < until and sum(len(h.changes) == depth and not h.warnings for h in self.hits()) < enough
        ):
            if (layer.tried % _PER_PARENT == 0 or not layer.edits) and (parent := self._best_board(depth - 1)):
                self._queue(parent)
            elif not layer.edits:
                break
            if layer.edits:
                layer.tried += 1
                self._try(*heapq.heappop(layer.edits)[2:])
        return layer.tried > before

    def _best_board(self, depth: int) -> _Tried | None:
        """Take the layer's best board that has not been edited further.

        The best rough scores are the luckiest, so such a board is rated in full and then has to win its place again.
        """
        boards = self._layers[depth].boards
        for retries in range(3, -1, -1):
            if not boards:
                break
            _, _, true, tried = heapq.heappop(boards)
            if true or not (find := self._rate(tried.puzzle, tried.changes)):
                return tried
            if not retries:
                return tried._replace(score=find.score)
            self._keep(tried._replace(score=find.score), _WARNING_HANDICAP * bool(find.warnings), true=True)
        return None

    def _around(self, puzzle: Any) -> Sequence[Edit]:
        edits = self._edits.around(puzzle, self._judge.solved(puzzle), repairing=self._aim is None)
        self._judge.spent += _LISTING_EFFORT * len(edits)
        return edits

    def _queue(self, parent: _Tried) -> None:
        queue = self._layers[len(parent.changes) + 1].edits
        for edit in self._around(parent.puzzle):
            surprises = self._surprises.get(edit.key)
            expected = parent.score + edit.lean + (_TRUST * sum(surprises) / len(surprises) if surprises else 0)
            rank = self._distance(expected) + _JITTER * self._rng.below(1024) / 1024
            heapq.heappush(queue, (rank, next(self._serial), parent, edit))

    def _try(self, parent: _Tried, edit: Edit) -> None:
        change, depth = self._judge.make(edit), len(parent.changes) + 1
        if change is None or self._depths.get(change.puzzle, math.inf) <= depth:
            return
        puzzle, changes, judge = change.puzzle, (*parent.changes, change), self._judge
        self._depths[puzzle], verdict = depth, judge.solved(puzzle)
        if not verdict.plan or (score := judge.rough_score(puzzle)) is None:
            if verdict.status in (Status.UNSOLVABLE, Status.UNKNOWN):
                self._keep(
                    _Tried(puzzle, changes, parent.score + edit.lean), _UNSOLVED_HANDICAP * bool(self._aim), true=True
                )
            return
        warned = bool(self._warn(puzzle, verdict))
        wanted = not warned or sum(len(hit.changes) <= depth for hit in self.hits()) < 3
        find = self._rate(puzzle, changes) if wanted and self.miss(score) <= _ROUGH_ERROR else None
        score = find.score if find else score
        self._surprises.setdefault(edit.key, []).append(0 if warned else score - parent.score - edit.lean)
        self._keep(_Tried(puzzle, changes, score), _WARNING_HANDICAP * warned, true=find is not None)

    def _keep(self, tried: _Tried, handicap: float, *, true: bool) -> None:
        entry = self._distance(tried.score) + handicap, next(self._serial), true, tried
        heapq.heappush(self._layers[len(tried.changes)].boards, entry)

    def _rate(self, puzzle: Any, changes: tuple[Change, ...]) -> Find | None:
        """Rate a board in full, and record it among the finds. None if it has no score."""
        verdict = self._judge.rated(puzzle)
        if (score := self._judge.score(verdict)) is None:
            return None
        if puzzle not in self.finds or len(changes) < len(self.finds[puzzle].changes):
            self.finds[puzzle] = Find(puzzle, changes, verdict, score, self._warn(puzzle, verdict))
            if not self.miss(score):
                self._hits[puzzle] = self.finds[puzzle]
        return self.finds[puzzle]

    def exhaust(self, depth: int, most: int) -> int:
        """Rate every board of up to `depth` edits, layer by layer, while those are no more than `most`.

        Gives the number of edits up to which nothing was left untried or undecided.
        """
        seen, layer = {self._puzzle}, [(self._puzzle, tuple[Change, ...]())]
        for done in range(depth):
            work: list[tuple[tuple[Change, ...], Edit]] = []
            for puzzle, changes in layer:
                work += [(changes, edit) for edit in self._around(puzzle)]
                if len(work) > most or not self._edits.lists_all(puzzle):
                    return done
            most, layer = most - len(work), []
            for changes, edit in work:
                if (change := self._judge.make(edit)) is None:
                    return done
                if change.puzzle not in seen:
                    seen.add(change.puzzle)
                    self._rate(change.puzzle, path := (*changes, change))
                    verdict = self._judge.rated(change.puzzle)
                    if not (verdict.final and (verdict.facts or not verdict.solvable)):
                        return done
                    layer += [(change.puzzle, path)] * (verdict.status is not Status.INVALID)
            if any(len(hit.changes) <= done + 1 for hit in self.hits()):
                return done + 1
        return depth
