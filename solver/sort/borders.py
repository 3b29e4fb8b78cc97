"""Whether a position can be won, without searching moves (Ito et al., Sorting Balls and Water, FUN 2022).

Only each tube's highest border matters, in both modes. The units above the borders, and those of tubes
with no border, are loose: they can be shifted between all the places that take them. A colour's
*excess* is its loose units less the room above the borders of the tubes that it tops, and it needs a
borderless tube for each `capacity` of excess. A tube's top border can go if there are enough such tubes
without counting the room in that tube. A position can be won exactly when all the borders can go.

This searches the orders of removal depth first, and remembers the fate of each table of borders.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.kernels import brief_kernel, helper, kernel
from ..budget import Meter
from ..states import EXHAUSTED, FOUND, FULL, PAUSED, SLICE, WORD_BITS, Arena, States, add, is_full, slot_of
from .stacks import BORDERS, COLOUR, FLOOR, UNDER, Stacks, run_length

# The entries of `Walk.totals`
_NEEDED, _BORDERLESS, _DEPTH, _NEXT = 0, 1, 2, 3
# The columns of `Walk.trail`
_TUBE, _STACK, _STATE = 0, 1, 2
_ALIVE = 0  # the one column of the memo's notes


class Walk(NamedTuple):
    """The table of borders that the search stands on, and the way back to where it began."""

    tops: NDArray[np.int64]  # (tubes,): each tube's stack
    excess: NDArray[np.int64]  # (colours + 1,)
    key: NDArray[np.int64]  # (words,): how many tubes have each bordered stack, so tube order is lost
    counters: NDArray[np.int64]  # (stacks, 2): the word of the key that counts a stack, and one in that field
    trail: NDArray[np.int64]  # (borders + 1, 3)
    totals: NDArray[np.int64]  # (4,)


@helper
def _tubes_for(stacks: Stacks, excess: int) -> int:
    return (excess + stacks.capacity - 1) // stacks.capacity if excess > 0 else 0


@helper
def _add_excess(stacks: Stacks, walk: Walk, colour: int, units: int) -> None:
    before = walk.excess[colour]
    walk.excess[colour] = before + units
    walk.totals[_NEEDED] += _tubes_for(stacks, before + units) - _tubes_for(stacks, before)


@helper
def _count(stacks: Stacks, walk: Walk, stack: int, sign: int, loose: int) -> None:
    """Count a tube with this stack in (+1) or out (-1), along with some loose units of its colour."""
    if stack > stacks.colours:
        loose -= stacks.capacity - stacks.table[stack, FLOOR]
        walk.key[walk.counters[stack, 0]] += sign * walk.counters[stack, 1]
    else:
        walk.totals[_BORDERLESS] += sign
    _add_excess(stacks, walk, stacks.table[stack, COLOUR], sign * loose)


@helper
def _cross(stacks: Stacks, walk: Walk, tube: int, stack: int, sign: int) -> None:
    """Remove the top border of a tube that has this stack (+1), or put it back (-1)."""
    under = stacks.table[stack, UNDER]
    _count(stacks, walk, stack, -sign, 0)
    _count(stacks, walk, under >> stacks.bits, sign, run_length(stacks, under))
    walk.tops[tube] = under >> stacks.bits if sign > 0 else stack


@helper
def _removable(stacks: Stacks, walk: Walk, stack: int) -> bool:
    if stack <= stacks.colours:
        return False
    colour: int = stacks.table[stack, COLOUR]
    excess = walk.excess[colour]
    more = _tubes_for(stacks, excess + stacks.capacity - stacks.table[stack, FLOOR]) - _tubes_for(stacks, excess)
    return walk.totals[_NEEDED] + more <= walk.totals[_BORDERLESS]


@helper
def is_unbordered(walk: Walk) -> bool:
    return walk.totals[_BORDERLESS] == len(walk.tops)


@helper
def is_tight(walk: Walk) -> bool:
    """No borderless tube is to spare. Otherwise any border can go."""
    return walk.totals[_NEEDED] >= walk.totals[_BORDERLESS]


@brief_kernel
def begin(stacks: Stacks, walk: Walk, codes: NDArray[np.int64]) -> None:
    """Stand on the position with these codes."""
    for colour in range(len(walk.excess)):
        walk.excess[colour] = 0
    for word in range(len(walk.key)):
        walk.key[word] = 0
    walk.totals[_NEEDED] = walk.totals[_BORDERLESS] = walk.totals[_DEPTH] = walk.totals[_NEXT] = 0
    for tube in range(len(codes)):
        walk.tops[tube] = codes[tube] >> stacks.bits
        _count(stacks, walk, walk.tops[tube], 1, run_length(stacks, codes[tube]))


@kernel
def probe(stacks: Stacks, walk: Walk, memo: States, work: int) -> int:
    """FOUND if the position can be won, EXHAUSTED if not. `memo` serves any position of the level."""
    tubes, depth, tube = len(walk.tops), walk.totals[_DEPTH], walk.totals[_NEXT]
    while work > 0:
        work -= tubes + len(walk.key)
        if tube == 0:  # just arrived
            slot = slot_of(memo, walk.key)
            state = memo.slots[slot] - 1
            if is_unbordered(walk) or (state >= 0 and memo.notes[state, _ALIVE]):
                for step in range(depth):
                    memo.notes[walk.trail[step, _STATE], _ALIVE] = 1
                return FOUND
            if state >= 0:
                tube = tubes
            elif is_full(memo):
                break
            else:
                # Noted as dead until shown alive. Borders only go, so no table on the trail is met again.
                walk.trail[depth, _STATE] = state = add(memo, slot, walk.key)
                memo.notes[state, _ALIVE] = 0
        while tube < tubes and not _removable(stacks, walk, walk.tops[tube]):
            tube += 1
        sign = 1 if tube < tubes else -1
        if sign > 0:
            walk.trail[depth, _TUBE], walk.trail[depth, _STACK] = tube, walk.tops[tube]
        elif depth == 0:
            return EXHAUSTED
        step = depth if sign > 0 else depth - 1
        _cross(stacks, walk, walk.trail[step, _TUBE], walk.trail[step, _STACK], sign)
        depth, tube = depth + sign, 0 if sign > 0 else walk.trail[step, _TUBE] + 1
    walk.totals[_DEPTH], walk.totals[_NEXT] = depth, tube
    return FULL if work > 0 or is_full(memo) else PAUSED


@brief_kernel
def _lay_out(stacks: Stacks, codes: NDArray[np.int64], counters: NDArray[np.int64]) -> tuple[int, int]:
    """Give each bordered stack a field wide enough to count its tubes. Returns the words and borders."""
    borders = 0
    for tube in range(len(codes)):
        stack = codes[tube] >> stacks.bits
        borders += stacks.table[stack, BORDERS]
        while stack > stacks.colours:
            counters[stack, 1] += 1
            stack = stacks.table[stack, UNDER] >> stacks.bits
    word = shift = 0
    for stack in range(stacks.colours + 1, len(counters)):
        width = 1
        while counters[stack, 1] >> width:
            width += 1
        if shift + width > WORD_BITS:
            word, shift = word + 1, 0
        counters[stack, 0], counters[stack, 1] = word, 1 << shift
        shift += width
    return word + 1, borders


def new_walk(stacks: Stacks, codes: NDArray[np.int64]) -> Walk:
    """Room to walk from this position, or from any that play can reach from it."""
    counters = np.zeros((len(stacks.table), 2), np.int64)
    words, borders = _lay_out(stacks, codes, counters)
    tops, excess, key, totals = (np.empty(size, np.int64) for size in (len(codes), stacks.colours + 1, words, 4))
    return Walk(tops, excess, key, counters, np.empty((borders + 1, 3), np.int64), totals)


def winnable(stacks: Stacks, codes: NDArray[np.int64], meter: Meter) -> bool:
    walk = new_walk(stacks, codes)
    begin(stacks, walk, codes)
    arena = Arena(len(walk.key), 1, meter)
    while not arena.finished(outcome := probe(stacks, walk, arena.states, SLICE)):
        pass
    return outcome == FOUND
