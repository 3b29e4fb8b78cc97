"""A* over sort positions, with partial expansion.

States wait in buckets by cost, which is the moves made plus the weighted bound, and the newest goes
first. Expanding a state stores only the children that cost no more than the present bucket, and puts
the state back for the rest. With a weight up to 1 costs never fall along a path, so children are stored
in order of cost: a state is first met by a shortest way, and never needs reopening.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.kernels import brief_kernel, helper, kernel
from ...core.sort.level import Move
from ..budget import Meter
from ..states import EXHAUSTED, FOUND, FULL, PAUSED, SLICE, Arena, States, add, is_full, slot_of
from .bounds import above_bottom, surplus
from .keys import key_shape, pack, unpack
from .stacks import COLOUR, Stacks, after_giving, after_taking, carried, pour, room_in, sort_codes

# The columns of a state's notes. _PAIR is source * tubes + target, in the order of the parent's key.
_PARENT, _PAIR, _MOVES, _BOUND, _LINK = 0, 1, 2, 3, 4
# The entries of `Frontier.cursor`: the bucket, the state in hand or -1, and how far its expansion is.
_COST, _STATE, _RESUME, _LATER, _WAITING = 0, 1, 2, 3, 4
# The rows of `Frontier.codes`
_NOW, _CHILD, _TAKERS, _SCRATCH = 0, 1, 2, 3
_NEVER = 2**62


class Frontier(NamedTuple):
    buckets: NDArray[np.int32]  # by cost: the newest waiting state plus one, linked through _LINK
    cursor: NDArray[np.int64]  # (5,)
    codes: NDArray[np.int64]  # (4, tubes)
    key: NDArray[np.int64]  # (words,)
    width: int
    weight: int  # in 256ths
    symmetry: bool


@helper
def _enqueue(frontier: Frontier, states: States, state: int, cost: int) -> None:
    states.notes[state, _LINK] = frontier.buckets[cost]
    frontier.buckets[cost] = state + 1
    frontier.cursor[_WAITING] += 1


@helper
def _bound_change(stacks: Stacks, frontier: Frontier, source: int, target: int, quantity: int) -> int:
    now, scratch = frontier.codes[_NOW], frontier.codes[_SCRATCH]
    giver, taker = now[source], now[target]
    gave, took = after_giving(stacks, giver, quantity), after_taking(stacks, giver, taker, quantity)
    change = above_bottom(stacks, gave) + above_bottom(stacks, took)
    change -= above_bottom(stacks, giver) + above_bottom(stacks, taker)
    if giver >> stacks.bits <= stacks.colours or taker >> stacks.bits <= stacks.colours:  # a bottom run changes
        colour = stacks.table[giver >> stacks.bits, COLOUR]
        change -= surplus(stacks, now, colour, scratch)
        now[source], now[target] = gave, took
        change += surplus(stacks, now, colour, scratch)
        now[source], now[target] = giver, taker
    return change


@helper
def _child_key(stacks: Stacks, frontier: Frontier, source: int, target: int, quantity: int) -> None:
    now, child = frontier.codes[_NOW], frontier.codes[_CHILD]
    for tube in range(len(now)):
        child[tube] = now[tube]
    pour(stacks, child, source, target, quantity)
    if frontier.symmetry:
        sort_codes(child, len(child))
    pack(child, frontier.width, frontier.key)


@helper
def _list_takers(stacks: Stacks, frontier: Frontier) -> int:
    """The tubes with room. With symmetry, two of equal tubes stand for all: one may be the giver."""
    now, count = frontier.codes[_NOW], 0
    for tube in range(len(now)):
        if room_in(stacks, now[tube]) and not (frontier.symmetry and tube > 1 and now[tube] == now[tube - 2]):
            frontier.codes[_TAKERS, count] = tube
            count += 1
    return count


@helper
def _expand(stacks: Stacks, frontier: Frontier, states: States, work: int) -> int:
    """Go on with the state in hand and give the work left. It stays in hand if work or room runs out."""
    cursor, now, state = frontier.cursor, frontier.codes[_NOW], frontier.cursor[_STATE]
    unpack(states.keys[state], frontier.width, now)
    tubes, takers, moves = len(now), _list_takers(stacks, frontier), states.notes[state, _MOVES] + 1
    work -= tubes
    for source in range(cursor[_RESUME] // tubes, tubes):
        if now[source] == 0 or (frontier.symmetry and source and now[source] == now[source - 1]):
            continue
        for index in range(takers):
            target = frontier.codes[_TAKERS, index]
            quantity, pair = carried(stacks, now[source], now[target]), source * tubes + target
            if quantity == 0 or source == target or pair < cursor[_RESUME]:
                continue
            if frontier.symmetry and target and now[target] == now[target - 1] and target - 1 != source:
                continue
            if work <= 0 or is_full(states):
                cursor[_RESUME] = pair
                return 0
            work -= 2 * tubes
            bound = states.notes[state, _BOUND] + _bound_change(stacks, frontier, source, target, quantity)
            cost = moves + (bound * frontier.weight >> 8)
            if cost > cursor[_COST]:
                cursor[_LATER] = cost if cost < cursor[_LATER] else cursor[_LATER]
                continue
            _child_key(stacks, frontier, source, target, quantity)
            slot = slot_of(states, frontier.key)
            if states.slots[slot] == 0:
                child = add(states, slot, frontier.key)
                states.notes[child, _PARENT], states.notes[child, _PAIR] = state, pair
                states.notes[child, _MOVES], states.notes[child, _BOUND] = moves, bound
                _enqueue(frontier, states, child, cost)
        work -= takers // 4
    cursor[_STATE] = -1
    return work


@kernel
def _advance(stacks: Stacks, frontier: Frontier, states: States, work: int) -> int:
    """FOUND leaves the won state in hand. It also pauses at the last bucket, for more to be added."""
    cursor, last = frontier.cursor, len(frontier.buckets) - 1
    while work > 0:
        if cursor[_STATE] < 0:
            if cursor[_WAITING] == 0:
                return EXHAUSTED
            while frontier.buckets[cursor[_COST]] == 0:
                cursor[_COST] += 1
            if cursor[_COST] == last:
                return PAUSED
            cursor[_STATE] = frontier.buckets[cursor[_COST]] - 1
            frontier.buckets[cursor[_COST]] = states.notes[cursor[_STATE], _LINK]
            cursor[_RESUME], cursor[_LATER], cursor[_WAITING] = 0, _NEVER, cursor[_WAITING] - 1
        state = cursor[_STATE]
        if states.notes[state, _BOUND] == 0:
            return FOUND
        work = _expand(stacks, frontier, states, work)
        if cursor[_STATE] < 0:
            if cursor[_LATER] != _NEVER:
                _enqueue(frontier, states, state, cursor[_LATER] if cursor[_LATER] < last else last)
            if frontier.weight > 256:  # a child may cost less than its parent
                cost = states.notes[state, _MOVES] + ((states.notes[state, _BOUND] - 1) * frontier.weight >> 8)
                cursor[_COST] = cost if cost < cursor[_COST] else cursor[_COST]
    return FULL if is_full(states) else PAUSED


@brief_kernel
def _bound(stacks: Stacks, codes: NDArray[np.int64], scratch: NDArray[np.int64]) -> int:
    bound = 0
    for tube in range(len(codes)):
        bound += above_bottom(stacks, codes[tube])
    for colour in range(1, stacks.colours + 1):
        bound += surplus(stacks, codes, colour, scratch)
    return bound


@brief_kernel
def _plant(frontier: Frontier, states: States, bound: int) -> None:
    """Store the position in the _NOW row as the root."""
    pack(frontier.codes[_NOW], frontier.width, frontier.key)
    root = add(states, slot_of(states, frontier.key), frontier.key)
    states.notes[root, _MOVES], states.notes[root, _BOUND] = 0, bound
    frontier.cursor[_COST], frontier.cursor[_STATE] = bound * frontier.weight >> 8, -1
    _enqueue(frontier, states, root, frontier.cursor[_COST])


@brief_kernel
def _trace(
    stacks: Stacks, frontier: Frontier, states: States, codes: NDArray[np.int64], plan: NDArray[np.int64]
) -> None:
    """Fill `plan` with the way to the state in hand, in the numbering of `codes`, which it plays out."""
    state, now, tubes = frontier.cursor[_STATE], frontier.codes[_NOW], len(codes)
    for step in range(len(plan) - 1, -1, -1):
        plan[step, 0], plan[step, 1] = states.notes[state, _PARENT], states.notes[state, _PAIR]
        state = plan[step, 0]
    for step in range(len(plan)):
        source, target = plan[step, 1] // tubes, plan[step, 1] % tubes
        unpack(states.keys[plan[step, 0]], frontier.width, now)
        giver, taker = now[source], now[target]
        if frontier.symmetry:  # any tube with the same code will do
            source = target = 0
            while codes[source] != giver:
                source += 1
            while codes[target] != taker or target == source:
                target += 1
        quantity = carried(stacks, giver, taker)
        pour(stacks, codes, source, target, quantity)
        plan[step, 0], plan[step, 1], plan[step, 2] = source, target, quantity


class Search:
    """`lower_bound` is proved at every moment, also after `run` has raised OutOfBudget."""

    def __init__(self, stacks: Stacks, codes: NDArray[np.int64]) -> None:
        self._stacks, self._codes = stacks, codes
        self.lower_bound = self._root_bound = int(_bound(stacks, codes, np.empty_like(codes)))

    def run(self, weight: float, meter: Meter) -> tuple[Move, ...] | None:
        """A plan, or None once every reachable position has been seen."""
        if self._root_bound == 0:
            return ()
        stacks, frontier = self._stacks, self._frontier(weight, meter.budget.symmetry)
        arena = Arena(len(frontier.key), 5, meter)
        _plant(frontier, arena.states, self._root_bound)
        while True:
            outcome = _advance(stacks, frontier, arena.states, SLICE)
            cost = int(frontier.cursor[_COST])
            if frontier.weight <= 256:
                self.lower_bound = max(self.lower_bound, cost)
            if arena.finished(outcome):
                break
            if cost == len(frontier.buckets) - 1:
                frontier = frontier._replace(buckets=np.pad(frontier.buckets, (0, 64 + cost // 4)))
        if outcome == EXHAUSTED:
            return None
        plan = np.empty((arena.states.notes[frontier.cursor[_STATE], _MOVES], 3), np.int64)
        _trace(stacks, frontier, arena.states, self._codes.copy(), plan)
        return tuple(map(Move._make, plan.tolist()))

    def _frontier(self, weight: float, symmetry: bool) -> Frontier:
        tubes, in_256ths = len(self._codes), round(256 * weight)
        width, words = key_shape(self._stacks, tubes)
        codes = np.empty((4, tubes), np.int64)
        codes[_NOW] = np.sort(self._codes) if symmetry else self._codes
        buckets = np.zeros((self._root_bound * in_256ths >> 8) + 16, np.int32)
        key = np.empty(words, np.int64)
        return Frontier(buckets, np.zeros(5, np.int64), codes, key, width, in_256ths, symmetry)
