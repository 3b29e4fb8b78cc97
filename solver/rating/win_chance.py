"""The chance that a random player wins, even where that is one in a billion, and however long its games are.

All its games are followed at once, as a distribution over positions. In a round, a game's kernel shares each position's
chance among its moves with `successor` and `add_win`, dropping what is lost, and then calls `end_round`.

While the positions fit a limit, the result is exact. When they do not, the likeliest stay as they are, and a systematic
sample of the others takes over their total. That keeps the estimate unbiased, however little chance is left.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.runtime.kernels import helper
from ...core.runtime.rng import seed_from
from ..search.budget import Sampling
from ..search.states import EXHAUSTED, FOUND, PAUSED, Arena, Numbers, States, add, clear, slot_of

_POSITIONS_PER_PLAYOUT = 2
_NEGLIGIBLE = 1e-9  # of the chance already won
_SEED_LABEL = "crowd"  # every sampled score depends on it
_MODULUS = 2**31 - 1  # of the Lehmer generator that places each sample
SIZE, INDEX, _ROUNDS_LEFT, _SAMPLED, _RANDOM = range(5)  # the entries of `cursor`; INDEX is for the kernel
_WON, _PLAYING, _RISK = range(3)  # those of `sums`: the chance won, that in play, and the share lately lost in a round
CHANCE = 0  # the first column of `notes`


class Distribution(NamedTuple):
    keys: Numbers  # (limit, words): this round's positions
    chances: NDArray[np.float64]  # (limit,)
    sums: NDArray[np.float64]  # (3,)
    cursor: Numbers  # (5,)
    reached: States  # the positions one move on
    notes: NDArray[np.float64]  # theirs, seen as floats


class WinChance(NamedTuple):
    chance: float
    exact: bool


@helper
def successor(games: Distribution, key: Numbers) -> int:
    """A position's number among those reached. A new one starts with no chance, and there must be room for it."""
    slot = slot_of(games.reached, key)
    state = games.reached.slots[slot] - 1
    if state < 0:
        state = add(games.reached, slot, key)
        games.notes[state, CHANCE] = 0.0
    return state


@helper
def add_win(games: Distribution, chance: float) -> None:
    games.sums[_WON] += chance
    games.sums[_PLAYING] -= chance


@helper
def _sampling_threshold(games: Distribution) -> float:
    """The chance under which a reached position is only sampled; 0 while all is exact."""
    sums, limit = games.sums, len(games.chances)
    total, living = 0.0, 0
    for state in range(games.reached.size[0]):
        total += games.notes[state, CHANCE]
        living += games.notes[state, CHANCE] > 0
    lost = 1 - total / (sums[_PLAYING] + 1e-300)
    sums[_PLAYING], sums[_RISK] = total, 0.75 * sums[_RISK] + 0.25 * (lost if lost > 0 else 0.0)
    games.cursor[_SAMPLED] |= living > limit
    if not games.cursor[_SAMPLED]:
        return 0.0
    # Sampling adds error only where games are being lost, so calm stretches get a smaller sample.
    # Counting the chance already won shrinks it further as little is left to decide.
    wanted = 0.1 + np.sqrt(3 * sums[_RISK])
    return (total + sums[_WON]) / ((limit - 1) * (wanted if wanted < 1 else 1.0))


@helper
def end_round(games: Distribution) -> int:
    """Go on to the reached positions. Gives FOUND once there are none, EXHAUSTED at the move limit, or else PAUSED."""
    cursor, notes, reached, threshold = games.cursor, games.notes, games.reached, _sampling_threshold(games)
    if games.sums[_PLAYING] <= _NEGLIGIBLE * games.sums[_WON]:
        reached.size[0] = 0
        return FOUND
    light = 0.0
    for state in range(reached.size[0]):
        light += notes[state, CHANCE] if notes[state, CHANCE] < threshold else 0.0
    share = light / np.ceil(light / threshold) if light > 0 else 0.0
    cursor[_RANDOM] = cursor[_RANDOM] * 48271 % _MODULUS
    gathered, size = share * cursor[_RANDOM] / _MODULUS, 0
    for state in range(reached.size[0]):
        chance = notes[state, CHANCE]
        sampled = (chance < threshold) & (chance > 0)  # by arithmetic, since no branch on it could be predicted
        gathered += chance * sampled
        taken = share * ((gathered >= share) & sampled)
        if not 0 <= gathered < 2 * share and sampled:
            taken = share * np.floor(gathered / share)
        gathered -= taken
        if size < len(games.chances):
            for word in range(games.keys.shape[1]):
                games.keys[size, word] = reached.keys[state, word]
            games.chances[size] = chance = taken + chance * (not sampled)
            size += chance > 0
    clear(reached)
    cursor[SIZE], cursor[INDEX] = size, 0
    cursor[_ROUNDS_LEFT] -= 1
    return FOUND if size == 0 else EXHAUSTED if cursor[_ROUNDS_LEFT] == 0 else PAUSED


def win_chance(
    start: Numbers, rounds: int, sampling: Sampling, arena: Arena, step: Callable[[Distribution], tuple[int, int]]
) -> WinChance:
    """From the key `start`. `step` calls the game's kernel, and gives its outcome and work.

    `arena` holds the reached positions, with two notes for each float. Whoever has not won after `rounds` has lost.
    """
    limit = _POSITIONS_PER_PLAYOUT * sampling.playouts + 1
    keys, chances, sums = np.empty((limit, len(start)), np.int64), np.empty(limit), np.array([0.0, 1.0, 0.5])
    keys[0], chances[0] = start, 1.0
    cursor = np.array([1, 0, rounds, False, seed_from(_SEED_LABEL, sampling.seed) % (_MODULUS - 1) + 1], np.int64)
    while True:
        reached = arena.states
        outcome, work = step(Distribution(keys, chances, sums, cursor, reached, reached.notes.view(np.float64)))
        if arena.finished(outcome, work):
            return WinChance(min(1.0, float(sums[_WON])), outcome == FOUND and not cursor[_SAMPLED])
