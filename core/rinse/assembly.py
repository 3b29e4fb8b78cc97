"""A clean board as it is put together, with the edits that would take each of its pieces away again."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..game.editing import Spot
from ..runtime.rng import Rng
from .edits import with_cells
from .level import AIR, DRAIN, MUD, TILE, TILES, TRAY, WATER, RinseLevel, cell_at, cells_of
from .things import HOLLOW


class PieceRemoval(NamedTuple):
    """An edit that takes one piece's effect away, to test whether a level needs that piece."""

    cells: tuple[Spot, ...]
    instead: str


class Assembly(NamedTuple):
    level: RinseLevel
    removals: tuple[PieceRemoval, ...] = ()

    def with_shape(self, shape: Sequence[str], left: int, top: int) -> "Assembly":
        """Add a drawing, whose air leaves the board as it is. Each kind of piece in it counts as one piece.

        A plug or a tray is taken away by being always open or always shut, a bath by losing its floor or its hollow,
        a pool by drying, and a drain by being tiled over.
        """
        drawn, removals = _placed(tuple(shape), left, top)
        return Assembly(with_cells(self.level, drawn), self.removals + removals)


@lru_cache(maxsize=4096)
def _placed(
    shape: tuple[str, ...], left: int, top: int
) -> tuple[tuple[tuple[Spot, str], ...], tuple[PieceRemoval, ...]]:
    def cells(kinds: str) -> tuple[Spot, ...]:
        return tuple(Spot(left + x, top + y) for x, y in cells_of(shape, kinds))

    drawn = tuple((spot, kind) for kind in TILE + MUD + TRAY + WATER + DRAIN for spot in cells(kind))
    hollow = cells(HOLLOW)
    floor = tuple(Spot(x, y + 1) for x, y in hollow if (x, y + 1) not in hollow)
    removals = [PieceRemoval(cells(kind), instead) for kind in MUD + TRAY for instead in AIR + TILE]
    removals += [PieceRemoval(floor, AIR), PieceRemoval(hollow, TILE)]
    removals += [PieceRemoval(cells(WATER), AIR), PieceRemoval(cells(DRAIN), TILE)]
    return drawn, tuple(each for each in removals if each.cells)


def with_mud_and_drains(assembly: Assembly, counts: Mapping[str, Any], rng: Rng) -> Assembly | None:
    """Turn top tiles into drains, and lay mud on others, outside the cups. None if there is no room."""
    for _ in range(counts["drains"] - "".join(assembly.level.rows).count(DRAIN)):
        rows = assembly.level.rows
        if not (places := [place for place in _open_places(rows) if _mid_ledge(rows, place)]):
            return None
        x, y = rng.pick(places)
        assembly = assembly.with_shape([DRAIN], x, y + 1)
    level, removals = assembly
    if len(places := _open_places(level.rows)) < counts["mud"]:
        return None
    rng.shuffle(places)
    lumps = places[: counts["mud"]]
    level = with_cells(level, ((lump, MUD) for lump in lumps))
    return Assembly(level, (*removals, *(PieceRemoval((lump,), AIR) for lump in lumps)))


def _open_places(rows: Sequence[str]) -> list[Spot]:
    return [
        Spot(x, y)
        for y in range(1, len(rows) - 1)
        for x, below in enumerate(rows[y + 1])
        if below in TILES and rows[y][x] == rows[y - 1][x] == AIR and not _walled(rows[y], x)
    ]


def _mid_ledge(rows: Sequence[str], place: Spot) -> bool:
    """Whether the tile below has one on each side, and so is no cup's rim."""
    return all(cell_at(rows, place.column + side, place.row + 1) in TILES for side in (-1, 1))


def _walled(row: str, x: int) -> bool:
    return bool(row[max(x - 3, 0) : x].strip(AIR) and row[x + 1 : x + 4].strip(AIR))
