"""The fluid simulation's settings, inputs and outputs. Importing this does not load numba."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...game.editing import Knob
from ..vessel import Pose, Vessel

FLUID_KNOBS: tuple[Knob, ...] = (
    Knob("particleSpacing", "Spacing", 0.115, 0.05, 0.2, hint="In tube widths. Smaller is smoother and slower."),
    Knob("particlesPerUnit", "Particles per unit", 0, 0, 400, hint="Overrides the spacing. 0 follows the spacing."),
    Knob("particleStiffness", "Stiffness", 1.0, 0.3, 1.5, hint="How firmly the liquid resists being squeezed."),
    Knob("nearStiffness", "Near stiffness", 1.0, 0.3, 3, hint="Surface tension: higher makes rounder edges."),
    Knob("viscosity", "Viscosity", 0.15, 0, 1, hint="0 is thinner than water, and 1 is syrup."),
    Knob("gravityX", "Gravity across", 0.0, -10, 10, hint="Leans the liquid, to the right if positive."),
    Knob("gravityY", "Gravity up", -24.0, -60, -6, hint="In tube widths a second, each second."),
    Knob("maxSpeed", "Top speed", 28.0, 4, 60, hint="No particle moves faster, in tube widths a second."),
    Knob("lipKeep", "Speed kept at the lip", 0.08, 0, 1, hint="The share of its sideways speed that a stream keeps."),
    Knob("freeCohesion", "Cohesion in the air", 0.5, 0, 1, hint="Low sprays, and high gathers into drops."),
    Knob("airDrag", "Air drag", 9.0, 0, 30, hint="Slows falling liquid, mostly sideways."),
)


class TubeSize(NamedTuple):
    vessel: Vessel
    capacity: int


class FluidSetup(NamedTuple):
    """All that a simulation starts from. The sequences have an item for each tube."""

    unit_area: float
    settings: Mapping[str, Any]
    sizes: Sequence[TubeSize]
    poses: Sequence[Pose]
    holds: Sequence[float]  # in units


class Flow(NamedTuple):
    """A pour under way."""

    source: int
    target: int
    side: int  # it goes over `vessel.lip(side)`
    left: int  # the units that the source keeps at the end


class Orders(NamedTuple):
    """The simulation's input for one frame."""

    seconds: float  # since the last orders
    poses: tuple[Pose, ...]  # one for each tube, at the end of that time
    holds: tuple[float, ...]  # the units that each tube should hold by now
    flows: tuple[Flow, ...]  # no two share a tube


class Particles(NamedTuple):
    """A snapshot of the simulation, safe to hand to another thread."""

    # (n, 4) each: x and y in the vessel's frame; how loose it is, from 0 in a body of liquid to 1 as a droplet; and
    # how fresh, from 1 as it lands to 0 soon after.
    tubes: tuple[NDArray[np.float32], ...]
    falling: dict[int, NDArray[np.float32]]  # by target, (n, 4) each: x, y, vx and vy on the board, until they land
    spacing: float  # each particle stands for this much area, squared
    per_unit: int
    asleep: tuple[bool, ...]  # for each tube: whether its particles are exact, and at their rest positions

    @property
    def animating(self) -> bool:
        return not all(self.asleep)
