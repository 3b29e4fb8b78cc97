import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from boards import EASY, TINY, write_levels
from designer import CTRL
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from safety import click, entries, hurry, puzzles

from pourwright.app.files import autosaver
from pourwright.app.files.autosave_store import AutosaveFile, Note, orphans
from pourwright.core.formats.json.pack_reading import read_pack

pytestmark = pytest.mark.usefixtures("no_preview")

# The real entry point. It adds a tube to the second level, types into its notes, and says so.
EDITOR = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit
from pourwright.app.files import autosaver
from pourwright.app import editor, verdicts
from pourwright.app.cli.main import run

def show_and_edit(self, path, show=editor.Editor.show):
    show(self, path)
    self.act["next-level"].trigger()
    next(action for action in self.act.group("commands").values() if action.shortcut() == "T").trigger()
    self.act["notes"].trigger()
    self.window.findChild(QPlainTextEdit).insertPlainText("half typed")
    QTimer.singleShot(0, lambda: print("edited", flush=True))

autosaver.DELAY, editor.Editor.show = int(sys.argv[2]), show_and_edit
sys.exit(run([sys.argv[1]]))
"""


@pytest.fixture(autouse=True)
def _hurried(monkeypatch):
    hurry(monkeypatch)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "rescue" / "autosaves"


def autosaved(designer, folder):
    designer.wait(lambda: designer.editor.autosaver.settled)
    return [puzzles(file) for file in folder.glob("*.json")]


def abandoned(folder, name, written, *levels):
    rescue = AutosaveFile.fresh(folder)
    rescue.write(b"", Note(name))
    os.utime(write_levels(rescue.file, *levels), (written, written))
    rescue.release()
    return rescue.file


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
@pytest.mark.parametrize("blow", ["SIGKILL", "SIGTERM"])
def test_the_work_of_an_editor_that_is_really_killed_comes_back_as_a_copy(launch, tmp_path, folder, blow):
    path = write_levels(tmp_path / "world.json", EASY, TINY)
    delay = autosaver.DELAY if blow == "SIGKILL" else 10**6
    environment = os.environ | {"POURWRIGHT_HOME": str(tmp_path), "QT_XCB_GL_INTEGRATION": "none"}
    command = [sys.executable, "-c", EDITOR, path, str(delay)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdout=pipe, stderr=pipe, cwd=tmp_path) as process:
        try:
            assert process.stdout.readline() == b"edited\n"
            deadline = time.monotonic() + 120
            while blow == "SIGKILL" and not any(folder.glob("*.note")):
                assert time.monotonic() < deadline
                time.sleep(0.01)
            for lock in folder.glob("*.lock"):
                os.utime(lock, (1e9, 1e9))
            assert orphans(folder) == []  # however old its lock, its editor is alive
            process.send_signal(getattr(signal, blow))
            assert b"Traceback" not in process.communicate(timeout=120)[1]
        finally:
            process.kill()
    designer = launch()
    banner, document = designer.editor.recovery.banner, designer.document
    assert (document.path, "“world.json” was kept" in banner.text) == (path, True)
    click(banner, "Open a copy")
    assert (len(designer.puzzle.tubes), document.row, document.path, document.modified) == (4, 1, None, True)
    assert document.level.notes == "half typed"
    assert (puzzles(path), len(autosaved(designer, folder)), banner.text) == ([EASY, TINY], 1, "")
    designer.answering(tmp_path / "back.json")
    designer.press("save")
    designer.wait(lambda: not any(folder.iterdir()))


def test_an_autosave_lasts_exactly_as_long_as_the_unsaved_work(launch, folder):
    designer = launch(TINY)

    def discard():
        designer.answering("Discard")
        designer.editor.act["demo"].trigger()

    def close():
        designer.activate()
        designer.answering("Discard")
        designer.window.close()

    for ending in (designer.document.undo, lambda: designer.key("S", CTRL), discard, close):
        designer.key("T")
        assert [levels[0] for levels in autosaved(designer, folder)] == [designer.puzzle]
        ending()
        designer.wait(lambda: not any(folder.iterdir()))
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("autosave")]


def test_continuous_painting_does_not_put_it_off(launch, folder, monkeypatch):
    monkeypatch.setattr(autosaver, "DELAY", 300)
    designer = launch(TINY)
    designer.key("T")

    def paint():
        designer.key("T")
        designer.document.undo()
        return any(folder.glob("*.json"))

    designer.wait(paint)


def test_a_slow_write_holds_up_nothing_and_leaves_nothing_stale(launch, folder, monkeypatch):
    began, may_end, write = threading.Event(), threading.Event(), AutosaveFile.write
    monkeypatch.setattr(AutosaveFile, "write", lambda *given: (began.set(), may_end.wait(120), write(*given)))
    designer = launch(TINY)
    designer.key("T")
    designer.wait(began.is_set)
    designer.key("S", CTRL)
    designer.key("T")
    may_end.set()
    assert autosaved(designer, folder) == [[designer.puzzle]]


def test_a_second_editor_leaves_a_live_autosave_alone(launch, folder):
    first = launch(TINY)
    first.key("T")
    kept = autosaved(first, folder)
    second = launch()
    recovering = second.editor.recovery
    assert (recovering.banner.text, entries(recovering.menu)) == ("", [])
    second.window.close()
    assert autosaved(first, folder) == kept


def test_several_wait_until_each_is_dealt_with(launch, folder):
    abandoned(folder, "R&D", 1e9, TINY)
    abandoned(folder, "newer", 1.1e9, EASY)
    damaged = abandoned(folder, "newest", 1.2e9, EASY)
    damaged.write_text('{"levels": [')
    damaged.with_suffix(".lock").touch()  # as after a power cut
    os.utime(damaged.with_suffix(".lock"), (1e9, 1e9))
    (folder / "stray.note").touch()
    designer = launch(TINY)
    recovering = designer.editor.recovery
    assert "“newest”" in recovering.banner.text and "2 more" in recovering.banner.text
    click(recovering.banner, "Open a copy")
    assert "“newest” is damaged" in recovering.banner.text and "cut short" in recovering.banner.text
    designer.answering("Delete")
    click(recovering.banner, "Delete…")
    click(recovering.banner, "Dismiss")
    assert [action.text().split(",")[0] for action in entries(recovering.menu)] == ["newer", "R&&D"]
    entries(recovering.menu)[0].trigger()
    assert (designer.puzzle, len(autosaved(designer, folder)), len(entries(recovering.menu))) == (EASY, 2, 1)
    designer.answering("Discard")
    designer.window.close()
    assert ([orphan.note.name for orphan in orphans(folder)], len(list(folder.iterdir()))) == (["R&D"], 2)


def test_a_failing_autosave_is_told_once_and_tried_again(launch, folder, monkeypatch):
    folder.parent.touch()
    tries, write = [], AutosaveFile.write
    monkeypatch.setattr(AutosaveFile, "write", lambda *given: (tries.append(1), write(*given)))
    designer = launch(TINY)
    banner = designer.editor.autosaver.banner
    designer.key("T")
    designer.wait(lambda: "Autosave is failing" in banner.text)
    click(banner, "Dismiss")
    tries.clear()
    designer.wait(lambda: len(tries) > 2)
    assert banner.text == ""
    folder.parent.unlink()
    assert autosaved(designer, folder) == [[designer.puzzle]]


def test_an_open_notes_dialog_is_autosaved_and_still_cancels_or_makes_one_step(launch, folder):
    def type_notes():
        designer.activate()
        designer.key("N")
        dialog = QApplication.activeModalWidget()
        for words in ("too ", "easy"):
            QTest.keyClicks(dialog.text, words)
            designer.wait(lambda: designer.editor.autosaver.settled)
        assert [read_pack(file).pack.levels[0].notes for file in folder.glob("*.json")] == ["too easy"]
        return dialog

    designer = launch(TINY)
    QTest.keyClick(type_notes(), Qt.Key.Key_Escape)
    designer.wait(lambda: not any(folder.iterdir()))
    assert (designer.document.level.notes, designer.steps, designer.document.modified) == ("", [], False)
    type_notes().accept()
    assert (designer.document.level.notes, designer.steps) == ("too easy", ["Change notes"])


def test_closing_over_an_open_notes_dialog_asks_to_save_the_text(launch):
    designer = launch(TINY)
    designer.key("N")
    QTest.keyClicks(QApplication.activeModalWidget().text, "mine")
    designer.answering("Save")
    assert designer.window.close()
    assert read_pack(designer.document.path).pack.levels[0].notes == "mine"
