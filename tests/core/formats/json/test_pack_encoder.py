import json
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from pourwright.core.formats.json.pack_reading import read_pack
from pourwright.core.formats.json.pack_writing import PackEncoder, encode_pack
from pourwright.resources import DEMO_PACK

PACK = read_pack(DEMO_PACK).pack
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


def test_only_edited_levels_are_encoded_again_and_the_bytes_are_the_same():
    encoder, pack, encoded = PackEncoder(), PACK, []
    encoder.encode(pack)
    for turn in range(50):  # each version is freed, so that its address may be used again
        pack = pack.with_level(replace(pack.levels[3], name=str(turn))).moving({pack.levels[0].id}, 9)
        assert encoder.encode(pack, lambda: encoded.append(1)) == encode_pack(pack)
    assert len(encoded) == 50
    assert encoder.encode(replace(pack, levels=())).endswith(b'\n  "levels": []\n}\n')


@given(st.text(), VALUES)
def test_values_are_written_as_the_standard_encoder_writes_them(key, value):
    pack = replace(PACK, levels=(replace(PACK.levels[0], kept={key: value}),))
    assert json.dumps({key: value}, ensure_ascii=False)[1:-1].encode() in encode_pack(pack)


@given(VALUES | st.text(st.characters(categories=["Cs", "Cc"])))
def test_so_are_those_inside_a_tube(value):
    level = PACK.levels[0]
    puzzle = level.puzzle.with_tube(0, replace(level.puzzle.tubes[0], kept={"x": value}))
    expected = json.dumps({"x": value}, ensure_ascii=False)[1:].encode("utf-8", "backslashreplace")
    assert expected in encode_pack(replace(PACK, levels=(replace(level, puzzle=puzzle),)))


def test_each_tube_has_its_own_line_whatever_stands_inside_it():
    level = PACK.levels[0]
    for value in ([{"a": 1}, {"b": 2}], "}, {", "\n", 1e-05):
        puzzle = level.puzzle.with_tube(0, replace(level.puzzle.tubes[0], kept={"x": value}))
        text = encode_pack(replace(PACK, levels=(replace(level, puzzle=puzzle),))).decode()
        lines = [line.strip(" ,") for line in text.splitlines() if '"elements"' in line]
        assert lines == [json.dumps({"elements": tube.units, **tube.kept}) for tube in puzzle.tubes]
