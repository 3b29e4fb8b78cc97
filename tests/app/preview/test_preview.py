import os
import subprocess
import sys

import artworks
import numpy as np
import pytest
from boards import EASY, NEEDS_BOOSTER, STUCK, TINY, board, digits, level
from designer import CTRL, LEFT, PLAIN, accept
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from specials import decoded, gate, special, tube

from pourwright.app.preferences import Preferences
from pourwright.core.formats.json.pack_reading import read_pack

pytestmark = pytest.mark.preview


@pytest.fixture(autouse=True)
def _draft_quality(tmp_path):
    Preferences(tmp_path / "settings").set("draft", True)


class Player:
    """A designer's hands in the preview."""

    def __init__(self, designer):
        self.designer, self.panel = designer, designer.editor.preview.panel
        self.view = self.panel.view
        self.choose(self.panel.speeds, 4.0)
        self.settle()

    @property
    def screen(self):
        return self.view.shown

    @property
    def tubes(self):
        return ["".join(map(str, tube.units)) for tube in self.screen.playback.show.tubes]

    def settle(self):
        self.designer.wait(self._at_rest)
        self.designer.settle()
        self.designer.wait(self._at_rest)

    def _at_rest(self):
        """Time passes quickly between frames, since each costs so much. The view still has to stop by itself."""
        for _ in range(10):
            if self.view.ticking and self.screen and self.screen.animating:
                self.screen.advance(0.1)
        return self.view.on_show and not (self.view.ticking or self.designer.editor.preview_player._soon.isActive())

    def tap(self, *tubes):
        for index in tubes:
            tube = self.screen.playback.show.tubes[index]
            self._click(*self.screen.camera.pixel(tube.x, tube.y + 1))

    def press(self, key):
        self._click(*self.screen.hud.places()[key].middle)

    def _click(self, x, y):
        QTest.mouseClick(self.view, LEFT, PLAIN, self.view.point_of(x, y).toPoint())

    def choose(self, box, value):
        while (gap := box.findData(value) - box.currentIndex()) != 0:
            QTest.keyClick(box, Qt.Key.Key_Down if gap > 0 else Qt.Key.Key_Up)

    def red(self):
        """The share of the view that the real display shows as red."""
        self.designer.settle()
        place = *self.view.mapToGlobal(QPoint()).toTuple(), *self.view.size().toTuple()
        return red_share(self.view.screen().grabWindow(0, *place).toImage())

    def wait_for_red(self, share):
        self.designer.wait(lambda: self.red() > share)


def red_share(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)
    return float(((pixels[:, 0] > 150) & (pixels[:, 1:3].max(axis=1) < 90)).mean())


def test_a_level_is_won_by_quick_taps_and_the_card_leads_to_the_next(launch):
    player = Player(designer := launch(TINY, TINY))
    player.tap(0, 2, 1, 0, 1, 2)
    assert digits(player.screen.playback.session.position) == ["11", "", "22"]
    assert player.screen.hud.status.win is None  # the picture is still behind
    player.settle()
    assert (player.tubes, player.screen.hud.status.win.stars) == (["11", "", "22"], 3)
    player.press("next")
    player.settle()
    assert (designer.document.row, player.tubes, player.screen.hud.status.title) == (1, digits(TINY), "Level 2")
    assert not designer.document.modified


@pytest.mark.parametrize("look", ["balls-2d", "liquid-3d", "particles-2d"])
def test_undo_restart_and_the_extra_tube_in_mid_pour_end_on_the_board(launch, look):
    player = Player(launch(EASY))
    player.choose(player.panel.looks, look)
    player.tap(0, 2, 1, 0)
    player.designer.pause(80)
    player.press("undo")
    player.press("boost")
    player.settle()
    assert (player.screen.look.key, player.tubes) == (look, ["121", "2121", "2", "", ""])
    player.tap(0, 4)
    player.designer.pause(80)
    player.press("restart")
    player.settle()
    assert player.tubes == digits(EASY)
    player.wait_for_red(0.005)


def test_hints_and_refusals_are_put_in_words(launch):
    player = Player(designer := launch(TINY, NEEDS_BOOSTER, STUCK))
    player.tap(2)
    assert "empty" in player.screen.hud.status.words
    for row, words in enumerate(["3 moves to go", "Add an extra tube", "There is no way to win from here"]):
        designer.pick_level(row)
        player.settle()
        player.press("hint")
        designer.wait(lambda words=words: player.screen.hud.status.words == words)


def test_the_solution_plays_pauses_and_is_scrubbed(launch):
    player = Player(designer := launch(EASY))
    designer.verdict()
    designer.press("auto-play")
    designer.wait(lambda: player.screen.playback.progress > 1)
    designer.press("auto-play")
    paused_at = player.screen.playback.progress
    player.settle()
    assert player.screen.playback.progress == paused_at < 7
    QTest.mouseClick(player.panel.slider, LEFT)
    assert player.screen.playback.progress == pytest.approx(3.5, abs=0.1)
    designer.key(Qt.Key.Key_F7)
    player.settle()
    assert sorted(player.tubes) == ["", "", "1111", "2222"]


def test_the_board_the_scrubber_the_traps_and_the_preview_show_one_position(launch):
    player = Player(designer := launch(EASY))
    editor, scrubber = designer.editor, designer.editor.solution_mode.scrubber
    designer.verdict()
    plan = editor.shared_game.playthrough.solution
    designer.press("traps")

    def shown():
        player.settle()
        designer.wait(lambda: editor.traps.found)
        assert player.tubes == digits(designer.canvas.scene.position) == digits(editor.traps._here[1])
        assert player.panel.slider.value() == 100 * scrubber.slider.value()
        return scrubber.words.text()

    player.tap(*plan[0][:2])
    assert shown() == "Move 1 of 7"
    designer.key(".")
    assert shown() == "Move 2 of 7"
    plot = editor.traps.dock.panel().plot
    designer.wait(lambda: plot.risks)
    QTest.mouseClick(plot.viewport(), LEFT, PLAIN, plot.pixel(1, 50))
    assert shown() == "Move 1 of 7"

    designer.press("play")
    designer.press("boost")
    designer.click(plan[0].target)
    assert player.screen.playback.session.held.column == plan[0].target
    player.tap(4)
    assert (shown(), player.tubes[4] != "") == ("Your game: 2 of 2", True)
    designer.key(",")
    assert (shown(), len(player.tubes)) == ("Your game: 1 of 2", 4)
    designer.key(".")
    assert (shown(), player.tubes[4] != "") == ("Your game: 2 of 2", True)

    designer.window.docks["Preview"].close()
    designer.press("take-back")
    designer.window.docks["Preview"].bring_up()
    assert (shown(), player.tubes[4]) == ("Move 1 of 7", "")
    designer.press("edit")
    assert (shown(), player.tubes, designer.steps) == ("Solution: 7 moves", digits(EASY), [])


def test_reduced_motion_jumps_to_the_end_and_is_remembered(launch):
    player = Player(designer := launch(TINY))
    designer.editor.act["reduced-motion"].trigger()
    player.choose(player.panel.frames, "tablet-wide")
    player.tap(0, 2)
    assert player.tubes == ["1", "21", "2"]
    again = Player(launch(TINY))
    assert again.screen.playback.reduced
    assert again.screen.hud.size[0] / again.screen.hud.size[1] == pytest.approx(4 / 3, abs=0.02)


def test_it_follows_edits_and_says_what_it_cannot_play_or_draw(launch):
    player = Player(designer := launch(level("2222", ""), level(*[""] * 121)))
    assert player.red() == 0
    designer.click(1)
    player.settle()
    assert player.tubes == ["2222", "1"]
    player.wait_for_red(0.002)
    assert "can't be played" in player.screen.hud.status.words
    designer.pick_level(1)
    player.settle()
    assert "at most 120 tubes" in player.panel.words.text()
    designer.key("Z", CTRL)
    player.settle()
    assert (player.tubes, player.panel.words.isVisible()) == (["2222", ""], False)


def test_a_level_that_names_a_tube_it_lacks_is_shown_but_not_played(launch):
    bad = special(tube("12", gate=gate("out", tubes=[0, 9])), "21", "", goal=[7])
    player = Player(launch(decoded(bad)))
    assert (player.tubes, player.screen.hud.status.words) == (["12", "21", ""], "This level can't be played yet")


def test_a_tap_on_the_picture_of_the_level_before_does_nothing(launch):
    player = Player(designer := launch(EASY, STUCK))
    designer.document.select([designer.document.pack.levels[1].id])
    player.tap(len(EASY.tubes) - 1)  # before the picture has followed
    player.settle()
    assert (player.tubes, player.screen.playback.session.held) == (digits(STUCK), None)


def test_a_drag_orbits_and_taps_nothing(launch):
    player = Player(designer := launch(EASY))
    middle = player.view.rect().center()
    designer.drag(middle, middle + QPoint(-30, 10), middle + QPoint(-60, 30), widget=player.view)
    assert (player.screen.orbit, player.screen.playback.session.held) == ((20, 30), None)
    player.tap(1)
    assert player.screen.playback.session.held.column == 1


def test_floating_and_docking_keep_the_picture_and_the_game(launch):
    player = Player(designer := launch(EASY))
    player.tap(0, 2)
    width = designer.window.docks["Level"].width()
    for floating in (True, False, True, False):
        designer.press("enlarge")
        player.settle()
        assert (designer.window.docks["Preview"].isFloating(), player.tubes[2]) == (floating, "2")
        player.wait_for_red(0.005)
        assert designer.window.docks["Level"].width() == pytest.approx(width, abs=30)


@pytest.mark.parametrize("tabbed", [False, True])
def test_an_idle_or_hidden_preview_draws_nothing(launch, tabbed):
    player = Player(designer := launch(EASY))
    designer.verdict()
    designer.editor.act["auto-play"].trigger()
    if tabbed:
        designer.window.tabifyDockWidget(*map(designer.window.docks.get, ("Preview", "Level")))
        designer.window.docks["Level"].bring_up()
        designer.wait(lambda: not player.view.on_show)
    else:
        designer.window.docks["Preview"].close()
    ticks, before = [], player.screen.playback
    player.view.ticked.connect(lambda: ticks.append(1))
    designer.key(Qt.Key.Key_Escape)
    designer.click(2)
    designer.pause(200)
    assert (ticks, player.screen.playback) == ([], before)
    designer.window.docks["Preview"].bring_up()
    player.settle()
    assert player.tubes[2] == "1"
    ticks.clear()
    designer.pause(200)
    assert ticks == []


def test_style_is_edited_live_undone_and_saved(launch, tmp_path):
    player = Player(designer := launch(EASY))
    designer.press("style")
    lines = designer.editor.style_editor.dock.panel().lines
    assert ("streamWidth" in lines, "arcDuration" in lines) == (True, False)
    designer.type_into(designer.editor.style_editor.dock.panel().search, "ROW", enter=False)
    assert [key for key, line in lines.items() if line.editor.isVisible()] == ["maxPerRow", "spacingY"]
    designer.type_into(designer.editor.style_editor.dock.panel().search, " ", enter=False)
    designer.type_into(lines["maxPerRow"].editor.control, "1")
    designer.type_into(lines["streamWidth"].editor.control, "0.255")
    player.settle()
    assert len({tube.y for tube in player.screen.playback.show.tubes}) == 4
    assert designer.steps == ["Change most in a row", "Change stream width"]
    QTest.mouseClick(lines["maxPerRow"].reset, LEFT)
    for name, asset in (("bad.stl", b"?"), ("vase.stl", artworks.vase().data)):
        (tmp_path / name).write_bytes(asset)
        designer.answering(tmp_path / name)
        QTest.mouseClick(lines["tubeMesh"].editor.control, LEFT)
        assert ("bad.stl" in lines["tubeMesh"].editor.complaint.text()) == (name == "bad.stl")
    player.settle()
    assert player.screen.playback.show.vessel.lip(1)[0] < 0.2
    designer.press("save")
    assert read_pack(designer.document.path).pack.preview == {"streamWidth": 0.255, "tubeMesh": artworks.vase()}
    QTest.mouseClick(lines["tubeMesh"].editor.remover, LEFT)
    designer.press("undo")
    assert not designer.document.modified
    for _ in designer.steps:
        designer.press("undo")
    assert (designer.document.pack.preview, lines["streamWidth"].editor.control.value()) == ({}, 0.2)
    themes = designer.editor.style_editor.dock.panel().themes.buttons
    for _ in range(2):
        QTest.mouseClick(themes[3], LEFT)
    player.settle()
    assert (designer.steps, player.screen.style["vessel"]) == (["Use the candy shop theme"], "jar")
    assert [button.isChecked() for button in themes] == [False, False, False, True, False]
    designer.press("undo")
    assert (designer.document.pack.preview, themes[0].isChecked()) == ({}, True)


def test_a_colour_gets_its_own_image(launch, tmp_path):
    player = Player(designer := launch(level("11", "", capacity=2)))
    player.choose(player.panel.looks, "balls-2d")
    player.wait_for_red(0.005)
    (tmp_path / "tile.png").write_bytes(artworks.tile("green").data)
    designer.press("edit-colour")
    dialog = QApplication.activeModalWidget()
    designer.answering(tmp_path / "tile.png")
    QTest.mouseClick(dialog.image.control, LEFT)
    accept(dialog)
    player.settle()
    assert designer.document.pack.palette[1].image.name == "tile.png"
    designer.wait(lambda: player.red() == 0)


def test_each_demo_opens_in_its_look_and_remembers_the_level_reached(launch):
    player = Player(designer := launch(TINY))
    designer.editor.act["reduced-motion"].trigger()
    demos = designer.editor.demos.actions
    designer.click(2)
    designer.answering("Cancel")
    demos["balls-2d"].trigger()
    assert board(designer.puzzle)[2] == (1,)
    designer.answering("Discard")
    demos["balls-2d"].trigger()
    for move in designer.document.level.solution:
        player.tap(*move[:2])
    demos["balls-3d"].trigger()
    assert player.screen.hud.status.win is None
    player.panel.slider.setValue(player.panel.slider.maximum())  # watching is not winning
    again = Player(launch(TINY))
    for key, action in again.designer.editor.demos.actions.items():
        action.trigger()
        assert (again.screen.look.key, len(again.screen.pack.levels), again.screen.row) == (key, 30, key == "balls-2d")
    assert len(demos) == 8


_WITHOUT_GL = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from designer import Designer

application = QApplication([])
designer = Designer(Path(sys.argv[1]))
designer.click([tube.units for tube in designer.puzzle.tubes].index(()))
designer.settle()
window = designer.window
shot = window.screen().grabWindow(window.winId()).toImage()
words = designer.editor.preview.panel.words.text()
print(words, designer.steps, shot.pixelColor(window.width() // 2, 5).lightness() > 20)
designer.leave()
"""


@pytest.mark.slow
def test_without_opengl_the_editor_works_and_the_dock_says_why(tmp_path):
    environment = os.environ | {
        "QT_XCB_GL_INTEGRATION": "none",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    ran = subprocess.run([sys.executable, "-c", _WITHOUT_GL, tmp_path], env=environment, capture_output=True, text=True)
    assert ran.stdout.startswith("The preview needs OpenGL 3.3, and this system offers none."), ran.stderr
    assert ran.stdout.endswith("['Paint'] True\n")
