"""The positions that moves lead to from one chamber, numbered in the order that they are met.

A position holds the tools that it has left, so it belongs to one depth alone. Move m is a jar on column m, and
from the width on, a chisel; a slab is cut by its leftmost column only.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.aequor import flow
from ...core.aequor.flow import STONE, TOP, WORK, Well, to_well
from ...core.aequor.level import Chamber, Move, ToolKind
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
from .bounds import Marks, fewest_moves, mark_needed, needs

_PARENT, _MOVE, _DISTANCE, _BOUND, _JARS, _CHISELS = range(6)
_TOOL_BITS = 21  # in a key, for each count
MOST_TOOLS = 2 ** (_TOOL_BITS - 1)  # far more than any search could spend
_SLICE = 2_000_000  # cells worked on between looks at the meter: a few milliseconds
CELL_WORK = 2
_SETUP_WORK = 50_000


class Cuts(IntEnum):
    """Which slabs a chisel may cut. The generator restricts them, to see which kind a chamber needs."""

    ANY = 0
    FLOORS = 1  # slabs lower than both their neighbours
    WALLS = 2  # all others


class _Bench(NamedTuple):
    """The kernels' scratch space, and the layout of a key."""

    parent: Well
    child: Well
    marks: Marks
    key: Numbers
    bits: int  # for one height
    cuts: int
    overshoot: Numbers  # (1,): the least by which a position that was left out needed more moves


@helper
def _pack(bench: _Bench, jars: int, chisels: int) -> None:
    word, shift, bits = 0, 2 * _TOOL_BITS, jars | chisels << _TOOL_BITS
    for column in range(bench.child.shape[1]):
        if shift + 2 * bench.bits > WORD_BITS:
            bench.key[word] = bits
            word, shift, bits = word + 1, 0, 0
        bits |= (bench.child[STONE, column] << bench.bits | bench.child[TOP, column]) << shift
        shift += 2 * bench.bits
    bench.key[word] = bits


@helper
def _unpack(bench: _Bench, key: Numbers) -> None:
    word, shift, mask = 0, 2 * _TOOL_BITS, (1 << bench.bits) - 1
    for column in range(bench.parent.shape[1]):
        if shift + 2 * bench.bits > WORD_BITS:
            word, shift = word + 1, 0
        bench.parent[STONE, column] = key[word] >> shift + bench.bits & mask
        bench.parent[TOP, column] = key[word] >> shift & mask
        shift += 2 * bench.bits


@helper
def _store_child(
    states: States, bench: _Bench, origin: tuple[int, int], tools: tuple[int, int], moves_left: int, alive: bool
) -> int:
    """The child's number, or HOPELESS. There must be room for it, and the marks must be its own."""
    need = needs(bench.child, bench.marks)
    bound = fewest_moves(need, tools[0], tools[1]) if alive else ENOUGH
    if bound > moves_left:
        if bound < ENOUGH:
            bench.overshoot[0] = min(bench.overshoot[0], bound - moves_left)
        return HOPELESS
    _pack(bench, tools[0], tools[1])
    slot = slot_of(states, bench.key)
    if states.slots[slot]:
        return states.slots[slot] - 1
    state = add(states, slot, bench.key)
    notes = states.notes[state]
    notes[_PARENT], notes[_MOVE], notes[_JARS], notes[_CHISELS] = origin[0], origin[1], tools[0], tools[1]
    notes[_DISTANCE], notes[_BOUND] = need.lacking + need.excess, bound
    return state


@helper
def _may_cut(bench: _Bench, first: int) -> bool:
    stone, after = bench.parent[STONE], first + 1
    if not stone[first] or (first > 0 and stone[first - 1] == stone[first]):
        return False
    while bench.cuts and after < len(stone) and stone[after] == stone[first]:
        after += 1
    floor = first > 0 and after < len(stone) and stone[first - 1] > stone[first] < stone[after]
    return bench.cuts != (Cuts.WALLS.value if floor else Cuts.FLOORS.value)


@helper
def _make(bench: _Bench, move: int) -> bool:
    """Make the child the parent after this move. False if the move is not allowed, or changes nothing."""
    width = bench.parent.shape[1]
    if move >= width and not _may_cut(bench, move - width):
        return False
    for column in range(width):
        bench.child[STONE, column], bench.child[TOP, column] = bench.parent[STONE, column], bench.parent[TOP, column]
    if move < width:
        return flow.jar(bench.child, move)
    flow.chisel(bench.child, move - width)
    return True


@helper
def _branch(states: States, bench: _Bench, parent: int, children: Numbers, moves_left: int) -> bool:
    """Fill in the position after each move. False if room ran out."""
    width = bench.parent.shape[1]
    jars, chisels = int(states.notes[parent, _JARS]), int(states.notes[parent, _CHISELS])
    _unpack(bench, states.keys[parent])
    made = 0
    alive = mark_needed(bench.parent, bench.marks)  # good for every jar, and those come first
    for move in range(2 * width):
        tools, children[move] = (jars - (move < width), chisels - (move >= width)), parent
        if is_full(states):
            return False
        if min(tools[0], tools[1]) >= 0 and _make(bench, move):
            alive = alive if move < width else mark_needed(bench.child, bench.marks)
            children[move] = _store_child(states, bench, (parent, move), tools, moves_left, alive)
            made += 1
    bench.child[WORK, 0] += width * (8 + width // 2) + made * (2 * width + len(bench.marks.steps))
    return True


@helper
def _slice_is_over(bench: _Bench) -> bool:
    return bench.parent[WORK, 0] + bench.child[WORK, 0] > _SLICE


@kernel
def _begin(states: States, bench: _Bench, jars: int, chisels: int) -> None:
    _store_child(states, bench, (-1, 0), (jars, chisels), ENOUGH, mark_needed(bench.child, bench.marks))


@kernel
def _expand(states: States, bench: _Bench, parents: Numbers, children: Numbers, done: Numbers, moves_left: int) -> int:
    """Find the children of these parents, from `done[0]` on."""
    for index in range(done[0], len(parents)):
        if _slice_is_over(bench):
            return PAUSED
        if not _branch(states, bench, parents[index], children[index], moves_left):
            return FULL
        done[0] = index + 1
    return EXHAUSTED


@kernel
def _sweep(states: States, bench: _Bench, children: Numbers, done: Numbers, limit: int) -> int:
    """Expand every position in turn, from `done[0]` on, until the next is a win. `done[1]` is the wins' depth."""
    while not _slice_is_over(bench):
        parent, notes = done[0], states.notes
        if parent == states.size[0]:
            return EXHAUSTED
        if not notes[parent, _DISTANCE]:
            return FOUND
        made = notes[0, _JARS] + notes[0, _CHISELS] - notes[parent, _JARS] - notes[parent, _CHISELS]
        # Once a win has been met, the rest of its layer is wanted only for wins with fewer chisels.
        if made < done[1]:
            if not _branch(states, bench, parent, children, 0 if done[1] < ENOUGH else limit - made - 1):
                return FULL
            for child in children:
                done[1] = made + 1 if child != HOPELESS and not notes[child, _DISTANCE] else done[1]
        done[0] = parent + 1
    return PAUSED


class Explorer:
    """Position 0 is the chamber given, which must be valid."""

    def __init__(self, chamber: Chamber, meter: Meter, cuts: Cuts = Cuts.ANY) -> None:
        well, bits, self._width = to_well(chamber), chamber.height.bit_length(), chamber.width
        needed, steps = np.zeros(chamber.width, np.int64), np.zeros(chamber.height + 1, np.int64)
        marks = Marks(np.array(chamber.seeds, np.int64).reshape(-1, 2), needed, steps)
        words = 1 + -(-chamber.width // (WORD_BITS // (2 * bits)))
        self._bench = _Bench(well, well.copy(), marks, np.zeros(words, np.int64), bits, int(cuts), np.full(1, ENOUGH))
        self._meter, self._arena = meter, Arena(words, 6, meter)
        _begin(self._arena.states, self._bench, *(min(chamber.left(tool), MOST_TOOLS) for tool in ToolKind))
        self._arena.finished(EXHAUSTED, _SETUP_WORK)

    def _take_work(self, _outcome: int) -> int:
        parent, child = self._bench.parent, self._bench.child
        cells = int(parent[WORK, 0] + child[WORK, 0])
        parent[WORK, 0] = child[WORK, 0] = 0
        return CELL_WORK * cells

    def __len__(self) -> int:
        return int(self._arena.states.size[0])

    @property
    def distance(self) -> NDArray[np.int32]:
        """For each position, the measures that its seeds lack or have too many."""
        return self._arena.noted(_DISTANCE)

    @property
    def bounds(self) -> NDArray[np.int32]:
        """The fewest moves that could win from each; ENOUGH where none can."""
        return self._arena.noted(_BOUND)

    @property
    def overshoot(self) -> int:
        """How many more moves would have let in some position that was hopeless; ENOUGH if no number would."""
        return int(self._bench.overshoot[0])

    def children(self, parents: Numbers, moves_left: int) -> Numbers:
        """As `crowd.Graph` asks."""
        children, done = np.zeros((len(parents), 2 * self._width), np.int64), np.zeros(1, np.int64)
        self._meter.check()
        self._arena.run(
            lambda states: _expand(states, self._bench, parents, children, done, moves_left), self._take_work
        )
        return children

    def sweep(self, limit: int) -> None:
        """Meet, by depth, every position that might win within that many moves, up to the first depth with a win."""
        children, done = np.zeros(2 * self._width, np.int64), np.array([0, ENOUGH])
        self._meter.check()
        self._arena.run(lambda states: _sweep(states, self._bench, children, done, limit), self._take_work)

    def best_plan(self) -> tuple[Move, ...] | None:
        """Of the wins met, which must be of one depth: the first of those with the most chisels left."""
        wins = np.flatnonzero(self.distance == 0)
        if not len(wins):
            return None
        best = int(wins[self._arena.noted(_CHISELS)[wins].argmax()])
        moves = self._arena.moves_to(best, _PARENT, _MOVE)
        return tuple(Move(ToolKind(move // self._width), move % self._width) for move in moves)
