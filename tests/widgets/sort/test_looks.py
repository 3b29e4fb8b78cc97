"""Pixels from real OpenGL."""

import colorsys
import re
from dataclasses import replace
from functools import partial
from itertools import islice

import artworks
import numpy as np
import pytest
from boards import SORT, level

from pourwright.core.colour.palette import DEFAULT_PALETTE
from pourwright.core.game.editing import Spot
from pourwright.core.pack.model import Level, Pack
from pourwright.core.pack.style import rgb
from pourwright.core.preview.camera import Orbit
from pourwright.core.sort.level import Move
from pourwright.resources import FOLDER
from pourwright.widgets.preview.renderer import offscreen_renderer
from pourwright.widgets.preview.screen import Screen
from pourwright.widgets.sort.looks.catalogue import LOOKS

BOARD = level("1234", "4321", "2143", "34", "12", "")
PLAIN = {"ballSymbols": False, "backdropGlow": 0.0, "backdropScenery": 0.0}
PLAIN |= dict.fromkeys(("backdropTop", "backdropBottom", "shelfColor"), "#000000")
ELSEWHERE = "layout", "revealDuration", "keyDuration", "gateDuration"  # these need a plug-in, or special tubes
ELSEWHERE += ("tubeSize", "backdropScene")  # or another setting
ELSEWHERE += ("clipRadius",)  # alone, it is within the corners of the glass
every_look = pytest.mark.parametrize("look", LOOKS)


@pytest.fixture(scope="module")
def renderer(qapp, request):
    with offscreen_renderer(draft=getattr(request, "param", False)) as opened:
        yield opened


def screen_of(look, puzzle=BOARD, palette=DEFAULT_PALETTE, size=(400, 700), **style):
    screen = Screen(Pack("sort", (Level("a", puzzle),), palette=palette, preview=PLAIN | style), 0, LOOKS[look])
    screen.resize(size)
    return screen


def colour_id(pixel):
    """By hue, which shading leaves alone; 0 for what is dark or grey."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in pixel))
    gaps = {
        id: abs((colorsys.rgb_to_hsv(*rgb(DEFAULT_PALETTE[id].colour))[0] - hue + 0.5) % 1 - 0.5) for id in range(1, 5)
    }
    nearest = min(gaps, key=gaps.get)
    return nearest if gaps[nearest] < 0.04 and saturation > 0.4 and value > 0.4 else 0


def seen_board(renderer, screen):
    picture, show, camera = renderer.image(screen), screen.playback.show, screen.camera
    front = 0.3 * screen.look.solid
    places = [[camera.pixel(tube.x + 0.05, tube.y + y, front) for y in show.middles(tube)] for tube in show.tubes]
    pixels, reach = np.asarray(picture), int(0.12 * camera.scale)

    def around(x, y):
        """The median, since one pixel may be a bubble's."""
        return np.median(pixels[y - reach : y + reach + 1, x - reach : x + reach + 1], axis=(0, 1))

    return ["".join(str(colour_id(around(int(x), int(y)))) for x, y in tube) for tube in places]


@every_look
@pytest.mark.parametrize("renderer", [False, True], ids=["full", "draft"], indirect=True)
def test_the_right_colours_are_in_the_right_slots_before_and_after_a_move(renderer, look):
    screen = screen_of(look)
    assert seen_board(renderer, screen) == ["1234", "4321", "2143", "3400", "1200", "0000"]
    screen.playback.session.play(Move(0, 3, 1))
    for _ in range(30):
        screen.advance(0.2)
    assert not screen.animating
    assert seen_board(renderer, screen) == ["1230", "4321", "2143", "3440", "1200", "0000"]


@pytest.mark.parametrize("look", [key for key in LOOKS if not key.startswith("balls")])
@pytest.mark.parametrize("renderer", [False, True], ids=["full", "draft"], indirect=True)
def test_a_stream_falls_in_mid_pour(renderer, look):
    screen = screen_of(look, level("3111", ""), size=(600, 800))
    screen.playback.follow([Move(0, 1, 3)])
    screen.playback.seek(0.5)
    picture, show = renderer.image(screen), screen.playback.show
    target, widths = show.tubes[1], []
    for share in np.linspace(0.65, 0.9, 12):
        places = (
            screen.camera.pixel(target.x + x, target.y + share * show.vessel.height) for x in np.arange(-0.4, 0.4, 0.02)
        )
        widths.append(0.02 * sum(colour_id(picture.getpixel((int(x), int(y)))) == 1 for x, y in places))
    assert np.count_nonzero(widths) >= 10
    assert max(widths) < 0.5


@pytest.mark.parametrize("look", ["balls-2d", "balls-3d"])
def test_a_ball_is_in_the_air_in_mid_move(renderer, look):
    screen = screen_of(look, level("31", "", mode="single"))
    screen.playback.follow([Move(0, 1, 1)])
    screen.playback.seek(0.45)
    (ball,), show = screen.playback.show.moving, screen.playback.show
    assert ball.y > show.tubes[1].y + show.vessel.height
    assert colour_id(renderer.image(screen).getpixel(tuple(map(int, screen.camera.pixel(ball.x, ball.y))))) == 1


def changed(renderer, one, other):
    """The share of pixels that differ visibly."""
    return (
        np.abs(np.asarray(renderer.image(one), int) - np.asarray(renderer.image(other), int)).max(axis=2) > 20
    ).mean()


@every_look
def test_only_solid_looks_turn_with_the_orbit(renderer, look):
    turned = screen_of(look)
    turned.orbit = Orbit(40, 35)
    assert (changed(renderer, screen_of(look), turned) > 0.02) == look.endswith("3d")


def test_a_hint_leaves_arrows_over_its_two_tubes(renderer):
    screen = screen_of("liquid-2d")
    show = screen.playback.show
    show.hint(Move(0, 3, 1))
    screen.advance(2)
    picture = renderer.image(screen)
    above = (screen.camera.pixel(tube.x, tube.y + show.vessel.height + 0.68) for tube in show.tubes)
    assert [colour_id(picture.getpixel((int(x), int(y)))) for x, y in above] == [3, 0, 0, 3, 0, 0]


def test_a_colours_own_image_and_mesh_replace_its_ball(renderer):
    own = DEFAULT_PALETTE.with_swatch(
        replace(DEFAULT_PALETTE[1], image=artworks.tile(DEFAULT_PALETTE[4].colour), mesh=artworks.cube())
    )
    assert seen_board(renderer, screen_of("balls-2d", palette=own))[0] == "4234"
    cubes = screen_of("balls-3d", palette=own)
    assert seen_board(renderer, cubes)[0] == "1234"
    assert changed(renderer, screen_of("balls-3d"), cubes) > 0.003


@pytest.mark.parametrize("look", [key for key in LOOKS if not key.startswith("balls")])
def test_a_mask_or_a_mesh_reshapes_the_tubes(renderer, look):
    shaped = screen_of(look, tubeMask=artworks.flask(), tubeMesh=artworks.vase())
    assert changed(renderer, screen_of(look), shaped) > 0.02
    assert [tube[:2] for tube in seen_board(renderer, shaped)[:3]] == ["12", "43", "21"]


@every_look
def test_boards_that_break_the_rules_are_still_drawn(renderer, look):
    odd = [level(), level("", capacity=0), level("1212121", [0, -3, 70_000]), level("12", capacity=-1)]
    for puzzle in (*odd, level([1, 2] * 100, capacity=200), level(*["1"] * 120, capacity=1)):
        screen = screen_of(look, puzzle, size=(90, 160))
        screen.advance(0.05)
        assert (np.asarray(renderer.image(screen, hud=False)).max() > 30) == bool(puzzle.tubes)


def performance(renderer, look, **style):
    """A game in which everything happens. Each frame comes as a function that draws it."""
    screen = screen_of(look, level("3211", "11", "3322", "", boosters=1), size=(72, 128), **style)
    session, show = screen.playback.session, screen.playback.show
    acts = [
        lambda: session.tap(Spot(3, 0)),
        lambda: show.hint(Move(0, 1, 2)),
        lambda: session.tap(Spot(2, 0)),
        session.boost,
        lambda: session.play(Move(0, 1, 2)),
        session.undo,
        lambda: session.play(Move(0, 3, 2)),
        lambda: session.play(Move(1, 3, 2)),
    ]
    for act in acts:
        act()
        while show.left is not None:
            screen.advance(0.11)
            yield partial(renderer.image, screen, hud=False)
            if act is acts[0]:
                yield partial(renderer.image, screen)


@pytest.mark.parametrize("look", ["particles-2d", "particles-3d"])
def test_in_mid_pour_particles_lie_level_and_their_stream_is_unbroken(renderer, look):
    screen = screen_of(look, level("2111", ""), vessel="tube", specular=0.0)
    screen.playback.session.play(Move(0, 1, 3))
    show, checked = screen.playback.show, 0
    source, target = show.tubes

    def seen(x, y):
        return colour_id(picture.getpixel(tuple(map(int, screen.camera.pixel(x, y)))))

    while screen.advance(0.4) or show.left is not None:
        if not (source.passing and show.pours[0].head == 1 and source.passing[1] > 0.7):
            continue
        picture, pose, checked = renderer.image(screen, hud=False), show.pose(source), checked + 1
        lip = pose.place(*source.vessel.lip(show.pours[0].side))[1]
        assert {seen(target.x, y) for y in np.arange(target.y + 0.1, lip - 0.4, 0.1) if abs(y - target.top) > 0.3} == {
            1
        }
        _, tops, (middle, half), _ = show.layers(source)
        for x in () if screen.look.solid else pose.x + middle + half * np.linspace(-0.6, 0.6, 9):
            assert (seen(x, pose.y + tops[-1] - 0.08), seen(x, pose.y + tops[-1] + 0.06)) == (1, 0)
    assert checked >= 2


@pytest.mark.parametrize("look", ["balls-3d", "liquid-3d", "particles-2d"])
def test_every_setting_offered_for_a_look_changes_it(renderer, look):
    def other(knob):
        if knob.choices:
            return next(value for value, _ in knob.choices if value != knob.default)
        if knob.high:
            return knob.nearest(
                knob.default * (0.1 if knob.key == "maxSpeed" else 0.4) if knob.default else knob.high / 4
            )
        return "#ff00ff" if knob.is_colour else not (PLAIN.get(knob.key, knob.default))

    def differs(style, stride):
        frames = zip(performance(renderer, look, **style), usual, strict=False)
        return any(draw().tobytes() != expected for draw, expected in islice(frames, 0, None, stride))

    usual = [draw().tobytes() for draw in performance(renderer, look)]
    knobs = [knob for group in SORT.style_groups if group.changes(look) for knob in group.knobs]
    knobs = [knob for knob in knobs if not knob.file and knob.key not in ELSEWHERE]
    values = {knob.key: other(knob) for knob in knobs} | {"maxPerRow": 1, "no such": 0}
    strides = 7, 1  # a few of the frames show nearly every setting
    idle = [key for key, value in values.items() if not any(differs({key: value}, stride) for stride in strides)]
    assert idle == ["no such"]


def test_no_shader_reverses_a_smoothstep():
    shaders = "".join(path.read_text() for path in (FOLDER / "shaders").iterdir())
    edges = re.findall(r"smoothstep\((-?[\d.]+), (-?[\d.]+),", shaders)
    assert edges
    assert [pair for pair in edges if float(pair[0]) >= float(pair[1])] == []
