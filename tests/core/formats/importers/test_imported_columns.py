"""What a table says about its levels, beside their tubes."""

import json

import pytest

from pourwright.core.formats.importers.importing import OVERRIDE, import_text

ONE, TWO = [[1, 2, 2], [2, 1, 1], []], [[1, 2, 1], [2, 1, 2], []]


def long_table(header, rows_of):
    """Each level's first row has the extra cells, as after merging cells."""
    rows = []
    for number, board in enumerate((ONE, TWO), 1):
        for place, row in enumerate(rows_of(board)):
            rows.append(f"{number},{row}," + (",," if place else ("{one}", "{two}")[number - 1]))
    return "\n".join([header + ",{head}", *rows])


def slots(tube):
    return ",".join(map(str, tube or "---"))


LAYOUTS = {
    "a row a level": "Level,Tube 1,Tube 2,Tube 3,{head}\n1,ABB,BAA,-,{one}\n2,ABA,BAB,-,{two}",
    "named": "Name,Tube 1,Tube 2,Tube 3,{head}\nIntro,ABB,BAA,-,{one}\nNext,ABA,BAB,-,{two}",
    "unnamed": "Tube 1,Tube 2,Tube 3,{head}\nABB,BAA,-,{one}\nABA,BAB,-,{two}",
    "extras first": "{head},Level,Tube 1,Tube 2,Tube 3\n{one},1,ABB,BAA,-\n{two},2,ABA,BAB,-",
    "a board a cell": "Level,Board,{head}\n1,ABB;BAA;-,{one}\n2,ABA;BAB;-,{two}",
    "a board alone": "Board,{head}\nABB;BAA;-,{one}\nABA;BAB;-,{two}",
    "a row a tube": long_table(
        "Level,Tube,Slot 1,Slot 2,Slot 3", lambda board: [f"{n},{slots(t)}" for n, t in enumerate(board, 1)]
    ),
    "a column a tube": long_table(
        "Level,Tube 1,Tube 2,Tube 3", lambda board: [f"{board[0][n]},{board[1][n]},-" for n in (2, 1, 0)]
    ),
    "a row a unit": long_table(
        "Level,Tube,Slot,Colour",
        lambda board: [f"{n},{s},{u}" for n, t in enumerate(board, 1) for s, u in enumerate(t or "-", 1)],
    ),
}
NOTE = "Too tight, says Jo: add a tube # maybe"


@pytest.mark.parametrize("heading", ["Notes", "comment", "Remarks", "Description"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_notes_labels_and_other_columns_arrive_in_every_layout(layout, heading):
    text = LAYOUTS[layout].format(head=f"Author,Tags,{heading}", one=f'Jo,"easy, daily","{NOTE}"', two="Al,,")
    levels = import_text(text, "sample").pack.levels
    assert [[list(tube.units) for tube in level.puzzle.tubes] for level in levels] == [ONE, TWO]
    assert [(level.notes, level.labels, level.kept) for level in levels] == [
        (NOTE, ("easy", "daily"), {"Author": "Jo"}),
        ("", (), {"Author": "Al"}),
    ]


def test_a_column_that_differs_within_a_level_is_joined_if_it_is_notes_and_otherwise_named():
    imported = import_text("Tube,Top,Middle,Bottom,Notes,Locked\n1,b,b,a,hard,no\n2,a,a,b,very,yes\n3,,,,,", "sample")
    (level,) = imported.pack.levels
    assert (level.notes, level.kept) == ("hard\nvery", {})
    assert any('"Locked" was left out' in notice for notice in imported.notices)


def test_a_column_never_takes_the_place_of_a_key_of_ours():
    (level,) = import_text("ID,Name,Board,Difficulty,Solution\n7,Intro,ABB;BAA;-,3,1>3", "sample").pack.levels
    assert (level.difficulty, level.solution) == (None, None)
    assert level.kept == {"importedId": 7, "importedDifficulty": 3, "importedSolution": "1>3"}


def test_json_beside_a_list_of_tubes_loses_nothing():
    text = json.dumps({"tubes": ONE, "Notes": "n", "labels": ["easy"], "comment": "c"})
    (level,) = import_text(text, "sample").pack.levels
    assert (level.notes, level.labels, level.kept) == ("n", ("easy",), {"comment": "c"})


@pytest.mark.parametrize("ours", [False, True])
def test_a_capacity_option_cuts_no_unit(ours):
    own = {"capacity": 3, "mode": "run", "locations": [{"elements": tube} for tube in ONE]}
    (level,) = import_text(json.dumps(own if ours else ONE), "sample", {OVERRIDE: True, "capacity": 2}).pack.levels
    assert (level.puzzle.capacity, [list(tube.units) for tube in level.puzzle.tubes]) == (2, ONE)
