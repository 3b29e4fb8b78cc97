"""The boards that pours lead to from one board, numbered in the order that they are met."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.game.editing import Spot
from ...core.rinse import flow
from ...core.rinse.bit_masks import to_planes, untouched
from ...core.rinse.flow import Planes
from ...core.rinse.level import Board
from ...core.runtime.kernels import helper, kernel
from ..search.budget import Meter
from ..search.states import (
    ENOUGH,
    EXHAUSTED,
    FOUND,
    FULL,
    HOPELESS,
    PAUSED,
    WORD_BITS,
    Arena,
    Numbers,
    States,
    add,
    is_full,
    slot_of,
)
from .bounds import grime_and_bound

_PARENT, _COLUMN, _GRIME, _BOUND = range(4)
_SLICE = 5_000_000  # work between looks at the meter: a few milliseconds
_ROW_WORK = 20  # of copying, packing and weighing one row of a board


class _Bench(NamedTuple):
    """The kernels' scratch space, and the layout of a key."""

    parent: Planes
    child: Planes
    fields: Numbers  # (n, 2): the row and the plane of each mask that a key holds
    width: int
    key: Numbers
    work: Numbers  # (1,): that of the latest call of `_expand`


@helper
def _pack(bench: _Bench) -> None:
    word = shift = bits = 0
    for field in range(len(bench.fields)):
        if shift + bench.width > WORD_BITS:
            bench.key[word] = bits
            word, shift, bits = word + 1, 0, 0
        bits |= bench.child[bench.fields[field, 0], bench.fields[field, 1]] >> 1 << shift
        shift += bench.width
    bench.key[word] = bits


@helper
def _unpack(bench: _Bench, key: Numbers) -> None:
    word = shift = 0
    for field in range(len(bench.fields)):
        if shift + bench.width > WORD_BITS:
            word, shift = word + 1, 0
        cells = key[word] >> shift & (1 << bench.width) - 1
        bench.parent[bench.fields[field, 0], bench.fields[field, 1]] = cells << 1
        shift += bench.width


@helper
def _store_child(states: States, bench: _Bench, parent: int, column: int, pours_left: int) -> int:
    """The child's number, or HOPELESS. There must be room for it."""
    _pack(bench)
    slot = slot_of(states, bench.key)
    if states.slots[slot]:
        return states.slots[slot] - 1
    grime, bound = grime_and_bound(bench.child)
    if bound > pours_left:
        return HOPELESS
    state = add(states, slot, bench.key)
    notes = states.notes[state]
    notes[_PARENT], notes[_COLUMN], notes[_GRIME], notes[_BOUND] = parent, column, grime, bound
    return state


@kernel
def _begin(states: States, bench: _Bench) -> None:
    _store_child(states, bench, -1, 0, ENOUGH)


@kernel
def _expand(
    states: States, bench: _Bench, parents: Numbers, children: Numbers, done: Numbers, pours_left: int, hasty: bool
) -> int:
    """Pour into each column of each parent, from those in `done` on. If `hasty`, stop at the first washed board."""
    bench.work[0] = 0
    for index in range(done[0], len(parents)):
        _unpack(bench, states.keys[parents[index]])
        for column in range(done[1], bench.width):
            if is_full(states) or bench.work[0] > _SLICE:
                done[0], done[1] = index, column
                return FULL if is_full(states) else PAUSED
            flow.copy(bench.parent, bench.child)
            flow.run(bench.child, column + 1, flow.POUR)
            bench.work[0] += flow.take_work(bench.child) + _ROW_WORK * len(bench.child)
            children[index, column] = child = _store_child(states, bench, parents[index], column, pours_left)
            if hasty and child != HOPELESS and not states.notes[child, _GRIME]:
                return FOUND
        done[1] = 0
    return EXHAUSTED


class Explorer:
    """Board 0 is the one given, which must be at rest."""

    def __init__(self, board: Board, meter: Meter) -> None:
        planes = to_planes(board.rows, board.drops)
        # Water rests only between walls, so a row with nothing solid in it is always empty.
        solid = planes[:, flow.TILE] | planes[:, flow.MUD] | planes[:, flow.TRAY]
        fields = [
            (y, plane)
            for y in np.flatnonzero(solid).tolist()
            for plane in range(flow.LASTING)
            if plane != flow.MUD or planes[y, plane]
        ]
        words = max(1, -(-len(fields) // (WORD_BITS // board.width)))
        masks = np.array(fields, np.int64).reshape(-1, 2)
        self._bench = _Bench(
            planes, planes.copy(), masks, board.width, np.zeros(words, np.int64), np.zeros(1, np.int64)
        )
        self._meter, self._arena = meter, Arena(words, 4, meter)
        _begin(self._arena.states, self._bench)
        self._arena.finished(EXHAUSTED)

    def __len__(self) -> int:
        return int(self._arena.states.size[0])

    @property
    def distance(self) -> NDArray[np.int32]:
        """Each board's grime."""
        return self._arena.noted(_GRIME)

    @property
    def bound(self) -> int:
        """The fewest pours that could wash the first board."""
        return int(self._arena.states.notes[0, _BOUND])

    def children(self, parents: Numbers, moves_left: int, *, hasty: bool = False) -> Numbers:
        """As `crowd.Graph` asks, with a move for each column. If `hasty`, it stops at a washed board, the newest."""
        children, done = np.zeros((len(parents), self._bench.width), np.int64), np.zeros(2, np.int64)
        arguments = self._bench, parents, children, done, min(moves_left, ENOUGH), hasty
        self._meter.check()
        self._arena.run(lambda states: _expand(states, *arguments), lambda _: int(self._bench.work[0]))
        return children

    def plan_to(self, state: int) -> tuple[int, ...]:
        return tuple(self._arena.moves_to(state, _PARENT, _COLUMN))

    def untouched(self, spots: list[Spot]) -> list[Spot]:
        """Those of the spots beside which no water has moved, in any pour so far."""
        return untouched(self._bench.child, spots)
