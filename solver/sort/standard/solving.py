"""A sort position's verdict: the fewest extra tubes that win, then the fewest moves with those."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ....core.game.verdict import Status, Verdict
from ....core.runtime.words import count
from ....core.sort import rules
from ....core.sort.level import Move, SortLevel
from ...search.budget import Meter, OutOfBudget
from .any_plan import any_plan
from .borders import winning_order
from .shortest import Search
from .stacks import Stacks, encode


def with_empty(codes: NDArray[np.int64], tubes: int) -> NDArray[np.int64]:
    return np.concatenate((codes, np.zeros(tubes, np.int64))) if tubes else codes


def fewest_boosters(
    stacks: Stacks, codes: NDArray[np.int64], most: int, meter: Meter
) -> tuple[int, NDArray[np.int64]] | None:
    """The fewest extra tubes that win, with an order in which the borders can then go; None if `most` won't do."""
    for extra in range(most + 1):
        if (order := winning_order(stacks, with_empty(codes, extra), meter)) is not None:
            return extra, order
        meter.check()
    return None


def can_win(level: SortLevel, meter: Meter) -> bool:
    return fewest_boosters(*encode(level), rules.boosters_left(level), meter) is not None


def solve(level: SortLevel, meter: Meter) -> Verdict:
    """Raises OutOfBudget only if it is not known whether there is a plan, or any plan is too long to make."""
    stacks, codes = encode(level)
    meter.check()
    allowed = rules.boosters_left(level)
    if (found := fewest_boosters(stacks, codes, allowed, meter)) is None:
        return unsolvable("no order of moves sorts the tubes", allowed)
    (extra, order), search = found, Search(stacks, with_empty(codes, found[0]))
    if meter.budget.patience:
        meter.hurry(meter.budget.patience)
    if search.fits and meter.budget.symmetry:
        reason, plan, least = search.run(meter), search.plan, search.lower_bound
    else:
        reason, plan, least = _general_search(level, extra, meter)
    if plan is None:
        plan = _plan_without_search(rules.boost(level, extra), order.tolist(), meter)
    return solvable(plan, extra, least, reason)


def _plan_without_search(level: SortLevel, order: list[int], meter: Meter) -> tuple[Move, ...]:
    """This has a work budget of its own, since the search may have spent all of the meter's."""
    own = Meter(replace(meter.budget, work=meter.budget.allowed_work // 3), lambda _: meter.report())
    try:
        return any_plan(level, order, own)
    except OutOfBudget:
        raise OutOfBudget("the level can be won, but writing out a plan takes more work than is allowed") from None


def _general_search(level: SortLevel, extra: int, meter: Meter) -> tuple[str, tuple[Move, ...] | None, int]:
    """The reason, plan and lower bound from the search for special levels, which is slower but takes any size."""
    from ..special.search import Search as General

    search = General(level, extra, meter)
    try:
        plan, reason = search.best(meter)
    except OutOfBudget as spent:
        plan, reason = None, str(spent)
    return reason, plan, search.lower_bound


def solvable(plan: tuple[Move, ...], boosters: int, least: int, why_longer: str) -> Verdict:
    return Verdict(Status.SOLVABLE, why_longer if len(plan) > least else "", plan, boosters, least)


def unsolvable(reason: str, boosters: int) -> Verdict:
    return Verdict(Status.UNSOLVABLE, f"{reason}, even with {count(boosters, 'extra tube')}" if boosters else reason)
