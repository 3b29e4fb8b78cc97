"""What a move or its undo does to special tubes: units are revealed, keys fly, bombs tick and gates open."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter

from ...preview import eases
from ...preview.timeline import Timeline, tween
from ..blockers.gates import Gate, Trigger
from ..level import Key, SortLevel, Tube
from .bombs import bombs_between, fuses_in
from .motions import TubeMotions
from .pieces import Piece, in_a_piece, pieces_of
from .tubes import ShownTube, hidden_in, keys_in

Point = tuple[float, float]


@dataclass(eq=False)
class KeyFlight:
    """A key on its way."""

    number: int
    x: float = 0.0
    y: float = 0.0
    size: float = 0.0
    angle: float = 0.0


def changed_blockers(before: SortLevel, after: SortLevel) -> dict[int, Tube]:
    """The tubes of `after` whose hidden units, keys, bombs or gate differ from before, by index."""
    pairs = enumerate(zip(before.tubes, after.tubes, strict=False))
    blockers = attrgetter("hidden", "keys", "bombs", "gate")
    return {index: new for index, (old, new) in pairs if blockers(old) != blockers(new)}


def shown_pieces(motions: TubeMotions) -> dict[tuple[int, ...], Piece]:
    if not any(in_a_piece(tube.gate) for tube in motions.tubes):
        return {}
    return pieces_of([tube.standing for tube in motions.tubes], motions.pitch)


def fade_veil(tube: ShownTube, slot: int, end: float) -> Callable[[float], None]:
    start = tube.veils.get(slot, 0.0)
    return lambda share: tube.veils.__setitem__(slot, eases.mix(start, end, share))


class BlockerAnimation:
    """Animates tubes from the blockers that they show to those that they should have."""

    def __init__(self, motions: TubeMotions, flights: list[KeyFlight]) -> None:
        self._motions, self._style, self._flights = motions, motions.style, flights
        self._timeline = Timeline()

    def timeline(self, wanted: Mapping[ShownTube, Tube]) -> Timeline:
        opening = [tube for tube, new in wanted.items() if tube.gate and not new.gate]
        for tube, new in wanted.items():
            self._veils(tube, hidden_in(new))
            self._keys(tube, keys_in(new), opening)
            self._bombs(tube, fuses_in(new))
            self._gate(tube, new.gate)
        for tube, new in wanted.items():
            self._timeline.call(partial(tube.set_blockers, new))
        return self._timeline

    def _veils(self, tube: ShownTube, hidden: set[int]) -> None:
        for slot in hidden ^ tube.veils.keys():
            self._timeline.insert(0, self._style["revealDuration"], eases.smooth, fade_veil(tube, slot, slot in hidden))

    def _keys(self, tube: ShownTube, keys: Sequence[Key], opening: Sequence[ShownTube]) -> None:
        for key in (key for key in keys if key not in tube.keys):
            grow = partial(tube.keys.__setitem__, key)
            self._timeline.insert(0, self._style["revealDuration"], eases.out_back, grow)
        for key in (key for key in tube.keys if key not in keys):
            self._timeline.call(partial(tube.keys.pop, key), at=0)
            start = (tube.foot[0], tube.top) if tube.concealed else self._motions.key_place(tube, key.slot)
            locks = self._locks([each for each in opening if _unlocks(key, each.gate)])
            for end in locks or [(start[0], start[1] + 0.6)]:
                self._send(KeyFlight(key.number), start, end)

    def _locks(self, tubes: Sequence[ShownTube]) -> list[Point]:
        """Each piece of a crate has one."""
        locks = [(tube.foot[0], tube.top - 0.08) for tube in tubes if not in_a_piece(tube.gate)]
        for indexes, piece in shown_pieces(self._motions).items():
            if (first := self._motions.tubes[indexes[0]]) in tubes:
                locks.append((first.foot[0] + piece.lock[0], first.top - piece.lock[1] - 0.08))
        return locks

    def _bombs(self, tube: ShownTube, fuses: Mapping[int, int]) -> None:
        old = {slot: bomb.moves for slot, bomb in tube.bombs.items()}

        def show(share: float) -> None:
            tube.bombs = bombs_between(old, fuses, share)

        if old != fuses:
            ticks = old.keys() == fuses.keys() and min(fuses.values()) > 0
            self._timeline.insert(0, self._style["gateDuration"] / (2 if ticks else 1), eases.linear, show)

    def _send(self, flight: KeyFlight, start: Point, end: Point) -> None:
        def fly(share: float) -> None:
            """It swells where it lay, arcs over, and shrinks into the lock."""
            along = eases.smooth((share - 0.2) / 0.72)
            flight.x = eases.mix(start[0], end[0], along)
            flight.y = eases.mix(start[1], end[1], along) + min(0.6 * math.dist(start, end), 3) * along * (1 - along)
            flight.size = (1 + 0.7 * eases.out_back(min(share / 0.25, 1))) * (1 - eases.smooth((share - 0.8) / 0.2))
            flight.angle = math.copysign(0.35, start[0] - end[0]) * math.sin(math.pi * along)

        takes = self._style["keyDuration"]
        self._timeline.call(partial(self._flights.append, flight), at=0).insert(0, takes, eases.linear, fly)
        self._timeline.call(partial(self._flights.remove, flight), at=takes)

    def _gate(self, tube: ShownTube, gate: Gate | None) -> None:
        timeline, takes, old = self._timeline, self._style["gateDuration"], tube.gate
        if old and not gate:
            if old.trigger is Trigger.MOVES:
                tube.gate = replace(old, number=0)
            wait = 0.9 * self._style["keyDuration"] if old.trigger is Trigger.KEY else 0
            timeline.insert(wait, takes, eases.linear, tween(tube, "opening", 1))
        elif gate and not old:
            tube.gate = gate
            timeline.insert(0, takes / 2, eases.linear, tween(tube, "opening", 0, start=1))
        elif gate != old:
            tube.gate = gate
            timeline.insert(0, takes / 2, eases.punch, tween(tube, "jolt", 0.25))


def _unlocks(key: Key, gate: Gate | None) -> bool:
    return gate is not None and gate.trigger is Trigger.KEY and gate.number == key.number
