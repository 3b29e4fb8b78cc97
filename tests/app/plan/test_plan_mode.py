import random

from boards import EASY, deal, level
from designer import CTRL, LEFT, PLAIN
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pourwright.core.curve.model import Measure
from pourwright.core.curve.plan import Arrival

Key = Qt.Key


def in_sight(window):
    return {name: dock.size() for name, dock in window.docks.items() if not dock.visibleRegion().isEmpty()}


def add_mechanic(designer, name):
    panel = designer.editor.plan_editor.panel

    def choose():
        action = next(each for each in panel.menu.actions() if each.text().startswith(name))
        QTest.mouseClick(panel.menu, LEFT, PLAIN, panel.menu.actionGeometry(action).center())

    QTimer.singleShot(0, choose)
    QTest.mouseClick(panel.add, LEFT)
    designer.activate()
    designer.settle()


def test_plan_mode_takes_the_window_selects_on_the_chart_and_gives_the_panels_back(launch):
    rng = random.Random(1)
    curve = {"tiers": [{"levels": 4}, {"levels": 1}], "firstLevel": 2}
    designer = launch(*(deal(rng, 2) for _ in range(6)), curve=curve)
    window, document, panel = designer.window, designer.document, designer.editor.curve.panel
    window.showNormal()
    window.resize(1366, 720)
    designer.settle()
    window.resizeDocks([window.docks["Palette"], window.docks["Preview"]], [330, 280], Qt.Orientation.Horizontal)
    designer.settle()
    before, plot = in_sight(window), panel.plot
    assert not panel.table.isVisible()
    designer.key("P", CTRL)
    designer.settle()
    assert (in_sight(window), designer.canvas.isVisible(), plot.hasFocus()) == ({}, False, True)
    assert [panel.table.tiers.headerData(n, Qt.Orientation.Horizontal) for n in (0, 1)] == ["Levels 2–5", "Level 6"]
    designer.key("T")
    assert not designer.steps, "the board is out of sight, and so are its commands"

    designer.drag(plot.pixel(4.2, 80), plot.pixel(3, 80), plot.pixel(1.8, 80), widget=plot.viewport())
    assert document.selected_rows == [1, 2, 3]
    QTest.mouseClick(plot.viewport(), LEFT, CTRL, plot.pixel(6, 70))
    assert document.selected_rows == [1, 2, 3, 5]
    designer.key(Key.Key_Left)
    assert document.selected_rows == [4]
    designer.press("table")
    designer.press("plan")
    designer.settle()
    QTest.mouseClick(plot.viewport(), LEFT, PLAIN, plot.pixel(3, 70))
    QTest.mouseDClick(plot.viewport(), LEFT, PLAIN, plot.pixel(3, 70))
    designer.settle()
    assert (document.row, designer.canvas.hasFocus(), in_sight(window)) == (2, True, before)

    designer.press("plan")
    designer.editor.act["preset-chapter"].trigger()
    designer.settle()
    assert (document.pack.curve.length, document.pack.curve.start) == (100, 1)
    panel.measure.setFocus()
    designer.key(Key.Key_Down)
    assert document.pack.curve.measure is Measure.PASS_RATE
    document.undo()
    assert panel.measure.currentText() == "Scores"
    assert panel.table.isVisible()
    designer.editor.act["aim"].trigger()
    designer.wait(lambda: 980 < panel.width() < 1080)
    designer.settle()
    assert window.size().toTuple() == (1366, 720) and plot.height() > 250
    document.undo()
    window.docks["Tune"].close()
    window.close()
    assert in_sight(launch(EASY).window).keys() == before.keys()


def test_a_plan_is_typed_and_dragged_in_undo_steps_and_says_what_to_relax(launch):
    designer = launch(EASY, curve={"tiers": [{"levels": 40}], "targets": [30] * 40})
    document, panel, plot = designer.document, designer.editor.plan_editor.panel, designer.editor.curve.panel.plot
    start, lanes = document.pack, panel.lanes
    designer.press("plan")
    for key, typed in {"hardEvery": "5", "hardBy": "12", "tutorials": "2", "easierSpares": "1"}.items():
        designer.type_into(panel.fields[key], typed)
    assert document.pack.curve.plan.settings == {"hardEvery": 5, "hardBy": 12, "tutorials": 2, "easierSpares": 1}
    assert list(plot.band.marks["hard"].getData()[0]) == list(range(5, 41, 5))
    assert max(plot.band.bars.opts["y1"]) == 30 + 12 + 2

    for name, number in (("Curtain", "12"), ("Cork", "13")):
        add_mechanic(designer, name)
        QTest.keyClicks(QApplication.focusWidget(), number)
        designer.key(Key.Key_Return)
    assert panel.problems.isVisible() and "bring it in at 15 or later" in panel.problems.text()
    generator = designer.editor.generator
    designer.editor.act["append"].trigger()
    assert not generator.busy and "bring it in at 15 or later" in generator.banner.text
    designer.settle()
    star = lanes.star(1).toPoint()
    assert abs(lanes.mapToGlobal(star).x() - plot.viewport().mapToGlobal(plot.pixel(13, 0)).x()) <= 2
    designer.drag(star, *(QPoint(plot.pixel(x, 0).x(), star.y()) for x in (17, 22)), widget=lanes)
    designer.key(Key.Key_Right)
    designer.type_into(panel.fields["percent"], "50")
    assert document.pack.curve.plan.mechanics == (Arrival("curtain", 12), Arrival("cork", 23, percent=50))
    assert not panel.problems.isVisible()
    corked = [number for number, slot in enumerate(document.pack.curve.slots(), 1) if slot.tier.settings["corks"]]
    assert corked == [23, *lanes.lanes[1].practised, *lanes.lanes[1].mixed]

    lanes.setFocus()
    designer.key(Key.Key_Up)
    designer.key(Key.Key_Delete)
    assert ([lane.label for lane in lanes.lanes], len(document.pack.levels)) == (["cork"], 1)
    assert designer.steps[4:] == [
        *("Add curtain", "Move curtain", "Add cork", "Move cork", "Move cork", "Move cork"),
        *("Change cork", "Remove curtain"),
    ]
    for _ in designer.steps:
        designer.key("Z", CTRL)
    assert (document.pack, lanes.isVisible(), panel.fields["hardEvery"].control.value()) == (start, False, 0)


def test_the_plan_numbers_levels_as_the_list_does_and_a_typed_level_replaces_the_offered_one(launch):
    rng = random.Random(1)
    curve = {"tiers": [{"levels": 3}, {"levels": 5}], "plan": {"hardEvery": 2}}
    designer = launch(*(deal(rng, 2) for _ in range(6)), curve=curve)
    document, chart, panel = designer.document, designer.editor.curve.panel, designer.editor.plan_editor.panel
    designer.pick_level(1)
    designer.press("delete-level")
    designer.press("plan")
    designer.settle()
    titles = [chart.table.tiers.headerData(n, Qt.Orientation.Horizontal) for n in (0, 1)]
    assert titles == ["Levels 1–2", "Levels 3–7"] and max(chart.plot.band.bars.opts["y1"]) == 100
    assert chart.plot.getAxis("bottom")._tickLevels == [[(1, "1"), *((n + 1, str(n)) for n in range(2, 8))]]
    for name, number in (("Curtain", "6"), ("Cork", "7")):
        add_mechanic(designer, name)
        QTest.keyClicks(QApplication.focusWidget(), number)
        designer.key(Key.Key_Return)
    assert [each.level for each in document.pack.curve.plan.mechanics] == [6, 7]
    designer.press("generate")
    assert "9 or later, or cut" in designer.editor.generator.banner.text and panel.problems.isVisible()


def test_three_thousand_levels_zoom_and_pan_and_keep_their_misses_in_sight(launch):
    curve = {"tiers": [{"levels": 3000}], "targets": [90] * 3000, "plan": {"hardEvery": 5}}
    designer = launch(EASY, curve=curve)
    designer.press("plan")
    panel = designer.editor.curve.panel
    plot = panel.plot
    designer.wait(lambda: panel.summary.text() == "1 missed")
    assert list(panel.overview.misses) == [0] and not plot.band.marks["hard"].isVisible()
    assert len(plot.band.bars.opts["x0"]) < plot.width()
    for _ in range(4):
        designer.press("zoom-in")
    assert plot.axis.left < 1 < plot.axis.right < 200 and plot.band.marks["hard"].isVisible()
    panel.overview.setValue(panel.overview.maximum())
    assert 2800 < plot.axis.left < 3000 < plot.axis.right
    designer.key("0", CTRL)
    assert plot.axis.is_whole and panel.overview.maximum() == 0


def test_the_chart_judges_a_tutorial_by_its_par_as_the_list_does(launch):
    designer = launch(level("111", "1"), level("11", "11"), curve={"tiers": [{"levels": 2}], "plan": {"tutorials": 2}})
    designer.wait(lambda: designer.editor.curve.panel.summary.text() == "1 on target, 1 missed")
    assert list(designer.editor.curve.panel.overview.misses) == [1]
