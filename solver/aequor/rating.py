"""The facts behind a chamber's score."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...core.aequor.flow import STONE, TOP, WORK, Well, chisel, jar, to_well
from ...core.aequor.level import Chamber, Move, ToolKind
from ...core.game.verdict import Verdict
from ..rating.orders import orders
from ..rating.simple_players import player_facts
from ..search.budget import Meter, Sampling
from .explorer import CELL_WORK, Explorer


def rate(chamber: Chamber, verdict: Verdict, sampling: Sampling, meter: Meter) -> dict[str, Any]:
    failing = _failures(chamber, verdict.plan, sampling, meter)
    facts = player_facts(Explorer(chamber, meter), chamber.jars + chamber.chisels, verdict, sampling, failing)
    return facts | {"chiselCount": sum(move.tool is ToolKind.CHISEL for move in verdict.plan)}


def _failures(chamber: Chamber, plan: Sequence[Move], sampling: Sampling, meter: Meter) -> Iterator[bool]:
    """Whether each order of the plan fails."""
    start = to_well(chamber)
    for order in orders(plan, sampling, meter):
        well = start.copy()
        yield not _wins(chamber, well, order)
        meter.spend(CELL_WORK * int(well[WORK, 0]))


def _wins(chamber: Chamber, well: Well, moves: Sequence[Move]) -> bool:
    """Far quicker than playing them as values, which matters over hundreds of orders."""
    for tool, column in moves:
        if tool is ToolKind.JAR:
            jar(well, column)
        elif well[STONE, column]:
            chisel(well, column)
        else:
            return False
    return all(well[TOP, column] == row + 1 for column, row in chamber.seeds)
