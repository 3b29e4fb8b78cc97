"""The particle effects of a pour: spray, suds, silt, crumbs of mud and sparkles."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...game.editing import Spot
from ...preview.vessel import Floats
from .. import flow
from ..level import MUD, TILES, Board, DropMove
from .terrain import Changes

PARTICLE_COLUMNS = 6  # x, y, radius, angle, opacity, kind
_MOST_BURSTS = 400  # of one kind, in a pour


class PourEffect(IntEnum):
    """The values match the constants in rinse_particle.frag."""

    SPRAY = 0
    SUD = 1
    CRUMB = 2
    SPARKLE = 3
    DOT = 4
    RING = 5


class _Burst(NamedTuple):
    kind: PourEffect
    number: int
    life: float  # as a multiple of the style's time for a wash
    radius: float
    scatter: float  # how far from the burst's middle they start
    throw: float  # how far from it they fly
    rise: float  # these two are cells travelled in a lifetime: up, and down under gravity
    sink: float


_SPLASH = _Burst(PourEffect.SPRAY, 4, 1.0, 0.075, 0.2, 0.7, 1.5, 1.5)
_SUDS = _Burst(PourEffect.SUD, 2, 1.2, 0.13, 0.4, 0.15, 0.35, 0)
_SILT = _Burst(PourEffect.CRUMB, 4, 1.1, 0.06, 0.28, 0, 0, 0.5)
_CRUMBS = _Burst(PourEffect.CRUMB, 9, 1.4, 0.19, 0.3, 1.4, 1.1, 2.0)
_SPARKLES = _Burst(PourEffect.SPARKLE, 3, 1.4, 0.42, 0.3, 0.12, 0.12, 0)


def _landings(boards: Sequence[Board]) -> Iterator[tuple[int, Spot]]:
    """The tick and the cell of each clean drop whose fall was broken."""
    for number, (before, after) in enumerate(pairwise(boards)):
        if before.tick and after.tick:
            fell = {move.drop[:2] for move in before.tick.drop_moves if _falls_straight(move) and not move.drop.load}
            landed = (move for move in after.tick.drop_moves if move.source in fell and not _falls_straight(move))
            yield from ((number, move.source) for move in landed)


def _falls_straight(move: DropMove) -> bool:
    return move.capacity == flow.FALLING_CAPACITY and move.source.column == move.drop.x


class PourParticles:
    def __init__(self, boards: Sequence[Board], changes: Changes, times: Floats, wash: float) -> None:
        landed = np.array([(times[tick], x + 0.5, y + 0.8) for tick, (x, y) in _landings(boards)]).reshape(-1, 3)
        washed = np.stack([(times[changes.tick - 1] + times[changes.tick]) / 2, changes.x + 0.5, changes.y + 0.5], 1)
        tiles = np.isin(changes.code, list(TILES.encode()))
        bursts = (
            (_SPLASH, landed),
            (_SUDS, washed[tiles & (changes.by < 0)]),
            (_SILT, washed[tiles & (changes.by > 0)] - (0, 0, 0.9)),
            (_CRUMBS, washed[changes.code == ord(MUD)]),
            (_SPARKLES, washed[tiles & (changes.to == 0)] + (0.3 * wash, 0, 0)),
        )
        self._particles = np.vstack([_scattered(burst, places, wash) for burst, places in bursts])
        self.ends = float(self._particles[:, :2].sum(axis=1).max(initial=0))

    def at(self, time: float) -> Floats:
        born, life = self._particles[:, :2].T
        alive = (born < time) & (time < born + life)
        born, life, x, y, across, down, sink, radius, turn, kind = self._particles[alive].T
        age = (time - born) / life
        swell = np.where(np.isin(kind, (PourEffect.SPARKLE, PourEffect.SUD)), np.sin(np.pi * age), 1 - 0.6 * age**2)
        angle = np.where(kind == PourEffect.CRUMB, turn + 4 * across * age, 0.7 * (age - 0.5))
        place = x + across * age, y + (down + sink * age) * age
        return np.stack([*place, radius * swell, angle, np.minimum(4 * (1 - age), 1), kind], axis=1)


def _scattered(burst: _Burst, places: Floats, wash: float) -> Floats:
    """A burst's particles at each place, spread irregularly but the same way every time."""
    born, x, y = np.repeat(places[:: len(places) // _MOST_BURSTS + 1], burst.number, axis=0).T
    number = np.arange(len(x))
    turn, jitter = 2.39996 * number + x, 0.5 + 0.5 * (0.7549 * number % 1)
    across, down, each = np.cos(turn) * jitter, np.sin(turn) * jitter, np.ones(len(x))
    start = x + across * burst.scatter, y + down * burst.scatter
    flight = across * burst.throw, down * burst.throw - burst.rise, each * burst.sink
    life = wash * burst.life * (0.6 + 0.4 * jitter)
    return np.stack([born, life, *start, *flight, burst.radius * jitter, turn, each * burst.kind], axis=1, dtype=float)
