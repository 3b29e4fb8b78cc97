"""A large pack read one level at a time is the pack that reading it whole gives."""

import random

import pytest
from boards import deal

from pourwright.core.formats.importers.importing import import_path
from pourwright.core.formats.json import json_text
from pourwright.core.formats.json.json_text import LazyList, parse_json, parse_pack
from pourwright.core.formats.json.pack_reading import decode_pack
from pourwright.core.formats.json.pack_writing import encode_pack
from pourwright.core.pack.model import Level, Pack
from pourwright.core.runtime.errors import FileError

NAMES = ["plain", "a: b", 'a},\n    {\n"', "Wörld"]
PACK = Pack("sort", tuple(Level(f"id{n}", deal(random.Random(n), 3), NAMES[n % 4]) for n in range(12)))
DATA = encode_pack(PACK)


@pytest.fixture(autouse=True)
def every_pack_is_large(monkeypatch):
    monkeypatch.setattr(json_text, "_LARGE", 0)


@pytest.mark.parametrize("data", [DATA, DATA.replace(b"\n", b"\r\n")], ids=["LF", "CRLF"])
def test_it_gives_the_same_pack(data):
    value = parse_pack(data.decode(), "pack")
    assert isinstance(value["levels"], LazyList)
    assert decode_pack(value, "pack").pack == PACK


def test_a_fault_in_a_late_level_is_named_as_in_a_small_pack(tmp_path):
    (path := tmp_path / "pack.json").write_bytes(DATA.replace(b'"id": "id9"', b'"id": "id9", "capacity": 2'))
    with pytest.raises(FileError, match=r"level 10.*capacity"):
        import_path(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"name": ""', b'"name": "", "name": ""', '"name" is given twice'),
        (b'"levels": [', b'"levels": [], "levels": [', '"levels" is given twice'),
        (b'"id9"', b"1e999", r"line \d{3}, column 13: the number 1e999 is too large"),
    ],
)
def test_what_only_the_text_shows_is_still_refused(old, new, message):
    with pytest.raises(FileError, match=message):
        decode_pack(parse_pack(DATA.replace(old, new, 1).decode(), "pack"), "pack")


def outcome(parse, text):
    try:
        return decode_pack(parse(text, "pack"), "pack")
    except FileError as error:
        return str(error)


def test_damage_never_gives_another_pack_or_error_than_reading_it_whole():
    rng, text, read = random.Random(1), DATA.decode(), 0
    for _ in range(700):
        at = rng.randrange(len(text))
        piece = rng.choice(["", "1", ",", ":", "{", "]", '"', "\\ud800", text[at - 40 : at]])
        damaged = text[:at] + piece + text[at + rng.randrange(3) :]
        found = outcome(parse_pack, damaged)
        assert found == outcome(parse_json, damaged)
        read += not isinstance(found, str)
    assert read > 50
