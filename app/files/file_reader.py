"""Reading level files off the interface thread, and asking about whatever they leave ambiguous."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog

from ...core.formats.importers.cancelling import cancelled_by
from ...core.formats.importers.importing import Answers, Imported, import_path
from ...core.pack.model import Pack
from ...core.runtime.errors import FileError
from ...solver.search.budget import Watcher
from ...widgets.common.parts import Tone
from ...widgets.pack.import_dialog import ImportDialog, reading_of
from ..jobs import JobSlot
from ..shell.controller import Controller

T = TypeVar("T")

LEVEL_FILES = "Packs and levels (*.json *.jsonl *.pwb *.bytes *.csv *.tsv *.txt)"
QUICK = 0.15  # seconds; a read that ends sooner gets no dialog


def _as_job(read: Callable[[], T]) -> Callable[[Watcher], T | FileError]:
    """A file that can't be read is a result, and no failure of the job."""

    def work(watch: Watcher) -> T | FileError:
        try:
            with cancelled_by(lambda: watch(0.0)):
                return read()
        except FileError as error:
            return error

    return work


class FileReader(Controller):
    def read(self, path: Path) -> Imported | None:
        return self.read_with(f"“{path.name}”", partial(import_path, path))

    def read_with(self, name: str, read: Callable[[Answers], Imported]) -> Imported | None:
        """The window stays alive meanwhile. None if the designer cancels, or has been told why it can't be read."""
        first = self._wait_for(name, lambda: reading_of(read({})))
        if isinstance(first, FileError):
            self._alert.say(Tone.BAD, str(first), by=self)
            return None
        if first is None or not first.imported.questions:
            return first and first.imported
        if not self._parent.isVisible():  # at the launch: a dialog with no window behind it is easily lost
            self._document.load(Pack(first.imported.pack.game), None)
            self._parent.show()
        dialog, slot = ImportDialog(self._parent, name, first), JobSlot(self._jobs)

        def read_again(answers: Answers, last: Pack) -> None:
            slot.start(_as_job(lambda: reading_of(read(answers), last)), dialog.show_result)

        dialog.answered.connect(read_again)
        self._events.closed.connect(dialog.reject)
        accepted = dialog.exec()
        slot.cancel()
        dialog.deleteLater()
        return dialog.imported if accepted else None

    def _wait_for(self, name: str, read: Callable[[], T]) -> T | FileError | None:
        """None if the designer cancels, the window closes, or the job fails, which `jobs` reports.

        Events are handled only behind a modal dialog, so nothing can start another read or edit the pack meanwhile.
        """
        results: list[T | FileError] = []
        ended, slot, job = Event(), JobSlot(self._jobs), _as_job(read)

        def work(watch: Watcher) -> None:
            try:
                results.append(job(watch))
            finally:
                ended.set()

        slot.start(work, lambda _: dialog.accept())
        try:
            if not ended.wait(QUICK):
                dialog = self._progress_dialog(name)
                accepted = dialog.exec()
                dialog.deleteLater()
                if not accepted:
                    return None
        finally:
            slot.cancel()
        return results[0] if results else None

    def _progress_dialog(self, name: str) -> QProgressDialog:
        dialog = QProgressDialog(f"Reading {name[:80]}…", "Cancel", 0, 0, self._parent)
        dialog.setWindowTitle("Reading")
        dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
        dialog.setMinimumWidth(320)
        dialog.canceled.connect(dialog.reject)
        self._events.closed.connect(dialog.reject)
        return dialog
