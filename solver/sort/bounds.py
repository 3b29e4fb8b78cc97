"""A lower bound on the moves left. It is 0 only at a win, and no move lowers it by more than 1.

Whatever lies above a tube's bottom run has to move: a move for each run in water, for each unit with
balls. So has each bottom run of a colour beyond the tubes that the colour will fill; the longest stay.
"""

import numpy as np
from numpy.typing import NDArray

from ...core.kernels import helper
from .stacks import BORDERS, BOTTOM, FILLS, FLOOR, Stacks, run_length, sort_codes


@helper
def above_bottom(stacks: Stacks, code: int) -> int:
    stack = code >> stacks.bits
    if stacks.whole_runs or stack <= stacks.colours:
        return stacks.table[stack, BORDERS]
    return stacks.table[stack, FLOOR] + run_length(stacks, code) - run_length(stacks, stacks.table[stack, BOTTOM])


@helper
def surplus(stacks: Stacks, codes: NDArray[np.int64], colour: int, scratch: NDArray[np.int64]) -> int:
    count = 0
    for tube in range(len(codes)):
        stack = codes[tube] >> stacks.bits
        bottom = stacks.table[stack, BOTTOM] if stack > stacks.colours else codes[tube]
        if bottom >> stacks.bits == colour:
            scratch[count] = run_length(stacks, bottom)
            count += 1
    leaving = count - stacks.table[colour, FILLS]
    if leaving <= 0:
        return 0
    if stacks.whole_runs:
        return leaving
    sort_codes(scratch, count)
    units = 0
    for index in range(leaving):
        units += scratch[index]
    return units
