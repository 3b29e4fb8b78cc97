"""The sort solver beside a C++ baseline, on boards past the baseline's reach, and when its budget ends."""

import contextlib
import itertools
import random
import statistics
import time
import tracemalloc

from baseline import OVER_BUDGET, UNSOLVABLE, baseline
from boards import EASY, SORT, deal

from pourwright.app.verdicts import LIVE_BUDGET
from pourwright.solver.analysis import solve
from pourwright.solver.search.budget import MAX_NODES, Budget, Cancelled

MODES = {"run": "water", "single": "balls"}
CLASSES = (12, 2, 4), (14, 2, 4), (20, 2, 4), (12, 2, 5), (10, 2, 6), (12, 3, 4)  # colours, empty tubes, capacity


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


def race(rng):
    for mode, count in (("run", 200), ("single", 40)):
        ratios = []
        for shape in CLASSES:
            puzzles = [deal(rng, *shape, mode=mode) for _ in range(count)]
            theirs, ours = baseline(puzzles), [solve(SORT, puzzle, Budget(nodes=20_000_000)) for puzzle in puzzles]
            for (length, _), verdict in zip(theirs, ours, strict=True):
                assert verdict.final
                assert length in (OVER_BUDGET, len(verdict.plan) if verdict.solvable else UNSOLVABLE)
            times = [ms for _, ms in theirs], [verdict.ms for verdict in ours]
            ratios.append(sum(times[0]) / sum(times[1]))
            spelt = " | ".join(f"{statistics.median(each):.2f} / {statistics.mean(each):.2f} ms" for each in times)
            yield f"{MODES[mode]}, {', '.join(map(str, shape))}", f"{spelt} | {ratios[-1]:.1f}"
        yield f"{MODES[mode]}, geometric mean", f"| | {statistics.geometric_mean(ratios):.1f}"


def beyond(rng):
    puzzles = [deal(rng, 20, 3, mode="single") for _ in range(20)]
    verdicts = [solve(SORT, puzzle, Budget(nodes=MAX_NODES, ms=10_000)) for puzzle in puzzles]
    proved = [verdict.ms / 1e3 for verdict in verdicts if verdict.shortest]
    times = f"in a median of {statistics.median(proved):.1f} s"
    yield "Of 20 ball deals of 20 colours and 3 empty tubes, proved shortest in 10 s", f"{len(proved)}, {times}"
    theirs = sum(length != OVER_BUDGET for length, _ in baseline(puzzles, 2_000_000))
    yield "By the baseline, in 2,000,000 states", theirs


def anytime(rng):
    for mode, name in MODES.items():
        puzzles = [deal(rng, 40, 4, mode=mode) for _ in range(10)]
        for label, budget in (("50 ms", Budget(ms=50)), ("the editor's budget", LIVE_BUDGET)):
            plans = [verdict for puzzle in puzzles if (verdict := solve(SORT, puzzle, budget)).solvable]
            moves = statistics.median(len(verdict.plan) for verdict in plans)
            least = statistics.median(verdict.lower_bound for verdict in plans)
            figure = f"{len(plans)} plans, the last after {max(verdict.ms for verdict in plans):.0f} ms"
            yield f"10 deals of 40 colours, {name}, {label}", f"{figure}; {moves:.0f} moves, at least {least:.0f}"


def bytes_a_state(puzzle):
    """At the peak, which is while the table moves to its largest room."""
    tracemalloc.start()
    nodes = solve(SORT, puzzle, Budget(nodes=100_000)).nodes
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / nodes if nodes == 100_000 else 0


def measure():
    solve(SORT, EASY, Budget())
    yield from race(rng := random.Random(1))
    yield from beyond(rng)
    yield from anytime(rng)
    most = max(bytes_a_state(deal(rng, 11, 3, capacity=6, mode="single")) for _ in range(10))
    yield "Memory for a stored position of 14 tubes of 6, at the peak", f"{most:.0f} bytes"
    hard = (deal(rng, 30, 4, mode="single"), deal(rng, 500, 100), deal(rng, 60, 3), deal(rng, 4, 2, capacity=400))
    yield ("Longest wait for a cancel, over 4 searches of up to 8 s", f"{max(longest_wait(p, 8) for p in hard):.0f} ms")
