"""The queue of the search in `search.py`, which is A* with partial expansion.

States wait in buckets by cost, which is the moves made plus the weighted bound, and the newest goes
first. Expanding a state stores only the children that cost no more than the present bucket, and puts
the state back for the rest. With a weight up to 1 costs never fall along a path, so children are stored
in order of cost: a state is first met by a shortest way, and never needs reopening.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import brief_kernel, helper
from ...search.states import EXHAUSTED, FOUND, FULL, PAUSED, States, add, slot_of

# The columns of a state's notes. PAIR is source * tubes + target, in the order of the parent's key.
PARENT, PAIR, MOVES, BOUND, _LINK = 0, 1, 2, 3, 4
# The entries of `Frontier.cursor`: the bucket, the current state or -1, and how far its expansion is.
COST, STATE, RESUME, _LATER, _WAITING = 0, 1, 2, 3, 4
UNWEIGHTED = 256  # a weight of 1, as `Frontier.weight` holds it
_NEVER = 2**62


class Frontier(NamedTuple):
    buckets: NDArray[np.int32]  # by cost: the newest waiting state plus one, linked through _LINK
    cursor: NDArray[np.int64]  # (5,)
    codes: NDArray[np.int64]  # (4, tubes): scratch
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
def is_due(frontier: Frontier, moves: int, bound: int) -> bool:
    """Whether a child belongs in the present bucket. If not, its parent will come back for it."""
    cursor, cost = frontier.cursor, moves + (bound * frontier.weight >> 8)
    if cursor[COST] < cost < cursor[_LATER]:
        cursor[_LATER] = cost
    return cost <= cursor[COST]


@helper
def store(frontier: Frontier, states: States, pair: int, moves: int, bound: int) -> int:
    """File `frontier.key` as a child of the current state, unless it is known. Gives its cost."""
    slot, cost = slot_of(states, frontier.key), moves + (bound * frontier.weight >> 8)
    if states.slots[slot] == 0:
        child = add(states, slot, frontier.key)
        states.notes[child, PARENT], states.notes[child, PAIR] = frontier.cursor[STATE], pair
        states.notes[child, MOVES], states.notes[child, BOUND] = moves, bound
        _enqueue(frontier, states, child, cost)
    return cost


@helper
def take(frontier: Frontier, states: States) -> int:
    """FULL once there is a current state to expand. It pauses at the last bucket, for more to be added."""
    cursor = frontier.cursor
    if cursor[STATE] < 0:
        if cursor[_WAITING] == 0:
            return EXHAUSTED
        while frontier.buckets[cursor[COST]] == 0:
            cursor[COST] += 1
        if cursor[COST] == len(frontier.buckets) - 1:
            return PAUSED
        cursor[STATE] = frontier.buckets[cursor[COST]] - 1
        frontier.buckets[cursor[COST]] = states.notes[cursor[STATE], _LINK]
        cursor[RESUME], cursor[_LATER], cursor[_WAITING] = 0, _NEVER, cursor[_WAITING] - 1
    return FOUND if states.notes[cursor[STATE], BOUND] == 0 else FULL


@helper
def put_back(frontier: Frontier, states: States) -> None:
    """The current state has had all the children that are due."""
    cursor, state, last = frontier.cursor, frontier.cursor[STATE], len(frontier.buckets) - 1
    if cursor[_LATER] != _NEVER:
        _enqueue(frontier, states, state, cursor[_LATER] if cursor[_LATER] < last else last)
    if frontier.weight > UNWEIGHTED:  # a child may cost less than its parent
        cost = states.notes[state, MOVES] + ((states.notes[state, BOUND] - 1) * frontier.weight >> 8)
        cursor[COST] = cost if cost < cursor[COST] else cursor[COST]
    cursor[STATE] = -1


@helper
def way_back(frontier: Frontier, states: States, plan: NDArray[np.int64]) -> None:
    """Fill the first two columns of `plan` with the parents and pairs that lead to the current state."""
    state = frontier.cursor[STATE]
    for step in range(len(plan) - 1, -1, -1):
        plan[step, 0], plan[step, 1] = states.notes[state, PARENT], states.notes[state, PAIR]
        state = plan[step, 0]


@helper
def like_pair(frontier: Frontier, stored: NDArray[np.int64], pair: int, codes: NDArray[np.int64]) -> tuple[int, int]:
    """A stored position's pair of tubes, in the numbering of `codes`. Any tube with the same code will do."""
    source, target = pair // len(codes), pair % len(codes)
    if frontier.symmetry:
        giver, taker = stored[source], stored[target]
        source = target = 0
        while codes[source] != giver:
            source += 1
        while codes[target] != taker or target == source:
            target += 1
    return source, target


@brief_kernel
def store_root(frontier: Frontier, states: States, bound: int) -> None:
    """`frontier.key` must be the root's."""
    frontier.cursor[STATE] = -1
    frontier.cursor[COST] = store(frontier, states, 0, 0, bound)


def new_frontier(tubes: int, width: int, words: int, weight: float, symmetry: bool, bound: int) -> Frontier:
    in_256ths = round(256 * weight)
    buckets, codes = np.zeros((bound * in_256ths >> 8) + 16, np.int32), np.empty((4, tubes), np.int64)
    return Frontier(buckets, np.zeros(5, np.int64), codes, np.empty(words, np.int64), width, in_256ths, symmetry)
