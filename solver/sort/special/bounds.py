"""A lower bound on the moves left. It is 0 only at a win, and no move lowers it by more than 1.

Whatever lies above a tube's bottom run has to move: a move for each run in water, for each unit with
balls. So has each bottom run of a colour beyond the tubes that the colour will fill; the longest stay.
"""

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import helper
from ..standard.stacks import BORDERS, BOTTOM, COLOUR, FILLS, FLOOR, Stacks, after_giving, after_taking, run_length


@helper
def above_bottom(stacks: Stacks, code: int) -> int:
    stack = code >> stacks.bits
    if stacks.whole_runs or stack <= stacks.colours:
        return stacks.table[stack, BORDERS]
    return stacks.table[stack, FLOOR] + run_length(stacks, code) - run_length(stacks, stacks.table[stack, BOTTOM])


@helper
def _sum_of_least(lengths: NDArray[np.int64], wanted: int) -> int:
    """Of that many lengths. It takes a pass for each length that differs, where a sort would take one for each tube."""
    total = done = 0
    while wanted:
        least, times = 2**62, 0
        for index in range(len(lengths)):
            if done < lengths[index] <= least:
                least, times = lengths[index], times + 1 if lengths[index] == least else 1
        times = min(times, wanted)
        total, wanted, done = total + times * least, wanted - times, least
    return total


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
    return _sum_of_least(scratch[:count], leaving)


@helper
def whole_bound(stacks: Stacks, codes: NDArray[np.int64], scratch: NDArray[np.int64]) -> int:
    bound = 0
    for tube in range(len(codes)):
        bound += above_bottom(stacks, codes[tube])
    for colour in range(1, stacks.colours + 1):
        bound += surplus(stacks, codes, colour, scratch)
    return bound


@helper
def bound_change(
    stacks: Stacks, codes: NDArray[np.int64], source: int, target: int, quantity: int, scratch: NDArray[np.int64]
) -> int:
    giver, taker = codes[source], codes[target]
    gave, took = after_giving(stacks, giver, quantity), after_taking(stacks, giver, taker, quantity)
    change = above_bottom(stacks, gave) + above_bottom(stacks, took)
    change -= above_bottom(stacks, giver) + above_bottom(stacks, taker)
    if giver >> stacks.bits <= stacks.colours or taker >> stacks.bits <= stacks.colours:  # a bottom run changes
        colour = stacks.table[giver >> stacks.bits, COLOUR]
        change -= surplus(stacks, codes, colour, scratch)
        codes[source], codes[target] = gave, took
        change += surplus(stacks, codes, colour, scratch)
        codes[source], codes[target] = giver, taker
    return change
