import random

import pytest
from boards import SORT, deal, digits, level
from hypothesis import given
from hypothesis import strategies as st

from pourwright.core.colour.palette import DEFAULT_PALETTE
from pourwright.core.game.editing import Severity, Spot
from pourwright.core.runtime.rng import Rng
from pourwright.core.sort import edits
from pourwright.core.sort.level import Tube

paths = st.lists(st.builds(Spot, st.integers(0, 5), st.integers(0, 4)), min_size=1, max_size=8)


@pytest.mark.parametrize(
    ("edit", "path", "brush", "expected"),
    [
        (edits.paint, [(0, 1)], 9, ["193", "4"]),
        (edits.paint, [(1, 3)], 9, ["123", "4009"]),
        (edits.paint, [(1, 3), (1, 2), (1, 1)], 9, ["123", "4999"]),
        (edits.paint, [(0, 0)], 0, ["023", "4"]),
        (edits.erase, [(0, 0), (0, 1), (1, 2)], 9, ["003", "4"]),
        (edits.fill, [(1, 0)], 9, ["123", "9999"]),
        (edits.remove_top, [(0, 0), (0, 1), (1, 3)], 9, ["12", ""]),
        (edits.swap, [(0, 0), (1, 0)], 9, ["423", "1"]),
        (edits.swap, [(1, 3), (0, 1)], 9, ["13", "42"]),
        (edits.swap, [(0, 3), (1, 3)], 9, ["123", "4"]),
        (edits.move_tube, [(0, 0), (1, 0)], 9, ["4", "123"]),
    ],
)
def test_tools(edit, path, brush, expected):
    assert digits(edit(level("123", "4"), [Spot(*spot) for spot in path], brush)) == expected


@given(paths, st.integers(0, 3))
def test_no_tool_overfills_a_tube_and_only_painting_and_erasing_leave_a_gap(path, brush):
    for tool in (*SORT.editing.tools, SORT.editing.secondary_tool):
        after = tool.apply(level("1212", "21", "", "321"), path, brush)
        assert all(len(tube.units) <= 4 for tube in after.tubes)
        assert tool.key in ("paint", "erase") or all(0 not in tube.units for tube in after.tubes)


@given(paths)
def test_swapping_keeps_the_counts(path):
    before = level("1212", "21", "", "321")
    assert edits.swap(before, path, 1).counts() == before.counts()


def test_a_deal_has_the_right_counts_and_no_finished_tube():
    for seed in range(50):
        dealt = edits.deal(level(capacity=2), 3, 2, Rng(seed))
        assert dealt.counts() == {1: 2, 2: 2, 3: 2}
        assert [len(set(tube.units)) for tube in dealt.tubes] == [2, 2, 2, 0, 0]


def test_dice_match_the_published_splitmix64_sequence():
    dice = Rng(1234567)
    assert [dice.roll(), dice.roll()] == [6457827717110365317, 3203168211198807973]


@pytest.mark.parametrize(
    ("puzzle", "severity", "text"),
    [
        (level("111", ""), Severity.INVALID, "Red has 3 of 4"),
        (level("1111", "1"), Severity.INVALID, "Red has 5, which is 1 too many"),
        (level("1111", "111"), Severity.INVALID, "Red has 7 of 8"),
        (level("11112222"), Severity.INVALID, "tube 1 is overfull: it holds 8, with room for 4"),
        (level("11112222"), Severity.WARNING, "2 colours, but only 1 tube to finish them in"),
        (level("1100"), Severity.INVALID, "tube 1 ends in 0, which is no colour"),
        (level("11", "", "101"), Severity.INVALID, "tube 3 has a gap under its top unit"),
        (level("01", "", "001"), Severity.INVALID, "tubes 1, 3 have gaps under their top units"),
        (level("01", "", "001"), Severity.INVALID, "Red has 2 of 4"),
        (level([-1], capacity=1), Severity.INVALID, "tube 1 holds colour id -1; ids run from 1 to 65,535"),
        (level([65536], capacity=1), Severity.INVALID, "tube 1 holds colour id 65536; ids run from 1 to 65,535"),
        (level("", capacity=0), Severity.INVALID, "the capacity is 0; it must be 1 to 65,535"),
        (level("", capacity=65536), Severity.INVALID, "the capacity is 65536; it must be 1 to 65,535"),
        (level("", boosters=-1), Severity.INVALID, "the number of extra tubes is -1; it can't be negative"),
    ],
)
def test_problems(puzzle, severity, text):
    assert (severity, text) in [(p.severity, p.text) for p in SORT.rules.problems(puzzle, DEFAULT_PALETTE)]


def test_a_sound_level_has_no_problems():
    assert SORT.rules.problems(deal(random.Random(0), 12), DEFAULT_PALETTE) == []


def test_fewer_tubes_take_plain_empty_ones_first_and_say_what_else_went():
    board = level("1", "", "", "2", "", "3").with_tube(4, Tube(accepts=1))
    fewer = [edits.with_tube_count(board, wanted) for wanted in (8, 5, 4, 3, 1)]
    assert ["|".join(digits(each)) for each in fewer] == ["1|||2||3||", "1||2||3", "1|2||3", "1|2|3", "1"]
    lost = ["", "", "", "1 empty special tube", "2 filled tubes and 1 empty special tube"]
    assert [edits.tubes_cut(board, each) for each in fewer] == lost
