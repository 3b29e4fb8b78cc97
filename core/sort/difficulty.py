"""How a sort level's facts scale into the parts of its score. docs/difficulty.md gives the reasons."""

import math
from collections.abc import Mapping
from typing import Any

from ..editing import Knob, Part
from ..words import count

WEIGHT_KNOBS = (
    Knob("optimalLength", "Length", 0.35, 0, 1000, hint="Moves in the shortest solution."),
    Knob("branchingFactor", "Choices", 0.15, 0, 1000, hint="Different moves on offer along that solution."),
    Knob("trapRate", "Traps", 0.4, 0, 1000, hint="How seldom a player who moves at random wins."),
    Knob("boosterRequired", "Booster", 0.1, 0, 1000, hint="Whether an extra tube is needed."),
)


def parts(facts: Mapping[str, Any]) -> list[Part]:
    length, choices, chance = (_amount(facts.get(key)) for key in ("optimalLength", "branchingFactor", "winChance"))
    if length is None or choices is None or chance is None or chance > 1:
        return []
    booster = facts.get("boosterRequired") is True
    zeros = -math.log10(chance) if chance else math.inf
    moves = ("at most " if facts.get("shortest") is False else "") + count(int(length), "move")
    return [
        Part(math.tanh(length / 35), moves),
        Part(math.tanh(max(0.0, choices - 1) / 4), f"{choices:.1f} moves on offer"),
        Part(1 - (1 + zeros / 3) ** -2, f"random play {_wins(chance)}"),
        Part(float(booster), "needed" if booster else "not needed"),
    ]


def _amount(value: Any) -> float | None:
    return value if type(value) in (int, float) and 0 <= value < 1e12 else None


def _wins(chance: float) -> str:
    if chance >= 0.095:
        return f"wins {chance:.0%}"
    if chance < 1e-9:
        return "all but never wins"
    odds = float(f"{1 / chance:.2g}")
    return f"wins 1 in {odds / 1e6:g} million" if odds >= 1e6 else f"wins 1 in {odds:,.0f}"
