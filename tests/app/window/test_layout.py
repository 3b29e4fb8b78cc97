"""The panels keep their sizes and their order, whatever the tools do."""

from itertools import groupby

import pytest
from boards import EASY, STUCK
from designer import CTRL, PLAIN
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget


@pytest.mark.preview
def test_a_repair_by_keyboard_leaves_the_docks_as_wide_as_they_were(launch):
    designer = launch(STUCK, EASY)
    window = designer.window
    window.resize(1366, 740)
    window.docks.reset()
    designer.verdict()
    window.docks["Tune"].bring_up()
    designer.settle()
    width = window.docks["Preview"].width()
    designer.editor.act["repair"].trigger()
    designer.wait(lambda: designer.editor.tuning.dock.panel().cards)
    designer.key(Qt.Key.Key_Return)
    designer.settle()
    assert (designer.steps, window.docks["Preview"].width()) == (["Repair level"], width)

    designer.editor.act["harder"].trigger()
    for _ in range(60):
        designer.key(Qt.Key.Key_Tab)
        assert not window.docks["Level"].isAncestorOf(QApplication.focusWidget())
    designer.pick_level(1)
    designer.wait(lambda: not designer.editor.level.panel.visibleRegion().isEmpty())


@pytest.mark.preview
def test_a_new_pack_generates_with_no_question_and_its_palette_takes_only_its_room(launch):
    designer = launch(EASY)
    designer.window.resize(1366, 740)
    designer.settle()
    tall = designer.window.docks["Palette"].height()
    designer.editor.files.new_actions["aequor"].trigger()
    designer.wait(lambda: designer.window.docks["Palette"].height() < tall - 50)
    designer.key("G", CTRL)
    assert len(designer.editor.generator.batch.placements) == 30


def tab_round(designer, modifier=PLAIN):
    start, stops = QApplication.focusWidget(), []
    while start not in stops:
        assert len(stops) < 100, "Tab never comes back"
        designer.key(Qt.Key.Key_Tab, modifier)
        stops.append(QApplication.focusWidget())
    return stops[:-1]


def test_tab_visits_each_panel_once_and_comes_back_in_every_game(launch):
    designer = launch(EASY)
    docks = designer.window.docks
    for new in designer.editor.files.new_actions.values():
        new.trigger()
        designer.settle()
        designer.canvas.setFocus()
        stops = tab_round(designer)
        homes = (name for stop in stops for name, dock in docks.items() if dock.isAncestorOf(stop))
        assert [name for name, _ in groupby(homes)][:4] == ["Pack", "Palette", "Level", "Curve"]
        assert tab_round(designer, Qt.KeyboardModifier.ShiftModifier) == stops[::-1]
        seen = (each for each in designer.window.findChildren(QWidget) if not each.visibleRegion().isEmpty())
        controls = (each for each in seen if each.focusPolicy() & Qt.FocusPolicy.TabFocus and each.isEnabled())
        assert {*stops, designer.canvas} >= {each for each in controls if not each.focusProxy()}


def test_the_level_panel_floats_with_all_its_tab_stops_and_docks_as_tall_as_it_was(launch):
    designer = launch(EASY)
    designer.window.resize(1366, 740)
    designer.window.docks.reset()
    designer.settle()
    dock = designer.window.docks["Level"]
    tall = dock.height()
    dock.setFloating(True)
    designer.settle()
    designer.activate(dock)
    designer.panel.settings.name.setFocus()
    designer.wait(designer.panel.settings.name.hasFocus)
    assert designer.panel.settings.editors["capacity"].control in tab_round(designer)
    dock.setFloating(False)
    designer.wait(lambda: dock.height() == tall)
    designer.settle()
    assert dock.height() == tall


def test_one_escape_from_a_button_leaves_the_solution(launch):
    designer = launch(EASY)
    designer.verdict()
    designer.key(Qt.Key.Key_Tab)
    designer.key(Qt.Key.Key_Space)
    assert designer.editor.solution_mode.active
    designer.key(Qt.Key.Key_Escape)
    assert (designer.editor.solution_mode.active, designer.canvas.hasFocus()) == (False, True)


def test_the_next_launch_shows_the_level_and_not_an_empty_tune_panel(launch):
    first = launch(EASY)
    first.editor.act["aim"].trigger()
    first.window.close()
    designer = launch(EASY)
    window = designer.window
    assert (window.docks["Tune"].isHidden(), designer.editor.level.panel.visibleRegion().isEmpty()) == (True, False)


def test_the_next_launch_has_the_same_dock_sizes_and_fills_a_dock_that_was_left_open(launch):
    def sizes(window):
        return {name: dock.size() for name, dock in window.docks.items() if not dock.visibleRegion().isEmpty()}

    first = launch(EASY)
    first.window.resizeDocks([first.window.docks["Preview"]], [300], Qt.Orientation.Horizontal)
    first.press("traps")
    first.wait(lambda: first.editor.traps.found)
    first.settle()
    before = sizes(first.window)
    first.window.close()
    second = launch(EASY)
    second.wait(lambda: second.editor.traps.found)
    second.settle()
    assert sizes(second.window) == before
    assert [name for name, dock in second.window.docks.items() if not dock.widget()] == ["Style", "Tune", "Findings"]


def test_the_tab_that_is_needed_comes_to_the_front(launch):
    designer = launch(EASY)
    docks = designer.window.docks

    def wait_for_front(name):
        designer.wait(lambda: not docks[name].visibleRegion().isEmpty())

    designer.editor.act["validate-all"].trigger()
    wait_for_front("Findings")
    designer.editor.act["append"].trigger()
    wait_for_front("Curve")
    designer.press("traps")
    wait_for_front("Traps")
    designer.press("traps")
    wait_for_front("Curve")


def test_a_panel_floated_just_after_the_start_keeps_the_keyboard(launch):
    designer = launch(EASY)
    designer.window.docks.restore()
    dock = designer.window.docks["Palette"]
    dock.setFloating(True)
    designer.activate(dock)
    designer.pause(400)
    assert QApplication.activeWindow() is dock
