"""The shortest plan under the standard rules or, where the budget ends first, the best that was found."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....core.sort.level import Move
from ...search.budget import Meter, OutOfBudget
from ...search.states import FOUND, PAUSED, Arena
from .deepening import ALLOWED, BEST, BOUND, CLEARING, PATH_FULL, POURS, PROVED, Path, advance
from .pours import AT_REST, HASTY, NEVER, Pours
from .search_state import BOTTOMS, Position, assign_key_fields, init_position
from .stacks import Stacks

STEPS = 20_000  # between looks at the meter: a few milliseconds

MOST_TUBES, TALLEST = 63, 64  # its sets of tubes are the bits of one word
_MOST_WORDS = 32
_HASTY_SHARE = 0.1  # of the budget, kept for finding some plan if water's shortest is out of reach
_FIRST_DEPTH = 128
_STEP_WORK, _TUBE_WORK = 40, 3  # of a step, and more for each tube

_move = lru_cache(maxsize=2**14)(Move)  # a catalogue's verdicts hold the same few moves many times over


class Search:
    """`plan` is the best so far and `lower_bound` is proved at every moment, also after OutOfBudget."""

    def __init__(self, stacks: Stacks, codes: NDArray[np.int64]) -> None:
        self._stacks, self._codes = stacks, codes
        self.plan: tuple[Move, ...] | None = None
        self.lower_bound = self._words = 0
        if len(codes) <= MOST_TUBES and stacks.capacity <= TALLEST:
            count = len(stacks.table) << stacks.bits
            self._facts, self._ones = np.zeros((count, 6), np.uint32), np.zeros(count, np.int64)
            self._words = assign_key_fields(stacks, codes, self._facts, self._ones)

    @property
    def fits(self) -> bool:
        """Whether the level is of a size that this search is made for."""
        return 0 < self._words <= _MOST_WORDS

    def run(self, meter: Meter) -> str:
        """For a position that can be won. Gives the reason to report if the plan is longer than the bound."""
        weight, water = meter.budget.weight, self._stacks.whole_runs
        reason = f"the search had a weight of {weight:g}"
        try:
            if weight > 1 or not water:
                self._search(meter, descending=True, leeway=max(0.0, weight - 1))
                return reason
            with meter.holding_back(_HASTY_SHARE):
                self._search(meter, descending=False)
                return reason
        except OutOfBudget as spent:
            reason = str(spent)
        if water and weight <= 1:  # outside the handler, whose traceback would keep the first search's memory alive
            with suppress(OutOfBudget):
                self._search(meter, descending=True)
        return reason

    def _search(self, meter: Meter, *, descending: bool, leeway: float = 0) -> None:
        """Raise the waste allowed until a plan is found or, if `descending`, find any plan and keep improving on it.

        Descending proves nothing for water. `leeway` is the waste that is good enough, per move of the bound.
        """
        stacks, hasty = self._stacks, descending and self._stacks.whole_runs
        colours = np.zeros((stacks.colours + 1, BOTTOMS + stacks.capacity + 1), np.int64)
        key, sets, codes = np.zeros(self._words, np.int64), np.zeros(2, np.int64), np.zeros(len(self._codes), np.uint32)
        position = Position(codes, self._facts, self._ones, key, colours, sets)
        bound = init_position(stacks, position, self._codes)
        self.lower_bound = max(self.lower_bound, bound)
        enough = max(self.lower_bound - bound, int(leeway * bound))
        pours = Pours(np.empty((16 * _FIRST_DEPTH, 4), np.uint32), np.zeros(5, np.int64))
        path = Path(np.zeros((_FIRST_DEPTH, 8), np.int64), np.empty((_FIRST_DEPTH, 3), np.int64), np.zeros(6, np.int64))
        path.steps[0, BOUND], path.steps[0, CLEARING], pours.cursor[HASTY] = bound, AT_REST, hasty
        path.cursor[ALLOWED], path.cursor[PROVED] = NEVER // 2 if descending else 0, enough
        arena, work = Arena(self._words, 1, meter), STEPS * (_STEP_WORK + _TUBE_WORK * len(codes))
        try:
            while True:
                outcome = advance(stacks, position, pours, path, arena.states, STEPS)
                if arena.finished(outcome, work if outcome == PAUSED else 0):
                    break
                if outcome == PATH_FULL:
                    pours = pours._replace(rows=_doubled(pours.rows))
                    path = path._replace(steps=_doubled(path.steps), best=_doubled(path.best))
        finally:
            if path.cursor[POURS] or bound == 0:
                self.plan = self._moves(path.best[: path.cursor[POURS]].tolist())
            if not descending:
                self.lower_bound = bound + int(path.cursor[PROVED])
        if outcome != FOUND:
            raise AssertionError("the border table says that this level can be won, but the search found no way")
        if not hasty and (waste := int(path.cursor[BEST])) > enough:  # so all that could do better was tried
            self.lower_bound = bound + waste

    def _moves(self, pours: list[list[int]]) -> tuple[Move, ...]:
        if self._stacks.whole_runs:
            return tuple([_move(*pour) for pour in pours])
        return tuple([_move(source, target, 1) for source, target, balls in pours for _ in range(balls)])


def _doubled(rows: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate((rows, np.zeros_like(rows)))
