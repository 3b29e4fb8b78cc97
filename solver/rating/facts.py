"""The facts that every game's rating gives, beside its own. Levels store them under `difficulty`."""

from collections.abc import Mapping
from typing import Any

from ...core.game.interface import AnyGame
from ...core.game.verdict import Verdict


def fact_keys(game: AnyGame) -> tuple[str, ...]:
    """Every key that a rating may give: one for each part of the score, and those that carry no weight."""
    return *(knob.key for knob in game.scoring.weight_knobs), "shortest", "winChance", "winChanceExact"


def with_common_facts(own: Mapping[str, Any], verdict: Verdict, win_chance: float, *, exact: bool) -> dict[str, Any]:
    """The keys are in the order that files have them."""
    return {
        "optimalLength": len(verdict.plan),
        **({} if verdict.shortest else {"shortest": False}),
        **own,
        "winChance": float(f"{win_chance:.4g}"),
        "winChanceExact": exact,
    }
