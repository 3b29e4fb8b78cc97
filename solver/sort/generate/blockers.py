"""The special tubes that a tier asks for, and random places for them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ....core.game.editing import Spot
from ....core.runtime.rng import Rng
from ....core.sort.blockers.gates import GATE_KINDS, Trigger
from ....core.sort.level import Key, SortLevel, Tube
from ....core.sort.tiers import GATE_COUNTS, ON_EMPTY

_GATES = {GATE_COUNTS[kind.key]: kind for kind in GATE_KINDS}
_ONE_COLOUR, _SHORT, _POUR_IN = "oneColorTubes", "shortTubes", "pourInOnlyTubes"


class Blocker(NamedTuple):
    kind: str  # the tier's setting that asks for it
    tube: int
    number: int = 0
    key: Spot | None = None
    donor: int | None = None  # its top unit starts in a pour-in-only tube, which would be as good as plain if empty


def wanted(settings: Mapping[str, Any]) -> list[str]:
    """A kind for each blocker that the tier asks for. Those with the fewest places to choose from come first."""
    kinds = dict.fromkeys((*ON_EMPTY, _ONE_COLOUR, *_GATES))
    return [kind for kind in kinds for _ in range(settings[kind])]


def fitted(level: SortLevel, blockers: Sequence[Blocker]) -> SortLevel:
    """The level with these blockers on its tubes."""
    tubes = list(level.tubes)
    for kind, index, number, key, donor in blockers:
        if donor is not None:
            _shift(tubes, donor, index)
        if kind in _GATES:
            tubes[index] = replace(tubes[index], gate=_GATES[kind].gate(number))
        else:
            tubes[index] = replace(tubes[index], **{"capacity" if kind == _SHORT else "accepts": number})
        if key:
            tubes[key.column] = replace(tubes[key.column], keys=(*tubes[key.column].keys, Key(key.row, number)))
    return level.with_tubes(tubes)


def _shift(tubes: list[Tube], source: int, target: int) -> None:
    tubes[target] = replace(tubes[target], units=tubes[target].units + tubes[source].units[-1:])
    tubes[source] = replace(tubes[source], units=tubes[source].units[:-1])


def unfitted(level: SortLevel) -> tuple[SortLevel, list[Blocker]]:
    """The reverse of `fitted`."""
    found, tubes = _found_on(level), [Tube(tube.units, tube.tag, hidden=tube.hidden) for tube in level.tubes]
    for blocker in found:
        if blocker.donor is not None:
            _shift(tubes, blocker.tube, blocker.donor)
    return level.with_tubes(tubes), found


def _found_on(level: SortLevel) -> list[Blocker]:
    seeded = {index for index, tube in enumerate(level.tubes) if tube.gate == _GATES[_POUR_IN].gate()}
    donors = (i for i, tube in enumerate(level.tubes) if 0 < len(tube.units) < level.capacity and i not in seeded)
    keys = {key.number: Spot(index, key.slot) for index, tube in enumerate(level.tubes) for key in tube.keys}
    found = []
    for index, tube in enumerate(level.tubes):
        if gate := tube.gate:
            key = keys[gate.number] if gate.trigger is Trigger.KEY else None
            found.append(
                Blocker(GATE_COUNTS[gate.kind.key], index, gate.number, key, next(donors) if index in seeded else None)
            )
        elif number := tube.accepts or tube.capacity:
            found.append(Blocker(_ONE_COLOUR if tube.accepts else _SHORT, index, number))
    return found


def guess(kind: str, level: SortLevel, others: Sequence[Blocker], moves: int, rng: Rng) -> Blocker | None:
    """A random blocker of this kind, on a tube that has no other. `moves` is the length of the solution so far."""
    taken, colours = {other.tube for other in others}, sorted(level.counts())
    fits = (kind == _ONE_COLOUR or (kind in ON_EMPTY) != bool(tube.units) for tube in level.tubes)
    if not (free := [index for index, fit in enumerate(fits) if fit and index not in taken]):
        return None
    index, used = rng.pick(free), {other.number for other in others if other.kind == kind}
    if kind not in _GATES:
        return Blocker(kind, index, rng.between(1, level.capacity - 1) if kind == _SHORT else rng.pick(colours))
    if kind == _POUR_IN:
        donors = [i for i, tube in enumerate(level.tubes) if tube.units and all(i != other.donor for other in others)]
        shown = [i for i in donors if level.capacity - 2 not in level.tubes[i].hidden] or donors
        return Blocker(kind, index, donor=rng.pick(shown)) if shown else None
    match _GATES[kind].trigger:
        case Trigger.COLOUR:
            choices = [colour for colour in colours if colour not in used and colour not in level.tubes[index].units]
            return Blocker(kind, index, rng.pick(choices)) if choices else None
        case Trigger.KEY:
            covered = (Spot(i, slot) for i, tube in enumerate(level.tubes) for slot in range(len(tube.units) - 1))
            spots = [spot for spot in covered if spot.column != index and all(spot != other.key for other in others)]
            return Blocker(kind, index, min({*range(1, len(used) + 2)} - used), rng.pick(spots)) if spots else None
        case Trigger.COMPLETED:
            return Blocker(kind, index, rng.between(1, max(1, len(colours) // 2)))
        case Trigger.MOVES:  # never so long that the player has only to wait
            return Blocker(kind, index, rng.between(2, max(2, 2 * moves // 3)))
    return Blocker(kind, index)
