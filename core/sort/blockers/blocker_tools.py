"""The tools, the tube menu and the settings for special tubes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ...colour.palette import MAX_COLOUR
from ...game.editing import Command, Field, Knob, Menu, Spot, Tool, plain_command
from ..level import MAX_CAPACITY, Mode, SortLevel, Tube
from . import blocker_edits
from .blocker_problems import MAX_NUMBER
from .gates import GATE_KINDS, Trigger

TOOLS: tuple[Tool[SortLevel], ...] = (
    Tool(
        "hide",
        "Hide",
        "help-box-outline",
        "Q",
        "Click or drag to hide units as “?”, or to show them again.",
        blocker_edits.hide,
    ),
    Tool(
        "key",
        "Key",
        "key-outline",
        "K",
        "Click a unit to give it a key, or to take it away. Drag a key to move it.",
        blocker_edits.toggle_key,
        pair=True,
        stamp=True,
    ),
)

COMMANDS: tuple[Command[SortLevel], ...] = (
    plain_command(
        "hide-all", "Hide all but the top units", "help-box-multiple-outline", "", blocker_edits.hide_everything
    ),
    plain_command("plain-tubes", "Make all tubes plain", "lock-off-outline", "", blocker_edits.plain_level),
)


def _tube_at(level: SortLevel, cursor: Spot) -> Tube | None:
    return level.tubes[cursor.column] if cursor.column < len(level.tubes) else None


def _entry(
    key: str, label: str, icon: str, hint: str, edit: Callable[[SortLevel, Tube], Tube], ticked: Callable[[Tube], bool]
) -> Command[SortLevel]:
    def apply(level: SortLevel, cursor: Spot) -> tuple[SortLevel, Spot]:
        tube = _tube_at(level, cursor)
        return level.with_tube(cursor.column, edit(level, tube)) if tube else level, cursor

    def is_ticked(level: SortLevel, cursor: Spot) -> bool:
        return (tube := _tube_at(level, cursor)) is not None and ticked(tube)

    return Command(key, label, icon, "", apply, hint=hint, ticked=is_ticked)


MENU: Menu[SortLevel] = Menu(
    "Special tube",
    "lock-outline",
    "G",
    (
        (
            _entry(
                "plain",
                "Plain",
                "test-tube-empty",
                "No gate, key or hiding.",
                blocker_edits.plain,
                lambda t: not t.special,
            ),
        ),
        tuple(
            _entry(
                k.key,
                k.label,
                k.icon,
                k.hint,
                partial(blocker_edits.toggle_gate, k),
                partial(blocker_edits.has_gate, k),
            )
            for k in GATE_KINDS
        ),
        (
            _entry(
                "one-colour",
                "One colour",
                "water-check-outline",
                "Only one colour may be poured in.",
                blocker_edits.toggle_one_colour,
                lambda tube: tube.accepts is not None,
            ),
            _entry(
                "own-capacity",
                "Own capacity",
                "arrow-expand-vertical",
                "Shorter or taller than the others.",
                blocker_edits.toggle_capacity,
                lambda tube: tube.capacity is not None,
            ),
            _entry(
                "mystery",
                "Hidden units",
                "help-box-outline",
                "All but the top unit start as “?”.",
                blocker_edits.toggle_mystery,
                blocker_edits.is_mystery,
            ),
        ),
    ),
)


def features(level: SortLevel) -> list[str]:
    tubes, kinds = level.tubes, {tube.gate.kind for tube in level.tubes if tube.gate}
    others = {
        "Hidden units": any(tube.hidden for tube in tubes),
        "Keys": any(tube.keys for tube in tubes),
        "One colour": any(tube.accepts is not None for tube in tubes),
        "Own capacity": any(tube.capacity is not None for tube in tubes),
    }
    return [kind.label for kind in GATE_KINDS if kind in kinds] + [name for name, found in others.items() if found]


def _of_tube(knob: Knob, get: Callable[[Tube], Any], put: Callable[[Tube, Any], Tube]) -> Field[SortLevel]:
    return Field(
        knob,
        lambda level, cursor: get(tube) if (tube := _tube_at(level, cursor)) else None,
        lambda level, cursor, value: level.with_tube(cursor.column, put(level.tubes[cursor.column], value)),
        optional=True,
    )


def _of_gate(trigger: Trigger, knob: Knob) -> Field[SortLevel]:
    return _of_tube(
        knob,
        lambda tube: tube.gate.number if tube.gate and tube.gate.trigger is trigger else None,
        lambda tube, number: replace(tube, gate=tube.gate and replace(tube.gate, number=number)),
    )


def _key_at(level: SortLevel, cursor: Spot) -> int | None:
    tube = _tube_at(level, cursor)
    return key.number if tube and (key := blocker_edits.key_near(tube, cursor.row)) else None


def _hidden_stops(level: SortLevel, _cursor: Spot) -> bool | None:
    return level.hidden_stops if level.mode is Mode.RUN and any(tube.hidden for tube in level.tubes) else None


HIDDEN_STOPS = Knob(
    "hiddenStopsPour",
    "A pour stops at “?”",
    True,
    hint="Whether a run stops at a hidden unit of its own colour. Games differ in this.",
    optional=True,
)

FIELDS: tuple[Field[SortLevel], ...] = (
    _of_gate(Trigger.COMPLETED, Knob("completed", "Tube {} opens after", 1, 1, MAX_NUMBER, unit=" complete")),
    _of_gate(Trigger.COLOUR, Knob("curtain", "Tube {} opens with", 1, 1, MAX_COLOUR, swatch=True)),
    _of_gate(Trigger.KEY, Knob("lock", "Tube {} opens with key", 1, 0, MAX_NUMBER)),
    _of_gate(Trigger.MOVES, Knob("cork", "Tube {} opens after", 1, 1, MAX_NUMBER, unit=" moves")),
    _of_tube(
        Knob("accepts", "Tube {} takes only", 1, 1, MAX_COLOUR, swatch=True),
        lambda tube: tube.accepts,
        lambda tube, colour: replace(tube, accepts=colour),
    ),
    _of_tube(
        Knob("ownCapacity", "Tube {} capacity", 4, 1, MAX_CAPACITY),
        lambda tube: tube.capacity,
        lambda tube, capacity: replace(tube, capacity=capacity),
    ),
    Field(Knob("keyNumber", "Key in tube {}", 1, 0, MAX_NUMBER), _key_at, blocker_edits.with_key_number, optional=True),
    Field(HIDDEN_STOPS, _hidden_stops, lambda level, _, stops: replace(level, hidden_stops=stops), optional=True),
)
