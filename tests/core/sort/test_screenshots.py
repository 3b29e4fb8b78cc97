import io
import random
from dataclasses import replace

import pytest
from drawn_boards import board_for, drawing, encoded, without_board
from PIL import Image, ImageOps
from read_boards import wholly_right, wrong_units

from pourwright.core.colour.palette import DEFAULT_PALETTE, Palette, Swatch
from pourwright.core.formats.importers.screenshots import open_screenshot
from pourwright.core.runtime.errors import FileError
from pourwright.core.sort.level import Mode, Tube
from pourwright.core.sort.screenshot.board import HIDDEN, Box, SeenBoard, SeenTube, Unit
from pourwright.core.sort.screenshot.reading import read_board

SMALL = 140, 190


@pytest.mark.parametrize(("style", "seed", "hiding"), [("cones", 2, 0.5), ("marbles", 3, 1)])
def test_drawings_are_read_whole_from_a_jpeg(style, seed, hiding):
    level = board_for(style, seed, colours=3, hiding=hiding)
    picture = Image.open(io.BytesIO(encoded(drawing(level, style, SMALL, seed), 75)))
    read = read_board(picture, DEFAULT_PALETTE).level(DEFAULT_PALETTE)
    assert wholly_right(level, read) and not read.places
    assert set(read.counts().values()) == {level.capacity}


def test_balls_are_told_from_liquid_on_a_ground_like_their_shading():
    picture = drawing(board_for("wood", 7), "wood", (270, 585), 7)
    assert read_board(picture, DEFAULT_PALETTE).mode is Mode.SINGLE


def test_a_board_is_found_inside_a_phone_s_frame():
    level = board_for("outlined", 1, colours=3, hiding=0)
    listing = ImageOps.expand(ImageOps.expand(drawing(level, "outlined", SMALL, 1), 5, "black"), 25, "orange")
    assert wholly_right(level, read_board(listing, DEFAULT_PALETTE).level(DEFAULT_PALETTE))


def test_counts_that_are_off_are_shown_and_never_mended():
    level = replace(board_for("outlined", 0), capacity=3, tubes=tuple(map(Tube, [(1, 2, 1), (2, 1, 3), (3, 1, 3), ()])))
    palette = Palette((Swatch(4, "Navy", "#202090"), Swatch(9, "Rust", "#b04020")))
    board = read_board(drawing(level, "outlined", SMALL), palette)
    assert [tube.units for tube in board.level(palette).tubes] == [(9, 4, 9), (4, 9, 1), (1, 9, 1), ()]
    assert [unit.colour for tube in board.tubes for unit in tube.units if unit.doubtful] == [9]


def test_titles_buttons_and_adverts_are_no_board():
    assert read_board(without_board("cartoon", SMALL), DEFAULT_PALETTE) is None
    assert read_board(Image.new("RGB", (1, 900)), DEFAULT_PALETTE) is None


def test_guesses_make_whole_tubes_and_leave_what_shows_alone():
    for seed in range(60):
        level = board_for("neon", seed, hiding=random.Random(seed).random())
        tubes = tuple(
            SeenTube(
                Box(20 * at, 0, 20 * at + 10, 50),
                tuple(Unit(HIDDEN if s in tube.hidden else unit) for s, unit in enumerate(tube.units)),
            )
            for at, tube in enumerate(level.tubes)
        )
        made = SeenBoard(tubes, level.capacity, Mode.RUN, (0, 10)).level(DEFAULT_PALETTE)
        assert not wrong_units(level, made)
        assert set(made.counts().values()) == {level.capacity}


def test_a_picture_is_turned_upright_and_its_clear_ground_sets_off_its_outlines(tmp_path):
    picture, turned = Image.new("RGBA", (8, 4)), Image.Exif()
    picture.paste((0, 0, 0, 255), (0, 0, 2, 4))
    turned[0x0112] = 6
    picture.save(tmp_path / "turned.png", exif=turned)
    opened = open_screenshot(tmp_path / "turned.png")
    assert (opened.size, opened.getpixel((2, 0)), opened.getpixel((2, 7))) == ((4, 8), (0, 0, 0), (255, 255, 255))


def test_a_huge_broken_or_missing_picture_is_refused(tmp_path):
    Image.new("1", (8193, 8)).save(tmp_path / "huge.png")
    (tmp_path / "cut.png").write_bytes(encoded(without_board("neon", (60, 60)))[:200])
    for name, cause in {"huge": "is larger than the limit", "cut": "is not a whole PNG", "lost": "no such"}.items():
        with pytest.raises(FileError, match=f"{name}.png: {cause}"):
            open_screenshot(tmp_path / f"{name}.png")
