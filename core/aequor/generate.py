"""Random chambers that are likely to take a given number of moves."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..game.editing import Knob, Spot
from ..runtime.rng import Rng
from . import flow
from .level import Chamber, floors

SHAPE_KNOBS = (
    Knob("basins", "Basins", 3, 1, 10),
    Knob("seeds", "Seeds", 3, 1, 10, hint="One to a basin, so no more than there are basins."),
    Knob("drowned", "Drowned seeds", 1, 0, 10, hint="Those that start under water, and so need a chisel."),
)

_HEIGHT = 10
_ATTEMPTS = 300


def random_chamber(knobs: Mapping[str, Any], moves: int, rng: Rng) -> Chamber:
    """The first chamber whose estimated move count is right, or else the nearest. That count is its budget."""
    best, least = None, 0
    for _ in range(_ATTEMPTS):
        chamber = _filled(_terrain(knobs["basins"], rng), knobs["seeds"], knobs["drowned"], rng)
        if (miss := abs(chamber.jars + chamber.chisels - moves)) < least or best is None:
            best, least = chamber, miss
        if not miss:
            break
    assert best
    return best


def _terrain(basins: int, rng: Rng) -> tuple[int, ...]:
    """Flat floors between walls one column wide."""
    levels, stone = [rng.between(1, 4) for _ in range(basins)], []
    for number, floor in enumerate(levels):
        wall = max(floor, levels[number - 1]) + rng.between(2, 4) if number else floor + rng.between(3, 5)
        stone += [wall, *[floor] * rng.between(2, 5)]
    return (*stone, levels[-1] + rng.between(3, 5))


def _filled(stone: tuple[int, ...], seeds: int, drowned: int, rng: Rng) -> Chamber:
    """Add water and seeds, with a chisel for each course over a seed, and a jar for every four measures lacking."""
    rng.shuffle(basins := floors(stone))
    water, planted, lacking, cuts = [0] * len(stone), [], 0, 0
    for number, basin in enumerate(basins):
        floor = stone[basin.start]
        depth = min(stone[basin.start - 1], stone[basin.stop]) - floor
        if number < min(drowned, seeds):
            courses = depth if rng.below(3) else rng.between(2, depth)
            mark = courses - (3 if courses > 2 and not rng.below(4) else 2)
            cuts += courses - 1 - mark
        elif number < seeds:
            mark = rng.below(depth)
            courses = rng.between(0, min(mark, depth // 2))
            lacking += (mark - courses) * len(basin) + 1
        else:
            mark, courses = None, depth if rng.below(3) == 0 else rng.between(0, depth // 2)
        water[basin.start : basin.stop] = [courses] * len(basin)
        if mark is not None:
            planted.append(Spot(rng.pick(basin), floor + mark))
    chamber = Chamber(_HEIGHT, stone, tuple(water), tuple(sorted(planted)), 0, cuts)
    return replace(chamber, jars=-(-lacking // flow.JAR))
