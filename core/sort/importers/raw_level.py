"""A level as a file has it, before anything that it leaves open is resolved."""

import re
from dataclasses import dataclass, field
from typing import Any

from .cells import Cells, bare

Extras = tuple[tuple[str, str], ...]  # a row's cells that hold no units, each after its heading

MAX_TEXT_LEVELS = 100_000  # levels in a text
MAX_AMOUNT = 64  # units in a run that is written once

# The keys of settings. Those that a question can be about are also the keys of answers.
CAPACITY, MODE, EMPTY, BOOSTERS = "capacity", "mode", "empty", "maxExtraLocations"
ORDER = "order"  # "bottom" or "top": which end of a tube comes first
LAYOUT = "layout"  # "rows" or "columns": which of them are tubes
ZERO = "zero"  # "empty" or "colour"
BLANKS = "blanks"  # "tubes" or "nothing": what blank rows or columns are
COUNTED = "counted"  # rows of slots are numbered downwards, so the first may be either end

_SPELLINGS = {
    CAPACITY: "capacity cap height tubecapacity bottlecapacity tubesize bottlesize tubeheight stackheight "
    "maxheight maxcapacity ballspertube",
    MODE: "mode transfermode",
    EMPTY: "empty empties emptytubes emptybottles emptylocations emptycount numempty numemptytubes emptytubecount",
    BOOSTERS: "maxextralocations extra extratubes boosters",
    ORDER: "order",
}
SETTINGS = {spelling: key for key, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_MODES = {
    **dict.fromkeys(("single", "0", "ball", "balls", "ballsort"), "single"),
    **dict.fromkeys(("run", "1", "water", "liquid", "watersort"), "run"),
}
_ORDER = re.compile(r"\b(top|bottom)[\s_-]*(?:first|down|up|(?:to|->|→)[\s_-]*(?:top|bottom))\b", re.I)


@dataclass
class RawLevel:
    tubes: list[Cells]  # one that holds only blanks may be no tube at all
    place: str
    said: dict[str, Any] = field(default_factory=dict)  # settings
    keys: dict[str, Any] = field(default_factory=dict)  # the level's other keys, as our JSON has them
    grid: bool = False  # what stands in `tubes` are rows, and the tubes may be the columns
    spaced: bool = False  # spaces part its cells, so a missing one shifts the rest
    places: list[str] = field(default_factory=list)  # of each tube, where that is known
    tube_keys: list[dict[str, Any]] = field(default_factory=list)
    extras: list[Extras] = field(default_factory=list)  # of the table rows that it is made of


def mode_named(text: str) -> str | None:
    return _MODES.get(bare(text).removeprefix("transfermode")) if not text.startswith("-") else None


def order_named(text: str) -> str | None:
    return found[1].lower() if (found := _ORDER.search(text)) else None


def setting(key: str, text: str) -> Any:
    """None if the text is no value of this setting."""
    if key == MODE:
        return mode_named(text)
    if key == ORDER:
        return text.lower() if text.lower() in ("top", "bottom") else order_named(text)
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None
