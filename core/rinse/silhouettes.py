"""Choosing and recognising the built-in silhouettes, and tracing a picture."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.editing import Knob, Spot
from ..pack.assets import Asset
from ..runtime.errors import FileError
from .edits import empty, stamped
from .level import AIR, DRAIN, MAX_SIDE, MUD, TILE, TILES, TRAY, WATER, RinseLevel, cells_of
from .things import HOLLOW, THINGS

_MARKS = {"baths": HOLLOW, "plugs": MUD, "trays": TRAY, "pools": WATER, "drains": DRAIN}
_SOLID = TILES + TRAY + DRAIN  # mud is left out, since lumps may lie anywhere


def fitting(width: int, height: int) -> list[str]:
    """The silhouettes that fit this size, with a margin at the sides and two rows above."""
    return [name for name, rows in THINGS.items() if len(rows[0]) + 2 <= width and len(rows) + 2 <= height]


@cache
def pieces_of(name: str) -> frozenset[str]:
    """The kinds of piece that a silhouette is drawn with, by their keys in a tier."""
    return frozenset(kind for kind, mark in _MARKS.items() if any(mark in row for row in THINGS[name]))


def suiting(settings: Mapping[str, Any]) -> list[str]:
    """The silhouettes for a tier: those with most of its pieces and no others, and of these the larger ones."""
    wanted = {kind for kind in _MARKS if settings[kind]}
    names = [name for name in fitting(settings["width"], settings["height"]) if pieces_of(name) <= wanted]
    kinds = {name: len(pieces_of(name)) for name in names}
    names = [name for name in names if kinds[name] == max(kinds.values())]
    spans = {name: len(THINGS[name]) + len(THINGS[name][0]) for name in names}
    return [name for name in names if 3 * spans[name] > 2 * max(spans.values())]


def _outline(rows: Sequence[str]) -> frozenset[tuple[int, int]]:
    cells = list(cells_of(rows, _SOLID))
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return frozenset((x - left, y - top) for x, y in cells)


_NAMES = {_outline([row[::way] for row in rows]): name for name, rows in THINGS.items() for way in (1, -1)}


def name_of(rows: Sequence[str]) -> str:
    """The name of the silhouette that these rows form, facing either way; empty if none."""
    return _NAMES.get(_outline(rows), "")


SIZE = Knob("size", "Size", 12, 2, MAX_SIDE - 2, hint="Cells along its longer side. It is never scaled up.")

_COVERED = 0.45  # of a cell; a little under half, so that thin parts survive
_NEAR = 0.6  # enlarged pixel art keeps its own grid if that gives at least this much of the size asked for


def from_picture(like: RinseLevel, asset: Asset, knobs: Mapping[str, Any]) -> RinseLevel:
    """Trace a picture, with a margin of air all round for the water to get in and run down the sides."""
    from PIL import Image  # it would slow every command's start

    from ..preview.artwork import shape_in

    shape = Image.fromarray(shape_in(asset).astype(np.uint8) * 255)
    if (box := shape.getbbox()) is None:
        raise FileError(asset.name, "shows no shape; draw it on a clear or plain ground")
    shape = shape.crop(box)
    scale = min(1, knobs[SIZE.key] / max(shape.size))
    if _NEAR * scale <= (own := 1 / _pixel_size(np.asarray(shape))) <= scale:
        scale = own
    width, height = (max(1, round(side * scale)) for side in shape.size)
    cover = np.asarray(shape.resize((width, height), Image.Resampling.BOX))
    rows = ["".join(row) for row in np.where(cover >= _COVERED * cover.max(), TILE, AIR)]
    return stamped(empty(width + 2, height + 2, like.tank), rows, Spot(1, 1))


def _pixel_size(pixels: NDArray[np.uint8]) -> int:
    edges = (np.flatnonzero(np.diff(pixels, axis=axis).any(axis=1 - axis)) + 1 for axis in (0, 1))
    return int(np.gcd.reduce(np.concatenate([*edges, pixels.shape])))
