"""Rinse in the real window."""

import json

import pytest
from boards import EASY
from designer import CTRL, LEFT, PLAIN, RIGHT
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialogButtonBox, QToolButton
from walls import LEDGES, RINSE, wall

from pourwright.core.formats.json.pack_reading import read_pack
from pourwright.core.game.rules import PlayState
from pourwright.resources import DEMO_PACK, FOLDER
from pourwright.widgets.common.knobs import KnobDialog

pytestmark = pytest.mark.shared_window

SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def open_wall(launch, tmp_path):
    def start(*levels, **keys):
        path = tmp_path / "walls.json"
        path.write_text(json.dumps({"game": "rinse", "levels": [RINSE.codec.encode(level) | keys for level in levels]}))
        return launch(path=path)

    return start


def rows(designer):
    return " ".join(designer.puzzle.rows)


def problems(designer):
    return [designer.panel.problems.item(index).text() for index in range(designer.panel.problems.count())]


def run_task(designer, key):
    designer.press(key)
    designer.wait(lambda: not designer.editor.game_tasks.busy)


def accept_knobs(designer, **values):
    designer.wait(lambda: designer.window.findChild(KnobDialog))
    dialog = designer.window.findChild(KnobDialog)
    for key, value in values.items():
        dialog.editors[key].control.setValue(value)
    QTest.mouseClick(dialog.findChild(QDialogButtonBox).buttons()[0], LEFT)
    designer.activate()


@pytest.mark.preview
def test_a_new_pack_is_painted_proved_saved_and_left_for_sort_again(launch, tmp_path):
    designer = launch(EASY)
    designer.editor.files.new_actions["rinse"].trigger()
    assert not designer.editor.act["add-colour"].isVisible()
    for key, value in (("width", "5"), ("height", "6"), ("tank", "2")):
        designer.type_into(designer.panel.settings.editors[key], value)
    designer.click(1, 4)
    designer.key("2")
    designer.drag(designer.point(1, 3), designer.point(2, 4))
    designer.press("material-6")
    designer.click(3, 4)
    designer.click(0, 0)
    designer.click(0, 0, RIGHT)
    designer.key("T")
    designer.click(1, 4)
    designer.click(2, 3, RIGHT)
    assert (designer.puzzle, designer.verdict()) == (LEDGES, "Solvable in 2 pours")
    designer.answering(tmp_path / "new.json")
    designer.key("S", CTRL)
    assert read_pack(tmp_path / "new.json").pack.levels[0].puzzle == LEDGES
    designer.key("N", CTRL)
    assert designer.puzzle == RINSE.editing.blank()
    designer.editor.files.new_actions["sort"].trigger()
    designer.activate()
    designer.canvas.setFocus()
    designer.key("T")
    assert (designer.steps, designer.editor.tick_player.bar.isVisible()) == (["Add tube"], False)


def test_each_gesture_of_each_tool_is_one_undo_step(open_wall):
    designer = open_wall(blank := wall("...... " * 6))
    designer.key("L")
    designer.drag(designer.point(0, 5), designer.point(3, 2), designer.point(5, 5))
    designer.key("U")
    designer.key("D")
    designer.click(4, 3)
    designer.click(5, 4)
    designer.key("A", SHIFT)
    designer.click(1, 2)
    designer.key("F")
    designer.key("W")
    designer.click(1, 2)
    assert rows(designer) == "...... #..#.. #~~#.. #m##dd ....dd ######"
    assert designer.steps == ["Line", "Rectangle", "Plug", "Fill"]
    for _ in range(4):
        designer.key("Z", CTRL)
    assert designer.puzzle == blank


def test_no_key_is_bound_twice(open_wall):
    keys = [keys.toString() for action in open_wall(LEDGES).window.menu_paths() for keys in action.shortcuts()]
    assert len(keys) == len(set(keys))


def test_grime_that_no_pour_reaches_is_listed_and_marked(open_wall):
    designer = open_wall(wall("....... .##1##. ....... ......."))
    designer.key("7")
    designer.click(3, 3)
    assert designer.verdict() == "Unsolvable"
    assert problems(designer) == ["No pour reaches the grime at column 4, row 4"]
    listing = designer.panel.problems
    designer.settle()
    QTest.mouseClick(listing.viewport(), LEFT, PLAIN, listing.visualItemRect(listing.item(0)).center())
    assert designer.canvas.scene.marked == ((3, 3),)


def test_a_picture_is_imported_soiled_and_given_its_tank(open_wall, tmp_path):
    designer = open_wall(wall(".", 3))
    image = Image.new("L", (50, 30), 255)
    for box in ((20, 0, 30, 10), (10, 10, 40, 20), (0, 20, 50, 30)):
        image.paste(0, box)
    image.save(tmp_path / "hill.png")
    designer.answering(tmp_path / "hill.png")
    designer.press("picture")
    accept_knobs(designer, size=5)
    assert rows(designer) == "....... ...#... ..###.. .#####. ......."
    run_task(designer, "soil")
    designer.type_into(designer.panel.settings.editors["tank"], "0")
    assert designer.verdict() == "Unsolvable"
    run_task(designer, "fit-tank")
    assert designer.verdict().startswith(f"Solvable in {designer.puzzle.tank} pour")
    assert designer.steps[-1] == "Fit the tank to the shortest plan"


def test_what_cannot_be_fitted_or_imported_changes_nothing_and_says_why(open_wall, tmp_path):
    designer = open_wall(wall("... #.# #1#"))
    run_task(designer, "fit-tank")
    assert designer.editor.alert.text.endswith("shortest plan: no number of pours washes the board.")
    (tmp_path / "notes.png").write_text("no picture")
    designer.answering(tmp_path / "notes.png")
    designer.press("picture")
    accept_knobs(designer)
    assert (designer.editor.alert.text[:24], designer.steps) == ("notes.png: is not a whol", [])


def test_play_aims_pours_meters_and_wins_once_the_water_has_settled(open_wall):
    designer = open_wall(LEDGES)
    designer.verdict()
    designer.press("play")
    designer.settle()
    ticking = designer.editor.tick_player
    designer.hover(designer.point(4, 4))
    elsewhere = designer.canvas.grab().toImage()
    designer.hover(designer.point(1, 4))
    aimed, top = designer.canvas.grab().toImage(), designer.point(1, 0)
    line = (top + QPoint(0, down) for down in range(designer.point(1, 5).y() - top.y()))
    dots = [point.y() for point in line if aimed.pixel(point) != elsewhere.pixel(point)]
    assert designer.point(1, 2).y() < max(dots) < designer.point(1, 3).y()
    designer.click(1)
    assert (designer.editor.play_mode.bar.gauges.gauges, ticking.running) == ((("Tank", 1, 2),), True)
    designer.click(2)
    assert (designer.editor.play_mode.session.play_state, designer.editor.play_mode.notice.text) == (PlayState.WON, "")
    designer.wait(lambda: not ticking.running)
    assert (designer.editor.play_mode.notice.text, designer.steps) == (
        "Solved in 2 pours. That is the shortest way.",
        [],
    )


def test_a_hint_follows_the_stored_plan_and_is_ready_at_once_off_it(open_wall):
    designer = open_wall(wall("..... .3.3. .....", 2), solution=[3, 1])
    designer.press("play")
    hints = designer.editor.shared_game.hints
    designer.key("H")
    assert designer.editor.play_mode.notice.text == "Try column 4. 2 pours to go."
    designer.click(3)
    designer.key("H")
    assert (hints.searching, designer.editor.play_mode.notice.text) == (False, "Try column 2. 1 pour to go.")
    designer.key("Z")
    designer.click(0)
    designer.wait(lambda: not hints.searching)
    designer.key("H")
    assert designer.editor.play_mode.notice.text == "Try column 3. 1 pour to go."
    designer.click(0)
    designer.wait(lambda: designer.editor.play_mode.notice.text == "Stuck: the tank is empty.")


def test_a_lost_position_is_announced_unasked_and_offers_undo(open_wall):
    designer = open_wall(wall("..... 3...3 .....", 2))
    designer.press("play")
    designer.click(2)
    designer.wait(lambda: designer.editor.play_mode.notice.text)
    assert (
        designer.editor.play_mode.notice.text
        == "This position is lost: the 1 pour left in the tank can't wash the board."
    )
    undo = next(b for b in designer.editor.play_mode.notice.findChildren(QToolButton) if b.text() == "Undo")
    QTest.mouseClick(undo, LEFT)
    assert designer.editor.play_mode.session.moves == ()


def test_the_solution_is_stepped_tick_by_tick_across_its_pours(open_wall):
    designer = open_wall(LEDGES)
    designer.verdict()
    start = RINSE.rules.start(LEDGES)
    first, middle = RINSE.ticks.of(start, 0), RINSE.rules.play(start, [0])
    for expected in (*first[:-1], middle, RINSE.ticks.of(middle, 2)[0]):
        designer.key("]")
        assert designer.canvas.scene.position == expected
    assert designer.editor.solution_mode.scrubber.words.text() == "Pour 2 of 2"
    designer.key("[")
    designer.key("[")
    assert designer.canvas.scene.position == first[-2]
    assert designer.editor.tick_player.bar.words.text() == f"Tick {len(first) - 1} of {len(first)}"
    designer.key(Qt.Key.Key_Escape)
    assert (designer.canvas.scene.editing, designer.canvas.scene.position) == (True, start)


@pytest.mark.parametrize("keys", [[Qt.Key.Key_Space, Qt.Key.Key_Return], ["."], ["]", "]"]])
def test_another_game_can_be_opened_in_the_middle_of_play_or_of_the_solution(open_wall, keys):
    designer = open_wall(LEDGES)
    for pack in (DEMO_PACK, FOLDER / "packs" / "rinse.json"):
        designer.verdict()
        for key in keys:
            designer.key(key)
        designer.editor.files.open_demo(pack)
        designer.settle()
        assert (designer.canvas.scene.editing, designer.editor.tick_player.running) == (True, False)


def test_a_flood_runs_to_its_end_without_showing_every_tick(open_wall):
    designer = open_wall(wall("................ " + ".#~~~~~~~~~~~~#. " * 14 + ".m~~~~~~~~~~~~#. .##############."))
    designer.press("play")
    slider, shown = designer.editor.tick_player.bar.slider, set()
    designer.editor.tick_player.redraw.connect(lambda: shown.add(slider.value()))
    designer.click(0)
    designer.wait(lambda: not designer.editor.tick_player.running)
    assert len(shown) <= 81 < max(shown) == slider.maximum()


@pytest.mark.preview
def test_an_unknown_cell_is_shown_and_painted_over(open_wall):
    designer = open_wall(wall("... .X ..."))
    assert (designer.verdict(), designer.canvas.scene.position.rows[1]) == ("Invalid", ".?.")
    designer.wait(lambda: designer.editor.preview.panel.view.shown)
    designer.canvas.grab()
    designer.key("1")
    designer.click(1, 1)
    assert designer.verdict() == "Solvable in 1 pour"


@pytest.mark.preview
def test_the_preview_is_played_by_clicks(open_wall):
    designer = open_wall(LEDGES)
    view = designer.editor.preview.panel.view
    designer.wait(lambda: view.shown)
    screen = view.shown
    for column in (1, 2):
        QTest.mouseClick(view, LEFT, PLAIN, view.point_of(*screen.camera.pixel(column - 2, 0)).toPoint())
    assert screen.playback.session.moves == (1, 2)
    screen.playback.show.finish()
    designer.wait(lambda: screen.hud.status.win)
    assert (screen.hud.status.win.detail, screen.hud.status.gauges) == ("2 pours", (("Tank", 0, 2),))


def test_shuffling_and_generating_make_solvable_walls(open_wall):
    designer = open_wall(LEDGES)
    designer.verdict()
    designer.press("shuffle")
    accept_knobs(designer, pours=3, trays=1)
    designer.wait(lambda: designer.steps)
    assert ("t" in rows(designer), designer.verdict()[:8]) == (True, "Solvable")
    designer.key("R", CTRL | SHIFT)
    designer.wait(lambda: len(designer.steps) == 2)
    assert ("t" in rows(designer), designer.verdict()[:8]) == (True, "Solvable")
