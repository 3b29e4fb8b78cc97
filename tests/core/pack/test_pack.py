from itertools import combinations

import pytest
from boards import EASY, TINY
from coloraide import Color

from pourwright.core.colour.palette import DEFAULT_PALETTE, MAX_COLOUR
from pourwright.core.pack.model import Level, Pack


@pytest.mark.parametrize(
    ("moved", "gap", "expected"),
    [("a", 3, "bcad"), ("d", 0, "dabc"), ("b", 1, "abcd"), ("b", 2, "abcd"), ("ad", 2, "badc"), ("a", 9, "bcda")],
)
def test_moving_levels(moved, gap, expected):
    pack = Pack("sort", tuple(Level(name, EASY) for name in "abcd"))
    assert "".join(pack.moving(set(moved), gap).rows) == expected


def test_only_another_puzzle_drops_what_was_stored():
    level = Level("a", EASY, solution=(1,), difficulty={"score": 3})
    assert level.with_puzzle(EASY) == level
    assert level.with_puzzle(TINY) == Level("a", TINY)


def test_every_id_has_a_colour_of_its_own():
    assert len({DEFAULT_PALETTE[colour].colour for colour in range(1, MAX_COLOUR + 1)}) == MAX_COLOUR


@pytest.mark.parametrize(("ids", "least"), [(16, 14), (32, 5)])
def test_listed_and_first_generated_colours_look_different(ids, least):
    colours = [Color(DEFAULT_PALETTE[colour].colour) for colour in range(1, ids + 1)]
    assert min(one.delta_e(other, method="2000") for one, other in combinations(colours, 2)) > least


def test_each_listed_colour_has_its_own_symbol():
    assert len({swatch.symbol for swatch in DEFAULT_PALETTE.swatches}) == len(DEFAULT_PALETTE.swatches)
