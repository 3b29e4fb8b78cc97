"""Sort's solver, as the shell sees it. Kernels are imported on first use, on the thread that uses them."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cache
from typing import Any

from ...core.curve import Slot
from ...core.dice import Dice
from ...core.sort.difficulty import WEIGHT_KNOBS
from ...core.sort.level import SortLevel
from ...core.sort.tiers import colour_range
from ...core.verdict import Verdict
from ..budget import Meter, Sampling
from ..strategy import Lead, Strategy


@cache
def _warm_up(for_rating: bool) -> None:
    from ...core.kernels import loading
    from . import rating, solving

    loading(rating.warm_up if for_rating else solving.warm_up)


class SortStrategy(Strategy[SortLevel, SortLevel]):
    fact_keys = (*(knob.key for knob in WEIGHT_KNOBS), "shortest", "winChance", "winChanceExact")

    def warm_up(self, *, rating: bool = False) -> None:
        _warm_up(False)
        _warm_up(rating)

    def search(self, position: SortLevel, meter: Meter) -> Verdict:
        from .solving import solve

        return solve(position, meter)

    def rate(self, puzzle: SortLevel, verdict: Verdict, sampling: Sampling, meter: Meter) -> dict[str, Any]:
        from .rating import rate

        return rate(puzzle, verdict, sampling, meter)

    def size(self, slot: Slot) -> Hashable:
        return colour_range(slot)

    def propose(self, slot: Slot, lead: Lead[SortLevel], dice: Dice, meter: Meter) -> SortLevel | None:
        from .proposing import Proposer

        return Proposer(slot, dice, meter).propose(lead)

    def plain(self, puzzle: SortLevel) -> SortLevel:
        """One more empty tube does not make a new puzzle."""
        return replace(puzzle, tubes=tuple(tube for tube in puzzle.tubes if tube.units))

    def advice(self, slot: Slot, gap: float | None) -> str:
        settings = slot.tier.settings
        empty = settings["emptyLocations"]
        if gap is None and not (empty or (settings["allowBooster"] and settings["maxExtraLocations"])):
            return (
                "nothing can move: add an empty tube (emptyLocations), "
                "or let levels need the booster (allowBooster, maxExtraLocations)"
            )
        colours = "colorsTo" if slot.targeted else "colorsFrom, colorsTo"
        if gap is None:
            return f"add colours ({colours}) or empty tubes (emptyLocations), or ask for fewer levels"
        if gap < 0:
            fewer = "colorsFrom" if slot.targeted else colours
            return f"use fewer colours ({fewer}) or more empty tubes (emptyLocations), or aim higher"
        knobs = [f"add colours ({colours})"]
        knobs += ["take away an empty tube (emptyLocations)"] if empty > 1 else []
        knobs += [] if settings["allowBooster"] else ["let levels need the booster (allowBooster)"]
        return ", ".join([*knobs, "or aim lower"])
