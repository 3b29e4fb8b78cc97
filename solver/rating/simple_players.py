"""How often simple players win. Each makes only moves that change something.

All their games are followed at once, as a chance for each position. Where there are too many positions, a sample of
them stands in for the rest, weighted so that the estimate has no bias.
"""

from collections.abc import Callable, Iterable
from statistics import fmean
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ...core.game.verdict import Verdict
from ...core.runtime.rng import Rng
from ..search.budget import Sampling
from ..search.states import ENOUGH, HOPELESS, Numbers
from .facts import with_common_facts

Chances = NDArray[np.float64]
Choices = NDArray[np.bool_]

_PATIENCE = 40  # moves, after which a player who could go on gives up
_DISTANCE_SCALE = 4.0  # the sample prefers positions near a win, from which the wins come


class Graph(Protocol):
    """Positions by number, from 0 for the start."""

    @property
    def distance(self) -> NDArray[np.int32]:
        """How far each looks from a win, to a greedy player. It is 0 for a win alone."""
        ...

    def children(self, parents: Numbers, moves_left: int) -> Numbers:
        """(parents, moves): a position, HOPELESS, or the parent itself for a move that does nothing."""
        ...


def player_facts(
    graph: Graph, moves: int, verdict: Verdict, sampling: Sampling, failures: Iterable[bool]
) -> dict[str, Any]:
    """`moves` is how many the level allows, and `failures` tells of each order of the plan whether it fails."""
    length = len(verdict.plan)
    crowd = _Crowd(graph, min(moves, max(_PATIENCE, length)), sampling)
    (chance, exact), (greedy, _) = crowd.random(), crowd.greedy()
    choices = graph.children(np.zeros(0, np.int64), 0).shape[1]
    chance = max(chance, choices**-length)  # a sample may miss every win, but the plan itself is one
    own = {
        "orderRate": round(fmean(failures), 4),
        "randomFailRate": round(1 - chance, 4),
        "greedyFailRate": round(1 - greedy, 4),
    }
    return with_common_facts(own, verdict, chance, exact=exact)


class _Crowd:
    def __init__(self, graph: Graph, moves: int, sampling: Sampling) -> None:
        self._graph, self._moves, self._sampling = graph, moves, sampling

    def random(self) -> tuple[float, bool]:
        """The chance of a win, and whether it is exact."""
        return self._follow(lambda _, useful: useful, pruning=True)

    def greedy(self) -> tuple[float, bool]:
        """Of a player who always goes nearest to a win, and picks among equals at random."""

        def nearest(children: Numbers, useful: Choices) -> Choices:
            distance = np.where(useful, self._graph.distance[children], ENOUGH)
            return useful & (distance == distance.min(axis=1, keepdims=True))

        return self._follow(nearest, pruning=False)

    def _follow(self, choose: Callable[[Numbers, Choices], Choices], *, pruning: bool) -> tuple[float, bool]:
        graph, rng = self._graph, Rng(self._sampling.seed)
        states, chances, won, exact = np.zeros(1, np.int64), np.ones(1), 0.0, True
        for left in reversed(range(self._moves + 1)):
            over = graph.distance[states] == 0
            won += float(chances[over].sum())
            states, chances = states[~over], chances[~over]
            if not (left and len(states)):
                break
            if len(states) > self._sampling.playouts:
                (states, chances), exact = self._sample(states, chances, rng), False
            children = graph.children(states, left - 1 if pruning else ENOUGH)
            chosen = choose(children, children != states[:, None])
            each = np.broadcast_to((chances / np.maximum(chosen.sum(axis=1), 1))[:, None], chosen.shape)
            alive = chosen & (children != HOPELESS)
            states, merged = np.unique(children[alive], return_inverse=True)
            chances = np.bincount(merged, each[alive], len(states)).astype(np.float64)
        return min(won, 1.0), exact

    def _sample(self, states: Numbers, chances: Chances, rng: Rng) -> tuple[Numbers, Chances]:
        """Systematic sampling: a comb with a random offset is laid over the states' odds of staying."""
        distance = self._graph.distance[states]
        doubt = 1 + (distance - distance.min()) / _DISTANCE_SCALE
        worth = np.sqrt(chances) / (doubt * doubt * doubt)
        odds = np.minimum(worth * (self._sampling.playouts / worth.sum()), 1)
        reached = np.floor(np.cumsum(odds) + rng.below(2**20) / 2**20)
        kept = np.diff(reached, prepend=0) > 0
        return states[kept], chances[kept] / odds[kept]
