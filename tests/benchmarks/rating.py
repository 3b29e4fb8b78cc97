"""How scores spread with the colour count, and how far another seed moves them."""

import random
import statistics
from dataclasses import replace

from boards import SORT, deal

from pourwright.core.curve.difficulty import scored
from pourwright.core.curve.model import make_curve
from pourwright.solver.analysis import rate, solve
from pourwright.solver.generate.generating import GenerationRequest, generate
from pourwright.solver.search.budget import Budget, Sampling
from pourwright.solver.search.threads import core_count, in_order


def two_scores(puzzle, _watch):
    verdict = solve(SORT, puzzle, Budget())
    ratings = (rate(SORT, puzzle, verdict, Budget(), Sampling(seed=seed)).facts for seed in (0, 1))
    return [scored(SORT, facts, {})["score"] for facts in ratings if facts]


def scores(puzzles):
    return [pair for pair in in_order(two_scores, puzzles, core_count()) if len(pair) == 2]


def steadiness(pairs):
    return f"{statistics.mean(abs(one - other) <= 2 for one, other in pairs):.1%} of {len(pairs)}"


def measure():
    rng = random.Random(1)
    for mode, name in (("run", "water"), ("single", "balls")):
        everything = []
        for colours in (3, 5, 7, 10, 12, 14, 16):
            everything += (pairs := scores([deal(rng, colours, mode=mode) for _ in range(100)]))
            low, *_, high = tenths = statistics.quantiles([first for first, _ in pairs], n=10)
            yield f"{colours} colours, {name}", f"{low:.0f} / {tenths[4]:.0f} / {high:.0f} | {steadiness(pairs)}"
        yield f"All those, {name}", f"| {steadiness(everything)}"
        curve = make_curve(SORT.scoring.tier_knobs, [{"levels": 300, "colorsFrom": 4, "colorsTo": 14, "mode": mode}])
        slots = list(replace(curve, targets=tuple(20 + i / 6 for i in range(300))).slots())
        made = generate(GenerationRequest(SORT, slots, 1, {}), core_count())
        yield f"Generated for 20 to 70, {name}", f"| {steadiness(scores([each.level.puzzle for each in made]))}"
