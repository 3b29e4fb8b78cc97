import json
import random
from collections import Counter
from pathlib import Path

import pytest
from boards import SORT, board, deal, level, ragged, wins
from oracles import sort_oracle as oracle

from pourwright.core.formats.json.pack_reading import decode_pack
from pourwright.core.game.verdict import Status
from pourwright.solver.analysis import solve
from pourwright.solver.search import states
from pourwright.solver.search.budget import Budget
from pourwright.solver.sort.standard import borders, shortest, workspace

CASES = (Path(__file__).parents[2] / "samples" / "proven-sort.jsonl").read_text().splitlines()


@pytest.mark.parametrize("case", [json.loads(line) for line in CASES], ids=lambda case: case["name"])
def test_levels_with_proven_answers(case):
    puzzle = decode_pack(case["level"], "case").pack.levels[0].puzzle
    verdict = solve(SORT, puzzle, Budget(nodes=20_000_000))
    if case["optimal"] is None:
        assert verdict.status == case.get("status", "unsolvable")
        assert verdict.reason
    else:
        assert (len(verdict.plan), verdict.boosters) == (case["optimal"], case["extraLocations"])
        assert verdict.shortest
        assert wins(puzzle, verdict)


@pytest.mark.parametrize("mode", ["run", "single"])
def test_verdicts_equal_breadth_first_search(mode):
    rng, seen = random.Random(mode), Counter()
    for _ in range(300):
        puzzle = ragged(rng, mode=mode, boosters=rng.choice([0, 0, 1]))
        tries = (
            (e, oracle.shortest(board(puzzle) + ((),) * e, puzzle.capacity, mode)) for e in range(puzzle.boosters + 1)
        )
        expected = next((found for found in tries if found[1] is not None), None)
        seen[expected and expected[0]] += 1
        for budget in (Budget(), Budget(symmetry=False), Budget(weight=0.5)):
            verdict = solve(SORT, puzzle, budget)
            if expected is None:
                assert verdict.status is Status.UNSOLVABLE
            else:
                assert (verdict.boosters, len(verdict.plan), verdict.shortest) == (*expected, True)
                assert wins(puzzle, verdict)
        if expected:
            hasty = solve(SORT, puzzle, Budget(weight=4))
            assert hasty.lower_bound <= expected[1] <= len(hasty.plan)
            assert wins(puzzle, hasty)
    assert min(seen[None], seen[0], seen[1]) > 20


def test_pausing_and_growing_at_every_chance_changes_no_answer(monkeypatch):
    rng = random.Random(4)
    puzzles = [deal(rng, 7, rng.choice([1, 2]), mode=mode, boosters=1) for mode in ("run", "single") * 10]
    usual = [solve(SORT, puzzle, Budget()) for puzzle in puzzles]
    monkeypatch.setattr(states, "_FIRST_BYTES", 0)
    monkeypatch.setattr(borders, "SLICE", 1)
    monkeypatch.setattr(shortest, "STEPS", 1)
    monkeypatch.setattr(workspace, "_FIRST_DEPTH", 2)
    monkeypatch.setattr(workspace, "_FIRST_STATES", 1)
    monkeypatch.setattr(workspace, "_idle", [])
    for puzzle, expected in zip(puzzles, usual, strict=True):
        verdict = solve(SORT, puzzle, Budget())
        assert (verdict.plan, verdict.boosters, verdict.nodes) == (expected.plan, expected.boosters, expected.nodes)


@pytest.mark.parametrize(("mode", "length"), [("run", 3), ("single", 3 * 700)])
def test_the_largest_capacity(mode, length):
    tall = [1] * 64_835 + [2] * 700, [2] * 64_835 + [1] * 700, []
    verdict = solve(SORT, level(*tall, capacity=65_535, mode=mode), Budget())
    assert (len(verdict.plan), verdict.shortest) == (length, True)


def test_a_level_may_need_several_of_unlimited_boosters():
    puzzle = deal(random.Random(1), 9, 0, boosters=10**9)
    verdict = solve(SORT, puzzle, Budget())
    assert (verdict.boosters, wins(puzzle, verdict)) == (2, True)
    assert oracle.shortest((*board(puzzle), ()), 4, "run") is None


@pytest.mark.parametrize("mode", ["run", "single"])
@pytest.mark.parametrize(("capacity", "empty"), [(4, 70), (70, 1)], ids=["many tubes", "tall tubes"])
def test_boards_past_the_size_of_the_fast_search(mode, capacity, empty):
    rest = capacity - 3
    puzzle = level([1] * rest + [2, 1, 2], [2] * rest + [1, 2, 1], *[""] * empty, capacity=capacity, mode=mode)
    verdict = solve(SORT, puzzle, Budget())
    assert (len(verdict.plan), verdict.shortest) == (oracle.shortest(board(puzzle)[:6], capacity, mode), True)
    assert wins(puzzle, verdict)
