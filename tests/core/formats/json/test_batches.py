"""A large pack read a few levels at a time is the pack that reading it whole gives."""

import random

import pytest
from boards import deal

from pourwright.core.formats.importers.importing import import_path
from pourwright.core.formats.json import batches
from pourwright.core.formats.json.json_text import parse_json
from pourwright.core.formats.json.pack_reading import decode_in_batches, decode_pack
from pourwright.core.formats.json.pack_writing import encode_pack
from pourwright.core.pack.model import Level, Pack
from pourwright.core.runtime.errors import FileError

NAMES = ["plain", "a: b", 'a},\n    {\n"', "Wörld"]
PACK = Pack("sort", tuple(Level(f"id{n}", deal(random.Random(n), 3), NAMES[n % 4]) for n in range(12)))
DATA = encode_pack(PACK)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "_BATCH", 500)


@pytest.mark.parametrize("data", [DATA, DATA.replace(b"\n", b"\r\n")], ids=["LF", "CRLF"])
def test_batches_give_the_same_pack(data):
    assert decode_in_batches(data, "pack").pack == PACK


def test_a_fault_in_a_late_level_is_named_as_in_a_small_pack(tmp_path):
    (path := tmp_path / "pack.json").write_bytes(DATA.replace(b'"id": "id9"', b'"id": "id9", "capacity": 2'))
    with pytest.raises(FileError, match=r"level 10.*capacity"):
        import_path(path)


def test_damage_never_gives_another_pack_than_reading_it_whole():
    rng, read = random.Random(1), 0
    for _ in range(1500):
        at = rng.randrange(len(DATA))
        piece = rng.choice([b"", b"1", b",", b":", b"{", b"]", b'"', b"\xff", DATA[at - 40 : at]])
        damaged = DATA[:at] + piece + DATA[at + rng.randrange(3) :]
        if batched := decode_in_batches(damaged, "pack"):
            read += 1
            assert batched == decode_pack(parse_json(damaged.decode(), "pack"), "pack")
    assert read > 100
