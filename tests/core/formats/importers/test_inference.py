"""Files that a careless reading would turn into other levels."""

import io
import json
import zipfile

import pytest
from game_files import put

from pourwright.core.formats.importers.importing import import_path, import_text
from pourwright.core.formats.saved_formats import load_format
from pourwright.core.runtime.errors import FileError

BOARD = [[1, 2, 3, 1], [3, 3, 2, 1], [2, 1, 3, 2], [], []]


def read(text, **answers):
    return import_text(text if isinstance(text, str) else json.dumps(text), "sample", answers).certain()


def boards(imported):
    found = []
    for level in imported.pack.levels:
        names = {}
        found.append([[names.setdefault(u, len(names) + 1) for u in tube.units] for tube in level.puzzle.tubes])
    return found


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("QQQ;Q\nQRSQ;SSRQ;RQSR;;", [[[1, 1, 1], [1]], BOARD]),
        ("1231,3321,2132,,\n1231,3321,2132,,", [BOARD] * 2),
        ("33;0033;00", [[[1, 1], [2, 2, 1, 1], [2, 2]]]),
        ("Level 1: BBB;B", [[[1, 1, 1], [1]]]),
        ("1231;3321|2132;;", [BOARD]),
        ("Level,Tube 1,Tube 2\n,QRR,RQQ\n2,QRQ,RQR", [[[1, 2, 2], [2, 1, 1]], [[1, 2, 1], [2, 1, 2]]]),
        ("Level,Tube 1,Tube 2\nint,string,string\n2,QRQ,RQR", [[[1, 2, 1], [2, 1, 2]]]),
        ("5\nQRSQ\nSSRQ\nRQSR", [BOARD]),
        ('{"qrsq", "ssrq", "rqsr", "", ""}', [BOARD]),
        ("Tube,Slot 3,Slot 2,Slot 1\n1,tan,tan,red\n2,red,red,tan", [[[1, 2, 2], [2, 1, 1]]]),
        ("1,2,3,4\n1,2,3,1\n3,3,2,1\n2,1,3,2", [BOARD[:3]]),
        ("c1,c2,c2\nc2,c1,c1\n-,-,-", [[[1, 2, 2], [2, 1, 1], []]]),
        ({"tubes": [[["tan", 1], ["red", 3]], [["red", 1], ["tan", 3]], []]}, [[[1, 2, 2, 2], [2, 1, 1, 1], []]]),
        ({"start": BOARD, "goal": [[1] * 4, [2] * 4, [3] * 4, [], []]}, [BOARD]),
        ({"slots": [1, 2, 3, 1, 3, 3, 2, 1, 2, 1, 3, 2, *[0] * 8]}, [BOARD]),
        ("1E+00,2,3,1\n3E+00,3,2,1\n2E+00,1,3,2\n0,0,0,0\n0,0,0,0\n,,,\n,,,", [BOARD]),
        (f"// By a script\nconst levels = {json.dumps([{'tubes': BOARD}])};\n", [BOARD]),
        ({"tutorial": BOARD, "1-1": BOARD, "1-2": BOARD, "2-1": BOARD, "version": 1}, [BOARD] * 4),
        ({"easy": [BOARD, BOARD], "hard": [BOARD], "version": 1}, [BOARD] * 3),
        ({"upperTubes": BOARD[:4], "lowerTubes": BOARD[4:]}, [BOARD]),
        ({"start": BOARD, "targetState": [[1] * 4, [2] * 4, [3] * 4, [], []]}, [BOARD]),
        ([{"tubes": BOARD, "height": 1920}, {"bottles": BOARD, "height": 1920}], [BOARD] * 2),
        ({"topToBottom": True, "tubes": [tube[::-1] for tube in BOARD]}, [BOARD]),
        ({"numStack": 5, "types": [0, 1, 2, 0, 2, 2, 1, 0, 1, 0, 2, 1]}, [BOARD]),
        ("1,2,3,1;3,3,2,1;2,1,3,2;0,0,0,0;0,0,0,0;", [BOARD]),
        ("2\n1231;3321;2132;;\n1231;3321;2132;;", [BOARD] * 2),
        ("id,bottle_num,empty_num,data\nint,int,int,string\n1001,5,2,1_2_3_1|3_3_2_1|2_1_3_2", [BOARD]),
        ("levels:\n# the first\n- tubes:\n  - [1, 2, 2]\n  - [2, 1, 1]\n", [[[1, 2, 2], [2, 1, 1]]]),
    ],
)
def test_it_is_read_right(text, wanted):
    assert boards(read(text)) == wanted


@pytest.mark.parametrize("hidden", [[0, 1], [0.0, 1.0], ["0", "1"], [True, True, False], ["true", "true", "false"], 2])
def test_hidden_units_arrive_however_they_are_spelt(hidden):
    tubes = [{"balls": [1, 2, 2], "hidden": hidden}, {"balls": [2, 1, 1]}]
    assert [tube.hidden for tube in read({"tubes": tubes}).pack.levels[0].puzzle.tubes] == [(0, 1), ()]


@pytest.mark.parametrize(
    ("level", "tube", "hidden"),
    [
        ("", "hidden: 010000", (0,)),
        ("", "hidden: 1", (0, 1)),
        ("isHidden: 1", "x: 1", (0, 1)),
        ("hideTimer: 1", "x: 1", ()),
    ],
)
def test_unitys_bools_hide_what_they_say(level, tube, hidden):
    tubes = "".join(f"- fill: {fill}\n  {tube}\n" for fill in ("010000000200000002000000", "020000000100000001000000"))
    assert read(f"%YAML 1.1\n---\n{level}\ntubes:\n{tubes}").pack.levels[0].puzzle.tubes[0].hidden == hidden


def test_a_long_line_may_hold_thousands_of_levels():
    assert boards(read("0,1,1,0:1,0,0,1-" * 7000)) == [[[1, 2, 2, 1], [2, 1, 1, 2]]] * 7000


@pytest.mark.parametrize(
    ("text", "message", "answer"),
    [
        ("a,b,b\nc,a,c\nb,c,a", r"as \[a b b\].* or as \[a c b\].*--rows or --columns", {"layout": "rows"}),
        ([[1, 2], [2, 3], [3, 1], [1, 2], [3, 2], [1, 3], []], "2 or 4 units. --capacity", {"capacity": 4}),
        ("a b c a\nb b a c x\nc a b c\n- - - -", "line 2: tube 2 has 5 units", {"keep_invalid": True}),
        ("ABB;BAA;\nXYZ;QRS;T\nABA;BAB;", 'line 2: "XYZ;QRS;T" is no tube', {"keep_invalid": True}),
        ("Level,Tube 1,Tube 2\n1,ABB,BAA\n2,,\n3,ABA,BAB", "line 3: this would be a level", {"keep_invalid": True}),
        ({"tubes": BOARD, "hidden": [{"tube": 0, "slot": 1}]}, '"hidden" seems to hide', {"keep_invalid": True}),
        ({"tubes": [{"balls": tube, "hiddenMask": 3} for tube in BOARD]}, "seems to hide", {"keep_invalid": True}),
        ("red tan ?\ntan red ?\n- - -", 'line 1: a unit is "\\?"', {"keep_invalid": True}),
        ("red tan red\ntan rde tan\n- - -", 'line 2: .*"rde" has 1 unit', {"keep_invalid": True}),
    ],
)
def test_a_doubtful_file_is_refused_with_the_option_that_decides(text, message, answer):
    with pytest.raises(FileError, match=message):
        read(text)
    assert read(text, **answer).pack.levels


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(40), "it is a picture"),
        (b"level,starts,wins\n1,100,80\n2,80,40\n", "how levels were played"),
        (b"Level ID\tAttempts\tWin rate\n1\t2\t2\n2\t1\t1\n", "how levels were played"),
        (b"%YAML 1.1\n---\na: &x [1, 2]\nb: *x\n", "line 4: it has a YAML alias"),
        (b"%YAML 1.1\n---\na: " + b"[" * 500 + b"]" * 500, "nests deeper"),
        (b"PK\x03\x04" + bytes(40), "damaged"),
    ],
)
def test_other_kinds_of_file_get_advice_that_fits(tmp_path, content, advice):
    with pytest.raises(FileError, match=advice):
        import_path(put(tmp_path / "file", {"": content}))


@pytest.mark.parametrize("error", ["#N/A", "#DIV/0!", "#REF!", "#NAME?"])
def test_a_row_that_starts_with_a_spreadsheets_error_is_no_comment(error):
    assert boards(read(f"Level,Tube 1,Tube 2\n1,QRR,RQQ\n{error},QRQ,RQR"))[1] == [[1, 2, 1], [2, 1, 2]]
    with pytest.raises(FileError, match="line 2"):
        read(f"Level,Tube,Slot 1,Slot 2\n{error},1,red,tan\n1,2,tan,red\n1,3,,\n2,1,red,tan\n2,2,tan,red\n2,3,,")


def test_an_archive_is_no_workbook(tmp_path):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("1.txt", "ABB;BAA;")
    with pytest.raises(FileError, match="unpack it"):
        import_path(put(tmp_path / "file", {"": stream.getvalue()}))


def test_a_yaml_tag_constructs_nothing(tmp_path):
    text = f"%YAML 1.1\n---\nmade: !!python/object/apply:os.mkdir ['{tmp_path / 'made'}']\ntubes:\n- [1, 2]\n- [2, 1]\n"
    assert (boards(read(text)), (tmp_path / "made").exists()) == ([[[1, 2], [2, 1]]], False)


def test_a_folder_has_one_table_of_colours_and_one_meaning_for_zero(tmp_path):
    files = {"1.txt": "kiwi fig\nfig kiwi\n- -", "2.txt": "date yam\nyam fig\nfig date\n- -"}
    pack = import_path(put(tmp_path / "names", files)).pack
    assert [swatch.name for swatch in pack.palette.swatches] == ["kiwi", "fig", "date", "yam"]
    assert len({s.colour for s in pack.palette.swatches}) == len({s.symbol for s in pack.palette.swatches}) == 4
    digits = import_path(put(tmp_path / "digits", {"1.txt": "00;00", "2.txt": "0110;1001;"})).certain()
    assert ([each.puzzle.capacity for each in digits.pack.levels], boards(digits)[0]) == ([4, 4], [[1, 1], [1, 1]])


def test_pasted_levels_get_the_extra_tube_that_new_ones_get_and_a_games_files_do_not(tmp_path):
    assert read("ABB;BAA;").pack.levels[0].puzzle.boosters == 1
    assert read("extra: 0\nABB;BAA;").pack.levels[0].puzzle.boosters == 0
    assert import_path(put(tmp_path / "file", {"": "ABB;BAA;"})).pack.levels[0].puzzle.boosters == 0


def test_headings_in_another_language_can_be_mapped():
    text = "Notas,Nivel,Tubo,A,B\nuno,1,1,rojo,azul\n,1,2,azul,rojo\n,2,1,rojo,azul\n,2,2,azul,rojo\n,2,3,,"
    imported = read(text, **{"column:Nivel": "level", "column:Tubo": "tube", "column:Notas": "notes"})
    assert (boards(imported), imported.pack.levels[0].notes) == ([[[1, 2], [2, 1]], [[1, 2], [2, 1], []]], "uno")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"order": "up"}, '"order": invalid enum value'),
        ({"separater": ";"}, '"separater"'),
        ({"container": "json"}, '"units" is missing'),
        ({"container": "json", "fields": {"units": "*/*"}}, "the format is for json files"),
        ({"version": 2}, "newer"),
        ({"hiddenMarker": "?"}, "hiddenMarker"),
    ],
)
def test_a_faulty_format_is_named(tmp_path, keys, cause):
    file = put(
        tmp_path / "a.pwformat", {"": json.dumps({"format": "pourwright-game-format", "container": "text"} | keys)}
    )
    with pytest.raises(FileError, match=cause):
        read("ABB;BAA;", format=load_format(file))
