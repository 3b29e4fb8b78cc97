import random

import pytest
from boards import SORT, TINY, board, level, ragged
from oracles import sort_oracle as oracle

from pourwright.core.game.interface import plan_fault
from pourwright.core.game.rules import PlayState
from pourwright.core.runtime.errors import IllegalMove
from pourwright.core.sort import rules
from pourwright.core.sort.level import Move


@pytest.mark.parametrize("mode", ["run", "single"])
def test_every_move_and_standing_agrees_with_the_oracle(mode):
    rng = random.Random(1)
    for _ in range(60):
        position = ragged(rng, mode=mode)
        for _ in range(8):
            tubes, capacity = board(position), position.capacity
            legal = oracle.moves(tubes, capacity, mode)
            expected = PlayState.WON if oracle.won(tubes, capacity) else PlayState.PLAYING if legal else PlayState.STUCK
            assert SORT.rules.play_state(position) is expected
            for _ in range(12):
                move = Move(rng.randint(-1, len(tubes)), rng.randint(-1, len(tubes)), rng.randint(0, 2))
                if move not in legal:
                    with pytest.raises(IllegalMove):
                        SORT.rules.play(position, [move])
            for move in legal:
                assert board(SORT.rules.play(position, [Move(*move)])) == oracle.pour(tubes, *move)
            position = SORT.rules.play(position, [Move(*rng.choice(legal))] if legal else [])


def test_a_partial_pour_is_legal_and_the_player_does_not_choose_its_size():
    position = level("2111", "221", "2")
    assert board(SORT.rules.play(position, [Move(0, 1, 1)]))[:2] == ((2, 1, 1), (2, 2, 1, 1))
    with pytest.raises(IllegalMove, match="pours 1 unit into tube 2, not 3"):
        SORT.rules.play(position, [Move(0, 1, 3)])


def test_a_plan_may_use_only_the_extra_tubes_that_the_level_allows():
    moves = [Move(0, 3, 1), Move(1, 0, 1), Move(1, 3, 1)]
    assert plan_fault(SORT, level("12", "21", "", capacity=2, boosters=1), moves) == ""
    assert plan_fault(SORT, TINY, moves) == "move 1: there is no tube 4"


def test_a_wild_tube_number_with_unlimited_boosters_is_refused_without_building_the_tubes():
    puzzle = level("12", "21", capacity=2, boosters=10**12)
    assert "there is no tube" in plan_fault(SORT, puzzle, [Move(0, 10**11, 1)])


@pytest.mark.parametrize("run", [1, 63, 64, 65, 66, 129, 300])
@pytest.mark.parametrize("under", [0, 100])
def test_a_tall_tube_pours_as_much_of_its_run_as_fits(run, under):
    for room in (1, 64, 65, 66, 128, 129, 500):
        assert rules.pourable((1,) * under + (2,) * run, (), room, True) == min(run, room)
