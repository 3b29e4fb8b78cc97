"""Resolve what an imported file leaves ambiguous: by the evidence where there is any, and else by a question."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

from ...colour.palette import MAX_COLOUR
from ...formats.importers.cancelling import cancellable
from ...formats.importers.questions import ImportQuestions
from ...game.editing import Knob
from ..level import MAX_CAPACITY, MAX_TUBES, MAX_UNITS
from ..tools import MODE as MODE_KNOB
from .cells import BLANK, NOTHING, PAD, Cells, case_matters, folded, slots, tally
from .colours import Colours, Legend
from .raw_level import BLANKS, BOOSTERS, CAPACITY, COUNTED, EMPTY, LAYOUT, MODE, ORDER, ZERO, RawLevel

_LAYOUT = Knob(LAYOUT, "A tube is", "rows", choices=(("rows", "A row"), ("columns", "A column")))
_ORDER = Knob(ORDER, "Tubes are listed", "bottom", choices=(("bottom", "Bottom first"), ("top", "Top first")))
_ZERO = Knob(ZERO, "0 is", "empty", choices=(("empty", "An empty slot"), ("colour", "A colour")))
_BLANKS = Knob(BLANKS, "Blank rows are", "tubes", choices=(("tubes", "Empty tubes"), ("nothing", "Not tubes")))
_EMPTY = Knob(EMPTY, "Empty tubes to add", 0, 0, 64, hint="For levels that have none. Most games have 2.")
_CAPACITY = Knob(CAPACITY, "Capacity", 4, 1, MAX_CAPACITY, hint="For levels whose colours don't show it")
_VOTERS = 50  # levels that decide what holds for the whole file


def resolve(
    raw_levels: list[RawLevel], questions: ImportQuestions, legend: Callable[[bool], Legend] | None = None
) -> dict[str, Any]:
    """A pack's JSON. `legend` makes a palette's entries by word, given whether 0 is a colour."""
    questions.overrides_applied = True
    for raw in raw_levels:
        raw.said = raw.said | {key: value for key, value in questions.overrides.items() if key != EMPTY}
    raw_levels = _with_layout(raw_levels, questions)
    _resolve_zero(raw_levels, questions)
    order = _order(raw_levels, questions)
    boards = [_board(raw, order, questions) for raw in cancellable(raw_levels)]
    words = dict.fromkeys(unit for board in boards for tube in board[0] for unit in tube)
    if len(words) > MAX_COLOUR:
        questions.fail(f"it has more than the limit of {MAX_COLOUR:,} colours")
    colours = Colours(words, cased=_cased(boards, words), legend=legend("0" in words) if legend else {})
    if colours.shift:
        questions.note("Colour ids start at 1 here, so each has been raised by 1.")
    pairs = cancellable(zip(raw_levels, boards, strict=True))
    levels = [_level(raw, *board, colours.ids, questions) for raw, board in pairs]
    return {"levels": levels} | ({"palette": palette} if (palette := colours.palette()) else {})


def _cased(boards: list[tuple[list[Cells], list[int]]], words: Mapping[str, None]) -> bool:
    """Whether a and A are two colours."""
    if not any(len(word) == 1 and word != word.swapcase() and word.swapcase() in words for word in words):
        return False
    return all(case_matters(Counter(map(folded, chain.from_iterable(tubes)))) for tubes, _ in boards)


# Rows or columns


def _columns(raw: RawLevel) -> list[Cells]:
    return [list(column) for column in zip_longest(*filter(any, raw.tubes), fillvalue=BLANK)]


def _ragged(raw: RawLevel) -> bool:
    return raw.spaced and len({len(row) for row in raw.tubes if any(row)}) > 1


def _plausible(tubes: list[Cells], *, drawn: bool) -> bool:
    """Whether these could be a level's tubes: with no gaps, and with colours that fill them."""
    counts, shapes = tally(tubes), [_shape(tube, "0") for tube in tubes]
    size = max(map(len if drawn else slots, tubes), default=0)
    if not counts or size < 2 or any(re.search(r"u[-_]+u", _shape(tube)) for tube in tubes):
        return False
    if drawn and any(re.search(r"u[-_]", _shape(tube)) for tube in tubes):
        return False
    if any(re.search(r"-u", shape) for shape in shapes) and any(re.search(r"u-", shape) for shape in shapes):
        return all(number % size == 0 for number in counts.values()) and not any(PAD in tube for tube in tubes)
    return all(number % size == 0 for number in counts.values())


def _with_layout(raw_levels: list[RawLevel], questions: ImportQuestions) -> list[RawLevel]:
    """Decide whether rows or columns are the tubes, and turn the levels in which they are columns."""
    layout, open_ones = "rows", [raw for raw in raw_levels if raw.grid and LAYOUT not in raw.said]
    if voters := [raw for raw in open_ones if not _ragged(raw)][:_VOTERS]:
        rows = sum(_plausible(raw.tubes, drawn=False) for raw in voters)
        columns = sum(_plausible(_columns(raw), drawn=True) for raw in voters)
        if columns > rows:
            layout = questions.ask(_LAYOUT, "columns", "each column is a tube, as drawn (--rows says otherwise)")
        elif columns == rows and not any(map(_ragged, open_ones)):
            layout = questions.ask(_LAYOUT, "rows", "each row is a tube (--columns says otherwise)")
    return [_laid_out(raw, layout, questions) for raw in raw_levels]


def _laid_out(raw: RawLevel, layout: str, questions: ImportQuestions) -> RawLevel:
    wanted = raw.said.get(LAYOUT, layout) == "columns"
    if wanted and not raw.grid and LAYOUT in questions.overrides:
        questions.note("--columns has no effect where tubes are not a table of units.")
    if not raw.grid:
        return replace(raw, said=raw.said | {LAYOUT: "rows"})
    if not wanted:
        margin = min((next(n for n, text in enumerate(row) if text) for row in raw.tubes if any(row)), default=0)
        tubes = [row[margin:] or row[:1] for row in raw.tubes]
        return replace(raw, tubes=tubes, said=raw.said | {LAYOUT: "rows"})
    if _ragged(raw):
        questions.fail("its rows differ in length, so the columns can't be told; write - in empty slots", raw.place)
    return replace(raw, tubes=_columns(raw), said=raw.said | {LAYOUT: "columns"}, places=[], tube_keys=[])


# Padding


def _shape(tube: Cells, pad: str = PAD) -> str:
    """A character for each cell: u for a unit, - for padding and _ for a blank."""
    return "".join(["_" if text == BLANK else "-" if text in (PAD, pad) else "u" for text in tube])


def _resolve_zero(raw_levels: list[RawLevel], questions: ImportQuestions) -> None:
    """0 may be padding or a colour. So may X and E, where they fill what would be the only empty tubes."""
    tubes = [tube for raw in raw_levels for tube in raw.tubes]
    words = set(chain.from_iterable(tubes))
    padded = PAD in words or not all(map(any, tubes))
    fillers = (word for word in "xXeE" if word in words and not padded and _fills_tubes(word, tubes))
    word = "0" if "0" in words else next(fillers, None)
    if word is None:
        return
    shapes = {_shape(tube, word).strip("_") for tube in tubes}
    ends = {shape[0] for shape in shapes if "u" in shape and "-" in shape}
    can_pad = len(ends) < 2 and not any(re.search(r"u-+u|-u+-", shape) for shape in shapes)
    voters = [raw.tubes for raw in raw_levels if any(word in tube for tube in raw.tubes)][:_VOTERS]
    as_many = all(sum(tube.count(word) for tube in level) in tally(level).values() for level in voters)
    if ZERO in questions.overrides:
        meaning = questions.overrides[ZERO]
    elif as_many and not can_pad:
        meaning = "colour"
    elif not can_pad and not any([word] * len(tube) == tube for tube in tubes if tube):
        meaning = questions.ask(_ZERO, "colour", "0 is a colour (--zero empty says otherwise)")
    else:
        guess = "colour" if as_many and padded else "empty"
        assumed = "a colour (--zero empty" if guess == "colour" else "an empty slot (--zero colour"
        meaning = questions.ask(replace(_ZERO, label=f"{word} is"), guess, f"{word} is {assumed} says otherwise)")
    for raw in raw_levels if meaning == "empty" else ():
        raw.tubes = [[PAD if text == word else text for text in tube] for tube in raw.tubes]


def _fills_tubes(word: str, tubes: list[Cells]) -> bool:
    gaps = any(re.search(r"u-+u", _shape(tube, word)) for tube in tubes)
    return not gaps and any(set(tube) == {word} for tube in tubes)


def _padded_ends(raw: RawLevel) -> set[str]:
    """Which end comes first, by each tube that is part full. A row ends in blanks just for being short."""
    drawn, found = raw.said[LAYOUT] == "columns", set()
    for shape in {_shape(tube) for tube in raw.tubes if BLANK in tube or PAD in tube}:
        if re.match(r"[-_]+u", shape):
            found.add("top")
        if re.search(r"u[-_]+$" if drawn else r"u_*-[-_]*$", shape):
            found.add("bottom")
    return found


def _order(raw_levels: list[RawLevel], questions: ImportQuestions) -> str:
    """Which end of a tube comes first, for the levels that don't say."""
    open_ones = [raw for raw in raw_levels if ORDER not in raw.said]
    ends: set[str] = set()
    for raw in open_ones:
        if len(ends := ends | _padded_ends(raw)) > 1:
            cause = "some tubes have empty slots before their units and some after, so units would float"
            questions.fail(f"{cause}; pad them all at the top", raw.place)
    if not open_ones:
        return "bottom"
    if all(raw.said[LAYOUT] == "columns" for raw in open_ones):
        if not ends and any(COUNTED in raw.said for raw in open_ones):
            return questions.ask(_ORDER, "top", "the first row is the top, as drawn (--bottom-first says otherwise)")
        if "bottom" not in ends:
            return "top"
        why = "the first row is the bottom, since short columns hang from it (--top-first says otherwise)"
        return questions.ask(_ORDER, "bottom", why)
    if ends == {"top"}:
        questions.note("Tubes were read top first, since their empty slots come first.")
    if ends:
        return ends.pop()
    return questions.ask(_ORDER, "bottom", "tubes are bottom first (--top-first says otherwise)")


def _board(raw: RawLevel, order: str, questions: ImportQuestions) -> tuple[list[Cells], list[int]]:
    """Each tube's units from the bottom up, and where it stood among the raw level's."""
    if len(raw.tubes) > MAX_TUBES or sum(map(len, raw.tubes)) > MAX_UNITS:
        questions.fail(f"a level is past the limit of {MAX_TUBES:,} tubes or {MAX_UNITS:,} units", raw.place)
    order, drawn = raw.said.get(ORDER, order), raw.said[LAYOUT] == "columns"
    if ORDER in raw.said and _padded_ends(raw) - {order}:
        questions.note(f"Read {order} first, some tubes have empty slots at the bottom. Their units were let fall.")
    blanks = [index for index, tube in enumerate(raw.tubes) if tube and not any(tube)]
    if blanks and _blanks(raw, questions) == "tubes":
        blanks = []
    tubes, kept = [], [index for index in range(len(raw.tubes)) if index not in blanks]
    for number, index in enumerate(kept, 1):
        tube = raw.tubes[index]
        units = [text for text in tube if text not in NOTHING]
        place = raw.places[index] if raw.places else raw.place
        if len(units) < len(tube) and re.search(r"u[-_]+u", _shape(tube)):
            where = f"column {index + 1}" if drawn else f"tube {number}"
            questions.fail(f"{where} has a gap: an empty slot between two units", place)
        if "?" in units:
            questions.fail(f'tube {number} has "?" for a unit; even a hidden one needs its colour', place)
        tubes.append(units[::-1] if order == "top" else units)
    return tubes, kept


def _blanks(raw: RawLevel, questions: ImportQuestions) -> str:
    if BLANKS in raw.said:
        return raw.said[BLANKS]
    noun = "columns" if raw.said[LAYOUT] == "columns" else "rows" if raw.grid else "cells"
    knob = replace(_BLANKS, label=f"Blank {noun} are")
    if any(not tube or set(tube) - {BLANK} == {PAD} for tube in raw.tubes):
        return questions.ask(knob, "nothing", f"blank {noun} are not tubes (--blanks tubes says otherwise)")
    return questions.ask(knob, "tubes", f"blank {noun} are empty tubes (--blanks nothing says otherwise)")


# The rules


def _level(
    raw: RawLevel, tubes: list[Cells], kept: list[int], ids: Mapping[str, int], questions: ImportQuestions
) -> dict[str, Any]:
    said, extras = raw.said, raw.tube_keys or [{}] * len(raw.tubes)
    elements = [[ids[unit] for unit in tube] for tube in tubes]
    locations = [extras[index] | {"elements": units} for index, units in zip(kept, elements, strict=True)]
    if EMPTY in questions.overrides:
        added = questions.overrides[EMPTY]
    elif EMPTY in said:
        added = max(0, said[EMPTY] - elements.count([]))
    else:
        added = 0 if [] in elements else questions.ask(_EMPTY, 0, "no empty tubes were left out (--empty N adds them)")
    if added > MAX_TUBES:
        questions.fail(f"{added:,} empty tubes are more than the limit of {MAX_TUBES:,}", raw.place)
    return raw.keys | {
        CAPACITY: said[CAPACITY] if CAPACITY in said else _capacity(raw, elements, questions),
        MODE: said.get(MODE) or questions.ask(MODE_KNOB, "run", "the mode is run, or water (--mode single for balls)"),
        BOOSTERS: said.get(BOOSTERS, 0),
        "locations": locations + [{"elements": []}] * added,
    }


def _capacity(raw: RawLevel, elements: list[list[int]], questions: ImportQuestions) -> int:
    """It is certain when a colour has just the units to fill the longest tube."""
    counts = Counter(Counter(chain.from_iterable(elements)).values())
    fullest = max(map(len, elements), default=0)
    longest = max(fullest, *map(slots, raw.tubes), 0)
    usual = counts.most_common(1)[0][0] if counts else 0
    if longest and (usual == longest or (longest in counts and all(number % longest == 0 for number in counts))):
        return longest
    even = len(counts) == 1 and (usual == fullest or (usual > longest and usual % longest))
    guess = (usual if even and not any(PAD in tube for tube in raw.tubes if len(tube) > 1) else longest) or 4
    value = questions.ask(_CAPACITY, guess, f"the capacity is {guess} (--capacity N says otherwise)")
    if value == guess != questions.asked[CAPACITY].knob.default:
        questions.note(f"At {raw.place}, a capacity of {guess} was assumed.")
    return value
