"""What can be told about special tubes without a search. Each test errs only towards "it might work"."""

from collections import Counter

from ...runtime.words import count
from ..level import SortLevel, Tube
from .gates import Gate, Trigger


def sizes(level: SortLevel) -> set[int]:
    """The counts with which a colour can finish in a tube of another size than the level's."""
    return {tube.capacity for tube in level.tubes if tube.capacity is not None} - {level.capacity}


def shut_for_good(level: SortLevel) -> dict[int, Gate]:
    """The gates that would stay shut even if all that is not behind a gate could be arranged at will."""
    shut = {index: tube.gate for index, tube in enumerate(level.tubes) if tube.gate}
    own_sizes, totals = sizes(level), level.counts()
    needed = {
        colour: min(level.capacity, have) if have in own_sizes else level.capacity for colour, have in totals.items()
    }
    waiting: dict[tuple[Trigger | None, int], list[int]] = {}
    for index, gate in shut.items():
        waiting.setdefault((gate.trigger, 0 if gate.trigger is Trigger.MOVES else gate.number), []).append(index)
    # What is within reach: tubes by their index, and the triggers that they make possible.
    tubes = [(index, index in shut and shut[index].blocks_out) for index in range(len(level.tubes))]
    due, free, complete = [(Trigger.MOVES, 0), (Trigger.COMPLETED, 0)], Counter[int](), 0
    counted = set[int]()
    while tubes or due:
        if due:
            tubes += [(index, False) for index in waiting.pop(due.pop(), ()) if shut.pop(index).blocks_out]
            continue
        index, held = tubes.pop()
        tube = level.tubes[index]
        due += [(Trigger.KEY, key.number) for key in tube.keys if not held or key.slot >= len(tube.units) - 1]
        if index not in counted and (not held or len(set(tube.units)) == 1):
            counted.add(index)
            for unit in tube.units:
                free[unit] += 1
                if free[unit] % needed[unit] == 0:
                    complete += 1
                    due += (Trigger.COLOUR, unit), (Trigger.COMPLETED, complete)
    return shut


def misfits(level: SortLevel) -> set[int]:
    """Colours whose count fills neither whole tubes of the level's size, nor one tube of its own size."""
    own_sizes = sizes(level)
    return {colour for colour, have in level.counts().items() if have % level.capacity and have not in own_sizes}


def why_never_sorted(level: SortLevel) -> str:
    """A proof in words that the standard win is out of reach with any number of extra tubes; else empty."""
    if colours := misfits(level):
        units = count(level.counts()[min(colours)], "unit")
        return f"no tubes are the right size for the {units} of colour {min(colours)}"
    for index, gate in shut_for_good(level).items():
        if gate.blocks_out and _must_give(level, level.tubes[index], gate):
            return f"tube {index + 1} {'never opens' if gate.trigger else gate.words}, so it can't be sorted"
    return ""


def _must_give(level: SortLevel, tube: Tube, gate: Gate) -> bool:
    fixed = gate.blocks_in or (tube.accepts is not None and (tube.accepts,) != tube.units[-1:])
    return len(set(tube.units)) > 1 or (fixed and bool(tube.units) and not level.is_complete(tube))
