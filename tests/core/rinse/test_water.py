import random
import subprocess
import sys

import pytest
from oracles import rinse_oracle as oracle
from uncompiled_kernels import as_installed, kernels_as
from walls import RINSE, noise, plain, wall

from pourwright.core.game.editing import Spot
from pourwright.core.game.rules import PlayState
from pourwright.core.rinse import rules
from pourwright.core.rinse.level import MAX_SIDE, RinseLevel, cell_at
from pourwright.core.runtime.errors import IllegalMove


@pytest.fixture(params=["compiled", "plain"])
def engine(request):
    rules.start.cache_clear()
    with kernels_as(request.param):
        yield request.param


def test_boards_match_the_oracle(engine):
    rng = random.Random(1)
    for _ in range(600 if engine == "compiled" else 60):
        level = noise(rng)
        board, expected = RINSE.rules.start(level), oracle.load(level.rows)
        for column in rng.choices(range(level.width), k=4):
            assert plain(board) == expected, level
            board, expected = RINSE.rules.play(board, [column]), oracle.pour(expected, column)
        assert plain(board) == expected, level


def test_the_widest_board_matches_the_oracle_at_both_edges(engine):
    rng = random.Random(2)
    level = RinseLevel(("." * MAX_SIDE, *("".join(rng.choices("....#2t~m", k=MAX_SIDE)) for _ in range(4))), 9)
    plan = [0, MAX_SIDE - 1, MAX_SIDE - 2, MAX_SIDE - 1, 30]
    assert plain(RINSE.rules.play(RINSE.rules.start(level), plan)) == oracle.play(oracle.load(level.rows), plan)


def test_every_tick_matches_the_oracle_with_its_motions_and_trays():
    rng = random.Random(3)
    for _ in range(200):
        board = RINSE.rules.start(noise(rng))
        column = rng.randrange(board.width)
        steps = oracle.Wall(plain(board)).steps(column, oracle.POUR)
        for ours, theirs in zip(RINSE.ticks.of(board, column), steps, strict=True):
            assert (plain(ours), ours.tick.open_trays) == (theirs.board(), theirs.opened)
            capacities = {passage.drop[:2]: passage.capacity for passage in ours.tick.drop_moves}
            assert capacities == {place: drop["room"] for place, drop in theirs.water.items()}


def test_water_and_grime_are_conserved_except_through_sinks():
    rng, lost = random.Random(4), 0
    for _ in range(400):
        before, queued = RINSE.rules.start(noise(rng)), 4
        for board in RINSE.ticks.of(before, rng.randrange(before.width)):
            tick = board.tick
            entered = [Spot(tick.column, -1)] * (queued - tick.queued)
            sources = [passage.source for passage in (*tick.drop_moves, *tick.gone)]
            assert sorted(sources) == sorted([Spot(drop.x, drop.y) for drop in before.drops] + entered)
            assert rules.grime(board) == rules.grime(before) - sum(passage.drop.load for passage in tick.gone)
            assert all(cell_at(board.rows, *passage.drop[:2]) == "d" for passage in tick.gone)
            for (x, y, _, _), source, _ in (*tick.drop_moves, *tick.gone):
                assert abs(x - source.column) <= 1 and 0 <= y - source.row <= 1
            before, queued, lost = board, tick.queued, lost + len(tick.gone)
    assert lost > 500


def test_the_tank_counts_pours_and_refuses_one_too_many():
    board = RINSE.rules.start(wall("... .9. ...", 1))
    spent = RINSE.rules.play(board, [1])
    assert (RINSE.rules.play_state(board), RINSE.rules.play_state(spent)) == (PlayState.PLAYING, PlayState.STUCK)
    assert RINSE.controls.gauges(spent) == (("Tank", 0, 1),)
    for position, plan, why in ((spent, [1], "tank is empty"), (board, [1, 1], "tank is empty"), (board, [3], "off")):
        with pytest.raises(IllegalMove, match=why):
            RINSE.rules.play(position, plan)


def test_pouring_on_a_washed_board_or_a_shut_column_is_legal_but_a_tap_there_is_refused():
    board = RINSE.rules.start(wall("#.. ...", 2))
    assert RINSE.rules.play_state(RINSE.rules.play(board, [0, 1])) is PlayState.WON
    assert (RINSE.controls.tap(board, None, Spot(0, 1)).refusal, RINSE.controls.tap(board, None, Spot(1, 1)).move) == (
        "no water gets in there",
        1,
    )


def test_a_thread_that_must_not_wait_plays_without_numba():
    program = """
import sys
from pourwright.core.runtime.kernels import never_wait
from pourwright.core.game.registry import GAMES
from pourwright.core.rinse.level import RinseLevel
never_wait()
rules = GAMES["rinse"].rules
print(rules.play_state(rules.play(rules.start(RinseLevel(("~.", ".2"), 1)), [1])).name, "numba" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], env=as_installed(), capture_output=True, text=True)
    assert done.stdout == "WON False\n"
