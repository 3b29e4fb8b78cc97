"""Converts between boards and the bit masks that the kernels work on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from ..game.editing import Spot
from . import flow
from .flow import Planes
from .level import AIR, CELLS, DRAIN, LEFT, MUD, RIGHT, TILES, TRAY, WATER, Drop

_PLANES_OF = {
    AIR: 0,
    WATER: 1 << flow.WET,
    MUD: 1 << flow.MUD,
    DRAIN: 1 << flow.SINK,
    TRAY: 1 << flow.TRAY | 1 << flow.SHUT,
} | {tile: 1 << flow.TILE | grime for grime, tile in enumerate(TILES)}
_DIGITS = [str.maketrans({cell: str(_PLANES_OF[cell] >> plane & 1) for cell in CELLS}) for plane in range(flow.PLANES)]


@lru_cache(maxsize=4096)
def _masks(row: str) -> tuple[int, ...]:
    ringed = (DRAIN + row + DRAIN)[::-1]
    return tuple(int(ringed.translate(digits), 2) for digits in _DIGITS)


def to_planes(rows: Sequence[str], drops: Sequence[Drop] = ()) -> Planes:
    """Encode a board. Its water may be given as drops, or as standing water in the rows."""
    edge = DRAIN * len(rows[0])
    masks = [list(_masks(row)) for row in (edge, *rows, edge)]
    for x, y, load, lean in drops:
        planes = load | 1 << flow.WET | (lean == RIGHT) << flow.RIGHT
        for plane in range(flow.MUD):
            masks[y + 1][plane] |= (planes >> plane & 1) << x + 1
    return np.array(masks, np.int64)


def _columns_in(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 2
        mask &= mask - 1


def spots_in(masks: Sequence[int]) -> list[Spot]:
    """The cells that are set in one plane, given as a mask for each row, including the border of sinks."""
    return [Spot(x, y) for y, mask in enumerate(masks[1:-1]) for x in _columns_in(mask)]


def trays_open_in(planes: Planes) -> frozenset[Spot]:
    return frozenset(spots_in((planes[:, flow.TRAY] & ~planes[:, flow.SHUT]).tolist()))


def beside(masks: Sequence[int]) -> list[int]:
    """The neighbours of the cells in one plane."""
    rows = zip([0, *masks[:-1]], masks, [*masks[1:], 0], strict=True)
    return [above | row << 1 | row >> 1 | below for above, row, below in rows]


def untouched(planes: Planes, spots: Iterable[Spot]) -> list[Spot]:
    """The spots beside which no water has moved on these planes."""
    near = beside(planes[:, flow.STIRRED].tolist())
    return [spot for spot in spots if not near[spot.row + 1] & 2 << spot.column]


def _amount(masks: Sequence[int], x: int) -> int:
    return sum((masks[plane] >> x + 1 & 1) << plane for plane in range(4))


@lru_cache(maxsize=4096)
def _row(masks: tuple[int, ...], width: int) -> str:
    cells = [AIR] * (width + 1)  # the last takes the ring's sinks
    for plane, kind in ((flow.MUD, MUD), (flow.SINK, DRAIN), (flow.TRAY, TRAY), (flow.TILE, "")):
        for x in _columns_in(masks[plane]):
            cells[x] = kind or TILES[_amount(masks, x)]
    return "".join(cells[:-1])


def from_planes(planes: Planes, width: int) -> tuple[tuple[str, ...], tuple[Drop, ...]]:
    """Decode the terrain and the drops."""
    rows = planes[1:-1, : flow.SHUT].tolist()
    drops = (
        Drop(x, y, _amount(masks, x), RIGHT if masks[flow.RIGHT] >> x + 1 & 1 else LEFT)
        for y, masks in enumerate(rows)
        for x in _columns_in(masks[flow.WET])
    )
    return tuple(_row(tuple(masks), width) for masks in rows), tuple(drops)
