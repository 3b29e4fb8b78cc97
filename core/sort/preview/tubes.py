"""The animated state of one tube."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...preview.slosh import Slosh
from ...preview.vessel import BASE, Pose, Vessel
from ..blockers.gates import Gate
from ..level import Key, Tube
from .bombs import ShownBomb, fuses_in
from .pieces import Standing


class VeiledColour(NamedTuple):
    """A colour under the smoke of a hidden unit."""

    colour: int
    veil: float  # 1 hides it wholly


Paint = int | VeiledColour

HIDDEN = VeiledColour(0, 1.0)


def paint_of(colour: int, veil: float) -> Paint:
    """What to draw for a unit. Hidden units are all equal, so that no boundary between two gives them away."""
    return HIDDEN if veil >= 1 else VeiledColour(colour, veil) if veil else colour


@dataclass
class LookOverrides:
    """What a custom look sets on a tube, on top of what its base does."""

    offset_x: float = 0.0
    offset_y: float = 0.0
    scale: float = 1.0
    glow: float = 0.0
    tint: str | None = None


@dataclass(eq=False)
class ShownTube:
    index: int
    units: list[int]  # those at rest in it, bottom first
    capacity: int
    vessel: Vessel
    tag: int = 0
    x: float = 0.0  # its place in the layout
    y: float = 0.0
    rise: float = 0.0  # 1 when selected
    shake: float = 0.0
    scale: float = 1.0
    glow: float = 0.0
    finished: float = 0.0  # 1 while it is complete
    cork: float = 0.0  # 1 while its cork is in
    sparkle: float = 0.0  # seconds left
    away: Pose | None = None  # while it travels
    forward: float = 0.0  # towards the camera
    passing: tuple[int, float] | None = None  # liquid on its way in or out: the colour, and how many units
    slosh: Slosh = field(default_factory=Slosh)
    overrides: LookOverrides = field(default_factory=LookOverrides)
    accepts: int | None = None
    veils: dict[int, float] = field(default_factory=dict)  # by slot: 1 while hidden, and less as it is revealed
    keys: dict[Key, float] = field(default_factory=dict)  # each with its size, which is 1 at rest
    gate: Gate | None = None
    opening: float = 0.0  # of the gate
    jolt: float = 0.0  # how much the gate swells as its count changes
    bombs: dict[int, ShownBomb] = field(default_factory=dict)  # by slot
    goal: bool = False
    target: bool = False

    @property
    def foot(self) -> tuple[float, float]:
        return self.x + self.overrides.offset_x, self.y + self.overrides.offset_y

    @property
    def size(self) -> float:
        return self.scale * self.overrides.scale

    @property
    def top(self) -> float:
        """The height of its mouth on the board, while it stands in its place."""
        return self.foot[1] + self.vessel.height * self.size

    @property
    def concealed(self) -> bool:
        """Whether nothing may show of what it holds."""
        return self.gate is not None and self.gate.covers and not self.opening

    @property
    def wants_cork(self) -> bool:
        """A complete tube may still be poured from, so it is open while in hand. A gate has the mouth to itself."""
        return bool(self.finished and self.units) and not (self.rise or self.away or self.gate)

    @property
    def standing(self) -> Standing:
        """In its place, whatever it is doing."""
        (x, y), height = self.foot, self.vessel.height * self.overrides.scale
        return Standing(x, -y - height, height + BASE, self.gate, self.opening)

    @property
    def paints(self) -> list[Paint]:
        return [paint_of(colour, self.veils.get(slot, 0)) for slot, colour in enumerate(self.units)]

    def set_blockers(self, tube: Tube) -> None:
        """Show a tube's blockers at once, with no animation."""
        self.veils, self.keys = dict.fromkeys(hidden_in(tube), 1.0), dict.fromkeys(keys_in(tube), 1.0)
        self.accepts, self.gate, self.opening, self.jolt = tube.accepts, tube.gate, 0.0, 0.0
        self.bombs = {slot: ShownBomb(moves) for slot, moves in fuses_in(tube).items()}

    def keep(self, units: int) -> None:
        """Remove the units above this many."""
        del self.units[units:]
        self.veils = {slot: veil for slot, veil in self.veils.items() if slot < units}


def hidden_in(tube: Tube) -> set[int]:
    """The hidden slots that hold a unit. An invalid level may name others."""
    return {slot for slot in tube.hidden if 0 <= slot < len(tube.units)}


def keys_in(tube: Tube) -> list[Key]:
    return [key for key in tube.keys if 0 <= key.slot < len(tube.units)]
