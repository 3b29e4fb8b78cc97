"""Giving tubes gates and changing them. Whatever is done to one tube of a group is done to the group."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...game.editing import Spot
from ..arrangement import beside, neighbours, places_of
from ..level import Key, Place, SortLevel
from . import gates
from .base import freest_colour
from .gates import CARPET, COLOUR_TAG, CRATE, GROUP_KINDS, ICE_BLOCK, Gate, GateKind, Trigger
from .groups import Group, group_at, group_gates
from .renumbering import with_stored_places
from .unit_blockers import key_spots, lock_numbers, unmatched

_CORK = 5  # moves


def kind_at(level: SortLevel, index: int) -> GateKind | None:
    gate, group = level.tubes[index].gate, group_at(level, index)
    return group.kind if group else gate and gate.kind


def with_gates(level: SortLevel, changed: Mapping[int, Gate | None]) -> SortLevel:
    return level.with_tubes([replace(t, gate=changed[i]) if i in changed else t for i, t in enumerate(level.tubes)])


def without_gate(level: SortLevel, index: int) -> SortLevel:
    """The rest of its group stays one."""
    if group := group_at(level, index):
        return regrouped(level, group, [member for member in group.members if member != index])
    return with_gates(level, {index: None})


def toggled(kind: GateKind, level: SortLevel, index: int) -> SortLevel:
    """Take away a gate of this kind, with its whole group. Any other tube gets one whose numbers could work."""
    old, group = level.tubes[index].gate, group_at(level, index)
    if old and kind_at(level, index) is kind and old.blocks is kind.blocks:
        return with_gates(level, dict.fromkeys(group.members if group else [index]))
    level = without_gate(level, index)
    same_trigger = old and not group and old.trigger is kind.trigger and kind.trigger is not Trigger.TUBES
    number = old.number if old and same_trigger else _first_number(kind, level, index)
    if kind in GROUP_KINDS:
        return _new_group(kind, level, index, number)
    if kind is gates.PLASTER:
        level = with_stored_places(level)
    watched = {gates.CLAY: (index,), gates.PLASTER: neighbours(places_of(level), index)}.get(kind, ())
    return with_gates(level, {index: replace(kind.gate(number, watched), kept=old.kept if old else {})})


def _first_number(kind: GateKind, level: SortLevel, index: int) -> int:
    tube = level.tubes[index]
    match kind.trigger:
        case Trigger.COLOUR:
            return tube.lowest_colour if kind is COLOUR_TAG and tube.filled else freest_colour(level, tube)
        case Trigger.KEY:
            return unmatched(set(key_spots(level)), lock_numbers(level))
        case Trigger.MOVES:
            return _CORK
    return 1


def _new_group(kind: GateKind, level: SortLevel, index: int, number: int) -> SortLevel:
    """Of this tube and one beside it. A crate comes with its key."""
    level = with_stored_places(level)
    members = _grown(level, [index], 2)
    if kind is ICE_BLOCK:  # nothing comes out of it, so only a tube that is not mixed can open it
        near = {other: level.tubes[other] for other in neighbours(places_of(level), index)}
        fit = [other for other, tube in near.items() if not (tube.gate or level.is_mixed(tube))]
        members = [index, fit[-1]] if fit else members
    level = with_gates(level, group_gates(kind, members, number))
    return _with_key(level, number) if kind is CRATE and number not in key_spots(level) else level


def _with_key(level: SortLevel, number: int) -> SortLevel:
    """Just under the top of an open tube, where there is one."""
    for index, tube in enumerate(level.tubes):
        if len(tube.filled) > 1 and not (tube.gate or tube.keys):
            return level.with_tube(index, replace(tube, keys=(Key(tube.filled[-2], number),)))
    return level


def _grown(level: SortLevel, members: Sequence[int], size: int) -> list[int]:
    """With ungated tubes from beside its last member, and then from beside its first, as far as there are any."""
    places, found = places_of(level), list(members)

    def free_beside(index: int) -> int | None:
        near = (beside(places, index, side) for side in (1, -1))
        return next((i for i in near if i is not None and i not in found and not level.tubes[i].gate), None)

    while len(found) < size:
        if (after := free_beside(found[-1])) is not None:
            found.append(after)
        elif (before := free_beside(found[0])) is not None:
            found.insert(0, before)
        else:
            break
    return found[:size]


def group_number(level: SortLevel, group: Group) -> int:
    gate = level.tubes[group.members[0]].gate
    return gate.number if gate else 1


def regrouped(level: SortLevel, group: Group, members: Sequence[int]) -> SortLevel:
    """With these members in place of its own. An ice block that waited for all of them still does."""
    number = group_number(level, group)
    if group.kind is ICE_BLOCK and (number >= len(members) or 1 < number == len(group.members)):
        number = len(members)
    fresh = group_gates(group.kind, members, number)
    for index in set(group.members).intersection(members):
        if gate := level.tubes[index].gate:  # it keeps whatever else a file gave it
            fresh[index] = replace(gate, number=fresh[index].number, watched=fresh[index].watched)
    return with_gates(level, dict.fromkeys(group.members) | fresh)


def resized(level: SortLevel, group: Group, size: int) -> SortLevel:
    return regrouped(level, group, _grown(level, group.members, size))


def stretch_group(level: SortLevel, path: Sequence[Spot], _brush: int) -> SortLevel:
    """A stroke from a member adds the tubes that it passes. A stroke from any other tube makes an ice block of them."""
    passed = list(dict.fromkeys(spot.column for spot in path if 0 <= spot.column < len(level.tubes)))
    if len(passed) < 2:
        return level
    level = with_stored_places(level)
    group = group_at(level, passed[0]) or Group(ICE_BLOCK, ())
    added = [index for index in passed if index not in group.members]
    if group.kind is CARPET:
        added = _continuing(places_of(level), group.members, added)
    for index in added:
        level = without_gate(level, index)
    if not group.members:
        return with_gates(level, group_gates(ICE_BLOCK, added, 1))
    members = [*group.members, *added]
    if group.kind is CARPET:
        places = places_of(level)
        members.sort(key=places.__getitem__, reverse=places[group.members[0]] > places[group.members[-1]])
    return regrouped(level, group, members)


def _continuing(places: Sequence[Place], row: Sequence[int], offered: Sequence[int]) -> list[int]:
    """Those of the offered tubes that make the row longer. Any other would be a bag by itself."""
    found = list[int]()
    for side, end in ((-1, min(row, key=places.__getitem__)), (1, max(row, key=places.__getitem__))):
        while (end := beside(places, end, side)) is not None and end in offered:
            found.append(end)
    return found


def with_number(level: SortLevel, index: int, number: int) -> SortLevel:
    """A carpet's other numbers move in step, and a colour tag lets its new colour in."""
    gate, group = level.tubes[index].gate, group_at(level, index)
    if gate is None:
        return level
    if gate.kind is COLOUR_TAG:
        return with_gates(level, {index: replace(gate, number=number, passes=number)})
    step = number - gate.number
    if group and group.kind is CARPET:
        step = max(step, 1 - group_number(level, group))
    old = {member: level.tubes[member].gate for member in (group.members if group else [index])}
    return with_gates(level, {i: each and replace(each, number=each.number + step) for i, each in old.items()})
