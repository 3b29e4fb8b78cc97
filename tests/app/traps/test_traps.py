"""The trap map and the warning of a lost position, in the window."""

from dataclasses import replace

import pytest
from boards import EASY, level, plan
from designer import LEFT, PLAIN
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pourwright.core.game.traps import MoveGrade
from pourwright.core.sort.level import Move
from pourwright.resources import FOLDER
from pourwright.widgets.common.theme import current
from pourwright.widgets.registry import SKINS

TRAP = level("123", "332", "121", "", capacity=3)  # tube 2 is best, tube 1 slower, and tube 3 fatal


def settled(designer):
    designer.wait(lambda: designer.editor.traps.found and not designer.editor.traps.busy)
    lines = designer.editor.traps.dock.panel().list
    return [lines.item(row).text() for row in range(lines.count())]


def pill(designer, move):
    canvas = designer.canvas
    perch = SKINS["sort"].mark_box(canvas._area(), canvas.scene, move)
    if perch is None:
        return None
    image, theme = canvas.grab(perch.toRect()).toImage(), current()
    seen = {image.pixelColor(x, y).name() for x in range(image.width()) for y in range(image.height())}
    (tone,) = seen & {theme.good, theme.warning, theme.bad}
    return tone


def test_marks_follow_the_board_through_the_solution_play_and_edits(launch):
    designer = launch(TRAP, EASY)
    designer.verdict()
    assert not designer.canvas.scene.marks
    designer.press("traps")
    panel, theme = designer.editor.traps.dock.panel(), current()
    assert settled(designer) == [
        "Fatal, but play goes on for up to 2 more moves; an extra tube would rescue it, but none is left: 3→4",
        "Best: 2→4",
        "Slower by 1: 1→4",
    ]
    assert [pill(designer, Move(tube, 3, 1)) for tube in range(3)] == [theme.warning, theme.good, theme.bad]
    assert panel.along.text() == "Cruellest at the start: 1 of 3 moves is fatal (exact)."
    QTest.mouseClick(panel.list.viewport(), LEFT, PLAIN, panel.list.visualItemRect(panel.list.item(0)).center())
    assert designer.canvas.scene.move == Move(2, 3, 1)

    QTest.mouseClick(panel.plot.viewport(), LEFT, PLAIN, panel.plot.pixel(1, 50))
    assert (designer.editor.solution_mode.scrubber.words.text(), designer.canvas.scene.marks) == ("Move 1 of 6", ())
    assert settled(designer) == ["Best: 1→2"]

    designer.press("play")
    assert settled(designer) == ["Best: 1→2"]
    designer.press("restart")
    settled(designer)
    designer.click(2)
    assert (pill(designer, Move(2, 3, 1)), pill(designer, Move(1, 3, 1))) == (theme.bad, None)
    designer.click(3)
    settled(designer)
    assert {mark.grade for mark in designer.canvas.scene.marks} == {MoveGrade.FATAL}

    designer.press("edit")
    designer.click(3)
    assert (designer.canvas.scene.marks, panel.list.count(), panel.plot.risks) == ((), 0, ())
    assert "until the level is valid" in panel.here.text()
    designer.pick_level(1)
    assert len(settled(designer)) == 1
    designer.key(Qt.Key.Key_F4)
    assert (designer.canvas.scene.marks, designer.window.docks["Traps"].isVisible()) == ((), False)


@pytest.mark.parametrize("game", ["rinse", "aequor"])
def test_the_other_games_mark_their_solutions_moves_as_best(launch, game):
    designer = launch(path=FOLDER / "packs" / f"{game}.json")
    designer.pick_level(3)
    designer.verdict()
    plain = designer.canvas.grab().toImage()
    designer.press("traps")
    settled(designer)
    plan, grades = designer.document.level.solution, {mark.move: mark.grade for mark in designer.canvas.scene.marks}
    assert (grades[plan[0]], len(designer.editor.traps.dock.panel().plot.risks)) == (MoveGrade.BEST, len(plan))
    assert len(set(grades.values())) > 1
    assert designer.canvas.grab().toImage() != plain


@pytest.mark.parametrize(("boosters", "words"), [(0, "This position is lost"), (1, "a win takes 1 extra tube")])
def test_play_warns_the_moment_that_a_position_is_lost_if_asked_to(launch, boosters, words):
    solution = plan((1, 3, 1), (0, 1, 1), (0, 3, 1), (2, 0, 1), (2, 3, 1), (2, 0, 1))
    designer = launch((replace(TRAP, boosters=boosters), {"solution": solution}))
    designer.verdict()
    designer.press("play")
    notice, hints = designer.editor.play_mode.notice, designer.editor.shared_game.hints

    def pour(source):
        designer.click(source)
        designer.click(3)
        designer.wait(lambda: not hints.searching)

    pour(2)
    assert not notice.isVisible()
    designer.press("take-back")
    designer.editor.act["warn"].trigger()
    pour(0)
    assert not notice.isVisible()
    for _ in range(2):
        designer.press("take-back")
        pour(2)
        assert words in notice.text
    designer.key("Z")
    designer.key("H")
    designer.wait(lambda: "Try 2→4" in notice.text)


def test_the_map_goes_on_beside_the_table(launch):
    designer = launch(TRAP)
    designer.press("traps")
    designer.press("table")
    assert "Best: 2→4" in settled(designer)
