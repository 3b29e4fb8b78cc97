import json
import random
import threading

import pytest
from boards import EASY, NEEDS_BOOSTER, STUCK, TINY, deal, digits, level
from PySide6.QtCore import Qt
from uncompiled_kernels import kernels_as

import pourwright
from pourwright.app import verdicts
from pourwright.resources import DEMO_PACK
from pourwright.solver import analysis
from pourwright.solver.search.budget import Budget


def test_each_verdict_is_put_in_plain_words(launch):
    designer = launch(EASY, NEEDS_BOOSTER, STUCK, level("111", ""))
    seen = []
    for row in range(4):
        designer.pick_level(row)
        seen.append(designer.verdict())
    assert seen == ["Solvable in 7 moves", "Needs 1 extra tube", "Unsolvable", "Invalid"]
    assert designer.panel.card.detail.text() == "Red has 3 of 4."


def test_a_late_result_never_lands_on_a_newer_edit(launch, monkeypatch):
    started, finish, solve = threading.Event(), threading.Event(), analysis.solve

    def slow(game, puzzle, *rest):
        verdict = solve(game, puzzle, *rest)
        if puzzle == TINY:
            started.set()
            assert finish.wait(60)
        return verdict

    monkeypatch.setattr(analysis, "solve", slow)
    designer = launch(TINY)
    designer.wait(started.is_set)
    designer.click(2, command="remove-tube")
    assert designer.verdict() == "Unsolvable"
    finish.set()
    designer.editor.jobs.wait()
    designer.pause(0)
    assert designer.verdict() == "Unsolvable"
    assert designer.editor.verdicts.of(designer.document.level).plan == ()


def test_verdicts_come_from_uncompiled_kernels_too(launch):
    with kernels_as("plain"):
        designer = launch(level("1", "", capacity=2))
        assert designer.panel.card.headline.text() == "Invalid"
        designer.click(1)
        assert (designer.verdict(), designer.editor.level.activity.text()) == ("Solvable in 1 move", "")
        designer.editor.jobs.wait()


def test_validate_searches_further_than_the_live_verdict(launch, monkeypatch):
    monkeypatch.setattr(verdicts, "LIVE_BUDGET", Budget(nodes=2))
    designer = launch(EASY)
    assert designer.verdict() == "Not proven"
    assert not designer.editor.act["store"].isEnabled()
    designer.press("validate")
    designer.wait(lambda: not designer.editor.verdicts.validating)
    assert (designer.verdict(), designer.document.modified) == ("Solvable in 7 moves", False)


@pytest.mark.parametrize("stop", ["cancel-validate", "add-tube"])
def test_validate_stops_on_cancel_or_on_an_edit(launch, monkeypatch, stop):
    monkeypatch.setattr(verdicts, "LIVE_BUDGET", Budget(nodes=2))
    designer = launch(deal(random.Random(1), 30, 4, mode="single"))
    designer.verdict()
    designer.press("validate")
    assert designer.panel.progress.isVisible()
    designer.press(stop)
    designer.editor.jobs.wait()
    assert (designer.panel.progress.isVisible(), designer.verdict()) == (False, "Not proven")


def test_the_scrubber_steps_through_the_solution_and_a_click_returns_without_painting(launch):
    designer = launch(NEEDS_BOOSTER)
    designer.verdict()
    designer.press("step-on")
    assert designer.editor.solution_mode.scrubber.words.text() == "Move 1 of 3"
    assert sorted(map(len, digits(designer.canvas.scene.position))) == [1, 1, 2]
    designer.editor.solution_mode.scrubber.slider.setFocus()
    designer.key(Qt.Key.Key_End)
    assert sorted(digits(designer.canvas.scene.position)) == ["", "11", "22"]
    designer.click(0, 1)
    assert (designer.canvas.scene.position, designer.steps) == (NEEDS_BOOSTER, [])


def test_a_score_stored_for_another_board_never_shows(launch, tmp_path):
    pack = json.loads(DEMO_PACK.read_bytes())
    kept, edited = pack["levels"] = pack["levels"][21:23]
    edited["locations"].append({"elements": []})
    (path := tmp_path / "pack.json").write_text(json.dumps(pack))
    with pytest.MonkeyPatch.context() as held_back:
        held_back.setattr("pourwright.app.verdicts.Verdicts.start_background_work", lambda _: None)
        designer = launch(path=path)
    verdicts, levels = designer.editor.verdicts, designer.document.pack.levels
    assert [verdicts.score_of(level) for level in levels] == [kept["difficulty"]["score"], None]
    verdicts.start_background_work()
    designer.pick_level(1)
    designer.wait(lambda: verdicts.score_of(levels[1]))
    truth = pourwright.analyze(pourwright.load(path).levels[1]).difficulty["score"]
    assert designer.panel.difficulty.score.text() == f"Score {truth}" != f"Score {edited['difficulty']['score']}"
    assert designer.panel.stored.text() == "Kept, but outdated"


def test_a_quick_verdict_is_there_before_the_panels_hear_of_the_edit(launch, monkeypatch):
    monkeypatch.setattr(verdicts, "_PATIENCE", 60)
    designer, headlines = launch(TINY), []
    designer.verdict()
    designer.editor.verdicts.changed.connect(lambda: headlines.append(designer.panel.card.headline.text()))
    designer.click(2, command="remove-tube")
    assert headlines == ["Unsolvable"]


def test_a_reopened_pack_is_searched_only_where_its_stored_results_prove_nothing(launch, tmp_path, monkeypatch):
    pack = json.loads(DEMO_PACK.read_bytes())
    _, edited, losing, misrated, bare, *_ = pack["levels"] = pack["levels"][:30]
    edited["locations"].append({"elements": []})
    losing["solution"].reverse()
    misrated["difficulty"]["optimalLength"] -= 1
    del bare["solution"]
    (path := tmp_path / "pack.json").write_text(json.dumps(pack))
    searched, solve = [], analysis.solve
    monkeypatch.setattr(analysis, "solve", lambda *given: searched.append(given[1]) or solve(*given))
    with pytest.MonkeyPatch.context() as held_back:
        held_back.setattr("pourwright.app.verdicts.Verdicts.start_background_work", lambda _: None)
        designer = launch(path=path)
    known, levels, game = designer.editor.verdicts, designer.document.pack.levels, designer.document.game
    designer.wait(lambda: known.of(levels[5]))  # it is in sight
    assert ([known.of(level) for level in (*levels[1:5], levels[-1])], searched) == ([None] * 5, [])
    known.start_background_work()
    designer.wait(lambda: not known.backlog().unchecked)
    assert set(searched) == {level.puzzle for level in levels[1:5]}
    for each in levels:
        fresh, shown = solve(game, each.puzzle, Budget()), known.of(each)
        assert (shown.shortest, shown.boosters, len(shown.plan)) == (True, fresh.boosters, len(fresh.plan))

    searched.clear()
    designer.press("validate")
    designer.wait(lambda: not known.validating)
    assert searched == [levels[0].puzzle]
    designer.editor.act["validate-all"].trigger()
    designer.wait(lambda: not designer.editor.findings.busy)
    assert set(searched) >= {level.puzzle for level in levels[5:]}
