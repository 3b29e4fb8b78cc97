import pytest

from pourwright.core.aequor.level import Move, ToolKind
from pourwright.core.game.registry import GAMES
from pourwright.core.runtime.words import numbered


@pytest.mark.parametrize(
    ("numbers", "words"),
    [
        ([3], "level 3"),
        ([7, 2, 1, 3], "levels 1–3, 7"),
        (range(1, 20, 2), "levels 1, 3, 5, 7, 9, 11 and 4 more"),
    ],
)
def test_numbers_are_named_in_runs(numbers, words):
    assert numbered("level", numbers) == words


def test_aequor_lists_moves_by_tool():
    jar, chisel = ToolKind
    moves = [Move(tool=chisel, column=6), *(Move(tool=jar, column=column) for column in (0, 1, 2, 4))]
    assert GAMES["aequor"].wording.list_moves(moves) == "jar on columns 1–3, 5; chisel on column 7"
