import random

import numpy as np
import pytest

from pourwright.core.game.editing import Spot
from pourwright.core.game.playthrough import Playthrough
from pourwright.core.game.registry import GAMES
from pourwright.core.pack.style import full_style, knobs_of
from pourwright.core.preview.playback import Playback
from pourwright.core.rinse.level import RinseLevel
from pourwright.core.rinse.preview import water
from pourwright.core.rinse.preview.animation import PourAnimation, at_rest
from pourwright.core.rinse.preview.settings import STYLE_GROUPS
from pourwright.core.rinse.preview.show import RinseShow
from pourwright.core.rinse.rules import play, start

EVERYTHING = RinseLevel(("......#", ".2..m..", ".#~.~#.", ".#ttt3.", ".......", ".#~.~#.", ".#1m##.", "#2.3d1#"), 6)
TIMES = [knob for knob in knobs_of(STYLE_GROUPS) if knob.unit == " s"]


def playing(level=EVERYTHING, **style):
    playback = Playback(Playthrough(GAMES["rinse"], level), RinseShow(full_style(STYLE_GROUPS, style)))
    return playback.session, playback.show


def animation_of(level, column, **style):
    return PourAnimation(start(level), column, full_style(STYLE_GROUPS, style))


def assert_shows(scene, board):
    rest = at_rest(board)
    assert scene.amounts == pytest.approx(rest.amounts, abs=1e-6)
    assert scene.blobs == pytest.approx(rest.blobs)
    assert not len(scene.particles)


@pytest.mark.parametrize("seed", range(12))
def test_the_picture_catches_up_when_it_said_it_would(seed):
    dice = random.Random(seed)
    extremes = {knob.key: dice.choice([knob.low, knob.high]) if seed else 0 for knob in TIMES}
    session, show = playing(**extremes if seed < 6 else {})
    for _ in range(25):
        spot, jitter = Spot(dice.randrange(7), 0), dice.random()
        if jitter < 0.5:
            session.tap(spot)
        elif jitter < 0.8:
            session.undo()
        else:
            dice.choice([show.aim, lambda spot: show.hint(spot.column), lambda _: session.restart()])(spot)
        show.advance(dice.choice([0, 0.05, 0.6]))
        assert all(np.isfinite(part).all() for part in (*show.scene, show.nozzle))
    if left := show.left:
        show.advance(0.999 * left)
        assert show.left == pytest.approx(0.001 * left)
        show.advance(0.001 * left)
    assert show.left is None
    assert_shows(show.scene, session.position)
    show.advance(10)
    assert not show.animating


@pytest.mark.parametrize("column", range(7))
def test_a_pour_runs_from_one_board_to_the_next_with_no_jump(column):
    animation = animation_of(EVERYTHING, column)
    assert_shows(animation.at(0), start(EVERYTHING))
    assert_shows(animation.at(animation.length + 1e-9), play(start(EVERYTHING), [column]))
    for time in animation.times:
        before, after = (animation.at(time + shift).blobs[:, :2] for shift in (-1e-6, 1e-6))
        for place in after[after[:, 1] > 0]:
            assert np.abs(before - place).max(axis=1).min() < 1e-3


def test_how_time_is_sliced_makes_no_difference():
    shows = []
    for slices in (1, 97):
        session, show = playing()
        for column in (3, 1, 4):
            session.play(column)
        show.aim(Spot(0, 0))
        takes = 0.7 * show.left
        for _ in range(slices):
            show.advance(takes / slices)
        shows.append(show)
    whole, sliced = shows
    assert len(whole.scene.blobs)
    assert (whole.left, *whole.nozzle) == pytest.approx((sliced.left, *sliced.nozzle))
    for one, other in zip(whole.scene, sliced.scene, strict=True):
        assert one == pytest.approx(other)


def test_pours_that_wait_hurry_the_picture():
    session, show = playing(RinseLevel(("..", "..", ".1"), 3))
    session.play(0)
    alone = show.left
    session.play(0)
    assert alone < show.left < 2 * alone
    show.finish()
    assert (show.left, show.animating) == (None, False)


def test_spraying_is_slower_than_settling():
    animation = animation_of(RinseLevel((".",) * 12, 1), 0)
    takes = np.diff(animation.times)
    assert takes[:4].min() > takes[4:].max()
    assert takes[0] > 1.5 * takes[-1]
    assert 1.2 < animation.length < 2


def test_a_flood_hurries_and_ends_in_a_time_lapse(monkeypatch):
    monkeypatch.setattr("pourwright.core.rinse.preview.animation._MOST_FOLLOWED", 1500)
    level = RinseLevel(("." * 14, *["#~~~~~~~~~~~#."] * 5, "#~~~~~~~~~~~m.", "#############."), 1)
    animation = animation_of(level, 13, longestSettling=1.0)
    assert animation.times[-1] - animation.sprayed == pytest.approx(1)
    assert sum(board.tick is None for board in animation.boards) > 5
    amounts = [
        animation.at(time).blobs[:, water.WEIGHT].sum()
        for time in np.linspace(animation.times[-8], animation.length, 20)
    ]
    assert amounts == sorted(amounts, reverse=True)
    assert_shows(animation.at(animation.length + 1e-9), play(start(level), [13]))


def test_a_drop_rolls_round_a_corner():
    animation = animation_of(RinseLevel(("...", "...", ".#.", "..."), 1), 1)
    places = np.vstack([animation.at(time).blobs[:, :2] for time in np.linspace(0, animation.length, 200)])
    beyond_the_tile = np.maximum(np.abs(places - (1.5, 2.5)) - 0.5, 0)
    assert np.hypot(*beyond_the_tile.T).min() > 0.3


def test_the_nozzle_follows_the_aim_and_its_line_goes_with_it():
    _, show = playing()
    show.aim(Spot(1, 5))
    assert show.animating
    show.advance(1)
    assert (show.nozzle.x, show.aim_lines) == (1.5, [(1, 1, 1, False)])
    show.aim(None)
    show.advance(1)
    assert (show.nozzle.x, show.aim_lines, show.animating) == (1.5, [], False)


def test_a_refusal_shakes_the_nozzle():
    session, show = playing()
    session.tap(Spot(6, 0))
    show.advance(0.2)
    assert show.nozzle.tilt
    show.advance(1)
    assert (show.nozzle.x, show.nozzle.tilt, show.animating) == (6.5, 0, False)


def test_points_over_and_just_above_the_board_are_spots():
    _, show = playing()
    left, top = show.corner
    points = (2.5, 3.5), (6.9, -1), (7.1, 3), (-0.1, 3), (2, 8.1), (2, -3)
    assert [show.spot_at(left + x, top - y) for x, y in points] == [(2, 3), (6, 0), None, None, None, None]
