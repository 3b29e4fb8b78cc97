"""Pure edits of a sort level. A gesture's edit is worked out afresh from the level that it began on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ..game.editing import Spot
from ..runtime.rng import Rng
from ..runtime.words import count
from .blockers.group_rows import order_after_move
from .blockers.registry import named_colours, with_named_colours
from .blockers.renumbering import with_added, with_order
from .gaps import closed, gapped, unit_at, with_slots
from .level import GAP, MAX_CAPACITY, MAX_TUBES, SortLevel, Tube

_MOST_DEALT = 20_000  # units: very tall tubes get fewer colours


def _each_tube(level: SortLevel, path: Sequence[Spot], edit: Callable[[Tube, set[int]], Tube]) -> SortLevel:
    """Apply `edit` to every tube on the path, with the slots visited in it."""
    visited: dict[int, set[int]] = {}
    for column, slot in path:
        if 0 <= column < len(level.tubes):
            visited.setdefault(column, set()).add(slot)
    tubes = list(level.tubes)
    for column, slots in visited.items():
        tubes[column] = edit(tubes[column], slots)
    return level.with_tubes(tubes)


def _has_slot(level: SortLevel, tube: Tube, slot: int) -> bool:
    return 0 <= slot < max(len(tube.units), min(level.capacity_of(tube), MAX_CAPACITY))


def paint(level: SortLevel, path: Sequence[Spot], brush: int) -> SortLevel:
    """Just the slots visited, whatever lies under them."""

    def edit(tube: Tube, slots: set[int]) -> Tube:
        return with_slots(tube, {slot: brush for slot in slots if _has_slot(level, tube, slot)})

    return _each_tube(level, path, edit)


def erase(level: SortLevel, path: Sequence[Spot], _brush: int) -> SortLevel:
    """What lay above an erased unit stays where it is."""
    return paint(level, path, GAP)


def fill(level: SortLevel, path: Sequence[Spot], brush: int) -> SortLevel:
    def edit(tube: Tube, _slots: set[int]) -> Tube:
        capacity = level.capacity_of(tube) if brush else 0
        return tube if capacity > MAX_CAPACITY else tube.holding((brush,) * capacity)

    return _each_tube(level, path, edit)


def remove_top(level: SortLevel, path: Sequence[Spot], _brush: int) -> SortLevel:
    """A board that has no gap gets none. In a draft with gaps, the units pointed at go instead."""
    if gapped(level):
        return erase(level, path, GAP)
    return _each_tube(level, path, lambda tube, _slots: with_slots(tube, dict.fromkeys(tube.filled[-1:], GAP)))


def swap(level: SortLevel, path: Sequence[Spot], _brush: int) -> SortLevel:
    """Exchange what two slots hold. A board that had no gap gets none, so a unit may drop."""
    ends = path[0], path[-1]
    if not all(0 <= column < len(level.tubes) and _has_slot(level, level.tubes[column], row) for column, row in ends):
        return level
    colours, after = [unit_at(level.tubes[column], slot) for column, slot in ends], level
    # The unit is put down first, so that no tube is cut short in between.
    for colour, (column, slot) in sorted(zip(colours[::-1], ends, strict=True), key=lambda each: each[0] == GAP):
        after = after.with_tube(column, with_slots(after.tubes[column], {slot: colour}))
    return closed(after) if GAP in colours and not gapped(level) else after


def move_tube(level: SortLevel, path: Sequence[Spot], _brush: int) -> SortLevel:
    source, target = path[0].column, path[-1].column
    if not (0 <= source < len(level.tubes) and 0 <= target < len(level.tubes)):
        return level
    return with_order(level, order_after_move(level, source, target), places_stay=True)


def nudge_tube(level: SortLevel, cursor: Spot, step: int) -> tuple[SortLevel, Spot]:
    if not 0 <= cursor.column < len(level.tubes):
        return level, cursor
    order = order_after_move(level, cursor.column, max(0, min(cursor.column + step, len(level.tubes) - 1)))
    return with_order(level, order, places_stay=True), Spot(order.index(cursor.column), cursor.row)


def add_tube(level: SortLevel, cursor: Spot) -> tuple[SortLevel, Spot]:
    if len(level.tubes) >= MAX_TUBES:
        return level, cursor
    return with_added(level, Tube()), Spot(len(level.tubes), 0)


def remove_tube(level: SortLevel, cursor: Spot) -> tuple[SortLevel, Spot]:
    return with_order(level, [index for index in range(len(level.tubes)) if index != cursor.column]), cursor


def with_tube_count(level: SortLevel, wanted: int) -> SortLevel:
    """Plain empty tubes go first, then other empty ones, and then the rest: each kind from the end."""
    tubes = level.tubes
    if wanted >= len(tubes):
        return with_added(level, *[Tube()] * (wanted - len(tubes)))
    by_worth = sorted(range(len(tubes)), key=lambda index: (not tubes[index].units, _is_blank(level, index)))
    return with_order(level, sorted(by_worth[:wanted]))


def _is_blank(level: SortLevel, index: int) -> bool:
    return level.tubes[index] == Tube() and index not in level.goal


def tubes_cut(before: SortLevel, after: SortLevel) -> str:
    filled = [sum(bool(tube.units) for tube in level.tubes) for level in (before, after)]
    used = [sum(not _is_blank(level, index) for index in range(len(level.tubes))) for level in (before, after)]
    lost = {"filled tube": filled[0] - filled[1], "empty special tube": used[0] - used[1] - filled[0] + filled[1]}
    return " and ".join(count(number, noun) for noun, number in lost.items() if number)


def toggle_tag(level: SortLevel, cursor: Spot) -> tuple[SortLevel, Spot]:
    return _each_tube(level, [cursor], lambda tube, _slots: replace(tube, tag=int(not tube.tag))), cursor


def empty_tubes(level: SortLevel, cursor: Spot) -> tuple[SortLevel, Spot]:
    return replace(level, tubes=tuple(tube.holding(()) for tube in level.tubes)), cursor


def deal(like: SortLevel, colours: int, empty: int, rng: Rng) -> SortLevel:
    """Full tubes of shuffled colours, none of them finished unless that can't be avoided."""
    tubes = *map(Tube, dealt_units(like.capacity, colours, rng)), *[Tube()] * empty
    return replace(like if len(tubes) == len(like.tubes) else like.as_played, tubes=tubes)


def dealt_units(capacity: int, colours: int, rng: Rng) -> list[tuple[int, ...]]:
    colours = min(colours, max(2, _MOST_DEALT // capacity))
    units = [colour for colour in range(1, colours + 1) for _ in range(capacity)]
    while True:
        rng.shuffle(units)
        full = [tuple(units[start : start + capacity]) for start in range(0, len(units), capacity)]
        if capacity == 1 or colours == 1 or not any(tube.count(tube[0]) == capacity for tube in full):
            return full


def colours_used(level: SortLevel) -> set[int]:
    return set[int]().union(*(tube.units for tube in level.tubes), *map(named_colours, level.tubes)) - {GAP}


def recoloured(level: SortLevel, ids: Mapping[int, int]) -> SortLevel:
    ids = {**ids, GAP: GAP}

    def changed(tube: Tube) -> Tube:
        units = tuple(map(ids.__getitem__, tube.units))
        if tube.special:
            return with_named_colours(replace(tube, units=units), ids)
        return Tube(units, tube.tag, tube.kept) if units else tube

    return level.with_tubes([*map(changed, level.tubes)])
