"""The positions that a rating has met, each with its moves and its fate, since the random player keeps coming back.

A distribution's keys are the numbers of these. It is only a cache: forgetting it changes no result.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import helper, wide
from ...rating.win_chance import CHANCE, SIZE, Distribution
from ...search.states import Numbers, States, add, clear, slot_of

# The columns of `Known.positions.notes`. PLACE is its number among those reached, if it is one of them.
FATE, PLACE, FIRST_MOVE, CHOICES, PASSES = range(5)
COLUMNS = 5
UNJUDGED, OPEN, WON, LOST = range(4)  # the fates
UNLISTED = -1  # as a first move
FRESH_TABLE = 1  # a reached position's second note: a border has just gone, so it may be won or lost


class Known(NamedTuple):
    positions: States
    moves: NDArray[np.uint32]  # each is twice the position that it leads to, plus one if a border goes
    listed: Numbers  # (1,): how many moves there are
    kept: Numbers  # (limit, words): room for a distribution's keys, while the rest are forgotten


@helper
def at(index: int) -> int:
    """An unsigned index spares numba's test for a negative one."""
    return np.uint64(index)  # pyright: ignore[reportReturnType]


@helper
def number_of(known: Known, key: Numbers) -> int:
    """There must be room for one more."""
    slot = slot_of(known.positions, key)
    position = known.positions.slots[at(slot)] - 1
    if position < 0:
        position = add(known.positions, slot, key)
        notes = known.positions.notes[at(position)]
        notes[FATE], notes[PLACE], notes[FIRST_MOVE] = UNJUDGED, 0, UNLISTED
    return position


@helper
def make_room_for_moves(known: Known, moves: int) -> None:
    if known.listed[0] + moves > len(known.moves):
        known.listed[0] = 0
        for position in range(known.positions.size[0]):
            known.positions.notes[position, FIRST_MOVE] = UNLISTED


@helper
def forget_all_but(known: Known, games: Distribution) -> None:
    """Between rounds."""
    for index in range(games.cursor[SIZE]):
        for word in range(known.kept.shape[1]):
            known.kept[index, word] = known.positions.keys[games.keys[index, 0], word]
    clear(known.positions)
    known.listed[0] = 0
    for index in range(games.cursor[SIZE]):
        games.keys[index, 0] = number_of(known, known.kept[index])


@helper
def share_out(known: Known, games: Distribution, position: int, chance: float) -> None:
    """Among a position's listed moves, for which there must be room. It has no branch, as none could be predicted."""
    notes, reached, size = known.positions.notes, games.reached.keys, games.reached.size[0]
    first, choices = wide(notes[at(position), FIRST_MOVE]), wide(notes[at(position), CHOICES])
    share = chance / max(1, choices)
    for entry in range(choices):
        move = wide(known.moves[at(first + entry)])
        reached[at(size), 0] = child = move >> 1
        games.notes[at(size), CHANCE], games.notes[at(size), FRESH_TABLE] = 0.0, move & 1
        place = min(wide(notes[at(child), PLACE]), size)
        notes[at(child), PLACE] = place = size + (place - size) * (reached[at(place), 0] == child)
        games.notes[at(place), CHANCE] += share
        size += place == size
    games.reached.size[0] = size
