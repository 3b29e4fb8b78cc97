"""Solving time, and how long a cancelled search takes to stop."""

import contextlib
import itertools
import random
import statistics
import time

from boards import SORT, deal

from pourwright.solver.analysis import solve
from pourwright.solver.budget import Budget, Cancelled


def longest_wait(puzzle, seconds):
    """The longest gap between looks at the meter, counting the last one until the search has returned."""
    looks = []

    def watch(_share):
        looks.append(time.perf_counter())
        if looks[-1] - looks[0] > seconds:
            raise Cancelled

    with contextlib.suppress(Cancelled):
        solve(SORT, puzzle, Budget(nodes=40_000_000), watch)
    looks.append(time.perf_counter())
    return max(later - earlier for earlier, later in itertools.pairwise(looks)) * 1e3


def measure():
    rng = random.Random(1)
    for mode, name in (("run", "water"), ("single", "balls")):
        for colours, count in ((12, 200), (20, 30)):
            times = [solve(SORT, deal(rng, colours, mode=mode), Budget()).ms for _ in range(count)]
            yield (f"Verdict, {name}, {colours} colours, median of {count}", f"{statistics.median(times):.1f} ms")
    hard = (deal(rng, 30, 4, mode="single"), deal(rng, 500, 100), deal(rng, 60, 3), deal(rng, 4, 2, capacity=400))
    yield ("Longest wait for a cancel, over 4 searches of up to 8 s", f"{max(longest_wait(p, 8) for p in hard):.0f} ms")
