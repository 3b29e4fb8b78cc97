"""Edits of a chamber that need the solver."""

from collections.abc import Sequence
from dataclasses import replace

from ...core.aequor.level import Chamber, Move, ToolKind
from ...core.aequor.problems import find_problems
from ...core.runtime.errors import Refusal
from ...core.runtime.rng import Rng
from ..search.budget import Meter
from ..strategy import Task


def with_budget(chamber: Chamber, plan: Sequence[Move]) -> Chamber:
    chisels = sum(move.tool is ToolKind.CHISEL for move in plan)
    return replace(chamber, jars=len(plan) - chisels, chisels=chisels)


def _fit_budget(chamber: Chamber, _rng: Rng, meter: Meter) -> Chamber:
    """By the whole search alone: a beam's solution might not have the fewest chisels."""
    from .explorer import MOST_TOOLS
    from .shortest import Search

    free = replace(chamber, jars=MOST_TOOLS, chisels=MOST_TOOLS)
    for problem in find_problems(free):
        raise Refusal(problem.text)
    if (plan := Search(free, meter).run()) is None:
        raise Refusal("no number of jars and chisels opens every seed at once")
    return with_budget(chamber, plan)


TASKS = (Task("fit-budget", "Set the exact budget", "Exact budget", "scale-balance", "K", _fit_budget),)
