"""Vessels, how a board fills the screen, and corks."""

from dataclasses import replace

import artworks
import numpy as np
import pytest
from boards import level
from shows import playing, settle

from pourwright.core.game.editing import Spot
from pourwright.core.preview.artwork import masked_vessel
from pourwright.core.preview.shapes import SHAPES
from pourwright.core.sort.blockers.gates import BAG
from pourwright.core.sort.level import Move, Tube
from pourwright.core.sort.preview.balls import BallShow
from pourwright.core.sort.preview.liquid import LiquidShow

PHONE = 486, 846  # the board's area, in a screen that is 1170 high


def on_a_phone(puzzle, kind=LiquidShow, **style):
    playback = playing(kind, puzzle, **style)
    playback.fit(PHONE[0] / PHONE[1])
    show = playback.show
    return show, min(PHONE[0] / show.extent[0], PHONE[1] / show.extent[1])


@pytest.mark.parametrize("solid", [False, True])
@pytest.mark.parametrize("vessel", SHAPES)
def test_units_are_about_equally_high_and_stop_below_the_neck(vessel, solid):
    tubes = tuple(Tube(tuple(range(1, size + 1)), capacity=size) for size in (1, 2, 4, 4, 4, 4, 12))
    show = playing(LiquidShow, level().with_tubes(tubes), solid=solid, vessel=vessel).show
    bands = []
    for tube in show.tubes:
        tops = show.layers(tube).tops
        assert tops[-1] <= min(tube.vessel.shoulder + 0.05, tube.vessel.height - 0.2)
        bands += list(np.diff([0, *tops]))
    assert max(bands) < 1.36 * min(bands)


@pytest.mark.parametrize("vessel", SHAPES)
def test_balls_pass_every_vessel_and_an_outline_of_ones_own_wins(vessel):
    show = playing(BallShow, level("11", ""), vessel=vessel).show
    assert 2 * show.vessel.right[show.vessel.ys > 0.4].min() > show.diameter
    mask = artworks.flask()
    assert on_a_phone(level("11", ""), vessel=vessel, tubeMask=mask)[0].vessel is masked_vessel(mask)


@pytest.mark.parametrize("count", [6, 8, 11, 14, 16])
def test_two_rows_take_over_half_of_a_phone_with_room_to_pour(count):
    show, scale = on_a_phone(level(*[""] * count))
    upper, lower = show.tubes[0], show.tubes[-1]
    assert (upper.top - lower.y) * scale > 0.5 * 1170
    assert min(upper.y - lower.top, show.height / 2 - upper.top) >= 2


def test_gaps_that_a_pack_has_set_stay_as_they_are():
    show, _ = on_a_phone(level(*[""] * 6), spacingX=0.25, spacingY=0.7)
    first, second, *_, last = show.tubes
    assert (second.x - first.x, first.y - last.top) == pytest.approx((1.25, 0.7))


def test_without_fitting_tubes_have_one_size_and_a_board_that_is_too_large_says_so():
    boards = [level(*[""] * count) for count in (2, 14, 30)]
    shown = [on_a_phone(board, fitToCamera=False) for board in boards]
    assert [(scale, show.vessel.height) for show, scale in shown] == [pytest.approx((48.6, 3.7))] * 3
    assert ["fixed size" in show.caveat(boards[0]) for show, _ in shown] == [False, False, True]


@pytest.mark.parametrize("kind", [BallShow, LiquidShow])
def test_a_cork_drops_in_and_comes_out_in_hand_and_on_undo(kind):
    playback = playing(kind, level("111", "21", "222", ""), [Move(1, 0, 1)])
    session, tube = playback.take_over(), playback.show.tubes[0]

    def corks():
        seen = [tube.cork]
        while playback.animating:
            playback.advance(0.04)
            seen.append(tube.cork)
        return seen[0], any(0 < each < 1 for each in seen), seen[-1]

    session.play(Move(1, 0, 1))
    assert corks() == (0, True, 1)
    session.tap(Spot(0, 0))
    assert corks() == (1, True, 0)
    session.let_go()
    settle(playback)
    session.undo()
    assert corks() == (1, True, 0)
    playback.reduced = True
    session.play(Move(1, 0, 1))
    playback.advance(0)
    assert (tube.cork, tube.sparkle) == (1, 0)
    playback.reduced = False
    playback.seek(1)
    assert [each.cork for each in playback.show.tubes] == [1, 0, 0, 0]


def test_a_covered_tube_gets_no_cork():
    puzzle = level("1111", "2222", "")
    puzzle = puzzle.with_tubes((replace(puzzle.tubes[0], gate=BAG.gate(3)), *puzzle.tubes[1:]))
    assert [tube.cork for tube in playing(LiquidShow, puzzle).show.tubes] == [0, 1, 0]
