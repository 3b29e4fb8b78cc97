"""Random Rinse boards: clean ones put together from pieces, and grime that a random plan can still wash off."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.editing import Knob, Spot
from ..runtime.rng import Rng
from . import flow
from .bit_masks import to_planes, untouched
from .edits import cup, empty, stamped, with_cells
from .level import AIR, MUD, TILE, TILES, TRAY, WATER, RinseLevel, cell_at, cells_of
from .rules import as_painted, landing

PIECE_KNOBS = (
    Knob("trays", "Trays", 0, 0, 20, hint="Cups whose floor opens when it is covered."),
    Knob("plugs", "Plugs", 0, 0, 20, hint="Baths with mud in the floor."),
    Knob("baths", "Baths", 0, 0, 20, hint="Cups of tiles, from which dirty water never leaves."),
    Knob("mud", "Mud", 0, 0, 20, hint="Lumps that lie on tiles."),
)

_LEDGES = (
    ("##",),
    ("###",),
    ("###",),
    ("####",),
    ("#", "#"),
    ("#..", "###"),
    ("..#", "###"),
    (".#.", "###"),
    ("##.", ".##"),
    (".##", "##."),
    ("##", "##"),
)
_CELLS_TO_A_PIECE = 13
_PLANS = 80  # tried, for one that gets rid of what is there already
_PASSES = 6


class PieceRemoval(NamedTuple):
    """An edit that takes one piece's effect away, to test whether a level needs that piece."""

    cells: tuple[Spot, ...]
    instead: str


class Assembly(NamedTuple):
    level: RinseLevel
    removals: tuple[PieceRemoval, ...] = ()


_CUPS: dict[str, Callable[[Rng], Sequence[str]]] = {
    "trays": lambda rng: cup(rng.between(4, 5), 2, TRAY),
    "plugs": lambda rng: cup(rng.between(3, 5), rng.between(2, 3), MUD),
    "baths": lambda rng: cup(rng.between(3, 5), rng.pick((2, 2, 3))),
}


def lay_out(width: int, height: int, counts: Mapping[str, Any], rng: Rng) -> Assembly | None:
    """Place the pieces at random on an empty board. None if they did not fit."""
    level, removals = empty(width, height, 0), list[PieceRemoval]()
    for kind, make in _CUPS.items():
        for _ in range(counts[kind]):
            shape = make(rng)
            bottom = height if kind == "baths" else height - 2  # a plug or a tray needs room below to drain into
            corner = _place(level, shape, rng, bottom)
            if corner is None:
                return None
            level = stamped(level, shape, corner)
            removals += _removals(shape, corner)
    for _ in range(max(1, round(width * height / _CELLS_TO_A_PIECE) - sum(counts[kind] for kind in _CUPS))):
        shape = rng.pick(_LEDGES)
        if corner := _place(level, shape, rng, height):
            level = stamped(level, shape, corner)
    return with_mud(Assembly(level, tuple(removals)), counts["mud"], rng)


def _removals(cup: Sequence[str], corner: Spot) -> tuple[PieceRemoval, PieceRemoval]:
    """Two ways to disable a cup: a plug or tray always open or always shut; a bath with no floor or no hollow."""
    left, top = corner
    own, hollow = (tuple(Spot(left + x, top + y) for x, y in cells_of(cup, kinds)) for kinds in (MUD + TRAY, AIR))
    floor = tuple(Spot(left + x, top + len(cup) - 1) for x in range(1, len(cup[0]) - 1))
    return PieceRemoval(own or floor, AIR), PieceRemoval(own or hollow, TILE)


def _place(level: RinseLevel, shape: Sequence[str], rng: Rng, bottom: int) -> Spot | None:
    """A random top left corner that leaves air all round the shape, except at the board's sides and bottom."""
    width, height = len(shape[0]), len(shape)
    corners = [
        Spot(x, y)
        for y in range(2, bottom - height + 1)
        for x in range(level.width - width + 1)
        if not any(row[max(x - 1, 0) : x + width + 1].strip(AIR) for row in level.rows[y - 1 : y + height + 1])
    ]
    return rng.pick(corners) if corners else None


def with_mud(assembly: Assembly, lumps: int, rng: Rng) -> Assembly | None:
    """Add lumps of mud on top of tiles, outside the cups and below the top row. None if there is no room."""
    level, removals = assembly
    rows = level.rows
    places = [
        Spot(x, y)
        for x, y in cells_of(rows, AIR)
        if y and cell_at(rows, x, y + 1) in TILES and cell_at(rows, x, y - 1) == AIR and not _walled(rows[y], x)
    ]
    if len(places) < lumps:
        return None
    rng.shuffle(places)
    level = with_cells(level, ((place, MUD) for place in places[:lumps]))
    return Assembly(level, (*removals, *(PieceRemoval((place,), AIR) for place in places[:lumps])))


def _walled(row: str, x: int) -> bool:
    return bool(row[max(x - 3, 0) : x].strip(AIR) and row[x + 1 : x + 4].strip(AIR))


def with_grime(level: RinseLevel, rng: Rng, check: Callable[[], None] = lambda: None) -> RinseLevel | None:
    """Add grime for as long as a random plan, as long as the tank, still washes it. None if no plan is found."""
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
        self._painted = to_planes(level.rows)
        self._wet = any(WATER in row for row in level.rows)
        self.scratch = self._painted.copy()

    def washes(self, plan: NDArray[np.int64]) -> bool:
        start = self._painted
        if self._wet:  # water that settles may wash too
            flow.run(start := start.copy(), 0, 0)
        return flow.washes(start, self.scratch, plan)

    def adds(self, x: int, y: int, grime: int, plan: NDArray[np.int64]) -> bool:
        """Add one grime to a tile, and take it back unless the plan still washes."""
        flipped = self._painted[y + 1, : (grime ^ grime + 1).bit_length()]
        flipped ^= 2 << x
        if not (kept := self.washes(plan)):
            flipped ^= 2 << x
        return kept
