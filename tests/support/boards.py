"""Sort levels for tests."""

import json

from oracles import sort_oracle

from pourwright.core.game.registry import GAMES
from pourwright.core.sort.level import Mode, SortLevel, Tube

SORT = GAMES["sort"]


def level(*tubes, capacity=4, mode="run", boosters=0):
    """A tube is a sequence of ids, or a string of one-digit ids."""
    return SortLevel(capacity, Mode(mode), tuple(Tube(tuple(map(int, tube))) for tube in tubes), boosters)


def board(puzzle):
    return tuple(tube.units for tube in puzzle.tubes)


def digits(puzzle):
    return ["".join(map(str, tube.units)) for tube in puzzle.tubes]


def deal(rng, colours, empty=2, capacity=4, **rules):
    units = [colour for colour in range(1, colours + 1) for _ in range(capacity)]
    rng.shuffle(units)
    full = [units[i : i + capacity] for i in range(0, len(units), capacity)]
    return level(*full, *[""] * empty, capacity=capacity, **rules)


def ragged(rng, **rules):
    """Small, with part-filled tubes, and often a colour that fills two tubes."""
    capacity = rng.randint(2, 4)
    fills = rng.randint(2, 5 if capacity < 4 else 3)
    units = [colour for colour in rng.choices([1, 2, 3, 7, 300, 65535], k=fills) for _ in range(capacity)]
    rng.shuffle(units)
    tubes = [[] for _ in range(fills + rng.choice([0, 1, 1, 1, 2]))]
    for unit in units:
        roomy = [tube for tube in tubes if len(tube) < capacity]
        (roomy[0] if rng.random() < 0.5 else rng.choice(roomy)).append(unit)
    return level(*tubes, capacity=capacity, **rules)


def wins(puzzle, verdict):
    return sort_oracle.wins(board(puzzle) + ((),) * verdict.boosters, verdict.plan, puzzle.capacity, puzzle.mode)


def write_levels(path, *levels, **keys):
    """A level is a puzzle, or a pair of a puzzle and more keys."""
    pairs = [item if isinstance(item, tuple) else (item, {}) for item in levels]
    path.write_text(json.dumps({**keys, "levels": [SORT.codec.encode(puzzle) | more for puzzle, more in pairs]}))
    return path


def plan(*moves):
    return [dict(zip(("source", "target", "quantity"), move, strict=True)) for move in moves]


EASY = level("1212", "2121", "", "", boosters=1)  # 7 moves
TINY = level("12", "21", "", capacity=2)
TINY_PLAN = plan((0, 2, 1), (1, 0, 1), (1, 2, 1))
STUCK = level("12", "21", capacity=2)
NEEDS_BOOSTER = level("12", "21", capacity=2, boosters=1)
