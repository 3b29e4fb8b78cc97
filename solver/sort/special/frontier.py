"""A* with partial expansion, apart from what a position is.

States wait in buckets by cost, which is the moves made plus the weighted bound, and the newest goes
first. Expanding a state stores only the children that cost no more than the present bucket, and puts
the state back for the rest. With a weight up to 1 costs never fall along a path, so children are stored
in order of cost: a state is first met by a shortest way, and never needs reopening.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.kernels import brief_kernel, helper
from ....core.sort.level import Move
from ...budget import Meter, OutOfBudget
from ...states import EXHAUSTED, FOUND, FULL, PAUSED, Arena, States, add, slot_of

# The columns of a state's notes. PAIR is source * tubes + target, in the order of the parent's key.
PARENT, PAIR, MOVES, BOUND, _LINK = 0, 1, 2, 3, 4
# The entries of `Frontier.cursor`: the bucket, the state in hand or -1, and how far its expansion is.
COST, STATE, RESUME, _LATER, _WAITING = 0, 1, 2, 3, 4
_NEVER = 2**62
_HASTY_WEIGHT = 3.0
_HASTY_SHARE = 0.1  # of the budget, kept for finding some plan if the shortest is out of reach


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
    """File `frontier.key` as a child of the state in hand, unless it is known. Gives its cost."""
    slot, cost = slot_of(states, frontier.key), moves + (bound * frontier.weight >> 8)
    if states.slots[slot] == 0:
        child = add(states, slot, frontier.key)
        states.notes[child, PARENT], states.notes[child, PAIR] = frontier.cursor[STATE], pair
        states.notes[child, MOVES], states.notes[child, BOUND] = moves, bound
        _enqueue(frontier, states, child, cost)
    return cost


@helper
def take(frontier: Frontier, states: States) -> int:
    """FULL once there is a state in hand to expand. It pauses at the last bucket, for more to be added."""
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
    """The state in hand has had all the children that are due."""
    cursor, state, last = frontier.cursor, frontier.cursor[STATE], len(frontier.buckets) - 1
    if cursor[_LATER] != _NEVER:
        _enqueue(frontier, states, state, cursor[_LATER] if cursor[_LATER] < last else last)
    if frontier.weight > 256:  # a child may cost less than its parent
        cost = states.notes[state, MOVES] + ((states.notes[state, BOUND] - 1) * frontier.weight >> 8)
        cursor[COST] = cost if cost < cursor[COST] else cursor[COST]
    cursor[STATE] = -1


@helper
def way_back(frontier: Frontier, states: States, plan: NDArray[np.int64]) -> None:
    """Fill the first two columns of `plan` with the parents and pairs that lead to the state in hand."""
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
def _plant(frontier: Frontier, states: States, bound: int) -> None:
    frontier.cursor[STATE] = -1
    frontier.cursor[COST] = store(frontier, states, 0, 0, bound)


def new_frontier(tubes: int, width: int, words: int, weight: float, symmetry: bool, bound: int) -> Frontier:
    in_256ths = round(256 * weight)
    buckets, codes = np.zeros((bound * in_256ths >> 8) + 16, np.int32), np.empty((4, tubes), np.int64)
    return Frontier(buckets, np.zeros(5, np.int64), codes, np.empty(words, np.int64), width, in_256ths, symmetry)


class BestFirst(ABC):
    """`lower_bound` is proved at every moment, also after `best` has raised OutOfBudget."""

    lower_bound: int

    @abstractmethod
    def _begin(self, weight: float, symmetry: bool) -> tuple[Frontier, int]:
        """A frontier whose key is the root's, and the root's bound."""

    @abstractmethod
    def _advance(self, frontier: Frontier, states: States) -> int: ...

    @abstractmethod
    def _trace(self, frontier: Frontier, states: States, plan: NDArray[np.int64]) -> None: ...

    def best(self, meter: Meter) -> tuple[tuple[Move, ...] | None, str]:
        """A plan, and why it may not be the shortest; None if there is no win."""
        weight = meter.budget.weight
        try:
            with meter.holding_back(_HASTY_SHARE if weight < _HASTY_WEIGHT else 0):
                return self._run(weight, meter), f"the search had a weight of {weight:g}"
        except OutOfBudget as spent:
            if weight >= _HASTY_WEIGHT:
                raise
            reason = str(spent)
        # Outside the handler, whose traceback would keep the first search's memory alive.
        return self._run(_HASTY_WEIGHT, meter), reason

    def _run(self, weight: float, meter: Meter) -> tuple[Move, ...] | None:
        """A plan, or None once every reachable position has been seen."""
        if self.lower_bound == 0:
            return ()
        frontier, bound = self._begin(weight, meter.budget.symmetry)
        arena = Arena(len(frontier.key), 5, meter)
        _plant(frontier, arena.states, bound)
        while True:
            outcome = self._advance(frontier, arena.states)
            cost = int(frontier.cursor[COST])
            if frontier.weight <= 256:
                self.lower_bound = max(self.lower_bound, cost)
            if arena.finished(outcome):
                break
            if cost == len(frontier.buckets) - 1:
                frontier = frontier._replace(buckets=np.pad(frontier.buckets, (0, 64 + cost // 4)))
        if outcome == EXHAUSTED:
            return None
        plan = np.empty((arena.states.notes[frontier.cursor[STATE], MOVES], 3), np.int64)
        self._trace(frontier, arena.states, plan)
        return tuple(map(Move._make, plan.tolist()))
