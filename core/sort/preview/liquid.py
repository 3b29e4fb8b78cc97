"""Liquid in layers: tubes that lift, travel, tip about their lip and return."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np

from ...pack.style import Style
from ...preview import eases
from ...preview.artwork import HEIGHTS, masked_vessel, meshed_vessel, usable
from ...preview.fill import Fill, fill_of
from ...preview.shapes import fill_line, shaped
from ...preview.timeline import Timeline, tween
from ...preview.vessel import Pose, Vessel, stretched
from ..level import Move, SortLevel
from .blockers import fade_veil
from .motions import LOWEST_SPOUT
from .settings import TILT_KEYS
from .show import TubeShow
from .tubes import HIDDEN, Paint, ShownTube

MOST_LAYERS = 32
_SHORTEST, _TALLEST = 0.9, 12.0  # of a tube with its own capacity
_USUAL_SPILLS = (90.0, 84.0, 78.3, 70.8, 45.9)  # degrees, for a flat tube of four units from empty to full


class Layers(NamedTuple):
    colours: tuple[Paint, ...]  # bottom first
    tops: tuple[float, ...]  # the height of each, up the board from the tube's origin
    chord: tuple[float, float]  # the surface's middle and half-length


class PourSettings(NamedTuple):
    """A pour's settings: its stages in seconds, from `lift` to `back`, and how the lip is held."""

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
    source: ShownTube
    target: ShownTube
    colour: int
    side: int  # 1 if the source tips to the right
    keeps: int  # the units that stay in the source
    head: float = 0.0  # how far each end of the stream has fallen, from 0 to 1
    tail: float = 0.0


class LiquidShow(TubeShow):
    def __init__(self, style: Style, *, solid: bool) -> None:
        super().__init__(style, solid=solid)
        self.pours: list[Pour] = []  # those whose liquid is running
        self.unit = 1.0  # the volume of one

    def fill_of(self, vessel: Vessel) -> Fill:
        return fill_of(vessel, self.solid)

    def _omissions(self, position: SortLevel) -> str:
        shown = ([HIDDEN if slot in t.hidden else unit for slot, unit in enumerate(t.units)] for t in position.tubes)
        crowded = any(len(list(groupby(paints))) > MOST_LAYERS for paints in shown)
        return f"a tube shows {MOST_LAYERS} layers at most, so the lowest are drawn as one" if crowded else ""

    def build(self, position: SortLevel) -> None:
        self.pours = []
        super().build(position)

    def _fill_screen(self) -> None:
        super()._fill_screen()
        vessel, units = self._measure()
        self.unit = _full(self.fill_of(vessel), self.style["fullAt"]) / units

    def cancel_transfer(self, move: Move) -> None:
        super().cancel_transfer(move)
        self.pours = [pour for pour in self.pours if pour.move.source != move.source]

    def pose(self, tube: ShownTube) -> Pose:
        x, y = tube.foot
        return tube.away or Pose(x + tube.shake, y + tube.rise * self._lift)

    def pour_from(self, index: int) -> Pour | None:
        return next((pour for pour in self.pours if pour.move.source == index), None)

    def pour_into(self, index: int) -> Pour | None:
        return next((pour for pour in self.pours if pour.move.target == index), None)

    def holds(self, tube: ShownTube) -> float:
        """The units in a tube, counting the liquid on its way in or out."""
        return len(tube.units) + (tube.passing[1] if tube.passing else 0)

    def layers(self, tube: ShownTube) -> Layers:
        paints = tube.paints if tube.veils else tube.units
        runs: list[tuple[Paint, float]] = [(paint, len(list(run))) for paint, run in groupby(paints)]
        if tube.passing:
            colour, amount = tube.passing
            runs.append((colour, amount + (runs.pop()[1] if runs and runs[-1][0] == colour else 0)))
        colours = tuple(colour for colour, _ in runs[-MOST_LAYERS:])
        volumes = tuple(accumulate(amount * self.unit for _, amount in runs))[-MOST_LAYERS:]
        return Layers(colours, *_levels(self.fill_of(tube.vessel), self.pose(tube).angle, volumes))

    def middles(self, tube: ShownTube, angle: float = 0) -> tuple[float, ...]:
        """The height of each slot's middle. In a tilted tube, it is measured up the board from the origin."""
        volumes = tuple((slot + 0.5) * self.unit for slot in range(tube.capacity))
        return _levels(self.fill_of(tube.vessel), angle, volumes)[0]

    def _own_vessel(self) -> Vessel | None:
        if asset := self.mesh:
            return meshed_vessel(asset)[0]
        asset = None if self.solid else usable("mask", self.style["tubeMask"])
        return masked_vessel(asset) if asset else None

    @property
    def _stretches(self) -> bool:
        return self._own_vessel() is None

    def _built_in(self, height: float) -> Vessel:
        return shaped(self.style["vessel"], round(height, 3), 1.0 if self.solid else self.style["maskRadius"])

    def _measure(self) -> tuple[Vessel, float]:
        """A reference vessel and the units that fill it. A custom vessel is stretched only if it must be."""
        if own := self._own_vessel():
            return own, max(self.capacity, self.largest * own.height / _TALLEST)
        height = min(max(1.3 + 0.6 * self.largest, 2.2), HEIGHTS[1])
        return self._built_in(height * self.spread.stretch), self.largest

    def _shape(self, capacity: int) -> Vessel:
        vessel, units = self._measure()
        if capacity == units:
            return vessel
        if self._own_vessel():
            return stretched(vessel, max(vessel.height * capacity / units, _SHORTEST))
        fill, body = self.fill_of(vessel), min(vessel.shoulder, vessel.height)
        section = (fill.volume(0, body) - fill.volume(0, 0.5)) / (body - 0.5)
        shorter = (1 - capacity / units) * _full(fill, self.style["fullAt"]) / section
        return self._built_in(max(vessel.height - shorter, _SHORTEST))

    def _room(self, tallest: float) -> tuple[float, float]:
        on_its_side = 2 * (tallest + 0.35) * (1 - 2 * self.style["padding"])  # into a tube in the middle
        return on_its_side, max(self._lift + 0.5, self._pace().clearance * self._reach + 1.1)

    def _pace(self) -> PourSettings:
        style, fade = self.style, self.style["streamFadeDuration"]
        times = style["liftDuration"], style["pourArcDuration"], style["pourPerUnitDuration"], fade, fade / 2
        aim = style["pourClearance"], style["pourSideOffset"], style["arcTiltShare"]
        return PourSettings(*times, style["returnDuration"], *aim)

    def _spill(self, pour: Pour, units: float) -> float:
        """The radians at which this many units reach the source's lip."""
        return self.fill_of(pour.source.vessel).spill_angle(units * self.unit, pour.side)

    def _tilt(self, pour: Pour, units: float) -> float:
        """The source's tilt in radians, when it holds this many units."""
        beyond = [self.style[key] - usual for key, usual in zip(TILT_KEYS, _USUAL_SPILLS, strict=True)]
        extra = np.interp(units / pour.source.capacity, np.linspace(0, 1, len(beyond)), beyond)
        return max(self._spill(pour, units) + math.radians(extra), 0)

    def _tick(self, seconds: float) -> None:
        super()._tick(seconds)
        for pour in self.pours:
            if pour.head == 1 and pour.tail < 1:
                pour.target.slosh.stir(self.style["ripples"])
        for tube in self.tubes:
            pose = self.pose(tube)
            tube.slosh.follow(seconds, pose.place(0, tube.vessel.height / 2)[0], pose.angle, self.style)

    def select(self, index: int, selected: bool) -> Timeline:
        nudge = partial(self.tubes[index].slosh.nudge, 0.7 if selected else -0.7)
        return super().select(index, selected).call(nudge, at=0)

    def transfer(self, move: Move, *, undoing: bool) -> Timeline:
        source, target = self.tubes[move.source], self.tubes[move.target]
        colour, quantity = source.units[-1], move.quantity
        keeps, had = len(source.units) - quantity, len(target.units)
        take = partial(source.keep, keeps)

        def drain(share: float) -> None:
            source.passing = (colour, quantity * (1 - share)) if share < 1 else None

        def gain(share: float) -> None:
            target.passing = colour, quantity * share

        def land() -> None:
            target.passing = None
            target.units[had:] = [colour] * quantity

        if undoing:
            takes = self.style["undoPourDuration"]
            return Timeline().call(take).append(takes, eases.smooth, drain).join(takes, eases.smooth, gain).call(land)
        pour, pace = Pour(move, source, target, colour, self._side(source, target), keeps), self._pace()
        takes = pace.per_unit * quantity * min(1, 8 / self.largest)
        timeline = Timeline().append(pace.lift * (1 - source.rise), eases.out_quad, tween(source, "rise", 1))
        timeline.append(pace.travel, eases.linear, partial(self._travel, pour, pace))
        begins = timeline.duration
        for slot in (slot for slot in source.veils if slot >= keeps):
            timeline.insert(0, begins, eases.smooth, fade_veil(source, slot, 0))
        timeline.call(take).call(lambda: self.pours.append(pour))
        timeline.append(takes, eases.linear, drain).join(takes, eases.linear, partial(self._tip, pour, pace, takes))
        timeline.join(0.7 * pace.fall, eases.linear, tween(pour, "head", 1))
        timeline.insert(begins + pace.fall, takes, eases.linear, gain).call(land, at=begins + pace.fall + takes)
        timeline.insert(begins + takes, pace.fall, eases.linear, tween(pour, "tail", 1))
        timeline.call(partial(target.slosh.nudge, 0.9 * pour.side), at=begins + takes + pace.fall)
        timeline.call(lambda: self.pours.remove(pour), at=begins + takes + max(pace.fall, pace.drip))
        return timeline.insert(begins + takes + pace.drip, pace.back, eases.linear, partial(self._return, pour, pace))

    def _side(self, source: ShownTube, target: ShownTube) -> int:
        """Which way the source tips: from the side that it comes from, unless its base would leave the screen."""
        edge = max(self.extent[0], self.extent[1] * self._aspect) / 2 / (1 - 2 * self.style["padding"])
        side = 1 if (source.x, 0) < (target.x, target.x) else -1
        room = edge + side * target.x
        return side if room >= source.vessel.height + 0.3 or side * target.x >= 0 else -side

    def _spout(self, pour: Pour, pace: PourSettings) -> tuple[float, float]:
        """The point at which the source's lip is held while it pours."""
        target, vessel = pour.target, pour.target.vessel
        x = target.foot[0] + sum(vessel.walls(vessel.height)) / 2 - pour.side * pace.side_offset
        y = max(target.top, target.foot[1] + LOWEST_SPOUT * pour.source.vessel.height * pour.source.size)
        return x, y + pace.clearance * self._reach

    def _arrival_tilt(self, pour: Pour, pace: PourSettings) -> float:
        full = pour.keeps + pour.move.quantity
        return min(pace.tilt_share * self._tilt(pour, pour.keeps), self._tilt(pour, full))

    def _travel(self, pour: Pour, pace: PourSettings, share: float) -> None:
        self._swing(pour, pace, eases.smooth(share), self._arrival_tilt(pour, pace) * eases.smooth(share) ** 1.5, 1)

    def _tip(self, pour: Pour, pace: PourSettings, takes: float, share: float) -> None:
        wanted = self._tilt(pour, pour.keeps + pour.move.quantity * (1 - share))
        caught_up = eases.out_quad(min(share * max(takes / max(0.7 * pace.fall, 0.03), 1), 1))
        self._swing(pour, pace, 1, eases.mix(self._arrival_tilt(pour, pace), wanted, caught_up), 1)

    def _return(self, pour: Pour, pace: PourSettings, share: float) -> None:
        tilt = self._tilt(pour, pour.keeps) * (1 - eases.smooth(share * 1.25))
        self._swing(pour, pace, 1 - eases.smooth(share), tilt, 1 - eases.smooth(2.5 * share - 1.5))
        if share == 1:
            pour.source.away, pour.source.rise, pour.source.forward = None, 0.0, 0.0

    def _swing(self, pour: Pour, pace: PourSettings, along: float, tilt: float, rise: float) -> None:
        """Put the source's lip this far along the arc from its place to the spout."""
        source, (x, y), bulge = pour.source, self._spout(pour, pace), 4 * along * (1 - along)
        across, up = source.vessel.lip(pour.side)
        lip = across * source.size, up * source.size
        x = eases.mix(source.foot[0] + lip[0], x, along)
        y = eases.mix(source.foot[1] + lip[1] + rise * self._lift, y, along) + 0.45 * bulge
        source.away = Pose.pinning(lip, (x, y), -pour.side * tilt)
        source.forward = self.style["travelDepth"] * bulge if self.solid else 0.0


@lru_cache(maxsize=64)
def _full(fill: Fill, share: float) -> float:
    return fill.volume(0, fill_line(fill.vessel, share))


@lru_cache(maxsize=512)
def _levels(fill: Fill, angle: float, volumes: tuple[float, ...]) -> tuple[tuple[float, ...], tuple[float, float]]:
    tops = tuple(map(float, fill.heights(angle, volumes)))
    return tops, fill.chord(angle, tops[-1]) if tops else (0.0, 0.0)
