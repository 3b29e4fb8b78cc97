import json
from pathlib import Path

import pytest
from walls import RINSE, wall

from pourwright.core.formats.json.pack_reading import decode_pack, read_pack
from pourwright.core.formats.json.pack_writing import encode_pack
from pourwright.core.game.editing import Spot
from pourwright.core.runtime.errors import FileError
from pourwright.solver.analysis import solve
from pourwright.solver.search.budget import Budget

SAMPLE = Path(__file__).parents[2] / "samples" / "rinse-v1.json"
GOOD = {"rows": ["..", ".1"], "tank": 1}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"rows": ["." * 61]}, "level 2: row 1, column 61: the row has 61 cells, more than the limit of 60"),
        ({"rows": ["."] * 5000}, "level 2: row 61: the board has 5,000 rows, more than the limit of 60"),
        ({"rows": ["..", 11]}, 'level 2: item 2 of "rows" must be text in quotes, not 11'),
        ({"rows": None}, 'level 2: "rows" is null'),
        ({"tank": "3"}, 'level 2: "tank" must be a whole number'),
        ({"solution": [1, {"column": 1}]}, "level 2, move 2: a pour's column must be a whole number, not an object"),
        ({"solution": [True]}, "level 2, move 1: a pour's column must be a whole number, not true"),
    ],
)
def test_a_broken_level_is_named_with_its_cell(keys, message):
    with pytest.raises(FileError) as refusal:
        decode_pack({"game": "rinse", "levels": [GOOD, GOOD | keys]}, "f.json")
    assert str(refusal.value).startswith(f"f.json: {message}")


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (["...", "..", "..."], "row 2, column 3: the row has 2 cells, but row 1 has 3"),
        (["....", "...", "..."], "row 1, column 4: the row has 4 cells, but row 2 has 3"),
        (["...", ".M."], 'row 2, column 2: "M" is not a cell'),
        (["...", ".0."], 'row 2, column 2: "0" is not a cell'),
        (["...", "... "], 'row 2, column 4: " " is not a cell'),
        (["...", "..\r"], "row 2, column 3: the character U+000D is not a cell"),
        (["", ""], "the board has no cells"),
        ([], "the board has no cells"),
    ],
)
def test_a_ragged_or_unknown_row_is_an_invalid_draft_that_can_be_edited(rows, reason):
    pack = decode_pack({"game": "rinse", "levels": [GOOD | {"rows": rows}]}, "f").pack
    puzzle, corner = pack.levels[0].puzzle, Spot(0, 0)
    verdict = solve(RINSE, puzzle, Budget())
    assert (verdict.status, verdict.reason[: len(reason)]) == ("invalid", reason)
    assert json.loads(encode_pack(pack))["levels"][0]["rows"] == rows
    edited = [tool.apply(puzzle, [corner], 1) for tool in RINSE.editing.tools]
    edited += [command.apply(puzzle, corner)[0] for command in RINSE.editing.commands]
    assert {len(row) for each in (*edited, RINSE.rules.start(puzzle)) for row in each.rows} == {puzzle.width}


@pytest.mark.parametrize("value", [GOOD, {"levels": [GOOD]}, {"game": "Rinse", **GOOD, "tank": 1.0}])
def test_a_file_need_not_name_its_game(value):
    pack = decode_pack(value, "f").pack
    assert (pack.game, pack.levels[0].puzzle) == ("rinse", wall(".. .1", 1))


def test_the_sample_of_version_1_opens_whole_and_saves_unchanged():
    pack = read_pack(SAMPLE).pack
    assert encode_pack(pack) == SAMPLE.read_bytes()
    assert [level.solution for level in pack.levels] == [
        tuple(level["solution"]) if "solution" in level else None for level in json.loads(SAMPLE.read_text())["levels"]
    ]
    assert (pack.levels[-1].puzzle.tank, pack.levels[-1].kept, pack.curve.length) == (-1, {"music": "rain"}, 2)
