"""What is wrong with a level's special tubes."""

from collections.abc import Iterator

from ...colour.palette import MAX_COLOUR, Palette
from ...game.editing import Problem, Severity, Spot
from ...runtime.words import count
from ..level import MAX_CAPACITY, SortLevel, Tube
from ..rules import settled
from .feasibility import shut_for_good
from .gates import Gate, Trigger

MAX_NUMBER = 2**31 - 1  # of a key, or of the moves or tubes that a gate waits for

_MOST_SLOTS = 64  # marked in one tube


def out_of_range(level: SortLevel) -> Iterator[Problem]:
    for column, tube in enumerate(level.tubes):
        if tube.unread:
            yield Problem(Severity.UNSUPPORTED, f"tube {column + 1}: {tube.unread}", _all_slots(level, column))
        for what, number, low, high in _numbers(level, tube):
            if not low <= number <= high:
                text = f"tube {column + 1} has {what} {number}; it must be {low} to {high:,}"
                yield Problem(Severity.INVALID, text, _all_slots(level, column))
                break
        if tube.gate and tube.gate.unknown:
            other = next(iter(tube.gate.unknown))
            why = "a gate can wait for one thing only" if tube.gate.trigger else "this version has no such trigger"
            yield Problem(
                Severity.UNSUPPORTED, f'tube {column + 1} waits for "{other}", but {why}', _all_slots(level, column)
            )


def _numbers(level: SortLevel, tube: Tube) -> Iterator[tuple[str, int, int, int]]:
    if tube.capacity is not None:
        yield "the capacity", tube.capacity, 1, MAX_CAPACITY
    if tube.accepts is not None:
        yield "the one colour id", tube.accepts, 1, MAX_COLOUR
    last = max(level.capacity_of(tube), len(tube.units)) - 1
    yield from (("the hidden slot", slot, 0, last) for slot in tube.hidden)
    for key in tube.keys:
        yield from (("a key in slot", key.slot, 0, last), ("the key number", key.number, 0, MAX_NUMBER))
    if tube.gate and tube.gate.trigger is Trigger.COLOUR:
        yield "a curtain of colour id", tube.gate.number, 1, MAX_COLOUR
    elif tube.gate:
        yield "a gate with the number", tube.gate.number, 0, MAX_NUMBER


def warnings(level: SortLevel, palette: Palette) -> Iterator[Problem]:
    """For a level whose numbers are all in range."""
    keys: dict[int, list[Spot]] = {}
    for column, tube in enumerate(level.tubes):
        for key in tube.keys:
            keys.setdefault(key.number, []).append(Spot(column, key.slot))
    colours, start, shut = level.counts(), settled(level), shut_for_good(level)
    for column, tube in enumerate(level.tubes):
        name, gate = f"tube {column + 1}", tube.gate
        if gate and gate.trigger and column in shut:
            text = _why_shut(column, gate, keys.get(gate.number, []), colours[gate.number], palette)
            spots = keys.get(gate.number, []) if gate.trigger is Trigger.KEY else []
            yield Problem(Severity.WARNING, text, (*_all_slots(level, column), *spots), serious=True)
        elif gate and not start.tubes[column].gate:
            text = f"the {gate.kind.label.lower()} on {name} is open from the start"
            yield Problem(Severity.WARNING, text, _all_slots(level, column))
        if tube.accepts is not None and tube.accepts not in colours:
            text = f"{name} takes only {palette[tube.accepts].label}, which is not in the level"
            yield Problem(Severity.WARNING, text, _all_slots(level, column))
        if bare := [slot for slot in (*tube.hidden, *(key.slot for key in tube.keys)) if slot >= len(tube.units)]:
            text = f"{name} has a key or hiding in a slot with no unit"
            yield Problem(Severity.WARNING, text, tuple(Spot(column, slot) for slot in bare[:_MOST_SLOTS]))
    if tops := tuple(Spot(i, len(t.units) - 1) for i, t in enumerate(level.tubes) if len(t.units) - 1 in t.hidden):
        are = "is on top, so it shows" if len(tops) == 1 else "are on top, so they show"
        yield Problem(Severity.WARNING, f"{count(len(tops), 'hidden unit')} {are} from the start", tops)
    locks = {tube.gate.number for tube in level.tubes if tube.gate and tube.gate.trigger is Trigger.KEY}
    for number in sorted(keys.keys() - locks):
        yield Problem(Severity.WARNING, f"key {number} has no lock", tuple(keys[number]))


def _why_shut(column: int, gate: Gate, keys: list[Spot], units: int, palette: Palette) -> str:
    what = f"the {'ice' if gate.kind.key == 'frozen' else gate.kind.label.lower()} on tube {column + 1}"
    if gate.trigger is Trigger.COMPLETED:
        return f"{what} waits for {count(gate.number, 'complete tube')}, more than can be made first"
    if gate.trigger is Trigger.COLOUR:
        why = "and too little of that can be reached first" if units else "which is not in the level"
        return f"{what} waits for {palette[gate.number].label}, {why}"
    if not keys:
        return f"{what} has no key: key {gate.number} is not in the level"
    if all(spot.column == column for spot in keys):
        return f"key {gate.number} is behind its own lock, in tube {column + 1}"
    return f"{what} never opens: key {gate.number} is shut in tube {keys[0].column + 1}"


def _all_slots(level: SortLevel, column: int) -> tuple[Spot, ...]:
    slots = max(1, min(level.capacity_of(level.tubes[column]), _MOST_SLOTS))
    return tuple(Spot(column, slot) for slot in range(slots))
