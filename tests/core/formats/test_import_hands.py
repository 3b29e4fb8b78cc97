"""Files that could pass for other levels than they hold."""

import json

import pytest

from pourwright.core.formats.importing import import_text

ONE, TWO = [[1, 2, 2], [2, 1, 1], []], [[1, 2, 1], [2, 1, 2], []]
UPTURNED = [tube[::-1] for tube in ONE]


def read(text):
    return import_text(text if isinstance(text, str) else json.dumps(text), "sample")


def boards(text):
    return [[list(tube.units) for tube in level.puzzle.tubes] for level in read(text).pack.levels]


def names(text):
    return [level.name for level in read(text).pack.levels]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("#FF0000FF,#FFFF0000,#FFFF0000\n#FFFF0000,#FF0000FF,#FF0000FF\n-,-,-", [ONE]),
        ("Tube 1 - red, blue, blue\nTube 2 - blue, red, red\nTube 3 - empty", [ONE]),
        ("Tube 1 (top to bottom): a b b\nTube 2: b a a\nTube 3:", [UPTURNED]),
        ("Level 1 (top first): ABB;BAA;-\nLevel 2 (bottom first): ABB;BAA;-", [UPTURNED, ONE]),
        ("Level 1\nABB\nBAA\n-\n\nLevel 2: Top Down\nABB\nBAA\n-", [ONE, ONE]),
        ("# Level 1\nABB\nBAA\n-\n# Level 2 (top first)\nABB\nBAA\n-", [ONE, UPTURNED]),
        ("order: top\nABB\nBAA\n-", [UPTURNED]),
    ],
)
def test_labels_and_remarks_cost_no_tubes(text, wanted):
    assert boards(text) == wanted


def test_a_name_is_taken_whole():
    assert names("Name: Room # 4 // top first\n[1 2 2] [2 1 1] []") == ["Room # 4 // top first"]


@pytest.mark.parametrize("text", ["000000,008000,008000\n008000,000000,000000\n,,", [["000000", "008000"] * 2, []]])
def test_six_digits_are_a_colour_value(text):
    assert [swatch.colour for swatch in read(text).pack.palette.swatches] == ["#000000", "#008000"]
