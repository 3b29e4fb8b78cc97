import json
from dataclasses import replace

import artworks
import pytest
from boards import SORT, TINY, write_levels

from pourwright.core.formats.json.misspellings import idle_style, misspelt_in_level, misspelt_in_pack
from pourwright.core.formats.json.pack_reading import read_pack
from pourwright.core.formats.json.pack_writing import encode_pack, write_encoded
from pourwright.core.pack.style import full_style, knobs_of, without_settings
from pourwright.core.pack.themes import THEMES, with_theme
from pourwright.core.runtime.errors import FileError


def test_every_setting_and_asset_is_saved_with_the_pack(tmp_path):
    def other(knob):
        if knob.choices:
            return knob.choices[-1][0]
        if knob.file:
            return artworks.cube() if knob.file == "mesh" else artworks.flask()
        return "#123456" if knob.is_colour else knob.nearest(knob.high) if knob.high else not knob.default

    path = write_levels(tmp_path / "a.json", TINY)
    pack, knobs = read_pack(path).pack, list(knobs_of(SORT.style_groups))
    red = replace(pack.palette[1], image=artworks.tile("red"), mesh=artworks.cube())
    pack = replace(pack, preview={knob.key: other(knob) for knob in knobs}, palette=pack.palette.with_swatch(red))
    assert len(pack.preview) == len(knobs)
    path.write_bytes(encode_pack(pack))
    assert read_pack(path).pack == pack


def test_settings_left_out_have_their_defaults_and_unknown_ones_are_kept(tmp_path):
    path = write_levels(tmp_path / "a.json", TINY, preview={"arcDuration": 1, "sound": "plop"})
    path.write_bytes(encode_pack(read_pack(path).pack))
    chosen = read_pack(path).pack.preview
    style = full_style(SORT.style_groups, chosen)
    assert (style["arcDuration"], style["dropDuration"], chosen["sound"]) == (1.0, 0.2, "plop")


@pytest.mark.parametrize(
    ("preview", "words"),
    [
        ([], "preview"),
        ({"arcDuration": "slow"}, "arcDuration"),
        ({"arcDuration": -1}, "arcDuration"),
        ({"maxPerRow": 0}, "maxPerRow"),
        ({"backdropTop": "dusk"}, "backdropTop"),
        ({"tubeMask": "flask.png"}, "tubeMask"),
        ({"tubeMesh": {"name": "a.obj", "base64": "?"}}, 'tubeMesh.*"base64" is damaged'),
    ],
)
def test_a_bad_setting_is_named(tmp_path, preview, words):
    with pytest.raises(FileError, match=f"a.json: .*{words}"):
        read_pack(write_levels(tmp_path / "a.json", TINY, preview=preview))


def test_a_pack_too_large_to_open_again_is_not_saved(tmp_path, monkeypatch):
    path = write_levels(tmp_path / "a.json", TINY)
    pack, before = read_pack(path).pack, path.read_bytes()
    monkeypatch.setattr("pourwright.core.formats.json.json_text.MAX_BYTES", 5000)
    with pytest.raises(FileError, match="that can be opened"):
        write_encoded(path, encode_pack(replace(pack, preview={"tubeMesh": artworks.vase()})))
    assert path.read_bytes() == before


def test_newer_settings_need_no_version_and_a_studios_own_key_of_that_name_is_kept(tmp_path):
    given = {"vessel": {"id": 7}, "corks": "many", "tubeSize": 64, "titleColor": " F80", "backdropScene": "beach"}
    pack = read_pack(write_levels(tmp_path / "a.json", TINY, version=1, preview=given)).pack
    saved, style = json.loads(encode_pack(pack)), full_style(SORT.style_groups, pack.preview)
    assert (saved["version"], saved["preview"]) == (1, given)
    assert [style[key] for key in given] == ["bottle", True, 0.1, "#ff8800", "beach"]
    warnings = list(idle_style(SORT, pack.preview))
    assert len(warnings) == 3
    assert '"preview": "tubeSize" is 64, which has no effect; it takes a number from 0.02 to 0.3' in warnings


def test_a_studios_key_that_is_nearly_a_newer_setting_is_no_fault(tmp_path):
    given = {"title_color": "gold", "cork": True, "glasColor": "#ffffff"}
    pack = read_pack(write_levels(tmp_path / "a.json", TINY, version=1, preview=given)).pack
    assert [fault.split('"')[3] for fault in misspelt_in_pack(pack)] == ["glasColor"]
    assert [warning.split('"')[5] for warning in idle_style(SORT, pack.preview)] == ["titleColor", "corks"]
    assert misspelt_in_level(SORT, replace(pack.levels[0], kept={"preview": {"vessel": "amphora"}})) == []


def test_a_reset_and_a_theme_that_has_no_use_for_the_key_keep_a_studios_own_value():
    own = {"vessel": "amphora", "sound": "plop"}
    chosen = own | {"backdropScene": "garden", "backdropTop": "#000000"}
    assert without_settings(SORT.style_groups, chosen) == with_theme(SORT.style_groups, chosen, THEMES[0]) == own
