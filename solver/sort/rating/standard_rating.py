"""The facts behind a standard level's score, measured with the extra tubes that it needs.

The random player picks any legal move, except two kinds that never look useful.
"""

from itertools import chain
from typing import Any

import numpy as np

from ....core.game.verdict import Verdict
from ....core.runtime.kernels import brief_kernel, fixed_types, helper
from ....core.sort.level import SortLevel
from ...rating.win_chance import (
    WinChance,
)
from ...search.budget import Meter, Sampling
from ...search.states import Numbers
from ...strategy import with_common_facts
from ..standard.solving import with_empty
from ..standard.stacks import Stacks, carried, encode, pour, room_in
from .random_play import random_win_chance


@helper
def picked(stacks: Stacks, giver: int, taker: int) -> int:
    """Like `carried`, but 0 from a complete tube, and from a one-colour tube into an empty one."""
    if giver >> stacks.bits <= stacks.colours and (taker == 0 or room_in(stacks, giver) == 0):
        return 0
    return carried(stacks, giver, taker)


@fixed_types
@brief_kernel
def _count_choices(stacks: Stacks, codes: Numbers, plan: Numbers) -> tuple[int, int]:
    """Play `plan` out on `codes`, adding up the choices before each move. Equal tubes make one choice.

    It also gives how many passes over the tubes that took.
    """
    total = passes = 0
    for step in range(len(plan)):
        for target in range(len(codes)):
            taker = codes[target]
            if room_in(stacks, taker) == 0 or _seen_before(codes, target, -1):
                continue
            passes += 4
            for source in range(len(codes)):
                if source != target and picked(stacks, codes[source], taker):
                    total += not _seen_before(codes, source, target)
                    passes += 1
        pour(stacks, codes, plan[step, 0], plan[step, 1], plan[step, 2])
    return total, passes


@helper
def _seen_before(codes: Numbers, tube: int, ignored: int) -> bool:
    earlier = 0
    while earlier < tube and (codes[earlier] != codes[tube] or earlier == ignored):
        earlier += 1
    return earlier < tube


def rate(level: SortLevel, verdict: Verdict, sampling: Sampling, meter: Meter) -> dict[str, Any]:
    stacks, codes = encode(level)
    codes = with_empty(codes, verdict.boosters)
    odds = random_win_chance(stacks, codes, sampling, meter)
    plan, choices = np.fromiter(chain.from_iterable(verdict.plan), np.int64).reshape(-1, 3), 0
    step = max(1, 1_000_000 // max(1, len(codes)) ** 2)
    for start in range(0, len(plan), step):
        more, passes = _count_choices(stacks, codes, plan[start : start + step])
        choices += more
        meter.spend(passes * len(codes) // 2)
        meter.check()
    return facts_of(verdict, choices, odds)


def facts_of(verdict: Verdict, choices: int, odds: WinChance) -> dict[str, Any]:
    """`choices` adds up the moves that the player could pick from before each move of the plan."""
    own = {
        "branchingFactor": round(choices / max(1, len(verdict.plan)), 2),
        "trapRate": round(1 - odds.chance, 4),
        "boosterRequired": verdict.boosters > 0,
    }
    return with_common_facts(own, verdict, odds.chance, exact=odds.exact)
