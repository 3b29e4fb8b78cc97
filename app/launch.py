"""Starting the editor."""

import os
import signal
import sys
from pathlib import Path

import click

from ..core.folders import log_folder, rescue_folder, settings_folder


def share_the_interpreter() -> None:
    """Each time the interface gives up Python's lock, it may wait this long for a worker to hand it back."""
    sys.setswitchinterval(0.0005)


def launch(path: Path | None) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise click.ClickException("the editor needs a display; `pourwright --help` lists what works without one")
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise click.ClickException(f"Qt can't be loaded ({error}); the README lists its system libraries") from None
    from .editor import Editor

    share_the_interpreter()
    application = QApplication(["pourwright"])
    application.setApplicationName("Pourwright")
    editor = Editor(settings_folder(), log_folder(), rescue_folder())
    sys.excepthook = editor.mishaps.hook
    signal.signal(signal.SIGINT, lambda *_: editor.window.close())  # asks about unsaved work
    editor.show(path)
    status = application.exec()
    if not editor.jobs.close(patience=0.5):
        os._exit(status)  # only the compiler can't be cancelled, and all that matters is saved by now
    return status
