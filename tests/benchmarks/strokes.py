"""From the release of a swap on a 12-colour level to its verdict, drawn: with OpenGL, then without."""

import random
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

from boards import deal, write_levels
from designer import LEFT, PLAIN, Designer
from PySide6.QtCore import QEventLoop
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pourwright.app.launch import share_the_interpreter


def stroke_times(designer, rng, strokes):
    designer.verdict()
    designer.press("swap")
    for _ in range(strokes):
        one, other = (designer.point(tube, rng.randrange(4)) for tube in rng.sample(range(12), 2))
        QTest.mousePress(designer.canvas, LEFT, PLAIN, one)
        QTest.mouseMove(designer.canvas, other)
        designer.pause(200)  # in which the preview draws the stroke before
        began = time.perf_counter()
        QTest.mouseRelease(designer.canvas, LEFT, PLAIN, other)
        while not designer.editor.verdicts.of(designer.document.level):
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()  # draws it
        yield (time.perf_counter() - began) * 1e3


def spread(times):
    times = sorted(times)
    return f"{statistics.median(times):.0f} / {times[len(times) * 95 // 100]:.0f} ms"


def timed(*levels, generating=False):
    with tempfile.TemporaryDirectory() as home:
        curve = {"tiers": [{"levels": 20_000, "colorsFrom": 8, "colorsTo": 12}]} if generating else None
        designer = Designer(Path(home), write_levels(Path(home, "pack.json"), *levels, curve=curve))
        if generating:
            designer.editor.act["append"].trigger()
            designer.wait(lambda: designer.editor.generator.made)
        figure = spread(stroke_times(designer, random.Random(1), 40))
        designer.leave()
    return figure


def measure():
    QApplication.instance() or QApplication([])
    share_the_interpreter()
    rng = random.Random(1)
    cases = {
        "Water, pack of 30": partial(timed, *(deal(rng, 12) for _ in range(30))),
        "Water, pack of 3,000": partial(timed, *(deal(rng, 12) for _ in range(3000))),
        "Balls, pack of 30": partial(timed, *(deal(rng, 12, mode="single") for _ in range(30))),
        "Water, while generating": partial(timed, deal(rng, 12), generating=True),
    }
    for name, case in cases.items():
        with patch("pourwright.widgets.preview.panel.opengl_fault", lambda: "it is left out"):
            without = case()
        yield name, f"{case()} | {without}"
