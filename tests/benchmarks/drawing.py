"""Each look playing a 14-tube solution at full and draft quality: at 540×960 with no window, then in the dock."""

import tempfile
import time
from pathlib import Path

from designer import Designer
from PySide6.QtWidgets import QApplication

from pourwright.app.launch import share_the_interpreter
from pourwright.core.formats.json.pack_reading import read_pack
from pourwright.widgets.preview.renderer import offscreen_renderer
from pourwright.widgets.preview.screen import Screen
from pourwright.widgets.registry import SKINS

FRAMES = 150


def frame_rate(look, draft):
    pack = read_pack(look.demo).pack
    row = len(pack.levels) - 1
    screen = Screen(pack, row, look)
    screen.playback.follow(pack.levels[row].solution)
    screen.playback.play()
    with offscreen_renderer(draft=draft) as renderer:
        for frames in (60, FRAMES):  # the first compile the shaders
            began = time.perf_counter()
            for _ in range(frames):
                screen.advance(1 / 30)
                renderer.image(screen)
        return FRAMES / (time.perf_counter() - began)


def in_the_dock(designer, key, draft):
    """The frames that reach the screen, which the view's timer keeps to about 60 a second."""
    view, swaps = designer.editor.preview.panel.view, []
    view.draft = draft
    designer.editor.preview.use_look(key)
    view.shown.playback.seek(0)
    view.shown.playback.play()
    view.wake()
    designer.pause(2000)
    counting = view.painted.connect(lambda: swaps.append(1))
    designer.pause(4000)
    view.disconnect(counting)
    return len(swaps) / 4


def measure():
    QApplication.instance() or QApplication([])
    share_the_interpreter()
    looks = SKINS["sort"].looks
    alone = {key: [frame_rate(look, draft) for draft in (False, True)] for key, look in looks.items()}
    with tempfile.TemporaryDirectory() as home:
        designer = Designer(Path(home))
        designer.document.select([designer.document.pack.levels[-1].id])
        designer.verdict()
        for key, rates in alone.items():
            rates += [in_the_dock(designer, key, draft) for draft in (False, True)]
            yield f"`{key}`", " | ".join(f"{rate:.0f}" for rate in rates)
        yield "The dock's picture", designer.editor.preview.panel.view.shown.hud.size
        designer.leave()
