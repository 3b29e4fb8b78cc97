"""A verdict from a search by layers: the whole search, and if that is too much, ever wider beams."""

from collections.abc import Callable
from typing import Any, Protocol

from ...core.game.verdict import Status, Verdict
from .budget import Meter, OutOfBudget

_HASTY_SHARE = 0.15  # of the budget, kept for finding some plan if the shortest is out of reach
_FIRST_BEAM, _WIDER = 64, 6


class LayeredSearch(Protocol):
    lower_bound: int  # proved, however the search ends
    complete: bool  # its beam has left no position out

    def run(self) -> tuple[Any, ...] | None:
        """A plan, or None if it finds none."""
        ...

    def why_lost(self) -> str:
        """The verdict's reason, once a complete search has found no plan."""
        ...


def best_effort(begin: Callable[[int | None], LayeredSearch], meter: Meter) -> Verdict:
    """`begin` gets the beam: how many positions to follow after each move, or None for all."""
    lower_bound, beam, why = 1, _FIRST_BEAM, f"the search had a weight of {meter.budget.weight:g}"

    def attempt(beam: int | None) -> Verdict | None:
        nonlocal lower_bound
        search = begin(beam)
        try:
            plan = search.run()
        finally:
            lower_bound = max(lower_bound, search.lower_bound)
        if plan is not None:
            return Verdict(Status.SOLVABLE, why if len(plan) > lower_bound else "", plan, lower_bound=lower_bound)
        return Verdict(Status.UNSOLVABLE, search.why_lost()) if search.complete else None

    try:
        with meter.holding_back(_HASTY_SHARE):
            if meter.budget.weight == 1 and (verdict := attempt(None)):
                return verdict
    except OutOfBudget as spent:
        why = str(spent)
    try:
        while not (verdict := attempt(beam)):
            beam *= _WIDER
    except OutOfBudget as spent:
        return Verdict(Status.UNKNOWN, str(spent))
    return verdict
