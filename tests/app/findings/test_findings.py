import random

from boards import EASY, NEEDS_BOOSTER, STUCK, TINY, deal, level, plan, write_levels
from designer import CTRL, LEFT, PLAIN
from PySide6.QtTest import QTest


def report(designer, action):
    designer.editor.act[action].trigger()
    designer.wait(lambda: not designer.editor.findings.busy)
    panel = designer.editor.findings.dock.panel()
    assert panel.isVisible()
    return [panel.summary.text(), *(finding.text for finding in panel.lines.findings)]


def follow(designer, line):
    lines = designer.editor.findings.dock.panel().list
    QTest.mouseClick(lines.viewport(), LEFT, PLAIN, lines.visualRect(lines.model().index(line, 0)).center())
    return sorted(designer.document.pack.rows[each] + 1 for each in designer.document.selection)


def test_validate_all_leads_to_each_problem(launch):
    renamed = level("", "4343", "", "3434")
    designer = launch(
        EASY, (level("111"), {"name": "Draft"}), (TINY, {"solution": plan((0, 1, 1))}), renamed, NEEDS_BOOSTER
    )
    assert report(designer, "validate-all") == [
        "5 levels checked: 1 invalid, 1 with a wrong stored solution, 1 duplicate; 1 needs an extra tube.",
        "Level 2 “Draft”: invalid: Red has 3 of 4",
        "Level 3: the stored solution does not win: tube 2 is full",
        "Levels 1, 4 are the same puzzle",
    ]
    assert (follow(designer, 1), follow(designer, 2), designer.document.modified) == ([3], [1, 4], False)
    designer.press("delete-level")
    assert designer.editor.findings.dock.panel().summary.text().startswith("The pack has changed since.")
    assert follow(designer, 1) == [2]
    assert report(designer, "find-duplicates") == ["No duplicates."]


def test_validating_can_be_cancelled_while_painting_goes_on(launch):
    designer = launch(TINY, deal(random.Random(1), 40, 4, mode="single"))
    designer.editor.act["validate-all"].trigger()
    designer.key("T")
    assert designer.editor.findings.busy
    designer.press("cancel-audit")
    assert (designer.editor.findings.busy, designer.verdict()) == (False, "Solvable in 3 moves")


def test_the_pack_is_compared_with_its_file_or_another(launch, tmp_path):
    designer = launch((EASY, {"id": "a"}), (TINY, {"id": "b"}))
    assert report(designer, "compare-saved") == ["Since pack.json: no level changed."]
    designer.pick_level(1)
    designer.click(2, command="remove-tube")
    summary, line = report(designer, "compare-saved")
    assert summary == "Since pack.json: 1 changed; 1 level no longer solvable, or in need of the booster."
    assert line.startswith("Level 2: edited; was solvable in 3 moves, now unsolvable")
    designer.answering(write_levels(tmp_path / "old.json", (STUCK, {"id": "b"}), (TINY, {"id": "gone"})))
    summary, *lines = report(designer, "compare")
    assert (summary, lines[1]) == ("Since old.json: 1 added, 1 removed.", "Old level 2: removed")
    assert follow(designer, 0) == [1]


def test_validate_all_is_the_release_gate_and_storing_results_mends_wrong_ones(launch):
    wrong = {"difficulty": {"optimalLength": 1}}
    designer = launch((TINY, wrong), (EASY, wrong | {"lables": []}), level("", ""), rulesProfile="x")
    assert report(designer, "validate-all")[:3] == [
        "3 levels checked: 1 with nothing to solve, 2 with a wrong stored par or score, 1 with a misspelt key, "
        "1 fault outside the levels.",
        '"rulesProfile" has no effect; spell it "ruleProfile", or give it another name',
        "Level 1: the stored par is 1, but it takes 3 moves. Keep solution corrects it",
    ]
    designer.wait(lambda: not designer.editor.verdicts.backlog().unscored)
    designer.pick_level(1, CTRL)
    designer.press("store")
    assert ("stored par" in report(designer, "validate-all")[0], designer.steps) == (False, ["Keep solutions"])


def test_the_summary_counts_each_kind_of_fault(launch):
    designer = launch(STUCK, level("111"), STUCK, level("11"))
    assert report(designer, "validate-all")[0] == "4 levels checked: 2 unsolvable, 2 invalid, 1 duplicate."


def test_each_repeat_leads_to_its_levels(launch):
    designer = launch(level("1212", "2121", ""), level("3434", "4343", ""), level("3443", "4334", "", ""))
    summary, shared, colours = report(designer, "find-repeats")
    assert summary == "2 repeats: 1 of solution, 1 of colours."
    assert shared.startswith("Levels 1–2 have the same solution: ")
    assert colours == "Levels 2–3 have the same colours: Yellow, Green"
    assert (follow(designer, 0), follow(designer, 1)) == ([1, 2], [2, 3])
