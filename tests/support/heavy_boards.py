"""Legal boards on which one position costs far more than usual."""

import random
from dataclasses import replace

from boards import deal, level

from pourwright import Profile
from pourwright.core.aequor.level import Chamber
from pourwright.core.game.editing import Spot
from pourwright.core.rinse.level import RinseLevel
from pourwright.core.rinse.problems import sealed_grime
from pourwright.core.sort.blockers.gates import Blocks, Gate, Trigger


def _wall(*rows):
    """Under a row of air, and with no grime that is plainly out of reach."""
    cells = [list(row) for row in ("." * len(rows[0]), *rows)]
    for x, y in sealed_grime(["".join(row) for row in cells]):
        cells[y][x] = "#"
    return RinseLevel(tuple(map("".join, cells)), 999)


def scattered_wall(cells, side=60):
    """Each cell is drawn from `cells`, in every other row."""
    rng = random.Random(1)
    rows = ["".join(rng.choices(cells, k=side)) for _ in range(side - 1)]
    return _wall(*(row if y % 2 else "." * side for y, row in enumerate(rows)))


def winding_wall(side=60):
    """Every drop runs the whole length of every shelf."""
    shelves = ("2" * (side - 2) + ".2", "2." + "2" * (side - 2))
    rows = [shelves[y // 2 % 2] if y % 2 else "2" + "." * (side - 2) + "2" for y in range(side - 1)]
    return _wall("m" + "." * (side - 1), *rows[1:])


def flooded_wall(side=60):
    """A lake on a plug of mud, over winding shelves."""
    lake = ["1" + "~" * (side - 2) + "1"] * (side // 2)
    rows = ["." * side, "1" + "." * (side - 2) + "1", *lake, "1m" + "1" * (side - 2), "1" + "." * (side - 2) + "1"]
    return _wall(*rows[1:], *winding_wall(side).rows[3 : side - len(rows) + 3])


def lake_chamber(side=100):
    """A deep lake on an uneven floor, so that every cut settles all of it again."""
    rng = random.Random(1)
    stone = (side, *(rng.randint(1, 9) for _ in range(side - 2)), side)
    water = (0, *(side - 10 - each for each in stone[1:-1]), 0)
    return Chamber(side, stone, water, (Spot(side // 2, side // 2),), 999, 999)


def comb_chamber(side=100):
    """A seed in each of many narrow basins, some dry and some drowned."""
    rng = random.Random(1)
    stone = tuple(rng.randint(1, 9) if x % 2 and x < side - 1 else side - 10 + x % 7 for x in range(side))
    water = tuple(rng.randint(0, side // 2) if each < 10 else 0 for each in stone)
    seeds = tuple(Spot(x, side // 4) for x, each in enumerate(stone) if each < 10)
    return Chamber(side, stone, water, seeds, 999, 999)


def few_colours(tubes, capacity, colours, empty, **rules):
    units = [1 + tube % colours for tube in range(tubes) for _ in range(capacity)]
    random.Random(1).shuffle(units)
    full = [units[start : start + capacity] for start in range(0, len(units), capacity)]
    return level(*full, *[""] * empty, capacity=capacity, **rules)


def dealt(colours, empty, capacity=4, **rules):
    return deal(random.Random(1), colours, empty, capacity, **rules)


def gated(puzzle):
    return puzzle.with_tube(0, replace(puzzle.tubes[0], gate=Gate(Blocks.OUT, Trigger.COMPLETED, 1)))


def hidden(puzzle):
    return puzzle.with_tubes([replace(tube, hidden=tuple(range(len(tube.units) - 1))) for tube in puzzle.tubes])


def slow_profile(passes):
    def ponders(board, source, target):
        total = source
        for turn in range(passes):
            total = (total * 31 + turn) % 1_000_003
        return total >= 0

    return Profile("slow", allow=[ponders], reads_positions=False)
