"""The window ends up the same, in whatever order the features hear of a change."""

import random
import shutil
from functools import partialmethod

import pytest
from boards import EASY, STUCK, write_levels
from designer import Designer
from PySide6.QtWidgets import QAbstractButton, QLabel
from shiboken6 import isValid

from pourwright.app.document import Document
from pourwright.app.shell.controller import Events
from pourwright.app.verdicts import Verdicts

SIGNALS = {
    Document: ("leaving", "game_replaced", "replaced", "changed", "settled", "edited"),
    Verdicts: ("changed",),
    Events: ("started", "finish_typing", "cancel", "closed"),
}
STEPS = (
    "Show the traps, Next move, Next level, Previous level, Play, Duplicate level, Table of levels, Delete level, "
    "Undo, Edit, Next move, New Rinse pack, Play, Table of levels, New Aequor pack, Edit, "
    "Style of the preview, Add level, Undo"
)


class Reordered:
    """Stands in for a signal with no arguments."""

    def __init__(self, reorder):
        self.listeners, self.reorder = [], reorder

    def connect(self, listener):
        self.listeners.append(listener)

    def emit(self):
        for listener in self.reorder(self.listeners):
            if isValid(getattr(listener, "__self__", None)):  # Qt forgets a listener that has been deleted
                listener()


def reorder_signals(monkeypatch, reorder):
    def construct(self, *given, real, signals):
        real(self, *given)
        for signal in signals:
            setattr(self, signal, Reordered(reorder))

    for kind, signals in SIGNALS.items():
        monkeypatch.setattr(kind, "__init__", partialmethod(construct, real=kind.__init__, signals=signals))


def appearance(designer):
    window, editor = designer.window, designer.editor
    designer.wait(lambda: not any(editor.verdicts.backlog()) and not (editor.traps.busy or editor.colour_check.busy))
    designer.settle()
    shown = [each for each in window.findChildren(QLabel) + window.findChildren(QAbstractButton) if each.isVisible()]
    shown = [each for each in shown if each is not editor.curve.panel.summary]  # a timer fills it in
    return {
        "menus": [(action.text(), action.isEnabled(), action.isChecked()) for action in window.menu_paths()],
        "widgets": sorted((each.text(), each.isEnabled()) for each in shown),
        "status": (window.windowTitle(), window.statusBar().currentMessage(), designer.steps),
        "board": designer.canvas.scene,
    }


def session(home):
    home.mkdir()
    designer = Designer(home, write_levels(home / "pack.json", EASY, STUCK))
    try:
        seen = [appearance(designer)]
        for step in STEPS.split(", "):
            if step.startswith("New"):
                designer.document.history.setClean()
            names = {action.text().replace("&", ""): action for action in designer.window.menu_paths()}
            (names.get(step) or designer.editor.act[step.lower()]).trigger()
            seen.append(appearance(designer))
    finally:
        designer.leave()
    assert not (home / "logs").exists()
    shutil.rmtree(home)
    return seen


@pytest.mark.usefixtures("no_preview")
def test_the_order_of_listeners_changes_nothing(qtbot, tmp_path):
    usual, rng = session(tmp_path / "home"), random.Random(1)
    for reorder in (reversed, lambda each: rng.sample(each, len(each))):
        with pytest.MonkeyPatch.context() as monkeypatch:
            reorder_signals(monkeypatch, reorder)
            for step, found, expected in zip(
                ("Start", *STEPS.split(", ")), session(tmp_path / "home"), usual, strict=True
            ):
                for part in expected:
                    assert found[part] == expected[part], (step, part)


def test_every_action_that_is_referred_to_has_been_added_by_its_feature(launch):
    assert [key for key, action in launch(EASY).editor.act.items() if not action.text()] == []
