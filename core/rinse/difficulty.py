"""How a Rinse level's facts scale into the parts of its score. docs/difficulty.md gives the reasons."""

import math
from collections.abc import Mapping
from typing import Any

from ..editing import Knob, Part
from ..facts import amount, length_in_words, rarity, wins

WEIGHT_KNOBS = (
    Knob("optimalLength", "Length", 0.45, 0, 1000, hint="Pours in the shortest plan."),
    Knob("orderRate", "Order", 0.2, 0, 1000, hint="How many other orders of those pours fail."),
    Knob("randomFailRate", "Random", 0.25, 0, 1000, hint="How seldom a player who pours at random wins."),
    Knob("greedyFailRate", "Greedy", 0.1, 0, 1000, hint="How often it fails to always wash the most at once."),
)


def parts(facts: Mapping[str, Any]) -> list[Part]:
    keys = "optimalLength", "orderRate", "winChance", "greedyFailRate"
    length, order, chance, greedy = (amount(facts.get(key)) for key in keys)
    if length is None or order is None or chance is None or greedy is None or max(order, chance, greedy) > 1:
        return []
    return [
        Part(math.tanh(length / 7), length_in_words(facts, "pour")),
        Part(order, f"{order:.0%} of its orders fail" if order else "any order works"),
        Part(rarity(chance), f"random play {wins(chance)}"),
        Part(
            greedy,
            "greedy play fails" + ("" if greedy == 1 else f" {greedy:.0%} of the time")
            if greedy
            else "greedy play wins",
        ),
    ]
