"""The compiled checks of a level and of its plan agree with the rules, and no level leaves a trace for the next."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from boards import SORT, board, deal, level, ragged

from pourwright.core.game.interface import obstacle, plan_fault
from pourwright.core.game.verdict import Status
from pourwright.core.sort.level import Move, Tube
from pourwright.solver.analysis import solve
from pourwright.solver.search.budget import Budget, Meter
from pourwright.solver.sort.standard import replay, shortest, workspace
from pourwright.solver.sort.standard.solving import checked_verdict
from pourwright.solver.sort.standard.stacks import encode


def spoiled(rng, puzzle):
    tubes, name = [list(units) for units in board(puzzle)], rng.choice([0, -1, 9, 65535, 65536, 2**63, 2**70])
    giver = rng.choice([tube for tube in tubes if tube])
    match rng.randrange(5):
        case 0:
            rng.choice(tubes).append(giver.pop())
        case 1:
            giver.pop()
        case 2:
            giver[0] = name
        case 3:
            tubes = [[name if unit == giver[0] else unit for unit in tube] for tube in tubes]
        case _:
            return replace(puzzle, capacity=rng.randint(-1, 9), boosters=rng.randint(-1, 1))
    return replace(puzzle, tubes=tuple(Tube(tuple(tube)) for tube in tubes))


def test_a_level_is_invalid_just_when_the_rules_say_so():
    rng, seen = random.Random(1), Counter()
    for puzzle in [spoiled(rng, ragged(rng)) for _ in range(600)] + [level(), level(""), level("1234", "5678")]:
        problem, verdict = obstacle(SORT, puzzle), solve(SORT, puzzle, Budget())
        assert (verdict.reason if verdict.status is Status.INVALID else None) == (problem and problem.text)
        seen[problem is None] += 1
    assert min(seen.values()) > 80


def test_the_kernel_gives_the_codes_that_python_does():
    rng = random.Random(2)
    for _ in range(200):
        puzzle = ragged(rng)
        space, (stacks, codes) = workspace.workspace_for(puzzle), encode(puzzle)
        shortest.Search(puzzle, space).reopen(0)
        assert space.arrays.table[: len(stacks.table)].tolist() == stacks.table.tolist()
        assert space.arrays.codes[: len(codes)].tolist() == codes.tolist()
        space.release()


@pytest.mark.parametrize("mode", ["run", "single"])
def test_the_replay_takes_just_the_plans_that_play_does(mode):
    rng, seen = random.Random(mode), Counter()
    for _ in range(150):
        puzzle = ragged(rng, mode=mode)
        plan, space = [list(move) for move in solve(SORT, puzzle, Budget()).plan], workspace.workspace_for(puzzle)
        if plan and rng.random() < 0.7:
            column = rng.randrange(3 if mode == "run" else 2)
            rng.choice(plan)[column] = rng.randint(0, len(puzzle.tubes))
        pours = np.array([source | target << 6 | quantity << 12 for source, target, quantity in plan], np.int64)
        won = replay.wins(space.arrays.level, 0, pours, space.board)
        assert won == (not plan_fault(SORT, puzzle, [Move(*move) for move in plan]))
        seen[won] += 1
        space.release()
    assert min(seen.values()) > 30


def test_a_plan_that_does_not_win_is_never_reported(monkeypatch):
    monkeypatch.setattr(shortest, "wins", lambda *_: False)
    with pytest.raises(AssertionError, match="does not win"):
        solve(SORT, level("1212", "2121", ""), Budget())


def test_a_used_workspace_gives_what_a_new_one_does(monkeypatch):
    rng = random.Random(3)
    for _ in range(60):
        shape = rng.randint(2, 9), rng.randint(0, 3), rng.randint(2, 6)
        puzzle, budget = (
            deal(rng, *shape, mode=rng.choice(["run", "single"]), boosters=1),
            Budget(rng.choice([40, 10**5])),
        )
        used = solve(SORT, puzzle, budget)
        with monkeypatch.context() as patch:
            patch.setattr(workspace, "_idle", [])
            assert replace(solve(SORT, puzzle, budget), ms=0) == replace(used, ms=0)


def test_an_extra_tube_past_the_size_of_the_workspace_is_still_tried():
    puzzle = level(*[(colour, colour) for colour in range(3, 64)], "12", "21", capacity=2, boosters=1)
    verdict = checked_verdict(puzzle, Meter(Budget()))
    assert (verdict.boosters, len(verdict.plan), verdict.shortest) == (1, 3, True)
