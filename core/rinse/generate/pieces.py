"""Clean boards put together from pieces: ledges, mud, baths, plugs and trays."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ...game.editing import Knob, Spot
from ...runtime.rng import Rng
from ..edits import cup, empty, stamped, with_cells
from ..level import AIR, MUD, TILE, TILES, TRAY, RinseLevel, cell_at, cells_of

PIECE_KNOBS = (
    Knob("trays", "Trays", 0, 0, 20, hint="Cups whose floor opens when it is covered."),
    Knob("plugs", "Plugs", 0, 0, 20, hint="Baths with mud in the floor."),
    Knob("baths", "Baths", 0, 0, 20, hint="Cups of tiles, from which dirty water never leaves."),
    Knob("mud", "Mud", 0, 0, 20, hint="Lumps that lie on tiles."),
)

_LEDGES = (
    ("##",),
    ("###",),
    ("###",),
    ("####",),
    ("#", "#"),
    ("#..", "###"),
    ("..#", "###"),
    (".#.", "###"),
    ("##.", ".##"),
    (".##", "##."),
    ("##", "##"),
)
_CELLS_TO_A_PIECE = 13


class PieceRemoval(NamedTuple):
    """One way in which a board could do without one of its pieces."""

    cells: tuple[Spot, ...]
    instead: str


class Assembly(NamedTuple):
    level: RinseLevel
    removals: tuple[PieceRemoval, ...] = ()


_CUPS: dict[str, Callable[[Rng], Sequence[str]]] = {
    "trays": lambda rng: cup(rng.between(4, 5), 2, TRAY),
    "plugs": lambda rng: cup(rng.between(3, 5), rng.between(2, 3), MUD),
    "baths": lambda rng: cup(rng.between(3, 5), rng.pick((2, 2, 3))),
}


def lay_out(width: int, height: int, counts: Mapping[str, Any], rng: Rng) -> Assembly | None:
    """None if the pieces did not fit, this time."""
    level, removals = empty(width, height, 0), list[PieceRemoval]()
    for kind, make in _CUPS.items():
        for _ in range(counts[kind]):
            shape = make(rng)
            corner = _place(level, shape, rng, height - 2 * (kind != "baths"))  # with room for what it pours onto
            if corner is None:
                return None
            level = stamped(level, shape, corner)
            removals += _removals(shape, corner)
    for _ in range(max(1, round(width * height / _CELLS_TO_A_PIECE) - sum(counts[kind] for kind in _CUPS))):
        shape = rng.pick(_LEDGES)
        if corner := _place(level, shape, rng, height):
            level = stamped(level, shape, corner)
    return with_mud(Assembly(level, tuple(removals)), counts["mud"], rng)


def _removals(cup: Sequence[str], corner: Spot) -> tuple[PieceRemoval, PieceRemoval]:
    """A plug or a tray might be always open, or always shut. A bath might have no floor, or no hollow."""
    left, top = corner
    own, hollow = (tuple(Spot(left + x, top + y) for x, y in cells_of(cup, kinds)) for kinds in (MUD + TRAY, AIR))
    floor = tuple(Spot(left + x, top + len(cup) - 1) for x in range(1, len(cup[0]) - 1))
    return PieceRemoval(own or floor, AIR), PieceRemoval(own or hollow, TILE)


def _place(level: RinseLevel, shape: Sequence[str], rng: Rng, bottom: int) -> Spot | None:
    """A corner that leaves a cell of air all round the shape, except at the board's sides and bottom."""
    width, height = len(shape[0]), len(shape)
    corners = [
        Spot(x, y)
        for y in range(2, bottom - height + 1)
        for x in range(level.width - width + 1)
        if not any(row[max(x - 1, 0) : x + width + 1].strip(AIR) for row in level.rows[y - 1 : y + height + 1])
    ]
    return rng.pick(corners) if corners else None


def with_mud(assembly: Assembly, lumps: int, rng: Rng) -> Assembly | None:
    """On top of tiles, out of the cups, and off the top row."""
    level, removals = assembly
    rows = level.rows
    seats = [
        Spot(x, y)
        for x, y in cells_of(rows, AIR)
        if y and cell_at(rows, x, y + 1) in TILES and cell_at(rows, x, y - 1) == AIR and not _walled(rows[y], x)
    ]
    if len(seats) < lumps:
        return None
    rng.shuffle(seats)
    level = with_cells(level, ((seat, MUD) for seat in seats[:lumps]))
    return Assembly(level, (*removals, *(PieceRemoval((seat,), AIR) for seat in seats[:lumps])))


def _walled(row: str, x: int) -> bool:
    return bool(row[max(x - 3, 0) : x].strip(AIR) and row[x + 1 : x + 4].strip(AIR))
