import numpy as np
import pytest
from boards import EASY, TINY, TINY_PLAN, digits, level
from designer import CTRL, LEFT
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from visions import CLASHING, DEFICIENT, worst_error

from pourwright.core.game.editing import Spot
from pourwright.widgets.board.skin import Hit

CLEAR = level("13", "31", "", "", capacity=2)
WORDS = "Red and Green look alike with deuteranopia (6.2)"


def warning(designer):
    designer.wait(lambda: not designer.editor.colour_check.busy)
    return designer.panel.clash.text


def test_the_warning_follows_the_board_and_marks_its_units(launch):
    designer = launch(level("13", "32", "21", "", capacity=2), CLEAR, palette=CLASHING)
    least = designer.window.minimumSizeHint()
    assert (warning(designer), designer.window.minimumSizeHint()) == (WORDS.replace(")", "; 1 more pair)"), least)
    QTest.mouseClick(designer.panel.clash.words, LEFT)
    assert sorted(designer.canvas.scene.marked) == [(0, 0), (1, 1), (2, 0), (2, 1)]
    designer.pick_level(1)
    assert (designer.panel.clash.text, warning(designer)) == ("", "")
    designer.pick_colour(2)
    designer.click(2)
    assert warning(designer).startswith("Red and Green look alike")


def test_separating_is_one_undo_step_for_every_selected_level(launch):
    designer = launch((TINY, {"solution": TINY_PLAN}), EASY, CLEAR, palette=CLASHING)
    before, verdict, alert = designer.document.pack, designer.verdict(), designer.editor.alert
    assert warning(designer) == WORDS
    designer.press("separate-colours")
    assert (warning(designer), designer.steps, designer.verdict()) == ("", ["Separate the colours"], verdict)
    assert (digits(designer.puzzle), designer.panel.stored.text()) == (["13", "31", ""], "Kept in the pack")
    assert alert.text.startswith("Green is now Blue. The smallest distance went from 6.2 to 4")
    assert alert.text.endswith("proved the best for this palette.")
    designer.press("undo")
    assert (designer.document.pack, warning(designer), alert.text) == (before, WORDS, "")

    designer.editor.act["validate-all"].trigger()
    designer.wait(lambda: not designer.editor.findings.busy)
    findings = designer.editor.findings.dock.panel()
    assert findings.summary.text() == "3 levels checked: no faults; 2 with colours that look alike."
    assert [finding.text for finding in findings.lines.findings] == [f"Levels 1–2: {WORDS}"]
    for row in (1, 2):
        designer.pick_level(row, CTRL)
    designer.editor.act["separate-colours"].trigger()
    assert (warning(designer), len(designer.steps)) == ("", 1)
    assert alert.text.startswith("2 of 3 levels recoloured.")


def test_a_separation_never_lands_on_a_changed_pack(launch):
    designer = launch(TINY, palette=CLASHING)
    designer.editor.act["separate-colours"].trigger()
    designer.click(2)
    designer.editor.jobs.wait()
    assert (warning(designer), digits(designer.puzzle), len(designer.steps)) == (WORDS, ["12", "21", "1"], 1)


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)


@pytest.mark.preview
def test_a_vision_changes_what_is_shown_and_nothing_else(launch):
    designer = launch(level("1234", "4321", "2143", "3412", "", ""), palette=CLASHING)
    window, seeing, pack = designer.window, designer.editor.colour_vision, designer.document.pack
    designer.wait(
        lambda: designer.editor.verdicts.score_of(designer.document.level) and not designer.editor.colour_check.busy
    )
    designer.wait(lambda: (screen := designer.editor.preview_player.screen) and not screen.animating)

    def shown():
        whole = pixels(window.grab().toImage())
        grid, row = designer.editor.brush.panel.grid, designer.levels.viewport()
        boxes = (designer.canvas, designer.canvas.place_of(Hit(Spot(0, 1))).toRect()), (grid, QRect(7, 7, 18, 18))
        corners = [
            box.translated(widget.mapTo(window, QPoint())) for widget, box in (*boxes, (row, QRect(8, 8, 70, 34)))
        ]
        parts = [whole[box.top() : box.bottom(), box.left() : box.right()] for box in corners]
        return [*parts, pixels(designer.editor.preview.panel.view.grab().toImage())[150:-150, 60:-60]]

    plain = shown()
    for vision in DEFICIENT:
        designer.editor.act[f"vision-{vision}"].trigger()
        designer.wait(lambda vision=vision: seeing.vision == vision)
        designer.settle()
        assert (seeing.sign.isVisible(), seeing.sign.text()) == (True, f"As seen with {vision}")
        assert max(worst_error(before, after, vision) for before, after in zip(plain, shown(), strict=True)) < 1.5
    QTest.mouseClick(seeing.sign, LEFT)
    designer.wait(seeing.sign.isHidden)
    assert all((before == after).all() for before, after in zip(plain, shown(), strict=True))
    assert (designer.document.pack, designer.steps) == (pack, [])
