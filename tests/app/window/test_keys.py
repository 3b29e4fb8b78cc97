"""Keys as macOS delivers them: a menu takes its shortcut anywhere, unless the focused widget asks for the key."""

import pytest
from boards import TINY, digits
from designer import CTRL, PLAIN
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QCheckBox, QWidget

Key = Qt.Key
DELETE_KEYS = Key.Key_Delete, Key.Key_Backspace


def keeps(widget, key, modifiers=PLAIN):
    asking = QKeyEvent(QEvent.Type.ShortcutOverride, key, modifiers)
    asking.ignore()
    QApplication.sendEvent(widget, asking)
    return asking.isAccepted()


def key_with_native_menus(designer, key):
    actions = [each for each in designer.window.menu_paths() if QKeySequence(key) in each.shortcuts()]
    assert actions
    if keeps(QApplication.focusWidget(), key):
        designer.key(key)
    else:
        actions[0].trigger()


@pytest.mark.parametrize("key", DELETE_KEYS)
def test_either_delete_key_removes_a_unit_on_the_board_and_a_level_in_the_list_and_table(launch, key):
    designer = launch(TINY, TINY, TINY, TINY, TINY)
    left = 5
    key_with_native_menus(designer, key)
    assert (digits(designer.puzzle), len(designer.document.pack.levels)) == (["1", "21", ""], left)
    for go_there in (designer.levels.setFocus, lambda: designer.press("table")):
        go_there()
        for press in (designer.key, lambda key: key_with_native_menus(designer, key)):
            press(key)
            left -= 1
            assert len(designer.document.pack.levels) == left
    designer.key(Key.Key_F2)
    key_with_native_menus(designer, key)
    assert len(designer.document.pack.levels) == left


def test_no_panel_leaves_a_delete_key_to_the_menu_docked_or_floating(launch):
    designer = launch(TINY)
    dock = designer.window.docks["Palette"]
    dock.setFloating(True)
    designer.activate(dock)
    designer.editor.brush.panel.grid.setFocus()
    designer.wait(designer.editor.brush.panel.grid.hasFocus)
    widgets = [each for each in designer.window.findChildren(QWidget) if each.isVisible() and each.isEnabled()]
    assert designer.canvas in widgets
    assert [each for each in widgets if not all(keeps(each, key) for key in DELETE_KEYS)] == []


def test_shortcuts_that_are_meant_for_the_board_still_reach_the_menus(launch):
    canvas, modifier = launch(TINY).canvas, Qt.KeyboardModifier
    keys = (Key.Key_Space, PLAIN), (Key.Key_Return, CTRL), (Key.Key_Left, modifier.ShiftModifier)
    assert not any(keeps(canvas, *each) for each in keys)


def test_space_stays_with_a_check_box_and_the_table_of_tiers(launch):
    designer = launch(TINY)
    assert keeps(designer.editor.curve.panel.table, Key.Key_Space)
    designer.window.docks["Style"].bring_up()
    designer.settle()
    box = next(each for each in designer.window.findChildren(QCheckBox) if each.isVisible() and each.isEnabled())
    ticked = box.isChecked()
    box.setFocus()
    designer.key(Key.Key_Space)
    assert (box.isChecked(), designer.editor.act["play"].isChecked()) == (not ticked, False)


def test_keys_in_the_manual_do_not_edit_the_pack(launch):
    designer = launch(TINY, TINY)
    designer.key(Key.Key_F1)
    designer.wait(lambda: QApplication.activeWindow() not in (None, designer.window))
    manual = QApplication.activeWindow()
    manual.text.setFocus()
    for key in (Key.Key_P, Key.Key_PageDown, *DELETE_KEYS):
        key_with_native_menus(designer, key)
    assert (designer.steps, designer.document.row) == ([], 0)
    designer.key(Key.Key_Escape)
    assert not manual.isVisible()
