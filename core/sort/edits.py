"""Pure edits of a sort level. A gesture's edit is worked out afresh from the level that it began on."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..dice import Dice
from ..editing import Spot
from .level import MAX_CAPACITY, MAX_TUBES, SortLevel, Tube
from .rules import is_complete

_MOST_DEALT = 20_000  # units: very tall tubes get fewer colours

_Units = tuple[int, ...]


def _with_tube(level: SortLevel, index: int, tube: Tube) -> SortLevel:
    return replace(level, tubes=(*level.tubes[:index], tube, *level.tubes[index + 1 :]))


def _each_tube(level: SortLevel, path: Sequence[Spot], edit: Callable[[_Units, set[int]], _Units]) -> SortLevel:
    """Apply `edit` to the units of every tube on the path, with the slots visited in it."""
    visited: dict[int, set[int]] = {}
    for column, slot in path:
        if 0 <= column < len(level.tubes):
            visited.setdefault(column, set()).add(slot)
    tubes = list(level.tubes)
    for column, slots in visited.items():
        tubes[column] = tubes[column].holding(edit(tubes[column].units, slots))
    return replace(level, tubes=tuple(tubes))


def paint(level: SortLevel, path: Sequence[Spot], brush: int) -> SortLevel:
    """Recolour the units visited. Each free slot visited adds one on top, so there is never a gap."""
    if brush == 0:
        return erase(level, path, brush)

    def edit(units: _Units, slots: set[int]) -> _Units:
        added = sum(len(units) <= slot < level.capacity for slot in slots)
        return (*(brush if slot in slots else unit for slot, unit in enumerate(units)), *[brush] * added)

    return _each_tube(level, path, edit)


def erase(level: SortLevel, path: Sequence[Spot], _brush: int) -> SortLevel:
    """What lay above an erased unit drops down."""
    return _each_tube(level, path, lambda units, slots: tuple(u for i, u in enumerate(units) if i not in slots))


def fill(level: SortLevel, path: Sequence[Spot], brush: int) -> SortLevel:
    if brush and level.capacity > MAX_CAPACITY:
        return level
    return _each_tube(level, path, lambda _units, _slots: (brush,) * level.capacity if brush else ())


def remove_top(level: SortLevel, path: Sequence[Spot], _brush: int) -> SortLevel:
    return _each_tube(level, path, lambda units, _slots: units[:-1])


def swap(level: SortLevel, path: Sequence[Spot], _brush: int) -> SortLevel:
    """Exchange two units. With one free slot, the unit moves to the top of that tube instead."""
    tubes = [list(tube.units) for tube in level.tubes]
    if not all(0 <= spot.column < len(tubes) for spot in (path[0], path[-1])):
        return level
    one, other = sorted((path[0], path[-1]), key=lambda spot: spot.row >= len(tubes[spot.column]))
    giver, taker = tubes[one.column], tubes[other.column]
    if one.row >= len(giver):
        return level
    if other.row < len(taker):
        giver[one.row], taker[other.row] = taker[other.row], giver[one.row]
    elif len(taker) < level.capacity:
        taker.append(giver.pop(one.row))
    return replace(level, tubes=tuple(t.holding(tuple(u)) for t, u in zip(level.tubes, tubes, strict=True)))


def move_tube(level: SortLevel, path: Sequence[Spot], _brush: int) -> SortLevel:
    source, target = path[0].column, path[-1].column
    if not (0 <= source < len(level.tubes) and 0 <= target < len(level.tubes)):
        return level
    tubes = list(level.tubes)
    tubes.insert(target, tubes.pop(source))
    return replace(level, tubes=tuple(tubes))


def nudge_tube(level: SortLevel, cursor: Spot, step: int) -> tuple[SortLevel, Spot]:
    target = Spot(max(0, min(cursor.column + step, len(level.tubes) - 1)), cursor.row)
    return move_tube(level, (cursor, target), 0), target


def add_tube(level: SortLevel, cursor: Spot) -> tuple[SortLevel, Spot]:
    if len(level.tubes) >= MAX_TUBES:
        return level, cursor
    return replace(level, tubes=(*level.tubes, Tube())), Spot(len(level.tubes), 0)


def remove_tube(level: SortLevel, cursor: Spot) -> tuple[SortLevel, Spot]:
    return replace(level, tubes=level.tubes[: cursor.column] + level.tubes[cursor.column + 1 :]), cursor


def empty_tubes(level: SortLevel, cursor: Spot) -> tuple[SortLevel, Spot]:
    return replace(level, tubes=tuple(tube.holding(()) for tube in level.tubes)), cursor


def with_capacity(level: SortLevel, capacity: int) -> SortLevel:
    """Lowering it trims from the top. Raising it loses nothing, even from a tube that is still overfull."""
    if capacity >= level.capacity:
        return replace(level, capacity=capacity)
    return replace(level, capacity=capacity, tubes=tuple(t.holding(t.units[:capacity]) for t in level.tubes))


def with_tag(level: SortLevel, column: int, tag: int) -> SortLevel:
    return _with_tube(level, column, replace(level.tubes[column], tag=tag))


def deal(like: SortLevel, colours: int, empty: int, dice: Dice) -> SortLevel:
    """Full tubes of shuffled colours, none of them finished unless that can't be avoided."""
    capacity = like.capacity
    colours = min(colours, max(2, _MOST_DEALT // capacity))
    units = [colour for colour in range(1, colours + 1) for _ in range(capacity)]
    while True:
        dice.shuffle(units)
        full = [tuple(units[start : start + capacity]) for start in range(0, len(units), capacity)]
        if capacity == 1 or colours == 1 or not any(is_complete(tube, capacity) for tube in full):
            return replace(like, tubes=(*map(Tube, full), *[Tube()] * empty))
