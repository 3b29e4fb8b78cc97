"""How often simple players wash a board. Each pours only where that changes something.

All their games are followed at once, as a chance for each board. Where there are too many boards, a sample of
them stands in for the rest, weighted so that the estimate has no bias.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ...core.dice import Dice
from ...core.rinse.level import Board
from ..budget import Meter, Sampling
from .explorer import ENOUGH, HOPELESS, Explorer, Numbers

Chances = NDArray[np.float64]
Choices = NDArray[np.bool_]

PATIENCE = 40  # pours, after which a player with a larger tank gives up

_GRIME_SCALE = 4.0  # the sample prefers cleaner boards, from which the wins come


class Players:
    def __init__(self, board: Board, plan_length: int, sampling: Sampling, meter: Meter) -> None:
        self._explorer, self._sampling = Explorer(board, meter), sampling
        self._pours = min(board.pours_left, max(PATIENCE, plan_length))

    def random(self) -> tuple[float, bool]:
        """The chance of a win, and whether it is exact."""
        return self._follow(lambda _, useful: useful, pruning=True)

    def greedy(self) -> tuple[float, bool]:
        """Of a player who always leaves the least grime, and picks among equals at random."""

        def cleanest(children: Numbers, useful: Choices) -> Choices:
            grime = np.where(useful, self._explorer.grime[children], ENOUGH)
            return useful & (grime == grime.min(axis=1, keepdims=True))

        return self._follow(cleanest, pruning=False)

    def _follow(self, choose: Callable[[Numbers, Choices], Choices], *, pruning: bool) -> tuple[float, bool]:
        explorer, dice = self._explorer, Dice(self._sampling.seed)
        boards, chances, won, exact = np.zeros(1, np.int64), np.ones(1), 0.0, True
        for left in reversed(range(self._pours + 1)):
            washed = explorer.grime[boards] == 0
            won += float(chances[washed].sum())
            boards, chances = boards[~washed], chances[~washed]
            if not (left and len(boards)):
                break
            if len(boards) > self._sampling.playouts:
                (boards, chances), exact = self._sample(boards, chances, dice), False
            children = explorer.children(boards, left - 1 if pruning else ENOUGH)
            chosen = choose(children, children != boards[:, None])
            each = np.broadcast_to((chances / np.maximum(chosen.sum(axis=1), 1))[:, None], chosen.shape)
            alive = chosen & (children != HOPELESS)
            boards, merged = np.unique(children[alive], return_inverse=True)
            chances = np.bincount(merged, each[alive], len(boards)).astype(np.float64)
        return min(won, 1.0), exact

    def _sample(self, boards: Numbers, chances: Chances, dice: Dice) -> tuple[Numbers, Chances]:
        """Systematic sampling: a comb with a random offset is laid over the boards' odds of staying."""
        grime = self._explorer.grime[boards]
        doubt = 1 + (grime - grime.min()) / _GRIME_SCALE
        worth = np.sqrt(chances) / (doubt * doubt * doubt)
        odds = np.minimum(worth * (self._sampling.playouts / worth.sum()), 1)
        reached = np.floor(np.cumsum(odds) + dice.below(2**20) / 2**20)
        kept = np.diff(reached, prepend=0) > 0
        return boards[kept], chances[kept] / odds[kept]
