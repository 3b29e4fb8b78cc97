"""The blocker that is a gate, of any kind."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from ...colour.palette import MAX_COLOUR, Palette
from ...game.editing import Field, Knob, Problem, Spot
from ...runtime.words import count
from ..level import Key, SortLevel, Tube
from ..rules import settled
from . import base
from .base import MAX_NUMBER, Blocker, Draft, Host, Placement, Quota, Range, all_slots, warning
from .feasibility import shut_for_good
from .gates import GATE_KINDS, Gate, GateKind, Trigger
from .unit_blockers import key_spots, lock_numbers, unmatched

_CORK = 5  # moves
_POUR_IN = "pourInOnlyTubes"  # it starts with a unit, since it would be as good as plain if empty

_QUOTAS = (  # one for each of GATE_KINDS
    Quota(10, "lockedTubes", "Locked tubes", Host.EMPTY, "This many of the empty tubes."),
    Quota(8, _POUR_IN, "Pour-in only", Host.EMPTY, "This many of the empty tubes. Each starts with one unit."),
    Quota(6, "takeOnlyTubes", "Take-only", Host.FILLED, "Nothing goes into these."),
    Quota(4, "frozenTubes", "Frozen tubes", Host.FILLED, "Nothing comes out of these until enough tubes are complete."),
    Quota(3, "counterLocks", "Counter locks", Host.FILLED, "Each is shut until enough tubes are complete."),
    Quota(1, "curtains", "Curtains", Host.FILLED, "Each is shut until a tube of its colour is complete."),
    Quota(2, "keyLocks", "Key locks", Host.FILLED, "Each comes with a buried key."),
    Quota(5, "corks", "Corks", Host.FILLED, "Each is shut for a number of moves."),
)
_KINDS = {quota.key: kind for quota, kind in zip(_QUOTAS, GATE_KINDS, strict=True)}
_KNOBS = {
    Trigger.COMPLETED: Knob("completed", "Tube {} opens after", 1, 1, MAX_NUMBER, unit=" complete"),
    Trigger.COLOUR: Knob("curtain", "Tube {} opens with", 1, 1, MAX_COLOUR, swatch=True),
    Trigger.KEY: Knob("lock", "Tube {} opens with key", 1, 0, MAX_NUMBER),
    Trigger.MOVES: Knob("cork", "Tube {} opens after", 1, 1, MAX_NUMBER, unit=" moves"),
}


class Gates(Blocker):
    quotas = _QUOTAS

    def __init__(self) -> None:
        self.fields = [_field(trigger) for trigger in _KNOBS]
        self.menu = [
            base.menu_entry(kind.key, kind.label, kind.icon, kind.hint, partial(_toggle, kind), partial(_has, kind))
            for kind in GATE_KINDS
        ]

    def is_on(self, tube: Tube) -> bool:
        return tube.gate is not None

    def labels(self, level: SortLevel) -> Iterable[str]:
        kinds = {tube.gate.kind for tube in level.tubes if tube.gate}
        return [kind.label for kind in GATE_KINDS if kind in kinds]

    def ranges(self, level: SortLevel, tube: Tube) -> Iterable[Range]:
        if self.colours(tube):
            return [("a curtain of colour id", _gate(tube).number, 1, MAX_COLOUR)]
        return [("a gate with the number", _gate(tube).number, 0, MAX_NUMBER)]

    def unsupported(self, tube: Tube) -> str:
        gate = _gate(tube)
        why = "a gate can wait for one thing only" if gate.trigger else "this version has no such trigger"
        return f'waits for "{next(iter(gate.unknown))}", but {why}' if gate.unknown else ""

    def warnings(self, level: SortLevel, palette: Palette) -> Iterator[Problem]:
        if not any(tube.gate for tube in level.tubes):
            return
        keys, colours, start, shut = key_spots(level), level.counts(), settled(level), shut_for_good(level)
        for column, tube in enumerate(level.tubes):
            if (gate := tube.gate) and gate.trigger and column in shut:
                its_keys = keys.get(gate.number, []) if gate.trigger is Trigger.KEY else []
                text = _why_shut(column, gate, its_keys, colours[gate.number], palette)
                yield warning(text, (*all_slots(level, column), *its_keys), serious=True)
            elif gate and not start.tubes[column].gate:
                text = f"the {gate.kind.label.lower()} on tube {column + 1} is open from the start"
                yield warning(text, all_slots(level, column))

    def colours(self, tube: Tube) -> Sequence[int]:
        return [_gate(tube).number] if _gate(tube).trigger is Trigger.COLOUR else []

    def recoloured(self, tube: Tube, ids: Mapping[int, int]) -> Tube:
        return _with_number(tube, ids[_gate(tube).number]) if self.colours(tube) else tube

    def identity(self, level: SortLevel, tube: Tube) -> tuple[Hashable, Sequence[int]]:
        gate = _gate(tube)
        names = [-1 - gate.number] if gate.trigger is Trigger.KEY else self.colours(tube)
        return (gate.blocks, gate.trigger, 0 if names else gate.number, repr(dict(gate.unknown))), names

    def choose(self, site: Placement, draft: Draft) -> Placement | None:
        (level, placed, moves, rng), tubes = draft, draft.level.tubes
        used = {other.number for other in placed if other.quota == site.quota}
        match _KINDS[site.quota].trigger:
            case Trigger.COLOUR:
                colours = sorted(level.counts().keys() - used - set(tubes[site.tube].units))
                return site._replace(number=rng.pick(colours)) if colours else None
            case Trigger.KEY:
                covered = (Spot(i, slot) for i, tube in enumerate(tubes) for slot in range(len(tube.units) - 1))
                spots = [spot for spot in covered if spot.column != site.tube and all(spot != p.unit for p in placed)]
                return site._replace(number=unmatched(set(), used), unit=rng.pick(spots)) if spots else None
            case Trigger.COMPLETED:
                return site._replace(number=rng.between(1, max(1, len(level.counts()) // 2)))
            case Trigger.MOVES:  # never so long that the player has only to wait
                return site._replace(number=rng.between(2, max(2, 2 * moves // 3)))
            case None if site.quota == _POUR_IN:
                donors = [i for i, tube in enumerate(tubes) if tube.units and all(i != p.donor for p in placed)]
                shown = [i for i in donors if level.capacity - 2 not in tubes[i].hidden] or donors
                return site._replace(donor=rng.pick(shown)) if shown else None
        return site

    def put(self, placement: Placement, tubes: list[Tube]) -> None:
        quota, index, number, key, _ = placement
        tubes[index] = replace(tubes[index], gate=_KINDS[quota].gate(number))
        if key:
            tubes[key.column] = replace(tubes[key.column], keys=(*tubes[key.column].keys, Key(key.row, number)))

    def placements(self, level: SortLevel) -> Iterator[Placement]:
        keys, tubes = key_spots(level), list(enumerate(level.tubes))
        donors = (i for i, tube in tubes if 0 < len(tube.units) < level.capacity and not _has(_KINDS[_POUR_IN], tube))
        for index, tube in tubes:
            if gate := tube.gate:
                quota = _QUOTAS[GATE_KINDS.index(gate.kind)].key
                key = keys[gate.number][-1] if gate.trigger is Trigger.KEY and gate.number in keys else None
                yield Placement(quota, index, gate.number, key, next(donors, None) if quota == _POUR_IN else None)


def _gate(tube: Tube) -> Gate:
    assert tube.gate
    return tube.gate


def _with_number(tube: Tube, number: int) -> Tube:
    return replace(tube, gate=tube.gate and replace(tube.gate, number=number))


def _field(trigger: Trigger) -> Field[SortLevel]:
    def number_of(tube: Tube) -> int | None:
        return tube.gate.number if tube.gate and tube.gate.trigger is trigger else None

    return base.tube_field(_KNOBS[trigger], number_of, _with_number)


def _has(kind: GateKind, tube: Tube) -> bool:
    return tube.gate is not None and (tube.gate.blocks, tube.gate.trigger) == (kind.blocks, kind.trigger)


def _toggle(kind: GateKind, level: SortLevel, tube: Tube) -> Tube:
    if _has(kind, tube):
        return replace(tube, gate=None)
    if tube.gate and tube.gate.trigger is kind.trigger:
        return replace(tube, gate=replace(tube.gate, blocks=kind.blocks))
    match kind.trigger:
        case Trigger.COLOUR:
            number = base.freest_colour(level, tube)
        case Trigger.KEY:
            number = unmatched(set(key_spots(level)), lock_numbers(level))
        case _:
            number = _CORK if kind.trigger is Trigger.MOVES else 1
    return replace(tube, gate=kind.gate(number))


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
