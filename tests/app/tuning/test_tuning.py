"""Easier, harder and repair in the real window."""

import random
import time
from dataclasses import replace

from boards import EASY, SORT, STUCK, deal, level
from designer import CTRL, LEFT, PLAIN
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pourwright.app.tuning import tune_controller
from pourwright.core.curve.model import Curve, Measure, make_tier
from pourwright.core.pack.stored_players import played_hash
from pourwright.core.players.audience import Audience, Group, Player
from pourwright.core.players.estimate import percent
from pourwright.core.players.play_data import PlayData
from pourwright.solver.players.simulating import present_estimate
from pourwright.solver.tuning import batch
from pourwright.solver.tuning.request import TOLERANCES
from pourwright.solver.tuning.tuning import suggest

SHIFT = Qt.KeyboardModifier.ShiftModifier

ONE_PLAYER = Audience((Group(Player(1, 0.4), 1.0),))  # who looks one move ahead, and so is quick to simulate


def cards(designer):
    panel = designer.editor.tuning.dock.panel()
    designer.wait(lambda: not designer.editor.tuning.busy and all(card.isVisible() for card in panel.cards))
    return panel.cards


def score(designer):
    designer.wait(lambda: designer.editor.verdicts.score_of(designer.document.level) is not None)
    return designer.editor.verdicts.score_of(designer.document.level)


def test_a_suggestion_is_shown_ringed_and_applied_as_one_undo_step(launch):
    designer = launch(puzzle := deal(random.Random(2), 4), STUCK)
    before, least = score(designer), designer.window.minimumSizeHint()
    assert not designer.window.docks["Tune"].isVisible()
    assert not designer.panel.card.repair.isVisible()
    designer.press("easier")
    assert designer.editor.tuning.dock.panel().target.value() == round(before - 10)
    card = cards(designer)[-1]
    designer.settle()
    assert designer.window.minimumSizeHint().width() == least.width()
    card.setFocus()
    assert designer.canvas.scene.marked == card.offer.after.marked != ()
    promise, detail, after = card.offer.headline, card.offer.detail, card.offer.after.position
    QTest.mouseClick(card.button, LEFT)
    assert (designer.puzzle, designer.steps, cards(designer)) == (after, ["Tune level"], [])
    assert promise == f"Score {before:.1f} → {score(designer):.1f}"
    assert detail.endswith(f"{len(designer.document.level.solution)} moves")
    assert designer.document.level.score == score(designer)
    designer.key("Z", CTRL)
    assert (designer.puzzle, designer.canvas.scene.marked) == (puzzle, ())

    designer.pick_level(1)
    assert designer.verdict() == "Unsolvable"
    assert not designer.editor.act["harder"].isEnabled()
    designer.press("repair")
    cards(designer)[0].setFocus()
    designer.key(Qt.Key.Key_Return)
    assert (designer.verdict(), designer.steps) == ("Solvable in 3 moves", ["Repair level"])


def test_a_search_can_be_cancelled_and_nothing_shows_beside_another_board(launch, monkeypatch):
    designer = launch(EASY)
    panel = designer.editor.tuning.dock.panel()
    designer.editor.act["aim"].trigger()
    designer.type_into(panel.target, "11")
    assert cards(designer)
    designer.click(2)
    assert (panel.cards, designer.canvas.scene.marked) == ([], ())
    designer.key("Z", CTRL)

    def endless(_game, _puzzle, _wish, watch):
        while True:
            watch(0.5)
            time.sleep(0.005)

    monkeypatch.setattr(tune_controller, "suggest", endless)
    for stop in (lambda: designer.press("cancel-tune"), lambda: designer.click(2)):
        designer.press("tune")
        assert designer.editor.tuning.busy
        stop()
        assert not (designer.editor.tuning.busy or panel.progress.isVisible())


def test_dragging_a_dot_tunes_its_level_and_a_handle_over_it_still_moves_its_target(launch):
    curve = {"tiers": [{"levels": 2}], "targets": [14, 70]}
    designer = launch(EASY, deal(random.Random(2), 4), curve=curve)
    plot, panel = designer.editor.curve.panel.plot, designer.editor.tuning.dock.panel()
    designer.wait(lambda: designer.editor.curve.panel.summary.text() == "1 on target, 1 missed")
    heights = [designer.editor.verdicts.score_of(level) for level in designer.document.pack.levels]
    designer.drag(plot.pixel(2, heights[1]), plot.pixel(2, 40), widget=plot.viewport())
    assert (designer.document.row, designer.steps) == (1, [])
    assert abs(panel.target.value() - 40) <= 1
    assert designer.window.docks["Tune"].isVisible()
    for modifier, row, steps in ((PLAIN, 1, 1), (SHIFT, 0, 0)):
        designer.settle()
        QTest.mousePress(plot.viewport(), LEFT, modifier, plot.pixel(1, heights[0]))
        QTest.mouseMove(plot.viewport(), plot.pixel(1, 30))
        QTest.mouseRelease(plot.viewport(), LEFT, modifier, plot.pixel(1, 30))
        assert (designer.document.row, len(designer.steps)) == (row, steps)
        designer.document.undo()
    assert abs(panel.target.value() - 30) <= 1


def test_a_selection_is_tuned_to_a_pass_rate_with_one_review_and_one_undo(launch, monkeypatch):
    limited = [replace(deal(random.Random(seed), 4), move_limit=30) for seed in range(4)]
    designer = launch(*limited, (EASY, {"pinned": True}), level("1"))
    document, tuner, panel = designer.document, designer.editor.tuning.selection, designer.editor.tuning.dock.panel()
    document.change("Players", replace(document.pack, audience=ONE_PLAYER))
    plays = (PlayData(played_hash(SORT, limited[0]), 10, 5),)
    document.change_level("Import", replace(document.level, plays=plays))
    designer.pick_level(5, SHIFT)
    designer.editor.act["aim"].trigger()
    QTest.keyClick(panel.measure, Qt.Key.Key_Down)
    rates = [present_estimate(document.pack, each) for each in document.pack.levels[:4]]
    monkeypatch.setitem(TOLERANCES, Measure.PASS_RATE, 25)
    designer.type_into(panel.target, "50")
    assert tuner.progress.isVisible()
    document.change_level("Paint", document.pack.levels[1].with_puzzle(replace(limited[1], move_limit=31)))
    before = document.pack
    designer.wait(lambda: tuner.review)
    review = tuner.review
    assert (review.ticked, review.summary.text()) == ([0, 2, 3], "3 on target, 3 left alone.")
    assert review.consequence.text() == "The play data of 1 level will be set aside."
    assert [review.rows[row].lines[0][:23] for row in (1, 4, 5)] == [
        "It was edited meanwhile",
        "It is pinned.",
        "The level can't be tune",
    ]
    designer.activate(review)
    QTest.mouseClick(
        review.table.viewport(), LEFT, PLAIN, review.table.visualRect(review.table.model().index(2, 2)).center()
    )
    designer.key(Qt.Key.Key_Space)
    promise = review.rows[3].pass_rate
    QTest.mouseClick(review.apply, LEFT)
    assert [each.id for each in document.pack.changed_since(before)] == [before.levels[row].id for row in (0, 3)]
    after = present_estimate(document.pack, document.pack.levels[3])
    assert promise == f"{percent(rates[3].pass_rate)} → {percent(after.pass_rate)}"
    assert designer.steps == ["Players", "Import", "Paint", "Tune 2 levels"]
    designer.activate()
    document.undo()
    assert document.pack == before

    def only_the_first(game, puzzle, request, watch):
        while puzzle != limited[0]:
            watch(0.5)
            time.sleep(0.005)  # or it would keep Python's lock from the first
        return suggest(game, puzzle, request, watch)

    monkeypatch.setattr(batch, "suggest", only_the_first)
    document.select([each.id for each in before.levels[:4]])
    designer.press("tune")
    designer.wait(lambda: tuner.arrived)
    (first,) = tuner.arrived.values()
    designer.press("stop-tuning")
    assert (tuner.busy, tuner.review.summary.text()) == (False, "Stopped after 1 of 4 levels: 1 on target.")
    twin = before.levels[2].with_puzzle(first.suggestion.puzzle)
    document.change_level("Paint", twin)
    assert tuner.review.rows[0].lines == ["It would now be a duplicate of level 3, so it is left alone."]
    assert not tuner.review.apply.isEnabled()

    tuner.review.reject()
    tier = make_tier(SORT.scoring.tier_knobs, {"levels": 1}, 0)
    document.change("Curve", replace(before, curve=Curve((tier,), (50,), 25, measure=Measure.PASS_RATE)))
    document.select([before.levels[0].id])
    designer.press("to-curve")
    assert cards(designer)[0].offer.headline.startswith(f"Pass rate {percent(rates[0].pass_rate)} → ")
    assert "within 25 points of 50%" in panel.summary.text()
