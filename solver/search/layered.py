"""Breadth-first and beam search over positions that a game's kernel expands, and the verdict that they give."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...core.game.verdict import Status, Verdict
from ...core.runtime.kernels import helper
from .budget import Meter, OutOfBudget
from .states import EXHAUSTED, Arena, Numbers, States, add

M = TypeVar("M")

HOPELESS = -1  # in place of a position that can't win in the moves left
ENOUGH = 2**30  # moves left, with which no position is hopeless
PARENT, MOVE, DISTANCE, BOUND, COMMON_NOTES = range(5)  # the columns of a position's notes; a game's own follow

_BEAM_SHARE = 0.15  # of the budget, kept for finding some plan if the shortest is out of reach
_FIRST_BEAM, _WIDER = 64, 6


@helper
def store(states: States, slot: int, key: Numbers, origin: tuple[int, int], distance: int, bound: int) -> int:
    """Add a position in its vacant slot, and give its number. `origin` is its parent and the move from there."""
    state = add(states, slot, key)
    notes = states.notes[state]
    notes[PARENT], notes[MOVE], notes[DISTANCE], notes[BOUND] = origin[0], origin[1], distance, bound
    return state


class LayeredSearch(ABC, Generic[M]):
    """Positions are numbered in the order that they are met, from 0 for the start. A game's subclass expands them.

    Positions and moves are taken in order, so without a beam the plan found is the canonical shortest one.
    """

    def __init__(self, meter: Meter, moves: int, words: int, notes: int, beam: int | None) -> None:
        """Each position has that many moves, words in its key, and notes. A beam limits the size of a layer."""
        self.moves, self._meter, self._shape, self._beam = moves, meter, (words, notes), beam
        self.complete = True  # the beam has left no position out
        self._restart()
        self.lower_bound = int(self.bounds[0])  # proved, however the search ends

    @abstractmethod
    def _store_start(self, states: States) -> int:
        """Store position 0, and give the work of setting up."""

    @abstractmethod
    def _expand(self, states: States, parents: Numbers, children: Numbers, done: Numbers, moves_left: int) -> int:
        """Call the resumable kernel that fills in `children`. It may keep its place in the two entries of `done`."""

    @abstractmethod
    def _take_work(self) -> int:
        """The work of the latest call of a kernel."""

    @abstractmethod
    def _advance(self, layer: Numbers, moves_left: int) -> tuple[M, ...] | None:
        """Expand a layer, and give the plan if that meets a win."""

    @abstractmethod
    def _ranking(self, first: int) -> Numbers:
        """The positions from `first` on, counted from there, in the order that a beam prefers them."""

    @abstractmethod
    def run(self) -> tuple[M, ...] | None:
        """A plan, or None if it finds none."""

    @abstractmethod
    def why_lost(self) -> str:
        """The verdict's reason, once a complete search has found no plan."""

    def __len__(self) -> int:
        return int(self._arena.states.size[0])

    @property
    def distance(self) -> NDArray[np.int32]:
        """How far each position looks from a win, to a greedy player. It is 0 for a win alone."""
        return self._noted(DISTANCE)

    @property
    def bounds(self) -> NDArray[np.int32]:
        """The fewest moves that could win from each position; ENOUGH where none can."""
        return self._noted(BOUND)

    def children(self, parents: Numbers, moves_left: int) -> Numbers:
        """(parents, moves): a position, HOPELESS, or the parent itself for a move that does nothing."""
        children, done = np.zeros((len(parents), self.moves), np.int64), np.zeros(2, np.int64)
        self._run_kernel(lambda states: self._expand(states, parents, children, done, min(moves_left, ENOUGH)))
        return children

    def _noted(self, column: int) -> NDArray[np.int32]:
        """That note of every position. The view goes stale when more are added."""
        return self._arena.states.notes[: len(self), column]

    def _restart(self) -> None:
        """Forget every position but the start. A new arena claims no memory until it grows."""
        self._arena = Arena(*self._shape, self._meter)
        self._arena.finished(EXHAUSTED, self._store_start(self._arena.states))

    def _run_kernel(self, step: Callable[[States], int]) -> None:
        self._meter.check()
        self._arena.run(step, lambda _: self._take_work())

    def _follow_layers(self, most_moves: int) -> tuple[M, ...] | None:
        layer, made = np.zeros(1, np.int64), 0
        while len(layer):
            known, made = len(self), made + 1
            if plan := self._advance(layer, most_moves - made):
                return plan
            if self.complete:
                self.lower_bound = max(self.lower_bound, made + 1)
            layer = np.arange(known, len(self))
            if self._beam and len(layer) > self._beam:
                layer, self.complete = np.sort(layer[self._ranking(known)[: self._beam]]), False
        return None

    def _moves_to(self, state: int) -> list[int]:
        notes, moves = self._arena.states.notes, []
        while state:
            moves.append(int(notes[state, MOVE]))
            state = notes[state, PARENT]
        return moves[::-1]


def best_effort(begin: Callable[[int | None], LayeredSearch[M]], meter: Meter) -> Verdict:
    """Try the whole search, and if that is too much, ever wider beams. `begin` gets the beam, or None."""
    lower_bound, beam, why = 1, _FIRST_BEAM, f"the search had a weight of {meter.budget.weight:g}"

    def attempt(beam: int | None) -> Verdict | None:
        nonlocal lower_bound
        search = begin(beam)
        try:
            plan = search.run()
        finally:
            lower_bound = max(lower_bound, search.lower_bound)
        if plan is not None:
            return Verdict(Status.SOLVABLE, why if len(plan) > lower_bound else "", plan, lower_bound=lower_bound)
        return Verdict(Status.UNSOLVABLE, search.why_lost()) if search.complete else None

    try:
        with meter.holding_back(_BEAM_SHARE):
            if meter.budget.weight == 1 and (verdict := attempt(None)):
                return verdict
    except OutOfBudget as spent:
        why = str(spent)
    try:
        while not (verdict := attempt(beam)):
            beam *= _WIDER
    except OutOfBudget as spent:
        return Verdict(Status.UNKNOWN, str(spent))
    return verdict
