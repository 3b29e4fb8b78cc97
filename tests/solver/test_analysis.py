import os
import subprocess
import sys

import pytest
from boards import EASY, NEEDS_BOOSTER, SORT, TINY, level

from pourwright.core.game.session import Session
from pourwright.core.game.verdict import Status, Verdict
from pourwright.core.pack.model import Level
from pourwright.core.sort.level import Move
from pourwright.solver.analysis import solve, solve_position, with_stored_proof
from pourwright.solver.hints import Advice, HintFinder
from pourwright.solver.registry import STRATEGIES
from pourwright.solver.search.budget import Budget

ROOMY = level("12", "21", "", "", capacity=2)
ROUNDABOUT = (Move(0, 2, 1), Move(2, 3, 1), Move(1, 0, 1), Move(1, 3, 1))


def judge(game, entry, budget):
    return with_stored_proof(game, entry, solve(game, entry.puzzle, budget))


def test_a_plan_that_does_not_win_is_never_reported(monkeypatch):
    wrong = Verdict(Status.SOLVABLE, plan=(Move(0, 2, 1),))
    monkeypatch.setattr(type(STRATEGIES["sort"]), "search", lambda *_: wrong)
    monkeypatch.setattr(type(STRATEGIES["sort"]), "checked_verdict", lambda *_: None)
    with pytest.raises(AssertionError, match="does not win"):
        solve(SORT, TINY, Budget())


def test_a_stored_win_proves_a_level_that_the_budget_cannot():
    proved = judge(SORT, Level("a", ROOMY, solution=ROUNDABOUT), Budget(nodes=1))
    assert (proved.status, proved.plan, proved.shortest) == (Status.SOLVABLE, ROUNDABOUT, False)
    assert judge(SORT, Level("a", ROOMY, solution=ROUNDABOUT[:2]), Budget(nodes=1)).status is Status.UNKNOWN
    assert len(judge(SORT, Level("a", ROOMY, solution=ROUNDABOUT), Budget()).plan) == 3


def search(session, guide, nodes=1000):
    assert guide.known() is None
    return guide.learn(solve_position(SORT, session.position, Budget(nodes=nodes)))


def test_hints_follow_the_stored_solution_even_where_it_is_not_the_shortest():
    session = Session(SORT, ROOMY)
    guide = HintFinder(session, ROUNDABOUT)
    while (hint := guide.known()).advice is Advice.MOVE:
        session.play(hint.move)
    assert (session.moves, hint.advice) == (ROUNDABOUT, Advice.WON)


def test_hints_search_off_the_stored_solution_and_return_to_it_after_undo():
    session = Session(SORT, ROOMY)
    guide = HintFinder(session, ROUNDABOUT)
    session.play(Move(1, 2, 1))
    assert search(session, guide).moves_left == 2
    session.undo()
    assert guide.known().move == ROUNDABOUT[0]


def test_a_stored_solution_that_does_not_win_is_not_followed():
    assert HintFinder(Session(SORT, ROOMY), ROUNDABOUT[:2]).known() is None


def test_a_hint_asks_for_the_booster_when_its_move_needs_one():
    session = Session(SORT, NEEDS_BOOSTER)
    guide = HintFinder(session)
    assert search(session, guide).advice is Advice.BOOST
    session.boost()
    assert guide.known().move.target == 2


def test_a_lost_position_and_a_spent_budget_are_told_apart():
    lost, hard = Session(SORT, level("12", "21", capacity=2)), Session(SORT, EASY)
    assert search(lost, HintFinder(lost)).advice is Advice.LOST
    assert search(hard, HintFinder(hard), nodes=1).advice is Advice.UNKNOWN


@pytest.mark.slow
def test_kernels_run_when_no_cache_folder_can_be_made(tmp_path):
    (tmp_path / "file").touch()
    environment = os.environ | {"POURWRIGHT_HOME": str(tmp_path / "file" / "home"), "POURWRIGHT_KERNELS": "compiled"}
    code = "from pourwright.solver.search.states import _reindex, allocate; _reindex(allocate(1, 1, 1), 0, 0)"
    code += "; print(len(_reindex.compiled.signatures))"
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, cwd=tmp_path)
    assert (done.stdout.strip(), done.stderr) == ("1", "")


def test_only_caches_that_have_long_gone_unused_are_deleted(tmp_path):
    for name in ("kernels-old", "kernels-recent", "other"):
        (tmp_path / "cache" / name).mkdir(parents=True)
        if name != "kernels-recent":
            os.utime(tmp_path / "cache" / name, (0, 0))
    environment = os.environ | {"POURWRIGHT_HOME": str(tmp_path)}
    code = "from pourwright.core.runtime.kernel_cache import folder; folder()"
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)
    left = {path.name for path in (tmp_path / "cache").iterdir()}
    assert left & {"kernels-old", "kernels-recent", "other"} == {"kernels-recent", "other"}
