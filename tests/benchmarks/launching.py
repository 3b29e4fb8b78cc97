"""How soon the editor is usable, and gives its first verdict, from the start of its process."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time


def observe(began):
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
        if editor.verdicts.of(editor.document.level):
            seen.setdefault("verdict", now)
            editor.window.close()

    def show_and_watch(editor, path):
        show(editor, path)
        timer = QTimer(editor.window, interval=16)
        timer.timeout.connect(lambda: tick(editor))
        timer.start()

    Editor.show = show_and_watch
    run([])
    print(json.dumps(seen))


def launch(home):
    command = [sys.executable, __file__, str(time.time())]
    environment = os.environ | {"POURWRIGHT_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}  # as when installed
    return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def measure():
    with tempfile.TemporaryDirectory() as home:
        first, warm = launch(home), [launch(home) for _ in range(5)]
    yield "First launch: window usable", f"{first['usable']:.2f} s"
    yield "First launch: first verdict", f"{first['verdict']:.1f} s"
    yield "First launch: longest stall after that", f"{first['stall'] * 1e3:.0f} ms"
    for key, name in (("usable", "window usable"), ("verdict", "first verdict")):
        yield f"Later launches: {name}, median of 5", f"{statistics.median(run[key] for run in warm):.2f} s"


if __name__ == "__main__":
    observe(float(sys.argv[1]))
