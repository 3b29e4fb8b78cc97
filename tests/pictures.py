"""Take the README's screenshot from the real window."""

import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.run import use_virtual_screen
from designer import Designer
from PySide6.QtWidgets import QApplication

from pourwright.core import curve_edits

if __name__ == "__main__":
    use_virtual_screen()
    application = QApplication([])
    with tempfile.TemporaryDirectory() as home:
        designer = Designer(Path(home))
        window, document = designer.window, designer.document
        window.act["theme-dark"].trigger()
        window.resize(1440, 860)
        values = {"levels": 60, "from": 16, "to": 72, "every": 6, "spike": 16}
        curve = curve_edits.with_preset(document.pack.curve, curve_edits.PRESETS["sawtooth"], values)
        document.change("Shape", replace(document.pack, curve=curve_edits.with_settings(curve, document.game.any_size)))
        window.act["generate"].trigger()
        designer.wait(lambda: all(map(designer.editor.verdicts.of, document.pack.levels)) and len(designer.steps) == 2)
        document.select([next(level.id for level in document.pack.levels if len(level.puzzle.counts()) == 12)])
        designer.pause(500)
        window.grab().save(str(Path(__file__).parent.parent / "docs" / "pictures" / "editor.png"))
        designer.leave()
