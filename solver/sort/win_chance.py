"""The chance that the random player wins, even where that is one in a billion.

Instead of playing games one at a time, this moves a *crowd* of positions forward together, each with the
chance of being in it. In a round every position shares its chance among all its moves, and equal
positions merge. The chance of a position that the border table shows to be lost is dropped; that of a
position with no border is won, since nothing can go wrong any more.

While the crowd fits its limit, the result is exact. When it does not, the likeliest positions stay as
they are, and a systematic sample of the others takes over their total. That keeps the estimate unbiased,
and the crowd stays full however little chance is left.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.dice import seed_from
from ...core.kernels import brief_kernel, helper, kernel
from ..budget import Meter
from ..states import EXHAUSTED, FOUND, FULL, PAUSED, SLICE, Arena, States, add, slot_of
from .borders import Walk, begin, is_tight, is_unbordered, new_walk, probe
from .keys import key_shape, pack, unpack
from .random_player import picked
from .stacks import Stacks, pour, room_in, run_length, sort_codes

MOVES_PER_UNIT = 200  # whoever has not won after this many moves for each unit on the board has lost

_CROWD_PER_PLAYOUT = 2
_NEGLIGIBLE = 1e-9  # of the chance already won
_MODULUS = 2**31 - 1  # of the Lehmer generator that places each sample
_MEMO_FULL = 4  # an outcome, beside those in `states`
# The entries of `Crowd.cursor`. _INDEX is the next position to spread or, from 0 again, to sift.
_SIZE, _INDEX, _SIFTING, _PROBING, _ROUNDS_LEFT, _THINNED, _DICE = range(7)
# The entries of `Crowd.sums`: the chance won, the chance in play, and the share lately lost in a round
_WON, _PLAYING, _RISK = 0, 1, 2
# The columns of `Reached.facts`
_CHANCE, _FRESH_TABLE = 0, 1
# The rows of `Crowd.codes`
_NOW, _CHILD, _TAKERS = 0, 1, 2


class Crowd(NamedTuple):
    keys: NDArray[np.int64]  # (limit + 1, words); the last row is scratch
    chances: NDArray[np.float64]  # (limit,)
    sums: NDArray[np.float64]  # (3,)
    cursor: NDArray[np.int64]  # (7,)
    codes: NDArray[np.int64]  # (3, tubes)
    width: int


class Reached(NamedTuple):
    """The positions one move on from the crowd."""

    states: States
    facts: NDArray[np.float64]  # (room, 2): the states' notes, seen as floats


class WinChance(NamedTuple):
    chance: float
    exact: bool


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
        reached.facts[state, _CHANCE], reached.facts[state, _FRESH_TABLE] = 0.0, crossed
    return state


@helper
def _spread(stacks: Stacks, crowd: Crowd, reached: Reached, index: int) -> int:
    """Share one position's chance among its moves. Gives their number, or -1 for lack of room."""
    now = crowd.codes[_NOW]
    unpack(crowd.keys[index], crowd.width, now)
    takers, choices = _choices(stacks, crowd)
    if reached.states.size[0] + choices > len(reached.facts):
        return -1
    for source in range(len(now)):
        state = taker = -1
        for entry in range(takers):
            target = crowd.codes[_TAKERS, entry]
            quantity = picked(stacks, now[source], now[target]) if source != target else 0
            if quantity:
                if now[target] != taker:
                    state, taker = _reach(stacks, crowd, reached, source, target, quantity), now[target]
                reached.facts[state, _CHANCE] += crowd.chances[index] / choices
    return choices


@helper
def _bar(crowd: Crowd, reached: Reached) -> float:
    """The chance under which a reached position is only sampled; 0 while all is exact."""
    sums, limit = crowd.sums, len(crowd.chances)
    total, living = 0.0, 0
    for state in range(reached.states.size[0]):
        total += reached.facts[state, _CHANCE]
        living += reached.facts[state, _CHANCE] > 0
    lost = 1 - total / (sums[_PLAYING] + 1e-300)
    sums[_PLAYING], sums[_RISK] = total, 0.75 * sums[_RISK] + 0.25 * (lost if lost > 0 else 0.0)
    crowd.cursor[_THINNED] |= living > limit
    if not crowd.cursor[_THINNED]:
        return 0.0
    # Sampling adds error only where games are being lost, so calm stretches get a smaller crowd.
    # Counting the chance already won shrinks it further as little is left to decide.
    wanted = 0.1 + np.sqrt(3 * sums[_RISK])
    return (total + sums[_WON]) / ((limit - 1) * (wanted if wanted < 1 else 1.0))


@helper
def _thin(crowd: Crowd, reached: Reached) -> None:
    """Make the reached positions the crowd, and empty `reached` for the next round."""
    cursor, facts, count, bar = crowd.cursor, reached.facts, reached.states.size[0], _bar(crowd, reached)
    light = 0.0
    for state in range(count):
        light += facts[state, _CHANCE] if facts[state, _CHANCE] < bar else 0.0
    share = light / np.ceil(light / bar) if light > 0 else 0.0
    cursor[_DICE] = cursor[_DICE] * 48271 % _MODULUS
    gathered, size = share * cursor[_DICE] / _MODULUS, 0
    for state in range(count if crowd.sums[_PLAYING] > _NEGLIGIBLE * crowd.sums[_WON] else 0):
        chance = facts[state, _CHANCE]
        if chance < bar:
            gathered += chance
            chance = share * np.floor(gathered / share) if chance > 0 else 0.0
            gathered -= chance
        if chance > 0 and size < len(crowd.chances):
            for word in range(crowd.keys.shape[1]):
                crowd.keys[size, word] = reached.states.keys[state, word]
            crowd.chances[size] = chance
            size += 1
    for slot in range(len(reached.states.slots)):
        reached.states.slots[slot] = 0
    cursor[_SIZE], reached.states.size[0] = size, 0


@kernel
def _flow(stacks: Stacks, crowd: Crowd, reached: Reached, walk: Walk, memo: States, work: int) -> int:
    """FOUND once the crowd is gone, EXHAUSTED at the move limit."""
    cursor, now = crowd.cursor, crowd.codes[_NOW]
    while work > 0:
        index = cursor[_INDEX]
        if not cursor[_SIFTING]:
            if index == cursor[_SIZE]:
                cursor[_INDEX], cursor[_SIFTING] = 0, 1
                continue
            choices = _spread(stacks, crowd, reached, index)
            if choices < 0:
                return FULL
            work -= (2 + choices) * len(now)
        elif index == reached.states.size[0]:
            _thin(crowd, reached)
            cursor[_INDEX], cursor[_SIFTING], cursor[_ROUNDS_LEFT] = 0, 0, cursor[_ROUNDS_LEFT] - 1
            if cursor[_SIZE] == 0 or cursor[_ROUNDS_LEFT] == 0:
                return EXHAUSTED if cursor[_SIZE] else FOUND
            work -= len(reached.facts) // 8
            continue
        elif reached.facts[index, _FRESH_TABLE]:
            if not cursor[_PROBING]:
                unpack(reached.states.keys[index], crowd.width, now)
                begin(stacks, walk, now)
            if is_unbordered(walk) and not cursor[_PROBING]:
                crowd.sums[_WON] += reached.facts[index, _CHANCE]
                crowd.sums[_PLAYING] -= reached.facts[index, _CHANCE]
                reached.facts[index, _CHANCE] = 0.0
            # With a tube to spare the test is slow and seldom fails. A lost game gets tight soon enough.
            elif cursor[_PROBING] or is_tight(walk):
                fate = probe(stacks, walk, memo, 2000 + 4 * len(now))
                cursor[_PROBING] = fate < FOUND
                if fate == FULL:
                    return _MEMO_FULL
                if fate == PAUSED:
                    work -= 2000 + 4 * len(now)
                    continue
                if fate == EXHAUSTED:
                    reached.facts[index, _CHANCE] = 0.0
            work -= 8 * len(now)
        cursor[_INDEX] = index + 1
    return PAUSED


@brief_kernel
def _start(crowd: Crowd) -> None:
    pack(crowd.codes[_NOW], crowd.width, crowd.keys[0])
    crowd.chances[0], crowd.cursor[_SIZE] = 1.0, 1
    crowd.sums[_WON], crowd.sums[_PLAYING], crowd.sums[_RISK] = 0.0, 1.0, 0.5


def win_chance(stacks: Stacks, codes: NDArray[np.int64], playouts: int, seed: int, meter: Meter) -> WinChance:
    """For a position that can be won."""
    walk = new_walk(stacks, codes)
    if len(walk.trail) == 1:  # no border
        return WinChance(1.0, exact=True)
    limit = _CROWD_PER_PLAYOUT * playouts + 1
    width, words = key_shape(stacks, len(codes))
    keys, rows = np.empty((limit + 1, words), np.int64), np.empty((3, len(codes)), np.int64)
    crowd = Crowd(keys, np.empty(limit), np.empty(3), np.zeros(7, np.int64), rows, width)
    rows[_NOW] = np.sort(codes)
    crowd.cursor[_ROUNDS_LEFT] = MOVES_PER_UNIT * stacks.capacity * len(codes)
    crowd.cursor[_DICE] = seed_from("crowd", seed) % (_MODULUS - 1) + 1
    _start(crowd)
    ahead, memo = Arena(words, 4, meter), Arena(len(walk.key), 1, meter)
    while True:
        reached = Reached(ahead.states, ahead.states.notes.view(np.float64))
        outcome = _flow(stacks, crowd, reached, walk, memo.states, 2 * SLICE)
        memo.finished(FULL if outcome == _MEMO_FULL else FOUND)
        if ahead.finished(outcome):
            return WinChance(min(1.0, float(crowd.sums[_WON])), outcome == FOUND and not crowd.cursor[_THINNED])
