"""Aequor chambers for tests."""

from oracles import aequor_oracle as oracle

from pourwright.core.aequor.level import Chamber, Move, ToolKind
from pourwright.core.game.editing import Spot
from pourwright.core.game.registry import GAMES

AEQUOR = GAMES["aequor"]


def well(stone, water="", seeds=(), jars=3, chisels=1, height=6):
    """Stone and water are strings of one digit for each column."""
    amounts = tuple(map(int, water or "0" * len(stone)))
    return Chamber(height, tuple(map(int, stone)), amounts, tuple(Spot(*seed) for seed in seeds), jars, chisels)


def jar(column):
    return Move(ToolKind.JAR, column)


def chisel(column):
    return Move(ToolKind.CHISEL, column)


def rough(rng, widest=8, height=6, jars=2, chisels=2):
    """Valid, with any stone at all, and most often a wall at each end."""
    stone = [rng.randint(0, height - 2) for _ in range(rng.randint(1, widest))]
    if rng.random() < 0.85:
        stone = [rng.randint(height - 2, height), *stone, rng.randint(height - 2, height)]
    stone, water = oracle.rain((stone, [0] * len(stone)), rng.choices(range(len(stone)), k=rng.randint(0, 14)))
    room = [column for column in range(len(stone)) if stone[column] < height - 1]
    columns = rng.sample(room, min(len(room), rng.randint(1, 2)))
    seeds = tuple(Spot(column, stone[column] + rng.randint(0, 1)) for column in columns)
    return Chamber(height, stone, water, seeds, jars, chisels)


def state(chamber):
    return chamber.stone, chamber.water


# The wall must be cut first, while there is water to cross it. Then the floor.
DROWNED = well("622251116", "033300000", [(2, 2), (6, 1)], 0, 2)
