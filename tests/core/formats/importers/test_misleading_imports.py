"""Files that could pass for other levels than they hold."""

import json

import pytest

from pourwright.core.formats.importers.importing import import_text
from pourwright.core.runtime.errors import FileError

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


@pytest.mark.parametrize("text", ["000000,008000,008000\n008000,000000,000000\n,,", [["000000", "008000"]] * 2])
def test_six_digits_are_a_colour_value(text):
    assert [swatch.colour for swatch in read(text).pack.palette.swatches] == ["#000000", "#008000"]


def sheet(header, *labels):
    """ONE, TWO, ONE…, each after the cells of its label."""
    tubes = [("a,b,b", "b,a,a", ",,"), ("a,b,a", "b,a,b", ",,")]
    rows = (f"{label},{n},{tube}" for at, label in enumerate(labels) for n, tube in enumerate(tubes[at % 2], 1))
    return "\n".join([f"{header},Tube,Slot 1,Slot 2,Slot 3", *rows])


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (sheet("World,Level", "1,1", "1,2", "2,1"), ["World 1 Level 1", "World 1 Level 2", "World 2 Level 1"]),
        (sheet("Level,Name", "1,Intro", "2,", "3,Intro"), ["Intro", "Level 2", "Intro"]),
        (sheet("level_index", 0, 1, 2), ["Level 0", "Level 1", "Level 2"]),
        (sheet("Level", 1, 2, 1), ["Level 1", "Level 2", "Level 1"]),
        (sheet("ID", 1, 2, 3), ["", "", ""]),
    ],
)
def test_a_table_keeps_its_levels_apart(text, wanted):
    assert (boards(text), names(text)) == ([ONE, TWO, ONE], wanted)


@pytest.mark.parametrize(
    "text",
    [
        "Level,Colors,Tubes,Tube 1,Tube 2,Tube 3\n1,2,3,ABB,BAA,-",
        "Level,Tube 1,Tube 2,Empty\n1,ABB,BAA,1",
        "Tube,Slot 1,Slot 2,Slot 3,Balls\n1,1,2,2,3\n2,2,1,1,3\n3,,,,0",
        "Tube,Slot 1,Slot 2,Slot 3\n1,1,2,2\n2,2,1,1\n3,,,\nTotal,2,2,2",
        "tube,colour,amount\n1,red,1\n1,blue,2\n2,blue,1\n2,red,2\n3,,",
    ],
)
def test_counts_are_not_colours(text):
    assert boards(text) == [ONE]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Tube,Capacity,Slot 1,Slot 2,Slot 3\n1,3,a,b,b\n2,3,b,a,a\n3,1,,,", "must hold one capacity"),
        ("Level 1,,,,Level 2,,\na,b,b,,a,b,a\nb,a,a,,b,a,b\n-,-,-,,-,-,-", "side by side"),
    ],
)
def test_a_fault_in_a_table_is_not_read_around(text, cause):
    with pytest.raises(FileError, match=cause):
        read(text)


def test_slots_that_are_numbered_from_the_first_row_leave_the_order_open():
    questions = read("Slot,Tube 1,Tube 2,Tube 3\n1,a,b,-\n2,b,a,-\n3,b,a,-").questions
    assert "order" in {question.knob.key for question in questions}


@pytest.mark.parametrize("heading", ["Level", "Level ID", "Level #", "Stage no."])
@pytest.mark.parametrize(("old", "new"), [(",", "\t"), ("\n", "\n\n"), ("\n1,2", "\n,,,,\n1.0,2")])
def test_a_level_column_holds_however_the_sheet_was_saved(heading, old, new):
    assert boards(sheet(heading, 1, 2).replace(old, new)) == [ONE, TWO]


@pytest.mark.parametrize(
    "text",
    [
        "level,capacity,board\n1,3,ABB;BAA;\n2,3,ABA;BAB;",
        "Level\tLayout\tAuthor\n1\tABB|BAA|-\tSam\n2\tABA|BAB|-\tKim",
        'id,tubes\n1,"[[1,2,2],[2,1,1],[]]"\n2,"[[1,2,1],[2,1,2],[]]"',
        'Level;Bottles\n1;"1,2,2;2,1,1;"\n\n2;"1,2,1;2,1,2;"',
    ],
)
def test_a_cell_may_hold_a_whole_board(text):
    assert (boards(text), names(text)) == ([ONE, TWO], ["Level 1", "Level 2"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ({"level1": {"tubes": ONE}, "level2": {"tubs": 5}, "level3": {"tubes": TWO}}, "level 2: expected a list"),
        ({"levels": [{"colors": [1, 2, 2, 1]}, {"colors": [1, 2, 1, 2]}]}, "needs a list of tubes"),
        ('{"tubes": {"1": [1, 2], "1": [2, 1], "2": []}}', '"1" is given twice'),
        ('{"tubes": [[{"color": 1, "color": 2}, 1], [2, 2], []]}', '"color" is given twice'),
    ],
)
def test_no_part_of_a_json_board_is_passed_over(text, cause):
    with pytest.raises(FileError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ({"levels": [{"tubes": ONE}], "bonusLevels": [{"tubes": TWO}]}, '"bonusLevels"'),
        ({"tubes": [{"balls": tube, "locked": not tube} for tube in ONE]}, '"locked"'),
        ({"board": "1 2 2\n2 1 1\n- - -\nmud silt rust"}, "mud has 1 of 3"),
        ([{"colors": ["red", "tan"], "tubes": ONE}, {"colors": ["tan", "red"], "tubes": TWO}], "one palette"),
    ],
)
def test_json_that_has_no_effect_is_named(text, notice):
    assert notice in " ".join(read(text).notices)


def test_levels_keep_the_keys_that_name_them_and_the_palette_that_they_share():
    levels = {name: {"colors": ["red", "tan"], "tubes": ONE} for name in ("Intro", "Twist")}
    assert names(levels) == ["Intro", "Twist"]
    assert [swatch.name for swatch in read(levels).pack.palette.swatches] == ["red", "tan"]


@pytest.mark.parametrize("empty", [{"id": 3}, {"id": 3, "balls": None}])
def test_an_empty_tube_may_lack_its_list(empty):
    assert boards({"tubes": [{"id": 1, "balls": ONE[0]}, {"id": 2, "balls": ONE[1]}, empty]}) == [ONE]


@pytest.mark.parametrize("key", ["tubes", "layout", "levels"])
def test_levels_that_list_their_colours_are_not_tubes(key):
    assert boards({"levels": [{"colors": ["red", "tan"], key: tubes} for tubes in (ONE, TWO)]}) == [ONE, TWO]


@pytest.mark.parametrize("words", ["Top Down", "World tour", "Room # 4", "Total recall", "A: b", "level_1", "to do:"])
@pytest.mark.parametrize(
    "text",
    [
        "Name,Tube 1,Tube 2,Tube 3\n{},ABB,BAA,-\nNext,ABA,BAB,-",
        "Name\tBoard\n{}\tABB;BAA;\nNext\tABA;BAB;",
        "Level,Tube 1,Tube 2,Tube 3,Notes\n1,ABB,BAA,-,{}\n2,ABA,BAB,-,",
    ],
)
def test_names_and_notes_in_a_table_are_only_text(text, words):
    assert boards(text.format(words)) == [ONE, TWO]
    assert names(text.format(words))[0] == (words if text.startswith("Name") else "Level 1")
