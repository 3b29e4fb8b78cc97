import random

import pytest
from boards import EASY, NEEDS_BOOSTER, SORT

from pourwright.core.game.editing import Spot
from pourwright.core.game.playthrough import Playthrough
from pourwright.core.game.rules import PlayState
from pourwright.core.game.session import Session
from pourwright.solver.analysis import solve_position
from pourwright.solver.search.budget import Budget


def begun(puzzle):
    playthrough = Playthrough(SORT, puzzle)
    playthrough.solution = solve_position(SORT, SORT.rules.start(puzzle), Budget()).plan
    return playthrough


@pytest.mark.parametrize("puzzle", [EASY, NEEDS_BOOSTER])
def test_jumping_and_stepping_reach_the_same_positions(puzzle):
    stepped, jumped = begun(puzzle), begun(puzzle)
    for made in range(1, len(stepped.solution) + 1):
        stepped.step_on()
        jumped.go_to(made)
        assert (jumped.session.position, jumped.session.steps) == (stepped.session.position, stepped.session.steps)
    assert stepped.session.play_state is PlayState.WON


@pytest.mark.parametrize("seed", range(10))
def test_the_line_always_begins_with_the_moves_made_and_the_position_is_theirs(seed):
    dice, playthrough = random.Random(seed), begun(EASY)
    session = playthrough.session
    for _ in range(150):
        line, kind = playthrough.line, dice.randrange(10)
        if kind < 6:
            session.tap(Spot(dice.randrange(len(session.position.tubes)), 0))
        elif kind == 6:
            dice.choice([session.undo, session.boost])()
        elif kind == 7:
            playthrough.step_on()
            assert playthrough.line == line
        else:
            playthrough.go_to(made := dice.randint(0, len(line)))
            assert (playthrough.made, playthrough.line) == (made, line if made else playthrough.solution)
        afresh = Session(SORT, EASY)
        for step in session.steps:
            afresh.boost() if step is None else afresh.play(step)
        assert (playthrough.line[: playthrough.made], afresh.position) == (session.moves, session.position)


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_new_solution_replaces_one_that_is_watched_but_not_a_players_game(by_hand):
    playthrough = begun(EASY)
    first = playthrough.solution[0]
    playthrough.go_to(1)
    if by_hand:
        playthrough.take_over()
    other = next(move for move in SORT.rules.moves(SORT.rules.start(EASY)) if move != first)
    playthrough.follow([other])
    assert (playthrough.line, playthrough.made) == (((first,), 1) if by_hand else ((other,), 0))
