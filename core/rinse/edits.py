"""Pure edits of a Rinse level. Whatever falls off the board is left out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..game.editing import Spot
from ..runtime.words import count
from .level import AIR, DRAIN, GRIMY, MUD, TILE, TRAY, WATER, RinseLevel, cell_at, neighbours
from .rules import start

BRUSHES = AIR + GRIMY + TILE + MUD + DRAIN + TRAY + WATER  # by number, so that a digit paints that much grime

_CLEANED = str.maketrans(GRIMY, TILE * len(GRIMY))


def with_cells(level: RinseLevel, cells: Iterable[tuple[Spot, str]]) -> RinseLevel:
    rows = [list(row) for row in level.grid]
    for (x, y), cell in cells:
        if 0 <= x < len(rows[0]) and 0 <= y < len(rows):
            rows[y][x] = cell
    return replace(level, rows=tuple(map("".join, rows)))


def stamped(level: RinseLevel, shape: Sequence[str], corner: Spot) -> RinseLevel:
    left, top = corner
    return with_cells(level, ((Spot(left + x, top + y), c) for y, row in enumerate(shape) for x, c in enumerate(row)))


def paint(level: RinseLevel, spots: Iterable[Spot], brush: int) -> RinseLevel:
    return with_cells(level, ((spot, BRUSHES[brush]) for spot in spots))


def erase(level: RinseLevel, path: Sequence[Spot], _brush: int) -> RinseLevel:
    return paint(level, path, BRUSHES.index(AIR))


def line(level: RinseLevel, path: Sequence[Spot], brush: int) -> RinseLevel:
    (x, y), (to_x, to_y) = path[0], path[-1]
    steps = max(abs(to_x - x), abs(to_y - y), 1)

    def along(first: int, last: int, step: int) -> int:
        return first + (2 * (last - first) * step + steps) // (2 * steps)

    return paint(level, (Spot(along(x, to_x, i), along(y, to_y, i)) for i in range(steps + 1)), brush)


def _box(path: Sequence[Spot]) -> tuple[Spot, int, int]:
    """The top left corner, width and height."""
    (x, y), (to_x, to_y) = path[0], path[-1]
    return Spot(min(x, to_x), min(y, to_y)), abs(to_x - x) + 1, abs(to_y - y) + 1


def rectangle(level: RinseLevel, path: Sequence[Spot], brush: int) -> RinseLevel:
    corner, width, height = _box(path)
    return stamped(level, [BRUSHES[brush] * width] * height, corner)


def fill(level: RinseLevel, path: Sequence[Spot], brush: int) -> RinseLevel:
    """Flood fill from the first spot. Water fills no higher than that spot, as it would a cup."""
    first = path[0]
    rows = level.grid
    like, top = cell_at(rows, *first), first.row if BRUSHES[brush] == WATER else 0
    region, edge = {first}, [first]
    while edge:
        for x, y in neighbours(edge.pop()):
            inside = 0 <= x < len(rows[0]) and top <= y < len(rows)
            if inside and rows[y][x] == like and (x, y) not in region:
                region.add(Spot(x, y))
                edge.append(Spot(x, y))
    return paint(level, region, brush)


def cup(width: int, height: int, floor: str = TILE) -> list[str]:
    """The rows of a cup with this floor. A floor of mud is one plug in the middle."""
    inside = MUD.center(width - 2, TILE) if floor == MUD else floor * (width - 2)
    return [TILE + AIR * (width - 2) + TILE] * (height - 1) + [TILE + inside + TILE]


def stamp_cup(level: RinseLevel, path: Sequence[Spot], _brush: int, floor: str) -> RinseLevel:
    """Stamp a cup over the dragged box, or a small one at a click, nudged onto the board."""
    (x, y), width, height = _box(path)
    if width == height == 1:
        x, y, width, height = x - 1, y - 1, 4, 3
    width, height = max(width, 3), max(height, 2)
    corner = Spot(max(0, min(x, level.width - width)), max(0, min(y, level.height - height)))
    return stamped(level, cup(width, height, floor), corner)


def empty(width: int, height: int, tank: int) -> RinseLevel:
    return RinseLevel((AIR * width,) * height, tank)


def resized(level: RinseLevel, width: int, height: int) -> RinseLevel:
    """Add or remove cells at the right and the bottom."""
    return stamped(empty(width, height, level.tank), level.grid, Spot(0, 0))


def cut_off(before: RinseLevel, after: RinseLevel) -> str:
    """Describe what resizing removed; empty if nothing."""
    had, has = (sum(len(row) - row.count(AIR) for row in level.rows) for level in (before, after))
    return count(had - has, "painted cell") if had > has else ""


def shifted(level: RinseLevel, right: int, down: int) -> RinseLevel:
    """Shift the board, wrapping around its edges."""
    cut, top = -right % level.width, -down % level.height
    return replace(level, rows=tuple(row[cut:] + row[:cut] for row in level.grid[top:] + level.grid[:top]))


def mirrored(level: RinseLevel) -> RinseLevel:
    return replace(level, rows=tuple(row[::-1] for row in level.grid))


def without_grime(rows: Sequence[str]) -> tuple[str, ...]:
    """Clean every tile. The mud stays."""
    return tuple(row.translate(_CLEANED) for row in rows)


def cleaned(level: RinseLevel) -> RinseLevel:
    return replace(level, rows=without_grime(level.grid))


def settled(level: RinseLevel) -> RinseLevel:
    """Move the water to where it comes to rest. The grime and mud that it would wash on its way stay."""
    dry = replace(level, rows=tuple(row.replace(WATER, AIR) for row in level.grid))
    return with_cells(dry, ((Spot(x, y), WATER) for x, y, _, _ in start(level).drops if dry.rows[y][x] == AIR))


def cleared(level: RinseLevel) -> RinseLevel:
    return empty(level.width, level.height, level.tank)
