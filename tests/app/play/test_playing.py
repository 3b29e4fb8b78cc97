import pytest
from boards import EASY, NEEDS_BOOSTER, TINY, digits, level
from designer import CTRL
from PySide6.QtCore import Qt

from pourwright.solver.search.budget import Budget

pytestmark = pytest.mark.shared_window

TRAP = level("12", "32", "31", "", capacity=2)


def pour(designer, source, target):
    designer.click(source)
    designer.click(target)


def hint(designer):
    designer.key("H")
    designer.wait(lambda: not designer.editor.play_mode.notice.text.startswith("Looking"))
    return designer.editor.play_mode.notice.text


def test_space_plays_on_a_copy_and_undo_takes_back_moves_not_edits(launch):
    designer = launch(TINY)
    designer.key("T")
    designer.key(Qt.Key.Key_Space)
    pour(designer, 0, 2)
    assert digits(designer.canvas.scene.position) == ["1", "21", "2", ""]
    designer.key("Z", CTRL)
    designer.key("Z", CTRL)
    pour(designer, 1, 3)
    designer.press("restart")
    assert digits(designer.canvas.scene.position) == ["12", "21", "", ""]
    designer.key(Qt.Key.Key_Space)
    assert (designer.canvas.scene.editing, designer.steps) == (True, ["Add tube"])


def test_stuck_and_lost_are_said_and_undo_leads_out(launch):
    designer = launch(TRAP)
    designer.press("play")
    pour(designer, 2, 3)
    assert designer.editor.play_mode.notice.text == "Stuck: no move is left."
    assert hint(designer).startswith("This position is lost")
    designer.press("take-back")
    assert hint(designer).startswith("Try ")


def test_a_hint_offers_the_extra_tube(launch):
    designer = launch(NEEDS_BOOSTER)
    designer.press("play")
    assert hint(designer) == "The next move uses an extra tube."
    designer.press("boost")
    assert hint(designer).endswith("→3. 3 moves to go.")
    assert not designer.editor.act["boost"].isEnabled()


def test_a_hint_out_of_budget_says_so(launch):
    designer = launch(EASY)
    designer.editor.shared_game.hints.budget = Budget(nodes=1)
    designer.press("play")
    pour(designer, 0, 3)
    assert hint(designer).startswith("No hint: the search ran out")


def test_an_invalid_level_says_why_it_cannot_be_played_and_the_next_one_can(launch):
    designer = launch(level("111", ""), TINY)
    designer.press("play")
    designer.click(0)
    assert designer.editor.play_mode.notice.text == "This level can't be played: Red has 3 of 4."
    designer.key(Qt.Key.Key_PageDown)
    pour(designer, 0, 2)
    assert (designer.editor.play_mode.notice.text, designer.editor.play_mode.bar.moves_made.text()) == ("", "1 move")


def test_a_change_to_the_pack_leaves_play_so_that_it_can_be_undone(launch):
    designer = launch(TINY, EASY)
    designer.press("play")
    designer.press("delete-level")
    designer.press("undo")
    assert (len(designer.document.pack.levels), designer.canvas.scene.editing) == (2, True)


def test_a_hint_from_the_preview_takes_the_last_move_s_arrow_until_the_next_step(launch):
    designer = launch(EASY)
    designer.verdict()
    shared = designer.editor.shared_game
    designer.press("step-on")
    shared.ask_for_hint()
    designer.wait(lambda: designer.canvas.scene.move == shared.playthrough.line[1])
    designer.press("last-step")
    assert designer.canvas.scene.move == shared.playthrough.line[-1]
