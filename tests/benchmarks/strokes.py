"""From the release of a swap on a 12-colour level to its verdict, drawn."""

import random
import statistics
import tempfile
import time
from pathlib import Path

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
        designer.pause(30)
        began = time.perf_counter()
        QTest.mouseRelease(designer.canvas, LEFT, PLAIN, other)
        while not designer.editor.verdicts.of(designer.document.level):
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()  # draws it
        yield (time.perf_counter() - began) * 1e3


def spread(times):
    times = sorted(times)
    return f"median {statistics.median(times):.0f} ms, 95th percentile {times[len(times) * 95 // 100]:.0f} ms"


def measure():
    QApplication.instance() or QApplication([])
    share_the_interpreter()
    for mode, name, levels in (("run", "water", 30), ("run", "water", 3000), ("single", "balls", 30)):
        rng = random.Random(1)
        with tempfile.TemporaryDirectory() as home:
            path = write_levels(Path(home, "pack.json"), *(deal(rng, 12, mode=mode) for _ in range(levels)))
            designer = Designer(Path(home), path)
            yield f"Stroke to verdict, {name}, pack of {levels:,}", spread(stroke_times(designer, rng, 200))
            designer.leave()
    with tempfile.TemporaryDirectory() as home:
        curve = {"tiers": [{"levels": 5000, "colorsFrom": 8, "colorsTo": 12}]}
        designer = Designer(Path(home), write_levels(Path(home, "pack.json"), deal(rng, 12), curve=curve))
        designer.window.act["append"].trigger()
        designer.wait(lambda: designer.editor.generating.made)
        yield "Stroke to verdict, water, while generating", spread(stroke_times(designer, rng, 200))
        designer.leave()
