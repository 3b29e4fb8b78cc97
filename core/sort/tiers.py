"""The settings of a tier of sort levels."""

from collections import Counter
from dataclasses import replace
from typing import Any

from ..curve.model import EFFORT_KNOBS, LEVELS, WINDOW_KNOBS, Slot
from ..game.editing import Knob
from ..game.fairness import MIN_FAIRNESS
from .blockers.registry import BLOCKERS, QUOTAS
from .blockers.unit_blockers import HIDDEN_PERCENT, HIDDEN_STOPS
from .level import SortLevel
from .tools import BOOSTERS, CAPACITY, MODE

_COLOURS = "Colours rise evenly across the tier. A level with its own target may use any count in the range."


def _how_many(key: str, label: str, hint: str) -> Knob:
    return Knob(key, label, 0, 0, 20, hint=hint, optional=True)


_TUBE_KNOBS = (
    *(_how_many(quota.key, quota.label, quota.hint) for quota in sorted(QUOTAS.values())),
    _how_many("taggedTubes", "Tagged tubes", "The first tubes get the tag 1, for a rule profile to read."),
    _how_many("taggedEmpty", "Tagged empties", "The last empty tubes get the tag 1, for a rule profile to read."),
)

TIER_KNOBS = (
    LEVELS,
    Knob("colorsFrom", "Colours from", 3, 2, 100, hint=_COLOURS),
    Knob("colorsTo", "Colours to", 4, 2, 100, hint=_COLOURS, follows="colorsFrom"),
    *WINDOW_KNOBS,
    MODE,
    replace(CAPACITY, low=2, high=100),
    Knob("emptyLocations", "Empty tubes", 2, 0, 100),
    BOOSTERS,
    Knob("allowBooster", "May need booster", False, hint="Allow levels that can't be won without an extra tube."),
    HIDDEN_PERCENT,
    HIDDEN_STOPS,
    MIN_FAIRNESS,
    *_TUBE_KNOBS,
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


def asks_for_special(slot: Slot) -> bool:
    return any(slot.tier.settings[knob.key] for knob in (HIDDEN_PERCENT, *_TUBE_KNOBS))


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
        **_special_like(level),
    }


def _special_like(level: SortLevel) -> dict[str, Any]:
    tubes, covered = level.tubes, sum(len(tube.units[:-1]) for tube in level.tubes)
    placed = Counter(each.quota for blocker in BLOCKERS for each in blocker.placements(level))
    tagged = [bool(tube.units) for tube in tubes if tube.tag and level.profile]
    return {
        "hiddenPercent": round(100 * sum(len(tube.hidden) for tube in tubes) / max(1, covered)),
        "hiddenStopsPour": level.hidden_stops,
        **{key: placed[key] for key in QUOTAS},
        "taggedTubes": sum(tagged),
        "taggedEmpty": len(tagged) - sum(tagged),
    }
