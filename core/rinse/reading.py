"""A level's rows: the limits that make a file unusable, and the faults that only make a level invalid."""

from collections.abc import Iterator, Sequence

from ..formats.json.reader import Reader, show
from ..game.editing import Spot
from ..runtime.words import count
from .level import MAX_SIDE, UNKNOWN

_LEGEND = ". air, # tile, 1–9 grime, m mud, d drain, t tray and ~ water"


def read_rows(reader: Reader) -> tuple[str, ...]:
    rows = reader.texts("rows", required=True)
    if len(rows) > MAX_SIDE:
        reader.fail(f"row {MAX_SIDE + 1}: the board has {len(rows):,} rows, more than the limit of {MAX_SIDE}")
    for number, row in enumerate(rows, 1):
        if len(row) > MAX_SIDE:
            cause = f"the row has {len(row):,} cells, more than the limit of {MAX_SIDE}"
            reader.fail(f"row {number}, column {MAX_SIDE + 1}: {cause}")
    return rows


def faults(rows: Sequence[str]) -> Iterator[tuple[str, list[Spot]]]:
    if not any(rows):
        yield "the board has no cells", []
    lengths = [len(row) for row in rows]
    width = max(lengths, key=lengths.count, default=0)  # so that a ragged first row is not blamed on the second
    for y, row in enumerate(rows):
        if strays := [Spot(found.start(), y) for found in UNKNOWN.finditer(row)]:
            cell = row[strays[0].column]
            named = show(cell) if cell.isprintable() else f"the character U+{ord(cell):04X}"
            yield f"row {y + 1}, column {strays[0].column + 1}: {named} is not a cell; the cells are {_LEGEND}", strays
        if len(row) != width:
            odd = [Spot(x, y) for x in range(min(len(row), width), max(len(row), width))]
            cause = f"the row has {count(len(row), 'cell')}, but row {lengths.index(width) + 1} has {width}"
            yield f"row {y + 1}, column {odd[0].column + 1}: {cause}", odd
