"""The shortest plan under the standard rules."""

import numpy as np
from numpy.typing import NDArray

from ...core.kernels import brief_kernel, helper, kernel
from ..states import FULL, PAUSED, SLICE, States, is_full
from .bounds import bound_change, whole_bound
from .frontier import (
    BOUND,
    MOVES,
    RESUME,
    STATE,
    BestFirst,
    Frontier,
    is_due,
    like_pair,
    new_frontier,
    put_back,
    store,
    take,
    way_back,
)
from .keys import key_shape, pack, unpack
from .stacks import Stacks, carried, pour, room_in, sort_codes

# The rows of `Frontier.codes`
_NOW, _CHILD, _TAKERS, _SCRATCH = 0, 1, 2, 3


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
    cursor, now, state = frontier.cursor, frontier.codes[_NOW], frontier.cursor[STATE]
    unpack(states.keys[state], frontier.width, now)
    tubes, takers, moves = len(now), _list_takers(stacks, frontier), states.notes[state, MOVES] + 1
    work -= tubes
    for source in range(cursor[RESUME] // tubes, tubes):
        if now[source] == 0 or (frontier.symmetry and source and now[source] == now[source - 1]):
            continue
        for index in range(takers):
            target = frontier.codes[_TAKERS, index]
            quantity, pair = carried(stacks, now[source], now[target]), source * tubes + target
            if quantity == 0 or source == target or pair < cursor[RESUME]:
                continue
            if frontier.symmetry and target and now[target] == now[target - 1] and target - 1 != source:
                continue
            if work <= 0 or is_full(states):
                cursor[RESUME] = pair
                return 0
            work -= 2 * tubes
            bound = bound_change(stacks, now, source, target, quantity, frontier.codes[_SCRATCH])
            bound += states.notes[state, BOUND]
            if is_due(frontier, moves, bound):
                _child_key(stacks, frontier, source, target, quantity)
                store(frontier, states, pair, moves, bound)
        work -= takers // 4
    put_back(frontier, states)
    return work


@kernel
def _advance(stacks: Stacks, frontier: Frontier, states: States, work: int) -> int:
    """FOUND leaves the won state in hand."""
    while work > 0:
        outcome = take(frontier, states)
        if outcome != FULL:
            return outcome
        work = _expand(stacks, frontier, states, work)
    return FULL if is_full(states) else PAUSED


@brief_kernel
def _bound(stacks: Stacks, codes: NDArray[np.int64], scratch: NDArray[np.int64]) -> int:
    return whole_bound(stacks, codes, scratch)


@brief_kernel
def _root_key(frontier: Frontier, codes: NDArray[np.int64]) -> None:
    pack(codes, frontier.width, frontier.key)


@brief_kernel
def _trace(
    stacks: Stacks, frontier: Frontier, states: States, codes: NDArray[np.int64], plan: NDArray[np.int64]
) -> None:
    """Fill `plan` with the way to the state in hand, in the numbering of `codes`, which it plays out."""
    way_back(frontier, states, plan)
    for step in range(len(plan)):
        unpack(states.keys[plan[step, 0]], frontier.width, frontier.codes[_NOW])
        source, target = like_pair(frontier, frontier.codes[_NOW], plan[step, 1], codes)
        quantity = carried(stacks, codes[source], codes[target])
        pour(stacks, codes, source, target, quantity)
        plan[step, 0], plan[step, 1], plan[step, 2] = source, target, quantity


class Search(BestFirst):
    def __init__(self, stacks: Stacks, codes: NDArray[np.int64]) -> None:
        self._stacks, self._codes = stacks, codes
        self.lower_bound = self._root_bound = int(_bound(stacks, codes, np.empty_like(codes)))

    def _begin(self, weight: float, symmetry: bool) -> tuple[Frontier, int]:
        tubes = len(self._codes)
        frontier = new_frontier(tubes, *key_shape(self._stacks, tubes), weight, symmetry, self._root_bound)
        _root_key(frontier, np.sort(self._codes) if symmetry else self._codes)
        return frontier, self._root_bound

    def _advance(self, frontier: Frontier, states: States) -> int:
        return _advance(self._stacks, frontier, states, SLICE)

    def _trace(self, frontier: Frontier, states: States, plan: NDArray[np.int64]) -> None:
        _trace(self._stacks, frontier, states, self._codes.copy(), plan)
