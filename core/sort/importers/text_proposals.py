"""The formats that a text or a table could be in."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...formats.containers.level_file import WORKBOOK, LevelFile
from ...formats.containers.separators import BRACKETS, CHARACTERS, NAMES, SPACES, TWO_WORDS
from ...runtime.errors import FileError
from .colours import are_colour_names, is_colour
from .game_format import GameFormat
from .lines import check_text
from .raw_level import TUBE
from .tables import text_at
from .text_file import TextFile

_PLAY_DATA = re.compile(
    r"\b(starts?|wins?|fails?|losses|attempts?|players?|users?|sessions?|events?|completes|completions?|churn|retention"
    r"|timestamp|duration|revenue|rate)\b"
)


def text_formats(files: Sequence[LevelFile]) -> Iterator[GameFormat]:
    """The likeliest first. Raises FileError for a table that is about levels, and holds none."""
    first = files[0]
    for file in files:
        check_text(file.lines(), file.shown)
    text = "\n".join(file.lines() for file in files[:: len(files) // 2000 + 1])
    head = re.sub(r"([a-z])([A-Z])|_", r"\1 \2", "\n".join(text[:2000].splitlines()[:3])).lower()
    if len(set(_PLAY_DATA.findall(head))) > 1 and not re.search(rf"{TUBE}|slot|board|layout", head):
        cause = "it is a table of how levels were played, and holds no boards; import the files that the game reads"
        raise FileError(first.shown, cause)
    words = [SPACES, *([NAMES] if " " in text and re.search(TWO_WORDS, text, re.IGNORECASE) else [])]
    words += [] if are_colour_names(text) else [CHARACTERS]
    marks = [mark for mark in "\t;,|/:>" if mark in text] + [
        mark for mark in "-_" if re.search(rf"{mark}(?<=[^\W_]{mark})[^\W_]", text)
    ]
    end = next((mark for mark in ";|" if mark in marks and not re.search(rf"[{mark}] *\S", text)), "")  # of each line
    marks = [mark for mark in marks if mark != end]
    outer = [*marks, *(pair for pair in (";|", ";/", ",|", ":|") if set(pair) <= set(marks)), *words]
    outer = ["\t"] if first.container == WORKBOOK else outer + ([BRACKETS] if re.search(r"[\[({]", text) else [])
    sheets = ["", *first.sheets] if first.container == WORKBOOK and len(first.sheets) > 1 else [""]
    for sheet in sheets[:20]:
        base = GameFormat(container="xlsx" if first.container == WORKBOOK else "text", sheet=sheet, line_end=end)
        yield from (base.but(separator=each, layout=layout) for layout in ("rows", "columns") for each in outer)
        for separator in (each for each in outer if each != CHARACTERS):
            inner = [each for each in (*marks, *words) if each != "\t" and (each != separator or '"' in text)]
            cut = base.but(separator=separator, row="level")
            yield from (cut.but(unit_separator=each, row=row) for row in ("level", "tubes") for each in inner)
            ends = [mark for mark in marks if mark != separator and mark in "-;|/"]
            yield from (cut.but(unit_separator=a, line_end=b) for a in inner for b in ends if a != b)
            headed = separator in "\t,;" and re.search(r"[a-z]{2}", text[:2000], re.IGNORECASE)
            if headed or separator == BRACKETS:  # a cell may hold a whole board
                yield from [cut.but(row="unit")] if headed else []
                tubes = [each for each in (*marks, SPACES, *([BRACKETS] if "[" in text else [])) if each != "\t"]
                yield from (cut.but(tube_separator=a, unit_separator=b) for a in tubes for b in inner if a != b)
            yield from (cut.but(flat=True, capacity=size) for size in (4, 5, 6))


def refined_text_formats(document: TextFile) -> Iterator[GameFormat]:
    """Those that differ from its own in one rarer setting."""
    form, rows = document.form, [row for block in document.blocks[:12] for row in block.rows][:12]
    for column in range(0 if form.row == "unit" or form.separator == CHARACTERS else 2 if form.row == "tube" else 1):
        labels = [label for row in rows if (label := text_at(row.cells, column))]
        others = {text_at(row.cells, index) for row in rows for index in range(column + 1, len(row.cells))}
        numbers = [int(label) for label in labels if label.isdecimal() and len(label) < 10]
        counting = all(b - a in (0, 1) or b == numbers[0] for a, b in pairwise(numbers))
        counting = counting and (len(set(numbers)) > 1 or numbers[:1] < [100])
        units = any(each in others or is_colour(each) for each in labels)
        if (not counting) if len(numbers) == len(labels) else units:
            break
        yield form.but(label_columns=column + 1)
    headings = rows[0].header.texts if rows else []
    if not headings or all(len(text) <= 3 for text in headings):  # c1, c2 and c3 may be colours
        yield form.but(headers="none" if headings else "numbers")
    yield from (form.but(count_line=True), form.but(empty_lines="nothing")) if form.row != "level" else ()
