"""Rinse's part of the layered search. A move is a pour into a column, and a board's distance is its grime."""

from typing import NamedTuple

import numpy as np

from ...core.rinse import flow
from ...core.rinse.bit_masks import to_planes
from ...core.rinse.flow import FALLING_CAPACITY, MUD, MUD_GRIME, POUR, WET, Planes
from ...core.rinse.level import Board
from ...core.runtime.kernels import helper, kernel
from ...core.runtime.words import count
from ..search.budget import Meter
from ..search.layered import COMMON_NOTES, DISTANCE, ENOUGH, HOPELESS, LayeredSearch, store
from ..search.states import EXHAUSTED, FOUND, FULL, PAUSED, Numbers, States, is_full, key_words, pack, slot_of, unpack

_SLICE = 5_000_000  # work between looks at the meter: a few milliseconds
_ROW_WORK = 20  # of copying, packing and weighing one row of a board
_CHUNK = 20_000  # boards expanded in one go, which bounds the table of their children


class _Scratch(NamedTuple):
    parent: Planes
    child: Planes
    fields: Numbers  # (n, 2): the row and the plane of each mask that a key holds
    masks: Numbers  # (n,): those masks, without the ring of sinks
    width: int
    key: Numbers
    work: Numbers  # (1,): that of the latest call of `_find_children`


@helper
def _count(cells: int) -> int:
    total = 0
    while cells:
        cells &= cells - 1
        total += 1
    return total


@helper
def _grime_and_bound(planes: Planes) -> tuple[int, int]:
    """The grime on a board, and how many pours it needs at least.

    All grime leaves in drops. Scrubbing a tile takes a load to 3 at most, and only breaking mud takes it higher, to 5
    at most. So a drop leaves with no more than 3, or than its present load, plus 2 if it has yet to break mud. The
    standing drops and the mud therefore account for a fixed amount, and each pour's four drops for 12 of the rest.
    """
    grime = accounted = 0
    for y in range(1, len(planes) - 1):
        wet, lumps = planes[y, WET], _count(planes[y, MUD])
        grime += MUD_GRIME * lumps
        for plane in range(4):
            grime += _count(planes[y, plane]) << plane
        heavy = wet & planes[y, 2]  # loads of 4 and 5
        accounted += 2 * lumps + FALLING_CAPACITY * _count(wet) + _count(heavy) + _count(heavy & planes[y, 0])
    each = POUR * FALLING_CAPACITY
    return grime, max(1, (grime - accounted + each - 1) // each) if grime else 0


@helper
def _store_child(states: States, scratch: _Scratch, origin: tuple[int, int], pours_left: int) -> int:
    """The child's number, or HOPELESS. There must be room for it."""
    for field in range(len(scratch.fields)):
        scratch.masks[field] = scratch.child[scratch.fields[field, 0], scratch.fields[field, 1]] >> 1
    pack(scratch.masks, scratch.width, scratch.key)
    slot = slot_of(states, scratch.key)
    if states.slots[slot]:
        return states.slots[slot] - 1
    grime, bound = _grime_and_bound(scratch.child)
    return HOPELESS if bound > pours_left else store(states, slot, scratch.key, origin, grime, bound)


@kernel
def _begin(states: States, scratch: _Scratch) -> None:
    _store_child(states, scratch, (-1, 0), ENOUGH)


@kernel
def _find_children(
    states: States, scratch: _Scratch, parents: Numbers, children: Numbers, done: Numbers, pours_left: int, stop: bool
) -> int:
    """Pour into each column of each parent, from those in `done` on. With `stop`, end at the first washed board."""
    scratch.work[0] = 0
    for index in range(done[0], len(parents)):
        unpack(states.keys[parents[index]], scratch.width, scratch.masks)
        for field in range(len(scratch.fields)):
            scratch.parent[scratch.fields[field, 0], scratch.fields[field, 1]] = scratch.masks[field] << 1
        for column in range(done[1], scratch.width):
            if is_full(states) or scratch.work[0] > _SLICE:
                done[0], done[1] = index, column
                return FULL if is_full(states) else PAUSED
            flow.copy(scratch.parent, scratch.child)
            flow.run(scratch.child, column + 1, POUR)
            scratch.work[0] += flow.take_work(scratch.child) + _ROW_WORK * len(scratch.child)
            children[index, column] = child = _store_child(states, scratch, (parents[index], column), pours_left)
            if stop and child != HOPELESS and not states.notes[child, DISTANCE]:
                return FOUND
        done[1] = 0
    return EXHAUSTED


class RinseSearch(LayeredSearch[int]):
    def __init__(self, board: Board, meter: Meter, beam: int | None = None) -> None:
        """The board must be at rest."""
        self.planes = planes = to_planes(board.rows, board.drops)  # they record where any pour's water has moved
        # Water rests only between walls, so a row with nothing solid in it is always empty.
        solid = np.flatnonzero(planes[:, flow.TILE] | planes[:, MUD] | planes[:, flow.TRAY]).tolist()
        lasting = [(y, plane) for y in solid for plane in range(flow.LASTING) if plane != MUD or planes[y, plane]]
        fields, words = np.array(lasting, np.int64).reshape(-1, 2), key_words(len(lasting), board.width)
        masks, key, work = (np.zeros(size, np.int64) for size in (len(fields), words, 1))
        self._scratch = _Scratch(planes.copy(), planes, fields, masks, board.width, key, work)
        self._board, self._stop_at_win = board, False
        self._tank_mattered = False  # some board was left out for want of pours
        super().__init__(meter, board.width, words, COMMON_NOTES, beam)

    def run(self) -> tuple[int, ...] | None:
        if not self.distance[0]:
            return ()
        self._stop_at_win, self._tank_mattered = True, self.lower_bound > self._board.pours_left
        return None if self._tank_mattered else self._follow_layers(self._board.pours_left)

    def why_lost(self) -> str:
        if not self._tank_mattered:
            return "no number of pours washes the board"
        where = "left in the tank" if self._board.poured > 0 else "in the tank"
        return f"the {count(self._board.pours_left, 'pour')} {where} can't wash the board"

    def _store_start(self, states: States) -> int:
        _begin(states, self._scratch)
        return 0

    def _expand(self, states: States, parents: Numbers, children: Numbers, done: Numbers, moves_left: int) -> int:
        return _find_children(states, self._scratch, parents, children, done, moves_left, self._stop_at_win)

    def _take_work(self) -> int:
        return int(self._scratch.work[0])

    def _advance(self, layer: Numbers, moves_left: int) -> tuple[int, ...] | None:
        for start in range(0, len(layer), _CHUNK):
            children = self.children(layer[start : start + _CHUNK], moves_left)
            if not self.distance[-1]:
                return tuple(self._moves_to(len(self) - 1))
            self._tank_mattered |= bool((children == HOPELESS).any())
        return None

    def _ranking(self, first: int) -> Numbers:
        return np.argsort(self.distance[first:], kind="stable")
