"""A spring that leans a liquid's surface as its vessel moves, and rocks it back to level."""

import math
from collections.abc import Mapping
from typing import Any

from ..game.editing import Knob

SLOSH_KNOBS = (
    Knob("sloshStiffness", "Stiffness", 32.0, 1, 400, hint="How fast it rocks: the frequency squared"),
    Knob("sloshDamping", "Damping", 2.2, 0.2, 40, hint="Lower rocks for longer"),
    Knob("sloshSmoothing", "Smoothing", 0.06, 0, 1, hint="The tube's motion is averaged over this", unit=" s"),
    Knob("sloshResponse", "Response", 1.0, 0, 10, hint="How strongly acceleration leans the surface"),
    Knob("sloshSpin", "Spin", 1.0, 0, 10, hint="How strongly turning leans the surface"),
    Knob("sloshMaxTilt", "Most tilt", 22.0, 0, 60, hint="The surface eases into it", unit="°"),
    Knob("ripples", "Ripples", 1.0, 0, 4, hint="How much sloshing stirs up ripples, bubbles and foam"),
    Knob("settle", "Settle", 2.0, 0.2, 20, hint="How fast they die down"),
)

_STEP = 1 / 240


class Slosh:
    def __init__(self) -> None:
        self.slope = 0.0  # of the surface, rising to the right
        self.agitation = 0.0  # from 0 to 1
        self._lean = self._rate = 0.0
        self._speed = self._spin = 0.0  # the vessel's, smoothed
        self._last: tuple[float, float] | None = None

    @property
    def calm(self) -> bool:
        return not (self._lean or self._rate or self.agitation or self._speed or self._spin)

    def nudge(self, push: float) -> None:
        self._rate += push

    def stir(self, agitation: float) -> None:
        self.agitation = max(self.agitation, min(agitation, 1.0))

    def follow(self, seconds: float, x: float, angle: float, settings: Mapping[str, Any]) -> None:
        """Let time pass, at the end of which the vessel is at `x` and turned by `angle`."""
        (last_x, last_angle), self._last = self._last or (x, angle), (x, angle)
        if seconds <= 0 or (self.calm and (x, angle) == (last_x, last_angle)):
            return
        blend = 1 - math.exp(-seconds / max(settings["sloshSmoothing"], 1e-3))
        gain = blend * ((x - last_x) / seconds - self._speed)
        self._speed += gain
        self._spin += blend * ((angle - last_angle) / seconds - self._spin)
        pull = -0.012 * settings["sloshResponse"] * gain / seconds + 0.08 * settings["sloshSpin"] * self._spin
        steps = math.ceil(seconds / _STEP)
        for _ in range(steps):
            force = settings["sloshStiffness"] * (pull - self._lean) - settings["sloshDamping"] * self._rate
            self._rate += force * seconds / steps
            self._lean += self._rate * seconds / steps
        most = math.tan(math.radians(settings["sloshMaxTilt"]))
        self.slope = most * math.tanh(self._lean / most) if most else 0.0
        self.agitation *= math.exp(-settings["settle"] * seconds)
        self.stir(0.3 * settings["ripples"] * (abs(self._rate) - 0.4))
        if max(abs(self._lean), abs(self._rate) / 6, self.agitation / 3, abs(self._speed), abs(self._spin)) < 0.006:
            self.slope = self.agitation = self._lean = self._rate = self._speed = self._spin = 0.0
