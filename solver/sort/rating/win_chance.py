"""The chance that the random player wins a standard level, even where that is one in a billion.

The chance of a position that the border table shows to be lost is dropped from the crowd. That of a position with no
border is won, since nothing can go wrong any more.
"""

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import brief_kernel, helper, kernel
from ...search.budget import Meter
from ...search.states import EXHAUSTED, FOUND, FULL, PAUSED, SLICE, Arena, States, add, pack, slot_of, unpack
from ..standard.borders import Walk, begin, is_tight, is_unbordered, new_walk, probe
from ..standard.stacks import Stacks, key_shape, pour, room_in, run_length, sort_codes
from .random_player import picked
from .weighted_positions import (
    CHANCE,
    INDEX,
    PLAYING,
    PROBING,
    ROUNDS_LEFT,
    SIFTING,
    SIZE,
    WON,
    WORK_LEFT,
    Crowd,
    Reached,
    WinChance,
    new_crowd,
    result,
    thin,
)

MOVES_PER_UNIT = 200  # whoever has not won after this many moves for each unit on the board has lost

_TUBE_WORK = 4  # the kernel counts the tubes that it reads
_MEMO_FULL = 4  # an outcome, beside those in `states`
_FRESH_TABLE = 1  # the second column of `Reached.facts`: a border has just gone, so the position may be won or lost
# The rows of `Crowd.codes`
_NOW, _CHILD, _TAKERS = 0, 1, 2


@helper
def _choices(stacks: Stacks, crowd: Crowd) -> tuple[int, int]:
    """List the tubes with room. Gives their number, and the number of the player's choices."""
    now, takers, choices = crowd.codes[_NOW], 0, 0
    for target in range(len(now)):
        if room_in(stacks, now[target]):
            crowd.codes[_TAKERS, takers] = target
            takers += 1
            for source in range(len(now)):
                choices += source != target and picked(stacks, now[source], now[target]) > 0
    return takers, choices


@helper
def _reach(stacks: Stacks, crowd: Crowd, reached: Reached, source: int, target: int, quantity: int) -> int:
    """The number of the position after this move, which is added with no chance if it is new."""
    now, child, key = crowd.codes[_NOW], crowd.codes[_CHILD], crowd.keys[len(crowd.keys) - 1]
    for tube in range(len(now)):
        child[tube] = now[tube]
    pour(stacks, child, source, target, quantity)
    sort_codes(child, len(child))
    pack(child, crowd.width, key)
    slot = slot_of(reached.states, key)
    state = reached.states.slots[slot] - 1
    if state < 0:
        state = add(reached.states, slot, key)
        crossed = now[source] >> stacks.bits > stacks.colours and quantity == run_length(stacks, now[source])
        reached.facts[state, CHANCE], reached.facts[state, _FRESH_TABLE] = 0.0, crossed
    return state


@helper
def _spread(stacks: Stacks, crowd: Crowd, reached: Reached, index: int) -> int:
    """Share one position's chance among its moves. Gives its passes over the tubes, or -1 for lack of room."""
    now = crowd.codes[_NOW]
    unpack(crowd.keys[index], crowd.width, now)
    takers, choices = _choices(stacks, crowd)
    if reached.states.size[0] + choices > len(reached.facts):
        return -1
    passes = 2 + 2 * takers
    for source in range(len(now)):
        state = taker = -1
        for entry in range(takers):
            target = crowd.codes[_TAKERS, entry]
            quantity = picked(stacks, now[source], now[target]) if source != target else 0
            if quantity:
                if now[target] != taker:
                    state, taker = _reach(stacks, crowd, reached, source, target, quantity), now[target]
                    passes += 3
                reached.facts[state, CHANCE] += crowd.chances[index] / choices
    return passes


@kernel
def _flow(stacks: Stacks, crowd: Crowd, reached: Reached, walk: Walk, memo: States, work: int) -> int:
    """FOUND once the crowd is gone, EXHAUSTED at the move limit."""
    cursor, now = crowd.cursor, crowd.codes[_NOW]
    while work > 0:
        index = cursor[INDEX]
        if not cursor[SIFTING]:
            if index == cursor[SIZE]:
                cursor[INDEX], cursor[SIFTING] = 0, 1
                continue
            passes = _spread(stacks, crowd, reached, index)
            if passes < 0:
                return FULL
            work -= passes * len(now)
        elif index == reached.states.size[0]:
            thin(crowd, reached)
            cursor[INDEX], cursor[SIFTING], cursor[ROUNDS_LEFT] = 0, 0, cursor[ROUNDS_LEFT] - 1
            if cursor[SIZE] == 0 or cursor[ROUNDS_LEFT] == 0:
                return EXHAUSTED if cursor[SIZE] else FOUND
            work -= len(reached.facts) // 8
            continue
        elif reached.facts[index, _FRESH_TABLE]:
            if not cursor[PROBING]:
                unpack(reached.states.keys[index], crowd.width, now)
                begin(stacks, walk, now)
            if is_unbordered(walk) and not cursor[PROBING]:
                crowd.sums[WON] += reached.facts[index, CHANCE]
                crowd.sums[PLAYING] -= reached.facts[index, CHANCE]
                reached.facts[index, CHANCE] = 0.0
            # With a tube to spare the test is slow and seldom fails. A lost game gets tight soon enough.
            elif cursor[PROBING] or is_tight(walk):
                fate = probe(stacks, walk, memo, 2000 + 4 * len(now))
                cursor[PROBING] = fate < FOUND
                if fate == FULL:
                    return _MEMO_FULL
                if fate == PAUSED:
                    work -= 2000 + 4 * len(now)
                    continue
                if fate == EXHAUSTED:
                    reached.facts[index, CHANCE] = 0.0
            work -= 4 * len(now) + len(walk.trail)
        cursor[INDEX] = index + 1
    cursor[WORK_LEFT] = work
    return PAUSED


@brief_kernel
def _start(crowd: Crowd) -> None:
    pack(crowd.codes[_NOW], crowd.width, crowd.keys[0])


def win_chance(stacks: Stacks, codes: NDArray[np.int64], playouts: int, seed: int, meter: Meter) -> WinChance:
    """For a position that can be won."""
    walk = new_walk(stacks, codes)
    if len(walk.trail) == 1:  # no border
        return WinChance(1.0, exact=True)
    width, words = key_shape(stacks, len(codes))
    crowd = new_crowd(playouts, seed, MOVES_PER_UNIT * stacks.capacity * len(codes), len(codes), width, words)
    crowd.codes[_NOW] = np.sort(codes)
    _start(crowd)
    ahead, memo = Arena(words, 4, meter), Arena(len(walk.key), 1, meter)
    while True:
        reached = Reached(ahead.states, ahead.states.notes.view(np.float64))
        outcome = _flow(stacks, crowd, reached, walk, memo.states, 2 * SLICE)
        memo.finished(FULL if outcome == _MEMO_FULL else FOUND)
        work = _TUBE_WORK * (2 * SLICE - int(crowd.cursor[WORK_LEFT])) if outcome == PAUSED else 0
        if ahead.finished(outcome, work):
            return result(crowd, outcome)
