"""A level as a file has it, and the settings that a file may state."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from ...formats.containers.level_file import LevelFile
from ...formats.importers.questions import Excerpt
from ...formats.json.models import BadValue, bare_key, fields_of, show
from ...formats.json.pack_models import LevelModel
from ...formats.json.versions import marked_key
from ..codec import NEW_LEVEL_KEYS, BoardModel
from ..level import MAX_TUBES
from .cells import BLANK, Word, cell
from .game_format import GameFormat

MAX_AMOUNT = 64  # units in a run that is written once
TUBE = "tube|bottle|vial|flask|stack|container|beaker|jar|glass|location"
LEVEL = "level|lvl|stage|puzzle|world"
COUNTER = "id|no|nr|num|number|index|idx"  # after those, in a heading or a key

PACK_KEYS = ("format", "version", "game", "name", "levels", "palette", "ruleProfile", "curve", "weights", "preview")
LEVEL_KEYS = (*fields_of(LevelModel), *fields_of(BoardModel), "solution")
_OUR_KEYS = frozenset(map(bare_key, (*PACK_KEYS, *LEVEL_KEYS)))

_SPELLINGS = {
    "capacity": "capacity cap height tubecapacity bottlecapacity tubesize bottlesize tubeheight stackheight "
    "maxheight maxcapacity ballspertube",
    "mode": "mode transfermode",
    "empty": "empty empties emptytubes emptybottles emptylocations emptycount "
    "emptynum numempty numemptytubes emptytubecount",
    "maxExtraLocations": "maxextralocations extra extratubes boosters",
    "order": "order",
}
SETTINGS = {spelling: key for key, spellings in _SPELLINGS.items() for spelling in spellings.split()}
MODES = {"single": ("single", "0", "ball", "balls", "ballsort"), "run": ("run", "1", "water", "liquid", "watersort")}
_ORDER = re.compile(r"(top|bottom)[\s_-]*(?:first|down|up|(?:to|->|→)[\s_-]*(?:top|bottom))\b", re.I)


@dataclass(slots=True)
class RawLevel:
    tubes: Sequence[Sequence[Word]]
    fields: dict[str, Any] = field(default_factory=dict)  # by role; a tube's field is a list, with an item a tube
    kept: dict[str, Any] = field(default_factory=dict)  # the studio's own keys
    tubes_kept: Sequence[dict[str, Any]] = ()
    size: int = 0  # how much of the file it accounts for
    fault: str = ""  # why it could not be read
    certain: bool = False  # the fault is in a column whose heading is understood
    headed: bool = False  # it stands under a table's header
    counted: bool = False  # its rows of slots are numbered downwards, so the first may be either end
    margin: int = 0  # blank cells before each of its rows


class Document:
    """One file, as one format reads it."""

    def __init__(self, file: LevelFile, form: GameFormat) -> None:
        self.file, self.form = file, form
        self.levels: list[RawLevel] = []
        self.is_whole = True  # as opposed to a sample
        self.size = 0  # of all that could be levels, in the measure of `RawLevel.size`
        self.notices: dict[str, None] = {}
        self.remarks: list[tuple[str, str, bool]] = []  # lines that are no tubes: place, text, and whether it is junk
        self.blank_cells = False  # with no header, they are empty tubes unless those are written another way
        self.blanks = ""  # what blank tubes there are: "rows", "columns" or "cells"

    def place(self, level: int, tube: int | None = None) -> str:
        raise NotImplementedError

    def excerpt(self, level: int) -> Excerpt:
        raise NotImplementedError

    def note(self, sentence: str) -> None:
        self.notices[sentence] = None


def order_named(text: str) -> str | None:
    return found[1].lower() if (found := _ORDER.search(text)) else None


@lru_cache(maxsize=1024)
def setting(key: str, text: str) -> Any:
    """None if the text is no value of this setting."""
    text = cell(text)
    if key == "mode":
        name = bare_key(text).removeprefix("transfermode") if not text.startswith("-") else ""
        return next((mode for mode, names in MODES.items() if name in names), None)
    if key == "order":
        return text.lower() if text.lower() in ("top", "bottom") else order_named(text)
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None


def set_aside(key: str, ours: frozenset[str] = _OUR_KEYS, added: frozenset[str] = NEW_LEVEL_KEYS) -> str:
    """A key that means something else to us is kept under another name. One that version 2 added is only marked."""
    if (marked := marked_key(key, added)) != key:
        return marked
    return "imported" + "".join(filter(str.isalnum, key.title())) if bare_key(key) in ours else key


def transposed(rows: Sequence[Sequence[Word]]) -> list[list[Word]]:
    return [list(column) for column in zip_longest(*rows, fillvalue=BLANK)]


def chunks(slots: Sequence[Any], form: GameFormat, said: dict[str, Any]) -> list[list[Any]]:
    """The tubes in a flat list of slots. Raises BadValue."""
    tubes = said.get("tubeCount")
    size = form.setting("capacity", said) or (tubes and len(slots) // tubes)
    if not size or len(slots) % size or len(slots) > size * MAX_TUBES:
        raise BadValue(f"its {len(slots):,} slots don't make whole tubes of {show(size)}")
    width = size if form.layout == "rows" else len(slots) // size or 1
    rows = [list(slots[at : at + width]) for at in range(0, len(slots), width)]
    return rows if form.layout == "rows" else transposed(rows)
