import random
import statistics

import pytest
from boards import EASY, NEEDS_BOOSTER, SORT, board, deal, level, ragged
from oracles import sort_oracle as oracle

from pourwright.core.curve.difficulty import scored, shares
from pourwright.solver.analysis import rate, solve
from pourwright.solver.search import states
from pourwright.solver.search.budget import Budget, Sampling
from pourwright.solver.sort.rating import known_positions, random_play


def facts(puzzle, playouts=200, seed=0):
    return rate(SORT, puzzle, solve(SORT, puzzle, Budget()), Budget(), Sampling(playouts, seed)).facts


def solvable(make, count):
    return [puzzle for puzzle in (make() for _ in range(count)) if solve(SORT, puzzle, Budget()).solvable]


@pytest.mark.parametrize("mode", ["run", "single"])
def test_on_small_boards_the_chance_is_exact(mode):
    rng, risky = random.Random(mode), 0
    for puzzle in solvable(lambda: ragged(rng, mode=mode), 250) + solvable(lambda: deal(rng, 5, 1, mode=mode), 60):
        expected, found = oracle.win_chance(board(puzzle), puzzle.capacity, mode), facts(puzzle, 5000)
        assert found["winChance"] == pytest.approx(expected, rel=1e-3)
        assert found["trapRate"] == pytest.approx(1 - expected, abs=1e-4)
        assert found["winChanceExact"]
        risky += expected < 0.9
    assert risky > 10


def test_with_a_sample_far_too_small_the_estimate_is_still_unbiased():
    puzzle = deal(random.Random(8), 6, capacity=3)
    estimates = [facts(puzzle, 2, seed) for seed in range(400)]
    chances = [estimate["winChance"] for estimate in estimates]
    expected = oracle.win_chance(board(puzzle), 3, "run")
    assert not any(estimate["winChanceExact"] for estimate in estimates)
    assert 0 < abs(statistics.mean(chances) - expected) < 4 * statistics.stdev(chances) / 20


def test_pausing_growing_and_forgetting_at_every_chance_changes_no_rating(monkeypatch):
    puzzles = [deal(random.Random(2), 8, mode=mode) for mode in ("run", "single")]
    usual = [facts(puzzle, 20) for puzzle in puzzles]
    monkeypatch.setattr(states, "_FIRST_BYTES", 0)
    monkeypatch.setattr(random_play, "SLICE", 20)
    monkeypatch.setattr(known_positions, "_FIRST_BYTES", 0)
    monkeypatch.setattr(random_play, "_idle", {})
    assert [facts(puzzle, 20) for puzzle in puzzles] == usual


def test_sampled_chances_are_those_that_released_packs_store():
    rng, shapes = random.Random(5), ((6, 4, "run"), (7, 4, "single"), (12, 4, "run"), (5, 7, "run"))
    found = [facts(deal(rng, colours, capacity=capacity, mode=mode)) for colours, capacity, mode in shapes]
    assert [each["winChance"] for each in found] == [0.5011, 0.4085, 0.02878, 0.869]


def test_a_rating_that_was_given_up_leaves_no_trace_in_the_next():
    puzzle = deal(random.Random(1), 10)
    usual = facts(puzzle)
    assert rate(SORT, puzzle, solve(SORT, puzzle, Budget()), Budget(nodes=300), Sampling()).facts == {}
    assert facts(deal(random.Random(2), 10)) != usual
    assert facts(puzzle) == usual


def test_choices_are_the_different_moves_along_the_solution():
    rng = random.Random(3)
    for puzzle in solvable(lambda: ragged(rng), 100):
        tubes, counts = board(puzzle), []
        for move in solve(SORT, puzzle, Budget()).plan:
            counts.append(len({(tubes[s], tubes[t]) for s, t, _ in oracle.random_moves(tubes, puzzle.capacity, "run")}))
            tubes = oracle.pour(tubes, *move)
        assert facts(puzzle)["branchingFactor"] == pytest.approx(statistics.mean(counts or [0]), abs=0.0051)


def test_a_level_is_measured_with_the_extra_tube_that_it_needs():
    boosted, plain = facts(NEEDS_BOOSTER), facts(level("12", "21", "", capacity=2))
    assert boosted == plain | {"boosterRequired": True}
    assert scored(SORT, boosted, {})["score"] == pytest.approx(scored(SORT, plain, {})["score"] + 10)


@pytest.mark.slow
def test_late_levels_still_spread_and_another_seed_barely_moves_them():
    rng, medians, steady = random.Random(1), [], []
    for colours in (10, 13, 16):
        puzzles = solvable(lambda colours=colours: deal(rng, colours), 12)
        pairs = [[scored(SORT, facts(puzzle, seed=seed), {})["score"] for seed in (0, 1)] for puzzle in puzzles]
        medians.append(statistics.median(first for first, _ in pairs))
        steady += [abs(first - second) <= 2 for first, second in pairs]
    assert medians[0] + 6 < medians[1] < medians[2] - 6
    assert statistics.mean(steady) >= 0.95


def test_only_the_proportions_of_the_weights_matter():
    found = facts(EASY)
    assert [round(share.most) for share in shares(SORT, found, {})] == [35, 15, 40, 10]
    doubled = {knob.key: 2 * knob.default for knob in SORT.scoring.weight_knobs}
    assert scored(SORT, found, doubled) == scored(SORT, found, {})
    only_length = dict.fromkeys(doubled, 0) | {"optimalLength": 3}
    assert scored(SORT, found, only_length)["score"] == 19.7  # 100 tanh(7 / 35)


def test_a_rating_out_of_budget_gives_no_score():
    puzzle = deal(random.Random(1), 10)
    assert rate(SORT, puzzle, solve(SORT, puzzle, Budget()), Budget(nodes=20), Sampling()).facts == {}
