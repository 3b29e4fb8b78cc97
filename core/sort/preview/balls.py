"""Balls that lift, arc and drop."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ...assets import Asset
from ...motion import eases
from ...motion.artwork import meshed_vessel
from ...motion.timeline import Timeline, tween
from ...motion.vessel import Vessel, round_tube
from ...style import Style
from ..level import Move, SortLevel
from .show import TubeShow, TubeView

_WIDEST = 0.8
_TALLEST_STACK = 12.8  # past this, balls get smaller instead of tubes taller


@dataclass(eq=False)
class Ball:
    colour: int
    x: float
    y: float
    inside: TubeView | None  # None while it flies
    spin: float = 0.0


class BallShow(TubeShow):
    def __init__(self, style: Style, *, solid: bool) -> None:
        super().__init__(style, solid=solid)
        self.moving: list[Ball] = []

    @property
    def diameter(self) -> float:
        return min(_WIDEST, _TALLEST_STACK / self.capacity)

    @property
    def mesh(self) -> Asset | None:
        if asset := super().mesh:
            vessel = meshed_vessel(asset)[0]
            return asset if 2 * vessel.right[vessel.ys > 0.4].min() >= self.diameter - 0.02 else None
        return None

    def caveat(self, position: SortLevel) -> str:
        return "balls don't fit in the tube's mesh, so the plain tube is used" if super().mesh and not self.mesh else ""

    def build(self, position: SortLevel) -> None:
        super().build(position)
        self.moving = []

    def balls(self, tube: TubeView) -> Iterator[Ball]:
        """Those in a tube or just above it, bottom first."""
        for slot, colour in enumerate(tube.units):
            rise = tube.rise if slot == len(tube.units) - 1 else 0
            height = eases.mix(self._slot(slot), self._above, rise) * tube.scale
            yield Ball(colour, tube.x + tube.shake, tube.y + height, tube)
        yield from sorted((ball for ball in self.moving if ball.inside is tube), key=lambda ball: ball.y)

    def _shape(self) -> Vessel:
        return round_tube(max(self.capacity * self.diameter + 0.3, 1.1))

    def _room(self) -> tuple[float, float]:
        flight = (self.style["liftHeight"] + self.style["arcHeight"]) * self._reach
        return 5.0, flight + self.diameter / 2 - 0.1

    def _slot(self, slot: int) -> float:
        return (slot + 0.5) * self.diameter + 0.02

    @property
    def _above(self) -> float:
        return self.vessel.height + self._lift

    def _transfer(self, move: Move, *, undoing: bool) -> Timeline:
        source, target, style = self.tubes[move.source], self.tubes[move.target], self.style
        balls = list(self.balls(source))[-move.quantity :][::-1]
        del source.units[-move.quantity :]
        self.moving += balls
        lift, source.rise = style["liftDuration"] * (1 - source.rise), 0.0
        stagger = style["stagger"] * min(1, 8 / move.quantity)
        timeline = Timeline()
        for order, ball in enumerate(balls):
            arrival = lift + order * stagger
            start = max(arrival - style["liftDuration"], 0)
            timeline.insert(start, arrival - start, eases.out_quad, tween(ball, "y", source.y + self._above))
            timeline.insert(arrival, style["arcDuration"], eases.linear, partial(self._fly, ball, source, target))
            drop, slot = arrival + style["arcDuration"], self._slot(len(target.units) + order)
            fall = tween(ball, "y", target.y + slot, start=target.y + self._above)
            timeline.insert(drop, style["dropDuration"], eases.out_bounce, fall)
            timeline.call(partial(self._land, ball, target), at=drop + style["dropDuration"])
        return timeline

    def _fly(self, ball: Ball, source: TubeView, target: TubeView, share: float) -> None:
        along, height = eases.smooth(share), self.style["arcHeight"] * self._reach
        ball.x = eases.mix(source.x, target.x, along)
        ball.y = eases.mix(source.y, target.y, along) + self._above + 4 * height * share * (1 - share)
        ball.spin = math.copysign(math.tau * along, source.x - target.x)
        ball.inside = target if share == 1 else None

    def _land(self, ball: Ball, target: TubeView) -> None:
        self.moving.remove(ball)
        target.units.append(ball.colour)
