"""The faults in a level's rows that make it invalid."""

from collections.abc import Iterator, Sequence

from ..formats.json.models import show
from ..game.editing import Spot
from ..runtime.words import count
from .level import UNKNOWN

_LEGEND = ". air, # tile, 1–9 grime, m mud, d drain, t tray and ~ water"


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
