import json
from pathlib import Path

import pytest

import pourwright

TEXT = "AABB\nBBAA\n"


@pytest.fixture
def text(tmp_path):
    (path := tmp_path / "level.txt").write_text(TEXT)
    return path


def tubes(file):
    return [[tube["elements"] for tube in level["locations"]] for level in json.loads(file.read_text())["levels"]]


def test_it_states_what_it_assumed_and_flags_settle_it(cli, text, file):
    ran = cli("convert", text, file)
    assert ran.status == 0 and all(flag in ran.err for flag in ("--top-first", "--empty", "--mode"))
    ran = cli("convert", text, file, "--top-first", "--empty", 1, "--mode", "single", "--rows", "--append")
    assert (ran.status, ran.err) == (0, "")
    assert tubes(file) == [[[1, 1, 2, 2], [2, 2, 1, 1]], [[2, 2, 1, 1], [1, 1, 2, 2], []]]
    assert cli("convert", file, text, "--level", 1, "--empty", 2, "--force").status == 0
    assert tubes(text) == [[[1, 1, 2, 2], [2, 2, 1, 1], [], []]]


def test_in_is_written_over_only_if_nothing_is_lost(cli, text, file):
    for _ in range(2):
        cli("convert", text, file, "--append")
    saved = file.read_bytes()
    assert "would drop its other levels" in cli("convert", file, file, "--level", 1).err
    assert "would be replaced by a CSV report" in cli("convert", text.parent, text, "--to", "csv").err
    assert (file.read_bytes(), text.read_text()) == (saved, TEXT)
    assert (cli("convert", file, file, "--empty", 1).status, tubes(file)[1][2]) == (0, [])


def test_an_option_that_makes_levels_of_a_pack_invalid_says_so(cli, text, file):
    cli("convert", text, file)
    assert "1 level can't be played" in cli("convert", file, file, "--capacity", 2).err
    assert tubes(file) == [[[1, 1, 2, 2], [2, 2, 1, 1]]]


def test_a_bad_file_leaves_no_output(cli, text, file):
    text.write_text("[[1, 2], [2")
    ran = cli("convert", text, file)
    assert (ran.status, file.exists(), ran.err.count("\n")) == (2, False, 1)


def test_other_commands_read_a_foreign_file_and_never_write_over_it(cli, text, file):
    assert "assumed" in cli("replay", text).err
    cli("convert", text, file)
    for command in (("analyze", text, "--store"), ("generate", "-o", text), ("convert", file, text, "--append")):
        assert (cli(*command).status, text.read_text()) == (2, TEXT)


def test_load_warns_of_what_it_assumed(text):
    with pytest.warns(UserWarning, match="assumed"):
        assert len(pourwright.load(text).levels) == 1


@pytest.mark.parametrize("to", ["csv", "unity"])
def test_an_export_that_leaves_things_out_never_replaces_its_source(cli, text, file, to):
    cli("convert", text, file)
    before = file.read_bytes()
    assert (cli("convert", file, file, "--to", to).status, file.read_bytes()) == (2, before)


def edit(file, change):
    pack = json.loads(file.read_text())
    change(pack["levels"])
    file.write_text(json.dumps(pack))


def test_levels_go_back_as_they_came_and_those_that_cannot_ship_are_named(cli, text, file):
    text.write_bytes(b"ABB;BAA;\r\nABB;BAA\r\nABB;BAB;\r\n")
    cli("convert", text, file)
    edit(file, lambda levels: levels[0]["locations"].reverse())
    ran = cli("convert", file, text, "--to", "source")
    assert (ran.status, text.read_bytes()) == (0, b";BAA;ABB\r\nABB;BAA\r\nABB;BAB;\r\n")
    assert (
        "Unsolvable, and written all the same: level 2" in ran.err
        and "Invalid, and written all the same: level 3" in ran.err
    )
    text.write_text("by a colleague")
    assert (cli("convert", file, text, "--to", "source").status, text.read_text()) == (2, "by a colleague")
    assert cli("convert", file, text, "--to", "source", "--force").status == 0
    assert cli("convert", file, file, "--to", "source").status == 2


def test_an_edited_level_never_goes_back_with_its_old_solution(cli, text, file):
    level = {"capacity": 2, "mode": "run", "locations": [{"elements": tube} for tube in ([1, 2], [2, 1], [])]}
    file.write_text(json.dumps({"levels": [level]}))
    cli("convert", file, game := text.with_name("game.json"), "--to", "unity")
    cli("convert", game, file, "--force")
    edit(file, lambda levels: levels[0]["locations"].reverse())
    assert cli("convert", file, game, "--to", "source").status == 0
    (written,) = json.loads(game.read_text())["levels"]
    assert (written["locations"][0]["elements"], written["solution"][0]["target"], written["mode"]) == ([], 0, 1)
    assert cli("check", game).status == 0


def test_the_games_files_stay_out_of_exports_and_parts(cli, text, file):
    text.write_text("ABB;BAA;\nABA;BAB;;")
    cli("convert", text, file)
    cli("convert", file, binary := text.with_name("a.pwb"))
    cli("convert", file, part := text.with_name("part.json"), "--level", 1)
    assert ["pourwrightSource" in pourwright.load(each).to_dict() for each in (file, binary, part)] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("to", ["pack", "unity", "binary"])
def test_a_pack_goes_out_as_a_file_a_level(cli, text, file, tmp_path, to):
    text.write_text("ABB;BAA;\nABA;BAB;;\nAAB;BBA;")
    cli("convert", text, file)
    folder = tmp_path / "out"
    assert cli("convert", file, folder, "--to", to, "--file-a-level").status == 0
    edit(file, lambda levels: levels.pop(0))
    assert cli("convert", file, folder, "--to", to, "--file-a-level").status == 0
    cli("convert", folder, again := tmp_path / "again.json")
    assert (sorted(each.stem for each in folder.iterdir()), tubes(again)) == (["level_0001", "level_0002"], tubes(file))


def test_a_plug_in_reads_and_writes_a_stranger_format(cli, plugins, file, tmp_path):
    plugin, game = Path(__file__).parents[3] / "examples" / "packed_levels.py", tmp_path / "levels.lvl"
    game.write_bytes(bytes([2, 3, 1, 2, 2, 1, 0, 0]))
    assert cli("convert", game, file, "--rules", plugin).status == 0
    edit(file, lambda levels: levels[0]["locations"].reverse())
    assert cli("convert", file, game, "--to", "source").status == 0
    assert game.read_bytes() == bytes([2, 3, 0, 0, 2, 1, 1, 2])
    assert len(pourwright.load(game.rename(tmp_path / "other"), format="packed").levels) == 1
    edit(file, lambda levels: levels[0]["locations"][1].update(hidden=[0]))
    assert "would not read back with its tubes (level 1)" in cli("convert", file, game, "--to", "source").err
    plugins.forget()
    assert '"packed" is not installed' in cli("convert", file, game, "--to", "source").err


def test_the_saved_samples_still_work(cli, tmp_path):
    samples, folder = Path(__file__).parents[2] / "samples", tmp_path / "out"
    pack, saved = samples / "pack-with-game-files.json", samples / "game-v1.pwformat"
    assert cli("convert", pack, folder, "--to", "source").status == 0
    assert (folder / "2.txt").read_bytes() == b"teal plum? teal\r\nplum teal plum\r\n- - -\r\n"
    again = tmp_path / "again.json"
    assert cli("convert", folder, again, "--format", saved).err == ""
    assert tubes(again) == tubes(pack)
