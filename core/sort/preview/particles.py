"""Liquid as particles. The layers stay the truth, and the simulation follows them."""

import math
from concurrent.futures import Executor

from ...motion import eases
from ...motion.fill import Fill, fill_of
from ...motion.fluid.orders import FLUID_KNOBS, Flow, Orders, Particles
from ...motion.pump import Pump
from ...motion.vessel import Pose
from ...style import Style
from ..level import SortLevel
from .liquid import LiquidShow, Pace, Pour


class ParticleShow(LiquidShow):
    def __init__(self, style: Style, *, solid: bool, background: Executor | None = None) -> None:
        super().__init__(style, solid=solid)
        self._pump = Pump(background)
        self._count = 0  # of the tubes that the simulation has

    @property
    def particles(self) -> Particles | None:
        """None until the simulation has loaded and has these tubes."""
        latest = self._pump.latest
        return latest if latest and len(latest.tubes) == len(self.tubes) else None

    @property
    def fill(self) -> Fill:
        return fill_of(self.vessel, False)  # the simulation is flat in both looks

    @property
    def pending(self) -> bool:
        return self._pump.busy

    @property
    def restless(self) -> bool:
        return super().restless or self.pending or bool(self.particles and self.particles.restless)

    def build(self, position: SortLevel) -> None:
        super().build(position)
        self._restart()

    def _calm(self) -> None:
        super()._calm()
        self._restart()

    def _poses(self) -> tuple[Pose, ...]:
        return tuple(map(self.pose, self.tubes))

    def _restart(self) -> None:
        self._count = len(self.tubes)
        settings = {knob.key: self.style[knob.key] for knob in FLUID_KNOBS}
        holds = [min(len(tube.units), self.capacity) for tube in self.tubes]
        self._pump.restart(self.vessel, self.unit, self.capacity, settings, self._poses(), holds)

    def _tick(self, seconds: float) -> None:
        super()._tick(seconds)
        if len(self.tubes) != self._count:
            self._restart()
        flows = tuple(Flow(*pour.move[:2], pour.side, pour.keeps) for pour in self.pours)
        holds = tuple(min(self.holds(tube), self.capacity) for tube in self.tubes)
        self._pump.advance(Orders(seconds, self._poses(), holds, flows))

    def _pace(self) -> Pace:
        style = self.style
        times = style["particleLiftDuration"], style["particlePourArcDuration"], style["particlePourPerUnitDuration"]
        aim = style["particlePourClearance"], style["particlePourSideOffset"], style["particleArcTiltShare"]
        return Pace(*times, 0.3, 0.2, style["particleReturnDuration"], *aim)

    def _tilt(self, pour: Pour, units: float) -> float:
        """Further would press the liquid that stays against the open mouth."""
        most = eases.mix(self.style["particleTiltEmpty"], self.style["particleTiltFull"], units / self.capacity)
        emptying = 0 if pour.keeps else max(1 - units, 0)
        spilling = self._spill(units, pour.side) + math.radians(self.style["particleOverTilt"])
        return eases.mix(min(math.radians(most), spilling), math.radians(most), emptying)

    def _arrival_tilt(self, pour: Pour, pace: Pace) -> float:
        return min(super()._arrival_tilt(pour, pace), self._spill(pour.keeps + pour.move.quantity, pour.side))
