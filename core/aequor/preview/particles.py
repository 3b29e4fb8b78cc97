"""The small things that fly about in a move: spray, chips of stone, dust, and a win's sparkles and petals."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ...preview.vessel import Floats

MOTE = 6  # columns: x, height, radius, angle, opacity, kind

Origin = tuple[float, float, float]  # a time, an x and a height


class Kind(IntEnum):
    """In the order of the shader's."""

    SPRAY = 0
    CHIP = 1
    DUST = 2
    SPARKLE = 3
    PETAL = 4
    DOT = 5
    GOLD_DOT = 6


class Burst(NamedTuple):
    kind: Kind
    motes: int
    life: float
    radius: float
    spread: float  # these three are cells in a life: sideways, upwards, and downwards ever faster
    rise: float
    sink: float


SPLASH = Burst(Kind.SPRAY, 6, 0.36, 0.11, 0.9, 3.0, 2.9)
CHIPS = Burst(Kind.CHIP, 9, 0.62, 0.4, 2.6, 6.0, 6.0)
DUST = Burst(Kind.DUST, 3, 0.55, 0.7, 0.7, 0.8, 0)
STRIKE = Burst(Kind.SPARKLE, 4, 0.2, 0.5, 1.0, 0.8, 0)
SPARKLES = Burst(Kind.SPARKLE, 7, 0.7, 0.42, 1.7, 2.0, 0.2)
PETALS = Burst(Kind.PETAL, 7, 0.75, 0.24, 2.0, 4.2, 2.6)


class Motes:
    def __init__(self, bursts: Iterable[tuple[Burst, Sequence[Origin]]]) -> None:
        self._motes = np.vstack([_thrown(burst, origins) for burst, origins in bursts])
        self.ends = float(self._motes[:, :2].sum(axis=1).max(initial=0))

    def at(self, time: float) -> Floats:
        ages = (time - self._motes[:, 0]) / self._motes[:, 1]
        alive = (ages > 0) & (ages < 1)
        age, (x, y, across, up, sink, radius, kind) = ages[alive], self._motes[alive, 2:].T
        swell = np.select([kind == Kind.SPARKLE, kind == Kind.DUST], [np.sin(np.pi * age), 0.5 + age], 1 - age**2 / 2)
        opacity = np.where(kind == Kind.DUST, 1 - age, np.minimum(4 * (1 - age), 1))
        angle = np.where(kind == Kind.SPARKLE, 0, 9 * up - 4 * across * age)
        return np.stack([x + across * age, y + (up - sink * age) * age, radius * swell, angle, opacity, kind], axis=1)


def _thrown(burst: Burst, origins: Sequence[Origin]) -> Floats:
    """In a fan, irregularly, and the same every time."""
    born, x, y = np.repeat(np.reshape(origins, (-1, 3)), burst.motes, axis=0).T
    number = np.arange(len(x))
    fan = 2 * (number % burst.motes + 0.618 * number % 1) / burst.motes - 1
    luck, each = 0.55 + 0.45 * (0.7549 * number % 1), np.ones(len(x))
    lift = luck * (1 - 0.35 * fan**2)
    flight = fan * burst.spread * luck, burst.rise * lift, burst.sink * lift
    life, radius = burst.life * (0.6 + 0.4 * luck), burst.radius * (1.55 - luck)
    return np.stack([born, life, x + 0.3 * fan, y, *flight, radius, burst.kind * each], axis=1, dtype=float)
