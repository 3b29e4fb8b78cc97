import numpy as np
import pytest

from pourwright.core.aequor.level import Chamber, Move, ToolKind
from pourwright.core.game.editing import Spot
from pourwright.core.pack.model import Level, Pack
from pourwright.widgets.aequor.look import LOOK
from pourwright.widgets.preview.renderer import offscreen_renderer
from pourwright.widgets.preview.screen import Screen

PLAIN = {"backdropGlow": 0.0, "backdropScenery": 0.0} | dict.fromkeys(("backdropTop", "backdropBottom"), "#000000")
STONE = (5, 1, 1, 1, 4, 0, 0, 5)


@pytest.fixture(scope="module")
def renderer(qapp):
    with offscreen_renderer() as opened:
        yield opened


def screen_of(chamber):
    screen = Screen(Pack("aequor", (Level("a", chamber),), preview=PLAIN), 0, LOOK)
    screen.tight = True
    screen.resize((300, 400))
    return screen


def shot(renderer, screen):
    return np.asarray(renderer.image(screen, hud=False), int)


def at(pixels, screen, column, row):
    x, y = screen.camera.pixel(*screen.playback.show.layout.point(column + 0.5, row + 0.5))
    return pixels[int(y), int(x)]


def substance(pixel):
    red, _, blue = pixel
    return "~" if blue > red + 80 else "#" if red > blue + 60 else "."


def test_every_cell_shows_what_it_holds_and_the_shafts_are_dark(renderer):
    screen = screen_of(Chamber(5, STONE, (0, 2, 3, 2, 0, 1, 1, 0), (), 1, 1))
    pixels = shot(renderer, screen)
    rows = ["".join(substance(at(pixels, screen, x, y)) for x in range(8)) for y in range(4, -1, -1)]
    assert rows == ["#......#", "#...#..#", "#~~~#..#", "#~~~#..#", "#####~~#"]
    assert [substance(at(pixels, screen, x + 0.3, 2.65)) for x in (1, 2, 3)] == ["~"] * 3  # one measure, spread out
    assert all(at(pixels, screen, shaft, 1).max() < 30 for shaft in (-1, 8))


def test_only_an_open_seed_is_a_flower_and_only_a_drowned_one_has_bubbles(renderer):
    for depth, seen in ((1, (False, False)), (2, (True, False)), (3, (False, True))):
        screen = screen_of(Chamber(5, STONE, (0, *[depth] * 3, 0, 0, 0, 0), (Spot(2, 2),), 1, 1))
        pixels = shot(renderer, screen)
        red, green, blue = pixels.T
        over = np.array(
            [at(pixels, screen, x, y) for x in np.linspace(1.6, 2.4, 25) for y in np.linspace(2.65, 3.2, 25)]
        )
        pink, bubbles = (red > 220) & (blue > green + 30), (over[:, 0] > 140) & (over[:, 1] > over[:, 0] + 15)
        assert (pink.sum() > 200, bubbles.sum() > 10) == seen


def test_a_mark_runs_from_wall_to_wall(renderer):
    plain, marked = (screen_of(Chamber(5, STONE, (0,) * 8, seeds, 1, 1)) for seeds in ((), (Spot(1, 2),)))
    change = np.abs(shot(renderer, marked) - shot(renderer, plain))
    assert [x for x in range(8) if at(change, marked, x + 0.25, 2.5).max() > 60] == [1, 2, 3]


@pytest.mark.parametrize("tool", ToolKind)
def test_aiming_shows_a_tool_and_leaving_puts_it_away(renderer, tool):
    screen = screen_of(Chamber(5, STONE, (0,) * 8, (), 1, 1))
    before = shot(renderer, screen)
    for move in (Move(tool, 2), None):
        screen.playback.show.aim(move and Spot(2, 0), move)
        screen.advance(1)
        assert (shot(renderer, screen) != before).any() == bool(move)


def test_drafts_of_any_size_draw_and_play(renderer):
    drafts = (
        Chamber(1, (0,), (0,), (), 1, 1),
        Chamber(4, (3, 1, 2), (1, 3, 0), (Spot(0, 0), Spot(1, 1), Spot(1, 3)), 1, 1),
        Chamber(100, (100, *[1] * 98, 100), (0, *[3] * 98, 0), (Spot(50, 99),), 1, 1),
    )
    for draft in drafts:
        screen = screen_of(draft)
        for tool in ToolKind:
            screen.playback.session.tap(Spot(draft.width // 2, 0), tool)
        for _ in range(4):
            screen.advance(0.45)
            assert shot(renderer, screen).max() > 100


def test_the_scenery_follows_the_chamber_on_a_kept_backdrop(renderer):
    def shots(*widths):
        for width in widths:
            screen = Screen(Pack("aequor", (Level("a", Chamber(5, (2,) * width, (0,) * width, (), 1, 1)),)), 0, LOOK)
            screen.resize((100, 210))
            yield shot(renderer, screen)

    first, wide, again = shots(8, 20, 8)
    assert np.array_equal(first, again)
    brown = [np.flatnonzero(picture[:, 0, 0] > picture[:, 0, 2]) for picture in (first, wide)]  # at the very edge
    assert brown[0][0] != brown[1][0]
