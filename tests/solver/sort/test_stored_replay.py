import random
from collections import Counter
from dataclasses import replace

from boards import SORT, ragged

from pourwright.core.pack.model import Level
from pourwright.core.sort.level import Tube
from pourwright.solver import analysis
from pourwright.solver.registry import strategy_of
from pourwright.solver.search.budget import Budget


def recoloured(puzzle, colour):
    old = max(puzzle.counts())
    return puzzle.with_tubes([Tube(tuple(colour if unit == old else unit for unit in t.units)) for t in puzzle.tubes])


def test_the_quick_replay_accepts_just_what_validity_and_the_rules_accept():
    rng, seen = random.Random(1), Counter()
    for _ in range(200):
        puzzle = ragged(rng, mode=rng.choice(["run", "single"]), boosters=rng.randrange(2))
        if not (plan := analysis.solve(SORT, puzzle, Budget()).plan):
            continue
        last = plan[-1]
        plans = plan, plan[:-1], plan[::-1], (*plan, last), (*plan[:-1], last._replace(quantity=last.quantity + 1))
        puzzles = (
            *(recoloured(puzzle, colour) for colour in (0, -1, 9, 65_536)),
            *(replace(puzzle, capacity=puzzle.capacity + step) for step in (-1, 1)),
            replace(puzzle, boosters=-1),
            puzzle.with_tubes([*puzzle.tubes, Tube((8,) * puzzle.capacity + (9,))]),
        )
        for board, moves in [*((puzzle, each) for each in plans if each), *((each, plan) for each in puzzles)]:
            wins = analysis.stored_cost(SORT, Level("a", board, solution=moves)) == (0, len(moves))
            assert strategy_of(SORT).wins_unaided(board, moves) == wins
            seen[wins] += 1
    assert min(seen[True], seen[False]) > 100
