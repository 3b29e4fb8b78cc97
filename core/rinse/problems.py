"""What is wrong with a Rinse level, as far as can be told without a search."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from ..formats.json.models import show
from ..game.editing import Problem, Severity, Spot
from ..runtime.words import count, numbered
from . import flow
from .bit_masks import beside, spots_in, to_planes
from .level import DRAIN, LEFT, MUD, TILES, TRAY, UNKNOWN, WATER, Drop, RinseLevel, cell_at, cells_of
from .rules import grime_on

_LEGEND = ". air, # tile, 1–9 grime, m mud, d drain, t tray and ~ water"


@lru_cache(maxsize=256)
def find_problems(level: RinseLevel) -> tuple[Problem, ...]:
    broken = list(faults(level.rows))
    warnings = () if broken else _warnings(level.rows)
    if level.tank < 0:
        broken.append((f"the tank is {level.tank}; it can't be negative", []))
    found = (Severity.INVALID, broken), (Severity.WARNING, warnings)
    return tuple(Problem(severity, text, tuple(spots)) for severity, each in found for text, spots in each)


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


def _warnings(rows: Sequence[str]) -> Iterator[tuple[str, Sequence[Spot]]]:
    if sealed := sealed_grime(rows):
        yield f"{describe_unreached(rows, sealed)}: it is sealed off from the water", sealed
    if blocked := list(cells_of(rows[:1], TILES + DRAIN + TRAY + MUD)):
        columns = numbered("column", (x + 1 for x, _ in blocked))
        yield f"the top row is not air in {columns}, so no water gets in there", blocked
    if jammed := list(_jammed_trays(rows)):
        yield f"the tray {_where(jammed[:1])} never opens: the row above it can't fill", jammed
    if unsettled := _unsettled_water(rows):
        yield f"the water {_where(unsettled)} is not at rest, and moves when the level loads", unsettled
    if not grime_on(rows):
        yield "there is nothing to wash: paint some grime or mud", ()


def describe_unreached(rows: Sequence[str], spots: Sequence[Spot], pour: str = "pour") -> str:
    return f"no {pour} reaches the {'mud' if cell_at(rows, *spots[0]) == MUD else 'grime'} {_where(spots)}"


def _where(spots: Sequence[Spot]) -> str:
    """Name the first spot, counting from 1 at the top left as the rulers do."""
    others = f", and {count(len(spots) - 1, 'more cell')}" if len(spots) > 1 else ""
    return f"at column {spots[0].column + 1}, row {spots[0].row + 1}{others}"


def sealed_grime(rows: Sequence[str], drops: Sequence[Spot] = ()) -> list[Spot]:
    """The grime that no water can reach. Water never rises, and passes only through air, mud and trays."""
    planes, wet = to_planes(rows, [Drop(x, y, 0, LEFT) for x, y in drops]).tolist(), [0]
    for y, masks in enumerate(planes[1:-1]):
        passable = ~(masks[flow.TILE] | masks[flow.SINK])
        reached, grown = 0, masks[flow.WET] | passable & (wet[-1] if y else ~masks[flow.TRAY])
        while grown != reached:
            reached, grown = grown, grown | (grown << 1 | grown >> 1) & passable
        wet.append(reached)
    near = beside([*wet, 0])
    dirty = (masks[flow.TILE] & (masks[0] | masks[1] | masks[2] | masks[3]) | masks[flow.MUD] for masks in planes)
    return spots_in([cells & ~reach for cells, reach in zip(dirty, near, strict=True)])


def trays(rows: Sequence[str]) -> list[list[Spot]]:
    runs = groupby(enumerate(cells_of(rows, TRAY)), lambda pair: (pair[1].row, pair[1].column - pair[0]))
    return [[spot for _, spot in run] for _, run in runs]


def _jammed_trays(rows: Sequence[str]) -> Iterator[Spot]:
    for tray in trays(rows):
        if any(cell_at(rows, x, y - 1) in TILES + DRAIN for x, y in tray):
            yield from tray


def _unsettled_water(rows: Sequence[str]) -> list[Spot]:
    if not any(WATER in row for row in rows):
        return []
    planes = to_planes(rows)
    before = planes[:, flow.WET].copy()
    flow.step(planes, 0, 0)
    still = planes[:, flow.WET] & ~(planes[:, flow.FALLING] | planes[:, flow.SLIDING])
    return spots_in((before & ~still).tolist())
