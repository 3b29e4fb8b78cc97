"""How a sort level's facts scale into the parts of its score. docs/design/difficulty.md gives the reasons."""

import math
from collections.abc import Mapping
from typing import Any

from ..curve.facts import amount, length_in_words, rarity, wins
from ..game.editing import Knob, Part

WEIGHT_KNOBS = (
    Knob("optimalLength", "Length", 0.35, 0, 1000, hint="Moves in the shortest solution."),
    Knob("branchingFactor", "Choices", 0.15, 0, 1000, hint="Different moves on offer along that solution."),
    Knob("trapRate", "Traps", 0.4, 0, 1000, hint="How seldom a player who moves at random wins."),
    Knob("boosterRequired", "Booster", 0.1, 0, 1000, hint="Whether an extra tube is needed."),
)


def parts(facts: Mapping[str, Any]) -> list[Part]:
    length, choices, chance = (amount(facts.get(key)) for key in ("optimalLength", "branchingFactor", "winChance"))
    if length is None or choices is None or chance is None or chance > 1:
        return []
    booster = facts.get("boosterRequired") is True
    return [
        Part(math.tanh(length / 35), length_in_words(facts, "move")),
        Part(math.tanh(max(0.0, choices - 1) / 4), f"{choices:.1f} moves on offer"),
        Part(rarity(chance), f"random play {wins(chance)}"),
        Part(float(booster), "needed" if booster else "not needed"),
    ]
