"""The processor time of each kind of analysis on the costliest boards, with the default budget."""

import time

import heavy_boards as boards
from boards import SORT

import pourwright
from pourwright.core.game.registry import GAMES
from pourwright.solver import analysis
from pourwright.solver.analysis import estimate_fairness
from pourwright.solver.search.budget import Budget, Sampling, Trial
from pourwright.solver.traps import TrapFinder

RINSE, AEQUOR = GAMES["rinse"], GAMES["aequor"]


def slow(passes):
    pourwright.register(boards.slow_profile(passes))
    return SORT.profiles.under("slow")


CASES = {
    "Rinse 60x60, scattered grime": lambda: (RINSE, boards.scattered_wall("......1119m")),
    "Rinse 60x60, trays and mud": lambda: (RINSE, boards.scattered_wall("..tttm5")),
    "Rinse 60x60, winding shelves": lambda: (RINSE, boards.winding_wall()),
    "Rinse 60x60, a flood": lambda: (RINSE, boards.flooded_wall()),
    "Aequor 100x100, a lake": lambda: (AEQUOR, boards.lake_chamber()),
    "Aequor 100x100, 49 seeds": lambda: (AEQUOR, boards.comb_chamber()),
    "Water, 58 colours of 16": lambda: (SORT, boards.dealt(58, 1, 16, boosters=99)),
    "Balls, 50 tubes of 24 in 5 colours": lambda: (SORT, boards.few_colours(50, 24, 5, 8, mode="single")),
    "Water, 1,000 colours": lambda: (SORT, boards.dealt(1000, 400)),
    "Water, 3,000 colours and extra tubes": lambda: (SORT, boards.dealt(3000, 0, boosters=4000)),
    "Balls, 4,000 tubes of 2 colours": lambda: (SORT, boards.few_colours(4000, 12, 2, 90, mode="single")),
    "Water, 4,000 tubes of 256": lambda: (SORT, boards.few_colours(4000, 256, 4, 90)),
    "Water, 4 tubes of 20,000": lambda: (SORT, boards.dealt(4, 4, 20_000)),
    "A gate, 40 colours": lambda: (SORT, boards.gated(boards.dealt(40, 5, mode="single"))),
    "A gate, 400 colours": lambda: (SORT, boards.gated(boards.dealt(400, 100))),
    "A gate, 4,000 tubes": lambda: (SORT, boards.gated(boards.few_colours(4000, 4, 2, 90, mode="single"))),
    "A gate, 50 colours, hidden": lambda: (SORT, boards.hidden(boards.gated(boards.dealt(50, 12)))),
    "A rule of 300 passes, 20 colours": lambda: (slow(300), boards.dealt(20, 3, mode="single")),
    "A rule of 500,000 passes, 12 colours": lambda: (slow(500_000), boards.dealt(12, 2)),
}


def timed(work, *arguments):
    """With the longest time between two calls of the watcher."""
    times = [time.thread_time()]
    result = work(*arguments, lambda _: times.append(time.thread_time()))
    times.append(time.thread_time())
    return result, f"{times[-1] - times[0]:.1f} s ({max(map(float.__sub__, times[1:], times)):.2f})"


def figures(name):
    game, puzzle = CASES[name]()
    analysis.strategy_of(game).prepare(game.rules.start(puzzle))
    verdict, solving = timed(analysis.solve, game, puzzle, Budget())
    yield f"{solving}, {verdict.status}: {verdict.reason}"
    if verdict.solvable:
        rated, rating = timed(analysis.rate, game, puzzle, verdict, Budget(), Sampling())
        yield f"{'rated' if rated.facts else 'not rated'} in {rating}"
        risks, surveying = timed(
            lambda watch: TrapFinder(game, Budget(), watch).risks(game.rules.start(puzzle), verdict.plan)
        )
        yield f"traps at {len(risks):,} of {len(verdict.plan):,} positions in {surveying}"
        fairness, playing = timed(estimate_fairness, game, puzzle, verdict, Budget(), Trial())
        if fairness:
            yield f"{fairness.games} games in {playing}"


def measure():
    for name in CASES:
        yield name, "; ".join(figures(name))
