import random

import pytest
from boards import EASY, board, deal, digits, level
from designer import CTRL, LEFT
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from pourwright.core.formats.importers.importing import import_path
from pourwright.core.game.editing import COLOUR_KEYS

pytestmark = pytest.mark.shared_window

BACKSPACE, ESCAPE = Qt.Key.Key_Backspace, Qt.Key.Key_Escape


def keys(designer, *pressed):
    for key in pressed:
        designer.key(key)


def test_eleven_colours_in_thirteen_tubes_take_48_actions(launch):
    designer, wanted = launch(EASY), deal(random.Random(3), 11)
    text = "".join(COLOUR_KEYS[unit].lower() for units in board(wanted) for unit in units) + "   "
    designer.press("type-level")
    keys(designer, *text)
    assert (1 + len(text), board(designer.puzzle), designer.document.row) == (48, board(wanted), 1)
    assert designer.steps == ["Type a new level", *["Typing"] * 13]
    assert "Space ends a tube early" in designer.editor.board.advice.text()


def test_a_space_after_a_full_tube_only_separates_it_from_the_next(launch):
    designer = launch(EASY)
    designer.press("type-level")
    keys(designer, *"1212 2121? 33  4444 ", BACKSPACE, " ", " ")
    assert digits(designer.puzzle) == ["1212", "2121", "33", "", "4444", ""]


def test_keys_are_taken_back_and_undone_and_are_shortcuts_again_after_typing(launch):
    designer = launch(level("1122", ""), EASY)
    grid = designer.editor.brush.panel.grid
    keys(designer, "y", "f", "?")
    assert designer.verdict() == "Invalid"
    keys(designer, BACKSPACE, BACKSPACE)
    assert (designer.puzzle, designer.steps, grid.keyed) == (level("1122", ""), [], True)
    designer.click(1, 3)
    keys(designer, "3", "?", "4", Qt.Key.Key_Return, "5")
    designer.key("Z", CTRL)
    keys(designer, "6", Qt.Key.Key_Left, Qt.Key.Key_Up, BACKSPACE, "7")
    assert (digits(designer.puzzle), designer.puzzle.tubes[1].hidden) == (["1122", "37", "6"], (0,))
    keys(designer, ESCAPE, "t")
    assert (digits(designer.puzzle), grid.keyed) == (["1122", "37", "6", ""], False)
    keys(designer, "y", Qt.Key.Key_PageDown, "1")
    assert (designer.puzzle, designer.game_actions["paint"].isChecked()) == (EASY, True)


def test_a_draft_is_saved_with_its_gaps_and_the_verdict_offers_to_close_them(launch):
    designer = launch(level("12", ""))
    tubes, alert = designer.panel.settings.editors["tubes"], designer.editor.alert
    designer.type_into(tubes, "4")
    designer.click(3, 2)
    designer.key("S", CTRL)
    designer.wait(lambda: not designer.document.modified)
    assert digits(import_path(designer.document.path).pack.levels[0].puzzle) == ["12", "", "", "001"]
    designer.press("close-gaps")
    designer.type_into(tubes, "2")
    assert (digits(designer.puzzle), alert.text) == (["12", "1"], "")
    designer.type_into(tubes, "1")
    assert alert.text == "Setting the tubes to 1 cut off 1 filled tube."
    designer.key("Z", CTRL)
    assert digits(designer.puzzle) == ["12", "", "", "1"]


def test_top_first_is_remembered_and_every_game_s_tools_have_room_for_their_words(launch):
    designer = launch(EASY)
    panel = designer.editor.brush.panel
    designer.press("type-level")
    designer.settle()
    QTest.mouseClick(panel.reverse, LEFT, pos=QPoint(8, panel.reverse.height() // 2))
    keys(designer, *"123412 ")
    assert digits(designer.puzzle) == ["4321", "21"]
    assert designer.editor.paint_mode._preferences.get("type-reversed", False)
    designer.document.history.setClean()
    for game, new in designer.editor.files.new_actions.items():
        new.trigger()
        designer.settle()
        assert designer.editor.act["type-level"].isVisible() == (game == "sort")
        tools = designer.editor.act.group("tools").values()
        buttons = [each for each in panel.findChildren(QToolButton) if each.defaultAction() in tools]
        assert len(buttons) == len(tools) and panel.minimumSizeHint().width() <= 330
        for each in buttons:
            assert 0 < each.fontMetrics().horizontalAdvance(each.text()) < each.width()
            assert each.toolButtonStyle() is Qt.ToolButtonStyle.ToolButtonTextUnderIcon
            assert each.defaultAction().shortcut().toString() in each.toolTip()
