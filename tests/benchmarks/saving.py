"""Saving and autosaving large packs, and whether painting feels an autosave."""

import statistics
import tempfile
import time
from dataclasses import replace
from itertools import count, cycle
from pathlib import Path
from unittest.mock import patch

from designer import Designer
from PySide6.QtWidgets import QApplication

from pourwright.app.launch import share_the_interpreter
from pourwright.core.formats.json.pack_reading import read_pack
from pourwright.core.formats.json.pack_writing import encode_pack
from pourwright.resources import DEMO_PACK


def catalogue(path, size):
    """The demo's levels over and over: 3 to 12 colours, each with its solution, difficulty and origin."""
    demo = read_pack(DEMO_PACK).pack
    levels = (replace(level, id=f"{row:08}") for row, level in zip(range(size), cycle(demo.levels)))
    path.write_bytes(encode_pack(replace(demo, levels=tuple(levels))))
    return path


def seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def stroke(designer, turn):
    designer.pick_colour(1 + turn % 2)
    began = time.perf_counter()
    designer.click(0)
    QApplication.processEvents()  # draws it
    return time.perf_counter() - began


def strokes_until(designer, done):
    times = []
    for turn in count():
        if done(turn):
            return times
        times.append(stroke(designer, turn) * 1e3)
        designer.pause(16)


def spread(times):
    times = sorted(times)
    return f"{statistics.median(times):.0f} / {times[len(times) * 95 // 100]:.0f} / {times[-1]:.0f} ms"


def opened(home, path):
    designer = Designer(home, path)
    designer.verdict()
    designer.pause(500)
    return designer


def saves(home, path):
    designer = opened(home, path)
    for turn, name in enumerate(("first save", "save after an edit")):
        stroke(designer, turn)
        designer.verdict()
        yield name, f"{seconds(designer.editor.files.save):.2f} s"
        designer.pause(1000)
    designer.leave()


def autosaves(home, path):
    with patch("pourwright.app.files.autosaver.DELAY", 10**6):
        designer = opened(home, path)
    yield "stroke with no autosave, median / 95% / worst", spread(strokes_until(designer, lambda turn: turn == 80))
    designer.leave()

    designer, began = opened(home, path), time.perf_counter()
    autosaving, notes = designer.editor.autosaver, home / "rescue" / "autosaves"
    strokes_until(designer, lambda _: autosaving._writing or any(notes.glob("*.note")))
    during = strokes_until(designer, lambda turn: turn and any(notes.glob("*.note")))
    yield "first autosave on disk, from the first of continuous strokes", f"{time.perf_counter() - began:.1f} s"
    yield "stroke during the first autosave", spread(during)
    yield "stroke among later autosaves", spread(strokes_until(designer, lambda turn: turn == 120))
    designer.leave()


def measure():
    QApplication.instance() or QApplication([])
    share_the_interpreter()
    for size in (1000, 10_000):
        with (
            tempfile.TemporaryDirectory() as folder,
            patch("pourwright.widgets.preview.panel.opengl_fault", lambda: "it is left out"),
        ):
            path = catalogue(Path(folder, "pack.json"), size)
            for case in (saves, autosaves):
                for what, figure in case(Path(folder), path):
                    yield f"{size:,} levels: {what}", figure
