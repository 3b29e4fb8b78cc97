import json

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
