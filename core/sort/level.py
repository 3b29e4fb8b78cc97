"""A sort level. It also serves as a position in play, with `boosters` counting those still unused."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from ..pack import Kept

MAX_CAPACITY = 65_535
MAX_TUBES = 4_096
MAX_UNITS = 2**20  # in one level
SPECIAL_KEYS = ("capacity", "accepts", "hidden", "keys", "gate")


class Mode(StrEnum):
    SINGLE = "single"  # Ball Sort: one unit a move
    RUN = "run"  # Water Sort: as much of the top run as fits


class Move(NamedTuple):
    source: int
    target: int
    quantity: int


@dataclass(frozen=True, slots=True)
class Tube:
    units: tuple[int, ...] = ()  # colour ids, bottom first
    tag: int = 0
    kept: Kept = field(default_factory=dict, hash=False)

    def holding(self, units: tuple[int, ...]) -> "Tube":
        return Tube(units, self.tag, self.kept)

    @property
    def special_keys(self) -> list[str]:
        """The keys that give this tube rules of its own. Empty values, as exporters write, give none."""
        return [key for key in SPECIAL_KEYS if self.kept.get(key) not in (None, [], {})] if self.kept else []


@dataclass(frozen=True, slots=True)
class SortLevel:
    capacity: int
    mode: Mode
    tubes: tuple[Tube, ...]
    boosters: int = 0

    def counts(self) -> Counter[int]:
        return Counter(chain.from_iterable(tube.units for tube in self.tubes))
