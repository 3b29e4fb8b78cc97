"""The positions that a rating has met, each with its moves and its fate, since the random player keeps coming back.

A distribution's keys are the numbers of these. It is only a cache: forgetting it changes no result.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import helper, kernel, wide
from ...rating.win_chance import CHANCE, INDEX, SIZE, Distribution
from ...search.budget import MAX_NODES, Meter
from ...search.states import FULL, Arena, Numbers, States, allocate, clear

# The columns of `Known.positions.notes`. PLACE is its number among those reached, if it is one of them.
FATE, PLACE, FIRST_MOVE, CHOICES, PASSES = range(5)
_COLUMNS = 5
UNJUDGED, OPEN, WON, LOST = range(4)  # the fates
UNLISTED = -1  # as a first move
FRESH_TABLE = 1  # a reached position's second note: a border has just gone, so it may be won or lost

_FIRST_BYTES = 2**19
_MOVES_EACH = 4  # the room for moves, for each position that there is room for


class Known(NamedTuple):
    positions: States  # in slots of their own: see `number_of`
    moves: NDArray[np.uint32]  # each is twice the position that it leads to, plus one if a border goes
    listed: Numbers  # (1,): how many moves there are


def blank_known(words: int) -> Known:
    room = max(1, _FIRST_BYTES // (8 * words + 4 * _COLUMNS + 8))
    return Known(allocate(room, words, _COLUMNS), np.empty(_MOVES_EACH * room, np.uint32), np.zeros(1, np.int64))


class Forgetting:
    """Makes room in a `Known` that is full. Its memory counts against the budget, but its positions do not."""

    def __init__(self, known: Known, meter: Meter) -> None:
        self._arena = Arena(known.positions.keys.shape[1], _COLUMNS, meter.for_one(MAX_NODES))
        self._arena.states = known.positions

    def all_but(self, games: Distribution, known: Known) -> Known:
        """With room for the moves of the position in hand, and for as many positions again."""
        arena, now, reached = self._arena, games.keys[: games.cursor[SIZE], 0], games.reached
        keys = known.positions.keys[np.concatenate((now, reached.keys[: reached.size[0], 0]))]
        wanted = 2 * (len(keys) + known.positions.notes[now[games.cursor[INDEX]], CHOICES])
        while len(arena.states.keys) < wanted:
            arena.states.size[0] = arena.states.slots[:] = 0
            arena.finished(FULL)
        if arena.states is not known.positions:
            known = Known(arena.states, np.empty(_MOVES_EACH * len(arena.states.keys), np.uint32), known.listed)
        _keep_only(known, games, keys)
        return known


@helper
def at(index: int) -> int:
    """An unsigned index spares numba's test for a negative one."""
    return np.uint64(index)  # pyright: ignore[reportReturnType]


@helper
def number_of(known: Known, key: Numbers) -> int:
    """There must be room for one more. The key is stored there in any case, so a new one needs no branch of its own."""
    keys, notes, slots, size = known.positions
    new, mixed = size[0], np.uint64(0)
    for word in range(len(key)):
        keys[at(new), word] = key[word]
        mixed = (mixed ^ mixed >> np.uint64(29) ^ np.uint64(key[word])) * np.uint64(0x9E3779B97F4A7C15)
    notes[at(new), FATE], notes[at(new), PLACE], notes[at(new), FIRST_MOVE] = UNJUDGED, 0, UNLISTED
    slot = wide((mixed >> np.uint64(32)) * np.uint64(len(slots)) >> np.uint64(32))
    while True:
        stored, difference = wide(slots[at(slot)]), 0
        position = stored - 1 + (new + 1 & stored - 1 >> 63)
        for word in range(len(key)):
            difference |= keys[at(position), word] ^ key[word]
        if not difference:
            slots[at(slot)], size[0] = position + 1, new + (position == new)
            return position
        slot = slot + 1 if slot + 1 < len(slots) else 0


@kernel
def _keep_only(known: Known, games: Distribution, keys: Numbers) -> None:
    """`keys` are those of the round's positions, and then of the ones reached."""
    clear(known.positions)
    known.listed[0] = 0
    for index in range(len(keys)):
        position, place = number_of(known, keys[index]), index - games.cursor[SIZE]
        if place < 0:
            games.keys[index, 0] = position
        else:
            games.reached.keys[place, 0], known.positions.notes[position, PLACE] = position, place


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
