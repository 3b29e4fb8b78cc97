"""What `check` fails with no options, beyond verdicts and duplicates."""

import json
from pathlib import Path

import pytest
from boards import EASY, SORT, TINY, TINY_PLAN, level, write_levels

from pourwright.app.cli import output
from pourwright.core.sort.level import Tube
from pourwright.resources import FOLDER

OURS = {"format": "pourwright-pack", "version": 1}


def with_keys(file, pack=None, level=None, tube=None, ours=True):
    one = SORT.codec.encode(TINY) | (level or {})
    one["locations"][2] |= tube or {}
    file.write_text(json.dumps({**(OURS if ours else {}), **(pack or {}), "levels": [one]}))
    return file


def test_a_pack_with_no_levels_fails_and_json_output_stays_one_object_a_level(cli, file):
    assert cli("check", write_levels(file))[:2] == (
        1,
        f"{file}: the pack has no levels\n0 levels checked, 1 fault outside the levels\n",
    )
    ran = cli("check", file, "--json")
    assert (ran.status, ran.out, "the pack has no levels" in ran.err) == (1, "", True)


@pytest.mark.parametrize(
    "board",
    [
        SORT.codec.encode(SORT.editing.blank()),
        SORT.codec.encode(level("1111", "")),
        {"rows": ["...", "###"], "tank": 2},
    ],
    ids=["blank", "won", "clean"],
)
def test_a_level_with_nothing_to_solve_fails(cli, file, board):
    file.write_text(json.dumps({"levels": [board]}))
    ran = cli("check", file)
    assert (ran.status, "Level 1: nothing to solve" in ran.out) == (1, True)


@pytest.mark.parametrize(
    ("difficulty", "fault"),
    [
        ({"optimalLength": 4}, "the stored par is 4, but it can be won in 3 moves"),
        ({"optimalLength": 2}, "the stored par is 2, but it takes 3 moves"),
        ({"optimalLength": 2, "shortest": False}, "the stored par is 2, but it takes 3 moves"),
        ({"optimalLength": 4, "shortest": False}, None),
        ({"optimalLength": 3, "score": 99}, None),  # a score on the studio's own scale
        ({"optimalLength": 0, "score": 0}, None),
    ],
)
def test_a_stored_par_must_be_true(cli, file, difficulty, fault):
    (record,) = cli("check", with_keys(file, level={"difficulty": difficulty, "solution": TINY_PLAN}), "--json").records
    assert record["faults"] == ([fault] if fault else [])


@pytest.mark.parametrize("ours", [True, False])
@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"tube": {"gates": {"blocks": "both"}}}, 'Level 1: tube 3: "gates" has no effect; spell it "gate"'),
        ({"tube": {"accept": 1}}, 'spell it "accepts"'),
        ({"tube": {"capasity": 1}}, 'spell it "capacity"'),
        ({"tube": {"gaet": {}}}, 'spell it "gate"'),
        ({"tube": {"key": 1}}, 'spell it "keys"'),
        ({"tube": {"gate": {"blocks": "out", "untill": {"moves": 1}}}}, 'tube 3, "gate": "untill" has no effect'),
        ({"level": {"maxExtraLocation": 1}}, 'spell it "maxExtraLocations"'),
        ({"level": {"hiddenStopPours": False}}, 'spell it "hiddenStopsPour"'),
        ({"level": {"preview": {"backdropGlow": 7}}}, '"preview" has no effect inside a level'),
        ({"level": {"pined": True}}, 'spell it "pinned"'),
        ({"pack": {"rulesProfile": "x"}}, 'pack.json: "rulesProfile" has no effect; spell it "ruleProfile"'),
        ({"pack": {"pallete": []}}, 'spell it "palette"'),
        ({"pack": {"preview": {"backdropTopp": "#fff"}}}, '"preview": "backdropTopp" has no effect'),
        ({"pack": {"preview": {"layouts": "ring"}}}, 'spell it "layout"'),
        ({"pack": {"preview": {"layout": 5}}}, '"preview": "layout" must be text'),
        ({"pack": {"palette": [{"color": "#f00", "symbols": "star"}]}}, 'palette entry 1: "symbols" has no effect'),
        ({"pack": {"curve": {"tiers": [{"levels": 1, "curtain": 1}]}}}, 'spell it "curtains"'),
    ],
)
def test_a_near_miss_of_a_known_key_fails(cli, file, keys, fault, ours):
    ran = cli("check", with_keys(file, **keys, ours=ours))
    assert (ran.status, fault in ran.out) == (1, True), ran.out


def test_a_studios_own_keys_are_welcome(cli, file):
    of_level = (
        "location model code date rate game difficultyTier generated reward uid nodes stars goal names label solutions"
    )
    keys = {
        "pack": dict.fromkeys(["level", "author", "previewUrl", "paletteId", "games", "versions"], 1),
        "level": dict.fromkeys(of_level.split(), 1),
        "tube": dict.fromkeys(["date", "state", "skin", "at", "x", "id", "element", "hiddenCount", "bombs", "type"], 1),
    }
    assert cli("check", with_keys(file, **keys))[:2] == (0, "1 level checked, no faults\n")


def test_two_colours_that_nobody_can_tell_apart_fail_unless_their_pictures_differ(cli, file):
    def check(second, *flags, **more):
        palette = [{"name": "Red", "color": "#ff0000"}, {"name": "Rose", "color": second, **more}, {"color": "#ff0000"}]
        return cli("check", with_keys(file, {"palette": palette}), *flags)

    assert "Red (#ff0000) and Rose (#f80404) can't be told apart" in check("#f80404").out
    assert [check(colour).status for colour in ("#ff0000", "#f80404", "#c00000", "#00a000")] == [1, 1, 0, 0]
    assert check("#ff0000", image={"name": "rose.png", "base64": ""}).status == 0
    assert check("#ff0000", "--min-color-distance", 0).status == 0


@pytest.mark.parametrize("path", sorted(FOLDER.glob("packs/*.json")), ids=lambda path: path.stem)
def test_the_demo_packs_pass_also_as_an_earlier_release_stored_them(cli, file, path):
    pack = json.loads(Path(path).read_bytes())
    for each in pack["levels"][::2]:
        del each["difficulty"]["ratedFor"], each["generator"]["board"]
    file.write_text(json.dumps(pack | {"levels": pack["levels"][:16]}))
    assert cli("check", file).status == 0


@pytest.mark.parametrize("command", ["check", "solve", "analyze", "convert"])
def test_a_long_level_is_told_of_on_standard_error(cli, file, monkeypatch, command):
    monkeypatch.setattr(output, "_LONG_LEVEL", 0)
    rest = [file.with_name("out.pwb")] if command == "convert" else ["--json"]
    special = EASY.with_tube(3, Tube(accepts=1))  # a plain one is solved before its progress is asked for
    ran = cli(command, write_levels(file, special), *rest)
    assert (ran.status, "Level 1: still searching" in ran.err) == (0, True)


def test_repeats_are_shown_on_request_and_fail_only_if_told_to(cli, file):
    write_levels(file, level("1212", "2121", ""), level("2211", "1122", ""))
    told = f"{file}: Levels 1–2 have the same colours: Red, Blue\n2 levels checked, no faults; 1 repeat: 1 of colours\n"
    assert cli("check", file)[:2] == (0, "2 levels checked, no faults\n")
    assert cli("check", file, "--repeats", "show")[:2] == (0, told)
    assert cli("check", file, "--repeats", "fail")[:2] == (1, told)
