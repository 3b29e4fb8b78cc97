"""The panels keep their sizes and their order, whatever the tools do."""

from boards import EASY, STUCK
from designer import CTRL
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication


def test_a_repair_by_keyboard_leaves_the_docks_as_wide_as_they_were(launch):
    designer = launch(STUCK, EASY)
    window = designer.window
    window.resize(1366, 740)
    window.docks.reset()
    designer.verdict()
    window.docks.bring_up("Tune")
    designer.pause(50)
    width = window.docks["Preview"].width()
    window.act["repair"].trigger()
    designer.wait(lambda: window.tune_panel.cards)
    designer.key(Qt.Key.Key_Return)
    designer.pause(50)
    assert (designer.steps, window.docks["Preview"].width()) == (["Repair level"], width)

    window.act["harder"].trigger()
    for _ in range(60):
        designer.key(Qt.Key.Key_Tab)
        assert not window.docks["Level"].isAncestorOf(QApplication.focusWidget())
    designer.pick_level(1)
    designer.wait(lambda: not window.level_panel.visibleRegion().isEmpty())


def test_a_new_pack_generates_with_no_question_and_its_palette_takes_only_its_room(launch):
    designer = launch(EASY)
    designer.window.resize(1366, 740)
    designer.pause(50)
    tall = designer.window.docks["Palette"].height()
    designer.editor.filing.new_actions["aequor"].trigger()
    designer.wait(lambda: designer.window.docks["Palette"].height() < tall - 50)
    designer.key("G", CTRL)
    assert len(designer.editor.generating.batch.berths) == 30
