import threading
from dataclasses import replace

import pytest
from boards import EASY, NEEDS_BOOSTER, SORT, STUCK, TINY, board, level
from designer import CTRL, LEFT, PLAIN
from oracles.sort_oracle import shortest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from safety import click as click_offer
from specials import COIN_TOSS, decoded, gate, special, tube

from pourwright.core.curve.model import make_curve
from pourwright.core.pack.stored_players import played_hash
from pourwright.core.players.play_data import PlayData
from pourwright.solver import analysis
from pourwright.solver.players.simulating import simulate
from pourwright.widgets.pack.table_rows import KEYS

pytestmark = pytest.mark.shared_window

CURTAINED = decoded(special("11", tube("23", gate=gate(moves=1)), "32", "", ""))


def catalogue(launch):
    designer = launch(
        (EASY, {"name": "Level 10", "labels": ["daily"]}),
        (STUCK, {"name": "Level 9", "notes": "Too tight?\nAsk"}),
        (TINY, {"name": "<b>=1+1"}),
        (NEEDS_BOOSTER, {"labels": ["daily", "hard, maybe"]}),
        CURTAINED,
        level("111"),
    )
    verdicts, levels = designer.editor.verdicts, designer.document.pack.levels
    designer.wait(
        lambda: all(map(verdicts.of, levels)) and sum(verdicts.score_of(each) is not None for each in levels) == 4
    )
    designer.press("table")
    return designer, designer.editor.table.panel.table, designer.editor.table.panel.filters


def cells(table, key):
    return [table.rows.index(row, KEYS.index(key)).data() for row in range(table.rows.rowCount())]


def numbers(table):
    return [*map(int, cells(table, "number"))]


def click(table, row, key="number", modifier=PLAIN, *, double=False):
    table.scrollTo(index := table.rows.index(row, KEYS.index(key)))
    point = table.visualRect(index).center()
    QTest.mouseClick(table.viewport(), LEFT, modifier, point)
    if double:
        QTest.mouseDClick(table.viewport(), LEFT, modifier, point)


def sort_by(table, key):
    header, section = table.horizontalHeader(), KEYS.index(key)
    point = header.rect().center()
    point.setX(header.sectionViewportPosition(section) + header.sectionSize(section) // 2)
    QTest.mouseClick(header.viewport(), LEFT, PLAIN, point)


def pick(choice, text):
    choice.setCurrentIndex(choice.findText(text))
    assert choice.currentText() == text


def dialog(designer):
    designer.wait(QApplication.activeModalWidget)
    return QApplication.activeModalWidget()


def test_it_shows_sorts_and_keeps_an_order(launch):
    designer, table, _ = catalogue(launch)
    assert (designer.canvas.isVisible(), designer.levels.isVisible()) == (False, False)
    assert cells(table, "verdict") == [
        "Solvable",
        "Unsolvable",
        "Solvable",
        "Needs 1 extra tube",
        "Solvable",
        "Invalid",
    ]
    assert (cells(table, "name")[2], cells(table, "special")[4], cells(table, "notes")[1]) == (
        "<b>=1+1",
        "Cork",
        "Too tight? Ask",
    )
    sort_by(table, "name")
    assert numbers(table) == [3, 2, 1, 4, 5, 6]
    sort_by(table, "moves")
    sort_by(table, "moves")
    assert cells(table, "moves") == ["7", "3", "3", "3", "", ""]
    assert not designer.document.modified
    designer.press("keep-order")
    assert (numbers(table), cells(table, "name")[:2]) == ([1, 2, 3, 4, 5, 6], ["Level 10", "<b>=1+1"])
    click(table, 3, "board", double=True)
    assert (designer.canvas.scene.position, designer.levels.isVisible()) == (CURTAINED, True)


def test_each_filter_narrows_the_rows_and_the_selection(launch):
    designer, table, filters = catalogue(launch)
    for narrow, expected in (
        (lambda: pick(filters.verdict, "Any problem"), [2, 6]),
        (lambda: pick(filters.verdict, "Needs the booster"), [4]),
        (lambda: pick(filters.feature, "Cork"), [5]),
        (lambda: pick(filters.label, "daily"), [1, 4]),
        (lambda: designer.type_into(filters.colours.low, "3", enter=False), [5]),
        (lambda: designer.type_into(filters.scores.low, "12", enter=False), [1, 4]),
        (lambda: designer.key("F", CTRL) or QTest.keyClicks(filters.words, "ASK level"), [2]),
    ):
        narrow()
        assert numbers(table) == expected
        assert designer.document.row + 1 in expected
        designer.press("clear-filters")
        assert len(numbers(table)) == 6


def test_deleting_under_a_filter_goes_on_to_the_next_row_shown(launch):
    designer, table, filters = catalogue(launch)
    pick(filters.verdict, "Any problem")
    click(table, 0)
    designer.key(Qt.Key.Key_Delete)
    assert (cells(table, "verdict"), designer.document.row) == (["Invalid"], 4)
    designer.key(Qt.Key.Key_Delete)
    designer.key(Qt.Key.Key_Delete)
    assert (numbers(table), len(designer.document.pack.levels)) == ([], 4)
    designer.key("Z", CTRL)
    assert numbers(table) == [5]


def test_names_labels_notes_and_pins_are_edited_in_place(launch):
    designer, table, _ = catalogue(launch)
    click(table, 4)
    designer.key(Qt.Key.Key_F2)
    QTest.keyClicks(QApplication.focusWidget(), "Pt 1")  # all of them keys that mean something else on the board
    designer.key(Qt.Key.Key_Return)
    designer.wait(lambda: not table.typing)
    click(table, 4, "labels", double=True)
    QTest.keyClicks(QApplication.focusWidget(), 'new, "a, b"')
    designer.key("S", CTRL)
    click(table, 4, "pinned")
    click(table, 4, "notes", double=True)
    QTest.keyClicks(dialog(designer).text, "Nice")
    dialog(designer).accept()
    edited = designer.document.pack.levels[4]
    assert (edited.name, edited.labels, edited.pinned, edited.notes) == ("Pt 1", ("new", "a, b"), True, "Nice")
    assert (edited.puzzle, designer.editor.table.shown) == (CURTAINED, True)


def test_a_selection_is_edited_and_moved_in_one_step_each(launch):
    designer, table, _ = catalogue(launch)
    click(table, 0)
    click(table, 3, modifier=CTRL)
    designer.key("E", CTRL)
    form = dialog(designer)
    for field, text in ((form.name, "W{i} ({n}) {name}"), (form.add_labels, "world"), (form.remove_labels, "daily")):
        QTest.keyClicks(field, text)
    pick(form.settings["mode"][2].control, "Balls")
    form.accept()
    designer.activate()
    designer.press("move-to")
    dialog(designer).editors["position"].show_value(4)
    dialog(designer).accept()
    moved = [
        (each.name, each.labels, each.puzzle.mode, each.puzzle.capacity) for each in designer.document.pack.levels[3:5]
    ]
    assert moved == [("W1 (1) Level 10", ("world",), "single", 4), ("W2 (4) ", ("hard, maybe", "world"), "single", 2)]
    assert designer.steps == ["Edit 2 levels", "Move levels"]
    assert sorted(index.row() for index in table.selectionModel().selectedRows()) == [3, 4]
    designer.wait(lambda: cells(table, "moves")[3:5] == [str(shortest(board(EASY), 4, "single")), "3"])


@pytest.mark.own_window
def test_the_layout_is_remembered_with_the_list_and_without_the_table(launch):
    catalogue(launch)[0].window.close()
    assert launch(TINY).levels.isVisible()


def test_typing_replaces_the_value_that_a_dialog_opens_with(launch):
    designer = launch(*[TINY] * 12)
    designer.pick_level(1)
    for action in ("move-to", "edit-colour", "rename-pack"):
        designer.editor.act[action].trigger()
        designer.activate(dialog(designer))
        QTest.keyClicks(QApplication.focusWidget(), "1")
        designer.key(Qt.Key.Key_Return)
    pack = designer.document.pack
    assert (designer.document.row, pack.palette[1].name, pack.name) == (0, "1", "1")


def test_a_level_that_no_filter_lets_through_stays_out_of_sight_and_of_reach(launch):
    designer = launch((TINY, {"id": "c0ffee7e55ab"}), (EASY, {"name": "Seven 7"}))
    table, words = designer.editor.table.panel.table, designer.editor.table.panel.filters.words
    designer.key("F", CTRL)
    for text, expected in (("7", [2]), ("c0ffee", []), ("C0FFEE7E", [1]), ("qq", [])):
        designer.type_into(words, text)
        assert numbers(table) == expected
    designer.pause(300)  # the table is arranged again as verdicts arrive
    for keys in ((Qt.Key.Key_Delete,), ("X", CTRL), ("D", CTRL), ("P",)):
        designer.key(*keys)
    assert (numbers(table), designer.steps) == ([], [])
    designer.press("clear-filters")
    designer.key(Qt.Key.Key_Delete)
    assert designer.steps == ["Delete level"]


def test_missing_scores_are_counted_and_keeping_their_order_is_asked_about(launch, monkeypatch):
    allowed, rate = threading.Event(), analysis.rate

    def held_up(*given):
        while not allowed.wait(0.002):
            given[-1](0)
        return rate(*given)

    monkeypatch.setattr(analysis, "rate", held_up)
    designer = launch(EASY, STUCK, TINY)
    panel = designer.editor.table.panel
    designer.press("table")
    designer.wait(lambda: panel.backlog.text() == "Still 2 to score")
    sort_by(panel.table, "score")
    designer.answering("Wait")
    designer.press("keep-order")
    assert panel.table.order == ("score", False)
    allowed.set()
    designer.wait(panel.backlog.isHidden)
    designer.press("keep-order")
    assert [each.puzzle for each in designer.document.pack.levels] == [TINY, EASY, STUCK]


def test_a_bulk_edit_counts_down_the_table_and_tells_what_it_broke(launch):
    designer = launch((EASY, {"name": "c"}), (TINY, {"name": "a"}), (level("111"), {"name": "b"}))
    table, alert = designer.editor.table.panel.table, designer.editor.alert
    designer.press("table")
    sort_by(table, "name")
    designer.key("A", CTRL)
    designer.key("E", CTRL)
    QTest.keyClicks((form := dialog(designer)).name, "{i}")
    QTest.keyClick(form.settings["capacity"][2].control, Qt.Key.Key_Up)
    form.accept()
    assert [each.name for each in designer.document.pack.levels] == ["3", "1", "2"]
    assert alert.text == "That edit made 2 levels invalid: levels 1–2."
    designer.settle()
    assert alert.height() < 4 * alert.fontMetrics().height()
    click_offer(alert, "Undo")
    assert (designer.steps, alert.text) == ([], "")


def test_names_have_room_and_the_menu_has_the_clipboard(launch):
    designer = launch((TINY, {"name": (name := "Autumn event stage 10000")}))
    panel = designer.editor.table.panel
    designer.press("table")
    assert panel.table.columnWidth(KEYS.index("name")) > panel.table.fontMetrics().horizontalAdvance(name) + 8
    assert panel.table.isColumnHidden(KEYS.index("special"))
    for text in ("&Copy level", "&Paste levels"):
        panel.menu.popup(designer.window.geometry().center())
        entry = next(each for each in panel.menu.actions() if each.text() == text)
        QTest.mouseClick(panel.menu, LEFT, pos=panel.menu.actionGeometry(entry).center())
    assert cells(panel.table, "name") == [name, name]


def test_the_table_shows_sorts_and_filters_pass_rates_fairness_play_data_and_targets(launch):
    designer = launch(EASY, decoded(COIN_TOSS), STUCK)
    document, (easy, toss, _) = designer.document, designer.document.pack.levels
    data = PlayData(played_hash(SORT, EASY), 1200, 900)
    played = replace(easy, plays=(data,)), replace(toss, plays=(data._replace(wins=300),))
    curve = make_curve(SORT.scoring.tier_knobs, [{"levels": 1, "minScore": 90}])
    document.change("Data", replace(document.pack, curve=curve).with_levels(played))
    designer.press("table")
    table, filters = designer.editor.table.panel.table, designer.editor.table.panel.filters
    designer.wait(lambda: all(cells(table, "pass")) and cells(table, "fairness")[1])
    designer.wait(lambda: filters.verdict.findData("unfair") > 0)
    assert [cells(table, key) for key in ("target", "observed", "starts")] == [
        ["90–100", "", ""],
        ["75%", "(25%)", ""],
        ["1,200", "(1,200)", ""],
    ]
    table.sortByColumn(KEYS.index("pass"), Qt.SortOrder.AscendingOrder)
    assert numbers(table) == [3, 2, 1]
    for kind, found in {"flagged": [2, 1], "missed": [1], "unfair": [2], "played": [1], "set aside": [2]}.items():
        filters.verdict.setCurrentIndex(filters.verdict.findData(kind))
        assert numbers(table) == found
    for key, found in {"pass": [2, 1], "fairness": [2], "observed": [1], "starts": [1]}.items():
        filters.reset()
        designer.type_into(filters.figures[key].low, "10")
        assert numbers(table) == found


def test_a_pasted_list_of_numbers_filters_the_table_and_selects_in_the_pack_list(launch):
    designer = launch(TINY, (TINY, {"name": "3"}), TINY, TINY, TINY)
    finder, panel = designer.editor.pack.panel.finder, designer.editor.table.panel
    designer.type_into(finder, "#2; 4-6")
    assert (sorted(designer.document.selected_rows), finder.said) == ([1, 3, 4], "Numbers not in the pack: 6")
    designer.key("F", CTRL)
    QApplication.clipboard().setText("Level\r\n1\r\n3–4\r\n17\r\n")
    designer.key("V", CTRL)
    assert (numbers(panel.table), panel.filters.words.said) == ([1, 3, 4], "Numbers not in the pack: 17")
    designer.type_into(panel.filters.words, "3")
    assert (numbers(panel.table), panel.filters.words.remark.isVisible()) == ([2, 3], False)


def test_a_pass_rate_is_drawn_when_it_arrives(launch, monkeypatch):
    """Another stays pending, since the end of the wait resizes the table, which redraws it anyway."""
    turns, drawn = threading.Semaphore(0), []

    def held(*given, **named):
        turns.acquire(timeout=60)
        return simulate(*given, **named)

    class Watcher(QObject):
        def eventFilter(self, _watched, event):
            if event.type() == QEvent.Type.Paint:
                drawn[:] = cells(table, "pass")
            return False

    monkeypatch.setattr("pourwright.app.estimates.simulate", held)
    designer = launch(STUCK, EASY, TINY)
    table, watcher = designer.editor.table.panel.table, Watcher()
    table.viewport().installEventFilter(watcher)
    designer.press("table")
    designer.wait(lambda: all(cells(table, "score")[1:]))
    designer.pause(500)
    turns.release()
    designer.wait(lambda: any(cells(table, "pass")[1:]))
    designer.pause(500)
    seen, known = list(drawn), cells(table, "pass")
    turns.release(2)
    table.viewport().removeEventFilter(watcher)
    assert seen == known
