"""Whether a position can be won, without searching moves (Ito et al., Sorting Balls and Water, FUN 2022).

Only each tube's highest border matters, in both modes. The units above the borders, and those of tubes
with no border, are loose: they can be shifted between all the places that take them. A colour's
*excess* is its loose units less the room above the borders of the tubes that it tops, and it needs a
borderless tube for each `capacity` of excess. A tube's top border can go if there are enough such tubes
without counting the room in that tube. A position can be won exactly when all the borders can go.

This searches the orders of removal depth first, and remembers which tables of borders can be won. A colour's *spare* is
the room that its runs above borders could ever offer, less the units that would need it. Once that is negative, a
colour that fills one tube needs one for good. Removing its borders then costs nothing, so no other order is tried.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import brief_kernel, helper, kernel, wide
from ...search.budget import Meter
from ...search.states import EXHAUSTED, FOUND, FULL, PAUSED, SLICE, WORD_BITS, Arena, States, add, is_full, slot_of
from .stacks import BORDERS, COLOUR, FILLS, FLOOR, UNDER, Stacks, run_length

# The entries of `Walk.totals`
_NEEDED, _BORDERLESS, _DEPTH, _NEXT = 0, 1, 2, 3
# The columns of `Walk.trail`
_TUBE, _STACK, _STATE, _THEN = range(4)  # _THEN is the tube to try next on coming back
_ALIVE = 0  # the one column of the memo's notes
_SLICE_WORK, _STACK_WORK = 3 * SLICE, 50


class Walk(NamedTuple):
    """The search's current table of borders, and the removals that led to it."""

    tops: NDArray[np.int64]  # (tubes,): each tube's stack
    margins: NDArray[np.int64]  # (colours + 1,): the room in the tubes that a colour needs, less its excess
    needs: NDArray[np.int64]  # (colours + 1,): those tubes
    spare: NDArray[np.int64]  # (colours + 1,)
    key: NDArray[np.int64]  # (words,): how many tubes have each bordered stack, so tube order is lost
    counters: NDArray[np.int64]  # (stacks, 2): the word of the key that counts a stack, and one in that field
    trail: NDArray[np.int64]  # (borders + 1, 4)
    totals: NDArray[np.int64]  # (4,)


@helper
def _add_excess(stacks: Stacks, walk: Walk, colour: int, units: int) -> None:
    """Add up to one tube's capacity to a colour's excess, and update how many tubes it needs."""
    margin = walk.margins[colour] - units
    more = (margin < 0) - (margin >= stacks.capacity and walk.needs[colour] > 0)
    walk.margins[colour] = margin + more * stacks.capacity
    walk.needs[colour] += more
    walk.totals[_NEEDED] += more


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
def _change_border(stacks: Stacks, walk: Walk, tube: int, stack: int, sign: int) -> None:
    """Remove the top border of a tube that has this stack (+1), or put it back (-1)."""
    under = stacks.table[stack, UNDER]
    _count(stacks, walk, stack, -sign, wide(0))
    _count(stacks, walk, under >> stacks.bits, sign, run_length(stacks, under))
    walk.spare[stacks.table[stack, COLOUR]] -= sign * (stacks.capacity - stacks.table[stack, FLOOR])
    if under >> stacks.bits <= stacks.colours:
        walk.spare[under >> stacks.bits] -= sign * run_length(stacks, under)
    walk.tops[tube] = under >> stacks.bits if sign > 0 else stack


@helper
def _next_border(stacks: Stacks, walk: Walk, first: int) -> tuple[int, int]:
    """A tube from this one on whose border can go, or their number if there is none; and the tube to try after it."""
    tubes = found = len(walk.tops)
    roomy = walk.totals[_NEEDED] < walk.totals[_BORDERLESS]
    for tube in range(first, tubes):
        stack = walk.tops[tube]
        if stack > stacks.colours:
            colour = stacks.table[stack, COLOUR]
            if walk.spare[colour] < 0:
                return tube, tubes
            if found == tubes and (roomy or stacks.capacity - stacks.table[stack, FLOOR] <= walk.margins[colour]):
                found = tube
                if first:
                    break
    return found, found + 1


@helper
def is_unbordered(walk: Walk) -> bool:
    return walk.totals[_BORDERLESS] == len(walk.tops)


@helper
def is_tight(walk: Walk) -> bool:
    """No borderless tube is to spare. Otherwise any border can go."""
    return walk.totals[_NEEDED] >= walk.totals[_BORDERLESS]


@brief_kernel
def begin(stacks: Stacks, walk: Walk, codes: NDArray[np.int64]) -> None:
    """Start the search at the position with these codes."""
    for colour in range(stacks.colours + 1):
        walk.margins[colour] = walk.needs[colour] = 0
        walk.spare[colour] = -stacks.capacity if stacks.table[colour, FILLS] == 1 else 2**40
    for word in range(len(walk.key)):
        walk.key[word] = 0
    walk.totals[_NEEDED] = walk.totals[_BORDERLESS] = walk.totals[_DEPTH] = walk.totals[_NEXT] = 0
    for tube in range(len(codes)):
        code = codes[tube]
        stack = walk.tops[tube] = code >> stacks.bits
        _count(stacks, walk, stack, wide(1), run_length(stacks, code))
        while stack > stacks.colours:
            walk.spare[stacks.table[stack, COLOUR]] += stacks.capacity - stacks.table[stack, FLOOR]
            code = stacks.table[stack, UNDER]
            stack = code >> stacks.bits
            walk.spare[min(stack, stacks.colours)] += run_length(stacks, code) * (stack <= stacks.colours)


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
        tube, then = _next_border(stacks, walk, tube)
        sign = 1 if tube < tubes else -1
        if sign > 0:
            walk.trail[depth, _TUBE], walk.trail[depth, _STACK], walk.trail[depth, _THEN] = tube, walk.tops[tube], then
        elif depth == 0:
            return EXHAUSTED
        step = depth if sign > 0 else depth - 1
        _change_border(stacks, walk, walk.trail[step, _TUBE], walk.trail[step, _STACK], sign)
        depth, tube = depth + sign, 0 if sign > 0 else walk.trail[step, _THEN]
    walk.totals[_DEPTH], walk.totals[_NEXT] = depth, tube
    return FULL if work > 0 or is_full(memo) else PAUSED


@brief_kernel
def assign_counters(stacks: Stacks, codes: NDArray[np.int64], counters: NDArray[np.int64]) -> tuple[int, int]:
    """Give each bordered stack a field wide enough to count its tubes. Returns the words and borders."""
    borders = 0
    for stack in range(len(stacks.table)):
        counters[stack, 1] = 0
    for tube in range(len(codes)):
        stack = codes[tube] >> stacks.bits
        borders += stacks.table[stack, BORDERS]
        while stack > stacks.colours:
            counters[stack, 1] += 1
            stack = stacks.table[stack, UNDER] >> stacks.bits
    word = shift = 0
    for stack in range(stacks.colours + 1, len(stacks.table)):
        width = 1
        while counters[stack, 1] >> width:
            width += 1
        if shift + width > WORD_BITS:
            word, shift = word + 1, 0
        counters[stack, 0], counters[stack, 1] = word, 1 << shift
        shift += width
    return word + 1, borders


def new_walk(stacks: Stacks, codes: NDArray[np.int64]) -> Walk:
    """Arrays for a search from this position, or from any that play can reach from it."""
    counters = np.empty((len(stacks.table), 2), np.int64)
    return blank_walk(len(codes), stacks.colours, counters, *assign_counters(stacks, codes, counters))


def blank_walk(tubes: int, colours: int, counters: NDArray[np.int64], words: int, borders: int) -> Walk:
    margins, needs, spare = np.empty((3, colours + 1), np.int64)
    tops, key, totals = np.empty(tubes, np.int64), np.empty(words, np.int64), np.empty(4, np.int64)
    return Walk(tops, margins, needs, spare, key, counters, np.empty((borders + 1, 4), np.int64), totals)


def order_of(walk: Walk, borders: int) -> NDArray[np.int64]:
    """The tubes whose top borders went one after another, in a first probe that was FOUND."""
    return walk.trail[:borders, _TUBE]


def winning_order(stacks: Stacks, codes: NDArray[np.int64], meter: Meter) -> NDArray[np.int64] | None:
    """The tubes whose top borders go one after another; None if the position can't be won."""
    walk = new_walk(stacks, codes)
    begin(stacks, walk, codes)
    meter.spend(_STACK_WORK * (len(walk.trail) + len(stacks.table) + len(codes)))
    arena = Arena(len(walk.key), 1, meter)
    outcome = arena.run(lambda memo: probe(stacks, walk, memo, SLICE), lambda end: _SLICE_WORK if end == PAUSED else 0)
    return order_of(walk, len(walk.trail) - 1) if outcome == FOUND else None
