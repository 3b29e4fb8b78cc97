import random
from dataclasses import replace

import pytest
from oracles import aequor_oracle as oracle
from uncompiled_kernels import kernels_as
from wells import AEQUOR, chisel, jar, rough, state, well

from pourwright.core.aequor import rules
from pourwright.core.game.editing import Spot
from pourwright.core.game.interface import obstacle
from pourwright.core.game.rules import PlayState
from pourwright.core.game.session import Clock, Session
from pourwright.core.runtime.errors import IllegalMove


def games(seed, count):
    """Each move of some random play, with the chamber before it."""
    rng = random.Random(seed)
    for _ in range(count):
        chamber = replace(rough(rng, 12, 9, jars=9, chisels=9), seeds=())
        for _ in range(6):
            column = rng.randrange(chamber.width)
            move = chisel(column) if chamber.stone[column] and rng.random() < 0.5 else jar(column)
            yield chamber, move
            chamber = AEQUOR.rules.play(chamber, [move])


@pytest.mark.parametrize("form", ["compiled", "plain"])
def test_moves_match_the_oracle(form):
    with kernels_as(form):
        for chamber, move in games(1, 600 if form == "compiled" else 100):
            assert state(AEQUOR.rules.play(chamber, [move])) == oracle.make(state(chamber), move), (chamber, move)


def test_falls_lead_to_the_moves_end_and_lose_water_only_to_shafts():
    lost = 0
    for chamber, move in games(2, 200):
        now = rules.before_water_moves(chamber, move)
        for source, rest, after in rules.falls(chamber, move):
            assert rest.row <= source.row
            assert (rest.row < 0) == (rest.column in (-1, chamber.width))
            assert sum(after.water) - sum(now.water) == (source.row == chamber.height) - (rest.row < 0)
            now, lost = after, lost + (rest.row < 0)
        assert now == AEQUOR.rules.play(chamber, [move]) == AEQUOR.ticks.of(chamber, move)[-1]
    assert lost > 100


def test_water_is_called_unsettled_exactly_when_settling_would_move_it():
    rng, resting = random.Random(3), 0
    for _ in range(3000):
        chamber = rough(rng, 5)
        water = list(chamber.water)
        water[rng.randrange(chamber.width)] += rng.choice((-1, 1))
        chamber = replace(chamber, water=tuple(max(0, amount) for amount in water), height=9)
        if chamber.seeds:
            problem, settled = obstacle(AEQUOR, chamber), oracle.settle(state(chamber)) == state(chamber)
            assert (problem is None) == settled, chamber
            resting += settled
    assert 500 < resting < 2500


@pytest.mark.parametrize(
    ("chamber", "move", "why"),
    [
        (well("303", seeds=[(1, 2)], jars=0), jar(1), "no jar is left"),
        (well("303", seeds=[(1, 2)], chisels=0), chisel(0), "no chisel is left"),
        (well("303", seeds=[(1, 2)]), chisel(1), "no stone to cut"),
        (well("303", seeds=[(1, 2)]), jar(-1), "outside the chamber"),
        (well("303", "010", [(1, 0)]), jar(1), "already won"),
    ],
)
def test_illegal_moves(chamber, move, why):
    with pytest.raises(IllegalMove, match=why):
        AEQUOR.rules.play(chamber, [move])


def test_a_win_is_not_seen_between_the_measures_of_a_jar():
    assert (
        AEQUOR.rules.play_state(AEQUOR.rules.play(well("505", seeds=[(1, 1)], jars=1, chisels=0), [jar(1)]))
        is PlayState.STUCK
    )


def test_points_count_unspent_tools_and_a_clock_that_only_a_win_stops():
    now = [100.0]
    session = Session(AEQUOR, well("30003", seeds=[(1, 1)], jars=2, chisels=1))
    session.clock = Clock(lambda: now[0])
    session.clock.run()
    now[0] += 10
    session.play(chisel(0))
    session.restart()
    now[0] += 5.9
    session.tap(Spot(1, 0))
    now[0] += 100
    assert (session.play_state, str(session.clock), session.points_if_won) == (PlayState.WON, "0:15", 1000 + 500 + 570)
    session.undo()
    now[0] += 400
    session.tap(Spot(1, 0))
    assert (str(session.clock), session.points_if_won) == ("6:55", 1500)


def test_the_hand_passes_to_the_tool_that_is_left():
    session = Session(AEQUOR, well("50005", seeds=[(1, 4)], jars=1, chisels=1))
    session.tap(Spot(2, 0))
    session.tap(Spot(0, 0))
    assert session.moves == (jar(2), chisel(0))
    session.restart()
    assert session.hand == 0
    assert Session(AEQUOR, replace(session.puzzle, jars=0)).hand == 1
