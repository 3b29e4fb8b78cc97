"""A rule that never returns fails with its name, in play and in the solver."""

import itertools
import sys
import time

import pytest
from boards import SORT, TINY
from heavy_boards import dealt

import pourwright
from pourwright import Profile
from pourwright.core.game.editing import Spot
from pourwright.core.game.verdict import Status
from pourwright.core.runtime import watchdog
from pourwright.core.runtime.errors import RulesFailed
from pourwright.core.sort import profiles
from pourwright.core.sort.rules import board_of
from pourwright.solver import analysis
from pourwright.solver.search.budget import Budget

pytestmark = pytest.mark.usefixtures("plugins", "impatient")


def under(**rules):
    pourwright.register(Profile("mine", **rules))
    return SORT.profiles.under("mine")


def words(rule):
    return f'the rule "{rule.__name__}" of the profile "mine" did not return: {__file__}, line '


def spins(board, source, target):
    while True:
        pass


def wander(number):
    while number != 7:
        number = (number + 2) % 6
    return number


def calls_a_helper(board, source, target):
    return wander(0 * source)


def swallows(board, source, target):
    while source >= 0:
        try:  # noqa: SIM105  # numba has no `suppress`
            wander(0)
        except:  # noqa: E722
            pass
    return True


def nests(board):
    def inner(tube):
        return len([slot for slot in range(1000) if board.get(tube, slot)])

    while inner(0) >= 0:
        pass
    return True


def allows(board, source, target):
    return True


@pytest.mark.parametrize(
    ("rule", "rules"),
    [
        (spins, {"allow": [spins, allows]}),
        (calls_a_helper, {"allow": [allows], "cap": [calls_a_helper]}),
        (swallows, {"allow": [swallows]}),
        (nests, {"allow": [allows], "win": nests}),
    ],
)
@pytest.mark.slow
def test_play_and_the_solver_name_the_rule_in_the_same_words(rule, rules):
    game, tracing = under(**rules), sys.gettrace()
    verdict = analysis.solve(game, TINY, Budget())
    assert (verdict.status, verdict.reason[: len(words(rule))]) == (Status.UNKNOWN, words(rule))
    assert analysis.rules_failure(verdict) == game.rules.why_stuck(game.rules.start(TINY)) == verdict.reason
    assert sys.gettrace() is tracing


def test_a_rule_that_loops_only_deep_in_a_search_is_stopped_there():
    def late(board, source, target):
        done = 0
        for tube in range(len(board)):
            done += board.is_complete(tube)
        while done > 3:
            pass
        return True

    game = under(allow=[allows, late])
    assert analysis.solve(game, dealt(8, 2), Budget()).reason.startswith(words(late))
    assert analysis.solve(game, TINY, Budget()).solvable


def test_a_second_failure_costs_little_and_spares_the_moves_that_return():
    passes = itertools.count()

    def leftwards(board, source, target):
        while target > source:
            next(passes)
        return True

    game, counts = under(allow=[leftwards]), []
    position = game.rules.start(TINY.with_tubes([*TINY.tubes[2:], *TINY.tubes]))
    for _ in range(2):
        assert game.controls.tap(position, Spot(1, 0), Spot(3, 0)).refusal.startswith(words(leftwards))
        counts.append(next(passes))
    assert counts[1] - counts[0] < counts[0] / 5
    assert game.controls.tap(position, Spot(1, 0), Spot(0, 0)).move


def test_a_loop_that_mostly_waits_is_stopped_by_the_clock(monkeypatch):
    def dozes(board):
        while True:
            time.sleep(0)

    monkeypatch.setattr(watchdog, "CALL", watchdog.Limits(2**62, 5))
    monkeypatch.setattr(watchdog, "perf_counter", itertools.count().__next__)
    with pytest.raises(RulesFailed, match="did not return"):
        profiles.is_won(Profile("mine", win=dozes), board_of(TINY))


def test_only_a_rule_that_can_neither_loop_nor_call_other_code_runs_unwatched():
    looping = spins, calls_a_helper, nests, lambda board, helper=wander: helper(0), lambda board: sum(iter(int, 1))
    assert all(map(watchdog.may_loop, looping))
    assert not watchdog.may_loop(lambda board, source, target: abs(source - target) < board.count(source))


def test_a_long_loop_that_ends_is_allowed(monkeypatch):
    def counts(board):
        total = 0
        for turn in range(100_000):
            total += turn
        return total > 0

    monkeypatch.undo()
    assert profiles.is_won(Profile("mine", win=counts), board_of(TINY))
