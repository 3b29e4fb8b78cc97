"""A Rinse level as it is painted and saved, and a board in play. Cells are (x, y), from the top left."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..game.editing import Spot

MAX_SIDE = 60  # a row and the sinks beside it must fit in a machine word

AIR, MUD, DRAIN, TRAY, WATER = ".", "m", "d", "t", "~"
TILES = "#123456789"  # by grime
TILE, GRIMY = TILES[0], TILES[1:]
CELLS = AIR + TILES + MUD + DRAIN + TRAY + WATER

UNKNOWN = re.compile(f"[^{CELLS}]")

LEFT, RIGHT = -1, 1


@dataclass(frozen=True, slots=True)
class RinseLevel:
    rows: tuple[str, ...]
    tank: int

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0) or 1

    @property
    def height(self) -> int:
        return len(self.rows) or 1

    @property
    def grid(self) -> tuple[str, ...]:
        """The rows, padded with air to one width. A file's rows may be ragged or missing."""
        width = self.width
        return tuple(row.ljust(width, AIR) for row in self.rows or ("",))


class Drop(NamedTuple):
    x: int
    y: int
    load: int
    lean: int


class DropMove(NamedTuple):
    """How a drop came to be where it is, in one tick."""

    drop: Drop  # in a sink, if it has just left the board
    source: Spot  # row -1 for one that has just entered
    capacity: int  # 3 falling, 1 sliding, 0 still


class Tick(NamedTuple):
    """What happened in one step of a pour."""

    column: int
    queued: int  # drops that have yet to enter
    drop_moves: tuple[DropMove, ...]  # one for each of the board's drops, in their order
    gone: tuple[DropMove, ...]
    open_trays: frozenset[Spot]


@dataclass(frozen=True, slots=True)
class Board:
    rows: tuple[str, ...]  # the terrain alone
    drops: tuple[Drop, ...]  # by row, then by column
    tank: int
    poured: int = 0
    tick: Tick | None = None  # None at rest

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def pours_left(self) -> int:
        return self.tank - self.poured


def cells_of(rows: Sequence[str], kinds: str) -> Iterator[Spot]:
    return (Spot(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell in kinds)


def cell_at(rows: Sequence[str], x: int, y: int) -> str:
    """The cell at a place. Everything off the board is a drain."""
    return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else DRAIN


def neighbours(spot: Spot) -> tuple[Spot, ...]:
    x, y = spot
    return Spot(x, y + 1), Spot(x - 1, y), Spot(x + 1, y), Spot(x, y - 1)
