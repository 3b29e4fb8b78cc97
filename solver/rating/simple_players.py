"""Rating a game with a layered search: how often random and greedy players win, and how often a reordered plan fails.

The players make only moves that change something. All their games are followed at once, as a chance for each position.
Where there are too many positions, a sample of them stands in for the rest, weighted so that the estimate has no bias.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.game.verdict import Verdict
from ...core.runtime.rng import Rng
from ..search.budget import Meter, Sampling
from ..search.layered import ENOUGH, HOPELESS, LayeredSearch
from ..strategy import with_common_facts

Chances = NDArray[np.float64]

_PATIENCE = 40  # moves, after which a player who could go on gives up
_DISTANCE_SCALE = 4.0  # the sample prefers positions near a win, from which the wins come
_MOVE_WORK = 2_000  # Python's, to shuffle a move and to ask for it


def player_facts(
    search: LayeredSearch[Any], moves: int, verdict: Verdict, sampling: Sampling, failures: Iterable[bool]
) -> dict[str, Any]:
    """`moves` is how many the level allows, and `failures` tells of each order of the plan whether it fails."""
    length = len(verdict.plan)
    moves = min(moves, max(_PATIENCE, length))
    chance, exact = _win_chance(search, moves, sampling, greedy=False)
    greedy, _ = _win_chance(search, moves, sampling, greedy=True)
    chance = max(chance, search.moves**-length)  # a sample may miss every win, but the plan itself is one
    own = {
        "orderRate": round(fmean(failures), 4),
        "randomFailRate": round(1 - chance, 4),
        "greedyFailRate": round(1 - greedy, 4),
    }
    return with_common_facts(own, verdict, chance, exact=exact)


def _win_chance(search: LayeredSearch[Any], moves: int, sampling: Sampling, *, greedy: bool) -> tuple[float, bool]:
    """The chance, and whether it is exact. The greedy player picks at random among the moves nearest to a win."""
    states, chances, won, exact, rng = np.zeros(1, np.int64), np.ones(1), 0.0, True, Rng(sampling.seed)
    for left in reversed(range(moves + 1)):
        over = search.distance[states] == 0
        won += float(chances[over].sum())
        states, chances = states[~over], chances[~over]
        if not (left and len(states)):
            break
        if len(states) > sampling.playouts:
            kept, odds = _sample(search.distance[states], chances, sampling.playouts, rng)
            states, chances, exact = states[kept], chances[kept] / odds[kept], False
        children = search.children(states, ENOUGH if greedy else left - 1)
        chosen = children != states[:, None]
        if greedy:
            distance = np.where(chosen, search.distance[children], ENOUGH)
            chosen &= distance == distance.min(axis=1, keepdims=True)
        each = np.broadcast_to((chances / np.maximum(chosen.sum(axis=1), 1))[:, None], chosen.shape)
        alive = chosen & (children != HOPELESS)
        states, merged = np.unique(children[alive], return_inverse=True)
        chances = np.bincount(merged, each[alive], len(states)).astype(np.float64)
    return min(won, 1.0), exact


def _sample(distance: NDArray[np.int32], chances: Chances, size: int, rng: Rng) -> tuple[NDArray[np.bool_], Chances]:
    """Systematic importance sampling: which positions stay, and the odds that each had of staying."""
    penalty = 1 + (distance - distance.min()) / _DISTANCE_SCALE
    importance = np.sqrt(chances) / (penalty * penalty * penalty)
    odds = np.minimum(importance * (size / importance.sum()), 1)
    reached = np.floor(np.cumsum(odds) + rng.below(2**20) / 2**20)
    return np.diff(reached, prepend=0) > 0, odds


def failing_orders(
    plan: Sequence[Any], play: Callable[[Sequence[Any]], tuple[bool, int]], sampling: Sampling, meter: Meter
) -> Iterator[bool]:
    """For every distinct order of the moves, or a sample of many, whether it fails. `play` gives a win and its work."""
    counts = Counter(plan)
    distinct = math.factorial(len(plan)) // math.prod(map(math.factorial, counts.values()))
    many = distinct > 4 * sampling.playouts
    for order in _shuffles(list(counts.elements()), sampling) if many else _permutations(sorted(plan)):
        meter.spend(_MOVE_WORK * len(plan))
        meter.check()
        won, work = play(order)
        yield not won
        meter.spend(work)


def _shuffles(moves: list[Any], sampling: Sampling) -> Iterator[list[Any]]:
    rng = Rng(sampling.seed)
    for _ in range(4 * sampling.playouts):
        rng.shuffle(moves)
        yield moves


def _permutations(moves: list[Any]) -> Iterator[list[Any]]:
    """Each distinct permutation of a sorted list, in place. itertools would give every repeat too."""
    while True:
        yield moves
        pivot = next((i for i in reversed(range(len(moves) - 1)) if moves[i] < moves[i + 1]), None)
        if pivot is None:
            return
        larger = max(i for i in range(pivot, len(moves)) if moves[i] > moves[pivot])
        moves[pivot], moves[larger] = moves[larger], moves[pivot]
        moves[pivot + 1 :] = reversed(moves[pivot + 1 :])
