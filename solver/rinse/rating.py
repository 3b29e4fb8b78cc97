"""The facts behind a Rinse level's score."""

from statistics import fmean
from typing import Any

from ...core.rinse.level import RinseLevel
from ...core.rinse.rules import start
from ...core.verdict import Verdict
from ..budget import Meter, Sampling
from .orders import failures
from .players import Players


def rate(level: RinseLevel, verdict: Verdict, sampling: Sampling, meter: Meter) -> dict[str, Any]:
    board, plan = start(level), verdict.plan
    players = Players(board, len(plan), sampling, meter)
    (chance, exact), (greedy, _) = players.random(), players.greedy()
    chance = max(chance, level.width ** -len(plan))  # a sample may miss every win, but the plan itself is one
    return {
        "optimalLength": len(plan),
        **({} if verdict.shortest else {"shortest": False}),
        "orderRate": round(fmean(failures(board, plan, sampling, meter)), 4),
        "randomFailRate": round(1 - chance, 4),
        "greedyFailRate": round(1 - greedy, 4),
        "winChance": float(f"{chance:.4g}"),
        "winChanceExact": exact,
    }
