"""A chamber. It also serves as a position in play, where it counts the tools spent. Row 0 is the bottom."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from itertools import zip_longest
from typing import NamedTuple

from ..game.editing import Spot

MAX_SIDE = 100


class ToolKind(IntEnum):
    JAR = 0
    CHISEL = 1

    @property
    def word(self) -> str:
        return self.name.lower()


class Move(NamedTuple):
    tool: ToolKind
    column: int


class SeedState(StrEnum):
    DRY = "dry"
    OPEN = "open"
    DROWNED = "drowned"


@dataclass(frozen=True, slots=True)
class Chamber:
    height: int
    stone: tuple[int, ...]
    water: tuple[int, ...]
    seeds: tuple[Spot, ...]
    jars: int
    chisels: int
    spent: tuple[int, int] = (0, 0)  # by ToolKind

    @property
    def width(self) -> int:
        return len(self.stone)

    @property
    def tops(self) -> tuple[int, ...]:
        """Each column's lowest empty row."""
        return tuple(map(int.__add__, self.stone, self.water))

    def holds(self, spot: Spot) -> bool:
        return 0 <= spot.column < self.width and 0 <= spot.row < self.height

    def left(self, tool: ToolKind) -> int:
        return (self.jars, self.chisels)[tool] - self.spent[tool]

    def seed_state(self, seed: Spot) -> SeedState:
        above = self.stone[seed.column] + self.water[seed.column] - seed.row
        return SeedState.DRY if above < 1 else SeedState.OPEN if above == 1 else SeedState.DROWNED


def run_of(stone: Sequence[int], column: int, row: int) -> range:
    """The columns from wall to wall along a row. It includes an end column only if it is open to a shaft."""
    first, stop = column, column + 1
    while first and stone[first - 1] <= row:
        first -= 1
    while stop < len(stone) and stone[stop] <= row:
        stop += 1
    return range(first, stop)


def drains(stone: Sequence[int], run: range) -> bool:
    return run.start == 0 or run.stop == len(stone)


def slab_of(stone: Sequence[int], column: int) -> range:
    """The columns that one chisel lowers together."""
    first = next((c + 1 for c in range(column - 1, -1, -1) if stone[c] != stone[column]), 0)
    return range(first, next((c for c in range(column, len(stone)) if stone[c] != stone[column]), len(stone)))


def floors(stone: Sequence[int]) -> list[range]:
    """The slabs that lie lower than both their neighbours: one for each basin."""
    slabs = dict.fromkeys(slab_of(stone, column) for column in range(len(stone)))
    return [s for s in slabs if not drains(stone, s) and stone[s.start - 1] > stone[s.start] < stone[s.stop]]


def drawable(draft: Chamber) -> Chamber:
    """Clamp a file's numbers to fit each other and the limits. The water may still not be at rest."""
    fitting = len(draft.stone) == len(draft.water) > 0 and min(*draft.stone, *draft.water) >= 0
    if fitting and max(*draft.tops, 1) <= draft.height and all(map(draft.holds, draft.seeds)):
        return draft
    columns = list(zip_longest(draft.stone, draft.water, fillvalue=0)) or [(0, 0)]
    stone = tuple(max(0, min(stone, MAX_SIDE)) for stone, _ in columns)
    water = tuple(max(0, min(water, MAX_SIDE - own)) for own, (_, water) in zip(stone, columns, strict=True))
    height = max(draft.height, 1, *map(int.__add__, stone, water))
    chamber = replace(draft, height=height, stone=stone, water=water)
    return replace(chamber, seeds=tuple(filter(chamber.holds, draft.seeds)))
