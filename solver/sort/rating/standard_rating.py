"""The facts behind a sort level's score, measured with the extra tubes that it needs."""

from typing import Any

import numpy as np

from ....core.game.verdict import Verdict
from ....core.sort.level import SortLevel
from ...rating.facts import with_common_facts
from ...search.budget import Meter, Sampling
from ..standard.solving import with_empty
from ..standard.stacks import encode
from .random_player import count_choices
from .weighted_positions import WinChance
from .win_chance import win_chance


def rate(level: SortLevel, verdict: Verdict, sampling: Sampling, meter: Meter) -> dict[str, Any]:
    stacks, codes = encode(level)
    codes = with_empty(codes, verdict.boosters)
    odds = win_chance(stacks, codes, sampling.playouts, sampling.seed, meter)
    plan, playing, choices = np.array(verdict.plan, np.int64), codes.copy(), 0
    step = max(1, 1_000_000 // max(1, len(codes)) ** 2)
    for start in range(0, len(plan), step):
        more, passes = count_choices(stacks, playing, plan[start : start + step])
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
