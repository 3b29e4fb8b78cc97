"""How a chamber's facts scale into the parts of its score. docs/design/difficulty.md gives the reasons."""

import math
from collections.abc import Mapping
from typing import Any

from ..curve.facts import amount, length_in_words, player_knobs, player_parts
from ..game.editing import Knob, Part
from ..runtime.words import count

WEIGHT_KNOBS = (
    Knob("optimalLength", "Length", 0.35, 0, 1000, hint="Moves in the shortest solution."),
    Knob("chiselCount", "Chisels", 0.15, 0, 1000, hint="How many of those are cuts."),
    *player_knobs(order=0.15, random=0.25, greedy=0.1),
)


def parts(facts: Mapping[str, Any]) -> list[Part]:
    length, chisels, players = amount(facts.get("optimalLength")), amount(facts.get("chiselCount")), player_parts(facts)
    if length is None or chisels is None or not players:
        return []
    return [
        Part(math.tanh(length / 7), length_in_words(facts, "move")),
        Part(math.tanh(chisels / 2.5), count(int(chisels), "chisel")),
        *players,
    ]
