"""What can be told about special tubes without a search. Each test errs only towards "it might work"."""

from collections import Counter

from ..words import count
from .gates import Gate, Trigger
from .level import SortLevel, Tube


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
    while True:
        free, keys = Counter[int](), set[int]()
        for index, tube in enumerate(level.tubes):
            held = index in shut and shut[index].blocks_out
            free.update(tube.units if not held or len(set(tube.units)) == 1 else ())
            keys.update(key.number for key in tube.keys if not held or key.slot >= len(tube.units) - 1)
        fills = Counter({colour: have // needed[colour] for colour, have in free.items()})
        staying = {index: gate for index, gate in shut.items() if not _may_open(gate, fills, keys)}
        if len(staying) == len(shut):
            return shut
        shut = staying


def _may_open(gate: Gate, fills: Counter[int], keys: set[int]) -> bool:
    match gate.trigger:
        case Trigger.COMPLETED:
            return fills.total() >= gate.number
        case Trigger.COLOUR:
            return fills[gate.number] > 0
        case Trigger.KEY:
            return gate.number in keys
    return gate.trigger is Trigger.MOVES


def misfits(level: SortLevel) -> set[int]:
    """Colours whose count fills neither whole tubes of the level's size, nor one tube of its own size."""
    own_sizes = sizes(level)
    return {colour for colour, have in level.counts().items() if have % level.capacity and have not in own_sizes}


def why_never_sorted(level: SortLevel) -> str:
    """A proof in words that the standard win is out of reach with any number of extra tubes; else empty."""
    if colours := misfits(level):
        return f"no tubes are the right size for the {count(level.counts()[min(colours)], 'unit')} of a colour"
    for index, gate in shut_for_good(level).items():
        if gate.blocks_out and _must_give(level, level.tubes[index], gate):
            return f"tube {index + 1} {'never opens' if gate.trigger else gate.words}, so it can't be sorted"
    return ""


def _must_give(level: SortLevel, tube: Tube, gate: Gate) -> bool:
    fixed = gate.blocks_in or (tube.accepts is not None and (tube.accepts,) != tube.units[-1:])
    return len(set(tube.units)) > 1 or (fixed and bool(tube.units) and not level.is_complete(tube))
