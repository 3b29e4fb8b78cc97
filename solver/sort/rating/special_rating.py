"""The facts behind the score of a level with special tubes or custom rules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....core.game.verdict import Verdict
from ....core.runtime.kernels import helper, kernel, subroutine
from ....core.sort.level import SortLevel
from ....core.sort.rule_kernel import CAPACITY, TAG, is_unrestricted, may_take
from ...rating.win_chance import WinChance
from ...search.budget import Meter, OutOfBudget, Sampling
from ..special.encoding import CodedLevel, Tubes, build
from ..special.moves import PAIR_WORK, carries, check, make, may_give, show
from ..special.solving import is_relaxable
from .special_win_chance import special_win_chance
from .standard_rating import facts_of, picked

_MOST_TUBES = 512  # all the moves of one position are worked out at a stretch, and that must not outlast a cancel


@helper
def _is_ordinary(coded: CodedLevel, tube: int) -> bool:
    return coded.trait(tube, CAPACITY) == coded.capacity and is_unrestricted(coded, tube)


@subroutine
def _is_choice(coded: CodedLevel, tubes: Tubes, source: int, target: int) -> bool:
    giver, taker = tubes[source], tubes[target]
    if not (may_give(coded, giver) and carries(coded, tubes, source, target)):
        return False
    alike = coded.trait(giver, TAG) == coded.trait(taker, TAG)
    ordinary = alike and _is_ordinary(coded, giver) and _is_ordinary(coded, taker)
    return not ordinary or picked(coded.stacks, coded.code(giver), coded.code(taker)) > 0


@helper
def _has_twin(coded: CodedLevel, tubes: Tubes, source: int, target: int) -> bool:
    """Whether an earlier choice is between tubes equal to these."""
    coded.charge(PAIR_WORK * (source + target))
    for other_target in range(target + 1):
        for other in range((source if other_target == target else len(tubes)) * (tubes[other_target] == tubes[target])):
            if tubes[other] == tubes[source] and _is_choice(coded, tubes, other, other_target):
                return True
    return False


@kernel
def _choices(coded: CodedLevel, tubes: Tubes, move: NDArray[np.int64], clock: int) -> tuple[int, int]:
    """Count the player's choices, and then make the move. Gives the count, and the clock after the move.

    Idle moves between ordinary tubes are left out as on a standard level, and equal tubes make one choice.
    Otherwise a hidden unit, or a rule that refuses nothing, would raise the score.
    """
    total = 0
    coded.charge(PAIR_WORK * len(tubes) ** 2)
    if coded.limit:
        show(coded, tubes)
    for target in range(len(tubes)):
        for source in range(len(tubes) if may_take(coded, tubes[target]) else 0):
            if _is_choice(coded, tubes, source, target):
                total += not _has_twin(coded, tubes, source, target)
    return total, make(coded, tubes, move[0], move[1], move[2], clock)


def rate(level: SortLevel, verdict: Verdict, sampling: Sampling, meter: Meter) -> dict[str, Any]:
    if not verdict.plan:
        return facts_of(verdict, 0, WinChance(1.0, exact=True))
    if len(level.tubes) + verdict.boosters > _MOST_TUBES:
        raise OutOfBudget(f"special levels are rated up to {_MOST_TUBES} tubes")
    coded, tubes = build(level, verdict.boosters, meter)
    odds = special_win_chance(coded, tubes, level.profile, is_relaxable(level), sampling, meter)
    by_the_plan = float(len(tubes)) ** (-2 * len(verdict.plan))  # a sample may miss every win, but this is one
    choices = clock = 0
    for move in np.array(verdict.plan, np.int64):
        more, clock = _choices(coded, tubes, move, clock)
        choices += more
        check(coded, level.profile, meter)
        meter.spend(0)
        meter.check()
    return facts_of(verdict, choices, odds._replace(chance=max(odds.chance, by_the_plan)))
