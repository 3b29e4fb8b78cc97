"""Each look playing a 14-tube solution at 540×960: animating, simulating, drawing and reading the frame back."""

import time

from PySide6.QtWidgets import QApplication

from pourwright.core.formats.pack_reading import read_pack
from pourwright.widgets.preview.screen import Screen
from pourwright.widgets.preview.studio import open_studio
from pourwright.widgets.skins import SKINS

FRAMES = 150


def frame_rate(look, draft):
    pack = read_pack(look.demo).pack
    row = next(row for row, level in enumerate(pack.levels) if len(level.puzzle.tubes) == 14)
    screen = Screen(pack, row, look)
    screen.playback.follow(pack.levels[row].solution)
    screen.playback.play()
    with open_studio(draft=draft) as studio:
        for frames in (60, FRAMES):  # the first compile the shaders
            began = time.perf_counter()
            for _ in range(frames):
                screen.advance(1 / 30)
                studio.shoot(screen)
        return FRAMES / (time.perf_counter() - began)


def measure():
    QApplication.instance() or QApplication([])
    for key, look in SKINS["sort"].looks.items():
        yield f"`{key}`", f"{frame_rate(look, False):.0f} fps; draft {frame_rate(look, True):.0f} fps"
