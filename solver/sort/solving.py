"""A sort position's verdict: the fewest extra tubes that win, then the fewest moves with those."""

import numpy as np
from numpy.typing import NDArray

from ...core.sort.level import Mode, Move, SortLevel, Tube
from ...core.sort.rules import boosters_left
from ...core.verdict import Status, Verdict
from ...core.words import count
from .. import states
from ..budget import Budget, Meter, OutOfBudget
from .borders import winnable
from .frontier import BestFirst
from .shortest import Search
from .stacks import Stacks, encode

SMALLEST = SortLevel(2, Mode.RUN, (Tube((1, 2)), Tube((2, 1)), Tube()))  # that runs every kernel

_HASTY_WEIGHT = 3.0
_HASTY_SHARE = 0.1  # of the budget, kept for finding some plan if the shortest is out of reach


def warm_up() -> None:
    states.warm_up()
    solve(SMALLEST, Meter(Budget()))


def with_empty(codes: NDArray[np.int64], tubes: int) -> NDArray[np.int64]:
    return np.concatenate((codes, np.zeros(tubes, np.int64))) if tubes else codes


def fewest_boosters(stacks: Stacks, codes: NDArray[np.int64], most: int, meter: Meter) -> int | None:
    for extra in range(most + 1):
        if winnable(stacks, with_empty(codes, extra), meter):
            return extra
        meter.check()
    return None


def solve(level: SortLevel, meter: Meter) -> Verdict:
    """Raises OutOfBudget if it has neither a plan nor a proof that there is none."""
    stacks, codes = encode(level)
    meter.check()
    allowed = boosters_left(level)
    extra = fewest_boosters(stacks, codes, allowed, meter)
    if extra is None:
        return unsolvable("no order of moves sorts the tubes", allowed)
    search = Search(stacks, with_empty(codes, extra))
    if (verdict := searched(search, extra, meter)) is None:
        raise AssertionError("the border table says that this level can be won, but the search found no way")
    return verdict


def unsolvable(reason: str, boosters: int) -> Verdict:
    return Verdict(Status.UNSOLVABLE, f"{reason}, even with {count(boosters, 'extra tube')}" if boosters else reason)


def searched(search: BestFirst, boosters: int, meter: Meter) -> Verdict | None:
    """None if the search proves that there is no win."""
    plan, reason = _plan(search, meter)
    if plan is None:
        return None
    least = search.lower_bound
    return Verdict(Status.SOLVABLE, reason if len(plan) > least else "", plan, boosters, least)


def _plan(search: BestFirst, meter: Meter) -> tuple[tuple[Move, ...] | None, str]:
    """A plan, and why it may not be the shortest."""
    weight = meter.budget.weight
    try:
        with meter.holding_back(_HASTY_SHARE if weight < _HASTY_WEIGHT else 0):
            return search.run(weight, meter), f"the search had a weight of {weight:g}"
    except OutOfBudget as spent:
        if weight >= _HASTY_WEIGHT:
            raise
        reason = str(spent)
    # Outside the handler, whose traceback would keep the first search's memory alive.
    return search.run(_HASTY_WEIGHT, meter), reason
