"""The shortest plan under the standard rules or, where the budget ends first, the best that was found."""

from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....core.sort.level import Move, SortLevel
from ...search.budget import Meter, OutOfBudget
from ...search.states import EXHAUSTED, FOUND, PAUSED, Arena
from .borders import order_of
from .deepening import BEST, PATH_FULL, POURS, PROVED, Path, advance, start_path
from .known import NOTES, reindex
from .opening import UNPROVED, open_level
from .pours import BALLS, HASTY, NEVER, WATER, pour_parts
from .replay import wins
from .search_state import MOST_WORDS, Position
from .workspace import MOST_TUBES, Workspace

STEPS = 20_000  # between looks at the meter: a few milliseconds

_HASTY_SHARE = 0.1  # of the budget, kept for finding some plan if water's shortest is out of reach
_OPENING_WORK, _TABLE_WORK = 25_000, 140  # and more for each table of borders that it stores
_STEP_WORK, _TUBE_WORK = 40, 3  # of a step, and more for each tube


class Search:
    """`plan` is the best so far, and has been played through the rules. `lower_bound` is proved at every moment."""

    def __init__(self, level: SortLevel, space: Workspace) -> None:
        self._level, self._space = level, space
        self.plan: tuple[Move, ...] | None = None
        self.lower_bound = 0

    def open(self, allowed: int, meter: Meter) -> int:
        """The outcome of `open_level`, for this many extra tubes. After FOUND, `extra` is the fewest that win."""
        most = min(allowed, MOST_TUBES - len(self._level.tubes))
        outcome, stored = self._open(most, UNPROVED, meter.nodes_left)
        if outcome == FOUND or (outcome == EXHAUSTED and most == allowed):
            meter.nodes += stored
            meter.spend(_OPENING_WORK + _TABLE_WORK * stored)
        return PAUSED if outcome == EXHAUSTED and most < allowed else outcome

    def reopen(self, extra: int) -> None:
        """Go back to the start, with extra tubes that are known to win."""
        self._open(extra, extra, 0)

    def _open(self, most: int, proved: int, nodes: int) -> tuple[int, int]:
        found = open_level(self._space.arrays, self._space.states, most, proved, nodes)
        outcome, stored, self.extra, self._bound, self._words, self._borders = found
        return outcome, stored

    @property
    def order(self) -> NDArray[np.int64]:
        """In which the borders can go, once `open` has FOUND it."""
        return order_of(self._space.arrays.walk, self._borders)

    @property
    def fits(self) -> bool:
        """Whether the level is of a size that this search is made for."""
        return self._words <= MOST_WORDS

    def run(self, meter: Meter) -> str:
        """For a position that can be won. Gives the reason to report if the plan is longer than the bound."""
        weight, water, reason = meter.budget.weight, self._level.whole_runs, ""
        try:
            if weight > 1 or not water:
                self._search(meter, descending=True, leeway=max(0.0, weight - 1))
                return f"the search had a weight of {weight:g}"
            with meter.holding_back(_HASTY_SHARE):
                self._search(meter, descending=False)
                return reason
        except OutOfBudget as spent:
            reason = str(spent)
        if water and weight <= 1:  # outside the handler, whose traceback would keep the first search's memory alive
            with suppress(OutOfBudget):
                self.reopen(self.extra)
                self._search(meter, descending=True)
        return reason

    def _search(self, meter: Meter, *, descending: bool, leeway: float = 0) -> None:
        """Raise the waste allowed until a plan is found or, if `descending`, find any plan and keep improving on it.

        Descending proves nothing for water. `leeway` is the waste that is good enough, per move of the bound.
        """
        level, space, bound = self._level, self._space, self._bound
        (state, codes, key), path, bits = space.arrays.position, space.path, (level.capacity - 1).bit_length()
        position, kind = (
            Position(state, codes, key[: self._words]),
            (WATER, HASTY)[descending] if level.whole_runs else BALLS,
        )
        self.lower_bound = max(self.lower_bound, bound)
        enough = max(self.lower_bound - bound, int(leeway * bound))
        start_path(path, NEVER // 2 if descending else 0, enough)
        arena = Arena(self._words, NOTES, meter, space.states, reindex)
        work = STEPS * (_STEP_WORK + _TUBE_WORK * (len(level.tubes) + self.extra))
        try:
            while True:
                outcome = advance(position, bits, kind, path, arena.states, STEPS)
                if arena.finished(outcome, work if outcome == PAUSED else 0):
                    break
                if outcome == PATH_FULL:
                    path = Path(_doubled(path.steps), _doubled(path.pours), _doubled(path.best), path.cursor)
        finally:
            cursor = path.cursor.tolist()
            if cursor[POURS] or bound == 0:
                self.plan = self._checked(path.best[: cursor[POURS]])
            if not descending:
                self.lower_bound = bound + cursor[PROVED]
        if outcome != FOUND:
            raise AssertionError("the border table says that this level can be won, but the search found no way")
        if kind != HASTY and cursor[BEST] > enough:  # so all that could do better was tried
            self.lower_bound = bound + cursor[BEST]

    def _checked(self, pours: NDArray[np.int64]) -> tuple[Move, ...]:
        if not wins(self._space.arrays.level, self.extra, pours, self._space.board):
            raise AssertionError("the solver's plan does not win")
        if self._level.whole_runs:
            return tuple(map(_move, pours.tolist()))
        return tuple(chain.from_iterable(map(_taps, pours.tolist())))


def _doubled(rows: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate((rows, np.zeros_like(rows)))


@lru_cache(maxsize=2**14)  # a catalogue's verdicts hold the same few moves many times over
def _move(pour: int) -> Move:
    return Move(*pour_parts(pour))


@lru_cache(maxsize=2**14)
def _taps(pour: int) -> tuple[Move, ...]:
    source, target, balls = pour_parts(pour)
    return (Move(source, target, 1),) * balls
