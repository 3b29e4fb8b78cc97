"""The fairness of mystery levels: its time, its figures, and how near the player comes to the best possible."""

import random
import statistics
import time
import warnings

from boards import SORT, deal
from oracles import fairness_oracle as oracle
from special import blocked
from specials import COIN_TOSS, decoded

import pourwright
from pourwright.solver.analysis import estimate_fairness, solve
from pourwright.solver.search.budget import Budget, Trial


def mystery(rng, colours, hidden, empty=2, capacity=4, **rules):
    level = SORT.codec.encode(deal(rng, colours, empty, capacity, **rules))
    for index, slot in rng.sample([(i, slot) for i in range(colours) for slot in range(capacity - 1)], hidden):
        level["locations"][index].setdefault("hidden", []).append(slot)
    return level


def timed(puzzle, games=100):
    verdict, began = solve(SORT, puzzle, Budget()), time.thread_time()
    return estimate_fairness(SORT, puzzle, verdict, Budget(), Trial(games=games)), time.thread_time() - began


def summary(puzzles):
    found, times = zip(*(pair for pair in map(timed, puzzles) if pair[0]), strict=True)
    known = [each for each in found if each.games]
    games, mean = statistics.median(each.games for each in known), statistics.mean(each.percent for each in known)
    speed = f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s"
    return f"{speed}; {len(known)} of {len(found)} estimated, median {games:.0f} games, mean fairness {mean:.0f}%"


def measure():
    rng = random.Random(1)
    timed(decoded(COIN_TOSS))
    for name, hidden, mode in (("water, 40%", 12, "run"), ("balls, 40%", 12, "single"), ("water, 100%", 30, "run")):
        levels = [decoded(mystery(rng, 10, hidden, mode=mode, boosters=1)) for _ in range(30)]
        yield f"Fairness of 10-colour {name} hidden", summary(levels)
    yield "The same with 40% hidden and two gates", summary([blocked(rng, "run") for _ in range(15)])
    won = possible = winnable = 0
    for level in (mystery(rng, 4, 4, 1, 3) for _ in range(60)):
        found = list(filter(None, (timed(decoded(world), 10)[0] for world in oracle.worlds(level))))
        won += sum(each.percent for each in found) / 100
        possible, winnable = possible + oracle.most_wins(level), winnable + len(found)
    yield f"Of {winnable} winnable worlds of 60 small views, the player wins", f"{won:.1f}; expectimax {possible}"
    pourwright.generate({"tiers": [{"levels": 1, "hiddenPercent": 40}]})  # so that compiling is not timed
    for least in (0, 90):
        tier = {"levels": 20, "colorsFrom": 6, "colorsTo": 10, "hiddenPercent": 40, "minFairness": least}
        with warnings.catch_warnings(record=True):
            began, pack = time.process_time(), pourwright.generate({"tiers": [tier]}, jobs=1)
        took = time.process_time() - began
        fair = sum(pourwright.analyze(level).fairness["percent"] >= 90 for level in pack.levels)
        yield f"20 levels of 6–10 colours, 40% hidden, minFairness {least}", f"{fair} at 90% or more, {took:.1f} s"
