"""The pieces that a random Rinse board may have, and grime that a random plan can still wash off."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.editing import Knob, Spot
from ..runtime.rng import Rng
from . import flow
from .bit_masks import to_planes, untouched
from .edits import with_cells
from .level import TILES, WATER, RinseLevel, cells_of
from .rules import as_painted, landing

PIECE_KNOBS = (
    Knob("pools", "Pools", 0, 0, 20, hint="Baths that start full of clean water.", optional=True),
    Knob("drains", "Drains", 0, 0, 20, hint="Holes in a ledge, which take water and its dirt away.", optional=True),
    Knob("trays", "Trays", 0, 0, 20, hint="Cups whose floor opens when it is covered."),
    Knob("plugs", "Plugs", 0, 0, 20, hint="Baths with mud in the floor."),
    Knob("baths", "Baths", 0, 0, 20, hint="Cups of tiles, from which dirty water never leaves."),
    Knob("mud", "Mud", 0, 0, 20, hint="Lumps that lie on tiles."),
)

PLANS = 80  # tried, for those that get rid of what is there already
_CHOICES = 8  # of such plans, among which the one that runs past most tiles is taken
_PASSES = 6


class Route(NamedTuple):
    """A plan that washes a board, and the tiles that its water runs past."""

    plan: tuple[int, ...]
    tiles: list[Spot]


def with_grime(level: RinseLevel, rng: Rng, check: Callable[[], None] = lambda: None) -> RinseLevel | None:
    """Add grime for as long as a random plan, as long as the tank, still washes it. None if no plan is found."""
    soiler = Soiler(level, check)
    route = soiler.best_route(soiler.random_plan(rng) for _ in range(PLANS))
    return route and soiler.soil(route, rng)


class Soiler:
    """Adds grime to a board, and keeps it."""

    def __init__(self, level: RinseLevel, check: Callable[[], None]) -> None:
        self.level, self._check, board = level, check, as_painted(level)
        self.columns = [x for x in range(level.width) if 0 < landing(board, x) < level.height] or [0]
        self.tiles = list(cells_of(level.rows, TILES))
        self._painted = to_planes(level.rows)
        self._wet = any(WATER in row for row in level.rows)
        self._scratch = self._painted.copy()

    def random_plan(self, rng: Rng) -> tuple[int, ...]:
        return tuple(rng.pick(self.columns) for _ in range(self.level.tank))

    def best_route(self, plans: Iterable[tuple[int, ...]]) -> Route | None:
        """Of the first few plans that wash the board, the one that runs past most tiles."""
        washing = list[tuple[list[Spot], tuple[int, ...]]]()
        for plan in plans:
            self._scratch[:, flow.STIRRED] = 0
            if self._washes(np.array(plan, np.int64) + 1):
                washing.append((untouched(self._scratch, self.tiles), plan))
            if len(washing) == _CHOICES:
                break
        if not washing:
            return None
        missed, plan = min(washing, key=lambda each: len(each[0]))
        dry = set(missed)
        return Route(plan, [tile for tile in self.tiles if tile not in dry])

    def soil(self, route: Route, rng: Rng, *, retry: bool = True) -> RinseLevel:
        """Add grime for as long as the plan washes. A tile that took none in one pass seldom does on a `retry`."""
        plan, rows = np.array(route.plan, np.int64) + 1, self.level.rows
        grime, full = {tile: TILES.index(rows[tile.row][tile.column]) for tile in route.tiles}, set[Spot]()
        for _ in range(_PASSES):
            rng.shuffle(order := [tile for tile in grime if retry or tile not in full])
            for tile in order:
                if grime[tile] < flow.MOST_GRIME and self._adds(tile, grime[tile], plan):
                    grime[tile] += 1
                else:
                    full.add(tile)
        self.level = with_cells(self.level, ((tile, TILES[amount]) for tile, amount in grime.items()))
        return self.level

    def _washes(self, plan: NDArray[np.int64]) -> bool:
        self._check()
        start = self._painted
        if self._wet:  # water that settles may wash too
            flow.run(start := start.copy(), 0, 0)
        return flow.washes(start, self._scratch, plan)

    def _adds(self, tile: Spot, grime: int, plan: NDArray[np.int64]) -> bool:
        """Add one grime to a tile, and take it back unless the plan still washes."""
        self._flip(tile, grime)
        if not (kept := self._washes(plan)):
            self._flip(tile, grime)
        return kept

    def _flip(self, tile: Spot, grime: int) -> None:
        """Between that much grime and one more."""
        for plane in range((grime ^ grime + 1).bit_length()):
            self._painted[tile.row + 1, plane] ^= 2 << tile.column
