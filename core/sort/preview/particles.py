"""Liquid as particles. The layered show decides what each tube holds, and the simulation follows it."""

import math
from concurrent.futures import Executor
from dataclasses import replace

import numpy as np

from ...pack.style import Style
from ...preview import eases
from ...preview.fluid.messages import FLUID_KNOBS, Flow, FluidSetup, Orders, Particles, TubeSize
from ...preview.fluid.worker import FluidWorker
from ...preview.vessel import Floats, Pose
from .layers import Layers
from .liquid import LiquidShow
from .pour import PourSettings
from .tubes import ShownTube

_FALL, _DRIP = 0.6, 0.2  # seconds
_TIPPED = 0.45  # radians
_TILTS = "particleTiltEmpty", "particleTiltFull", "particleOverTilt"
_DAMPED = {"sloshStiffness": 200.0, "sloshDamping": 40.0, "settle": 10.0}


class ParticleShow(LiquidShow):
    def __init__(self, style: Style, *, solid: bool, background: Executor | None = None) -> None:
        super().__init__(style, solid=solid)
        self._worker = FluidWorker(background)
        self._count = 0  # of the tubes that the simulation has
        self._orders: list[Orders] = []  # of this frame

    @property
    def particles(self) -> Particles | None:
        """None until the simulation has loaded and has these tubes."""
        return self._worker.latest if len(self.tubes) == self._count else None

    @property
    def _round(self) -> bool:
        return False  # the simulation is flat in both looks

    @property
    def pending(self) -> bool:
        return self._worker.busy

    @property
    def animating(self) -> bool:
        pending, particles = self.pending, self.particles  # in this order, or a result could slip between the two
        return pending or super().animating or bool(particles and particles.animating)

    def layers_of(self, particles: Particles, index: int) -> Layers:
        """A tube's layers, with as much of the liquid on its way as these particles have really brought or left."""
        tube, pour = self.tubes[index], self.pour_from(index)
        leaving = pour.colour if pour else None
        colour = tube.passing[0] if tube.passing else leaving
        extra = len(particles.tubes[index]) / particles.per_unit - len(tube.units)
        return self.layers(replace(tube, passing=(colour, extra) if colour is not None and extra > 0 else None))

    def _fill_screen(self) -> None:
        super()._fill_screen()
        self._restart()

    def levelled(self, tube: ShownTube) -> float:
        """How far a tube's liquid is drawn level, from 0 to 1. Tipped, it is a few particles deep, and they heap up."""
        return eases.smooth(abs(self.pose(tube).angle) / _TIPPED) if tube.away else 0.0

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        orders, self._orders = self._orders, []
        self._worker.advance(orders)

    def _calm(self) -> None:
        super()._calm()
        self._restart()

    def _poses(self) -> tuple[Pose, ...]:
        return tuple(map(self.pose, self.tubes))

    def _holds(self) -> tuple[float, ...]:
        return tuple(min(self.holds(tube), tube.capacity) for tube in self.tubes)

    def _restart(self) -> None:
        self._count, self._orders = len(self.tubes), []
        settings = {knob.key: self.style[knob.key] for knob in FLUID_KNOBS}
        sizes = tuple(TubeSize(self.fill_of(tube.vessel).vessel, tube.capacity) for tube in self.tubes)
        self._worker.restart(FluidSetup(self.unit, settings, sizes, self._poses(), self._holds()))

    def _tick(self, seconds: float) -> None:
        super()._tick(seconds)
        if len(self.tubes) != self._count:
            self._restart()
        flows = tuple(Flow(*pour.move[:2], pour.side, pour.keeps) for pour in self.pours)
        self._orders.append(Orders(seconds, self._poses(), self._holds(), flows))
        if particles := self.particles:
            self._damp_slosh(particles, seconds)

    def _damp_slosh(self, particles: Particles, seconds: float) -> None:
        """Stop the boundaries between layers from rocking once the particles are asleep."""
        for tube, asleep in zip(self.tubes, particles.asleep, strict=True):
            if asleep and not (tube.slosh.calm or tube.away):
                tube.slosh.follow(seconds, self.pose(tube).x, 0, {**self.style, **_DAMPED})

    def _pace(self) -> PourSettings:
        style = self.style
        times = style["particleLiftDuration"], style["particlePourArcDuration"], style["particlePourPerUnitDuration"]
        clearance = self._gap(style["particlePourClearance"])
        aim = clearance, style["particlePourSideOffset"], style["particleArcTiltShare"]
        return PourSettings(*times, _FALL, _DRIP, style["particleReturnDuration"], *aim)

    def _styled_tilts(self, units: Floats, capacity: int, running: Floats, most: float) -> Floats:
        empty, full, over = (math.radians(self.style[key]) for key in _TILTS)
        greatest = np.minimum(empty + (full - empty) * units / capacity, most)
        usual = np.minimum(greatest, running + over)
        return usual + (greatest - usual) * np.maximum(1 - units, 0)
