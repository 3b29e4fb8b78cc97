"""Random clicks and keys, with jobs running: nothing may raise, and undo must lead back to the start."""

import random

import pytest
from boards import EASY, NEEDS_BOOSTER, SORT, deal, level
from designer import LEFT, PLAIN, RIGHT
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from pourwright.core.game import plan_fault

# Those that open a dialog, or another pack
LEFT_OUT = {"demo", "quit", "generate", "commands", "log"}
KEYS = [
    "0",
    "1",
    "2",
    "9",
    *(getattr(Qt.Key, f"Key_{k}") for k in ("Left", "Right", "Up", "Return", "Delete", "Escape")),
]


@pytest.mark.parametrize("seed", range(2))
def test_a_monkey_breaks_nothing(launch, seed):
    rng = random.Random(seed)
    designer = launch(EASY, NEEDS_BOOSTER, deal(rng, 7), level("111"), curve={"tiers": [{"levels": 2}]})
    window, start = designer.window, designer.document.pack
    skipped = [window.act[key] for key in LEFT_OUT] + [action for key, action in window.act.items() if "theme" in key]
    skipped += designer.editor.demos.actions.values()
    skipped += designer.editor.filing.new_actions.values()
    actions = [action for action in window.all_actions() if action not in skipped and "…" not in action.text()]
    surfaces = [designer.canvas] * 4 + [designer.levels.viewport(), window.curve_panel.plot.viewport()]
    surfaces += [window.preview_panel.view, window.preview_panel.slider]
    for _ in range(500):
        surface, roll = rng.choice(surfaces), rng.random()
        point = QPoint(rng.randrange(surface.width()), rng.randrange(surface.height()))
        if roll < 0.35:
            rng.choice(actions).trigger()
        elif roll < 0.45:
            QTest.keyClick(designer.canvas, rng.choice(KEYS))
        elif roll < 0.6:
            QTest.mouseMove(surface, point)
        elif roll < 0.9:
            button = RIGHT if surface is designer.canvas and rng.random() < 0.2 else LEFT
            rng.choice([QTest.mouseClick] * 3 + [QTest.mousePress, QTest.mouseRelease])(surface, button, PLAIN, point)
        else:
            designer.pause(3)
        if (shown := designer.document.level) and (verdict := designer.editor.verdicts.of(shown)) and verdict.plan:
            assert plan_fault(SORT, shown.puzzle, verdict.plan) == ""
    assert len(designer.steps) > 10
    for _ in designer.steps:
        designer.document.undo()
    assert designer.document.pack == start
