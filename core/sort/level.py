"""A sort level. It also serves as a position in play.

In a position, `boosters` counts those still unused, and the tubes have lost whatever play has used up: the units
revealed are no longer hidden, the keys collected and the gates opened are gone, and a cork counts the moves left.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from ..pack.model import Kept
from .blockers.gates import Gate
from .profiles import Profile

MAX_CAPACITY = 65_535
MAX_TUBES = 4_096
MAX_UNITS = 2**20  # in one level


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
class Tube:
    units: tuple[int, ...] = ()  # colour ids, bottom first
    tag: int = 0
    kept: Kept = field(default_factory=dict, hash=False)
    capacity: int | None = None  # its own
    accepts: int | None = None  # the one colour that may be poured in
    hidden: tuple[int, ...] = ()  # slots
    keys: tuple[Key, ...] = ()
    gate: Gate | None = None
    unread: str = ""  # why its special keys make no sense. They are then among the `kept`

    @property
    def special(self) -> bool:
        return (
            bool(self.gate or self.hidden or self.keys or self.unread)
            or self.capacity is not None
            or self.accepts is not None
        )

    def holding(self, units: tuple[int, ...]) -> "Tube":
        """Hiding and keys stay in their slots, as far as those still hold a unit."""
        hidden = self.hidden and tuple(slot for slot in self.hidden if slot < len(units))
        keys = self.keys and tuple(key for key in self.keys if key.slot < len(units))
        return Tube(units, self.tag, self.kept, self.capacity, self.accepts, hidden, keys, self.gate, self.unread)

    def keeping(self, slots: Sequence[int]) -> "Tube":
        """With only the units of these slots, in this order. Each takes its hiding and its keys along."""
        places = {slot: place for place, slot in enumerate(slots)}
        return replace(
            self,
            units=tuple(self.units[slot] for slot in slots),
            hidden=tuple(sorted(places[slot] for slot in self.hidden if slot in places)),
            keys=tuple(replace(key, slot=places[key.slot]) for key in self.keys if key.slot in places),
        )


@dataclass(frozen=True, slots=True)
class SortLevel:
    capacity: int
    mode: Mode
    tubes: tuple[Tube, ...]
    boosters: int = 0
    hidden_stops: bool = True  # a run stops at a hidden unit of its own colour
    profile: Profile | None = None  # in a position alone: a puzzle goes by its pack's

    @property
    def standard(self) -> bool:
        """Whether the standard rules say all there is to say."""
        return self.profile is None and not [tube for tube in self.tubes if tube.special]

    @property
    def own_win(self) -> bool:
        return self.profile is not None and self.profile.win is not None

    def counts(self) -> Counter[int]:
        return Counter(chain.from_iterable([tube.units for tube in self.tubes]))

    def capacity_of(self, tube: Tube) -> int:
        return self.capacity if tube.capacity is None else tube.capacity

    def is_complete(self, tube: Tube) -> bool:
        """A tube of another size than the level's must also hold every unit of its colour."""
        units, capacity = tube.units, self.capacity_of(tube)
        if not units or len(units) != capacity or units.count(units[0]) != capacity:
            return False
        return capacity == self.capacity or sum(each.units.count(units[0]) for each in self.tubes) == capacity

    def with_tubes(self, tubes: Sequence[Tube]) -> "SortLevel":
        return SortLevel(self.capacity, self.mode, tuple(tubes), self.boosters, self.hidden_stops, self.profile)

    def with_tube(self, index: int, tube: Tube) -> "SortLevel":
        return self.with_tubes((*self.tubes[:index], tube, *self.tubes[index + 1 :]))
