"""Grouping a text's lines into levels, once a dialect says how to cut them into cells.

Rows with no break among them make a block. A block gives one piece or several, and a level is the fewest pieces in
a row whose colours fill whole tubes.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, takewhile
from typing import Any

from ...formats.importers.cancelling import cancellable
from ...formats.importers.questions import ImportQuestions
from ..level import MAX_TUBES
from .brackets import GROUP
from .cells import BLANK, NOTHING, PAD, Cells, cell, fit, folded, is_number, tally, unit_cell
from .colours import is_colour
from .columns import level_keys
from .dialects import Dialect
from .headers import headings, labels_every_tube, role_of, stem_of
from .lines import Kind, Line
from .raw_level import LAYOUT, MAX_TEXT_LEVELS, RawLevel
from .tables import Block, Row, without_labels

_TOTAL = re.compile(r"\W*(grand |sub)?(totals?|sum|average)[^a-z,;\t]*([,;\t]|$)", re.I)
_MOST_PIECES = 32  # that breaks may have cut one level into


class Reading:
    """Some lines, as one dialect reads them."""

    def __init__(self, lines: list[Line], dialect: Dialect, questions: ImportQuestions) -> None:
        self._lines, self._dialect, self._questions = lines, dialect, questions
        self.strays = 0  # lines that `raw_levels` could not take for tubes
        self._cells = [self._cut(line) for line in cancellable(lines)]
        self._headings = [headings(cells) for cells in cancellable(self._cells)]
        plain = (cells for cells, found in zip(self._cells, self._headings, strict=True) if not found)
        self._seen = Counter(folded(unit).lower() for cells in cancellable(plain) for unit in self._units(cells))

    def _cut(self, line: Line) -> Cells:
        cells = self._dialect.cells(line.text) if line.kind is Kind.TUBES else []
        if len(cells) > 4 * MAX_TUBES:
            self._questions.fail(f"it has more than the limit of {4 * MAX_TUBES:,} cells", f"line {line.number}")
        return cells

    def _tubes(self, cells: Cells) -> list[Cells]:
        units = self._dialect.units
        return [list(map(unit_cell, cells))] if units is None else list(map(units, cells))

    def _units(self, cells: Cells) -> Cells:
        return [unit for unit in chain.from_iterable(self._tubes(cells)) if unit]

    def _familiar(self, unit: str) -> bool:
        """Whether it can pass for a unit: it is padding, comes more than once, or names a colour."""
        return unit == PAD or self._seen[folded(unit).lower()] > 1 or is_colour(unit)

    def raw_levels(self) -> list[RawLevel]:
        bare = (
            part
            for block in self._blocks()
            for part in without_labels(block, self._tubes, self._familiar, self._questions)
        )
        pieces = [piece for block in cancellable(bare) for piece in self._pieces(block)]
        runs: list[list[tuple[Block, RawLevel]]] = []
        for number, (block, raw) in enumerate(pieces):
            if block.fresh or not runs:
                runs.append([])
            runs[-1].append((block, raw))
            if number > MAX_TEXT_LEVELS * 4:
                self._questions.fail(f"it has more than the limit of {MAX_TEXT_LEVELS:,} levels for a text")
        levels = [level for run in cancellable(runs) for level in _levels(run)]
        last = levels[-1][-1][0].blanks_after if levels else 0
        return [_joined(level, last, self._questions) for level in cancellable(levels)]

    def _blocks(self) -> Iterator[Block]:
        block, shared, titled = Block(), dict[str, Any](), False
        for index, (line, cells) in enumerate(cancellable(zip(self._lines, self._cells, strict=True))):
            kind = self._kind(index, block)
            if kind == "row" and _has_ended(block) and labels_every_tube(block.header):
                block.parted, block.blanks_after = False, 0
            if block.rows and (
                kind in ("title", "stray", "header") or (kind in ("row", "settings") and _has_ended(block))
            ):
                yield block
                block, titled = Block(header=block.header, fresh=kind in ("title", "header")), True
            if kind == "title":
                block.name, block.fresh, block.blanks_before, titled = line.text or block.name, True, 0, True
                block.extras = [line.extras] if line.extras else []
            elif kind == "stray":
                self.strays += 1
                text = line.text.strip(" \t,;\"'")
                self._questions.note(f'Line {line.number}, "{text[:40]}", was not read as a tube.')
                titling = self._dialect.spaced or sum(bool(each.strip()) for each in cells) == 1
                block.name, block.blanks_before = block.name or (text[:200] if titling else ""), 0
            elif kind == "header":
                block.header, block.blanks_before = cells, 0
            elif kind == "settings":
                block.said |= line.said or {}
                shared |= {} if titled else line.said or {}
                block.fresh |= not block.rows
            elif kind == "break":
                block.parted = bool(block.rows)
            elif kind == "blank" and block.rows:
                block.blanks_after += not block.parted
            elif kind == "blank":
                block.blanks_before += not block.name or bool(block.header)
            else:
                if not block.rows:
                    block.said = shared | block.said | ({LAYOUT: "rows"} if line.labelled else {})
                block.rows.append(Row(line.number, cells))
        if block.rows:
            yield block

    def _kind(self, index: int, block: Block) -> str:
        """It is "row", "header", "blank" or "stray" for a line of cells; else "title", "settings" or "break"."""
        line, cells = self._lines[index], self._cells[index]
        if line.kind is not Kind.TUBES:
            return line.kind.name.lower()
        if not any(map(str.strip, cells)):
            return "blank"
        if re.fullmatch(r"\s*-{3,}\s*", line.text) and not line.labelled:
            near = (self._lines[n].text.strip() for n in (index - 1, index + 1) if 0 <= n < len(self._lines))
            return "row" if len(line.text.strip()) in map(len, near) else "break"
        if (found := self._headings[index]) and not any(self._seen[folded(cell(text))] > 2 for text in found):
            return "header"
        if not line.labelled and _TOTAL.match(line.text):
            return "stray"
        if GROUP in line.text or (block.header and is_number(cell(cells[0]))):
            return "row"
        units = self._units(_without_free_text(cells, block.header))
        strange = [unit for unit in units if not self._familiar(unit)]
        if line.labelled or 2 * len(strange) < len(units) or not units:
            return "row"
        if len(cells) > 1 and (len(units) == len(strange) + units.count(PAD) > 0) and self._is_label(cells, block):
            return "row"
        at_edge = (
            not block.rows
            or _has_ended(block)
            or not any(self._cells[index + 1 : index + 2] and self._cells[index + 1])
        )
        return "stray" if at_edge or len(strange) >= 0.7 * len(units) else "row"

    def _is_label(self, cells: Cells, block: Block) -> bool:
        """An empty tube has nothing but its label, which is like those above it."""

        def shapes(row: Cells) -> list[str]:
            return [
                re.sub(r"\d+|^[A-Z]$", "0", text)
                for text in takewhile(lambda text: text not in NOTHING, map(cell, row))
            ]

        own = shapes(cells)
        if not block.rows or _has_ended(block):
            return bool(own) and bool(re.fullmatch(r"(?i)(t[a-z]*|bottle)? ?0", own[-1]))
        return bool(own) and "0" in own[-1] and own == shapes(block.rows[-1].cells)[: len(own)]

    def _pieces(self, block: Block) -> Iterator[tuple[Block, RawLevel]]:
        """Where a cell is a tube, each row may be a level."""
        keys = {"name": block.name} if block.name else {}
        places = [f"line {row.number}" for row in block.rows]
        if self._dialect.units is None:
            tubes = [self._tubes(row.cells)[0] for row in block.rows]
            yield (
                block,
                RawLevel(tubes, places[0], block.said, keys, True, self._dialect.spaced, places, extras=block.extras),
            )
            return
        if len(block.rows) > 1 and not any(text.strip() for row in block.rows for text in row.cells[1:]):
            tubes = [self._tubes(row.cells[:1] or [BLANK])[0] for row in block.rows]
            yield block, RawLevel(tubes, places[0], block.said, keys, places=places, extras=block.extras)
            return
        for number, (row, place) in enumerate(zip(block.rows, places, strict=True)):
            tubes = self._tubes(row.cells)
            if block.header:  # a table is as wide as its largest level
                tubes = [tube if text.strip() else [BLANK] for tube, text in zip(tubes, row.cells, strict=True)]
            piece = Block(fresh=block.fresh and number == 0)
            own, extras = {} if number else keys, block.extras[number : number + 1]
            yield piece, RawLevel(tubes, place, block.said, own, places=[place] * len(tubes), extras=extras)


def _without_free_text(cells: Cells, header: Cells) -> Cells:
    """The words of a note must not make its row look like a remark."""
    free = _free_text_columns(tuple(header))
    rest = [text for index, text in enumerate(cells) if index not in free]
    return rest if free and len(cells) == len(header) and any(map(str.strip, rest[1:])) else cells


@lru_cache(maxsize=16)
def _free_text_columns(header: tuple[str, ...]) -> set[int]:
    numbered = any(stem_of(cell(text)) for text in header)
    free = ("notes", "labels", "") if numbered else ("notes", "labels")
    return {index for index, text in enumerate(map(cell, header)) if role_of(text) in free and not stem_of(text)}


def _has_ended(block: Block) -> bool:
    return block.parted or block.blanks_after > 0


def _levels(run: list[tuple[Block, RawLevel]]) -> Iterator[list[tuple[Block, RawLevel]]]:
    """A break separates two levels, unless the pieces on both sides are needed to make one."""
    if all(len(raw.tubes) == 1 for _, raw in run):
        yield run
        return
    start = 0
    while start < len(run):
        tubes: list[Cells] = []
        end = start + 1
        for stop, (_, raw) in enumerate(run[start : start + _MOST_PIECES], start + 1):
            tubes += raw.tubes
            if len(run) == 1 or fit(tubes, drawn=raw.grid and len(tubes) > 2) == 1:
                end = stop
                break
            if stop > start + 1 and fit(raw.tubes) == 1:
                break
        while end < len(run) and (len(run[end][1].tubes) == 1 or not tally(run[end][1].tubes)):
            end += 1
        yield run[start:end]
        start = end


def _joined(pieces: list[tuple[Block, RawLevel]], blanks_at_end: int, questions: ImportQuestions) -> RawLevel:
    """Blank rows may be empty tubes, but one of them parts a level from the next, unless the last has as many."""
    first = pieces[0][1]
    tubes, places, said = [], [], {}
    for number, (block, raw) in enumerate(pieces, 1):
        parting = number == len(pieces) and not block.parted and block.blanks_after > blanks_at_end
        before, after = block.blanks_before, block.blanks_after - parting
        tubes += [[BLANK]] * before + raw.tubes + [[BLANK]] * after
        places += [raw.place] * before + raw.places + [raw.place] * after
        said |= raw.said
    keys = first.keys | level_keys([row for _, raw in pieces for row in raw.extras], questions)
    return RawLevel(tubes, first.place, said, keys, first.grid, first.spaced, places)
