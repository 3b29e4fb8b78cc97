"""A stored score, par or solution goes out only if it belongs to the level. The truth is a fresh `analyze`."""

import csv
import json

import pytest

import pourwright
from pourwright.core.formats.binary.binary_pack import decode_binary
from pourwright.core.formats.json.pack_reading import read_pack
from pourwright.core.game.registry import GAMES
from pourwright.core.pack import stored_results
from pourwright.resources import FOLDER
from pourwright.solver import analysis
from pourwright.solver.search.budget import Budget, Sampling

BY_LENGTH = {"optimalLength": 1, "branchingFactor": 0, "trapRate": 0, "boosterRequired": 0}
DEMOS = sorted(FOLDER.glob("packs/*.json"))


def demo(name, row):
    pack = json.loads((FOLDER / "packs" / f"{name}.json").read_bytes())
    return {"game": pack["game"], "levels": [pack["levels"][row]]}


def with_tube(pack):
    pack["levels"][0]["locations"].append({"elements": []})


def from_an_earlier_release(pack):
    with_tube(pack)
    del pack["levels"][0]["difficulty"]["ratedFor"]


EDITS = {
    "an added tube": ("liquid", with_tube),
    "no hash": ("liquid", from_an_earlier_release),
    "another mode": ("liquid", lambda pack: pack["levels"][0].update(mode="single")),
    "other weights": ("liquid", lambda pack: pack.update(weights=BY_LENGTH)),
    "a typed score": ("liquid", lambda pack: pack["levels"][0]["difficulty"].update(score=1)),
    "a typed fact": ("balls", lambda pack: pack["levels"][0]["difficulty"].update(winChance=1, score=30)),
    "a typed par": ("balls", lambda pack: pack["levels"][0]["difficulty"].update(optimalLength=5)),
    "a larger tank": ("rinse", lambda pack: pack["levels"][0].update(tank=30)),
    "more jars": ("aequor", lambda pack: pack["levels"][0].update(jars=12)),
}


@pytest.mark.parametrize(("name", "edit"), EDITS.values(), ids=list(EDITS))
def test_every_way_out_has_the_true_score_and_par(cli, file, tmp_path, name, edit):
    pack = demo(name, 22 if name in ("liquid", "balls") else 8)
    edit(pack)
    file.write_text(json.dumps(pack))
    stored, (truth,) = pack["levels"][0]["difficulty"], cli("analyze", file, "--json").records
    expected = truth["difficulty"]["score"], truth["length"]
    assert expected != (stored["score"], stored["optimalLength"])

    for out in ("a.csv", "a.pwb", "copy.json"):
        assert cli("convert", file, tmp_path / out).status == 0
    (row,) = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert (float(row["score"]), int(row["par"])) == expected
    (shipped,) = decode_binary((tmp_path / "a.pwb").read_bytes(), "a.pwb").levels
    assert (shipped.score, shipped.difficulty["optimalLength"], len(shipped.solution)) == (*expected, expected[1])
    if pack["game"] == "sort":
        cli("convert", file, tmp_path / "unity.json", "--to", "unity")
        sent = json.loads((tmp_path / "unity.json").read_bytes())["levels"][0]["difficulty"]
        assert (sent["score"], sent["optimalLength"]) == expected
    assert pourwright.load(file).levels[0].score == expected[0]
    assert read_pack(tmp_path / "copy.json").pack.levels[0].difficulty == stored


@pytest.mark.parametrize("edit", ["an added tube", "no hash", "other weights", "a typed score", "a typed par"])
def test_check_fails_a_stale_result_until_it_is_stored_again(cli, file, edit):
    pack = demo(EDITS[edit][0], 22)
    EDITS[edit][1](pack)
    file.write_text(json.dumps(pack))
    ran = cli("check", file)
    assert (ran.status, "the stored score is" in ran.out or "the stored par is" in ran.out) == (1, True)
    cli("analyze", file, "--store")
    assert cli("check", file).status == 0


def test_appended_levels_are_scored_by_the_weights_of_the_pack_that_they_join(cli, file, tmp_path):
    (source := tmp_path / "source.json").write_text(json.dumps(demo("liquid", 3)))
    file.write_text(json.dumps({"weights": BY_LENGTH, "levels": []}))
    cli("convert", source, file, "--append")
    truth = cli("analyze", file, "--json").records[0]["difficulty"]["score"]
    assert read_pack(file).pack.levels[0].score == truth != read_pack(source).pack.levels[0].score
    joined = pourwright.load(file).with_levels(pourwright.load(source).levels)
    assert joined.to_dict()["levels"][0]["difficulty"]["score"] == truth


def test_a_solution_that_no_longer_wins_is_not_handed_to_a_script():
    pack = demo("liquid", 3)
    pack["levels"][0]["locations"].reverse()
    (level,) = pourwright.Pack(pack).levels
    session = pourwright.Session(level)
    for move in level.solution:
        session.play(move)
    assert session.won and level.solution != pack["levels"][0]["solution"]


def test_a_solution_that_an_edit_made_too_long_is_not_handed_to_a_script():
    with_tube(pack := demo("liquid", 25))
    (level,) = pourwright.Pack(pack).levels
    assert len(level.solution) == len(pourwright.solve(level).solution) < len(pack["levels"][0]["solution"])


def test_a_rough_sample_is_not_trusted(cli, file):
    file.write_text(json.dumps(pack := demo("liquid", 22)))
    cli("analyze", file, "--store", "--playouts", 1)
    (level,) = pourwright.load(file).levels
    assert level.to_dict()["difficulty"]["score"] != level.score == pack["levels"][0]["difficulty"]["score"]


def test_trust_survives_another_programs_way_with_numbers_but_not_another_scoring_version(file, monkeypatch):
    file.write_text(json.dumps(demo("liquid", 0), sort_keys=True).replace(".0,", ","))
    (level,) = read_pack(file).pack.levels
    assert stored_results.trusted_facts(GAMES["sort"], level)
    monkeypatch.setattr(stored_results, "SCORING_VERSION", stored_results.SCORING_VERSION + 1)
    assert stored_results.trusted_facts(GAMES["sort"], level) is None


@pytest.mark.parametrize("path", DEMOS, ids=lambda path: path.stem)
def test_facts_that_are_trusted_are_those_that_rating_gives_today(path):
    """If this fails, ratings have changed: raise SCORING_VERSION, and generate the demo packs again."""
    pack = read_pack(path).pack
    game = GAMES[pack.game]
    for level in pack.levels[:20:4]:
        fresh = analysis.solve_and_rate(game, level.puzzle, Budget(), Sampling()).facts
        assert stored_results.trusted_facts(game, level).items() >= fresh.items()
