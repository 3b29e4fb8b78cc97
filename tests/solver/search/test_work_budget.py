"""The budget bounds a search's work, however much one position costs."""

import heavy_boards as boards
import pytest
from boards import EASY, SORT, wins

import pourwright
from pourwright.core.game.registry import GAMES
from pourwright.core.game.traps import MoveGrade
from pourwright.core.game.verdict import Status
from pourwright.solver import analysis
from pourwright.solver.analysis import estimate_fairness
from pourwright.solver.search.budget import WORK_PER_NODE, Budget, Sampling, Trial
from pourwright.solver.search.threads import in_order
from pourwright.solver.traps import TrapFinder

SMALL = Budget(work=20_000 * WORK_PER_NODE)
SPENT = "the search ran out of the work allowed for 20,000 positions"

HEAVY = {
    "winding shelves": ("rinse", boards.winding_wall),
    "a flood": ("rinse", boards.flooded_wall),
    "a lake": ("aequor", lambda: boards.lake_chamber(60)),
    "many seeds": ("aequor", boards.comb_chamber),
    "many extra tubes": ("sort", lambda: boards.dealt(1000, 0, boosters=4000)),
    "a gate": ("sort", lambda: boards.gated(boards.dealt(400, 100))),
}


@pytest.mark.parametrize(("game", "make"), HEAVY.values(), ids=HEAVY)
@pytest.mark.slow
def test_a_costly_board_is_unknown_after_the_same_work_on_every_thread(game, make):
    game, puzzle, shares = GAMES[game], make(), []
    alone = analysis.solve(game, puzzle, SMALL, shares.append)
    assert (alone.status, alone.reason) == (Status.UNKNOWN, SPENT)
    assert SMALL.work < alone.work < 2 * SMALL.work
    assert shares == sorted(shares)
    assert (len(set(shares)) > 3, shares[-1] > 0.7) == (True, True)
    together = in_order(lambda each, watch: analysis.solve(game, each, SMALL, watch), [puzzle] * 2, 2)
    assert [(verdict.nodes, verdict.work) for verdict in together] == [(alone.nodes, alone.work)] * 2


def test_more_positions_allow_more_work_and_fewer_allow_no_less():
    usual = Budget()
    assert Budget(nodes=3 * usual.nodes).allowed_work == 3 * usual.allowed_work
    assert Budget(nodes=10).allowed_work == usual.allowed_work


def test_a_standard_level_whose_search_runs_out_of_work_still_gets_a_plan():
    puzzle = boards.few_colours(200, 6, 2, 10, mode="single")
    verdict = analysis.solve(SORT, puzzle, SMALL)
    assert (wins(puzzle, verdict), verdict.shortest, verdict.reason) == (True, False, SPENT)


def test_a_plan_that_is_too_long_to_write_out_leaves_the_level_unknown():
    verdict = analysis.solve(SORT, boards.few_colours(2, 20_000, 2, 2, mode="single"), SMALL)
    assert verdict.status is Status.UNKNOWN
    assert "writing out a plan" in verdict.reason


@pytest.mark.parametrize("passes", [300, 200_000])
def test_the_loops_of_a_slow_rule_count_as_work(plugins, passes):
    pourwright.register(boards.slow_profile(passes))
    verdict = analysis.solve(SORT.profiles.under("slow"), boards.dealt(101, 40), Budget(work=SMALL.work // 10))
    assert (verdict.status, analysis.rules_failure(verdict)) == (Status.UNKNOWN, "")
    assert "ran out of the work" in verdict.reason


def test_a_rating_and_a_fairness_estimate_end_with_their_work():
    puzzle, little = boards.hidden(boards.gated(boards.dealt(12, 4))), Budget(work=200 * WORK_PER_NODE)
    verdict = analysis.solve(SORT, puzzle, Budget())
    assert analysis.rate(SORT, puzzle, verdict, Budget(), Sampling()).facts
    assert analysis.rate(SORT, puzzle, verdict, little, Sampling()).facts == {}
    assert "ran out of the work" in estimate_fairness(SORT, puzzle, verdict, little, Trial()).reason


def test_moves_that_the_work_does_not_reach_are_unknown_and_never_fatal():
    start, plan = SORT.rules.start(EASY), analysis.solve(SORT, EASY, Budget()).plan
    truth, true_map = TrapFinder(SORT, Budget()).risks(start, plan), TrapFinder(SORT, Budget()).whole_map(start)
    partial = 0
    for work in (2**power for power in range(14, 27)):
        risks = TrapFinder(SORT, Budget(work=work)).risks(start, plan)
        for risk, true in zip(risks, truth if risks else (), strict=True):
            assert risk.moves == true.moves
            assert risk.fatal <= true.fatal <= risk.fatal + risk.unknown
        partial += any(risk.unknown for risk in risks)
        for mark, true in zip(TrapFinder(SORT, Budget(work=work)).whole_map(start).marks, true_map.marks, strict=True):
            assert (mark.move, mark.grade in (true.grade, MoveGrade.SAFE, MoveGrade.UNKNOWN)) == (true.move, True)
    assert (partial > 0, risks) == (True, truth)
