"""Boards of clean tiles in the shape of a built-in silhouette, or of a picture."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.editing import Knob, Spot
from ..pack.assets import Asset
from ..runtime.errors import FileError
from .edits import empty, stamped
from .level import AIR, MAX_SIDE, TILE, TILES, RinseLevel, cells_of

_SHEETS = (
    """
    Rocket    Snowman   Lighthouse  Fir_tree   Key     Cactus    Umbrella
    ...#...   ...###... ...#...     ....#....  .###.   ...#...   ....#....
    ..###..   ..#####.. ..###..     ...###...  ##.##   ...#...   ..#####..
    ..###..   ...###... ..#.#..     ..#####..  #...#   ...#..#   .#######.
    ..#.#..   ...###... .#####.     ...###...  ##.##   #..#..#   #########
    ..###..   #...#...# ..###..     ..#####..  .###.   #..####   #.#.#.#.#
    ..###..   .#######. ..###..     .#######.  ..#..   ####...   ....#....
    .#####.   ...#.#... ..###..     ..#####..  ..#..   ...#...   ....#....
    #######   ..#####.. .#####.     .#######.  ..###   ...#...   ....#....
    #.###.#   ..##.##.. .##.##.     #########  ..#..   .#####.   ..#.#....
    #..#..#   ..#####.. #######     ....#....  ..###   ..###..   ..###....
    -         ...###... -           ...###...  -       ..###..   -
    """,
    """
    House      Sailing_boat  Mushroom   Cat        Teapot     Duck       Robot      Anchor
    ....#.#..  ....#....     ...###...  #...#....  ....#....  .###.....  ....#....  ...###...
    ...####..  ....##...     .#######.  #####....  ...###...  .#.#.....  ..#####..  ...#.#...
    ..#####..  ...####..     ##.###.##  #.#.#....  #.#####..  ####....#  ..#.#.#..  ...###...
    .#######.  ..######.     ####.####  #####....  #.#######  ..##...##  ..#####..  ....#....
    #########  .########     #########  .###....#  #######.#  .########  ....#....  ..#####..
    .#######.  ....#....     ...###...  .####...#  .########  .########  #########  ....#....
    .#.##..#.  #########     ...###...  .#####..#  ..#####..  ..######.  #.#####.#  #...#...#
    .####..#.  .#######.     ...###...  .######.#  ...###...  ...####..  #.#####.#  ##..#..##
    .####..#.  ..#####..     ..#####..  .########  -          -          ..##.##..  .#######.
    -          -             -          -          -          -          .###.###.  ...###...
    """,
)


def _read() -> Iterator[tuple[str, tuple[str, ...]]]:
    for sheet in _SHEETS:
        for name, *rows in zip(*(line.split() for line in sheet.strip().splitlines()), strict=True):
            yield name.replace("_", " "), tuple(row for row in rows if row != "-")


THINGS = dict(_read())


def fitting(width: int, height: int) -> list[str]:
    """The silhouettes that fit this size, with a margin at the sides and two rows above."""
    return [name for name, rows in THINGS.items() if len(rows[0]) + 2 <= width and len(rows) + 2 <= height]


def board_of(name: str, width: int, height: int) -> RinseLevel:
    rows = THINGS[name]
    return stamped(empty(width, height, 0), rows, Spot((width - len(rows[0])) // 2, (height - len(rows) + 2) // 2))


def name_of(rows: Sequence[str]) -> str:
    """The name of the silhouette that these rows' tiles form; empty if none."""
    tiles = set(cells_of(rows, TILES))
    if not tiles:
        return ""
    columns, lines = (range(min(along), max(along) + 1) for along in zip(*tiles, strict=True))
    shape = tuple("".join(TILE if (x, y) in tiles else AIR for x in columns) for y in lines)
    return next((name for name, thing in THINGS.items() if thing == shape), "")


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
