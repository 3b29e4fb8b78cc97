"""Marking a position, following its fatal moves to their end, and counting them along a solution."""

import random
import statistics
import time

from boards import SORT, deal

from pourwright.app.traps.traps_controller import BUDGET
from pourwright.core.formats.json.pack_reading import read_pack
from pourwright.core.game.registry import GAMES
from pourwright.resources import FOLDER
from pourwright.solver.analysis import solve
from pourwright.solver.traps import TrapFinder, route


def timed(times, work, *arguments):
    began = time.perf_counter()
    result = work(*arguments)
    times.append((time.perf_counter() - began) * 1e3)
    return result


def spread(times):
    return f"{statistics.median(times):.0f} / {statistics.quantiles(times, n=20)[-1]:.0f} / {max(times):.0f} ms"


def survey(game, puzzles):
    marking, following, counting, exact = [], [], [], 0
    for puzzle in puzzles:
        start, plan = game.rules.start(puzzle), solve(game, puzzle, BUDGET).plan
        timed(counting, TrapFinder(game, BUDGET).risks, start, plan)
        for position in route(game, start, plan)[:-1]:
            found = timed(marking, TrapFinder(game, BUDGET).marks, position)
            exact += found.exact
            if found.risk.fatal:
                timed(following, TrapFinder(game, BUDGET).with_dead_ends, position, found)
    return " | ".join([f"{exact:,} of {len(marking):,}", *map(spread, (marking, following, counting))])


def measure():
    rng = random.Random(1)
    for mode, name in (("run", "Water"), ("single", "Balls")):
        yield f"{name}, 30 deals of 12 colours", survey(SORT, [deal(rng, 12, mode=mode, boosters=1) for _ in range(30)])
    for key in ("rinse", "aequor"):
        levels = read_pack(FOLDER / "packs" / f"{key}.json").pack.levels
        yield f"{GAMES[key].label}, the demo's 30 levels", survey(GAMES[key], [level.puzzle for level in levels])
