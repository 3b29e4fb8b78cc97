"""The one export that may be under way, of whichever kind, with its progress and its Cancel."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction

from ...core.runtime.errors import FileError
from ...solver.search.budget import Watcher
from ...widgets.common.parts import Tone
from ..jobs import Jobs, JobSlot
from ..window.main_window import Window

Outcome = tuple[Tone, str, *tuple[QAction, ...]]  # what the banner says and offers


class ExportJob(QObject):
    changed = Signal()  # it has begun or ended

    def __init__(self, window: Window, jobs: Jobs) -> None:
        super().__init__(window)
        self._window, self._slot = window, JobSlot(jobs)
        self.pool = jobs.batch_pool()
        window.act.on("cancel-export", self._cancel)
        self._show()

    @property
    def busy(self) -> bool:
        return self._slot.busy

    def start(self, path: Path, write: Callable[[Watcher], Outcome]) -> None:
        """`write` may raise FileError."""

        def work(watch: Watcher) -> Outcome:
            try:
                return write(watch)
            except FileError as error:
                return Tone.BAD, f"{error}."

        def done(outcome: Outcome | None) -> None:
            if outcome:
                self._window.alert.say(*outcome)
            self._show()

        row, doing = self._window.export_progress, f"Exporting {path.name}"
        self._window.alert.hide()
        row.start(doing)
        self._slot.start(work, done, partial(row.show_share, doing))
        self._show()

    def _cancel(self) -> None:
        self._slot.cancel()
        self._window.statusBar().showMessage("The export was cancelled.", 4000)
        self._show()

    def _show(self) -> None:
        self._window.export_progress.setVisible(self.busy)
        self._window.act.enable("cancel-export", self.busy)
        self.changed.emit()
