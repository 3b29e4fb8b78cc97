"""Silhouettes of things to wash."""

from collections.abc import Iterator, Sequence

from ...game.editing import Spot
from ..edits import empty, stamped
from ..level import AIR, TILE, TILES, RinseLevel, cells_of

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
    """With a margin at the sides, and two rows above."""
    return [name for name, rows in THINGS.items() if len(rows[0]) + 2 <= width and len(rows) + 2 <= height]


def board_of(name: str, width: int, height: int) -> RinseLevel:
    rows = THINGS[name]
    return stamped(empty(width, height, 0), rows, Spot((width - len(rows[0])) // 2, (height - len(rows) + 2) // 2))


def name_of(rows: Sequence[str]) -> str:
    """Of the thing that these rows' tiles make; empty if they make none."""
    tiles = set(cells_of(rows, TILES))
    if not tiles:
        return ""
    columns, lines = (range(min(along), max(along) + 1) for along in zip(*tiles, strict=True))
    shape = tuple("".join(TILE if (x, y) in tiles else AIR for x in columns) for y in lines)
    return next((name for name, thing in THINGS.items() if thing == shape), "")
