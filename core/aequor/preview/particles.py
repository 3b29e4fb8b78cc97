"""The particle effects of a move: spray, chips of stone, dust, and a win's sparkles and petals."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ...preview.vessel import Floats

PARTICLE_COLUMNS = 6  # x, height, radius, angle, opacity, kind

Origin = tuple[float, float, float]  # a time, an x and a height


class ToolEffect(IntEnum):
    """The values match the constants in aequor_particle.frag."""

    SPRAY = 0
    CHIP = 1
    DUST = 2
    SPARKLE = 3
    PETAL = 4
    DOT = 5
    GOLD_DOT = 6
    BEAD = 7  # in place of an angle, it has 1 for a measure and 0 for a gap


class Burst(NamedTuple):
    kind: ToolEffect
    number: int
    life: float
    radius: float
    spread: float  # these three are cells travelled in a lifetime: sideways, up, and down under gravity
    rise: float
    sink: float


SPLASH = Burst(ToolEffect.SPRAY, 6, 0.36, 0.11, 0.9, 3.0, 2.9)
CHIPS = Burst(ToolEffect.CHIP, 9, 0.62, 0.4, 2.6, 6.0, 6.0)
DUST = Burst(ToolEffect.DUST, 3, 0.55, 0.7, 0.7, 0.8, 0)
STRIKE = Burst(ToolEffect.SPARKLE, 4, 0.2, 0.5, 1.0, 0.8, 0)
SPARKLES = Burst(ToolEffect.SPARKLE, 7, 0.7, 0.42, 1.7, 2.0, 0.2)
PETALS = Burst(ToolEffect.PETAL, 7, 0.75, 0.24, 2.0, 4.2, 2.6)


class ToolParticles:
    def __init__(self, bursts: Iterable[tuple[Burst, Sequence[Origin]]]) -> None:
        self._particles = np.vstack([_thrown(burst, origins) for burst, origins in bursts])
        self.ends = float(self._particles[:, :2].sum(axis=1).max(initial=0))

    def at(self, time: float) -> Floats:
        ages = (time - self._particles[:, 0]) / self._particles[:, 1]
        alive = (ages > 0) & (ages < 1)
        age, (x, y, across, up, sink, radius, kind) = ages[alive], self._particles[alive, 2:].T
        dust, sparkle = kind == ToolEffect.DUST, kind == ToolEffect.SPARKLE
        swell = np.select([sparkle, dust], [np.sin(np.pi * age), 0.5 + age], 1 - age**2 / 2)
        opacity = np.where(dust, 1 - age, np.minimum(4 * (1 - age), 1))
        angle = np.where(sparkle, 0, 9 * up - 4 * across * age)
        return np.stack([x + across * age, y + (up - sink * age) * age, radius * swell, angle, opacity, kind], axis=1)


def _thrown(burst: Burst, origins: Sequence[Origin]) -> Floats:
    """A burst's particles at each origin, in a fan that is irregular but the same every time."""
    born, x, y = np.repeat(np.reshape(origins, (-1, 3)), burst.number, axis=0).T
    number = np.arange(len(x))
    fan = 2 * (number % burst.number + 0.618 * number % 1) / burst.number - 1
    jitter, each = 0.55 + 0.45 * (0.7549 * number % 1), np.ones(len(x))
    lift = jitter * (1 - 0.35 * fan**2)
    flight = fan * burst.spread * jitter, burst.rise * lift, burst.sink * lift
    life, radius = burst.life * (0.6 + 0.4 * jitter), burst.radius * (1.55 - jitter)
    return np.stack([born, life, x + 0.3 * fan, y, *flight, radius, burst.kind * each], axis=1, dtype=float)
