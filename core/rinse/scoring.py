"""The score, and the settings of tiers and shuffles. docs/design/difficulty.md gives the reasons for the score."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from ..curve.facts import amount, length_in_words, player_knobs, player_parts
from ..curve.model import LEVELS, WINDOW_KNOBS, Slot, with_attempts
from ..game.editing import Knob, Part
from ..game.parts import Scoring
from .edits import without_grime
from .generate import PIECE_KNOBS
from .level import DRAIN, MUD, WATER, RinseLevel
from .mechanics import TEACHING
from .problems import trays
from .silhouettes import name_of, pieces_of, suiting
from .tools import HEIGHT, WIDTH

WEIGHT_KNOBS = (
    Knob("optimalLength", "Length", 0.45, 0, 1000, hint="Pours in the shortest plan."),
    *player_knobs(order=0.2, random=0.25, greedy=0.1),
)


def parts(facts: Mapping[str, Any]) -> list[Part]:
    length, players = amount(facts.get("optimalLength")), player_parts(facts)
    if length is None or not players:
        return []
    return [Part(math.tanh(length / 7), length_in_words(facts, "pour")), *players]


_POURS = "Shortest plans grow evenly across the tier. A level with its own target may use any length in the range."
_MOST_POURS = 12  # past which a search can seldom prove a plan shortest

TIER_KNOBS = (
    LEVELS,
    Knob("poursFrom", "Pours from", 3, 1, _MOST_POURS, hint=_POURS),
    Knob("poursTo", "Pours to", 4, 1, _MOST_POURS, hint=_POURS, follows="poursFrom"),
    *WINDOW_KNOBS,
    replace(WIDTH, low=3, hint="Columns."),
    replace(HEIGHT, low=4, hint="Rows."),
    Knob("shrink", "Shrink", False, hint="Give short plans a smaller board, unless it is a silhouette's."),
    *reversed(PIECE_KNOBS),
    Knob(
        "silhouettes",
        "Silhouettes %",
        67,
        0,
        100,
        hint="Levels that are things, where one fits the board and has the tier's kinds of piece.",
    ),
    Knob("slack", "Spare pours", 0, 0, 20, hint="How many more pours the tank holds than the shortest plan needs."),
    *with_attempts(80),  # each is a new board, and a long plan makes one slow to find
)


def _tier(levels: int, pours: tuple[int, int], scores: tuple[int, int], size: tuple[int, int], **more: int) -> Any:
    keys = "levels", "poursFrom", "poursTo", "minScore", "maxScore", "width", "height"
    return dict(zip(keys, (levels, *pours, *scores, *size), strict=True)) | more


DEFAULT_TIERS = (
    _tier(3, (1, 3), (0, 40), (7, 7), slack=1),
    _tier(3, (2, 3), (22, 45), (7, 7), mud=1, slack=1),
    _tier(3, (3, 3), (32, 50), (9, 8), baths=1, slack=1),
    _tier(3, (3, 4), (36, 54), (9, 9), drains=1, slack=1),
    _tier(3, (4, 4), (40, 58), (9, 8), plugs=1, slack=1),
    _tier(3, (4, 4), (44, 62), (9, 8), pools=1, slack=1),
    _tier(3, (4, 5), (48, 66), (9, 8), trays=1, slack=1),
    _tier(3, (5, 5), (54, 72), (11, 13), mud=1),
    _tier(3, (5, 5), (60, 80), (11, 11), drains=1, pools=1),
    _tier(3, (6, 6), (72, 100), (11, 11), plugs=1, trays=1),
)
ANY_SIZE = {"poursFrom": 1, "poursTo": 7, "width": 11, "height": 13, "shrink": True}

SHUFFLE_KNOBS = (
    Knob("pours", "Pours", 4, 1, _MOST_POURS, hint="The tank, and about the length of the shortest plan."),
    *reversed(PIECE_KNOBS),
)

_CUPS = "baths", "plugs", "trays", "pools"
_USUAL_POURS = 4  # for a level like one that has no solution


def pour_range(slot: Slot) -> range:
    return slot.rising("poursFrom", "poursTo")


def silhouettes_before(slot: Slot, ahead: int = 0) -> int:
    """How many earlier slots of the tier get a silhouette. They are spread evenly over it."""
    return (slot.tier.settings["silhouettes"] * (slot.place + ahead) + 50) // 100


def is_silhouette(slot: Slot) -> bool:
    return silhouettes_before(slot, 1) > silhouettes_before(slot)


def silhouettes_for(slot: Slot, width: int, height: int) -> list[str]:
    """Those that the slot may be on a board of this size. Unless all must be things, none may lack a piece."""
    settings = slot.tier.settings
    if not is_silhouette(slot):
        return []
    names = suiting({**settings, "width": width, "height": height})
    if settings["silhouettes"] == 100:
        return names
    return [name for name in names if all(settings[kind] == (kind in pieces_of(name)) for kind in _CUPS)]


def tier_like(level: RinseLevel, pours: int) -> dict[str, Any]:
    slack, pours = level.tank - pours if pours else 0, pours or min(level.tank, _USUAL_POURS)
    shape = {"width": level.width, "height": level.height, "poursFrom": pours, "poursTo": pours + 1, "slack": slack}
    lumps = "".join(level.rows).count(MUD)
    shape |= {"drains": "".join(level.rows).count(DRAIN), "silhouettes": 0}
    if name := name_of(level.rows):
        drawn = dict.fromkeys(pieces_of(name) - {"drains"}, 1)
        return shape | drawn | {"silhouettes": 100, "mud": max(0, lumps - drawn.get("plugs", 0))}
    rows = without_grime(level.rows)
    hollows = [
        (hollow[1], below[slice(*hollow.span(1))])
        for row, below in pairwise(rows)
        for hollow in re.finditer(r"#([.~]{1,3})(?=#)", row)
    ]
    plugs = sum(bool(re.fullmatch("#*m#*", floor)) for _, floor in hollows)
    wet = [WATER in inside for inside, floor in hollows if not floor.strip("#")]
    cups = {"trays": len(trays(rows)), "plugs": plugs, "baths": wet.count(False), "pools": wet.count(True)}
    return shape | cups | {"mud": lumps - plugs}


SCORING = Scoring(
    weight_knobs=WEIGHT_KNOBS,
    parts=parts,
    tier_knobs=TIER_KNOBS,
    default_tiers=DEFAULT_TIERS,
    any_size=ANY_SIZE,
    score_line=(51, 12),
    tier_like=tier_like,
    teaching=TEACHING,
)
