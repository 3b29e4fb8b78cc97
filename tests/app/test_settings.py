"""A setting never discards work, or a typed number, without saying so."""

import pytest
from boards import EASY, TINY, digits, level
from designer import CTRL, LEFT, PLAIN
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip
from safety import click
from specials import decoded, special, tube

from pourwright.app.curve.batch_generator import curve_of
from pourwright.app.preferences import Preferences
from pourwright.core.curve.curve_edits import PRESETS
from pourwright.core.game.editing import Knob, Spot
from pourwright.core.game.registry import GAMES
from pourwright.resources import FOLDER


def demo(launch, game):
    return launch(path=FOLDER / "packs" / f"{'liquid' if game == 'sort' else game}.json")


def step(designer, key, arrow, times):
    designer.panel.settings.editors[key].setFocus()
    for _ in range(times):
        designer.key(arrow)


def opened(designer, action):
    designer.activate()
    designer.editor.act[action].trigger()
    return QApplication.activeModalWidget()


@pytest.mark.parametrize("key", ["capacity", "ownCapacity"])
def test_a_lower_capacity_leaves_an_overflow_that_can_be_marked_moved_and_erased(launch, key):
    first = tube("1234", hidden=[2], **({"capacity": 4} if key == "ownCapacity" else {}))
    designer = launch(decoded(special(first, "", capacity=4)))
    step(designer, key, Qt.Key.Key_Down, 2)
    assert (digits(designer.puzzle), designer.puzzle.tubes[0].hidden) == (["1234", ""], (2,))
    problems = designer.panel.problems
    assert designer.verdict() == "Invalid"
    assert problems.item(0).text() == "Tube 1 is overfull: it holds 4, with room for 2"
    QTest.mouseClick(problems.viewport(), LEFT, PLAIN, problems.visualItemRect(problems.item(0)).center())
    assert designer.canvas.scene.marked == (Spot(0, 2), Spot(0, 3))
    designer.press("swap")
    designer.drag(designer.point(0, 3), designer.point(1, 0))
    designer.press("erase")
    designer.click(0, 2)
    assert digits(designer.puzzle) == ["12", "4"]


def test_editing_many_capacities_removes_no_unit(launch):
    designer = launch(EASY)
    form = opened(designer, "bulk-edit")
    QTest.keyClick(form.settings["capacity"][2].control, Qt.Key.Key_Down)
    form.accept()
    assert designer.puzzle == level("1212", "2121", "", "", capacity=3, boosters=1)
    assert designer.editor.alert.text == "That edit made 1 level invalid: level 1."


@pytest.mark.parametrize("game", ["rinse", "aequor"])
def test_a_smaller_grid_says_what_it_cut_and_gives_it_back(launch, game):
    designer = demo(launch, game)
    before, alert = designer.document.pack, designer.editor.alert
    for key in ("width", "height"):
        times = getattr(designer.puzzle, key) - 1
        step(designer, key, Qt.Key.Key_Down, times)
        assert alert.text.startswith(f"Setting the {key} to 1 cut off ")
        step(designer, key, Qt.Key.Key_Up, times)
        assert (designer.document.pack, designer.steps, alert.text) == (before, [], "")
    step(designer, "height", Qt.Key.Key_Down, times)
    click(alert, "Undo")
    assert (designer.document.pack, alert.text) == (before, "")
    form = opened(designer, "bulk-edit")
    form.settings["width"][2].control.setValue(1)
    form.accept()
    assert alert.text.startswith("That size cut off part of level 1.")


@pytest.mark.parametrize("game", GAMES)
def test_a_preset_changes_the_tiers_only_when_asked_each_time(launch, tmp_path, game):
    for key in PRESETS:
        Preferences(tmp_path / "settings").set(f"preset-{key}", {"anySize": True, "to": 90.0})
    designer = demo(launch, game)
    tiers = curve_of(designer.document).tiers
    for key in PRESETS:
        dialog = opened(designer, f"preset-{key}")
        assert (dialog.values()["to"], "may miss" in dialog.outlook.text()) == (90, True)
        dialog.accept()
        assert curve_of(designer.document).tiers == tiers
    dialog = opened(designer, "preset-ramp")
    QTest.keyClick(dialog.editors["anySize"].control, Qt.Key.Key_Space)
    assert dialog.outlook.text().startswith("Every tier gets ")
    dialog.accept()
    assert all(
        tier.settings.items() >= GAMES[game].scoring.any_size.items() for tier in curve_of(designer.document).tiers
    )
    assert opened(designer, "preset-ramp").values()["anySize"] is False


def test_a_number_typed_out_of_range_goes_to_the_nearest_end_with_the_range_said(launch):
    designer = launch(TINY)
    said = designer.window.statusBar().currentMessage
    designer.type_into(designer.panel.settings.editors["capacity"], "-5")
    designer.wait(said)
    assert (designer.puzzle.capacity, said()) == (1, "Capacity: the range is 1 to 65,535, so -5 became 1.")
    designer.wait(lambda: QToolTip.text() == said())
    for key in ("2", Qt.Key.Key_Return):  # the box still has the keyboard, so this paints nothing
        designer.key(key)
    assert designer.puzzle == TINY

    designer.press("plan")
    designer.settle()
    table = designer.editor.curve.panel.table
    QTest.mouseClick(table.viewport(), LEFT, PLAIN, table.visualRect(table.model().index(2, 0)).center())
    for key in ("2", "5", "0", Qt.Key.Key_Return):
        designer.key(key)
    designer.wait(lambda: designer.document.pack.curve and said().startswith("Colours to"))
    assert designer.document.pack.curve.tiers[0].settings["colorsTo"] == 100
    assert said() == "Colours to: the range is 2 to 100, so 250 became 100."

    designer.press("edit")
    designer.editor.act["style"].trigger()
    designer.wait(lambda: designer.editor.style_editor.dock.panel().lines)
    designer.type_into(designer.editor.style_editor.dock.panel().lines["gateDuration"].editor, "12.5", enter=False)
    designer.key("S", CTRL)
    assert designer.document.pack.preview == {"gateDuration": 5}

    dialog = opened(designer, "preset-ramp")
    box = dialog.editors["to"].control
    box.selectAll()
    QTest.keyClicks(box, "150\r")
    assert (dialog.isVisible(), box.text()) == (True, "100")
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert designer.document.pack.curve.targets[-1] == 100


def test_a_remembered_number_out_of_range_is_brought_into_it(tmp_path):
    preferences = Preferences(tmp_path)
    preferences.set("group", {"high": 99, "damaged": "x"})
    knobs = [Knob(key, key, 3, 1, 9) for key in ("high", "damaged")]
    assert preferences.knobs("group", knobs) == {"high": 9, "damaged": 3}
