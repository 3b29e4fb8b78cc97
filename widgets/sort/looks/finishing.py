"""What a finished vessel gets: a cork, a shine, and a burst of confetti in its colour."""

import math
from functools import cache

import numpy as np

from ....core.pack.style import rgb
from ....core.preview.vessel import Floats
from ....core.sort.preview.motions import SPARKLE
from ....core.sort.preview.show import TubeShow
from ....core.sort.preview.tubes import ShownTube
from ...preview.gl import Shader
from .framing import BasePainter, Uniforms

_CORK, _SHINE, _CONFETTI = Shader("flat", "cork"), Shader("flat", "shine"), Shader("confetti", "confetti")
_DROP = 1.0  # tube widths above the mouth, from which a cork falls
_PIECES, _SPARKS = 44, 10
_NEUTRAL = 0.85, 0.85, 0.9


def prize_colour(painter: BasePainter[TubeShow], tube: ShownTube) -> tuple[float, ...]:
    """Hidden units count towards a complete tube, but nothing shows their colour."""
    return _NEUTRAL if tube.veils or not tube.units else painter.colour(tube.units[0])


class Finishing(BasePainter[TubeShow]):
    def cork(self, tube: ShownTube, *, head: bool) -> None:
        """Its stem goes behind the near side of the glass, and its head in front."""
        if not tube.cork:
            return
        (left, right), eye = tube.vessel.walls(tube.vessel.height), self.camera.eye
        x, y = self.show.pose(tube).place((left + right) / 2 * tube.size, tube.vessel.height * tube.size)
        mouth, lifted = (right - left) / 2, 1 - tube.cork**2
        uniforms = self.facing(x, y + _DROP * lifted, tube.forward, tube.size, 0.5 * lifted**2) | {
            "box": (-mouth - 0.14, -0.3, mouth + 0.14, 0.4 + 0.8 * mouth),
            "colour": rgb(self.style["corkColor"]),
            "mouth": mouth,
            "squash": max(eye[1] - y, 0) / math.hypot(eye[0], eye[2]) if self.show.solid else 0,
            "opacity": min(4 * tube.cork, 1),
            "pixel": 1 / self.camera.scale,
        }
        if not head:
            uniforms["box"] = -mouth, -0.25 - 0.8 * mouth, mouth, 0.15
        self.gl.square(_CORK.given(HEAD=head), uniforms)

    def shine(self, tube: ShownTube, uniforms: Uniforms) -> None:
        """`uniforms` are the tube's own."""
        if (share := (SPARKLE - tube.sparkle) / 0.6) < 1:
            vessel = tube.vessel
            box = vessel.left.min() - 0.1, -0.2, vessel.right.max() + 0.1, vessel.height
            self.gl.square(_SHINE, uniforms | {"box": box, "at": (vessel.height + 2.2) * share - 0.8})

    def confetti(self, tube: ShownTube) -> None:
        """Scraps burst from the mouth as the cork lands, and sparks rise along the glass."""
        across, up, spin, pale = _dice()
        age, spark = max(SPARKLE - tube.sparkle - 0.2, 0), np.arange(_PIECES) < _SPARKS
        flown, fade = 1 - math.exp(-6 * age), min(tube.sparkle * 4, 1)
        x = (2 * across - 1) * 1.7 * flown + 0.1 * np.sin(9 * age + 20 * spin) * age
        y = (0.3 + 2.2 * up) * (1.1 - np.abs(across - 0.5)) * flown - (1.1 + 1.2 * spin) * age**2
        wide = np.full(_PIECES, 0.125 * min(12 * age, 1))
        high = 0.62 * wide * (0.2 + 0.8 * np.abs(np.cos(11 * age + 30 * up)))
        turn = 40 * across + age * (16 * spin - 8)
        life = np.clip((1 - tube.sparkle / SPARKLE) * 1.6 - 0.6 * spin, 0, 1)
        x[spark] = (np.sign(across - 0.5) * (0.4 + 0.45 * life))[spark]
        y[spark] = (tube.vessel.height * (0.9 * up - 0.9) + 0.6 * life)[spark]
        wide[spark] = high[spark] = (np.sin(np.pi * life) * (0.2 + 0.14 * pale))[spark]
        turn[spark] = life[spark]
        white = np.where(spark, 0.75, np.where(pale > 0.7, 0.55, 0))[:, None]
        tints = np.array(prize_colour(self, tube)) * (1 - white) + white
        tints = np.minimum(tints * (1 + 0.3 * spin[:, None]) + 0.06, 1)
        rows = np.column_stack([x, y, turn, wide, high, spark, tints, np.full(_PIECES, fade)])
        frame = self.facing(tube.foot[0], tube.top, 0, 1)
        self.gl.squares(_CONFETTI, frame, rows, "3f 3f 4f", "a_place", "a_size", "a_tint")


@cache
def _dice() -> Floats:
    """Four evenly scattered numbers from 0 to 1 for each piece."""
    return np.outer(np.sqrt([2, 3, 7, 13]), np.arange(1, _PIECES + 1)) % 1
