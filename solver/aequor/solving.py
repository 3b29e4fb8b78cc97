"""A chamber's verdict: the canonical solution with the tools that it has left."""

from ...core.aequor.level import Chamber
from ...core.aequor.problems import unopenable_seeds
from ...core.aequor.rules import is_won
from ...core.game.verdict import Status, Verdict
from ..search.budget import Meter
from ..search.layered import best_effort
from .shortest import Search


def solve(chamber: Chamber, meter: Meter) -> Verdict:
    if is_won(chamber):
        return Verdict(Status.SOLVABLE)
    for reason, _ in unopenable_seeds(chamber):
        return Verdict(Status.UNSOLVABLE, reason)
    return best_effort(lambda beam: Search(chamber, meter, beam), meter)
