"""Opening, editing, undoing and scrolling in packs of three sizes. Each size runs in a process of its own."""

import json
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

SIZES = 30, 1000, 10_000
_BOARDS = 2000  # generated; the rest are the same with their tubes in another order


def make(path, size):
    """Water levels of 5 to 12 colours, whose stored scores are outdated. Beside it goes a copy in which they hold."""
    import pourwright

    tier = {"levels": min(size, _BOARDS), "colorsFrom": 5, "colorsTo": 12}
    pack, rng, levels = pourwright.generate({"tiers": [tier]}).to_dict(), random.Random(1), []
    for number in range(size):
        level = json.loads(json.dumps(pack["levels"][number * len(pack["levels"]) // size]))
        order = rng.sample(range(len(level["locations"])), len(level["locations"]))
        level |= {"id": f"{number:08x}", "locations": [level["locations"][index] for index in order]}
        for move in level["solution"]:
            move |= {end: order.index(move[end]) for end in ("source", "target")}
        levels.append(level)
    pack["curve"]["tiers"][0]["levels"] = size
    pourwright.save(pourwright.Pack(pack | {"levels": levels}), path)
    storing = [
        sys.executable,
        "-P",
        "-m",
        "pourwright",
        "analyze",
        "--store",
        shutil.copy(path, path.with_stem("stored")),
    ]
    subprocess.run(storing, stdout=subprocess.DEVNULL, check=True)


def busy_ms(designer, act, times=25):
    """The median time that the interface thread works for an action, and for all that follows within 0.35 s."""
    spent = []
    for turn in range(times):
        began = time.thread_time()
        act(turn)
        designer.pause(350)
        spent.append((time.thread_time() - began) * 1e3)
    return f"{statistics.median(spent):.0f} ms"


def use(home):
    from unittest.mock import patch

    from boards import TINY, write_levels
    from designer import CTRL, Designer
    from PySide6.QtWidgets import QApplication

    from pourwright.app.launch import share_the_interpreter

    application, rng = QApplication([]), random.Random(1)
    share_the_interpreter()
    with patch("pourwright.widgets.preview.panel.opengl_fault", lambda: "it is left out"):
        designer = Designer(home, write_levels(home / "first.json", TINY))
    designer.verdict()
    designer.pause(2000)
    document, verdicts, figures = designer.document, designer.editor.verdicts, {}
    began = time.perf_counter()
    designer.editor.files.open(home / "pack.json")
    application.processEvents()
    figures["Open, until it is drawn"] = f"{time.perf_counter() - began:.2f} s"
    document.change("Rename", replace(document.pack, name="Renamed"))
    began = time.perf_counter()
    designer.key("S", CTRL)
    figures["The first save"] = f"{time.perf_counter() - began:.2f} s"
    designer.wait(lambda: verdicts.of(document.pack.levels[-1]))
    figures["Every level has its verdict after"] = f"{time.perf_counter() - began:.0f} s"
    while verdicts.backlog().unscored:  # reordering the tubes has outdated the stored scores
        designer.pause(1000)
    figures["Every score is measured again after"] = f"{time.perf_counter() - began:.0f} s"
    designer.pause(2000)
    document.select([document.pack.levels[len(document.pack.levels) // 2].id])
    designer.press("swap")

    def swap(_turn):
        designer.drag(*(designer.point(tube, rng.randrange(4)) for tube in rng.sample(range(5), 2)))

    def scroll(view):
        bar = view.verticalScrollBar()
        return lambda turn: bar.setValue(bar.maximum() // 2 + (turn % 4 - 2) * bar.pageStep() // 5)

    figures["An edit"] = busy_ms(designer, swap)
    figures["An undo"] = busy_ms(designer, lambda _: designer.key("Z", CTRL), 15)
    figures["Scrolling the list"] = busy_ms(designer, scroll(designer.levels))
    designer.press("table")
    panel = designer.editor.table.panel
    while designer.editor.estimates.backlog:
        designer.pause(1000)
    designer.pause(3000)
    figures["Scrolling the table"] = busy_ms(designer, scroll(panel.table))
    order = panel.table.horizontalHeader().sortIndicatorOrder()
    figures["Sorting it"] = busy_ms(designer, lambda turn: panel.table.sortByColumn(4 + turn % 2, order), 5)
    figures["Peak memory"] = f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"
    designer.press("edit")
    document.history.setClean()
    began = time.perf_counter()
    designer.editor.files.open(home / "stored.json")
    designer.wait(lambda: document.path.stem == "stored" and not verdicts.sweeping)
    figures["Reopened with results that hold, every verdict after"] = f"{time.perf_counter() - began:.2f} s"
    assert not any(verdicts.backlog())
    designer.leave()
    return figures


def measure():
    columns = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as home:
            for step in ("make", "use"):
                done = subprocess.run(
                    [sys.executable, __file__, step, home, str(size)], stdout=subprocess.PIPE, check=True
                )
            columns.append(json.loads(done.stdout))
    for what in columns[0]:
        yield what, " | ".join(column[what] for column in columns)


if __name__ == "__main__":
    sys.path += [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "support")]
    step, home, size = sys.argv[1:]
    print(json.dumps(make(Path(home, "pack.json"), int(size)) if step == "make" else use(Path(home))))
