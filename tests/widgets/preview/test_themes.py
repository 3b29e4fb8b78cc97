"""The themes, and the win card's place."""

from dataclasses import replace

import numpy as np
import pytest
from boards import SORT
from PIL import Image

from pourwright.core.colour.palette import DEFAULT_PALETTE
from pourwright.core.colour.vision import normal_distance
from pourwright.core.formats.json.pack_reading import read_pack
from pourwright.core.game.registry import GAMES
from pourwright.core.pack.model import Level, Pack
from pourwright.core.pack.style import full_style, knobs_of
from pourwright.core.pack.themes import THEMES, theme_of, with_theme
from pourwright.core.sort.level import Mode, SortLevel
from pourwright.widgets.preview.frames import FRAMES
from pourwright.widgets.preview.renderer import clear_above, offscreen_renderer
from pourwright.widgets.preview.screen import Screen
from pourwright.widgets.registry import SKINS


@pytest.mark.parametrize("game", GAMES)
def test_a_theme_replaces_the_last_one_wholly_and_leaves_other_settings(game):
    groups, own = GAMES[game].style_groups, {"padding": 0.2, "sound": "plop"}
    knobs, chosen = {knob.key: knob for knob in knobs_of(groups)}, own
    for theme in reversed(THEMES):
        chosen = with_theme(groups, chosen, theme)
        assert chosen == own | {key: value for key, value in theme.values.items() if key in knobs}
        assert all(knobs[key].is_colour or knobs[key].allows(chosen[key]) for key in chosen.keys() & knobs)
        assert theme_of(groups, full_style(groups, chosen)) is theme
    assert theme_of(groups, full_style(groups, {"accentColor": "#123456"})) is None


def test_every_default_colour_stands_out_where_a_phones_board_stands(qapp):
    with offscreen_renderer(draft=True) as renderer:
        for theme in THEMES:
            pack = Pack(
                "sort", (Level("a", SortLevel(4, Mode.RUN, ())),), preview=with_theme(SORT.style_groups, {}, theme)
            )
            screen = Screen(pack, 0, SKINS["sort"].looks["liquid-2d"])
            screen.resize((108, 234))
            patches = renderer.image(screen, hud=False).resize((3, 8), Image.Resampling.BOX, (5, 62, 103, 194))
            behind = {"#" + bytes(pixel).hex() for pixel in np.asarray(patches).reshape(-1, 3)}
            gaps = ((normal_distance(each, s.colour), s.name) for each in behind for s in DEFAULT_PALETTE.swatches)
            nearest = min(gaps)
            assert nearest[0] >= 12, (theme.key, nearest)


@pytest.mark.parametrize("look", ["liquid-3d", "rinse-2d", "aequor-2d"])
def test_the_win_card_and_its_button_are_clear_of_the_board_in_every_frame(qapp, look):
    look = next(skin.looks[look] for skin in SKINS.values() if look in skin.looks)
    pack = replace(read_pack(look.demo).pack, preview={"padding": 0.0})
    screen, plan = Screen(pack, 9, look), pack.levels[9].solution
    screen.playback.follow(plan)
    screen.playback.seek(len(plan))
    for frame in FRAMES.values():
        screen.resize(frame.size)
        screen.hud.finish()
        show, camera = screen.playback.show, screen.camera
        top = max((tube.top + 0.4 for tube in getattr(show, "tubes", ())), default=show.extent[1] / 2)
        (left, bottom), (right, top) = camera.pixel(*np.divide(show.extent, -2)), camera.pixel(show.extent[0] / 2, top)
        top = screen.hud.board_area.y if look.surroundings else top
        sprites = list(screen.hud.sprites(screen.style, clear_above(screen)))
        assert "next" in screen.hud.places()
        for sprite in sprites:
            ink = (
                np.array(sprite.art.picture(0.25).getchannel("A").point(lambda a: a > 128).getbbox()).reshape(2, 2) * 4
            )
            (x0, y0), (x1, y1) = (ink - np.divide(sprite.art.size, 2)) * sprite.scale * screen.hud.point + sprite[1:3]
            assert x1 <= left or x0 >= right or y1 <= top or y0 >= bottom, (frame.label, sprite.art)
            assert 0 <= x0 < x1 <= frame.size[0] and 0 <= y0 < y1 <= frame.size[1], (frame.label, sprite.art)
