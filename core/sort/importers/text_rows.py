"""A text's lines as one format cuts them, and which of them make up each level."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain, pairwise, takewhile

from ...formats.containers.level_file import NEXT_SHEET
from ...formats.containers.separators import BRACKETS, CHARACTERS, splitter
from ...runtime.cancelling import cancellable
from .cells import NOTHING, Word, cell, colour_in, folded, inside, unit_splitter
from .colours import is_colour
from .game_format import GameFormat
from .headers import Header, is_header
from .lines import COMMENT, PLAIN, Line, lines_in
from .tables import label_at

_TOTAL = re.compile(r"\W*(grand |sub)?(totals?|sum|average)[^a-z,;\t]*([,;\t]|$)", re.I)
_COUNT = re.compile(r"\s*([2-9]|[1-9]\d{1,2})([ ,;\t]+\d{1,3}){0,2}[\s,;]*")
_SENTENCE = re.compile(r"[^\W\d]{2,}\W? [^\W\d]{2,}.*")
_GROUP = re.compile(r"[\[({](rgb\([^()]*\)|[^\[\](){}])*[\])}]|[\s\[\](){},;|/]")


class Kind(Enum):
    TUBES = auto()
    BLANK = auto()  # a row of blank cells
    BREAK = auto()  # an empty line
    NOTE = auto()  # a title, settings or a comment
    HEADER = auto()
    COUNT = auto()  # of a level's tubes
    REMARK = auto()  # any other line
    SHEET = auto()  # the next one begins


@dataclass(slots=True)
class Row:
    start: int
    text: str
    line: Line
    kind: Kind
    header: Header
    cells: list[str]
    tubes: Sequence[Sequence[Word]]

    @property
    def label(self) -> str:
        """Of its tube or its slot."""
        column = self.header.column
        return self.line.label.strip() or label_at(self.cells, column.get("tube", column.get("slot")))


@dataclass(slots=True)
class Block:
    """The lines of one level."""

    before: list[Row]  # all since the last level
    rows: list[Row]
    labels: list[str]  # in the columns that tell levels apart
    notes: list[Row] = field(default_factory=list)  # among and after its rows
    blanks: list[Row] = field(default_factory=list)  # right after its rows


def rows_of(text: str, form: GameFormat) -> list[Row]:
    split = _cell_splitter(form)
    header = none = Header((), form)
    rows, kind = list[Row](), Kind.BREAK
    for start, whole, line in cancellable(lines_in(text, form)):
        if line is not PLAIN and header.texts and header.roles and _fills_table(whole, split(whole), header):
            line = PLAIN  # the words in its names and notes are no titles or comments
        body = whole[line.body] if line.body else ""
        cells, tubes, last = split(body) if line.body else [], [], kind
        if whole == NEXT_SHEET[0]:
            kind, header = Kind.SHEET, none
        elif not line.body:
            kind = Kind.NOTE
        elif not line.label and not (body.strip() if form.separator == BRACKETS else "".join(cells).strip(' "')):
            ended = form.line_end and text.startswith(form.line_end, start + len(whole))
            kind = Kind.BLANK if ended or body.strip(" ") else Kind.BREAK
        elif (last not in (Kind.TUBES, Kind.HEADER) or line is not PLAIN) and not line.label and is_header(cells, form):
            kind, header = Kind.HEADER, Header(cells, form)
        elif form.separator == BRACKETS and (not cells or _GROUP.sub("", body)):
            kind = Kind.REMARK if _GROUP.sub("", body) else Kind.BREAK
        else:
            kind, tubes = Kind.TUBES, _tubes(header.unit_cells(cells) if header.width else cells, header, form)
        rows.append(Row(start, whole, line, kind, header, cells, tubes))
    _mark_other_lines(rows, form)
    return rows


def _cell_splitter(form: GameFormat) -> Callable[[str], list[str]]:
    if form.separator == CHARACTERS:
        units = unit_splitter(CHARACTERS, form.hidden_marker)
        return lambda body: list(units(body))
    return splitter(form.separator) if form.separator else lambda body: [body]


def _fills_table(text: str, cells: list[str], header: Header) -> bool:
    comment = COMMENT.search(text)
    in_last_cell = comment and not re.search(r"[,;\t]", text[comment.end() :])
    if (comment and not comment.start()) or (in_last_cell and header.roles.get(header.width - 1) != "notes"):
        return False
    return len(cells) >= header.width and sum(bool(each.strip()) for each in cells) > 1 and not text.startswith("|")


def _tubes(cells: list[str], header: Header, form: GameFormat) -> Sequence[Sequence[Word]]:
    if form.row in ("tube", "unit") or form.flat:
        while not header.texts and form.layout == "rows" and cells and not cells[-1].strip():
            cells = cells[:-1]
        return [cells]
    if form.tube_separator:
        cells = splitter(form.tube_separator)(cells[0][slice(*inside(cells[0]))]) if len(cells) == 1 else []
    return list(map(unit_splitter(form.unit_separator, form.hidden_marker), cells))


def _mark_other_lines(rows: list[Row], form: GameFormat) -> None:
    """Counts, dividers and remarks. Half the words of a remark are no colours: they come once, and name none."""
    listed = [row for row in rows if row.kind is Kind.TUBES]
    _mark_lone_numbers(listed, form)
    _mark_further_headers(listed, form)
    listed = [row for row in listed if row.kind is Kind.TUBES]
    words = Counter(chain.from_iterable(chain.from_iterable([row.tubes for row in listed])))
    colours, uses = {word: folded(colour_in(word, form)[0]) for word in words}, Counter[str]()
    for word, number in words.items():
        uses[colours[word]] += number
    strange = {word for word, colour in colours.items() if colour and uses[colour] == 1 and not is_colour(colour)}
    width = max((len(row.cells) for row in listed[:40]), default=0)
    for row in listed:
        if row.line.label:
            continue
        counts = form.count_line and not row.header.texts and _COUNT.fullmatch(row.text)
        if counts and sum(map(bool, row.cells)) < min(4, width):
            row.kind = Kind.COUNT
        elif "---" in row.text and not row.text.strip("- ") and (form.separator != CHARACTERS or len(row.text) > width):
            row.kind = Kind.BREAK
        elif row.header.roles and (_TOTAL.match(row.text) or _is_sentence(row.cells)):
            row.kind = Kind.REMARK
        elif (
            strange
            and not (row.header.roles and row.header.texts)
            and form.separator != BRACKETS
            and not strange.isdisjoint(chain.from_iterable(row.tubes))
        ):
            said = [word for word in chain.from_iterable(row.tubes) if word.strip()]
            tube_like = len(row.cells) == width and form.separator != CHARACTERS and max(map(len, row.cells)) <= 2
            if 2 * sum(word in strange for word in said) >= len(said) and not tube_like:
                row.kind = Kind.REMARK


def _mark_lone_numbers(listed: list[Row], form: GameFormat) -> None:
    """From the first line on, numbers that count up are titles. Before a level a line, one is a remark."""
    if not listed or form.count_line or not listed[0].text.strip().isdecimal() or len(listed[0].text) > 6:
        return
    lone = [row for row in listed if len(row.text) < 7 and row.text.strip().isdecimal()]
    if form.row == "level":
        lone[0].kind = Kind.REMARK
    elif 1 < len(lone) < len(listed) / 2 and all(int(b.text) == int(a.text) + 1 for a, b in pairwise(lone)):
        for row in lone:
            row.kind, row.line = Kind.NOTE, Line(starts=True, name=row.text.strip())


def _mark_further_headers(listed: list[Row], form: GameFormat) -> None:
    """Under a header there may be rows of types or translations, which have no number where the levels do.

    A row whose words are all units of later rows is a level, though its number was left out.
    """
    columns = _level_columns(listed[0].header, form) if listed and listed[0].header.texts else []
    if columns and listed[0].header.roles[columns[-1]] != "name":
        numbered = [label_at(row.cells, columns[-1]).isdecimal() for row in listed[:4]]
        first = numbered.index(True) if True in numbered else 0
        units = _words_of(listed[first:]) if first else set()
        for row in listed[:first]:
            words = _words_of([row])
            if not any(map(str.isdecimal, row.text)) and not (words and words <= units):
                row.kind = Kind.REMARK


def _words_of(rows: list[Row]) -> set[str]:
    words = {word for row in rows for tube in row.tubes for word in tube}
    return {folded(cell(word)) for word in words} - NOTHING


def _is_sentence(cells: list[str]) -> bool:
    if len(cells) > 1 and cells[0] and cells[1]:
        return False
    alone = [text for text in map(cell, cells) if text]
    return len(alone) == 1 and bool(_SENTENCE.fullmatch(alone[0])) and not is_colour(alone[0])


def blocks_of(rows: list[Row], form: GameFormat) -> tuple[list[Block], list[Row]]:
    """The levels, and the lines after the last."""
    blocks, between = list[Block](), list[Row]()
    for row in cancellable(rows):
        if row.kind is not Kind.TUBES:
            between.append(row)
            continue
        if blocks and not _starts_level(blocks[-1], between, row, form):
            if between:
                blocks[-1].rows += [each for each in between if each.kind is Kind.BLANK]
                blocks[-1].notes += [each for each in between if each.kind is Kind.NOTE]
            blocks[-1].rows.append(row)
        else:
            labels = [label_at(row.cells, index) for index in _level_columns(row.header, form)]
            if blocks and len(labels) == len(blocks[-1].labels):  # a merged cell has its text in its first row alone
                labels = [label or above for label, above in zip(labels, blocks[-1].labels, strict=True)]
            blocks.append(Block(_close(blocks[-1], between, form.row != "level") if blocks else between, [row], labels))
        between = []
    return blocks, _close(blocks[-1], between, True) if blocks else between


def _level_columns(header: Header, form: GameFormat) -> list[int]:
    return header.level_columns or (header.columns("index")[:1] if form.row == "level" else [])


def _starts_level(block: Block, between: list[Row], row: Row, form: GameFormat) -> bool:
    header, parted = row.header, False
    if form.row == "level" or row.line.starts:
        return True
    for each in between:
        if each.line.starts or each.kind in (Kind.HEADER, Kind.COUNT, Kind.REMARK, Kind.SHEET):
            return True
        parted |= each.kind in (Kind.BREAK, Kind.BLANK) and form.empty_lines == "part levels"
    if not header.roles and not row.line.label:
        return parted
    labels = zip(header.level_columns, block.labels, strict=True)
    if any(label_at(row.cells, index) not in ("", above) for index, above in labels):
        return True
    label = "" if header.level_columns and form.row == "unit" and "slot" in header.column else row.label
    again = label and label == block.rows[0].label != (block.rows[-1].label if form.row == "unit" else None)
    return bool(again) or (parted and not (header.level_columns and row.label))


def _close(block: Block, after: list[Row], takes_settings: bool) -> list[Row]:
    """Give a level the blank rows or the settings that follow it at once. The other lines are returned."""
    if not after:
        return after
    block.blanks = list(takewhile(lambda row: row.kind is Kind.BLANK, after))
    settings = list(takewhile(lambda row: takes_settings and row.line.said and not row.line.starts, after))
    block.notes += settings
    return after[len(block.blanks) + len(settings) :]
