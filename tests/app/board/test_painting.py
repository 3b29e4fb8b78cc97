import pytest
from boards import EASY, TINY, TINY_PLAN, digits, level
from designer import CTRL, LEFT, PLAIN, RIGHT
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pourwright.widgets.board.swatch_dialog import SwatchDialog

pytestmark = pytest.mark.shared_window

STORED = TINY, {"solution": TINY_PLAN, "difficulty": {"score": 5}}


def test_a_fast_drag_skips_no_cell_and_is_one_undo_step(launch):
    designer = launch(level("", "", "", ""))
    designer.drag(designer.point(0, 0), designer.point(3, 0), designer.point(3, 3))
    assert (digits(designer.puzzle), designer.steps) == (["1", "1", "1", "1111"], ["Paint"])
    assert designer.editor.act["undo"].text() == "&Undo paint"
    designer.key("Z", CTRL)
    assert (digits(designer.puzzle), designer.document.modified) == (["", "", "", ""], False)
    designer.press("redo")
    assert digits(designer.puzzle) == ["1", "1", "1", "1111"]


def test_undo_in_the_middle_of_a_stroke_ends_it(launch):
    designer = launch(level("", "", ""))
    QTest.mousePress(designer.canvas, LEFT, PLAIN, designer.point(0))
    designer.key("Z", CTRL)
    QTest.mouseMove(designer.canvas, designer.point(2))
    QTest.mouseRelease(designer.canvas, LEFT, PLAIN, designer.point(2))
    assert digits(designer.puzzle) == ["", "", ""]


def test_right_click_removes_the_top_any_id_can_be_typed_and_0_erases(launch):
    designer = launch(level("123", ""))
    designer.click(0, 0, RIGHT)
    designer.type_into(designer.editor.brush.panel.brush, "65535")
    designer.click(1, 3)
    designer.key("0")
    designer.click(0, 0)
    assert [tube.units for tube in designer.puzzle.tubes] == [(0, 2), (0, 0, 0, 65535)]
    assert designer.steps == ["Remove unit", "Paint", "Paint"]


def test_swapping_by_a_drag_and_by_two_clicks(launch):
    designer = launch(level("12", "34", capacity=2))
    designer.press("swap")
    designer.drag(designer.point(0, 0), designer.point(1, 1))
    designer.click(0, 1)
    designer.click(1, 0)
    designer.click(0, 0)
    designer.key(Qt.Key.Key_Escape)
    designer.click(1, 1)
    assert (digits(designer.puzzle), designer.steps) == (["43", "21"], ["Swap", "Swap"])


def test_adding_reordering_tagging_and_removing_tubes(launch):
    designer = launch(level("1", "2"))
    designer.click(0, command="add-tube")
    designer.drag(designer.point(0, tool="move-tube"), designer.point(2, tool="move-tube"))
    assert digits(designer.puzzle) == ["2", "", "1"]
    designer.click(2, tool="move-tube")
    designer.game_actions["tag-tube"].trigger()
    designer.type_into(designer.panel.settings.editors["tag"], "7")
    designer.click(0, command="remove-tube")
    assert [(tube.units, tube.tag) for tube in designer.puzzle.tubes] == [((), 0), ((1,), 7)]
    assert designer.steps[:2] + designer.steps[3:] == [
        "Add tube",
        "Move tube",
        "Change tube 3 tag for your game",
        "Remove tube",
    ]


def test_the_keyboard_alone_paints(launch):
    designer = launch(level("", ""))
    key = Qt.Key
    for pressed in ("3", key.Key_Return, key.Key_Right, "F", key.Key_Return, key.Key_Backspace, "T"):
        designer.key(pressed)
    assert digits(designer.puzzle) == ["3", "333", ""]


def test_a_typed_capacity_is_taken_only_once_it_is_complete(launch):
    designer = launch(EASY)
    editors = designer.panel.settings.editors
    designer.type_into(editors["capacity"], "12")
    assert (designer.puzzle.capacity, digits(designer.puzzle)[0]) == (12, "1212")
    designer.type_into(editors["capacity"], "3")
    designer.type_into(editors["maxExtraLocations"], "2")
    editors["mode"].setFocus()
    designer.key(Qt.Key.Key_Down)
    assert designer.puzzle == level("1212", "2121", "", "", capacity=3, mode="single", boosters=2)


def test_only_the_board_and_rules_drop_the_stored_result_and_undo_brings_it_back(launch):
    designer = launch(STORED)
    designer.type_into(designer.panel.settings.name, "<b>Set 1")
    designer.type_into(designer.panel.settings.labels, "intro, very easy")
    designer.click(0, 0)  # paints red on red
    stored = designer.document.level
    assert (stored.name, stored.labels, stored.score) == ("<b>Set 1", ("intro", "very easy"), 5)
    assert designer.steps == ["Change name", "Change labels"]
    designer.click(0, 1)
    assert (designer.document.level.solution, designer.document.level.difficulty) == (None, None)
    designer.press("undo")
    assert designer.document.level == stored


def test_problems_are_listed_live_and_a_click_marks_their_place(launch):
    designer = launch(EASY)
    designer.click(0, 0, RIGHT)
    problems = designer.panel.problems
    assert (problems.item(0).text(), designer.panel.card.headline.text()) == ("Blue has 3 of 4", "Invalid")
    designer.wait(problems.isVisible)
    QTest.mouseClick(problems.viewport(), LEFT, PLAIN, problems.visualItemRect(problems.item(0)).center())
    assert designer.canvas.scene.marked == ((0, 1), (1, 0), (1, 2))


def test_an_edited_colour_shows_on_the_board_and_keeps_the_stored_result(launch):
    designer = launch(STORED)
    designer.editor.act["symbols"].trigger()
    designer.press("edit-colour")
    dialog = designer.window.findChild(SwatchDialog)
    dialog.name.setText("Moss")
    dialog.picker.setCurrentColor(QColor("#335500"))
    QTest.keyClick(dialog.name, Qt.Key.Key_Return)
    assert (designer.document.pack.palette[1].name, designer.steps) == ("Moss", ["Edit colour"])
    assert designer.canvas.grab().toImage().pixelColor(designer.point(0, 0)).name() == "#335500"
    assert designer.document.level.score == 5


def test_the_wheel_changes_no_field_that_it_merely_passes_over(launch):
    designer = launch(STORED)
    for editor in designer.panel.settings.editors.values():
        still = Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(editor.control, QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, -120), *still))
    assert designer.steps == []


def test_a_half_typed_number_stays_with_its_level_and_undo_works_from_the_field(launch):
    designer = launch(EASY)
    designer.type_into(designer.panel.settings.editors["maxExtraLocations"], "3", enter=False)
    designer.key("D", CTRL)
    assert [each.puzzle.boosters for each in designer.document.pack.levels] == [3, 3]
    designer.key("Z", CTRL)
    assert designer.steps == ["Change extra tubes"]
    designer.key(Qt.Key.Key_Return)
    assert designer.canvas.hasFocus()


def test_a_label_with_a_comma_survives_editing_the_others(launch):
    designer = launch((EASY, {"labels": ["easy, short", "x"]}))
    designer.panel.settings.labels.setFocus()
    for key in (Qt.Key.Key_End, "y"):
        designer.key(key)
    assert designer.document.level.labels == ("easy, short", "xy")
