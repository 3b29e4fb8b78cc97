"""Take the README's screenshot from the real window, and render the preview's gallery."""

import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.run import use_virtual_screen
from designer import Designer
from PySide6.QtWidgets import QApplication

from pourwright.app.cli.main import run
from pourwright.core import curve_edits
from pourwright.core.formats.pack_reading import read_pack
from pourwright.resources import DEMO_PACK
from pourwright.widgets.skins import SKINS

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


def render_gallery():
    for key, look in SKINS["sort"].looks.items():
        moves = enumerate(read_pack(look.demo).pack.levels[13].solution, 1)
        move = next(number for number, move in moves if max(move[:2]) < 4)  # within the top row
        still = f"--look {key} --level 14 --move {move} --at {0.6 if 'particles' in key else 0.52} --size 432x768"
        assert run(["render", str(look.demo), "-o", str(PICTURES / f"{key}.png"), *still.split()]) == 0
    film = "--look particles-3d --level 1 --move 2 --size 640x400 --no-hud"
    assert run(["render", str(DEMO_PACK), "-o", str(PICTURES / "pour.webp"), *film.split()]) == 0


if __name__ == "__main__":
    use_virtual_screen()
    application = QApplication([])
    with tempfile.TemporaryDirectory() as home:
        designer = Designer(Path(home))
        window, document = designer.window, designer.document
        window.act["theme-dark"].trigger()
        window.resize(1600, 900)
        values = {"levels": 60, "from": 16, "to": 72, "every": 6, "spike": 16}
        curve = curve_edits.with_preset(document.pack.curve, curve_edits.PRESETS["sawtooth"], values)
        document.change("Shape", replace(document.pack, curve=curve_edits.with_settings(curve, document.game.any_size)))
        window.act["generate"].trigger()
        designer.wait(lambda: all(map(designer.editor.verdicts.of, document.pack.levels)) and len(designer.steps) == 2)
        document.select([next(level.id for level in document.pack.levels if len(level.puzzle.counts()) == 12)])
        designer.pause(1000)
        window.preview_panel.scrubbed.emit(2.55)
        designer.pause(500)
        window.grab().save(str(PICTURES / "editor.png"))
        designer.leave()
    render_gallery()
    application.shutdown()  # before its screen goes
