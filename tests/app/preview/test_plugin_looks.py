"""Looks and layouts that come and go while the editor is open."""

import pytest
from boards import TINY
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pourwright.core.game.editing import Spot
from pourwright.core.runtime.plugins import PLUGINS

PLUG_IN = """from pourwright import Layout, Look

class Mine(Look):
    name, label, base = "mine", "My look", "balls-2d"

    def select(self, tube, selected):
        return 1 / 0

class Column(Layout):
    name = "column"

    def places(self, count, size, aspect):
        return [(0, index * size[1]) for index in range(count)]
"""


@pytest.fixture(autouse=True)
def _no_plugins():
    yield
    PLUGINS.forget()


@pytest.mark.preview
def test_the_menu_the_style_and_the_caveat_follow_the_plug_ins(launch, tmp_path):
    designer, file = launch(TINY, preview={"layout": "column"}), tmp_path / "mine.py"
    _window, document = designer.window, designer.document
    panel, style = designer.editor.preview.panel, designer.editor.style_editor.dock.panel()
    designer.editor.act["draft"].trigger()
    designer.editor.act["reduced-motion"].trigger()
    designer.editor.act["style"].trigger()
    designer.wait(lambda: 'the layout "column" is not installed' in panel.words.text() and bool(style.lines))
    assert style.lines["layout"].editor.control.currentText() == "column (not installed)"

    file.write_text(PLUG_IN)
    PLUGINS.load(file)
    document.changed.emit()
    designer.wait(lambda: not panel.words.text())
    assert {tube.x for tube in panel.view.shown.playback.show.tubes} == {0}
    QTest.keyClick(panel.looks, Qt.Key.Key_End)
    assert (panel.looks.currentText(), panel.view.shown.look.key) == ("My look", "mine")
    assert "arcHeight" in style.lines
    panel.view.tapped.emit(Spot(0, 0))
    designer.wait(lambda: "mine.py, line 7: ZeroDivisionError" in panel.words.text())
    panel.view.tapped.emit(None)
    QTest.keyClick(style.lines["layout"].editor.control, Qt.Key.Key_Up)
    assert document.pack.preview == {}

    for text, base, words in ((PLUG_IN.replace("balls-2d", "cubes"), "liquid-3d", "line 3"), (PLUG_IN, "balls-2d", "")):
        file.write_text(text)
        PLUGINS.reload()
        document.changed.emit()
        designer.wait(lambda base=base: panel.view.shown.look.base == base)
        assert panel.view.shown.look.key == "mine"
        assert (words in panel.words.text(), bool(panel.words.text())) == (True, bool(words))
    designer.editor.act["undo"].trigger()
