"""Pouring layered liquid: tubes that lift, travel, tip about their lip and return."""

import math
from functools import partial

import numpy as np

from ...pack.style import Style
from ...preview import eases
from ...preview.timeline import Timeline, tween
from ...preview.vessel import Floats, Pose, Vessel
from ..arrangement import tall_tubes
from ..level import Move, SortLevel
from .blockers import fade_veil
from .carrying import Room, Way
from .layers import LayeredShow
from .pour import Pour, PourSettings, best_hold, headroom, way_to
from .settings import TILT_KEYS
from .tubes import ShownTube

UNDER_TITLE = 0.33  # tube widths that a pour may reach above the board's area, and still clear the count of moves
_HEAD, _BRIMMING = 0.24, 0.04  # how far above the lip liquid stands as it runs, and once it has stopped
_DREGS = 0.04  # of a unit: it runs out along the glass, with no more tilt
_USUAL_TILTS = (90.0, 85.0, 79.0, 72.0, 65.0)  # degrees, for a flat tube of four units from empty to full


class LiquidShow(LayeredShow):
    def __init__(self, style: Style, *, solid: bool) -> None:
        super().__init__(style, solid=solid)
        self.pours: list[Pour] = []  # those whose liquid is running

    def build(self, position: SortLevel) -> None:
        self.pours = []
        super().build(position)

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

    def _slope(self, tube: ShownTube, pose: Pose, surface: float, half: float) -> float:
        """A carried vessel's liquid lags behind its tipping, and so stays in. It lies level while it runs."""
        side, pour = (1 if pose.angle < 0 else -1), self.pour_from(tube.index)
        above = surface - Pose(0, 0, pose.angle).place(*tube.vessel.lip(side))[1]
        rising = min(side * tube.slosh.slope * max(math.cos(pose.angle), 0.2), (_BRIMMING - above) / min(half, 0.5))
        running = eases.smooth(2.5 * pour.head) - eases.smooth(pour.tail) if pour else 0
        return side * max(rising, -0.5) * (1 - running)

    def _room(self, tallest: float) -> tuple[float, float]:
        pace, tall = self._pace(), tall_tubes(self._built)
        kinds = {(tube.vessel, tube.capacity) for tube in self.tubes if tube.index not in tall}
        needs = [self._lift + 0.5]
        for vessel, capacity in kinds:  # it is steepest as a full one starts, and as it empties
            first = self._tilts(vessel, capacity, capacity - 1, 1, np.ones(1))
            last = self._tilts(vessel, capacity, 0, 1, np.zeros(1))
            needs.append(headroom(vessel, 1, np.append(first, last)) + pace.clearance)
        on_its_side = 2 * (tallest + 0.3 + pace.side_offset) * (1 - 2 * self.style["padding"])  # into the middle
        return on_its_side, max(needs) - UNDER_TITLE - self.style["padding"] * min(on_its_side, tallest + 2)

    @property
    def _screen(self) -> Room:
        width, height = max(self.extent[0], self.width), max(self.extent[1], self.height)
        width, height = max(width, height * self._aspect), max(height, width / self._aspect)
        padding = self.style["padding"] / (1 - 2 * self.style["padding"])
        return Room(width / 2 + padding * width, height / 2 + padding * min(width, height) + UNDER_TITLE)

    def _pace(self) -> PourSettings:
        style, fade = self.style, self.style["streamFadeDuration"]
        times = style["liftDuration"], style["pourArcDuration"], style["pourPerUnitDuration"], fade, fade / 2
        aim = self._gap(style["pourClearance"]), style["pourSideOffset"], style["arcTiltShare"]
        return PourSettings(*times, style["returnDuration"], *aim)

    def _gap(self, clearance: float) -> float:
        """In widths. Seen from above, the far half of a rim reaches higher."""
        return clearance * self._reach + 0.14 * self.solid

    def stream_width(self, move: Move) -> float:
        """As styled, unless a neck is too narrow for that."""
        vessels = (self.tubes[index].vessel for index in move[:2])
        necks = (np.min((each.right - each.left)[each.ys > each.height / 2]) for each in vessels)
        return min(self.style["streamWidth"], 0.5 * float(min(necks)))

    def _tilts(self, vessel: Vessel, capacity: int, keeps: int, side: int, leaving: Floats) -> Floats:
        """Radians, with these units still to leave: as styled, but never so few that the liquid leaves the lip."""
        fill, units = self.fill_of(vessel), np.maximum(keeps + leaving, _DREGS)
        head = min(_HEAD, 0.55 * (vessel.lip(1)[0] - vessel.lip(-1)[0]))
        spilling, running = (fill.spill_angles(units * self.unit, side, each) for each in (0, head))
        most = float(fill.spill_angles(max(keeps, _DREGS) * self.unit, side, _BRIMMING if keeps else 0))
        styled = self._styled_tilts(units, capacity, np.minimum(running, most), most if keeps else math.pi)
        return np.maximum(styled, spilling)

    def _styled_tilts(self, units: Floats, capacity: int, running: Floats, most: float) -> Floats:
        """At `running`, a stream's depth stands above the lip. Past `most`, so would the liquid that is to stay."""
        beyond = [self.style[key] - usual for key, usual in zip(TILT_KEYS, _USUAL_TILTS, strict=True)]
        return running + np.radians(np.interp(units / capacity, np.linspace(0, 1, len(beyond)), beyond))

    def _tick(self, seconds: float) -> None:
        super()._tick(seconds)
        for pour in self.pours:
            if pour.head == 1 and pour.tail < 1:
                pour.target.slosh.stir(self.style["ripples"])
        for tube in self.tubes:
            pose = self.pose(tube)
            tube.slosh.follow(seconds, pose.place(0, tube.vessel.height / 2)[0], pose.angle, self.style)
            if tube.away:  # foam would hide a tipped vessel's thin layers
                tube.slosh.agitation = min(tube.slosh.agitation, max(math.cos(pose.angle), 0) ** 2)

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
        pace, room, tilts = self._pace(), self._screen, partial(self._tilts, source.vessel, source.capacity, keeps)
        hold = best_hold(move, self.tubes, tilts, pace, self.stream_width(move), room)
        there = way_to(hold.at(0), self._lift, move, self.tubes, pace, room)
        back = way_to(hold.at(1), 0, move, self.tubes, pace, room)
        pour = Pour(move, source, target, colour, keeps, had, hold)

        def tip(share: float) -> None:
            pour.poured, source.away = share, hold.at(share)

        def put_down() -> None:
            source.away, source.rise, source.forward = None, 0.0, 0.0

        takes = pace.per_unit * quantity * min(1, 8 / self.largest) + pace.fall / 2
        timeline = Timeline().append(pace.lift * (1 - source.rise), eases.out_quad, tween(source, "rise", 1))
        timeline.append(pace.travel, eases.smooth, partial(self._go, source, there))
        begins, ends = timeline.duration, timeline.duration + takes
        for slot in (slot for slot in source.veils if slot >= keeps):
            timeline.insert(0, begins, eases.smooth, fade_veil(source, slot, 0))
        timeline.call(take).call(lambda: self.pours.append(pour))
        timeline.append(takes, _gathering, drain).join(takes, _gathering, tip)
        timeline.join(pace.fall, eases.linear, tween(pour, "head", 1))
        timeline.insert(begins + pace.fall, takes, _gathering, gain).call(land, at=ends + pace.fall)
        timeline.insert(ends, pace.fall, eases.linear, tween(pour, "tail", 1))
        timeline.call(partial(target.slosh.nudge, 0.9 * pour.side), at=ends + pace.fall)
        timeline.call(lambda: self.pours.remove(pour), at=ends + max(pace.fall, pace.drip))
        timeline.insert(ends + pace.drip, pace.back, eases.smooth, lambda share: self._go(source, back, 1 - share))
        return timeline.call(put_down, at=ends + pace.drip + pace.back)

    def _go(self, tube: ShownTube, way: Way, share: float) -> None:
        """A vessel that has to pass in front of others swings further forward."""
        tube.away, depth = way.at(share), self.style["travelDepth"] * (1 if way.crosses else 0.25)
        tube.forward = depth * 4 * share * (1 - share) if self.solid else 0.0


def _gathering(share: float) -> float:
    """A slow start, so that the liquid stays deep at the lip for most of a pour."""
    return share * (0.5 + 0.5 * share)
