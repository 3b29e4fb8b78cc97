"""A level's rows, checked cell by cell."""

from ..formats.reader import Reader, show
from ..words import count
from .level import CELLS, MAX_SIDE

_KNOWN = frozenset(CELLS)
_LEGEND = ". air, # tile, 1–9 grime, m mud, d drain, t tray and ~ water"


def read_rows(reader: Reader) -> tuple[str, ...]:
    rows = reader.texts("rows", required=True)
    if not rows:
        reader.fail('"rows" is empty; a board needs at least one')
    if len(rows) > MAX_SIDE:
        reader.fail(f"row {MAX_SIDE + 1}: the board has {len(rows):,} rows, more than the limit of {MAX_SIDE}")
    lengths = [len(row) for row in rows]
    width = max(lengths, key=lengths.count)  # so that a ragged first row is not blamed on the second
    for number, row in enumerate(rows, 1):
        if not _KNOWN.issuperset(row[:MAX_SIDE]):
            column, cell = next((x, cell) for x, cell in enumerate(row, 1) if cell not in _KNOWN)
            named = show(cell) if cell.isprintable() else f"the character U+{ord(cell):04X}"
            reader.fail(f"row {number}, column {column}: {named} is not a cell; the cells are {_LEGEND}")
        if len(row) > MAX_SIDE:
            cause = f"the row has {len(row):,} cells, more than the limit of {MAX_SIDE}"
            reader.fail(f"row {number}, column {MAX_SIDE + 1}: {cause}")
        if not row:
            reader.fail(f"row {number}, column 1: the row is empty")
        if width and len(row) != width:
            cause = f"the row has {count(len(row), 'cell')}, but row {lengths.index(width) + 1} has {width:,}"
            reader.fail(f"row {number}, column {min(len(row), width) + 1}: {cause}")
    return rows
