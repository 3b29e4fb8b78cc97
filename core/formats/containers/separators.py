"""Cutting a text into cells, and putting other cells in their places.

A separator is one of the names below, or the marks that may stand between two cells, such as "," or ";|".
"""

import csv
import re
from collections.abc import Callable, Sequence
from functools import cache

from .splicing import in_place, joined_like, spliced

CHARACTERS = "characters"  # each is a cell
SPACES = "spaces"
NAMES = "spaces between names"  # "sky blue" is one cell
BRACKETS = "brackets"  # each cell stands in a pair

SHADES = {"light": 0.45, "pale": 0.6, "bright": 0.15, "dark": -0.45, "deep": -0.3}  # towards white or black
TWO_WORDS = r"(?:sky|navy|royal|baby|steel) blue|(?:lime|forest|sea|mint|olive) green|hot pink|orange red"

_WHOLE = r""""(?:[^"]|"")*+"|rgb\([^()]{0,20}\)"""  # no separator counts inside these
_WORD = rf"""(?:tube|bottle|level|slot|layer|row) \d+\b|(?:{"|".join(SHADES)}) \S+|{_WHOLE}|'[^']*+'|\S+"""
_PATTERNS = {
    CHARACTERS: r"(\S\ufe0f?)",
    SPACES: f"({_WORD})",
    NAMES: rf"((?:(?:{'|'.join(SHADES)}) )?(?:{TWO_WORDS})\b|{_WORD})",
    BRACKETS: r"[\[({]((?:rgb\([^()]{0,20}\)|[^\[\](){}])*+)[\])}]",
}
_GAPS = {CHARACTERS: "", SPACES: " ", NAMES: " ", BRACKETS: "] ["}


@cache
def _pattern(separator: str) -> re.Pattern[str]:
    marks = re.escape(separator)
    delimited = rf"(?:^|(?<=[{marks}]))( *+(?:{_WHOLE}) *+(?![^{marks}])|[^{marks}]*+)"
    return re.compile(_PATTERNS.get(separator, delimited), re.IGNORECASE)


@cache
def splitter(separator: str) -> Callable[[str], list[str]]:
    """Its cells keep their quotes, and any spaces around them."""
    cells = _pattern(separator).findall
    if len(separator) > 1:
        return cells
    return lambda text: cells(text) if '"' in text or "(" in text else text.split(separator)


def rejoined(text: str, separator: str, cells: Sequence[str]) -> str:
    """The text with these cells in place of its own."""
    spans = [_trimmed(found) for found in _pattern(separator).finditer(text)] or [(len(text), len(text))]
    items = in_place((cell.strip() for cell in cells), len(spans))
    return spliced(text, [joined_like(text, spans, items, _GAPS.get(separator, separator[0]))])


def _trimmed(found: re.Match[str]) -> tuple[int, int]:
    start = found.end(1) - len(found[1].lstrip())
    return start, start + len(found[1].strip())


def unquoted(cell: str) -> str:
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        try:
            return "".join(next(csv.reader([cell], delimiter="\0")))
        except csv.Error:  # it is past the module's limit for one cell
            return cell[1:-1]
    return cell


def quoted(text: str, separator: str, *, like: str = "") -> str:
    """As a cell, with quotes if it needs them or the cell that it is `like` has them."""
    marks = " \t" if separator in (SPACES, NAMES) else "" if separator in _PATTERNS else separator
    if like.lstrip().startswith('"') or any(mark in text for mark in (f'{marks}"\r\n' if marks else "")):
        return '"' + text.replace('"', '""') + '"'
    return text
