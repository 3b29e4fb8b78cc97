"""All that the painter needs for one moment. x is in columns and heights are in rows."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...preview.vessel import Floats
from ..level import Chamber, SeedState, ToolKind, run_of
from .particles import PARTICLE_COLUMNS
from .water import surface

TRAIL = 4  # points along a moving measure, from its head
COLUMN, ROW, OPEN, DROWNED, MARK_FROM, MARK_TO = range(6)  # a seed's numbers in `AequorScene.seeds`


class ToolPose(NamedTuple):
    tool: ToolKind
    x: float
    y: float  # of a jar's mouth as it pours, or a chisel's edge
    opacity: float = 1.0
    swing: float = 0.0  # a jar pours at 1; a mallet strikes at 1, and is drawn back below 0
    golden: bool = False


@dataclass(frozen=True)
class AequorScene:
    stone: Floats
    tops: Floats
    line: Floats  # see `surface`
    seeds: Floats
    cracks: Floats  # from 0 to 1, for each column's top course
    measures: Floats = field(default_factory=lambda: np.zeros((0, TRAIL, 2)))
    sizes: Floats = field(default_factory=lambda: np.zeros(0))  # of the measures, from 0 to 1
    particles: Floats = field(default_factory=lambda: np.zeros((0, PARTICLE_COLUMNS)))
    pose: ToolPose | None = None
    celebration: float = 0.0  # how far a win's celebration has come, from 0 to 1


def seeds_of(chamber: Chamber) -> Floats:
    seeds = []
    for seed in chamber.seeds:
        state, run = chamber.seed_state(seed), run_of(chamber.stone, *seed)
        seeds.append((*seed, state is SeedState.OPEN, state is SeedState.DROWNED, run.start, run.stop))
    return np.array(seeds, float).reshape(-1, 6)


def at_rest(chamber: Chamber) -> AequorScene:
    stone, tops = np.array(chamber.stone, float), np.array(chamber.tops, float)
    return AequorScene(stone, tops, surface(stone, tops), seeds_of(chamber), np.zeros(chamber.width))
