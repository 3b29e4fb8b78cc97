"""Tables whose cells hold more than units: names and notes, or a whole board."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from ...formats.importers.cancelling import cancellable
from ...formats.importers.questions import ImportQuestions
from .cells import NOTHING, Cells, bare, cell, is_number
from .dialects import fields
from .headers import headings, role_of
from .lines import LEVEL, TUBE, Kind, Line
from .raw_level import SETTINGS, setting

_BOARD = re.compile(rf"({TUBE})s|board|layout|grid|({LEVEL})?(data|string)")
_WORDED = re.compile(rf"{TUBE}|board|layout|grid|data|string|slot|layer|colou?r", re.I)  # spares most rows the test
_COMMENT = re.compile(r"\s*(//|# )")
_ENDS_IN_COMMENT = re.compile(r"\s(//|#) [^,;\t]{0,200}$")  # a comment that is in no inner cell
_HEADER_WITHIN = 10  # lines


def rows_under(text: str) -> Callable[[str], bool] | None:
    """If this is a header with a column of free text, the test for its rows. Their words are no titles or remarks."""
    if not _WORDED.search(text, 0, 1000):
        return None
    for mark in "\t,;":
        header = fields(mark, text)
        roles = {role_of(cell(each)) for each in header}
        if roles & {"level", "name", "index", "notes", "labels"} and (headings(header) or _boards(header)):
            return partial(_is_row, mark, len(header), role_of(cell(header[-1])) == "notes")
    return None


def _is_row(mark: str, width: int, ends_in_notes: bool, text: str) -> bool:
    if _COMMENT.match(text) or (not ends_in_notes and _ENDS_IN_COMMENT.search(text)):
        return False
    cells = fields(mark, text)
    return width == len(cells) and sum(bool(each.strip()) for each in cells) > 1


def _boards(header: Cells) -> list[int]:
    return [index for index, text in enumerate(header) if _BOARD.fullmatch(bare(text))]


def spread_out(lines: list[Line], questions: ImportQuestions) -> list[Line]:
    """A table with a board in each row, as the titles, settings and boards of a text. Anything else stays as it is."""
    for at, line in enumerate(lines[:_HEADER_WITHIN]):
        for mark in "\t,;" if line.kind is Kind.TUBES else "":
            header = fields(mark, line.text)
            boards = _boards(header)
            roles = {role_of(cell(text)) for text in header}
            if (
                len(boards) != 1
                or roles & {"tube", "slot"}
                or not roles & {"level", "name", "index", "setting", "notes", "labels"}
            ):
                continue
            rest = [(each, fields(mark, each.text) if each.kind is Kind.TUBES else []) for each in lines[at + 1 :]]
            rows = [(each.number, cells) for each, cells in rest if any(map(str.strip, cells))]
            if all(each.kind in (Kind.TUBES, Kind.BREAK) for each, _ in rest) and _hold_boards(rows, header, boards[0]):
                before = [each for each in lines[:at] if each.kind is not Kind.TITLE]
                return before + [
                    each for row in cancellable(rows) for each in _level(*row, header, boards[0], questions)
                ]
    return lines


def _hold_boards(rows: list[tuple[int, Cells]], header: Cells, board: int) -> bool:
    """False if the column counts tubes, a board runs on into further cells, or a level has a row for each tube."""
    if not rows or not all(board < len(cells) <= len(header) for _, cells in rows):
        return False
    if any(is_number(cell(cells[board])) for _, cells in rows):
        return False
    labels = [cells[:board] + cells[board + 1 :] for _, cells in rows[:2]]
    if not {role_of(cell(text)) for text in header} & {"level", "name", "index", "setting"}:
        return all(re.search(r"[,;|/\]]", cells[board]) for _, cells in rows)  # notes don't tell levels apart
    return all(any(map(str.strip, each)) for each in labels) and labels[:1] != labels[1:]


def _level(number: int, cells: Cells, header: Cells, board: int, questions: ImportQuestions) -> Iterator[Line]:
    names, said, extras = dict[str, str](), {}, list[tuple[str, str]]()
    for heading, text in zip(header, map(str.strip, cells), strict=False):
        role = role_of(cell(heading))
        if heading == header[board] or cell(text) in NOTHING:
            continue
        if key := SETTINGS.get(bare(heading)):
            said[key] = setting(key, cell(text))
            if said[key] is None:
                questions.fail(f'the column "{heading}" can\'t hold "{text[:40]}"', f"line {number}")
        elif role in ("name", "level", "index"):
            names[role] = f"Level {text}" if is_number(text) else text
        else:
            extras.append((heading, text))
        if bare(heading) == "id":
            extras.append((heading, text))
    if not cells[board].strip():
        questions.fail(f'the column "{header[board]}" is blank', f"line {number}")
    yield Line(
        number, Kind.TITLE, names.get("name") or names.get("level") or names.get("index", ""), extras=tuple(extras)
    )
    yield Line(number, Kind.SETTINGS, said=said)
    yield Line(number, Kind.TUBES, cells[board].strip())
