"""Local search for one level that hits one aim. It reads no clock, so it goes the same way every time.

A *climb* asks the strategy for one board after another, each starting from the best so far. When a slot's climb stalls,
it consults *scouts*: a few long climbs toward the highest or lowest score, shared by all like slots. If they can't
reach its aim either, it settles for a near miss and does not use up its attempts.
"""

import math
import threading
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from ...core.curve.difficulty import Weights, scored
from ...core.curve.model import Aim, Slot
from ...core.game.fairness import MIN_FAIRNESS, Fairness
from ...core.game.interface import AnyGame
from ...core.game.verdict import Verdict
from ...core.runtime.errors import RulesFailed
from ...core.runtime.rng import Rng, seed_from
from ..analysis import check_rules, rules_failure, solve_and_rate
from ..fairness import estimate
from ..registry import strategy_of
from ..search.budget import Budget, Meter, OutOfBudget, Sampling, Trial, Watcher, unwatched
from ..strategy import Lead

_BARREN = 5  # proposals in a row that give no board, before there is any
_REPEATS = 2000  # known boards met without a new one, after which there are taken to be no more
_SLACK = 1.0  # points: a climb moves on from a board this much worse than its best, to get off a local peak
_STALL = 16  # attempts that gain less than a point, after which a slot asks whether its aim can be reached
_SCOUTS = 4  # single climbs end several points apart, so one can't speak for a tier
_LUCK = 1.0  # points: a slot may have more luck than the scouts
_NEAR_ENOUGH = 8.0  # points behind the scouts, within which a slot that must miss may stop
_FAIR_CLIMBS = 24  # that a slot may make, until one ends on a fair board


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
    used_up: bool = False  # every board that the slot may use seems to be known
    unfair: Fairness | None = None  # the best board's, if it is under the tier's minimum


class Climber:
    """Serves all the slots of a batch, from any thread."""

    def __init__(self, game: AnyGame, weights: Weights, seed: int) -> None:
        self._game, self._weights, self._seed = game, weights, seed
        self._strategy = strategy_of(game)
        self._scouts: dict[Hashable, _Scout] = {}

    def find(self, slot: Slot, watch: Watcher, known: Callable[[Any], bool] | None = None) -> Finding:
        """The first board that hits the aim, or else the closest. Boards that are `known` are passed over.

        Fairness costs as much as many attempts, so only the end of a climb is tried, and an unfair end starts another.
        """
        rng = Rng(seed_from(self._seed, slot.tier.stream, slot.place, known is not None))
        least, unfair = slot.tier.settings.get(MIN_FAIRNESS.key), list[Finding]()
        finding = Finding(None)
        for _ in range(min(_FAIR_CLIMBS, slot.tier.settings["maxAttempts"])):
            finding = self._climb_to_aim(slot, rng, watch, known)
            if not (least and finding.best):
                break
            budget, trial = Budget(nodes=slot.tier.settings["maxNodes"]), Trial(guesses=False, least=least)
            fairness = estimate(self._game, finding.best.puzzle, finding.best.verdict, budget, trial, watch)
            if fairness is None or fairness.meets(least):
                return finding
            unfair.append(finding._replace(unfair=fairness))
        return max(unfair, key=lambda each: each.unfair.percent if each.unfair else 0, default=finding)

    def _climb_to_aim(self, slot: Slot, rng: Rng, watch: Watcher, known: Callable[[Any], bool] | None) -> Finding:
        """One climb, ended as soon as it hits the aim, or has stalled near what the scouts reach."""
        finding, gaps, shortfall = Finding(None), [], None
        for finding in self._climb(slot, rng, watch, known):
            if finding.best:
                gaps.append(slot.aim.gap(finding.best.score))
                if gaps[-1] == 0:
                    break
                if len(gaps) > _STALL and abs(gaps[-1 - _STALL]) - abs(gaps[-1]) < 1:
                    shortfall = self._shortfall(slot, gaps[-1] > 0, watch) if shortfall is None else shortfall
                    if shortfall > _LUCK and abs(gaps[-1]) < shortfall + _NEAR_ENOUGH:
                        break
        return finding

    def _shortfall(self, slot: Slot, upward: bool, watch: Watcher) -> float:
        """The points by which the best of the scouts misses the slot's aim."""
        # Only what is in the key may steer a scout, whichever slot happens to ask first.
        key = slot.tier.stream, tuple(slot.tier.settings.items()), self._strategy.size(slot), upward
        extreme = slot._replace(aim=Aim(101 if upward else -1, 0))
        least = math.inf
        for turn in range(_SCOUTS):
            number = (slot.place + turn) % _SCOUTS  # neighbours start with different scouts, and so don't queue
            rng = Rng(seed_from(self._seed, slot.tier.stream, "scout", number, upward))
            scout = self._scouts.setdefault((key, number), _Scout(partial(self._climb, extreme, rng), upward))
            if (least := min(least, scout.shortfall(slot.aim, watch))) <= _LUCK:
                break
        return least

    def _climb(
        self, slot: Slot, rng: Rng, watch: Watcher, known: Callable[[Any], bool] | None = None
    ) -> Iterator[Finding]:
        """The best so far, after each attempt. Known boards cost no attempt until a new one has turned up."""
        settings = slot.tier.settings
        budget, sampling = Budget(nodes=settings["maxNodes"]), Sampling(settings["playouts"])
        check_rules(self._game)
        best, lead, spent = None, Lead[Any](None, 0, 0), False
        attempts = barren = repeats = 0
        while attempts < settings["maxAttempts"] and barren < (_BARREN if best is None else 4 * _BARREN):
            found, repeated = None, False
            try:
                puzzle = self._strategy.propose(slot, lead, rng, Meter(budget, watch))
                if puzzle is not None and not (repeated := bool(known and known(puzzle))):
                    found = self._judge(puzzle, budget, sampling, watch)
            except OutOfBudget:
                spent = True
            lead = lead._replace(stale=lead.stale + 1)
            if found and (best is None or _distance(slot, found) < _distance(slot, best)):
                best, lead = found, lead._replace(stale=0)
            if found and best and _distance(slot, found) <= _distance(slot, best) + _SLACK:
                lead = Lead(found.puzzle, slot.aim.gap(found.score), lead.stale)
            barren = 0 if found or repeated else barren + 1
            if repeated and best is None:
                repeats += 1
            else:
                attempts += 1
            yield Finding(best, spent, repeats == _REPEATS)
            if repeats == _REPEATS:
                return

    def _judge(self, puzzle: Any, budget: Budget, sampling: Sampling, watch: Watcher) -> Candidate:
        verdict = solve_and_rate(self._game, puzzle, budget, sampling, watch)
        if failure := rules_failure(verdict):
            raise RulesFailed(failure)
        if not verdict.facts:
            raise OutOfBudget(verdict.reason)
        return Candidate(puzzle, replace(verdict, facts=None), scored(self._game, verdict.facts, self._weights))


def _distance(slot: Slot, candidate: Candidate) -> float:
    return abs(slot.aim.gap(candidate.score))


def _hopeless(gaps: list[float]) -> bool:
    """Further from the aim than luck and the pace so far could carry a climb.

    Scores move in jumps with long flats between, so even a climb that stands still is allowed 22 more points
    after 30 attempts, and 7 after 300.
    """
    gained = gaps[len(gaps) // 2] - gaps[-1]
    return len(gaps) >= 24 and gaps[-1] > 120 / math.sqrt(len(gaps)) + 3 * gained


class _Scout:
    """Climbs only as far as it is asked to. Its answers do not depend on who asks, or in what order."""

    def __init__(self, climb: Callable[[Watcher], Iterator[Finding]], upward: bool) -> None:
        self._watch: Watcher = unwatched  # of whoever holds the lock, so that stopping them stops the climb
        self._climb = (finding.best.score for finding in climb(self._report) if finding.best)
        self._upward = upward
        self._scores: list[float] = []
        self._lock = threading.Lock()

    def _report(self, share: float) -> None:
        self._watch(share)

    def shortfall(self, aim: Aim, watch: Watcher) -> float:
        """The points by which it misses the aim, at the first attempt where it is near enough or has no hope."""
        gaps = []
        for attempt in count():
            if attempt == len(self._scores) and not self._climb_to(attempt, watch):
                break
            gaps.append(aim.low - self._scores[attempt] if self._upward else self._scores[attempt] - aim.high)
            if gaps[-1] <= _LUCK or _hopeless(gaps):
                break
        return gaps[-1] if gaps else math.inf

    def _climb_to(self, attempt: int, watch: Watcher) -> bool:
        with self._lock:
            self._watch = watch
            if attempt == len(self._scores) and (score := next(self._climb, None)) is not None:
                self._scores.append(score)
            return attempt < len(self._scores)
