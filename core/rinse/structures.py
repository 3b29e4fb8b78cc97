"""Clean boards: a tier's cups built into a fountain or a staircase, or a silhouette."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from ..runtime.rng import Rng
from .assembly import Assembly
from .edits import cup, empty
from .level import AIR, MUD, TILE, TRAY, WATER
from .things import HOLLOW, THINGS

Drawing = Sequence[str]
Structure = Callable[[int, int, Mapping[str, Any], Rng], Assembly | None]  # None if the pieces did not fit

_TOP = 2  # rows of air above everything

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


@lru_cache(maxsize=256)
def silhouette(name: str, width: int, height: int, *, mirrored: bool = False) -> Assembly:
    rows = [row[::-1] for row in THINGS[name]] if mirrored else THINGS[name]
    left, top = (width - len(rows[0])) // 2, (height - len(rows) + _TOP) // 2
    return Assembly(empty(width, height, 0)).with_shape(rows, left, top)


def _cups(counts: Mapping[str, Any], widths: Sequence[int], rng: Rng) -> list[Drawing]:
    """Those that let water through come first."""
    cups: list[Drawing] = [cup(max(rng.pick(widths), widths[1]), 2, TRAY) for _ in range(counts["trays"])]
    cups += [cup(rng.pick(widths), rng.pick((2, 2, 3)), MUD) for _ in range(counts["plugs"])]
    rng.shuffle(cups)
    for kind, inside in (("pools", WATER), ("baths", HOLLOW)):
        for _ in range(counts[kind]):
            cups.append([row.replace(AIR, inside) for row in cup(rng.pick(widths), rng.pick((2, 2, 2, 3)))])
    return cups


def _leaks(shape: Drawing) -> bool:
    return bool(shape[-1].strip(TILE))


def fountain(width: int, height: int, counts: Mapping[str, Any], rng: Rng) -> Assembly | None:
    """Cups above roofs that widen downward, on one stem. Both sides are alike."""
    widest, middle = max(1, width - 3 + width % 2), (width - rng.below(2)) // 2
    assembly, y, last = Assembly(empty(width, height, 0)), _TOP, 1

    def add(shape: Drawing) -> None:
        nonlocal assembly, y
        assembly, y = assembly.with_shape(shape, middle - len(shape[0]) // 2, y), y + len(shape)

    cups = _cups(counts, (3, 5), rng)
    for number, shape in enumerate(cups):
        last = len(shape[0])
        if last > widest or y + len(shape) + 2 * _leaks(shape) > height:
            return None
        add(shape)
        if _leaks(shape):
            add([AIR])
        elif y < height:
            add([TILE if number + 1 == len(cups) else AIR])
    if not cups:
        add([TILE])
    while y < height:
        stride = max(1, (widest - last) // max(2, height - y - 1))
        growth = rng.between(0 if last > 3 else 1, stride + rng.below(2)) + (counts["drains"] > 0)
        last = min(widest, last + 2 * growth)
        roof = (
            [(TILE * (last - 2)).center(last, AIR), TILE * last]
            if last > 3 and y + 2 <= height and rng.below(2)
            else [TILE * last]
        )
        add(roof)
        if y + 2 <= height:
            add([TILE * rng.pick((1, 3) if last > 5 else (1,))])
        elif y < height:
            add([TILE + AIR * (last - 2) + TILE])
    return assembly


def staircase(width: int, height: int, counts: Mapping[str, Any], rng: Rng) -> Assembly | None:
    """Flights of steps that turn at the sides, with cups among their treads. Each step spills onto the next."""
    cups, assembly = _cups(counts, (3, 4, 5), rng), Assembly(empty(width, height, 0))
    way, along, y = rng.pick((1, -1)), rng.below(2), _TOP
    longest = max(3, width // 3) + (counts["drains"] > 0)  # a drain needs a tile on each side
    while y < height:
        needed = sum(len(each) + 1 for each in cups) + 2
        is_cup = bool(cups) and (height - y <= needed or not rng.below(3))
        shape = cups[0] if is_cup else [TILE * rng.between(2, longest)]
        across = len(shape[0])
        if along + across > width - 1:  # turn, and start again under the last step's edge
            way, along, y = -way, max(0, width - along - 3), y + 1
            along = min(along, width - across)
        if along < 0 or y + len(shape) + _leaks(shape) > height:
            break
        assembly = assembly.with_shape(shape, along if way > 0 else width - along - across, y)
        cups, along, y = cups[is_cup:], along + across - 1, y + len(shape)
    return None if cups else assembly


def shelves(width: int, height: int, counts: Mapping[str, Any], rng: Rng) -> Assembly | None:
    """Cups and ledges wherever there is room, for more cups than one structure can hold."""
    cups, assembly = _cups(counts, (3, 4, 5), rng), Assembly(empty(width, height, 0))
    ledges = [rng.pick(_LEDGES) for _ in range(max(1, round(width * height / _CELLS_TO_A_PIECE) - len(cups)))]
    for number, shape in enumerate((*cups, *ledges)):
        rows, across, down = assembly.level.rows, len(shape[0]), len(shape)
        corners = [
            (x, y)
            for y in range(_TOP, height - down + 1 - 2 * (number < len(cups) and _leaks(shape)))
            for x in range(width - across + 1)
            if not any(row[max(x - 1, 0) : x + across + 1].strip(AIR) for row in rows[y - 1 : y + down + 1])
        ]
        if corners:
            assembly = assembly.with_shape(shape, *rng.pick(corners))
        elif number < len(cups):
            return None
    return assembly


STRUCTURES: tuple[Structure, ...] = (fountain, staircase)
