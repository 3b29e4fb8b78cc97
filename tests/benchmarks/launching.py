"""How soon the editor is usable, and gives its first verdict, from the start of its process."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time


def observe(began, busy):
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
            editor.window.canvas.repaint()
            seen["usable"] = time.time() - began
        seen["tick"] = now
        if editor.verdicts.of(editor.document.level) and "verdict" not in seen:
            seen["verdict"] = now
            for key in ("append", "validate-all", "traps", "harder") if busy else ():
                editor.window.act[key].trigger()
            QTimer.singleShot(300 * busy, lambda: close(editor))

    def close(editor):
        editor.window.may_close = lambda: True
        print(json.dumps(seen | {"closed": time.time()}), flush=True)
        editor.window.close()

    def show_and_watch(editor, path):
        show(editor, path)
        timer = QTimer(editor.window, interval=16)
        timer.timeout.connect(lambda: tick(editor))
        timer.start()

    Editor.show = show_and_watch
    run([])


def launch(home, busy=False):
    command = [sys.executable, __file__, str(time.time()), *["busy"] * busy]
    environment = os.environ | {"POURWRIGHT_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}  # as when installed
    seen = json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)
    return seen | {"gone": time.time() - seen["closed"]}


def measure():
    with tempfile.TemporaryDirectory() as home:
        first, warm = launch(home), [launch(home) for _ in range(5)]
        gone = max(launch(home, busy=True)["gone"] for _ in range(4))
    yield "First launch: window usable", f"{first['usable']:.2f} s"
    yield "First launch: first verdict", f"{first['verdict']:.1f} s"
    yield "First launch: longest stall after that", f"{first['stall'] * 1e3:.0f} ms"
    for key, name in (("usable", "window usable"), ("verdict", "first verdict")):
        yield f"Later launches: {name}, median of 5", f"{statistics.median(run[key] for run in warm):.2f} s"
    yield "From closing amid four jobs until the process has gone, slowest of 4", f"{gone:.2f} s"


if __name__ == "__main__":
    observe(float(sys.argv[1]), "busy" in sys.argv)
