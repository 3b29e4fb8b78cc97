import json
import random
import tracemalloc
from collections import Counter
from pathlib import Path

import pytest
from boards import EASY, SORT, board, deal, level, ragged
from oracles import sort_oracle as oracle

from pourwright.core.formats.pack_reading import decode_pack
from pourwright.core.verdict import Status
from pourwright.solver import states
from pourwright.solver.analysis import solve
from pourwright.solver.budget import Budget, Cancelled
from pourwright.solver.sort import borders, shortest

CASES = (Path(__file__).parents[2] / "samples" / "proven-sort.jsonl").read_text().splitlines()
HARD = deal(random.Random(5), 20, 3, mode="single")


def wins(puzzle, verdict):
    return oracle.wins(board(puzzle) + ((),) * verdict.boosters, verdict.plan, puzzle.capacity, puzzle.mode)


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
    for _ in range(500):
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
    monkeypatch.setattr(shortest, "SLICE", 40)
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


@pytest.mark.parametrize("nodes", [1, 2, 5, 9])
def test_a_spent_budget_is_unknown_and_never_unsolvable(nodes):
    verdict = solve(SORT, EASY, Budget(nodes=nodes))
    assert (verdict.status, verdict.nodes <= nodes) == (Status.UNKNOWN, True)
    assert f"{nodes} position" in verdict.reason


@pytest.mark.parametrize(
    ("budget", "word"), [(Budget(nodes=50_000), "positions"), (Budget(megabytes=1), "MB"), (Budget(ms=1e-6), "ms")]
)
def test_out_of_budget_a_plan_is_never_called_shortest(budget, word):
    verdict = solve(SORT, HARD, budget)
    assert not verdict.shortest
    assert word in verdict.reason
    assert verdict.nodes <= budget.nodes
    assert wins(HARD, verdict) if verdict.solvable else verdict.status is Status.UNKNOWN


def test_the_memory_budget_holds():
    solve(SORT, EASY, Budget())
    tracemalloc.start()
    verdict = solve(SORT, HARD, Budget(megabytes=8))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "8 MB" in verdict.reason
    assert peak < 8 * 2**20 * 1.3  # while it moves, a full room is a quarter of the next, as yet untouched


def test_a_search_is_cancelled_at_its_next_look_at_the_meter():
    shares = []

    def watch(share):
        shares.append(share)
        if len(shares) == 30:
            raise Cancelled

    with pytest.raises(Cancelled):
        solve(SORT, HARD, Budget(), watch)
    assert len(shares) == 30
    assert shares == sorted(shares)
