"""The facts behind a chamber's score."""

from collections.abc import Sequence
from typing import Any

from ...core.aequor.engine import ENGINE, to_well
from ...core.aequor.flow import STONE, TOP
from ...core.aequor.level import Chamber, Implement, Move
from ...core.verdict import Verdict
from ..budget import Meter, Sampling
from ..crowd import player_facts
from ..orders import orders
from .explorer import Explorer


def rate(chamber: Chamber, verdict: Verdict, sampling: Sampling, meter: Meter) -> dict[str, Any]:
    failing = (not _wins(chamber, order) for order in orders(verdict.plan, sampling, meter))
    facts = player_facts(Explorer(chamber, meter), chamber.jars + chamber.chisels, verdict, sampling, failing)
    return facts | {"chiselCount": sum(move.tool is Implement.CHISEL for move in verdict.plan)}


def _wins(chamber: Chamber, moves: Sequence[Move]) -> bool:
    """Far quicker than playing them as values, which matters over hundreds of orders."""
    well, engine = to_well(chamber), ENGINE.compiled()
    for tool, column in moves:
        if tool is Implement.JAR:
            engine.jar(well, column)
        elif well[STONE, column]:
            engine.chisel(well, column)
        else:
            return False
    return all(well[TOP, column] == row + 1 for column, row in chamber.seeds)
