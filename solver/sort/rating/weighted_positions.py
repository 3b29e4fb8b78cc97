"""A crowd of positions that the random player may be in, each with its chance.

Instead of playing games one at a time, the crowd moves forward together. In a round every position shares its chance
among all its moves, and equal positions merge.

While the crowd fits its limit, the result is exact. When it does not, the likeliest positions stay as
they are, and a systematic sample of the others takes over their total. That keeps the estimate unbiased,
and the crowd stays full however little chance is left.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import helper
from ....core.runtime.rng import seed_from
from ...search.states import FOUND, States

_CROWD_PER_PLAYOUT = 2
_NEGLIGIBLE = 1e-9  # of the chance already won
_MODULUS = 2**31 - 1  # of the Lehmer generator that places each sample
# The entries of `Crowd.cursor`. INDEX is the next position to spread or, from 0 again, to sift.
# WORK_LEFT is what a kernel left of its slice, which one long step can take far below 0.
SIZE, INDEX, SIFTING, PROBING, ROUNDS_LEFT, WORK_LEFT, _THINNED, _DICE = range(8)
# The entries of `Crowd.sums`: the chance won, the chance in play, and the share lately lost in a round
WON, PLAYING, _RISK = 0, 1, 2
CHANCE = 0  # the first column of `Reached.facts`


class Crowd(NamedTuple):
    keys: NDArray[np.int64]  # (limit + 1, words); the last row is scratch
    chances: NDArray[np.float64]  # (limit,)
    sums: NDArray[np.float64]  # (3,)
    cursor: NDArray[np.int64]  # (8,)
    codes: NDArray[np.int64]  # (3, tubes): scratch
    width: int


class Reached(NamedTuple):
    """The positions one move on from the crowd."""

    states: States
    facts: NDArray[np.float64]  # (room, 2): the states' notes, seen as floats


class WinChance(NamedTuple):
    chance: float
    exact: bool


@helper
def _sampling_threshold(crowd: Crowd, reached: Reached) -> float:
    """The chance under which a reached position is only sampled; 0 while all is exact."""
    sums, limit = crowd.sums, len(crowd.chances)
    total, living = 0.0, 0
    for state in range(reached.states.size[0]):
        total += reached.facts[state, CHANCE]
        living += reached.facts[state, CHANCE] > 0
    lost = 1 - total / (sums[PLAYING] + 1e-300)
    sums[PLAYING], sums[_RISK] = total, 0.75 * sums[_RISK] + 0.25 * (lost if lost > 0 else 0.0)
    crowd.cursor[_THINNED] |= living > limit
    if not crowd.cursor[_THINNED]:
        return 0.0
    # Sampling adds error only where games are being lost, so calm stretches get a smaller crowd.
    # Counting the chance already won shrinks it further as little is left to decide.
    wanted = 0.1 + np.sqrt(3 * sums[_RISK])
    return (total + sums[WON]) / ((limit - 1) * (wanted if wanted < 1 else 1.0))


@helper
def thin(crowd: Crowd, reached: Reached) -> None:
    """Make the reached positions the crowd, and empty `reached` for the next round."""
    cursor, facts, count, threshold = (
        crowd.cursor,
        reached.facts,
        reached.states.size[0],
        _sampling_threshold(crowd, reached),
    )
    light = 0.0
    for state in range(count):
        light += facts[state, CHANCE] if facts[state, CHANCE] < threshold else 0.0
    share = light / np.ceil(light / threshold) if light > 0 else 0.0
    cursor[_DICE] = cursor[_DICE] * 48271 % _MODULUS
    gathered, size = share * cursor[_DICE] / _MODULUS, 0
    for state in range(count if crowd.sums[PLAYING] > _NEGLIGIBLE * crowd.sums[WON] else 0):
        chance = facts[state, CHANCE]
        if chance < threshold:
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
    cursor[SIZE], reached.states.size[0] = size, 0


def new_crowd(playouts: int, seed: int, rounds: int, tubes: int, width: int, words: int) -> Crowd:
    """A crowd of one position, whose key is all zeros until the caller fills it in."""
    limit = _CROWD_PER_PLAYOUT * playouts + 1
    keys, rows = np.zeros((limit + 1, words), np.int64), np.empty((3, tubes), np.int64)
    crowd = Crowd(keys, np.empty(limit), np.array([0.0, 1.0, 0.5]), np.zeros(8, np.int64), rows, width)
    crowd.chances[0], crowd.cursor[SIZE], crowd.cursor[ROUNDS_LEFT] = 1.0, 1, rounds
    crowd.cursor[_DICE] = seed_from("crowd", seed) % (_MODULUS - 1) + 1
    return crowd


def result(crowd: Crowd, outcome: int) -> WinChance:
    return WinChance(min(1.0, float(crowd.sums[WON])), outcome == FOUND and not crowd.cursor[_THINNED])
