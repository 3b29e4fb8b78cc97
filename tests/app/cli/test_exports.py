import csv
import json
from pathlib import Path

import pytest
from boards import EASY, NEEDS_BOOSTER, SORT, STUCK, TINY, TINY_PLAN, level, plan
from specials import gate, special, tube

from pourwright.app.cli.exports import FORMATS, format_for, write_export
from pourwright.core.errors import FileError
from pourwright.core.formats.binary import decode_binary
from pourwright.core.formats.pack_reading import decode_pack, read_pack
from pourwright.core.game import plan_fault
from pourwright.core.games import GAMES
from pourwright.solver import analysis

SAMPLES = Path(__file__).parents[2] / "samples"
UNRATED = {"score": 0.0, "optimalLength": 0, "branchingFactor": 0.0, "trapRate": 0.0, "boosterRequired": False}


def pack_of(*levels, **keys):
    return decode_pack({**keys, "levels": list(levels)}, "a test").pack


def written(puzzle, **more):
    return SORT.encode(puzzle) | more


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_format_follows_the_name_unless_it_is_given():
    assert FORMATS == ("pack", "unity", "binary", "csv")
    names = "a.CSV", "a.pwb", "a.bytes", "a.json", "a.txt", "a"
    assert [format_for(Path(name), None) for name in names] == ["csv", "binary", "binary", "pack", "pack", "pack"]
    assert format_for(Path("a.csv"), "unity") == "unity"


def test_unity_json_has_every_key_with_its_exact_type_and_no_other(file):
    facts = {"score": 6, "optimalLength": 3.0, "trapRate": None, "boosterRequired": True, "winChance": 1}
    pack = pack_of(special(tube("1", tag=7, skin="x"), "", mode="single", name="A"), written(TINY, solution=TINY_PLAN))
    write_export(pack, None, file, "unity")
    first = {
        "capacity": 2,
        "mode": 0,
        "locations": [{"elements": [1], "tag": 7}, {"elements": [], "tag": 0}],
        "maxExtraLocations": 0,
        "solution": [],
        "difficulty": UNRATED,
    }
    ((key, (one, two)),) = json.loads(file.read_bytes()).items()
    assert (key, repr(one), two["mode"], two["solution"]) == ("levels", repr(first), 1, TINY_PLAN)
    write_export(pack, [0], file, "unity")
    assert json.loads(file.read_bytes()) == first
    write_export(pack_of(written(TINY, difficulty=facts)), None, file, "unity")
    rated = UNRATED | {"score": 6.0, "optimalLength": 3, "boosterRequired": True}
    assert repr(json.loads(file.read_bytes())["levels"][0]["difficulty"]) == repr(rated)
    write_export(pack_of(), None, file, "unity")
    assert json.loads(file.read_bytes()) == {"levels": []}


@pytest.mark.parametrize(
    "rule", [{"gate": gate()}, {"hidden": [0]}, {"keys": [{"slot": 0, "key": 1}]}, {"accepts": 1}, {"capacity": 3}]
)
def test_unity_json_refuses_to_drop_a_rule_and_names_levels_as_the_pack_does(file, rule):
    plain, odd = special("11"), special(tube("11", **rule))
    pack = pack_of(odd, plain, odd, odd, plain, special(tube("11", tag=2**31)))
    file.write_text("old")
    with pytest.raises(FileError, match=r"special tubes \(levels 3–4\) or numbers beyond 32 bits \(level 6\)"):
        write_export(pack, [1, 2, 3, 5], file, "unity")
    assert file.read_text() == "old"
    write_export(pack, [1, 4], file, "unity")


def test_unity_json_refuses_a_rule_profile_and_the_other_games(file):
    with pytest.raises(FileError, match=r'the rule profile "pairs" \(levels 1–2\); a binary pack'):
        write_export(pack_of(special("11"), special("22"), ruleProfile="pairs"), None, file, "unity")
    with pytest.raises(FileError, match="Rinse levels can't be exported as Unity JSON; their formats are pack, bin"):
        write_export(read_pack(SAMPLES / "rinse-v1.json").pack, None, file, "unity")
    assert not file.exists()


def test_a_binary_refusal_names_levels_as_the_pack_does(file):
    with pytest.raises(FileError, match=r"pack.json: nothing was exported, .* 64 bits \(level 2\)"):
        write_export(pack_of(special("1"), special("1", capacity=2**70)), [1], file, "binary")


def test_a_part_of_a_pack_keeps_its_palette_and_rules_but_not_its_curve(file):
    pack = read_pack(SAMPLES / "pack-v1.json").pack
    write_export(pack, None, file, "pack")
    assert read_pack(file).pack == pack
    write_export(pack, [1], file, "pack")
    part = read_pack(file).pack
    assert (part.levels, part.palette, part.curve) == (pack.levels[1:2], pack.palette, None)


def test_results_are_added_on_request_and_solutions_that_lose_are_left_out(file, capsys):
    wrong = {"solution": plan((0, 1, 1))}
    pack = pack_of(written(EASY), written(TINY, **wrong), written(STUCK, **wrong), written(level("1"), **wrong))
    write_export(pack, None, file, "binary")
    assert decode_binary(file.read_bytes(), file) == pack
    write_export(pack, None, file, "binary", with_results=True)
    easy, tiny, stuck, invalid = decode_binary(file.read_bytes(), file).levels
    assert (len(easy.solution), easy.score > 0, plan_fault(SORT, TINY, tiny.solution)) == (7, True, "")
    assert stuck.solution is invalid.solution is None
    assert [line.split(": ", 2)[2] for line in capsys.readouterr().err.splitlines()] == [
        "Invalid: level 4.",
        "Unsolvable: level 3.",
    ]


def test_results_are_kept_where_the_rules_to_judge_them_are_missing(file):
    pack = pack_of(written(TINY, solution=TINY_PLAN, difficulty={"score": 3.0}), ruleProfile="elsewhere")
    write_export(pack, None, file, "binary", with_results=True)
    assert decode_binary(file.read_bytes(), file) == pack


def test_the_report_judges_every_level_afresh(file):
    gated = special("12", "21", tube(gate=gate("out")), tube("33", hidden=[0]), "")
    stale = written(STUCK, difficulty={"score": 50})
    levels = written(TINY), written(EASY, id="e", name="Café", labels=["a", "b"]), written(NEEDS_BOOSTER), stale
    write_export(pack_of(*levels, written(level("1")), gated), range(1, 6), file, "csv")
    assert file.read_bytes().startswith(b"\xef\xbb\xbfnumber,id,name,labels,verdict,par,shortest,extra tubes needed,")
    easy, boosted, stuck, invalid, last = table(file)
    assert list(easy.values())[:8] == ["2", "e", "Café", "a, b", "solvable", "7", "yes", "0"]
    assert 0 < float(easy["score"]) < float(boosted["score"])
    assert (boosted["extra tubes needed"], boosted["boosterRequired"], easy["colors"]) == ("1", "yes", "2")
    assert (stuck["verdict"], stuck["par"], stuck["score"]) == ("unsolvable", "", "")
    assert (invalid["verdict"], invalid["reason"]) == ("invalid", "Red has 1 of 4")
    assert (last["special tubes"], last["special kinds"]) == ("2", "Pour-in only, Hidden units")


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_report_which_spares_ratings_that_are_stored(file, game, monkeypatch):
    from pourwright.resources import FOLDER

    pack = next(pack for path in sorted(FOLDER.glob("packs/*")) if (pack := read_pack(path).pack).game == game)
    monkeypatch.setattr(analysis, "rate", None)
    write_export(pack, [0, 1], file, "csv")
    for row, stored in zip(table(file), pack.levels[:2], strict=True):
        assert (row["verdict"], int(row["par"]), float(row["score"])) == (
            "solvable",
            len(stored.solution),
            stored.score,
        )
        assert all(row[fact] for fact in GAMES[game].freight.facts)
    monkeypatch.setattr(analysis, "solve", None)
    write_export(pack, None, file, "binary", with_results=True)
    assert decode_binary(file.read_bytes(), file) == pack


def test_text_in_the_report_runs_nowhere_and_is_otherwise_as_typed(file):
    spelt = {"=1+1": "'=1+1", "+a": "'+a", "-2": "'-2", "@x": "'@x", " =1": "' =1", "\t=1": "'\t'=1"}
    spelt |= {"a;=1": "a;'=1", '"=1': "'\"=1", "\ud800": "\\ud800"}
    spelt |= {same: same for same in ("<b>", 'say "hi", twice', "two\nlines", "1+1=2", "水 💧")}
    levels = (special("1", capacity=-1, id=text, name=text, notes=text, labels=[text]) for text in spelt)
    write_export(pack_of(*levels), None, file, "csv")
    for row, text in zip(table(file), spelt.values(), strict=True):
        assert [row[key] for key in ("id", "name", "notes", "labels", "capacity")] == [text] * 4 + ["-1"]


def test_a_place_that_cant_be_written_is_reported_before_the_analysis(tmp_path, monkeypatch):
    monkeypatch.setattr(analysis, "solve", None)
    with pytest.raises(FileError, match="can't be saved"):
        write_export(pack_of(written(EASY)), None, tmp_path / "missing" / "a.csv", "csv")
