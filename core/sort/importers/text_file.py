"""The levels in a text or a table."""

import re
from bisect import bisect
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, takewhile
from typing import Any

from ...formats.containers.level_file import LevelFile
from ...formats.containers.separators import BRACKETS, CHARACTERS, NAMES, SPACES
from ...formats.containers.splicing import line_at, number_in
from ...formats.importers.questions import Excerpt
from ...formats.json.models import BadValue
from ...runtime.cancelling import cancellable
from ...runtime.errors import FileError
from .cells import Word, cell, colour_in
from .game_format import GameFormat
from .headers import end_named_first, stem_of
from .lines import check_text
from .raw_level import LEVEL, Document, RawLevel, chunks, transposed
from .tables import describe, gathered, level_name, text_at
from .text_rows import Block, Kind, Row, blocks_of, rows_of

_MOST_REMARKS = 6  # before a level


class TextFile(Document):
    def __init__(self, file: LevelFile, form: GameFormat, most: int | None = None) -> None:
        """With `most`, only the levels within so many characters are read. Raises FileError."""
        super().__init__(file, form)
        whole = file.lines(form.sheet)
        self.text, self.is_whole = whole[:most], most is None or len(whole) <= most
        if most is None:
            check_text(self.text, file.shown)
        rows = rows_of(self.text, form)
        self.blocks, after = blocks_of(rows, form)
        self._take_empty_tubes()
        if not self.is_whole and len(self.blocks) > 1:
            self.blocks, after = self.blocks[:-1], []
        self._check(rows)
        self._shared = _said(list(takewhile(lambda row: row.kind is not Kind.TUBES and not row.line.starts, rows)))
        self.levels = [self._level(block) for block in cancellable(self.blocks)]
        self._note_remarks(after)
        self.size = sum(level.size for level in self.levels) + len(self.remarks)

    def place(self, level: int, tube: int | None = None) -> str:
        rows = self.blocks[level].rows
        by_tube = [row for row in rows for _ in row.tubes] if self.form.row != "unit" else []
        drawn = self.form.setting("layout", self.levels[level].fields) == "columns"
        return self._place(by_tube[tube] if tube is not None and tube < len(by_tube) and not drawn else rows[0])

    def excerpt(self, level: int) -> Excerpt:
        first, *_, last = self.blocks[level].rows * 2
        return Excerpt(self.file.name, self.text, first.start, last.start + len(last.text))

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer(r"\r*\n|\r", self.text))]

    def _place(self, row: Row) -> str:
        if self.form.container != "xlsx":
            return f"line {bisect(self._line_starts, row.start)}"
        before = self.text[: row.start].split("\f\n")
        sheet = self.file.sheet_names(self.form.sheet)[len(before) - 1]
        return f'sheet "{sheet}", row {line_at(before[-1], len(before[-1]))}'

    def _check(self, rows: list[Row]) -> None:
        for row in (row for row in rows if row.kind is Kind.HEADER):
            titles = [n for n, text in enumerate(row.header.texts) if re.fullmatch(LEVEL, stem_of(text))]
            if len(titles) > 1 and not any(row.header.texts[titles[0] + 1 : titles[1]] or [True]):
                cause = "its levels stand side by side; put them one below another"
                raise FileError(self.file.shown, cause, self._place(row))
        if self.form.separator == BRACKETS and self.is_whole:
            bodies = "".join(row.text[row.line.body] for row in rows if row.line.body)
            if sum(map(bodies.count, "[({")) != sum(map(bodies.count, "])}")):
                cause = "its brackets don't pair up: the text may be cut short"
                raise FileError(self.file.shown, cause, self._place(rows[-1]))

    def _take_empty_tubes(self) -> None:
        """Blank rows may be empty tubes, and so are the empty tubes that an empty line has cut off."""
        form, blocks, self.blocks = self.form, self.blocks, []
        for block in blocks:
            cut_off = self.blocks and form.row != "level" and {row.kind for row in block.before} == {Kind.BREAK}
            if cut_off and not any(colour_in(word, form)[0] for row in block.rows for word in chain(*row.tubes)):
                self.blocks[-1].rows += block.rows
                continue
            self.blocks.append(block)
            header = block.rows[0].header
            if form.row not in ("tube", "tubes") or "tube" in header.column or self.is_drawn(header.said):
                block.rows = [row for row in block.rows if row.kind is Kind.TUBES]
                continue
            leading = list(takewhile(lambda row: row.kind is Kind.BLANK, reversed(block.before)))[::-1]
            above = block.before[-len(leading) - 1 :][:1]
            if above and (above[0].kind is Kind.REMARK or above[0].line.starts):
                leading = []
            # One blank row parts a level from the next, unless the last level has as many.
            rows = [*leading, *block.rows, *block.blanks[: max(len(block.blanks) - 1, len(blocks[-1].blanks))]]
            if any(row.kind is Kind.BLANK for row in rows):
                self.blanks = "rows"
                block.rows = [row for row in rows if row.kind is Kind.TUBES or form.blanks == "tubes"]

    def is_drawn(self, said: dict[str, Any]) -> bool:
        return self.form.row == "tube" and self.form.setting("layout", said) == "columns"

    def _level(self, block: Block) -> RawLevel:
        rows, header = block.rows, block.rows[0].header
        fields = self._shared | header.said | _said([*block.before, *rows, *block.notes])
        level = RawLevel([], fields, size=sum([len(row.text.strip(" \t,;|")) for row in rows]))
        if name := level_name(header, header.level_columns, block.labels) or _title(block, self.form):
            fields["name"] = name
            if number_in(label := block.labels[-1] if block.labels else name) is not None:
                fields["number"] = label
        level.headed = bool(header.texts)
        if counts := [row for row in block.before if row.kind is Kind.COUNT]:
            fields["tubeCount"], level.size = int(re.findall(r"\d+", counts[-1].text)[0]), level.size + 1
        try:
            if header.roles:
                describe(level, header, [row.cells for row in rows], self)
        except BadValue as error:
            level.fault, level.certain = error.cause, True
            return level
        try:
            level.tubes = self._tubes(block, level)
        except BadValue as error:
            level.fault = error.cause
        return level

    def _tubes(self, block: Block, level: RawLevel) -> Sequence[Sequence[Word]]:
        form, header, fields = self.form, block.rows[0].header, level.fields
        if form.row == "unit":
            return gathered(header, [row.cells for row in block.rows])
        tubes = [tube for row in block.rows for tube in row.tubes or [[]]]
        if form.flat:
            return chunks(list(chain.from_iterable(tubes)), form, fields)
        if self.is_drawn(fields):
            if form.separator in (SPACES, NAMES, CHARACTERS) and len(set(map(len, tubes))) > 1:
                raise BadValue("its rows differ in length, so the columns can't be told; write - in empty slots")
            side = header.column.get("slot", header.column.get("tube", header.column.get("index")))
            labels = [text_at(row.cells, side) for row in block.rows]
            if order := end_named_first(labels):
                fields.setdefault("order", order)
            level.counted = bool(re.search(r"(?<!\d)[01]$", labels[0]))
            return self._without_blanks(transposed(tubes), "columns")
        if form.row == "tube":
            fields["layout"] = "rows" if block.rows[0].line.label else fields.get("layout", form.layout)
            if not header.texts and tubes[0][:1] == [""]:  # a table need not start in the first column
                written = (tube for tube in tubes if not all(map(_is_blank, tube)))
                level.margin = min((len(list(takewhile(_is_blank, tube))) for tube in written), default=0)
                return [tube[level.margin :] for tube in tubes]
            return tubes
        fields["layout"] = "rows"
        if form.tube_separator or not (header.texts or form.blanks == "nothing"):
            self.blank_cells |= not all(tubes)
            return tubes
        return self._without_blanks(tubes, "cells")

    def _without_blanks(self, tubes: Sequence[Sequence[Word]], noun: str) -> Sequence[Sequence[Word]]:
        written = [tube for tube in tubes if not all(map(_is_blank, tube))]
        if len(written) < len(tubes):
            self.blanks = noun
        return tubes if self.form.blanks == "tubes" else written

    def _note_remarks(self, after: list[Row]) -> None:
        """A remark may stand before the first level, after the last, and wherever a title could."""
        titled = any(row.kind is Kind.REMARK for block in self.blocks[:1] for row in block.before[-2:])
        for number, lines in enumerate((*(block.before for block in self.blocks), after)):
            if not lines:
                continue
            counts = [row for row in lines if row.kind is Kind.COUNT]
            remarks = [row for row in lines if row.kind is Kind.REMARK] + (counts if lines is after else counts[:-1])
            for row in remarks:
                spaced = self.form.separator in (SPACES, NAMES, CHARACTERS)
                worded = spaced or sum(bool(cell(text)) for text in row.cells) <= 1 or "total" in row.text.lower()
                apart = lines is after or titled or lines[0] is not row or self.blocks[number - 1].blanks
                junk = len(remarks) > _MOST_REMARKS or (number > 0 and not (worded and apart))
                self.remarks.append((self._place(row), row.text.strip(" \t,;\"'")[:40], junk))


def _is_blank(word: Word) -> bool:
    return not word.strip(' "')


def _said(rows: list[Row]) -> dict[str, Any]:
    return {key: value for row in rows if row.line.said for key, value in row.line.said.items()}


def _title(block: Block, form: GameFormat) -> str:
    """A lone remark before a level is its name, if it has no title."""
    if names := [row.line.name for row in (*block.before, block.rows[0]) if row.line.name]:
        return names[-1]
    remarks = [row for row in block.before if row.kind is Kind.REMARK]
    if len(remarks) != 1 or len(text := remarks[0].text.strip(" \t,;\"'")) < 3:
        return ""
    return text[:200] if form.separator in (SPACES, NAMES, CHARACTERS) or form.separator[:1] not in text else ""
