"""Local search for one level that hits one aim. It reads no clock, so it goes the same way every time."""

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from ..core.curve import Aim, Slot
from ..core.dice import Dice, seed_from
from ..core.difficulty import Weights, scored
from ..core.game import AnyGame
from ..core.verdict import Verdict
from .analysis import rate, solve
from .budget import Budget, Meter, OutOfBudget, Sampling, Watcher
from .strategies import STRATEGIES
from .strategy import Lead

_BARREN = 5  # proposals in a row that give no board, before there is any
_STRUGGLING = 16  # attempts, after which a slot asks whether its aim can be reached at all
_LOOK_BACK = 30  # attempts over which progress is judged
_BENEFIT = 1.0  # points: a slot may have more luck than the scout


class Candidate(NamedTuple):
    puzzle: Any
    verdict: Verdict
    difficulty: dict[str, Any]

    @property
    def score(self) -> float:
        return self.difficulty["score"]


class Finding(NamedTuple):
    best: Candidate | None
    out_of_budget: bool = False  # some board could not be solved or rated


class Climber:
    """Serves all the slots of a batch, from any thread."""

    def __init__(self, game: AnyGame, weights: Weights, seed: int, watch: Watcher) -> None:
        self._game, self._weights, self._seed, self._watch = game, weights, seed, watch
        self._strategy = STRATEGIES[game.key]
        self._scouts: dict[Hashable, _Scout] = {}

    def find(self, slot: Slot, watch: Watcher, known: Callable[[Any], bool] | None = None) -> Finding:
        """The first board that hits the aim, or else the closest. Boards that are `known` are passed over."""
        dice = Dice(seed_from(self._seed, slot.tier.stream, slot.place, known is not None))
        finding, gaps = Finding(None), []
        for finding in self._climb(slot, dice, watch, known):
            if finding.best:
                gaps.append(slot.aim.gap(finding.best.score))
                if gaps[-1] == 0 or _hopeless(gaps):
                    break
                if len(gaps) == _STRUGGLING and not self._scout(slot, gaps[-1] > 0).reaches(slot.aim):
                    break
        return finding

    def _scout(self, slot: Slot, upward: bool) -> "_Scout":
        """One long climb toward the hardest or easiest board stands in for those of all like slots."""
        key = slot.tier.stream, tuple(slot.tier.settings.items()), self._strategy.size(slot), upward
        # Only what is in the key may steer it, whichever slot happens to ask first.
        extreme = slot._replace(aim=Aim(101 if upward else -1, 0))
        climb = self._climb(extreme, Dice(seed_from(self._seed, slot.tier.stream, upward)), self._watch, None)
        return self._scouts.setdefault(key, _Scout(climb, upward))

    def _climb(self, slot: Slot, dice: Dice, watch: Watcher, known: Callable[[Any], bool] | None) -> Iterator[Finding]:
        """The best so far, after each attempt."""
        settings = slot.tier.settings
        budget, sampling = Budget(nodes=settings["maxNodes"]), Sampling(settings["playouts"])
        self._strategy.warm_up(rating=True)
        best, stale, barren, spent = None, 0, 0, False
        for _ in range(settings["maxAttempts"]):
            lead = best and Lead(best.puzzle, slot.aim.gap(best.score), stale)
            found = puzzle = None
            try:
                puzzle = self._strategy.propose(slot, lead, dice, Meter(budget, watch))
                if puzzle is not None and not (known and known(puzzle)):
                    found = self._judge(puzzle, budget, sampling, watch)
            except OutOfBudget:
                spent, puzzle = True, None
            if found and (best is None or _distance(slot, found) < _distance(slot, best)):
                best, stale = found, -1
            stale, barren = stale + 1, barren + 1 if puzzle is None else 0
            yield Finding(best, spent)
            if barren >= (_BARREN if best is None else 4 * _BARREN):
                return

    def _judge(self, puzzle: Any, budget: Budget, sampling: Sampling, watch: Watcher) -> Candidate:
        verdict = rate(self._game, puzzle, solve(self._game, puzzle, budget, watch), budget, sampling, watch)
        if not verdict.facts:
            raise OutOfBudget(verdict.reason)
        return Candidate(puzzle, replace(verdict, facts=None), scored(self._game, verdict.facts, self._weights))


def _distance(slot: Slot, candidate: Candidate) -> float:
    return abs(slot.aim.gap(candidate.score))


def _hopeless(gaps: list[float]) -> bool:
    """Far from the aim, and several times further than the last stretch of attempts has come."""
    if len(gaps) <= _LOOK_BACK:
        return False
    now, then = abs(gaps[-1]), abs(gaps[-1 - _LOOK_BACK])
    return now > 6 * _LOOK_BACK / len(gaps) + 3 + 5 * (then - now)


class _Scout:
    """Climbs only as far as it is asked to. Its answers do not depend on who asks, or in what order."""

    def __init__(self, climb: Iterable[Finding], upward: bool) -> None:
        self._climb = (finding.best.score for finding in climb if finding.best)
        self._upward = upward
        self._scores: list[float] = []
        self._lock = threading.Lock()

    def reaches(self, aim: Aim) -> bool:
        gaps = []
        for attempt in count():
            with self._lock:
                if attempt == len(self._scores):
                    if (score := next(self._climb, None)) is None:
                        break
                    self._scores.append(score)
            gaps.append(aim.low - self._scores[attempt] if self._upward else self._scores[attempt] - aim.high)
            if gaps[-1] <= _BENEFIT:
                return True
            if _hopeless(gaps):
                break
        return False
