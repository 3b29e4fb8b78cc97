"""The rules of Aequor's water and stone (docs/design/aequor.md). Play, animation and search run these."""

import numpy as np
from numpy.typing import NDArray

from ..runtime.kernels import brief_kernel, helper
from .level import Chamber

Well = NDArray[np.int64]  # (4, columns)

STONE, TOP, LIFTED = 0, 1, 2  # LIFTED is scratch: the tops while the water is out, being settled
WORK = 3  # its first entry adds up the columns that settling has tried, for the solver's budget
JAR = 4  # measures


@helper
def _better(well: Well, start: int, column: int, best: int) -> bool:
    """Deeper, or as deep and nearer. The left side is walked first, and so wins a tie."""
    lower = well[TOP, best] - well[TOP, column]
    return lower > 0 or (lower == 0 and abs(column - start) < abs(best - start))


@helper
def _gap_in_course(well: Well, start: int) -> tuple[int, int]:
    """The best place in the course that a measure lands on, or `start` if it is full; and the columns tried."""
    row, best, tried = well[TOP, start] - 1, start, 0
    for side in range(-1, 2, 2):
        column = start + side
        while 0 <= column < well.shape[1] and well[STONE, column] <= row:
            best = column if _better(well, start, column, best) else best
            column += side
        tried += abs(column - start)
    return best, tried


@helper
def _fall(well: Well, start: int) -> tuple[int, int]:
    """As `drop`, and the columns tried."""
    best, tried = _gap_in_course(well, start) if well[TOP, start] > well[STONE, start] else (start, 0)
    if best == start:
        for side in range(-1, 2, 2):
            column = start + side
            while 0 <= column < well.shape[1] and well[TOP, column] <= well[TOP, column - side]:
                best = column if _better(well, start, column, best) else best
                column += side
            tried += abs(column - start)
            if not 0 <= column < well.shape[1]:
                return column, tried
    well[TOP, best] += 1
    return best, tried


@brief_kernel
def drop(well: Well, start: int) -> int:
    """One measure. Gives the column where it rests, or that of the shaft that takes it."""
    return _fall(well, start)[0]


@brief_kernel
def jar(well: Well, column: int) -> bool:
    """Whether any measure stayed."""
    kept = False
    for _ in range(JAR):
        kept |= 0 <= drop(well, column) < well.shape[1]
    return kept


@brief_kernel
def settle(well: Well, first_row: int) -> None:
    """The water under `first_row` must be at rest, and so would only be put back where it is."""
    highest = tried = 0
    for column in range(well.shape[1]):
        top = well[LIFTED, column] = well[TOP, column]
        highest = max(highest, top if top > well[STONE, column] else 0)
        well[TOP, column] = min(top, max(well[STONE, column], first_row))
    for row in range(first_row, highest):
        tried += well.shape[1]
        for column in range(well.shape[1]):
            if well[STONE, column] <= row < well[LIFTED, column]:
                tried += _fall(well, column)[1]
    well[WORK, 0] += tried


@brief_kernel
def cut(well: Well, column: int) -> None:
    """Lower a slab, and its water with it."""
    course = well[STONE, column]
    while column > 0 and well[STONE, column - 1] == course:
        column -= 1
    while column < well.shape[1] and well[STONE, column] == course:
        well[STONE, column] -= 1
        well[TOP, column] -= 1
        column += 1


@brief_kernel
def chisel(well: Well, column: int) -> None:
    cut(well, column)
    settle(well, well[STONE, column])


def to_well(chamber: Chamber) -> Well:
    tops = chamber.tops
    return np.array([chamber.stone, tops, tops, (0,) * len(tops)], np.int64)


def from_well(like: Chamber, well: Well, spent: tuple[int, int] | None = None) -> Chamber:
    stone, tops = well[:LIFTED].tolist()
    water = tuple(map(int.__sub__, tops, stone))
    return Chamber(like.height, tuple(stone), water, like.seeds, like.jars, like.chisels, spent or like.spent)
