"""The ways to cut a line into cells, and a cell into units."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from .brackets import GROUP
from .cells import PAD, Cells, cell, unit_cell
from .colours import SHADES, is_colour, named_colour
from .lines import LEVEL, TUBE

_WORD = re.compile(rf"""(?:{TUBE}|{LEVEL}|slot|layer|row) \d+\b|"[^"]*"|'[^']*'|\S+""", re.I)


class Dialect(NamedTuple):
    cells: Callable[[str], Cells]  # as they stand
    units: Callable[[str], Cells] | None = None  # where a cell is a tube; without it, a cell is a unit
    spaced: bool = False
    lettered: bool = False  # each character is a unit


def dialects(sample: str) -> Iterator[Dialect]:
    """The dialects that the sample could be in, the likeliest first."""
    marks = [GROUP] if GROUP in sample else [mark for mark in "\t;,|/" if mark in sample]
    for mark in marks:
        yield Dialect(partial(fields, mark))
    if GROUP not in marks:
        yield Dialect(_words, spaced=True)
        yield Dialect(_names, spaced=True)
        yield Dialect(_letters, spaced=True, lettered=True)
    for cells in (*(partial(fields, mark) for mark in marks), *(() if GROUP in marks else (_words, _whole))):
        yield Dialect(cells, partial(units, _words))
        yield Dialect(cells, partial(units, _names))
        yield Dialect(cells, partial(units, _letters), lettered=True)


def units(otherwise: Callable[[str], Cells], text: str) -> Cells:
    """The units of a tube that is written as one text."""
    text = text.strip()
    if len(text) >= 2 and text[0] + text[-1] in ("[]", "()", '""', "''") and text[0] not in text[1:-1]:
        text = text[1:-1].strip()
    mark = next((mark for mark in ",;|/>" if mark in text), "-" if re.fullmatch(r"\w+(-\w+)+", text) else "")
    if not text or cell(text) == PAD:
        return []
    return [unit_cell(unit) for unit in (fields(mark, text) if mark else otherwise(text))]


def tube_units(text: str, *, lettered: bool) -> Cells:
    return units(_letters if lettered else _words, text)


def fields(mark: str, line: str) -> Cells:
    if mark == "|" and len(fenced := line.strip()) > 1 and fenced[0] == fenced[-1] == "|":
        line = fenced[1:-1]
    if '"' not in line or mark == GROUP:
        return line.split(mark)
    try:
        return next(csv.reader([line], delimiter=mark, skipinitialspace=True))
    except csv.Error:
        return [line]


def _whole(line: str) -> Cells:
    return [line]


def _words(line: str, *, joining: bool = False) -> Cells:
    words: Cells = []
    for word in _WORD.findall(line):
        if words and (words[-1].lower() in SHADES or (joining and _one_name(words[-1], word))):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def _names(line: str) -> Cells:
    """Split into words, keeping a colour name such as "sky blue" whole."""
    return _words(line, joining=True)


def _one_name(first: str, second: str) -> bool:
    return first.isalpha() and second.isalpha() and named_colour(first + second) is not None


def _letters(line: str) -> Cells:
    text = line.strip()
    is_word = len(text) > 1 and cell(text) == PAD and text[0].isalpha()
    if is_word or re.search(r"[\s,;|/#]", text) or (len(text) > 2 and len(text) != 6 and is_colour(text)):
        return [text]
    return [text] if len(text) == 6 and named_colour(text) else list(text)
