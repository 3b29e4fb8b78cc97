"""Local search for one level that hits one aim. It reads no clock, so it goes the same way every time.

It is hill climbing: the strategy proposes one board after another, each starting from the best so far. A climb that
stalls is compared with *reference climbs*: a few long ones toward the highest or lowest score, shared by similar slots.
If those can't reach the aim either, the slot accepts a near miss without using up its attempts.
An aim in pass rates has a climb of its own, in `rate_search`.
"""

import math
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import count, islice
from typing import Any

from ...core.curve.difficulty import Weights
from ...core.curve.model import Aim, Measure, Slot
from ...core.curve.targets import judged
from ...core.game.fairness import MIN_FAIRNESS, USUAL_MINIMUM
from ...core.game.interface import AnyGame
from ...core.pack.model import Pack
from ...core.players.audience import USUAL_AUDIENCE, Audience
from ...core.runtime.rng import Rng, seed_from
from ..analysis import check_rules, estimate_fairness
from ..registry import strategy_of
from ..search.budget import Budget, Meter, OutOfBudget, Sampling, Trial, Watcher, unwatched
from ..strategy import Strategy
from .candidates import FAILURES, REPEATS, Candidate, SearchResult, rated
from .proposals import SearchProgress
from .rate_search import RateClimb

_SLACK = 1.0  # points: a climb moves on from a board this much worse than its best, to get off a local peak
_STALL = 16  # attempts that gain less than a point, after which a slot asks whether its aim can be reached
_REFERENCE_CLIMBS = 4  # single climbs end several points apart, so one is not enough
_REFERENCE_MARGIN = 1.0  # points: a slot's own climb may beat the reference climbs by this much
_NEAR_ENOUGH = 8.0  # points behind the reference climbs, within which a slot that must miss may stop
_FAIR_CLIMBS = 24  # that a slot may make, until one ends on a fair board
_HOPELESS_CLIMBS, _HOPELESS_SHARE = 3, 1 / 8  # so many boards, all under this share of the least fairness
_LONG_SOLUTION = 40  # moves, from which one estimate of fairness takes seconds
_SHORT_CLIMB, _SHORT_RATE_CLIMB = 12, 40  # attempts at a board of the preferred shape

_Strategy = Strategy[Any, Any]
_Known = Callable[[Any], bool]


class LocalSearch:
    """Serves all the slots of a batch, from any thread."""

    def __init__(
        self, game: AnyGame, weights: Weights, seed: int, audience: Audience = USUAL_AUDIENCE, pack: Pack | None = None
    ) -> None:
        """The boards are to suit the pack. Its curve's seed, or else this one, sets how neighbours differ."""
        self._game, self._weights, self._seed, self._audience = game, weights, seed, audience
        self._strategy, pack = strategy_of(game), pack or Pack(game.key)
        self._varied = self._strategy.varied(pack, pack.curve.seed if pack.curve else seed, seed)
        self._references: dict[Hashable, _ReferenceClimb] = {}

    def find(self, slot: Slot, watch: Watcher, known: _Known | None = None) -> SearchResult:
        """The first board that hits the aim, or else the closest. Boards that are `known` are passed over.

        Estimating fairness is slow, so only a climb's last board is tested. If it is under the tier's minimum, another
        climb starts. With no minimum, an unfair board is only flagged.
        """
        rng = Rng(seed_from(self._seed, slot.tier.stream, slot.place, known is not None))
        least, unfair = slot.tier.settings.get(MIN_FAIRNESS.key), list[SearchResult]()
        result, strategies = SearchResult(None), self._varied(slot)
        for _ in range(min(_FAIR_CLIMBS, slot.tier.settings["maxAttempts"])):
            result = self._preferred(strategies, slot, rng, watch, known)
            if not result.best:
                break
            budget = Budget(nodes=slot.tier.settings["maxNodes"])
            trial = Trial(guesses=False, least=least or USUAL_MINIMUM, quick=not least)
            fairness = estimate_fairness(self._game, result.best.puzzle, result.best.verdict, budget, trial, watch)
            if fairness is None or (fairness.meets(least) if least else not fairness.falls_under(USUAL_MINIMUM)):
                return result
            unfair.append(result._replace(unfair=fairness))
            if not least or _never_fair(unfair, least):
                break
        return max(unfair, key=lambda each: each.unfair.percent if each.unfair else 0, default=result)

    def _preferred(
        self, strategies: Sequence[_Strategy], slot: Slot, rng: Rng, watch: Watcher, known: _Known | None
    ) -> SearchResult:
        """Variety never costs a hit: each strategy but the last gets one short climb, which counts only if it hits."""
        result = SearchResult(None)
        for strategy in strategies:
            last = strategy is strategies[-1]
            if slot.measure is Measure.PASS_RATE:
                climb = RateClimb(self._game, strategy, self._weights, self._audience, slot, watch)
                result = climb.run(rng, known, math.inf if last else _SHORT_RATE_CLIMB)
            elif last:
                result = self._climb_to_aim(strategy, slot, rng, watch, known)
            else:
                for result in islice(self._climb(strategy, slot, rng, watch, known), _SHORT_CLIMB):
                    if result.best and not _distance(slot, result.best):
                        break
            if (best := result.best) and (
                last or (judged(slot.aim, best.score, best.estimate).gap == 0 and best.verdict.shortest)
            ):
                return result._replace(best=best._replace(puzzle=strategy.finished(slot, best.puzzle, best.verdict)))
        return result

    def _climb_to_aim(
        self, strategy: _Strategy, slot: Slot, rng: Rng, watch: Watcher, known: _Known | None
    ) -> SearchResult:
        """One climb, ended as soon as it hits the aim, or has stalled near what the reference climbs reach."""
        result, gaps, shortfall = SearchResult(None), [], None
        for result in self._climb(strategy, slot, rng, watch, known):
            if result.best:
                gaps.append(slot.aim.gap(result.best.score))
                if gaps[-1] == 0:
                    break
                if len(gaps) > _STALL and abs(gaps[-1 - _STALL]) - abs(gaps[-1]) < 1:
                    shortfall = self._shortfall(slot, gaps[-1] > 0, watch) if shortfall is None else shortfall
                    if shortfall > _REFERENCE_MARGIN and abs(gaps[-1]) < shortfall + _NEAR_ENOUGH:
                        break
        return result

    def _shortfall(self, slot: Slot, upward: bool, watch: Watcher) -> float:
        """The points by which the best reference climb misses the slot's aim."""
        # Only what is in the key may affect a reference climb, whichever slot happens to ask first.
        key = slot.tier.stream, tuple(slot.tier.settings.items()), slot.targeted, self._strategy.size(slot), upward
        extreme = slot._replace(aim=Aim(101 if upward else -1, 0))
        least = math.inf
        for turn in range(_REFERENCE_CLIMBS):
            number = (slot.place + turn) % _REFERENCE_CLIMBS  # so that neighbours don't wait for the same one
            rng = Rng(seed_from(self._seed, slot.tier.stream, "scout", number, upward))
            climb = partial(self._climb, self._strategy, extreme, rng)
            reference = self._references.setdefault((key, number), _ReferenceClimb(climb, upward))
            if (least := min(least, reference.shortfall(slot.aim, watch))) <= _REFERENCE_MARGIN:
                break
        return least

    def _climb(
        self, strategy: _Strategy, slot: Slot, rng: Rng, watch: Watcher, known: _Known | None = None
    ) -> Iterator[SearchResult]:
        """The best so far, after each attempt. Known boards cost no attempt until a new one has turned up."""
        settings = slot.tier.settings
        budget, sampling = Budget(nodes=settings["maxNodes"]), Sampling(settings["playouts"])
        check_rules(self._game)
        best, progress, spent = None, SearchProgress[Any](None, 0, 0, {}), False
        attempts = failures = repeats = 0
        while attempts < settings["maxAttempts"] and failures < (FAILURES if best is None else 4 * FAILURES):
            found, repeated = None, False
            try:
                puzzle = strategy.propose(slot, progress, rng, Meter(budget, watch))
                if puzzle is not None and not (repeated := bool(known and known(puzzle))):
                    found = rated(self._game, puzzle, self._weights, budget, sampling, watch)
            except OutOfBudget:
                spent = True
            progress = progress._replace(stale=progress.stale + 1)
            if found and (best is None or _distance(slot, found) < _distance(slot, best)):
                best, progress = found, progress._replace(stale=0)
            if found and best and _distance(slot, found) <= _distance(slot, best) + _SLACK:
                progress = progress._replace(puzzle=found.puzzle, gap=slot.aim.gap(found.score))
            failures = 0 if found or repeated else failures + 1
            if repeated and best is None:
                repeats += 1
            else:
                attempts += 1
            yield SearchResult(best, spent, repeats == REPEATS)
            if repeats == REPEATS:
                return


def _distance(slot: Slot, candidate: Candidate) -> float:
    return abs(slot.aim.gap(candidate.score))


def _never_fair(unfair: Sequence[SearchResult], least: float) -> bool:
    """Whether to stop looking for a fair board. Small ones are quick to test and differ widely, so they go on."""
    return len(unfair) >= _HOPELESS_CLIMBS and all(
        each.best
        and len(each.best.verdict.plan) >= _LONG_SOLUTION
        and each.unfair
        and each.unfair.games
        and each.unfair.percent < least * _HOPELESS_SHARE
        for each in unfair
    )


def _hopeless(gaps: list[float]) -> bool:
    """Whether a climb is too far from the aim to reach it by luck, or at its pace so far.

    Scores move in jumps with long flats between, so even a climb that stands still is allowed 22 more points
    after 30 attempts, and 7 after 300.
    """
    gained = gaps[len(gaps) // 2] - gaps[-1]
    return len(gaps) >= 24 and gaps[-1] > 120 / math.sqrt(len(gaps)) + 3 * gained


class _ReferenceClimb:
    """Climbs only as far as it is asked to. Its answers do not depend on who asks, or in what order."""

    def __init__(self, climb: Callable[[Watcher], Iterator[SearchResult]], upward: bool) -> None:
        self._watch: Watcher = unwatched  # of whoever holds the lock, so that stopping them stops the climb
        self._climb = (result.best.score for result in climb(self._report) if result.best)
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
            if gaps[-1] <= _REFERENCE_MARGIN or _hopeless(gaps):
                break
        return gaps[-1] if gaps else math.inf

    def _climb_to(self, attempt: int, watch: Watcher) -> bool:
        with self._lock:
            self._watch = watch
            if attempt == len(self._scores) and (score := next(self._climb, None)) is not None:
                self._scores.append(score)
            return attempt < len(self._scores)
