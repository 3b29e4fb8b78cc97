"""Telling a table's header from its rows, and what each heading says of its column."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from .cells import Cells, bare, cell, is_number
from .lines import COUNTER, LEVEL, TUBE
from .raw_level import SETTINGS

SLOT = "slot|layer|pos|position|row|segment|depth"
UNIT = "color|ball|unit|content|element|liquid|value"
_NUMBERED = re.compile(rf"({TUBE}|{SLOT}|{UNIT}|{LEVEL}|col|column|[tsclp])(\d{{1,4}}|(?<=\w{{3}})[a-r])(top|bottom)?")
_ROLES = {
    "level": rf"({LEVEL})({COUNTER})?",
    "name": rf"({LEVEL})?(name|title)",
    "tube": rf"({TUBE})({COUNTER}|name)?",
    "slot": rf"({SLOT})({COUNTER})?",
    "amount": r"amount|count|quantity|qty",
    "index": r"id|no|nr|index|number|unnamed0",
    "units": rf"({UNIT}|{TUBE})s|{UNIT}|board|colorname",
    "end": r"top|bottom|middle",
    "notes": rf"({LEVEL}|design|designers?)?(notes?|comments?|remarks?|descriptions?)",
    "labels": rf"({LEVEL})?(labels|tags)",
}


@lru_cache(maxsize=4096)
def role_of(text: str) -> str:
    """A key of `_ROLES`, "setting", or empty for a heading that is not known."""
    key = bare(text)
    if key in SETTINGS and key != "empty":
        return "setting"
    return next((role for role, words in _ROLES.items() if re.fullmatch(words, key)), "index" if text == "#" else "")


@lru_cache(maxsize=4096)
def stem_of(text: str) -> str:
    """The word in a numbered heading, such as "tube" in "Tube 3"; else empty."""
    return found[1] if len(text) < 30 and (found := _NUMBERED.fullmatch(bare(text))) else ""


def counts_off(texts: Sequence[str]) -> bool:
    """Whether they are 1, 2, 3… or 0, 1, 2…, in either direction."""
    numbers = [int(text) for text in texts if is_number(text)]
    ordered = numbers if numbers[:1] < numbers[-1:] else numbers[::-1]
    return len(numbers) == len(texts) > 1 and ordered[0] in (0, 1) and ordered == [*range(ordered[0], ordered[-1] + 1)]


def headings(cells: Cells) -> list[str]:
    """The cells that make the row look like a header; none if it does not."""
    filled = [text for text in cells if text.strip()]
    if len(filled) < 2 or len(set(filled)) < len(filled):
        return []
    filled = list(map(cell, filled))
    stems = Counter(map(stem_of, filled))
    found = [text for text in filled if role_of(text) or (stem_of(text) and stems[stem_of(text)] > 1)]
    cornered = role_of(filled[0]) in ("tube", "slot", "index") and counts_off(filled[1:])
    return found if cornered or (len(found) >= 2 and 2 * len(found) >= len(filled)) else []


def labels_every_tube(header: Cells) -> bool:
    """If every tube has a label, the labels alone say where a level ends."""
    return {"level", "tube"} <= {role_of(cell(text)) for text in header}
