"""The rules of Aequor's water and stone, which docs/aequor.md spells out. Play, animation and search run these."""

import numpy as np
from numpy.typing import NDArray

from ..portable import portable

Well = NDArray[np.int64]  # (3, columns)

STONE, TOP, LIFTED = 0, 1, 2  # LIFTED is scratch: the tops while the water is out, being settled
JAR = 4  # measures


@portable
def _better(well: Well, start: int, column: int, best: int) -> bool:
    """Deeper, or as deep and nearer. The left side is walked first, and so wins a tie."""
    lower = well[TOP, best] - well[TOP, column]
    return lower > 0 or (lower == 0 and abs(column - start) < abs(best - start))


@portable
def _gap_in_course(well: Well, start: int) -> int:
    """The best place in the course that a measure lands on; `start` if that course is full."""
    row, best = well[TOP, start] - 1, start
    for side in range(-1, 2, 2):
        column = start + side
        while 0 <= column < well.shape[1] and well[STONE, column] <= row:
            best = column if _better(well, start, column, best) else best
            column += side
    return best


@portable
def drop(well: Well, start: int) -> int:
    """One measure. Gives the column where it rests, or that of the shaft that takes it."""
    best = _gap_in_course(well, start) if well[TOP, start] > well[STONE, start] else start
    if best == start:
        for side in range(-1, 2, 2):
            column = start + side
            while 0 <= column < well.shape[1] and well[TOP, column] <= well[TOP, column - side]:
                best = column if _better(well, start, column, best) else best
                column += side
            if not 0 <= column < well.shape[1]:
                return column
    well[TOP, best] += 1
    return best


@portable
def jar(well: Well, column: int) -> bool:
    """Whether any measure stayed."""
    kept = False
    for _ in range(JAR):
        kept |= 0 <= drop(well, column) < well.shape[1]
    return kept


@portable
def settle(well: Well, first_row: int) -> None:
    """The water under `first_row` must be at rest, and so would only be put back where it is."""
    highest = 0
    for column in range(well.shape[1]):
        top = well[LIFTED, column] = well[TOP, column]
        highest = max(highest, top if top > well[STONE, column] else 0)
        well[TOP, column] = min(top, max(well[STONE, column], first_row))
    for row in range(first_row, highest):
        for column in range(well.shape[1]):
            if well[STONE, column] <= row < well[LIFTED, column]:
                drop(well, column)


@portable
def cut(well: Well, column: int) -> None:
    """Lower a slab, and its water with it."""
    course = well[STONE, column]
    while column > 0 and well[STONE, column - 1] == course:
        column -= 1
    while column < well.shape[1] and well[STONE, column] == course:
        well[STONE, column] -= 1
        well[TOP, column] -= 1
        column += 1


@portable
def chisel(well: Well, column: int) -> None:
    cut(well, column)
    settle(well, well[STONE, column])
