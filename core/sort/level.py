"""A sort level. It also serves as a position in play.

In a position, `boosters` counts those still unused, and the tubes have lost whatever play has used up: the units
revealed are no longer hidden, and the keys collected, the bombs defused and the gates opened are gone. A cork, a bomb
and the move limit count the moves left.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import chain
from typing import Annotated, NamedTuple

from ..formats.json.models import about
from ..pack.model import Kept
from . import rule_kernel as kernel
from .blockers.gates import Gate, Trigger
from .profiles import Profile

MAX_CAPACITY = 65_535
MAX_TUBES = 4_096
MAX_UNITS = 2**20  # in one level
GAP = 0  # among a draft's units: a slot that is still empty, under one that is not

_STRIDE = 64  # units of a tall tube that are compared at once


class Mode(StrEnum):
    SINGLE = "single"  # Ball Sort: one unit a move
    RUN = "run"  # Water Sort: as much of the top run as fits


class Move(NamedTuple):
    source: int
    target: int
    quantity: int


@dataclass(frozen=True, slots=True)
class Key:
    slot: int
    number: int
    kept: Kept = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Bomb:
    slot: int
    moves: int
    kept: Kept = field(default_factory=dict, hash=False)


class Place(NamedTuple):
    """Where a tube's base stands."""

    x: float  # tube pitches to the right
    y: float  # rows downward


class Stars(NamedTuple):
    """The most moves that earn three stars, and two."""

    three: int
    two: int


@dataclass(frozen=True, slots=True)
class Tube:
    """An attribute that `codec.py` does not name is a key of the tube in a file, just as it is declared here."""

    units: tuple[int, ...] = ()  # colour ids, bottom first
    tag: int = 0
    kept: Kept = field(default_factory=dict, hash=False)
    capacity: Annotated[int, about("Its own, in place of the level's.")] | None = None
    accepts: Annotated[int, about("The one colour that may be poured in.")] | None = None
    hidden: Annotated[tuple[int, ...], about("The slots whose units are hidden, from 0 at the bottom.")] = ()
    keys: tuple[Key, ...] = ()
    gate: Gate | None = None
    unread: str = ""  # why its special keys make no sense, which a saved pack allows. They are then among the `kept`
    bombs: tuple[Bomb, ...] = ()

    @property
    def special(self) -> bool:
        marked = bool(self.gate or self.hidden or self.keys or self.bombs or self.unread)
        return marked or self.capacity is not None or self.accepts is not None

    @property
    def highest_mark(self) -> int:
        """The highest slot with hiding, a key or a bomb, or -1."""
        return max([*self.hidden, *[mark.slot for mark in (*self.keys, *self.bombs)]], default=-1)

    @property
    def filled(self) -> list[int]:
        """The slots that hold a unit."""
        return [slot for slot, unit in enumerate(self.units) if unit != GAP]

    @property
    def lowest_colour(self) -> int:
        """0 if it holds nothing."""
        return next(filter(None, self.units), 0)

    @property
    def covered(self) -> bool:
        return self.gate is not None and self.gate.covers

    def holding(self, units: tuple[int, ...]) -> "Tube":
        """Hiding, keys and bombs stay in their slots, as far as those still hold a unit."""
        return self.rebuilt(units, len(units))

    def rebuilt(self, units: tuple[int, ...], slots: int) -> "Tube":
        """With these units, and with the hiding, keys and bombs of this many slots from the bottom."""
        hidden = self.hidden and tuple([slot for slot in self.hidden if slot < slots])
        keys = self.keys and tuple([key for key in self.keys if key.slot < slots])
        bombs = self.bombs and tuple([bomb for bomb in self.bombs if bomb.slot < slots])
        return Tube(
            units, self.tag, self.kept, self.capacity, self.accepts, hidden, keys, self.gate, self.unread, bombs
        )

    def a_move_later(self) -> "Tube":
        tube = self
        if self.gate and self.gate.trigger is Trigger.MOVES:
            tube = replace(tube, gate=replace(self.gate, number=self.gate.number - 1))
        if self.bombs:
            tube = replace(tube, bombs=tuple(replace(bomb, moves=bomb.moves - 1) for bomb in self.bombs))
        return tube

    def keeping(self, slots: Sequence[int]) -> "Tube":
        """With only the units of these slots, in this order. Each takes its hiding, keys and bombs along."""
        places = {slot: place for place, slot in enumerate(slots)}
        return replace(
            self,
            units=tuple(self.units[slot] for slot in slots),
            hidden=tuple(sorted(places[slot] for slot in self.hidden if slot in places)),
            keys=tuple(replace(key, slot=places[key.slot]) for key in self.keys if key.slot in places),
            bombs=tuple(replace(bomb, slot=places[bomb.slot]) for bomb in self.bombs if bomb.slot in places),
        )


@dataclass(frozen=True, slots=True)
class SortLevel:
    capacity: int
    mode: Mode
    tubes: tuple[Tube, ...]
    boosters: int = 0
    hidden_stops: bool = True  # a run stops at a hidden unit of its own colour
    profile: Profile | None = None  # in a position alone: a puzzle goes by its pack's
    goal: tuple[int, ...] = ()  # the tubes that win once they are complete, in place of the standard win
    move_limit: int | None = None
    stars: Stars | None = None  # without them, the pack's rule applies
    places: tuple[Place | None, ...] = ()  # by tube, or none at all. Tubes added in play are not listed
    extra_places: tuple[Place, ...] = ()  # for the extra tubes, in the order that they are added

    @property
    def standard(self) -> bool:
        """Whether the standard rules say all there is to say."""
        if self.profile or self.goal or self.move_limit is not None:
            return False
        return not [tube for tube in self.tubes if tube.special]

    @property
    def own_win(self) -> bool:
        """Whether something replaces the standard win."""
        return bool(self.goal) or self.custom_win

    @property
    def custom_win(self) -> bool:
        """Whether the profile's win applies. A goal goes before it."""
        return not self.goal and self.profile is not None and self.profile.win is not None

    @property
    def half_placed(self) -> bool:
        return bool(self.places) and (None in self.places or len(self.places) != len(self.tubes))

    @property
    def as_played(self) -> "SortLevel":
        """Without the layout and the stars, which change no verdict. Half a layout does, and so it stays."""
        if not (self.places or self.extra_places or self.stars) or self.half_placed:
            return self
        return replace(self, places=(), extra_places=(), stars=None)

    def counts(self) -> Counter[int]:
        counts = Counter(chain.from_iterable([tube.units for tube in self.tubes]))
        counts.pop(GAP, None)
        return counts

    def capacity_of(self, tube: Tube) -> int:
        return self.capacity if tube.capacity is None else tube.capacity

    def is_complete(self, tube: Tube) -> bool:
        return kernel.is_complete(self, tube)

    def with_tubes(self, tubes: Sequence[Tube]) -> "SortLevel":
        """Each must keep its index. `blockers/renumbering.py` adds, removes and reorders tubes."""
        rules = self.boosters, self.hidden_stops, self.profile, self.goal, self.move_limit
        return SortLevel(self.capacity, self.mode, tuple(tubes), *rules, self.stars, self.places, self.extra_places)

    def with_tube(self, index: int, tube: Tube) -> "SortLevel":
        return self.with_tubes((*self.tubes[:index], tube, *self.tubes[index + 1 :]))

    # The rest is `rule_kernel.Level`.

    @property
    def timed(self) -> bool:
        return True

    @property
    def whole_runs(self) -> bool:
        return self.mode is Mode.RUN

    @property
    def by_colour(self) -> dict[int, int]:
        return {}

    def trait(self, tube: Tube, trait: int) -> int:
        return _TRAITS[trait](self, tube)

    def height(self, tube: Tube) -> int:
        return len(tube.units)

    def top(self, tube: Tube) -> int:
        return tube.units[-1] if tube.units else 0

    def top_run(self, tube: Tube) -> int:
        return run_on_top(tube.units, len(tube.units)) if tube.units else 0

    def is_mixed(self, tube: Tube) -> bool:
        return bool(units := tube.units) and units.count(units[0]) != len(units)

    def total(self, colour: int) -> int:
        return sum(tube.units.count(colour) for tube in self.tubes)

    def gated(self, tubes: Sequence[Tube]) -> list[int]:
        return [index for index, tube in enumerate(tubes) if tube.gate]

    def bombed(self, tubes: Sequence[Tube]) -> list[int]:
        return [index for index, tube in enumerate(tubes) if tube.bombs]

    def watched(self, tubes: Sequence[Tube], index: int) -> kernel.Indexes:
        return _present(gate.watched, tubes) if (gate := tubes[index].gate) else ((), 0)

    def goals(self, tubes: Sequence[Tube]) -> kernel.Indexes:
        return _present(self.goal, tubes)

    def after_giving(self, giver: Tube, quantity: int) -> Tube:
        return giver.rebuilt(giver.units[:-quantity], len(giver.units))

    def after_taking(self, taker: Tube, giver: Tube, quantity: int) -> Tube:
        return taker.holding(taker.units + giver.units[-quantity:])

    def uncovered(self, tube: Tube, slot: int) -> tuple[Tube, Iterable[int]]:
        if tube.highest_mark < slot:
            return tube, ()
        return tube.rebuilt(tube.units, slot), {key.number for key in tube.keys if key.slot >= slot}

    def opened(self, tube: Tube) -> Tube:
        return replace(tube, gate=None)


_TRIGGERS = {
    None: kernel.NEVER,
    Trigger.COMPLETED: kernel.BY_COUNT,
    Trigger.COLOUR: kernel.BY_COLOUR,
    Trigger.KEY: kernel.BY_KEY,
    Trigger.MOVES: kernel.BY_MOVES,
    Trigger.TUBES: kernel.BY_TUBES,
    Trigger.COLOURS: kernel.BY_COLOURS,
}
_TRAITS: dict[int, Callable[[SortLevel, Tube], int]] = {
    kernel.CAPACITY: SortLevel.capacity_of,
    kernel.TAG: lambda level, tube: tube.tag if level.profile else 0,  # only custom rules read it
    kernel.ACCEPTS: lambda _, tube: tube.accepts or 0,
    kernel.NO_IN: lambda _, tube: tube.gate is not None and tube.gate.blocks_in,
    kernel.NO_OUT: lambda _, tube: tube.gate is not None and tube.gate.blocks_out,
    kernel.TRIGGER: lambda _, tube: _TRIGGERS[tube.gate and tube.gate.trigger],
    kernel.NUMBER: lambda _, tube: tube.gate.number if tube.gate and tube.gate.trigger else 0,
    kernel.STOP: lambda level, tube: max(tube.hidden) if tube.hidden and level.hidden_stops else -1,
    kernel.PASSES: lambda _, tube: (tube.gate.passes or 0) if tube.gate else 0,
    kernel.FUSE: lambda _, tube: min([bomb.moves for bomb in tube.bombs]) if tube.bombs else kernel.NO_FUSE,
}


def run_on_top(units: Sequence[int], most: int) -> int:
    """How many units of one colour lie together on top of a tube that is not empty, counting up to `most`."""
    colour, run, height = units[-1], 1, len(units)
    while run + _STRIDE <= most and units[-run - _STRIDE : -run].count(colour) == _STRIDE:
        run += _STRIDE
    while run < most and run < height and units[-1 - run] == colour:
        run += 1
    return run


def _present(indexes: tuple[int, ...], tubes: Sequence[Tube]) -> kernel.Indexes:
    """An invalid level may name tubes that it lacks, and the preview still has to show it."""
    found = tuple(index for index in indexes if 0 <= index < len(tubes)) if indexes else ()
    return found, len(found)
