"""The one export that may be under way, of whichever kind, with its progress and its Cancel."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction

from ...core.runtime.errors import FileError
from ...solver.search.budget import Watcher
from ...widgets.common.parts import Tone
from ...widgets.common.progress_row import ProgressRow
from ..jobs import JobSlot
from ..shell.controller import Controller, Services

Outcome = tuple[Tone, str, *tuple[QAction, ...]]  # what the banner says and offers


class ExportJob(Controller):
    changed = Signal()  # it has begun or ended

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._slot = JobSlot(self._jobs)
        cancel = self._act.add("cancel-export", "Cancel the export", self._cancel, "stop", short="Cancel")
        self.progress = ProgressRow(cancel)
        self.progress.setContentsMargins(10, 4, 10, 4)
        self.menu = self._act.add_menu("export", "&Export")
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
                self._alert.say(*outcome)
            self._show()

        row, doing = self.progress, f"Exporting {path.name}"
        self._alert.hide()
        row.start(doing)
        self._slot.start(work, done, partial(row.show_share, doing))
        self._show()

    def _cancel(self) -> None:
        self._slot.cancel()
        self._status.showMessage("The export was cancelled.", 4000)
        self._show()

    def _show(self) -> None:
        self.progress.setVisible(self.busy)
        self._act.enable("cancel-export", self.busy)
        self.changed.emit()
