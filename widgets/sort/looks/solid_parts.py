"""What a blocker's solid shape is made of, and the measures of the vessel that it must fit."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ....core.preview.artwork import Mesh
from ....core.preview.vessel import BASE, Floats, Vessel

_GLASS, _LIP = 0.09, 0.165  # how far the glass reaches beyond the inside, at the side and at the rim


class Material(IntEnum):
    """The values match the constants in gate.frag."""

    GLOSS = 0
    METAL = 1
    CLOTH = 2
    SACK = 3
    CORK = 4
    CLAY = 5
    PLASTER = 6
    ICE = 7


class Leaves(Enum):
    """How a part goes, as its gate opens."""

    FADING = auto()
    UPWARDS = auto()
    FALLING = auto()
    SINKING = auto()
    LEFT = auto()
    RIGHT = auto()
    IN_SHARDS = auto()


class Seen(Enum):
    """How much of a part can be seen, and so has to be drawn."""

    COVERING = auto()  # its outside, which hides the glass
    ROUND = auto()  # its outside, some of it through the glass
    HOLLOW = auto()  # its inside too


@dataclass(frozen=True, eq=False)
class Part:
    mesh: Mesh
    material: Material
    colour: str = ""  # without one, it has its gate's own
    leaves: Leaves = Leaves.FADING
    seen: Seen = Seen.ROUND
    window: bool = False  # it gets one, if its gate leaves the units in sight


class Fit(NamedTuple):
    vessel: Vessel
    draft: bool

    @property
    def foot(self) -> float:
        return -self.vessel.height - BASE

    @property
    def lip(self) -> float:
        return float(self.vessel.right[-1]) + _LIP

    @property
    def body(self) -> float:
        return float(self.vessel.right.max()) + _GLASS

    @property
    def sides(self) -> int:
        return 12 if self.draft else 36

    @property
    def fine(self) -> int:
        """The sides of what has creases or drips."""
        return 22 if self.draft else 72

    def radius(self, y: ArrayLike) -> Floats:
        """Of the glass's outside."""
        return np.interp(np.add(y, self.vessel.height), self.vessel.ys, self.vessel.right) + _GLASS
