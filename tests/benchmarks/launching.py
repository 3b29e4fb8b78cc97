"""How soon the editor is usable, and gives its first verdict, from the start of its process.

Set BASELINE to a folder that holds another checkout, named `pourwright`, to measure that in turn with this one.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PACKS = {game: Path("resources", "packs", f"{game}.json") for game in ("liquid", "balls", "rinse", "aequor")}
ROOT = Path(__file__).parents[2]


def observe(began, busy, pack):
    """Run the real entry point, and report on it from a timer on the interface thread."""
    from PySide6.QtCore import QTimer

    from pourwright.app.cli.main import run
    from pourwright.app.editor import Editor

    seen, show = {"stall": 0.0}, Editor.show

    def tick(editor):
        now = time.time() - began
        if "usable" in seen:
            seen["stall"] = max(seen["stall"], now - seen["tick"])
        elif editor.window.windowHandle().isExposed():
            editor.canvas.repaint()
            seen["usable"] = time.time() - began
        seen["tick"] = now
        if "usable" in seen and "verdict" not in seen and editor.verdicts.of(editor.document.level):
            seen["verdict"] = max(now, seen["usable"])  # one that is ready sooner shows with the window
            for key in ("append", "validate-all", "traps", "harder") if busy else ():
                editor.act[key].trigger()
            QTimer.singleShot(300 if busy else 3000 if "linger" in sys.argv else 0, lambda: close(editor))

    def close(editor):
        editor.window.close_requested.disconnect()  # so that it asks nothing
        print(json.dumps(seen | {"closed": time.time()}), flush=True)
        editor.window.close()

    def show_and_watch(editor, path):
        show(editor, path)
        timer = QTimer(editor.window, interval=16)
        timer.timeout.connect(lambda: tick(editor))
        timer.start()

    Editor.show = show_and_watch
    run([pack] if pack else [])


def environment(root, home):
    """As when installed."""
    changes = {"POURWRIGHT_HOME": home, "PYTHONDONTWRITEBYTECODE": "", "POURWRIGHT_KERNELS": ""}
    return (
        os.environ | changes | {"PYTHONPYCACHEPREFIX": str(Path(home).with_name("pyc")), "PYTHONPATH": str(root.parent)}
    )


def launch(root, home, game="", manner=""):
    script = root / Path(__file__).relative_to(ROOT)
    pack = str(root / PACKS[game]) if game else ""
    command = [sys.executable, script, str(time.time()), manner, pack]
    done = subprocess.run(command, env=environment(root, home), stdout=subprocess.PIPE, check=True)
    seen = json.loads(done.stdout)
    seen["gone"] = time.time() - seen["closed"]
    wait_for_compiler(home)
    return seen


def solve(root, home, *options):
    command = [sys.executable, "-P", "-m", "pourwright", "solve", root / PACKS["liquid"], *options]
    began = time.perf_counter()
    subprocess.run(command, env=environment(root, home), capture_output=True, check=True)
    seconds = time.perf_counter() - began
    wait_for_compiler(home)
    return seconds


def wait_for_compiler(home):
    """One that is left to finish its kernel would slow the next measurement."""
    time.sleep(0.2)
    while any(Path(home).glob("*/kernels-*/finishing-*")):
        time.sleep(0.2)


def measure():
    roots = [ROOT, *([Path(os.environ["BASELINE"], "pourwright")] if "BASELINE" in os.environ else [])]
    with tempfile.TemporaryDirectory() as folder:
        homes = {root: str(Path(folder, f"warm-{number}")) for number, root in enumerate(roots)}
        for game in PACKS:
            launch(ROOT, str(Path(folder, "bytecode")), game)
            first = launch(ROOT, str(Path(folder, game)), game)
            yield f"Empty cache, {game}: first verdict after the window", f"{first['verdict'] - first['usable']:.2f} s"
        first = launch(ROOT, str(Path(folder, "first")), manner="linger")
        yield "First launch: window usable", f"{first['usable']:.2f} s"
        yield "First launch: first verdict", f"{first['verdict']:.2f} s"
        yield "First launch: longest stall in the next 3 s", f"{first['stall'] * 1e3:.0f} ms"

        for root in roots:  # for the bytecode
            solve(root, homes[root], "--help")
        yield "Empty cache: solving a whole pack", compared([solve(root, homes[root]) for root in roots])
        cold = statistics.median(solve(ROOT, str(Path(folder, f"cold-{n}")), "--level=5") for n in range(5))
        warm = medians([solve(root, homes[root], "--level=5") for root in roots] for _ in range(5))
        yield "A small solve, median of 5", compared(warm)
        yield "The same with an empty cache", f"{cold:.2f} s, {cold / warm[0]:.2f} of that"

        for root in roots:
            launch(root, homes[root])
        runs = [[launch(root, homes[root]) for root in roots] for _ in range(5)]
        for key, name in (("usable", "window usable"), ("verdict", "first verdict")):
            yield f"Later launches: {name}, median of 5", compared(medians([run[key] for run in row] for row in runs))
        gone = max(launch(ROOT, homes[ROOT], manner="busy")["gone"] for _ in range(4))
        yield "From closing amid four jobs until the process has gone, slowest of 4", f"{gone:.2f} s"


def medians(rows):
    return [statistics.median(column) for column in zip(*rows, strict=True)]


def compared(seconds):
    ours, *others = seconds
    return f"{ours:.2f} s" + "".join(f", {ours / theirs:.2f} of the baseline's {theirs:.2f} s" for theirs in others)


if __name__ == "__main__":
    observe(float(sys.argv[1]), "busy" in sys.argv, sys.argv[3])
