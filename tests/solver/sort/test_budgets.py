"""What a search gives when its budget ends, and that it keeps to that budget."""

import random
import tracemalloc
from contextlib import closing

import pytest
from boards import EASY, SORT, deal, ragged, wins

from pourwright.core.game.verdict import Status
from pourwright.solver.analysis import solve
from pourwright.solver.search import memory
from pourwright.solver.search.budget import Budget, Cancelled, Meter
from pourwright.solver.search.threads import in_order
from pourwright.solver.sort.standard import shortest

HARD = deal(random.Random(5), 30, 4, mode="single")


def peak_bytes(work):
    solve(SORT, EASY, Budget())
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("nodes", [1, 2, 5])
def test_a_spent_budget_is_unknown_and_never_unsolvable(nodes):
    verdict = solve(SORT, EASY, Budget(nodes=nodes))
    assert (verdict.status, verdict.nodes <= nodes) == (Status.UNKNOWN, True)
    assert f"{nodes} position" in verdict.reason


@pytest.mark.parametrize(
    ("budget", "word"),
    [(Budget(nodes=50_000), "positions"), (Budget(megabytes=1), "MB"), (Budget(patience=1e-6), "ms")],
)
def test_out_of_budget_there_is_a_plan_that_is_not_called_shortest(budget, word):
    verdict = solve(SORT, HARD, budget)
    assert (wins(HARD, verdict), verdict.shortest) == (True, False)
    assert word in verdict.reason
    assert verdict.nodes <= budget.nodes


@pytest.mark.parametrize("mode", ["run", "single"])
@pytest.mark.parametrize(("colours", "empty"), [(40, 4), (100, 12)])
def test_a_huge_board_gets_a_plan_and_a_bound_from_a_small_budget(mode, colours, empty):
    puzzle = deal(random.Random(1), colours, empty, mode=mode)
    verdict = solve(SORT, puzzle, Budget(nodes=20_000))
    assert wins(puzzle, verdict)
    assert 2.5 * colours < verdict.lower_bound <= len(verdict.plan) < 2 * verdict.lower_bound


@pytest.mark.parametrize("mode", ["run", "single"])
def test_whenever_the_budget_ends_the_bound_and_the_plan_enclose_the_truth(mode):
    rng, short = random.Random(mode), 0
    for _ in range(150):
        puzzle = deal(rng, rng.randint(6, 10), rng.choice([1, 2, 2]), mode=mode, boosters=1)
        truth = solve(SORT, puzzle, Budget())
        verdict = solve(SORT, puzzle, Budget(nodes=rng.randint(1, truth.nodes)))
        assert verdict.status in (truth.status, Status.UNKNOWN)
        if verdict.solvable:
            assert verdict.lower_bound <= len(truth.plan) <= len(verdict.plan)
            assert (verdict.boosters, wins(puzzle, verdict)) == (truth.boosters, True)
            short += not verdict.shortest
    assert short > 10


@pytest.mark.parametrize("mode", ["run", "single"])
def test_the_order_of_the_borders_alone_gives_a_plan(mode, monkeypatch):
    monkeypatch.setattr(shortest.Search, "run", lambda *_: "no search")
    rng = random.Random(mode)
    for puzzle in [ragged(rng, mode=mode, boosters=5) for _ in range(700)] + [deal(rng, 30, 3, mode=mode)]:
        assert wins(puzzle, solve(SORT, puzzle, Budget()))


def test_a_state_of_14_tubes_takes_at_most_64_bytes():
    puzzle = deal(random.Random(2), 11, 3, capacity=6, mode="single")
    verdict, peak = peak_bytes(lambda: solve(SORT, puzzle, Budget(nodes=100_000)))
    assert verdict.nodes == 100_000
    assert peak <= 64 * verdict.nodes


def test_the_memory_budget_holds_across_threads_and_changes_no_answer():
    budget = Budget(megabytes=8)
    alone = solve(SORT, HARD, budget)

    def together():
        with closing(in_order(lambda puzzle, watch: solve(SORT, puzzle, budget, watch), [HARD] * 6, 6)) as found:
            return list(found)

    verdicts, peak = peak_bytes(together)
    assert "8 MB" in alone.reason
    assert {(verdict.plan, verdict.nodes) for verdict in verdicts} == {(alone.plan, alone.nodes)}
    assert peak < 8 * 2**20 + 6 * 3 * 2**18  # each search also has a workspace


def test_a_thread_that_waits_for_memory_can_be_cancelled():
    def cancel(_share):
        raise Cancelled

    held = memory.Claim(60, 100, Meter(Budget()).check)
    with pytest.raises(Cancelled):
        list(in_order(lambda size, _: memory.Claim(size, 100, Meter(Budget(), cancel).check), [60], 2))
    del held
    assert list(in_order(lambda size, _: bool(memory.Claim(size, 100, Meter(Budget(), cancel).check)), [60], 2))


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
