import random

import pytest
from boards import TINY

from pourwright.core.pack.level_numbers import level_numbers
from pourwright.core.pack.level_search import Search
from pourwright.core.pack.model import Level


def test_a_list_means_the_same_however_it_is_typed():
    dice = random.Random(1)
    for _ in range(300):
        spans = [(first := dice.randrange(60), first + dice.choice((0, 0, 1, 7))) for _ in range(dice.randint(1, 6))]
        mark, dash = dice.choice(("", "#", "Level ", "0")), dice.choice(("-", " - ", "–", "—", "..", " to "))
        between = dice.choice((",", ", ", " ", ";", "\n", "\r\n", "\t", "\n\n", " and ", "，", "\xa0"))
        items = (f"{mark}{first}" + f"{dash}{mark}{last}" * (last > first) for first, last in spans)
        text = dice.choice(("", " ", "Level\n", "Levels: ")) + between.join(items) + dice.choice(("", "\n", ",", "-"))
        wanted, found = {n for first, last in spans for n in range(first, last + 1)}, level_numbers(text)
        assert {n for n in range(99) if found.has(n)} == wanted, text
        assert list(found.rows(40)) == sorted(n - 1 for n in wanted if 1 <= n <= 40)


@pytest.mark.parametrize(
    "text", ["", "#", "level", "world 2", "3 daily", "1.5", "9" * 5000, "3x4"], ids=lambda t: t[:9]
)
def test_anything_else_is_no_list(text):
    assert level_numbers(text) is None


def test_a_spreadsheet_may_group_thousands_and_add_decimals():
    assert level_numbers("7.0\n1,024\n").spans == ((7, 7), (1024, 1024))


@pytest.mark.parametrize(
    ("text", "rows", "lacking"),
    [
        ("4-2", [1, 2, 3], ""),
        ("1", [0], ""),
        ("2048", [1], ""),
        ("0, 3, 2047-2050, 9", [1, 2], "Numbers not in the pack: 0, 9, 2047, 2049–2050"),
        ("4-999999999", [1, 3], "Numbers not in the pack: 5–2047, 2049–999999999"),
        ("world 2-1", [2], ""),
    ],
)
def test_numbers_are_positions_and_past_the_end_they_are_names(text, rows, lacking):
    levels = [Level(f"id-{row}", TINY, name=name) for row, name in enumerate(("", "2048", "World 2-1", "1"))]
    assert (Search.of(text).rows(levels), Search.of(text).lacking(levels)) == (rows, lacking)
