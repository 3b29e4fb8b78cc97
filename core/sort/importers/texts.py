"""Levels in a text or a spreadsheet's table.

Nothing says how such a file is cut up. So its start is read in every dialect, and the one is taken in which the
colours come nearest to filling whole tubes.
"""

import re
from collections import Counter
from itertools import chain

from ...formats.importers.questions import ImportQuestions
from ...runtime.errors import FileError
from ..level import MAX_TUBES
from .brackets import without_brackets
from .cells import NOTHING, fit, slots, tally
from .dialects import Dialect, dialects
from .grouping import Reading
from .headers import headings
from .lines import Kind, Line, read_lines
from .raw_level import CAPACITY, MAX_TEXT_LEVELS, RawLevel
from .sheets import rows_under, spread_out

_RUN = re.compile(r"(.+ )?x ?\d+|.*× ?\d+")
_SAMPLE = 20_000  # characters
_CHECKED = 32  # levels that are searched for runs
_LIKELY = 0.3  # the least score of a text that is taken for levels


def read_text(text: str, questions: ImportQuestions) -> list[RawLevel]:
    lines = without_brackets(spread_out(read_lines(text, rows_under, questions), questions), questions)
    dialect = _dialect(lines, questions)
    if len(lines) > 10 * MAX_TUBES:  # one endless level is refused by its start
        for raw in Reading(lines[: 2 * MAX_TUBES], dialect, ImportQuestions(questions.file, {})).raw_levels():
            if len(raw.tubes) > MAX_TUBES:
                questions.fail(f"a level is past the limit of {MAX_TUBES:,} tubes", raw.place)
    raw_levels = Reading(lines, dialect, questions).raw_levels()
    if len(raw_levels) > MAX_TEXT_LEVELS:
        questions.fail(f"it has more than the limit of {MAX_TEXT_LEVELS:,} levels for a text")
    for raw in raw_levels[:_CHECKED]:
        units = [unit for unit in dict.fromkeys(chain.from_iterable(raw.tubes)) if unit not in NOTHING]
        if (runs := list(filter(_RUN.fullmatch, units))) and not all(unit[0] in "xX" for unit in units):
            questions.fail(f'a run such as "{runs[0][:40]}" is not read; write each of its units', raw.place)
    return raw_levels


def _dialect(lines: list[Line], questions: ImportQuestions) -> Dialect:
    sample, size = [], 0
    for line in lines[:MAX_TUBES]:
        sample.append(line)
        if (size := size + len(line.text)) > _SAMPLE:
            break
    best, most, failure, headed = None, _LIKELY, None, None
    for dialect in dialects("".join(line.text for line in sample if line.kind is Kind.TUBES)):
        try:
            score = _score(sample, dialect, ImportQuestions(questions.file, {}))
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
        raise failure or FileError(questions.file, cause)
    return best


def _score(lines: list[Line], dialect: Dialect, questions: ImportQuestions) -> float:
    """How much the lines look like levels in this dialect, from 0 to 1."""
    reading = Reading(lines, dialect, questions)
    if not (scores := [_level_score(raw, dialect) for raw in reading.raw_levels()]):
        return 0
    rows = sum(line.kind is Kind.TUBES for line in lines)
    return sum(scores) / len(scores) * (1 - 0.5 * reading.strays / rows)


def _level_score(raw: RawLevel, dialect: Dialect) -> float:
    counts, lengths = tally(raw.tubes), Counter(filter(None, map(slots, raw.tubes)))
    # A level that states its rules may be as odd as it likes.
    least = _LIKELY + 0.05 if CAPACITY in raw.said and len(raw.tubes) > 1 else 0
    if not counts or len(raw.tubes) < 2 or max(lengths) < 2:
        return least
    repeated = sum(number for number in counts.values() if number > 1) / counts.total()
    draft = max(least, 0.6 * repeated * min(1, 1.3 * lengths[max(lengths)] / lengths.total()) ** 2)
    score = max(fit(raw.tubes, drawn=raw.grid), draft)
    even = len(set(counts.values())) == 1 or len(lengths.keys() - {1}) == 1
    if dialect.lettered and (max(lengths) < 3 or not even):
        score *= 0.5 if max(lengths) < 3 else 0.9  # any words repeat their letters
    uncut = sum(number for text, number in counts.items() if re.search(r"[,;|\t\x1f]|\d \d", text))
    score *= 1 - min(0.5, 2 * uncut / counts.total())
    if not raw.grid and score < 1 and not least and lengths[1] > lengths.total() / 4:
        score *= 0.4  # its cells look more like units than like tubes
    return score
