"""Dirtying a board as far as one plan can still wash it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ...game.editing import Spot
from ...runtime.rng import Rng
from .. import flow
from ..bit_masks import to_planes, untouched
from ..edits import with_cells
from ..engine import ENGINE
from ..level import TILES, WATER, RinseLevel, cells_of
from ..rules import as_painted, landing

_PLANS = 80  # tried, for one that gets rid of what is there already
_PASSES = 6


def with_grime(level: RinseLevel, rng: Rng, check: Callable[[], None] = lambda: None) -> RinseLevel | None:
    """With more grime, which a random plan as long as the tank washes; None if no plan that was tried would do."""
    board, washer = as_painted(level), _Washer(level)
    columns = [x + 1 for x in range(level.width) if 0 < landing(board, x) < level.height] or [1]
    for _ in range(_PLANS):
        check()
        if washer.washes(plan := np.array([rng.pick(columns) for _ in range(level.tank)], np.int64)):
            break
    else:
        return None
    tiles = list(cells_of(level.rows, TILES))
    dry = set(untouched(washer.scratch, tiles))
    grime = {(x, y): TILES.index(level.rows[y][x]) for x, y in tiles if (x, y) not in dry}
    for _ in range(_PASSES):
        rng.shuffle(order := list(grime))
        for x, y in order:
            check()
            if grime[x, y] < flow.MOST_GRIME and washer.adds(x, y, grime[x, y], plan):
                grime[x, y] += 1
    return with_cells(level, ((Spot(*spot), TILES[amount]) for spot, amount in grime.items()))


class _Washer:
    def __init__(self, level: RinseLevel) -> None:
        self._engine, self._painted = ENGINE.at_hand(), to_planes(level.rows)
        self._wet = any(WATER in row for row in level.rows)
        self.scratch = self._painted.copy()

    def washes(self, plan: NDArray[np.int64]) -> bool:
        start = self._painted
        if self._wet:  # water that settles may wash too
            self._engine.run(start := start.copy(), 0, 0)
        return self._engine.washes(start, self.scratch, plan)

    def adds(self, x: int, y: int, grime: int, plan: NDArray[np.int64]) -> bool:
        """Add one grime to a tile, and take it back unless the plan still washes."""
        flipped = self._painted[y + 1, : (grime ^ grime + 1).bit_length()]
        flipped ^= 2 << x
        if not (kept := self.washes(plan)):
            flipped ^= 2 << x
        return kept
