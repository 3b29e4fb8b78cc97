"""The arrays that a standard level is solved in. They are kept, since making them takes longer than most searches.

Nothing but their room carries over from one level to the next: `open_level` fills in all that a search reads.
"""

import struct
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.sort.level import SortLevel
from ...search.states import allocate
from .borders import Walk, blank_walk
from .deepening import Path, blank_path
from .known import NOTES
from .search_state import Position, blank_position

MOST_TUBES, TALLEST = 63, 64  # the search's sets of tubes are the bits of one word
# The first entries of `Arrays.level`. Each tube's height follows, and then each tube's units, bottom first.
CAPACITY, WHOLE_RUNS, TUBES, HEIGHTS = range(4)

_USUAL_CAPACITY = 8  # a workspace is kept if it has room for tubes of up to this
_FIRST_DEPTH = 128
_FIRST_STATES, _FIRST_WORDS = 8192, 4


class Arrays(NamedTuple):
    level: NDArray[np.int64]
    table: NDArray[np.int64]  # for `Stacks`
    codes: NDArray[np.int64]  # of the start, with any extra tubes
    names: NDArray[np.int64]  # the id of each colour, by its number
    walk: Walk
    position: Position


class Workspace:
    """For one thread at a time. Give it back with `release`."""

    def __init__(self, capacity: int, units: int) -> None:
        stacks, bits = units + MOST_TUBES + 1, (capacity - 1).bit_length()
        level, codes, names = (np.zeros(size, np.int64) for size in (HEIGHTS + stacks, MOST_TUBES, MOST_TUBES + 1))
        walk = blank_walk(MOST_TUBES, MOST_TUBES, np.zeros((stacks, 2), np.int64), stacks, units)
        position = blank_position(stacks << bits)
        self.arrays = Arrays(level, np.zeros((stacks, 6), np.int64), codes, names, walk, position)
        self.path: Path = blank_path(_FIRST_DEPTH)
        self.states = allocate(_FIRST_STATES, _FIRST_WORDS, NOTES)
        self.board = np.zeros((MOST_TUBES, capacity + 1), np.int64)  # for the replay
        self._kept = capacity == _USUAL_CAPACITY

    def release(self) -> None:
        if self._kept:
            _idle.append(self)


_idle: list[Workspace] = []


def workspace_for(level: SortLevel) -> Workspace | None:
    """One that holds the level's numbers, whether they are valid or not; None if it is too large for this search."""
    capacity, tubes = level.capacity, [tube.units for tube in level.tubes]
    heights = [*map(len, tubes)]
    units = sum(heights)
    if not (0 < capacity <= TALLEST and len(tubes) <= MOST_TUBES and units <= capacity * len(tubes)):
        return None
    space = _usual() if capacity <= _USUAL_CAPACITY else Workspace(capacity, units)
    try:
        layout, numbers = f"{HEIGHTS + len(tubes) + units}q", space.arrays.level.data
        struct.pack_into(layout, numbers, 0, capacity, level.whole_runs, len(tubes), *heights, *chain(*tubes))
    except struct.error:  # an id of over 63 bits
        return None
    return space


def _usual() -> Workspace:
    try:
        return _idle.pop()
    except IndexError:
        return Workspace(_USUAL_CAPACITY, _USUAL_CAPACITY * MOST_TUBES)
