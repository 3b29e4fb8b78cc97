"""How many tools a chamber needs at least. docs/contribute/solvers.md gives the reasons."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.aequor.flow import JAR, STONE, TOP, WORK, Well
from ...core.runtime.kernels import helper
from ..search.layered import ENOUGH


class Marks(NamedTuple):
    seeds: NDArray[np.int64]  # (n, 2): column and row
    needed: NDArray[np.int64]  # scratch, by column: the top that it must reach
    steps: NDArray[np.int64]  # scratch, by row and one more


class Needs(NamedTuple):
    chisels: int
    jars: int
    lacking: int  # required cells that are dry
    excess: int  # measures over the seeds


@helper
def mark_needed(well: Well, marks: Marks) -> bool:
    """Fill in `marks.needed`, from the stone alone. False if no water could open every seed, now or after any cuts."""
    width, alive, tried = well.shape[1], True, 0
    for column in range(width):
        marks.needed[column] = well[STONE, column]
    for seed in range(len(marks.seeds)):
        own, row = marks.seeds[seed, 0], marks.seeds[seed, 1]
        for side in range(-1, 2, 2):
            column = own + side
            while 0 <= column < width and well[STONE, column] <= row:
                marks.needed[column] = max(marks.needed[column], row)
                column += side
            alive &= 0 <= column < width
            tried += abs(column - own)
        marks.needed[own] = max(marks.needed[own], row + 1)
    for seed in range(len(marks.seeds)):
        alive &= marks.needed[marks.seeds[seed, 0]] == marks.seeds[seed, 1] + 1
    well[WORK, 0] += tried
    return alive


@helper
def needs(well: Well, marks: Marks) -> Needs:
    """The marks must be those of this stone."""
    deepest = excess = lacking = 0
    for seed in range(len(marks.seeds)):
        own, row = marks.seeds[seed, 0], marks.seeds[seed, 1]
        over = max(0, well[TOP, own] - row - 1)
        deepest, excess = max(deepest, over), excess + over
    for row in range(len(marks.steps)):
        marks.steps[row] = 0
    for column in range(well.shape[1]):
        marks.steps[marks.needed[column]] += 1
        marks.steps[well[TOP, column]] -= 1
        lacking += max(0, marks.needed[column] - well[TOP, column])
    in_row = above = short = 0  # required cells less wet ones: in one row, from it up, and the most of those
    for row in range(len(marks.steps) - 1, 0, -1):
        in_row += marks.steps[row]
        above += in_row
        short = max(short, above)
    return Needs(deepest, (short + JAR - 1) // JAR, lacking, excess)


@helper
def fewest_moves(need: Needs, jars: int, chisels: int) -> int:
    """The lesser of two bounds, for plans with no cut and with at least one; ENOUGH if these tools can't win."""
    if need.chisels > chisels or need.jars > jars:
        return ENOUGH
    uncut = (need.lacking + JAR - 1) // JAR
    fewest = uncut if need.chisels == 0 and uncut <= jars else ENOUGH
    return min(fewest, max(need.chisels, 1) + need.jars) if chisels else fewest
