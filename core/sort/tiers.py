"""The settings of a tier of sort levels."""

from collections import Counter
from dataclasses import replace
from typing import Any

from ..curve.model import EFFORT_KNOBS, LEVELS, WINDOW_KNOBS, Slot
from ..game.editing import Knob
from ..game.fairness import MIN_FAIRNESS
from .blockers.blocker_tools import HIDDEN_STOPS
from .blockers.gates import GATE_KINDS
from .level import SortLevel
from .tools import BOOSTERS, CAPACITY, MODE

_COLOURS = "Colours rise evenly across the tier. A level with its own target may use any count in the range."

GATE_COUNTS = {  # the key of the setting that asks for each kind
    "curtain": "curtains",
    "key-lock": "keyLocks",
    "counter-lock": "counterLocks",
    "frozen": "frozenTubes",
    "cork": "corks",
    "take-only": "takeOnlyTubes",
    "pour-in-only": "pourInOnlyTubes",
    "locked": "lockedTubes",
}
ON_EMPTY = ("lockedTubes", "pourInOnlyTubes", "shortTubes")
_ON_EMPTY = "This many of the empty tubes."


def _how_many(key: str, label: str, hint: str) -> Knob:
    return Knob(key, label, 0, 0, 20, hint=hint, optional=True)


_HIDDEN = Knob("hiddenPercent", "Hidden %", 0, 0, 100, hint="Of the units that are not on top.", optional=True)
_TUBE_KNOBS = (
    _how_many("curtains", "Curtains", "Each is shut until a tube of its colour is complete."),
    _how_many("keyLocks", "Key locks", "Each comes with a buried key."),
    _how_many("counterLocks", "Counter locks", "Each is shut until enough tubes are complete."),
    _how_many("frozenTubes", "Frozen tubes", "Nothing comes out of these until enough tubes are complete."),
    _how_many("corks", "Corks", "Each is shut for a number of moves."),
    _how_many("takeOnlyTubes", "Take-only", "Nothing goes into these."),
    _how_many("oneColorTubes", "One-colour", "Only one colour goes into each."),
    _how_many("pourInOnlyTubes", "Pour-in only", f"{_ON_EMPTY} Each starts with one unit."),
    _how_many("shortTubes", "Short tubes", _ON_EMPTY),
    _how_many("lockedTubes", "Locked tubes", _ON_EMPTY),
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
    _HIDDEN,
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
    return any(slot.tier.settings[knob.key] for knob in (_HIDDEN, *_TUBE_KNOBS))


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
    kinds = Counter(tube.gate.kind for tube in tubes if tube.gate)
    tagged = [bool(tube.units) for tube in tubes if tube.tag and level.profile]
    return {
        "hiddenPercent": round(100 * sum(len(tube.hidden) for tube in tubes) / max(1, covered)),
        "hiddenStopsPour": level.hidden_stops,
        **{GATE_COUNTS[kind.key]: kinds[kind] for kind in GATE_KINDS},
        "oneColorTubes": sum(tube.accepts is not None for tube in tubes),
        "shortTubes": sum(level.capacity_of(tube) < level.capacity for tube in tubes),
        "taggedTubes": sum(tagged),
        "taggedEmpty": len(tagged) - sum(tagged),
    }
