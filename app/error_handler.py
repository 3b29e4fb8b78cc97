"""Unexpected exceptions: logged and shown, while the editor and its document carry on."""

import contextlib
import sys
import time
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices

from .. import __version__
from ..widgets.common.parts import Tone
from .shell.controller import Controller, Services

_LARGEST_LOG = 2**20  # bytes; then it becomes the older of two


class ErrorHandler(Controller):
    _happened = Signal(str)

    def __init__(self, services: Services, folder: Path) -> None:
        super().__init__(services)
        self.log = folder / "pourwright.log"
        self._last = ""
        # Queued, since the exception may come from another thread or from the middle of painting.
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self._jobs.failed.connect(self.report)
        self._act.add("log", "Open the &log", self._open_log, "text-box-outline")

    def hook(self, _kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        """Fit to be `sys.excepthook`."""
        self.report(error)

    def report(self, error: BaseException) -> None:
        trace = "".join(traceback.format_exception(error))
        if trace != self._last:  # a fault in painting comes back with every frame
            self._last = trace
            self._write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} Pourwright {__version__}\n{trace}\n")
        self._happened.emit(f"{type(error).__name__}: {error}"[:300])

    def _write(self, entry: str) -> None:
        if sys.stderr:
            sys.stderr.write(entry)
        with contextlib.suppress(OSError):
            self.log.parent.mkdir(parents=True, exist_ok=True)
            if self.log.exists() and self.log.stat().st_size > _LARGEST_LOG:
                self.log.replace(self.log.with_suffix(".old.log"))
            with self.log.open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(entry)

    def _show(self, summary: str) -> None:
        text = f"Something went wrong ({summary}). Your pack is still open and can be saved. Details: {self.log}"
        if text != self._alert.text:
            self._alert.say(Tone.BAD, text, self._act["log"])

    def _open_log(self) -> None:
        if self.log.exists():
            QDesktopServices.openUrl(QUrl.fromLocalFile(self.log))
        else:
            self._alert.say(Tone.INFO, f"Nothing has gone wrong, so there is no log yet at {self.log}")
