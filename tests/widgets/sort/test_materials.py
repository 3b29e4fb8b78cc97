"""What liquid, balls and hidden units look like, in pixels from real OpenGL."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from boards import level

from pourwright.core.colour.clashes import ADVISED_DISTANCE
from pourwright.core.colour.palette import DEFAULT_PALETTE
from pourwright.core.colour.vision import normal_distance
from pourwright.core.pack.model import Level, Pack
from pourwright.core.sort.level import Move
from pourwright.widgets.preview.renderer import offscreen_renderer
from pourwright.widgets.preview.screen import Screen
from pourwright.widgets.sort.looks.catalogue import LOOKS

SWATCHES = [DEFAULT_PALETTE[colour].colour for colour in range(1, 17)]


@pytest.fixture(scope="module")
def renderer(qapp):
    with offscreen_renderer() as opened:
        yield opened


def screen_of(look, puzzle, backdrop="#000000", **style):
    style |= {"ballSymbols": False, "backdropGlow": 0.0, "backdropScenery": 0.0}
    style |= dict.fromkeys(("backdropTop", "backdropBottom", "shelfColor"), backdrop)
    screen = Screen(Pack("sort", (Level("a", puzzle),), preview=style), 0, LOOKS[look])
    screen.resize((300, 420))
    return screen


def mean_colours(renderer, screen):
    """Of each unit, over most of the tube's width."""
    pixels, show = np.asarray(renderer.image(screen, hud=False)), screen.playback.show
    for tube in show.tubes:
        for middle in show.middles(tube):
            x, y = screen.camera.pixel(tube.x, tube.y + middle, 0.25 * screen.look.solid * hasattr(show, "layers"))
            across, up = 0.36 * screen.camera.scale, 0.2 * screen.camera.scale
            patch = pixels[round(y - up) : round(y + up), round(x - across) : round(x + across)]
            yield "#" + bytes(patch.mean(axis=(0, 1)).round().astype("u1")).hex()


@pytest.mark.parametrize(
    ("look", "backdrop"), [("liquid-2d", "#ffffff"), ("liquid-3d", "#000000"), ("balls-2d", "#000000")]
)
def test_each_colour_stays_its_own_and_a_hidden_unit_is_like_none(renderer, look, backdrop):
    puzzle = level(*(list(range(first, first + 4)) for first in (1, 5, 9, 13)), [12, 12, 12, 1])
    puzzle = replace(puzzle, tubes=(*puzzle.tubes[:4], replace(puzzle.tubes[4], hidden=(0, 1, 2))))
    seen = list(mean_colours(renderer, screen_of(look, puzzle, backdrop)))
    units, hidden = seen[:16], seen[17]
    assert max(map(normal_distance, units, SWATCHES)) < 6
    assert min(normal_distance(*pair) for pair in combinations(units, 2)) > 1.2 * ADVISED_DISTANCE
    assert min(normal_distance(hidden, unit) for unit in units) > 15


def test_clipped_liquid_fills_its_rectangle_evenly_and_never_leaves_it(renderer):
    x, y, half_width, half_height, radius = 0.08, 0.45, 0.27, 0.3, 0.2
    style = {"clipX": x, "clipY": y, "clipHalfWidth": half_width, "clipHalfHeight": half_height, "clipRadius": radius}
    screen = screen_of("liquid-2d", level("2121", "1"), vessel="tube", specular=0.0, **style)
    show, camera = screen.playback.show, screen.camera

    def liquid(tube):
        """Whether each red or blue pixel is red, and how far it is outside the tube's rectangle."""
        red, green, blue = np.moveaxis(np.asarray(renderer.image(screen, hud=False), int), 2, 0)
        rows, columns = np.nonzero((red > 2 * green + 40) | (blue > 2.5 * red + 40))
        pose, height = show.pose(tube), tube.vessel.height
        place = (columns + 0.5 - 1j * (rows + 0.5) - complex(*camera.pixel(*pose[:2])).conjugate()) / camera.scale
        own = place * np.exp(-1j * pose.angle)
        past = np.abs([own.real - x, own.imag - y * height]).T - (half_width - radius, half_height * height - radius)
        return red[rows, columns] > blue[rows, columns], own, np.hypot(*np.maximum(past, 0).T) - radius

    is_red, own, outside = liquid(show.tubes[0])
    mine = np.abs(own.real) < 0.7
    assert outside[mine].max() < 0.02
    assert own.imag[mine].min() == pytest.approx((y - half_height) * show.tubes[0].vessel.height, abs=0.04)
    rising = is_red[mine][np.argsort(own.imag[mine], kind="stable")]
    assert [quarter.mean() for quarter in np.array_split(rising, 4)] == pytest.approx([0, 1, 0, 1], abs=0.12)

    screen.playback.follow([Move(0, 1, 1)])
    screen.playback.seek(0.55)
    is_red, _, outside = liquid(show.tubes[0])
    assert abs(show.pose(show.tubes[0]).angle) > 0.7
    assert outside[~is_red].max() < 0.02  # the red is in the stream too
