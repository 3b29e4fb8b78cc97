"""The pours that the search leaves out never cost it a move.

One breadth-first search over every position of a small board gives the truth for them all, so each is a test.
"""

import random
from collections import Counter, defaultdict
from itertools import groupby

import pytest
from boards import SORT, board, deal, level, ragged
from oracles import sort_oracle as oracle

from pourwright.solver.analysis import solve
from pourwright.solver.search.budget import Budget
from pourwright.solver.sort.standard.opening import open_level
from pourwright.solver.sort.standard.workspace import workspace_for


def distances(start, capacity, mode):
    """Every position that play can reach, with its fewest moves to a win, or None."""
    parents, waiting, seen = defaultdict(list), [start], {start}
    while waiting:
        state = waiting.pop()
        for child in {tuple(sorted(oracle.pour(state, *move))) for move in oracle.moves(state, capacity, mode)}:
            parents[child].append(state)
            waiting += [child] * (child not in seen)
            seen.add(child)
    found, layer, depth = {}, {state for state in seen if oracle.won(state, capacity)}, 0
    while layer:
        found |= dict.fromkeys(layer, depth)
        layer, depth = {parent for state in layer for parent in parents[state] if parent not in found}, depth + 1
    return {state: found.get(state) for state in sorted(seen)}


def doubled(rng, mode):
    """A deal in which one colour fills two tubes."""
    puzzle = deal(rng, 4, rng.choice([1, 2]), rng.choice([3, 4]))
    return level(*[[min(unit, 3) for unit in tube] for tube in board(puzzle)], capacity=puzzle.capacity, mode=mode)


KINDS = {
    "ragged": lambda rng, mode: ragged(rng, mode=mode),
    "doubled": doubled,
    "tall": lambda rng, mode: deal(rng, 3, rng.choice([1, 2]), rng.choice([5, 6]), mode=mode),
    "wide": lambda rng, mode: deal(rng, rng.choice([5, 6]), 1, rng.choice([3, 4]), mode=mode),
}


@pytest.mark.parametrize("mode", ["run", "single"])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_the_search_equals_breadth_first_search_from_thousands_of_positions(kind, mode):
    rng, seen = random.Random(kind + mode), Counter()
    while seen[True] < 1000:
        puzzle = KINDS[kind](rng, mode)
        truth = list(distances(tuple(sorted(board(puzzle))), puzzle.capacity, mode).items())
        for state, moves in rng.sample(truth, min(120, len(truth))):
            position = level(*rng.sample(state, len(state)), capacity=puzzle.capacity, mode=mode)
            verdict = solve(SORT, position, Budget())
            assert (verdict.final, len(verdict.plan) if verdict.solvable else None) == (True, moves), position
            seen[verdict.solvable] += 1
    assert seen[False]


def plain_bound(state, capacity, mode):
    """A move for all that lies above bottom runs, and for each colour's shortest bottom runs beyond its tubes."""
    runs = [[(colour, len(list(run)) if mode == "single" else 1) for colour, run in groupby(tube)] for tube in state]
    bound = sum(moves for tube in runs for _, moves in tube[1:])
    for colour, units in Counter(sum(state, ())).items():
        bottoms = sorted((tube[0][1] for tube in runs if tube and tube[0][0] == colour), reverse=True)
        bound += sum(bottoms[units // capacity :])
    return bound


@pytest.mark.parametrize("mode", ["run", "single"])
def test_the_bound_never_exceeds_the_distance(mode):
    rng, seen = random.Random(mode), Counter()
    for _ in range(25):
        puzzle = ragged(rng, mode=mode)
        for state, moves in distances(tuple(sorted(board(puzzle))), puzzle.capacity, mode).items():
            space = workspace_for(level(*state, capacity=puzzle.capacity, mode=mode))
            bound = open_level(space.arrays, space.states, 0, 0, 0)[3]
            space.release()
            assert bound == plain_bound(state, puzzle.capacity, mode)
            assert moves is None or bound <= moves
            seen[bound == moves] += 1
    assert min(seen[True], seen[False]) > 50
