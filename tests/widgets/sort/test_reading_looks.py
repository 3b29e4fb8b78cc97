from drawn_boards import random_board
from read_boards import rendered, wholly_right

from pourwright.core.colour.palette import DEFAULT_PALETTE
from pourwright.core.sort.screenshot.reading import read_board
from pourwright.widgets.preview.renderer import offscreen_renderer


def test_a_still_of_the_preview_is_read_back_in_its_own_colours(qapp):
    level = random_board(5, colours=4, hiding=0)
    with offscreen_renderer(draft=True) as renderer:
        picture = rendered(renderer, level, "liquid-2d", (140, 260))
    read = read_board(picture, DEFAULT_PALETTE).level(DEFAULT_PALETTE)
    assert wholly_right(level, read) and read.tubes == level.tubes
