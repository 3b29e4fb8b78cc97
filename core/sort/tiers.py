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
    first, last, levels = (slot.tier.settings[key] for key in ("colorsFrom", "colorsTo", "levels"))
    if slot.targeted:
        return range(min(first, last), max(first, last) + 1)
    span = abs(last - first)
    # Each count gets an equal run of levels. With too few levels for that, still end on the last count.
    step = slot.place * (span + 1) // levels if levels > span else round(slot.place * span / max(1, levels - 1))
    colours = first + step if last >= first else first - step
    return range(colours, colours + 1)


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
