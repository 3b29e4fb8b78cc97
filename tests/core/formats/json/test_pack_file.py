import difflib
import json
from dataclasses import replace
from pathlib import Path

import pytest
from boards import EASY, SORT, TINY, digits, level
from hypothesis import given
from hypothesis import strategies as st

from pourwright.core.formats.json import json_text
from pourwright.core.formats.json.pack_reading import decode_pack, read_pack
from pourwright.core.formats.json.pack_writing import encode_pack
from pourwright.core.pack.model import Level, Pack
from pourwright.core.runtime.errors import FileError

SAMPLE = Path(__file__).parents[3] / "samples" / "pack-v1.json"
TUBES = '[{"elements": [1, 2]}, {"elements": [2, 1]}]'
BARE = f'{{"capacity": 2, "mode": "run", "name": "Café", "locations": {TUBES}}}'

any_text = st.text(st.characters(), max_size=6)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | any_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=6,
)


def opened(tmp_path, content):
    path = tmp_path / "levels.json"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_pack(path)


def test_the_version_1_sample_opens_whole_and_saves_byte_for_byte():
    pack = read_pack(SAMPLE).pack
    first = pack.levels[0]
    assert (pack.name, pack.palette[1].name, pack.palette[300].colour) == ("Wörld <1>", "Coral", "#123456")
    assert (first.id, first.name, first.labels, first.pinned) == ("k3v9x2ab", "=1+1", ("intro", "easy"), True)
    assert (first.score, first.solution[0], first.puzzle.tubes[0].tag) == (6.1, (0, 2, 1), 3)
    assert (pack.curve.targets, pack.curve.start, pack.curve.tiers[0].stream) == ((10, 22.5), 1, 4)
    assert (pack.weights["trapRate"], pack.levels[1].origin["seed"]) == (0.5, 7)
    assert (pack.preview["maxPerRow"], pack.preview["tubeMask"].name, pack.palette[300].mesh.data[:2]) == (
        5,
        "flask.png",
        b"v ",
    )
    assert encode_pack(pack) == SAMPLE.read_bytes()
    for unknown in (b"studio", b"sprite", b"skin", b"say", b"playtests", b"reward"):
        assert unknown in SAMPLE.read_bytes()


@given(any_text, any_json)
def test_any_name_and_any_unknown_value_survive(name, value):
    place = {"elements": [1], "x": value}
    source = {"x": value, "levels": [{"name": name, "capacity": 1, "mode": "run", "locations": [place], "x": value}]}
    source = json.loads(json.dumps(source))
    saved = encode_pack(decode_pack(source, "f").pack)
    again = json.loads(saved)
    assert again["x"] == again["levels"][0]["x"] == again["levels"][0]["locations"][0]["x"] == source["x"]
    assert again["levels"][0].get("name", "") == source["levels"][0]["name"]
    assert encode_pack(decode_pack(again, "f").pack) == saved


def test_editing_one_level_changes_only_its_lines():
    pack = Pack("sort", tuple(Level(name, EASY) for name in "abc"))
    edited = pack.with_level(replace(pack.levels[1], puzzle=level("1212", "2121", "3", "", boosters=1)))
    lines = (encode_pack(each).decode().splitlines() for each in (pack, edited))
    changed = [line.split(maxsplit=1) for line in difflib.ndiff(*lines) if line[0] in "+-"]
    assert changed == [["-", '{"elements": []},'], ["+", '{"elements": [3]},']]


@pytest.mark.parametrize(
    "content",
    [
        BARE.encode(),
        BARE.encode("utf-8-sig"),
        BARE.encode("utf-16"),
        BARE.encode("utf-16-be"),
        BARE.encode("cp1252"),
        BARE.replace(", ", ",\r\n\t"),
        BARE.replace("2", "2.0").replace('"run"', '" Run"'),
        BARE.replace('"name"', '"solution": null, "difficulty": null, "name"'),
        f'{{"levels": [{BARE}]}}',
    ],
)
def test_files_as_people_save_them_read_the_same(tmp_path, content):
    (only,) = opened(tmp_path, content).pack.levels
    assert only == decode_pack(json.loads(BARE), "f").pack.levels[0]
    assert (digits(only.puzzle), only.name) == (["12", "21"], "Café")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        (BARE[:-9], "line 1, column 97: the JSON is cut short"),
        ('{"levels": [],\n}', "remove the comma"),
        ('{\n// note\n"levels": []}', "line 2, column 1: not valid JSON: it can't hold comments"),
        ('{\n<<<<<<< HEAD\n"levels": []}', "line 2, column 1: it has git conflict markers"),
        ("[]", 'a pack has its levels inside {"levels"'),
        (BARE.replace('"name"', '"MaxExtraLocations": 1, "name"'), 'there is "MaxExtraLocations"'),
        (BARE.replace("[2, 1]", "[" + "1," * 2**20 + "1]"), "more than the limit of 1,048,576"),
        ("{}", '"levels" is missing'),
        ('{"Levels": []}', 'there is "Levels"'),
        ('{"version": 99, "levels": []}', "version 99 needs a newer Pourwright"),
        ('{"game": "chess", "levels": []}', '"game" must be "sort" or "rinse" or "aequor", not "chess"'),
        ('{"format": "tiled", "levels": []}', '"format" is "tiled"'),
        ('{"levels": [4]}', "level 1: expected an object"),
        ('{"levels": [], "palette": [{"color": "reddish"}]}', 'palette entry 1: "color" must look like'),
        (BARE.replace(": 2", ': "four"'), '"capacity" must be a whole number, not "four"'),
        (BARE.replace(": 2", ": true"), '"capacity" must be a whole number, not true'),
        (BARE.replace(": 2", ": NaN"), "line 1, column 14: NaN is not a number"),
        (BARE.replace(": 2", ": 1e999"), "line 1, column 14: the number 1e999 is too large"),
        (BARE.replace(": 2", ": " + "9" * 5000), "line 1, column 14: a number has too many digits"),
        (BARE.replace(": 2", ': 2, "capacity": 3'), '"capacity" is given twice'),
        (BARE.replace('"run"', '"pour"'), '"mode" must be "single" or "run", not "pour"'),
        (BARE.replace("[2, 1]", "[2, 1.5]"), 'tube 2: item 2 of "elements" must be a whole number, not 1.5'),
        (BARE.replace('"name"', '"solution": [{"source": 0}], "name"'), 'move 1: "target" is missing'),
        (BARE.replace('"name"', '"difficulty": {"score": "hard"}, "name"'), '"score" must be a number'),
        (BARE.replace("Café", "Ѓ").encode("cp1251").ljust(999), "this is not UTF-8 text"),
        ("[" * 100_000, "nests deeper than the limit"),
        ('{"levels": [], "x": ' + "[" * 200 + "]" * 200 + "}", '"x": it nests deeper than the limit'),
        (BARE.replace("[{", "[" + '{"elements": []},' * 5000 + "{"), "more than the limit of 4,096"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_unusable_file_gets_its_name_place_and_cause(tmp_path, content, message):
    with pytest.raises(FileError) as refusal:
        opened(tmp_path, content)
    assert str(refusal.value).startswith(str(tmp_path / "levels.json"))
    assert message in str(refusal.value)


def test_a_guessed_encoding_comes_with_a_notice(tmp_path):
    assert "read as Windows-1252" in opened(tmp_path, BARE.encode("cp1252")).notices[0]
    assert opened(tmp_path, BARE).notices == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["é", "Ação", "ÅÄÖ", "ÉTÉ À L'ÎLE", "“Hard” – 5€"])
def test_accents_are_read_right_however_short_the_text(name, encoding):
    for text in (
        f"Name: {name}\n12 21\n",
        f"name,a,b\n{name},1 2,2 1",
        SAMPLE.read_text("utf-8").replace("Wörld", name),
    ):
        for ending in ("", "\n"):  # an even number of bytes can pass for UTF-16
            assert json_text.decode_text((text + ending).encode(encoding), "f")[0] == text + ending


@pytest.mark.parametrize("name", ["\u200b" * 600, "ÅÄÖ" * 600, "第一关", "🍋🍇"])
def test_no_name_makes_a_saved_pack_pass_for_another_encoding(tmp_path, name):
    pack = replace(opened(tmp_path, BARE).pack, name=name)
    for ending in (b"", b"\n"):
        assert opened(tmp_path, encode_pack(pack) + ending).pack.name == name


def test_an_oversized_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(json_text, "MAX_BYTES", 50)
    with pytest.raises(FileError, match="larger than the limit"):
        opened(tmp_path, BARE)


@given(st.data())
def test_a_damaged_file_gives_a_clear_error_or_a_pack_that_saves(data):
    document = json.loads(SAMPLE.read_bytes())
    inner = document
    while True:
        key = data.draw(st.sampled_from(list(inner) if isinstance(inner, dict) else range(len(inner))))
        if not (inner[key] and isinstance(inner[key], dict | list) and data.draw(st.integers(0, 4))):
            break
        inner = inner[key]
    inner[key] = data.draw(any_json)
    try:
        pack = decode_pack(document, "damaged.json").pack
    except FileError as refusal:
        assert str(refusal).startswith("damaged.json: ")
    else:
        assert encode_pack(decode_pack(json.loads(encode_pack(pack)), "f").pack) == encode_pack(pack)


def test_missing_and_repeated_ids_are_made_good_the_same_way_each_time():
    tiny = SORT.codec.encode(TINY)
    source = {"levels": [tiny, tiny, tiny | {"id": "a"}, tiny | {"id": "a"}]}
    first = decode_pack(source, "f")
    assert len(first.pack.rows) == 4
    assert first.pack.rows["a"] == 2
    assert first.notices == ("Level 4 had the same id as level 3 and got a new one.",)
    assert decode_pack(source, "f") == first
