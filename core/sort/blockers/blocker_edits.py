"""Pure edits that make tubes special. Each picks numbers that could work, so that a first click gives a fair level."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from ...game.editing import Spot
from ..level import Key, SortLevel, Tube
from .gates import GateKind, Trigger

_CORK = 5  # moves


def _units_on(level: SortLevel, path: Sequence[Spot]) -> list[Spot]:
    tubes = level.tubes
    return [spot for spot in path if 0 <= spot.column < len(tubes) and 0 <= spot.row < len(tubes[spot.column].units)]


def hide(level: SortLevel, path: Sequence[Spot], _brush: int) -> SortLevel:
    """A stroke that begins on a hidden unit reveals instead."""
    spots, tubes = _units_on(level, path), list(level.tubes)
    hiding = bool(spots) and spots[0].row not in tubes[spots[0].column].hidden
    for column in {spot.column for spot in spots}:
        before, slots = set(tubes[column].hidden), {spot.row for spot in spots if spot.column == column}
        tubes[column] = replace(tubes[column], hidden=tuple(sorted(before | slots if hiding else before - slots)))
    return level.with_tubes(tubes)


def toggle_key(level: SortLevel, path: Sequence[Spot], _brush: int) -> SortLevel:
    """A new key is for the first lock that has none, if there is one. A drag from a key moves it."""
    spots = _units_on(level, (path[0], path[-1]))
    if len(spots) < 2:
        return level
    (column, slot), end = spots
    tube = level.tubes[column]
    taken = [key for key in tube.keys if key.slot == slot]
    if taken:
        level = level.with_tube(column, replace(tube, keys=tuple(key for key in tube.keys if key.slot != slot)))
        if end == spots[0]:
            return level
        other = level.tubes[end.column]
        if any(key.slot == end.row for key in other.keys):  # the two change places
            level = level.with_tube(end.column, replace(other, keys=tuple(k for k in other.keys if k.slot != end.row)))
            level = _with_keys(level, spots[0], [key for key in other.keys if key.slot == end.row])
    elif any(key.slot == end.row for key in level.tubes[end.column].keys):
        return level
    added = taken or [Key(0, _unmatched(_lock_numbers(level), _key_numbers(level)))]
    return _with_keys(level, end, added)


def _with_keys(level: SortLevel, spot: Spot, keys: Sequence[Key]) -> SortLevel:
    tube = level.tubes[spot.column]
    return level.with_tube(spot.column, replace(tube, keys=(*tube.keys, *(replace(k, slot=spot.row) for k in keys))))


def _key_numbers(level: SortLevel) -> set[int]:
    return {key.number for tube in level.tubes for key in tube.keys}


def _lock_numbers(level: SortLevel) -> set[int]:
    return {tube.gate.number for tube in level.tubes if tube.gate and tube.gate.trigger is Trigger.KEY}


def _unmatched(theirs: set[int], ours: set[int]) -> int:
    return min(theirs - ours) if theirs - ours else next(number for number in count(1) if number not in ours)


def key_near(tube: Tube, slot: int) -> Key | None:
    return min(tube.keys, key=lambda key: abs(key.slot - slot), default=None)


def with_key_number(level: SortLevel, spot: Spot, number: int) -> SortLevel:
    tube = level.tubes[spot.column]
    first = key_near(tube, spot.row)
    keys = tuple(replace(key, number=number) if key is first else key for key in tube.keys)
    return level.with_tube(spot.column, replace(tube, keys=keys))


def toggle_gate(kind: GateKind, level: SortLevel, tube: Tube) -> Tube:
    if has_gate(kind, tube):
        return replace(tube, gate=None)
    if tube.gate and tube.gate.trigger is kind.trigger:
        return replace(tube, gate=replace(tube.gate, blocks=kind.blocks))
    match kind.trigger:
        case Trigger.COLOUR:
            number = _freest_colour(level, tube)
        case Trigger.KEY:
            number = _unmatched(_key_numbers(level), _lock_numbers(level))
        case _:
            number = _CORK if kind.trigger is Trigger.MOVES else 1
    return replace(tube, gate=kind.gate(number))


def has_gate(kind: GateKind, tube: Tube) -> bool:
    return tube.gate is not None and (tube.gate.blocks, tube.gate.trigger) == (kind.blocks, kind.trigger)


def _freest_colour(level: SortLevel, tube: Tube) -> int:
    """The colour with the fewest units behind gates, this tube's included, and of those the least buried."""
    shut, depth = Counter[int](), Counter[int]()
    for other in level.tubes:
        shut.update(other.units if other.gate or other is tube else ())
        for above, unit in enumerate(reversed(other.units)):
            depth[unit] += above
    return min(depth, key=lambda colour: (shut[colour], depth[colour], colour), default=1)


def toggle_one_colour(level: SortLevel, tube: Tube) -> Tube:
    if tube.accepts is not None:
        return replace(tube, accepts=None)
    return replace(tube, accepts=tube.units[0] if tube.units else _freest_colour(level, tube))


def toggle_capacity(level: SortLevel, tube: Tube) -> Tube:
    """A tube with room to spare gets shorter, and a full one taller, so that nothing is lost."""
    if tube.capacity is not None:
        return replace(tube, capacity=None)
    shorter = max(len(tube.units), level.capacity // 2, 1)
    return replace(tube, capacity=shorter if shorter < level.capacity else max(len(tube.units), level.capacity + 1))


def is_mystery(tube: Tube) -> bool:
    return len(tube.units) > 1 and set(tube.hidden) >= set(range(len(tube.units) - 1))


def toggle_mystery(_level: SortLevel, tube: Tube) -> Tube:
    return replace(tube, hidden=() if is_mystery(tube) else tuple(range(len(tube.units) - 1)))


def plain(_level: SortLevel, tube: Tube) -> Tube:
    return Tube(tube.units, tube.tag, {} if tube.unread else tube.kept)


def hide_everything(level: SortLevel) -> SortLevel:
    return level.with_tubes([replace(tube, hidden=tuple(range(len(tube.units) - 1))) for tube in level.tubes])


def plain_level(level: SortLevel) -> SortLevel:
    return level.with_tubes([plain(level, tube) for tube in level.tubes])
