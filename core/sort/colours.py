"""The colour ids that a level mentions, on its units and on its special tubes."""

from collections.abc import Mapping
from dataclasses import replace

from .blockers.gates import Trigger
from .level import SortLevel, Tube


def used(level: SortLevel) -> set[int]:
    found = set[int]().union(*(tube.units for tube in level.tubes))
    for tube in level.tubes:
        if tube.accepts is not None:
            found.add(tube.accepts)
        if tube.gate and tube.gate.trigger is Trigger.COLOUR:
            found.add(tube.gate.number)
    return found


def recoloured(level: SortLevel, ids: Mapping[int, int]) -> SortLevel:
    return level.with_tubes([recoloured_tube(tube, ids) for tube in level.tubes])


def recoloured_tube(tube: Tube, ids: Mapping[int, int]) -> Tube:
    gate = tube.gate
    if gate and gate.trigger is Trigger.COLOUR:
        gate = replace(gate, number=ids[gate.number])
    accepts = None if tube.accepts is None else ids[tube.accepts]
    return replace(tube, units=tuple(ids[unit] for unit in tube.units), accepts=accepts, gate=gate)
