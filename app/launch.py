"""Starting the editor."""

import gc
import os
import sys
from pathlib import Path

import click

from ..core.storage.folders import log_folder, rescue_folder, settings_folder


def share_the_interpreter() -> None:
    """Each time the interface gives up Python's lock, it may wait this long for a worker to hand it back."""
    sys.setswitchinterval(0.0005)


def launch(path: Path | None) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise click.ClickException("the editor needs a display; `pourwright --help` lists what works without one")
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise click.ClickException(
            f"Qt can't be loaded ({error}); docs/ship/installing.md lists its libraries"
        ) from None
    gc.disable()  # start-up makes many objects and little garbage, so collecting would only delay the window
    from ..core.runtime.kernels import is_fetching
    from .editor import Editor
    from .signals import handling_signals

    share_the_interpreter()
    application = QApplication(["pourwright"])
    application.setApplicationName("Pourwright")
    application.setDesktopFileName("pourwright")
    editor = Editor(settings_folder(), log_folder(), rescue_folder())
    gc.freeze()  # or the first collection would go over them all
    gc.enable()
    sys.excepthook = editor.error_handler.hook
    keep_edits = editor.autosaver.flush
    application.commitDataRequest.connect(lambda _: keep_edits())  # at logout, nobody may be there to answer

    def leave() -> None:
        """With no question and without closing the window, so the autosave stays for the next launch."""
        keep_edits()
        application.exit()

    editor.show(path)
    with handling_signals({"SIGINT": editor.window.close, "SIGTERM": leave, "SIGHUP": leave, "SIGBREAK": leave}):
        status = application.exec()
    if not editor.jobs.close(patience=0.5) or is_fetching():
        os._exit(status)  # only the compiler can't be cancelled, and all that matters is saved by now
    return status
