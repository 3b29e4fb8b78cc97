"""Balls that lift, arc and drop."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ...pack.assets import Asset
from ...pack.style import Style
from ...preview import eases
from ...preview.artwork import meshed_vessel
from ...preview.shapes import wide_necked
from ...preview.timeline import Timeline, tween
from ...preview.vessel import Vessel
from ..level import Move, SortLevel
from .show import TubeShow
from .tubes import ShownTube

_WIDEST = 0.8
_TALLEST_STACK = 12.8  # past this, balls get smaller instead of tubes taller


@dataclass(eq=False)
class Ball:
    colour: int
    x: float
    y: float
    inside: ShownTube | None  # None while it flies
    source: ShownTube
    spin: float = 0.0
    veil: float = 0.0


class BallShow(TubeShow):
    def __init__(self, style: Style, *, solid: bool) -> None:
        super().__init__(style, solid=solid)
        self.moving: list[Ball] = []

    @property
    def diameter(self) -> float:
        return min(_WIDEST, _TALLEST_STACK / self.largest)

    @property
    def mesh(self) -> Asset | None:
        if asset := super().mesh:
            vessel = meshed_vessel(asset)[0]
            return asset if 2 * vessel.right[vessel.ys > 0.4].min() >= self.diameter - 0.02 else None
        return None

    def _omissions(self, position: SortLevel) -> str:
        return "balls don't fit in the tube's mesh, so the plain tube is used" if super().mesh and not self.mesh else ""

    def build(self, position: SortLevel) -> None:
        super().build(position)
        self.moving = []

    def cancel_transfer(self, move: Move) -> None:
        self.moving = [ball for ball in self.moving if ball.source.index != move.source]

    def balls(self, tube: ShownTube) -> Iterator[Ball]:
        """The balls in a tube or just above it, bottom first."""
        yield from self._resting(tube)
        yield from sorted((ball for ball in self.moving if ball.inside is tube), key=lambda ball: ball.y)

    def middles(self, tube: ShownTube) -> tuple[float, ...]:
        return tuple(map(self._slot, range(tube.capacity)))

    def _resting(self, tube: ShownTube) -> Iterator[Ball]:
        x, y = tube.foot
        for slot, colour in enumerate(tube.units):
            rise = tube.rise if slot == len(tube.units) - 1 else 0
            height = eases.mix(self._slot(slot), tube.vessel.height + self._lift, rise) * tube.size
            yield Ball(colour, x + tube.shake, y + height, tube, tube, veil=tube.veils.get(slot, 0))

    def _shape(self, capacity: int) -> Vessel:
        return wide_necked(self.style["vessel"], max(capacity * self.diameter + 0.3, 1.1))

    def _room(self, tallest: float) -> tuple[float, float]:
        flight = (self.style["liftHeight"] + self.style["arcHeight"]) * self._reach
        return 5.0, flight + self.diameter / 2 - 0.1

    def _slot(self, slot: int) -> float:
        return (slot + 0.5) * self.diameter + 0.02

    def _ends(self, source: ShownTube, target: ShownTube) -> tuple[float, float]:
        """The heights at which a flight begins and ends. It clears every tube that stands in its way."""
        left, right = sorted((source.x, target.x))
        low, high = sorted((source.top + self._lift, target.top + self._lift))
        between = (tube for tube in self.tubes if left < tube.x < right and tube.y < low)
        clear = max((tube.foot[1] + tube.vessel.height * tube.overrides.scale for tube in between), default=-math.inf)
        if abs(source.y - target.y) <= 0.5 or clear > high:
            height = max(clear + self._lift, high)
            return height, height
        return source.top + self._lift, target.top + self._lift

    def transfer(self, move: Move, *, undoing: bool) -> Timeline:
        source, target, style = self.tubes[move.source], self.tubes[move.target], self.style
        keeps, ends = len(source.units) - move.quantity, self._ends(source, target)
        balls = list(self._resting(source))[keeps:][::-1]

        def take() -> None:
            source.keep(keeps)
            source.rise = 0.0
            self.moving += balls

        further = max(ends[0] - source.top - self._lift, 0)
        lift = style["liftDuration"] * min(1 - source.rise + further, 1)
        stagger = style["stagger"] * min(1, 8 / move.quantity)
        timeline = Timeline().call(take)
        for order, ball in enumerate(balls):
            arrival, slot = lift + order * stagger, len(target.units) + order
            start, drop = max(arrival - style["liftDuration"], 0), arrival + style["arcDuration"]
            timeline.insert(start, arrival - start, eases.out_quad, tween(ball, "y", ends[0]))
            timeline.insert(start, drop - start, eases.smooth, tween(ball, "veil", 0))
            timeline.insert(arrival, style["arcDuration"], eases.linear, partial(self._fly, ball, target, ends))
            fall = partial(self._drop, ball, target, ends[1], slot)
            timeline.insert(drop, style["dropDuration"], eases.out_bounce, fall)
            timeline.call(partial(self._land, ball, target, slot), at=drop + style["dropDuration"])
        return timeline

    def _fly(self, ball: Ball, target: ShownTube, ends: tuple[float, float], share: float) -> None:
        along, height = eases.smooth(share), self.style["arcHeight"] * self._reach
        ball.x = eases.mix(ball.source.foot[0], target.foot[0], along)
        ball.y = eases.mix(*ends, along) + 4 * height * share * (1 - share)
        ball.spin = math.copysign(math.tau * along, ball.source.x - target.x)
        ball.inside = target if share == 1 else None

    def _drop(self, ball: Ball, target: ShownTube, height: float, slot: int, share: float) -> None:
        ball.x, floor = target.foot
        ball.y = eases.mix(height, floor + self._slot(slot) * target.size, share)

    def _land(self, ball: Ball, target: ShownTube, slot: int) -> None:
        self.moving.remove(ball)
        target.units[slot:] = [ball.colour]
