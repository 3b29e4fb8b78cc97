"""A sort position's verdict: the fewest extra tubes that win, then the fewest moves with those."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ....core.game.interface import plan_fault
from ....core.game.verdict import Status, Verdict
from ....core.runtime.words import count
from ....core.sort import rules
from ....core.sort.game import SORT
from ....core.sort.level import Move, SortLevel
from ...search.budget import Meter, OutOfBudget
from ...search.states import EXHAUSTED, FOUND
from .any_plan import any_plan
from .borders import winning_order
from .opening import INVALID
from .shortest import Search
from .stacks import Stacks, encode
from .workspace import MOST_TUBES, workspace_for

_NO_ORDER = "no order of moves sorts the tubes"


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
    return checked_verdict(level, meter) or _verdict(level, None, meter)


def checked_verdict(level: SortLevel, meter: Meter) -> Verdict | None:
    """`solve` with the checks of the units before it and of the plan after. None if it is invalid or too large."""
    if not meter.budget.symmetry or (space := workspace_for(level)) is None:
        return None
    try:
        search, allowed = Search(level, space), rules.boosters_left(level)
        if (outcome := search.open(allowed, meter)) == INVALID:
            return None
        if meter.budget.ms:
            meter.check()
        if outcome == EXHAUSTED:
            return unsolvable(_NO_ORDER, allowed)
        if outcome == FOUND:
            verdict = _with_plan(level, search, search.extra, search.order, meter)
        else:
            verdict = _verdict(level, search, meter)
    finally:
        space.release()
    if verdict.solvable and verdict.plan is not search.plan and (fault := plan_fault(SORT, level, verdict.plan)):
        raise AssertionError(f"the solver's plan does not win: {fault}")
    return verdict


def _verdict(level: SortLevel, search: Search | None, meter: Meter) -> Verdict:
    """With a border table of any size."""
    stacks, codes = encode(level)
    meter.check()
    allowed = rules.boosters_left(level)
    if (found := fewest_boosters(stacks, codes, allowed, meter)) is None:
        return unsolvable(_NO_ORDER, allowed)
    if search is None or len(codes) + found[0] > MOST_TUBES:
        return _with_plan(level, None, *found, meter)
    search.reopen(found[0])
    return _with_plan(level, search, *found, meter)


def _with_plan(level: SortLevel, search: Search | None, extra: int, order: NDArray[np.int64], meter: Meter) -> Verdict:
    """For a level whose borders can go in this order."""
    if meter.budget.patience:
        meter.hurry(meter.budget.patience)
    if search and search.fits:
        reason, plan, least = search.run(meter), search.plan, search.lower_bound
        if plan is not None:
            return solvable(plan, extra, least, reason)
    else:
        reason, plan, least = _general_search(level, extra, meter)
    boosted = rules.boost(level, extra)
    if plan is None:
        plan = _plan_without_search(boosted, order.tolist(), meter)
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
