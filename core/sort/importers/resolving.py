"""Settling what sketches leave open, by the evidence where there is any and by a question where there is none."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

from ...colour.palette import MAX_COLOUR
from ...formats.importers.cancelling import cancellable
from ...formats.importers.questions import Inquiry
from ...game.editing import Knob
from ..level import MAX_CAPACITY, MAX_TUBES, MAX_UNITS
from ..tools import MODE as MODE_KNOB
from .cells import BLANK, NOTHING, PAD, Cells, case_matters, folded, slots, tally
from .colours import Colours, Legend
from .raw_level import BLANKS, BOOSTERS, CAPACITY, COUNTED, EMPTY, LAYOUT, MODE, ORDER, ZERO, Sketch

_LAYOUT = Knob(LAYOUT, "A tube is", "rows", choices=(("rows", "A row"), ("columns", "A column")))
_ORDER = Knob(ORDER, "Tubes are listed", "bottom", choices=(("bottom", "Bottom first"), ("top", "Top first")))
_ZERO = Knob(ZERO, "0 is", "empty", choices=(("empty", "An empty slot"), ("colour", "A colour")))
_BLANKS = Knob(BLANKS, "Blank rows are", "tubes", choices=(("tubes", "Empty tubes"), ("nothing", "Not tubes")))
_EMPTY = Knob(EMPTY, "Empty tubes to add", 0, 0, 64, hint="For levels that have none. Most games have 2.")
_CAPACITY = Knob(CAPACITY, "Capacity", 4, 1, MAX_CAPACITY, hint="For levels whose colours don't show it")
_VOTERS = 50  # levels that decide what holds for the whole file


def settle(sketches: list[Sketch], inquiry: Inquiry, legend: Callable[[bool], Legend] | None = None) -> dict[str, Any]:
    """A pack's JSON. `legend` makes a palette's entries by word, given whether 0 is a colour."""
    inquiry.obeyed = True
    for sketch in sketches:
        sketch.said = sketch.said | {key: value for key, value in inquiry.orders.items() if key != EMPTY}
    sketches = _with_layout(sketches, inquiry)
    _settle_zero(sketches, inquiry)
    order = _order(sketches, inquiry)
    boards = [_board(sketch, order, inquiry) for sketch in cancellable(sketches)]
    words = dict.fromkeys(unit for board in boards for tube in board[0] for unit in tube)
    if len(words) > MAX_COLOUR:
        inquiry.fail(f"it has more than the limit of {MAX_COLOUR:,} colours")
    colours = Colours(words, cased=_cased(boards, words), legend=legend("0" in words) if legend else {})
    if colours.shift:
        inquiry.note("Colour ids start at 1 here, so each has been raised by 1.")
    pairs = cancellable(zip(sketches, boards, strict=True))
    levels = [_level(sketch, *board, colours.ids, inquiry) for sketch, board in pairs]
    return {"levels": levels} | ({"palette": palette} if (palette := colours.palette()) else {})


def _cased(boards: list[tuple[list[Cells], list[int]]], words: Mapping[str, None]) -> bool:
    """Whether a and A are two colours."""
    if not any(len(word) == 1 and word != word.swapcase() and word.swapcase() in words for word in words):
        return False
    return all(case_matters(Counter(map(folded, chain.from_iterable(tubes)))) for tubes, _ in boards)


# Rows or columns


def _columns(sketch: Sketch) -> list[Cells]:
    return [list(column) for column in zip_longest(*filter(any, sketch.tubes), fillvalue=BLANK)]


def _ragged(sketch: Sketch) -> bool:
    return sketch.spaced and len({len(row) for row in sketch.tubes if any(row)}) > 1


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


def _with_layout(sketches: list[Sketch], inquiry: Inquiry) -> list[Sketch]:
    """Decide whether rows or columns are the tubes, and turn the sketches in which they are columns."""
    layout, open_ones = "rows", [sketch for sketch in sketches if sketch.grid and LAYOUT not in sketch.said]
    if voters := [sketch for sketch in open_ones if not _ragged(sketch)][:_VOTERS]:
        rows = sum(_plausible(sketch.tubes, drawn=False) for sketch in voters)
        columns = sum(_plausible(_columns(sketch), drawn=True) for sketch in voters)
        if columns > rows:
            layout = inquiry.ask(_LAYOUT, "columns", "each column is a tube, as drawn (--rows says otherwise)")
        elif columns == rows and not any(map(_ragged, open_ones)):
            layout = inquiry.ask(_LAYOUT, "rows", "each row is a tube (--columns says otherwise)")
    return [_laid_out(sketch, layout, inquiry) for sketch in sketches]


def _laid_out(sketch: Sketch, layout: str, inquiry: Inquiry) -> Sketch:
    wanted = sketch.said.get(LAYOUT, layout) == "columns"
    if wanted and not sketch.grid and LAYOUT in inquiry.orders:
        inquiry.note("--columns has no effect where tubes are not a table of units.")
    if not sketch.grid:
        return replace(sketch, said=sketch.said | {LAYOUT: "rows"})
    if not wanted:
        margin = min((next(n for n, text in enumerate(row) if text) for row in sketch.tubes if any(row)), default=0)
        tubes = [row[margin:] or row[:1] for row in sketch.tubes]
        return replace(sketch, tubes=tubes, said=sketch.said | {LAYOUT: "rows"})
    if _ragged(sketch):
        inquiry.fail("its rows differ in length, so the columns can't be told; write - in empty slots", sketch.place)
    return replace(sketch, tubes=_columns(sketch), said=sketch.said | {LAYOUT: "columns"}, places=[], tube_keys=[])


# Padding


def _shape(tube: Cells, pad: str = PAD) -> str:
    """A character for each cell: u for a unit, - for padding and _ for a blank."""
    return "".join(["_" if text == BLANK else "-" if text in (PAD, pad) else "u" for text in tube])


def _settle_zero(sketches: list[Sketch], inquiry: Inquiry) -> None:
    """0 may be padding or a colour. So may X and E, where they fill what would be the only empty tubes."""
    tubes = [tube for sketch in sketches for tube in sketch.tubes]
    words = set(chain.from_iterable(tubes))
    padded = PAD in words or not all(map(any, tubes))
    fillers = (word for word in "xXeE" if word in words and not padded and _fills_tubes(word, tubes))
    word = "0" if "0" in words else next(fillers, None)
    if word is None:
        return
    shapes = {_shape(tube, word).strip("_") for tube in tubes}
    ends = {shape[0] for shape in shapes if "u" in shape and "-" in shape}
    can_pad = len(ends) < 2 and not any(re.search(r"u-+u|-u+-", shape) for shape in shapes)
    voters = [sketch.tubes for sketch in sketches if any(word in tube for tube in sketch.tubes)][:_VOTERS]
    as_many = all(sum(tube.count(word) for tube in level) in tally(level).values() for level in voters)
    if ZERO in inquiry.orders:
        meaning = inquiry.orders[ZERO]
    elif as_many and not can_pad:
        meaning = "colour"
    elif not can_pad and not any([word] * len(tube) == tube for tube in tubes if tube):
        meaning = inquiry.ask(_ZERO, "colour", "0 is a colour (--zero empty says otherwise)")
    else:
        guess = "colour" if as_many and padded else "empty"
        assumed = "a colour (--zero empty" if guess == "colour" else "an empty slot (--zero colour"
        meaning = inquiry.ask(replace(_ZERO, label=f"{word} is"), guess, f"{word} is {assumed} says otherwise)")
    for sketch in sketches if meaning == "empty" else ():
        sketch.tubes = [[PAD if text == word else text for text in tube] for tube in sketch.tubes]


def _fills_tubes(word: str, tubes: list[Cells]) -> bool:
    gaps = any(re.search(r"u-+u", _shape(tube, word)) for tube in tubes)
    return not gaps and any(set(tube) == {word} for tube in tubes)


def _padded_ends(sketch: Sketch) -> set[str]:
    """Which end comes first, by each tube that is part full. A row ends in blanks just for being short."""
    drawn, found = sketch.said[LAYOUT] == "columns", set()
    for shape in {_shape(tube) for tube in sketch.tubes if BLANK in tube or PAD in tube}:
        if re.match(r"[-_]+u", shape):
            found.add("top")
        if re.search(r"u[-_]+$" if drawn else r"u_*-[-_]*$", shape):
            found.add("bottom")
    return found


def _order(sketches: list[Sketch], inquiry: Inquiry) -> str:
    """For the sketches that don't say."""
    open_ones = [sketch for sketch in sketches if ORDER not in sketch.said]
    ends: set[str] = set()
    for sketch in open_ones:
        if len(ends := ends | _padded_ends(sketch)) > 1:
            cause = "some tubes have empty slots before their units and some after, so units would float"
            inquiry.fail(f"{cause}; pad them all at the top", sketch.place)
    if not open_ones:
        return "bottom"
    if all(sketch.said[LAYOUT] == "columns" for sketch in open_ones):
        if not ends and any(COUNTED in sketch.said for sketch in open_ones):
            return inquiry.ask(_ORDER, "top", "the first row is the top, as drawn (--bottom-first says otherwise)")
        if "bottom" not in ends:
            return "top"
        why = "the first row is the bottom, since short columns hang from it (--top-first says otherwise)"
        return inquiry.ask(_ORDER, "bottom", why)
    if ends == {"top"}:
        inquiry.note("Tubes were read top first, since their empty slots come first.")
    return ends.pop() if ends else inquiry.ask(_ORDER, "bottom", "tubes are bottom first (--top-first says otherwise)")


def _board(sketch: Sketch, order: str, inquiry: Inquiry) -> tuple[list[Cells], list[int]]:
    """Each tube's units from the bottom up, and where it stood among the sketch's."""
    if len(sketch.tubes) > MAX_TUBES or sum(map(len, sketch.tubes)) > MAX_UNITS:
        inquiry.fail(f"a level is past the limit of {MAX_TUBES:,} tubes or {MAX_UNITS:,} units", sketch.place)
    order, drawn = sketch.said.get(ORDER, order), sketch.said[LAYOUT] == "columns"
    if ORDER in sketch.said and _padded_ends(sketch) - {order}:
        inquiry.note(f"Read {order} first, some tubes have empty slots at the bottom. Their units were let fall.")
    blanks = [index for index, tube in enumerate(sketch.tubes) if tube and not any(tube)]
    if blanks and _blanks(sketch, inquiry) == "tubes":
        blanks = []
    tubes, kept = [], [index for index in range(len(sketch.tubes)) if index not in blanks]
    for number, index in enumerate(kept, 1):
        tube = sketch.tubes[index]
        units = [text for text in tube if text not in NOTHING]
        place = sketch.places[index] if sketch.places else sketch.place
        if len(units) < len(tube) and re.search(r"u[-_]+u", _shape(tube)):
            where = f"column {index + 1}" if drawn else f"tube {number}"
            inquiry.fail(f"{where} has a gap: an empty slot between two units", place)
        if "?" in units:
            inquiry.fail(f'tube {number} has "?" for a unit; even a hidden one needs its colour', place)
        tubes.append(units[::-1] if order == "top" else units)
    return tubes, kept


def _blanks(sketch: Sketch, inquiry: Inquiry) -> str:
    if BLANKS in sketch.said:
        return sketch.said[BLANKS]
    noun = "columns" if sketch.said[LAYOUT] == "columns" else "rows" if sketch.grid else "cells"
    knob = replace(_BLANKS, label=f"Blank {noun} are")
    if any(not tube or set(tube) - {BLANK} == {PAD} for tube in sketch.tubes):
        return inquiry.ask(knob, "nothing", f"blank {noun} are not tubes (--blanks tubes says otherwise)")
    return inquiry.ask(knob, "tubes", f"blank {noun} are empty tubes (--blanks nothing says otherwise)")


# The rules


def _level(
    sketch: Sketch, tubes: list[Cells], kept: list[int], ids: Mapping[str, int], inquiry: Inquiry
) -> dict[str, Any]:
    said, extras = sketch.said, sketch.tube_keys or [{}] * len(sketch.tubes)
    elements = [[ids[unit] for unit in tube] for tube in tubes]
    locations = [extras[index] | {"elements": units} for index, units in zip(kept, elements, strict=True)]
    if EMPTY in inquiry.orders:
        added = inquiry.orders[EMPTY]
    elif EMPTY in said:
        added = max(0, said[EMPTY] - elements.count([]))
    else:
        added = 0 if [] in elements else inquiry.ask(_EMPTY, 0, "no empty tubes were left out (--empty N adds them)")
    if added > MAX_TUBES:
        inquiry.fail(f"{added:,} empty tubes are more than the limit of {MAX_TUBES:,}", sketch.place)
    return sketch.keys | {
        CAPACITY: said[CAPACITY] if CAPACITY in said else _capacity(sketch, elements, inquiry),
        MODE: said.get(MODE) or inquiry.ask(MODE_KNOB, "run", "the mode is run, or water (--mode single for balls)"),
        BOOSTERS: said.get(BOOSTERS, 0),
        "locations": locations + [{"elements": []}] * added,
    }


def _capacity(sketch: Sketch, elements: list[list[int]], inquiry: Inquiry) -> int:
    """It is certain when a colour has just the units to fill the longest tube."""
    counts = Counter(Counter(chain.from_iterable(elements)).values())
    fullest = max(map(len, elements), default=0)
    longest = max(fullest, *map(slots, sketch.tubes), 0)
    usual = counts.most_common(1)[0][0] if counts else 0
    if longest and (usual == longest or (longest in counts and all(number % longest == 0 for number in counts))):
        return longest
    even = len(counts) == 1 and (usual == fullest or (usual > longest and usual % longest))
    guess = (usual if even and not any(PAD in tube for tube in sketch.tubes if len(tube) > 1) else longest) or 4
    value = inquiry.ask(_CAPACITY, guess, f"the capacity is {guess} (--capacity N says otherwise)")
    if value == guess != inquiry.questions[CAPACITY].knob.default:
        inquiry.note(f"At {sketch.place}, a capacity of {guess} was assumed.")
    return value
