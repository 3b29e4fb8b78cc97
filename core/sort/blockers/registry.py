"""All the blockers, and what the rest of the program asks of them together."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain

from ...game.editing import Menu, Problem, Severity, plain_command
from ..level import SortLevel, Tube
from .base import Blocker, all_slots, level_entry
from .bombs import Bombs
from .gate_blocker import Gates
from .gate_edits import without_gate
from .gates import GROUP_KINDS
from .goals import Goals
from .tube_blockers import ON_TUBES
from .unit_blockers import ON_UNITS

_GATES, _OTHERS = Gates(), (*ON_TUBES, *ON_UNITS, Bombs(), Goals())
BLOCKERS: tuple[Blocker, ...] = (_GATES, *_OTHERS)


def blockers_on(tube: Tube) -> list[Blocker]:
    return [blocker for blocker in BLOCKERS if blocker.is_on(tube)] if tube.special else []


def _plain(tube: Tube) -> Tube:
    return Tube(tube.units, tube.tag, {} if tube.unread else tube.kept)


def _with_plain_tube(level: SortLevel, index: int) -> SortLevel:
    level = without_gate(level, index).with_tube(index, _plain(level.tubes[index]))
    return replace(level, goal=tuple(each for each in level.goal if each != index))


def _is_plain(level: SortLevel, index: int) -> bool:
    return not (level.tubes[index].special or index in level.goal)


def plain_level(level: SortLevel) -> SortLevel:
    return replace(level, tubes=tuple(map(_plain, level.tubes)), goal=())


def labels(level: SortLevel) -> list[str]:
    if level.standard:
        return []
    return [*_GATES.labels(level), *sorted(label for blocker in _OTHERS for label in blocker.labels(level))]


def named_colours(tube: Tube) -> list[int]:
    """The colour ids that its blockers mention."""
    return [colour for blocker in blockers_on(tube) for colour in blocker.colours(tube)]


def with_named_colours(tube: Tube, ids: Mapping[int, int]) -> Tube:
    for blocker in blockers_on(tube):
        tube = blocker.recoloured(tube, ids)
    return tube


def errors(level: SortLevel) -> Iterator[Problem]:
    """What rules out a verdict."""
    yield from chain.from_iterable(blocker.errors(level) for blocker in BLOCKERS)
    for column, tube in enumerate(level.tubes):
        if not tube.special:
            continue
        name, blockers = f"tube {column + 1}", blockers_on(tube)
        if tube.unread:
            yield Problem(Severity.UNSUPPORTED, f"{name}: {tube.unread}", all_slots(level, column))
        for what, number, low, high in chain.from_iterable(blocker.ranges(level, tube) for blocker in blockers):
            if not low <= number <= high:
                text = f"{name} has {what} {number}; it must be {low} to {high:,}"
                yield Problem(Severity.INVALID, text, all_slots(level, column))
                break
        for blocker in blockers:
            if why := blocker.unsupported(tube):
                yield Problem(Severity.UNSUPPORTED, f"{name} {why}", all_slots(level, column))


TOOLS = tuple(sorted((tool for blocker in BLOCKERS for tool in blocker.tools), key=lambda tool: tool.label))
FIELDS = tuple(field for blocker in BLOCKERS for field in blocker.fields)
COMMANDS = (
    *(command for blocker in BLOCKERS for command in blocker.commands),
    plain_command("plain-tubes", "Make all tubes plain", "lock-off-outline", "", plain_level),
)
_PLAIN = level_entry("plain", "Plain", "test-tube-empty", "No blocker of any kind.", _with_plain_tube, _is_plain)
_IN_GROUPS = {kind.key for kind in GROUP_KINDS}
_SECTIONS = {
    "Tubes and units": [_PLAIN, *(entry for blocker in _OTHERS for entry in blocker.menu)],
    "Gates": [entry for entry in _GATES.menu if entry.key not in _IN_GROUPS],
    "Groups": [entry for entry in _GATES.menu if entry.key in _IN_GROUPS],
}
MENU = Menu("Special tube", "lock-outline", "G", _SECTIONS, short="Special")
