"""Easier, harder and repair in the real window."""

import random

from boards import EASY, STUCK, deal
from designer import CTRL, LEFT, PLAIN
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pourwright.app.tuning import tune_controller

SHIFT = Qt.KeyboardModifier.ShiftModifier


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
    promise, after = card.offer.score, card.offer.after.position
    QTest.mouseClick(card.button, LEFT)
    assert (designer.puzzle, designer.steps, cards(designer)) == (after, ["Tune level"], [])
    assert promise.startswith(f"{designer.panel.difficulty.score.text()}, {len(designer.document.level.solution)} move")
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
