import random
from dataclasses import replace

import numpy as np
import pytest

from pourwright.core.aequor import rules
from pourwright.core.aequor.level import Chamber, Move, ToolKind
from pourwright.core.aequor.preview.animation import MOST_FOLLOWED, OPEN, ToolAnimation, at_rest
from pourwright.core.aequor.preview.layout import ChamberLayout
from pourwright.core.aequor.preview.levels import beads_of
from pourwright.core.aequor.preview.settings import STYLE_GROUPS
from pourwright.core.aequor.preview.show import AequorShow
from pourwright.core.game.editing import Spot
from pourwright.core.game.playthrough import Playthrough
from pourwright.core.game.registry import GAMES
from pourwright.core.pack.style import full_style, knobs_of
from pourwright.core.preview.playback import Playback

JAR, CHISEL = ToolKind
WELL = Chamber(9, (7, 2, 2, 2, 6, 1, 1, 1, 5, 3, 4), (0, 4, 4, 4, 0, 1, 0, 0, 0, 1, 0), (Spot(2, 4), Spot(6, 2)), 9, 9)
TIMES = [knob for knob in knobs_of(STYLE_GROUPS) if knob.unit == " s"]


def playing(chamber=WELL, **style):
    return Playback(Playthrough(GAMES["aequor"], chamber), AequorShow(full_style(STYLE_GROUPS, style)))


def drafted(dice):
    stone = tuple(dice.randrange(7) for _ in range(dice.randint(1, 12)))
    return Chamber(10, stone, tuple(dice.randrange(4) for _ in stone), (Spot(0, 9), Spot(len(stone) // 2, 3)), 9, 9)


def legal_move(dice, chamber):
    move = Move(dice.choice([JAR, CHISEL]), dice.randrange(chamber.width))
    return move._replace(tool=JAR) if rules.refusal(chamber, move) else move


def alike(one, other):
    parts = ("stone", "tops", "levels", "line", "seeds", "cracks", "measures", "particles")
    pairs = [(getattr(one, part), getattr(other, part)) for part in parts]
    return all(a.shape == b.shape and np.allclose(a, b, atol=1e-6) for a, b in pairs)


@pytest.mark.parametrize("pace", ["default", "low", "high"])
def test_the_picture_ends_at_the_position_just_when_it_said(pace):
    for seed in range(12):
        dice = random.Random(seed)
        playback = playing(drafted(dice), **{knob.key: getattr(knob, pace) for knob in TIMES})
        session, show = playback.session, playback.show
        for _ in range(14):
            spot = Spot(dice.randrange(session.position.width), 0)
            match dice.randrange(9):
                case 0:
                    session.restart()
                case 1 | 2:
                    session.undo()
                case 3:
                    playback.aim(spot)
                    show.hint(Move(CHISEL, spot.column))
                case _:
                    session.tap(spot, dice.randrange(2))
            show.advance(dice.choice([0, 0.1, 0.7]))
            assert np.isfinite(show.scene.line).all() and len(show.previews) <= 2
        if left := show.left:
            show.advance(left - 1e-4)
            assert show.left == pytest.approx(1e-4)
        show.advance(2e-4)
        assert show.left is None and alike(show.scene, at_rest(session.position))
        show.advance(10)
        assert not show.animating


@pytest.mark.parametrize("settled", [True, False])
def test_an_animation_runs_from_one_position_to_the_next_and_never_through_stone(settled):
    for seed in range(30):
        dice = random.Random(seed)
        before = rules.settled(drafted(dice)) if settled else drafted(dice)
        after = rules.play(before, [move := legal_move(dice, before)])
        animation = ToolAnimation(before, move, after, ChamberLayout(before.width, 10))
        assert alike(animation.at(0), at_rest(before)) and alike(animation.at(animation.length + 1e-9), at_rest(after))
        assert (np.diff(animation.starts) > 0).all() and (np.diff(animation.arrivals) > 0).all()
        for scene in map(animation.at, np.linspace(0, animation.length, 20)):
            x, y = scene.measures.reshape(-1, 2).T
            within = (x >= 0) & (x < before.width)
            assert np.isfinite(y).all() and (y[within] >= scene.stone[x[within].astype(int)] - 1e-6).all()


def steps_in(scene):
    """How far the surface drops from each wet column to a neighbour that is not as high."""
    wet, line = scene.levels > scene.stone + 1e-9, scene.levels
    return np.concatenate([(line[1:] - line[:-1])[wet[1:]], (line[:-1] - line[1:])[wet[:-1]], [0]])


def test_resting_water_is_level_keeps_its_amount_and_its_beads_give_every_column():
    dice, partial = random.Random(2), 0
    for _ in range(300):
        chamber = rules.settled(drafted(dice))
        chamber = rules.play(chamber, [legal_move(dice, chamber)])
        scene = at_rest(chamber)
        assert steps_in(scene).max() < 1e-9 and np.ptp(scene.line, axis=1).max() < 1e-9
        assert (scene.line[:, 0] - scene.stone).sum() == pytest.approx(sum(chamber.water))
        x, _, plain, held = beads_of(scene.stone, scene.tops, scene.levels).T
        read = np.floor(scene.levels)
        read[x.astype(int)] += held
        assert tuple(read) == chamber.tops and (plain == 1).all()
        partial += bool(len(x))
    assert partial > 50


def test_water_stays_level_while_a_jar_fills_it_or_its_floor_is_cut():
    dice, cuts = random.Random(3), 0
    for _ in range(36):
        before = rules.settled(replace(draft := drafted(dice), stone=(7, *draft.stone[1:])))
        move = legal_move(dice, before)
        if move.tool is CHISEL and not before.water[move.column]:
            continue
        cuts += move.tool is CHISEL
        animation = ToolAnimation(before, move, rules.play(before, [move]), ChamberLayout(before.width, 10))
        worst = max(steps_in(animation.at(time)).max() for time in np.linspace(0, animation.length, 9))
        assert worst < 1e-9
    assert cuts > 1


def test_freed_measures_go_where_the_rules_send_them_however_deep_the_water():
    dice = random.Random(1)
    for _ in range(60):
        stone = tuple(dice.choice([1, 2, 9, 12, 13]) for _ in range(10))
        before = rules.settled(Chamber(20, stone, tuple(dice.randrange(12) for _ in stone), (), 1, 1))
        after = rules.play(before, [move := Move(CHISEL, dice.randrange(10))])
        ruled = [(fall.source.column, fall.rest.column) for fall in rules.falls(before, move)]
        shown = [
            (path.source.column, int(np.floor(path.xs[-1])))
            for path in ToolAnimation(before, move, after, ChamberLayout(10, 20)).paths
        ]
        assert shown == ruled


def test_a_jar_fills_its_four_cells_one_at_a_time():
    playback = playing()
    playback.session.play(Move(JAR, 7))
    seen = [WELL.tops]
    while playback.show.left:
        playback.advance(0.01)
        seen.append(tuple(np.round(playback.show.scene.tops)))
    assert list(dict.fromkeys(seen))[1:] == [fall.after.tops for fall in rules.falls(WELL, Move(JAR, 7))]


def test_slicing_time_makes_no_difference():
    for seconds in (0.3, 0.9, 1.6, 2.1):
        whole, sliced = playing(), playing()
        for playback, slices in ((whole, 1), (sliced, 37)):
            for move in (Move(CHISEL, 4), Move(JAR, 6), Move(JAR, 10)):
                playback.session.play(move)
            for _ in range(slices):
                playback.advance(seconds / slices)
        assert whole.show.left == pytest.approx(sliced.show.left) and alike(whole.show.scene, sliced.show.scene)


def test_a_flower_opens_gradually_and_closes_when_the_water_leaves_its_mark():
    playback = playing()
    for move, direction in ((Move(CHISEL, 4), 1), (Move(CHISEL, 2), -1)):
        playback.session.play(move)
        opened = []
        while playback.show.left:
            playback.advance(0.04)
            opened.append(playback.show.scene.seeds[0, OPEN])
        assert opened[-1] - opened[0] == direction and len(set(opened)) > 8


def test_a_draft_that_collapses_hurries_and_still_arrives():
    flood = Chamber(60, (60, *[1] * 20, 60), (0, *[59] * 10, *[0] * 11), (), 1, 1)
    after = rules.play(flood, [move := Move(CHISEL, 1)])
    assert len(ToolAnimation(flood, move, after, ChamberLayout(22, 60)).paths) == MOST_FOLLOWED
    playback = playing(flood)
    playback.session.play(move)
    assert playback.show.left <= playback.show.style["longestMove"]
    playback.advance(playback.show.left - 1e-6)
    assert np.allclose(playback.show.scene.tops, after.tops, atol=1e-3)


def test_cutting_the_highest_stone_does_not_move_the_picture():
    playback = playing()
    extent = playback.show.extent
    playback.follow([Move(CHISEL, 0)])
    playback.seek(1)
    assert playback.show.extent == extent


@pytest.mark.parametrize("aspect", [0.5, 3])
def test_points_give_their_cells(aspect):
    show = playing().show
    show.fit(aspect)
    assert (show.layout.tall > 1) == (aspect < 1)
    spots = {(3.5, 4.5): Spot(3, 4), (0.1, 7.8): Spot(0, 6), (10.9, -0.2): Spot(10, 0)}
    for point, spot in (spots | dict.fromkeys([(-0.1, 2), (11.1, 2), (3, 20)])).items():
        assert show.spot_at(*show.layout.point(*point)) == spot


def test_aiming_foresees_the_move_until_it_can_no_longer_be_made():
    playback = playing(replace(WELL, chisels=1))
    playback.show.aim(Spot(2, 0), move := Move(CHISEL, 2))
    playback.advance(1)
    (guide,) = playback.show.previews
    assert guide.slab == range(1, 4) and tuple(guide.outcome.tops) == rules.play(WELL, [move]).tops
    playback.session.play(move)
    playback.show.finish()
    assert not playback.show.previews and not playback.show.animating


def test_a_refusal_shakes():
    playback = playing(replace(WELL, chisels=0))
    playback.session.tap(Spot(2, 0), CHISEL)
    playback.advance(0.03)
    assert playback.show.shake and playback.show.left is None
    playback.advance(1)
    assert not playback.show.shake
