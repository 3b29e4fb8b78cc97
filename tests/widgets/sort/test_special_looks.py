"""Pixels of special tubes in the preview and on the canvas, and of looks and layouts from plug-ins."""

import random
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from boards import SORT, TINY, level
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor
from shows import OPENER, OPENS_ALL, SHIPPING, SPECIAL

from pourwright import Layout, Look
from pourwright.core.colour.palette import DEFAULT_PALETTE
from pourwright.core.game.editing import Spot
from pourwright.core.pack.model import Level, Pack
from pourwright.core.preview.camera import Orbit
from pourwright.core.preview.playback import PlaybackState
from pourwright.core.preview.shapes import SHAPES as VESSELS
from pourwright.core.preview.shapes import shaped
from pourwright.core.runtime.errors import CannotShow
from pourwright.core.runtime.plugins import PLUGINS
from pourwright.core.sort.blockers.gates import (
    BAG,
    CARPET,
    CORK,
    CRATE,
    CURTAIN,
    GATE_KINDS,
    ICE_BLOCK,
    KEY_LOCK,
    PLASTER,
    Blocks,
    Gate,
    Trigger,
)
from pourwright.core.sort.level import Bomb, Key, Move, Tube
from pourwright.widgets.board.skin import Hit, Scene
from pourwright.widgets.common.pictures import painted
from pourwright.widgets.preview import exports
from pourwright.widgets.preview.hud_art import StatusChip
from pourwright.widgets.preview.renderer import Renderer, offscreen_renderer
from pourwright.widgets.registry import SKINS
from pourwright.widgets.sort.blocker_art.parts import key_colour
from pourwright.widgets.sort.blocker_art.signs import GateArt, area_of_signs, draw_signs
from pourwright.widgets.sort.looks.art_quads import BOLD
from pourwright.widgets.sort.looks.catalogue import LOOKS
from pourwright.widgets.sort.looks.gate_shapes import SHAPES, parts_of
from pourwright.widgets.sort.looks.solid_parts import Fit
from pourwright.widgets.sort.tube_layout import TubeLayout

every_look = pytest.mark.parametrize("look", list(LOOKS))


@pytest.fixture(scope="module")
def kept_renderer(qapp):
    with offscreen_renderer(draft=True) as opened:
        yield opened


@pytest.fixture
def renderer(kept_renderer):
    with kept_renderer.gl.context:  # an export in between leaves the thread with no context
        yield kept_renderer


@pytest.fixture
def _plugins():
    yield
    PLUGINS.forget()


def shot_of(look, puzzle, size=(150, 200), **style):
    return exports.PictureSettings(Pack("sort", (Level("a", puzzle),), preview=style), "png", size, look, draft=True)


def screen_of(look, *tubes, **keys):
    screen = shot_of(look, level().with_tubes(tubes), **keys).screen(0)
    screen.tight = True
    screen.resize(screen.hud.size)
    return screen


def pixels(renderer, screen):
    return np.asarray(renderer.image(screen, hud=False), int)


@every_look
def test_no_pixel_depends_on_a_hidden_colour_until_it_is_revealed(renderer, look):
    one, other = screens = [
        screen_of(look, Tube((*hidden, 1), hidden=(0, 1, 2)), Tube(), liquidSymbols=True)
        for hidden in ((2, 2, 3), (4, 1, 1))
    ]
    for screen in screens:
        screen.playback.session.play(Move(0, 1, 1))
    show, compared = one.playback.show, 0
    while show.tubes[0].veils.get(2) == 1:
        assert np.array_equal(pixels(renderer, one), pixels(renderer, other))
        compared += 1
        for screen in screens:
            screen.advance(0.2)
    assert compared >= 3
    assert not np.array_equal(pixels(renderer, one), pixels(renderer, other))


@pytest.mark.parametrize("look", ["balls-2d", "liquid-3d"])
def test_a_hidden_unit_is_dark_with_a_mark_and_its_complete_tube_has_no_coloured_halo(renderer, look):
    bare = dict.fromkeys(("backdropTop", "backdropBottom", "shelfColor", "accentColor"), "#000000")
    bare["backdropScenery"] = 0.0
    screen = screen_of(look, Tube((1,) * 4, hidden=(0, 1, 2)), size=(300, 400), ballSymbols=False, specular=0, **bare)
    tube, picture = screen.playback.show.tubes[0], pixels(renderer, screen)
    x, y = map(int, screen.camera.pixel(tube.x, tube.y + screen.playback.show.middles(tube)[1], 0.3))
    reach = int(0.25 * screen.camera.scale)
    row, unit = picture[y - reach : y + reach], picture[y - reach : y + reach, x - reach : x + reach]
    assert (row[..., 0] - row[..., 2]).max() < 12  # nothing reddish, in the tube or beside it
    assert 0.03 < (unit.min(axis=2) > 190).mean() < 0.4


@pytest.mark.parametrize("look", ["balls-3d", "liquid-2d"])
def test_every_blocker_has_a_picture_of_its_own(renderer, look):
    plain = Tube((2, 3))
    tubes = [plain, replace(plain, accepts=1), replace(plain, keys=(Key(0, 1),)), replace(plain, capacity=3)]
    tubes += [replace(plain, gate=kind.gate(2, (0, 1) if kind is ICE_BLOCK else (0,))) for kind in GATE_KINDS]
    tubes[4 + GATE_KINDS.index(CARPET)] = replace(plain, gate=replace(CARPET.gate(2), group=(0,)))
    tubes += [replace(plain, bombs=(Bomb(0, 5),)), replace(plain, gate=replace(CURTAIN.gate(2), covers=False))]
    tubes += [replace(plain, gate=replace(CORK.gate(2), **change)) for change in ({"covers": True}, {"passes": 1})]
    pictures = [pixels(renderer, screen_of(look, tube, Tube())) for tube in tubes]
    for index, one in enumerate(pictures):
        assert all((np.abs(one - other).max(axis=2) > 40).sum() > 20 for other in pictures[:index])


def near(picture, colour):
    return np.abs(picture - QColor(colour).getRgb()[:3]).max(axis=2) < 45


@pytest.mark.parametrize("look", ["balls-2d", "liquid-3d"])
def test_on_a_small_phone_a_key_and_its_lock_are_large_and_share_a_colour(renderer, look):
    tubes = [Tube((1, 1, 1, 2), keys=(Key(1, 3),)), Tube((2,), gate=KEY_LOCK.gate(3)), *[Tube()] * 12]
    screen = shot_of(look, level().with_tubes(tubes), (300, 650)).screen(0)
    pink = near(pixels(renderer, screen), key_colour(3))
    between = int(screen.camera.pixel(screen.playback.show.tubes[0].x + 0.75, 0)[0])
    for part in (pink[:, :between], pink[:, between:]):
        assert part.sum() > 100 and np.ptp(np.argwhere(part), axis=0).min() > 14


def test_no_sign_is_cut_off_by_its_picture(qapp):
    dice, whole = random.Random(5), QRectF(-3, -3, 6, 16)
    for kind in GATE_KINDS * 4:
        gate = replace(kind.gate(dice.choice([1, 12, 5000])), covers=dice.random() < 0.5)
        sides, height = dice.choice([(), (-1, 1)]), dice.uniform(1.5, 9)
        art = GateArt(gate, sides=sides, bold=BOLD, neck=dice.uniform(0.5, 1))
        ink = painted((60, 160), whole, partial(draw_signs, art=art, height=height, palette=DEFAULT_PALETTE)).getbbox()
        area = area_of_signs(art, height).adjusted(-0.1, -0.1, 0.1, 0.1)
        assert not ink or all(area.contains(x / 10 - 3, y / 10 - 3) for x, y in (ink[:2], ink[2:])), art


def test_every_solid_shape_fits_round_every_vessel():
    dice = random.Random(4)
    for shape in SHAPES:
        for vessel in VESSELS:
            fit = Fit(shaped(vessel, dice.uniform(1.5, 9)), dice.random() < 0.5)
            x, y, z = np.concatenate([part.mesh.corners for part in parts_of(shape, fit)]).reshape(-1, 3).T
            out, beside = np.hypot(x, z), (y < -0.01) & (y > -fit.vessel.height)
            inside = np.interp(y + fit.vessel.height, fit.vessel.ys, fit.vessel.right)
            assert (out > inside)[beside].all() and out.max() < 0.8 and y.max() < 0.85, (shape, vessel)


@pytest.mark.parametrize("kind", [BAG, CURTAIN, PLASTER], ids=lambda kind: kind.key)
def test_a_solid_cover_hides_all_its_glass_from_any_orbit(renderer, kind):
    for vessel, orbit in (("tube", Orbit(60, 55)), ("bottle", Orbit(-60, 0)), ("jar", Orbit())):
        tube, seen = Tube((1,), gate=kind.gate(2)), []
        for glass in ("#ff0000", "#00ff00"):
            screen = screen_of("liquid-3d", tube, size=(90, 120), vessel=vessel, glassColor=glass)
            screen.orbit = orbit
            seen.append(pixels(renderer, screen))
        assert (np.abs(seen[0] - seen[1]).max(axis=2) > 8).sum() <= 2


def test_a_collar_goes_with_its_pouring_tube(renderer):
    screen = screen_of("liquid-3d", Tube((2, 2), accepts=1), Tube(), size=(300, 400))
    screen.playback.follow([Move(0, 1, 2)])
    screen.playback.seek(0.5)
    tube, picture = screen.playback.show.tubes[0], pixels(renderer, screen)
    red = np.argwhere((picture[..., 0] > 180) & (picture[..., 1:].max(axis=2) < 90))
    mouth = screen.camera.pixel(*tube.away.place(0, tube.vessel.height))
    assert np.hypot(*(red[:, ::-1] - mouth).T).max() < 1.3 * screen.camera.scale


@pytest.mark.parametrize("look", ["balls-2d", "liquid-3d"])
def test_openings_need_few_textures_and_undo_restores_every_pixel(renderer, look):
    renderer = Renderer(renderer.gl.context, draft=True)  # which holds no textures yet
    screen = shot_of(look, SPECIAL, (60, 80)).screen(0)
    start, kept = pixels(renderer, screen), []
    for step in (0.031, 0.057):
        screen.playback.session.play(OPENER)
        while screen.playback.show.left is not None:
            screen.advance(step)
            if any(tube.opening for tube in screen.playback.show.tubes):
                pixels(renderer, screen)
        screen.playback.session.undo()
        screen.advance(6)
        kept.append(len(renderer.gl._kept))
        assert np.array_equal(pixels(renderer, screen), start)
    assert kept[1] <= kept[0] + 4 < 130


@every_look
def test_drafts_with_numbers_out_of_range_are_drawn(renderer, look):
    odd = [
        Tube((1, 2, 3), capacity=-2, hidden=(-1, 1, 9), keys=(Key(-4, 0), Key(1, -(10**30)), Key(77, 1)), accepts=-5),
        Tube((1,) * 9, capacity=0, hidden=(6,), keys=(Key(7, 1),), gate=Gate(Blocks.IN, Trigger.COLOUR, 10**12)),
        Tube(capacity=256, gate=Gate(Blocks.OUT, Trigger.MOVES, 10**30), accepts=10**9),
        Tube(gate=Gate(Blocks.BOTH, Trigger.KEY, -1)),
    ]
    screen = screen_of(look, *odd, size=(60, 80))
    screen.advance(0.05)
    assert pixels(renderer, screen).max() > 200


def test_long_words_wrap_and_are_not_cut(qapp):
    def ink(text):
        picture = np.asarray(StatusChip((510, 76), text).picture(1))
        return ((picture[..., 0] > 180) & (picture[..., 3] > 200)).sum()

    words = "Tube 12 is behind a curtain until a tube of Magenta is complete"
    assert ink(words) == pytest.approx(sum(map(ink, words.split())), rel=0.1)


@pytest.mark.usefixtures("_plugins")
def test_a_plug_ins_look_is_listed_while_it_is_there_and_tints_by_tag(renderer):
    class Gold(Look):
        name, base = "gold", "balls-2d"

        def dress(self, tube):
            tube.tint = "#ff0000" if tube.tag else None

    PLUGINS.add(Gold)
    look = LOOKS["gold"]
    PLUGINS.reload()
    assert (list(LOOKS)[6:], LOOKS["gold"] is look, look.label, look.solid) == (["gold"], True, "gold", False)
    gold, usual = (pixels(renderer, screen_of(key, Tube(), Tube(tag=1))) for key in ("gold", "balls-2d"))
    assert np.array_equal(gold[:, :75], usual[:, :75])
    assert (gold[..., 0] - gold[..., 2] > 100).sum() > 20
    PLUGINS.forget()
    assert "gold" not in LOOKS


@pytest.mark.usefixtures("_plugins")
def test_an_export_ends_at_a_plug_ins_fault(qapp):
    PLUGINS.add(type("Broken", (Look,), {"name": "broken", "transfer": lambda self, move: 1 / 0}))
    PLUGINS.add(type("Nowhere", (Layout,), {"name": "nowhere", "places": lambda *_: None}))
    shot, plan = shot_of("broken", TINY), (Move(0, 2, 1),)
    with pytest.raises(CannotShow, match=r"test_special_looks.py, line \d+: ZeroDivisionError"):
        exports.still(shot, 0, PlaybackState(plan, 0.5))
    with pytest.raises(CannotShow, match="failed in transfer"):
        exports.film(replace(shot, suffix="gif"), 0, plan, lambda _: None, fps=5)
    with pytest.raises(CannotShow, match='the layout "nowhere" failed'):
        exports.contact_sheet(shot_of("", TINY, layout="nowhere"), [None], lambda _: None)


def test_a_contact_sheet_in_a_look_that_has_gone_says_so(qapp):
    with pytest.raises(CannotShow, match='the look "gone" is no longer installed'):
        exports.contact_sheet(shot_of("gone", TINY), [None], lambda _: None)


def covered_boards(gate):
    """Two that differ in all that a cover hides: colours, height, completeness, hiding, keys and a bomb's place."""
    one = Tube((3,) * 4, gate=gate, bombs=(Bomb(0, 9),))
    other = Tube((4, 2, 5), gate=gate, hidden=(0,), keys=(Key(1, 7),), bombs=(Bomb(1, 9),))
    return [(tube, Tube((1,)), Tube()) for tube in (one, other)]


@every_look
def test_no_pixel_depends_on_what_is_under_a_cover_from_any_angle(renderer, look):
    for gate, orbit in ((BAG.gate(2), Orbit(60, 55)), (CRATE.gate(1), Orbit(-60, 0))):
        screens = [screen_of(look, *tubes, size=(90, 120), liquidSymbols=True) for tubes in covered_boards(gate)]
        for screen in screens:
            screen.orbit = orbit
        assert np.array_equal(*(pixels(renderer, screen) for screen in screens))


@pytest.mark.parametrize("look", ["balls-3d", "liquid-2d", "particles-3d"])
def test_a_pour_that_completes_a_covered_tube_looks_like_one_that_does_not(renderer, look):
    gate = Gate(Blocks.OUT, covers=True)
    screens = [screen_of(look, Tube((1,)), Tube((below, 1, 1), gate=gate), size=(90, 120)) for below in (1, 2)]
    for screen in screens:
        screen.playback.session.play(Move(0, 1, 1))
    while any(screen.playback.show.left for screen in screens):
        for screen in screens:
            screen.advance(0.4)
        assert np.array_equal(*(pixels(renderer, screen) for screen in screens))
    assert [screen.playback.show.tubes[1].finished for screen in screens] == [1, 0]


def canvas(position, **scene):
    area, scene = QRectF(0, 0, 240, 160), Scene(position, DEFAULT_PALETTE, **scene)
    return np.asarray(painted((240, 160), area, lambda painter: SKINS["sort"].paint(painter, area, scene)))


@pytest.mark.parametrize("kind", GATE_KINDS, ids=lambda kind: kind.key)
def test_on_the_canvas_any_gate_may_cover_and_only_the_designer_sees_through(qapp, kind):
    gate = replace(kind.gate(2, (0, 1) if kind is ICE_BLOCK else ()), covers=True, group=(0,) if kind is CARPET else ())
    one, other = (level().with_tubes(tubes) for tubes in covered_boards(gate))
    assert np.array_equal(canvas(one), canvas(other))
    assert not np.array_equal(canvas(one), canvas(one.with_tube(0, one.tubes[0].a_move_later())))
    recoloured = one.with_tube(0, one.tubes[0].holding((3, 3, 4, 3)))
    assert not np.array_equal(canvas(one, editing=True), canvas(recoloured, editing=True))


@pytest.mark.parametrize("index", [1, 2, 3, 4, 5, 6, 7, 8, 10])
def test_on_the_canvas_each_blocker_goes_gradually_and_an_undo_brings_it_back_so(qapp, index):
    before = SORT.rules.start(SHIPPING)
    after = before.with_tube(index, SORT.rules.play(before, [OPENS_ALL]).tubes[index])
    for old, new in ((before, after), (after, before)):
        frames = [canvas(new, fading=(old, share)) for share in (0.15, 0.35, 1)]
        assert len({frame.tobytes() for frame in frames}) == 3
        assert np.array_equal(frames[-1], canvas(new))


def test_pointing_at_or_selecting_plaster_marks_the_tube_that_it_watches(qapp):
    position = level("1", "2", "3").with_tube(0, Tube((1,), gate=PLASTER.gate(1, (2,))))
    plain = canvas(position, editing=True, cursor=Spot(1, 0))
    glasses = [TubeLayout(QRectF(0, 0, 240, 160), position).tube(index) for index in (1, 2)]
    for scene in ({"cursor": Spot(0, 0)}, {"cursor": Spot(1, 0), "hover": Hit(Spot(0, 0))}):
        changed = (canvas(position, editing=True, **scene) != plain).any(axis=2)
        assert [changed[int(glass.y()), int(glass.x())] for glass in glasses] == [False, True]


def test_each_entry_of_the_gallery_has_a_picture_of_its_own(qapp):
    area, entries = QRectF(0, 0, 68, 76), [entry for part in SORT.editing.menu.sections.values() for entry in part]
    draws = (partial(SKINS["sort"].menu_picture, area=area, entry=entry, palette=DEFAULT_PALETTE) for entry in entries)
    assert len({painted((68, 76), area, draw).tobytes() for draw in draws}) == len(entries)
