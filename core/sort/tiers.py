"""The settings of a tier of sort levels."""

from dataclasses import replace
from typing import Any

from ..curve import EFFORT_KNOBS, LEVELS, WINDOW_KNOBS, Slot
from ..editing import Knob
from .level import SortLevel
from .tools import BOOSTERS, CAPACITY, MODE

_COLOURS = "Colours rise evenly across the tier. A level with its own target may use any count in the range."

TIER_KNOBS = (
    LEVELS,
    Knob("colorsFrom", "Colours from", 3, 2, 100, hint=_COLOURS),
    Knob("colorsTo", "Colours to", 4, 2, 100, hint=_COLOURS, follows="colorsFrom"),
    *WINDOW_KNOBS,
    MODE,
    replace(CAPACITY, low=2, high=100, hint="Slots in a tube."),
    Knob("emptyLocations", "Empty tubes", 2, 0, 100),
    BOOSTERS,
    Knob("allowBooster", "May need booster", False, hint="Allow levels that can't be won without an extra tube."),
    *EFFORT_KNOBS,
)

DEFAULT_TIERS = (
    {"colorsFrom": 3, "colorsTo": 4, "minScore": 0, "maxScore": 30},
    {"colorsFrom": 5, "colorsTo": 8, "minScore": 25, "maxScore": 55},
    {"colorsFrom": 9, "colorsTo": 12, "minScore": 50, "maxScore": 100},
)
ANY_SIZE = {"colorsFrom": 3, "colorsTo": 16}


def colour_range(slot: Slot) -> range:
    """The colour counts that a slot may use."""
    return slot.rising("colorsFrom", "colorsTo")


def tier_like(level: SortLevel) -> dict[str, Any]:
    filled = level.counts().total() // max(1, level.capacity)
    return {
        "colorsFrom": filled,
        "colorsTo": filled,
        "capacity": level.capacity,
        "emptyLocations": len(level.tubes) - filled,
        "maxExtraLocations": level.boosters,
        "allowBooster": len(level.tubes) <= filled,  # or nothing could move
        "mode": level.mode.value,
    }
