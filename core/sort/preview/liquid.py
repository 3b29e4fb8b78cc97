"""Liquid in layers: tubes that lift, travel, tip about their lip and return."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np

from ...motion import eases
from ...motion.artwork import HEIGHTS, masked_vessel, meshed_vessel, usable
from ...motion.fill import Fill, fill_of
from ...motion.timeline import Timeline, tween
from ...motion.vessel import Pose, Vessel, round_tube
from ...style import Style
from ..level import Move, SortLevel
from .settings import TILT_KEYS
from .show import TubeShow, TubeView

MOST_LAYERS = 32
_USUAL_SPILLS = (90.0, 84.0, 78.3, 70.8, 45.9)  # degrees, for a flat tube of four units from empty to full


class Layers(NamedTuple):
    colours: tuple[int, ...]  # bottom first
    tops: tuple[float, ...]  # the height of each, up the board from the tube's origin
    chord: tuple[float, float]  # the surface's middle and half-length


class Pace(NamedTuple):
    lift: float
    travel: float
    per_unit: float
    fall: float  # from the lip to the target's liquid
    drip: float  # the pause after the last of it leaves
    back: float
    clearance: float
    side_offset: float
    tilt_share: float


@dataclass(eq=False)
class Pour:
    move: Move
    colour: int
    side: int  # 1 if the source tips to the right
    keeps: int  # the units that stay in the source
    head: float = 0.0  # how far each end of the stream has fallen, from 0 to 1
    tail: float = 0.0


class LiquidShow(TubeShow):
    def __init__(self, style: Style, *, solid: bool) -> None:
        super().__init__(style, solid=solid)
        self.pours: list[Pour] = []  # those whose liquid is running

    @property
    def fill(self) -> Fill:
        return fill_of(self.vessel, self.solid)

    @property
    def unit(self) -> float:
        """The volume of one unit."""
        return _full(self.fill, self.style["fullAt"]) / self.capacity

    def caveat(self, position: SortLevel) -> str:
        crowded = any(len(list(groupby(tube.units))) > MOST_LAYERS for tube in position.tubes)
        return f"a tube shows {MOST_LAYERS} layers at most, so the lowest are drawn as one" if crowded else ""

    def build(self, position: SortLevel) -> None:
        self.pours = []
        super().build(position)

    def pose(self, tube: TubeView) -> Pose:
        return tube.away or Pose(tube.x + tube.shake, tube.y + tube.rise * self._lift)

    def pour_from(self, index: int) -> Pour | None:
        return next((pour for pour in self.pours if pour.move.source == index), None)

    def pour_into(self, index: int) -> Pour | None:
        return next((pour for pour in self.pours if pour.move.target == index), None)

    def holds(self, tube: TubeView) -> float:
        return len(tube.units) + (tube.passing[1] if tube.passing else 0)

    def layers(self, tube: TubeView) -> Layers:
        runs: list[tuple[int, float]] = [(colour, len(list(run))) for colour, run in groupby(tube.units)]
        if tube.passing:
            colour, amount = tube.passing
            runs.append((colour, amount + (runs.pop()[1] if runs and runs[-1][0] == colour else 0)))
        colours = tuple(colour for colour, _ in runs[-MOST_LAYERS:])
        volumes = tuple(accumulate(amount * self.unit for _, amount in runs))[-MOST_LAYERS:]
        return Layers(colours, *_levels(self.fill, self.pose(tube).angle, volumes))

    def middles(self) -> tuple[float, ...]:
        """The height of the middle of each unit in an upright tube."""
        return _levels(self.fill, 0, tuple((slot + 0.5) * self.unit for slot in range(self.capacity)))[0]

    def _shape(self) -> Vessel:
        if asset := self.mesh:
            return meshed_vessel(asset)[0]
        if not self.solid and (asset := usable("mask", self.style["tubeMask"])):
            return masked_vessel(asset)
        height = min(max(1.3 + 0.6 * self.capacity, 2.2), HEIGHTS[1])
        return round_tube(round(height, 3), 1.0 if self.solid else self.style["maskRadius"])

    def _room(self) -> tuple[float, float]:
        on_its_side = 2 * (self.vessel.height + 0.35) * (1 - 2 * self.style["padding"])  # into a tube in the middle
        return on_its_side, max(self._lift + 0.5, self._pace().clearance * self._reach + 1.1)

    def _pace(self) -> Pace:
        style, fade = self.style, self.style["streamFadeDuration"]
        times = style["liftDuration"], style["pourArcDuration"], style["pourPerUnitDuration"], fade, fade / 2
        aim = style["pourClearance"], style["pourSideOffset"], style["arcTiltShare"]
        return Pace(*times, style["returnDuration"], *aim)

    def _spill(self, units: float, side: int) -> float:
        return self.fill.spill_angle(units * self.unit, side)

    def _tilt(self, pour: Pour, units: float) -> float:
        """Radians, when the source holds this much."""
        beyond = [self.style[key] - usual for key, usual in zip(TILT_KEYS, _USUAL_SPILLS, strict=True)]
        extra = np.interp(units / self.capacity, np.linspace(0, 1, len(beyond)), beyond)
        return max(self._spill(units, pour.side) + math.radians(extra), 0)

    def _tick(self, seconds: float) -> None:
        super()._tick(seconds)
        for pour in self.pours:
            if pour.head == 1 and pour.tail < 1:
                self.tubes[pour.move.target].slosh.stir(self.style["ripples"])
        for tube in self.tubes:
            pose = self.pose(tube)
            tube.slosh.follow(seconds, pose.place(0, self.vessel.height / 2)[0], pose.angle, self.style)

    def _raise(self, index: int, rise: float) -> Timeline:
        self.tubes[index].slosh.nudge(0.7 if rise else -0.7)
        return super()._raise(index, rise)

    def _transfer(self, move: Move, *, undoing: bool) -> Timeline:
        source, target = self.tubes[move.source], self.tubes[move.target]
        colour, quantity = source.units[-1], move.quantity
        del source.units[-quantity:]
        source.passing = colour, quantity

        def drain(share: float) -> None:
            source.passing = (colour, quantity * (1 - share)) if share < 1 else None

        def gain(share: float) -> None:
            target.passing = colour, quantity * share

        def land() -> None:
            target.passing = None
            target.units += [colour] * quantity

        if undoing:
            takes = self.style["undoPourDuration"]
            return Timeline().append(takes, eases.smooth, drain).join(takes, eases.smooth, gain).call(land)
        pour, pace = Pour(move, colour, self._side(source, target), len(source.units)), self._pace()
        takes = pace.per_unit * quantity * min(1, 8 / self.capacity)
        timeline = Timeline().append(pace.lift * (1 - source.rise), eases.out_quad, tween(source, "rise", 1))
        timeline.append(pace.travel, eases.linear, partial(self._travel, pour, pace))
        begins = timeline.duration
        timeline.call(lambda: self.pours.append(pour))
        timeline.append(takes, eases.linear, drain).join(takes, eases.linear, partial(self._tip, pour, pace, takes))
        timeline.join(0.7 * pace.fall, eases.linear, tween(pour, "head", 1))
        timeline.insert(begins + pace.fall, takes, eases.linear, gain).call(land, at=begins + pace.fall + takes)
        timeline.insert(begins + takes, pace.fall, eases.linear, tween(pour, "tail", 1))
        timeline.call(partial(target.slosh.nudge, 0.9 * pour.side), at=begins + takes + pace.fall)
        timeline.call(lambda: self.pours.remove(pour), at=begins + takes + max(pace.fall, pace.drip))
        return timeline.insert(begins + takes + pace.drip, pace.back, eases.linear, partial(self._return, pour, pace))

    def _side(self, source: TubeView, target: TubeView) -> int:
        """From the side that the source comes from, unless its base would leave the screen there."""
        edge = max(self.width, self.height * self._aspect) / 2 / (1 - 2 * self.style["padding"])
        side = 1 if (source.x, 0) < (target.x, target.x) else -1
        room = edge + side * target.x
        return side if room >= self.vessel.height + 0.3 or side * target.x >= 0 else -side

    def _spout(self, pour: Pour, pace: Pace) -> tuple[float, float]:
        """Where the lip is held."""
        target, mouth = self.tubes[pour.move.target], sum(self.vessel.walls(self.vessel.height)) / 2
        height = self.vessel.height + pace.clearance * self._reach
        return target.x + mouth - pour.side * pace.side_offset, target.y + height

    def _arrival_tilt(self, pour: Pour, pace: Pace) -> float:
        full = pour.keeps + pour.move.quantity
        return min(pace.tilt_share * self._tilt(pour, pour.keeps), self._tilt(pour, full))

    def _travel(self, pour: Pour, pace: Pace, share: float) -> None:
        self._swing(pour, pace, eases.smooth(share), self._arrival_tilt(pour, pace) * eases.smooth(share) ** 1.5, 1)

    def _tip(self, pour: Pour, pace: Pace, takes: float, share: float) -> None:
        wanted = self._tilt(pour, pour.keeps + pour.move.quantity * (1 - share))
        caught_up = eases.out_quad(min(share * max(takes / max(0.7 * pace.fall, 0.03), 1), 1))
        self._swing(pour, pace, 1, eases.mix(self._arrival_tilt(pour, pace), wanted, caught_up), 1)

    def _return(self, pour: Pour, pace: Pace, share: float) -> None:
        tilt = self._tilt(pour, pour.keeps) * (1 - eases.smooth(share * 1.25))
        self._swing(pour, pace, 1 - eases.smooth(share), tilt, 1 - eases.smooth(2.5 * share - 1.5))
        if share == 1:
            source = self.tubes[pour.move.source]
            source.away, source.rise, source.forward = None, 0.0, 0.0

    def _swing(self, pour: Pour, pace: Pace, along: float, tilt: float, rise: float) -> None:
        """Put the source's lip this far along the arc from its place to the spout."""
        source, lip, (x, y) = self.tubes[pour.move.source], self.vessel.lip(pour.side), self._spout(pour, pace)
        bulge = 4 * along * (1 - along)
        x = eases.mix(source.x + lip[0], x, along)
        y = eases.mix(source.y + lip[1] + rise * self._lift, y, along) + 0.45 * bulge
        source.away = Pose.pinning(lip, (x, y), -pour.side * tilt)
        source.forward = self.style["travelDepth"] * bulge if self.solid else 0.0


@lru_cache(maxsize=16)
def _full(fill: Fill, share: float) -> float:
    return fill.volume(0, share * fill.vessel.height)


@lru_cache(maxsize=512)
def _levels(fill: Fill, angle: float, volumes: tuple[float, ...]) -> tuple[tuple[float, ...], tuple[float, float]]:
    tops = tuple(map(float, fill.heights(angle, volumes)))
    return tops, fill.chord(angle, tops[-1]) if tops else (0.0, 0.0)
