"""The blockers that are tied to slots: hidden units, and keys."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count as count_from

from ...colour.palette import Palette
from ...game.editing import Field, Knob, Problem, Spot, Tool, plain_command
from ...runtime.words import count
from ..gaps import unit_at
from ..level import Key, SortLevel, Tube
from .base import MAX_NUMBER, MOST_SLOTS, Blocker, Range, menu_entry, tube_at, warning
from .gates import Trigger

HIDDEN_PERCENT = Knob("hiddenPercent", "Hidden %", 0, 0, 100, hint="Of the units that are not on top.", optional=True)
_STOPS_HINT = "Whether a run stops at a hidden unit of its own colour. Games differ in this."
HIDDEN_STOPS = Knob("hiddenStopsPour", "A pour stops at “?”", True, hint=_STOPS_HINT, optional=True)


class Hidden(Blocker):
    label = "Hidden units"

    def __init__(self) -> None:
        icon, hint = "help-box-outline", "Click or drag to hide units as “?”, or to show them again."
        self.tools = [Tool("hide", "Hide", icon, "Q", hint, _hide)]
        self.commands = [
            plain_command("hide-all", "Hide all but the top units", "help-box-multiple-outline", "", _hide_all)
        ]
        self.menu = [
            menu_entry("mystery", self.label, icon, "All but the top unit start as “?”.", _toggle, _all_hidden)
        ]
        self.fields = [
            Field(HIDDEN_STOPS, _hidden_stops, lambda level, _, on: replace(level, hidden_stops=on), optional=True)
        ]

    def is_on(self, tube: Tube) -> bool:
        return bool(tube.hidden)

    def ranges(self, level: SortLevel, tube: Tube) -> Iterable[Range]:
        last = last_slot(level, tube)
        return [("the hidden slot", slot, 0, last) for slot in tube.hidden]

    def warnings(self, level: SortLevel, palette: Palette) -> Iterator[Problem]:
        for column, tube in enumerate(level.tubes):
            if bare := [slot for slot in (*tube.hidden, *(key.slot for key in tube.keys)) if slot >= len(tube.units)]:
                text = f"tube {column + 1} has a key or hiding in a slot with no unit"
                yield warning(text, (Spot(column, slot) for slot in bare[:MOST_SLOTS]))
        if tops := [Spot(i, len(t.units) - 1) for i, t in enumerate(level.tubes) if len(t.units) - 1 in t.hidden]:
            are = "is on top, so it shows" if len(tops) == 1 else "are on top, so they show"
            yield warning(f"{count(len(tops), 'hidden unit')} {are} from the start", tops)

    def identity(self, level: SortLevel, tube: Tube) -> tuple[Hashable, Sequence[int]]:
        return (frozenset(tube.hidden), level.hidden_stops and level.whole_runs), ()

    def changes_play(self, level: SortLevel, tube: Tube) -> bool:
        return bool(stops(level, tube))


def stops(level: SortLevel, tube: Tube) -> list[int]:
    """In a position, the slots that can stop a pour: those of hidden units right under one of their own colour."""
    if not (level.hidden_stops and level.whole_runs):
        return []
    return [slot for slot in set(tube.hidden) if tube.units[slot] == tube.units[slot + 1]]


def _hide(level: SortLevel, path: Sequence[Spot], _brush: int) -> SortLevel:
    """A stroke that begins on a hidden unit reveals instead."""
    spots, tubes = units_on(level, path), list(level.tubes)
    hiding = bool(spots) and spots[0].row not in tubes[spots[0].column].hidden
    for column in {spot.column for spot in spots}:
        before, slots = set(tubes[column].hidden), {spot.row for spot in spots if spot.column == column}
        tubes[column] = replace(tubes[column], hidden=tuple(sorted(before | slots if hiding else before - slots)))
    return level.with_tubes(tubes)


def _hide_all(level: SortLevel) -> SortLevel:
    return level.with_tubes([replace(tube, hidden=tuple(tube.filled[:-1])) for tube in level.tubes])


def _all_hidden(tube: Tube) -> bool:
    return len(tube.filled) > 1 and set(tube.hidden) >= set(tube.filled[:-1])


def _toggle(_level: SortLevel, tube: Tube) -> Tube:
    return replace(tube, hidden=() if _all_hidden(tube) else tuple(tube.filled[:-1]))


def _hidden_stops(level: SortLevel, _cursor: Spot) -> bool | None:
    return level.hidden_stops if level.whole_runs and any(tube.hidden for tube in level.tubes) else None


class Keys(Blocker):
    label = "Keys"

    def __init__(self) -> None:
        hint = "Click a unit to give it a key, or to take it away. Drag a key to move it."
        self.tools = [Tool("key", "Key", "key-outline", "K", hint, _toggle_key, pair=True, stamp=True)]
        knob = Knob("keyNumber", "Key in tube {}", 1, 0, MAX_NUMBER)
        self.fields = [Field(knob, lambda *at: (key := _key_near(*at)) and key.number, _renumbered, optional=True)]

    def is_on(self, tube: Tube) -> bool:
        return bool(tube.keys)

    def ranges(self, level: SortLevel, tube: Tube) -> Iterator[Range]:
        for key in tube.keys:
            yield "a key in slot", key.slot, 0, last_slot(level, tube)
            yield "the key number", key.number, 0, MAX_NUMBER

    def warnings(self, level: SortLevel, palette: Palette) -> Iterable[Problem]:
        keys = key_spots(level)
        for number in sorted(keys.keys() - lock_numbers(level)):
            yield warning(f"key {number} has no lock", keys[number])

    def identity(self, level: SortLevel, tube: Tube) -> tuple[Hashable, Sequence[int]]:
        keys = sorted({(key.slot, key.number) for key in tube.keys})
        return tuple(slot for slot, _ in keys), [-1 - number for _, number in keys]

    def changes_play(self, level: SortLevel, tube: Tube) -> bool:
        return False  # only its lock does


def _toggle_key(level: SortLevel, path: Sequence[Spot], _brush: int) -> SortLevel:
    """A new key is for the first lock that has none, if there is one. A drag from a key moves it, or swaps two."""
    spots = units_on(level, (path[0], path[-1]))
    if len(spots) < 2:
        return level
    start, end = spots
    taken, there = ([key for key in level.tubes[column].keys if key.slot == slot] for column, slot in spots)
    if taken:
        return _with_keys(level, end, []) if end == start else _with_keys(_with_keys(level, start, there), end, taken)
    return level if there else _with_keys(level, end, [Key(0, unmatched(lock_numbers(level), set(key_spots(level))))])


def _with_keys(level: SortLevel, spot: Spot, keys: Sequence[Key]) -> SortLevel:
    """In place of any that the unit has."""
    tube = level.tubes[spot.column]
    others = [key for key in tube.keys if key.slot != spot.row]
    return level.with_tube(spot.column, replace(tube, keys=(*others, *(replace(key, slot=spot.row) for key in keys))))


def _key_near(level: SortLevel, cursor: Spot) -> Key | None:
    tube = tube_at(level, cursor)
    return tube and min(tube.keys, key=lambda key: abs(key.slot - cursor.row), default=None)


def _renumbered(level: SortLevel, cursor: Spot, number: int) -> SortLevel:
    tube, nearest = level.tubes[cursor.column], _key_near(level, cursor)
    keys = tuple(replace(key, number=number) if key is nearest else key for key in tube.keys)
    return level.with_tube(cursor.column, replace(tube, keys=keys))


def key_spots(level: SortLevel) -> dict[int, list[Spot]]:
    """By the key's number."""
    spots: dict[int, list[Spot]] = {}
    for column, tube in enumerate(level.tubes):
        for key in tube.keys:
            spots.setdefault(key.number, []).append(Spot(column, key.slot))
    return spots


def lock_numbers(level: SortLevel) -> set[int]:
    return {tube.gate.number for tube in level.tubes if tube.gate and tube.gate.trigger is Trigger.KEY}


def unmatched(theirs: set[int], ours: set[int]) -> int:
    """A number for a new key or lock: one of the other side's that lacks its match, or else a fresh one."""
    return min(theirs - ours) if theirs - ours else next(number for number in count_from(1) if number not in ours)


def units_on(level: SortLevel, path: Sequence[Spot]) -> list[Spot]:
    tubes = level.tubes
    return [spot for spot in path if 0 <= spot.column < len(tubes) and unit_at(tubes[spot.column], spot.row)]


def last_slot(level: SortLevel, tube: Tube) -> int:
    return max(level.capacity_of(tube), len(tube.units)) - 1


ON_UNITS = Keys(), Hidden()
