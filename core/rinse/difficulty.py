"""How a Rinse level's facts scale into the parts of its score. docs/design/difficulty.md gives the reasons."""

import math
from collections.abc import Mapping
from typing import Any

from ..curve.facts import amount, length_in_words, player_knobs, player_parts
from ..game.editing import Knob, Part

WEIGHT_KNOBS = (
    Knob("optimalLength", "Length", 0.45, 0, 1000, hint="Pours in the shortest plan."),
    *player_knobs(order=0.2, random=0.25, greedy=0.1),
)


def parts(facts: Mapping[str, Any]) -> list[Part]:
    length, players = amount(facts.get("optimalLength")), player_parts(facts)
    if length is None or not players:
        return []
    return [Part(math.tanh(length / 7), length_in_words(facts, "pour")), *players]
