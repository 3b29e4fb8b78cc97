import random

import artworks
import numpy as np
import pytest
from boards import NEEDS_BOOSTER, SORT, TINY, deal, level
from shows import assert_shows_the_board, fiddle, playing, settle

from pourwright.core.game.editing import Spot
from pourwright.core.pack.style import knobs_of
from pourwright.core.runtime.errors import CannotShow
from pourwright.core.sort.level import Move
from pourwright.core.sort.preview.balls import BallShow
from pourwright.core.sort.preview.liquid import LiquidShow

TINY_MOVES = [Move(0, 2, 1), Move(1, 0, 1), Move(1, 2, 1)]
both = pytest.mark.parametrize("kind", [BallShow, LiquidShow])


@both
@pytest.mark.parametrize("mode", ["run", "single"])
@pytest.mark.slow
def test_after_hundreds_of_random_taps_undos_and_restarts_the_picture_equals_the_board(kind, mode):
    rng = random.Random(4)
    playback, deepest = playing(kind, deal(rng, 4, mode=mode, boosters=2)), 0
    for step in range(1, 401):
        fiddle(playback, rng)
        deepest = max(deepest, len(playback.session.moves))
        if step % 50 == 0:
            settle(playback)
            assert_shows_the_board(playback)
    assert deepest >= 5


@both
def test_any_extreme_of_the_settings_still_ends_on_the_board(kind):
    rng = random.Random(5)
    numbers = [knob for knob in knobs_of(SORT.style_groups) if knob.high]
    for _ in range(12):
        style = {knob.key: knob.nearest(rng.choice([knob.low, knob.low, knob.default, knob.high])) for knob in numbers}
        playback = playing(kind, deal(rng, 2, boosters=1), solid=rng.random() < 0.5, **style)
        for _ in range(15):
            fiddle(playback, rng)
            assert np.isfinite([playback.show.pose(tube) for tube in playback.show.tubes]).all()
        playback.show.finish()
        assert_shows_the_board(playback)


@both
def test_reduced_motion_is_at_the_end_of_every_move_at_once(kind):
    rng, playback = random.Random(6), playing(kind, deal(random.Random(6), 3, boosters=1))
    playback.reduced = True
    for _ in range(100):
        fiddle(playback, rng)
        assert_shows_the_board(playback)


@pytest.mark.parametrize("solid", [False, True])
def test_a_pour_keeps_the_lip_over_the_target_and_loses_no_liquid(solid):
    playback = playing(LiquidShow, level("1222", "2", "111", ""), [Move(0, 1, 3)], solid, vessel="tube")
    show, tilts = playback.show, []
    playback.play()
    while playback.animating:
        playback.advance(1 / 60)
        source, target = show.tubes[:2]
        pose, layers = show.pose(source), show.layers(source)
        volumes = np.diff([0, *(show.fill_of(show.vessel).volume(pose.angle, top) for top in layers.tops)]) / show.unit
        assert (volumes[0], sum(volumes)) == pytest.approx((1, show.holds(source)), rel=0.005)
        assert show.holds(source) + show.holds(target) <= 5 + 1e-9
        for pour in show.pours if source.passing else ():
            x, y = pose.place(*show.vessel.lip(pour.side))
            assert abs(x - target.x) < 0.43
            assert y > target.y + show.vessel.height
            tilts.append(abs(pose.angle))
    assert tilts == sorted(tilts)
    assert tilts[-1] - tilts[0] > 0.2  # the emptier it is, the further it tips
    assert_shows_the_board(playback)


def test_liquid_lands_once_however_close_to_the_end_of_an_undo_a_frame_falls():
    for short in (1e-16, 1e-12, 2e-9, 1e-7):
        playback = playing(LiquidShow, TINY, undoPourDuration=0.015)
        playback.session.play(TINY_MOVES[0])
        playback.show.finish()
        playback.session.undo()
        playback.advance(0.015 - short)
        settle(playback)
        assert_shows_the_board(playback)


@both
def test_a_plan_plays_to_its_win_adding_the_tube_that_it_needs(kind):
    playback = playing(kind, NEEDS_BOOSTER, TINY_MOVES)
    playback.play()
    settle(playback, 0.05)
    assert (playback.won, playback.progress, len(playback.show.tubes)) == (True, 3, 3)
    assert_shows_the_board(playback)


@both
def test_seeking_stops_time_in_mid_move_and_playing_goes_on_from_there(kind):
    playback = playing(kind, TINY, TINY_MOVES)
    playback.seek(1.5)
    playback.advance(5)
    assert (playback.progress, playback.animating, playback.won) == (1.5, False, False)
    playback.restyle(playback.show.style | {"liftHeight": 0.5})
    assert playback.progress == 1.5
    playback.speed = 0.1
    playback.play()
    playback.advance(0.5)
    assert 1.5 < playback.progress < 1.7
    settle(playback, 1)
    assert playback.won


@both
def test_resizing_in_mid_move_waits_for_the_move_unless_time_is_stopped(kind):
    def feet(playback):
        return [tube.foot for tube in playback.show.tubes]

    moving, stopped, fresh = (playing(kind, TINY, TINY_MOVES) for _ in range(3))
    moving.session.play(TINY_MOVES[0])
    moving.advance(0.2)
    stopped.seek(0.5)
    before = feet(moving)
    for playback in (moving, stopped, fresh):
        playback.fit(3)
    assert feet(moving) == before != feet(fresh)
    settle(moving)
    assert (feet(moving), feet(stopped), stopped.progress) == (feet(fresh), feet(fresh), 0.5)


@both
def test_a_moment_brings_back_extra_tubes_and_the_tube_in_hand(kind):
    played, copy = playing(kind, NEEDS_BOOSTER, TINY_MOVES), playing(kind, NEEDS_BOOSTER)
    played.take_over().boost()
    for tube in (1, 2, 0):
        played.session.tap(Spot(tube, 0))
    copy.go_to(played.moment)
    assert (copy.session.position, copy.session.held.column) == (played.session.position, 0)
    assert_shows_the_board(copy)


@both
def test_moves_undone_before_they_are_shown_are_never_shown(kind):
    playback = playing(kind, TINY)
    for move in TINY_MOVES:
        playback.session.play(move)
    for _ in range(2):
        playback.session.undo()
    while playback.animating:
        playback.advance(0.02)
        assert playback.show.tubes[1].units == [2, 1]
    assert_shows_the_board(playback)


@pytest.mark.parametrize("count", range(2, 15))
def test_a_pouring_tube_stays_within_the_width_of_a_phone(count):
    for target in range(1, count):
        tubes = ["1111", *[""] * (count - 1)]
        playback = playing(LiquidShow, level(*tubes), [Move(0, target, 4)])
        playback.fit(0.6)
        playback.seek(0.72)
        show = playback.show
        base = show.pose(show.tubes[0]).place(0, -0.07)[0]
        assert abs(base) < max(show.width, 0.6 * show.height) / 2 / 0.9


def test_a_hint_lasts_until_the_board_changes():
    playback = playing(BallShow, TINY)
    playback.show.hint(TINY_MOVES[0])
    playback.session.tap(Spot(0, 0))
    settle(playback)
    assert playback.show.hinted == TINY_MOVES[0]
    playback.session.tap(Spot(2, 0))
    assert playback.show.hinted is None


def test_balls_keep_the_plain_tube_when_they_do_not_fit_the_mesh():
    show = playing(BallShow, TINY, solid=True, tubeMesh=artworks.vase()).show
    assert (show.mesh, "don't fit" in show.caveat(TINY)) == (None, True)
    assert playing(BallShow, TINY, solid=True, tubeMesh=artworks.cube()).show.mesh == artworks.cube()


def test_32_layers_are_drawn_and_more_are_owned_up_to():
    for units, caveat in ((32, False), (34, True)):
        puzzle = level([1, 2] * (units // 2), "", capacity=units)
        show = playing(LiquidShow, puzzle).show
        assert (len(show.layers(show.tubes[0]).colours), bool(show.caveat(puzzle))) == (32, caveat)


def test_a_board_past_the_limit_is_refused():
    with pytest.raises(CannotShow, match="at most 120 tubes"):
        playing(BallShow, level(*[""] * 121))
