"""Whether a world's position can be won.

The border table settles it once no tube is shut or choosy, since hiding only splits a pour in two. Until then it only
rules positions out, and a greedy search of every legal move looks for a way on. That search is bounded, and may end
in doubt.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import helper, subroutine, wide
from ....core.sort.rule_kernel import is_unrestricted, may_take
from ...search.states import EXHAUSTED, FOUND, WORD_BITS, States, add, allocate, slot_of
from ..special import encoding as m
from ..special.encoding import CodedLevel
from ..special.moves import TUBE_WORK, is_won
from ..standard.borders import Walk, begin, probe
from ..standard.stacks import sort_codes
from .heap import pop, push
from .worlds import CLOCK, HAND, Row, Worlds, copy, disorder, matches, tap

DOUBT, WINS, LOSES = 0, 1, 2
WORK, _SEARCHES = 0, 1  # the entries of `Judge.counts`: the positions looked at, and the searches begun

_REACH = 2**13  # positions that one search may meet, and tables that one walk may
# The columns of the notes on positions
_FATE, _SEARCH, _PARENT = range(3)
# The rows of `Judge.rows`
_NOW, _CHILD = 0, 1


class Judge(NamedTuple):
    walk: Walk
    tables: States  # the walk's memo. The last word of a key is the number of the hand
    positions: States
    heap: NDArray[np.int64]
    met: NDArray[np.int64]  # by the present search
    rows: NDArray[np.int64]  # (2, tubes + 2)
    codes: NDArray[np.int64]  # (tubes,)
    counts: NDArray[np.int64]  # (2,)
    relaxable: bool
    symmetry: bool


def new_judge(worlds: Worlds, *, relaxable: bool, symmetry: bool) -> Judge:
    stacks, tubes, units = worlds.coded.stacks, len(worlds.kinds), len(worlds.units)
    places = (np.arange(len(stacks.table), dtype=np.int64) - stacks.colours - 1) % units
    counters, words = np.stack((places // WORD_BITS, 1 << places % WORD_BITS), axis=1), units // WORD_BITS + 2
    margins, needs, spare = np.empty((3, stacks.colours + 1), np.int64)
    tops, codes = np.empty((2, tubes), np.int64)
    key, trail, totals = np.empty(words, np.int64), np.empty((units + 1, 4), np.int64), np.empty(4, np.int64)
    walk = Walk(tops, margins, needs, spare, key, counters, trail, totals)
    memos = allocate(2 * _REACH, words, 1), allocate(4 * _REACH, tubes + 2, 3)
    heap, met = np.empty((2, _REACH + 1), np.int64)
    rows, counts = np.empty((2, tubes + 2), np.int64), np.zeros(2, np.int64)
    return Judge(walk, *memos, heap, met, rows, codes, counts, relaxable, symmetry)


@subroutine
def forget(states: States) -> None:
    for slot in range(len(states.slots) if states.size[0] else 0):
        states.slots[slot] = 0
    states.size[0] = 0


@helper
def _is_ungated(coded: CodedLevel, row: Row) -> bool:
    for index in range(len(row) + CLOCK):
        if not is_unrestricted(coded, row[index]):
            return False
    return not coded.limit


@helper
def _glance(coded: CodedLevel, judge: Judge, row: Row) -> int:
    """What can be told with no search of moves."""
    judge.counts[WORK] += 1
    if not judge.relaxable:
        return WINS if is_won(coded, row[:CLOCK]) else DOUBT
    for index in range(len(judge.codes)):
        judge.codes[index] = coded.code(row[index])
    begin(coded.stacks, judge.walk, judge.codes)
    judge.walk.key[-1], before = row[HAND], judge.tables.size[0]
    outcome = probe(coded.stacks, judge.walk, judge.tables, 2 * _REACH * len(row))
    judge.counts[WORK] += (judge.tables.size[0] - before) >> 5
    coded.charge(TUBE_WORK * (len(judge.walk.trail) + (judge.tables.size[0] - before) * len(row)))
    if outcome < FOUND or judge.tables.size[0] > _REACH:  # a walk left halfway notes tables as dead that may not be
        forget(judge.tables)
    if outcome == EXHAUSTED:
        return LOSES
    if outcome == FOUND and _is_ungated(coded, row):
        return WINS
    return WINS if is_won(coded, row[:CLOCK]) else DOUBT


@subroutine
def _meet(coded: CodedLevel, judge: Judge, row: Row, parent: int, met: int) -> int:
    """Queue a position, unless this search has met it or it is lost. Gives how many the search has now met."""
    positions, notes = judge.positions, judge.positions.notes
    if judge.symmetry:
        sort_codes(row, len(row) + CLOCK)
    slot = slot_of(positions, row)
    state = positions.slots[slot] - 1
    if state < 0:
        state = add(positions, slot, row)
        notes[state, _FATE] = DOUBT
    elif notes[state, _SEARCH] == judge.counts[_SEARCHES] or notes[state, _FATE] == LOSES:
        return met
    notes[state, _SEARCH], notes[state, _PARENT], judge.met[met] = judge.counts[_SEARCHES], parent, state
    push(judge.heap, 0 if notes[state, _FATE] == WINS else disorder(coded, row), state)
    return met + 1


@subroutine
def fate(coded: CodedLevel, judge: Judge, row: Row) -> int:
    """WINS or LOSES; DOUBT if the search runs out of room or a custom rule fails."""
    positions, notes, now, child = judge.positions, judge.positions.notes, judge.rows[_NOW], judge.rows[_CHILD]
    state, met, tubes = wide(-1), wide(0), len(row) + CLOCK
    copy(row, now)
    while not coded.status[m.FAILED]:
        found = WINS if state >= 0 and notes[state, _FATE] == WINS else _glance(coded, judge, now)
        while found == WINS and state >= 0:
            notes[state, _FATE], state = WINS, notes[state, _PARENT]
        if found != DOUBT and state < 0:
            return found
        if state < 0:
            if positions.size[0] + _REACH > len(notes):
                forget(positions)
            judge.counts[_SEARCHES] += 1
            judge.heap[0] = 0
            met = _meet(coded, judge, now, state, met)
        elif found == LOSES:
            notes[state, _FATE] = LOSES
        else:
            for target in range(tubes):
                for source in range(tubes if may_take(coded, now[target]) else 0):
                    if matches(coded, now, source, target):
                        if met == _REACH:
                            return DOUBT
                        copy(now, child)
                        met = _meet(coded, judge, child, state, met) if tap(coded, child, source, target) else met
        if judge.heap[0] == 0:
            for index in range(met):
                notes[judge.met[index], _FATE] = LOSES
            return LOSES
        state = pop(judge.heap)
        copy(positions.keys[state], now)
    return DOUBT
