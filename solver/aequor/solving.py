"""A chamber's verdict, with the canonical solution for the tools that it has left, and its rating."""

from collections.abc import Sequence
from typing import Any

from ...core.aequor.flow import STONE, TOP, WORK, chisel, jar, to_well
from ...core.aequor.level import Chamber, Move, ToolKind
from ...core.aequor.problems import unopenable_seeds
from ...core.aequor.rules import is_won
from ...core.game.verdict import Status, Verdict
from ..rating.simple_players import failing_orders, player_facts
from ..search.budget import Meter, Sampling
from ..search.layered import best_effort
from .search import CELL_WORK, AequorSearch


def solve(chamber: Chamber, meter: Meter) -> Verdict:
    if is_won(chamber):
        return Verdict(Status.SOLVABLE)
    for reason, _ in unopenable_seeds(chamber):
        return Verdict(Status.UNSOLVABLE, reason)
    return best_effort(lambda beam: AequorSearch(chamber, meter, beam), meter)


def rate(chamber: Chamber, verdict: Verdict, sampling: Sampling, meter: Meter) -> dict[str, Any]:
    start = to_well(chamber)

    def play(order: Sequence[Move]) -> tuple[bool, int]:
        """On an array, which is far quicker than on chambers."""
        well = start.copy()
        for tool, column in order:
            if tool is ToolKind.JAR:
                jar(well, column)
            elif well[STONE, column]:
                chisel(well, column)
            else:
                return False, CELL_WORK * int(well[WORK, 0])
        return all(well[TOP, column] == row + 1 for column, row in chamber.seeds), CELL_WORK * int(well[WORK, 0])

    failing = failing_orders(verdict.plan, play, sampling, meter)
    facts = player_facts(AequorSearch(chamber, meter), chamber.jars + chamber.chisels, verdict, sampling, failing)
    return facts | {"chiselCount": sum(move.tool is ToolKind.CHISEL for move in verdict.plan)}
