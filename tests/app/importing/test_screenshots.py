from dataclasses import replace

import pytest
from designer import CTRL, LEFT, PLAIN, drop
from drawn_boards import board_for, drawing, encoded
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from read_boards import wholly_right

from pourwright.core.formats.json.pack_reading import read_pack
from pourwright.core.game.editing import Spot
from pourwright.core.sort.level import Tube
from pourwright.resources import FOLDER

pytestmark = pytest.mark.shared_window


def choose(review, point, text):
    QTest.mouseClick(review.overlay, LEFT, PLAIN, point.toPoint())
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text() == text)
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())


def test_screenshots_are_dropped_corrected_and_pasted(launch, tmp_path):
    def review():
        designer.wait(lambda: (shown := designer.editor.screenshots.review) and not shown.reading)
        designer.settle()
        return designer.editor.screenshots.review

    board = board_for("outlined", 4, colours=3, hiding=0)
    short = board.with_tube(0, Tube(board.tubes[0].units[:-1]))
    (tmp_path / "1.png").write_text("no picture")
    drawing(short, "outlined", (150, 220), rows=(3, 2)).save(tmp_path / "2.PNG")
    designer = launch()
    levels = len(designer.document.pack.levels)
    drop(designer, designer.window, tmp_path / "2.PNG", tmp_path / "1.png")
    shown = review()
    assert "1.png: is not a whole PNG" in designer.editor.alert.text
    colour = shown.findings.text().split()[0]
    assert shown.findings.text().startswith(f"{colour} has {board.capacity - 1} of {board.capacity}.")
    choose(shown, shown.overlay.place_of(Spot(0, board.capacity - 1)).center(), colour)
    choose(shown, shown.overlay.place_of(Spot(4, 0)).center(), "Remove the tube")
    assert shown.findings.text() == "4 tubes and 3 colours, with no problems."
    QTest.mouseClick(shown.undo_button, LEFT)
    last, before = (shown.overlay.place_of(Spot(index, 1)).center() for index in (4, 3))
    choose(shown, 2 * last - before, "Add a tube here")
    QTest.mouseClick(shown.add_button, LEFT)
    assert wholly_right(replace(board, tubes=(*board.tubes, Tube())), designer.puzzle)
    assert [place.x for place in designer.puzzle.places] == [-1, 0, 1, -0.5, 0.5, 1.5]
    assert (designer.steps, len(designer.document.pack.levels)) == (["Level from a screenshot"], levels + 1)

    hiding = board_for("marbles", 4, colours=3, hiding=0.5)
    QApplication.clipboard().setImage(QImage.fromData(encoded(drawing(hiding, "marbles", (150, 200)))))
    designer.activate()
    designer.key("V", CTRL)
    shown = review()
    assert "They are guesses" in shown.guesses.text()
    corners = (shown.overlay.view.map(QPointF(*corner)).toPoint() for corner in ((0, 155), (150, 180)))
    designer.drag(*corners, widget=shown.overlay)
    assert review().findings.text().startswith("No board was found in that area")
    QTest.keyClick(shown.overlay, Qt.Key.Key_Return)  # the reading before is still there
    assert wholly_right(hiding, designer.puzzle) and "guesses" in designer.document.level.notes

    designer.document.load(read_pack(FOLDER / "packs" / "rinse.json").pack, None)
    drop(designer, designer.window, tmp_path / "2.PNG")
    designer.wait(lambda: "can't become a level of Rinse" in designer.editor.alert.text)
    QApplication.clipboard().clear()
