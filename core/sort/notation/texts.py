"""Levels in a text or a spreadsheet's table.

Nothing says how such a file is cut up. So its start is read in every dialect, and the one is taken in which the
colours come nearest to filling whole tubes.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, takewhile
from typing import Any

from ...errors import FileError
from ...formats.notation import Inquiry
from ..level import MAX_TUBES
from .brackets import GROUP, without_brackets
from .cells import BLANK, NOTHING, PAD, Cells, cell, fit, folded, is_number, slots, tally, unit_cell
from .colours import is_colour
from .dialects import Dialect, dialects
from .headers import headings, labels_every_tube
from .lines import Kind, Line, read_lines
from .sheets import rows_under, spread_out
from .sketch import CAPACITY, LAYOUT, MAX_SKETCHES, Sketch
from .tables import Block, Row, without_labels

_TOTAL = re.compile(r"\W*(grand |sub)?(totals?|sum|average)[^a-z,;\t]*([,;\t]|$)", re.I)
_RUN = re.compile(r"(.+ )?x ?\d+|.*× ?\d+")
_SAMPLE = 20_000  # characters
_LIKELY = 0.3  # the least score of a text that is taken for levels
_MOST_PIECES = 32  # that breaks may have cut one level into


def read_text(text: str, inquiry: Inquiry) -> list[Sketch]:
    lines = without_brackets(spread_out(read_lines(text, rows_under, inquiry), inquiry), inquiry)
    dialect = _dialect(lines, inquiry)
    if len(lines) > 10 * MAX_TUBES:  # one endless level is refused by its start
        for sketch in _Reading(lines[: 2 * MAX_TUBES], dialect, Inquiry(inquiry.file, {})).sketches():
            if len(sketch.tubes) > MAX_TUBES:
                inquiry.fail(f"a level is past the limit of {MAX_TUBES:,} tubes", sketch.place)
    sketches = _Reading(lines, dialect, inquiry).sketches()
    if len(sketches) > MAX_SKETCHES:
        inquiry.fail(f"it has more than the limit of {MAX_SKETCHES:,} levels for a text")
    for sketch in sketches[:_MOST_PIECES]:
        units = [unit for unit in dict.fromkeys(chain.from_iterable(sketch.tubes)) if unit not in NOTHING]
        if (runs := list(filter(_RUN.fullmatch, units))) and not all(unit[0] in "xX" for unit in units):
            inquiry.fail(f'a run such as "{runs[0][:40]}" is not read; write each of its units', sketch.place)
    return sketches


def _dialect(lines: list[Line], inquiry: Inquiry) -> Dialect:
    sample, size = [], 0
    for line in lines[:MAX_TUBES]:
        sample.append(line)
        if (size := size + len(line.text)) > _SAMPLE:
            break
    best, most, failure, headed = None, _LIKELY, None, None
    for dialect in dialects("".join(line.text for line in sample if line.kind is Kind.TUBES)):
        try:
            score = _Reading(sample, dialect, Inquiry(inquiry.file, {})).score()
        except FileError as error:
            if best is None and any(headings(dialect.cells(line.text)) for line in sample):
                headed = headed or error
            failure = failure or error
            continue
        if score > most:
            best, most = dialect, score + 0.02  # a later one must be clearly better
        if score >= 1:
            break
    if headed and (best is None or not any(headings(best.cells(line.text)) for line in sample)):
        raise headed  # a header shows how the table is cut, so no other reading may hide its fault
    if best is None:
        cause = 'no level was found in it; write a tube a line, as in "red red blue green", or save it as CSV or JSON'
        raise failure or FileError(inquiry.file, cause)
    return best


class _Reading:
    def __init__(self, lines: list[Line], dialect: Dialect, inquiry: Inquiry) -> None:
        self._lines, self._dialect, self._inquiry = lines, dialect, inquiry
        self._strays = 0
        self._cells = [self._cut(line) for line in lines]
        self._headings = [headings(cells) for cells in self._cells]
        plain = (cells for cells, found in zip(self._cells, self._headings, strict=True) if not found)
        self._seen = Counter(folded(unit).lower() for cells in plain for unit in self._units(cells))

    def _cut(self, line: Line) -> Cells:
        cells = self._dialect.cells(line.text) if line.kind is Kind.TUBES else []
        if len(cells) > 4 * MAX_TUBES:
            self._inquiry.fail(f"it has more than the limit of {4 * MAX_TUBES:,} cells", f"line {line.number}")
        return cells

    def _tubes(self, cells: Cells) -> list[Cells]:
        units = self._dialect.units
        return [list(map(unit_cell, cells))] if units is None else list(map(units, cells))

    def _units(self, cells: Cells) -> Cells:
        return [unit for unit in chain.from_iterable(self._tubes(cells)) if unit]

    def _familiar(self, unit: str) -> bool:
        return unit == PAD or self._seen[folded(unit).lower()] > 1 or is_colour(unit)

    def score(self) -> float:
        """From 0 to 1."""
        sketches = self.sketches()
        total = weight = 0.0
        for sketch in sketches:
            counts, lengths = tally(sketch.tubes), Counter(filter(None, map(slots, sketch.tubes)))
            # A level that states its rules may be as odd as it likes.
            least = _LIKELY + 0.05 if CAPACITY in sketch.said and len(sketch.tubes) > 1 else 0
            if not counts or len(sketch.tubes) < 2 or max(lengths) < 2:
                total, weight = total + least, weight + 1
                continue
            repeated = sum(number for number in counts.values() if number > 1) / counts.total()
            draft = max(least, 0.6 * repeated * min(1, 1.3 * lengths[max(lengths)] / lengths.total()) ** 2)
            score = max(fit(sketch.tubes, drawn=sketch.grid), draft)
            if self._dialect.lettered and (max(lengths) < 3 or not self._even(sketch, counts)):
                score *= 0.5 if max(lengths) < 3 else 0.9  # any words repeat their letters
            uncut = sum(number for text, number in counts.items() if re.search(r"[,;|\t\x1f]|\d \d", text))
            score *= 1 - min(0.5, 2 * uncut / counts.total())
            if not sketch.grid and score < 1 and not least and lengths[1] > lengths.total() / 4:
                score *= 0.4  # its cells look more like units than like tubes
            total, weight = total + score, weight + 1
        rows = sum(line.kind is Kind.TUBES for line in self._lines)
        return total / weight * (1 - 0.5 * self._strays / rows) if sketches else 0

    @staticmethod
    def _even(sketch: Sketch, counts: Counter[str]) -> bool:
        return len(set(counts.values())) == 1 or len(set(map(slots, sketch.tubes)) - {0, 1}) == 1

    def sketches(self) -> list[Sketch]:
        bare = (
            part
            for block in self._blocks()
            for part in without_labels(block, self._tubes, self._familiar, self._inquiry)
        )
        pieces = [piece for block in bare for piece in self._pieces(block)]
        runs: list[list[tuple[Block, Sketch]]] = []
        for number, (block, sketch) in enumerate(pieces):
            if block.fresh or not runs:
                runs.append([])
            runs[-1].append((block, sketch))
            if number > MAX_SKETCHES * 4:
                self._inquiry.fail(f"it has more than the limit of {MAX_SKETCHES:,} levels for a text")
        levels = [level for run in runs for level in _levels(run)]
        last = levels[-1][-1][0].blanks_after if levels else 0
        return [_joined(level, last) for level in levels]

    def _blocks(self) -> Iterator[Block]:
        block, shared, titled = Block(), dict[str, Any](), False
        for index, (line, cells) in enumerate(zip(self._lines, self._cells, strict=True)):
            kind = self._kind(index, block)
            if kind == "row" and _over(block) and labels_every_tube(block.header):
                block.parted, block.blanks_after = False, 0
            if block.rows and (kind in ("title", "stray", "header") or (kind in ("row", "settings") and _over(block))):
                yield block
                block, titled = Block(header=block.header, fresh=kind in ("title", "header")), True
            if kind == "title":
                block.name, block.fresh, block.blanks_before, titled = line.text or block.name, True, 0, True
            elif kind == "stray":
                self._strays += 1
                text = line.text.strip(" \t,;\"'")
                self._inquiry.note(f'Line {line.number}, "{text[:40]}", was not read as a tube.')
                titling = self._dialect.spaced or sum(bool(each.strip()) for each in cells) == 1
                block.name, block.blanks_before = block.name or text[:200] * titling, 0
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
        units = self._units(cells)
        strange = [unit for unit in units if not self._familiar(unit)]
        if line.labelled or 2 * len(strange) < len(units) or not units:
            return "row"
        if len(cells) > 1 and (len(units) == len(strange) + units.count(PAD) > 0) and self._is_label(cells, block):
            return "row"
        at_edge = (
            not block.rows or _over(block) or not any(self._cells[index + 1 : index + 2] and self._cells[index + 1])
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
        if not block.rows or _over(block):
            return bool(own) and bool(re.fullmatch(r"(?i)(t[a-z]*|bottle)? ?0", own[-1]))
        return bool(own) and "0" in own[-1] and own == shapes(block.rows[-1].cells)[: len(own)]

    def _pieces(self, block: Block) -> Iterator[tuple[Block, Sketch]]:
        """Where a cell is a tube, each row may be a level."""
        keys = {"name": block.name} if block.name else {}
        places = [f"line {row.number}" for row in block.rows]
        if self._dialect.units is None:
            tubes = [self._tubes(row.cells)[0] for row in block.rows]
            yield block, Sketch(tubes, places[0], block.said, keys, True, self._dialect.spaced, places)
            return
        if len(block.rows) > 1 and not any(text.strip() for row in block.rows for text in row.cells[1:]):
            tubes = [self._tubes(row.cells[:1] or [BLANK])[0] for row in block.rows]
            yield block, Sketch(tubes, places[0], block.said, keys, places=places)
            return
        for number, (row, place) in enumerate(zip(block.rows, places, strict=True)):
            tubes = self._tubes(row.cells)
            if block.header:  # a table is as wide as its largest level
                tubes = [tube if text.strip() else [BLANK] for tube, text in zip(tubes, row.cells, strict=True)]
            piece = Block(fresh=block.fresh and number == 0)
            yield piece, Sketch(tubes, place, block.said, {} if number else keys, places=[place] * len(tubes))


def _over(block: Block) -> bool:
    return block.parted or block.blanks_after > 0


def _levels(run: list[tuple[Block, Sketch]]) -> Iterator[list[tuple[Block, Sketch]]]:
    """A break parts two levels, unless the pieces make a whole one only together."""
    if all(len(sketch.tubes) == 1 for _, sketch in run):
        yield run
        return
    start = 0
    while start < len(run):
        tubes: list[Cells] = []
        end = start + 1
        for stop, (_, sketch) in enumerate(run[start : start + _MOST_PIECES], start + 1):
            tubes += sketch.tubes
            if len(run) == 1 or fit(tubes, drawn=sketch.grid and len(tubes) > 2) == 1:
                end = stop
                break
            if stop > start + 1 and fit(sketch.tubes) == 1:
                break
        while end < len(run) and (len(run[end][1].tubes) == 1 or not tally(run[end][1].tubes)):
            end += 1
        yield run[start:end]
        start = end


def _joined(pieces: list[tuple[Block, Sketch]], blanks_at_end: int) -> Sketch:
    """Blank rows may be empty tubes, but one of them parts a level from the next, unless the last has as many."""
    first = pieces[0][1]
    tubes, places, said = [], [], {}
    for number, (block, sketch) in enumerate(pieces, 1):
        parting = number == len(pieces) and not block.parted and block.blanks_after > blanks_at_end
        before, after = block.blanks_before, block.blanks_after - parting
        tubes += [[BLANK]] * before + sketch.tubes + [[BLANK]] * after
        places += [sketch.place] * before + sketch.places + [sketch.place] * after
        said |= sketch.said
    return Sketch(tubes, first.place, said, first.keys, first.grid, first.spaced, places)
